"""Walls, floors and a sky for Build worlds. Each repeats both ways."""

from pathlib import Path

import backdrops
import numpy as np
from paint import Picture

SIDE = 64


def blocks(width: int, height: int, ramp: str, *, offset: int = 0, seed: int = 0) -> Picture:
    """Bevelled blocks in the ramp's middle colours, with its darkest between them."""
    rng = np.random.default_rng(seed)
    art = Picture(SIDE, SIDE)
    along = (art.x + art.y // height % 2 * offset) % SIDE
    tone = rng.uniform(0.42, 0.68, (SIDE, SIDE))[art.y // height, along // width]
    tone += rng.normal(0, 0.012, (SIDE, SIDE))
    lit_edges = (art.y % height == 0) | (along % width == 0)
    shaded_edges = art.y % height == height - 2
    tone += 0.22 * lit_edges - 0.16 * shaded_edges
    joints = (art.y % height == height - 1) | (along % width == width - 1)
    return art.shade(tone, ramp).where(joints, ramp[0])


def riveted(ramp: str) -> Picture:
    art = blocks(32, 32, ramp, seed=4)
    rivets = np.isin(art.x % 32, (3, 27)) & np.isin(art.y % 32, (3, 27))
    return art.where(np.roll(rivets, 1, axis=0), ramp[0]).where(rivets, ramp[-1])


def door() -> Picture:
    art = riveted("rRoa").box(31, 0, 2, SIDE, "k").box(0, 52, SIDE, 12, "a").box(0, 51, SIDE, 1, "k")
    return art.where((art.y >= 52) & ((art.x + art.y) % 16 < 8), "k")


def grate() -> Picture:
    art = Picture(SIDE, SIDE)
    for shift, color in enumerate("lSd"):
        art.where((art.x % 16 == 7 + shift) | (art.y % 32 == 15 + shift), color)
    return art


def sky() -> Picture:
    whole = backdrops.cavern().paste(backdrops.towers(), 0, 10)
    art = Picture(512, 256)
    art.pixels = whole.pixels[art.y * 5 // 4 + 30, art.x * backdrops.WIDTH // 512]
    return Picture(512, 256, "T").paste(art, 0, -70)


def save_all(folder: Path) -> None:
    pictures = {
        "bricks": blocks(16, 8, "NdsSl", offset=8),
        "slabs": blocks(32, 32, "dsSlL", seed=1),
        "tiles": blocks(8, 8, "tTeEf", seed=2),
        "rust": blocks(32, 16, "krRoa", offset=16, seed=3),
        "plates": riveted("ndsSl"),
        "door": door(),
        "grate": grate(),
        "sky": sky(),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")
