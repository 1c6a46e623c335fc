"""The pixel font and the logo."""

import numpy as np
from paint import Picture, sheet

from .relief import BRASS, Points, Relief, grown, noise, shifted

# Seven rows each, as base-32 digits whose five bits are pixels.
GLYPHS = {
    "A": "EHHVHHH", "B": "UHHUHHU", "C": "EHGGGHE", "D": "UHHHHHU", "E": "VGGUGGV", "F": "VGGUGGG", "G": "EHGNHHF",
    "H": "HHHVHHH", "I": "S88888S", "J": "7111HHE", "K": "HIKOKIH", "L": "GGGGGGU", "M": "HRLLHHH", "N": "HPLJHHH",
    "O": "EHHHHHE", "P": "UHHUGGG", "Q": "EHHHLID", "R": "UHHUKIH", "S": "FGGE11U", "T": "V444444", "U": "HHHHHHE",
    "V": "HHHHAA4", "W": "HHHLLRH", "X": "HHA4AHH", "Y": "HHA4444", "Z": "V1248GV", "0": "EHJLPHE", "1": "4C4444V",
    "2": "EH168GV", "3": "U11E11U", "4": "26AIV22", "5": "VGU11HE", "6": "EGGUHHE", "7": "V124444", "8": "EHHEHHE",
    "9": "EHHF11E", ".": "000000G", ",": "000008G", ":": "00G00G0", "!": "GGGGG0G", "/": "122488G", "-": "000S000",
    ">": "GOSUSOG", " ": "0000000",
}  # fmt: skip

# The logo's letters, as strokes in a box 16 wide and 28 high.
_BOWL: Points = [(0, 28), (0, 0), (11, 0), (15, 4), (15, 10), (11, 14), (0, 14)]
STROKES: dict[str, list[Points]] = {
    "B": [_BOWL, [(11, 14), (16, 18), (16, 24), (12, 28), (0, 28)]],
    "R": [_BOWL, [(8, 14), (16, 28)]],
    "I": [[(0, 0), (0, 28)]],
    "N": [[(0, 28), (0, 0), (16, 28), (16, 0)]],
    "E": [[(13, 0), (0, 0), (0, 28), (13, 28)], [(0, 14), (9, 14)]],
    "W": [[(0, 0), (4, 28), (12, 10), (20, 28), (24, 0)]],
    "K": [[(0, 0), (0, 28)], [(15, 0), (2, 15)], [(6, 12), (16, 28)]],
    "S": [[(15, 2), (11, 0), (4, 0), (0, 4), (0, 9), (15, 18), (15, 24), (11, 28), (4, 28), (0, 26)]],
}


def glyph(character: str, color: str) -> Picture:
    art = Picture(5, 7)
    rows = np.array([int(digit, 32) for digit in GLYPHS[character]])
    bits = (rows[art.y] >> (4 - art.x)) & 1
    return art.where(bits > 0, color)


def label(text: str, color: str, step: int = 6) -> Picture:
    """A line of text. `step` is the advance of a letter of full width."""
    art = Picture(step * len(text), 7)
    x = 0
    for character in text:
        ink = glyph(character, color)
        art.paste(ink, x)
        width = int(ink.x[ink.opaque].max()) + 1 if ink.opaque.any() else 3
        x += step - 5 + width
    return art.crop(0, 0, x - step + 5, 7)


def font() -> Picture:
    """Cells of 7 by 10: white, to be tinted, in a dark outline."""
    cells = [Picture(7, 10).paste(glyph(character, "w"), 1, 1) for character in GLYPHS]
    for cell in cells:
        cell.where(grown(cell.opaque | shifted(cell.opaque, 0, 1)) & ~cell.opaque, "k")
    return sheet(cells, 11)


def logo() -> Relief:
    """Brass letters, half under water. The O is a porthole with the diver behind it."""
    art = Relief(272, 78)
    x = 10
    porthole = 0
    letters = np.zeros(art.pixels.shape, bool)
    for letter in "BRINEWORKS":
        if letter == "O":
            porthole = x + 14
            x = x + 38
            continue
        for stroke in STROKES[letter]:
            letters |= art.stroke([(x + across, 13 + down) for across, down in stroke], width=7.2)
        x += int(max(across for stroke in STROKES[letter] for across, _ in stroke)) + 10
    ring = art.oval(porthole, 27, 20)
    side = np.any([shifted(letters | ring, 0, down) for down in range(5)], axis=0)
    art.form(art.rect(52, 50, 168, 19, radius=4), BRASS, edge="k")
    art.where(art.rect(54, 52, 164, 15, radius=3), "n")
    art.where(grown(side, 3), "k").where(grown(side, 1), "u").where(side, "i")
    tide = art.y - 30 - 1.6 * np.sin(art.x * 0.17) - np.sin(art.x * 0.07)
    art.form(letters, "zRAayw", rounding=2, tone=0.28 - (art.y - 10) / 110 + (noise(art, 2, 5, seed=1) - 0.5) * 0.08)
    under = Relief(art.width, art.height).form(letters, "TeCccF", rounding=2, tone=0.1 - tide / 60)
    art.paste(under.where(tide < 0, ".")).where(letters & (np.abs(tide) < 0.6), "w")
    art.where(letters & (tide > 3) & (np.random.default_rng(3).random(tide.shape) < 0.02), "F")
    art.form(ring & ~art.oval(porthole, 27, 12), "zRAayw", rounding=3, tone=0.08, edge="k")
    art.shade((art.y - 20) / 22, "kqtT", art.oval(porthole, 27, 11))
    for turn in np.arange(8) * np.pi / 4 + np.pi / 8:
        art.form(art.oval(porthole + 16 * np.cos(turn), 27 + 16 * np.sin(turn), 1.6), "zzRw")
    for eye in porthole - 5, porthole + 3:
        art.box(eye, 23, 3, 8, "c").box(eye, 23, 3, 3, "w")
    art.line([(porthole - 9, 24), (porthole - 7, 20), (porthole - 3, 18)], "S")
    for across, down, radius in (20, 6, 3), (26, 2.5, 2):
        art.where(art.oval(porthole + across, down, radius), "c")
        art.dot(porthole + across - 1, int(down) - 1, "w")
    words = label("THE FLOODED LABORATORY", "W", 7)
    return art.paste(words, (art.width - words.x.shape[1]) // 2, 56)
