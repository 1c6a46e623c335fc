"""The calls that draw. Units are pixels, x right and y down; angles are degrees clockwise."""

from collections.abc import Iterable
from typing import Protocol

from renderer.features.effects.calls import EffectCalls
from renderer.features.lights.calls import LightCalls
from renderer.features.liquids.calls import LiquidCalls
from renderer.features.liquids.render import MaskRows
from renderer.features.meshes.calls import MeshCalls
from renderer.features.models.calls import ModelCalls
from renderer.features.sparks.calls import SparkCalls
from renderer.features.sparks.render import SparkRows
from renderer.features.sprites.calls import SpriteCalls
from renderer.features.sprites.render import SpriteRows
from renderer.features.sprites.shape_calls import ShapeCalls
from renderer.features.text.calls import TextCalls
from renderer.features.tiles.calls import TileCalls
from renderer.features.worlds.calls import WorldCalls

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
    MeshCalls,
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
