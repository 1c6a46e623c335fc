"""What laying out text needs from a font of one size. All distances are in pixels, and y grows downward."""

from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from renderer.base.checks import Array

MAX_FONT_BYTES = 64 << 20
MAX_FONT_SIZE = 1024
JOINING_CONTEXT = 5  # characters on either side of a run, which is as far as HarfBuzz looks for a letter to join

GlyphKey: TypeAlias = str | int  # a character, or the number of a glyph that shaping chose


class Glyph(NamedTuple):
    """The picture of a character, or of part of one, or of several."""

    pixels: Array | None  # with straight alpha; None where there is no ink
    offset: tuple[float, float]  # from the pen, at the top of the line
    keeps_color: bool = False  # as an emoji does, whatever the colour of its text


BLANK = Glyph(None, (0, 0))


class Run(NamedTuple):
    """A stretch of text in one direction: `context[start:stop]`. Its letters may join those around it."""

    context: str
    start: int
    stop: int
    is_right_to_left: bool


class ShapedGlyph(NamedTuple):
    """A glyph that stands for the characters from `cluster` up to the next glyph that has a greater one."""

    key: GlyphKey
    cluster: int  # counted from the start of its run
    advance: float
    offset: complex = 0j


class Typeface(Protocol):
    """A font file's contents."""

    line_height: int  # from the top of one line to the top of the next
    ascent: int  # from the top of a line to its baseline
    descent: int  # from there to its bottom. The rest of `line_height` is a gap
    has_color: bool  # some of its glyphs keep their colours
    # If not 0, a glyph's red, green and blue are distances from its edge, and this many pixels lie between 0 and 255.
    distance_range: float

    def has(self, character: str) -> bool:
        """Whether it has a glyph of its own for this."""

    def glyph(self, key: GlyphKey) -> Glyph:
        """The picture of a glyph."""

    def step(self, character: str, following: str) -> float:
        """How far the pen moves, with kerning, in text that needs no shaping. `following` is empty at its end."""

    def shape(self, run: Run) -> list[ShapedGlyph]:
        """The glyphs of a run, from left to right."""


def white_ink(coverage: Array) -> Array:
    """White pixels that have this alpha."""
    pixels = np.full((*coverage.shape, 4), 255, np.uint8)
    pixels[..., 3] = coverage
    return pixels
