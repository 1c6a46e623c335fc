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
    differs = np.zeros(len(keys[0]), bool)
    differs[:1] = True
    for key in keys:
        differs[1:] |= key[1:] != key[:-1]
    return differs.nonzero()[0]


def run_lengths(starts: Array, count: int) -> Array:
    lengths = -starts
    lengths[:-1] += starts[1:]
    lengths[-1:] += count
    return lengths


def _nearest_walls(geometry: Geometry, eye: Eye, columns: Columns, lean: Array) -> tuple[Array, Array]:
    count = len(columns.x)
    starts = run_starts(columns.sector, columns.x - np.arange(count))
    lefts, lengths = columns.x[starts], run_lengths(starts, count)
    walls, runs = geometry.walls_of(columns.sector[starts])
    right, ahead = eye.seen(geometry.wall_ends[:: -1 if eye.mirrored else 1, walls])
    cross = ahead[0] * right[1] - right[0] * ahead[1]
    facing = (cross > 0) & (ahead > 0).any(axis=0)
    walls, runs, right, ahead, cross = walls[facing], runs[facing], right[:, facing], ahead[:, facing], cross[facing]

    # An end that is behind the eye lies off that side of the screen.
    across = np.where(ahead > 0, right / np.maximum(ahead, 1e-30) * eye.focal, [[-np.inf], [np.inf]])
    first, stop = np.ceil(across + (eye.size[0] / 2 - NUDGE)).clip(lefts[runs], (lefts + lengths)[runs]).astype(np.intp)
    places, which = ranges(first + (starts - lefts)[runs], np.maximum(stop - first, 0))
    level, tilt = (right[1] - right[0]) / cross, (ahead[1] - ahead[0]) / cross
    nearness = level[which] - tilt[which] * lean[columns.x[places]]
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
    # What depends only on the wall is found once for each run of columns.
    starts = run_starts(wall)
    lengths, walls, own = run_lengths(starts, len(wall)), wall[starts], columns.sector[starts]
    beyond, mirror = geometry.walls["nextsector"][walls].astype(np.intp), geometry.mirrors[walls]
    portal = beyond >= 0
    passes = portal & (geometry.walls["cstat"][walls] & ONE_WAY == 0) & ~mirror
    both = np.array([own, np.where(portal, beyond, own)])

    # The rows of the ceiling and floor on either side, in shape (2, 2, columns).
    gradient, scale = geometry.gradient[:, both], eye.focal / Z_PER_UNIT
    above_eye = geometry.base[:, both] + (gradient * eye.position.conjugate()).real - eye.z
    edges = above_eye.repeat(lengths, axis=-1) * nearness
    if gradient.any():
        edges += (gradient.repeat(lengths, axis=-1) * (eye.forward + eye.right * lean).conj()).real
    edges = np.ceil(edges * scale + (eye.horizon - 1 + NUDGE))

    # Between two skies nothing is drawn or clipped: the farther sector supplies the sky.
    open_above, open_below = (
        portal & (geometry.sectors[stat][both] & SKY).all(axis=0) for stat in ("ceilingstat", "floorstat")
    )
    endless = np.array([[open_above & passes, open_above], [open_below & passes, open_below]])
    if endless.any():
        edges = np.where(endless.repeat(lengths, axis=-1), [[[-np.inf]], [[np.inf]]], edges)
    edges[0, 1, ~(portal | mirror).repeat(lengths)] = np.inf  # a solid wall is all lintel

    rows = np.empty((6, len(wall)))
    rows[0], rows[5] = columns.top, columns.bottom
    for row, edge, above, below in (
        (1, edges[0, 0], 0, 5),
        (4, edges[1, 0], 1, 5),
        (2, edges[0, 1], 1, 4),
        (3, edges[1, 1], 2, 4),
    ):
        np.minimum(np.maximum(edge, rows[above]), rows[below], out=rows[row])
    return rows, both[1].repeat(lengths), passes.repeat(lengths)
