"""Fonts of ready-made pictures."""

import math
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.formats.fonts.characters import is_invisible, mirrored
from renderer.formats.fonts.typeface import BLANK, Glyph, GlyphKey, Run, ShapedGlyph

_FLAT_FOOTED = "HExn1"  # characters that stand on the baseline


class BitmapCharacter(NamedTuple):
    """A glyph, and how many pixels the pen moves after it."""

    glyph: Glyph
    advance: float


@dataclass(slots=True, kw_only=True)
class BitmapFace:
    """One picture for each character.

    A character that it lacks is shown in the other letter case, or else as its question mark, or else as a gap.
    """

    line_height: int
    ascent: int
    descent: int
    characters: dict[str, BitmapCharacter]
    kerning: dict[tuple[str, str], float]
    distance_range: float = 0.0
    has_color: bool = False  # its pictures may be coloured, but the text's colour multiplies them

    def has(self, character: str) -> bool:
        """Whether it can show this, in either letter case."""
        return character in self.characters or character.swapcase() in self.characters or character.isspace()

    def glyph(self, key: GlyphKey) -> Glyph:
        """The picture of a character."""
        assert isinstance(key, str)
        return self._find(key).glyph

    def step(self, character: str, following: str) -> float:
        """How far the pen moves, with kerning."""
        return self._find(character).advance + self.kerning.get((character, following), 0)

    def shape(self, run: Run) -> list[ShapedGlyph]:
        """The characters of a run from left to right. There are no tables to join them by."""
        shown = [(at, each) for at, each in enumerate(run.context[run.start : run.stop]) if not is_invisible(each)]
        if run.is_right_to_left:
            shown = [(at, mirrored(each)) for at, each in reversed(shown)]
        following = [character for _, character in shown[1:]]
        return [
            ShapedGlyph(character, at, self.step(character, after or ""))
            for (at, character), after in zip_longest(shown, following)
        ]

    def _find(self, character: str) -> BitmapCharacter:
        fallbacks = (" ",) if character.isspace() else (character.swapcase(), "?")
        for candidate in character, *fallbacks:
            if candidate in self.characters:
                return self.characters[candidate]
        return BitmapCharacter(BLANK, math.ceil(self.line_height / 3))


def cut_face(pixels: Array, rects: Array, characters: str, spacing: int | None) -> BitmapFace:
    """A font from the cells of a sheet, one for each of `characters`.

    With `spacing`, each glyph is as wide as its ink, and that many pixels follow it. Otherwise all are a cell wide.
    """
    found: dict[str, BitmapCharacter] = {}
    width, height = rects[0, 2:].tolist()
    if spacing is None:
        found[" "] = BitmapCharacter(BLANK, width)
    for character, (x, y, _, _) in zip(characters, rects.tolist(), strict=False):
        cell = pixels[y : y + height, x : x + width]
        inked_columns = np.flatnonzero(cell[..., 3].any(axis=0))
        if not len(inked_columns):
            found[character] = BitmapCharacter(BLANK, width if spacing is None else math.ceil(width / 2))
        elif spacing is None:
            found[character] = BitmapCharacter(Glyph(cell, (0, 0)), width)
        else:
            trimmed = cell[:, inked_columns[0] : inked_columns[-1] + 1]
            found[character] = BitmapCharacter(Glyph(trimmed, (0, 0)), trimmed.shape[1] + spacing)
    ascent = _baseline(found) or height
    return BitmapFace(line_height=height, ascent=ascent, descent=height - ascent, characters=found, kerning={})


def _baseline(characters: dict[str, BitmapCharacter]) -> int | None:
    """A sheet does not say where its baseline is, but its letters show it."""
    for character in _FLAT_FOOTED:
        if character in characters and (pixels := characters[character].glyph.pixels) is not None:
            return int(np.flatnonzero(pixels[..., 3].any(axis=1))[-1]) + 1
    return None
