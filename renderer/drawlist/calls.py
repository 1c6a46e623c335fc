"""The frame's one array of draw calls."""

import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.drawlist.glyph_runs import GlyphRuns
from renderer.drawlist.key import depth_words
from renderer.drawlist.radix import radix_order
from renderer.drawlist.rows import RAW_ROW, ROW
from renderer.errors import ArgumentError

# A single call is packed into bytes as its depth, its row and its state word.
STAGED = np.dtype([("depth", "<f4"), ("row", RAW_ROW), ("state", "<u4")])
pack_call = struct.Struct("<f5f3II").pack
# The same bytes in two steps, for callers that can keep all that follows the position ready-made.
pack_tail = struct.Struct("<3f3II").pack
pack_placed = struct.Struct("f2f28s").pack  # native floats skip a check of range, which is made in bulk


class _Bulk(NamedTuple):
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
    """

    def __init__(self, capacity: int = 1024) -> None:
        self._staged: list[bytes] = []
        self.stage, self.stage_all, self.mark = self._staged.append, self._staged.extend, self._staged.__len__
        self.glyphs = GlyphRuns()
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
        self.glyphs.clear()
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
            self.unseen, count = self.unseen + count - len(kept), len(kept)
            depth, fields = _only(depth, kept), {name: _only(value, kept) for name, value in fields.items()}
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
        rows, depths, states = (column[: self._count] for column in (self._rows, self._depths, self._states))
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
        if self.glyphs.runs:
            self.glyphs.place(calls, self._moved)
        span = self._claim(count)
        self._rows[span] = calls["row"]
        self._depths[span] = calls["depth"]
        self._states[span] = calls["state"]
        for name, column in ("depth", self._depths[span]), ("position", self._rows[span].view(ROW)["position"]):
            if not (finite := np.isfinite(column)).all():
                self._count, bad = span.start, int(finite.argmin())
                value = column[bad] if name == "depth" else (float(column[bad].real), float(column[bad].imag))
                place = f"call {span.start + bad + self.unseen} of the frame, counting from 0"
                raise ArgumentError(f"{name} must be finite, not {value} (NaN or too large), in {place}")
        self._moved = self.mark()

    def _claim(self, count: int) -> slice:
        start, end = self._count, self._count + count
        if end > len(self._rows):
            self._rows, self._depths, self._states = (
                grown(column, start, end) for column in (self._rows, self._depths, self._states)
            )
        self._count = end
        return slice(start, end)


class SortedCalls:
    """The rows in drawing order. Key columns are put in that order only for those who ask."""

    def __init__(self, rows: Array, order: Array | None, depths: Array, states: Array) -> None:
        self.rows = rows
        self._order = order
        self._depths = depths
        self._states = states

    def call_numbers(self, places: Array) -> Array:
        """Where each of these sorted rows stood before the sort."""
        return places if self._order is None else self._order[places]

    def depths(self, places: Array) -> Array:
        return np.asarray(self._depths[self.call_numbers(places)])

    def states(self) -> Array:
        if self._order is None or self._states.min() == self._states.max():
            return self._states
        return self._states.take(self._order, mode="wrap")


def _only(value: Any, kept: Array) -> Any:
    return value.take(kept) if isinstance(value, np.ndarray) else value


def grown(array: Array, used: int, needed: int) -> Array:
    """A longer array that starts with the first `used` items. Pages that are never written take no memory."""
    larger = np.empty((needed + needed // 2, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger
