"""Masks of liquid, and sparks."""

from collections.abc import Sequence

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import Color
from renderer.drawing.call_writer import MAX_TILT, surface_word
from renderer.drawing.calls.base import Calls, Colors, Flags, Numbers, Pair, Points
from renderer.drawing.image import Image
from renderer.drawing.shaders import Liquid
from renderer.drawlist.columns import Columns

SPARK_BLUE = "#78c4ff"


class LiquidCalls(Calls):
    __slots__ = ()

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
