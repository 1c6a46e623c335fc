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
    small_corners = np.minimum(np.arange(4), sides[is_small, None] - 1)
    corner_groups = [small_corners]
    polygon_groups = [np.flatnonzero(is_small)]
    edge_groups = [np.roll(small_corners, -1, axis=1) != small_corners]
    for count in np.unique(sides[~is_small]).tolist():
        chosen = np.flatnonzero(sides == count)
        outlines = points[starts[chosen, None] + np.arange(count)]
        triangles, owners = _triangles(outlines)
        corners = triangles[:, [0, 1, 2, 2]]
        corner_groups.append(corners)
        polygon_groups.append(chosen[owners])
        following = np.roll(corners, -1, axis=1)
        is_outer = _times_used(corners, following, owners[:, None], count) == 1  # a cut has a triangle on each side
        edge_groups.append(is_outer & (corners != following))
    polygons = np.concatenate(polygon_groups)
    corners = np.concatenate(corner_groups)  # numbered within each polygon
    return CutFaces(corners + starts[polygons, None], polygons, np.concatenate(edge_groups))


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
    if count > _MAX_TRIANGULATED_SIDES:
        shapes[:] = None
    elif (is_invalid := ~shapely.is_valid(shapes)).any():
        shapes[is_invalid] = _with_holes(flat[is_invalid])
    has_area = shapely.area(shapes) > 0
    simple = np.flatnonzero(has_area)
    others = np.flatnonzero(~has_area)

    tidy = shapely.remove_repeated_points(shapes[simple])  # which are valid, but can defeat the triangulator
    pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(tidy), return_index=True)
    rings = shapely.get_coordinates(pieces, include_z=True)[:, 2].reshape(-1, 4)  # each ends with its first corner
    triangles = rings[:, :3].astype(np.intp)
    fan = np.arange(count - 2)[:, None] * (0, 1, 1) + (0, 1, 2)
    fans = np.tile(fan, (len(others), 1))
    return np.concatenate([triangles, fans]), np.concatenate([simple[owners], others.repeat(count - 2)])


def _with_holes(flat: Array) -> Array:
    """The shapes of outlines that touch themselves, or None for those that cross themselves.

    A face cannot have a hole, so exporters lead its outline to the hole, round it, and back along the same edge.
    Without such doubled edges, the loops that are left are the shape's own.
    """
    import shapely

    polygon_count, count, _ = flat.shape
    owners = np.arange(polygon_count).repeat(count)
    points = flat.reshape(-1, 3)
    # Of the corners that a polygon has in one place, the first stands for all.
    places = np.column_stack([owners, points[:, :2]])
    _, firsts, place_numbers = np.unique(places, axis=0, return_index=True, return_inverse=True)
    starts = firsts[place_numbers.ravel()]
    stops = np.roll(starts.reshape(-1, count), -1, axis=1).ravel()
    kept = (starts != stops) & (_times_used(starts % count, stops % count, owners, count) == 1)

    shapes = np.full(polygon_count, None)
    if kept.any():
        edges = np.asarray(shapely.linestrings(points[np.column_stack([starts, stops])[kept]]))
        shapely.multilinestrings(edges, indices=owners[kept], out=shapes)
    shapes[~shapely.is_simple(shapes)] = None
    return np.asarray(shapely.build_area(shapes))


def _times_used(starts: Array, stops: Array, owners: Array, count: int) -> Array:
    """For each edge between two of a polygon's `count` corners, how many such edges it has, in either direction."""
    keys = (owners * count + np.minimum(starts, stops)) * count + np.maximum(starts, stops)
    _, numbers, uses = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray(uses[numbers].reshape(keys.shape))
