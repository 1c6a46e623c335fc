"""Compare two pictures. Drivers differ faintly, or in lone pixels on edges; faults come in patches."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from renderer.api.renderer import Renderer
from renderer.api.tooling import is_blank
from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.formats.images import ImageSource, read_pixels
from renderer.testing.differences import CLUSTER_SIDE, bounds_of, brightness_gain, densest_cluster, levels_apart, padded

Picture: TypeAlias = Renderer | ImageSource
Regions: TypeAlias = Iterable[tuple[float, float, float, float]] | Array

_FAINT_LEVELS = 3
_GREATEST_GAIN = 0.03  # how much darker or brighter the whole picture may be


@dataclass(frozen=True, slots=True, kw_only=True)
class Tolerance:
    """How far two pictures may differ and still match. The defaults forgive what differs between GL drivers."""

    levels: int = _FAINT_LEVELS  # a pixel is wrong when a channel is off by more than this
    share: float = 0.0002  # of all pixels may be wrong: 46 at 640x360
    cluster: int = 3  # wrong pixels that any 4x4 square may hold; 16 allows any

    def __post_init__(self) -> None:
        checks.number("levels", self.levels, 0, 255)
        checks.number("share", self.share, 0, 1)
        checks.number("cluster", self.cluster, 0, CLUSTER_SIDE**2)


EXACT = Tolerance(levels=0, share=0, cluster=0)  # no pixel may differ at all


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
        """Whether the pictures match, within the tolerance."""
        return not self.reasons

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        unit = "level" if self.tolerance.levels == 1 else "levels"
        totals = f"{self.wrong:,} of {self.levels.size:,} pixels differ by more than {self.tolerance.levels} {unit}"
        if self.bounds:
            box = self.bounds
            totals += f", within x {box.x}..{box.right - 1}, y {box.y}..{box.bottom - 1}"
        lines = [*self.reasons, totals]
        if self.greatest and self.actual.shape == self.expected.shape:
            y, x = np.unravel_index(self.levels.argmax(), self.levels.shape)
            actual = tuple(self.actual[y, x].tolist())
            expected = tuple(self.expected[y, x].tolist())
            lines.append(f"the greatest difference is {self.greatest}, at ({x}, {y}): {actual}, expected {expected}")
        return "\n".join(lines)

    def difference(self) -> Array:
        """A picture of it: the baseline in dim grey, forgiven differences in blue, wrong pixels from red to yellow."""
        expected = padded(self.expected, self.levels.shape)
        grey = (expected[..., :3].mean(axis=2) * expected[..., 3] / 255 / 4).astype(np.uint8)
        picture = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
        picture[self.levels > 0, 2] = 170
        wrong = self.levels > self.tolerance.levels
        picture[wrong] = (255, 0, 0, 255)
        picture[wrong, 1] = np.minimum(self.levels[wrong].astype(int) * 2, 255)
        return picture


def compare(
    actual: Picture, expected: Picture, *, tolerance: Tolerance | None = None, exact: bool = False, ignore: Regions = ()
) -> Comparison:
    """Compare two pictures, each a renderer, an array, a Pillow image or a path. The result is true if they match.

    Faint differences and lone pixels are forgiven, unless you give `exact=True` or a `tolerance` of your own.
    `ignore` lists rectangles (x, y, width, height), or is a boolean array that is true where nothing matters.
    """
    tolerance = given_tolerance(tolerance, exact) or Tolerance()
    actual_pixels = pixels_of(actual)
    expected_pixels = pixels_of(expected)
    actual_height, actual_width, _ = actual_pixels.shape
    expected_height, expected_width, _ = expected_pixels.shape

    shape = (max(actual_height, expected_height), max(actual_width, expected_width))
    matters = ~ignored_pixels(ignore, shape)
    levels = levels_apart(padded(actual_pixels, shape), padded(expected_pixels, shape)) * matters
    wrong = levels > tolerance.levels
    greatest = int(levels.max())

    reasons = []
    if actual_pixels.shape != expected_pixels.shape:
        reasons = [f"the size is {actual_width}x{actual_height}, but {expected_width}x{expected_height} was expected"]
    elif greatest:
        reasons += _wrong_pixel_reasons(wrong, matters, tolerance)
        if tolerance.levels <= _FAINT_LEVELS and greatest > 1:  # one level is rounding
            reasons += _brightness_reasons(actual_pixels, expected_pixels, matters)
    return Comparison(
        reasons=tuple(reasons),
        wrong=int(np.count_nonzero(wrong)),
        greatest=greatest,
        bounds=bounds_of(wrong),
        actual=actual_pixels,
        expected=expected_pixels,
        levels=levels,
        tolerance=tolerance,
    )


def given_tolerance(tolerance: Tolerance | None, exact: bool) -> Tolerance | None:
    """The tolerance that these two arguments ask for, or None if they leave it open."""
    if tolerance is None:
        return EXACT if exact else None
    if exact or not isinstance(tolerance, Tolerance):
        raise ArgumentError(f"give exact=True or a Tolerance, such as Tolerance(levels=8), not {brief(tolerance)}")
    return tolerance


def pixels_of(picture: Picture) -> Array:
    """The picture as an RGBA array. A renderer must have finished a frame."""
    if not isinstance(picture, Renderer):
        return read_pixels(picture)
    pixels = picture.read()
    if is_blank(picture):
        raise ArgumentError("there is no picture to compare: no frame has been finished since the start or a resize")
    return pixels


def _wrong_pixel_reasons(wrong: Array, matters: Array, tolerance: Tolerance) -> list[str]:
    """Say so if the wrong pixels are too many, or too close together."""
    reasons = []
    count = np.count_nonzero(wrong)
    allowed = int(tolerance.share * np.count_nonzero(matters))
    if count > allowed:
        reasons.append(f"too many wrong pixels: {count:,}, where {allowed:,} are allowed")
    if count <= tolerance.cluster:
        return reasons
    cluster = densest_cluster(wrong)
    if cluster.wrong > tolerance.cluster:
        square = f"the {CLUSTER_SIDE}x{CLUSTER_SIDE} square at ({cluster.x}, {cluster.y})"
        reasons.append(f"a cluster of {cluster.wrong} wrong pixels in {square}")
    return reasons


def _brightness_reasons(actual: Array, expected: Array, matters: Array) -> list[str]:
    """Say so if the whole picture is darker or brighter, though each pixel may be within the tolerance."""
    change = brightness_gain(actual, expected, matters) - 1
    if abs(change) <= _GREATEST_GAIN:
        return []
    direction = "darker" if change < 0 else "brighter"
    return [f"the whole picture is {abs(change):.1%} {direction}"]


def ignored_pixels(regions: Regions, shape: tuple[int, int]) -> Array:
    """A boolean array that is true inside the regions."""
    if isinstance(regions, np.ndarray) and regions.dtype == bool:
        if regions.shape != shape:
            raise ArgumentError(f"ignore has shape {regions.shape}, but the picture has {shape}")
        return regions
    ignored = np.zeros(shape, bool)
    try:
        for x, y, width, height in regions:
            ignored[_pixels_touched(y, height), _pixels_touched(x, width)] = True
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"ignore must list rectangles (x, y, width, height), not {brief(regions)}") from None
    return ignored


def _pixels_touched(start: float, length: float) -> slice:
    return slice(max(math.floor(start), 0), max(math.ceil(start + length), 0))
