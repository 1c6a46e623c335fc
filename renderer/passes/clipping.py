"""Calls that are clipped to a rectangle, with GL's scissor."""

import numpy as np

from renderer.checks import Array
from renderer.passes.job import Area, Job, Step, Tools


def clip_numbers(job: Job, calls: int) -> Array | None:
    """For each call, 0 or the number of its clip."""
    if not job.clips:
        return None
    numbers = np.zeros(calls, np.int32)
    for number, (first, stop, _) in enumerate(job.clips, 1):
        numbers[first:stop] = number
    return numbers


def overlap(a: Area, b: Area) -> Area:
    x, y = max(a[0], b[0]), max(a[1], b[1])
    return x, y, max(min(a[0] + a[2], b[0] + b[2]) - x, 0), max(min(a[1] + a[3], b[1] + b[3]) - y, 0)


def clipped(tools: Tools, step: Step, area: Area) -> Step:
    def draw() -> None:
        framebuffer = tools.bound
        before = framebuffer.scissor  # picking has one of its own
        if all((inside := overlap(area, before))[2:]):
            framebuffer.scissor = inside
            try:
                step()
            finally:
                framebuffer.scissor = before

    return draw
