"""The palette of all bundled art, and a picture that can use no other colour.

A colour is a letter, and a ramp is a string of them from dark to light. A mask is a boolean array of a picture's shape.
"""

import math
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

# One letter for each colour, dark to light within a ramp. A dot is clear.
PALETTE = {
    "k": "#0b0e1a", "n": "#131a2d", "N": "#1c2640", "d": "#273555",  # night
    "s": "#38506e", "S": "#54758f", "l": "#84a7b5", "L": "#c3dde0", "w": "#f4fbf5",  # steel
    "t": "#15303f", "T": "#1b4653", "e": "#266468", "E": "#3f8f85", "f": "#7cc4a4",  # teal
    "g": "#2d5a3c", "G": "#4f8f45", "h": "#9acb5a",  # moss
    "r": "#4a2530", "R": "#8a3f30", "o": "#d9702f", "a": "#f5ae45", "y": "#ffe9a8",  # rust
    "b": "#7a1833", "B": "#c4304a", "p": "#f08a95",  # flesh
    "c": "#6fe3f0", "C": "#2f9fc4", "q": "#0f212b", "F": "#c9f2cf", "H": "#dcf763",  # the ends of the cool ramps
    "u": "#1a1226", "U": "#2c1b38", "v": "#48294a", "V": "#6f4058", "m": "#a2665f", "M": "#d9a07c", "W": "#f6dcb4",
    "i": "#2a2d6e", "I": "#474fa6", "j": "#8f8fe6", "X": "#8a3a9c", "x": "#e070d8",  # violet
    "J": "#1d4a78", "K": "#24739f", "P": "#7c56ae", "Q": "#c06aa4", "Y": "#ffb98c",  # the sea, and the dawn
    "z": "#683630", "A": "#b9782f", "D": "#a82c30", "O": "#e8502e",  # wood, brass and fire
}  # fmt: skip
INDEX = {letter: index for index, letter in enumerate([".", *PALETTE])}
RGBA = np.array([(0, 0, 0, 0), *(ImageColor.getcolor(color, "RGBA") for color in PALETTE.values())], np.uint8)
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16

Array = NDArray[Any]

# Keywords for Pillow's `save`. The smallest files take a quarter of the time of making all the art.
png_options: dict[str, Any] = {"optimize": True}


class Picture:
    """Palette indices. `x` and `y` hold each pixel's coordinates, to make masks from. Painting returns the picture."""

    def __init__(self, width: int, height: int, color: str = ".") -> None:
        self.pixels: Array = np.full((height, width), INDEX[color], np.uint8)

    @cached_property
    def x(self) -> Array:
        return np.broadcast_to(np.arange(self.pixels.shape[1]), self.pixels.shape)

    @cached_property
    def y(self) -> Array:
        return np.broadcast_to(np.arange(self.pixels.shape[0])[:, None], self.pixels.shape)

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A letter for each pixel, with white space between rows."""
        rows = text.split()
        picture = cls(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            picture.pixels[y, : len(row)] = [INDEX[letter] for letter in row]
        return picture

    @property
    def opaque(self) -> Array:
        return self.pixels > 0

    def where(self, chosen: Array, color: str) -> Self:
        """Paint the pixels of a mask."""
        self.pixels[chosen] = INDEX[color]
        return self

    def box(self, x: int, y: int, width: int, height: int, color: str) -> Self:
        rows = slice(max(y, 0), max(y + height, 0))
        columns = slice(max(x, 0), max(x + width, 0))
        self.pixels[rows, columns] = INDEX[color]
        return self

    def dot(self, x: int, y: int, color: str) -> Self:
        return self.box(x, y, 1, 1, color)

    def disc(self, x: float, y: float, radius: float, color: str) -> Self:
        return self.where((self.x[:1] + 0.5 - x) ** 2 + (self.y[:, :1] + 0.5 - y) ** 2 <= radius**2, color)

    def line(self, points: list[tuple[int, int]], color: str, width: int = 1) -> Self:
        stencil = Image.new("1", self.pixels.shape[::-1])
        ImageDraw.Draw(stencil).line(points, fill=1, width=width)
        return self.where(np.asarray(stencil), color)

    def shade(self, amount: Array, ramp: str, chosen: Array | None = None) -> Self:
        """Paint amounts from 0 to 1 in the ramp's colours, dithered only where two of them meet."""
        mask = np.broadcast_to(True if chosen is None else chosen, self.pixels.shape)
        level = np.clip(np.broadcast_to(amount, mask.shape)[mask], 0, 1) * (len(ramp) - 1)
        step = level.astype(int)
        between = np.clip((level - step - 0.5) * 2.5 + 0.5, 0, 1)
        step += between > _BAYER[self.y[mask] & 3, self.x[mask] & 3]
        self.pixels[mask] = np.array([INDEX[letter] for letter in ramp], np.uint8)[step]
        return self

    def paste(self, other: "Picture", x: int = 0, y: int = 0) -> Self:
        rows, columns = self._overlap(other, x, y)
        self.pixels[rows + y, columns + x] = other.pixels[rows, columns]
        return self

    def _overlap(self, other: "Picture", x: int, y: int) -> tuple[Array, Array]:
        """The rows and columns of `other`'s opaque pixels that would land on this picture."""
        rows, columns = np.nonzero(other.pixels)
        height, width = self.pixels.shape
        inside = (rows + y >= 0) & (rows + y < height) & (columns + x >= 0) & (columns + x < width)
        return rows[inside], columns[inside]

    def crop(self, x: int, y: int, width: int, height: int) -> "Picture":
        return Picture(width, height).paste(self, -x, -y)

    def outlined(self, color: str = "k") -> Self:
        """Paint the clear pixels that are next to opaque ones."""
        padded = np.pad(self.opaque, 1)
        beside_opaque = padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
        return self.where(beside_opaque & ~self.opaque, color)

    def save(self, path: Path) -> None:
        Image.fromarray(RGBA[self.pixels]).save(path, **png_options)


def sheet(frames: list[Picture], columns: int | None = None) -> Picture:
    """Frames of one size in a grid, or with no `columns` in one row."""
    height, width = frames[0].pixels.shape
    columns = columns or len(frames)
    rows = math.ceil(len(frames) / columns)
    whole = Picture(width * columns, height * rows)
    for number, frame in enumerate(frames):
        whole.paste(frame, number % columns * width, number // columns * height)
    return whole


def save_glow(path: Path, alpha: Array) -> None:
    """White light, to be tinted and added. Only its alpha varies."""
    pixels = np.full((*alpha.shape, 4), 255, np.uint8)
    pixels[..., 3] = np.rint(np.clip(alpha, 0, 1) * 255)
    Image.fromarray(pixels).save(path, **png_options)
