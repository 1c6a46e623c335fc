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
    """One JSON object or XML element. A getter without a default requires its key."""

    values: dict[str, Any]
    path: Path
    label: str = ""
    home: str = ""  # the key that it stands under

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def error(self, message: str) -> AssetError:
        place = f"{self.path}:{self.values[LINE]}" if LINE in self.values else str(self.path)
        return AssetError(": ".join(filter(None, (place, self.label, message))))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this record's place in front of any error from the block."""
        try:
            yield
        except RendererError as error:
            raise self.error(str(error)) from None

    def labelled(self, label: str) -> "Record":
        return Record(self.values, self.path, label, self.home)

    def text(self, key: str, default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str | int | float):
            raise self._wrong(key, "text")
        return str(value)

    def choice(self, key: str, known: Collection[str], default: str | None = None) -> str:
        value = self.text(key, default) or default or ""
        if value not in known:
            raise self.error(f"unsupported {key} {brief(value)}; {suggest(value, known)}")
        return value

    def number(self, key: str, default: float | None = None, low: float = -_LARGEST, high: float = _LARGEST) -> float:
        value = self._get(key, default)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not low <= number <= high:
            raise self._wrong(key, "a number" + (f" from {low:g} to {high:g}" if math.isfinite(number) else ""))
        return number

    def integer(self, key: str, default: int | None = None, low: int = -(2**31), high: int = 2**32 - 1) -> int:
        if type(value := self.values.get(key, default)) is int and low <= value <= high:
            return value
        number = self.number(key, default)
        if not number.is_integer() or not low <= number <= high:
            raise self._wrong(key, f"a whole number from {low} to {high}")
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._get(key, default)
        value = value.strip().lower() if isinstance(value, str) else value
        if value not in (0, 1, "0", "1", "false", "true"):
            raise self._wrong(key, "true or false")
        return value in (1, "1", "true")

    def point(self, x_key: str, y_key: str, default: float | None = 0.0) -> tuple[float, float]:
        return self.number(x_key, default), self.number(y_key, default)

    def numbers(self, key: str, count: int | None = None) -> list[float]:
        values = self._get(key, [] if count is None else None)
        if not isinstance(values, list) or not all(type(v) in (int, float) and abs(v) <= _LARGEST for v in values):
            raise self._wrong(key, "a list of numbers")
        if count not in (None, len(values)):
            raise self.error(f"{key} has {len(values):,} numbers, but needs {count:,}")
        return values

    def texts(self, key: str) -> list[str]:
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self._wrong(key, "a list of names")
        return values

    def color(self, key: str) -> Rgba | None:
        """Editors put alpha first, and sometimes leave the # out."""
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
        value = self._get(key, {})
        if not isinstance(value, dict):
            raise self._wrong(key, "an object")
        return Record(value, self.path, self.label, key)

    def records(self, key: str) -> list["Record"]:
        values = self._get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self._wrong(key, "a list of objects")
        return [Record(value, self.path, self.label, key) for value in values]

    def _get(self, key: str, default: Any) -> Any:
        value = self.values.get(key)
        if value is None and default is None:
            raise self.error(f"{key!r} is missing" + (f" under {brief(self.home)}" if self.home else ""))
        return default if value is None else value

    def _wrong(self, key: str, expected: str) -> AssetError:
        return self.error(f"{key} must be {expected}, not {brief(self.values.get(key))}")


class Budget:
    """Holds the parts of a file to one limit together, which is checked before anything is allocated."""

    def __init__(self, limit: int, noun: str) -> None:
        self._limit, self._noun, self._spent = limit, noun, 0

    def spend(self, part: Record, *sides: int) -> None:
        self._spent += math.prod(sides)
        if self._spent > self._limit:
            amount = " x ".join(f"{side:,}" for side in sides)
            raise part.error(f"{amount} {self._noun} take the file past its limit of {self._limit:,} in all")
