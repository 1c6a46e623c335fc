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

_PLAIN_SCALE = 1
_NONE = 0


class TextCalls(FrameCalls):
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
        """Draw text as sprites, one for each glyph. `anchor` is a fraction of the whole block.

        `wrap` is the block's width before `scale`. Lines are aligned within it: "left", "center" or "right".
        """
        recorder = self._recorder
        device = recorder.open_device()
        if font is None:
            font = recorder.context.shared(_default_font)
        Font._check(font, device)
        block = font._block(text, wrap, align, line_spacing)

        corner = complex(*checks.point("position", position)) - recorder.space.origin
        turn = 1 + 0j
        if not (scale is _PLAIN_SCALE and angle is anchor is _NONE):  # most labels have none of these to check
            scale = checks.number("scale", scale, -1e6, 1e6)
            angle = checks.number("angle", angle) % 360
            turn = cmath.rect(scale, math.radians(angle))
            across, down = checks.pair("anchor", anchor)
            corner -= complex(round(across * block.size[0]), round(down * block.size[1])) * turn
        state = IMAGE_STATE if material is None else state_word(Rank.IMAGES, recorder.use_material(material))
        style = recorder.depth(depth), scale, angle, to_word(color), recorder.flags(blend), state
        recorder.frame.gathered(GlyphRuns).add(recorder.draw_list, block, corner, turn, style)


def _default_font(context: DrawContext) -> Font:
    return load_font(context.atlas, None, size=16, antialias=True, smooth=False)
