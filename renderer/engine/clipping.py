"""Calls that are clipped to a rectangle, with GL's scissor. Clips are numbered beside the rows."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from renderer.base.area import Area, is_empty, overlap
from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.drawlist.sorted_calls import SortedCalls
from renderer.engine.call import Step
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_data import Clip, FrameData, RowSpan
from renderer.engine.recorder import Recorder
from renderer.engine.space import Space


@contextmanager
def clipping(recorder: Recorder, rect: Rect) -> Iterator[None]:
    """Clip the calls that are recorded inside the block."""
    recorder.open_device()
    frame = recorder.frame
    area = overlap(_screen_box(rect, recorder.space), frame.open_area)
    outer_area = frame.open_clip
    first = len(recorder.draw_list)
    number = len(frame.clips)
    frame.clips.append(Clip(RowSpan(first, first), area))  # now, so that it comes before those inside it
    frame.open_clip = area
    try:
        yield
    finally:
        frame.clips[number] = Clip(RowSpan(first, len(recorder.draw_list)), area)
        frame.open_clip = outer_area


def clip_numbers(frame: FrameData, calls: SortedCalls) -> Array | None:
    """For each sorted row, 0 or the number of the first clip that has the same area as its own."""
    if not frame.clips:
        return None
    numbers = np.zeros(len(calls), np.int32)
    by_area: dict[Area, int] = {}
    for number, clip in enumerate(frame.clips, 1):
        numbers[clip.rows.start : clip.rows.stop] = by_area.setdefault(clip.area, number)
    return calls.in_order(numbers)


def gather_by_clip(calls: SortedCalls, clips: Array, places: Array) -> None:
    """Among the rows at `places` that have one key, bring those of each clip together, where its first one is."""
    depths = calls.depths(places)
    states = calls.states[places]
    ties = np.cumsum((depths != np.roll(depths, 1)) | (states != np.roll(states, 1)))
    _, firsts, groups = np.unique(ties << 32 | clips[places], return_index=True, return_inverse=True)
    sources = places[np.argsort(firsts[groups], kind="stable")]
    calls.rearrange(places, sources)
    clips[places] = clips[sources]


def clipped(context: DrawContext, step: Step, area: Area) -> Step:
    """The same step, changing nothing outside `area`."""

    def draw() -> None:
        inside = overlap(area, context.output.scissor)  # picking has a scissor of its own
        if not is_empty(inside):
            with context.output.confined(inside):
                step()

    return draw


def _screen_box(rect: Rect, space: Space) -> Area:
    if min(rect.size) <= 0:
        return 0, 0, 0, 0
    corners = [space.to_screen(complex(x, y)) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)]
    xs = [math.floor(corner.real + 0.5) for corner in corners]
    ys = [math.floor(corner.imag + 0.5) for corner in corners]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
