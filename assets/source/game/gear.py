"""The small things that the game draws as sprites."""

import numpy as np

from .relief import BRASS, IRON, STEEL, Relief, grown, shifted

HEART = """
    .BBB.BBB.
    BpwpBBBBB
    BppBBBBBb
    BBBBBBBBb
    .BBBBBBb.
    ..BBBBb..
    ...Bbb...
    ....b....
"""


def heart(full: bool) -> Relief:
    art = Relief(11, 10).paste(Relief.from_text(HEART).inflate(), 1, 1)
    return (art if full else art.where(art.opaque, "v")).outlined("u")


def valve(step: int) -> Relief:
    """A radio valve, which the diver collects. A glint runs down it."""
    art = Relief(11, 16)
    glass = art.rect(2, 1, 7, 11, radius=3.2)
    art.form(glass, "Ooaay", rounding=2).line([(5, 9), (4, 7), (6, 6), (5, 4)], "w")
    art.where(glass & (np.abs(art.x + art.y - step * 4 + 2) < 1.5), "w")
    art.form(art.rect(2, 10, 7, 3), STEEL, rounding=2)
    art.box(3, 13, 1, 2, "l")
    art.box(7, 13, 1, 2, "l")
    return art.outlined("r")


def beacon(ramp: str, step: int = 0) -> Relief:
    """A checkpoint."""
    art = Relief(20, 42)
    art.form(art.rect(8, 14, 4, 24), STEEL, rounding=2)
    art.form(art.polygon([(6, 35), (13, 35), (16, 41), (3, 41)]), STEEL, rounding=2)
    art.form(art.rect(5, 22, 10, 9, radius=2), BRASS, rounding=2, edge="r")
    art.disc(10, 26.5, 2.7, "W")
    art.line([(10, 26), (9 + 2 * (ramp[0] == "G"), 24)], "D")
    bulb = art.rect(5, 4, 10, 11, radius=3)
    art.form(bulb, ramp, rounding=3)
    art.where(bulb & (np.abs(art.x - 3 - step * 3) < 1.5), ramp[-1])
    art.darken(bulb & ((art.x == 7) | (art.x == 12)))
    art.form(art.oval(10, 5, 6, 4) & (art.y < 5), BRASS, rounding=2)
    art.form(art.rect(4, 14, 12, 3), BRASS)
    return art.outlined("u")


def coil() -> Relief:
    """Its tip is at (10, 6)."""
    art = Relief(20, 32)
    core = art.rect(6, 12, 8, 14)
    art.form(core, "zRoay", rounding=3).darken(core & (art.y % 2 == 0))
    for y, width in (11, 12), (17, 14), (23, 16):
        art.form(art.rect(10 - width / 2, y, width, 2, radius=1), "SlLw", rounding=2)
    art.form(art.polygon([(4, 26), (15, 26), (18, 31), (1, 31)]), IRON, tone=0.15)
    art.box(6, 28, 2, 1, "c")
    art.box(11, 28, 3, 1, "n")
    art.form(art.oval(10, 6, 5), "sSlLw", rounding=4)
    art.line([(13, 3), (11, 6), (13, 8)], "d")
    return art.outlined("k")


def lamp() -> Relief:
    art = Relief(24, 14).disc(12, 9.5, 3.6, "y").disc(12, 9.5, 2.5, "w")
    art.form(art.oval(12, 10, 10.5, 7) & (art.y < 9), "tTeEf", rounding=3)
    art.box(2, 8, 20, 1, "a")
    art.box(7, 8, 10, 1, "y")
    return art.form(art.rect(10, 0, 4, 4), BRASS).outlined("k")


def lift(step: int) -> Relief:
    """Three cells wide, on two rotors."""
    art = Relief(48, 20)
    for x in 10, 38:
        art.form(art.polygon([(x - 6, 6), (x + 5, 6), (x + 3, 12), (x - 4, 12)]), BRASS, rounding=2)
        art.box(x - 1, 12, 2, 3, "S")
    art.form(art.rect(17, 5, 14, 6, radius=2), IRON, tone=0.15).box(21, 8, 6, 1, "c")
    art.form(art.rect(0, 0, 48, 7, radius=1.5), STEEL, tone=0.1)
    art.box(3, 2, 42, 3, "a")
    art.box(1, 0, 46, 1, "w")
    art.where(art.rect(3, 2, 42, 3) & ((art.x + art.y) % 8 < 4), "r").outlined("k")
    for x in 10, 38:
        span = (9, 6, 2, 6)[step]
        art.box(x - 9, 15, 18, 1, "s").box(x - span, 15, span * 2, 1, "L")
    return art


def _filled(glass: Relief, inside: Relief, level: int) -> list[Relief]:
    """The glass, the shape of its inside, and a flat liquid to be tinted."""
    wet = inside.opaque & (inside.y >= level)
    liquid = Relief(inside.width, inside.height).form(wet, "SlLL", rounding=3).where(wet & (inside.y == level), "w")
    return [glass, inside, liquid]


