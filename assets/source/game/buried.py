"""What lies in the dark of the ground, so that it is not a blank."""

import math

import numpy as np

from .relief import Relief


def ammonite(ramp: str) -> Relief:
    art = Relief(34, 32)
    for step in range(44):
        turn = step * 0.3
        radius = 1.2 * 1.056**step
        whorl = art.oval(16 + radius * math.cos(turn), 15 + radius * math.sin(turn), 1 + radius * 0.3)
        art.form(whorl, ramp[1:], rounding=2, edge=ramp[0])
    return art


def fish_bones(ramp: str) -> Relief:
    art = Relief(70, 30)
    spine = [(6 + step * 4.0, 15 + 3 * math.sin(step * 0.5)) for step in range(13)]
    tail = art.stroke([(2, 8), spine[0], (2, 22)], width=2)
    skull = art.polygon([(52, 7), (62, 9), (68, 15), (60, 16), (66, 20), (52, 21)])
    bones = art.stroke(spine, width=2) | tail | skull
    for number, (x, y) in enumerate(spine[2:-1]):
        rib = 3 + 7 * math.sin(number * 0.26)
        bones |= art.stroke([(x - 3, y - rib), (x, y), (x - 3, y + rib)], width=1.3)
    return art.form(bones, ramp[1:], tone=0.1, edge=ramp[0]).disc(58, 12, 2, ramp[0])


def conduit(ramp: str) -> Relief:
    """The end of a pipe, with a grate."""
    art = Relief(30, 30)
    art.form(art.oval(15, 15, 13) & ~art.oval(15, 15, 9), ramp[1:], rounding=2, edge=ramp[0])
    art.disc(15, 15, 8.5, "k")
    bars = art.x % 4 == 1
    sludge = art.oval(15, 15, 8) & (art.y > 19)
    return art.where(art.oval(15, 15, 9) & bars, ramp[2]).where(sludge & ~bars, "T")


def crystals(ramp: str, seed: int) -> Relief:
    art = Relief(34, 26)
    rng = np.random.default_rng(seed)
    for lean, length in (-10, 10), (11, 9), (-3, 20), (5, 15):
        x = 17 + lean * 0.4
        top = 23 - length * rng.uniform(0.8, 1)
        tip = x + lean * 0.7
        shard = art.polygon([(x - 2, 23), (tip - 3, top + 4), (tip, top), (tip + 3, top + 4), (x + 2, 23)])
        art.form(shard, ramp, rounding=2, edge="k")
    return art
