"""Draw a block of a terrain's cells as its bodies feel them."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely

from renderer.api.frame import Frame
from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.play.outlines.grid import is_ladder
from renderer.play.outlines.outline import Outline, Outlines
from renderer.play.outlines.tracing import outer_edges, placed

_SOLID = "#ff4f9a"
_ONE_WAY = "#ffe14f"
_LADDER = "#4fe1ff"
_FILL_ALPHA = "50"


def draw_outlines(
    frame: Frame, cells: Array, outlines: Outlines, corner: complex, more_ladders: list[Rect], depth: float
) -> None:
    """`corner` is where the first cell is in the world."""
    width, height = outlines.cell_size
    triangles = placed(cells, outlines, partial(_triangles, width=width, height=height), 3) + corner
    if len(triangles):
        numbers = np.arange(triangles.size).reshape(-1, 3)
        frame.mesh(_pairs(triangles.ravel()), numbers, tint=_SOLID + _FILL_ALPHA, depth=depth)

    on_ladder = np.isin(cells, [value for value in np.unique(cells).tolist() if is_ladder(outlines, value)])
    places = np.argwhere(on_ladder)[:, ::-1] * (width, height) + (corner.real, corner.imag)
    ladders = np.vstack([np.hstack([places, np.full_like(places, (width, height))]), np.reshape(more_ladders, (-1, 4))])
    frame.rects(ladders[:, :2], ladders[:, 2:], color=_LADDER + _FILL_ALPHA, depth=depth)

    without_rungs = cells.copy()
    without_rungs[1:][on_ladder[1:] & on_ladder[:-1]] = 0
    floors = placed(without_rungs, outlines, lambda outline: outline.tops, 2)
    one_pixel = 1 / frame._recorder.space.projection.zoom
    for edges, color in (outer_edges(cells, outlines) + corner, _SOLID), (floors + corner, _ONE_WAY):
        frame.lines(_pairs(edges[:, 0]), _pairs(edges[:, 1]), color=color, width=one_pixel, depth=depth)


def _triangles(outline: Outline, width: float, height: float) -> Sequence[object]:
    area = shapely.box(0, 0, width, height) if outline.is_square else outline.area
    if area is None or not area.area:
        return ()
    return list(shapely.get_coordinates(shapely.constrained_delaunay_triangles(area)).reshape(-1, 4, 2)[:, :3])


def _pairs(points: Array) -> Array:
    return np.column_stack([points.real, points.imag])
