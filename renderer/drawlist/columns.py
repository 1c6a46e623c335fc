"""Check the arguments of a bulk call and turn them into columns.

A number or a tuple is one value for all rows; an array has one per row. A list counts as an array,
unless it can only be a single position or colour. Pairs become complex numbers, as in `rows.ROW`.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from renderer.base import checks
from renderer.base.checks import FLOAT32_MAX, Array, Point
from renderer.base.color import Color, to_rgba, to_word
from renderer.base.errors import ArgumentError, brief

# What bulk calls take.
Numbers: TypeAlias = float | Sequence[float] | Array
Integers: TypeAlias = int | Sequence[int] | Array
Points: TypeAlias = Point | Sequence[Point]
Colors: TypeAlias = Color | Sequence[Color]
Flags: TypeAlias = bool | Sequence[bool] | Array

# What they become: one value for all rows, or an array with one for each.
NumberColumn: TypeAlias = float | Array
PairColumn: TypeAlias = complex | Array
WordColumn: TypeAlias = int | Array

MAX_ROWS = 1 << 24


class Columns:
    """Reads one call's arguments, and holds all of its arrays to the length of the first."""

    def __init__(self) -> None:
        self.count = 1
        self._counted_by = ""

    def numbers(self, name: str, value: Any, low: float = -FLOAT32_MAX, high: float = FLOAT32_MAX) -> NumberColumn:
        if not _per_row(value):
            return checks.number(name, value, low, high)
        array = self.array(name, value, "iufb", [()], "one number per row")
        with np.errstate(over="ignore"):
            column = np.ascontiguousarray(array, np.float32)
        _check_range(name, column, array, low, high)
        return column

    def points(self, name: str, value: Any) -> PairColumn:
        """Positions, in float64 unless they came as float32."""
        if isinstance(value, tuple) and value and not _flat(value):
            value = list(value)
        if not _per_row(value) or _flat(value, (2,)):
            return complex(*checks.point(name, value))
        array = self.array(name, value, "iuf", [(2,)], "one (x, y) per row, in shape (N, 2)")
        single = array.dtype == np.float32
        column = np.ascontiguousarray(array, np.float32 if single else np.float64)
        _check_range(name, column, array, -FLOAT32_MAX, FLOAT32_MAX)
        return column.view(np.complex64 if single else np.complex128)[:, 0]

    def pairs(self, name: str, value: Any) -> PairColumn:
        """Like points, but one number may stand for both axes."""
        if not _per_row(value):
            return complex(*checks.pair(name, value))
        if _flat(value):
            both = self.numbers(name, value)
            return join(both, both)
        return self.points(name, value)

    def triples(self, name: str, value: Any, *, single: bool = True, about_z: bool = False) -> Array:
        """In a shape that broadcasts to (N, 3). With `single`, one number will do, as for `checks.triple`."""
        if isinstance(value, tuple) and value and not _flat(value):
            value = list(value)
        if not _per_row(value) or (not single and _flat(value, (3,))):
            return np.array(checks.triple(name, value, about_z=about_z) if single else checks.point3(name, value))
        array = self.array(name, value, "iuf", [(3,), ()] if single else [(3,)], "(x, y, z) per row, in shape (N, 3)")
        _check_range(name, array, array, -FLOAT32_MAX, FLOAT32_MAX)
        return array if array.ndim == 2 else array[:, None] * ((0, 0, 1) if about_z else 1)

    def integers(self, name: str, value: Any) -> WordColumn:
        if not _per_row(value):
            return checks.integer(name, value)
        return self.array(name, value, "iu", [()], "one integer per row")

    def flag(self, name: str, value: Any, bit: int) -> WordColumn:
        if not _per_row(value) and not isinstance(value, tuple):
            return bit if value else 0
        return np.asarray(self.array(name, value, "biu", [()], "one bool per row").astype(bool) * np.uint32(bit))

    def colors(self, name: str, value: Any) -> WordColumn:
        if isinstance(value, list | tuple) and value and isinstance(value[0], str | list | tuple | np.ndarray):
            value = _color_rows(name, value)
        if not _per_row(value) or _flat(value, (3, 4)):
            return to_word(value, name)
        array = self.array(name, value, "iu", [(3,), (4,)], "3 or 4 integers per row, in shape (N, 3) or (N, 4)")
        if array.dtype != np.uint8:
            _check_range(name, array, array, 0, 255)
        if array.shape[1] == 3:
            array = np.column_stack([array, np.full(len(array), 255, np.uint8)])
        return np.ascontiguousarray(array, np.uint8).view("<u4")[:, 0]

    def array(self, name: str, value: Any, kinds: str, shapes: list[tuple[int, ...]], expected: str) -> Array:
        """An array whose dtype is of one of numpy's `kinds`, and whose rows have one of the `shapes`."""
        try:
            array = np.asarray(value)
        except ValueError:
            raise ArgumentError(f"{name} must have {expected}, not {brief(value)}") from None
        if array.shape == (0,):
            array = np.empty((0, *shapes[0]), np.int32)
        if array.dtype.kind not in kinds or not array.ndim or array.shape[1:] not in shapes:
            raise ArgumentError(f"{name} must have {expected}, not {array.dtype} in shape {array.shape}")
        if len(array) > MAX_ROWS:
            raise ArgumentError(f"{name} has {len(array):,} rows; the limit for one call is {MAX_ROWS:,}")
        if not self._counted_by:
            self.count = len(array)
            self._counted_by = name
        elif len(array) != self.count:
            hint = "; one value for all rows is a tuple" if array.shape in ((2,), (3,)) else ""
            raise ArgumentError(
                f"arrays of unequal length: {name} has {len(array)} rows, but {self._counted_by} has {self.count}{hint}"
            )
        return array


def join(x: NumberColumn, y: NumberColumn) -> PairColumn:
    """Two columns as one column of pairs."""
    if not isinstance(x, np.ndarray) and not isinstance(y, np.ndarray):
        return complex(x, y)
    pairs = np.empty(np.broadcast(x, y).shape, np.complex64)
    pairs.real = x
    pairs.imag = y
    return pairs


def times(a: PairColumn, b: PairColumn) -> PairColumn:
    """The product axis by axis."""
    return join(a.real * b.real, a.imag * b.imag)


def rounded(value: NumberColumn) -> WordColumn:
    """The nearest integers, as the 16 bits that half a word holds."""
    if isinstance(value, np.ndarray):
        return np.asarray(np.rint(value).astype(np.int32).view(np.uint32) & 0xFFFF)
    return round(value) & 0xFFFF


def _color_rows(name: str, colors: Sequence[Any]) -> Array:
    """Colours of one length are left to numpy. Names, or a mixture, are read one by one."""
    with suppress(ValueError):
        if (array := np.asarray(colors)).dtype.kind in "iuf":
            return array
    return np.array([to_rgba(color, f"{name}[{row}]") for row, color in enumerate(colors)], np.uint8)


def _per_row(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _flat(value: Sequence[Any] | Array, lengths: tuple[int, ...] | None = None) -> bool:
    return len(value) > 0 and np.isscalar(value[0]) and (lengths is None or len(value) in lengths)


def _check_range(name: str, column: Array, original: Array, low: float, high: float) -> None:
    # A NaN fails both comparisons, so two reductions check everything.
    if column.size and not (low <= column.min() and column.max() <= high):
        place = np.argwhere(~((column >= low) & (column <= high)))[0]
        checks.number(f"{name}[{place[0]}]", original[tuple(place)], low, high)
