"""TrueType and OpenType fonts."""

import io
import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import uharfbuzz
from PIL import Image, ImageDraw, ImageFont

from renderer.base.errors import AssetError
from renderer.formats.fonts.characters import is_invisible
from renderer.formats.fonts.color_glyphs import color_glyph
from renderer.formats.fonts.numbered_glyphs import character_for, with_numbered_glyphs
from renderer.formats.fonts.typeface import BLANK, JOINING_CONTEXT, Glyph, GlyphKey, Run, ShapedGlyph, white_ink

MAX_GLYPH_SIDE = 8192
_OUTLINE_TABLES = "glyf", "CFF ", "CFF2"
_NO_GLYPH = 0xFFFF  # which no font has, since numbers start at 0
_ANY_SCRIPT = "Zyyy"  # digits, punctuation and symbols, as ISO 15924 names them
# These scripts read rightly without ligatures, and their letters can then be coloured and revealed one by one.
_SCRIPTS_WITHOUT_LIGATURES = _ANY_SCRIPT, "Latn", "Grek", "Cyrl", "Armn", "Geor"
_NO_LIGATURES = {"liga": False, "clig": False, "calt": False}


class OutlineFace:
    """HarfBuzz chooses and places the glyphs, and Pillow draws them.

    Pillow could do both, but only on machines that happen to have FriBiDi, and text must come out the same everywhere.
    """

    distance_range = 0.0

    def __init__(self, data: bytes, path: Path, size: float, antialias: bool) -> None:
        face = uharfbuzz.Face(data)
        self._data = data
        self._path = path
        self._size = size
        self._shaper = uharfbuzz.Font(face)
        self._pixels_per_unit = size / face.upem
        self._mode = "L" if antialias else "1"
        self.has_color: bool = face.has_color_layers or face.has_color_paint or face.has_color_png

        extents = self._shaper.get_font_extents("ltr")
        self._by_character: ImageFont.FreeTypeFont | None = None  # which a font of nothing but pictures lacks
        if not face.has_color_png:
            self._by_character = self._open(data)
        elif any(face.reference_table(tag).data for tag in _OUTLINE_TABLES):
            self._by_character = self._by_number
        if not face.glyph_count:
            raise AssetError(f"{path}: this is not a TrueType or OpenType font; convert it to .ttf or .otf")
        if self._by_character:
            self.ascent, self.descent = self._by_character.getmetrics()
        else:
            self.ascent = math.ceil(extents.ascender * self._pixels_per_unit)
            self.descent = math.ceil(-extents.descender * self._pixels_per_unit)
        self.line_height = self.ascent + self.descent
        if extents.line_gap > 0:  # both are rounded up, which may have made room for a small gap already
            with_gap = (extents.ascender - extents.descender + extents.line_gap) * self._pixels_per_unit
            self.line_height = max(self.line_height, round(with_gap))

    def has(self, character: str) -> bool:
        """Whether it has a glyph of its own for this."""
        return bool(self._shaper.get_nominal_glyph(ord(character)))

    def glyph(self, key: GlyphKey) -> Glyph:
        """Draw a glyph in its own colours if it has any, and otherwise in white."""
        if isinstance(key, str) and key.isspace():
            return BLANK
        try:
            if self.has_color:
                number = key if isinstance(key, int) else self._shaper.get_nominal_glyph(ord(key)) or 0
                if colored := color_glyph(self._shaper, number, self._pixels_per_unit, self.ascent, MAX_GLYPH_SIDE):
                    return colored
            if self._by_character is None:
                return BLANK
            if isinstance(key, str):
                return self._draw(self._by_character, key)
            return self._draw(self._by_number, character_for(key))
        except (OSError, ValueError, AssetError) as error:
            name = f"the glyph for {key!r}" if isinstance(key, str) else f"glyph {key}"
            raise AssetError(f"{self._path}: {name} is broken: {error}") from None

    def step(self, character: str, following: str) -> float:
        """How far the pen moves, with kerning."""

        def width(text: str) -> int:
            buffer = _buffer("ltr", next(filter(None, map(_script_of, text)), _ANY_SCRIPT))
            buffer.add_codepoints(list(map(ord, text)))
            uharfbuzz.shape(self._shaper, buffer, _NO_LIGATURES)
            return sum(position.x_advance for position in buffer.glyph_positions or ())

        following_width = width(following) if following else 0
        return self._advance(width(character + following) - following_width)

    def shape(self, run: Run) -> list[ShapedGlyph]:
        """The glyphs of a run, from left to right."""
        codes = list(map(ord, run.context))
        parts = [self._shape_part(run, codes, *part) for part in _by_script(run)]
        return [glyph for part in (reversed(parts) if run.is_right_to_left else parts) for glyph in part]

    def _shape_part(self, run: Run, codes: list[int], start: int, stop: int, script: str) -> list[ShapedGlyph]:
        first = max(start - JOINING_CONTEXT, 0)
        buffer = _buffer("rtl" if run.is_right_to_left else "ltr", script)
        buffer.add_codepoints(codes[first : stop + JOINING_CONTEXT], start - first, stop - start)
        are_emoji = script == _ANY_SCRIPT and self.has_color
        has_ligatures = are_emoji or script not in _SCRIPTS_WITHOUT_LIGATURES
        uharfbuzz.shape(self._shaper, buffer, {} if has_ligatures else _NO_LIGATURES)
        glyphs = []
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if info.codepoint == _NO_GLYPH:
                continue
            at = first + info.cluster
            key: GlyphKey = info.codepoint
            if key == (self._shaper.get_nominal_glyph(codes[at]) or 0):
                key = run.context[at]  # so that it shares its picture with text that is not shaped
                if is_invisible(key):  # a control character, which HarfBuzz would show
                    continue
            offset = complex(position.x_offset, -position.y_offset) * self._pixels_per_unit
            glyphs.append(ShapedGlyph(key, at - run.start, self._advance(position.x_advance), offset))
        return glyphs

    def _advance(self, units: int) -> float:
        pixels = units * self._pixels_per_unit
        return float(pixels if self._mode == "L" else round(pixels))  # without antialiasing, gaps must be even

    @cached_property
    def _by_number(self) -> ImageFont.FreeTypeFont:
        return self._open(with_numbered_glyphs(self._data, self._shaper))

    def _open(self, data: bytes) -> ImageFont.FreeTypeFont:
        try:
            return ImageFont.truetype(io.BytesIO(data), self._size, layout_engine=ImageFont.Layout.BASIC)
        except (OSError, ValueError) as error:
            raise AssetError(f"{self._path}: cannot read it as a TrueType or OpenType font: {error}") from None

    def _draw(self, font: ImageFont.FreeTypeFont, character: str) -> Glyph:
        left, top, right, bottom = map(int, font.getbbox(character, self._mode))
        if right <= left or bottom <= top:
            return BLANK
        if max(right - left, bottom - top) > MAX_GLYPH_SIDE:
            raise ValueError(f"it is larger than the limit of {MAX_GLYPH_SIDE} pixels a side")
        ink = Image.new("L", (right - left + 2, bottom - top + 2))  # a clear rim keeps filtered edges soft
        pen = ImageDraw.Draw(ink)
        pen.fontmode = self._mode
        pen.text((1 - left, 1 - top), character, font=font, fill=255)
        return Glyph(white_ink(np.asarray(ink)), (left - 1, top - 1))


def _buffer(direction: str, script: str) -> uharfbuzz.Buffer:
    """Its language is left unset. HarfBuzz would guess that from the machine's locale."""
    buffer = uharfbuzz.Buffer()
    buffer.direction = direction
    buffer.script = script
    buffer.invisible_glyph = _NO_GLYPH
    return buffer


def _by_script(run: Run) -> Iterator[tuple[int, int, str]]:
    """The start, stop and script of each part of a run. Spaces, marks and the like go with the letters before them."""
    start = run.start
    script = None
    for at, own in enumerate(map(_script_of, run.context[run.start : run.stop]), run.start):
        if own and script and own != script:
            yield start, at, script
            start = at
        script = own or script
    yield start, run.stop, script or _ANY_SCRIPT


@lru_cache(maxsize=1 << 14)
def _script_of(character: str) -> str | None:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
