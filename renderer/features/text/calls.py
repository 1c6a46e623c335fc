"""The frame's method for text."""

import cmath
import math

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color, to_word
from renderer.drawlist.key import IMAGE_STATE, Rank, state_word
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_calls import FrameCalls
from renderer.features.text.font import Font, load_font
from renderer.features.text.glyph_runs import GlyphRuns
from renderer.resources.shaders import Material

# The defaults of `text`. Testing for them with `is` lets a plain label skip their checks.
_ONE = 1
_ZERO = 0


class TextCalls(FrameCalls):
    """The part of `Frame` that draws text."""

    __slots__ = ()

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
        """Draw text, with the top left of its block at `position`. Without a `font`, it is 16-pixel Source Sans Pro.

        `anchor` is the fraction of the block that lands on `position` instead: 0.5 centres it. `scale`, and `angle` in
        degrees clockwise, work about that point.

        Lines break at newlines, and to fit `wrap` if you give one: the block's width before `scale`. `align` places the
        lines within the block: "left", "center" or "right". `line_spacing` multiplies the font's line height.

        Each glyph is a sprite, and takes `depth`, `blend` and `material` as one does.
        """
        recorder = self._recorder
        if font is None:
            recorder.open_device()
            font = recorder.context.shared(_default_font)
        elif type(font) is not Font or font._usable_on is not recorder.device:
            Font._check(font, recorder.open_device())
        block = font._block(text, wrap, align, line_spacing)

        x, y = checks.point("position", position)
        corner = complex(x - self._x, y - self._y)
        turn = 1 + 0j
        if scale is not _ONE or angle is not _ZERO:
            scale = checks.number("scale", scale, -1e6, 1e6)
            angle = 0 if angle is _ZERO else checks.number("angle", angle) % 360
            turn = cmath.rect(scale, math.radians(angle))
        if anchor is not _ZERO:
            across, down = checks.point("anchor", anchor) if type(anchor) is tuple else checks.pair("anchor", anchor)
            width, height = block.size
            corner -= complex(round(across * width), round(down * height)) * turn
        state = IMAGE_STATE if material is None else state_word(Rank.IMAGES, recorder.use_material(material))
        flags = self._space_flag if blend == "alpha" else recorder.flags(blend)
        style = (
            self._depth if depth is None else checks.number("depth", depth),
            scale,
            angle,
            to_word(color),
            flags,
            state,
        )
        recorder.frame.gathered(GlyphRuns).add(recorder.draw_list, block, corner, turn, style)


def _default_font(context: DrawContext) -> Font:
    return load_font(context.atlas, None, size=16, antialias=True, smooth=False)
