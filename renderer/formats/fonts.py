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
_CHANNELS = {4: 0, 2: 1, 1: 2, 8: 3}  # BMFont's bits for red, green, blue and alpha

# Exporters write XML that no parser takes, such as letter="<", so both forms are read by pattern.
_TEXT_TAG = re.compile(r"^[^\S\n]*(common|page|char|kerning)[^\S\n](.*)", re.MULTILINE)
_XML_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(common|page|char|kerning)\s([^<]*)", re.DOTALL)
_PAIR = re.compile(r"""\b(\w++)\s*+=(?:\s*+"([^"]*)"|\s*+'([^']*)'|(?!\s++\w++=)\s*+((?:[^\s/>]|/(?!>))*))""")


class Glyph(NamedTuple):
    """The picture of one character."""

    pixels: Array | None  # None where there is no ink
    offset: tuple[int, int]  # from the pen, at the top of the line


class BitmapCharacter(NamedTuple):
    """A glyph, and how many pixels the pen moves after it."""

    glyph: Glyph
    advance: float


_BLANK = Glyph(None, (0, 0))


class Typeface(Protocol):
    """What laying out text needs from a font of one size. All distances are in pixels."""

    @property
    def line_height(self) -> int:
        """The distance from the top of one line to the top of the next."""

    def glyph(self, character: str) -> Glyph:
        """The picture of a character."""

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
        self._pixels_per_unit = size / face.upem
        self._mode = "L" if antialias else "1"
        self.line_height = sum(self._font.getmetrics())

    def glyph(self, character: str) -> Glyph:
        """Draw a character in white, with its coverage as alpha."""
        try:
            left, top, right, bottom = map(int, self._font.getbbox(character, self._mode))
            if character.isspace() or right <= left or bottom <= top:
                return _BLANK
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
        """How far the pen moves, with kerning."""
        import uharfbuzz

        def width(text: str) -> int:
            buffer = uharfbuzz.Buffer()
            buffer.add_codepoints(list(map(ord, text)))
            buffer.guess_segment_properties()
            uharfbuzz.shape(self._shaper, buffer, {"liga": False, "clig": False, "calt": False})
            return sum(position.x_advance for position in buffer.glyph_positions or ())

        following_width = width(following) if following else 0
        step = (width(character + following) - following_width) * self._pixels_per_unit
        return float(step if self._mode == "L" else round(step))  # without antialiasing, gaps must be even


@dataclass(frozen=True, slots=True)
class BitmapFace:
    """A font of ready-made pictures.

    A character that it lacks is shown in the other letter case, or else as its question mark, or else as a gap.
    """

    line_height: int
    characters: dict[str, BitmapCharacter]
    kerning: dict[tuple[str, str], float]

    def glyph(self, character: str) -> Glyph:
        """The picture of a character."""
        return self._find(character).glyph

    def step(self, character: str, following: str) -> float:
        """How far the pen moves, with kerning."""
        return self._find(character).advance + self.kerning.get((character, following), 0)

    def _find(self, character: str) -> BitmapCharacter:
        fallbacks = (" ",) if character.isspace() else (character.swapcase(), "?")
        for candidate in character, *fallbacks:
            if candidate in self.characters:
                return self.characters[candidate]
        return BitmapCharacter(_BLANK, math.ceil(self.line_height / 3))


def cut_face(pixels: Array, rects: Array, characters: str, spacing: int | None) -> BitmapFace:
    """A font from the cells of a sheet, one for each of `characters`.

    With `spacing`, each glyph is as wide as its ink, and that many pixels follow it. Otherwise all are a cell wide.
    """
    found: dict[str, BitmapCharacter] = {}
    width, height = rects[0, 2:].tolist()
    if spacing is None:
        found[" "] = BitmapCharacter(_BLANK, width)
    for character, (x, y, _, _) in zip(characters, rects.tolist(), strict=False):
        cell = pixels[y : y + height, x : x + width]
        inked_columns = np.flatnonzero(cell[..., 3].any(axis=0))
        if not len(inked_columns):
            found[character] = BitmapCharacter(_BLANK, width if spacing is None else math.ceil(width / 2))
        elif spacing is None:
            found[character] = BitmapCharacter(Glyph(cell, (0, 0)), width)
        else:
            trimmed = cell[:, inked_columns[0] : inked_columns[-1] + 1]
            found[character] = BitmapCharacter(Glyph(trimmed, (0, 0)), trimmed.shape[1] + spacing)
    return BitmapFace(height, found, kerning={})


