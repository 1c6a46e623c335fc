"""From a document's bytes to its layers, cels, tags and slices."""

import itertools
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.rect import Rect
from renderer.formats.aseprite.blending import MODES
from renderer.formats.aseprite.document import (
    GREY,
    INDEXED,
    RGBA,
    Cel,
    Document,
    Frame,
    FrameTag,
    Layer,
    SliceKey,
    Stored,
    TileBits,
    Tileset,
)
from renderer.formats.images import MAX_PIXELS, check_size

MAX_FILE_BYTES = 256 << 20
MAX_ENTRIES = 1 << 20  # chunks, tags, keys of slices and colours of palettes, together
MAX_GROUP_DEPTH = 64

_MODES_BY_DEPTH: dict[int, np.dtype[np.generic]] = {32: RGBA, 16: GREY, 8: INDEXED}
_FRAME_MAGIC = 0xF1FA
_HAS_LAYER_OPACITY, _FLATTENS_GROUPS = 1, 2  # the header's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # a layer's flags
_IMAGE_LAYER, _GROUP_LAYER, _TILEMAP_LAYER = range(3)
_RAW_CEL, _LINKED_CEL, _COMPRESSED_CEL, _TILEMAP_CEL = range(4)
_EXTERNAL, _EMBEDDED, _ZERO_IS_EMPTY = 1, 2, 4  # a tileset's flags
_HAS_CENTER, _HAS_PIVOT = 1, 2  # a slice's flags
_TOO_NEW = "it is damaged, or from a newer Aseprite; export a sprite sheet from that"


def parse_document(data: bytes, name: str) -> Document:
    """`data` must start as `file_kinds.is_aseprite` asks. `name` is for errors."""
    try:
        return _Parser(_Cursor(memoryview(data)), name).document
    except AssetError as error:
        raise AssetError(f"{name}: {error}") from None


class _Cursor:
    """Reads fields in turn from a part of the file, and never past its end."""

    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.rest):
            raise AssetError("the document is damaged or cut short")
        taken = self.rest[:size]
        self.rest = self.rest[size:]
        return taken

    def fields(self, layout: str) -> tuple[Any, ...]:
        """`layout` is as for `struct`."""
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def text(self) -> str:
        return str(self.take(*self.fields("H")), "utf-8", "replace")

    def sized_part(self) -> "_Cursor":
        """A frame or a chunk. Each starts with its size, which counts those four bytes too."""
        (size,) = self.fields("I")
        return _Cursor(self.take(size - 4))


