"""Typefaces: sources of glyph pictures and of the distances between them."""

import html
import io
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import read_bytes, read_text
from renderer.formats.images import MAX_USED_PIXELS, read_pixels
from renderer.formats.record import LINE, Budget, Record

MAX_FONT_BYTES = 64 << 20
MAX_FONT_SIZE = 1024
MAX_FONT_ENTRIES = 1 << 19  # a BMFont's characters and kerning pairs

# Exporters write XML that no parser takes, such as letter="<", so both forms are read by pattern.
_TEXT_TAG = re.compile(r"^[^\S\n]*(common|page|char|kerning)[^\S\n](.*)", re.MULTILINE)
_XML_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(common|page|char|kerning)\s([^<]*)", re.DOTALL)
_PAIR = re.compile(r"""\b(\w++)\s*+=(?:\s*+"([^"]*)"|\s*+'([^']*)'|(?!\s++\w++=)\s*+((?:[^\s/>]|/(?!>))*))""")


class Glyph(NamedTuple):
    pixels: Array | None  # None where there is no ink
    offset: tuple[int, int]  # from the pen, at the top of the line


class Typeface(Protocol):
    @property
    def line_height(self) -> int: ...
    def glyph(self, character: str) -> Glyph: ...
    def step(self, character: str, following: str) -> float:
        """How far the pen moves, with kerning. `following` is empty at the end of a line."""


class OutlineFace:
    """TrueType or OpenType. Pillow draws the glyphs.

    HarfBuzz spaces them, because Pillow kerns most fonts only on machines that happen to have FriBiDi, and text
    must come out the same everywhere.
    """

    def __init__(self, path: Path, size: float, antialias: bool) -> None:
        import uharfbuzz

        data = read_bytes(path, MAX_FONT_BYTES)
        try:
            self._font = ImageFont.truetype(io.BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)
        except (OSError, ValueError) as error:
            raise AssetError(f"{path}: cannot read it as a TrueType or OpenType font: {error}") from None
        face = uharfbuzz.Face(data)
        if not face.glyph_count:
            raise AssetError(f"{path}: this font is packed (WOFF?); convert it to .ttf or .otf")
        self._path = path
        self._shaper = uharfbuzz.Font(face)
        self._unit = size / face.upem
        self._mode = "L" if antialias else "1"
        self.line_height = sum(self._font.getmetrics())

    def glyph(self, character: str) -> Glyph:
        try:
            left, top, right, bottom = map(int, self._font.getbbox(character, self._mode))
            if character.isspace() or right <= left or bottom <= top:
                return Glyph(None, (0, 0))
            ink = Image.new("L", (right - left + 2, bottom - top + 2))  # a clear rim keeps filtered edges soft
            pen = ImageDraw.Draw(ink)
            pen.fontmode = self._mode
            pen.text((1 - left, 1 - top), character, font=self._font, fill=255)
        except (OSError, ValueError) as error:
            raise AssetError(f"{self._path}: the glyph for {character!r} is broken: {error}") from None
        pixels = np.full((ink.height, ink.width, 4), 255, np.uint8)
        pixels[..., 3] = np.asarray(ink)
        return Glyph(pixels, (left - 1, top - 1))

    def step(self, character: str, following: str) -> float:
        import uharfbuzz

        def width(text: str) -> int:
            buffer = uharfbuzz.Buffer()
            buffer.add_codepoints(list(map(ord, text)))
            buffer.guess_segment_properties()
            uharfbuzz.shape(self._shaper, buffer, {"liga": False, "clig": False, "calt": False})
            return sum(position.x_advance for position in buffer.glyph_positions or ())

        step = (width(character + following) - (width(following) if following else 0)) * self._unit
        return float(step if self._mode == "L" else round(step))  # pixel type keeps even gaps


@dataclass(frozen=True, slots=True)
class BitmapFace:
    """A character that it lacks shows as its question mark, or else as a gap."""

    line_height: int
    glyphs: dict[str, tuple[Glyph, float]]  # each with its advance
    kerning: dict[tuple[str, str], float]

    def glyph(self, character: str) -> Glyph:
        return self._entry(character)[0]

    def step(self, character: str, following: str) -> float:
        return self._entry(character)[1] + self.kerning.get((character, following), 0)

    def _entry(self, character: str) -> tuple[Glyph, float]:
        gap = Glyph(None, (0, 0)), math.ceil(self.line_height / 3)
        stand_ins = (" ",) if character.isspace() else (character.swapcase(), "?")
        return next((self.glyphs[each] for each in (character, *stand_ins) if each in self.glyphs), gap)


