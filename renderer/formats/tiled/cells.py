"""A tile layer's cells, in any of Tiled's encodings."""

import base64
import re
import zlib

import numpy as np
import zstandard

from renderer.base.cell_store import stored_size
from renderer.base.checks import Array
from renderer.base.errors import brief
from renderer.formats.level import MAX_CELLS, CellBlock
from renderer.formats.record import Budget, Record

_ALWAYS_DENSE = 1 << 22  # cells
_STRETCH = re.compile(r".{1,65536}\S*", re.DOTALL)


class CellReader:
    def __init__(self, map_size: tuple[int, int], infinite: bool) -> None:
        self._map_size = map_size
        self._infinite = infinite
        self._budget = Budget(MAX_CELLS, "cells")

    def read(self, layer: Record) -> list[CellBlock]:
        data = layer.values.get("data", "")
        if "chunks" not in layer and not (self._infinite and isinstance(data, str) and not data.strip()):
            size = layer.integer("width", self._map_size[0], 0), layer.integer("height", self._map_size[1], 0)
            self._budget.spend(layer, *size)
            return [CellBlock(_decode(layer, layer, *size))]
        filled = [(chunk, box) for chunk in layer.records("chunks") if all((box := _box(chunk))[2:])]
        boxes = [box for _, box in filled]
        left, top = min((box[0] for box in boxes), default=0), min((box[1] for box in boxes), default=0)
        width = max((x + across for x, _, across, _ in boxes), default=0) - left
        height = max((y + down for _, y, _, down in boxes), default=0) - top
        stored = sum(across * down for _, _, across, down in boxes)
        scattered = len(filled) > 1 and width * height > max(stored * 4, _ALWAYS_DENSE)
        if scattered:
            self._budget.spend(layer, sum(stored_size(*box) for box in boxes))
        else:
            self._budget.spend(layer, *((stored,) if stored > width * height else (width, height)))
        blocks = [CellBlock(_decode(layer, chunk, *box[2:]), box[:2]) for chunk, box in filled]
        if scattered:
            return blocks
        cells = np.zeros((height, width), np.uint32)
        for block, (x, y) in blocks:
            cells[y - top : y - top + len(block), x - left : x - left + block.shape[1]] = block
        return [CellBlock(cells, (left, top))]


def _box(chunk: Record) -> tuple[int, int, int, int]:
    return chunk.integer("x"), chunk.integer("y"), chunk.integer("width", low=0), chunk.integer("height", low=0)


def _decode(layer: Record, holder: Record, width: int, height: int) -> Array:
    count, data = width * height, holder.values.get("data")
    if layer.choice("encoding", ("csv", "base64"), "csv") == "base64":
        raw = _unpack(holder, layer.choice("compression", ("", "zlib", "gzip", "zstd"), ""), (count + 1) * 4)
        cells = np.frombuffer(raw, "<u4", len(raw) // 4).astype(np.uint32)
    elif isinstance(data, str):
        cells = _listed(holder, data.replace(",", " "), count)
    elif isinstance(data, list):
        cells = _numbers(holder, data, 0)
    else:
        raise holder.error(f"the layer's data is missing or unreadable: {brief(data)}")
    if len(cells) > count:
        raise holder.error(f"the data holds more than the {width}x{height} cells that it should")
    if len(cells) < count:
        raise holder.error(f"the data has {len(cells):,} cells, but {width}x{height} needs {count:,}")
    return cells.reshape(height, width)


def _listed(holder: Record, text: str, most: int) -> Array:
    """A stretch at a time, since a word takes many times the memory of its cell. It stops once past `most`."""
    parts, count = [np.empty(0, np.uint32)], 0
    for stretch in _STRETCH.finditer(text):
        parts.append(_numbers(holder, stretch[0].split(), count))
        if (count := count + len(parts[-1])) > most:
            break
    return np.concatenate(parts)


def _numbers(holder: Record, items: list[str] | list[int], first: int) -> Array:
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
    """At most `size` bytes, however far the data would swell."""
    text = holder.text("data")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(size)
        if compression:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size)  # either header
    except (ValueError, zlib.error, zstandard.ZstdError) as error:
        raise holder.error(f"the base64 {compression} data is broken: {error}".replace("  ", " ")) from None
    return packed