def vessel(kind: str) -> list[Relief]:
    """The three pictures of a jar, flask, cone or rack of vials: see `_filled`."""
    glass = Relief(20, 28)
    inside = Relief(20, 28)
    shape, top = {
        "jar": (glass.rect(2, 6, 16, 20, radius=3), 6),
        "flask": (glass.oval(10, 21.5, 5.5) | glass.rect(8.5, 11, 3, 8), 11),
        "cone": (glass.polygon([(9, 12), (10, 12), (10, 17), (15, 26), (4, 26), (9, 17)]), 12),
        "vials": (np.any([glass.rect(x, 13, 3, 13, radius=1.2) for x in (3, 8, 13)], axis=0), 13),
    }[kind]
    rim = grown(shape) & ~shape
    glass.where(rim, "l").where(rim & shifted(shape, 1, 0), "S").inflate(2)
    just_inside_left = shape & ~shifted(shape, 2, 0) & shifted(shape, 1, 0)
    glint_rows = (glass.y > top + 3) & (glass.y < 21) & (glass.y != 18)
    glass.where(just_inside_left & glint_rows, "w")
    if kind == "jar":
        glass.form(glass.rect(3, 2, 14, 4, radius=1), BRASS, rounding=2, tone=0.1)
        glass.form(glass.rect(2, 26, 16, 2), BRASS, rounding=2)
    else:
        glass.where(shifted(shape, 0, -2) & (glass.y < top), "m")
    if kind == "vials":
        rails = glass.rect(0, 26, 19, 2) | glass.rect(0, 17, 19, 1)
        posts = glass.rect(0, 17, 1, 9) | glass.rect(18, 17, 1, 9)
        glass.form(rails | posts, "zRm")
    return _filled(glass, inside.where(shape, "w"), 8 if kind == "jar" else 19)


def tank() -> list[Relief]:
    """As a vessel, but taller than the diver."""
    glass = Relief(48, 96)
    inside = Relief(48, 96)
    inside.box(5, 14, 38, 66, "w")
    glass.box(4, 14, 1, 66, "l")
    glass.box(43, 14, 1, 66, "S")
    glass.box(7, 20, 1, 30, "F")
    glass.box(7, 53, 1, 6, "F")
    glass.box(9, 20, 1, 9, "f")
    glass.form(glass.oval(24, 11, 19, 10) & (glass.y < 11), IRON, rounding=5, tone=0.1, edge="k")
    glass.form(glass.rect(4, 82, 40, 14), IRON, rounding=4, tone=0.05, edge="k")
    for y in 10, 78:
        glass.form(glass.rect(1, y, 46, 5, radius=1), BRASS, rounding=2, tone=-0.05, edge="k")
        glass.where((glass.y == y + 2) & (glass.x % 7 == 3), "z")
    glass.box(10, 87, 14, 5, "k")
    glass.line([(11, 90), (14, 90), (15, 88), (17, 91), (18, 89), (22, 89)], "h")
    return _filled(glass.box(29, 88, 2, 2, "O").box(34, 88, 2, 2, "c"), inside, 22)


def cog(radius: int) -> Relief:
    art = Relief(2 * radius + 2, 2 * radius + 2)
    place = art.x - radius - 0.5 + 1j * (art.y - radius - 0.5)
    far = np.abs(place)
    turn = np.angle(place)
    rim = (far < radius - 5 + 5 * (np.cos(turn * (radius // 2)) > 0)) & (far > radius * 0.6)
    spokes = (np.abs(np.sin(turn * 3)) * far < 7) & (far < radius * 0.7)
    art.where(spokes, "U")
    art.where(rim | (far < radius * 0.26), "v")
    art.where(np.abs(far - radius * 0.7) < 0.7, "V")
    return art.where(far < 3, "m").outlined("u").inflate(2)


def puff(step: int) -> Relief:
    art = Relief(10, 10)
    cloud = art.oval(5, 5, (2.5, 3.8, 4.2, 4.2, 4)[step]) & ~art.oval(6, 7, (0.1, 0.1, 2.5, 4.2, 5.4)[step])
    return art.form(cloud, "lLw", rounding=2)


def twinkle(step: int) -> Relief:
    arm = (3, 2, 1, 0)[step]
    return Relief(7, 7).box(3 - arm, 3, 2 * arm + 1, 1, "w").box(3, 3 - arm, 1, 2 * arm + 1, "w")


def plaque() -> Relief:
    """A nine-slice, with a border of 7."""
    art = Relief(24, 24)
    art.form(art.rect(1, 1, 22, 22, radius=3), BRASS, tone=0.1, edge="k")
    art.where(art.rect(3, 3, 18, 18, radius=2), "k")
    art.where(art.rect(4, 4, 16, 16, radius=1), "n")
    for x, y in (3, 3), (21, 3), (3, 21), (21, 21):
        art.form(art.oval(x, y, 2.3), BRASS, rounding=2, tone=0.15, edge="k")
    return art


def dashboard() -> Relief:
    """The HUD's frame, with a porthole for a portrait."""
    art = Relief(124, 28)
    art.form(art.rect(14, 4, 108, 20, radius=6), BRASS, edge="k")
    art.where(art.rect(16, 6, 104, 16, radius=4), "k")
    art.where(art.rect(17, 7, 102, 14, radius=3), "n").box(68, 9, 1, 10, "d")
    art.form(art.oval(14, 14, 13), BRASS, rounding=2, tone=0.1, edge="k")
    art.disc(14, 14, 9.6, "k")
    art.shade((art.y - 9) / 16, "qtT", art.oval(14, 14, 8.6))
    for x in 10, 16:
        art.box(x, 11, 2, 6, "c").box(x, 11, 2, 2, "w")
    return art
