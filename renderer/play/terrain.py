"""A grid of cells that bodies collide with: a level's ground, or one moving platform."""

import math
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from renderer import checks
from renderer.checks import Point
from renderer.drawing.tilemap import Tilemap
from renderer.drawlist.rows import TILE_MASK
from renderer.errors import ArgumentError, brief
from renderer.rect import Rect

_TOUCH = 1e-4  # edges this close are touching, not overlapping


class Terrain:
    """Every cell that is not 0 is solid, unless its tile is listed as `one_way` or `passable`.

    An array is kept, not copied, so changes to it are felt at once. Set `position` to move the terrain:
    it carries those who stand on it, and pushes those in its way.
    """

    def __init__(
        self,
        cells: Any,
        cell_size: float | Point,
        *,
        position: Point = (0, 0),
        one_way: Iterable[int] = (),
        passable: Iterable[int] = (),
    ) -> None:
        self.cells = np.asarray(cells)
        if self.cells.ndim != 2 or self.cells.dtype.kind not in "iub":
            raise ArgumentError(f"cells must be integers in shape (rows, columns), not {brief(cells)}")
        self.cell_size = tuple(checks.positive("cell_size", side) for side in checks.pair("cell_size", cell_size))
        self.position: Point = checks.point("position", position)
        self._first_cell = 0, 0
        self._open = {0, *passable}
        self._one_way = set(one_way)

    @classmethod
    def from_tilemap(cls, tilemap: Tilemap | None, *, position: Point = (0, 0)) -> Self:
        """Tiles whose class in the editor is "one_way" or "passable" are just that."""
        if not isinstance(tilemap, Tilemap) or tilemap.grid.orientation != "orthogonal":
            raise ArgumentError(f"terrain needs a tilemap with a square grid, not {brief(tilemap)}")
        one_way, passable = map(tilemap.tileset.find, ("one_way", "passable"))
        terrain = cls(tilemap.cells, tilemap.grid.cell_size, position=position, one_way=one_way, passable=passable)
        terrain._first_cell = tilemap.origin
        return terrain

    def sweep(self, box: Rect, axis: int, distance: float, *, through_one_way: bool = False) -> float:
        """How much of `distance` the box can move along x (axis 0) or y (1). No speed is too great."""
        side = 1 - axis
        start, across = (box[a] - self.position[a] - self._first_cell[a] * self.cell_size[a] for a in (axis, side))
        size, lines = self.cell_size[axis], self.cells.T if axis == 0 else self.cells
        low = max(math.floor((across + _TOUCH) / self.cell_size[side]), 0)
        high = max(math.ceil((across + box[side + 2] - _TOUCH) / self.cell_size[side]), 0)
        if distance > 0:
            edge = start + box[axis + 2]
            entered = range(
                max(math.ceil((edge - _TOUCH) / size), 0), min(math.ceil((edge + distance) / size), len(lines))
            )
        else:
            edge = start - size
            last = max(math.floor((start + distance) / size), 0)
            entered = range(min(math.floor((start + _TOUCH) / size), len(lines)) - 1, last - 1, -1)
        landing = axis == 1 and distance > 0 and not through_one_way
        for line in entered:
            tiles = {int(cell) & TILE_MASK for cell in lines[line, low:high].tolist()} - self._open
            if tiles if landing else tiles - self._one_way:
                return float(line * size - edge)
        return distance
