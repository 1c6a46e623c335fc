"""The calls that draw. Units are pixels, x right and y down; angles are degrees clockwise."""

from collections.abc import Iterable, Sequence
from struct import error as PackError
from typing import TypeAlias, TypedDict, Unpack

import numpy as np

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import Color, to_rgba
from renderer.drawing.emitter import MAX_TILT, Emitter, surface_word
from renderer.drawing.image import Image
from renderer.drawing.level import Level
from renderer.drawing.shaders import Liquid, Material
from renderer.drawing.tilemap import Tilemap
from renderer.drawlist.calls import pack_placed
from renderer.drawlist.columns import Columns
from renderer.rect import Rect

TOP = 10_000_000.0
SPARK_BLUE = "#78c4ff"

Pair: TypeAlias = float | Point  # one number stands for both axes
Numbers: TypeAlias = float | Sequence[float] | Array
Points: TypeAlias = Point | Sequence[Point]
Flags: TypeAlias = bool | Sequence[bool] | Array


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

    __slots__ = ("_depth", "_emit", "_parallax", "_plain", "_stage", "_x", "_y", "screen")

    def __init__(self, emitter: Emitter, screen: "Frame | None", *, parallax: bool) -> None:
        self._emit = emitter
        self._parallax = parallax
        self.screen: Frame = screen or self  # the same calls, in screen pixels whatever the camera does
        # What a plain sprite needs, each one lookup away.
        self._plain = None if emitter.space.flag else emitter.device  # an image's ready-made bytes suit the world
        self._stage = emitter.calls.stage
        self._depth = emitter.default_depth
        self._x, self._y = emitter.space.origin.real, emitter.space.origin.imag

    @property
    def time(self) -> float:
        return self._emit.job.time

    @property
    def view(self) -> Rect:
        """The world rectangle in sight; under a turned camera, the upright one around it."""
        return self._emit.space.projection.view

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
        self._emit.sprite(image, position, depth, **style)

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
        tint: Color | Sequence[Sequence[int]] | None = None,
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
    ) -> None:
        """Put liquid in a rectangle of `size`, or in the shape of an image's alpha, placed as a sprite is.

        `fill` keeps that share of the mask's height, from the bottom, under a surface that stays level however
        the mask is turned. `tilt` turns the surface about its middle.
        """
        emit = self._emit
        extra = surface_word(checks.number("fill", fill, 0, 1), checks.number("tilt", tilt, -MAX_TILT, MAX_TILT))
        emit.sprite(
            emit.mask_image(image, size), position, emit.depth(depth), size, scale, angle, anchor, flip_x, flip_y, tint,
            _as=(emit.mask_state(liquid), extra),
        )  # fmt: skip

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
        tint: Color | Sequence[Sequence[int]] | None = None,
        fill: Numbers = 1,
        tilt: Numbers = 0,
    ) -> None:
        """`mask` in bulk."""
        emit, columns = self._emit, Columns()
        extra = surface_word(columns.numbers("fill", fill, 0, 1), columns.numbers("tilt", tilt, -MAX_TILT, MAX_TILT))
        shapes, flags, state = emit.mask_image(image, size), emit.space.flag, emit.mask_state(liquid)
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
        color: Color | Sequence[Sequence[int]] = SPARK_BLUE,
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
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a tilemap, with its cells as they are when the frame ends.

        `parallax` is how fast it scrolls: 1 with the world, 0 not at all. `repeat` tiles it without end.
        """
        place = complex(*checks.point("position", position)) + self._lag(parallax, (0, 0))
        self._emit.tilemap(tilemap, place, depth, tint, blend, repeat)

    def level(
        self,
        level: Level,
        position: Point = (0, 0),
        *,
        depth: float | None = None,
        layers: str | Iterable[str] | None = None,
        parallax: bool = True,
    ) -> None:
        """Draw a level's visible layers, or those named, each at `depth` plus its index.

        With `parallax=False` every layer lies where the editor exports it.
        """
        Level._check(level, self._emit.open_device())
        base, corner = self._emit.depth(depth), complex(*checks.point("position", position))
        origin = np.add(level.parallax_origin, position)
        for layer in level._selected(layers):
            place = corner + complex(*checks.point("offset", layer.offset))
            place += self._lag(layer.parallax, origin) if parallax else 0
            *rgb, alpha = to_rgba(layer.tint, "tint")
            opacity = alpha * checks.number("opacity", layer.opacity, 0, 1)
            if layer.tilemap:
                tint = *rgb, round(opacity)
                self._emit.tilemap(layer.tilemap, place, base + layer.index, tint, layer.blend, layer.repeat)
            if pictures := layer._pictures:
                tints = np.full((len(pictures.index), 4), (*rgb, 0), np.uint8)
                tints[:, 3] = np.rint(pictures.opacity * opacity)
                self.sprites(
                    pictures.images(self.time),
                    pictures.center + (place.real, place.imag),
                    index=pictures.index,
                    depth=base + layer.index,
                    size=pictures.size,
                    angle=pictures.angle,
                    anchor=0.5,
                    flip_x=pictures.flip_x,
                    flip_y=pictures.flip_y,
                    tint=tints,
                    blend=layer.blend,
                )

    def _lag(self, parallax: Pair, origin: Point) -> complex:
        """How far a layer that scrolls more slowly than the world has been carried along by the camera."""
        across, down = checks.pair("parallax", parallax)
        if not self._parallax:
            return 0
        x, y = self._emit.space.projection.center
        return complex((1 - across) * (x - origin[0]), (1 - down) * (y - origin[1]))

    def _end(self) -> None:
        self._plain = self._emit.device = self.screen._emit.device = None
