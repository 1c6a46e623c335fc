"""The sky, the floors and walls, and the pictures that stand in the town as sprites."""

from pathlib import Path

import numpy as np
from paint import Picture, save_glow, sheet
from textures import blocks, riveted

from .houses import STONE, arch, light, masonry, window

SKY_WIDTH = 1024  # once round
SKY_HEIGHT = 640  # with the horizon half way down, and enough above it to look straight up
MOON = 993, 72


def sky() -> Picture:
    rng = np.random.default_rng(1)
    art = Picture(SKY_WIDTH, 128)
    across = (art.x - MOON[0] + SKY_WIDTH / 2) % SKY_WIDTH - SKY_WIDTH / 2
    from_moon = np.hypot(across / 1.27, art.y - MOON[1])  # a sky's texels are taller than they are wide
    moonlight = np.exp(-from_moon / 30)
    art.shade((art.y / 128) ** 2 * 0.72 + moonlight * 0.55, "nNiiJKCc")
    art.where((rng.random(art.x.shape) < 0.003) & (art.y < 96) & (from_moon > 28), "j")
    art.where((rng.random(art.x.shape) < 0.001) & (art.y < 84), "w")
    art.where(from_moon < 13, "F").where(from_moon < 12, "w")
    for x, y, radius in (-5, -4, 3), (4, 3, 3.6), (-4, 6, 2), (6, -6, 1.6):
        art.where(np.hypot(across / 1.27 - x, art.y - MOON[1] - y) < radius, "L")
    cloud = np.zeros(art.x.shape, bool)
    for x, y in [(1030, 84), (945, 66), *rng.uniform((40, 52), (860, 100), (12, 2))]:
        for along in rng.uniform(-1, 1, 7):
            away = (art.x[0] - x - along * 30 + 512) % SKY_WIDTH - 512
            cloud |= (art.y > y - (7 - 5 * abs(along)) * (1 - (away / 13) ** 2)) & (art.y < y + along)
    art.shade(moonlight * 1.4 + art.y / 400, "iIIjL", cloud)
    art.shade(0.1 + moonlight * 2, "Pjlw", cloud & ~np.roll(cloud, 1, axis=0))
    return Picture(SKY_WIDTH, SKY_HEIGHT, "n").paste(art, 0, SKY_HEIGHT // 2 - 128)


def cobbles(ramp: str) -> Picture:
    rng = np.random.default_rng(2)
    art = Picture(64, 64)
    along = (art.x + rng.integers(0, 8, 16)[art.y // 4]) % 64
    tone = rng.uniform(0.38, 0.68, (16, 16))[art.y // 4, along // 4]
    joints = (art.y % 4 == 3) | (along % 4 == 3)
    return art.shade(np.where(joints, 0.25, tone), ramp)


def quay() -> Picture:
    """The canal's wall, with weed at the waterline."""
    art = blocks(16, 6, STONE, offset=8).crop(0, 0, 64, 16).box(0, 0, 64, 2, "l")
    return art.where(art.y > np.random.default_rng(3).integers(10, 14, 64), "T")


def bridge_side() -> Picture:
    """From the water up. The deck rises 32 texels from the quays, as in `props.bridge`."""
    art = Picture(224, 72)
    along = (art.x - 111.5) / 112
    below_deck = art.y - (56 - 32 * (1 - along**2))
    opening = np.hypot(along / 0.8, (art.y - 76) / 43)
    art.shade(0.5 + masonry(art, np.random.default_rng(4), 10, 5), "UvVmMW", below_deck >= 0)
    art.where((below_deck > -18) & (below_deck < 0) & (art.x % 6 < 2), "M")
    art.where((below_deck > -19) & (below_deck < 0) & (abs(art.x % 44 - 1.5) < 3), "m")
    art.where(abs(below_deck + 17.5) < 1.5, "m").where(abs(below_deck + 18.5) < 0.8, "W").where(
        abs(below_deck) < 1.2, "W"
    )
    art.where((opening < 1.13) & (below_deck > 1), "M").where((opening < 1.13) & (opening > 1) & (art.x % 7 == 0), "V")
    return art.where(opening < 1, ".")


def lanterns() -> Picture:
    """A string of them, to hang across the street."""
    art = Picture(480, 56)
    sag = 40 * (1 - ((art.x[0] - 239.5) / 240) ** 2)
    art.where(abs(art.y - sag) < 0.7, "n")
    for number, x in enumerate(range(24, 470, 27)):
        y = int(sag[x]) + 7
        rim, middle = ("Oa", "ay", "Bp", "Ef")[number % 4]
        art.box(x - 2, y - 6, 4, 12, "r").disc(x, y, 5, rim).disc(x, y, 3.4, middle).disc(x, y, 1.6, "y")
    return art


def blossom() -> Picture:
    """A cherry tree's crown: boughs, and clumps of flowers that are lit from above."""
    rng = np.random.default_rng(7)
    art = Picture(128, 96)
    clumps = [
        (64, 22, 22),
        (36, 34, 19),
        (92, 33, 20),
        (60, 42, 19),
        (20, 56, 15),
        (108, 55, 15),
        (44, 59, 14),
        (86, 60, 14),
    ]
    for x, y, _ in clumps:
        art.line([(64, 95), (64 + (x - 64) // 4, 80), (x, y)], "r", 3)
    tone = np.full(art.x.shape, np.nan)
    for x, y, radius in clumps:
        for offset in np.sqrt(rng.random(46)) * np.exp(2j * np.pi * rng.random(46)):
            across = art.x - x - offset.real * radius
            down = art.y - y - offset.imag * radius * 0.72
            shade = 0.62 - offset.imag * 0.3 - offset.real * 0.08 - y / 400
            tone = np.where(across**2 + down**2 * 1.4 < 17, shade - down * 0.04, tone)
    art.shade(np.nan_to_num(tone), "UvXQppW", ~np.isnan(tone))
    return art.where((tone > 0.45) & (rng.random(tone.shape) < 0.04), "W")


def hall_wall(*, with_window: bool) -> Picture:
    """Red damask between gilt pilasters, over wooden panels."""
    art = Picture(64, 128)
    diamonds = abs(art.x % 8 - 3.5) + abs(art.y % 12 - 5.5) < 3
    art.shade(0.15 + 0.6 * light(art, 32, 62, 34) + 0.14 * diamonds, "urbDBo")
    art.box(0, 98, 64, 30, "z").box(0, 124, 64, 4, "r")
    for x in 8, 34:
        art.box(x, 104, 22, 16, "r").box(x + 1, 105, 21, 15, "R").box(x + 3, 107, 17, 11, "z")
    art.shade(0.35 + 0.3 * (art.x % 2) + 0.3 * light(art, 32, 62, 50), "zAaW", abs(art.x - 31.5) > 28)
    for y in 0, 10, 96:
        art.box(0, y, 64, 1, "y").box(0, y + 1, 64, 2, "A").box(0, y + 3, 64, 1, "r")
    if with_window:
        art.where(arch(art, 32, 20, 17, 92), "A").where(arch(art, 32, 22, 15, 90), "u")
        glass = arch(art, 32, 23, 14, 89)
        art.shade(art.y / 100, "iJKCc", glass)
        return art.where(glass & (((art.x + art.y) % 10 == 0) | ((art.x - art.y) % 10 == 3)), "N")
    art.line([(23, 62), (25, 69), (38, 69), (40, 62)], "a", 2).box(31, 60, 2, 16, "a")
    for x, y in (23, 56), (32, 53), (40, 56):
        art.disc(x, y - 3, 3.5, "o").disc(x, y - 3, 2, "y").box(x - 1, y, 2, 7, "w")
    return art


def marble() -> Picture:
    art = Picture(64, 64)
    veins = np.sin((art.x + art.y * 2) * np.pi / 16 + 2 * np.sin(art.x * np.pi / 16)) > 0.93
    dark = (abs(art.x % 32 - 15.5) + abs(art.y % 32 - 15.5)) < 16
    return art.where(~dark, "M").where(~dark & veins, "W").where(dark, "t").where(dark & veins, "T")


def coffers() -> Picture:
    art = Picture(64, 64)
    ring = np.maximum(abs(art.x - 31.5), abs(art.y - 31.5))
    art.shade(0.9 - ring / 30, "nNi").where(ring > 23, "A").where(ring > 24, "r").where(ring > 27, "z")
    return art.where(np.sqrt(abs(art.x - 31.5)) + np.sqrt(abs(art.y - 31.5)) < 3.6, "a")


def foundry_wall() -> Picture:
    """Sooty bricks, lit from below, with a furnace's mouth and a pipe."""
    art = Picture(128, 128)
    tone = 0.1 + art.y / 420 + masonry(art, np.random.default_rng(5), 16, 8) + 0.5 * light(art, 64, 108, 42)
    art.shade(tone, "kuUrzRo")
    art.where(arch(art, 64, 72, 26, 128), "u").where(arch(art, 64, 73, 25, 128) & (art.y % 7 > 0), "m")
    mouth = arch(art, 64, 78, 20, 122)
    art.shade((art.y - 76) / 44 + 0.12 * np.sin(art.x * 0.9), "rDOoay", mouth).where(mouth & (art.x % 7 < 2), "u")
    art.shade((art.y - 28) / 9, "uzAo", abs(art.y - 32) < 5).where((abs(art.y - 32) < 7) & (art.x % 32 < 3), "m")
    art.shade(1 - abs(art.x - 5) / 9, "kUvV", art.x < 12)
    return art.where(np.isin(art.x, (2, 9)) & (art.y % 8 == 3), "M")


def gate() -> Picture:
    art = Picture(96, 64)
    art.shade(0.3 + 0.4 * light(art, 48, 30, 40) - 0.25 * (art.x % 8 == 0), "qtTeE")
    for y in 6, 54:
        art.box(0, y, 96, 4, "A").box(0, y + 4, 96, 1, "q").where((art.y == y + 1) & (art.x % 8 == 4), "y")
    spoke = (art.x - 47.5) + 1j * (art.y - 31.5)
    art.where(abs(spoke) < 14 + 3 * (np.cos(np.angle(spoke) * 10) > 0), "a")
    return art.disc(48, 32, 11, "A").disc(48, 32, 6, "q").disc(48, 32, 4, "c")


def pour(frame: int) -> Picture:
    """Molten metal that falls and splashes. Four frames repeat."""
    art = Picture(24, 72)
    falling = (art.y - frame * 6) * np.pi / 12
    half_width = 3.5 + 0.7 * np.sin(falling) + np.maximum(art.y - 63, 0) * (0.8 + 0.2 * np.sin(art.x * 2 + frame))
    across = abs(art.x - 11.5) / half_width
    return art.shade(1.1 - across * 0.8 + 0.25 * np.sin(falling + art.x * 2), "Ooayw", across < 1)


def screen_frame() -> Picture:
    """A stretch of the hall's wall, with a dark screen of 96 by 64 at (16, 26)."""
    art = sheet([hall_wall(with_window=False)] * 2)
    art.box(10, 20, 108, 76, "r").box(11, 21, 106, 74, "a").box(12, 22, 105, 73, "A").box(15, 25, 98, 66, "r")
    return art.box(16, 26, 96, 64, "q")


def porch_wall() -> Picture:
    art = Picture(64, 64)
    art.shade(0.25 + masonry(art, np.random.default_rng(6), 8, 4) + 0.45 * light(art, 32, 30, 22), "uUvVmM")
    return art.paste(window(lit=True, flowers=False, shutters="."), 18, 12)


def save_all(folder: Path) -> None:
    pictures = {
        "sky": sky(),
        "cobbles": cobbles("nNdsS"),
        "quay": quay(),
        "bridge_side": bridge_side(),
        "blossom": blossom(),
        "lanterns": lanterns(),
        "hall_wall": sheet([hall_wall(with_window=False), hall_wall(with_window=True)]),
        "marble": marble(),
        "coffers": coffers(),
        "foundry_wall": foundry_wall(),
        "plates": riveted("kuUvV"),
        "hot_plates": riveted("uUrzR"),
        "pit_wall": Picture(8, 10).shade(np.indices((10, 8))[0] / 9, "rRDOa"),
        "gate": gate(),
        "pour": sheet([pour(frame) for frame in range(4)]),
        "screen_frame": screen_frame(),
        "porch_wall": porch_wall(),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
    from_middle = np.hypot(*(np.indices((64, 64)) - 31.5)) / 32
    save_glow(folder / "glow.png", np.maximum(1 - from_middle, 0) ** 1.7 * 0.8)
