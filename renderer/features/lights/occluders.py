"""Turn tiles and polygons into the edges that cast shadows."""

from collections.abc import Sized
from itertools import groupby
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.engine.space import Space
from renderer.features.lights.frame_lights import Occluder
from renderer.features.lights.outlines import cell_outlines, polygon_outlines
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap

CLEAR_CLASSES = "passable", "one_way"  # of tiles that light passes
MAX_CELLS = 1 << 24  # within reach of a frame's lights


def occluder_of(shape: object, place: complex, space: Space) -> Occluder:
    """The function that finds the edges of a shape given to `Frame.occluder`, which lies at `place` in the world."""
    if isinstance(shape, Layer):
        tilemap = shape._tile_layer()
        offset = complex(*checks.point("offset", shape.offset))
        return _tile_occluder(shape, tilemap, place + offset, space)
    if isinstance(shape, Tilemap):
        return _tile_occluder(shape, shape, place, space)
    outlines = [polygon_outlines(space.to_screen(group + place)) for group in _polygon_groups(shape)]
    edges = np.concatenate(outlines)
    return lambda box: edges


def _polygon_groups(shape: Any) -> list[Array]:
    """The shape's polygons, grouped by their number of corners. A group is complex, in shape (polygons, corners)."""
    if isinstance(shape, Rect):
        shape = (shape.x, shape.y), (shape.right, shape.y), (shape.right, shape.bottom), (shape.x, shape.bottom)
    groups = [shape]
    if isinstance(shape, list | tuple) and shape and all(isinstance(each, Sized) for each in shape):
        groups = [list(same) for _, same in groupby(sorted(shape, key=len), len)]
    try:
        found = [checks.point_array("a polygon", group) @ (1, 1j) for group in groups]
        dimensions = (1, 2) if len(found) == 1 else (2,)  # a lone group may be a single polygon
        if all(each.ndim in dimensions and each.shape[-1] >= 2 for each in found):
            return [np.atleast_2d(each) for each in found]
    except ArgumentError:
        pass
    raise ArgumentError(
        f"an occluder is a layer, a tilemap, a Rect, or polygons of at least 2 finite points, not {brief(shape)}"
    )


def _tile_occluder(shape: Layer | Tilemap, tilemap: Tilemap, corner: complex, space: Space) -> Occluder:
    """It reads only the cells in the box that it is asked about, so a level may be of any size."""
    if tilemap.grid.orientation != "orthogonal":
        raise ArgumentError(
            f"tiles cast shadows only on a square grid, and this one is {tilemap.grid.orientation}; use polygons"
        )
    size = tilemap.grid.cell_size

    def edges(box: Array) -> Array:
        extent = tilemap.extent
        left, top, right, bottom = box
        box_corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
        cells = (space.projection.to_world(box_corners) - (corner.real, corner.imag)) / size
        # One cell more all round, so that the edges along the cut are out of the lights' reach.
        wanted = np.floor([cells.min(axis=0) - 1, cells.max(axis=0) + 2])
        low, high = wanted.clip(extent.position, (extent.right, extent.bottom)).astype(int)
        if np.prod(high - low, dtype=float) > MAX_CELLS:
            raise ArgumentError(f"the lights reach over more than the limit of {MAX_CELLS:,} cells of an occluder")
        row, column = np.indices((high - low)[::-1])
        solid = shape._solid(column + low[0], row + low[1], unless=CLEAR_CLASSES)
        in_cells = cell_outlines(solid) + complex(*low)
        in_world = in_cells.real * size[0] + 1j * in_cells.imag * size[1] + corner
        return space.to_screen(in_world)

    return edges
