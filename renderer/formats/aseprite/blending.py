"""Aseprite's blend modes, rounded as it rounds them, so that a flattened frame equals the one that it shows.

The formulas are those of the W3C's "Compositing and Blending", with three more. Colours have straight alpha, and are
held as a row for each channel, in whole numbers from 0 to 255.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from renderer.base.checks import Array

_Mode: TypeAlias = Callable[[Array, Array], Array]  # from the RGB under and over, to the RGB that is laid on top
_NORMAL = 0
_PIXELS_AT_ONCE = 1 << 14  # so that the arithmetic stays in the processor's cache
_LEAST_VISIBLE = 0x01000000  # as words, pixels are ordered by their alpha
_LEAST_OPAQUE = 0xFF000000


def blend(canvas: Array, source: Array, mode: int, opacity: int) -> None:
    """Lay `source` on `canvas`, in place. Both are (H, W) RGBA words, and `mode` is a place in `MODES`."""
    rows = max(_PIXELS_AT_ONCE // source.shape[1], 1)
    for top in range(0, len(source), rows):
        under = canvas[top : top + rows]
        over = source[top : top + rows]
        mixes = over >= _LEAST_VISIBLE
        if opacity == 255:  # most pixel art needs no arithmetic at all
            replaces = under < _LEAST_VISIBLE
            if mode == _NORMAL:
                replaces |= over >= _LEAST_OPAQUE
            np.copyto(under, over, where=replaces & mixes)
            mixes &= ~replaces
        if mixes.any():
            mixed = _mix(_channels(under[mixes]), _channels(over[mixes]), mode, opacity)
            under[mixes] = mixed.T.astype(np.uint8, order="C").view("<u4")[:, 0]


def times(first: Array | int, second: Array | int) -> Array:
    """The product of two shares of 255."""
    product: Array = np.multiply(first, second) + 128
    return np.asarray((product + (product >> 8)) >> 8)


def _channels(words: Array) -> Array:
    return words.view(np.uint8).reshape(-1, 4).T.astype(np.int32, order="C")


def _mix(under: Array, over: Array, mode: int, opacity: int) -> Array:
    under_alpha = under[3]
    over_alpha = times(over[3], opacity)
    alpha = under_alpha + over_alpha - times(under_alpha, over_alpha)

    def covered_with(rgb: Array) -> Array:
        step = (rgb - under[:3]) * over_alpha / np.maximum(alpha, 1)
        return np.asarray(under[:3] + step.astype(np.int32))

    rgb = covered_with(over[:3])
    if mode != _NORMAL:  # a mode acts only as far as there is something under it
        blended = covered_with(MODES[mode](under[:3], over[:3]))
        rgb += times(blended - rgb, under_alpha)
        rgb += times(blended - rgb, times(under_alpha, over_alpha))
    return np.vstack([rgb, alpha])


def _screen(under: Array, over: Array) -> Array:
    return np.asarray(under + over - times(under, over))


def _hard_light(under: Array, over: Array) -> Array:
    return np.where(over < 128, times(under, 2 * over), _screen(under, 2 * over - 255))


def _divide(under: Array, over: Array) -> Array:
    quotient = (under * 255 + over // 2) // np.maximum(over, 1)
    return np.asarray(np.where(under == 0, 0, np.where(under >= over, 255, quotient)))


def _soft_light(under: Array, over: Array) -> Array:
    base = under / 255
    light = over / 255
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    darker = base - (1 - 2 * light) * base * (1 - base)
    lighter = base + (2 * light - 1) * (lifted - base)
    return np.asarray(np.where(light <= 0.5, darker, lighter) * 255 + 0.5, np.int32)


def _luminosity(rgb: Array) -> Array:
    return np.asarray(0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2])


def _combine(hue: Array, saturation: Array | None, luminosity: Array) -> Array:
    """A colour with one quality from each of these. With no `saturation`, it keeps that of `hue`."""
    rgb = hue / 255
    if saturation is not None:
        spread = np.ptp(rgb, axis=0)
        rgb = (rgb - rgb.min(axis=0)) * np.ptp(saturation / 255, axis=0) / np.where(spread > 0, spread, 1)
    rgb = rgb + (_luminosity(luminosity / 255) - _luminosity(rgb))

    # A channel that has left the range is brought back by moving towards the grey of the same luminosity.
    grey = _luminosity(rgb)
    lowest = rgb.min(axis=0)
    highest = rgb.max(axis=0)
    rgb = np.where(lowest < 0, grey + (rgb - grey) * grey / np.maximum(grey - lowest, 1e-12), rgb)
    rgb = np.where(highest > 1, grey + (rgb - grey) * (1 - grey) / np.maximum(highest - grey, 1e-12), rgb)
    return np.asarray(255 * rgb, np.int32)


# In the order of their numbers in a file.
MODES: tuple[_Mode, ...] = (
    lambda under, over: over,  # normal
    times,  # multiply
    _screen,
    lambda under, over: _hard_light(over, under),  # overlay
    np.minimum,  # darken
    np.maximum,  # lighten
    lambda under, over: _divide(under, 255 - over),  # colour dodge
    lambda under, over: 255 - _divide(255 - under, over),  # colour burn
    _hard_light,
    _soft_light,
    lambda under, over: abs(under - over),  # difference
    lambda under, over: under + over - 2 * times(under, over),  # exclusion
    lambda under, over: _combine(over, under, under),  # hue
    lambda under, over: _combine(under, over, under),  # saturation
    lambda under, over: _combine(over, None, under),  # colour
    lambda under, over: _combine(under, None, over),  # luminosity
    lambda under, over: np.minimum(under + over, 255),  # addition
    lambda under, over: np.maximum(under - over, 0),  # subtract
    _divide,
)
