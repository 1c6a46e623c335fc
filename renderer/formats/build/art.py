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
_GRP_SIGNATURE = b"KenSilverman"
_GRP_ENTRY_BYTES = 16  # of the header, and of each file's name and size
_ART_SIGNATURE = b"BUILDART"  # EDuke32's tools put this before the header
_LOOKUP_BYTES = 1 + 256  # its `pal` number, and an index for each index
_COLOR_BYTES = 256 * 3
# The bytes of PALETTE.DAT that are not shade tables. The usual form has colours, a count of shades and a blend table.
_FIXED_BYTES = _COLOR_BYTES + 2 + 256 * 256
_OLD_FIXED_BYTES = _COLOR_BYTES + 256 * 255 // 2  # colours, and half a blend table


class Tile(NamedTuple):
    """One picture of an ART file."""

    texels: Array  # palette indices, column after column, running on into whatever follows it in its file
    size: tuple[int, int]
    picanm: int  # its animation and offsets


class Palette(NamedTuple):
    """A game's colours, and the tables that give the index of a darkened or a blended colour."""

    colors: Array  # (256, 3), from 0 to 252
    shades: Array  # (N, 256), brightest first
    blends: Array  # (256, 256), by what is behind and then what is new


class GameFiles:
    """The files in a GRP archive, or in a folder and the archives there.

    Names ignore letter case. A loose file wins over one in an archive.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.were_read: dict[str, bytes] = {}
        self._readers: dict[str, Callable[[], bytes]] = {}
        if not os.path.isdir(path):  # noqa: PTH112 - it never raises
            self._readers |= _archive_readers(path)
            return
        try:
            files = sorted(file for file in path.iterdir() if is_file(file))
            for archive in (file for file in files if file.suffix.lower() in (".grp", ".dat")):
                with open_file(archive) as opened:
                    if opened.read(len(_GRP_SIGNATURE)) == _GRP_SIGNATURE:
                        self._readers |= _archive_readers(archive)
        except OSError as error:
            raise AssetError(f"{path}: cannot read it: {reason(error)}") from None
        self._readers |= {file.name.upper(): partial(read_bytes, file, MAX_ARCHIVE_BYTES) for file in files}

    def __contains__(self, name: str) -> bool:
        return name.upper() in self._readers

    def read(self, name: str) -> bytes:
        """The contents of one file."""
        if name not in self:
            raise AssetError(f"{self.path}: there is no {name} in it")
        data = self.were_read[name.upper()] = self._readers[name.upper()]()
        return data


def read_tiles(files: GameFiles) -> dict[int, Tile]:
    """The tiles of TILES000.ART, which must be there, and of the files numbered on from it, by tile number."""
    tiles: dict[int, Tile] = {}
    for number in itertools.count():
        name = f"TILES{number:03}.ART"
        if number > 0 and name not in files:
            break
        tiles.update(_parse_art(files.read(name).removeprefix(_ART_SIGNATURE), f"{files.path}: {name}"))
    return tiles


def read_palette(files: GameFiles) -> Palette:
    """Read PALETTE.DAT. Only its length tells which of its two forms it has."""
    data = np.frombuffer(files.read("PALETTE.DAT"), np.uint8)
    shades, left_over = divmod(len(data) - _FIXED_BYTES, 256)
    if shades > 0 and not left_over:
        stated = int(data[_COLOR_BYTES]) + 256 * int(data[_COLOR_BYTES + 1])
        shades = min(shades, stated)  # some games append tables of their own
        if shades:
            tables = data[_COLOR_BYTES + 2 :].reshape(-1, 256)
            return Palette(_colors(data), shades=tables[:shades], blends=tables[shades : shades + 256])

    shades, left_over = divmod(len(data) - _OLD_FIXED_BYTES, 256)
    if not 0 < shades <= 256 or left_over:
        raise AssetError(f"{files.path}: PALETTE.DAT has {len(data):,} bytes, which fits neither of its forms")
    # The older form's tables are of no use, and the engine makes its own.
    colors = _colors(data)
    faded = colors * ((shades - np.arange(shades)) / shades)[:, None, None]
    mixed = colors[:, None] / 2 + colors / 2
    return Palette(colors, shades=nearest_indices(faded, colors), blends=nearest_indices(mixed, colors))


def read_lookups(path: Path) -> dict[int, Array]:
    """By `pal` number, the palette index that takes the place of each of the 256.

    `path` is a LOOKUP.DAT, or the folder or GRP that has one. That is a count of lookups, the lookups, and then the
    palettes of title screens and the like, which no map refers to.
    """
    data = read_bytes(path, MAX_ARCHIVE_BYTES) if is_file(path) else None
    if data is None or data.startswith(_GRP_SIGNATURE):
        data = GameFiles(path).read("LOOKUP.DAT")
    if not data or len(data) < 1 + data[0] * _LOOKUP_BYTES:
        raise AssetError(f"{path}: LOOKUP.DAT is cut short: {len(data):,} bytes do not hold the lookups that it counts")
    lookups = np.frombuffer(data, np.uint8, data[0] * _LOOKUP_BYTES, offset=1).reshape(-1, _LOOKUP_BYTES)
    return {int(lookup[0]): lookup[1:] for lookup in lookups}


def _colors(data: Array) -> Array:
    """The colours at the start of a palette file, widened from six bits to eight."""
    return (data[:_COLOR_BYTES].reshape(256, 3) & 63) * 4


def nearest_indices(wanted: Array, colors: Array) -> Array:
    """For each wanted colour, the index of the closest one in the palette."""
    usable = colors[:255].astype(np.float32)  # 255 is transparent
    # The squared distance, less the square of the wanted colour, which is the same for every candidate.
    distances = (usable**2).sum(axis=1) - 2 * wanted.astype(np.float32) @ usable.T
    return np.asarray(distances.argmin(axis=-1).astype(np.uint8))


def _archive_readers(path: Path) -> dict[str, Callable[[], bytes]]:
    """By name, a function that returns each file of a GRP archive."""
    data = memoryview(read_bytes(path, MAX_ARCHIVE_BYTES))
    if data[:12] != _GRP_SIGNATURE:
        raise AssetError(f"{path}: this is neither a folder nor a GRP archive")
    count = int.from_bytes(data[12:16], "little")
    offset = _GRP_ENTRY_BYTES * (count + 1)
    if offset > len(data):
        raise AssetError(f"{path}: the archive is cut short in its list of {count:,} files")
    if count > MAX_MEMBERS:
        raise AssetError(f"{path}: the archive has {count:,} files; the limit is {MAX_MEMBERS:,}")
    readers: dict[str, Callable[[], bytes]] = {}
    for padded, size in struct.iter_unpack("<12sI", data[_GRP_ENTRY_BYTES:offset]):
        name = padded.split(b"\0")[0].decode("latin-1").strip().upper()
        if offset + size > len(data):
            raise AssetError(f"{path}: the archive is cut short in {name}")
        readers[name] = data[offset : offset + size].tobytes
        offset += size
    return readers


def _parse_art(data: bytes, name: str) -> Iterator[tuple[int, Tile]]:
    """The tiles that are not empty, with their numbers. A header is followed by widths, heights, picanms, texels."""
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
