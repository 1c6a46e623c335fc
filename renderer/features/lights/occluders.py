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
from renderer.features.lights.gathering import Occluder
from renderer.features.lights.outlines import cell_outlines, polygon_outlines
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap

CLEAR_CLASSES = "passable", "one_way"  # of tiles that light passes
MAX_CELLS = 1 << 24  # within reach of a frame's lights


def occluder_of(shape: Any, place: complex, space: Space) -> Occluder:
    if isinstance(shape, Layer):
        return _of_cells(shape, shape._tile_layer(), place + complex(*checks.point("offset", shape.offset)), space)
    if isinstance(shape, Tilemap):
        return _of_cells(shape, shape, place, space)
    edges = np.concatenate([polygon_outlines(space.to_screen(each + place)) for each in _polygons(shape)])
    return lambda box: edges


def _polygons(shape: Any) -> list[Array]:
    """Complex corners in shape (polygons, corners), for each number of corners."""
    if isinstance(shape, Rect):
        shape = (shape.x, shape.y), (shape.right, shape.y), (shape.right, shape.bottom), (shape.x, shape.bottom)
    groups = [shape]
    if isinstance(shape, list | tuple) and shape and all(isinstance(each, Sized) for each in shape):
        groups = [list(same) for _, same in groupby(sorted(shape, key=len), len)]
    try:
        found = [checks.point_array("a polygon", group) @ (1, 1j) for group in groups]
        if all(each.ndim in (1 + (len(found) > 1), 2) and each.shape[-1] >= 2 for each in found):
            return [np.atleast_2d(each) for each in found]
    except ArgumentError:
        pass
    raise ArgumentError(
        f"an occluder is a layer, a tilemap, a Rect, or polygons of at least 2 finite points, not {brief(shape)}"
    )


def _of_cells(shape: Layer | Tilemap, tilemap: Tilemap, corner: complex, space: Space) -> Occluder:
    if tilemap.grid.orientation != "orthogonal":
        raise ArgumentError(
            f"tiles cast shadows only on a square grid, and this one is {tilemap.grid.orientation}; use polygons"
        )
    size = tilemap.grid.cell_size

    def edges(box: Array) -> Array:
        extent = tilemap.extent
        cells = (space.projection.to_world(box[[(0, 1), (2, 1), (0, 3), (2, 3)],]) - (corner.real, corner.imag)) / size
        # One cell more all round, so that the edges along the cut are out of the lights' reach.
        low, high = (
            np.floor([cells.min(axis=0) - 1, cells.max(axis=0) + 2])
            .clip(extent.position, (extent.right, extent.bottom))
            .astype(int)
        )
        if np.prod(high - low, dtype=float) > MAX_CELLS:
            raise ArgumentError(f"the lights reach over more than the limit of {MAX_CELLS:,} cells of an occluder")
        row, column = np.indices((high - low)[::-1])
        found = cell_outlines(shape._solid(column + low[0], row + low[1], CLEAR_CLASSES)) + complex(*low)
        return space.to_screen(found.real * size[0] + 1j * found.imag * size[1] + corner)

    return edges
