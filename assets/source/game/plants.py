"""What has grown since the flood."""

import math

import numpy as np

from .relief import Relief


def ivy(length: int, seed: int) -> Relief:
    art = Relief(34, length + 6)
    rng = np.random.default_rng(seed)
    for x, share in (8, 0.5), (25, 0.7), (13, 0.35), (17, 1):
        stem = [(x + round(1.6 * math.sin(y * 0.2 + x + seed)), y) for y in range(0, int(length * share), 3)]
        art.line(stem, "t")
        for number, (across, y) in enumerate(stem):
            size = 2.7 - 1.2 * number / len(stem)
            leaf = art.oval(across + (number % 2 * 2 - 1) * rng.uniform(1, 3), y + 2, size, size * 0.75)
            art.form(leaf, "gGh" if rng.random() < 0.45 else "tgG")
    return art


def fern(seed: int, ramp: str = "tgGh") -> Relief:
    art = Relief(36, 22)
    rng = np.random.default_rng(seed)
    for lean in -14, 14, -9, 8, -3, 3:
        height = 19 - abs(lean) * 0.7 - rng.uniform(0, 4)
        frond = [
            (18 + lean * (step / 6) ** 1.5, 22 - height * math.sin(step / 6 * (1.5 + abs(lean) / 18)))
            for step in range(7)
        ]
        diagonals = (art.x + art.y * np.sign(lean)) % 3 > 0
        leaflets = art.stroke(frond[2:6], width=3.6) & diagonals
        blade = art.stroke(frond, width=1.3) | leaflets
        art.form(blade, ramp, tone=0.1 - abs(lean) / 60)
    return art


def kelp(height: int, seed: int, ramp: str = "tgGh") -> Relief:
    art = Relief(22, height)
    for x, share in (6, 0.6), (15, 0.75), (11, 1):
        blade = [(x + 2.2 * math.sin(up * 0.22 + x + seed), height - up) for up in range(0, int(height * share), 2)]
        art.form(art.stroke(blade, width=1.5) | art.stroke(blade[1:-2], width=2.8), ramp, tone=share - 0.85)
    return art


def toadstools(seed: int, ramp: str) -> Relief:
    """They glow."""
    art = Relief(36, 30)
    rng = np.random.default_rng(seed)
    for x, height, cap in (16, 21, 8), (26, 12, 5.5), (8, 8, 4.5), (21, 4, 3):
        top = x + rng.uniform(-2, 2), 30 - height + rng.uniform(0, 2)
        art.form(art.stroke([((x + 18) / 2, 30), (x, 30 - height / 2), top], width=1.4 + cap / 5), "SlL", edge="k")
        dome = art.oval(*top, cap, cap * 0.75) & (art.y < top[1] + 1)
        art.form(dome, ramp, rounding=2, tone=0.05, edge="k")
        art.where(dome & (rng.random(dome.shape) < 0.07), "w")
    return art


def stalactites(seed: int, ramp: str) -> Relief:
    art = Relief(40, 30)
    rng = np.random.default_rng(seed)
    for x, most in (8, 15), (31, 18), (23, 12), (16, 29):
        length = rng.uniform(0.7, 1) * most
        spike = art.polygon([(x - 5, -2), (x + 5, -2), (x + 2, length / 2), (x, length), (x - 2, length / 2)])
        art.form(spike, ramp, rounding=2, edge="k")
    return art
