"""The calls that draw. Units are pixels, x right and y down; angles are degrees clockwise."""

from collections.abc import Iterable, Sequence
from struct import error as PackError
from typing import Protocol, TypeAlias, TypedDict, Unpack

import numpy as np

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import Color
from renderer.drawing import shapes
from renderer.drawing.emitter import MAX_TILT, Emitter, surface_word
from renderer.drawing.font import Font
from renderer.drawing.image import Image
from renderer.drawing.level import Layer, Level
from renderer.drawing.shaders import Liquid, Material
from renderer.drawing.text import draw_text
from renderer.drawing.tilemap import Tilemap
from renderer.drawing.world_view import draw_world
from renderer.drawlist.calls import pack_placed
from renderer.drawlist.columns import Columns
from renderer.errors import ArgumentError, brief
from renderer.rect import Rect
from renderer.sectors import Pose, View, World

TOP = 10_000_000.0
FEW_ENTITIES, CROWD_STRIDE = 128, 64
SPARK_BLUE = "#78c4ff"

Pair: TypeAlias = float | Point  # one number stands for both axes
Numbers: TypeAlias = float | Sequence[float] | Array
Points: TypeAlias = Point | Sequence[Point]
Colors: TypeAlias = Color | Sequence[Sequence[int]]
Flags: TypeAlias = bool | Sequence[bool] | Array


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


