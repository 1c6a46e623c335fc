"""Liquids as plain pictures that repeat sideways. The game does not use them, but `rn.ASSETS` offers them."""

import numpy as np

from .relief import Relief, grown, noise, shifted

WIDTH = 64
HEIGHT = 80


def _banded(ramp: str) -> Relief:
    """Wavy bands that deepen downwards, under a surface in the ramp's first colour."""
    art = Relief(WIDTH, HEIGHT)
    turn = art.x / WIDTH * 2 * np.pi
    art.shade((art.y + 2.5 * np.sin(turn + art.y * 0.2) + 1.5 * np.sin(turn * 3)) / 60, ramp[1:])
    return art.box(0, 0, WIDTH, 1, ramp[0])


def water(ramp: str) -> Relief:
    art = _banded(ramp)
    for x, y, length in (4, 4, 9), (30, 7, 12), (48, 3, 7), (16, 13, 6), (50, 17, 8):
        art.box(x, y, length, 1, ramp[0])
    return art


def acid() -> Relief:
    art = _banded("wHhGg")
    for x, y, radius in (8, 14, 3), (25, 30, 4), (42, 11, 2), (55, 38, 3), (14, 48, 2), (38, 53, 2.5), (50, 22, 1.6):
        art.where(art.oval(x, y, radius) & ~art.oval(x + 0.4, y + 0.4, radius - 0.9), "H")
    return art


def lava() -> Relief:
    art = _banded("wyaoO")
    rng = np.random.default_rng(3)
    seeds = np.array([(x + y * 0.6, y) for y in range(18, 90, 14) for x in range(0, WIDTH, 21)[:3]])
    seeds = seeds + rng.uniform(-5, 5, seeds.shape)
    across = (art.x[..., None] - seeds[:, 0] + WIDTH / 2) % WIDTH - WIDTH / 2
    nearest = np.sort(np.hypot(across, (art.y[..., None] - seeds[:, 1]) * 1.5), axis=-1)
    crust = (nearest[..., 1] - nearest[..., 0] > 2.6) & (nearest[..., 0] < art.y * 0.5)
    art.where(grown(crust), "D")
    art.where(crust, "b")
    return art.where(crust & shifted(crust, 0, 2), "r")


def stream() -> Relief:
    """A length of a fall, to be tinted and stretched."""
    art = Relief(14, 16)
    streaks = noise(art, 1, 8, seed=2)
    return art.tones(streaks, "LFwww", (art.x % 13 > 0) | (streaks > 0.5))
