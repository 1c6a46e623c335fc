"""The laboratory's tiles, and larger pieces that are cut into tiles."""

import numpy as np
from paint import Array, Picture

SIZE = 16


def ground(near: Array, variant: int) -> Picture:
    """Masonry that fades to black away from its open sides. `near` is the 3x3 block of solid cells around it."""
    rng = np.random.default_rng(variant)
    art = Picture(SIZE, SIZE)
    inward = np.full((SIZE, SIZE), 99.0)
    for row, column in np.argwhere(~near) - 1:
        across = np.abs(art.x + 0.5 - SIZE * (column > 0)) * abs(column)
        down = np.abs(art.y + 0.5 - SIZE * (row > 0)) * abs(row)
        inward = np.minimum(inward, np.hypot(across, down))
    course = art.y // 4
    along = (art.x + course % 2 * 4) % SIZE
    tone = rng.uniform(-0.7, 0.7, (4, 2))[course, along // 8]
    mortar = (art.y % 4 == 3) | (along % 8 == 7)
    light = np.clip(3.9 - inward / 4.2, 0.9, None) + tone * 0.75 - mortar * 1.3 + (art.y % 4 == 0) * 0.35
    for level, color in enumerate("knNds"):
        art.where(light >= level - 0.5 if level else light < 99, color)
    art.where(inward < 2, "S").where(inward < 1, "k")
    if not near[0, 1]:
        art.box(0, 0, SIZE, 1, "L")
        art.box(0, 1, SIZE, 2, "l")
        art.box(0, 3, SIZE, 1, "S")
        art.box(0, 4, SIZE, 1, "n")
        art.box(15, 1, 1, 3, "s").dot(2, 2, "s").dot(12, 2, "s")
        if variant % 3 == 0:
            for x in range(int(rng.integers(0, 4)), int(rng.integers(10, 16))):
                art.box(x, 0, 1, int(rng.integers(3, 8)), "g")
                art.box(x, 0, 1, int(rng.integers(2, 4)), "G")
                art.dot(x, 0, "h")
    return art


def wall(variant: int, underwater: bool) -> Picture:
    rng = np.random.default_rng(variant)
    if underwater:
        art = Picture(SIZE, SIZE, "s")
        art.box(variant % 2 * 8, variant // 2 % 2 * 8, 8, 8, "ssSsde"[variant % 6])
        return art.where((art.x % 8 == 7) | (art.y % 8 == 7), "d")
    art = Picture(SIZE, SIZE, "N")
    art.where((art.y % 8 == 7) | ((art.x + art.y // 8 * 8) % 16 == 15), "n")
    if variant % 3 == 0:
        art.box(1, 0, int(rng.integers(4, 12)), 1, "d")
    if variant == 4:
        art.line([(4, 0), (6, 3), (5, 6)], "n").box(9, 8, 4, 1, "d")
    return art


def window(columns: int, rows: int) -> tuple[Picture, Array]:
    """An arched frame, and which pixels are its opening."""
    width = columns * SIZE
    height = rows * SIZE
    art = Picture(width, height)
    radius = min(width / 2, 44)
    across = np.maximum(np.abs(art.x + 0.5 - width / 2) - (width / 2 - radius), 0)
    inset = np.minimum(radius - np.hypot(across, np.maximum(radius - art.y - 0.5, 0)), height - art.y - 0.5)
    art.where(inset > 0, "n")
    art.where(inset > 1, "d")
    art.where(inset > 3, "s")
    art.where(inset > 4, "k")
    art.where(inset > 5, ".")
    along_pane = (art.x + 0.5 - width / 2 + 16) % 32
    uprights = np.abs(along_pane - (0 if columns % 4 == 2 else 16)) < 1.6
    crossbar = art.y // 2 == 22
    art.where((uprights | crossbar) & (inset > 5), "n")
    art.box(0, height - 5, width, 4, "d")
    art.box(0, height - 5, width, 1, "S")
    art.box(0, height - 1, width, 1, "k")
    return art, inset > 5


def catwalk(left_end: bool, right_end: bool) -> Picture:
    art = Picture(SIZE, SIZE).box(0, 0, SIZE, 5, "k").box(0, 0, SIZE, 1, "y").box(0, 1, SIZE, 3, "a")
    art.where(((art.x + art.y) % 8 < 4) & (art.y > 0) & (art.y < 4), "r")
    art.line([(0, 5), (4, 9), (8, 5), (12, 9), (16, 5)], "s")
    art.box(0, 9, SIZE, 1, "S")
    art.box(0, 10, SIZE, 1, "k")
    for present, x in (left_end, 0), (right_end, 14):
        if present:
            art.box(x, 1, 2, 9, "S").box(x, 1, 1, 9, "l")
    return art


def pipe(length: int, upright: bool) -> Picture:
    art = Picture(length * SIZE, SIZE)
    for y, color in enumerate("kRoRRrk", 5):
        art.box(0, y, length * SIZE, 1, color)
    for x in range(6, length * SIZE, 48):
        art.box(x - 1, 3, 5, 11, "k").box(x, 4, 3, 9, "s").box(x, 5, 3, 2, "S")
    if upright:
        turned = Picture(SIZE, length * SIZE)
        turned.pixels = art.pixels.T
        return turned
    return art


def shelf(length: int) -> Picture:
    width = length * SIZE
    art = Picture(width, SIZE).box(0, 0, width, 4, "k").box(0, 0, width, 1, "S").box(0, 1, width, 2, "s")
    for x in 5, width - 7:
        art.box(x, 4, 2, 6, "d").box(x + 2, 4, 1, 6, "k")
    return art


def lamp() -> Picture:
    art = Picture(SIZE, SIZE * 2).box(7, 0, 2, 20, "k").box(7, 0, 1, 20, "s").disc(8, 27, 7, "e").disc(7, 26, 4.5, "E")
    art.box(0, 26, SIZE, 6, ".")
    art.box(1, 25, 14, 1, "f")
    art.box(5, 26, 6, 1, "w")
    return art.box(6, 27, 4, 1, "y")


def vines(seed: int) -> Picture:
    rng = np.random.default_rng(seed)
    art = Picture(SIZE, SIZE * 3)
    for x in 2, 7, 12:
        for y in range(int(rng.integers(10, 46))):
            sway = x + round(np.sin(y * 0.3 + x))
            art.dot(sway, y, "g")
            if y % 4 == x % 4:
                art.box(sway + int(rng.choice([-2, 1])), y, 2, 1, "G" if rng.random() < 0.8 else "h")
    return art


def weed(phase: float) -> Picture:
    art = Picture(SIZE, SIZE)
    for x, height, color in (3, 11, "G"), (8, 16, "h"), (12, 8, "G"):
        for up in range(height):
            sway = round(np.sin(phase * 2 * np.pi + up * 0.4 + x) * up / 9)
            art.box(x + sway, 15 - up, 2 if up < height - 4 else 1, 1, color if up > 3 else "g")
    return art


def console() -> Picture:
    art = Picture(32, 32).box(2, 3, 28, 28, "s").box(2, 3, 28, 1, "l").box(2, 4, 1, 27, "S").box(29, 4, 1, 27, "d")
    art.box(5, 6, 16, 12, "k")
    art.box(6, 7, 14, 10, "t")
    art.line([(6, 13), (9, 13), (11, 8), (13, 15), (15, 12), (19, 12)], "h")
    for y, color in (7, "B"), (11, "a"), (15, "c"):
        art.box(23, y, 4, 2, "n").box(23, y, 2, 2, color)
    art.box(1, 20, 30, 3, "S").box(1, 20, 30, 1, "l").box(2, 23, 28, 9, "d")
    vents = (art.y > 24) & (art.y < 30) & (art.x % 3 == 0) & (art.x > 4) & (art.x < 28)
    return art.where(vents, "n").outlined()


def door() -> Picture:
    art = Picture(32, 48)
    for inset, color in (0, "k"), (1, "S"), (2, "s"), (4, "k"), (5, "R"):
        art.disc(16, 20, 16 - inset, color).box(inset, 20, 32 - 2 * inset, 28, color)
    art.disc(16, 20, 6, "a")
    art.disc(16, 20, 4.5, "y")
    art.disc(16, 35, 5, "a")
    art.disc(16, 35, 3.6, "r")
    return art.box(15, 31, 2, 8, "o").box(12, 34, 8, 2, "o").box(13, 0, 6, 3, "h")