class Frame:
    """Collects calls, which are sorted and drawn when the frame ends. Made by `Renderer.frame`.

    Greater `depth` is drawn later. It defaults to 0, and on `screen` to `TOP`.
    In bulk calls a number or a tuple is one value for all rows, and an array has one per row.
    """

    __slots__ = ("_depth", "_emit", "_parallax", "_plain", "_screen", "_stage", "_x", "_y")

    def __init__(self, emitter: Emitter, screen: "Frame | None", *, parallax: bool) -> None:
        self._emit = emitter
        self._parallax = parallax
        self._screen = screen
        # What a plain sprite needs, each one lookup away.
        self._plain = None if emitter.space.flag else emitter.device  # an image's ready-made bytes suit the world
        self._stage = emitter.calls.stage
        self._depth = emitter.default_depth
        self._x, self._y = emitter.space.origin.real, emitter.space.origin.imag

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
        if depth is None:
            depth = self._depth
        try:
            if not style and image._device is self._plain:
                x, y = position
                self._stage(pack_placed(depth, x - self._x, y - self._y, image._tail))  # NaNs are found in bulk
                return
        except (AttributeError, TypeError, ValueError, OverflowError, PackError):
            pass  # the full path names the fault
        try:
            self._emit.sprite(image, position, depth, **style)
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

    def mask(
        self,
        liquid: Liquid,
        position: Point,
        *,
        image: Image | None = None,
        depth: float | None = None,
        size: Pair | None = None,
        scale: Pair | None = None,
        angle: float = 0,
        anchor: Pair | None = None,
        flip_x: bool = False,
        flip_y: bool = False,
        tint: Color | None = None,
        fill: float = 1,
        tilt: float = 0,
        foam: float = 0,
        soft: bool = False,
    ) -> None:
        """Put liquid in a rectangle of `size`, or in the shape of an image's alpha, placed as a sprite is.

        `fill` keeps that share of the mask's height, from the bottom, under a surface that stays level however
        the mask is turned. `tilt` turns the surface about its middle. A `soft` mask is a round blob with no surface,
        which merges with its neighbours: a droplet. `foam` is passed on to the shader.
        """
        emit = self._emit
        extra = surface_word(
            checks.number("fill", fill, 0, 1),
            checks.number("tilt", tilt, -MAX_TILT, MAX_TILT),
            checks.number("foam", foam, 0, 1),
        )
        shape, words = emit.mask_image(image, size, soft), (emit.mask_state(liquid), extra)
        emit.sprite(shape, position, emit.depth(depth), size, scale, angle, anchor, flip_x, flip_y, tint, _as=words)

    def masks(
        self,
        liquid: Liquid,
        positions: Points,
        *,
        image: Image | Sequence[Image] | None = None,
        index: int | Sequence[int] | Array | None = None,
        depth: Numbers | None = None,
        size: Numbers | Points | None = None,
        scale: Numbers | Points | None = None,
        angle: Numbers = 0,
        anchor: Numbers | Points | None = None,
        flip_x: Flags = False,
        flip_y: Flags = False,
        tint: Colors | None = None,
        fill: Numbers = 1,
        tilt: Numbers = 0,
        foam: Numbers = 0,
        soft: bool = False,
    ) -> None:
        """`mask` in bulk."""
        emit, columns = self._emit, Columns()
        extra = surface_word(
            columns.numbers("fill", fill, 0, 1),
            columns.numbers("tilt", tilt, -MAX_TILT, MAX_TILT),
            columns.numbers("foam", foam, 0, 1),
        )
        shapes, flags, state = emit.mask_image(image, size, soft), emit.space.flag, emit.mask_state(liquid)
        emit.quads(
            columns,
            shapes,
            positions,
            index,
            depth,
            size,
            scale,
            angle,
            anchor,
            flip_x,
            flip_y,
            tint,
            flags,
            state,
            extra,
        )

    def spark(
        self,
        start: Point,
        end: Point,
        *,
        depth: float | None = None,
        color: Color = SPARK_BLUE,
        width: float = 1.5,
        glow: float = 12,
        jag: float = 10,
        seed: int = 0,
    ) -> None:
        """Add an electric arc, which strays up to `jag` from the straight line and glows `glow` further.

        It takes a new shape 15 times a second, decided by `seed` and the frame's time.
        """
        ends = checks.point("start", start), checks.point("end", end)
        self._emit.sparks(Columns(), *ends, depth, color, width, glow, jag, seed)

    def sparks(
        self,
        starts: Points,
        ends: Points,
        *,
        depth: Numbers | None = None,
        color: Colors = SPARK_BLUE,
        width: Numbers = 1.5,
        glow: Numbers = 12,
        jag: Numbers = 10,
        seed: int | Sequence[int] | Array = 0,
    ) -> None:
        """`spark` in bulk. Give each row its own seed, or arcs of one length will share a shape."""
        self._emit.sparks(Columns(), starts, ends, depth, color, width, glow, jag, seed)

    def tilemap(
        self,
        tilemap: Tilemap,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        parallax: Pair = 1,
        repeat: bool | tuple[bool, bool] = False,
        scale: float = 1,
        by_row: bool = False,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a tilemap, with its cells as they are when the frame ends.

        `parallax` is how fast it scrolls: 1 with the world, 0 not at all. `repeat` tiles it without end.
        With `by_row`, each row is drawn at `depth` plus the y on which it stands.
        """
        place = complex(*checks.point("position", position)) + self._lag(parallax, (0, 0))
        self._emit.tilemap(tilemap, place, depth, tint, blend, repeat, scale, by_row)

    def level(
        self,
        level: Level,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        layers: str | Iterable[str | Layer] | None = None,
        parallax: bool = True,
        by_row: bool = False,
    ) -> None:
        """Draw a level's visible layers, or those named, each at `depth` plus its index.

        With `parallax=False` every layer lies where the editor exports it. With `by_row`, rows and objects are
        drawn at `depth` plus the y on which they stand, in place of their layer's index.
        """
        Level._check(level, self._emit.open_device())
        corner, moves = checks.point("position", position), parallax and self._parallax
        for layer in level._selected(layers):
            lag = self._lag(layer.parallax, np.add(layer.parallax_origin, corner)) if moves else 0
            own_depth = self._emit.depth(depth) + (level._row_depth(layer, self.view) if by_row else layer.index)
            scale = layer.parallax_scale if moves else 1
            layer._draw(self._emit, complex(*corner) + lag, own_depth, scale, by_row and not layer.backdrop)

    def world(
        self,
        world: World,
        pose: Pose,
        *,
        depth: float | None = None,
        position: Point = (0, 0),
        size: Point | None = None,
        fov: float = 90,
        smooth: bool = False,
    ) -> View:
        """Look into a Build world, over the whole screen or in a box of it, whatever the camera does.

        Change the result's `sprites` before the frame ends to draw others. `smooth` draws in filtered true colour.
        """
        return draw_world(self._emit, world, pose, depth, position, size, fov, smooth)

    def text(
        self,
        text: str,
        position: Point,
        *,
        font: Font | None = None,
        depth: float | None = None,
        color: Color = "white",
        anchor: Pair = 0,
        align: str = "left",
        wrap: float | None = None,
        line_spacing: float = 1,
        scale: float = 1,
        angle: float = 0,
        blend: str = "alpha",
        material: Material | None = None,
    ) -> None:
        """Draw text as sprites, one for each glyph. `anchor` is a fraction of the whole block.

        `wrap` is the block's width before `scale`. Lines are aligned within it: "left", "center" or "right".
        """
        emit = self._emit
        block = emit.font(font)._block(text, wrap, align, line_spacing)
        draw_text(emit, block, position, depth, color, anchor, scale, angle, blend, material)

    def rect(
        self,
        position: Point,
        size: Pair,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        radius: float = 0,
        angle: float = 0,
        anchor: Pair | None = None,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """A rectangle with corners of `radius`: filled, or a line `outline` wide just inside its edge.

        As with all shapes, its edges are hard unless it is `smooth`.
        """
        shapes.box(self._emit, position, size, depth, color, outline, radius, angle, anchor, smooth, blend)

    def rects(
        self,
        positions: Points,
        size: Numbers | Points,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        outline: Numbers = 0,
        radius: Numbers = 0,
        angle: Numbers = 0,
        anchor: Numbers | Points | None = None,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`rect` in bulk."""
        shapes.boxes(
            self._emit, Columns(), positions, size, depth, color, outline, radius, angle, anchor, smooth, blend
        )

    def circle(
        self,
        center: Point,
        radius: float,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        size = 2 * checks.number("radius", radius, 0)
        shapes.box(self._emit, center, size, depth, color, outline, shapes.ROUND, 0, 0.5, smooth, blend)

    def circles(
        self,
        centers: Points,
        radius: Numbers,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        outline: Numbers = 0,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`circle` in bulk."""
        columns = Columns()
        size = 2 * columns.numbers("radius", radius, 0)
        shapes.boxes(self._emit, columns, centers, size, depth, color, outline, shapes.ROUND, 0, 0.5, smooth, blend)

    def line(
        self,
        start: Point,
        end: Point,
        *,
        depth: float | None = None,
        color: Color = "white",
        width: float = 1,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """A straight line, cut square at its ends."""
        length, angle = shapes.polar(complex(*checks.point("end", end)) - complex(*checks.point("start", start)))
        size = length, checks.number("width", width, 0)
        shapes.box(self._emit, start, size, depth, color, 0, 0, angle, (0, 0.5), smooth, blend)

    def lines(
        self,
        starts: Points,
        ends: Points,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        width: Numbers = 1,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`line` in bulk."""
        shapes.lines(self._emit, starts, ends, depth, color, width, smooth, blend)

    def polygon(
        self,
        points: Points,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        closed: bool = True,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """Any polygon: filled, or a line `outline` wide centred on its edge, which need not be `closed`."""
        shapes.polygon(self._emit, points, depth, color, outline, closed, smooth, blend)

    def panel(
        self,
        image: Image,
        position: Point,
        size: Pair,
        *,
        border: int | tuple[int, int, int, int],
        depth: float | None = None,
        scale: float = 1,
        anchor: Pair = 0,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """A nine-slice: the image stretched to `size` but for its `border` (left, top, right, bottom).

        The border is in the image's pixels, and is drawn `scale` times as large.
        """
        shapes.panel(self._emit, image, position, size, border, depth, scale, anchor, tint, blend)

    def _lag(self, parallax: Pair, origin: Point) -> complex:
        """How far a layer that scrolls more slowly than the world has been carried along by the camera."""
        across, down = checks.pair("parallax", parallax)
        if not self._parallax:
            return 0
        x, y = self._emit.space.projection.center
        return complex((1 - across) * (x - origin[0]), (1 - down) * (y - origin[1]))

    def _end(self) -> None:
        self._plain = self._emit.device = self.screen._emit.device = None
