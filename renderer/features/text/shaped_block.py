"""Any text laid out in lines: spans, images, several fonts, and every script."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from renderer.features.text.glyph_store import GlyphStore
from renderer.features.text.paragraph import InlineImage, Paragraph, Piece, ShapedRun
from renderer.formats.fonts.typeface import GlyphKey

_KEPT_LAYERS = 4


class Line(NamedTuple):
    """One line of a block."""

    paragraph: Paragraph
    start: int  # in the paragraph
    stop: int
    runs: list[ShapedRun]  # from left to right
    width: float
    ascent: int  # from its top to its baseline
    height: int  # without the gap that may follow it
    gap: int


class GlyphGroup(NamedTuple):
    """Glyphs of one line and one span, in the order of the text, which can be staged together."""

    calls: list[bytes]
    places: list[complex]  # from the corner of their line
    indexes: list[int]  # of their characters in the whole text
    corner: complex  # of their line, in the block
    piece: int  # the number of their span
    keeps_color: bool


class _PlacedGlyph(NamedTuple):
    character: int  # its index in the whole text
    source: GlyphStore | InlineImage
    key: GlyphKey
    place: complex


class ShapedBlock:
    """`share` is how much of each line's spare width goes to its left, and `spacing` multiplies its height."""

    def __init__(
        self, font: GlyphStore, pieces: Sequence[Piece], wrap: float | None, share: float, spacing: float
    ) -> None:
        self.text = "".join(piece.text for piece in pieces)
        self.font = font
        self.share = share
        self.spacing = spacing
        self._piece_numbers: list[int] = []  # of each character
        for number, piece in enumerate(pieces):
            self._piece_numbers += [number] * len(piece.text)
        self.lines: list[Line] = []
        firsts = accumulate(map(len, self.text.splitlines(keepends=True)), initial=0)
        for written, first in zip(self.text.splitlines() or [""], firsts, strict=False):
            paragraph = Paragraph(written, first, pieces, self._piece_numbers, font)
            self.lines += [_line(paragraph, start, stop, font) for start, stop in paragraph.line_ranges(wrap)]

        self.widest = max(round(line.width) for line in self.lines)
        width = self.widest if wrap is None else wrap
        tops = accumulate((line.height + line.gap for line in self.lines), initial=0)
        self.corners = [
            complex(round((width - line.width) * share), round(top * spacing))
            for line, top in zip(self.lines, tops, strict=False)
        ]
        self.size = width, int(self.corners[-1].imag) + self.lines[-1].height
        self._layers: dict[float | None, list[GlyphGroup]] = {}

    def layer(self, growth: float | None) -> list[GlyphGroup]:
        """What draws the text itself; or with a `growth`, its silhouette, grown by that many pixels."""
        if growth not in self._layers:
            if len(self._layers) == _KEPT_LAYERS:
                self._layers.clear()
            self._layers[growth] = list(self._groups(growth))
        return self._layers[growth]

    def _groups(self, growth: float | None) -> Iterator[GlyphGroup]:
        for line, corner in zip(self.lines, self.corners, strict=True):
            inked = []
            for index, source, key, place in sorted(_placed_glyphs(line), key=lambda glyph: glyph.character):
                if isinstance(source, InlineImage):
                    call = source.call if growth is None else b""
                    keeps_color = True
                else:
                    call = source.calls[key] if growth is None else source.silhouettes[growth][key]
                    keeps_color = key in source.colored
                if call:
                    inked.append(((self._piece_numbers[index], keeps_color), call, place, index))
            for (piece, keeps_color), members in groupby(inked, lambda glyph: glyph[0]):
                _, calls, places, indexes = map(list, zip(*members, strict=True))
                yield GlyphGroup(calls, places, indexes, corner, piece, keeps_color)


def _line(paragraph: Paragraph, start: int, stop: int, font: GlyphStore) -> Line:
    """It is tall enough for the text's font, and for those of its spans and their images. Fallbacks do not count."""
    runs = paragraph.shape_line(start, stop)
    pieces = {id(piece): piece for piece in paragraph.pieces[start:stop]}.values()  # hashing a long text would be slow
    faces = [font.face, *(piece.font.face for piece in pieces)]
    ascent = max(face.ascent for face in faces)
    descent = max(face.descent for face in faces)
    for piece in pieces:
        if piece.image:
            rise = _image_rise(piece.image, piece.font)
            ascent = max(ascent, rise)
            descent = max(descent, math.ceil(piece.image.height) - rise)
    gap = max(face.line_height - face.ascent - face.descent for face in faces)
    *_, width = accumulate((glyph.advance for run in runs for glyph in run.glyphs), initial=0.0)
    return Line(paragraph, start, stop, runs, width, ascent, ascent + descent, gap)


def _image_rise(image: InlineImage, font: GlyphStore) -> int:
    """How far its top is above the baseline. It is centred on the letters, which mostly stand above that."""
    return round((image.height + font.face.ascent - font.face.descent) / 2)


def _placed_glyphs(line: Line) -> Iterator[_PlacedGlyph]:
    origins = line.paragraph.origins
    pen = 0.0
    for start, source, _, glyphs, _ in line.runs:
        if isinstance(source, InlineImage):
            top = line.ascent - _image_rise(source, line.paragraph.pieces[start].font)
            is_on_whole_pixels = True
        else:
            top = line.ascent - source.face.ascent
            is_on_whole_pixels = not source.face.distance_range
        for key, cluster, advance, offset in glyphs:
            x = pen + offset.real
            y = top + offset.imag
            place = complex(round(x), round(y)) if is_on_whole_pixels else complex(x, y)
            yield _PlacedGlyph(origins[start + cluster], source, key, place)
            pen += advance
