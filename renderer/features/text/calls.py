"""The frame's method for text."""

import cmath
import math
from typing import Never

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import WHITE_WORD, Color, to_word
from renderer.base.keywords import NOT_GIVEN, checks_own_keywords, refuse_extra_arguments
from renderer.drawlist.columns import Points
from renderer.drawlist.key import IMAGE_STATE, Rank, state_word
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_calls import FrameCalls
from renderer.features.text.font import Font
from renderer.features.text.glyph_runs import GlyphRuns
from renderer.features.text.span import Text, as_spans
from renderer.features.text.styled_text import checked_backing, styled_lines
from renderer.resources.shaders import Material

# The defaults of `text`. Testing for them with `is` lets a plain label skip their checks.
_ONE = 1
_ZERO = 0
_WHITE = "white"


class TextCalls(FrameCalls):
    """The part of `Frame` that draws text."""

    __slots__ = ()

    @checks_own_keywords
    def text(
        self,
        text: Text,
        position: Point,
        _keywords_follow: object = NOT_GIVEN,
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
        reveal: float | None = None,
        offsets: Points | None = None,
        outline: float = 0,
        outline_color: Color = "black",
        shadow: Pair | None = None,
        shadow_color: Color = "black",
        **unknown: Never,
    ) -> None:
        """Draw text, with the top left of its block at `position`. Without a `font`, it is 16-pixel Source Sans Pro.

        `text` is a string, or a list of strings and `Span`s. The alpha of `color` fades all of it.

        `anchor` is the fraction of the block that lands on `position` instead: 0.5 centres it. `scale`, and `angle` in
        degrees clockwise, work about that point.

        Lines break at newlines, and to fit `wrap` if you give one: the block's width before `scale`. `align` places the
        lines within the block: "left", "center" or "right". `line_spacing` multiplies the font's line height.

        `reveal` shows only that many characters, each where it is in the whole text. `offsets` has an (x, y) by which
        to move each character. `outline` is the width of a border around the letters, and `shadow` the (x, y) offset of
        a copy behind them. All are in pixels before `scale`, and none changes the block's size.

        Each glyph is a sprite, and takes `depth`, `blend` and `material` as one does.
        """
        # Labels come by the hundred, so plain text takes the shortest way, and as in `sprite` there is no `*`.
        if unknown or _keywords_follow is not NOT_GIVEN:
            refuse_extra_arguments(TextCalls.text, unknown)
        recorder = self._recorder
        if font is None:
            recorder.open_device()
            font = recorder.context.shared(_default_font)
        elif type(font) is not Font or font._usable_on is not recorder.device:
            Font._check(font, recorder.open_device())
        plain = None
        if type(text) is str and reveal is None and offsets is None:
            plain = font._plain_block(text, wrap, align, line_spacing, None)
        if plain:
            lines, size = plain
        else:
            spans = as_spans(text)
            block = font._shaped_block(spans, wrap, align, line_spacing)
            size = block.size

        x, y = checks.point("position", position)
        corner = complex(x - self._x, y - self._y)
        turn = 1 + 0j
        if scale is not _ONE or angle is not _ZERO:
            scale = checks.number("scale", scale, -1e6, 1e6)
            angle = 0 if angle is _ZERO else checks.number("angle", angle) % 360
            turn = cmath.rect(scale, math.radians(angle))
        if anchor is not _ZERO:
            across, down = checks.point("anchor", anchor) if type(anchor) is tuple else checks.pair("anchor", anchor)
            width, height = size
            corner -= complex(round(across * width), round(down * height)) * turn
        state = IMAGE_STATE if material is None else state_word(Rank.IMAGES, recorder.use_material(material))
        flags = self._space_flag if blend == "alpha" else recorder.flags(blend)
        depth = self._depth if depth is None else checks.number("depth", depth)
        tint = WHITE_WORD if color is _WHITE else to_word(color)
        backing = None
        if outline is not _ZERO or shadow is not None:
            backing = checked_backing(
                tint, outline=outline, outline_color=outline_color, shadow=shadow, shadow_color=shadow_color
            )

        runs = recorder.frame.gathered(GlyphRuns)
        draw_list = recorder.draw_list
        if not plain:
            for line, own_tint in styled_lines(block, spans, tint, backing, reveal=reveal, offsets=offsets):
                runs.add(draw_list, [line], corner, turn, (depth, scale, angle, own_tint, flags, state, False))
            return
        rounds = font._is_on_whole_pixels
        if backing and (silhouettes := font._plain_block(str(text), wrap, align, line_spacing, backing.growth)):
            for shift, own_tint in backing.copies:
                style = depth, scale, angle, own_tint, flags, state, rounds
                runs.add(draw_list, silhouettes[0], corner + shift * turn, turn, style)
        runs.add(draw_list, lines, corner, turn, (depth, scale, angle, tint, flags, state, rounds))


def _default_font(context: DrawContext) -> Font:
    from renderer.features.text.loading import default_font_file, read_face

    file = default_font_file()
    face, _ = read_face(file, size=16, antialias=True)
    return Font(context.atlas, face, file.name, smooth=False)
