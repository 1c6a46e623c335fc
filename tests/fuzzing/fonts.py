"""Small fonts that between them use all that is read."""

from functools import cache

from font_support import SQUARE, bmfont, box_font
from fuzzing.sample import alone

_FONT = [
    'info face="Sample" size="8"',
    'common lineHeight="9" base="7"',
    'page id="0" file="sheet.png"',
    'char id="65" x="0" y="0" width="5" height="7" xoffset="1" yoffset="2" xadvance="6" page="0"',
    'char id="66" x="8" y="0" width="5" height="7" xoffset="0" yoffset="1" xadvance="7" page="0"',
    'char id="32" x="0" y="0" width="0" height="0" xadvance="3"',
    'kerning first="65" second="66" amount="-1"',
]
_TEXTS = {
    "text.fnt": "\n".join(_FONT).replace('"', "") + "\n",
    "font.xml": "<font>\n" + "".join(f" <{line}/>\n" for line in _FONT) + "</font>\n",
}


_CHARS = [(65, 0, 0, 5, 7, 1, 2, 6, 0, 1), (66, 8, 0, 5, 7, 0, 1, 7, 0, 8), (32, 0, 0, 0, 0, 0, 0, 3, 0, 15)]
_REST = {"pages": ["sheet.png"], "kernings": [(65, 66, -1)]}
_WHOLE_CHARS = [(*char[:-1], 15) for char in _CHARS]


@cache
def _files():
    """A font is known by its first bytes, and the suffix .dat has it damaged as a binary file."""
    return {
        "binary_font.dat": bmfont("binary", _WHOLE_CHARS, **_REST),
        "packed_font.dat": bmfont("binary", _CHARS, packed=1, alphaChnl=2, **_REST),
        "msdf_font.json": bmfont("json", _WHOLE_CHARS, field=("msdf", 4), **_REST),
        "sdf_font.xml": bmfont("xml", _CHARS, field=("sdf", 6), **_REST),
        **{f"{color}_font.dat": box_font(line_gap=2, color=color) for color in ("layers", "gradient", "picture")},
        "plain_font.dat": box_font(),
    }


def _font(r, path):
    font = r.load_font(path)
    with r.frame() as f:
        f.text("AB BA?\nAB", (2, 2), font=font, wrap=20)
        f.text(f"A\u0301 \u05d0B {SQUARE}", (2, 22), font=font, outline=1, shadow=1)
    font.layout("A\u0301 B")
    font.release()


FORMATS = {
    "bmfont": alone(_font, "text.fnt", "font.xml"),
    "binfont": alone(_font, "binary_font.dat", "packed_font.dat"),
    "sdffont": alone(_font, "msdf_font.json", "sdf_font.xml"),
    "ttf": alone(_font, "plain_font.dat", "layers_font.dat", "gradient_font.dat", "picture_font.dat"),
}


def write_samples(folder):
    for name, text in _TEXTS.items():
        (folder / name).write_text(text)
    for name, data in _files().items():
        (folder / name).write_bytes(data)
