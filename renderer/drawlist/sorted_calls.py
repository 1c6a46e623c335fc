"""A frame's calls in drawing order. A `place` counts along that order."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.key import RANK_SHIFT, Rank
from renderer.drawlist.row_columns import RowColumns
from renderer.drawlist.rows import RAW_ROW


class SortedCalls(ABC):
    """Their state words, and their rows. Depths are put in that order only for those who ask."""

    def __init__(self, order: Array | None, depths: Array, states: Array) -> None:
        self._order = order
        self._depths = depths
        self.all_in_one_state = order is None or bool(states.min() == states.max())
        self.states = states if self.all_in_one_state else self.in_order(states)

    def __len__(self) -> int:
        return len(self.states)

    @property
    @abstractmethod
    def words(self) -> Array:
        """Each row's word."""

    @abstractmethod
    def rows(self, start: int, stop: int) -> Array:
        """Those at these places."""

    @abstractmethod
    def claimed_row(self, place: int) -> int:
        """Where the row at that place is, in the array that the sort claimed."""

    def words_among(self, start: int, stop: int) -> Array:
        """Those of the rows at these places, in no certain order, and perhaps without repeats."""
        return self.words[start:stop]

    def in_order(self, column: Array) -> Array:
        """Sort a column that has a value for each row, in the order that they were added."""
        return column if self._order is None else column.take(self._order, mode="wrap")

    def rearrange(self, places: Array, sources: Array) -> None:
        """Put the rows that are at `sources` at `places`. Each must have the same key as the one that it replaces."""
        self._order = np.arange(len(self)) if self._order is None else self._order.copy()
        self._order[places] = self._order[sources]

    def places_before_sort(self, places: Array) -> Array:
        return places if self._order is None else self._order[places]

    def depths(self, places: Array) -> Array:
        return np.asarray(self._depths[self.places_before_sort(places)])


class SortedRows(SortedCalls):
    """The usual sort, which has moved every row."""

    def __init__(self, rows: Array, order: Array | None, depths: Array, states: Array) -> None:
        super().__init__(order, depths, states)
        self._rows = rows

    @property
    def words(self) -> Array:
        return self._rows["word"]

    def rows(self, start: int, stop: int) -> Array:
        return self._rows[start:stop]

    def claimed_row(self, place: int) -> int:
        return place

    def rearrange(self, places: Array, sources: Array) -> None:
        super().rearrange(places, sources)
        self._rows[places] = self._rows[sources]


class SortedColumns(SortedCalls):
    """That of a vast frame, whose images are drawn from `columns` by their `numbers`."""

    def __init__(
        self, columns: RowColumns, order: Array | None, depths: Array, states: Array, claim: Callable[[int], Array]
    ) -> None:
        super().__init__(np.arange(len(depths)) if order is None else order, depths, states)
        self.columns = columns
        self._other_places = np.empty(0, np.intp)
        if not self.all_in_one_state:
            self._other_places = np.flatnonzero(self.states >> RANK_SHIFT != Rank.IMAGES)
        self._other_rows = claim(len(self._other_places))
        self._write_other_rows()

    @property
    def numbers(self) -> Array:
        """Of the rows, in the order that they were added."""
        assert self._order is not None
        return self._order

    @cached_property
    def words(self) -> Array:
        return self.columns.field_at("word", self.numbers)

    def words_among(self, start: int, stop: int) -> Array:
        return self.columns.columns["word"] if stop - start == len(self) else self.words[start:stop]

    def rows(self, start: int, stop: int) -> Array:
        return self.columns.rows_at(self.numbers[start:stop])

    def claimed_row(self, place: int) -> int:
        return int(np.searchsorted(self._other_places, place))

    def rearrange(self, places: Array, sources: Array) -> None:
        super().rearrange(places, sources)
        self.words[places] = self.columns.field_at("word", self.numbers[places])
        self._write_other_rows()

    def _write_other_rows(self) -> None:
        self._other_rows[:] = self.columns.rows_at(self.numbers[self._other_places]).view(RAW_ROW)
