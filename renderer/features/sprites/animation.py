"""Animations: functions from a time to a frame."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.formats.sheets.data import DIRECTIONS
from renderer.resources.image import Image

DEFAULT_FPS = 10.0


class Animation:
    """Images that show in turn. Ask it for the one to draw, as in `f.sprite(walk.at(f.time), position)`.

    It keeps no clock, so any number of characters can share one. `Sheet.animation` makes one from a file's frames.

    `seconds` is how long every frame lasts, or a list with a length for each. `direction` is "forward", "reverse",
    "pingpong" or "pingpong_reverse". It loops for ever, or plays `repeat` times and then stays on its last frame. As in
    Aseprite, each way of a ping-pong counts as one time.

    `duration` is the length of one loop in seconds, or with `repeat` that of the whole.
    """

    def __init__(
        self,
        frames: Sequence[Image],
        seconds: float | Sequence[float] = 1 / DEFAULT_FPS,
        *,
        direction: str = "forward",
        repeat: int | None = None,
    ) -> None:
        if not isinstance(frames, Sequence) or not frames or not all(isinstance(each, Image) for each in frames):
            raise ArgumentError(f"an animation needs a list of images, not {brief(frames)}")
        count = len(frames)
        listed = list(seconds) if isinstance(seconds, Sequence | np.ndarray) else [seconds] * count
        lengths = np.array([checks.number("seconds", each, 0) for each in listed])
        if len(lengths) != count or not lengths.any():
            raise ArgumentError(f"seconds must give a length for each of {count} frames, not {brief(seconds)}")
        checks.choice("direction", direction, DIRECTIONS)
        self.frames = list(frames)

        order: Array = np.arange(count)
        if direction.endswith("reverse"):
            order = order[::-1]
        bounces = direction.startswith("pingpong") and count > 1
        if bounces:
            way_back = order[-2:0:-1]  # without the two ends, which show once
            order = np.concatenate([order, way_back])
        self._order = order  # the frames of one loop
        self._ends = lengths[order].cumsum()  # when each of those ends
        self._last: int | None = None  # the frame on which it stays
        self.duration = float(self._ends[-1])

        if repeat is not None:
            times = checks.integer("repeat", repeat, 1)
            frame_changes = times * (count - 1) if bounces else times * count - 1
            loops, place = divmod(frame_changes, len(order))
            self._last = int(order[place])
            self.duration = float(loops * self._ends[-1] + self._ends[place])

    def at(self, time: float) -> Image:
        """The image that shows `time` seconds after the animation starts."""
        return self.frames[int(self.index(checks.number("time", time)))]

    def index(self, times: ArrayLike) -> Array:
        """For each of an array of times, the place in `frames` of the image that shows then.

        Use it to animate a crowd: `f.sprites(walk.frames, positions, index=walk.index(times))`.
        """
        try:
            moments = np.asarray(times, np.float64) + 1e-9  # three steps of 0.1 must reach the fourth frame
        except (TypeError, ValueError):
            moments = np.asarray(np.nan)
        if not np.isfinite(moments).all():
            raise ArgumentError(f"times must be finite numbers, not {brief(times)}")
        if self._last is not None:
            moments = np.maximum(moments, 0)
        places = np.searchsorted(self._ends, moments % self._ends[-1], side="right")
        shown = self._order.take(places, mode="clip")
        if self._last is None:
            return np.asarray(shown)
        return np.where(moments >= self.duration, self._last, shown)

    def _adopt(self, fresh: "Animation") -> None:
        """Become the same animation of a sheet that has been saved again."""
        self.frames[:] = fresh.frames
        self.duration = fresh.duration
        self._order = fresh._order
        self._ends = fresh._ends
        self._last = fresh._last
