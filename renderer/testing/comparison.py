"""Compare two pictures. Drivers differ faintly, or in lone pixels on edges; faults come in patches."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from renderer.api.renderer import Renderer
from renderer.api.tooling import is_blank
from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.formats.images import ImageSource, read_pixels

Picture: TypeAlias = Renderer | ImageSource
Regions: TypeAlias = Iterable[tuple[float, float, float, float]] | Array

WINDOW = 4  # the side of the square in which a cluster is counted
_FAINT = 3  # levels
_GREATEST_GAIN = 0.03


@dataclass(frozen=True, slots=True, kw_only=True)
class Tolerance:
    levels: int = _FAINT  # a pixel is wrong when a channel is off by more than this
    share: float = 0.0002  # of all pixels may be wrong: 46 at 640x360
    cluster: int = 3  # wrong pixels that any 4x4 square may hold; 16 allows any

    def __post_init__(self) -> None:
        checks.number("levels", self.levels, 0, 255)
        checks.number("share", self.share, 0, 1)
        checks.number("cluster", self.cluster, 0, WINDOW**2)


EXACT = Tolerance(levels=0, share=0, cluster=0)


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    """True if the pictures match. As text, it says how many pixels differ, by how much and where."""

    reasons: tuple[str, ...]  # why they do not match
    wrong: int  # pixels
    greatest: int  # difference, in levels
    bounds: Rect | None  # around the wrong pixels
    actual: Array = field(repr=False)
    expected: Array = field(repr=False)
    levels: Array = field(repr=False)  # each pixel's difference, over the larger of the two sizes
    tolerance: Tolerance = field(repr=False)

    @property
    def passed(self) -> bool:
        return not self.reasons

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        lines = [f"{self.wrong:,} of {self.levels.size:,} pixels differ by more than {self.tolerance.levels} levels"]
        if self.bounds:
            box = self.bounds
            lines[0] += f", within x {box.x}..{box.right - 1}, y {box.y}..{box.bottom - 1}"
        if self.greatest and self.actual.shape == self.expected.shape:
            y, x = np.unravel_index(self.levels.argmax(), self.levels.shape)
            got, wanted = (tuple(picture[y, x].tolist()) for picture in (self.actual, self.expected))
            lines.append(f"the greatest difference is {self.greatest}, at ({x}, {y}): {got}, expected {wanted}")
        return "\n".join([*self.reasons, *lines])

    def difference(self) -> Array:
        """A picture of it: the baseline in dim grey, forgiven differences in blue, wrong pixels from red to yellow."""
        expected = _padded(self.expected, self.levels.shape)
        grey = (expected[..., :3].mean(axis=2) * expected[..., 3] / 255 / 4).astype(np.uint8)
        picture = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
        picture[self.levels > 0, 2] = 170
        wrong = self.levels > self.tolerance.levels
        picture[wrong] = 255, 0, 0, 255
        picture[wrong, 1] = np.minimum(self.levels[wrong].astype(int) * 2, 255)
        return picture


def compare(
    actual: Picture, expected: Picture, *, tolerance: Tolerance | None = None, exact: bool = False, ignore: Regions = ()
) -> Comparison:
    """Each picture is a renderer, an array, a Pillow image or a path.

    `ignore` lists rectangles (x, y, width, height), or is a boolean array that is true where nothing matters.
    """
    if tolerance is not None and (exact or not isinstance(tolerance, Tolerance)):
        raise ArgumentError(f"give exact=True or a Tolerance, such as Tolerance(levels=8), not {brief(tolerance)}")
    tolerance = tolerance or (EXACT if exact else Tolerance())
    ours, theirs = pixels_of(actual), pixels_of(expected)
    shape = max(len(ours), len(theirs)), max(ours.shape[1], theirs.shape[1])
    matters = ~_ignored(ignore, shape)
    levels = _levels(_padded(ours, shape), _padded(theirs, shape)) * matters
    wrong = levels > tolerance.levels
    count, allowed = int(wrong.sum()), int(tolerance.share * matters.sum())

    reasons = []
    if ours.shape != theirs.shape:
        reasons.append(f"the size is {ours.shape[1]}x{len(ours)}, but {theirs.shape[1]}x{len(theirs)} was expected")
    elif levels.any():
        if count > allowed:
            reasons.append(f"too many wrong pixels: {count:,}, where {allowed:,} are allowed")
        crowd, x, y = _densest(wrong)
        if crowd > tolerance.cluster:
            reasons.append(f"a cluster of {crowd} wrong pixels in the {WINDOW}x{WINDOW} square at ({x}, {y})")
        gain = _gain(ours, theirs, matters) if tolerance.levels <= _FAINT else 1.0
        if abs(gain - 1) > _GREATEST_GAIN:
            reasons.append(f"the whole picture is {abs(gain - 1):.1%} {'darker' if gain < 1 else 'brighter'}")
    return Comparison(tuple(reasons), count, int(levels.max()), _bounds(wrong), ours, theirs, levels, tolerance)


def pixels_of(picture: Picture) -> Array:
    if not isinstance(picture, Renderer):
        return read_pixels(picture)
    pixels = picture.read()
    if is_blank(picture):
        raise ArgumentError("there is no picture to compare: no frame has been finished since the start or a resize")
    return pixels


def _levels(a: Array, b: Array) -> Array:
    """Colour counts as much as it shows, and so not at all under a clear pixel."""
    apart = np.maximum(a, b) - np.minimum(a, b)
    color = np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]).astype(np.uint16)
    showing = (color * np.minimum(a[..., 3], b[..., 3]) + 254) // 255
    return np.asarray(np.maximum(showing, apart[..., 3]).astype(np.uint8))


def _densest(wrong: Array) -> tuple[int, int, int]:
    """The most wrong pixels in any window, and its corner."""
    counts = np.pad(wrong, (0, WINDOW - 1)).astype(np.uint8)
    height, width = wrong.shape
    counts = np.sum([counts[step : step + height] for step in range(WINDOW)], axis=0, dtype=np.uint8)
    counts = np.sum([counts[:, step : step + width] for step in range(WINDOW)], axis=0, dtype=np.uint8)
    y, x = np.unravel_index(counts.argmax(), counts.shape)
    return int(counts[y, x]), int(x), int(y)


def _gain(actual: Array, expected: Array, matters: Array) -> float:
    """The factor by which the picture was dimmed or brightened, or 1 if that is not what happened.

    In a dark picture 5% is only a level or two. It is told from noise and rounding by growing with the value.
    """
    seen = matters & (actual[..., 3] > 127) & (expected[..., 3] > 127)
    ours, theirs = (picture[seen, :3].astype(np.float64).ravel() for picture in (actual, expected))
    lit = theirs > 2  # noise on black can only go up
    ours, theirs = ours[lit], theirs[lit]
    change = ours - theirs
    if not len(change) or np.mean(np.abs(change) >= 2) < 0.02:
        return 1.0
    gain = float(ours @ theirs / (theirs @ theirs))
    misfit = np.mean((ours - gain * theirs) ** 2)  # rounding alone leaves 1/12
    unlike_an_offset = misfit < 0.8 * np.var(change) or np.mean(np.abs(change) > 2) > 0.02
    return gain if misfit < 0.4 and unlike_an_offset else 1.0


def _bounds(wrong: Array) -> Rect | None:
    columns, rows = np.flatnonzero(wrong.any(axis=0)).tolist(), np.flatnonzero(wrong.any(axis=1)).tolist()
    return Rect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]) if rows else None


def _padded(pixels: Array, shape: tuple[int, ...]) -> Array:
    return np.pad(pixels, ((0, shape[0] - len(pixels)), (0, shape[1] - pixels.shape[1]), (0, 0)))


def _ignored(regions: Any, shape: tuple[int, int]) -> Array:
    if isinstance(regions, np.ndarray) and regions.dtype == bool:
        if regions.shape != shape:
            raise ArgumentError(f"ignore has shape {regions.shape}, but the picture has {shape}")
        return regions
    ignored = np.zeros(shape, bool)
    try:
        for x, y, width, height in regions:
            left, top, right, bottom = math.floor(x), math.floor(y), math.ceil(x + width), math.ceil(y + height)
            ignored[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)] = True
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"ignore must list rectangles (x, y, width, height), not {brief(regions)}") from None
    return ignored