class _Parser:
    """Reads the whole of `document` as it is made."""

    def __init__(self, file: _Cursor, name: str) -> None:
        frame_count, width, height, depth, flags, milliseconds, clear_index = file.fields("6xHHHHIH8xB99x")
        check_size("it", width, height)
        if not frame_count:
            raise AssetError("the document has no frames")
        mode = _MODES_BY_DEPTH[depth]
        clear_value = clear_index if mode == INDEXED else 0
        self.document = Document(name, (width, height), mode, clear_value, bool(flags & _FLATTENS_GROUPS))
        self._has_layer_opacity = bool(flags & _HAS_LAYER_OPACITY)
        self._entries = 0
        self._tile_pixels = 0
        self._open_groups: list[Layer] = []  # that the next layer may be in, from the outermost
        self._places: defaultdict[Layer | None, Iterator[int]] = defaultdict(itertools.count)  # by group
        self._palette = np.zeros((256, 4), np.uint8)
        self._has_new_palette = False
        self._cels: dict[Layer, Cel] = {}  # of the frame that is being read
        for _ in range(frame_count):
            self._read_frame(file.sized_part(), milliseconds)

    def _count(self, entries: int) -> range:
        """What to loop over to read that many."""
        self._entries += entries
        if self._entries > MAX_ENTRIES:
            raise AssetError(f"it has more cels, layers, tags, slices and colours than the limit of {MAX_ENTRIES:,}")
        return range(entries)

    def _read_frame(self, frame: _Cursor, default_milliseconds: int) -> None:
        magic, short_count, milliseconds, long_count = frame.fields("HHH2xI")
        if magic != _FRAME_MAGIC:
            raise AssetError(f"frame {len(self.document.frames)} of the document is damaged")
        self._cels = {}
        for _ in self._count(long_count or short_count):
            chunk = frame.sized_part()
            match chunk.fields("H")[0]:  # the other kinds, such as user data, do not change the picture
                case 0x0004:
                    self._read_old_palette(chunk, brightest=255)
                case 0x0011:
                    self._read_old_palette(chunk, brightest=63)
                case 0x2004:
                    self._read_layer(chunk)
                case 0x2005:
                    self._read_cel(chunk)
                case 0x2018:
                    self._read_tags(chunk)
                case 0x2019:
                    self._read_palette(chunk)
                case 0x2021:  # the betas of 1.2 kept all slices in one chunk
                    for _ in self._count(*chunk.fields("I8x")):
                        self._read_slice(chunk)
                case 0x2022:
                    self._read_slice(chunk)
                case 0x2023:
                    self._read_tileset(chunk)
        palette = self._palette.view(RGBA).flatten()
        self.document.frames.append(Frame(milliseconds or default_milliseconds, self._cels, palette))

    def _read_old_palette(self, chunk: _Cursor, brightest: int) -> None:
        if self._has_new_palette:  # some versions write both
            return
        index = 0
        for _ in self._count(*chunk.fields("H")):
            skipped, count = chunk.fields("BB")
            index += skipped
            colors: Array = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
            if brightest == 63:
                colors = colors << 2 | colors >> 4
            changed = self._palette[index : index + len(colors)]
            changed[:, :3] = colors[: len(changed)]
            changed[:, 3] = 255
            index += len(colors)

    def _read_palette(self, chunk: _Cursor) -> None:
        self._has_new_palette = True
        size, first, last = chunk.fields("III8x")
        if size:
            self._palette[size:] = 0
        for step in self._count(max(min(last, 255) + 1 - first, 0)):  # no pixel can refer to a later one
            flags, *color = chunk.fields("H4B")
            self._palette[first + step] = color
            if flags & 1:
                chunk.text()  # its name

    def _read_layer(self, chunk: _Cursor) -> None:
        flags, kind, depth, blend_mode, opacity = chunk.fields("HHH4xHB3x")
        name = chunk.text()
        if depth > MAX_GROUP_DEPTH:
            raise AssetError(f"the layer {name!r} is in more groups than the limit of {MAX_GROUP_DEPTH}")
        del self._open_groups[depth:]
        group = self._open_groups[-1] if self._open_groups else None
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (group is None or group.is_shown)
        is_plain = flags & _BACKGROUND or (kind == _GROUP_LAYER and not self.document.flattens_groups)
        layer = Layer(
            name,
            place=next(self._places[group if self.document.flattens_groups else None]),
            group=group,
            is_shown=is_shown,
            is_background=bool(flags & _BACKGROUND),
            blend_mode=0 if is_plain else blend_mode,
            opacity=255 if is_plain or not self._has_layer_opacity else opacity,
            tileset=chunk.fields("I")[0] if kind == _TILEMAP_LAYER else None,
        )
        if is_shown and kind > _TILEMAP_LAYER:
            raise AssetError(f"the layer {name!r} is of the unknown kind {kind}: {_TOO_NEW}")
        if is_shown and layer.blend_mode >= len(MODES):
            raise AssetError(f"the layer {name!r} has the unknown blend mode {blend_mode}: {_TOO_NEW}")
        self.document.layers.append(layer)
        if kind == _GROUP_LAYER:
            self._open_groups.append(layer)

    def _read_cel(self, chunk: _Cursor) -> None:
        index, x, y, opacity, kind, z_index = chunk.fields("HhhBHh5x")
        frames = self.document.frames
        if index >= len(self.document.layers):
            raise AssetError(f"frame {len(frames)} has a cel in layer {index}, which the document lacks")
        layer = self.document.layers[index]
        if not layer.is_shown:
            return
        place = f"frame {len(frames)} of the layer {layer.name!r}"
        if kind == _LINKED_CEL:
            (linked,) = chunk.fields("H")
            if linked >= len(frames):
                raise AssetError(f"{place} is linked to frame {linked}, which does not come before it")
            if original := frames[linked].cels.get(layer):
                self._cels[layer] = original._replace(x=x, y=y, opacity=opacity, z_index=z_index)
            return
        width, height = chunk.fields("HH")
        if kind == _TILEMAP_CEL:
            bits, *masks = chunk.fields("H4I10x")
            if bits not in (8, 16, 32):
                raise AssetError(f"{place} has tiles of {bits} bits: {_TOO_NEW}")
            stored = Stored(chunk.rest, (height, width), np.dtype(f"<u{bits // 8}"))
            tile_bits = TileBits(*masks)
        elif kind in (_RAW_CEL, _COMPRESSED_CEL):
            stored = Stored(chunk.rest, (height, width), self.document.mode, is_compressed=kind == _COMPRESSED_CEL)
            tile_bits = None
        else:
            raise AssetError(f"{place} is a cel of the unknown kind {kind}: {_TOO_NEW}")
        if width and height:
            check_size(place, width, height)
            self._cels[layer] = Cel(layer, x, y, opacity, z_index, stored, tile_bits)

    def _read_tileset(self, chunk: _Cursor) -> None:
        identity, flags, count, width, height = chunk.fields("IIIHH16x")
        name = chunk.text()
        if flags & _EXTERNAL:
            chunk.take(8)  # which file, and which tileset in it
        if not flags & _EMBEDDED:
            return
        check_size(f"a tile of the tileset {name!r}", width, height)
        self._tile_pixels += count * width * height
        if self._tile_pixels > MAX_PIXELS:
            raise AssetError(f"its tilesets have more pixels than the limit of {MAX_PIXELS:,}")
        data = chunk.take(*chunk.fields("I")) if count else chunk.rest
        stored = Stored(data, (count, height, width), self.document.mode, is_compressed=count > 0)
        self.document.tilesets[identity] = Tileset(stored, first_shown=1 if flags & _ZERO_IS_EMPTY else 0)

    def _read_tags(self, chunk: _Cursor) -> None:
        for _ in self._count(*chunk.fields("H8x")):
            first, last, direction, repeat = chunk.fields("HHBH10x")
            self.document.tags.append(FrameTag(chunk.text(), first, last, direction, repeat))

    def _read_slice(self, chunk: _Cursor) -> None:
        count, flags = chunk.fields("II4x")
        name = chunk.text()
        keys = []
        for _ in self._count(count):
            frame, *bounds = chunk.fields("IiiII")
            center = Rect(*chunk.fields("iiII")) if flags & _HAS_CENTER else None
            pivot = chunk.fields("ii") if flags & _HAS_PIVOT else None
            keys.append(SliceKey(frame, Rect(*bounds), center, pivot))
        self.document.slices.append((name, keys))
