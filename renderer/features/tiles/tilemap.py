"""A tilemap: a grid of a tileset's tiles."""

import numpy as np
from numpy.typing import ArrayLike

from renderer.base import checks
from renderer.base.cell_store import DenseCells, ScatteredCells
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.features.tiles.tileset import Tileset
from renderer.formats.level import MAX_CELLS, CellBlock


class Tilemap:
    """A grid of tiles: a whole level, or one platform. Draw it with `Frame.tilemap`, anywhere and any number of times.

    Give `cells` as a list of rows or a 2D array of tile numbers, which is copied. Tiles count from 1, and 0 is an empty
    cell. To flip a tile, combine it with `FLIP_X`, `FLIP_Y` or `FLIP_DIAGONAL`, as in `5 | rn.FLIP_X`.

    `grid` gives the cells' size and layout, by default a square grid of the first tile's size. `origin` is the column
    and row of `cells[0, 0]`.
    """

    __slots__ = ("_store", "grid", "tileset")

    def __init__(self, tileset: Tileset, cells: ArrayLike, *, grid: Grid | None = None, origin: Point = (0, 0)) -> None:
        if not isinstance(tileset, Tileset):
            raise ArgumentError(f"expected the tileset that r.load_tileset() returns, not {brief(tileset)}")
        if grid is None:
            first_tile = int(tileset._table.known[1:].argmax()) + 1
            grid = Grid(tileset.image(first_tile).size)
        elif not isinstance(grid, Grid):
            raise ArgumentError(f"grid must be a Grid, not {brief(grid)}")
        self.tileset = tileset
        self.grid = grid
        column, row = checks.point("origin", origin)
        self._store: DenseCells | ScatteredCells = DenseCells(self._checked_cells(cells), (int(column), int(row)))

    @classmethod
    def _of_blocks(cls, tileset: Tileset, blocks: list[CellBlock], grid: Grid) -> "Tilemap":
        """A level's tilemap, which uses the blocks' arrays without copying them."""
        tilemap = cls(tileset, np.zeros((0, 0), np.uint32), grid=grid)
        tilemap._store = DenseCells(blocks[0].cells, blocks[0].origin) if len(blocks) == 1 else ScatteredCells(blocks)
        for block in blocks:
            tileset._table.fetched(block.cells.ravel() & TILE_MASK)  # a broken picture shows now, not in mid-game
        return tilemap

    @property
    def cells(self) -> Array:
        """The tile numbers, as a uint32 array in shape (rows, columns). Write to it, or replace it, to change the map.

        A level's layer whose chunks lie very far apart has no such array: use `tiles_at` and `set_tiles` there.
        """
        if not isinstance(self._store, DenseCells):
            raise ArgumentError("this layer's chunks are too far apart for one array; use tiles_at and set_tiles")
        return self._store.cells

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        self._store = DenseCells(self._checked_cells(cells), self.origin)

    @property
    def origin(self) -> tuple[int, int]:
        """The column and row of `cells[0, 0]`."""
        return int(self.extent.x), int(self.extent.y)

    @property
    def extent(self) -> Rect:
        """The rectangle of cells that it holds: its first column and row, and how many there are of each."""
        return self._store.extent

    @property
    def bounds(self) -> Rect:
        """The rectangle around its cells in world units, when it is drawn at (0, 0)."""
        return self.grid.bounds(self.extent)

    def tiles_at(self, column: ArrayLike, row: ArrayLike) -> Array:
        """The tile numbers, with their flips, at these columns and rows. Cells outside the map read as 0.

        Give two integers or two arrays. To find the cell under a position, use `grid.to_cell`.
        """
        return self._store.get(*_integers(column, row))

    def set_tiles(self, column: ArrayLike, row: ArrayLike, tiles: ArrayLike) -> None:
        """Put tiles at these columns and rows. Each argument is an integer or an array.

        Unlike a write into `cells`, this checks the tile numbers at once, and allows for `origin`.
        """
        self._store.set(*_integers(column, row, self._checked_tiles(tiles)))

    def _adopt_cells(self, fresh: "Tilemap") -> None:
        """Take a reloaded tilemap's cells. They go in the same array if they fit, since a game may have kept that."""
        old = self._store
        new = fresh._store
        if isinstance(old, DenseCells) and isinstance(new, DenseCells):
            new = DenseCells(refilled(old.cells, new.cells), fresh.origin)
        self._store = new

    def _clear(self) -> None:
        if isinstance(self._store, DenseCells):
            self._store.cells.fill(0)
        else:
            self._store = DenseCells(np.zeros((0, 0), np.uint32), (0, 0))

    def _solid(self, column: Array, row: Array, unless: tuple[str, ...]) -> Array:
        """Whether these cells have a tile, `unless` its class is one of those given."""
        passable = [number for type in unless for number in self.tileset.find(type)]
        is_solid = np.ones(len(self.tileset._table.tiles) + 1, bool)  # the last stands for any unknown number
        is_solid[[0, *passable]] = False
        return is_solid.take(self._store.get(column, row) & TILE_MASK, mode="clip")

    def _checked_cells(self, cells: ArrayLike) -> Array:
        array = self._checked_tiles(cells)
        if array.ndim != 2:
            raise ArgumentError(f"cells must have the shape (rows, columns), not {array.shape}")
        return array

    def _checked_tiles(self, tiles: ArrayLike) -> Array:
        """A uint32 copy of tile numbers that the tileset has. Their pictures are loaded now."""
        try:
            array = np.asarray(tiles)
        except ValueError:
            raise ArgumentError("a tilemap's rows must all be of one length") from None
        if array.dtype.kind not in "iub":
            raise ArgumentError(f"tiles must be integers, not {array.dtype}")
        if array.size > MAX_CELLS:
            raise ArgumentError(f"a tilemap of {array.size:,} cells is past the limit of {MAX_CELLS:,}")
        if array.size and array.dtype != np.uint32 and not 0 <= array.min() <= array.max() <= 0xFFFFFFFF:
            wrong = array.min() if array.min() < 0 else array.max()
            raise ArgumentError(f"there is no tile {wrong}: tiles count from 1, and 0 is an empty cell")
        copied = np.array(array, np.uint32, order="C")
        numbers = copied.ravel() & TILE_MASK
        self.tileset._table.check(numbers)
        self.tileset._table.fetched(numbers)
        return copied


def refilled(old: Array, new: Array) -> Array:
    """The old array with the new one's values; or if their shapes differ, the new one."""
    if old.shape != new.shape:
        return new
    old[...] = new
    return old


def _integers(*values: ArrayLike) -> tuple[Array, ...]:
    """The values as int64 arrays of one shape."""
    try:
        arrays = [np.asarray(value).astype(np.int64, casting="same_kind", copy=False) for value in values]
        return np.broadcast_arrays(*arrays)
    except TypeError:
        raise ArgumentError("columns and rows must be integers; grid.to_cell() gives them for a position") from None
    except ValueError:
        raise ArgumentError(f"arrays of unequal length: their shapes are {[np.shape(v) for v in values]}") from None
