"""The calls that draw. Units are pixels, x right and y down; angles are degrees clockwise."""

from collections.abc import Iterable
from typing import Protocol

from renderer.drawing.calls.composition import EffectCalls
from renderer.drawing.calls.levels import TileCalls
from renderer.drawing.calls.lights import LightCalls
from renderer.drawing.calls.liquids import LiquidCalls
from renderer.drawing.calls.shapes import ShapeCalls
from renderer.drawing.calls.views import ModelCalls
from renderer.drawing.text import TextCalls
from renderer.drawing.world_view import WorldCalls
from renderer.features.sparks.calls import SparkCalls
from renderer.features.sprites.calls import SpriteCalls
from renderer.passes.liquids import MaskRows
from renderer.passes.sparks import SparkRows
from renderer.passes.sprites import SpriteRows

# The kinds of call that are plain rows. A command needs no listing, since it says what it is.
ROW_CALLS = SpriteRows(), SparkRows(), MaskRows()


class Entity(Protocol):
    """Anything that can draw itself."""

    def render(self, frame: "Frame", /) -> object:
        """Make its calls on the frame. It should change nothing, since it may be asked again, or not at all."""


class Frame(
    SpriteCalls,
    ShapeCalls,
    TextCalls,
    SparkCalls,
    TileCalls,
    EffectCalls,
    LiquidCalls,
    ModelCalls,
    WorldCalls,
    LightCalls,
):  # fmt: skip
    """Collects calls, which are sorted and drawn when the frame ends. Made by `Renderer.frame`.

    Greater `depth` is drawn later. It defaults to 0, and on `screen` to `TOP`.
    In bulk calls a number or a tuple is one value for all rows, and an array has one per row.
    """

    __slots__ = ()

    def render(self, entities: Iterable[Entity]) -> None:
        """Call each entity's `render(frame)`. `Renderer.pick` can then say which of them made a call."""
        self._render(entities)
