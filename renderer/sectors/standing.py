"""Where many things stand at once: their sectors, the floors under them, and the sectors that they reach into."""

from collections.abc import Iterator

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array
from renderer.sectors.geometry import Geometry
from renderer.sectors.plan import crossings

_PAIRS_AT_ONCE = 1 << 18
_BESIDE = 0.75 + 0.5j, -0.75 - 0.5j, 0.5 - 0.75j, -0.5 + 0.75j  # steps that find the sector of a point on a wall


def sectors_at(geometry: Geometry, points: Array) -> Array:
    """For each point of the floor plan, the highest-numbered sector that it is in or on the edge of, or -1."""
    boxes = _boxes(geometry)
    found = _highest_around(geometry, boxes, points)
    for step in _BESIDE:
        lost = np.flatnonzero(found < 0)
        if not len(lost):
            break
        found[lost] = _highest_around(geometry, boxes, points[lost] + step)
    return found


def floors_at(geometry: Geometry, points: Array, sectors: Array) -> Array:
    """The z of each sector's floor at its point."""
    return np.asarray(geometry.base[1, sectors] + (geometry.gradient[1, sectors].conj() * points).real)


def sectors_reached(geometry: Geometry, points: Array, sectors: Array, radii: Array) -> tuple[Array, Array]:
    """The sectors that circles reach through portals, starting from their own: pairs of a circle's number and one.

    The pairs are sorted by circle.
    """
    count = len(geometry.sectors)
    known = newest = np.arange(len(points)) * count + sectors  # a pair is one number
    while len(newest):
        circles, inside = np.divmod(newest, count)
        found = [newest[:0]]
        for walls, pairs in _walls_in_blocks(geometry, inside):
            beyond = geometry.walls["nextsector"][walls]
            is_portal = beyond >= 0
            owners = circles[pairs[is_portal]]
            starts, stops = geometry.wall_ends[:, walls[is_portal]] - points[owners]
            steps = stops - starts
            along = -(starts * steps.conj()).real / np.maximum(np.abs(steps) ** 2, 1e-9)
            is_near = np.abs(starts + steps * along.clip(0, 1)) <= radii[owners]
            found.append((owners * count + beyond[is_portal])[is_near])
        newest = np.setdiff1d(np.concatenate(found), known)
        known = np.concatenate([known, newest])
    circles, reached = np.divmod(np.sort(known), count)
    return circles, reached


def _boxes(geometry: Geometry) -> Array:
    """The least x, the least y, the greatest x and the greatest y of each sector, in shape (4, N)."""
    walls, owners = geometry.walls_of(np.arange(len(geometry.sectors)))
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    corners = geometry.wall_ends[0, walls]
    boxes = np.full((4, len(geometry.sectors)), np.nan)  # one with no walls holds nothing
    boxes[:, owners[firsts]] = [
        extreme.reduceat(values, firsts)
        for extreme in (np.minimum, np.maximum)
        for values in (corners.real, corners.imag)
    ]
    return boxes


def _highest_around(geometry: Geometry, boxes: Array, points: Array) -> Array:
    # With the points in order of x, those between a sector's left and right are one range.
    by_x = np.argsort(points.real)
    xs = points.real[by_x]
    left, top, right, bottom = boxes
    firsts = np.searchsorted(xs, left)
    counts = np.searchsorted(xs, right, side="right") - firsts
    found = np.full(len(points), -1)
    for block in _blocks(counts):
        sectors, places = ranges(firsts[block], counts[block])
        sectors += block.start
        numbers = by_x[places]
        ys = points.imag[numbers]
        in_box = (top[sectors] <= ys) & (ys <= bottom[sectors])
        sectors = sectors[in_box]
        numbers = numbers[in_box]
        for walls, pairs in _walls_in_blocks(geometry, sectors):
            crossed = crossings(*geometry.wall_ends[:, walls] - points[numbers[pairs]])
            inside = np.flatnonzero(np.bincount(pairs[crossed]) % 2)
            np.maximum.at(found, numbers[inside], sectors[inside])
    return found


def _walls_in_blocks(geometry: Geometry, sectors: Array) -> Iterator[tuple[Array, Array]]:
    """As `Geometry.walls_of`, but only so many at a time."""
    for block in _blocks(geometry.sectors["wallnum"][sectors]):
        walls, owners = geometry.walls_of(sectors[block])
        yield walls, owners + block.start


def _blocks(counts: Array) -> Iterator[slice]:
    """Runs of `counts` that add up to about `_PAIRS_AT_ONCE`."""
    block_numbers = counts.cumsum() // _PAIRS_AT_ONCE
    start = 0
    for stop in (*(np.flatnonzero(np.diff(block_numbers)) + 1).tolist(), len(counts)):
        yield slice(start, stop)
        start = stop
