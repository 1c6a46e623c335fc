"""The grid of one step. It has only the cells that hold particles and their neighbours, however far apart those are."""

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.libraries import scipy
from renderer.play.flow.particles import ROW_STEP, cell_corners, cell_keys

_EITHER_SIDE = np.array([[-1], [0], [1]])


def distinct(values: Array) -> Array:
    """As `np.unique`, which hashes, and is several times slower on keys."""
    ordered = np.sort(values, axis=None)
    return np.asarray(ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])]) if len(ordered) else ordered


def bilinear(x: Array, y: Array) -> Array:
    """The weights of a square's corners, in reading order, for points at these shares of its sides."""
    weights = np.empty((len(x), 4))
    weights[:, 3] = both = x * y
    np.subtract(y, both, out=weights[:, 2])
    np.subtract(x, both, out=weights[:, 1])
    np.multiply(1 - x, 1 - y, out=weights[:, 0])
    return weights


class Stencil:
    """Bilinear weights between particles and four grid values each."""

    def __init__(self, indices: Array, weights: Array, cell_count: int) -> None:
        """Both arrays are in shape (particles, 4)."""
        starts = np.arange(0, indices.size + 1, 4, dtype=np.int32)
        self._gather = scipy.sparse.csr_array(
            (weights.ravel(), indices.ravel(), starts), shape=(len(indices), cell_count)
        )
        self._spread = self._gather.T

    def spread(self, values: Array) -> Array:
        """For each cell, the weighted sum of the particles' values."""
        return np.asarray(self._spread @ values)

    def gather(self, values: Array) -> Array:
        """For each particle, the weighted sum of the cells' values."""
        return np.asarray(self._gather @ values)


class Grid:
    """A staggered grid. An array on faces is in shape (2, cells): each cell's left face, and then its top face.

    `before` has each cell's neighbours to the left and above, and `after` those to the right and below. Where there is
    none, it has the cell itself.
    """

    def __init__(self, position: Array) -> None:
        particle_keys = cell_keys(position)
        self.keys = distinct(distinct(distinct(particle_keys) + _EITHER_SIDE) + _EITHER_SIDE * ROW_STEP)
        self.corners = cell_corners(self.keys)
        own = np.arange(len(self))
        self.before = np.array([own, own])
        self.after = np.array([own, own])
        wanted = self.keys - 1, self.keys - ROW_STEP
        for axis, places in enumerate([own - 1, np.searchsorted(self.keys, wanted[1])]):
            cells = np.flatnonzero(self.keys[places] == wanted[axis])
            self.before[axis, cells] = places[cells]
            self.after[axis, places[cells]] = cells
        self.is_inner = ((self.before != own) & (self.after != own)).all(axis=0)
        self.cell_of = np.searchsorted(self.keys, particle_keys)
        self._within = position - np.floor(position)
        right, below = self.after
        self._squares = np.column_stack([own, right, below, right[below]]).astype(np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def face_stencil(self) -> Stencil:
        """Between a vector for each particle and an array on faces, both flattened."""
        (left, across), (top, down) = self._weights(centred_axes=[1]), self._weights(centred_axes=[0])
        return Stencil(np.concatenate([left, top + len(self)]), np.concatenate([across, down]), 2 * len(self))

    def cell_stencil(self, room: Array) -> Stencil:
        """For the cells' middles. Each cell weighs as much as it has `room`, so no liquid is counted inside a wall."""
        indices, weights = self._weights(centred_axes=[0, 1])
        weights *= room.take(indices)
        total = weights[:, 0] + weights[:, 1] + weights[:, 2] + weights[:, 3]
        weights /= np.maximum(total, 1e-9)[:, None]
        return Stencil(indices, weights, len(self))

    def quarter_counts(self) -> Array:
        """For each particle, how many share its quarter of a cell, itself included."""
        quarter = self.cell_of * 4 + (self._within[0] >= 0.5) + 2 * (self._within[1] >= 0.5)
        return np.asarray(np.bincount(quarter)[quarter])

    def net_outflow(self, flux: Array) -> Array:
        """What leaves each cell, given what crosses each face."""
        return np.asarray(flux[0][self.after[0]] - flux[0] + flux[1][self.after[1]] - flux[1])

    def parts(self) -> Array:
        """For each particle, the number of its body of liquid. Cells that share a side or a corner are joined."""
        is_held = np.zeros(len(self), bool)
        is_held[self.cell_of] = True
        held = np.flatnonzero(is_held)
        right, below = self.after[:, held]
        some = np.tile(held, 4)
        others = np.concatenate([right, below, self.before[0][below], self.after[0][below]])
        joined = is_held[others]
        links = scipy.sparse.coo_array((joined[joined], (some[joined], others[joined])), shape=(len(self), len(self)))
        _, labels = scipy.sparse.csgraph.connected_components(links, directed=False)
        return np.asarray(np.unique(labels[self.cell_of], return_inverse=True)[1])

    def _weights(self, centred_axes: list[int]) -> tuple[Array, Array]:
        first = self.cell_of
        shares = list(self._within)
        for axis in centred_axes:
            starts_before = shares[axis] < 0.5
            first = first + (self.before[axis].take(first) - first) * starts_before  # np.where is slow on mixed flags
            shares[axis] = shares[axis] - 0.5 + starts_before
        return self._squares.take(first, axis=0), bilinear(*shares)
