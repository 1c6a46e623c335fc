"""AngelCode's BMFont: glyphs cut from pages of pictures, which may hold ink, or distances from its edge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError
from renderer.base.files import is_file
from renderer.formats.fonts.bitmap_face import BitmapCharacter, BitmapFace
from renderer.formats.fonts.bmfont_forms import Tags, read_tags
from renderer.formats.fonts.typeface import BLANK, Glyph, white_ink
from renderer.formats.images import MAX_USED_PIXELS, read_pixels
from renderer.formats.record import Budget, Record

MAX_DISTANCE_RANGE = 1024
_CHANNELS = {4: 0, 2: 1, 1: 2, 8: 3}  # the bits of `chnl` for red, green, blue and alpha
_GLYPH_AND_OUTLINE = 2  # a value of `alphaChnl`
_FIELDS_IN_THREE_CHANNELS = "msdf", "mtsdf"
_FIELD_TYPES = "sdf", "psdf", *_FIELDS_IN_THREE_CHANNELS, "none"
_FARTHEST_OFFSET = 1 << 31


@dataclass(frozen=True, slots=True, kw_only=True)
class _Encoding:
    """What the pixels of a font's pages mean."""

    is_packed: bool  # each channel holds glyphs of its own
    has_outline: bool  # one channel holds both a glyph and its outline
    field_type: str
    distance_range: float  # 0 for ink


class BMFontFile:
    """A BMFont whose pictures have not been read yet."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tags = read_tags(path)
        if not self._tags["common"]:
            raise AssetError(f"{path}: this is not a BMFont in UTF-8: it has no 'common' line")
        self._common = self._tags["common"][0]
        self._encoding = _encoding_of(self._tags)
        self.is_packed = self._encoding.is_packed

    def page_files(self) -> list[Path]:
        """The pictures that it names, or those that have taken their place."""
        pages = self._tags["page"]
        return [_page_file(page, is_only_page=len(pages) == 1) for page in pages]

    def face(self, pictures: Sequence[Array] | None = None) -> BitmapFace:
        """Cut the glyphs out of its own pictures, or out of these, one for each page."""
        pages = self._read_pages() if pictures is None else self._numbered(pictures)
        if not self.is_packed:
            pages = {number: _decode_page(pixels, self._encoding) for number, pixels in pages.items()}
        characters: dict[str, BitmapCharacter] = {}
        budget = Budget(MAX_USED_PIXELS, "pixels")  # a packed glyph is a copy, and glyphs may overlap
        for char in self._tags["char"]:
            glyph = _cut_glyph(char, pages, self._encoding, budget)
            if char.integer("id") >= 0:
                characters[_character(char, "id")] = BitmapCharacter(glyph, char.number("xadvance"))
        if not characters:
            raise AssetError(f"{self._path}: the font has no characters; is it cut short?")
        line_height = round(self._common.number("lineHeight", low=1, high=_FARTHEST_OFFSET))
        ascent = round(self._common.number("base", line_height, -_FARTHEST_OFFSET, _FARTHEST_OFFSET))
        return BitmapFace(
            line_height=line_height,
            ascent=ascent,
            descent=line_height - ascent,
            characters=characters,
            kerning={
                (_character(pair, "first"), _character(pair, "second")): pair.number("amount")
                for pair in self._tags["kerning"]
            },
            distance_range=self._encoding.distance_range,
        )

    def _read_pages(self) -> dict[int, Array]:
        pages = {}
        budget = Budget(MAX_USED_PIXELS, "pixels")
        for page, file in zip(self._tags["page"], self.page_files(), strict=True):
            with page.locating_errors():
                pixels = read_pixels(file)
            height, width = pixels.shape[:2]
            budget.spend(page, width, height)
            pages[page.integer("id")] = pixels
        return pages

    def _numbered(self, pictures: Sequence[Array]) -> dict[int, Array]:
        numbers = sorted(page.integer("id") for page in self._tags["page"]) or [0]
        if len(numbers) != len(pictures):
            raise ArgumentError(
                f"{self._path} has {len(numbers)} page(s), so image= needs as many pictures, not {len(pictures)}"
            )
        return dict(zip(numbers, pictures, strict=True))


def _encoding_of(tags: Tags) -> _Encoding:
    common = tags["common"][0]
    field_type = "none"
    distance_range = 0.0
    for field in tags["distanceField"][:1]:
        field_type = field.choice("fieldType", _FIELD_TYPES)
        if field_type != "none":
            distance_range = field.number("distanceRange", low=0.5, high=MAX_DISTANCE_RANGE)
    # Glyphs that name different channels are packed, whether or not the font says so. Those that name none are not.
    channels = {char.integer("chnl", 15) for char in tags["char"]} & _CHANNELS.keys()
    return _Encoding(
        is_packed=len(channels) > 1 or (len(channels) == 1 and common.flag("packed")),
        has_outline=common.integer("alphaChnl", 0) == _GLYPH_AND_OUTLINE,
        field_type=field_type,
        distance_range=distance_range,
    )


def _page_file(page: Record, *, is_only_page: bool) -> Path:
    """The named path is often one on the author's own computer, and a picture is often renamed along with its font."""
    named = page.file("file")
    font = page.path
    names = [named.name]
    if is_only_page:
        names += font.stem + named.suffix, f"{font.stem}.png"
    if number := re.search(r"[-_.]?[0-9]{1,3}$", named.stem):
        names.append(font.stem + number[0] + named.suffix)
    candidates = named, *(font.parent / name for name in names)
    return next((each for each in candidates if is_file(each) and each != font), named)


