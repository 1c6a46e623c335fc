"""The frame's methods for sprites, panels and canvases."""

from collections.abc import Sequence
from struct import error as PackError
from typing import TypedDict, Unpack

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color
from renderer.base.keywords import check_keywords, checks_own_keywords
from renderer.base.rect import Rect
from renderer.drawlist.columns import Colors, Columns, Flags, Integers, Numbers, Points
from renderer.drawlist.draw_list import pack_placed
from renderer.drawlist.key import Rank, state_word
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.quads import Quads, add_quad, add_quads
from renderer.features.sprites.panels import nine_slice
from renderer.resources.image import Image, SlidingImage
from renderer.resources.shaders import Material


class SpriteStyle(TypedDict, total=False):
    """The keywords of `Frame.sprite`."""

    size: Pair | None  # by default the image's own
    scale: Pair | None  # multiplies the size
    angle: float
    anchor: Pair | None  # the fraction of it that lands on the position, and the pivot; by default the top left
    flip_x: bool  # flips stay inside the rectangle
    flip_y: bool
    tint: Color | None
    blend: str  # "alpha", "add", "multiply" or "erase"
    material: Material | None


class SpriteCalls(FrameCalls):
    """The part of `Frame` that draws images."""

    __slots__ = ()

    @checks_own_keywords
    def sprite(
        self, image: Image, position: Point, *, depth: float | None = None, **style: Unpack[SpriteStyle]
    ) -> None:
        """Draw an image with its top left at `position`. A greater `depth` is drawn later, and so in front.

        `size` replaces the image's own, and `scale` multiplies that; each is a number or an (x, y) pair. `anchor` is
        the fraction of the image that lands on `position`: 0.5 is its centre, and (0.5, 1) its feet. `angle` turns it
        about that point, in degrees clockwise. `flip_x` and `flip_y` mirror it inside its rectangle.

        `tint` multiplies its colour and alpha. `blend` is "alpha", "add", "multiply" or "erase". A `material` from
        `Renderer.load_material` colours its pixels with a shader.
        """
        # The hottest path of all, so it is written out here. Python looks up every keyword's default on every call,
        # which for nine would cost a third of a plain sprite.
        try:
            if not style and image._usable_on is self._plain_on:
                x, y = position
                self._stage(pack_placed(self._depth if depth is None else depth, x - self._x, y - self._y, image._tail))
                return  # NaNs are found in bulk
        except (AttributeError, TypeError, ValueError, OverflowError, PackError):
            pass  # the full path names the fault
        try:
            add_quad(self._recorder, image, position, self._depth if depth is None else depth, **style)
        except TypeError:
            check_keywords("sprite", style, ["depth", *SpriteStyle.__annotations__])
            raise

    def sprites(
        self,
        images: Image | Sequence[Image],
        positions: Points,
        *,
        index: Integers | None = None,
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
        """Draw many sprites at once, one for each row of the (N, 2) array `positions`.

        `images` is one image, or a list from which `index` picks one for each sprite. The other arguments are those of
        `sprite`. A number or a tuple is one value for all sprites, and an array or a list has one for each; `blend` and
        `material` are always for all.
        """
        recorder = self._recorder
        quads = Quads(
            images=images,
            positions=positions,
            index=index,
            depth=depth,
            size=size,
            scale=scale,
            angle=angle,
            anchor=anchor,
            flip_x=flip_x,
            flip_y=flip_y,
            tint=tint,
        )
        flags = recorder.flags(blend)
        state = state_word(Rank.IMAGES, recorder.use_material(material))
        add_quads(recorder, quads, Columns(), flags=flags, state=state)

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
        """Draw an image stretched to `size` without stretching its border, as for a button: a nine-slice.

        `border` is in the image's pixels: one number, or (left, top, right, bottom). It is drawn `scale` times as
        large. The other arguments are those of `sprite`.
        """
        recorder = self._recorder
        Image._check(image, recorder.open_device())
        x, y = checks.point("position", position)
        width, height = (checks.number("size", side, 0) for side in checks.pair("size", size))
        across, down = checks.pair("anchor", anchor)
        whole = Rect(x - across * width, y - down * height, width, height)
        for piece, rect in nine_slice(image, whole, border, checks.positive("scale", scale)):
            add_quad(recorder, piece, rect.position, recorder.depth(depth), size=rect.size, tint=tint, blend=blend)

    def canvas(
        self,
        canvas: SlidingImage,
        position: Point = (0, 0),
        *,
        scale: float = 1,
        depth: float | None = None,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """Draw a canvas from `Renderer.make_canvas`, with its top left at `position` and `scale` times as large.

        A canvas can be given to `sprite` too, but only this call moves one that glides by the fraction of a pixel that
        is due. The other arguments are those of `sprite`.
        """
        recorder = self._recorder
        x, y = checks.point("position", position)
        scale = checks.positive("scale", scale)
        SlidingImage._check(canvas, recorder.open_device())
        corner = x - canvas._slid.real * scale, y - canvas._slid.imag * scale
        with self.clip((x, y, canvas.width * scale, canvas.height * scale)):
            add_quad(recorder, canvas._whole, corner, recorder.depth(depth), scale=scale, tint=tint, blend=blend)
