"""Turn polygons of any number of sides into faces of three or four."""

import numpy as np

from renderer.base.checks import Array

_MOST_SIDES = 4096  # to cut with care, which takes quadratic time


def cut_polygons(points: Array, sides: Array) -> tuple[Array, Array, Array]:
    """For each face: its four places in `points`, its polygon, and which of its edges are the polygon's own.

    `points` lists the corners of all polygons in turn.
    """
    starts, small = sides.cumsum() - sides, sides <= 4
    corners = [np.minimum(np.arange(4), sides[small, None] - 1)]
    polygons = [np.flatnonzero(small)]
    for count in np.unique(sides[~small]).tolist():
        chosen = np.flatnonzero(sides == count)
        triangles, owners = _triangles(points[starts[chosen, None] + np.arange(count)])
        corners.append(triangles[:, [0, 1, 2, 2]])
        polygons.append(chosen[owners])
    corner, polygon = np.concatenate(corners), np.concatenate(polygons)
    apart = np.abs(np.roll(corner, -1, axis=1) - corner)
    return corner + starts[polygon, None], polygon, (apart == 1) | (apart == sides[polygon, None] - 1)


def _triangles(outlines: Array) -> tuple[Array, Array]:
    """Corner numbers and owners, for polygons of one size. One that crosses itself is cut as a fan."""
    import shapely

    count = outlines.shape[1]
    facing = np.abs(np.cross(outlines, np.roll(outlines, -1, axis=1)).sum(axis=1)).argmax(axis=1)
    flat = np.take_along_axis(outlines, (facing[:, None, None] + np.arange(1, 4)) % 3, axis=2)
    flat[..., 2] = np.arange(count)  # shapely carries the third coordinate along
    shapes = np.asarray(shapely.polygons(flat))
    simple = shapely.is_valid(shapes) if count <= _MOST_SIDES else np.zeros(len(shapes), bool)
    tidy = shapely.remove_repeated_points(shapes[simple])  # which are valid, but can defeat the triangulator
    pieces, owners = shapely.get_parts(shapely.constrained_delaunay_triangles(tidy), return_index=True)
    cut = shapely.get_coordinates(pieces, include_z=True)[:, 2].reshape(-1, 4)[:, :3].astype(np.intp)
    fan = np.arange(count - 2)[:, None] * (0, 1, 1) + (0, 1, 2)
    return (
        np.concatenate([cut, np.tile(fan, (int((~simple).sum()), 1))]),
        np.concatenate([np.flatnonzero(simple)[owners], np.flatnonzero(~simple).repeat(count - 2)]),
    )
