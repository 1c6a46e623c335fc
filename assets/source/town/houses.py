"""The fronts of the houses, side by side in one sheet. The last is the gatehouse."""

from pathlib import Path

import numpy as np
from paint import Array, Picture, sheet

WIDTH = 96
HEIGHT = 288
GROUND_FLOOR = 64
STOREY = 40
GABLE = 48
STONE = "NdsSlL"

# The ramp of its bricks, its upper storeys, its gable, and the colour of its awning or else a dot.
HOUSES = [
    ("urzRmM", 2, "stepped", "B"),
    ("qtTeEf", 3, "bell", "."),
    ("uUvXQp", 2, "pointed", "E"),
    ("urzAaW", 2, "bell", "."),
    ("nNiIPj", 3, "stepped", "o"),
    ("UvVmMW", 2, "pointed", "."),
    ("urbDRo", 3, "pointed", "K"),
]


def masonry(art: Picture, rng: np.random.Generator, width: int, height: int) -> Array:
    """The tone of courses of bricks, around 0."""
    along = art.x + art.y // height % 2 * (width // 2)
    tone = rng.normal(0, 0.045, art.x.shape)[art.y // height, along // width]
    joints = (art.y % height == height - 1) | (along % width == 0)
    return np.asarray(tone - 0.13 * joints + 0.04 * (art.y % height == 0))


def light(art: Picture, x: float, y: float, radius: float) -> Array:
    return np.asarray(np.exp(-((art.x - x) ** 2 + (art.y - y) ** 2) / radius**2))


def arch(art: Picture, middle: float, top: float, radius: float, bottom: float) -> Array:
    """A mask with a round head and straight sides."""
    above_spring = np.maximum(top + radius - art.y - 0.5, 0)
    return np.asarray((np.hypot(art.x + 0.5 - middle, above_spring) < radius) & (art.y < bottom))


def window(*, lit: bool, flowers: bool, shutters: str) -> Picture:
    art = Picture(28, 34)
    art.box(1, 9, 26, 19, shutters).where(art.opaque & (art.y % 3 == 2), "n")
    art.where(arch(art, 14, 0, 9, 29), "M" if lit else "S").where(arch(art, 14, 2, 7, 28), "u")
    glass = arch(art, 14, 3, 6, 27)
    if lit:
        art.shade(0.25 + light(art, 14, 20, 12) * 0.8, "Ooay", glass)
        art.where(glass & (abs(art.x - 13.5) > 1.5 + art.y * 0.2), "O")  # curtains
    else:
        art.shade(0.75 - art.y / 40 + 0.35 * ((art.x + art.y) % 13 < 3), "nNJK", glass)
    art.where(glass & ((art.x == 14) | (art.y % 8 == 3)), "r" if lit else "k")
    art.box(3, 28, 22, 2, "W" if lit else "l").box(4, 30, 20, 1, "u")
    if flowers:
        art.box(5, 29, 18, 4, "z").box(5, 32, 18, 1, "r")
        for x in range(6, 23, 3):
            art.disc(x, 28, 2.2, "gG"[x % 2]).box(x - 1, 25 + x % 3, 2, 2, "pBx"[x % 4 % 3])
    return art


def shop(awning: str, rng: np.random.Generator) -> Picture:
    """A lit window full of bottles, under a striped awning."""
    art = Picture(56, 56).box(2, 8, 52, 42, "r").box(3, 9, 50, 40, "z")
    art.shade(0.2 + light(art, 28, 26, 24) * 0.85, "Ooay", (abs(art.x - 27.5) < 23) & (abs(art.y - 28) < 16))
    for shelf in 30, 43:
        art.box(5, shelf, 46, 1, "z")
        for x in range(7, 48, 6):
            tall = int(rng.integers(4, 8))
            color = "BeIRX"[rng.integers(5)]
            art.box(x, shelf - tall, 4, tall, color).box(x + 1, shelf - tall - 2, 2, 2, color).dot(x, shelf - tall, "W")
    cloth = (art.y < 15 - abs(art.x % 7 - 3) // 2) & (abs(art.x - 27.5) < 24 + art.y / 2)
    art.where(np.roll(cloth, 2, axis=0), "r").where(cloth, "W").where(cloth & (art.x // 7 % 2 == 0), awning)
    return art.where(cloth & (art.y < 4) & (art.x // 7 % 2 == 1), "M").box(1, 48, 54, 2, "M")


def front_door() -> Picture:
    art = Picture(30, 52)
    art.where(arch(art, 15, 0, 15, 52), "S").where(arch(art, 15, 1, 14, 52) & (art.y % 6 > 0), "l")
    art.where(arch(art, 15, 3, 12, 50), "u").where(arch(art, 15, 4, 11, 14), "a").where(arch(art, 15, 8, 7, 14), "y")
    art.box(14, 4, 1, 10, "r").box(4, 15, 22, 34, "z")
    for x in 6, 16:
        for y in 18, 34:
            art.box(x, y, 8, 13, "r").box(x + 1, y + 1, 7, 12, "R")
    return art.box(14, 31, 2, 2, "y")


def ivy(art: Picture, rng: np.random.Generator, x: int) -> None:
    for climbed in rng.uniform(0, 1, 90):
        left = round(x + 6 * np.sin(climbed * 9) + rng.normal(0, 2 + 3 * climbed))
        top = round(HEIGHT - 4 - climbed * 110)
        art.box(left, top + 1, 4, 3, "t").box(left, top, 3, 2, "ggGe"[rng.integers(4)])


def house(number: int, ramp: str, storeys: int, gable: str, awning: str) -> Picture:
    rng = np.random.default_rng(number)
    art = Picture(WIDTH, HEIGHT)
    street = HEIGHT - GROUND_FLOOR
    eaves = street - storeys * STOREY
    rise = (eaves - art.y) / GABLE
    half_width = {
        "stepped": 48 - np.ceil(rise * 4) * 9.5,
        "pointed": 48 - rise * 47,
        "bell": np.where(rise < 0.6, 48 - 40 * np.sqrt(abs(rise)), 17 * np.sqrt(abs(1 - ((rise - 0.6) / 0.4) ** 2))),
    }[gable]
    body = (rise <= 0) | ((abs(art.x - 47.5) < half_width) & (rise <= 1))
    windows = [(x, eaves + 4 + floor * STOREY) for floor in range(storeys) for x in (4, 34, 64)] + [(34, eaves - 32)]
    lit = rng.random(len(windows)) < 0.55

    tone = 0.3 + masonry(art, rng, 8, 4) + 0.3 * light(art, 40, HEIGHT - 34, 52)
    for x, y in np.array(windows)[lit]:
        tone += 0.22 * light(art, x + 14, y + 20, 19)
    tone -= 0.2 * (((art.y - street) % STOREY < 4) & (art.y >= eaves) & (art.y < street + 4))  # under the ledges
    art.box(72, eaves - 38, 10, 38, "v").box(71, eaves - 40, 12, 3, "S").shade(tone, ramp, body)
    inner = np.roll(body, 3, axis=0) & np.roll(body, 2, axis=1) & np.roll(body, -2, axis=1)
    art.where(body & ~inner & (art.y > 3) & (art.y < eaves + 3), "l").where(body & ~np.roll(body, 1, axis=0), "L")
    for y in range(eaves + STOREY, street + 1, STOREY):
        art.box(0, y - 1, WIDTH, 1, "l").box(0, y, WIDTH, 1, "s")
    art.shade(0.42 + masonry(art, rng, 16, 6), STONE, art.y >= HEIGHT - 12)
    art.box(0, eaves, 2, HEIGHT, "n").box(2, eaves, 1, HEIGHT, "s")  # a drainpipe
    for (x, y), is_lit in zip(windows, lit, strict=True):
        art.paste(window(lit=bool(is_lit), flowers=rng.random() < 0.4, shutters="e.J.b.."[number]), x, y)
    art.paste(front_door(), 62, HEIGHT - 52)
    if awning != ".":
        return art.paste(shop(awning, rng), 5, HEIGHT - 58)
    art.paste(window(lit=True, flowers=True, shutters="z"), 20, HEIGHT - 52)
    ivy(art, rng, 11)
    return art


def gatehouse() -> Picture:
    """A clock tower. Its ground floor is the way in."""
    rng = np.random.default_rng(20)
    art = Picture(WIDTH, HEIGHT)
    across = abs(art.x - 47.5)
    art.shade(
        0.75 - art.x / 150 - 0.2 * (art.y % 4 == 0), "tTeEf", (across < (art.y / 64) ** 1.6 * 40 + 1) & (art.y < 64)
    )
    tone = 0.42 + masonry(art, rng, 12, 6) + 0.35 * light(art, 48, 134, 44) + 0.3 * light(art, 48, 224, 40)
    art.shade(tone, "uUVmMW", (art.y >= 64) & (across < np.where(art.y < 160, 36, 48)))
    for y, half in (62, 42), (100, 39), (166, 48), (216, 48):
        art.box(48 - half, y, half * 2, 2, "W").box(48 - half, y + 2, half * 2, 2, "m")
        art.where((art.y >= y + 4) & (art.y < y + 7) & (across < half - 2) & (art.x % 6 < 3), "U")
    for x in 28, 48, 68:
        art.where(arch(art, x, 73, 7, 98), "u").shade((art.y - 70) / 30, "ROoa", arch(art, x, 75, 5, 98))
    art.disc(48, 135, 28, "r").disc(48, 135, 27, "A").disc(48, 135, 24, "z").disc(48, 135, 23, "a").disc(
        48, 135, 21, "y"
    )
    for hour in np.exp(2j * np.pi * np.arange(12) / 12) * 18:
        art.disc(48 + hour.real, 135 + hour.imag, 1.5, "R")
    art.line([(39, 127), (48, 135), (56, 120)], "u", 2)
    for x in 4, 34, 64:
        art.paste(window(lit=True, flowers=False, shutters="."), x, 178)
    return art.shade(light(art, 48, HEIGHT, 50), "uroa", art.y >= HEIGHT - GROUND_FLOOR)


def save_all(folder: Path) -> None:
    fronts = [house(number, *style) for number, style in enumerate(HOUSES)]
    sheet([*fronts, gatehouse()]).save(folder / "houses.png")
