"""White glyphs, grown on all sides: what outlines and shadows are drawn with."""

import math
from itertools import product

import numpy as np

from renderer.base.checks import Array
from renderer.formats.fonts.typeface import Glyph, white_ink

GROWN_RANGE = 4.0  # the distance range of a grown field
_FAR_OUTSIDE = -1e6
_LONGEST_STEP = 3  # distances that are made of such steps are at most 1.3% too long
_STEPS = [step for step in product(range(-_LONGEST_STEP, _LONGEST_STEP + 1), repeat=2) if any(step)]


def silhouette(glyph: Glyph, growth: float) -> Glyph:
    """All that lies within `growth` pixels of a glyph's ink. A glyph with hard edges, as in pixel art, keeps them."""
    assert glyph.pixels is not None
    alpha = glyph.pixels[..., 3]
    if not growth:
        return Glyph(white_ink(alpha), glyph.offset)
    margin = math.ceil(growth) + 1
    # The edge runs through the middle of a pixel that is half covered.
    depths = _spread(np.where(alpha > 0, alpha / 255 - 0.5, _FAR_OUTSIDE), margin) + growth
    is_hard = ((alpha == 0) | (alpha == 255)).all()
    coverage = depths >= 0 if is_hard else (depths + 0.5).clip(0, 1)
    return _with_margin(glyph, white_ink(np.rint(coverage * 255)), margin)


def grown_field(glyph: Glyph, growth: float, distance_range: float) -> Glyph:
    """The same for a distance field. It is made anew, so the outline may be wider than the font's own range."""
    assert glyph.pixels is not None
    margin = math.ceil(growth + GROWN_RANGE / 2)
    values = np.median(glyph.pixels[..., :3], axis=2)
    depths = (values / 255 - 0.5) * distance_range
    is_near_or_inside = (depths > -1) & (values > 0)
    depths = _spread(np.where(is_near_or_inside, depths, _FAR_OUTSIDE), margin) + growth
    pixels = np.full((*depths.shape, 4), 255, np.uint8)
    pixels[..., :3] = np.rint((depths / GROWN_RANGE + 0.5).clip(0, 1) * 255)[..., None]
    return _with_margin(glyph, pixels, margin)


def _spread(depths: Array, margin: int) -> Array:
    """How far inside the edge each pixel is, carried on outward, where it is negative, to `margin` more pixels."""
    spare = _LONGEST_STEP  # so that every step can be taken from every pixel
    padded = np.pad(depths.astype(np.float32), margin + spare, constant_values=_FAR_OUTSIDE)
    inner = padded[spare:-spare, spare:-spare]
    height, width = inner.shape
    for _ in range(math.ceil(margin / 2)):  # each round reaches at least two pixels further
        for across, down in _STEPS:
            neighbours = padded[spare + down :, spare + across :][:height, :width]
            np.maximum(inner, neighbours - math.hypot(across, down), out=inner)
    return inner


def _with_margin(glyph: Glyph, pixels: Array, margin: int) -> Glyph:
    left, top = glyph.offset
    return Glyph(pixels, (left - margin, top - margin))
