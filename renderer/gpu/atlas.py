"""Where images live on the GPU: pages of one texture array, so that changing image needs no flush.

Images are packed with no padding. Shaders clamp every lookup to the image's own rectangle instead,
which also holds for tiles cut from a sheet, and at any zoom.
"""

import itertools
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol
from weakref import WeakSet

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.drawlist.rows import ID_MASK, OWN_TEXTURE
from renderer.gpu.device import Device
from renderer.gpu.packer import PAGE, ShelfPacker
from renderer.gpu.program import Textures

TABLE_WIDTH = 1024

# An image's rectangle as shaders read it: the fields of a `Place`, and a word of flags.
PLACE = np.dtype([*((name, "<u2") for name in ("x", "y", "width", "height", "page", "texture")), ("word", "<u4")])
# Twelve bits of that word say how far below the image its normal map lies, if it has one.
NORMAL_SHIFT = 8
MAX_NORMAL_ROWS = (1 << 12) - 1


class Place(NamedTuple):
    """A rectangle of texels."""

    x: int
    y: int
    width: int
    height: int
    page: int
    texture: int  # 0 for the atlas; an image that is larger than a page has one of its own

    def part(self, x: int, y: int, width: int, height: int) -> "Place":
        """A rectangle that is measured from this one's corner."""
        return Place(self.x + x, self.y + y, width, height, self.page, self.texture)


class AllocationUser(Protocol):
    def _expire(self) -> None: ...


@dataclass(slots=True, eq=False)
class Allocation:
    """The texels that one picture takes. Its normal map, if it has one, lies right below it."""

    place: Place
    has_normals: bool
    owners: int = 1
    key: object = None  # under which it is shared
    numbers: dict[Place, int] = field(default_factory=dict)  # of the rectangles cut from it
    users: WeakSet[AllocationUser] = field(default_factory=WeakSet)  # told when it is freed

    @property
    def normal_bits(self) -> int:
        """For the word of a `PLACE`."""
        return self.place.height * self.has_normals << NORMAL_SHIFT


