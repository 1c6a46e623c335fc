"""A Build world: arrays of sectors, walls and sprites, in the engine's own units."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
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
from renderer.sectors.plan import TURN, crossings, direction, ends
from renderer.sectors.triangulation import is_tangled

_FARTHEST = 2**31 - 1
# Tiny steps in eight directions, none of them along a likely wall.
_NUDGES = [(0.0013 + 0.0007j) * direction(ang) for ang in range(0, TURN, TURN // 8)]


@dataclass(slots=True)
class Pose:
    """Where an eye is, and which way it looks.

    z grows downward, 16 to a unit. `ang` has 2048 to a turn. `horiz` is 100 when level, and more when looking up.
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
        """A copy whose fields are known to be numbers in range. `noun` is what errors call it."""
        x, y, z, ang, horiz = (
            checks.number(f"{noun}'s {name}", getattr(self, name), -_FARTHEST - 1, _FARTHEST)
            for name in ("x", "y", "z", "ang", "horiz")
        )
        return Pose(x, y, z, ang, horiz, checks.integer(f"{noun}'s sector", self.sector))


class World:
    """A map of sectors, walls and sprites. Get one from `World.load` or a `Builder`, and draw it with `Frame.world`.

    After writing to `sectors` or `walls`, call `rebuild`. `sprites` may be changed or replaced freely.
    """

    def __init__(self, sectors: Array, walls: Array, sprites: Array, *, start: Pose, art: Art | None = None) -> None:
        self._sectors = _records("sectors", sectors, SECTOR)
        self._walls = _records("walls", walls, WALL)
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
        """Load a MAP file. `art` is the folder or GRP with its pictures. A map not on disk is looked for there."""
        file = as_path("the map", path)
        art_path = None if art is None else as_path("art", art)
        data = parse_map(_map_bytes(file, art_path), str(file))
        for number, (first, count) in enumerate(data.sectors[["wallptr", "wallnum"]].tolist()):
            if is_tangled(*ends(data.walls, slice(first, first + count))):
                raise AssetError(f"{file}: the walls of sector {number} cross or crowd each other past the limit")
        x, y, z, ang, sector = data.start
        start = Pose(x, y, z, ang, sector=sector)
        return cls(data.sectors, data.walls, data.sprites, start=start, art=Art.load(art_path) if art_path else None)

    def save(self, path: PathLike) -> None:
        """Save it as a MAP file, which holds tile numbers but no pictures, mirrors or liquids."""
        self._check_links()
        if excess := find_excess(self.sectors, self.walls, self.sprites):
            raise ArgumentError(f"this world does not fit in a MAP: {excess}")
        start = self._checked_start()
        checks.number("the start's sector", start.sector, -1, len(self.sectors) - 1)
        header = round(start.x), round(start.y), round(start.z), round(start.ang) % TURN, start.sector
        write_map(MapData(self.sectors, self.walls, self.sprites, header), as_path("path", path))

    @property
    def sectors(self) -> Array:
        """The sectors, as a NumPy array with the engine's field names. Call `rebuild` after writing to it."""
        return self._sectors

    @property
    def walls(self) -> Array:
        """The walls, as a NumPy array with the engine's field names. Call `rebuild` after writing to it."""
        return self._walls

    @property
    def sprites(self) -> Array:
        """The sprites, as a NumPy array with the engine's field names. Change or replace it at any time."""
        return self._sprites

    @sprites.setter
    def sprites(self, sprites: Array) -> None:
        self._sprites = sprite_array(sprites)

    @property
    def liquids(self) -> dict[int, Any]:
        """The floors that are liquid: a dict from sector number to `Liquid`."""
        return self._liquids

    @liquids.setter
    def liquids(self, liquids: dict[int, Any]) -> None:
        if not isinstance(liquids, dict):
            raise ArgumentError(f"liquids must be a dict by sector number, not {brief(liquids)}")
        self._liquids = liquids

    def walls_of(self, sector: int) -> range:
        """The numbers of a sector's walls."""
        walls = self._geometry.outline(self._sector(sector)).walls
        return range(walls[0].number, walls[-1].number + 1)

    def inside(self, x: float, y: float, sector: int) -> bool:
        """Whether a point is in a sector, seen from above. It is False for a sector that does not exist."""
        if not 0 <= checks.integer("sector", sector) < len(self.sectors):
            return False
        own = self.walls_of(sector)
        crossed = crossings(*self._geometry.wall_ends[:, own.start : own.stop] - _point(x, y))
        return bool(crossed.sum() % 2)

    def update_sector(self, x: float, y: float, last: int = -1, *, z: float | None = None) -> int:
        """Find the sector that holds a point, or return -1.

        Pass the `last` sector that it was in to make this quick: that is tried first, then its neighbours, and then
        all sectors from the highest number. With `z`, the point must also be between the ceiling and the floor.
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
        crossed = crossings(*geometry.wall_ends[:, numbers] - _point(x, y))
        around = np.flatnonzero(np.bincount(owners[crossed]) % 2)
        return next(filter(in_height, around[::-1].tolist()), -1)

    def heights(self, x: float, y: float, sector: int) -> tuple[float, float]:
        """The z of a sector's ceiling and of its floor at a point, slopes included."""
        outline = self._geometry.outline(self._sector(sector))
        point = _point(x, y)
        return outline.ceiling.z_at(point), outline.floor.z_at(point)

    def triangles(self, sector: int) -> Array:
        """The triangles that cover a sector's floor and ceiling, in shape (N, 3, 2)."""
        numbers, _ = self._geometry.triangles_of(np.array([self._sector(sector)]))
        corners = self._geometry.triangles[numbers, :3]
        return np.stack([corners.real, corners.imag], axis=-1)

    def set_heights(self, sector: int, *, ceiling_z: float | None = None, floor_z: float | None = None) -> None:
        """Move a sector's ceiling or floor, as for a door or a lift. z grows downward; `z_of` gives it for a height."""
        for side, z in ("ceiling", ceiling_z), ("floor", floor_z):
            if z is not None:
                rounded = round(checks.number(f"{side}_z", z, -_FARTHEST, _FARTHEST))
                self.sectors[f"{side}z"][self._sector(sector)] = rounded
        self.rebuild([sector])

    def move_point(self, wall: int, position: Point) -> None:
        """Move a wall's start, and with it that corner of every sector that is joined there."""
        wall = self._wall(wall)
        x, y = (
            round(checks.number("position", each, -_FARTHEST, _FARTHEST)) for each in checks.point("position", position)
        )
        joined = self._walls_at_corner(wall)
        self.walls["x"][joined] = x
        self.walls["y"][joined] = y
        self.rebuild(self._geometry.owners[joined].tolist())

    def set_mirror(self, wall: int, mirror: bool = True) -> None:
        """Make a wall a mirror, or with `mirror=False` an ordinary wall again."""
        self._geometry.mirrors[self._wall(wall)] = mirror
        self.rebuild([int(self._geometry.owners[wall])])

    def rebuild(self, sectors: Iterable[int] | None = None) -> None:
        """Apply what you have written to these sectors and their walls, or by default to all.

        If walls were linked differently, everything is rebuilt.
        """
        if not isinstance(sectors, Iterable | None):
            raise ArgumentError(f"sectors must be a list of sector numbers, not {brief(sectors)}")
        changed = range(len(self.sectors)) if sectors is None else map(self._sector, sectors)
        numbers = np.unique(np.fromiter(changed, np.intp))
        if self._links_changed():
            self._check_links()
            self._geometry.relink(self.sectors, self.walls)
        else:
            self._geometry.rebuild(self.sectors, self.walls, numbers)

    def _links_changed(self) -> bool:
        """Whether the game has written to a field that says which walls belong where."""
        known = self._geometry
        if any((self.sectors[field] != known.sectors[field]).any() for field in SECTOR_LINKS):
            return True
        return any((self.walls[field] != known.walls[field]).any() for field in WALL_LINKS)

    def _walls_at_corner(self, wall: int) -> list[int]:
        """This wall, and all that start at the same corner in the sectors that portals join there."""
        geometry = self._geometry
        walls = geometry.walls
        joined = set()
        waiting = [wall]
        while waiting:
            current = waiting.pop()
            if current in joined or geometry.owners[current] < 0:
                continue
            joined.add(current)
            own = np.array(self.walls_of(geometry.owners[current]))
            previous = own[walls["point2"][own] == current][0]
            # A portal's twin runs the other way: this wall's ends at the corner, and the previous wall's starts there.
            twin, previous_twin = walls["nextwall"][[current, previous]].tolist()
            if twin >= 0:
                waiting.append(int(walls["point2"][twin]))
            if previous_twin >= 0:
                waiting.append(previous_twin)
        return list(joined)

    def _locate(self, pose: Pose) -> tuple[complex, int]:
        """A pose's place, nudged so that it is on no wall, and its sector or -1."""
        places = [complex(pose.x, pose.y) + nudge for nudge in _NUDGES]
        # A hint that holds is trusted. Otherwise height tells overlapping and shut sectors apart, if it can.
        for place in places:
            if self.inside(place.real, place.imag, pose.sector):
                return place, pose.sector
        for z, place in itertools.product((pose.z, None), places):
            sector = self.update_sector(place.real, place.imag, pose.sector, z=z)
            if sector >= 0:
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
        """Check a sector's number, and return it."""
        return _index("sector", number, len(self.sectors))

    def _wall(self, number: int) -> int:
        """Check a wall's number, and return it."""
        if self._geometry.owners[_index("wall", number, len(self.walls))] < 0:
            raise ArgumentError(f"wall {number} belongs to no sector")
        return int(number)


def _map_bytes(file: Path, art_path: Path | None) -> bytes:
    """Read a map from disk or, if it is not there, from among the game's files."""
    if art_path and not is_file(file):
        files = GameFiles(art_path)
        if file.name in files:
            return files.read(file.name)
    return read_bytes(file, MAX_MAP_BYTES)


def sprite_array(sprites: Array) -> Array:
    """Check that this is an array of sprites, and return it."""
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
