"""An object layer's shapes, cut along a grid. They then collide, hold liquid and cast shadows just as tiles do."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.formats.level import LevelObject
from renderer.play.outlines.areas import NOTHING, areas_of, object_area, outline_of, tops_of
from renderer.play.outlines.outline import Edge, Outline

_SMALLEST_CELL = 32
_MOST_CELLS_A_SIDE = 1024
_SQUARE = 1  # the tile of a cell that is wholly solid. Each cell that an edge crosses has a tile of its own


class CutObjects:
    """`cells` start at `first_cell`. Positions are measured from `offset`, which is the layer's."""

    def __init__(
        self,
        objects: Sequence[LevelObject],
        offset: Sequence[float],
        one_way: Collection[int | str],
        passable: Collection[int | str],
        ladders: Collection[int | str] | bool,
    ) -> None:
        """`one_way`, `passable` and `ladders` are classes of objects."""

        def is_among(placed: LevelObject, classes: Collection[int | str] | bool) -> bool:
            return classes if isinstance(classes, bool) else placed.type.lower() in {str(c).lower() for c in classes}

        def moved(area: BaseGeometry) -> BaseGeometry:
            return shapely.transform(area, lambda points: points - offset)

        ladder_areas = [moved(object_area(each)) for each in objects if is_among(each, ladders)]
        ladder_bounds = [area.bounds for area in ladder_areas if not area.is_empty]
        self.ladders = [Rect(left, top, right - left, bottom - top) for left, top, right, bottom in ladder_bounds]
        closed = [each for each in objects if not is_among(each, passable) and not is_among(each, ladders)]
        solid = moved(areas_of([each for each in closed if not is_among(each, one_way)]).solid)
        platforms = moved(shapely.union_all(areas_of([each for each in closed if is_among(each, one_way)])))
        floors = tops_of(platforms) + tops_of(shapely.union_all([NOTHING, *ladder_areas]))

        corners = np.vstack([shapely.get_coordinates(solid), np.reshape(floors, (-1, 2))])
        low, high = (corners.min(axis=0), corners.max(axis=0)) if len(corners) else np.zeros((2, 2))
        self.cell_size = size = 2.0 ** math.ceil(math.log2(max(*(high - low) / _MOST_CELLS_A_SIDE, _SMALLEST_CELL)))
        first = np.floor(low / size).astype(int)
        self.first_cell: tuple[int, int] = int(first[0]), int(first[1])
        self.cells: Array = np.zeros((np.floor(high / size).astype(int) + 1 - first)[::-1], np.uint32)
        self._solid = shapely.transform(solid, lambda points: points - first * size)
        self._floors = self._cut_floors(np.reshape(floors, (-1, 2, 2)) - first * size)

        row, column = np.indices(self.cells.shape)
        shapely.prepare(self._solid)
        self.cells[shapely.contains_xy(self._solid, (column + 0.5) * size, (row + 0.5) * size)] = _SQUARE
        self._crossed = sorted(self._cells_on_its_edges() | self._floors.keys())
        for tile, (each_column, each_row) in enumerate(self._crossed, _SQUARE + 1):
            self.cells[each_row, each_column] = tile

    def __call__(self, cell: int, is_one_way: bool) -> Outline | None:
        """The outline of one of its cells, which is cut out only now."""
        if not 0 <= cell - _SQUARE - 1 < len(self._crossed):
            return None
        place = self._crossed[cell - _SQUARE - 1]
        size = self.cell_size
        corner = np.multiply(place, size)
        part = self._solid.intersection(shapely.box(*corner, *corner + size))
        part = shapely.transform(part, lambda points: points - corner)
        return outline_of(part, self._floors.get(place, []), (size, size))

    def _cells_on_its_edges(self) -> set[tuple[int, int]]:
        """And a few beside them, since it looks at the cells around points along the edges."""
        points = shapely.get_coordinates(shapely.segmentize(self._solid, self.cell_size / 4)) / self.cell_size
        around = points[:, None] + np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) / 7
        places = np.floor(around.reshape(-1, 2)).astype(int).clip(0, np.subtract(self.cells.shape[::-1], 1))
        return {(column, row) for column, row in np.unique(places, axis=0).tolist()}

    def _cut_floors(self, floors: Array) -> dict[tuple[int, int], list[Edge]]:
        """The pieces of these edges, by the cell that each is in."""
        size = self.cell_size
        pieces = defaultdict(list)
        for start, end in floors:
            shares = [0.0, 1.0]
            for near, far in zip(start / size, end / size, strict=True):
                lines = np.arange(math.floor(min(near, far)) + 1, math.ceil(max(near, far)))
                shares += ((lines - near) / (far - near or 1)).tolist()
            for one, other in pairwise(start + np.unique(shares)[:, None] * (end - start)):
                column, row = np.floor((one + other) / 2 / size).astype(int).tolist()
                (x0, y0), (x1, y1) = (np.array([one, other]) - (column * size, row * size)).tolist()
                pieces[column, row].append(((x0, y0), (x1, y1)))
        return dict(pieces)
