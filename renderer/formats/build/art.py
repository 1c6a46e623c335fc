"""A game's files, from a folder or a GRP archive, and the tiles and palette among them."""

import itertools
import os
import struct
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import is_file, open_file, read_bytes, reason
from renderer.formats.images import check_size

MAX_ARCHIVE_BYTES = 512 << 20
MAX_MEMBERS = 1 << 16
MAX_TILES = 1 << 15
_GRP_SIGN = b"KenSilverman"


class Tile(NamedTuple):
    texels: Array  # palette indices, column after column, running on into whatever follows it in its file
    size: tuple[int, int]
    picanm: int  # its animation and offsets


class Palette(NamedTuple):
    colors: Array  # (256, 3), from 0 to 252
    shades: Array  # (N, 256), brightest first
    blends: Array  # (256, 256), by what is behind and then what is new


class GameFiles:
    """Names ignore letter case. In a folder, a loose file wins over one in an archive there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._readers: dict[str, Callable[[], bytes]] = {}
        if not os.path.isdir(path):  # noqa: PTH112 - it never raises
            self._readers |= _members(path)
            return
        try:
            files = sorted(file for file in path.iterdir() if is_file(file))
            for archive in (file for file in files if file.suffix.lower() in (".grp", ".dat")):
                with open_file(archive) as opened:
                    if opened.read(len(_GRP_SIGN)) == _GRP_SIGN:
                        self._readers |= _members(archive)
        except OSError as error:
            raise AssetError(f"{path}: cannot read it: {reason(error)}") from None
        self._readers |= {file.name.upper(): partial(read_bytes, file, MAX_ARCHIVE_BYTES) for file in files}

    def __contains__(self, name: str) -> bool:
        return name.upper() in self._readers

    def read(self, name: str) -> bytes:
        if name not in self:
            raise AssetError(f"{self.path}: there is no {name} in it")
        return self._readers[name.upper()]()


def read_tiles(files: GameFiles) -> dict[int, Tile]:
    names = (f"TILES{number:03}.ART" for number in itertools.count())
    present = [next(names), *itertools.takewhile(files.__contains__, names)]
    return {number: tile for name in present for number, tile in _parse_art(files.read(name), f"{files.path}: {name}")}


def read_palette(files: GameFiles) -> Palette:
    data = np.frombuffer(files.read("PALETTE.DAT"), np.uint8)
    shades, left_over = divmod(len(data) - 66306, 256)
    if shades > 0 and not left_over:
        shades = min(shades, int(data[768]) + 256 * int(data[769]))  # some games append tables of their own
        if shades:
            tables = data[770 : 770 + (shades + 256) * 256].reshape(-1, 256)
            return Palette((data[:768].reshape(256, 3) & 63) * 4, tables[:shades], tables[shades:])
    shades, left_over = divmod(len(data) - 33408, 256)
    if not 0 < shades <= 256 or left_over:
        raise AssetError(f"{files.path}: PALETTE.DAT has {len(data):,} bytes, which fits neither of its forms")
    # The older form's tables are of no use, and the engine makes its own.
    colors = (data[:768].reshape(256, 3) & 63) * 4
    faded = colors * ((shades - np.arange(shades)) / shades)[:, None, None]
    return Palette(colors, _nearest(faded, colors), _nearest(colors[:, None] / 2 + colors / 2, colors))


def _nearest(wanted: Array, colors: Array) -> Array:
    usable = colors[:255].astype(np.float32)  # 255 is the hole
    return np.asarray(
        ((usable**2).sum(axis=1) - 2 * wanted.astype(np.float32) @ usable.T).argmin(axis=-1).astype(np.uint8)
    )


def _members(path: Path) -> dict[str, Callable[[], bytes]]:
    data = memoryview(read_bytes(path, MAX_ARCHIVE_BYTES))
    if data[:12] != _GRP_SIGN:
        raise AssetError(f"{path}: this is neither a folder nor a GRP archive")
    count = int.from_bytes(data[12:16], "little")
    offset, members = 16 * (count + 1), dict[str, Callable[[], bytes]]()
    if offset > len(data):
        raise AssetError(f"{path}: the archive is cut short in its list of {count:,} files")
    if count > MAX_MEMBERS:
        raise AssetError(f"{path}: the archive has {count:,} files; the limit is {MAX_MEMBERS:,}")
    for padded, size in struct.iter_unpack("<12sI", data[16:offset]):
        name = padded.split(b"\0")[0].decode("latin-1").strip().upper()
        if offset + size > len(data):
            raise AssetError(f"{path}: the archive is cut short in {name}")
        members[name], offset = data[offset : offset + size].tobytes, offset + size
    return members


def _parse_art(data: bytes, name: str) -> Iterator[tuple[int, Tile]]:
    version, _, first, last = struct.unpack_from("<4i", data.ljust(16, b"\0")[:16])
    count = last - first + 1
    if version != 1 or not 0 <= first <= last < MAX_TILES:
        raise AssetError(f"{name}: this is not an ART file of version 1 with tiles from 0 to {MAX_TILES - 1:,}")
    offset = 16 + count * 8
    if offset > len(data):
        raise AssetError(f"{name}: the file is cut short in its table of tiles")
    widths, heights = np.frombuffer(data, "<i2", count * 2, 16).reshape(2, count).tolist()
    picanms = np.frombuffer(data, "<u4", count, 16 + count * 4).tolist()
    for number, width, height, picanm in zip(itertools.count(first), widths, heights, picanms):
        if min(width, height) < 0 or offset + width * height > len(data):
            raise AssetError(f"{name}: tile {number}, of {width}x{height}, runs past the end of the file")
        if width and height:
            check_size(f"{name}: tile {number}", width, height)
            yield number, Tile(np.frombuffer(data, np.uint8, offset=offset), (width, height), picanm)
        offset += width * height
