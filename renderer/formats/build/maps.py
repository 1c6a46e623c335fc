"""MAP files, versions 5 to 9. Fields keep the engine's names.

A file is a header and then three arrays, each after its count: sectors, walls and sprites. Older versions are
converted to the records of version 7.
"""

import struct
from collections.abc import Sized
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import replacing

MAX_MAP_BYTES = 16 << 20


def _dtype(fields: str) -> np.dtype[Any]:
    """A packed, little-endian record. Each group, as in "i4 x y, u1 pal", is a type and the fields that have it."""
    return np.dtype([(name, "<" + kind) for kind, *names in map(str.split, fields.split(",")) for name in names])


def _plane(side: str) -> str:
    """The fields that a "ceiling" and a "floor" both have."""
    return f"i2 {side}picnum {side}heinum, i1 {side}shade, u1 {side}pal {side}xpanning {side}ypanning"


_TAGS = "i2 lotag hitag extra"
_UV = "xrepeat yrepeat xpanning ypanning"  # how a wall's texture is laid on it
_MOTION = f"i2 picnum ang xvel yvel zvel owner sectnum statnum, {_TAGS}"
SECTOR = _dtype(
    f"i2 wallptr wallnum, i4 ceilingz floorz, u2 ceilingstat floorstat, {_plane('ceiling')}, {_plane('floor')},"
    f"u1 visibility filler, {_TAGS}"
)
WALL = _dtype(f"i4 x y, i2 point2 nextwall nextsector, u2 cstat, i2 picnum overpicnum, i1 shade, u1 pal {_UV}, {_TAGS}")
SPRITE = _dtype(
    "i4 x y z, u2 cstat, i2 picnum, i1 shade, u1 pal clipdist filler xrepeat yrepeat, i1 xoffset yoffset,"
    f"i2 sectnum statnum ang owner xvel yvel zvel, {_TAGS}"
)
_OLD_SECTOR = _dtype(
    "u2 wallptr wallnum, i2 ceilingpicnum floorpicnum ceilingheinum floorheinum, i4 ceilingz floorz,"
    "i1 ceilingshade floorshade, u1 ceilingxpanning floorxpanning ceilingypanning floorypanning ceilingstat floorstat"
    f" ceilingpal floorpal visibility, {_TAGS}"
)
# By version, the records of a sector, a wall and a sprite in the file.
_STORED = {
    5: (
        _OLD_SECTOR,
        _dtype(
            f"i4 x y, i2 point2 picnum overpicnum, i1 shade, u2 cstat, u1 {_UV}, i2 nextsector nextwall a b, {_TAGS}"
        ),
        _dtype(f"i4 x y z, u1 cstat, i1 shade, u1 xrepeat yrepeat, {_MOTION}"),
    ),
    6: (
        _OLD_SECTOR,
        _dtype(
            f"i4 x y, i2 point2 nextsector nextwall picnum overpicnum, i1 shade, u1 pal, u2 cstat, u1 {_UV}, {_TAGS}"
        ),
        _dtype(f"i4 x y z, u2 cstat, i1 shade, u1 pal clipdist xrepeat yrepeat, i1 xoffset yoffset, {_MOTION}"),
    ),
    **dict.fromkeys((7, 8, 9), (SECTOR, WALL, SPRITE)),
}
_NOUNS = "sectors", "walls", "sprites"
CLASSIC_LIMITS = 1024, 8192, 4096  # of sectors, walls and sprites, that the engines of version 7 take
LIMITS = 4096, 16384, 16384  # from version 8 on
# The fields that say which walls belong where. They are all that `find_fault` looks at.
SECTOR_LINKS = "wallptr", "wallnum"
WALL_LINKS = "point2", "nextsector", "nextwall"
_HEADER = struct.Struct("<4i2h")
# Bits of a ceiling's or a floor's stat.
_SKY = 1
_SLOPED = 2
_STACKED = 1 << 10


class MapData(NamedTuple):
    """What a MAP file holds."""

    sectors: Array
    walls: Array
    sprites: Array
    start: tuple[int, int, int, int, int]  # x, y, z, angle, sector
    is_stacked: bool = False  # it has the stacked rooms of version 9


