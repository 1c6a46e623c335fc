"""What an eye sees through the portals. There is no depth buffer in this: each column keeps one open span.

All columns advance together, one sector at a time, near to far. In each step the walls that face the eye in the
columns' present sectors are projected; each column takes the nearest one beyond where it came in, gives its rows to
that sector's ceiling, walls and floor, and carries what is left through the portal. A run of joined walls that
face the eye, a bunch, never overlaps itself, so walls compete only where bunches do, and per column even crossing
walls have an order. Sectors may overlap in space, since a column only ever looks at the sector that it is in.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.sectors.geometry import Geometry
from renderer.sectors.plan import SKY, Z_PER_UNIT, ranges
from renderer.sectors.surfaces import ONE_WAY

MAX_STEPS = 1000
NUDGE = 1 / 64  # of a pixel, so that no sample lies exactly on an edge

# A column of one step. Its six rows bound the ceiling, the upper wall, the opening, the lower wall and the floor.
SPAN = np.dtype([("rows", "<u2", 6), ("depth", "<f4")])


@dataclass(frozen=True, slots=True)
class Eye:
    """Column i looks along `forward + right * (i - width / 2) / focal`, and row j is sampled at j + 1."""

    position: complex
    z: float
    forward: complex
    right: complex
    size: tuple[int, int]
    focal: float
    horizon: float

    @property
    def mirrored(self) -> bool:
        return (self.forward.conjugate() * self.right).imag < 0

    def seen(self, points: Array) -> tuple[Array, Array]:
        """How far to the right and ahead."""
        away = points - self.position
        return (away * self.right.conjugate()).real, (away * self.forward.conjugate()).real

    def reflected(self, start: complex, stop: complex) -> "Eye":
        twice = ((stop - start) / abs(stop - start)) ** 2
        position = start + (self.position - start).conjugate() * twice
        return replace(
            self, position=position, forward=self.forward.conjugate() * twice, right=self.right.conjugate() * twice
        )


class Columns(NamedTuple):
    """Those still open, from left to right."""

    x: Array
    sector: Array
    nearness: Array  # one over the depth at which it came in
    top: Array
    bottom: Array

    def only(self, chosen: Array) -> "Columns":
        return Columns(*(values[chosen] for values in self))


class Sight(NamedTuple):
    """One entry for each column of each step, in order."""

    step: Array
    x: Array
    sector: Array
    wall: Array
    nearness: Array
    rows: Array  # in shape (6, N), as in SPAN


def whole_view(eye: Eye, sector: int) -> Columns:
    width, height = eye.size
    return Columns(
        np.arange(width), np.full(width, sector), np.full(width, np.inf), np.zeros(width), np.full(width, float(height))
    )


def look(geometry: Geometry, eye: Eye, columns: Columns) -> Sight:
    steps: list[tuple[Array, ...]] = []
    stalls = 0
    lean = (np.arange(eye.size[0]) + NUDGE - eye.size[0] / 2) / eye.focal
    # Portals that lead round in a circle without moving on are cut off.
    while len(columns.x) and len(steps) < MAX_STEPS and stalls < 16:
        wall, nearness = _nearest_walls(geometry, eye, columns, lean)
        if not nearness.all():  # a sector that is folded or inside out may have no way out
            found = nearness > 0
            columns, wall, nearness = columns.only(found), wall[found], nearness[found]
        rows, beyond, passes = _share_rows(geometry, eye, columns, wall, nearness, lean[columns.x])
        steps.append((np.full(len(wall), len(steps)), columns.x, columns.sector, wall, nearness, rows))
        stalls = 0 if (nearness < columns.nearness * (1 - 1e-9)).any() else stalls + 1
        columns = Columns(columns.x, beyond, nearness, rows[2], rows[3]).only(passes & (rows[2] < rows[3]))
    return Sight(*(np.concatenate(parts, axis=-1) for parts in zip(*steps, strict=True)))


def run_starts(*keys: Array) -> Array:
    """Where any of the keys differs from the entry before."""
    differs = np.ones(len(keys[0]), bool)
    differs[1:] = np.any([key[1:] != key[:-1] for key in keys], axis=0)
    return np.flatnonzero(differs)


def _nearest_walls(geometry: Geometry, eye: Eye, columns: Columns, lean: Array) -> tuple[Array, Array]:
    count = len(columns.x)
    starts = run_starts(columns.sector, columns.x - np.arange(count))
    lefts, lengths = columns.x[starts], np.diff(starts, append=count)
    walls, runs = geometry.walls_of(columns.sector[starts])
    right, ahead = eye.seen(geometry.wall_ends[:: -1 if eye.mirrored else 1, walls])
    cross = ahead[0] * right[1] - right[0] * ahead[1]
    facing = (cross > 0) & (ahead > 0).any(axis=0)
    walls, runs, right, ahead, cross = walls[facing], runs[facing], right[:, facing], ahead[:, facing], cross[facing]

    # An end that is behind the eye lies off that side of the screen.
    across = np.where(ahead > 0, right / np.maximum(ahead, 1e-30) * eye.focal, [[-np.inf], [np.inf]])
    first, stop = np.ceil(across + (eye.size[0] / 2 - NUDGE)).clip(lefts[runs], (lefts + lengths)[runs]).astype(np.intp)
    places, which = ranges(first + (starts - lefts)[runs], np.maximum(stop - first, 0))
    nearness = ((right[1] - right[0]) / cross)[which] - ((ahead[1] - ahead[0]) / cross)[which] * lean[columns.x[places]]
    nearness *= nearness <= columns.nearness[places] * (1 + 1e-9)

    best, chosen = np.zeros(count), np.zeros(count, np.intp)
    np.maximum.at(best, places, nearness)
    winners = nearness == best[places]
    chosen[places[winners]] = walls[which[winners]]
    return chosen, best


def _share_rows(
    geometry: Geometry, eye: Eye, columns: Columns, wall: Array, nearness: Array, lean: Array
) -> tuple[Array, Array, Array]:
    """The six rows of each column, the sector beyond its wall, and whether one can see into it."""
    top, bottom, own = columns.top, columns.bottom, columns.sector
    beyond = geometry.walls["nextsector"][wall].astype(np.intp)
    portal = beyond >= 0
    beyond = np.where(portal, beyond, own)
    ray = (eye.forward + eye.right * lean).conj()

    def edges(sector: Array) -> Array:
        gradient = geometry.gradient[:, sector]
        above_eye = geometry.base[:, sector] + (gradient * eye.position.conjugate()).real - eye.z
        return np.ceil(
            (above_eye * nearness + (gradient * ray).real) * (eye.focal / Z_PER_UNIT) + (eye.horizon - 1 + NUDGE)
        )

    (ceiling, floor), (next_ceiling, next_floor) = edges(own), edges(beyond)
    # Between two skies nothing is drawn or clipped: the farther sector supplies the sky.
    skies = [geometry.sectors[f"{side}stat"] for side in ("ceiling", "floor")]
    open_above, open_below = (portal & (stat[own] & stat[beyond] & SKY > 0) for stat in skies)
    passes = portal & (geometry.walls["cstat"][wall] & ONE_WAY == 0) & ~geometry.mirrors[wall]
    ceiling = np.where(open_above & passes, top, ceiling.clip(top, bottom))
    floor = np.where(open_below & passes, bottom, floor).clip(ceiling, bottom)
    lintel = np.where(portal | geometry.mirrors[wall], np.where(open_above, ceiling, next_ceiling), floor).clip(
        ceiling, floor
    )
    sill = np.where(open_below, floor, next_floor).clip(lintel, floor)
    return np.array([top, ceiling, lintel, sill, floor, bottom]), beyond, passes
