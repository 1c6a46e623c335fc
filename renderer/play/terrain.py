"""A grid of cells that bodies collide with: a level's ground, or one moving platform."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.features.tiles.level import Layer
from renderer.features.tiles.tilemap import Tilemap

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
        self._cells = np.asarray(cells)
        self._tilemap: Tilemap | None = None
        if self.cells.ndim != 2 or self.cells.dtype.kind not in "iub":
            raise ArgumentError(f"cells must be integers in shape (rows, columns), not {brief(cells)}")
        self.cell_size = tuple(checks.positive("cell_size", side) for side in checks.pair("cell_size", cell_size))
        self.position: Point = checks.point("position", position)
        self._first_cell = 0, 0
        self._open = {0, *_tiles("passable", passable)}
        self._one_way = _tiles("one_way", one_way)

    @property
    def cells(self) -> Array:
        return self._tilemap.cells if self._tilemap else self._cells

    @classmethod
    def from_tilemap(cls, tilemap: Tilemap | None, *, position: Point = (0, 0), passable: Iterable[str] = ()) -> Self:
        """Tiles whose class in the editor is "one_way" or "passable" are just that. `passable` names more classes."""
        if not isinstance(tilemap, Tilemap) or tilemap.grid.orientation != "orthogonal":
            raise ArgumentError(
                f"terrain needs a tilemap with a square grid, such as a tile layer's `.tilemap`, not {brief(tilemap)}"
            )
        one_way, open_tiles = _classified(tilemap.tileset.find, passable)
        terrain = cls(tilemap.cells, tilemap.grid.cell_size, position=position, one_way=one_way, passable=open_tiles)
        terrain._tilemap, terrain._first_cell = tilemap, tilemap.origin
        return terrain

    @classmethod
    def from_layer(cls, layer: Layer, *, passable: Iterable[str] = ()) -> Self:
        """A level's layer, at its offset. An IntGrid's values count, not its tiles; their names act as classes."""
        if not isinstance(layer, Layer):
            raise ArgumentError(f"expected a level's layer, not {brief(layer)}")
        if layer.values is None or layer.tilemap is None:
            return cls.from_tilemap(layer.tilemap, position=layer.offset, passable=passable)
        names = layer.value_names
        one_way, open_values = _classified(
            lambda kind: [v for v in names if names[v].lower() == kind.lower()], passable
        )
        return cls(
            layer.values, layer.tilemap.grid.cell_size, position=layer.offset, one_way=one_way, passable=open_values
        )

    def overlaps(self, rect: Rect) -> bool:
        """Whether the rect is inside any solid cell. Touching does not count, and nor do one-way cells."""
        (left, right), (top, bottom) = self._span(rect, 0), self._span(rect, 1)
        tiles = {int(cell) & TILE_MASK for cell in self.cells[top:bottom, left:right].ravel().tolist()}
        return bool(tiles - self._open - self._one_way)

    def sweep(self, rect: Rect, axis: int, distance: float, *, through_one_way: bool = False) -> float:
        """How much of `distance` the rect can move along x (axis 0) or y (1). No speed is too great."""
        start, (low, high) = self._start(rect, axis), self._span(rect, 1 - axis)
        size, lines = self.cell_size[axis], self.cells.T if axis == 0 else self.cells
        if distance > 0:
            edge = start + rect[axis + 2]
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

    def _start(self, rect: Rect, axis: int) -> float:
        return float(rect[axis] - self.position[axis] - self._first_cell[axis] * self.cell_size[axis])

    def _span(self, rect: Rect, axis: int) -> tuple[int, int]:
        """The range of columns or rows that the rect is in."""
        start, size = self._start(rect, axis), self.cell_size[axis]
        return max(math.floor((start + _TOUCH) / size), 0), max(math.ceil((start + rect[axis + 2] - _TOUCH) / size), 0)


def _classified(find: Callable[[str], list[int]], passable: Iterable[str]) -> tuple[list[int], list[int]]:
    """The tiles that are one-way, and those that are passable."""
    classes = [passable] if isinstance(passable, str) else passable
    return find("one_way"), [tile for kind in ("passable", *classes) for tile in find(str(kind))]


def _tiles(name: str, tiles: Iterable[int]) -> set[int]:
    return {checks.integer(name, tile) for tile in (tiles if isinstance(tiles, Iterable) else [tiles])}
