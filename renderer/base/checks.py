"""Turn single arguments into plain numbers, or raise an ArgumentError that says what is wrong with them.

Each check takes the `name` that its message calls the argument, and then the value.
"""

import operator
from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.rect import Rect

Array: TypeAlias = NDArray[Any]
Point: TypeAlias = Sequence[float] | Array
Pair: TypeAlias = float | Point  # one number stands for both axes

FLOAT32_MAX = float(np.finfo(np.float32).max)
_NUMBER = int, float, np.number
PLAIN_NUMBERS = frozenset({int, float})


def number(name: str, value: Any, low: float = -FLOAT32_MAX, high: float = FLOAT32_MAX) -> float:
    """A finite float from `low` to `high`."""
    if (type(value) is float or type(value) is int) and low <= value <= high:  # the usual case, kept quick
        return float(value)
    try:
        if isinstance(value, str | bytes):
            raise TypeError
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"{name} must be a number, not {brief(value)}") from None
    if not abs(result) <= FLOAT32_MAX:
        raise ArgumentError(f"{name} must be finite (within float32), not {result} (NaN or too large)")
    if not low <= result <= high:
        raise ArgumentError(f"{name} must be {describe_range(low, high)}, not {result:.15g}")
    return result


def describe_range(low: float, high: float) -> str:
    """A range in words, to follow "must be" in a message."""
    return f"at least {low:g}" if high == FLOAT32_MAX else f"from {low:g} to {high:g}"


def positive(name: str, value: Any) -> float:
    """A finite float greater than 0."""
    result = number(name, value)
    if result <= 0:
        raise ArgumentError(f"{name} must be greater than 0, not {result:g}")
    return result


def integer(name: str, value: Any, low: int | None = None) -> int:
    """An int, at least `low` if that is given. A float is refused even if it is whole."""
    try:
        result = operator.index(value)
    except TypeError:
        raise ArgumentError(f"{name} must be an integer, not {brief(value)}") from None
    if low is not None and result < low:
        raise ArgumentError(f"{name} must be at least {low}, not {result}")
    return result


def point(name: str, value: Any) -> tuple[float, float]:
    """Two finite floats."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise ArgumentError(f"{name} must be a pair (x, y), not {brief(value)}") from None
    if (
        type(x) in PLAIN_NUMBERS and type(y) in PLAIN_NUMBERS and abs(x) <= FLOAT32_MAX >= abs(y)
    ):  # the usual case, kept quick
        return float(x), float(y)
    return number(name, x), number(name, y)


def point3(name: str, value: Any) -> tuple[float, float, float]:
    """Three finite floats."""
    try:
        x, y, z = value
    except (TypeError, ValueError):
        raise ArgumentError(f"{name} must be (x, y, z), not {brief(value)}") from None
    return number(name, x), number(name, y), number(name, z)


def triple(name: str, value: Any, *, about_z: bool = False) -> tuple[float, float, float]:
    """Three numbers, or one that stands for all three axes. With `about_z`, one is for z alone, as an angle is."""
    if isinstance(value, _NUMBER):
        one = number(name, value)
        return (0, 0, one) if about_z else (one, one, one)
    return point3(name, value)


def point_array(name: str, value: Any, axes: int = 2) -> Array:
    """One point or many, as float64."""
    try:
        array = np.asarray(value, np.float64)
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.shape[-1:] != (axes,) or not np.isfinite(array).all():
        one = "pair (x, y)" if axes == 2 else "(x, y, z)"
        raise ArgumentError(f"{name} must be a finite {one} or an (N, {axes}) array, not {brief(value)}")
    return array


def rect(name: str, value: Any) -> Rect:
    """A Rect, from any four finite numbers."""
    try:
        x, y, width, height = value
    except (TypeError, ValueError):
        raise ArgumentError(f"{name} must be (x, y, width, height), not {brief(value)}") from None
    return Rect(*(number(name, each) for each in (x, y, width, height)))


def pair(name: str, value: Any) -> tuple[float, float]:
    """A point, or one number that stands for both axes."""
    if isinstance(value, _NUMBER):
        both = number(name, value)
        return both, both
    return point(name, value)


def pixel_size(name: str, value: Any) -> tuple[int, int]:
    """A width and a height, as whole numbers of at least 1."""
    width, height = point(name, value)
    if min(width, height) < 1 or not (width.is_integer() and height.is_integer()):
        raise ArgumentError(f"{name} must be two whole numbers of at least 1, not {brief(value)}")
    return int(width), int(height)


def writable_bytes(name: str, value: Any, shapes: Collection[tuple[int, ...]]) -> None:
    if not isinstance(value, np.ndarray) or value.dtype != np.uint8 or value.shape not in shapes:
        found = f"{value.dtype} in shape {value.shape}" if isinstance(value, np.ndarray) else brief(value)
        raise ArgumentError(f"{name} must be a uint8 array in shape {' or '.join(map(str, shapes))}, not {found}")
    if not value.flags.writeable:
        raise ArgumentError(f"{name} is a read-only array")


def choice(name: str, value: Any, known: Collection[str]) -> str:
    """One of the `known` names. The error suggests the closest."""
    if not isinstance(value, str) or value not in known:
        raise ArgumentError(f"unknown {name} {brief(value)}; {suggest(value, known)}")
    return value