def _cut_glyph(char: Record, pages: dict[int, Array], encoding: _Encoding, budget: Budget) -> Glyph:
    x, y, width, height = (char.integer(key, low=0) for key in ("x", "y", "width", "height"))
    page = pages.get(char.integer("page", 0), np.empty((0, 0, 4)))
    pixels = page[y : y + height, x : x + width]
    if not width * height:
        return BLANK
    if pixels.shape[:2] != (height, width):
        raise char.error("its rectangle is not inside any page")
    if encoding.is_packed and char.integer("chnl", 15) in _CHANNELS:
        budget.spend(char, width, height)
        pixels = _decode_channel(pixels[..., _CHANNELS[char.integer("chnl")]], encoding)
    left, top = (char.number(key, 0, -_FARTHEST_OFFSET, _FARTHEST_OFFSET) for key in ("xoffset", "yoffset"))
    # Ink is crisp only on whole pixels, while a distance field is made to be enlarged.
    return Glyph(pixels, (left, top) if encoding.distance_range else (round(left), round(top)))


def _decode_page(pixels: Array, encoding: _Encoding) -> Array:
    """A page whose channels all belong to the same glyphs."""
    if encoding.field_type in _FIELDS_IN_THREE_CHANNELS:
        return _opaque(pixels[..., :3])
    alpha = pixels[..., 3]
    brightness = pixels[..., :3].max(axis=2)
    if alpha.min() == 255 or alpha.max() == 0:  # as in BMFont's 8-bit pages, which are white on black
        return _decode_channel(brightness, encoding)
    if encoding.distance_range:
        # Some generators put the distances in alpha, and others in opaque grey glyphs on a clear page.
        is_alpha_a_mask = ((alpha == 0) | (alpha == 255)).all()
        return _decode_channel(brightness if is_alpha_a_mask else alpha, encoding)
    return pixels


def _decode_channel(values: Array, encoding: _Encoding) -> Array:
    if encoding.distance_range:
        return _opaque(np.dstack([values] * 3))
    if not encoding.has_outline:
        return white_ink(values)
    # The lower half of the values is the coverage of a black outline, and the upper half that of the glyph over it.
    doubled = values.astype(np.int16) * 2
    ink = (doubled - 255).clip(0, 255)
    return np.dstack([ink, ink, ink, doubled.clip(0, 255)]).astype(np.uint8)


def _opaque(colors: Array) -> Array:
    return np.dstack([colors, np.full(colors.shape[:2], 255, np.uint8)])


def _character(record: Record, key: str) -> str:
    return chr(record.integer(key, low=0, high=0x10FFFF))
