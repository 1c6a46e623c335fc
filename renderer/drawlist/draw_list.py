"""The frame's one array of draw calls."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.drawlist.anchored import finish_anchored, refuse_unless_finite
from renderer.drawlist.key import depth_words
from renderer.drawlist.radix import radix_order
from renderer.drawlist.rows import RAW_ROW, ROW

# A single call is packed into bytes as its depth, its row and its state word.
STAGED = np.dtype([("depth", "<f4"), ("row", RAW_ROW), ("state", "<u4")])
pack_call = struct.Struct("<f5f3II").pack
# The same bytes in two steps, for callers that can keep all that follows the position ready-made.
pack_tail = struct.Struct("<3f3II").pack
pack_placed = struct.Struct("f2f28s").pack  # native floats skip a check of range, which is made in bulk


class _Bulk(NamedTuple):
    """Where a bulk call's rows lie, so that the inspector can count back to its calls."""

    first: int
    rows: int
    kept: Array | None  # which of its calls those are, if not all
    unseen_before: int
    unseen_after: int


class DrawList:
    """Rows, and the two columns of their sort key. The storage grows, and is kept from frame to frame.

    Single calls are passed to `stage`, which costs a fraction of a write into numpy. They move to the array
    together, before the next bulk call or the sort, so rows are always in the order of their calls.

    `mark` counts the calls so far, a bulk one as one, at the cost of one C function.

    A caller may stage calls unfinished, and add to `finishers` a function that completes them all at once. It is
    called once, just before they move, with the staged calls and the mark of the first.
    """

    def __init__(self, capacity: int = 1024) -> None:
        self._staged: list[bytes] = []
        self.stage = self._staged.append
        self.stage_all = self._staged.extend
        self.mark = self._staged.__len__
        self.finishers: list[Callable[[Array, int], None]] = []
        self._moved = 0  # the mark up to which staged calls are in the array
        self._bulks: list[_Bulk] = []
        self.unseen = 0  # calls that were given no row, being out of view
        self._count = 0
        self._rows: Array = np.empty(capacity, RAW_ROW)
        self._depths: Array = np.empty(capacity, np.float32)
        self._states: Array = np.empty(capacity, np.uint32)

    def __len__(self) -> int:
        """Its rows."""
        return self._count + self.mark() - self._moved

    def clear(self) -> None:
        self._staged.clear()
        self._bulks.clear()
        self.finishers.clear()
        self._count = self._moved = self.unseen = 0

    def mark_of(self, row: int) -> int:
        """What `mark` gave just before this row was added."""
        return row - sum(min(row - each.first, each.rows - 1) for each in self._bulks if each.first <= row)

    def call_of(self, row: int) -> int:
        """Its number among all calls, those out of view included."""
        bulk = next((each for each in reversed(self._bulks) if each.first <= row), None)
        if bulk is None or row >= bulk.first + bulk.rows:
            return row + (bulk.unseen_after if bulk else 0)
        return bulk.unseen_before + (row if bulk.kept is None else bulk.first + int(bulk.kept[row - bulk.first]))

    def extend(
        self,
        count: int,
        depth: float | Array,
        state: int,
        fields: Mapping[str, complex | Array],
        kept: Array | None = None,
    ) -> None:
        """Add `count` calls, with rows only for those `kept`.

        Each field of `ROW` is one value for all, an array, or left out for zero.
        """
        self._unstage()
        unseen_before = self.unseen
        if kept is not None:
            self.unseen += count - len(kept)
            count = len(kept)
            depth = _only(depth, kept)
            fields = {name: _only(value, kept) for name, value in fields.items()}
        self._bulks.append(_Bulk(self._count, count, kept, unseen_before, self.unseen))
        self.stage(b"")
        self._moved = self.mark()
        span = self._claim(count)
        self._depths[span] = depth
        self._states[span] = state
        shared = np.zeros(1, ROW)
        for name, value in fields.items():
            if not isinstance(value, np.ndarray):
                shared[name] = value
        self._rows[span] = shared.view(RAW_ROW)
        rows = self._rows[span].view(ROW)
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                rows[name] = value

    def sort_into(self, out: Array) -> "SortedCalls":
        """Write the rows to `out` in drawing order."""
        self._unstage()
        rows = self._rows[: self._count]
        depths = self._depths[: self._count]
        states = self._states[: self._count]
        order = radix_order(depth_words(depths), states)
        if order is None:
            out[:] = rows
        else:
            rows.take(order, out=out, mode="wrap")
        return SortedCalls(out.view(ROW), order, depths, states)

    def _unstage(self) -> None:
        count = len(self) - self._count
        if not count:
            return
        calls = np.frombuffer(bytearray().join(self._staged[self._moved :] if self._moved else self._staged), STAGED)
        while self.finishers:
            self.finishers.pop()(calls, self._moved)
        words = calls.view(np.uint32).reshape(count, -1)
        first_number = self._count + self.unseen
        finish_anchored(words, first_number)
        floats = words.view(np.float32)
        if not np.isfinite(floats.T[:3], order="C").all():
            refuse_unless_finite("depth", floats[:, :1], first_number + np.arange(count))
            refuse_unless_finite("position", floats[:, 1:3], first_number + np.arange(count))
        span = self._claim(count)
        self._rows[span] = calls["row"]
        self._depths[span] = calls["depth"]
        self._states[span] = calls["state"]
        self._moved = self.mark()

    def _claim(self, count: int) -> slice:
        start = self._count
        end = start + count
        if end > len(self._rows):
            self._rows = grown(self._rows, start, end)
            self._depths = grown(self._depths, start, end)
            self._states = grown(self._states, start, end)
        self._count = end
        return slice(start, end)


class SortedCalls:
    """The rows in drawing order, with their state words. Depths are put in that order only for those who ask."""

    def __init__(self, rows: Array, order: Array | None, depths: Array, states: Array) -> None:
        self.rows = rows
        self._order = order
        self._depths = depths
        self.all_in_one_state = order is None or bool(states.min() == states.max())
        self.states = states if self.all_in_one_state else self.in_order(states)

    def in_order(self, column: Array) -> Array:
        """Sort a column that has a value for each row, in the order that they were added."""
        return column if self._order is None else column.take(self._order, mode="wrap")

    def rearrange(self, places: Array, sources: Array) -> None:
        """Put the rows that are at `sources` at `places`. Each must have the same key as the one that it replaces."""
        self._order = np.arange(len(self.rows)) if self._order is None else self._order.copy()
        self._order[places] = self._order[sources]
        self.rows[places] = self.rows[sources]

    def places_before_sort(self, places: Array) -> Array:
        return places if self._order is None else self._order[places]

    def depths(self, places: Array) -> Array:
        return np.asarray(self._depths[self.places_before_sort(places)])


def _only(value: Any, kept: Array) -> Any:
    return value.take(kept) if isinstance(value, np.ndarray) else value
