"""Walls, floors and a sky for the sectors demo. Each repeats both ways."""

from pathlib import Path

import backdrops
import numpy as np
from paint import Canvas

SIDE = 64


def blocks(width: int, height: int, ramp: str, *, offset: int = 0, seed: int = 0) -> Canvas:
    """Bevelled blocks in the ramp's middle colours, with its darkest between them."""
    rng, art = np.random.default_rng(seed), Canvas(SIDE, SIDE)
    along = (art.x + art.y // height % 2 * offset) % SIDE
    tone = rng.uniform(0.42, 0.68, (SIDE, SIDE))[art.y // height, along // width] + rng.normal(0, 0.012, (SIDE, SIDE))
    tone += 0.22 * ((art.y % height == 0) | (along % width == 0)) - 0.16 * (art.y % height == height - 2)
    return art.shade(tone, ramp).where((art.y % height == height - 1) | (along % width == width - 1), ramp[0])


def riveted(ramp: str) -> Canvas:
    art = blocks(32, 32, ramp, seed=4)
    rivets = np.isin(art.x % 32, (3, 27)) & np.isin(art.y % 32, (3, 27))
    return art.where(np.roll(rivets, 1, axis=0), ramp[0]).where(rivets, ramp[-1])


def door() -> Canvas:
    art = riveted("rRoa").box(31, 0, 2, SIDE, "k").box(0, 52, SIDE, 12, "a").box(0, 51, SIDE, 1, "k")
    return art.where((art.y >= 52) & ((art.x + art.y) % 16 < 8), "k")


def grate() -> Canvas:
    art = Canvas(SIDE, SIDE)
    for shift, color in enumerate("lSd"):
        art.where((art.x % 16 == 7 + shift) | (art.y % 32 == 15 + shift), color)
    return art


def sky() -> Canvas:
    whole = backdrops.cavern().paste(backdrops.towers(), 0, 10)
    art = Canvas(512, 256)
    art.pixels = whole.pixels[art.y * 5 // 4 + 30, art.x * backdrops.WIDTH // 512]
    return Canvas(512, 256, "T").paste(art, 0, -70)


def save_all(folder: Path) -> None:
    pictures = {
        "bricks": blocks(16, 8, "NdsSl", offset=8), "slabs": blocks(32, 32, "dsSlL", seed=1),
        "tiles": blocks(8, 8, "tTeEf", seed=2), "rust": blocks(32, 16, "krRoa", offset=16, seed=3),
        "plates": riveted("ndsSl"), "door": door(), "grate": grate(), "sky": sky(),
    }  # fmt: skip
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
