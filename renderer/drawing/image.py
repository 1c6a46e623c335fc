"""Pictures on the GPU: images for sprites and masks, and textures for shaders."""

from renderer import checks
from renderer.checks import Array, Point
from renderer.color import WHITE_WORD
from renderer.drawlist.calls import pack_tail
from renderer.drawlist.key import Kind, state_word
from renderer.drawlist.rows import BOX, OWN_TEXTURE, SMOOTH, SOFT
from renderer.errors import ArgumentError, AssetError, brief
from renderer.formats.images import premultiply
from renderer.formats.level import cut_grid, grid_shape
from renderer.gpu.atlas import Atlas, Place
from renderer.gpu.device import Device
from renderer.gpu.sampler import Sampler

MAX_CUTS = 1 << 16


class Resource:
    """Something that a renderer loaded, and that only it can draw."""

    __slots__ = ("_device", "name")

    def __init__(self, device: Device, name: str) -> None:
        self._device = device
        self.name = name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    @classmethod
    def _check(cls, value: object, device: Device) -> None:
        noun = cls.__name__.lower()
        if not isinstance(value, cls):
            raise ArgumentError(f"expected the {noun} that r.load_{noun}() returns, not {brief(value)}")
        if value._device is not device:
            whose = "a renderer that is closed" if value._device.closed else "another renderer"
            raise ArgumentError(f"the {noun} {value.name!r} belongs to {whose}; load it again with this one")


class Image(Resource):
    """A rectangle of the atlas. Made by `Renderer.load_image`."""

    __slots__ = ("_atlas", "_place", "_size", "_tail", "_word")

    def __init__(self, atlas: Atlas, place: Place, name: str, flags: int) -> None:
        super().__init__(atlas.device, name)
        self._atlas = atlas
        self._place = place
        self._size = float(place[2]), float(place[3])
        self._word = atlas.number(place, name) | flags & (SMOOTH | BOX | SOFT) | (OWN_TEXTURE if place[5] else 0)
        # The bytes of a plain sprite, after its position.
        self._tail = pack_tail(*self.size, 0.0, 0, WHITE_WORD, self._word, state_word(Kind.SPRITE))

    @classmethod
    def _store(cls, atlas: Atlas, pixels: Array, name: str, smooth: bool) -> "Image":
        return cls(atlas, atlas.store(premultiply(pixels), name), name, SMOOTH if smooth else 0)

    @property
    def size(self) -> tuple[int, int]:
        return self._place[2:4]

    @property
    def width(self) -> int:
        return self._place[2]

    @property
    def height(self) -> int:
        return self._place[3]

    def read(self) -> Array:
        """Its pixels as (H, W, 4) uint8, premultiplied. They come back from the GPU, so keep the result."""
        self._device.activate()
        return self._atlas.read(self._place)

    def _replace(self, pixels: Array) -> None:
        if pixels.shape[1::-1] != self.size:
            raise AssetError(f"{self.name}: an image can be reloaded only at the same size, {self.width}x{self.height}")
        self._atlas.write(self._place, premultiply(pixels))

    def region(self, position: Point, size: Point) -> "Image":
        """A part of the image, which takes no more texture memory."""
        (x, y), (width, height) = checks.point("position", position), checks.pixel_size("size", size)
        if x % 1 or y % 1 or not (0 <= x <= self.width - width and 0 <= y <= self.height - height):
            raise ArgumentError(
                f"a region of {width}x{height} at ({x:g}, {y:g}) is not whole pixels inside "
                f"{self.name}, which is {self.width}x{self.height}"
            )
        left, top, _, _, page, texture = self._place
        return Image(self._atlas, (left + int(x), top + int(y), width, height, page, texture), self.name, self._word)

    def split(self, size: Point | int, *, margin: int = 0, spacing: int = 0) -> list["Image"]:
        """The whole frames of a sheet laid out as a grid, row by row."""
        rects = cut_checked(self.name, self.size, size, margin, spacing, MAX_CUTS)
        return [self.region(rect[:2], rect[2:]) for rect in rects.tolist()]


class Texture(Resource):
    """A picture for a shader's `sampler2D`. Made by `Renderer.load_texture`."""

    __slots__ = ("_sampler",)

    def __init__(self, sampler: Sampler, name: str) -> None:
        super().__init__(sampler.device, name)
        self._sampler = sampler

    @property
    def size(self) -> tuple[int, int]:
        return self._sampler.texture.size


def cut_checked(name: str, sheet: tuple[int, int], size: Point | int, margin: int, spacing: int, most: int) -> Array:
    """`cut_grid`, for arguments that come from a user."""
    piece = checks.pixel_size("the size of a piece", checks.pair("the size of a piece", size))
    layout = sheet, piece, checks.integer("margin", margin, 0), checks.integer("spacing", spacing, 0)
    columns, rows = grid_shape(*layout)
    if not 1 <= columns * rows <= most:
        raise ArgumentError(
            f"{name} is {sheet[0]}x{sheet[1]} and holds {columns * rows:,} pieces of {piece[0]}x{piece[1]}; "
            f"it must hold from 1 to {most:,}"
        )
    return cut_grid(*layout)