def parse_map(data: bytes, name: str) -> MapData:
    """Parse the bytes of a MAP file, without looking at its links. `name` is what errors call it."""
    if data.startswith(b"BLM\x1a"):
        raise AssetError(f"{name}: this is a map of Blood, whose format is not supported")
    if len(data) < _HEADER.size:
        raise AssetError(f"{name}: the file is cut short: {len(data)} bytes are too few for a MAP's header")
    version, x, y, z, angle, sector = _HEADER.unpack_from(data)
    if version not in _STORED:
        raise AssetError(f"{name}: this is not a Build map of version 5 to 9; its version reads as {version}")
    offset = _HEADER.size
    arrays = []
    for noun, stored, wanted, limit in zip(_NOUNS, _STORED[version], (SECTOR, WALL, SPRITE), LIMITS, strict=True):
        count = int.from_bytes(data[offset : offset + 2], "little")
        if count > limit:
            raise AssetError(f"{name}: it has {count:,} {noun}, and the limit is {limit:,}")
        if offset + 2 + count * stored.itemsize > len(data):
            raise AssetError(f"{name}: the file is cut short in its {noun}, at byte {len(data):,}")
        found = np.frombuffer(data, stored, count, offset + 2)
        array = np.zeros(count, wanted)
        for field in set(stored.names or ()) & set(wanted.names or ()):
            array[field] = found[field]
        arrays.append(array)
        offset += 2 + found.nbytes
    sectors, walls, sprites = arrays
    if not len(sectors):
        raise AssetError(f"{name}: it has no sectors")
    if version < 7:
        _modernise(sectors, walls, sprites, version)
    return MapData(sectors, walls, sprites, (x, y, z, angle, sector), version == 9 and has_stacked_bits(sectors))


def has_stacked_bits(sectors: Array) -> bool:
    """Whether any floor or ceiling has the bit that version 9 takes for an opening to a room under or over it."""
    return bool(((sectors["ceilingstat"] | sectors["floorstat"]) & _STACKED).any())


def find_fault(sectors: Array, walls: Array) -> str | None:
    """Describe the first link between sectors and walls that is broken, or return None if all are sound."""
    if not len(sectors):
        return "it has no sectors"
    first = sectors["wallptr"].astype(int)
    stop = first + sectors["wallnum"]
    for sector in np.flatnonzero((first < 0) | (stop <= first) | (stop > len(walls))):
        return f"sector {sector} has walls {first[sector]} to {stop[sector] - 1}, but there are {len(walls)} walls"
    order = np.argsort(first, kind="stable")
    for place in np.flatnonzero(first[order[1:]] < stop[order[:-1]]):
        one, other = order[place : place + 2]
        return f"wall {first[other]} belongs to both sector {one} and sector {other}"
    for field, low, count in (
        ("point2", 0, len(walls)),
        ("nextsector", -(2**15), len(sectors)),
        ("nextwall", -(2**15), len(walls)),
    ):
        for wall in np.flatnonzero((walls[field] < low) | (walls[field] >= count)):
            return f"wall {wall} has the {field} {walls[field][wall]}, which is out of range (0 to {count - 1})"
    for number, (start, end) in enumerate(zip(first.tolist(), stop.tolist(), strict=True)):
        if sorted(walls["point2"][start:end].tolist()) != list(range(start, end)):
            return f"the walls of sector {number} ({start} to {end - 1}) do not close into loops"
    return None


def find_excess(*arrays: Sized) -> str | None:
    """Given sectors, walls and sprites, say which are too many for every version, or return None if they fit."""
    for noun, array, limit in zip(_NOUNS, arrays, LIMITS, strict=True):
        if len(array) > limit:
            return f"it has {len(array):,} {noun}, and the limit is {limit:,}"
    return None


def write_map(data: MapData, path: Path) -> None:
    """Write a MAP file, as version 9 if it has stacked rooms, as 7 if it fits, and otherwise as 8."""
    classic = all(len(array) <= limit for array, limit in zip(data[:3], CLASSIC_LIMITS, strict=True))
    body = b"".join(struct.pack("<H", len(array)) + array.tobytes() for array in data[:3])
    version = 9 if data.is_stacked else 7 if classic else 8
    with replacing(path) as scratch:
        scratch.write_bytes(_HEADER.pack(version, *data.start) + body)


def _modernise(sectors: Array, walls: Array, sprites: Array, version: int) -> None:
    """Give a map of version 5 or 6 the slopes, palettes and sprite sizes that version 7 would have."""
    for side in "ceiling", "floor":
        steep = (sectors[f"{side}heinum"].astype(int) * 32).clip(-(2**15), 2**15 - 1)
        sectors[f"{side}heinum"] = steep * (sectors[f"{side}stat"] & _SLOPED > 0)
    if version == 5:
        for sector in sectors:
            walls["pal"][sector["wallptr"] : sector["wallptr"] + sector["wallnum"]] = sector["floorpal"]
        homes = sectors.take(sprites["sectnum"], mode="clip")
        sprites["pal"] = np.where(homes["ceilingstat"] & _SKY, homes["ceilingpal"], homes["floorpal"])
        sprites["clipdist"] = 32
