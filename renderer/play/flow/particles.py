"""The particles of a flow, and the search for those in a place."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array

PER_CELL = 4
SPACING = 0.5  # between particles at rest, in cells
FARTHEST = 1 << 29  # cells from the origin; a key has no room for more
ROW_STEP = 1 << 32  # what one row down adds to a key

_QUESTIONS_BEFORE_SORTING = 4  # for a few, picking out the particles nearby is quicker than sorting them all


def cell_keys(points: Array) -> Array:
    """For each point, one number that names its cell. Keys sort in reading order."""
    column, row = np.floor(points).astype(np.int64)
    return np.asarray(row * ROW_STEP + column)


def cell_corners(keys: Array) -> Array:
    """The column and row of each key."""
    row = (keys + ROW_STEP // 2) >> 32
    return np.array([keys - row * ROW_STEP, row])


@dataclass(eq=False, kw_only=True)
class Particles:
    """Arrays whose last axis has a value for each particle."""

    position: Array
    velocity: Array
    kind: Array  # the number of its fluid
    foam: Array  # from 0 to 1
    pooled: Array  # 1 in a pool, which rests on something, and 0 in a stream or a drop
    surface: Array  # the y of the free surface that it lies under
    calm: Array  # from 0 to 1, at which it may sleep
    checked_at: Array  # its position at the last check for sleep

    @classmethod
    def new(cls, position: Array, velocity: Array, kind: int) -> Self:
        """Particles that are falling freely."""
        count = position.shape[1]
        return cls(
            position=position,
            velocity=np.zeros((2, count)) + velocity,
            kind=np.full(count, kind),
            foam=np.zeros(count),
            pooled=np.zeros(count),
            surface=position[1].copy(),
            calm=np.zeros(count),
            checked_at=position.copy(),
        )

    @classmethod
    def none(cls) -> Self:
        return cls.new(np.zeros((2, 0)), np.zeros((2, 1)), 0)

    def __len__(self) -> int:
        return len(self.kind)

    def take(self, chosen: Array) -> Self:
        """A copy of some, given by their indices or by a flag for each."""
        indices = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return type(self)(**{each.name: getattr(self, each.name).take(indices, axis=-1) for each in fields(self)})

    def joined(self, *others: Self) -> Self:
        names = [each.name for each in fields(self)]
        sets = self, *others
        return type(self)(**{name: np.concatenate([getattr(each, name) for each in sets], -1) for name in names})


class ParticleIndex:
    """Finds particles by their cells. It is good until they next move."""

    def __init__(self, particles: Particles) -> None:
        self.particles = particles
        self._questions = 0

    @cached_property
    def bounds(self) -> Array:
        """The corners of the box around them. There must be some."""
        return np.array([self.particles.position.min(axis=1), self.particles.position.max(axis=1)])

    @cached_property
    def _sorted(self) -> tuple[Array, Array]:
        keys = cell_keys(self.particles.position)
        order = np.argsort(keys, kind="stable")
        return keys[order], order

    def around(self, low: Array, high: Array) -> "ParticleIndex":
        """An index that has at least those in a box."""
        self._questions += 1
        if self._questions > _QUESTIONS_BEFORE_SORTING:
            return self
        x, y = self.particles.position
        return ParticleIndex(self.particles.take((x >= low[0]) & (x <= high[0]) & (y >= low[1]) & (y <= high[1])))

    def between(self, first_keys: Array, last_keys: Array) -> tuple[Array, Array]:
        """The particles in runs of cells along a row: for each, the number of its run, and its index."""
        keys, order = self._sorted
        starts = np.searchsorted(keys, first_keys)
        run, places = ranges(starts, np.searchsorted(keys, last_keys, side="right") - starts)
        return run, order[places]

    def inside(self, low: Array, high: Array) -> Array:
        """The indices of those in a box, given by its corners."""
        count = len(self.particles)
        if not count or ((self.bounds[0] >= low) & (self.bounds[1] < high)).all():
            return np.arange(count)
        keys, order = self._sorted
        first_row, last_row = cell_corners(keys[[0, -1]])[1]
        left, top, right, bottom = np.floor(np.clip([*low, *high], -FARTHEST, FARTHEST)).astype(np.int64)
        top = max(top, first_row)
        bottom = min(bottom, last_row)
        if bottom - top < len(keys):
            rows = np.arange(top, bottom + 1) * ROW_STEP
            _, order = self.between(rows + left, rows + max(right, left))
        position = self.particles.position.take(order, axis=1)
        return np.asarray(order[((position >= low[:, None]) & (position < high[:, None])).all(axis=0)])
