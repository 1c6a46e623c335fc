"""Typed access to a parsed document, with errors that say where the value stands."""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from renderer.base.color import Rgba
from renderer.base.errors import AssetError, RendererError, brief, suggest

LINE = "#line"  # the key under which a parser may note a record's line
_LARGEST = 1e15


@dataclass(frozen=True, slots=True)
class Record:
    """One JSON object or XML element, whose getters check a value's type and name its place when it is wrong.

    A null counts as missing. Where a getter's `default` is None, the key is required.
    """

    values: dict[str, Any]
    path: Path
    label: str = ""  # what errors call it, such as "layer 'ground'"
    parent_key: str = ""  # the key that it stands under

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def error(self, message: str) -> AssetError:
        """An error to raise, with this record's file, line and label in front of the message."""
        place = f"{self.path}:{self.values[LINE]}" if LINE in self.values else str(self.path)
        return AssetError(": ".join(filter(None, (place, self.label, message))))

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Put this record's place in front of any error from the block."""
        try:
            yield
        except RendererError as error:
            raise self.error(str(error)) from None

    def labelled(self, label: str) -> "Record":
        """The same record, which errors call by another label."""
        return Record(self.values, self.path, label, self.parent_key)

    def text(self, key: str, default: str | None = None) -> str:
        """A string. A number is taken too, as its text."""
        value = self._get(key, default)
        if not isinstance(value, str | int | float):
            raise self._wrong(key, "text")
        return str(value)

    def choice(self, key: str, known: Collection[str], default: str | None = None) -> str:
        """One of the `known` strings. An empty one counts as the default."""
        value = self.text(key, default) or default or ""
        if value not in known:
            raise self.error(f"unsupported {key} {brief(value)}; {suggest(value, known)}")
        return value

    def number(self, key: str, default: float | None = None, low: float = -_LARGEST, high: float = _LARGEST) -> float:
        """A float from `low` to `high`. It may be written as text, as XML has it."""
        value = self._get(key, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not low <= number <= high:
            limits = f" from {low:g} to {high:g}" if math.isfinite(number) else ""
            raise self._wrong(key, f"a number{limits}")
        return number

    def integer(self, key: str, default: int | None = None, low: int = -(2**31), high: int = 2**32 - 1) -> int:
        """A whole number from `low` to `high`. It may be written as text, or as 3.0."""
        value = self.values.get(key, default)
        if type(value) is int and low <= value <= high:  # the usual case, kept quick
            return value
        number = self.number(key, default)
        if not number.is_integer() or not low <= number <= high:
            raise self._wrong(key, f"a whole number from {low} to {high}")
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        """A boolean, written as true, false, 1 or 0."""
        value = self._get(key, default)
        if isinstance(value, str):
            value = value.strip().lower()
        if value not in (0, 1, "0", "1", "false", "true"):
            raise self._wrong(key, "true or false")
        return value in (1, "1", "true")

    def point(self, x_key: str, y_key: str, default: float | None = 0.0) -> tuple[float, float]:
        """The numbers under two keys, as (x, y)."""
        return self.number(x_key, default), self.number(y_key, default)

    def numbers(self, key: str, count: int | None = None) -> list[float]:
        """A list of exactly `count` numbers. With no `count`, it may have any length, or be missing."""
        values = self._get(key, [] if count is None else None)
        if not isinstance(values, list) or not all(type(v) in (int, float) and abs(v) <= _LARGEST for v in values):
            raise self._wrong(key, "a list of numbers")
        if count not in (None, len(values)):
            raise self.error(f"{key} has {len(values):,} numbers, but needs {count:,}")
        return values

    def texts(self, key: str) -> list[str]:
        """A list of strings, which is empty if the key is missing."""
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self._wrong(key, "a list of names")
        return values

    def color(self, key: str) -> Rgba | None:
        """A colour in hexadecimal, or None if there is none. Editors put alpha first, and may leave the # out."""
        text = self.text(key, "").strip()
        if not text:
            return None
        if not re.fullmatch(r"#?([0-9a-fA-F]{2}){3,4}", text):
            raise self._wrong(key, "a colour like #rrggbb or #aarrggbb")
        alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
        return red, green, blue, alpha

    def file(self, key: str) -> Path:
        """A path relative to this document. Editors on Windows may write backslashes."""
        return self.path.parent / self.text(key).replace("\\", "/")

    def record(self, key: str) -> "Record":
        """The object under a key, which is empty if the key is missing."""
        value = self._get(key, {})
        if not isinstance(value, dict):
            raise self._wrong(key, "an object")
        return Record(value, self.path, self.label, key)

    def records(self, key: str) -> list["Record"]:
        """The objects listed under a key, or none if the key is missing."""
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self._wrong(key, "a list of objects")
        return [Record(value, self.path, self.label, key) for value in values]

    def _get(self, key: str, default: Any) -> Any:
        value = self.values.get(key)
        if value is None and default is None:
            where = f" under {brief(self.parent_key)}" if self.parent_key else ""
            raise self.error(f"{key!r} is missing{where}")
        return default if value is None else value

    def _wrong(self, key: str, expected: str) -> AssetError:
        return self.error(f"{key} must be {expected}, not {brief(self.values.get(key))}")


class Budget:
    """One limit that all the parts of a file count towards. `noun` is what is counted, such as "pixels"."""

    def __init__(self, limit: int, noun: str) -> None:
        self._limit = limit
        self._noun = noun
        self._spent = 0

    def spend(self, part: Record, *sides: int) -> None:
        """Count the product of `sides`, and raise if that passes the limit. Call it before allocating."""
        self._spent += math.prod(sides)
        if self._spent > self._limit:
            amount = " x ".join(f"{side:,}" for side in sides)
            raise part.error(f"{amount} {self._noun} take the file past its limit of {self._limit:,} in all")