def read_bmfont(path: Path) -> BitmapFace:
    """AngelCode's format, in its text or XML form: both are tags with key=value pairs."""
    text = read_text(path, MAX_FONT_BYTES)
    if text.startswith("BMF"):
        raise AssetError(f"{path}: this is a binary BMFont; export it as text or XML")
    tags = _read_tags(text, path)
    if not tags["common"]:
        raise AssetError(f"{path}: this is not a BMFont in UTF-8: it has no 'common' line")

    packed = tags["common"][0].integer("packed", 0) == 1  # each channel of a page holds glyphs of its own
    pages = _read_pages(tags["page"], packed=packed)
    characters: dict[str, BitmapCharacter] = {}
    for char in tags["char"]:
        glyph = _cut_glyph(char, pages, packed=packed)
        if char.integer("id") >= 0:
            advance = char.number("xadvance")
            characters[_character(char, "id")] = BitmapCharacter(glyph, advance)
    if not characters:
        raise AssetError(f"{path}: the font has no characters; is it cut short?")
    kerning = {
        (_character(pair, "first"), _character(pair, "second")): pair.number("amount") for pair in tags["kerning"]
    }
    line_height = tags["common"][0].integer("lineHeight", low=1)
    return BitmapFace(line_height, characters, kerning)


def _read_pages(tags: list[Record], *, packed: bool) -> dict[int, Array]:
    """The pictures that the glyphs are cut from, by id."""
    pages = {}
    budget = Budget(MAX_USED_PIXELS, "pixels")
    for page in tags:
        file = page.file("file")
        with page.locating_errors():
            pixels = read_pixels(file)
        height, width = pixels.shape[:2]
        budget.spend(page, width, height)
        pages[page.integer("id")] = pixels if packed else _ink_as_alpha(pixels)
    return pages


def _cut_glyph(char: Record, pages: dict[int, Array], *, packed: bool) -> Glyph:
    x, y, width, height = (char.integer(key, low=0) for key in ("x", "y", "width", "height"))
    page = pages.get(char.integer("page", 0), np.empty((0, 0, 4)))
    pixels = page[y : y + height, x : x + width]
    if width * height and pixels.shape[:2] != (height, width):
        raise char.error("its rectangle is not inside any page")
    if packed and pixels.size and char.integer("chnl", 15) in _CHANNELS:
        ink = pixels[..., _CHANNELS[char.integer("chnl")]]
        pixels = np.dstack([np.full_like(pixels[..., :3], 255), ink])
    offset = char.integer("xoffset", 0), char.integer("yoffset", 0)
    return Glyph(pixels if pixels.size else None, offset)


def _read_tags(text: str, path: Path) -> dict[str, list[Record]]:
    """The tags that matter, grouped by name."""
    tags: dict[str, list[Record]] = {"common": [], "page": [], "char": [], "kerning": []}
    is_xml = text.lstrip().startswith("<")
    pattern = _XML_TAG if is_xml else _TEXT_TAG
    line = 1
    counted_to = 0
    for count, tag in enumerate(pattern.finditer(text)):
        line += text.count("\n", counted_to, tag.start())
        counted_to = tag.start()
        if count == MAX_FONT_ENTRIES:
            raise AssetError(f"{path}:{line}: it has more entries than the limit of {MAX_FONT_ENTRIES:,}")
        name, attributes = tag.groups()
        if name:  # a comment has none
            values = {key: double or single or bare for key, double, single, bare in _PAIR.findall(attributes)}
            if is_xml and "file" in values:
                values["file"] = html.unescape(values["file"])
            tags[name].append(Record(values | {LINE: line}, path, label=name))
    return tags


def _character(record: Record, key: str) -> str:
    return chr(record.integer(key, low=0, high=0x10FFFF))


def _ink_as_alpha(pixels: Array) -> Array:
    """BMFont's 8-bit pages are white on black, with no alpha."""
    if pixels[..., 3].min() < 255:
        return pixels
    white = np.full_like(pixels[..., :3], 255)
    brightness = pixels[..., :3].max(axis=2)
    return np.dstack([white, brightness])
