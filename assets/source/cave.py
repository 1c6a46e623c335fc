"""The cave of the demo of flowing liquid: its shape, what it is made of, what lies behind it, and a crate."""

from pathlib import Path

import numpy as np
from overhead import HEIGHT, WIDTH, mound, noise
from paint import Array, Picture

TILE = 4

# The floor's height along the cave: a reservoir and its dam, two steps, the main basin, and a ledge.
_FLOOR = np.array([
    (0, 0), (7, 0), (10, 96), (30, 118), (92, 122), (106, 108), (110, 44), (124, 46), (130, 128), (158, 140),
    (172, 138), (176, 176), (200, 186), (208, 182), (214, 226), (250, 252), (330, 256), (376, 240), (394, 196),
    (404, 166), (440, 158), (464, 146), (472, 100), (474, 0), (480, 0),
])  # fmt: skip


def save_all(folder: Path) -> None:
    _shape().save(folder / "cave_shape.png")
    _cobbles("rzmmM", size=11, seed=1).save(folder / "cave_soil.png")
    _cobbles("knNds", size=6, seed=2).save(folder / "cave_stone.png")
    _backdrop().save(folder / "cave_back.png")
    _crate().save(folder / "crate.png")


def _shape() -> Picture:
    """A pixel for each tile."""
    art = Picture(WIDTH, HEIGHT)
    floor = np.interp(art.x, *_FLOOR.T) + 2 * noise(22, 4)
    is_rock = art.y > floor
    for x, y, across, down in (300, 104, 34, 9), (306, 110, 18, 11), (424, 92, 26, 7), (432, 97, 14, 9):
        is_rock |= mound(art, x, y, across, down) + 0.12 * noise(12, 5) > 0
    is_rock &= mound(art, 84, 208, 56, 26) + 0.2 * noise(18, 6) < 0  # a grotto to dig through to
    tiles = is_rock[1::TILE, 1::TILE]
    return Picture(*tiles.shape[::-1]).where(tiles, "w")


def _cobbles(ramp: str, *, size: int, seed: int) -> Picture:
    """Stones packed together, each lit from above."""
    rng = np.random.default_rng(seed)
    art = Picture(WIDTH, HEIGHT)
    middles = rng.uniform(0.15, 0.85, (HEIGHT // size + 3, WIDTH // size + 3, 2)) @ (1, 1j)
    tones = rng.uniform(-0.13, 0.13, middles.shape)
    place = (art.x * 0.75 + 1j * art.y) / size + (1 + 1j)
    steps = np.indices((3, 3)).reshape(2, -1, 1, 1) - 1
    rows = place.imag.astype(int) + steps[0]
    columns = place.real.astype(int) + steps[1]
    away = place - (middles[rows, columns] + columns + 1j * rows)
    order = np.abs(away).argsort(axis=0)
    nearest, second = np.take_along_axis(away, order[:2], axis=0)
    tone = np.take_along_axis(tones[rows, columns], order[:1], axis=0)[0]
    is_crack: Array = np.abs(second) - np.abs(nearest) < 1.1 / size
    return art.shade(np.where(is_crack, 0.05, 0.48 + tone - 0.42 * nearest.imag + 0.1 * noise(60, seed)), ramp)


def _backdrop() -> Picture:
    art = Picture(WIDTH, HEIGHT)
    art.shade(0.25 + 0.75 * mound(art, 270, 100, 330, 200).clip(0) + 0.08 * noise(40, 7), "kuUUvV")
    for seed, reach, ramp in (8, 0.2, "uUv"), (9, 0.5, "kuU"):
        columns = noise(26, seed)[seed] + 0.35 * noise(7, seed)[0] + 0.1 * noise(30, seed + 5)
        waist = 1 - ((art.y - 130) / 130) ** 2
        thickness = columns - waist * (0.55 + reach) + 0.62 - reach / 2
        art.shade(0.5 + (thickness - np.roll(thickness, -2, axis=1)) * 3 + 0.2 * noise(9, seed), ramp, thickness > 0)
    return art


def _crate() -> Picture:
    art = Picture(16, 16, "z").box(1, 1, 14, 14, "a").box(3, 3, 10, 10, "z").box(4, 4, 9, 9, "A")
    art.where((art.y % 3 == 0) & (abs(art.x - 8) < 5) & (abs(art.y - 8) < 5), "R")
    art.line([(3, 12), (12, 3)], "a", 2).box(1, 1, 14, 1, "y").box(1, 14, 14, 1, "o")
    return art.where(np.isin(art.x, (2, 13)) & np.isin(art.y, (2, 13)), "z")
