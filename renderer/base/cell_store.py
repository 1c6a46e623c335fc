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
    def __init__(self, cells: Array, origin: tuple[int, int]) -> None:
        self.cells = cells
        self.extent = Rect(*origin, cells.shape[1], cells.shape[0])

    def get(self, column: Array, row: Array) -> Array:
        places, inside = self._places(column, row)
        if not self.cells.size:
            return np.zeros(inside.shape, np.uint32)
        return np.asarray(self.cells.ravel().take(places, mode="clip") * inside)

    def set(self, column: Array, row: Array, tiles: Array) -> None:
        places, inside = self._places(column, row)
        if not inside.all():
            raise ArgumentError(f"a cell is outside the tilemap, whose columns and rows are {self.extent}")
        self.cells.ravel()[places] = tiles

    def _places(self, column: Array, row: Array) -> tuple[Array, Array]:
        left, top, columns, rows = map(int, self.extent)
        column, row = column - left, row - top
        return row * columns + column, (column >= 0) & (column < columns) & (row >= 0) & (row < rows)


class ScatteredCells:
    """Memory follows the cells in use, however far apart they are."""

    def __init__(self, chunks: Sequence[tuple[Array, tuple[int, int]]]) -> None:
        """Each chunk is its cells, and the column and row of the first."""
        keys = [_keys(_starts(x, cells.shape[1]), _starts(y, len(cells))[:, None]) for cells, (x, y) in chunks]
        self._keys: Array = np.unique(np.concatenate([each.ravel() for each in keys]))
        self._blocks: Array = np.zeros((len(self._keys), _SIDE, _SIDE), np.uint32)
        for (cells, (x, y)), own in zip(chunks, keys, strict=True):
            places, (down, across) = np.searchsorted(self._keys, own), own.shape
            patch = self._blocks[places].swapaxes(1, 2).reshape(down * _SIDE, across * _SIDE)
            patch[y & _LAST :, x & _LAST :][: len(cells), : cells.shape[1]] = cells
            self._blocks[places] = patch.reshape(down, _SIDE, across, _SIDE).swapaxes(1, 2)
        corners = np.array([(x, y, x + cells.shape[1], y + len(cells)) for cells, (x, y) in chunks])
        low, high = corners[:, :2].min(axis=0), corners[:, 2:].max(axis=0)
        self.extent = Rect(*low.tolist(), *(high - low).tolist())

    def get(self, column: Array, row: Array) -> Array:
        keys = _keys(column, row)
        blocks = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.asarray(self._blocks[blocks, row & _LAST, column & _LAST] * (self._keys[blocks] == keys))

    def set(self, column: Array, row: Array, tiles: Array) -> None:
        if not column.size:
            return
        keys = _keys(column, row)
        if len(new := np.setdiff1d(keys, self._keys)):
            places = np.searchsorted(self._keys, new)
            self._keys, self._blocks = np.insert(self._keys, places, new), np.insert(self._blocks, places, 0, axis=0)
        self._blocks[np.searchsorted(self._keys, keys), row & _LAST, column & _LAST] = tiles
        old = self.extent
        left, top = min(old.x, int(column.min())), min(old.y, int(row.min()))
        right, bottom = max(old.right, int(column.max()) + 1), max(old.bottom, int(row.max()) + 1)
        self.extent = Rect(left, top, right - left, bottom - top)


def stored_size(x: int, y: int, width: int, height: int) -> int:
    """How many cells `ScatteredCells` holds for a chunk, which it rounds out to whole blocks."""
    return (((x & _LAST) + width + _LAST) & ~_LAST) * (((y & _LAST) + height + _LAST) & ~_LAST)


def _starts(first: int, count: int) -> Array:
    return np.arange(first & ~_LAST, first + count, _SIDE)


def _keys(column: Array, row: Array) -> Array:
    return np.asarray((row >> _BITS << 32) + (column >> _BITS))
