"""Tanks for flowing liquid, and ways to measure it through the public interface."""

import numpy as np

from renderer.play import Terrain

STEP = 1 / 60


def tank(width, height, tile=16):
    """Its inside runs from (0, 0) to (width, height), and its top is open."""
    cells = np.ones((height // tile + 1, width // tile + 2), int)
    cells[:-1, 1:-1] = 0
    return Terrain(cells, tile, position=(-tile, 0))


def run(flow, seconds, bodies=()):
    for _ in range(round(seconds / STEP)):
        flow.update(STEP, bodies)


def settle(flow, seconds, bodies=()):
    """It must be asleep within that time."""
    for _ in range(round(seconds / STEP)):
        flow.update(STEP, bodies)
        if flow.asleep:
            return
    raise AssertionError(f"it is still awake after {seconds} s")


def level(fluid, x, bottom=400):
    """The y of its highest wet point at x."""
    ys = np.arange(0, bottom, 0.25)
    wet = fluid.wet(np.column_stack([np.full(len(ys), x), ys]))
    return ys[wet.argmax()] if wet.any() else np.inf


class Box:
    def __init__(self, *rect):
        self.rect = rect
