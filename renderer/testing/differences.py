"""Measure how two RGBA pictures differ. `comparison` decides whether that is too much."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.rect import Rect

CLUSTER_SIDE = 4  # of the square in which wrong pixels are counted, in pixels


class Cluster(NamedTuple):
    """How many wrong pixels a square holds, and its top left corner."""

    wrong: int
    x: int
    y: int


def padded(pixels: Array, shape: tuple[int, ...]) -> Array:
    """The picture with clear pixels added below and to the right, up to `shape`: (height, width)."""
    extra_rows = shape[0] - pixels.shape[0]
    extra_columns = shape[1] - pixels.shape[1]
    if not extra_rows and not extra_columns:
        return pixels
    return np.pad(pixels, ((0, extra_rows), (0, extra_columns), (0, 0)))


def pixels_that_differ(first: Array, second: Array) -> Array:
    """A boolean array that is true where any channel differs. Both pictures must be contiguous."""
    return np.asarray(first.view(np.uint32) != second.view(np.uint32))[..., 0]


def levels_apart(first: Array, second: Array) -> Array:
    """Each pixel's greatest difference in any channel, from 0 to 255.

    Colour counts as much as it shows, and so not at all under a clear pixel.
    """
    apart = np.maximum(first, second) - np.minimum(first, second)
    color = np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]).astype(np.uint16)
    alpha = np.minimum(first[..., 3], second[..., 3])
    showing = (color * alpha + 254) // 255  # rounded up
    return np.asarray(np.maximum(showing, apart[..., 3]).astype(np.uint8))


def densest_cluster(wrong: Array) -> Cluster:
    """The square that holds the most wrong pixels."""
    height, width = wrong.shape
    counts = np.pad(wrong, (0, CLUSTER_SIDE - 1)).astype(np.uint8)
    counts = np.sum([counts[step : step + height] for step in range(CLUSTER_SIDE)], axis=0, dtype=np.uint8)
    counts = np.sum([counts[:, step : step + width] for step in range(CLUSTER_SIDE)], axis=0, dtype=np.uint8)
    y, x = np.unravel_index(counts.argmax(), counts.shape)
    return Cluster(wrong=int(counts[y, x]), x=int(x), y=int(y))


def brightness_gain(actual: Array, expected: Array, matters: Array) -> float:
    """The factor by which the picture was dimmed or brightened, or 1 if that is not what happened.

    In a dark picture 5% is only a level or two. It is told from noise and rounding by growing with the value.
    """
    visible = matters & (actual[..., 3] > 127) & (expected[..., 3] > 127)
    counted = expected > 2  # noise on black can only go up
    for channel in range(3):
        counted[..., channel] &= visible
    counted[..., 3] = False
    changed = np.count_nonzero(counted & (np.maximum(actual, expected) - np.minimum(actual, expected) >= 2))
    if not changed or changed / np.count_nonzero(counted) < 0.02:
        return 1.0

    actual_values = actual[counted].astype(np.float64)
    expected_values = expected[counted].astype(np.float64)
    change = actual_values - expected_values
    gain = float(actual_values @ expected_values / (expected_values @ expected_values))  # by least squares
    misfit = np.mean((actual_values - gain * expected_values) ** 2)  # rounding alone leaves 1/12
    unlike_an_offset = misfit < 0.8 * np.var(change) or np.mean(np.abs(change) > 2) > 0.02
    return gain if misfit < 0.4 and unlike_an_offset else 1.0


def bounds_of(wrong: Array) -> Rect | None:
    """The rectangle around the wrong pixels, or None if there are none."""
    columns = np.flatnonzero(wrong.any(axis=0)).tolist()
    rows = np.flatnonzero(wrong.any(axis=1)).tolist()
    if not rows:
        return None
    return Rect(columns[0], rows[0], width=columns[-1] + 1 - columns[0], height=rows[-1] + 1 - rows[0])
