"""Pipes, doors, and the plant that kept the sea out."""

from itertools import pairwise

import numpy as np

from .relief import BRASS, IRON, PATINA, STEEL, Points, Relief, noise


def pipe(points: Points, ramp: str, bore: int) -> Relief:
    """Along level and upright runs, in pixels from the corner, with a collar every so often."""
    art = Relief(int(max(x for x, _ in points)) + 12, int(max(y for _, y in points)) + 12)
    art.form(
        art.stroke(points, width=bore),
        ramp,
        rounding=bore // 2,
        tone=(noise(art, 5, 5, seed=bore) > 0.8) * -0.2,
        edge="k",
    )
    collars = np.zeros(art.x.shape, bool)
    for (x, y), (to_x, to_y) in pairwise(points):
        length = abs(to_x - x) + abs(to_y - y)
        for along in np.linspace(9, length - 9, int(length // 56) + 2):
            size = (3, bore + 4) if y == to_y else (bore + 4, 3)
            middle = x + round((to_x - x) * along / length), y + round((to_y - y) * along / length)
            collars |= art.rect(middle[0] - size[0] // 2, middle[1] - size[1] // 2, *size)
    return art.form(collars, ramp, rounding=2, tone=0.1, edge="k")


def outfall(ramp: str) -> Relief:
    """The mouth of a wide pipe, seen from the front."""
    art = Relief(40, 40)
    art.form(art.oval(20, 20, 18) & ~art.oval(20, 20, 12), ramp, rounding=3, edge="k")
    art.disc(20, 20, 11.5, "k")
    art.where(art.oval(20, 20, 11) & (art.x % 5 == 2) & (art.y < 17 + art.x % 3), ramp[1])
    return _bolted(art, 20, 20, radius=15, ramp=ramp)


def _bolted(art: Relief, x: float, y: float, radius: float, ramp: str) -> Relief:
    for turn in np.arange(10) * np.pi / 5 + 0.3:
        across = int(x + radius * np.cos(turn))
        down = int(y + radius * np.sin(turn))
        art.dot(across, down + 1, ramp[0]).dot(across, down, ramp[-1])
    return art


def gauge() -> Relief:
    art = Relief(15, 15)
    art.form(art.oval(7.5, 7.5, 6.5), BRASS, rounding=2, tone=-0.1, edge="k")
    art.disc(7.5, 7.5, 4.3, "M")
    art.disc(7.5, 8, 3.6, "W")
    return art.line([(7, 8), (9, 5)], "D").dot(4, 7, "z").dot(6, 5, "z")


def handwheel(ramp: str = "rbDO") -> Relief:
    art = Relief(17, 17)
    wheel = art.oval(8.5, 8.5, 7.5) & (~art.oval(8.5, 8.5, 5.2) | (art.x == 8) | (art.y == 8))
    return art.form(wheel, ramp, edge="u").disc(8.5, 8.5, 1.7, "A")


def console() -> Relief:
    art = Relief(44, 50)
    art.form(art.rect(2, 1, 40, 49, radius=3) | art.rect(2, 30, 40, 20), IRON, rounding=2, tone=0.12)
    art.where(art.rect(6, 5, 22, 17, radius=3), "k")
    art.where(art.rect(7, 6, 20, 15, radius=3), "t")
    art.where(art.rect(8, 7, 18, 13) & (art.y % 2 == 0), "g")
    art.line([(8, 14), (12, 14), (14, 8), (17, 18), (19, 13), (25, 13)], "H")
    for y, color in (6, "O"), (11, "a"), (16, "c"):
        art.box(31, y, 8, 3, "n").box(32, y + 1, 2, 1, color).box(36, y + 1, 2, 1, "d")
    art.form(art.polygon([(2, 25), (41, 25), (43, 32), (0, 32)]), STEEL, tone=-0.1)
    art.darken(art.rect(2, 33, 40, 3))
    art.where(art.rect(5, 27, 24, 4) & (art.x % 3 > 0) & (art.y % 2 == 1), "L")
    art.disc(35, 29, 2, "D")
    return art.where(art.rect(7, 38, 30, 9) & (art.y % 3 == 0), "n").outlined("k")


def boiler(ramp: str) -> Relief:
    art = Relief(60, 104)
    art.form(art.rect(23, 0, 14, 20), ramp, rounding=4, edge="k")
    art.form(art.rect(8, 90, 44, 14), IRON, rounding=2, edge="k")
    body = art.rect(3, 12, 54, 84, radius=16)
    art.form(body, ramp, rounding=12, tone=(noise(art, 3, 14, seed=1) - 0.5) * 0.16, edge="k")
    for y in 28, 52:
        art.darken(body & ((art.y == y) | (art.y == y + 6)))
        art.where(body & (art.y == y + 3) & (art.x % 5 == 0), ramp[-1])
    art.form(art.rect(15, 64, 30, 24, radius=7), IRON, rounding=2, tone=0.1, edge="k")
    art.shade((art.y - 66) / 18 + noise(art, 3, 5, seed=2) * 0.3 - 0.15, "bDOay", art.rect(19, 68, 22, 16, radius=4))
    art.where(art.rect(19, 68, 22, 16) & (art.x % 5 == 2), "k")
    return art.hang(gauge(), 12, 35).hang(gauge(), 31, 36)


def door(is_open: bool) -> Relief:
    art = Relief(48, 58)
    art.form(art.rect(1, 5, 46, 80, radius=20), STEEL, rounding=3, tone=-0.1, edge="k")
    from_middle = abs(art.x - 23.5)
    posts = art.opaque & (art.y > 40) & (from_middle > 17) & (from_middle < 22)
    art.where(posts & ((art.x + art.y) % 8 < 4), "A")
    way = art.rect(8, 12, 32, 80, radius=14)
    if is_open:
        art.where(art.rect(7, 11, 34, 80, radius=15), "k")
        for number, color in enumerate("tTeEfF"):
            arch = art.rect(8 + 2 * number, 12 + 3 * number, 32 - 4 * number, 46 - 4 * number, radius=14 - 2 * number)
            floor = way & (art.y == 57 - number)
            art.where(arch | floor, color)
    else:
        art.form(way, "qtTeE", rounding=2, tone=0.1, edge="k")
        art.paste(handwheel(), 15, 34)
        art.form(art.oval(24, 24, 6.5), BRASS, rounding=2, edge="k")
        art.disc(24, 24, 4, "t")
        art.dot(22, 22, "c")
    return art.form(art.rect(18, 1, 12, 6, radius=2), "GhH" if is_open else "rbD", rounding=2, edge="k")


def pilaster(height: int, ramp: str) -> Relief:
    art = Relief(28, height)
    shaft = art.rect(5, -9, 18, height + 18)
    art.form(shaft, ramp, rounding=4, tone=(noise(art, 4, 6, seed=height) > 0.8) * -0.2)
    art.darken(shaft & (art.x % 4 == 0) & (art.x > 5))
    for y, width, thick in (0, 28, 5), (5, 24, 4), (13, 20, 2), (height - 16, 22, 3), (height - 13, 26, 13):
        art.form(art.rect(14 - width / 2, y, width, thick), ramp, tone=0.05, edge=ramp[0])
    return art


def girder(height: int) -> Relief:
    art = Relief(20, height)
    zigzag = [(3 + 14 * (step % 2), step * 14) for step in range(height // 14 + 2)]
    art.form(art.stroke(zigzag, width=2.4), "urzR", edge="u")
    art.form(art.rect(1, -4, 4, height + 8) | art.rect(15, -4, 4, height + 8), "urzR", tone=0.05, edge="u")
    return art.where((art.y % 14 == 0) & ((art.x == 3) | (art.x == 17)), "m")


def chain(length: int, ramp: str = "NsS") -> Relief:
    art = Relief(9, length + 10)
    for y in range(0, length, 6):
        art.box(3, y, 3, 5, ramp[1])
        art.box(3, y, 1, 4, ramp[2])
        art.box(4, y + 1, 1, 3, ".")
        art.box(4, y + 3, 1, 4, ramp[0])
    hook = [(4.5, length), (4.5, length + 3), (7, length + 6), (4, length + 9), (1.5, length + 6)]
    return art.form(art.stroke(hook, width=1.8), ramp)


def catwalk(cells: int) -> Relief:
    art = Relief(cells * 16, 12)
    art.line([(x, 5 + 5 * (x // 8 % 2)) for x in range(0, art.width + 1, 8)], "S")
    art.box(8, 10, art.width - 16, 1, "s")
    art.form(art.rect(0, 0, art.width, 5), STEEL, tone=0.1)
    art.box(0, 0, art.width, 1, "L")
    art.box(3, 1, art.width - 6, 3, "a")
    art.where(art.rect(3, 1, art.width - 6, 3) & ((art.x + art.y) % 8 < 4), "r")
    return art.outlined("k")


def window(width: int, height: int, ramp: str, panes: int) -> tuple[Relief, Relief]:
    """An arch of cut stone, with that many panes across; and its opening."""
    art = Relief(width, height)
    radius = min(width / 2, 56)
    outer, opening = (art.rect(inset, inset, width - 2 * inset, height * 2, radius=radius - inset) for inset in (1, 9))
    art.form(outer & ~opening, ramp, rounding=2, tone=(noise(art, 6, 6, seed=width) - 0.5) * 0.3, edge="k")
    into_curve = np.maximum(np.abs(art.x + 0.5 - width / 2) - width / 2 + radius, 0.01)
    turn = np.degrees(np.arctan2(art.y - radius, into_curve))
    arch_blocks = np.where(turn < -89.5, art.x // 16, turn // 18)
    blocks = np.where(art.y > radius, art.y // 14, arch_blocks)
    art.darken(outer & ((blocks != np.roll(blocks, 1, 0)) | (blocks != np.roll(blocks, 1, 1))))
    bars = np.zeros_like(opening)
    for pane in range(panes):
        step = (width - 16) / panes
        left = round(8 + pane * step)
        spring = radius * 0.55
        pane_frame = art.rect(left - 1, spring - 1, round(step) + 2, height * 2, radius=step / 2)
        glass = art.rect(left + 1, spring + 1, round(step) - 2, height * 2, radius=step / 2 - 2)
        bars |= pane_frame & ~glass
        bars |= art.rect(0, round(spring + step / 2 + 12), width, 1)
    art.form(bars & opening, "kqt")
    art.form(art.rect(0, height - 7, width, 6), ramp, tone=0.1, edge="k")
    art.form(art.rect(width / 2 - 5, 0, 10, 13, radius=1), ramp, tone=0.15, edge="k")
    return art, Relief(width, height).where(opening, "w")


def grating() -> Relief:
    """The frame of a sluice, in a tunnel two cells high."""
    art = Relief(10, 32)
    art.form(art.rect(2, -4, 6, 40), PATINA, rounding=2, tone=0.1, edge="k")
    return art.where((art.x == 4) & (art.y % 6 == 3), "f")
