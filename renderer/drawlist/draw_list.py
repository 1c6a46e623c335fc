"""The frame's one array of draw calls."""

import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.drawlist.anchored import finish_anchored, refuse_unless_finite
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.radix import drawing_order
from renderer.drawlist.row_columns import RowColumns, kept_columns
from renderer.drawlist.rows import RAW_ROW, ROW
from renderer.drawlist.sorted_calls import SortedCalls, SortedColumns, SortedRows

# A single call is packed into bytes as its depth, its row and its state word.
STAGED = np.dtype([("depth", "<f4"), ("row", RAW_ROW), ("state", "<u4")])
pack_call = struct.Struct("<f5f3II").pack
# The same bytes in two steps, for callers that can keep all that follows the position ready-made.
pack_tail = struct.Struct("<3f3II").pack
pack_placed = struct.Struct("f2f28s").pack  # native floats skip a check of range, which is made in bulk
VAST = 1 << 17  # rows in one bulk call of images, from which they are kept as columns
_IN_PLACE_OF_A_BULK = bytes(STAGED.itemsize)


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
    together, just before the sort. Rows are always in the order of their calls.

    `mark` counts the calls so far, a bulk one as one, at the cost of one C function.

    A caller may stage calls unfinished, and add to `finishers` a function that completes them all at once. It is
    called once, just before they move, with the staged calls, which are numbered by their marks.
    """

    def __init__(self, capacity: int = 1024) -> None:
        self._staged: list[bytes] = []
        self.stage = self._staged.append
        self.stage_all = self._staged.extend
        self.mark = self._staged.__len__
        self.finishers: list[Callable[[Array], None]] = []
        self._marked = 0  # the mark up to which calls have been given rows
        self._bulks: list[_Bulk] = []
        self._columns: dict[int, dict[str, Array]] = {}  # of vast bulk calls, by their numbers. Their rows are unset
        self.unseen = 0  # calls that were given no row, being out of view
        self._count = 0
        self._rows: Array = np.empty(capacity, RAW_ROW)
        self._depths: Array = np.empty(capacity, np.float32)
        self._states: Array = np.empty(capacity, np.uint32)

    def __len__(self) -> int:
        """Its rows."""
        return self._count + self.mark() - self._marked

    def clear(self) -> None:
        self._staged.clear()
        self._bulks.clear()
        self._columns.clear()
        self.finishers.clear()
        self._count = self._marked = self.unseen = 0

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
        self._claim(len(self) - self._count)  # for the single calls so far
        unseen_before = self.unseen
        if kept is not None:
            self.unseen += count - len(kept)
            count = len(kept)
            depth = _only(depth, kept)
            fields = {name: _only(value, kept) for name, value in fields.items()}
        self._bulks.append(_Bulk(self._count, count, kept, unseen_before, self.unseen))
        self.stage(_IN_PLACE_OF_A_BULK)
        self._marked = self.mark()
        span = self._claim(count)
        self._depths[span] = depth
        self._states[span] = state
        if count >= VAST and state == IMAGE_STATE:
            self._columns[len(self._bulks) - 1] = kept_columns(fields)
            return
        shared = np.zeros(1, ROW)
        for name, value in fields.items():
            if not isinstance(value, np.ndarray):
                shared[name] = value
        self._rows[span] = shared.view(RAW_ROW)
        rows = self._rows[span].view(ROW)
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                rows[name] = value

    def sort(self, claim: Callable[[int], Array]) -> SortedCalls:
        """Put the rows in drawing order, into the array that `claim` gives for that many.

        A vast frame puts only those there that are not images, and keeps all as columns.
        """
        self._unstage()
        rows = self._rows[: self._count]
        depths = self._depths[: self._count]
        states = self._states[: self._count]
        order = drawing_order(depths, states)
        if self._columns:
            return SortedColumns(self._as_columns(), order, depths, states, claim)
        out = claim(self._count)
        if order is None:
            out[:] = rows
        else:
            rows.take(order, out=out, mode="wrap")
        return SortedRows(out.view(ROW), order, depths, states)

    def _as_columns(self) -> RowColumns:
        rows = self._rows[: self._count].view(ROW)
        parts: list[tuple[int, Array | dict[str, Array]]] = []
        done = 0
        for number, columns in self._columns.items():
            bulk = self._bulks[number]
            parts += (bulk.first - done, rows[done : bulk.first]), (bulk.rows, columns)
            done = bulk.first + bulk.rows
        return RowColumns([*parts, (len(rows) - done, rows[done:])])

    def _unstage(self) -> None:
        """Move the single calls into the rows that were left for them, between those of the bulk calls."""
        self._claim(len(self) - self._count)
        self._marked = self.mark()
        if self.mark() == len(self._bulks):
            return
        calls = np.frombuffer(bytearray().join(self._staged), STAGED)
        while self.finishers:
            self.finishers.pop()(calls)
        words = calls.view(np.uint32).reshape(len(calls), -1)
        finish_anchored(words, self._call_at_mark)
        floats = words.view(np.float32)
        if not np.isfinite(floats.T[:3], order="C").all():
            refuse_unless_finite("depth", floats[:, :1], self._call_at_mark)
            refuse_unless_finite("position", floats[:, 1:3], self._call_at_mark)
        mark = row = 0
        for bulk in (*self._bulks, _Bulk(self._count, 0, None, 0, 0)):
            if count := bulk.first - row:
                some = calls[mark : mark + count]
                self._rows[row : bulk.first] = some["row"]
                self._depths[row : bulk.first] = some["depth"]
                self._states[row : bulk.first] = some["state"]
            mark += count + 1
            row = bulk.first + bulk.rows

    def _call_at_mark(self, mark: int) -> int:
        """The number, among all calls, of a single one."""
        more = 0  # rows than marks
        for bulk in self._bulks:
            if bulk.first - more < mark:
                more += bulk.rows - 1
        return self.call_of(mark + more)

    def _claim(self, count: int) -> slice:
        start = self._count
        end = start + count
        if end > len(self._rows):
            self._rows = grown(self._rows, start, end)
            self._depths = grown(self._depths, start, end)
            self._states = grown(self._states, start, end)
        self._count = end
        return slice(start, end)


def _only(value: Any, kept: Array) -> Any:
    return value.take(kept) if isinstance(value, np.ndarray) else value
