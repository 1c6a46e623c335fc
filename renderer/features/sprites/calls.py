"""The frame's methods for sprites, panels and canvases."""

from collections.abc import Sequence
from struct import error as PackError
from typing import Never

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color, to_bytes
from renderer.base.keywords import NOT_GIVEN, checks_own_keywords, refuse_extra_arguments
from renderer.base.rect import Rect
from renderer.base.tile_flags import FLIP_X, FLIP_Y
from renderer.drawlist.anchored import ANCHORED, pack_anchored, pack_size_and_word
from renderer.drawlist.columns import Colors, Columns, Flags, Integers, Numbers, Points
from renderer.drawlist.draw_list import pack_placed
from renderer.drawlist.key import Rank, state_word
from renderer.drawlist.rows import BLEND_FLAGS, STYLED
from renderer.engine.frame_calls import NOT_A_TINT, FrameCalls
from renderer.engine.quads import Quads, add_quad, add_quads, as_pair, scaled_size
from renderer.features.sprites.panels import nine_slice
from renderer.resources.image import Image, SlidingImage
from renderer.resources.shaders import Material

_ALPHA = "alpha"  # the default blend, which `is` finds soonest
_TOP_LEFT = 0.0, 0.0
_PLAIN_SCALES = 1, 2, 3, 4  # the usual ones for pixel art. Any other counts as a style, and misses the linear path


class SpriteCalls(FrameCalls):
    """The part of `Frame` that draws images."""

    __slots__ = ()

    @checks_own_keywords
    def sprite(
        self,
        image: Image,
        position: Point,
        _keywords_follow: object = NOT_GIVEN,
        depth: float | None = None,
        size: Pair | None = None,
        scale: Pair | None = None,
        angle: float = 0,
        anchor: Pair | None = None,
        flip_x: bool = False,
        flip_y: bool = False,
        tint: Color | None = None,
        blend: str = _ALPHA,
        material: Material | None = None,
        **unknown: Never,
    ) -> None:
        """Draw an image with its top left at `position`. A greater `depth` is drawn later, and so in front.

        `size` replaces the image's own, and `scale` multiplies that; each is a number or an (x, y) pair. `anchor` is
        the fraction of the image that lands on `position`: 0.5 is its centre, and (0.5, 1) its feet. `angle` turns it
        about that point, in degrees clockwise. `flip_x` and `flip_y` mirror it inside its rectangle.

        `tint` multiplies its colour and alpha. `blend` is "alpha", "add", "multiply" or "erase". A `material` from
        `Renderer.load_material` colours its pixels with a shader.
        """
        # The hottest path of all, so it is written out here, and trusts its arguments. NaNs are found in bulk. It has
        # no `*`, since Python looks up a keyword-only default on every call, which would add a quarter to a sprite.
        try:
            if material is None and _keywords_follow is NOT_GIVEN and not unknown and image._usable_on is self._open_on:
                x, y = position
                if depth is None:
                    depth = self._depth
                if size is None and scale is None and blend is _ALPHA and not flip_y and not self._space_flag:
                    if tint is None and anchor is None and angle == 0 and not flip_x:
                        self._stage(pack_placed(depth, x - self._x, y - self._y, image._tail))
                        return
                    size_and_word = image._anchored_flipped if flip_x else image._anchored
                else:
                    word = image._word | self._space_flag | ANCHORED | BLEND_FLAGS[blend]
                    if size is not None or not (scale is None or (type(scale) is int and scale in _PLAIN_SCALES)):
                        word |= STYLED
                    word |= (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
                    size_and_word = pack_size_and_word(*scaled_size(image, size, scale), word)
                if tint is not self._tint:
                    self._use_tint(tint)
                across, down = anchor if type(anchor) is tuple else _TOP_LEFT if anchor is None else as_pair(anchor)
                if not -1e4 < angle < 1e4:
                    angle %= 360  # before float32 loses its last digits
                x = x - self._x
                y = y - self._y
                self._stage(pack_anchored(depth, x, y, angle, across, down, self._tint_bytes, size_and_word))
                return
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError, PackError):
            pass  # the full path names the fault
        if unknown or _keywords_follow is not NOT_GIVEN:
            refuse_extra_arguments(SpriteCalls.sprite, unknown)
        add_quad(
            self._recorder, image, position, self._depth if depth is None else depth, size=size, scale=scale,
            angle=angle, anchor=anchor, flip_x=flip_x, flip_y=flip_y, tint=tint, blend=blend, material=material,
        )  # fmt: skip

    def _use_tint(self, tint: Color | None) -> None:
        """Keep the last tint packed, since a run of sprites often shares one. A list or an array may change."""
        self._tint_bytes = b"\xff" * 4 if tint is None else to_bytes(tint, "tint")
        self._tint = tint if tint is None or type(tint) is tuple or type(tint) is str else NOT_A_TINT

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
