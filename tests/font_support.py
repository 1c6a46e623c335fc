"""Small fonts whose glyphs are rectangles, and the real fonts that some tests borrow from the system."""

import io
import json
import struct
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import sbixGlyph, sbixStrike
from support import GREEN, solid

from renderer.formats.images import png_bytes

SQUARE = "\U0001f7e5"
_PACKAGES = {
    "dejavu/DejaVuSans.ttf": "fonts-dejavu-core",
    "lohit-devanagari/Lohit-Devanagari.ttf": "fonts-lohit-deva",
    "noto/NotoColorEmoji.ttf": "fonts-noto-color-emoji",
}


def system_font(name):
    path = next(Path("/usr/share/fonts/truetype", each) for each in _PACKAGES if name in each)
    if not path.is_file():
        pytest.skip(f"it needs Debian's {_PACKAGES[f'{path.parent.name}/{path.name}']}")
    return path


def drawn(r, text, position=(0, 0), **options):
    with r.frame() as f:
        f.text(text, position, **options)
    return r.read()


def _rectangle(left, bottom, right, top):
    pen = TTGlyphPen(None)
    pen.moveTo((left, bottom))
    for corner in (left, top), (right, top), (right, bottom):
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def box_font(*, line_gap=0, color=None):
    """A TrueType file. At size 10 a unit here is a pixel: lines have 8 above the baseline and 2 below, and pens move 8.

    "A" is 6 by 6, "f" and "i" make a ligature, and `SQUARE` is red and blue "layers", a "gradient" or a green "picture".
    """
    boxes = {
        ".notdef": (0, 0, 1, 1), "A": (0, 0, 6, 6), "f": (0, 0, 2, 7), "i": (0, 0, 2, 4), "f_i": (0, 0, 8, 8),
        "square": (0, 0, 8, 8), "left": (0, 0, 4, 8), "right": (4, 0, 8, 8),
    }  # fmt: skip
    glyphs = {name: _rectangle(*(side * 100 for side in box)) for name, box in boxes.items()}
    glyphs["space"] = TTGlyphPen(None).glyph()
    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=1 << 31, modified=1 << 31)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(" "): "space", ord(SQUARE): "square"} | {ord(name): name for name in "Afi"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (800, boxes.get(name, [0])[0] * 100) for name in glyphs})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=line_gap * 100)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupPost()
    builder.addOpenTypeFeatures("languagesystem DFLT dflt; feature liga { sub f i by f_i; } liga;")
    if color in ("layers", "gradient"):
        stops = {"ColorStop": [(0, 0), (1, 1)]}
        ends = {"x0": 0, "y0": 0, "x1": 0, "y1": 800, "x2": 800, "y2": 0}
        gradient = {"Format": 10, "Glyph": "square", "Paint": {"Format": 4, "ColorLine": stops, **ends}}
        builder.setupCOLR({"square": gradient if color == "gradient" else [("left", 0), ("right", 1)]})
        builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    elif color == "picture":
        strike = sbixStrike.Strike(ppem=40)
        strike.glyphs["square"] = sbixGlyph.Glyph("square", graphicType="png ", imageData=png_bytes(solid(GREEN, 32)))
        builder.font["sbix"] = newTable("sbix")
        builder.font["sbix"].strikes[40] = strike
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


CHAR_KEYS = "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"


def bmfont(form, chars, *, pages=("page.png",), kernings=(), field=None, **common):
    """A BMFont's bytes, as "text", "xml", "json" or "binary". `chars` are rows of `CHAR_KEYS`."""
    common = {"lineHeight": 10, "base": 8} | common
    if form == "binary":
        bits = 0x80 * common.get("packed", 0)
        blocks = [
            struct.pack("<h2BH8B", 8, 2, 0, 100, *[0] * 8) + b"Sample\0",
            struct.pack("<5H5B", common["lineHeight"], common["base"], 8, 8, len(pages), bits, common.get("alphaChnl", 0), 0, 0, 0),
            b"".join(page.encode() + b"\0" for page in pages),
            b"".join(struct.pack("<i4H3h2B", *char) for char in chars),
            b"".join(struct.pack("<2Ih", *pair) for pair in kernings),
        ]  # fmt: skip
        return b"BMF\3" + b"".join(struct.pack("<BI", n, len(block)) + block for n, block in enumerate(blocks, 1))
    chars = [dict(zip(CHAR_KEYS, char, strict=True)) for char in chars]
    kernings = [dict(zip(("first", "second", "amount"), pair, strict=True)) for pair in kernings]
    fields = {"distanceField": {"fieldType": field[0], "distanceRange": field[1]}} if field else {}
    if form == "json":
        return json.dumps({"pages": pages, "chars": chars, "common": common, "kernings": kernings} | fields).encode()
    tags = [("info", {"face": "Sample"}), ("common", common), *fields.items()]
    tags += [("page", {"id": number, "file": page}) for number, page in enumerate(pages)]
    tags += [("char", char) for char in chars] + [("kerning", pair) for pair in kernings]
    lines = [" ".join([name, *(f'{key}="{value}"' for key, value in values.items())]) for name, values in tags]
    return (
        "<font>" + "".join(f"<{line}/>\n" for line in lines) + "</font>" if form == "xml" else "\n".join(lines)
    ).encode()


def field_page(kind, distance_range=4):
    """16 by 16. An "sdf" holds a disc of radius 5, and an "msdf" a square from 4 to 12, whose corners are sharp."""
    y, x = np.indices((16, 16)) + 0.5 - 8
    if kind == "sdf":
        depths = [np.full(x.shape, 99)] * 3 + [5 - np.hypot(x, y)]
    else:
        depths = [4 - abs(x), 4 - abs(y), np.full(x.shape, -99), np.full(x.shape, 99)]
    return np.rint((np.dstack(depths) / distance_range + 0.5).clip(0, 1) * 255).astype(np.uint8)
