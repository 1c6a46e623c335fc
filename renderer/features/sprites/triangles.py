"""Cut a polygon, or a thick line along it, into triangles for the sprite pass."""

from functools import lru_cache

import numpy as np

from renderer.base.checks import Array


@lru_cache(maxsize=256)
def triangulate(points: bytes, outline: float, closed: bool) -> tuple[Array, Array]:
    """Complex corners in shape (N, 3), and for each triangle a bit for each edge that lies on the outside.

    `points` are float64 pairs, as bytes so that a shape that is drawn every frame is cut only once.
    Corners run clockwise on screen, and the first edge is the longest.
    """
    import shapely  # a tenth of a second, which programs without polygons need not pay

    corners = np.frombuffer(points).reshape(-1, 2)
    area: shapely.Geometry
    if outline:
        line = shapely.LinearRing(corners) if closed and len(corners) > 2 else shapely.LineString(corners)
        with np.errstate(divide="ignore", invalid="ignore"):  # where it doubles back
            area = line.buffer(outline / 2, cap_style="flat", join_style="mitre", mitre_limit=3)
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
