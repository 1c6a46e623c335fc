"""What all groups of calls share."""

from collections.abc import Sequence
from typing import TypeAlias

from renderer.checks import Array, Point
from renderer.color import Color
from renderer.drawing.call_writer import CallWriter

Pair: TypeAlias = float | Point  # one number stands for both axes
Numbers: TypeAlias = float | Sequence[float] | Array
Points: TypeAlias = Point | Sequence[Point]
Colors: TypeAlias = Color | Sequence[Sequence[int]]
Flags: TypeAlias = bool | Sequence[bool] | Array


class Calls:
    __slots__ = ("_emit", "_parallax")
    _emit: CallWriter
    _parallax: bool
