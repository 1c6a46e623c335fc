"""Where images live on the GPU: pages of one texture array, so that changing image needs no flush.

Images are packed with no padding. Shaders clamp every lookup to the image's own rectangle instead,
which also holds for tiles cut from a sheet, and at any zoom.
"""

import itertools
import math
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
from renderer.gpu.target import Target
from renderer.gpu.texel_copier import TexelCopier

TABLE_WIDTH = 1024
# A background leaves half of its page empty, and the array can grow only by being copied. So once the array has this
# many pages, a large picture that would need another gets a texture of its own, at the price of a draw of its own.
_PAGES_FOR_LARGE = 16
_LARGE = PAGE * PAGE // 8  # in texels
_PAGES_AT_ONCE = 8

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
    texture: int  # 0 for the atlas; a large image may have one of its own

    def part(self, x: int, y: int, width: int, height: int) -> "Place":
        """A rectangle that is measured from this one's corner."""
        return Place(self.x + x, self.y + y, width, height, self.page, self.texture)

    def moved(self, old: "Place", new: "Place") -> "Place":
        """Where this part of the picture at `old` is, once that picture lies at `new`."""
        return new.part(self.x - old.x, self.y - old.y, self.width, self.height)


class AllocationUser(Protocol):
    """Something that refers to an allocation's texels."""

    def _expire(self) -> None:
        """They have been freed."""

    def _follow(self, old: Place, new: Place) -> None:
        """They have moved."""


class AtlasCopies(Protocol):
    """Something that keeps copies of pages."""

    def write(self, place: Place, pixels: Array | moderngl.Buffer) -> None:
        """These texels have changed."""

    def forget(self, texture: int) -> None:
        """That texture has been freed or replaced."""


