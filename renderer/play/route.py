"""A path to follow at a steady speed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief

REPEATS = "once", "loop", "pingpong"
MAX_POINTS = 1 << 16
_PIECES = 32  # of each stretch of a smooth route


class Route:
    """Through 2D or 3D points, straight or `smooth`. A loop closes itself; "pingpong" goes back and forth."""

    def __init__(self, points: Sequence[Point] | Array, *, smooth: bool = False, repeat: str = "loop") -> None:
        self.repeat = checks.choice("repeat", repeat, REPEATS)
        try:
            stops = np.array(points, float)
        except (TypeError, ValueError):
            stops = np.empty(0)
        if stops.shape[1:] not in ((2,), (3,)) or len(stops) > MAX_POINTS or not (np.abs(stops) <= 1e30).all():
            raise ArgumentError(
                f"a route takes up to {MAX_POINTS:,} finite points, all 2D or all 3D, not {brief(points)}"
            )
        stops = np.concatenate([stops, stops[: repeat == "loop"]])
        stops = stops[np.linalg.norm(np.diff(stops, axis=0, prepend=np.inf), axis=1) > 1e-12]
        if len(stops) < 2:
            raise ArgumentError("a route needs at least two different points")
        self.points = _curve(stops, repeat == "loop") if smooth else stops
        self._distances = np.linalg.norm(np.diff(self.points, axis=0, prepend=self.points[:1]), axis=1).cumsum()
        self.length = float(self._distances[-1])

    def at(self, distance: Any) -> Array:
        """The place after travelling that far, or for each of an array of distances."""
        along = np.asarray(distance, float)
        if self.repeat == "loop":
            along = along % self.length
        elif self.repeat == "pingpong":
            along = self.length - np.abs(along % (2 * self.length) - self.length)
        return np.stack([np.interp(along, self._distances, axis) for axis in self.points.T], axis=-1)


def _curve(stops: Array, closed: bool) -> Array:
    """A cubic through every stop. Its tangents are as long as their own stretch, so a short one does not loop."""
    steps = np.diff(stops, axis=0)
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    headings = steps / lengths
    before, after = (headings[-1:], headings[:1]) if closed else (headings[:1], headings[-1:])
    tangents = (np.concatenate([before, headings]) + np.concatenate([headings, after])) / 2
    tangents /= np.maximum(np.linalg.norm(tangents, axis=1, keepdims=True), 0.5)
    t = (np.arange(_PIECES) / _PIECES)[:, None, None]
    points = (
        stops[:-1] + steps * t * t * (3 - 2 * t) + lengths * t * (1 - t) * (tangents[:-1] * (1 - t) - tangents[1:] * t)
    )
    return np.concatenate([points.swapaxes(0, 1).reshape(-1, stops.shape[1]), stops[-1:]])
