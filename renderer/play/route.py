"""A path to follow at a steady speed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief

REPEATS = "once", "loop", "pingpong"
MAX_POINTS = 1 << 16
_PIECES = 32  # straight pieces between two stops of a smooth route


class Route:
    """A path through 2D or 3D points. Call `route.at(speed * time)` to follow it at a steady speed.

    It runs straight from point to point, or with `smooth` curves through them. `repeat` says what happens at the end:
    "loop" goes on to the first point again, "pingpong" turns back, and "once" stops. `length` is that of one pass.
    """

    def __init__(self, points: Sequence[Point] | Array, *, smooth: bool = False, repeat: str = "loop") -> None:
        self.repeat = checks.choice("repeat", repeat, REPEATS)
        closed = repeat == "loop"
        stops = _checked_points(points)
        if closed:
            stops = np.concatenate([stops, stops[:1]])
        gaps = np.linalg.norm(np.diff(stops, axis=0, prepend=np.inf), axis=1)
        stops = stops[gaps > 1e-12]  # a point given twice running counts once
        if len(stops) < 2:
            raise ArgumentError("a route needs at least two different points")
        self.points = _curve(stops, closed=closed) if smooth else stops
        steps = np.diff(self.points, axis=0, prepend=self.points[:1])
        self._distances = np.linalg.norm(steps, axis=1).cumsum()  # of each point from the start
        self.length = float(self._distances[-1])

    def at(self, distance: Any) -> Array:
        """The position after travelling `distance` from the start. An array of distances gives one for each."""
        along = np.asarray(distance, float)
        if self.repeat == "loop":
            along = along % self.length
        elif self.repeat == "pingpong":
            along = self.length - np.abs(along % (2 * self.length) - self.length)
        return np.stack([np.interp(along, self._distances, axis) for axis in self.points.T], axis=-1)


def _checked_points(points: Sequence[Point] | Array) -> Array:
    try:
        stops = np.array(points, float)
    except (TypeError, ValueError):
        stops = np.empty(0)
    is_2d_or_3d = stops.shape[1:] in ((2,), (3,))
    if not is_2d_or_3d or len(stops) > MAX_POINTS or not (np.abs(stops) <= 1e30).all():
        raise ArgumentError(f"a route takes up to {MAX_POINTS:,} finite points, all 2D or all 3D, not {brief(points)}")
    return stops


def _curve(stops: Array, *, closed: bool) -> Array:
    """Points along a cubic Hermite spline through every stop.

    Each stretch scales its tangents by its own length, so that a short one does not loop.
    """
    steps = np.diff(stops, axis=0)
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    headings = steps / lengths
    before_first = headings[-1:] if closed else headings[:1]
    after_last = headings[:1] if closed else headings[-1:]
    arriving = np.concatenate([before_first, headings])
    leaving = np.concatenate([headings, after_last])
    tangents = (arriving + leaving) / 2
    tangents /= np.maximum(np.linalg.norm(tangents, axis=1, keepdims=True), 0.5)

    t = (np.arange(_PIECES) / _PIECES)[:, None, None]
    on_chord = stops[:-1] + steps * t * t * (3 - 2 * t)
    bend = lengths * t * (1 - t) * (tangents[:-1] * (1 - t) - tangents[1:] * t)
    in_order = (on_chord + bend).swapaxes(0, 1).reshape(-1, stops.shape[1])
    return np.concatenate([in_order, stops[-1:]])
