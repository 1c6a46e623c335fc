"""Plane geometry of sectors: what is inside one, how it slopes, and its triangles."""

import cmath
import math

import numpy as np

from renderer.base.checks import Array

Z_PER_UNIT = 16  # z is this much finer than x and y, and grows downward
BLOCKS = 1  # in a wall's or a sprite's cstat
SKY, SLOPED = 1, 2  # bits of a floor's or ceiling's stat
FORM, WALL_SPRITE, FLOOR_SPRITE = 48, 16, 32  # bits of a sprite's cstat, and two of their values
FLIP_X, FLIP_Y, ONE_SIDED, CENTERED, INVISIBLE = 4, 8, 64, 128, 1 << 15  # more of those bits
TURN = 2048  # of `ang`
MAX_CROSSINGS = 4096  # of one sector's walls with each other; each makes another face to cut up
MAX_NEAR_PAIRS = 1 << 22  # of one sector's walls whose boxes overlap; each must be tried for a crossing
_PAIRS_AT_ONCE = 1 << 20


def direction(ang: float) -> complex:
    """One unit along an angle of the engine's."""
    return cmath.rect(1, ang * math.tau / TURN)


DIRECTIONS = np.array([direction(ang) for ang in range(TURN)])


def positions(records: Array) -> Array:
    return np.asarray(records["x"] + 1j * records["y"])


def ranges(starts: Array, counts: Array) -> tuple[Array, Array]:
    """All the numbers of several ranges, and which range each is from."""
    owners = np.arange(len(counts)).repeat(counts)
    return np.arange(len(owners)) + (starts + counts - counts.cumsum()).repeat(counts), owners


def ends(walls: Array, numbers: Array | slice) -> tuple[Array, Array]:
    """The starts and ends of some walls, as complex numbers."""
    x, y, following = walls["x"], walls["y"], walls["point2"][numbers]
    return x[numbers] + 1j * y[numbers], x[following] + 1j * y[following]


def crossings(starts: Array, stops: Array) -> Array:
    """Which walls, measured from a point, count towards its being inside. The engine's rule, boundaries included."""
    x1, y1, x2, y2 = starts.real, starts.imag, stops.real, stops.imag
    return np.asarray(
        ((y1 < 0) != (y2 < 0)) & np.where((x1 < 0) == (x2 < 0), x1 < 0, (x1 * y2 - x2 * y1 < 0) != (y2 < 0))
    )


def planes(sectors: Array, walls: Array, side: str) -> tuple[Array, Array, Array]:
    """Of "floor" or "ceiling": a point, z there, and the gradient of z as a complex number."""
    start, stop = ends(walls, sectors["wallptr"])
    along = (stop - start) / np.maximum(np.abs(stop - start), 1e-9)
    steepness = sectors[f"{side}heinum"] * (sectors[f"{side}stat"] & SLOPED > 0) / 256
    return start, sectors[f"{side}z"].astype(np.float64), 1j * along * steepness


def is_tangled(starts: Array, stops: Array) -> bool:
    """Whether these walls cross or crowd each other too much to be triangulated in good time."""
    if math.comb(len(starts), 2) <= MAX_CROSSINGS:
        return False
    import shapely

    def straddle(these: Array, those: Array) -> Array:
        along = (stops[these] - starts[these]).conj()
        first, second = (((end[those] - starts[these]) * along).imag for end in (starts, stops))
        return np.asarray(first * second < 0)

    starts, stops = starts[starts != stops], stops[starts != stops]
    tree, near, crossed = shapely.STRtree(lines := _lines(starts, stops)), 0, 0
    for some in _portions(np.arange(len(lines)), len(lines)):
        places, others = tree.query(lines[some])
        near += len(others)
        crossed += int((straddle(some[places], others) & straddle(others, some[places])).sum())
        if near > 2 * MAX_NEAR_PAIRS or crossed > 2 * MAX_CROSSINGS:  # each is found from both of its walls
            return True
    return False


def triangulate(starts: Array, stops: Array) -> Array:
    """Complex corners in shape (N, 3) that cover what is inside these walls by the even-odd rule.

    Real loops retrace edges, cross themselves and enclose nothing. So the walls are cut where they meet, and each
    face between them is kept or dropped whole.
    """
    import shapely

    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all(_lines(starts, stops)))))
    kept = faces[_inside(shapely.get_coordinates(shapely.point_on_surface(faces)).view(np.complex128), starts, stops)]
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(kept))
    return np.asarray(shapely.get_coordinates(pieces).view(np.complex128).reshape(-1, 4)[:, :3])


def _inside(points: Array, starts: Array, stops: Array) -> Array:
    """Points, in shape (N, 1), are taken in bands from top to bottom. Only the walls that reach a band matter to it."""
    inside = np.zeros(len(points), bool)
    tops, bottoms = np.minimum(starts.imag, stops.imag), np.maximum(starts.imag, stops.imag)
    for band in _portions(np.argsort(points.imag[:, 0]), len(starts)) if len(points) else ():
        some = points[band]
        near = (tops <= some.imag[-1]) & (bottoms >= some.imag[0])
        inside[band] = crossings(starts[near] - some, stops[near] - some).sum(axis=1) % 2
    return inside


def _lines(starts: Array, stops: Array) -> Array:
    import shapely

    points = np.column_stack([starts, stops])[starts != stops].view(np.float64)
    return np.asarray(shapely.linestrings(points.reshape(-1, 2, 2)))


def _portions(items: Array, walls: int) -> list[Array]:
    """Small enough for each item of one to be tried against that many walls at once."""
    return np.array_split(items, len(items) * walls // _PAIRS_AT_ONCE + 1)
