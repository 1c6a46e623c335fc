"""Let Pillow draw any glyph of a font.

Pillow draws characters, but many of the glyphs that shaping chooses, such as joined letters, belong to none. So it is
given a copy of the font in which every glyph has a private-use character too. All glyphs then come from one
rasteriser, with the same hinting.
"""

import struct

import numpy as np
import uharfbuzz

_FIRST_CODE = 0x100000  # Unicode's last plane, which is private, and has room for the most glyphs that a font can hold
_TABLE_RECORD = struct.Struct(">4s3I")  # tag, checksum, offset, length


def character_for(glyph: int) -> str:
    """The character that draws a glyph in the copy."""
    return chr(_FIRST_CODE + glyph)


def with_numbered_glyphs(data: bytes, font: uharfbuzz.Font) -> bytes:
    """A font file with a new character map at its end, in place of its own."""
    table = _character_map(font)
    copy = bytearray(data) + bytes(-len(data) % 4)
    (directory,) = struct.unpack_from(">I", data, 12) if data.startswith(b"ttcf") else (0,)
    (count,) = struct.unpack_from(">H", data, directory + 4)
    first = directory + 12
    for at in range(first, min(first + count * _TABLE_RECORD.size, len(data) - 15), _TABLE_RECORD.size):
        if data.startswith(b"cmap", at):
            _TABLE_RECORD.pack_into(copy, at, b"cmap", 0, len(copy), len(table))
        elif data.startswith(b"sbix", at):  # with these pictures, FreeType would open it only at their sizes
            _TABLE_RECORD.pack_into(copy, at, b"none", 0, 0, 0)
    return bytes(copy + table)


def _character_map(font: uharfbuzz.Font) -> bytes:
    """A `cmap` of format 12. It keeps the font's own characters, from which FreeType works out how to hint."""
    count = font.face.glyph_count
    glyphs = {code: font.get_nominal_glyph(code) or 0 for code in sorted(font.face.unicodes) if code < _FIRST_CODE}
    groups = [(code, code, glyph) for code, glyph in glyphs.items() if glyph < count]
    groups.append((_FIRST_CODE, _FIRST_CODE + count - 1, 0))
    body = np.array(groups, ">u4").tobytes()
    header = struct.pack(">4HI", 0, 1, 3, 10, 12)  # one subtable, for all of Unicode on Windows, which follows
    return header + struct.pack(">2H3I", 12, 0, 16 + len(body), 0, len(groups)) + body
