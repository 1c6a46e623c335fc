"""Liquid at rest: when a body of it falls asleep, and what wakes it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.grid import Grid, distinct
from renderer.play.flow.particles import ParticleIndex, Particles, cell_corners, cell_keys
from renderer.play.flow.room import QUARTERS
from renderer.play.flow.walls import Wall, walls_near

CHECK_INTERVAL = 0.25  # seconds
HALF_CALM = 0.5  # as calm as slow liquid gets, until it is still
NEARLY_ASLEEP = 0.85  # the calm from which one quiet check leads to sleep

_CALMING_TIME = 1.5  # seconds
# Speeds, as shares of a ripple's.
_STIRRED = 0.4  # of any one particle
_SLOW = 0.12  # of a body's root mean square
_STILL = 0.02

_FEW = 64  # particles. Bodies with fewer sleep and wake in groups, so that a mist is not thousands of objects
_GROUP_SIZE = 32  # cells across
_WAKE_MARGIN = 2.5  # cells


def lose_calm(particles: Particles, ripple_speed: float) -> None:
    """Liquid that is stirred is no longer calm, without waiting for the next check."""
    particles.calm *= np.abs(particles.velocity).max(axis=0) < _STIRRED * ripple_speed


def check_calm(particles: Particles, part: Array, *, elapsed: float, ripple_speed: float) -> None:
    """Raise or lower each body's calm by how far its particles have gone in the time since the last check."""
    moved = (particles.position - particles.checked_at) / (elapsed * ripple_speed)
    squares = (moved * moved).sum(axis=0)
    count = np.bincount(part)
    mean_square = np.bincount(part, squares) / count
    is_slow = (mean_square < _SLOW**2) & (np.bincount(part, squares > _STIRRED**2) == 0)
    most = np.where(mean_square < _STILL**2, 1, HALF_CALM) * is_slow
    least = np.ones(len(count))
    np.minimum.at(least, part, particles.calm)
    particles.calm = np.minimum(least + elapsed / _CALMING_TIME, most)[part]
    particles.checked_at = particles.position.copy()


class Sleeper(ParticleIndex):
    """A body of liquid that is asleep, or some small ones that lie close together."""

    def __init__(self, particles: Particles, walls: Sequence[Wall]) -> None:
        super().__init__(particles)
        particles.velocity[:] = 0
        particles.foam[:] = 0
        # What is left of its waves is far less than a cell high.
        level = np.median(particles.surface)
        particles.surface[np.abs(particles.surface - level) < 0.5] = level

        self.kinds = set(distinct(particles.kind).tolist())
        self.contacts: dict[tuple[int, int], Array] = {}  # as they are asked for
        grid = Grid(particles.position)
        self.keys = distinct(grid.keys[grid.cell_of])
        points = (grid.corners[:, None, :] + QUARTERS[:, :, None]).reshape(2, -1)
        # For each wall, the keys of its tiles in and around the liquid, and whether they were solid.
        self.tiles: dict[Wall, tuple[Array, Array]] = {}
        for wall in walls_near(walls, points):
            tiles = cell_corners(distinct(cell_keys(wall.tiles_at(points))))
            self.tiles[wall] = tiles, wall.terrain._holds_liquid(*tiles)


class Sleepers:
    """All of a flow's at one time. It is replaced when any sleeps or wakes, so what it works out can be kept."""

    def __init__(self, sleepers: Iterable[Sleeper] = ()) -> None:
        self.all = list(sleepers)
        self.count = sum(len(sleeper.particles) for sleeper in self.all)

    def with_more(self, particles: Particles, part: Array, walls: Sequence[Wall]) -> "Sleepers":
        """These, and whole bodies that have just come to rest."""
        _, first, part = np.unique(part, return_index=True, return_inverse=True)
        _, neighbourhood = np.unique(cell_keys(particles.position[:, first] / _GROUP_SIZE), return_inverse=True)
        group = np.where(np.bincount(part) < _FEW, len(first) + neighbourhood, np.arange(len(first)))[part]
        order = np.argsort(group, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
        return Sleepers([*self.all, *(Sleeper(particles.take(members), walls) for members in groups)])

    def near(self, low: Array, high: Array) -> list[Sleeper]:
        """Those whose bounds meet a box."""
        boxes = self._boxes
        return [self.all[each] for each in np.flatnonzero(((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1))]

    def disturbed_by(self, box: Array) -> list[Sleeper]:
        """Those that have liquid in a box, or just outside it."""
        low = box[0] - _WAKE_MARGIN
        high = box[1] + _WAKE_MARGIN
        return [sleeper for sleeper in self.near(low, high) if len(sleeper.inside(low, high))]

    def touching(self, grid: Grid) -> list[Sleeper]:
        """Those that have liquid in a cell of the grid."""
        if not self.all:
            return []
        keys, owners = self._cells
        places = np.searchsorted(keys, grid.keys).clip(max=len(keys) - 1)
        return [self.all[each] for each in distinct(owners[places[keys[places] == grid.keys]])]

    def by_edited_tiles(self) -> list[Sleeper]:
        """Those beside a tile that has been dug or built. An array gives no notice of that, so this looks."""
        edited = []
        for wall, (tiles, were_solid, owners) in self._tiles.items():
            changed = wall.terrain._holds_liquid(*tiles) != were_solid
            if changed.any():
                edited += [self.all[each] for each in distinct(owners[changed])]
        return edited

    @cached_property
    def _boxes(self) -> Array:
        return np.array([sleeper.bounds for sleeper in self.all]).reshape(-1, 2, 2)

    @cached_property
    def _cells(self) -> tuple[Array, Array]:
        keys = np.concatenate([sleeper.keys for sleeper in self.all])
        owners = np.repeat(np.arange(len(self.all)), [len(sleeper.keys) for sleeper in self.all])
        order = np.argsort(keys, kind="stable")
        return keys[order], owners[order]

    @cached_property
    def _tiles(self) -> dict[Wall, list[Array]]:
        by_wall: dict[Wall, list[tuple[Array, Array, Array]]] = {}
        for number, sleeper in enumerate(self.all):
            for wall, (tiles, were_solid) in sleeper.tiles.items():
                by_wall.setdefault(wall, []).append((tiles, were_solid, np.full(len(were_solid), number)))
        return {wall: [np.concatenate(each, -1) for each in zip(*rows, strict=True)] for wall, rows in by_wall.items()}
