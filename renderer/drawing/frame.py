"""The calls that draw. Units are pixels, x right and y down; angles are degrees clockwise."""

from collections.abc import Iterable, Sequence
from struct import error as PackError
from typing import Protocol, TypedDict, Unpack

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import Color
from renderer.drawing.call_writer import CallWriter
from renderer.drawing.calls.base import Colors, Flags, Numbers, Pair, Points
from renderer.drawing.calls.composition import CompositionCalls
from renderer.drawing.calls.levels import LevelCalls
from renderer.drawing.calls.lights import LightCalls
from renderer.drawing.calls.liquids import LiquidCalls
from renderer.drawing.calls.shapes import ShapeCalls
from renderer.drawing.calls.views import ViewCalls
from renderer.drawing.image import Image
from renderer.drawing.shaders import Material
from renderer.drawlist.calls import pack_placed
from renderer.drawlist.columns import Columns
from renderer.errors import ArgumentError, brief
from renderer.rect import Rect

TOP = 10_000_000.0
FEW_ENTITIES, CROWD_STRIDE = 128, 64


class Entity(Protocol):
    def render(self, frame: "Frame", /) -> object: ...


class SpriteStyle(TypedDict, total=False):
    size: Pair | None  # by default the image's own
    scale: Pair | None  # multiplies the size
    angle: float
    anchor: Pair | None  # the fraction of it that lands on the position, and the pivot; by default the top left
    flip_x: bool  # flips stay inside the rectangle
    flip_y: bool
    tint: Color | None
    blend: str  # "alpha", "add" or "multiply"
    material: Material | None


class Frame(ShapeCalls, LiquidCalls, LevelCalls, ViewCalls, LightCalls, CompositionCalls):
    """Collects calls, which are sorted and drawn when the frame ends. Made by `Renderer.frame`.

    Greater `depth` is drawn later. It defaults to 0, and on `screen` to `TOP`.
    In bulk calls a number or a tuple is one value for all rows, and an array has one per row.
    """

    __slots__ = ("_depth", "_plain", "_push", "_screen", "_x", "_y")

    def __init__(self, emit: CallWriter, screen: "Frame | None", *, parallax: bool) -> None:
        self._emit = emit
        self._parallax = parallax
        self._screen = screen
        # What a plain sprite needs, each one lookup away.
        self._plain = None if emit.space.flag else emit.device  # an image's ready-made bytes suit the world
        self._push = emit.calls.stage
        self._depth = emit.default_depth
        self._x, self._y = emit.space.origin.real, emit.space.origin.imag

    @property
    def screen(self) -> "Frame":
        """The same calls, in screen pixels whatever the camera does."""
        return self._screen or self

    @property
    def time(self) -> float:
        return self._emit.job.time

    @property
    def view(self) -> Rect:
        """The world rectangle in sight; under a turned camera, the upright one around it."""
        return self._emit.space.projection.view

    def render(self, entities: Iterable[Entity]) -> None:
        """Call each entity's `render(frame)`. `Renderer.pick` can then say which of them made a call."""
        if not isinstance(entities, Iterable):
            raise ArgumentError(f"entities must be a list of things with render(frame), not {brief(entities)}")
        listed, mark = list(entities), self._emit.calls.mark
        # Noting where each entity's calls end costs a tenth of a plain sprite, so a crowd is noted in groups.
        start, ends, stride = mark(), list[int](), 1 if len(listed) <= FEW_ENTITIES else CROWD_STRIDE
        try:
            for first in range(0, len(listed), stride):
                for entity in listed[first : first + stride]:
                    entity.render(self)
                ends.append(mark())
        except AttributeError as error:
            if error.name == "render" and any(error.obj is entity for entity in listed):
                raise ArgumentError(f"the entity {brief(error.obj)} has no render(frame) method") from None
            raise
        self._emit.job.groups.append((listed, start, ends, stride))

    def sprite(
        self, image: Image, position: Point, *, depth: float | None = None, **style: Unpack[SpriteStyle]
    ) -> None:
        """Draw an image. The keywords are `size`, `scale`, `angle`, `anchor`, `flip_x`, `flip_y`, `tint`, `blend`
        and `material`, as `SpriteStyle` describes them.
        """
        # Python looks up every keyword default on every call, which for nine would cost a third of a plain sprite.
        try:
            if not style and image._usable_on is self._plain:
                x, y = position
                self._push(pack_placed(self._depth if depth is None else depth, x - self._x, y - self._y, image._tail))
                return  # NaNs are found in bulk
        except (AttributeError, TypeError, ValueError, OverflowError, PackError):
            pass  # the full path names the fault
        try:
            self._emit.sprite(image, position, self._depth if depth is None else depth, **style)
        except TypeError:
            for keyword in style:
                checks.choice("keyword of sprite()", keyword, SpriteStyle.__annotations__)
            raise

    def sprites(
        self,
        images: Image | Sequence[Image],
        positions: Points,
        *,
        index: int | Sequence[int] | Array | None = None,
        depth: Numbers | None = None,
        size: Numbers | Points | None = None,
        scale: Numbers | Points | None = None,
        angle: Numbers = 0,
        anchor: Numbers | Points | None = None,
        flip_x: Flags = False,
        flip_y: Flags = False,
        tint: Colors | None = None,
        blend: str = "alpha",
        material: Material | None = None,
    ) -> None:
        """`sprite` in bulk. With a list of images, `index` says which one each row shows."""
        emit = self._emit
        flags, state = emit.blend_flags(blend), emit.sprite_state(material)
        emit.quads(
            Columns(), images, positions, index, depth, size, scale, angle, anchor, flip_x, flip_y, tint, flags, state
        )

    def _end(self) -> None:
        self._plain = self._emit.device = self.screen._emit.device = None
