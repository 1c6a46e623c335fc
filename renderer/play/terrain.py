"""A grid of cells that bodies collide with: a level's ground, or one moving platform."""

import math
from collections.abc import Callable, Iterable
from functools import partial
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
    """A grid of cells for a `Platformer` to collide with: a level's ground, or one moving platform.

    Every cell that is not 0 is solid, unless its tile is listed as `one_way` (solid only from above) or `passable`.
    An array is kept, not copied, so changes to it take effect at once. Set `position`, its top left corner, to move
    the terrain: it carries the bodies that stand on it, and pushes those in its way.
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
        self._layer: Layer | None = None
        self._offset_in_file = 0.0, 0.0  # the layer's
        self._passable_classes: list[str] = []
        self._passable = {0, *_tiles("passable", passable)}
        self._one_way = _tiles("one_way", one_way)

    @property
    def cells(self) -> Array:
        """The tile in each cell, in shape (rows, columns)."""
        return self._tilemap.cells if self._tilemap else self._cells

    @classmethod
    def from_tilemap(cls, tilemap: Tilemap | None, *, position: Point = (0, 0), passable: Iterable[str] = ()) -> Self:
        """Make terrain from a tilemap with a square grid. Later changes to its cells take effect at once.

        A tile is solid unless its class in the editor is "one_way" or "passable". The argument `passable` names more
        classes to pass through, such as "ladder".
        """
        if not isinstance(tilemap, Tilemap) or tilemap.grid.orientation != "orthogonal":
            raise ArgumentError(
                f"terrain needs a tilemap with a square grid, such as a tile layer's `.tilemap`, not {brief(tilemap)}"
            )
        classes = _class_names(passable)
        one_way, open_tiles = _one_way_and_passable(tilemap.tileset.find, classes)
        terrain = cls(tilemap.cells, tilemap.grid.cell_size, position=position, one_way=one_way, passable=open_tiles)
        terrain._tilemap = tilemap
        terrain._first_cell = tilemap.origin
        terrain._passable_classes = classes
        tilemap.tileset._listeners.add(terrain)
        return terrain

    @classmethod
    def from_layer(cls, layer: Layer, *, passable: Iterable[str] = ()) -> Self:
        """Make terrain from a layer of a level, at the layer's offset, by the rules of `from_tilemap`.

        For an LDtk IntGrid layer it is the values that count, not the tiles, and their names act as classes.
        """
        if not isinstance(layer, Layer):
            raise ArgumentError(f"expected a level's layer, not {brief(layer)}")
        if layer.values is None or layer.tilemap is None:
            terrain = cls.from_tilemap(layer.tilemap, position=layer.offset, passable=passable)
        else:
            classes = _class_names(passable)
            one_way, open_values = _one_way_and_passable(partial(_values_called, layer), classes)
            cell_size = layer.tilemap.grid.cell_size
            terrain = cls(layer.values, cell_size, position=layer.offset, one_way=one_way, passable=open_values)
            terrain._passable_classes = classes
            layer.tilemap.tileset._listeners.add(terrain)
        if layer._checksum is not None:  # it may be reloaded
            terrain._layer = layer
            terrain._offset_in_file = layer._in_file.offset
        return terrain

    def overlaps(self, rect: Rect | Point) -> bool:
        """Whether any part of the rect is in a solid cell. Touching does not count, and nor do one-way cells."""
        rect = checks.rect("rect", rect)
        left, right = self._cell_range(rect, 0)
        top, bottom = self._cell_range(rect, 1)
        tiles = {int(cell) & TILE_MASK for cell in self.cells[top:bottom, left:right].ravel().tolist()}
        return bool(tiles - self._passable - self._one_way)

    def sweep(self, rect: Rect, axis: int, distance: float, *, through_one_way: bool = False) -> float:
        """How much of `distance` the rect can move along x (axis 0) or y (axis 1) before a cell stops it.

        Every cell on the way is checked, so a fast body cannot skip a wall. One-way cells stop only a rect that moves
        down, and with `through_one_way` not even that.
        """
        start = self._local_start(rect, axis)
        low, high = self._cell_range(rect, 1 - axis)
        size = self.cell_size[axis]
        lines = self.cells.T if axis == 0 else self.cells  # the columns or rows that it may cross
        if distance > 0:
            edge = start + rect[axis + 2]
            first = max(math.ceil((edge - _TOUCH) / size), 0)
            stop = min(math.ceil((edge + distance) / size), len(lines))
            entered = range(first, stop)
        else:
            edge = start - size  # it meets the far side of a line
            first = min(math.floor((start + _TOUCH) / size), len(lines)) - 1
            last = max(math.floor((start + distance) / size), 0)
            entered = range(first, last - 1, -1)
        one_way_stops_it = axis == 1 and distance > 0 and not through_one_way
        for line in entered:
            tiles = {int(cell) & TILE_MASK for cell in lines[line, low:high].tolist()} - self._passable
            blocking = tiles if one_way_stops_it else tiles - self._one_way
            if blocking:
                return float(line * size - edge)
        return distance

    @property
    def _corner(self) -> Array:
        """Where the top left of `cells[0, 0]` is in the world."""
        return np.asarray(np.multiply(self._first_cell, self.cell_size) + checks.point("position", self.position))

    def _holds_liquid(self, column: Array, row: Array) -> Array:
        """Whether each of these cells is a wall to liquid. Those outside the terrain are not."""
        cells = self.cells
        inside = (column >= 0) & (column < cells.shape[1]) & (row >= 0) & (row < len(cells))
        if not cells.size:
            return np.asarray(inside)
        if cells.flags.c_contiguous:  # twice as quick
            tiles = cells.take(row * cells.shape[1] + column, mode="clip")
        else:
            tiles = cells[row * inside, column * inside]
        tiles = tiles.astype(np.uint32, copy=False) & np.uint32(TILE_MASK)
        open_tiles = self._passable | self._one_way
        return np.asarray(inside & (tiles != 0 if len(open_tiles) == 1 else ~np.isin(tiles, list(open_tiles))))

    def _follow_reload(self) -> None:
        """Read again what was taken from a level. A layer that was moved in the editor moves it by as much."""
        layer = self._layer
        find: Callable[[str], list[int]]
        if self._tilemap:
            self.cell_size = self._tilemap.grid.cell_size
            self._first_cell = self._tilemap.origin
            find = self._tilemap.tileset.find
        elif layer and layer.tilemap and layer.values is not None:
            self.cell_size = layer.tilemap.grid.cell_size
            self._cells = layer.values
            find = partial(_values_called, layer)
        else:
            return
        one_way, passable = _one_way_and_passable(find, self._passable_classes)
        self._one_way = set(one_way)
        self._passable = {0, *passable}
        if layer and layer._in_file.offset != self._offset_in_file:
            moved = np.subtract(layer._in_file.offset, self._offset_in_file)
            self.position = tuple((moved + self.position).tolist())
            self._offset_in_file = layer._in_file.offset

    def _local_start(self, rect: Rect, axis: int) -> float:
        """The rect's left or top edge, in pixels from the first cell's."""
        return float(rect[axis] - self.position[axis] - self._first_cell[axis] * self.cell_size[axis])

    def _cell_range(self, rect: Rect, axis: int) -> tuple[int, int]:
        """The first column or row that the rect is in, and the one after the last."""
        start = self._local_start(rect, axis)
        end = start + rect[axis + 2]
        size = self.cell_size[axis]
        first = max(math.floor((start + _TOUCH) / size), 0)
        stop = max(math.ceil((end - _TOUCH) / size), 0)
        return first, stop


def checked_terrains(terrain: Terrain | Iterable[Terrain]) -> list[Terrain]:
    """One terrain or several, as a list."""
    terrains = list(terrain) if isinstance(terrain, Iterable) else [terrain]
    for each in terrains:
        if not isinstance(each, Terrain):
            raise ArgumentError(f"expected a Terrain, as Terrain.from_tilemap makes, not {brief(each)}")
    return terrains


def _class_names(passable: Iterable[str]) -> list[str]:
    return [passable] if isinstance(passable, str) else [str(name) for name in passable]


def _values_called(layer: Layer, name: str) -> list[int]:
    return [value for value, called in layer.value_names.items() if called.lower() == name.lower()]


def _one_way_and_passable(find: Callable[[str], list[int]], classes: list[str]) -> tuple[list[int], list[int]]:
    """The tiles that are one-way, and those that are passable. `find` gives the tiles of a class."""
    one_way_tiles = find("one_way")
    passable_tiles = [tile for name in ("passable", *classes) for tile in find(name)]
    return one_way_tiles, passable_tiles


def _tiles(name: str, tiles: Iterable[int]) -> set[int]:
    listed = tiles if isinstance(tiles, Iterable) else [tiles]
    return {checks.integer(name, tile) for tile in listed}
