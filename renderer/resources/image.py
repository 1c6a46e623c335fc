"""Images: the pictures in the atlas that sprites and masks show."""

from collections.abc import Callable
from functools import partial

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import WHITE_WORD
from renderer.base.errors import ArgumentError, AssetError, RendererError
from renderer.base.tile_flags import FLIP_X
from renderer.drawlist.anchored import ANCHORED, pack_size_and_word
from renderer.drawlist.draw_list import pack_tail
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.rows import OWN_TEXTURE, SMOOTH
from renderer.formats.images import ImageSource, png_bytes, premultiply, read_pixels, unpremultiply
from renderer.gpu.atlas import Allocation, Atlas, Place, with_normals
from renderer.resources.resource import Resource

MAX_CUTS = 1 << 16
_TEXELS_AT_ONCE = 1 << 16  # in a write. Larger copies would be mapped afresh each frame, which takes five times as long


class Image(Resource):
    """A rectangle of the atlas. Made by `Renderer.load_image`. Releasing it releases its regions too."""

    __slots__ = (
        "_allocation",
        "_anchored",
        "_anchored_flipped",
        "_atlas",
        "_flags",
        "_place",
        "_size",
        "_tail",
        "_word",
    )

    def __init__(self, atlas: Atlas, allocation: Allocation, place: Place, name: str, flags: int) -> None:
        super().__init__(atlas.device, name)
        self._atlas = atlas
        self._flags = flags
        self._move_to(allocation, place)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in pixels."""
        return self._place[2:4]

    @property
    def width(self) -> int:
        """In pixels."""
        return self._place.width

    @property
    def height(self) -> int:
        """In pixels."""
        return self._place.height

    def read(self) -> Array:
        """Its pixels as (H, W, 4) uint8, premultiplied. They come back from the GPU, so keep the result."""
        self._activate()
        return self._atlas.read(self._place)

    def write(self, pixels: ImageSource, position: Point = (0, 0), *, premultiplied: bool = False) -> None:
        """Replace some or all of its pixels, from `position` right and down. They must fit inside it.

        `pixels` are anything that `Renderer.load_image` takes. Their alpha is straight, unless they are
        `premultiplied`, as those from `read` are. The change shows in the whole of a frame that is open.
        """
        self._activate()
        array = read_pixels(pixels)
        height, width = array.shape[:2]
        part = self._checked_part("an image", position, (width, height))
        part = self._atlas.begin_change(self._allocation, part)
        rows = max(_TEXELS_AT_ONCE // width, 1)
        for top in range(0, height, rows):
            strip = array[top : top + rows]
            self._atlas.write(part.part(0, top, width, len(strip)), strip if premultiplied else premultiply(strip))

    def release(self) -> None:
        """Free its GPU memory, between frames. Its regions go with it, and cannot be released on their own."""
        if self._usable_on and not self._cleanups:
            raise ArgumentError(
                f"this is only a part of {self.name!r}; release the image or tileset that it was cut from"
            )
        super().release()

    def region(self, position: Point, size: Point) -> "Image":
        """A part of the image, which takes no more texture memory."""
        self._check(self, self._device)
        part = self._checked_part("a region", position, checks.pixel_size("size", size))
        return Image(self._atlas, self._allocation, part, self.name, self._flags)

    def split(self, size: Point | int, *, margin: int = 0, spacing: int = 0) -> list["Image"]:
        """The whole frames of a sheet laid out as a grid, row by row."""
        rects = cut_checked(self.name, self.size, size, margin, spacing, MAX_CUTS)
        return [self.region(rect[:2], rect[2:]) for rect in rects.tolist()]

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. Given None, as for a released image, it shows the `repr` instead."""
        try:
            return png_bytes(unpremultiply(self.read()))
        except RendererError:
            return None

    @property
    def _version(self) -> object:
        """Something that differs once its texels have been written to or replaced, for whatever keeps a copy."""
        return self._allocation, self._allocation.writes

    def _checked_part(self, what: str, position: Point, size: tuple[int, int]) -> Place:
        x, y = checks.point("position", position)
        width, height = size
        if x % 1 or y % 1 or not (0 <= x <= self.width - width and 0 <= y <= self.height - height):
            raise ArgumentError(
                f"{what} of {width}x{height} at the position ({x:g}, {y:g}) is not whole pixels inside "
                f"{self.name}, which is {self.width}x{self.height}"
            )
        return self._place.part(int(x), int(y), width, height)

    def _cut(self, x: int, y: int, width: int, height: int) -> "Image":
        return Image(self._atlas, self._allocation, self._place.part(x, y, width, height), self.name, self._flags)

    def _with_flags(self, flags: int) -> "Image":
        """The same texels, for rows that have these flags."""
        return Image(self._atlas, self._allocation, self._place, self.name, flags)

    def _move_to(self, allocation: Allocation, place: Place) -> None:
        self._allocation = allocation
        self._place = place
        self._size = float(place.width), float(place.height)
        number = self._atlas.number(allocation, place, self.name)
        self._word = number | self._flags | (OWN_TEXTURE if place.texture else 0)
        self._anchored = pack_size_and_word(*self._size, self._word | ANCHORED)
        self._anchored_flipped = pack_size_and_word(*self._size, self._word | ANCHORED | FLIP_X)
        # The bytes of a plain sprite, after its position.
        self._tail = pack_tail(*self._size, 0.0, 0, WHITE_WORD, self._word, IMAGE_STATE)
        allocation.users.add(self)

    def _follow(self, old: Place, new: Place) -> None:
        self._place = self._place.moved(old, new)

    def _reload(self, pixels: Array, normals: Array | None = None) -> None:
        if pixels.shape[1::-1] != self.size:
            raise AssetError(f"{self.name}: an image can be reloaded only at the same size, {self.width}x{self.height}")
        stored = premultiply(pixels) if normals is None else with_normals(premultiply(pixels), normals, self.name)
        self._atlas.write(self._allocation.stored_place, stored)
        self._allocation.writes += 1
        self._tell_watchers()

    def _adopt(self, fresh: "Image") -> None:
        """Take the texels of `fresh`, which may be of another size and is used up. Both own theirs.

        Regions follow. One that no longer fits shows the whole.
        """
        old = self._allocation
        for image in [user for user in old.users if isinstance(user, Image)]:
            x = image._place.x - old.place.x
            y = image._place.y - old.place.y
            fits = image._place != old.place and x + image.width <= fresh.width and y + image.height <= fresh.height
            old.users.discard(image)  # so that it outlives the old texels
            image._move_to(fresh._allocation, fresh._place.part(x, y, *image.size) if fits else fresh._place)
        self._cleanups, fresh._cleanups = fresh._cleanups, self._cleanups
        fresh._free()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for user in list(self._allocation.users):
            if isinstance(user, ImageWatcher):
                user._reloaded()

    def _read_normals(self) -> Array | None:
        if not self._allocation.has_normals:
            return None
        return self._atlas.read(self._place.part(0, self._allocation.place.height, *self.size))


