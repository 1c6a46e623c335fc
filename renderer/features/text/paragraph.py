"""Shape one paragraph of any text: choose each character's font and direction, and then its glyphs."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from renderer.features.text.glyph_store import GlyphStore
from renderer.features.text.unicode_rules import bidi_levels, grapheme_bounds, is_simple, visual_order
from renderer.features.text.wrapping import SOFT_HYPHEN, wrap_paragraph
from renderer.formats.fonts.characters import is_invisible
from renderer.formats.fonts.typeface import JOINING_CONTEXT, Run, ShapedGlyph

IMAGE_CHARACTER = "\ufffc"  # Unicode's stand-in for an object in a text
_TAB_COLUMNS = 4
_ASKS_FOR_COLOR = {"\ufe0f", "\u20e3", *map(chr, range(0x1F3FB, 0x1F400))}  # a selector, a keycap and skin tones
_ASKS_FOR_NO_COLOR = "\ufe0e"


class InlineImage(NamedTuple):
    """An image in a line of text."""

    call: bytes  # which draws it with its top left at (0, 0)
    width: float
    height: float


class Piece(NamedTuple):
    """All that laying out needs to know of a span."""

    text: str
    font: GlyphStore
    image: InlineImage | None = None


class ShapedRun(NamedTuple):
    """A stretch of a line in one font and direction, or one image."""

    start: int  # in its paragraph
    source: GlyphStore | InlineImage
    level: int  # odd for right to left
    glyphs: list[ShapedGlyph]  # from left to right
    widths: list[float]  # of each character, in the order of the text

    @property
    def is_right_to_left(self) -> bool:
        return self.level % 2 == 1


class Paragraph:
    """A text with no newline. Its own `text` has accents composed, and spaces in place of tabs.

    `origins` has, for each character of that and for its end, the index in the user's whole text. `pieces` and
    `piece_numbers` are of the whole text too, in which this paragraph starts at `first`. `text_font` is the whole
    text's, which stands in where a span's own font lacks a character.
    """

    def __init__(
        self, written: str, first: int, pieces: Sequence[Piece], piece_numbers: list[int], text_font: GlyphStore
    ) -> None:
        self.text, self.origins = _normalized(written, first)
        self.pieces = [pieces[piece_numbers[origin]] for origin in self.origins[:-1]]
        self.base_level, self._levels = bidi_levels(self.text)
        bounds = grapheme_bounds(self.text)
        self.grapheme_starts = bounds if isinstance(bounds, range) else set(bounds)
        self._sources: list[GlyphStore | InlineImage] = []
        for start, stop in pairwise(bounds):
            piece = self.pieces[start]
            font = piece.font
            if font.fallbacks or font is not text_font:
                font = _font_for(self.text[start:stop], font, text_font)
            self._sources += [piece.image or font] + [font] * (stop - start - 1)

    def widths(self, start: int, stop: int) -> list[float]:
        """How much room each of these characters takes."""
        return [width for run in self._runs(start, self.text[start:stop]) for width in run.widths]

    def line_ranges(self, wrap: float | None) -> list[tuple[int, int]]:
        """Where each line starts and stops."""
        if wrap is None:
            return [(0, len(self.text))]
        pens = list(accumulate(self.widths(0, len(self.text)), initial=0.0))
        fonts = {piece.font for piece, each in zip(self.pieces, self.text, strict=True) if each == SOFT_HYPHEN}
        return list(wrap_paragraph(self.text, pens, wrap, max((font.pens("-")[-1] for font in fonts), default=0)))

    def line_text(self, start: int, stop: int) -> str:
        """A soft hyphen shows only where a line breaks at it."""
        line = self.text[start:stop]
        is_hyphenated = line.endswith(SOFT_HYPHEN) and self.text[stop : stop + 1].strip()
        return line[:-1] + "-" if is_hyphenated else line

    def shape_line(self, start: int, stop: int) -> list[ShapedRun]:
        """The runs of a line from left to right. It is shaped on its own, so nothing joins across its ends."""
        runs = list(self._runs(start, self.line_text(start, stop)))
        return [runs[number] for number in visual_order([run.level for run in runs])]

    def _runs(self, first: int, line: str) -> Iterator[ShapedRun]:
        """In the order of the text. A change of colour ends no run, so letters join and kern across it."""
        last = first + len(line)
        start = 0
        for (source, level), members in groupby(zip(self._sources[first:last], self._levels[first:last], strict=True)):
            stop = start + len(list(members))
            if isinstance(source, InlineImage):
                for at in range(start, stop):
                    image = ShapedGlyph(IMAGE_CHARACTER, 0, source.width)
                    yield ShapedRun(first + at, source, level, [image], [source.width])
            elif level % 2 == 0 and is_simple(text := line[start:stop]):
                steps = source.steps(text)
                glyphs = list(map(ShapedGlyph, text, range(len(text)), steps))
                yield ShapedRun(first + start, source, level, glyphs, steps)
            else:
                before = min(start, JOINING_CONTEXT)
                context = line[start - before : stop + JOINING_CONTEXT]
                glyphs = source.face.shape(Run(context, before, before + stop - start, level % 2 == 1))
                widths = self._shared_out(glyphs, first + start, line[start:stop])
                yield ShapedRun(first + start, source, level, glyphs, widths)
            start = stop

    def _shared_out(self, glyphs: list[ShapedGlyph], first: int, text: str) -> list[float]:
        """Each character's width. The letters of a ligature share its width, and marks have none."""
        by_cluster: dict[int, float] = {}
        for glyph in glyphs:
            by_cluster[glyph.cluster] = by_cluster.get(glyph.cluster, 0) + glyph.advance
        widths = [0.0] * len(text)
        for start, stop in pairwise([*sorted(by_cluster), len(text)]):
            letters = [
                at for at in range(start, stop) if first + at in self.grapheme_starts and not is_invisible(text[at])
            ]
            for at in letters or [start]:
                widths[at] = by_cluster[start] / max(len(letters), 1)
        return widths


def _normalized(written: str, first: int) -> tuple[str, Sequence[int]]:
    end = first + len(written)
    if "\t" not in written and unicodedata.is_normalized("NFC", written):
        return written, range(first, end + 1)
    parts = []
    origins: list[int] = []
    for start, stop in pairwise(grapheme_bounds(written.replace("\t", " "))):
        part = unicodedata.normalize("NFC", written[start:stop])
        part = part.replace("\t", " " * (_TAB_COLUMNS - len(origins) % _TAB_COLUMNS))
        parts.append(part)
        origins += [first + start] * len(part)
    return "".join(parts), [*origins, end]


def _font_for(grapheme: str, font: GlyphStore, text_font: GlyphStore) -> GlyphStore:
    """The first of these and their fallbacks that has a letter and all its marks; or else the letter; or `font`."""
    if len(grapheme) == 1 and font.has[grapheme]:
        return font
    choices = [font, *font.fallbacks, text_font, *text_font.fallbacks]
    if _ASKS_FOR_NO_COLOR in grapheme:
        choices.sort(key=lambda each: each.face.has_color)
    elif not _ASKS_FOR_COLOR.isdisjoint(grapheme):
        choices.sort(key=lambda each: not each.face.has_color)
    visible = [character for character in grapheme if not is_invisible(character)]
    for wanted in visible, visible[:1]:
        for choice in choices:
            if all(choice.has[character] for character in wanted):
                return choice
    return font
