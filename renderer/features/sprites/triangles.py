"""Cut a polygon, or a thick line along it, into triangles for the sprite pass."""

from functools import lru_cache

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError

MAX_CROSSINGS = 1 << 15
_FEW_CROSSINGS = 256  # `make_valid` also mends edges that lie on each other, but is quadratic in crossings
_EDGES_AT_ONCE = 32


@lru_cache(maxsize=256)
def triangulate(points: bytes, outline: float, closed: bool) -> tuple[Array, Array]:
    """Complex corners in shape (N, 3), and for each triangle a bit for each edge that lies on the outside.

    `points` are float64 pairs, as bytes so that a shape that is drawn every frame is cut only once.
    Corners run clockwise on screen, and the first edge is the longest.
    """
    import shapely  # a tenth of a second, which programs without polygons need not pay

    corners = np.frombuffer(points).reshape(-1, 2)
    line = shapely.LinearRing(corners) if closed and len(corners) > 2 else shapely.LineString(corners)
    crossings = 0 if line.is_simple else _count_crossings(shapely.get_coordinates(line))
    area: shapely.Geometry | Array
    if outline:
        with np.errstate(divide="ignore", invalid="ignore"):  # where it doubles back
            area = line.buffer(outline / 2, cap_style="flat", join_style="mitre", mitre_limit=3)
    elif crossings > _FEW_CROSSINGS:
        faces = shapely.get_parts(shapely.polygonize([shapely.unary_union(line)]))
        inner_points = shapely.get_coordinates(shapely.point_on_surface(faces))
        area = faces[shapely.contains_xy(shapely.Polygon(corners), *inner_points.T)]  # by the even-odd rule
    else:
        area = shapely.make_valid(shapely.Polygon(corners))
        area = shapely.remove_repeated_points(area)  # which are valid, but can defeat the triangulator
    pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(area))
    triangles = shapely.get_coordinates(pieces).view(np.complex128).reshape(-1, 4)[:, :3]

    edges = np.roll(triangles, -1, axis=1) - triangles
    clockwise = (edges[:, 0].conj() * edges[:, 1]).imag > 0
    triangles = np.where(clockwise[:, None], triangles, triangles[:, ::-1])
    longest = np.abs(np.roll(triangles, -1, axis=1) - triangles).argmax(axis=1)
    triangles = np.take_along_axis(triangles, (longest[:, None] + np.arange(3)) % 3, axis=1)

    # An edge is outer unless a neighbour runs along it the other way.
    distinct, starts = np.unique(triangles, return_inverse=True)
    starts = starts.reshape(-1, 3)
    ends = np.roll(starts, -1, axis=1)
    outer = ~np.isin(starts * len(distinct) + ends, ends * len(distinct) + starts)
    return triangles, (outer @ (1, 2, 4)).astype(np.uint32)


def _count_crossings(path: Array) -> int:
    """Raises as soon as there are too many, since all of them could take hours to find."""
    import shapely

    edges = shapely.linestrings(np.stack([path[:-1], path[1:]], axis=1))
    tree = shapely.STRtree(np.asarray(edges))
    count = 0
    for first in range(0, len(path), _EDGES_AT_ONCE):
        these, others = tree.query(tree.geometries[first : first + _EDGES_AT_ONCE], predicate="crosses")
        count += int(np.count_nonzero(others > these + first))
        if count > MAX_CROSSINGS:
            raise ArgumentError(f"this polygon crosses itself more than {MAX_CROSSINGS:,} times, which is the limit")
    return count
