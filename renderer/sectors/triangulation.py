"""Cut a sector's floor plan into triangles, and refuse one that would take too long.

Walls are given as two arrays of complex numbers, their starts and their stops. shapely is imported only where it is
used, since that takes a tenth of a second.
"""

import math

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.plan import crossings

MAX_CROSSINGS = 4096  # of one sector's walls with each other; each makes another face to cut up
MAX_NEAR_PAIRS = 1 << 22  # of one sector's walls whose boxes overlap; each must be tried for a crossing
_PAIRS_AT_ONCE = 1 << 20


def is_tangled(starts: Array, stops: Array) -> bool:
    """Whether these walls cross or crowd each other too much to be triangulated in good time."""
    if math.comb(len(starts), 2) <= MAX_CROSSINGS:
        return False
    import shapely

    def straddle(these: Array, those: Array) -> Array:
        """Whether each of `those` walls has an end on both sides of the line through one of `these`."""
        along = (stops[these] - starts[these]).conj()
        first, second = (((end[those] - starts[these]) * along).imag for end in (starts, stops))
        return np.asarray(first * second < 0)

    has_length = starts != stops
    starts = starts[has_length]
    stops = stops[has_length]
    lines = _line_strings(starts, stops)
    tree = shapely.STRtree(lines)
    near = 0
    crossed = 0
    for batch in _batches(np.arange(len(lines)), len(lines)):
        places, others = tree.query(lines[batch])
        near += len(others)
        crossed += int((straddle(batch[places], others) & straddle(others, batch[places])).sum())
        if near > 2 * MAX_NEAR_PAIRS or crossed > 2 * MAX_CROSSINGS:  # each is found from both of its walls
            return True
    return False


def triangulate(starts: Array, stops: Array) -> Array:
    """Complex corners in shape (N, 3) that cover what is inside these walls by the even-odd rule.

    Real loops retrace edges, cross themselves and enclose nothing. So the walls are cut where they meet, and each
    face between them is kept or dropped whole.
    """
    import shapely

    edges = shapely.get_parts(shapely.union_all(_line_strings(starts, stops)))
    faces = shapely.get_parts(shapely.polygonize(edges))
    inner_points = shapely.get_coordinates(shapely.point_on_surface(faces)).view(np.complex128)
    kept = faces[_inside(inner_points, starts, stops)]
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(kept))
    rings = shapely.get_coordinates(pieces).view(np.complex128).reshape(-1, 4)  # each ends with its first corner
    return np.asarray(rings[:, :3])


def triangle_around(points: Array) -> Array:
    """Three complex corners with all these points well inside them."""
    middle = points.mean()
    radius = np.abs(points - middle).max() + 1
    return np.asarray(middle + 2.5 * radius * np.exp(1j * math.tau * np.arange(3) / 3))  # 2 would just touch them


def _inside(points: Array, starts: Array, stops: Array) -> Array:
    """Which points, in shape (N, 1), are inside the walls.

    They are taken in bands from top to bottom, since only the walls that reach a band matter to it.
    """
    inside = np.zeros(len(points), bool)
    if not len(points):
        return inside
    tops = np.minimum(starts.imag, stops.imag)
    bottoms = np.maximum(starts.imag, stops.imag)
    for band in _batches(np.argsort(points.imag[:, 0]), len(starts)):
        batch = points[band]
        near = (tops <= batch.imag[-1]) & (bottoms >= batch.imag[0])
        inside[band] = crossings(starts[near] - batch, stops[near] - batch).sum(axis=1) % 2
    return inside


def _line_strings(starts: Array, stops: Array) -> Array:
    """The walls that have any length, as shapely's lines."""
    import shapely

    points = np.column_stack([starts, stops])[starts != stops].view(np.float64)
    return np.asarray(shapely.linestrings(points.reshape(-1, 2, 2)))


def _batches(items: Array, walls: int) -> list[Array]:
    """Split items into batches that are small enough to be tried against that many walls at once."""
    return np.array_split(items, len(items) * walls // _PAIRS_AT_ONCE + 1)
