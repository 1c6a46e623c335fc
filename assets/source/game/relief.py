"""A picture that also knows which way each pixel faces, so that one painting gives colours and a normal map."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from paint import INDEX, Array, Picture
from PIL import Image, ImageDraw

Points = Sequence[tuple[float, float]]

STEEL = "dsSlL"
IRON = "nNdsS"
BRASS = "zRAay"
COPPER = "UrzRo"
WOOD = "UrzRm"
FLESH = "vbBpW"
PATINA = "qtTeE"
_RAMPS = "kknNdsSlLw", "kqtTeEfF", "tgGhH", "kuUvVmMW", "UrzRoay", "UbBp", "NiIj", "vXx", "NJKCc", "RA", "bDO"
_DARKER = np.zeros(len(INDEX), np.uint8)
for _ramp in _RAMPS:
    _DARKER[[INDEX[letter] for letter in _ramp[1:]]] = [INDEX[letter] for letter in _ramp[:-1]]
_SUN = complex(-0.6, -0.8)


class Relief(Picture):
    """`slope` is the sideways part of the normal, x + yj with y down. The shape methods give masks to paint."""

    def __init__(self, width: int, height: int, color: str = ".") -> None:
        super().__init__(width, height, color)
        self.width = width
        self.height = height
        self.slope: Array = np.zeros((height, width), np.complex64)

    def rect(self, x: float, y: float, width: float, height: float, radius: float = 0) -> Array:
        across = np.abs(self.x[:1] + 0.5 - x - width / 2) - width / 2 + radius
        down = np.abs(self.y[:, :1] + 0.5 - y - height / 2) - height / 2 + radius
        return np.asarray(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2 <= radius**2)

    def oval(self, x: float, y: float, across: float, down: float | None = None) -> Array:
        """`across` and `down` are its radii. With no `down` it is a circle."""
        share_x = (self.x[:1] + 0.5 - x) / across
        share_y = (self.y[:, :1] + 0.5 - y) / (down or across)
        return np.asarray(share_x**2 + share_y**2 <= 1)

    def polygon(self, points: Points) -> Array:
        stencil = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(stencil).polygon([(round(x), round(y)) for x, y in points], fill=1)
        return np.array(stencil)

    def stroke(self, points: Points, width: float = 1) -> Array:
        """With round ends and corners."""
        here = self.x + 0.5 + 1j * (self.y + 0.5)
        mask = np.zeros(self.pixels.shape, bool)
        for start, end in pairwise(complex(*point) for point in points):
            along = np.clip(((here - start) / (end - start or 1e-6)).real, 0, 1)
            mask |= np.abs(here - start - along * (end - start)) <= width / 2 + 1e-4
        return mask

    def form(self, mask: Array, ramp: str, *, rounding: int = 1, tone: float | Array = 0, edge: str = "") -> Self:
        """Paint a raised shape, lit from the upper left, whose sides curve over `rounding` pixels."""
        if edge:
            self.where(grown(mask), edge)
        down, across = np.gradient(blurred(mask, rounding) if rounding > 1 else mask * 1.0)
        slope = np.asarray(across + 1j * down) * rounding * -1.5
        self.slope[mask] = slope[mask]
        facing_sun = (slope * _SUN.conjugate()).real
        return self.tones(0.5 + 0.5 * facing_sun + tone, ramp, mask)

    def tones(self, amount: Array, ramp: str, mask: Array) -> Self:
        """As `shade`, with no dither."""
        steps = np.clip(amount[mask] * len(ramp) + 1e-4, 0, len(ramp) - 1).astype(int)
        self.pixels[mask] = np.array([INDEX[letter] for letter in ramp], np.uint8)[steps]
        return self

    def darken(self, mask: Array) -> Self:
        self.pixels[mask] = _DARKER[self.pixels[mask]]
        return self

    def inflate(self, rounding: int = 3) -> Self:
        """Give slopes to something drawn flat."""
        self.slope = Relief(self.width, self.height).form(self.opaque, "k", rounding=rounding).slope
        return self

    def paste(self, other: Picture, x: int = 0, y: int = 0) -> Self:
        rows, columns = self._overlap(other, x, y)
        self.slope[rows + y, columns + x] = other.slope[rows, columns] if isinstance(other, Relief) else 0
        return super().paste(other, x, y)

    def hang(self, other: Picture, x: int, y: int) -> Self:
        """Paste, with a shadow on what is behind."""
        rows, columns = self._overlap(other, x + 2, y + 2)
        shadow = rows + y + 2, columns + x + 2
        self.pixels[shadow] = _DARKER[self.pixels[shadow]]
        return self.paste(other, x, y)

    def part(self, x: int, y: int, width: int, height: int) -> "Relief":
        """A copy of a rectangle, with its slopes."""
        art = Relief(width, height)
        window = np.s_[y : y + height, x : x + width]
        art.pixels = self.pixels[window].copy()
        art.slope = self.slope[window].copy()
        return art

    def save_with_normals(self, path: Path) -> None:
        """NAME_n.png goes beside it, with green up. Few directions keep the light in flat, pixel-art facets."""
        self.save(path)
        slope = np.round(self.slope * self.opaque * 4 + (1e-3 + 1e-3j)) / 4
        slope *= 0.9 / np.maximum(np.abs(slope), 0.9)
        normals = np.stack([slope.real, -slope.imag, np.sqrt(1 - np.abs(slope) ** 2)], axis=-1)
        picture = Image.fromarray(np.rint(normals * 127 + 128).astype(np.uint8))
        picture.save(path.with_stem(f"{path.stem}_n"))


def shifted(grid: Array, x: int, y: int) -> Array:
    """Moved right and down, with its edges drawn out behind it."""
    height, width = grid.shape
    if y:
        grid = grid[(np.arange(height) - y).clip(0, height - 1)]
    if x:
        grid = grid.take((np.arange(width) - x).clip(0, width - 1), axis=1)
    return grid


def grown(mask: Array, steps: int = 1) -> Array:
    """Spread by that many pixels on every side."""
    for _ in range(steps):
        before = mask
        mask = before.copy()
        mask[1:] |= before[:-1]
        mask[:-1] |= before[1:]
        mask[:, 1:] |= before[:, :-1]
        mask[:, :-1] |= before[:, 1:]
    return mask


def blurred(grid: Array, radius: int) -> Array:
    weights = {step: radius + 1 - abs(step) for step in range(-radius, radius + 1)}
    across = np.sum([shifted(grid, step, 0) * weight for step, weight in weights.items()], axis=0)
    total = np.sum([shifted(across, 0, step) * weight for step, weight in weights.items()], axis=0)
    return np.asarray(total / (radius + 1) ** 4)


def noise(art: Picture, across: float, down: float, seed: int) -> Array:
    """Smooth noise from 0 to 1, with bumps of that size."""
    lattice = np.random.default_rng(seed).random((64, 256))
    column, u = np.divmod(art.x[0] / across, 1)
    row, v = np.divmod(art.y[:, :1] / down, 1)
    column = column.astype(int)
    row = row[:, 0].astype(int)
    lines = lattice[:, column % 256] * (1 - u) + lattice[:, (column + 1) % 256] * u
    return np.asarray(lines[row % 64] * (1 - v) + lines[(row + 1) % 64] * v)


def sag(start: tuple[float, float], end: tuple[float, float], depth: float) -> list[tuple[int, int]]:
    """The points of a hanging cable."""
    along = np.linspace(0, 1, 15)
    xs = start[0] + along * (end[0] - start[0])
    ys = start[1] + along * (end[1] - start[1]) + depth * 4 * along * (1 - along)
    return [(round(x), round(y)) for x, y in zip(xs, ys, strict=True)]
