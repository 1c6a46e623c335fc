"""Find a tile's outline from its picture.

Pixels make a staircase, and artists round and roughen corners. A body should feel the smooth shape that they stand for.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from renderer.base.arrays import true_runs
from renderer.base.checks import Array
from renderer.play.outlines.areas import NOTHING, polygons_in, snapped_to_sides

_ROUGHNESS = 1 / 8  # of a tile's shorter side. Bumps, dents and ragged corners up to this size are smoothed away
_SPECK = 0.1  # of the largest part's area


def traced(alpha: Array) -> BaseGeometry:
    """The area of the pixels that are at least half opaque, without its holes."""
    row, start, stop = true_runs(alpha >= 128)
    if not len(row):
        return NOTHING
    exact = shapely.union_all(shapely.box(start, row, stop, row + 1))
    if exact.area == exact.envelope.area:
        return exact.envelope

    size = np.array(alpha.shape[::-1], float)
    roughness = max(size.min() * _ROUGHNESS, 1)
    # Growing it a little joins pixels that meet only at their corners.
    groups = polygons_in(exact.buffer(0.51, join_style="mitre"))
    parts = [(group, exact.intersection(group)) for group in groups]
    largest = max(pixels.area for _, pixels in parts)
    smooth = [_smoothed(group, pixels, size, roughness) for group, pixels in parts if pixels.area >= largest * _SPECK]
    return shapely.union_all(smooth).intersection(shapely.box(0, 0, *size))


def _smoothed(group: shapely.Polygon, pixels: BaseGeometry, size: Array, roughness: float) -> BaseGeometry:
    filled = shapely.Polygon(group.exterior).buffer(-0.5, join_style="mitre")
    hull = pixels.convex_hull
    is_convex = filled.buffer(roughness).covers(hull)
    simple = hull.simplify(roughness / 2) if is_convex else filled.simplify(max(roughness / 2, 1))
    left, top, right, bottom = pixels.bounds
    reaches = np.array([(left, top), size - (right, bottom)]) <= roughness / 2
    return snapped_to_sides(simple, size, roughness + 0.02, reaches)
