"""A world's pictures, by tile number: a game's palette art, ordinary images, or placeholders."""

import colorsys
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.color import Color, premultiplied
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import PathLike, as_path
from renderer.base.keywords import CheckedKeywords
from renderer.formats.build.art import (
    MAX_TILES,
    GameFiles,
    Palette,
    Tile,
    nearest_indices,
    read_lookups,
    read_palette,
    read_tiles,
)
from renderer.formats.images import ImageSource, premultiply, read_pixels
from renderer.sectors.plan import FLIP_X, FORM, TURN, positions

HOLE = 255  # the palette index that is transparent
TICKS_PER_SECOND = 120
_ANIMATION_MODE = 0xC0  # bits of a picanm
_PLACEHOLDER_SIDE = 64
FIRST_IMAGE = 16384  # above the tiles that games use, so that numbers and images can be mixed
_MOST_SKY_TILES = 256
_WIDEST_SKY = 65535


@runtime_checkable
class LiveImage(Protocol):
    """An image on the GPU, whose pixels may change: a loaded image, a frame of a sheet, or a canvas."""

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height."""

    def read(self) -> Array:
        """Its premultiplied pixels."""

    def region(self, position: Any, size: Any) -> Any:
        """A part of it. Having this tells it from a file object."""


OneTile: TypeAlias = ImageSource | LiveImage | int
TileSource: TypeAlias = OneTile | Sequence[OneTile]


class Lookup(NamedTuple):
    """What a `pal` number does."""

    indices: Array | None  # for palette art, the index that takes the place of each
    tint: tuple[float, ...] | None  # what true colour is multiplied by


_NO_LOOKUP = Lookup(None, None)


class Art(CheckedKeywords):
    """The pictures that a world's `picnum` fields refer to. Worlds can share one."""

    def __init__(self, tiles: dict[int, Tile] | None = None, palette: Palette | None = None) -> None:
        self._tiles = tiles or {}
        self._images: dict[int, Array | LiveImage] = {}
        self._numbers: dict[object, tuple[int, object]] = {}  # what `tile` has answered, and for what
        self._first_free = max([FIRST_IMAGE - 1, *self._tiles]) + 1  # no new image gets a lower number
        self.palette = palette
        self.live: dict[int, LiveImage] = {}  # those of the images that may change
        self.lookups: dict[int, Lookup] = {}  # by `pal`
        self.skies: dict[int, tuple[int, ...]] = {}  # for a sky's tile, those that go round the horizon
        self.directions: dict[int, tuple[int, ...]] = {}  # for a sprite's tile, those of its 8 or 5 sides
        self.version = 0  # grows when copies that were made of its pictures are out of date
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

    def tile(self, image: TileSource) -> int:
        """The tile number of an image, to write to a `picnum` field. An image is added only the first time.

        It takes whatever `load_image` does, a tile number, or a loaded image, sheet frame or canvas, whose changes
        the world then shows.

        A list of 8 of these makes a sprite that looks different from each side. The first faces the eye, and each
        next one has turned 45 degrees clockwise, as seen from above: the third faces the screen's left. In a list of
        5, the other three are mirror images.
        """
        if isinstance(image, int | np.integer):
            return int(checks.number("a tile number", image, 0, MAX_TILES - 1))
        if isinstance(image, list | tuple):
            return self._tile_with_sides(image)
        key = os.fspath(image) if isinstance(image, str | os.PathLike) else id(image)
        if key not in self._numbers:
            source: Any = image
            self._numbers[key] = self.add(source), image  # holding the image keeps its id from being used again
        return self._numbers[key][0]

    def add(self, source: ImageSource | LiveImage) -> int:
        """Add an ordinary image as a new tile, and return its number."""
        number = self._next_number()
        if isinstance(source, LiveImage):
            self._images[number] = self.live[number] = source
            self.sizes[number] = source.size
        else:
            pixels = self._images[number] = premultiply(read_pixels(source))
            self.sizes[number] = pixels.shape[1::-1]
        return number

    def load_lookups(self, path: PathLike) -> None:
        """Draw `pal` numbers as a LOOKUP.DAT says. `path` is that file, or the folder or GRP that has it."""
        if self.palette is None:
            raise ArgumentError("lookups change the colours of a game's palette; load the world with art= first")
        for pal, indices in read_lookups(as_path("path", path)).items():
            self.set_lookup(pal, indices)

    def set_lookup(self, pal: int, indices: Sequence[int] | Array | None = None, *, tint: Color | None = None) -> None:
        """Say how the walls, floors and sprites that have this `pal` are drawn. With nothing more, they are plain.

        `indices` are 256 palette indices, one to take the place of each. `tint` multiplies colours, those of
        ordinary images too.
        """
        pal = int(checks.number("pal", checks.integer("pal", pal), 0, 255))
        table = None if indices is None else self._checked_indices(indices)
        if table is None and tint is None:
            self.lookups.pop(pal, None)
        else:
            self.lookups[pal] = Lookup(table, None if tint is None else premultiplied(tint, "tint")[:3])
        self.version += 1

    def set_sky(self, tile: OneTile, tiles: Sequence[OneTile] | None) -> None:
        """Where a sky has `tile`, show these `tiles` side by side, once round the horizon. None undoes that.

        They run clockwise from the angle 0, and must be of one size. `sky_bits` does not apply to such a sky.
        """
        number = self.tile(tile)
        if tiles is None:
            self.skies.pop(number, None)
        else:
            if not isinstance(tiles, list | tuple | range) or not 1 <= len(tiles) <= _MOST_SKY_TILES:
                raise ArgumentError(f"a sky takes a list of 1 to {_MOST_SKY_TILES} tiles, not {brief(tiles)}")
            parts = tuple(map(self.tile, tiles))
            self.sky_size(parts)
            self.skies[number] = parts
        self.version += 1

    def sky_size(self, parts: Sequence[int]) -> tuple[int, int]:
        """The size of these tiles side by side."""
        width, height = self.sizes[parts[0]].tolist()
        for part in parts:
            part_width, part_height = self.sizes[part].tolist()
            if not part_width:
                raise ArgumentError(f"tile {part} of the sky is empty")
            if (part_width, part_height) != (width, height):
                raise ArgumentError(
                    f"the tiles of a sky must be of one size, but tile {parts[0]} is {width}x{height} "
                    f"and tile {part} is {part_width}x{part_height}"
                )
        if width * len(parts) > _WIDEST_SKY:
            raise ArgumentError(f"the sky is {width * len(parts):,} texels round; the limit is {_WIDEST_SKY:,}")
        return width * len(parts), height

    def follow_sizes(self) -> None:
        """Take note of canvases that have been resized."""
        if not self.live:
            return
        numbers = list(self.live)
        sizes = [image.size for image in self.live.values()]
        if (self.sizes[numbers] != sizes).any():
            self.sizes[numbers] = sizes
            for number, sides in self.directions.items():
                self.sizes[number] = self.sizes[sides[0]]
            self.version += 1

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

    def indices(self, number: int, pal: int | None = None) -> Array:
        """A tile's palette indices, column after column, and on past its end as far as a wall's wrapping may read."""
        assert self.palette
        texels, (width, height), _ = self._tiles[self.front_of(number)]
        length = width * height + height
        indices = np.pad(texels[:length], (0, max(length - len(texels), 0)))
        lookup = self.lookups.get(-1 if pal is None else pal)
        return indices if lookup is None else _index_table(lookup, self.palette)[indices]

    def colors(self, number: int, pal: int | None = None) -> Array:
        """A tile's premultiplied pixels as they are now, in shape (H, W, 4)."""
        number = self.front_of(number)
        table, tint = self.lookups.get(-1 if pal is None else pal, _NO_LOOKUP)
        if number in self._images:
            image = self._images[number]
            pixels = image if isinstance(image, np.ndarray) else image.read()
        elif self.palette is None:
            pixels = _placeholder(number)
        else:
            width, height = self.sizes[number]
            colors = self.palette.colors if table is None else self.palette.colors[table]
            rgba = np.column_stack([colors, np.full(256, 255, np.uint8)])
            rgba[HOLE] = 0
            pixels = rgba[self.indices(number)[: width * height].reshape(width, height).T]
        return pixels if tint is None else (pixels * np.array([*tint, 1], np.float32) + 0.5).astype(np.uint8)

    def front_of(self, number: int) -> int:
        """The tile itself; or if it has several sides, the first, which is the one that a wall shows."""
        return self.directions[number][0] if number in self.directions else number

    def _turned(self, sprites: Array, eye: complex, *, mirrored: bool = False) -> Array:
        """The sprites, each of those that have several sides with the tile of the one that is seen from `eye`."""
        if not self.directions:
            return sprites
        sprites = sprites.copy()
        tiles = sprites["picnum"].copy()
        to_eye = np.angle(eye - positions(sprites)) / math.tau
        eighths = np.floor((sprites["ang"] / TURN - to_eye) * 8 + 0.5).astype(int) % 8
        facing = sprites["cstat"] & FORM == 0
        for tile in self.directions.keys() & tiles.tolist():
            sides = np.array(self.directions[tile])
            own = np.flatnonzero((tiles == tile) & facing)
            is_missing = eighths[own] >= len(sides)
            sprites["picnum"][own] = sides[np.where(is_missing, 8 - eighths[own], eighths[own])]
            sprites["cstat"][own[is_missing != mirrored]] ^= FLIP_X
        return sprites

    def _next_number(self) -> int:
        while self._first_free in self._images or self._first_free in self.directions:
            self._first_free += 1
        if self._first_free == MAX_TILES:
            raise ArgumentError(f"there is no tile number left for another image; they end at {MAX_TILES - 1:,}")
        return self._first_free

    def _tile_with_sides(self, images: Sequence[OneTile]) -> int:
        if len(images) not in (5, 8):
            raise ArgumentError(f"a list is a sprite's 8 sides, or 5 if the rest are mirrored, not {brief(images)}")
        sides = tuple(self.front_of(self.tile(image)) for image in images)
        if sides not in self._numbers:
            number = self._next_number()
            self.directions[number] = sides
            self.sizes[number] = self.sizes[sides[0]]
            self._numbers[sides] = number, None
        return self._numbers[sides][0]

    def _checked_indices(self, indices: Sequence[int] | Array) -> Array:
        if self.palette is None:
            raise ArgumentError("this art has no palette, and so no indices; give the lookup a tint= instead")
        listed = indices.tolist() if isinstance(indices, np.ndarray) else indices
        if not isinstance(listed, Sequence) or len(listed) != 256:
            raise ArgumentError(f"a lookup is 256 palette indices, not {brief(indices)}")
        whole = [checks.number("a palette index", checks.integer("a palette index", each), 0, 255) for each in listed]
        return np.array(whole, np.uint8)


def _index_table(lookup: Lookup, palette: Palette) -> Array:
    """A lookup as indices alone. It makes no hole, and fills none."""
    table = np.arange(256, dtype=np.uint8) if lookup.indices is None else lookup.indices
    nearest = nearest_indices(palette.colors[table] * np.array(lookup.tint or 1), palette.colors)
    table = np.where((table == HOLE) | (lookup.tint is not None), nearest, table)
    table[HOLE] = HOLE
    return table


def _placeholder(number: int) -> Array:
    """A bordered chequer, in a hue of the tile's own."""
    y, x = np.indices((_PLACEHOLDER_SIDE, _PLACEHOLDER_SIDE))
    light = np.where((x // 16 + y // 16) % 2, 1.0, 0.82)
    light[(x == 0) | (y == 0)] = 0.45
    rgb = np.multiply(colorsys.hsv_to_rgb(number * 0.618034 % 1, 0.35, 0.9), 255)
    return np.dstack([light[..., None] * rgb, np.full_like(light, 255)]).astype(np.uint8)
