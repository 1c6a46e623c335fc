"""MAP files, versions 5 to 9. Fields keep the engine's names."""

import struct
import warnings
from collections.abc import Sized
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import replacing

MAX_MAP_BYTES = 16 << 20


def _record(fields: str) -> np.dtype[Any]:
    """From groups like "i4 x y, u1 pal"."""
    return np.dtype([(name, "<" + kind) for kind, *names in map(str.split, fields.split(",")) for name in names])


def _surface(side: str) -> str:
    return f"i2 {side}picnum {side}heinum, i1 {side}shade, u1 {side}pal {side}xpanning {side}ypanning"


_TAGS = "i2 lotag hitag extra"
_LOOK = "xrepeat yrepeat xpanning ypanning"
_MOTION = f"i2 picnum ang xvel yvel zvel owner sectnum statnum, {_TAGS}"
SECTOR = _record(
    f"i2 wallptr wallnum, i4 ceilingz floorz, u2 ceilingstat floorstat, {_surface('ceiling')}, {_surface('floor')},"
    f"u1 visibility filler, {_TAGS}"
)
WALL = _record(
    f"i4 x y, i2 point2 nextwall nextsector, u2 cstat, i2 picnum overpicnum, i1 shade, u1 pal {_LOOK}, {_TAGS}"
)
SPRITE = _record(
    "i4 x y z, u2 cstat, i2 picnum, i1 shade, u1 pal clipdist filler xrepeat yrepeat, i1 xoffset yoffset,"
    f"i2 sectnum statnum ang owner xvel yvel zvel, {_TAGS}"
)
_OLD_SECTOR = _record(
    "u2 wallptr wallnum, i2 ceilingpicnum floorpicnum ceilingheinum floorheinum, i4 ceilingz floorz,"
    "i1 ceilingshade floorshade, u1 ceilingxpanning floorxpanning ceilingypanning floorypanning ceilingstat floorstat"
    f" ceilingpal floorpal visibility, {_TAGS}"
)
_STORED = {
    5: (
        _OLD_SECTOR,
        _record(
            f"i4 x y, i2 point2 picnum overpicnum, i1 shade, u2 cstat, u1 {_LOOK}, i2 nextsector nextwall a b, {_TAGS}"
        ),
        _record(f"i4 x y z, u1 cstat, i1 shade, u1 xrepeat yrepeat, {_MOTION}"),
    ),
    6: (
        _OLD_SECTOR,
        _record(
            f"i4 x y, i2 point2 nextsector nextwall picnum overpicnum, i1 shade, u1 pal, u2 cstat, u1 {_LOOK}, {_TAGS}"
        ),
        _record(f"i4 x y z, u2 cstat, i1 shade, u1 pal clipdist xrepeat yrepeat, i1 xoffset yoffset, {_MOTION}"),
    ),
    **dict.fromkeys((7, 8, 9), (SECTOR, WALL, SPRITE)),
}
_NOUNS = "sectors", "walls", "sprites"
CLASSIC_LIMITS, LIMITS = (1024, 8192, 4096), (4096, 16384, 16384)
LINKS = ("wallptr", "wallnum"), ("point2", "nextsector", "nextwall")  # of sectors and walls: all that can be at fault
_HEADER = struct.Struct("<4i2h")
_STACKED = 1 << 10


class MapData(NamedTuple):
    sectors: Array
    walls: Array
    sprites: Array
    start: tuple[int, int, int, int, int]  # x, y, z, angle, sector


def parse_map(data: bytes, name: str) -> MapData:
    if data.startswith(b"BLM\x1a"):
        raise AssetError(f"{name}: this is a map of Blood, whose format is not supported")
    if len(data) < _HEADER.size:
        raise AssetError(f"{name}: the file is cut short: {len(data)} bytes are too few for a MAP's header")
    version, x, y, z, angle, sector = _HEADER.unpack_from(data)
    if version not in _STORED:
        raise AssetError(f"{name}: this is not a Build map of version 5 to 9; its version reads as {version}")
    offset, arrays = _HEADER.size, []
    limits = LIMITS if version > 7 else CLASSIC_LIMITS
    for noun, stored, wanted, limit in zip(_NOUNS, _STORED[version], (SECTOR, WALL, SPRITE), limits, strict=True):
        count = int.from_bytes(data[offset : offset + 2], "little")
        if count > limit:
            raise AssetError(f"{name}: it has {count:,} {noun}, and version {version} allows {limit:,}")
        if offset + 2 + count * stored.itemsize > len(data):
            raise AssetError(f"{name}: the file is cut short in its {noun}, at byte {len(data):,}")
        found, array = np.frombuffer(data, stored, count, offset + 2), np.zeros(count, wanted)
        for field in set(stored.names or ()) & set(wanted.names or ()):
            array[field] = found[field]
        arrays.append(array)
        offset += 2 + found.nbytes
    sectors, walls, sprites = arrays
    if fault := find_fault(sectors, walls):
        raise AssetError(f"{name}: {fault}")
    if version < 7:
        _modernise(sectors, walls, sprites, version)
    if version == 9 and ((sectors["ceilingstat"] | sectors["floorstat"]) & _STACKED).any():
        warnings.warn(f"{name}: its stacked rooms are drawn with closed floors and ceilings", stacklevel=4)
    return MapData(sectors, walls, sprites, (x, y, z, angle, sector))


def find_fault(sectors: Array, walls: Array) -> str | None:
    """What, if anything, would make the geometry unsafe to walk."""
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
    """Which of the sectors, walls and sprites, if any, are too many for every version."""
    for noun, array, limit in zip(_NOUNS, arrays, LIMITS, strict=True):
        if len(array) > limit:
            return f"it has {len(array):,} {noun}, and the limit is {limit:,}"
    return None


def write_map(data: MapData, path: Path) -> None:
    """As version 7 if it fits, and otherwise 8."""
    classic = all(len(array) <= limit for array, limit in zip(data[:3], CLASSIC_LIMITS, strict=True))
    body = b"".join(struct.pack("<H", len(array)) + array.tobytes() for array in data[:3])
    with replacing(path) as scratch:
        scratch.write_bytes(_HEADER.pack(7 if classic else 8, *data.start) + body)


def _modernise(sectors: Array, walls: Array, sprites: Array, version: int) -> None:
    for side in "ceiling", "floor":
        steep = (sectors[f"{side}heinum"].astype(int) * 32).clip(-(2**15), 2**15 - 1)
        sectors[f"{side}heinum"] = steep * (sectors[f"{side}stat"] & 2 > 0)
    if version == 5:
        for sector in sectors:
            walls["pal"][sector["wallptr"] : sector["wallptr"] + sector["wallnum"]] = sector["floorpal"]
        homes = sectors.take(sprites["sectnum"], mode="clip")
        sprites["pal"] = np.where(homes["ceilingstat"] & 1, homes["ceilingpal"], homes["floorpal"])
        sprites["clipdist"] = 32
