"""The pump house's fittings, and the sheet of those that move."""

from pathlib import Path

import numpy as np

from . import furniture, hero
from .atlas import save_sheet
from .relief import BRASS, COPPER, STEEL, Relief, noise, shifted


def ladder(height: int) -> Relief:
    """Its rails stand 5 pixels above its top rung."""
    art = Relief(16, height + 5)
    art.form((art.y % 6 > 3) & art.rect(2, 0, 12, art.height), "RAay", edge="u")
    return art.form(art.rect(1, 1, 3, art.height, 1) | art.rect(12, 1, 3, art.height, 1), BRASS, tone=0.1, edge="u")


def tank_lining(width: int, height: int) -> Relief:
    """Riveted plates."""
    art = Relief(width, height)
    art.form((art.x % 28 > 0) & (art.y % 20 > 0), "nNds", tone=(noise(art, 3, 16, seed=1) - 0.5) * 0.4, edge="n")
    return art.where((art.x % 28 % 22 == 3) & (art.y % 20 % 14 == 3), "S")


def tank_glass(width: int, height: int) -> Relief:
    """Bars and glints, for in front of the water."""
    art = Relief(width, height)
    for x in range(8, width, 37):
        art.line([(x, 34), (x + 12, 22)], "L").line([(x + 1, 39), (x + 7, 33)], "l")
    bars = (art.x % 37 > 33) & (art.x < width - 8)
    return art.form(bars, COPPER, tone=0.1, edge="u").where(bars & (art.x % 37 == 35) & (art.y % 9 == 4), "y")


def depth_marks(height: int) -> Relief:
    art = Relief(8, height).box(0, 0, 8, height, "M")
    art.where(art.y % 32 < 16, "D")
    return art.where((art.y % 4 == 0) & (art.x < np.where(art.y % 16, 3, 6)), "u")


def gate() -> Relief:
    art = Relief(16, 48)
    art.form(art.rect(1, -4, 14, 51), STEEL, rounding=3, edge="k")
    art.darken((art.y % 12 == 0) & (art.x > 0) & (art.x < 15))
    art.where((art.y % 12 == 3) & (art.x % 7 == 4), "w")
    foot = art.rect(1, 36, 14, 10)
    return art.where(foot, "a").where(foot & ((art.x + art.y) % 8 < 4), "r")


def crust(heat: int, seed: int) -> Relief:
    """A stone of the bridge. At a `heat` of 0 it is cold, and at 4 nearly molten."""
    art = Relief(8, 12)
    stone = art.rect(0, -2, 8, 11 + 3 * seed, radius=3)
    ramp = ("nNdsSl", "uUvVmM", "urbDRm", "rbDOoa", "DOoayy")[heat]
    art.form(stone, ramp, rounding=2, tone=0.15 - art.y / 30 + (noise(art, 2, 2, seed=seed) - 0.5) * 0.3)
    art.box(0, 0, 7, 1, ramp[-1])
    return art.where(stone & ~shifted(stone, 0, -1), "O")


def steam(step: int) -> Relief:
    art = Relief(26, 26)
    size = 3 + step * 1.3
    lobes = (-0.5, 0.2, 0.7), (0.5, 0.3, 0.6), (0, -0.3, 0.8)
    cloud = np.any([art.oval(13 + x * size, 13 + y * size, radius * size) for x, y, radius in lobes], axis=0)
    return art.form(cloud, "lLww", rounding=3)


def cable() -> Relief:
    """A length that repeats."""
    return Relief.from_text("kkkkkk SlSssS sSsdds kkkkkk")


def intercom() -> Relief:
    art = Relief(20, 24)
    art.form(art.rect(1, 2, 18, 21, radius=4), BRASS, rounding=2, edge="u")
    art.disc(10, 11, 6, "z").where(art.oval(10, 11, 5) & (art.y % 2 == 0), "u")
    return art.box(5, 19, 3, 2, "H").box(12, 19, 3, 2, "D")


def save_all(folder: Path) -> None:
    animations = {
        "climb": ([hero.climber(step) for step in range(4)], 110),
        "gate": ([gate()], 100),
        "crate": ([furniture.crate(30)], 100),
        "crust": ([crust(heat, seed) for heat in range(5) for seed in range(2)], 100),
        "steam": ([steam(step) for step in range(6)], 100),
        "cable": ([cable()], 100),
        "intercom": ([intercom()], 100),
    }
    save_sheet(folder / "plumbing.json", animations)