class Atlas:
    """Also keeps the table of rectangles that the vertex shader looks image numbers up in."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.normal_maps = 0  # how many it holds
        self.names: list[str] = []  # by number
        self._packer = ShelfPacker()
        self._textures = {0: self._texture_array((PAGE, 64, 1))}
        self._shared: dict[object, Allocation] = {}
        self._spare_numbers: list[int] = []
        self._table: Array = np.zeros(TABLE_WIDTH, PLACE)
        self._table_texture: moderngl.Texture | None = None
        self._stale_rows: set[int] = set()

    def store(self, pixels: Array, name: str, normals: Array | None = None) -> Allocation:
        """Upload premultiplied pixels."""
        height, width = pixels.shape[:2]
        if normals is not None:
            pixels = with_normals(pixels, normals, name)
        stored_height = len(pixels)
        if max(width, stored_height) > PAGE:
            self.device.check_size(name, (width, stored_height))
            texture = next(number for number in itertools.count(1) if number not in self._textures)
            self._textures[texture] = self._texture_array((width, stored_height, 1), pixels)
            place = Place(0, 0, width, height, page=0, texture=texture)
        else:
            x, y, page = self._packer.place(width, stored_height)
            self._grow(y + stored_height, page + 1)
            place = Place(x, y, width, height, page, texture=0)
            self.write(place._replace(height=stored_height), pixels)
        self.normal_maps += normals is not None
        return Allocation(place, has_normals=normals is not None)

    def store_once(self, pixels: Array, name: str, normals: Array | None = None) -> Allocation:
        """Levels that share a tileset, or one that is reloaded, store it once."""
        key = name, pixels.shape, zlib.crc32(pixels.data), None if normals is None else zlib.crc32(normals.data)
        if key in self._shared:
            self._shared[key].owners += 1
        else:
            self._shared[key] = self.store(pixels, name, normals)
            self._shared[key].key = key
        return self._shared[key]

    def free(self, allocation: Allocation) -> None:
        """Undo one `store`."""
        allocation.owners -= 1
        if allocation.owners:
            return
        x, y, width, _, page, texture = allocation.place
        if texture:
            self.device.release(self._textures.pop(texture))
        else:
            self._packer.free(x, y, page, width)
        self._shared.pop(allocation.key, None)
        self._spare_numbers += allocation.numbers.values()
        self.normal_maps -= allocation.has_normals
        for user in allocation.users:
            user._expire()

    def write(self, place: Place, pixels: Array | moderngl.Buffer) -> None:
        x, y, width, height, page, texture = place
        self._textures[texture].write(pixels, viewport=(x, y, page, width, height, 1))

    def read(self, place: Place) -> Array:
        x, y, width, height, page, number = place
        texture = self._textures[number]
        pages = np.frombuffer(texture.read(), np.uint8).reshape(texture.layers, texture.height, texture.width, 4)
        return pages[page, y : y + height, x : x + width].copy()

    def number(self, allocation: Allocation, place: Place, name: str) -> int:
        """The number by which rows refer to a rectangle of the allocation."""
        if place not in allocation.numbers:
            number = self._spare_numbers.pop() if self._spare_numbers else len(self.names)
            if number > ID_MASK:
                raise ArgumentError(f"too many images: the limit is {ID_MASK + 1:,}, regions included")
            if number == len(self._table):
                self._table = np.concatenate([self._table, np.zeros_like(self._table)])
            self._table[number] = *place, allocation.normal_bits
            self._stale_rows.add(number // TABLE_WIDTH)
            self.names[number : number + 1] = [name]
            allocation.numbers[place] = number
        return allocation.numbers[place]

    def textures_of(self, words: Array) -> Array:
        return np.asarray(self._table["texture"][words & ID_MASK])

    def texture_of(self, word: int) -> int:
        """Likewise for one row."""
        return int(self._table["texture"][word & ID_MASK]) if word & OWN_TEXTURE else 0

    def samplers(self, texture: int = 0) -> Textures:
        """What a program needs to draw the images that lie in one texture."""
        return {"rn_atlas": self._textures[texture], "rn_images": self._uploaded_table()}

    def _uploaded_table(self) -> moderngl.Texture:
        height = len(self._table) // TABLE_WIDTH
        if self._table_texture is None or self._table_texture.height != height:
            if self._table_texture is not None:
                self.device.release(self._table_texture)
            self._table_texture = self.device.texture((TABLE_WIDTH, height), dtype="u4")
            self._stale_rows = {0, height - 1}
        if self._stale_rows:
            top, bottom = min(self._stale_rows), max(self._stale_rows) + 1
            changed = self._table[top * TABLE_WIDTH : bottom * TABLE_WIDTH].view(np.uint8)
            self._table_texture.write(changed, viewport=(0, top, TABLE_WIDTH, bottom - top))
            self._stale_rows.clear()
        return self._table_texture

    def _grow(self, height: int, pages: int) -> None:
        """The first page doubles in height until it is whole; then the number of pages does."""
        old = self._textures[0]
        if height <= old.height and pages <= old.layers:
            return
        pages = max(pages, old.layers)
        height = PAGE if pages > 1 else 1 << (height - 1).bit_length()
        self._textures[0] = self._texture_array((PAGE, height, 1 << (pages - 1).bit_length()))
        self._textures[0].write(old.read(), viewport=(0, 0, 0, old.width, old.height, old.layers))
        self.device.release(old)

    def _texture_array(self, size: tuple[int, int, int], pixels: Array | None = None) -> moderngl.TextureArray:
        return self.device.own(self.device.ctx.texture_array(size, 4, pixels))  # filtered; texelFetch ignores that


def with_normals(pixels: Array, normals: Array, name: str) -> Array:
    """The picture over its normal map, in which what is clear counts as flat."""
    height, width = pixels.shape[:2]
    if normals.shape != pixels.shape:
        raise ArgumentError(f"{name} is {width}x{height}, but its normal map is {normals.shape[1]}x{normals.shape[0]}")
    if height > MAX_NORMAL_ROWS:
        raise ArgumentError(f"{name} is {height} pixels tall; with a normal map the limit is {MAX_NORMAL_ROWS}")
    return np.concatenate([pixels, np.where(normals[..., 3:] > 0, normals, np.array((128, 128, 255, 255), np.uint8))])
