"""Colours as users write them: a CSS-style string, or 3 or 4 integers from 0 to 255."""

import operator
import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from PIL import ImageColor

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief, suggest

Color: TypeAlias = str | Sequence[int] | Array
Rgba: TypeAlias = tuple[int, int, int, int]
Floats: TypeAlias = tuple[float, float, float, float]  # premultiplied, from 0 to 1

WHITE_WORD = 0xFFFFFFFF
LEAST_OPAQUE_WORD = 0xFF000000  # any smaller word is translucent
_pack_rgba = struct.Struct("4B").pack

# Pillow reads rgba()'s alpha as 0 to 255, where CSS has 0 to 1, and lacks hsla() and the form without commas.
_FUNCTION = re.compile(r"(rgb|hsl)a?\(\s*([\d.%]+)[\s,]+([\d.%]+)[\s,]+([\d.%]+)(?:[\s,/]+([\d.]+)(%?))?\s*\)")


def to_rgba(color: Any, name: str = "color") -> Rgba:
    """Straight (not premultiplied) channels from 0 to 255."""
    if isinstance(color, str):
        return _parse(color, name)
    try:
        channels = (*color, 255) if len(color) == 3 else color
        red, green, blue, alpha = bytes(map(operator.index, channels))  # `bytes` checks the range
    except (TypeError, ValueError):
        raise ArgumentError(
            f"{name} must be a CSS colour or 3 or 4 integers from 0 to 255, not {brief(color)}"
        ) from None
    return red, green, blue, alpha


def to_word(color: Any, name: str = "color") -> int:
    """The colour as rows hold it: one integer with red in the low byte."""
    if type(color) is str:
        return _word_of_text(color, name)
    if type(color) is tuple and len(color) == 3:  # the commonest of the rest, without another call
        red, green, blue = color
        if type(red) is type(green) is type(blue) is int and not (red | green | blue) >> 8:
            return 0xFF000000 | blue << 16 | green << 8 | red
    return int.from_bytes(to_bytes(color, name), "little")


def to_bytes(color: Any, name: str = "color") -> bytes:
    """The colour as four bytes: red, green, blue and alpha."""
    if type(color) is str:
        return _bytes_of_text(color, name)
    if type(color) is tuple:
        try:
            return _pack_rgba(*color, 255) if len(color) == 3 else _pack_rgba(*color)
        except (struct.error, TypeError):
            pass  # `to_rgba` says what is wrong
    return bytes(to_rgba(color, name))


@lru_cache(maxsize=4096)
def _bytes_of_text(color: str, name: str) -> bytes:
    return bytes(to_rgba(color, name))


@lru_cache(maxsize=4096)
def _word_of_text(color: str, name: str) -> int:
    return int.from_bytes(to_rgba(color, name), "little")


def premultiplied(color: Any, name: str = "color") -> Floats:
    """Channels from 0 to 1, as the GPU blends them."""
    red, green, blue, alpha = to_rgba(color, name)
    scale = alpha / 255 / 255
    return red * scale, green * scale, blue * scale, alpha / 255


def premultiplied_rgb(words: Array) -> Array:
    """Colours from `to_word` as premultiplied red, green and blue from 0 to 1, in shape (N, 3)."""
    channels = np.ascontiguousarray(words).view(np.uint8).reshape(-1, 4) / 255
    return np.asarray(channels[:, :3] * channels[:, 3:])


@lru_cache(maxsize=1024)
def _parse(text: str, name: str) -> Rgba:
    css = text.strip().lower()
    if css == "transparent":
        return 0, 0, 0, 0
    try:
        if match := _FUNCTION.fullmatch(css):
            function, *channels, alpha, percent = match.groups()
            opacity = float(alpha or 1) / (100 if percent else 1)
            rgb = ImageColor.getrgb(f"{function}({','.join(channels)})")
            return to_rgba((*rgb, round(opacity * 255)))
        return to_rgba(ImageColor.getrgb(css))
    except ValueError:
        if css.isalpha():
            hint = suggest(css, ImageColor.colormap)
        else:
            hint = "write it like '#ff8800', '#ff880080' or 'rgba(255, 136, 0, 0.5)'"
        raise ArgumentError(f"{name}: unknown colour {brief(text)}; {hint}") from None
