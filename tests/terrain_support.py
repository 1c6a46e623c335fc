"""Terrain written as rows of symbols, and bodies played on it."""

import numpy as np

import renderer as rn
from renderer.play import Platformer, Terrain, Tuning

DT = 1 / 60
OUTLINES = {
    "/": [(0, 16), (16, 0), (16, 16)],
    "a": [(0, 16), (16, 8), (16, 16)],
    "b": [(0, 8), (16, 0), (16, 16), (0, 16)],
    "=": [(0, 8), (16, 8), (16, 16), (0, 16)],
    "_": [(0, 12), (16, 12), (16, 16), (0, 16)],
    "p": [(0, 16), (8, 0), (16, 0), (16, 16)],  # the upper half of a slope of 63 degrees
    "q": [(8, 16), (16, 0), (16, 16)],
    "r": [(0, 16), (16, 0)],  # a one-way ramp
    "t": [(0, 16), (16, 0)],  # a solid line
}
TILES = {symbol: number for number, symbol in enumerate(" #-H" + "".join(OUTLINES))}
TILES |= {flipped: TILES[symbol] | rn.FLIP_X for flipped, symbol in zip("\\ABPQ", "/abpq", strict=True)}
TILES |= {"7": TILES["/"] | rn.FLIP_Y, "F": TILES["/"] | rn.FLIP_X | rn.FLIP_Y}


def terrain(*rows, **more):
    width = max(map(len, rows))
    cells = np.array([[TILES[symbol] for symbol in row.ljust(width)] for row in rows], np.uint32)
    shapes = {TILES[symbol]: outline for symbol, outline in OUTLINES.items()}
    return Terrain(cells, 16, shapes=shapes, one_way=[TILES["-"], TILES["r"]], ladders=[TILES["H"]], **more)


def steps(body, world, seconds, dt=DT, **keys):
    for _ in range(round(seconds / dt)):
        body.update(dt, world, **keys)
        yield body


def play(body, world, seconds, **keys):
    list(steps(body, world, seconds, **keys))
    return body


def standing(world, position, **tuning):
    body = play(Platformer(position, (10, 20), tuning=Tuning(**tuning)), world, 0.5)
    assert body.ground
    return body
