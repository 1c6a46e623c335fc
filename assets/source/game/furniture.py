"""What the scientists left behind. Each piece is painted into a room's wall."""

import numpy as np

from .lettering import label
from .relief import BRASS, WOOD, Relief, noise


def books(art: Relief, left: int, right: int, floor: int, seed: int) -> None:
    """Paint a row of them, with a few gaps."""
    rng = np.random.default_rng(seed)
    x = left
    while x < right - 3:
        width = int(rng.integers(2, 5))
        height = int(rng.integers(7, 12))
        if rng.random() < 0.85:
            ramp = str(rng.choice(["rbD", "tTe", "Uzm", "NiI", "tgG", "vVm"]))
            art.form(art.rect(x, floor - height, width, height), ramp)
            art.box(x, floor - height + 2, width - 1, 1, "A")
        x += width


def shelf(width: int) -> Relief:
    art = Relief(width, 12)
    for x in 5, width - 8:
        art.form(art.polygon([(x, 3), (x + 3, 3), (x + 1, 10), (x, 10)]), "Urz")
    art.form(art.rect(0, 0, width, 4), WOOD, tone=-0.05)
    return art.darken((art.y < 3) & (noise(art, 7, 1, seed=width) > 0.72))


def bookcase(seed: int) -> Relief:
    art = Relief(46, 76)
    art.form(art.rect(2, 4, 42, 72), WOOD, tone=-0.15)
    art.form(art.rect(0, 1, 46, 5, radius=1), WOOD, rounding=2, tone=-0.05)
    for number, top in enumerate((9, 25, 41)):
        art.box(5, top, 36, 13, "u").box(5, top + 13, 36, 1, "R")
        books(art, left=5 + 9 * (number == 1), right=42 - 10 * (number == 2), floor=top + 13, seed=seed + number)
    art.paste(skull(), 5, 30)
    for x in 5, 24:
        art.form(art.rect(x, 59, 17, 13), WOOD, tone=-0.05, edge="U")
        art.dot(x + (14 if x == 5 else 2), 65, "a")
    return art.outlined("u")


def skull() -> Relief:
    return Relief.from_text(".MWWWM.. MWWWWWM. MWWWWWWm MuuWuuWm mMWuWWMm .mWWWMm. .WuWuW.. .mMmMm..").inflate(2)


def desk() -> Relief:
    """With a microscope. Its top is 20 above the floor."""
    art = Relief(60, 42)
    art.form(art.rect(4, 25, 4, 17), WOOD, tone=-0.1)
    art.form(art.rect(36, 25, 21, 17), WOOD, tone=-0.2)
    for y in 28, 35:
        art.form(art.rect(38, y, 17, 5), WOOD, tone=-0.05).box(45, y + 2, 3, 1, "a")
    art.form(art.rect(1, 22, 58, 4), WOOD, tone=0.1)
    art.form(
        art.rect(43, 20, 12, 2) | art.stroke([(52, 20), (55, 14), (51, 9)], width=2.4) | art.rect(44, 16, 8, 1), "dsSl"
    )
    art.form(art.stroke([(47, 13), (51, 3)], width=3.2), BRASS, rounding=2)
    art.box(12, 26, 8, 6, "M")
    art.box(12, 22, 8, 4, "W")
    art.box(13, 27, 5, 1, "m")
    art.box(13, 29, 4, 1, "m")
    return art.outlined("u")


def blackboard() -> Relief:
    art = Relief(62, 42)
    art.form(art.rect(0, 0, 62, 40), WOOD)
    art.box(3, 3, 56, 33, "t")
    art.box(3, 3, 56, 1, "q")
    art.box(0, 38, 62, 2, "R")
    art.where(art.rect(3, 4, 56, 32) & (noise(art, 12, 4, seed=2) > 0.7), "T")
    art.paste(label("DAY 41", "f"), 6, 6)
    art.paste(label("IT SEES", "E"), 6, 26)
    art.line([(6, 15), (22, 16), (36, 15)], "E")
    art.where(art.oval(48, 16, 8, 5) & ~art.oval(48, 16, 7, 4), "f")
    art.disc(48, 16, 2, "f")
    art.line([(7, 22), (11, 19), (15, 22), (19, 19), (23, 22), (29, 20)], "e")
    return art.box(44, 37, 4, 1, "w")


def chart() -> Relief:
    """An anatomical one."""
    art = Relief(28, 42).line([(4, 6), (14, 0), (23, 6)], "k")
    art.where(art.polygon([(2, 7), (25, 7), (25, 33), (21, 35), (19, 40), (2, 40)]), "m")
    art.box(3, 9, 21, 24, "M")
    art.box(3, 33, 15, 6, "M")
    art.disc(12, 14, 3.2, "z")
    art.box(11, 17, 1, 14, "z")
    art.dot(10, 14, "M")
    art.dot(13, 14, "M")
    for y, span in (19, 5), (21, 5), (23, 4), (25, 3), (30, 3):
        art.box(11 - span, y, 2 * span + 1, 1, "z")
    art.line([(8, 31), (7, 37)], "z")
    art.line([(14, 31), (15, 37)], "z")
    art.box(12, 21, 2, 3, "B")
    art.box(18, 12, 5, 1, "m")
    art.box(19, 22, 4, 1, "m")
    return art.form(art.rect(0, 6, 28, 2), WOOD)


def crate(size: int = 22) -> Relief:
    art = Relief(size + 2, size + 1).box(1, 1, size, size, "r")
    art.where(art.opaque & (art.x % 5 == 0), "U")
    art.form(art.stroke([(3, size - 1), (size - 1, 3)], width=3.5), WOOD, tone=-0.1)
    art.form(art.rect(1, 1, size, size) & ~art.rect(4, 4, size - 6, size - 6), WOOD, tone=-0.05)
    return art.outlined("u")


def barrel(ramp: str) -> Relief:
    art = Relief(20, 25)
    art.form(art.rect(2, -8, 16, 40), ramp, rounding=5).box(0, 0, 20, 1, ".")
    for y in 1, 8, 17, 23:
        art.form(art.rect(1, y, 18, 2), ramp, rounding=2, tone=0.1)
    art.where(art.polygon([(10, 10), (13, 15), (7, 15)]), "A")
    art.box(10, 12, 1, 2, "u")
    return art.outlined("u")


def sign(text: str, ramp: str = "zRA", ink: str = "u") -> Relief:
    words = label(text, ink)
    art = Relief(words.x.shape[1] + 14, 15)
    art.form(art.rect(1, 1, art.width - 2, 13, radius=2), ramp, tone=0.25, edge="u")
    art.paste(words, 7, 4)
    return art.dot(3, 7, ink).dot(art.width - 4, 7, ink)


def shards(width: int) -> Relief:
    """Broken glass, which cuts."""
    art = Relief(width, 14)
    rng = np.random.default_rng(width)
    for x in (*range(5, width - 5, 7), *range(2, width - 2, 6)):
        tip = x + int(rng.integers(-2, 3)), int(rng.integers(1, 7))
        blade = art.polygon([(x - 2, 13), tip, (x + 2, 13)])
        art.form(blade, "CcFw", edge="k")
        art.where(blade & (art.y < tip[1] + 3), "B" if x % 3 == 0 else "w")
    return art
