"""Fonts, which lay text out and keep the results.

Most text is plain: one font, and one glyph for each character. That is laid out here, with no Python code for each
character. All else goes to `ShapedBlock`, which gives the same result for plain text, but is several times slower.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakSet

from renderer.base import checks
from renderer.base.color import WHITE_WORD
from renderer.base.errors import ArgumentError
from renderer.drawlist.draw_list import pack_call
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.rows import STYLED
from renderer.features.text.glyph_runs import StagedLine, TextBlock
from renderer.features.text.glyph_store import GlyphStore
from renderer.features.text.span import Span, Text, as_spans
from renderer.features.text.unicode_rules import are_simple_lines
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image
from renderer.resources.resource import Resource

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper as Cache

    from renderer.features.text.paragraph import Piece
    from renderer.features.text.shaped_block import ShapedBlock
    from renderer.features.text.text_layout import TextLayout
    from renderer.formats.fonts.typeface import Typeface

ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}
MAX_CHARACTERS = 1 << 20
_MAX_LABEL_LENGTH = 255
_SHORT_TEXT = 512  # characters, each of which takes about 60 bytes when laid out
_SHAPED_WEIGHT = 8  # a shaped character takes about that many times more
_KEPT_SHORT_TEXTS = 512

Block = TypeVar("Block")


class Font(Resource):
    """A typeface at one size, to pass to `Frame.text`. Load it with `Renderer.load_font` or `Renderer.load_grid_font`.

    `line_height` is the distance in pixels from one line to the next. Use `measure` to find how much room a text takes,
    and `layout` to find where each of its characters lies.
    """

    def __init__(self, atlas: Atlas, face: Typeface, name: str, smooth: bool, fallbacks: Sequence[Font] = ()) -> None:
        super().__init__(atlas.device, name)
        self._glyphs = GlyphStore(atlas, face, name, smooth, self._activate)
        self._fallbacks: list[Font] = list(
            dict.fromkeys(each for font in fallbacks for each in (font, *font._fallbacks))
        )
        self._glyphs.fallbacks = [font._glyphs for font in self._fallbacks]
        self._plain_blocks = _caches_by_length(self._lay_out_plain)
        self._shaped_blocks = _caches_by_length(self._lay_out_shaped)
        self._users: WeakSet[Font] = WeakSet()  # those whose caches may hold its glyphs
        self._note_use_of(self)
        self._use_face(face)
        self._on_release(self._forget_glyphs)
        if face.distance_range:  # which has a shader variant of its own
            self._offer_for_warm_up()

    def measure(self, text: Text, *, wrap: float | None = None, line_spacing: float = 1) -> tuple[float, float]:
        """The size of a text in pixels: the width of its longest line, and the height of all its lines.

        `wrap` and `line_spacing` are those that you would give `Frame.text`.
        """
        lines = self._plain_lines(text, _checked_wrap(wrap))
        if lines is None:
            block = self._shaped_block(as_spans(text), wrap, "left", line_spacing)
            return block.widest, block.size[1]
        width = max(round(self._glyphs.pens(line)[-1]) for line in lines)
        return width, self._height(len(lines), checks.number("line_spacing", line_spacing, 0))

    def lines(self, text: Text, *, wrap: float | None = None) -> list[str]:
        """Split a text into the lines that `Frame.text` would draw, to fit a width of `wrap` pixels if there is one.

        Each is in the order in which it was written, whatever its direction. An image is the character U+FFFC.
        """
        lines = self._plain_lines(text, _checked_wrap(wrap))
        if lines is None:
            block = self._shaped_block(as_spans(text), wrap, "left", 1)
            return [line.paragraph.line_text(line.start, line.stop) for line in block.lines]
        return lines

    def layout(
        self, text: Text, *, wrap: float | None = None, align: str = "left", line_spacing: float = 1
    ) -> TextLayout:
        """Where each character lies when `Frame.text` is given the same arguments: for carets and effects."""
        from renderer.features.text.text_layout import TextLayout

        return TextLayout(self._shaped_block(as_spans(text), wrap, align, line_spacing))

    def _plain_block(
        self, text: str, wrap: float | None, align: str, line_spacing: float, growth: float | None
    ) -> TextBlock | None:
        """The text; or with a `growth`, its silhouette, grown by that many pixels. None if it is not plain."""
        width = None if wrap is None else checks.positive("wrap", wrap)
        share = ALIGNS[align if type(align) is str and align == "left" else checks.choice("align", align, ALIGNS)]
        is_single_spaced = type(line_spacing) is int and line_spacing == 1  # the default, which needs no check
        spacing = 1.0 if is_single_spaced else checks.number("line_spacing", line_spacing, 0)
        cache = self._plain_blocks[0 if len(text) < _SHORT_TEXT else _cache_number(_checked_length(len(text)))]
        return cache(text, width, share, spacing, growth)

    def _lay_out_plain(
        self, text: str, wrap: float | None, share: float, spacing: float, growth: float | None
    ) -> TextBlock | None:
        """`share` is how much of each line's spare width goes to its left."""
        glyphs = self._glyphs
        call_of = (glyphs.calls if growth is None else glyphs.silhouettes[growth]).__getitem__
        is_label = wrap is None and text.isascii() and text.isprintable() and len(text) <= _MAX_LABEL_LENGTH
        if is_label and self._has_plain_ascii:
            # A short cut for labels that keep changing, such as a score, and so are never in the cache.
            pens = glyphs.pens(text)
            calls = list(map(call_of, text))
            only_line = list(filter(None, calls)), list(compress(pens, calls)), 0j
            return [only_line], (round(pens[-1]), self._height_of_one_line)

        lines = self._plain_lines(text, wrap)
        if lines is None:
            return None
        pens_by_line = [glyphs.pens(line) for line in lines]
        width = max(round(pens[-1]) for pens in pens_by_line) if wrap is None else wrap
        inked_lines: list[StagedLine] = []
        for number, (line, pens) in enumerate(zip(lines, pens_by_line, strict=True)):
            calls = list(map(call_of, line))
            inked_calls = list(filter(None, calls))
            if inked_calls:
                offset = complex(round((width - pens[-1]) * share), round(number * self.line_height * spacing))
                inked_lines.append((inked_calls, list(compress(pens, calls)), offset))
        return inked_lines, (width, self._height(len(lines), spacing))

    def _plain_lines(self, text: Text, wrap: float | None) -> list[str] | None:
        """None if the text is not plain."""
        if not isinstance(text, str) or self._glyphs.face.has_color:
            return None
        _checked_length(len(text))
        text = unicodedata.normalize("NFC", text)
        if not are_simple_lines(text):
            return None
        paragraphs = text.expandtabs(4).splitlines() or [""]
        if self._fallbacks and not all(map(self._glyphs.has.__getitem__, "".join(paragraphs))):
            return None
        if wrap is None:
            return paragraphs
        from renderer.features.text.wrapping import wrap_paragraph

        return [
            paragraph[start:stop]
            for paragraph in paragraphs
            for start, stop in wrap_paragraph(paragraph, self._glyphs.pens(paragraph), wrap)
        ]

    def _height(self, lines: int, spacing: float) -> float:
        return round((lines - 1) * self.line_height * spacing) + self._height_of_one_line

    def _shaped_block(self, spans: list[Span], wrap: float | None, align: str, line_spacing: float) -> ShapedBlock:
        share = ALIGNS[checks.choice("align", align, ALIGNS)]
        spacing = checks.number("line_spacing", line_spacing, 0)
        cache = self._shaped_blocks[_cache_number(_checked_length(sum(map(len, spans))) * _SHAPED_WEIGHT)]
        return cache(tuple(map(self._piece, spans)), _checked_wrap(wrap), share, spacing)

    def _lay_out_shaped(self, pieces: Sequence[Piece], wrap: float | None, share: float, spacing: float) -> ShapedBlock:
        from renderer.features.text.shaped_block import ShapedBlock

        return ShapedBlock(self._glyphs, pieces, wrap, share, spacing)

    def _piece(self, span: Span) -> Piece:
        from renderer.features.text.paragraph import IMAGE_CHARACTER, InlineImage, Piece

        font = self
        if span._font is not None:
            font = span._font
            Font._check(font, self._device)
            self._note_use_of(font)
        image = span._image
        if image is None:
            return Piece(span._text, font._glyphs)
        Image._check(image, self._device)
        width, height = span._size or image._size
        word = image._word | (STYLED if span._size else 0)
        call = pack_call(0, 0, 0, width, height, 0, 0, WHITE_WORD, word, IMAGE_STATE)
        return Piece(IMAGE_CHARACTER, font._glyphs, InlineImage(call, width, height))

    def _inked_character(self) -> str:
        """One that draws something, for `Renderer.warm_up`."""
        from renderer.formats.fonts.bitmap_face import BitmapFace

        face = self._glyphs.face
        characters = face.characters if isinstance(face, BitmapFace) else {}
        return next((key for key, each in characters.items() if each.glyph.pixels is not None and key.isalnum()), "?")

    def _note_use_of(self, font: Font) -> None:
        for each in font, *font._fallbacks:
            each._users.add(self)

    def _use_face(self, face: Typeface) -> None:
        self._glyphs.face = face
        self.line_height = face.line_height
        self._height_of_one_line = face.ascent + face.descent  # a line gap lies only between lines
        self._is_on_whole_pixels = not face.distance_range
        has_ascii = not self._fallbacks or all(map(face.has, map(chr, range(0x20, 0x7F))))
        self._has_plain_ascii = has_ascii and not face.has_color

    def _reload(self, face: Typeface) -> None:
        self._forget_glyphs()
        self._use_face(face)

    def _forget_glyphs(self) -> None:
        self._glyphs.clear()
        for font in self._users:
            for cache in *font._plain_blocks, *font._shaped_blocks:
                cache.cache_clear()


def _caches_by_length(lay_out: Callable[..., Block]) -> list[Cache[Block]]:
    """Each is for texts twice as long as the last, and keeps half as many, so that all take like memory."""
    lengths = range(_cache_number(MAX_CHARACTERS * _SHAPED_WEIGHT) + 1)
    return [lru_cache(max(_KEPT_SHORT_TEXTS >> doublings, 2))(lay_out) for doublings in lengths]


def _cache_number(length: int) -> int:
    return (length // _SHORT_TEXT).bit_length()


def _checked_length(length: int) -> int:
    if length > MAX_CHARACTERS:
        raise ArgumentError(f"the text has {length:,} characters; the limit is {MAX_CHARACTERS:,}")
    return length


def _checked_wrap(wrap: float | None) -> float | None:
    return None if wrap is None else checks.positive("wrap", wrap)