class ImageWatcher(Image):
    """The same texels as another image, for something that must act as soon as their file has been reloaded.

    A copy that can wait until it is drawn compares `Image._version` instead.
    """

    __slots__ = ("_reloaded",)

    def __init__(self, image: Image, reloaded: Callable[[], object]) -> None:
        super().__init__(image._atlas, image._allocation, image._place, image.name, image._flags)
        self._reloaded = reloaded

    def stop(self) -> None:
        self._allocation.users.discard(self)


class SlidingImage(Image):
    """Part of a slightly larger image, over which it can slide by a fraction of a pixel."""

    __slots__ = ("_slid", "_whole")
    _maker = "make_canvas"
    _whole: Image
    _slid: complex


def store_image(
    atlas: Atlas,
    pixels: Array,
    name: str,
    *,
    smooth: bool = False,
    normals: Array | None = None,
    premultiplied: bool = False,
) -> Image:
    """A new image, from pixels whose alpha is straight unless they are `premultiplied`."""
    allocation = atlas.store(pixels if premultiplied else premultiply(pixels), name, normals)
    image = Image(atlas, allocation, allocation.place, name, SMOOTH if smooth else 0)
    image._on_release(partial(atlas.free, allocation))
    return image


def cut_checked(name: str, sheet: tuple[int, int], size: Point | int, margin: int, spacing: int, most: int) -> Array:
    """`cut_grid`, for arguments that come from a user."""
    from renderer.formats.level import cut_grid, grid_shape

    piece = checks.pixel_size("the size of a piece", checks.pair("the size of a piece", size))
    layout = sheet, piece, checks.integer("margin", margin, 0), checks.integer("spacing", spacing, 0)
    columns, rows = grid_shape(*layout)
    if not 1 <= columns * rows <= most:
        raise ArgumentError(
            f"{name} is {sheet[0]}x{sheet[1]} and holds {columns * rows:,} pieces of {piece[0]}x{piece[1]}; "
            f"it must hold from 1 to {most:,}"
        )
    return cut_grid(*layout)
