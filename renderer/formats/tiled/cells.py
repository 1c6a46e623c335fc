"""A tile layer's cells, in any of Tiled's encodings."""

import base64
import re
import sys
import zlib
from typing import NamedTuple

import numpy as np

from renderer.base.cell_store import stored_size
from renderer.base.checks import Array
from renderer.base.errors import brief
from renderer.formats.level import CellBlock
from renderer.formats.record import Budget, Record

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ALWAYS_DENSE = 1 << 22  # chunks that span no more cells than this are always joined into one array
_STRETCH = re.compile(r".{1,65536}\S*", re.DOTALL)  # a part of a long text that ends between two words


class _Chunk(NamedTuple):
    """A rectangle of an infinite layer, measured in cells, and the record that holds its data."""

    record: Record
    x: int
    y: int
    width: int
    height: int


class CellReader:
    """Reads the tile layers of one map, and holds them to one limit on cells."""

    def __init__(self, map_size: tuple[int, int], infinite: bool, budget: Budget) -> None:
        self._map_size = map_size
        self._infinite = infinite
        self._budget = budget

    def read(self, layer: Record) -> list[CellBlock]:
        """A layer's cells. They come as one block, unless its chunks lie far apart."""
        data = layer.values.get("data", "")
        is_blank = isinstance(data, str) and not data.strip()
        if "chunks" in layer or (self._infinite and is_blank):
            return self._read_chunks(layer)
        width = layer.integer("width", self._map_size[0], low=0)
        height = layer.integer("height", self._map_size[1], low=0)
        self._budget.spend(layer, width, height)
        return [CellBlock(_decode(layer, layer, width, height))]

    def _read_chunks(self, layer: Record) -> list[CellBlock]:
        chunks = [chunk for chunk in map(_read_chunk, layer.records("chunks")) if chunk.width and chunk.height]
        left = min((chunk.x for chunk in chunks), default=0)
        top = min((chunk.y for chunk in chunks), default=0)
        width = max((chunk.x + chunk.width for chunk in chunks), default=0) - left
        height = max((chunk.y + chunk.height for chunk in chunks), default=0) - top
        stored = sum(chunk.width * chunk.height for chunk in chunks)
        scattered = len(chunks) > 1 and width * height > max(stored * 4, _ALWAYS_DENSE)

        if scattered:
            self._budget.spend(layer, sum(stored_size(each.x, each.y, each.width, each.height) for each in chunks))
        elif stored > width * height:  # the chunks overlap
            self._budget.spend(layer, stored)
        else:
            self._budget.spend(layer, width, height)

        blocks = [CellBlock(_decode(layer, each.record, each.width, each.height), (each.x, each.y)) for each in chunks]
        if scattered:
            return blocks
        cells = np.zeros((height, width), np.uint32)
        for chunk, block in zip(chunks, blocks, strict=True):
            row = chunk.y - top
            column = chunk.x - left
            cells[row : row + chunk.height, column : column + chunk.width] = block.cells
        return [CellBlock(cells, (left, top))]


def _read_chunk(record: Record) -> _Chunk:
    return _Chunk(
        record,
        x=record.integer("x"),
        y=record.integer("y"),
        width=record.integer("width", low=0),
        height=record.integer("height", low=0),
    )


def _decode(layer: Record, holder: Record, width: int, height: int) -> Array:
    """The cells of `holder`, which is the layer itself or one of its chunks."""
    count = width * height
    data = holder.values.get("data")
    if layer.choice("encoding", ("csv", "base64"), "csv") == "base64":
        compression = layer.choice("compression", ("", "zlib", "gzip", "zstd"), "")
        raw = _unpack(holder, compression, (count + 1) * 4)  # one cell more, to notice data that is too long
        cells = np.frombuffer(raw, "<u4", len(raw) // 4).astype(np.uint32)
    elif isinstance(data, str):
        cells = _cells_from_text(holder, data.replace(",", " "), count)
    elif isinstance(data, list):
        cells = _cells_from_list(holder, data, 0)
    else:
        raise holder.error(f"the layer's data is missing or unreadable: {brief(data)}")
    if len(cells) > count:
        raise holder.error(f"the data holds more than the {width}x{height} cells that it should")
    if len(cells) < count:
        raise holder.error(f"the data has {len(cells):,} cells, but {width}x{height} needs {count:,}")
    return cells.reshape(height, width)


def _cells_from_text(holder: Record, text: str, most: int) -> Array:
    """Parse a stretch at a time, since a word takes many times the memory of its cell. Stop once past `most`."""
    parts = [np.empty(0, np.uint32)]
    count = 0
    for stretch in _STRETCH.finditer(text):
        parts.append(_cells_from_list(holder, stretch[0].split(), count))
        count += len(parts[-1])
        if count > most:
            break
    return np.concatenate(parts)


def _cells_from_list(holder: Record, items: list[str] | list[int], first: int) -> Array:
    """`first` is the place of these items in the whole data, for error messages."""
    try:
        cells = np.array(items, np.float64)  # exact for 32 bits, and shows up fractions
    except (ValueError, TypeError, OverflowError) as error:
        raise holder.error(f"the data must be whole numbers: {str(error)[:120]}") from None
    wrong = ~((cells >= -(2**31)) & (cells < 2**32) & (cells == np.floor(cells)))
    if cells.ndim != 1 or wrong.any():
        place = int(wrong.argmax()) if cells.ndim == 1 else 0
        raise holder.error(f"cell {first + place} of the data is {brief(items[place])}, which is not a tile")
    return cells.astype(np.int64).astype(np.uint32)  # some exporters write flipped tiles as negative numbers


def _unpack(holder: Record, compression: str, size: int) -> bytes:
    """Decode base64 data, and decompress at most `size` bytes of it."""
    text = holder.text("data")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(packed, size)
        if compression:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size)  # either header
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise holder.error(f"the base64 {compression} data is broken: {error}".replace("  ", " ")) from None
    return packed