@dataclass(slots=True, eq=False)
class Allocation:
    """The texels that one picture takes. Its normal map, if it has one, lies right below it."""

    place: Place
    has_normals: bool
    key: object = None  # under which its texels are shared with other allocations
    writes: int = 0  # how often its texels have changed
    numbers: dict[Place, int] = field(default_factory=dict)  # of the rectangles cut from it
    users: WeakSet[AllocationUser] = field(default_factory=WeakSet)

    @property
    def stored_place(self) -> Place:
        """With its normal map."""
        return self.place._replace(height=self.place.height * (1 + self.has_normals))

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
        self.copies: AtlasCopies | None = None
        self._packer = ShelfPacker()
        self._textures = {0: self._texture_array((PAGE, 64, 1))}
        self._shared: dict[object, list[Allocation]] = {}
        self._copier = TexelCopier(device)
        self._spare_numbers: list[int] = []
        self._table: Array = np.zeros(TABLE_WIDTH, PLACE)
        self._table_texture: moderngl.Texture | None = None
        self._stale_rows: set[int] = set()

    def store(self, pixels: Array, name: str, normals: Array | None = None) -> Allocation:
        """Upload premultiplied pixels."""
        stored = pixels if normals is None else with_normals(pixels, normals, name)
        place = self._upload(stored, name)._replace(height=len(pixels))
        self.normal_maps += normals is not None
        return Allocation(place, has_normals=normals is not None)

    def store_once(self, pixels: Array, name: str, normals: Array | None = None) -> Allocation:
        """Levels that share a tileset, or one that is reloaded, share its texels until one of them changes it."""
        key = name, pixels.shape, zlib.crc32(pixels.data), None if normals is None else zlib.crc32(normals.data)
        if key in self._shared:
            allocation = Allocation(self._shared[key][0].place, has_normals=normals is not None)
            self.normal_maps += allocation.has_normals
        else:
            allocation = self.store(pixels, name, normals)
        allocation.key = key
        self._shared.setdefault(key, []).append(allocation)
        return allocation

    def free(self, allocation: Allocation) -> None:
        """Undo a `store`."""
        if not self._is_shared(allocation):
            x, y, width, _, page, texture = allocation.place
            if texture:
                self._release_texture(texture)
            else:
                self._packer.free(x, y, page, width)
        self._stop_sharing(allocation)
        self._spare_numbers += allocation.numbers.values()
        self.normal_maps -= allocation.has_normals
        for user in allocation.users:
            user._expire()

    def begin_change(self, allocation: Allocation, part: Place) -> Place:
        """Where to `write` that part of an allocation. If others share its texels, it moves to a copy of its own."""
        if self._is_shared(allocation):
            old = allocation.place
            self._move_to_copy(allocation)
            part = part.moved(old, allocation.place)
        self._stop_sharing(allocation)
        allocation.writes += 1
        return part

    def write(self, place: Place, pixels: Array | moderngl.Buffer) -> None:
        x, y, width, height, page, texture = place
        self._textures[texture].write(pixels, viewport=(x, y, page, width, height, 1))
        if self.copies:
            self.copies.write(place, pixels)

    def read(self, place: Place) -> Array:
        x, y, width, height, page, texture = place
        return self._copier.read(self._textures[texture], (x, y, page), (width, height))

    def copy_to(self, place: Place, target: Target) -> None:
        """Fill a target of the same size with these texels."""
        self._copier.draw(self._textures[place.texture], (place.x, place.y, place.page), target)

    def number(self, allocation: Allocation, place: Place, name: str) -> int:
        """The number by which rows refer to a rectangle of the allocation."""
        if place not in allocation.numbers:
            number = self._spare_numbers.pop() if self._spare_numbers else len(self.names)
            if number > ID_MASK:
                raise ArgumentError(f"too many images: the limit is {ID_MASK + 1:,}, regions included")
            if number == len(self._table):
                self._table = np.concatenate([self._table, np.zeros_like(self._table)])
            self.names[number : number + 1] = [name]
            self._enter(allocation, place, number)
        return allocation.numbers[place]

    def textures_of(self, words: Array) -> Array:
        """For each of these rows, the number of the texture that holds its image."""
        return np.asarray(self._table["texture"][words & ID_MASK])

    def texture_of(self, word: int) -> int:
        """Likewise for one row."""
        return int(self._table["texture"][word & ID_MASK]) if word & OWN_TEXTURE else 0

    def only_page_of(self, words: Array, texture: int) -> int | None:
        """The page that these rows' images are on, which all lie in that texture; or None if there are several."""
        if self._textures[texture].layers == 1:
            return 0
        pages = self._table["page"].take(words & ID_MASK)
        return int(pages[0]) if pages.min() == pages.max() else None

    def page_size(self, texture: int) -> tuple[int, int]:
        return self._textures[texture].size[:2]

    def samplers(self, texture: int = 0) -> Textures:
        """What a program needs to draw the images that lie in one texture."""
        return {"rn_atlas": self._textures[texture], "rn_images": self._uploaded_table()}

    def _upload(self, pixels: Array, name: str) -> Place:
        height, width = pixels.shape[:2]
        is_too_large = max(width, height) > PAGE
        if is_too_large or (width * height >= _LARGE and self._needs_a_late_page(width, height)):
            return self._upload_alone(pixels, name)
        return self._upload_to_page(pixels)

    def _needs_a_late_page(self, width: int, height: int) -> bool:
        return self._packer.page_for(width, height) >= max(_PAGES_FOR_LARGE, self._textures[0].layers)

    def _upload_alone(self, pixels: Array, name: str) -> Place:
        height, width = pixels.shape[:2]
        self.device.check_size(name, (width, height))
        texture = next(number for number in itertools.count(1) if number not in self._textures)
        self._textures[texture] = self._texture_array((width, height, 1), pixels)
        return Place(0, 0, width, height, page=0, texture=texture)

    def _upload_to_page(self, pixels: Array) -> Place:
        height, width = pixels.shape[:2]
        x, y, page = self._packer.place(width, height)
        try:
            self._grow(y + height, page + 1)
        except BaseException:
            self._packer.free(x, y, page, width)
            raise
        place = Place(x, y, width, height, page, texture=0)
        self.write(place, pixels)
        return place

    def _enter(self, allocation: Allocation, place: Place, number: int) -> None:
        allocation.numbers[place] = number
        self._table[number] = *place, allocation.normal_bits
        self._stale_rows.add(number // TABLE_WIDTH)

    def _is_shared(self, allocation: Allocation) -> bool:
        return len(self._shared.get(allocation.key, ())) > 1

    def _stop_sharing(self, allocation: Allocation) -> None:
        if self._is_shared(allocation):
            self._shared[allocation.key].remove(allocation)
        else:
            self._shared.pop(allocation.key, None)
        allocation.key = None

    def _move_to_copy(self, allocation: Allocation) -> None:
        """Its rectangles keep their numbers, so calls that were already made show the copy."""
        old = allocation.place
        pixels = self.read(allocation.stored_place)
        # It stays the same sort, since rows that were already recorded have a flag for that.
        new = self._upload_alone(pixels, "the image") if old.texture else self._upload_to_page(pixels)
        new = new._replace(height=old.height)
        allocation.place = new
        numbers = allocation.numbers
        allocation.numbers = {}
        for place, number in numbers.items():
            self._enter(allocation, place.moved(old, new), number)
        for user in allocation.users:
            user._follow(old, new)

    def _uploaded_table(self) -> moderngl.Texture:
        height = len(self._table) // TABLE_WIDTH
        if self._table_texture is None or self._table_texture.height != height:
            larger = self.device.texture((TABLE_WIDTH, height), dtype="u4")
            if self._table_texture is not None:
                self.device.release(self._table_texture)
            self._table_texture = larger
            self._stale_rows = {0, height - 1}
        if self._stale_rows:
            top = min(self._stale_rows)
            bottom = max(self._stale_rows) + 1
            changed = self._table[top * TABLE_WIDTH : bottom * TABLE_WIDTH].view(np.uint8)
            self._table_texture.write(changed, viewport=(0, top, TABLE_WIDTH, bottom - top))
            self._stale_rows.clear()
        return self._table_texture

    def _grow(self, height: int, pages: int) -> None:
        """The first page doubles in height until it is whole. Then the pages double, and later come in eights."""
        old = self._textures[0]
        if height <= old.height and pages <= old.layers:
            return
        height = PAGE if pages > 1 else 1 << (height - 1).bit_length()
        pages = min(1 << (pages - 1).bit_length(), math.ceil(pages / _PAGES_AT_ONCE) * _PAGES_AT_ONCE)
        kept = np.empty((old.layers, old.height, old.width, 4), np.uint8)
        old.read_into(kept)
        new = self._texture_array((PAGE, height, pages))
        new.write(kept, viewport=(0, 0, 0, old.width, old.height, old.layers))
        self._release_texture(0)
        self._textures[0] = new

    def _release_texture(self, texture: int) -> None:
        self.device.release(self._textures.pop(texture))
        if self.copies:
            self.copies.forget(texture)

    def _texture_array(self, size: tuple[int, int, int], pixels: Array | None = None) -> moderngl.TextureArray:
        """It is filtered, which texelFetch ignores."""
        return self.device.allocate(lambda: self.device.ctx.texture_array(size, 4, pixels), math.prod(size) * 4)


def with_normals(pixels: Array, normals: Array, name: str) -> Array:
    """The picture over its normal map, in which what is clear counts as flat."""
    height, width = pixels.shape[:2]
    if normals.shape != pixels.shape:
        raise ArgumentError(f"{name} is {width}x{height}, but its normal map is {normals.shape[1]}x{normals.shape[0]}")
    if height > MAX_NORMAL_ROWS:
        raise ArgumentError(f"{name} is {height} pixels tall; with a normal map the limit is {MAX_NORMAL_ROWS}")
    return np.concatenate([pixels, np.where(normals[..., 3:] > 0, normals, np.array((128, 128, 255, 255), np.uint8))])
