"""The textures and the sky of the models demo. Most have 16 texels to a unit."""

from pathlib import Path

import numpy as np
from paint import Array, Picture
from PIL import Image
from textures import blocks

SKY_SIZE = 2160, 176  # all the way round, and from the horizon up
SUN = 1080, 118


def waves(rng: np.random.Generator, x: Array, period: int, harmonics: range) -> Array:
    """A rough line that repeats, about one unit high."""
    phases = rng.uniform(0, 2 * np.pi, len(harmonics))
    parts = [np.sin(2 * np.pi * x * n / period + phase) / n for n, phase in zip(harmonics, phases, strict=True)]
    return np.asarray(sum(parts) * harmonics[0] / 2)


def sky() -> Picture:
    rng = np.random.default_rng(11)
    art = Picture(*SKY_SIZE)
    width, height = SKY_SIZE
    from_sun = np.hypot(art.x - SUN[0], (art.y - SUN[1]) * 2)
    art.shade(art.y / 160 * (1 + 0.3 * np.exp(-((from_sun / 260) ** 2))), "iIPQpYy")
    art.where((art.y < 44) & (rng.random(art.x.shape) < 0.001), "j")
    art.disc(*SUN, 24, "y").disc(*SUN, 21, "w")
    for number, x in enumerate(range(20, width, 110)):
        y, body, rim = [(52, "i", "p"), (98, "Q", "y"), (76, "P", "Y")][number % 3]
        _cloud(art, rng, x + int(rng.integers(20)), y + int(rng.integers(-5, 5)), body, rim)
    for top, rise, harmonics, body, rim in (131, 17, range(7, 160, 3), "p", "Y"), (150, 12, range(9, 120, 2), "Q", "p"):
        ridge = top + rise * waves(rng, art.x[0], width, harmonics) + 8 * np.exp(-(((art.x[0] - SUN[0]) / 90) ** 2))
        art.where(art.y > ridge, rim).where(art.y > ridge + 1, body)
    return art.box(0, height - 4, width, 4, "Q")


def _cloud(art: Picture, rng: np.random.Generator, x: int, y: int, body: str, rim: str) -> None:
    """Flat below, and lit from there."""
    length = rng.uniform(34, 70)
    piece = Picture(160, 30)
    cloud = np.hypot((piece.x - 80) / length, (piece.y - 24) / 2.8) < 1
    for along in rng.uniform(-0.65, 0.65, 7):
        size = (1 - abs(along)) * rng.uniform(6, 14)
        cloud |= (np.hypot((piece.x - 80 - along * length) / 1.6, piece.y - 24 + size / 3) < size) & (piece.y <= 24)
    piece.where(cloud, body).where(cloud & ~np.roll(cloud, -1, axis=0), rim)
    for shift in -SKY_SIZE[0], 0, SKY_SIZE[0]:
        art.paste(piece, x - 80 + shift, y - 24)


def boughs() -> Picture:
    """One tier of a fir, from its top down to a ragged hem."""
    rng = np.random.default_rng(1)
    art = Picture(64, 32)
    tone = np.zeros(art.x.shape)
    covered = art.y < 8
    for row, bottom in enumerate((32, 24, 16)):
        tips = bottom - rng.integers(0, 4, 8).repeat(8) - np.abs(art.x[0] % 8 - 3.5) * 2
        tips = np.roll(tips, row * 4)
        layer = art.y < tips
        tone = np.where(layer, 0.9 - (tips - art.y) * 0.085, tone)
        covered |= layer
    return art.shade(np.maximum(tone, 0.15) + 0.1 * (art.x % 2), "TgeGh", covered)


def leaves(ramp: str, seed: int) -> Picture:
    """Clumps, each lit from above, with gaps between them."""
    rng = np.random.default_rng(seed)
    art = Picture(64, 32)
    for x, y in rng.uniform(0, (64, 32), (78, 2)):
        across = (art.x - x + 32) % 64 - 32
        clump = np.hypot(across, (art.y - y) / 1.2) + rng.uniform(-0.8, 0.8, art.x.shape) < 3.2
        art.shade(0.92 - y / 55 - (art.y - y) * 0.07, ramp, clump)
    return art


def planks(ramp: str) -> Picture:
    return blocks(32, 4, ramp, offset=13, seed=5)


