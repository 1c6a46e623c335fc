"""Where images live on the GPU: pages of one texture array, so that changing image needs no flush.

Images are packed with no padding. Shaders clamp every lookup to the image's own rectangle instead,
which also holds for tiles cut from a sheet, and at any zoom.
"""

import zlib
from dataclasses import dataclass

import moderngl
import numpy as np

from renderer.checks import Array
from renderer.drawlist.rows import ID_MASK, PLACE
from renderer.errors import ArgumentError
from renderer.gpu.device import Device
from renderer.gpu.program import Unit

PAGE = 2048
MAX_PAGES = 64
TABLE_WIDTH = 1024

# The fields of a `PLACE`, less its word.
Place = tuple[int, int, int, int, int, int]


@dataclass(slots=True)
class _Shelf:
    page: int
    y: int
    height: int
    used: int = 0


class ShelfPacker:
    """Packs rectangles side by side on shelves of similar height."""

    def __init__(self) -> None:
        self._shelves: list[_Shelf] = []
        self._page_heights: list[int] = []

    def place(self, width: int, height: int) -> tuple[int, int, int]:
        """x, y and page."""
        fits = (s for s in self._shelves if height <= s.height <= height * 3 // 2 + 4 and s.used + width <= PAGE)
        shelf = min(fits, key=lambda s: s.height, default=None) or self._open_shelf(height)
        shelf.used += width
        return shelf.used - width, shelf.y, shelf.page

    def _open_shelf(self, height: int) -> _Shelf:
        heights = self._page_heights
        page = next((page for page, used in enumerate(heights) if used + height <= PAGE), len(heights))
        if page == MAX_PAGES:
            raise ArgumentError(f"the atlas is full: its limit is {MAX_PAGES} pages of {PAGE}x{PAGE}")
        if page == len(heights):
            heights.append(0)
        self._shelves.append(_Shelf(page, heights[page], height))
        heights[page] += height
        return self._shelves[-1]


class Atlas:
    """Also keeps the table of rectangles that the vertex shader looks image numbers up in."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self._packer = ShelfPacker()
        self._textures = [self._texture_array((PAGE, 64, 1))]
        self._stored: dict[object, Place] = {}
        self._numbers: dict[Place, int] = {}
        self._table: Array = np.zeros(TABLE_WIDTH, PLACE)
        self._table_texture: moderngl.Texture | None = None
        self._uploaded = 0
        self.names: list[str] = []  # by number

    def store(self, pixels: Array, name: str) -> Place:
        """Upload premultiplied pixels."""
        height, width = pixels.shape[:2]
        if max(width, height) > PAGE:
            self.device.check_size(name, (width, height))
            self._textures.append(self._texture_array((width, height, 1), pixels))
            return 0, 0, width, height, 0, len(self._textures) - 1
        x, y, page = self._packer.place(width, height)
        self._grow(y + height, page + 1)
        self.write((x, y, width, height, page, 0), pixels)
        return x, y, width, height, page, 0

    def store_once(self, pixels: Array, name: str) -> Place:
        """Levels that share a tileset, or one that is reloaded, store it once."""
        key = name, pixels.shape, zlib.crc32(pixels.data)
        if key not in self._stored:
            self._stored[key] = self.store(pixels, name)
        return self._stored[key]

    def write(self, place: Place, pixels: Array) -> None:
        x, y, width, height, page, texture = place
        self._textures[texture].write(pixels, viewport=(x, y, page, width, height, 1))

    def read(self, place: Place) -> Array:
        x, y, width, height, page, number = place
        texture = self._textures[number]
        pages = np.frombuffer(texture.read(), np.uint8).reshape(texture.layers, texture.height, texture.width, 4)
        return pages[page, y : y + height, x : x + width].copy()

    def number(self, place: Place, name: str) -> int:
        """The number by which rows refer to a rectangle."""
        if place not in self._numbers:
            number = len(self._numbers)
            if number > ID_MASK:
                raise ArgumentError(f"too many images: the limit is {ID_MASK + 1:,}, regions included")
            if number == len(self._table):
                self._table = np.concatenate([self._table, np.zeros_like(self._table)])
            self._table[number] = *place, 0
            self._numbers[place] = number
            self.names.append(name)
        return self._numbers[place]

    def textures_of(self, words: Array) -> Array:
        return np.asarray(self._table["texture"][words & ID_MASK])

    def use(self, texture: int) -> None:
        self._textures[texture].use(Unit.ATLAS)

    def use_table(self) -> None:
        height = len(self._table) // TABLE_WIDTH
        if self._table_texture is None or self._table_texture.height != height:
            if self._table_texture is not None:
                self.device.release(self._table_texture)
            self._table_texture = self.device.texture((TABLE_WIDTH, height), dtype="u4")
            self._uploaded = 0
        if self._uploaded < len(self._numbers):
            top, bottom = self._uploaded // TABLE_WIDTH, -(-len(self._numbers) // TABLE_WIDTH)
            changed = self._table[top * TABLE_WIDTH : bottom * TABLE_WIDTH].view(np.uint8)
            self._table_texture.write(changed, viewport=(0, top, TABLE_WIDTH, bottom - top))
            self._uploaded = len(self._numbers)
        self._table_texture.use(Unit.IMAGES)

    def _grow(self, height: int, pages: int) -> None:
        """The first page doubles in height until it is whole; then the number of pages does."""
        old = self._textures[0]
        if height <= old.height and pages <= old.layers:
            return
        height = PAGE if pages > 1 else 1 << (height - 1).bit_length()
        self._textures[0] = self._texture_array((PAGE, height, 1 << (pages - 1).bit_length()))
        self._textures[0].write(old.read(), viewport=(0, 0, 0, old.width, old.height, old.layers))
        self.device.release(old)

    def _texture_array(self, size: tuple[int, int, int], pixels: Array | None = None) -> moderngl.TextureArray:
        return self.device.own(self.device.ctx.texture_array(size, 4, pixels))  # filtered; texelFetch ignores that
