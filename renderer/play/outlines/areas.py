"""Shapes as shapely holds them, and the outlines that are made from those."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from renderer.base.checks import Array
from renderer.formats.level import LevelObject
from renderer.play.outlines.outline import Edge, Outline, edges_of

NOTHING = shapely.Polygon()
_LINE_THICKNESS = 1 / 64  # pixels. It is added below a line, so that a body stands exactly on that
_ARCS = 8  # edges in a quarter of an ellipse


class Areas(NamedTuple):
    """What is solid, and what is solid only from above."""

    solid: BaseGeometry
    one_way: BaseGeometry = NOTHING


def polygon_area(points: Array) -> BaseGeometry:
    """It may run either way round, or cross itself. What has no area, such as two points, becomes a line."""
    if len(points) < 3:
        return line_area(points)
    parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(shapely.Polygon(points))))
    lines = [line_area(shapely.get_coordinates(part)) for part in parts if isinstance(part, shapely.LineString)]
    return shapely.union_all([*(part for part in parts if isinstance(part, shapely.Polygon)), *lines, NOTHING])


def line_area(points: Array) -> BaseGeometry:
    """A path, made just thick enough to have two sides."""
    strips = [NOTHING]
    for start, end in pairwise(points):
        across, down = np.abs(end - start)
        thickness = (_LINE_THICKNESS, 0) if down > 16 * across else (0, _LINE_THICKNESS * (1 + down / (across or 1)))
        if across or down:
            strips.append(shapely.Polygon([start, end, end + thickness, start + thickness]))
    return shapely.union_all(strips)


def object_area(placed: LevelObject) -> BaseGeometry:
    """What one of an editor's objects covers. A point and a text cover nothing."""
    if placed.shape == "polyline":
        return line_area(np.reshape(placed.points, (-1, 2)))
    if placed.shape == "polygon" or placed.points:
        return polygon_area(np.reshape(placed.points, (-1, 2)))
    if placed.shape in ("point", "text"):
        return NOTHING
    x, y, width, height = placed.tile_rect or placed.rect
    radius = min(width, height) / 2
    if placed.shape == "ellipse" and radius > 0:
        circle = shapely.Point(x + width / 2, y + height / 2).buffer(1, quad_segs=_ARCS)
        area: BaseGeometry = affinity.scale(circle, width / 2, height / 2)
    elif placed.shape == "capsule" and radius > 0:
        middle = shapely.LineString([(x + radius, y + radius), (x + width - radius, y + height - radius)])
        area = middle.buffer(radius, quad_segs=_ARCS)
    else:
        area = polygon_area(np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], float))
    return affinity.rotate(area, placed.angle, origin=placed.position) if placed.angle else area


def areas_of(objects: Iterable[LevelObject]) -> Areas:
    """What the objects cover. Those of the class "one_way" are solid only from above."""
    solid: list[BaseGeometry] = [NOTHING]
    one_way: list[BaseGeometry] = [NOTHING]
    for placed in objects:
        (one_way if placed.type.lower() == "one_way" else solid).append(object_area(placed))
    return Areas(shapely.union_all(solid), shapely.union_all(one_way))


def snapped_to_sides(area: BaseGeometry, size: Array, tolerance: float, sides: Any = True) -> BaseGeometry:
    """Move the corners that are near a tile's sides onto them, so that neighbours meet with no crack.

    `sides` says which may be moved to, as [[left, top], [right, bottom]].
    """
    may_low, may_high = np.broadcast_to(sides, (2, 2))

    def snap(points: Array) -> Array:
        points = np.where((np.abs(points) <= tolerance) & may_low, 0, points)
        return np.where((np.abs(points - size) <= tolerance) & may_high, size, points)

    parts: list[BaseGeometry] = [NOTHING]
    for polygon in polygons_in(area):
        part = polygon_area(snap(shapely.get_coordinates(polygon.exterior)))
        holes = shapely.union_all([shapely.Polygon(hole) for hole in polygon.interiors])
        parts.append(polygon if part.is_empty else part.difference(holes) if polygon.interiors else part)
    return shapely.union_all(parts)


def polygons_in(area: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def edges_around(area: BaseGeometry) -> list[Edge]:
    """Clockwise on the screen, which with y down is shapely's anticlockwise."""
    polygons = shapely.orient_polygons(polygons_in(area.simplify(1e-9)))
    return [edge for ring in shapely.get_rings(polygons) for edge in edges_of((x, y) for x, y in ring.coords)]


def tops_of(area: BaseGeometry) -> list[Edge]:
    """Its edges that face up."""
    return [(start, end) for start, end in edges_around(area) if end[0] > start[0]]


def outline_of(solid: BaseGeometry, tops: list[Edge], cell_size: Iterable[float]) -> Outline:
    """Both are measured from the cell's top left."""
    width, height = cell_size
    is_square = solid.bounds == (0, 0, width, height) and math.isclose(solid.area, width * height)
    return Outline(edges_around(solid), tops, area=solid, is_square=is_square)
