"""A Build world: arrays of sectors, walls and sprites, in the engine's own units."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import PathLike, as_path, is_file, read_bytes
from renderer.formats.build.art import GameFiles
from renderer.formats.build.maps import (
    MAX_MAP_BYTES,
    SECTOR,
    SECTOR_LINKS,
    SPRITE,
    WALL,
    WALL_LINKS,
    MapData,
    find_excess,
    find_fault,
    parse_map,
    write_map,
)
from renderer.sectors.art import Art
from renderer.sectors.geometry import Geometry
from renderer.sectors.plan import TURN, crossings, direction, ends, is_tangled

_FARTHEST = 2**31 - 1
_HAIRS = [(0.0013 + 0.0007j) * direction(ang) for ang in range(0, TURN, TURN // 8)]


@dataclass(slots=True)
class Pose:
    """An eye. z grows downward, 16 to a unit; `ang` has 2048 to a turn; `horiz` is 100 when level, more looking up.

    `sector` is where it was last known to be, or -1.
    """

    x: float
    y: float
    z: float
    ang: float = 0
    horiz: float = 100
    sector: int = -1

    @property
    def forward(self) -> complex:
        """One unit the way it looks, as x + yj."""
        return direction(checks.number("the pose's ang", self.ang))

    def _checked(self, noun: str = "the pose") -> "Pose":
        x, y, z, ang, horiz = (
            checks.number(f"{noun}'s {name}", getattr(self, name), -_FARTHEST - 1, _FARTHEST)
            for name in ("x", "y", "z", "ang", "horiz")
        )
        return Pose(x, y, z, ang, horiz, checks.integer(f"{noun}'s sector", self.sector))


class World:
    """After writing to `sectors` or `walls`, call `rebuild`. `sprites` may be changed or replaced freely."""

    def __init__(self, sectors: Array, walls: Array, sprites: Array, *, start: Pose, art: Art | None = None) -> None:
        self._sectors, self._walls = _records("sectors", sectors, SECTOR), _records("walls", walls, WALL)
        self._check_links()
        if not isinstance(art, Art | None):
            raise ArgumentError(f"art must be another world's, not {brief(art)}")
        self._geometry = Geometry(sectors, walls)
        self.sprites = sprites
        self.art = art or Art()
        self.sky_bits = 0  # 2 to this power is how many times a sky's tile goes round the horizon
        self.liquids = {}
        self.start = start
        checked = self._checked_start()
        start.sector = self.update_sector(checked.x, checked.y, checked.sector)

    @classmethod
    def load(cls, path: PathLike, *, art: PathLike | None = None) -> Self:
        """A MAP, with the art in a folder or a GRP. A map that is not on disk is looked for there too."""
        file, home = as_path("the map", path), None if art is None else as_path("art", art)
        archived = home and not is_file(file) and file.name in (files := GameFiles(home))
        data = parse_map(files.read(file.name) if archived else read_bytes(file, MAX_MAP_BYTES), str(file))
        for number, (first, count) in enumerate(data.sectors[["wallptr", "wallnum"]].tolist()):
            if is_tangled(*ends(data.walls, slice(first, first + count))):
                raise AssetError(f"{file}: the walls of sector {number} cross or crowd each other past the limit")
        x, y, z, ang, sector = data.start
        return cls(*data[:3], start=Pose(x, y, z, ang, 100, sector), art=Art.load(home) if home else None)

    def save(self, path: PathLike) -> None:
        """As a MAP, which holds tile numbers but no pictures, mirrors or liquids."""
        self._check_links()
        if excess := find_excess(self.sectors, self.walls, self.sprites):
            raise ArgumentError(f"this world does not fit in a MAP: {excess}")
        start = self._checked_start()
        checks.number("the start's sector", start.sector, -1, len(self.sectors) - 1)
        header = round(start.x), round(start.y), round(start.z), round(start.ang) % TURN, start.sector
        write_map(MapData(self.sectors, self.walls, self.sprites, header), as_path("path", path))

    @property
    def sectors(self) -> Array:
        return self._sectors

    @property
    def walls(self) -> Array:
        return self._walls

    @property
    def sprites(self) -> Array:
        return self._sprites

    @sprites.setter
    def sprites(self, sprites: Array) -> None:
        self._sprites = sprite_array(sprites)

    @property
    def liquids(self) -> dict[int, Any]:
        """By sector, the liquid that its floor is."""
        return self._liquids

    @liquids.setter
    def liquids(self, liquids: dict[int, Any]) -> None:
        if not isinstance(liquids, dict):
            raise ArgumentError(f"liquids must be a dict by sector number, not {brief(liquids)}")
        self._liquids = liquids

    def walls_of(self, sector: int) -> range:
        walls = self._geometry.outline(self._sector(sector)).walls
        return range(walls[0].number, walls[-1].number + 1)

    def inside(self, x: float, y: float, sector: int) -> bool:
        if not 0 <= checks.integer("sector", sector) < len(self.sectors):
            return False
        own = self.walls_of(sector)
        return bool(crossings(*self._geometry.wall_ends[:, own.start : own.stop] - _point(x, y)).sum() % 2)

    def update_sector(self, x: float, y: float, last: int = -1, *, z: float | None = None) -> int:
        """The sector that holds a point, or -1. It tries `last`, then its neighbours, then all from the highest.

        With `z`, the point must also be between the ceiling and the floor.
        """

        def in_height(sector: int) -> bool:
            ceiling, floor = self.heights(x, y, sector)
            return z is None or ceiling <= checks.number("z", z) <= floor

        if 0 <= checks.integer("last", last) < len(self.sectors):
            for sector in last, *(wall.beyond for wall in self._geometry.outline(int(last)).walls):
                if self.inside(x, y, sector) and in_height(sector):
                    return int(sector)
        geometry = self._geometry
        numbers, owners = geometry.walls_of(np.arange(len(self.sectors)))
        counts = np.bincount(owners[crossings(*geometry.wall_ends[:, numbers] - _point(x, y))])
        return next(filter(in_height, np.flatnonzero(counts % 2)[::-1].tolist()), -1)

    def heights(self, x: float, y: float, sector: int) -> tuple[float, float]:
        """The z of the ceiling and of the floor there, slopes included."""
        outline, point = self._geometry.outline(self._sector(sector)), _point(x, y)
        return outline.ceiling.z_at(point), outline.floor.z_at(point)

    def triangles(self, sector: int) -> Array:
        """Those of its floor and ceiling, in shape (N, 3, 2)."""
        numbers, _ = self._geometry.triangles_of(np.array([self._sector(sector)]))
        corners = self._geometry.triangles[numbers, :3]
        return np.stack([corners.real, corners.imag], axis=-1)

    def set_heights(self, sector: int, *, ceiling_z: float | None = None, floor_z: float | None = None) -> None:
        """For doors and lifts. z grows downward; `z_of` gives it for a height."""
        for side, z in ("ceiling", ceiling_z), ("floor", floor_z):
            if z is not None:
                self.sectors[f"{side}z"][self._sector(sector)] = round(
                    checks.number(f"{side}_z", z, -_FARTHEST, _FARTHEST)
                )
        self.rebuild([sector])

    def move_point(self, wall: int, position: Point) -> None:
        """Move a wall's start, and with it that corner of every sector that is joined there."""
        geometry, joined, waiting = self._geometry, set(), [self._wall(wall)]
        walls = geometry.walls
        x, y = (
            round(checks.number("position", each, -_FARTHEST, _FARTHEST)) for each in checks.point("position", position)
        )
        while waiting:
            if (current := waiting.pop()) not in joined and geometry.owners[current] >= 0:
                joined.add(current)
                own = np.array(self.walls_of(geometry.owners[current]))
                twin, twin_before = walls["nextwall"][[current, own[walls["point2"][own] == current][0]]].tolist()
                waiting += [int(walls["point2"][twin])] if twin >= 0 else []
                waiting += [twin_before] if twin_before >= 0 else []
        self.walls["x"][list(joined)], self.walls["y"][list(joined)] = x, y
        self.rebuild(geometry.owners[list(joined)].tolist())

    def set_mirror(self, wall: int, mirror: bool = True) -> None:
        self._geometry.mirrors[self._wall(wall)] = mirror
        self.rebuild([int(self._geometry.owners[wall])])

    def rebuild(self, sectors: Iterable[int] | None = None) -> None:
        """Take in changes to these sectors and their walls, or to all. If walls were relinked, it is all."""
        if not isinstance(sectors, Iterable | None):
            raise ArgumentError(f"sectors must be a list of sector numbers, not {brief(sectors)}")
        changed = range(len(self.sectors)) if sectors is None else map(self._sector, sectors)
        numbers, geometry = np.unique(np.fromiter(changed, np.intp)), self._geometry
        pairs = zip(
            (self.sectors, self.walls), (geometry.sectors, geometry.walls), (SECTOR_LINKS, WALL_LINKS), strict=True
        )
        if any((now[field] != before[field]).any() for now, before, fields in pairs for field in fields):
            self._check_links()
            geometry.relink(self.sectors, self.walls)
        else:
            geometry.rebuild(self.sectors, self.walls, numbers)

    def _locate(self, pose: Pose) -> tuple[complex, int]:
        """Its place, moved by a hair so that it is on no wall, and its sector or -1."""
        places = [complex(pose.x, pose.y) + hair for hair in _HAIRS]
        # A hint that holds is trusted. Otherwise height tells overlapping and shut sectors apart, if it can.
        for place in places:
            if self.inside(place.real, place.imag, pose.sector):
                return place, pose.sector
        for z, place in itertools.product((pose.z, None), places):
            if (sector := self.update_sector(place.real, place.imag, pose.sector, z=z)) >= 0:
                return place, sector
        return complex(pose.x, pose.y), -1

    def _check_links(self) -> None:
        if fault := find_fault(self.sectors, self.walls):
            raise ArgumentError(f"this is no world: {fault}")

    def _checked_start(self) -> Pose:
        if not isinstance(self.start, Pose):
            raise ArgumentError(f"the start must be a Pose, not {brief(self.start)}")
        return self.start._checked("the start")

    def _sector(self, number: int) -> int:
        return _index("sector", number, len(self.sectors))

    def _wall(self, number: int) -> int:
        if self._geometry.owners[_index("wall", number, len(self.walls))] < 0:
            raise ArgumentError(f"wall {number} belongs to no sector")
        return int(number)


def sprite_array(sprites: Array) -> Array:
    return _records("sprites", sprites, SPRITE)


def _records(noun: str, array: Array, record: np.dtype[Any]) -> Array:
    if not isinstance(array, np.ndarray) or array.dtype != record or array.ndim != 1:
        raise ArgumentError(f"{noun} must be an array like world.{noun}, not {brief(array)}")
    return array


def _index(noun: str, number: int, count: int) -> int:
    if not 0 <= checks.integer(noun, number) < count:
        raise ArgumentError(f"there is no {noun} {number}: the world has {count}")
    return int(number)


def _point(x: float, y: float) -> complex:
    return complex(checks.number("x", x), checks.number("y", y))
