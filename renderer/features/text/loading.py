"""Read a font's files into a typeface."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import read_bytes
from renderer.formats.fonts.kinds import is_bmfont
from renderer.formats.fonts.typeface import MAX_FONT_BYTES, MAX_FONT_SIZE, Typeface
from renderer.formats.images import ImageSource, read_pixels, source_name, unpremultiply
from renderer.resources.image import MAX_CUTS, Image, cut_checked


def default_font_file() -> Path:
    """Source Sans Pro."""
    import font_source_sans_pro

    return Path(font_source_sans_pro.__file__).parent / "files" / "SourceSansPro-Regular.ttf"


def read_face(
    path: Path, *, size: float, antialias: bool, pictures: Sequence[Image | ImageSource] | None = None
) -> tuple[Typeface, list[Path]]:
    """A TrueType, OpenType or BMFont file, and the picture files that it led to. `pictures` replace a BMFont's own."""
    data = read_bytes(path, MAX_FONT_BYTES)
    if not is_bmfont(data, path):
        from renderer.formats.fonts.outline_face import OutlineFace

        if pictures is not None:
            raise ArgumentError(f"{path} is not a BMFont, so it takes no image")
        return OutlineFace(data, path, checks.number("size", size, 1, MAX_FONT_SIZE), antialias), []

    from renderer.formats.fonts.bmfont import BMFontFile

    file = BMFontFile(path)
    if pictures is None:
        return file.face(), file.page_files()
    if file.is_packed and any(isinstance(picture, Image) for picture in pictures):
        raise ArgumentError(
            f"{path} has glyphs in each channel of its picture, which a loaded image has mixed with its alpha; "
            "give image= the picture's file or its array"
        )
    return file.face([_pixels_of(picture) for picture in pictures]), []


def read_grid_face(source: ImageSource, cell_size: int | Point, characters: str, spacing: int | None) -> Typeface:
    """A picture that has `characters` in equal cells, row by row."""
    from renderer.formats.fonts.bitmap_face import cut_face

    pixels = read_pixels(source)
    name = source_name(source)
    height, width = pixels.shape[:2]
    rects = cut_checked(name, (width, height), cell_size, margin=0, spacing=0, most=MAX_CUTS)
    if not isinstance(characters, str):
        raise ArgumentError(f"characters must be a string, not {brief(characters)}")
    listed = "".join(unicodedata.normalize("NFC", characters).splitlines())
    if len(listed) > len(rects):
        raise ArgumentError(f"{name} has {len(rects)} cells, too few for {len(listed)} characters")
    return cut_face(pixels, rects, listed, None if spacing is None else checks.integer("spacing", spacing))


def _pixels_of(picture: Image | ImageSource) -> Array:
    return unpremultiply(picture.read()) if isinstance(picture, Image) else read_pixels(picture)
