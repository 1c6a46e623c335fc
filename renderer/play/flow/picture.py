"""Particles as the arrays of `Frame.field`: one smooth body for each liquid, with its spray."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from renderer.base.arrays import ranges, true_runs
from renderer.base.checks import Array
from renderer.features.liquids.field import surface_rows
from renderer.play.flow.bodies import Box
from renderer.play.flow.grid import Stencil, bilinear
from renderer.play.flow.libraries import scipy
from renderer.play.flow.particles import PER_CELL, Particles
from renderer.play.flow.sleep import HALF_CALM
from renderer.play.flow.walls import Wall, in_walls, walls_near

MARGIN = 8  # cells. Particles this far outside a view can change what is in it

_BORDER = 4  # texels around the particles, for the blur
_STEEPNESS = 3.0  # of the amount at the edge, against that of the density
_HALF_THICK = 10.0  # a viscosity, in square cells a second. Thick liquids have fatter drops and less foam
_LARGEST_BUBBLE = 40  # square cells
_EXPOSURE = 1 / 36  # seconds of travel that a drop is drawn along
_LONGEST_STREAK = 3.0  # cells
_STREAK_POINTS = np.array([0.2, -0.1, -0.4, -0.7, -1.0])
_STREAK_WEIGHTS = np.array([0.24, 0.28, 0.22, 0.16, 0.1])

# The rows of the array that is blurred. Each kind of liquid has one more.
_VELOCITY = slice(0, 2)
_FOAM, _POOLED, _SURFACE, _LEVELLED, _KINDS = range(2, 7)


@dataclass(frozen=True, kw_only=True)
class Picture:
    """Arrays of texels, in cells. `amounts` has one for each kind that is there."""

    corner: Array
    texel: float
    amounts: dict[int, Array]
    solid: Array
    below: Array
    velocity: Array
    foam: Array


class _Texels:
    """A rectangle of texels. They are fixed to the world, so that nothing shimmers as the view or the liquid moves."""

    def __init__(self, points: Array, size: float) -> None:
        first = np.floor(points.min(axis=1) / size) - _BORDER
        self.size = size
        self.corner = first * size
        self.columns, self.rows = (np.ceil(points.max(axis=1) / size) + _BORDER - first).astype(int).tolist()
        self.xs = self.corner[0] + (np.arange(self.columns) + 0.5) * size
        self.ys = self.corner[1] + (np.arange(self.rows) + 0.5) * size

    def stencil(self, points: Array) -> Stencil:
        place = (points - self.corner[:, None]) / self.size - 0.5
        column, row = place.astype(np.int32)
        first = row * self.columns + column
        indices = first[:, None] + np.array([0, 1, self.columns, self.columns + 1], np.int32)
        return Stencil(
            indices, bilinear(place[0] - column, place[1] - row).astype(np.float32), self.rows * self.columns
        )

    def spread(self, stencil: Stencil, values: Array) -> Array:
        """In shape (rows, columns), and then any more axes that `values` has. A lattice at rest comes to 1."""
        per_texel = np.float32(PER_CELL * self.size**2)
        return stencil.spread(values.astype(np.float32) / per_texel).reshape(self.rows, self.columns, *values.shape[1:])

    def covered_by_walls(self, walls: Sequence[Wall]) -> Array:
        """Those that are wholly inside a wall. Liquid is drawn a little into a wall, and never short of it."""
        solid = np.zeros((self.rows, self.columns), bool)
        for wall in walls_near(walls, np.array([self.xs[[0, -1]], self.ys[[0, -1]]])):
            reach = self.size * 0.49
            columns, rows = (
                np.floor((middles + [[-reach], [reach]] - wall.corner[axis]) / wall.tile[axis]).astype(np.int64)
                for axis, middles in enumerate([self.xs, self.ys])
            )
            (some_columns, column_of), (some_rows, row_of) = (
                np.unique(e, return_inverse=True) for e in (columns, rows)
            )
            tiles = wall.holds(*np.broadcast_arrays(some_columns, some_rows[:, None]), wholly=True)
            tiles = tiles[row_of[0]] & tiles[row_of[1]]
            solid |= tiles[:, column_of[0]] & tiles[:, column_of[1]]
        return solid

    def covered_by_bodies(self, boxes: Sequence[Box]) -> Array:
        covered = np.zeros((self.rows, self.columns), bool)
        for each in boxes:
            covered[
                slice(*np.searchsorted(self.ys, each.box[:, 1])), slice(*np.searchsorted(self.xs, each.box[:, 0]))
            ] = 1
        return covered


def picture_of(
    particles: Particles,
    *,
    texel: float,
    viscosities: Array,
    walls: Sequence[Wall],
    boxes: Sequence[Box],
    is_upright: bool,
) -> Picture:
    """A calm surface is drawn as a level line if the flow `is_upright`."""
    streaks = _streaks(particles)
    texels = _Texels(np.hstack([particles.position + streaks * share for share in _STREAK_POINTS[[0, -1]]]), texel)
    solid = texels.covered_by_walls(walls)
    in_body = texels.covered_by_bodies(boxes) & ~solid
    room = np.maximum(_blurred(_blurred((~solid & ~in_body).astype(np.float32))), 0.1)

    kinds = np.flatnonzero(np.bincount(particles.kind))
    thickness = viscosities[particles.kind] / (viscosities[particles.kind] + _HALF_THICK)
    values = np.column_stack(
        [
            *particles.velocity,
            particles.foam * (1 - thickness) * (0.15 + 0.7 * particles.pooled),
            particles.pooled,
            particles.surface - texels.corner[1],
            (particles.calm / HALF_CALM).clip(0, 1) * is_upright,
            *(particles.kind == kinds[:, None]),
        ]
    )
    stencil = texels.stencil(particles.position)
    sums = _blurred(texels.spread(stencil, values))
    density = _blurred(texels.spread(stencil, np.ones(len(particles)))) / room

    # Sparse particles would be too faint, so they are drawn again: heavier, sharper, and along their paths.
    sparseness = ((0.7 - stencil.gather(_blurred(density).ravel())) / 0.55).clip(0, 1)
    drops = np.flatnonzero(sparseness > 0.05)
    points = (particles.position[:, drops, None] + streaks[:, drops, None] * _STREAK_POINTS).reshape(2, -1)
    length = np.sqrt((streaks[:, drops] ** 2).sum(axis=0))
    gain = (
        sparseness[drops] ** 2
        * (2.8 + 1.7 * length)
        * (1 + 0.5 * thickness[drops])
        * (1 - 0.5 * particles.pooled[drops])
    )
    weights = (gain[:, None] * _STREAK_WEIGHTS).ravel() * ~in_walls(walls_near(walls, points), points)
    sums += texels.spread(texels.stencil(points), np.repeat(values[drops], len(_STREAK_POINTS), 0) * weights[:, None])
    sums = np.ascontiguousarray(np.moveaxis(_blurred(sums), -1, 0)) / room
    _fill_bubbles(sums, in_body, solid, texel)
    _fill_across(sums, in_body, solid, pools_only=True)
    density = sums[_KINDS:].sum(axis=0)
    means = sums / np.maximum(density, 1e-6)

    depth = (texels.ys - texels.corner[1]).astype(np.float32)[:, None] - means[_SURFACE]
    amount = 0.5 + (density - 0.5) * _STEEPNESS
    # Calm liquid takes its outline from the solved surface, which has none of the particles' roughness.
    level = (0.5 + depth / (2 * texel)).clip(0, 1) * ((density - 0.08) * 8).clip(0, 1)
    amount = amount.clip(0, 1)
    amount += (level - amount) * means[_LEVELLED]
    amount[solid] = 0
    return Picture(
        corner=texels.corner,
        texel=texel,
        amounts=dict(zip(kinds.tolist(), _shares(amount, means[_KINDS:]), strict=True)),
        solid=solid,
        below=_below(amount, solid, depth, texel) * (means[_POOLED] > 0.5),
        velocity=np.moveaxis(means[_VELOCITY], 0, -1),
        foam=means[_FOAM],
    )


def _streaks(particles: Particles) -> Array:
    streaks = particles.velocity * _EXPOSURE
    length = np.sqrt((streaks * streaks).sum(axis=0))
    return np.asarray(streaks * (_LONGEST_STREAK / np.maximum(length, _LONGEST_STREAK)))


def _blurred(values: Array) -> Array:
    """By 1, 2, 1 along the first two axes. The outermost texels are taken to repeat."""
    for axis in 0, 1:
        lines = values.swapaxes(0, axis)
        pairs = lines[1:] + lines[:-1]
        values = np.empty_like(values)
        result = values.swapaxes(0, axis)
        np.add(pairs[1:], pairs[:-1], out=result[1:-1])
        result[[0, -1]] = pairs[[0, -1]] * 2
    values *= 1 / 16
    return values


def _fill_bubbles(sums: Array, in_body: Array, solid: Array, texel: float) -> None:
    """Small pockets of air inside the liquid become foam, and not holes."""
    regions, _ = scipy.ndimage.label((sums[_KINDS:].sum(axis=0) < 0.5) & ~in_body | solid)
    is_bubble = np.bincount(regions.ravel()) * texel**2 < _LARGEST_BUBBLE
    is_bubble[0] = False
    is_bubble[regions[0, 0]] = False
    if not is_bubble.any():
        return
    nearness = _blurred(_blurred((is_bubble[regions] & ~solid).astype(np.float32)))
    filled = (nearness > 0.1) & ~solid & ~in_body
    _fill_across(sums, filled, solid | in_body, pools_only=False)
    inside = sums[:, filled]
    inside /= inside[_KINDS:].sum(axis=0).clip(1e-3, 1)
    inside[_FOAM] = np.maximum(inside[_FOAM], 0.7 * nearness[filled])
    sums[:, filled] = inside


def _fill_across(sums: Array, gaps: Array, solid: Array, *, pools_only: bool) -> None:
    """Carry what lies left and right of the gaps across them. So a body is seen through its pool, and not in a hole."""
    row, start, stop = true_runs(gaps)
    if not len(row):
        return
    ends = np.array([start - 1, stop]).clip(0, gaps.shape[1] - 1)
    sides = sums[:, row, ends]
    if pools_only:
        sides *= sides[_POOLED] > 0.5 * sides[_KINDS:].sum(axis=0)
    run, column = ranges(start, stop - start)
    nearness = (np.abs(ends[::-1, run] - column) + 1e-3) * ~solid[row, ends][:, run]
    sums[:, row[run], column] = (sides[:, :, run] * nearness).sum(axis=1) / np.maximum(nearness.sum(axis=0), 1e-6)


def _shares(amount: Array, shares: Array) -> list[Array]:
    """Each place goes to the kind that has most of it. They overlap a little, so that no seam shows between two."""
    if len(shares) == 1:
        return [amount]
    most = shares.max(axis=0)
    return [np.minimum(amount, (1 + (share - most) * 2.5).clip(0)) * (share > 0) for share in shares]


def _below(amount: Array, solid: Array, depth: Array, texel: float) -> Array:
    """Just under air it is measured from the outline as drawn, since a surface line needs that to the pixel."""
    rows, columns = amount.shape
    tops = surface_rows(amount, solid, slice(0, rows), slice(0, columns)).astype(np.float32)
    under_air = (np.arange(rows, dtype=np.float32)[:, None] + 0.5 - tops) * texel
    deep = np.maximum(depth, np.minimum(under_air, 1.25))
    below = under_air + (deep - under_air) * ((under_air - 1.25) / 3).clip(0, 1)
    return np.where(below == 0, 1e-6, below)
