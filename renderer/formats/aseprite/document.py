"""What an Aseprite document holds. Its pixels stay compressed until a frame is flattened."""

import math
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.rect import Rect

# How a pixel is stored in each of the three colour modes.
RGBA = np.dtype("<u4")
GREY = np.dtype("<u2")  # a value, and then its alpha
INDEXED = np.dtype("u1")


class Stored(NamedTuple):
    """An array as the file has it."""

    data: memoryview
    shape: tuple[int, ...]
    dtype: np.dtype[np.generic]
    is_compressed: bool = True

    @property
    def cost(self) -> int:
        """Of unpacking it, in pixels. A long stream is slow to read even if it holds few."""
        return max(math.prod(self.shape), len(self.data) // 4)

    def unpack(self) -> Array:
        size = math.prod(self.shape) * self.dtype.itemsize
        try:
            data = zlib.decompressobj().decompress(self.data, size) if self.is_compressed else self.data[:size]
        except zlib.error:
            raise AssetError("its compressed pixels are damaged") from None
        if len(data) < size:
            raise AssetError("its pixels are cut short")
        return np.frombuffer(data, self.dtype).reshape(self.shape)


@dataclass(eq=False)
class Tileset:
    """The tiles of tilemap layers."""

    stored: Stored  # (tiles, height, width)
    first_shown: int  # tile 0 is the empty one, except in files from the betas of 1.3

    @cached_property
    def tiles(self) -> Array:
        return self.stored.unpack()


class TileBits(NamedTuple):
    """Which bits of a tilemap's cell mean what."""

    number: int
    flip_x: int
    flip_y: int
    flip_diagonal: int


@dataclass(slots=True, eq=False)
class Layer:
    """A layer of pixels or of tiles, or a group of layers."""

    name: str
    place: int  # from the bottom, among the layers that a z-index moves a cel past
    group: "Layer | None"
    is_shown: bool  # it and its groups are visible, and it is no reference layer
    is_background: bool
    blend_mode: int
    opacity: int  # to 255
    tileset: int | None  # the id of a tilemap layer's


class Cel(NamedTuple):
    """What one layer holds in one frame."""

    layer: Layer
    x: int
    y: int
    opacity: int
    z_index: int  # by how many layers it is moved up in this frame
    stored: Stored  # pixels, or the cells of a tilemap
    tile_bits: TileBits | None


class Frame(NamedTuple):
    milliseconds: int
    cels: dict[Layer, Cel]
    palette: Array  # 256 RGBA pixels


class FrameTag(NamedTuple):
    """A named range of frames."""

    name: str
    first: int
    last: int
    direction: int
    repeat: int  # 0 is for ever


class SliceKey(NamedTuple):
    """Where a slice is, from one frame on."""

    frame: int
    bounds: Rect
    center: Rect | None  # the middle of a nine-slice, from the corner of `bounds`
    pivot: tuple[float, float] | None  # likewise from that corner


@dataclass(slots=True)
class Document:
    name: str
    size: tuple[int, int]
    mode: np.dtype[np.generic]  # RGBA, GREY or INDEXED
    clear_value: int  # the stored pixel that shows nothing
    flattens_groups: bool  # whether a group is one picture, with an opacity and a blend mode of its own
    layers: list[Layer] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[FrameTag] = field(default_factory=list)
    slices: list[tuple[str, list[SliceKey]]] = field(default_factory=list)
