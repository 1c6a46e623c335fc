"""Small fonts that between them use all that is read."""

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


def _font(r, path):
    font = r.load_font(path)
    with r.frame() as f:
        f.text("AB BA?\nAB", (2, 2), font=font, wrap=20)
    font.release()


FORMATS = {"bmfont": alone(_font, "text.fnt", "font.xml")}


def write_samples(folder):
    for name, text in _TEXTS.items():
        (folder / name).write_text(text)
