"""Turn polygons of any number of sides into faces of three or four."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array

_MAX_TRIANGULATED_SIDES = 4096  # triangulating takes quadratic time, so a polygon with more is cut as a fan


class CutFaces(NamedTuple):
    """The faces that some polygons were cut into. Each array has a row for each face."""

    corners: Array  # four indices into the polygons' points; a triangle repeats its last
    polygons: Array  # the polygon that it is part of
    edges: Array  # whether the edge from each corner to the next is one of that polygon's own


def cut_polygons(points: Array, sides: Array) -> CutFaces:
    """Keep triangles and quads whole, and cut larger polygons into triangles.

    `points` lists the corners of all polygons in turn, and `sides` says how many each polygon has.
    """
    starts = sides.cumsum() - sides
    is_small = sides <= 4
    corner_groups = [np.minimum(np.arange(4), sides[is_small, None] - 1)]
    polygon_groups = [np.flatnonzero(is_small)]
    for count in np.unique(sides[~is_small]).tolist():
        chosen = np.flatnonzero(sides == count)
        outlines = points[starts[chosen, None] + np.arange(count)]
        triangles, owners = _triangles(outlines)
        corner_groups.append(triangles[:, [0, 1, 2, 2]])
        polygon_groups.append(chosen[owners])
    corners = np.concatenate(corner_groups)  # numbered within each polygon
    polygons = np.concatenate(polygon_groups)
    apart = np.abs(np.roll(corners, -1, axis=1) - corners)
    are_neighbours = (apart == 1) | (apart == sides[polygons, None] - 1)
    return CutFaces(corners + starts[polygons, None], polygons, are_neighbours)


def _triangles(outlines: Array) -> tuple[Array, Array]:
    """Cut polygons of one size into triangles: the corner numbers of each, and which polygon it is from.

    A polygon that crosses itself is cut as a fan.
    """
    import shapely

    count = outlines.shape[1]
    # Flatten each polygon by dropping the axis that it faces most.
    normals = np.cross(outlines, np.roll(outlines, -1, axis=1)).sum(axis=1)
    facing = np.abs(normals).argmax(axis=1)
    flat = np.take_along_axis(outlines, (facing[:, None, None] + np.arange(1, 4)) % 3, axis=2)
    flat[..., 2] = np.arange(count)  # shapely carries the third coordinate along
    shapes = np.asarray(shapely.polygons(flat))
    is_simple = shapely.is_valid(shapes) if count <= _MAX_TRIANGULATED_SIDES else np.zeros(len(shapes), bool)
    simple = np.flatnonzero(is_simple)
    others = np.flatnonzero(~is_simple)

    tidy = shapely.remove_repeated_points(shapes[simple])  # which are valid, but can defeat the triangulator
    pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(tidy), return_index=True)
    rings = shapely.get_coordinates(pieces, include_z=True)[:, 2].reshape(-1, 4)  # each ends with its first corner
    triangles = rings[:, :3].astype(np.intp)
    fan = np.arange(count - 2)[:, None] * (0, 1, 1) + (0, 1, 2)
    fans = np.tile(fan, (len(others), 1))
    return np.concatenate([triangles, fans]), np.concatenate([simple[owners], others.repeat(count - 2)])
