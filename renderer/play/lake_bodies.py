"""Which cells of a lake are joined, and so share a surface."""

import numpy as np

from renderer.base.arrays import ranges, true_runs
from renderer.base.checks import Array


class LakeBodies:
    """A lake's wet cells as runs along its rows, each with the highest row of its body. Cells join by their sides.

    After an edit, the cost follows the number of runs and not that of cells.
    """

    def __init__(self, wet: Array) -> None:
        self._wet = wet
        self._stride = wet.shape[1] + 1
        # Runs are in order, and their ends are counted as row * stride + column.
        self._starts = self._stops = self._top_rows = np.empty(0, np.int64)
        self._stale_rows = range(len(wet))

    def note_edit(self, first_row: int, last_row: int) -> None:
        stale = self._stale_rows or range(first_row, last_row + 1)
        self._stale_rows = range(min(stale.start, first_row), max(stale.stop, last_row + 1))

    def top_rows(self, column: Array, row: Array) -> Array:
        """The highest row of the body that each of these wet cells is in."""
        return np.asarray(self._fresh_top_rows()[self._runs_at(column, row)])

    def run_ends(self, column: Array, row: Array) -> tuple[Array, Array]:
        """The first column of the run that each of these wet cells is in, and the column after its last."""
        self._fresh_top_rows()
        runs = self._runs_at(column, row)
        return self._starts[runs] % self._stride, self._stops[runs] % self._stride

    def _runs_at(self, column: Array, row: Array) -> Array:
        return np.asarray(np.searchsorted(self._starts, row * self._stride + column, side="right") - 1)

    def _fresh_top_rows(self) -> Array:
        if self._stale_rows:
            self._find_runs(self._stale_rows)
            self._top_rows = self._starts[_first_of_each_group(len(self._starts), *self._touching())] // self._stride
            self._stale_rows = range(0)
        return self._top_rows

    def _find_runs(self, rows: range) -> None:
        row, start, stop = true_runs(self._wet[rows.start : rows.stop])
        row_start = (row + rows.start) * self._stride
        first, last = np.searchsorted(self._starts, (rows.start * self._stride, rows.stop * self._stride))
        self._starts = np.concatenate([self._starts[:first], row_start + start, self._starts[last:]])
        self._stops = np.concatenate([self._stops[:first], row_start + stop, self._stops[last:]])

    def _touching(self) -> tuple[Array, Array]:
        """Pairs of runs, of which the second lies on the first."""
        first = np.searchsorted(self._stops, self._starts - self._stride, side="right")
        counts = np.searchsorted(self._starts, self._stops - self._stride) - first
        return ranges(first, counts)


def _first_of_each_group(count: int, some: Array, others: Array) -> Array:
    """For each of `count` things, the first of those that it is joined to through the given pairs."""
    firsts = np.arange(count)
    while len(some):
        np.minimum.at(firsts, np.maximum(some, others), np.minimum(some, others))
        while not np.array_equal(firsts, further := firsts[firsts]):
            firsts = further
        apart = firsts[some] != firsts[others]
        some, others = firsts[some[apart]], firsts[others[apart]]
    return firsts
