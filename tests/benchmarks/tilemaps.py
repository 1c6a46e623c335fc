"""The same view, 30x17 cells of 32 pixels scrolling to and fro, in maps of different sizes."""

import itertools

import numpy as np
from harness import SIZE, our_frames

import renderer as rn


def scrolling(side):
    rng, r = np.random.default_rng(0), rn.Renderer(SIZE)
    tileset = r.load_tileset(rng.integers(256, size=(256, 256, 4), dtype=np.uint8), 32)
    tilemap = rn.Tilemap(tileset, rng.integers(1, 65, (side, side)))
    ticks = itertools.count()

    def frame():
        middle = side * 16 + 25 * np.sin(next(ticks) / 5)
        with r.frame(camera=rn.Camera((middle, middle), zoom=4 / 3)) as f:
            f.tilemap(tilemap)

    return our_frames(r, frame)