def shingles() -> Picture:
    rng = np.random.default_rng(2)
    art = Picture(32, 32)
    along = (art.x + art.y // 4 % 2 * 2) % 32
    tone = rng.uniform(0.35, 0.7, (8, 8))[art.y // 4, along // 4] + (art.y % 4 - 1) * 0.1
    return art.shade(tone, "rRDOo").where(art.y % 4 == 0, "r").where((along % 4 == 0) & (art.y % 4 > 1), "R")


def _window(art: Picture, x: int, y: int) -> None:
    art.box(x - 3, y, 14, 10, "e").box(x - 1, y - 1, 10, 12, "r").box(x, y, 8, 10, "a").box(x, y + 3, 8, 7, "y")
    art.box(x + 4, y, 1, 10, "z").box(x, y + 4, 8, 1, "z")


def house_walls() -> Picture:
    """A long wall with a door, and right of it a gable end. The eaves are half way down."""
    art = Picture(112, 64, "W")
    art.shade(1.1 - np.random.default_rng(3).random(art.x.shape) * 0.2 - 0.6 * (abs(art.y - 32) < 3), "MW")
    for x in 0, 22, 40, 62, 64, 110:
        art.box(x, 30, 2, 34, "z")
    art.box(0, 30, 112, 2, "z").box(64, 12, 48, 2, "z").box(87, 0, 2, 12, "z")
    for start, end in ((66, 54), (76, 32)), ((109, 54), (99, 32)), ((72, 30), (80, 13)), ((103, 30), (95, 13)):
        art.line([start, end], "z", 2)
    art.paste(blocks(8, 4, "dsSlL", offset=4).crop(0, 0, 64, 9), 0, 55).paste(art.crop(0, 55, 48, 9), 64, 55)
    for x, y in (8, 39), (48, 39), (84, 39), (84, 17):
        _window(art, x, y)
    art.box(26, 39, 12, 25, "r").box(27, 40, 10, 24, "R").box(30, 40, 1, 24, "z").box(33, 40, 1, 24, "z")
    return art.dot(35, 52, "a")


def mill_wall() -> Picture:
    """Whitewash over a stone foot. It goes round twice."""
    art = Picture(64, 96).paste(blocks(8, 4, "mMWWw", offset=4, seed=7))
    art.paste(blocks(8, 4, "dsSlL", offset=4, seed=8), 0, 62).box(0, 60, 64, 3, "z")
    for x, y in (12, 14), (44, 38), (12, 72):
        _window(art, x, y)
    return art


def mill_sail() -> Picture:
    """A lattice on a spar, with cloth over most of it. The hub is at the bottom left."""
    art = Picture(20, 64).box(3, 6, 12, 40, "W").box(3, 6, 3, 40, "M")
    art.where((art.y < 51) & ((art.y % 7 == 1) | (art.x % 8 == 2)) & (art.x < 19), "z")
    return art.box(0, 0, 2, 64, "r")


def cloth() -> Picture:
    art = Picture(32, 32, "w").where(Picture(32, 32).y % 8 == 7, "W")
    return art.box(0, 16, 32, 4, "O").box(0, 22, 32, 2, "a")


def balloon() -> Picture:
    """Gores with a zigzag band, and below them the ropes."""
    art = Picture(32, 64, "W")
    art.where(art.x % 16 < 8, "O")
    band = art.y - np.abs(art.x % 8 - 3.5)
    art.where((band > 17) & (band < 29), "a").where((band > 19) & (band < 27), "K").box(0, 46, 32, 4, "b")
    return art.box(0, 50, 32, 14, ".").where((art.y >= 50) & (art.x % 16 < 2), "r")


def reeds() -> Picture:
    rng = np.random.default_rng(4)
    art = Picture(24, 24)
    for number, (foot, lean, top) in enumerate(rng.integers((6, -6, 1), (18, 7, 14), (13, 3)).tolist()):
        art.line([(foot, 23), (foot + lean // 3, (23 + top) // 2), (foot + lean, top)], "gGh"[number % 3])
        if top < 6:
            art.box(foot + lean, top, 2, 4, "R")
    return art


def save_grass(path: Path) -> None:
    """Grey tufts, for the land's own colours to multiply."""
    rng = np.random.default_rng(5)
    tone = 212 + rng.integers(-1, 2, (32, 32)).repeat(2, axis=0).repeat(2, axis=1) * 9
    tufts = rng.random((64, 64)) < 0.05
    for step, change in ((0, 0), 43), ((-1, 0), 25), ((1, 0), -38), ((1, 1), -25):
        tone += change * np.roll(tufts, step, axis=(0, 1))
    Image.fromarray(tone.clip(0, 255).astype(np.uint8)).save(path, optimize=True)


def save_water(path: Path) -> None:
    """A thin blue that the reflection shows through, with bright ripples on it."""
    rng = np.random.default_rng(6)
    pixels = np.full((128, 128, 4), (30, 70, 140, 60), np.uint8)
    y, x = np.indices((128, 128))
    for left, top, length in rng.integers((0, 0, 3), (128, 128, 12), (70, 3)).tolist():
        pixels[(y == top) & ((x - left) % 128 < length)] = 255, 224, 200, 60 + length * 9
    Image.fromarray(pixels).save(path, optimize=True)


def save_all(folder: Path) -> None:
    pictures = {
        "sky": sky(),
        "boughs": boughs(),
        "leaves": leaves("bDOOoa", seed=1),
        "planks": planks("rzRAM"),
        "shingles": shingles(),
        "house_walls": house_walls(),
        "mill_wall": mill_wall(),
        "mill_sail": mill_sail(),
        "cloth": cloth(),
        "balloon": balloon(),
        "reeds": reeds(),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
    save_grass(folder / "grass.png")
    save_water(folder / "water.png")