def cut_face(pixels: Array, rects: Array, characters: str, spacing: int | None) -> BitmapFace:
    """From the cells of a sheet. With `spacing`, each glyph is as wide as its ink."""
    glyphs: dict[str, tuple[Glyph, float]] = {}
    width, height = rects[0, 2:].tolist()
    if spacing is None:
        glyphs[" "] = Glyph(None, (0, 0)), width
    for character, (x, y, _, _) in zip(characters, rects.tolist(), strict=False):
        cell = pixels[y : y + height, x : x + width]
        inked = np.flatnonzero(cell[..., 3].any(axis=0))
        if not len(inked):
            glyphs[character] = Glyph(None, (0, 0)), width if spacing is None else math.ceil(width / 2)
        elif spacing is None:
            glyphs[character] = Glyph(cell, (0, 0)), width
        else:
            glyphs[character] = (
                Glyph(cell[:, inked[0] : inked[-1] + 1], (0, 0)),
                int(inked[-1] - inked[0]) + 1 + spacing,
            )
    return BitmapFace(height, glyphs, {})


def read_bmfont(path: Path) -> BitmapFace:
    """AngelCode's format, in its text or XML form: both are tags with key=value pairs."""
    text = read_text(path, MAX_FONT_BYTES)
    if text.startswith("BMF"):
        raise AssetError(f"{path}: this is a binary BMFont; export it as text or XML")
    tags = _read_tags(text, path)
    if not tags["common"]:
        raise AssetError(f"{path}: this is not a BMFont in UTF-8: it has no 'common' line")

    pages, budget = {}, Budget(MAX_USED_PIXELS, "pixels")
    for page in tags["page"]:
        file = page.file("file")
        with page.blamed():
            pixels = read_pixels(file)
        budget.spend(page, *pixels.shape[1::-1])
        pages[page.integer("id")] = _ink_as_alpha(pixels)
    glyphs: dict[str, tuple[Glyph, float]] = {}
    for char in tags["char"]:
        x, y, width, height = (char.integer(key, low=0) for key in ("x", "y", "width", "height"))
        pixels = pages.get(char.integer("page", 0), np.empty((0, 0, 4)))[y : y + height, x : x + width]
        if width * height and pixels.shape[:2] != (height, width):
            raise char.error("its rectangle is not inside any page")
        glyph = Glyph(pixels if pixels.size else None, (char.integer("xoffset", 0), char.integer("yoffset", 0)))
        if char.integer("id") >= 0:
            glyphs[_character(char, "id")] = glyph, char.number("xadvance")
    if not glyphs:
        raise AssetError(f"{path}: the font has no characters; is it cut short?")
    kerning = {(_character(k, "first"), _character(k, "second")): k.number("amount") for k in tags["kerning"]}
    return BitmapFace(tags["common"][0].integer("lineHeight", low=1), glyphs, kerning)


def _read_tags(text: str, path: Path) -> dict[str, list[Record]]:
    tags: dict[str, list[Record]] = {"common": [], "page": [], "char": [], "kerning": []}
    xml, line, counted = text.lstrip().startswith("<"), 1, 0
    for count, tag in enumerate((_XML_TAG if xml else _TEXT_TAG).finditer(text)):
        line, counted = line + text.count("\n", counted, tag.start()), tag.start()
        if count == MAX_FONT_ENTRIES:
            raise AssetError(f"{path}:{line}: it has more entries than the limit of {MAX_FONT_ENTRIES:,}")
        if tag[1]:
            values = {key: double or single or bare for key, double, single, bare in _PAIR.findall(tag[2])}
            if xml and "file" in values:
                values["file"] = html.unescape(values["file"])
            tags[tag[1]].append(Record(values | {LINE: line}, path, tag[1]))
    return tags


def _character(record: Record, key: str) -> str:
    return chr(record.integer(key, low=0, high=0x10FFFF))


def _ink_as_alpha(pixels: Array) -> Array:
    """BMFont's 8-bit pages are white on black, with no alpha."""
    if pixels[..., 3].min() < 255:
        return pixels
    return np.dstack([np.full_like(pixels[..., :3], 255), pixels[..., :3].max(axis=2)])
