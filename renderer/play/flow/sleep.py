"""Liquid at rest: when a body of it falls asleep, and what wakes it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.grid import Grid, distinct
from renderer.play.flow.particles import ParticleIndex, Particles, cell_corners, cell_keys
from renderer.play.flow.walls import Wall, walls_near

CHECK_INTERVAL = 0.25  # seconds
HALF_CALM = 0.5  # as calm as slow liquid soon gets
NEARLY_ASLEEP = 0.85  # the calm from which one quiet check leads to sleep

_CALMING_TIME = 1.5  # seconds
_PATIENCE = 50.0  # in its place, for a body that is slow but not at rest
_LEVEL = 0.15  # cells: the standard deviation of a surface that is level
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


def check_calm(particles: Particles, part: Array, *, elapsed: float, ripple_speed: float, is_upright: bool) -> None:
    """Raise or lower each body's calm by how far its particles have gone in the time since the last check."""
    moved = (particles.position - particles.checked_at) / (elapsed * ripple_speed)
    squares = (moved * moved).sum(axis=0)
    count = np.bincount(part)
    mean_square = np.bincount(part, squares) / count
    is_slow = (mean_square < _SLOW**2) & (np.bincount(part, squares > _STIRRED**2) == 0)
    least = np.ones(len(count))
    np.minimum.at(least, part, particles.calm)
    # What only creeps or trembles gets time to level out, and then sleeps too.
    is_at_rest = (mean_square < _STILL**2) & (_is_level(particles, part) if is_upright else True)
    calm = least + elapsed / np.where(is_at_rest | (least < HALF_CALM), _CALMING_TIME, _PATIENCE)
    particles.calm = (np.minimum(calm, 1) * is_slow)[part]
    particles.checked_at = particles.position.copy()


def _is_level(particles: Particles, part: Array) -> Array:
    """For each body. Films and drops do not count."""
    is_deep = particles.position[1] - particles.surface > 1
    count = np.maximum(np.bincount(part, is_deep), 1)
    deviation = (particles.surface - (np.bincount(part, particles.surface * is_deep) / count)[part]) * is_deep
    return np.asarray(np.bincount(part, deviation * deviation) / count < _LEVEL**2)


class Sleeper(ParticleIndex):
    """A body of liquid that is asleep, or some small ones that lie close together.

    One that `is_paused` has not come to rest. It is outside the area that is being updated, and keeps its motion.
    """

    def __init__(self, particles: Particles, walls: Sequence[Wall], *, is_paused: bool) -> None:
        super().__init__(particles)
        self.is_paused = is_paused
        if not is_paused:
            particles.velocity[:] = 0
            particles.foam[:] = 0
            # What is left of its waves is far less than a cell high.
            level = np.median(particles.surface)
            particles.surface[np.abs(particles.surface - level) < 0.5] = level

        self.kinds = set(distinct(particles.kind).tolist())
        self.contacts: dict[tuple[int, int], Array] = {}  # as they are asked for
        self.keys = distinct(cell_keys(particles.position))
        # For each wall, the columns and rows of its tiles in and around the liquid, and whether they were solid.
        self.tiles: dict[Wall, tuple[Array, Array]] = {}
        self.note_tiles(walls)

    def note_tiles(self, walls: Sequence[Wall]) -> None:
        corners = Grid(cell_corners(self.keys) + 0.5).corners
        for wall in walls_near(walls, corners, 1):
            tiles = cell_corners(distinct(cell_keys(wall.tiles_at(wall.samples_in(corners).reshape(2, -1)))))
            self.tiles[wall] = tiles, wall.holds(*tiles)


class Sleepers:
    """All of a flow's at one time. It is replaced when any sleeps or wakes, so what it works out can be kept."""

    def __init__(self, sleepers: Iterable[Sleeper] = ()) -> None:
        self.all = list(sleepers)
        self.count = sum(len(sleeper.particles) for sleeper in self.all)
        self.paused = [sleeper for sleeper in self.all if sleeper.is_paused]

    def with_more(self, particles: Particles, part: Array, walls: Sequence[Wall], *, is_paused: bool) -> "Sleepers":
        """These, and whole bodies that have just come to rest, or been paused."""
        _, first, part = np.unique(part, return_index=True, return_inverse=True)
        _, neighbourhood = np.unique(cell_keys(particles.position[:, first] / _GROUP_SIZE), return_inverse=True)
        group = np.where(np.bincount(part) < _FEW, len(first) + neighbourhood, np.arange(len(first)))[part]
        order = np.argsort(group, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
        return Sleepers([*self.all, *(Sleeper(particles.take(each), walls, is_paused=is_paused) for each in groups)])

    def near(self, low: Array, high: Array) -> list[Sleeper]:
        """Those whose bounds meet a box."""
        boxes = self._boxes
        return [self.all[each] for each in np.flatnonzero(((boxes[:, 0] <= high) & (boxes[:, 1] >= low)).all(axis=1))]

    def disturbed_by(self, box: Array) -> list[Sleeper]:
        """Those that have liquid in a box, or just outside it."""
        low = box[0] - _WAKE_MARGIN
        high = box[1] + _WAKE_MARGIN
        return [sleeper for sleeper in self.near(low, high) if len(sleeper.inside(low, high))]

    def struck_by(self, wall: Wall) -> list[Sleeper]:
        """Those that its tiles come to, or leave, in this update."""
        if wall.is_reshaped:
            return self.all
        corners: Array = np.reshape(wall.paths, (-1, 2))
        if not len(corners):
            return []
        struck = []
        size = wall.box[1] - wall.box[0]
        for sleeper in self.near(corners.min(axis=0) - _WAKE_MARGIN, corners.max(axis=0) + size + _WAKE_MARGIN):
            boxes = wall.swept_boxes(sleeper.bounds[0] - _WAKE_MARGIN, sleeper.bounds[1] + _WAKE_MARGIN)
            if any(len(sleeper.inside(low - _WAKE_MARGIN, high + _WAKE_MARGIN)) for low, high in boxes):
                struck.append(sleeper)
        return struck

    def after_move_of(self, wall: Wall) -> "Sleepers":
        """The same, watching the tiles of that wall which are now beside them."""
        for sleeper in self.all:
            sleeper.tiles.pop(wall, None)
        for sleeper in self.near(wall.box[0] - _WAKE_MARGIN, wall.box[1] + _WAKE_MARGIN):
            sleeper.note_tiles([wall])
        return Sleepers(self.all)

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
            changed = wall.holds(*tiles) != were_solid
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
