"""Tell what kind of font a file is, and say what to do with the kinds that are not read."""

import re
from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.file_kinds import HEAD_BYTES, known_kind

_OUTLINE_MARKS = b"\0\1\0\0", b"OTTO", b"true", b"ttcf"
_BMFONT_START = re.compile(rb"BMF[\0-\x08]|(\xef\xbb\xbf)?\s*(info|common)\s+\w+=")
_BMFONT_SUFFIXES = ".fnt", ".xml", ".json"

_CONVERT = "convert it to .ttf or .otf, as FontForge can"
_UNPACK = "it is packed for the web, so convert it to .ttf or .otf, as fontTools can"
_USE_SOURCE = "load the .ttf or .otf that it was made from"
_NOT_READ = [
    (rb"wOFF", "a WOFF font", _UNPACK),
    (rb"wOF2", "a WOFF2 font", _UNPACK),
    (rb".{34}LP", "an Embedded OpenType font", _USE_SOURCE),
    (rb"(\x80\x01.{4})?%!(PS-Adobe|FontType)", "a PostScript Type 1 font", _CONVERT),
    (rb"STARTFONT", "a BDF font", _CONVERT),
    (rb"\x01fcp", "a PCF font", _CONVERT),
    (rb"\x36\x04|\x72\xb5\x4a\x86", "a PSF console font", _CONVERT),
    (rb"MZ|\0[\x02\x03].{2}\0\0", "a Windows bitmap font (FON or FNT)", _CONVERT),
    (rb"SplineFontDB", "a FontForge project", "generate a .ttf or .otf from it"),
    (rb"XNB[a-zA-Z]|.*<XnaContent", "an XNA or MonoGame SpriteFont", _USE_SOURCE),
    (rb"%YAML|\[gd_resource|RS(RC|CC)", "a font resource of Unity or Godot", _USE_SOURCE),
    (rb".*<svg\b", "an SVG file", _CONVERT),
    (
        rb"\x89PNG|GIF8|\xff\xd8\xff|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}\xe0\xa5",
        "a picture",
        "load the .fnt file that goes with it, or cut it into cells with load_grid_font",
    ),
    (rb"\xff\xfe|\xfe\xff", "UTF-16 text", "save it as UTF-8"),
]
_LOOKED_AT = 512  # bytes


def is_bmfont(data: bytes, path: Path) -> bool:
    """Whether it is to be read as a BMFont, rather than as TrueType or OpenType. A known other kind is refused."""
    start = data[:_LOOKED_AT]
    if not data:
        raise AssetError(f"{path}: the file is empty")
    if start.startswith(_OUTLINE_MARKS):
        return False
    if _BMFONT_START.match(start):
        return True
    is_named_as_one = path.suffix.lower() in _BMFONT_SUFFIXES
    if is_named_as_one and b"lineHeight" in start:
        return True
    for mark, kind, advice in _NOT_READ:
        if re.match(mark, start, re.DOTALL):
            raise AssetError(f"{path}: this is {kind}, which load_font does not read; {advice}")
    if (other := known_kind(data[:HEAD_BYTES], path.name)) and not other.endswith("load_font"):
        raise AssetError(f"{path}: this is {other}")
    return is_named_as_one
