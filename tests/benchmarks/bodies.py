"""A character that runs to and fro, and jumps once a second."""

import itertools

import numpy as np
from harness import peer_frames


def running(over_hills):
    """The hills have no level ground at all."""
    from renderer.play import Platformer, Terrain

    cells = np.zeros((12, 66), int)
    cells[10:] = cells[:, [0, -1]] = 1
    shapes = {}
    if over_hills:
        cells[9, 1:-1] = np.tile([2, 1, 1, 3], 16)
        cells[8, 1:-1] = np.tile([0, 2, 3, 0], 16)
        shapes["shapes"] = {2: [(0, 16), (16, 0), (16, 16)], 3: [(0, 0), (16, 16), (0, 16)]}
    terrain = Terrain(cells, 16, **shapes)
    hero = Platformer((48, 100), (10, 20))
    steps = itertools.count()

    def frame():
        for step in itertools.islice(steps, 100):
            hero.update(1 / 60, terrain, move=1 if step % 800 < 400 else -1, jump=step % 60 < 3)

    return peer_frames(frame, lambda: None)
