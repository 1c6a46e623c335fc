"""Where a tilemap keeps its cells: one array, or for chunks scattered over an infinite map, blocks."""

from collections.abc import Sequence

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect

_BITS = 4  # a block is 16x16, as Tiled's chunks usually are
_SIDE = 1 << _BITS
_LAST = _SIDE - 1


class DenseCells:
    """Cells in one array of (rows, columns). `origin` is the column and row of the first."""

    def __init__(self, cells: Array, origin: tuple[int, int]) -> None:
        self.cells = cells
        self.extent = Rect(*origin, cells.shape[1], cells.shape[0])

    def get(self, column: Array, row: Array) -> Array:
        """The tiles in these cells, with 0 for those outside the extent."""
        places, inside = self._places(column, row)
        if not self.cells.size:
            return np.zeros(inside.shape, np.uint32)
        return np.asarray(self.cells.ravel().take(places, mode="clip") * inside)

    def set(self, column: Array, row: Array, tiles: Array) -> None:
        """Put tiles in these cells, which must all be inside the extent."""
        places, inside = self._places(column, row)
        if not inside.all():
            raise ArgumentError(f"a cell is outside the tilemap, whose columns and rows are {self.extent}")
        self.cells.ravel()[places] = tiles

    def _places(self, column: Array, row: Array) -> tuple[Array, Array]:
        """Each cell's index in the flattened array, and whether the cell is inside the extent."""
        left, top, columns, rows = map(int, self.extent)
        column = column - left
        row = row - top
        inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        return row * columns + column, inside


class ScatteredCells:
    """Cells in square blocks, so that memory follows the cells in use, however far apart they are."""

    def __init__(self, chunks: Sequence[tuple[Array, tuple[int, int]]]) -> None:
        """Each chunk is its cells, and the column and row of the first."""
        keys_by_chunk = [_keys_under(cells, x, y) for cells, (x, y) in chunks]
        self._keys: Array = np.unique(np.concatenate([keys.ravel() for keys in keys_by_chunk]))
        self._blocks: Array = np.zeros((len(self._keys), _SIDE, _SIDE), np.uint32)
        for (cells, (x, y)), keys in zip(chunks, keys_by_chunk, strict=True):
            # Join the blocks under the chunk into one array, write the chunk into it, and cut it up again.
            places = np.searchsorted(self._keys, keys)
            down, across = keys.shape
            joined = self._blocks[places].swapaxes(1, 2).reshape(down * _SIDE, across * _SIDE)
            joined[y & _LAST :, x & _LAST :][: len(cells), : cells.shape[1]] = cells
            self._blocks[places] = joined.reshape(down, _SIDE, across, _SIDE).swapaxes(1, 2)
        corners = np.array([(x, y, x + cells.shape[1], y + len(cells)) for cells, (x, y) in chunks])
        low = corners[:, :2].min(axis=0)
        high = corners[:, 2:].max(axis=0)
        self.extent = Rect(*low.tolist(), *(high - low).tolist())

    def get(self, column: Array, row: Array) -> Array:
        """The tiles in these cells, with 0 where there is no block."""
        keys = _block_keys(column, row)
        blocks = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        exists = self._keys[blocks] == keys
        return np.asarray(self._blocks[blocks, row & _LAST, column & _LAST] * exists)

    def set(self, column: Array, row: Array, tiles: Array) -> None:
        """Put tiles in these cells, adding blocks and growing the extent as needed."""
        if not column.size:
            return
        keys = _block_keys(column, row)
        new_keys = np.setdiff1d(keys, self._keys)
        if len(new_keys):
            places = np.searchsorted(self._keys, new_keys)
            self._blocks = np.insert(self._blocks, places, 0, axis=0)
            self._keys = np.insert(self._keys, places, new_keys)
        self._blocks[np.searchsorted(self._keys, keys), row & _LAST, column & _LAST] = tiles
        left = min(self.extent.x, int(column.min()))
        top = min(self.extent.y, int(row.min()))
        right = max(self.extent.right, int(column.max()) + 1)
        bottom = max(self.extent.bottom, int(row.max()) + 1)
        self.extent = Rect(left, top, right - left, bottom - top)


def stored_size(x: int, y: int, width: int, height: int) -> int:
    """How many cells `ScatteredCells` holds for a chunk, which it rounds out to whole blocks."""
    columns = ((x & _LAST) + width + _LAST) & ~_LAST
    rows = ((y & _LAST) + height + _LAST) & ~_LAST
    return columns * rows


def _keys_under(cells: Array, x: int, y: int) -> Array:
    """The keys of the blocks that a chunk at (x, y) touches, in shape (down, across)."""
    columns = np.arange(x & ~_LAST, x + cells.shape[1], _SIDE)
    rows = np.arange(y & ~_LAST, y + len(cells), _SIDE)
    return _block_keys(columns, rows[:, None])


def _block_keys(column: Array, row: Array) -> Array:
    """For each cell, one number that names its block."""
    return np.asarray((row >> _BITS << 32) + (column >> _BITS))
