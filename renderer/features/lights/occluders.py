"""Turn tiles and polygons into the edges that cast shadows."""

import math
from collections.abc import Sized
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.outlined import Outlined
from renderer.base.rect import Rect
from renderer.engine.space import Space
from renderer.features.lights.frame_lights import Occluder
from renderer.features.lights.outlines import cell_outlines, polygon_outlines
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap

CLEAR_CLASSES = "passable", "one_way"  # of tiles that light passes
MAX_CELLS = 1 << 24  # within reach of a frame's lights
_SPAN_STEP = 4  # cells. The part that is traced changes by this much, so that its outlines can be kept
_MOST_KEPT = 1 << 16  # cells


def occluder_of(shape: object, place: complex, space: Space) -> Occluder:
    """The function that finds the edges of a shape given to `Frame.occluder`, which lies at `place` in the world."""
    if isinstance(shape, Outlined):
        return lambda box: space.to_screen(shape._edges_in(_world_area(box, place, space)) + place)
    if isinstance(shape, Layer):
        tilemap = shape._tile_layer()
        offset = complex(*checks.point("offset", shape.offset))
        return _tile_occluder(shape, tilemap, place + offset, space)
    if isinstance(shape, Tilemap):
        return _tile_occluder(shape, shape, place, space)
    outlines = [polygon_outlines(space.to_screen(group + place)) for group in _polygon_groups(shape)]
    edges = np.concatenate(outlines)
    return lambda box: edges


def is_grid(shape: object) -> bool:
    return isinstance(shape, Layer | Tilemap | Outlined)


def _world_area(box: Array, place: complex, space: Space) -> Rect:
    """The rectangle around a box of the screen, measured from `place` in the world."""
    left, top, right, bottom = box
    corners = space.projection.to_world(np.array([(left, top), (right, top), (left, bottom), (right, bottom)]))
    return Rect(*corners.min(axis=0) - (place.real, place.imag), *np.ptp(corners, axis=0))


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
        "an occluder is a layer, a tilemap, a Terrain, a Rect, or polygons of at least 2 finite points,"
        f" not {brief(shape)}"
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
        area = _world_area(box, corner, space)
        left, right = _span(area.x / size[0], area.right / size[0], extent.x, extent.right)
        top, bottom = _span(area.y / size[1], area.bottom / size[1], extent.y, extent.bottom)
        if (right - left) * (bottom - top) > MAX_CELLS:
            raise ArgumentError(f"the lights reach over more than the limit of {MAX_CELLS:,} cells of an occluder")
        solid = shape._solid(np.arange(left, right), np.arange(top, bottom)[:, None], unless=CLEAR_CLASSES)
        outlines = _kept_outlines(solid.tobytes(), solid.shape) if solid.size <= _MOST_KEPT else cell_outlines(solid)
        in_cells = outlines + complex(left, top)
        in_world = in_cells.real * size[0] + 1j * in_cells.imag * size[1] + corner
        return space.to_screen(in_world)

    return edges


def _span(low: float, high: float, least: float, most: float) -> tuple[int, int]:
    """At least one cell more at each end, so that the edges along the cut are out of the lights' reach."""
    start = math.floor((low - 1) / _SPAN_STEP) * _SPAN_STEP
    stop = math.ceil((high + 2) / _SPAN_STEP) * _SPAN_STEP
    return int(min(max(start, least), most)), int(min(max(stop, least), most))


@lru_cache(maxsize=8)
def _kept_outlines(solid: bytes, shape: tuple[int, int]) -> Array:
    """They are found by the cells themselves, so an edit needs no notice."""
    return cell_outlines(np.frombuffer(solid, bool).reshape(shape))
