"""A world's pictures, by tile number: a game's palette art, ordinary images, or placeholders."""

import colorsys
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.formats.build.art import MAX_TILES, GameFiles, Palette, Tile, read_palette, read_tiles
from renderer.formats.images import ImageSource, premultiply, read_pixels

HOLE = 255  # the palette index that is transparent
TICKS_PER_SECOND = 120
_ANIMATION_MODE = 0xC0  # bits of a picanm
_PLACEHOLDER_SIDE = 64
FIRST_IMAGE = 16384  # above the tiles that games use, so that numbers and images can be mixed


class Art:
    """The pictures that a world's `picnum` fields refer to. Worlds can share one."""

    def __init__(self, tiles: dict[int, Tile] | None = None, palette: Palette | None = None) -> None:
        self._tiles = tiles or {}
        self._images: dict[int, Array] = {}
        self.palette = palette
        # Without a game's art, a tile that nobody has added is a placeholder; with it, it is empty.
        self.sizes = np.full((MAX_TILES, 2), 0 if palette else _PLACEHOLDER_SIDE, np.int64)
        self.picanms = np.zeros(MAX_TILES, np.int64)  # each tile's animation and offsets, packed as in ART files
        self._game_files: dict[str, bytes] = {}  # those that it was read from, for a world to be saved with
        for number, tile in self._tiles.items():
            self.sizes[number] = tile.size
            self.picanms[number] = tile.picanm

    @classmethod
    def load(cls, path: Path) -> "Art":
        """Read a game's tiles and palette from a folder or a GRP archive."""
        files = GameFiles(path)
        art = cls(read_tiles(files), read_palette(files))
        art._game_files = files.were_read
        return art

    @property
    def indexed(self) -> bool:
        """Whether it can be drawn through its palette's tables, as the engine draws it."""
        return self.palette is not None and not self._images

    def add(self, source: ImageSource) -> int:
        """Add an ordinary image as a new tile, and return its number."""
        number = max([FIRST_IMAGE - 1, *self._tiles, *self._images]) + 1
        if number == MAX_TILES:
            raise ArgumentError(f"there is no tile number left for another image; they end at {MAX_TILES - 1:,}")
        pixels = premultiply(read_pixels(source))
        self._images[number] = pixels
        self.sizes[number] = pixels.shape[1::-1]
        return number

    def shown(self, numbers: Array, time: float) -> Array:
        """The tiles that these show at `time`, once their animations are played."""
        numbers = np.maximum(numbers, 0, dtype=np.int64)
        picanm = self.picanms[numbers]
        if not (picanm & _ANIMATION_MODE).any():
            return numbers
        last_frame = picanm & 63
        mode = picanm >> 6 & 3
        slowness = picanm >> 24 & 15
        frame = int(time * TICKS_PER_SECOND % 2**40) >> slowness
        back_and_forth = last_frame - np.abs(frame % np.maximum(2 * last_frame, 1) - last_frame)
        forward = frame % (last_frame + 1)
        return np.asarray((numbers + np.choose(mode, [0, back_and_forth, forward, -forward])) % MAX_TILES)

    def indices(self, number: int) -> Array:
        """A tile's palette indices, column after column, and on past its end as far as a wall's wrapping may read."""
        texels, (width, height), _ = self._tiles[number]
        length = width * height + height
        return np.pad(texels[:length], (0, max(length - len(texels), 0)))

    def colors(self, number: int) -> Array:
        """A tile's premultiplied pixels, in shape (H, W, 4)."""
        if number in self._images:
            return self._images[number]
        if self.palette is None:
            return _placeholder(number)
        width, height = self.sizes[number]
        rgba = np.column_stack([self.palette.colors, np.full(256, 255, np.uint8)])
        rgba[HOLE] = 0
        columns = self.indices(number)[: width * height].reshape(width, height)
        return np.asarray(rgba[columns.T])


def _placeholder(number: int) -> Array:
    """A bordered chequer, in a hue of the tile's own."""
    y, x = np.indices((_PLACEHOLDER_SIDE, _PLACEHOLDER_SIDE))
    light = np.where((x // 16 + y // 16) % 2, 1.0, 0.82)
    light[(x == 0) | (y == 0)] = 0.45
    rgb = np.multiply(colorsys.hsv_to_rgb(number * 0.618034 % 1, 0.35, 0.9), 255)
    return np.dstack([light[..., None] * rgb, np.full_like(light, 255)]).astype(np.uint8)
