"""A Build world: arrays of sectors, walls and sprites, in the engine's own units."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import PathLike, as_path
from renderer.formats.build.maps import SECTOR, SECTOR_LINKS, SPRITE, WALL, WALL_LINKS, find_fault
from renderer.sectors import rays
from renderer.sectors.art import Art
from renderer.sectors.geometry import Geometry
from renderer.sectors.moving import Body, Move
from renderer.sectors.plan import TURN, Z_PER_UNIT, crossings, direction
from renderer.sectors.pose import FARTHEST
from renderer.sectors.pose import Pose as Pose
from renderer.sectors.rays import Hit
from renderer.sectors.world_files import load_world, save_world

_LONGEST_MOVE = 1 << 16
# Tiny steps in eight directions, none of them along a likely wall.
_NUDGES = [(0.0013 + 0.0007j) * direction(ang) for ang in range(0, TURN, TURN // 8)]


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
        self.art = art or Art()  # its tiles, with their palette, lookups and skies
        self.sky_bits = 0  # 2 to this power is how many times a sky's tile goes round the horizon
        self.liquids = {}
        self.start = start  # the `Pose` at which a player begins
        self._may_be_stacked = True  # before version 9, the bit for stacked rooms was free for games to use
        checked = self._checked_start()
        start.sector = self.update_sector(checked.x, checked.y, checked.sector)

    @classmethod
    def load(cls, path: PathLike, *, art: PathLike | None = None) -> Self:
        """Load a MAP file. If some of its links are damaged, it loads what can be drawn, and warns of the rest.

        `art` is a game's folder or GRP, where a map that is not on disk is looked for too, or the folder that was
        given to `save`.
        """
        return load_world(cls, as_path("the map", path), None if art is None else as_path("art", art))

    def save(self, path: PathLike, *, art: PathLike | None = None) -> None:
        """Save it as a MAP file, which has only the numbers of tiles.

        With `art`, its pictures, mirrors and sky go in that folder, for `load` to find. Liquids are not saved.
        """
        save_world(self, as_path("path", path), None if art is None else as_path("art", art))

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
        return self._geometry.holds(int(sector), _point(x, y))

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

    def hitscan(
        self, pose: Pose, *, reach: float | None = None, ignore: int | None = None, solid: bool = True
    ) -> Hit | None:
        """What a shot from `pose` hits, aimed at the middle of its view. It is None for the sky, or past `reach`.

        It meets walls, floors and ceilings, and the sprites and masked walls that are solid or have the engine's bit
        for stopping shots. With `solid=False`, only that bit counts. `ignore` is the number of a sprite to pass.
        """
        reach = math.inf if reach is None else checks.number("reach", reach, 0)
        return rays.hitscan(self, _checked_pose("the pose", pose), reach, self._ignored(ignore), solid)

    def can_see(self, pose: Pose, other: Pose) -> bool:
        """Whether the line from one pose to another is clear, whichever way they look.

        Sprites and masked walls are seen through. A pose that is outside the world sees nothing, and is not seen.
        """
        return rays.can_see(self, _checked_pose("the pose", pose), _checked_pose("the other pose", other))

    def move(
        self,
        pose: Pose,
        by: Sequence[float],
        *,
        radius: float = 164,
        height: float = 0,
        step_height: float = 0,
        shot: bool = False,
        ignore: int | None = None,
    ) -> Hit | None:
        """Move `pose` by (x, y) or (x, y, z), sliding along what blocks it, and return the first such thing or None.

        The pose is the feet of an upright cylinder, whose sizes are in the units of x and y. It keeps between the
        floor and the ceiling, and goes up steps of `step_height`. A `shot` does not slide, and is stopped by whatever
        stops `hitscan`. `ignore` is the number of its own sprite.
        """
        if not (isinstance(by, Sequence) or np.ndim(by) == 1) or len(by) not in (2, 3):
            raise ArgumentError(f"by must be (x, y) or (x, y, z), not {brief(by)}")
        x, y = (checks.number("by", each, -_LONGEST_MOVE, _LONGEST_MOVE) for each in by[:2])
        fall = checks.number("by", by[2], -FARTHEST, FARTHEST) if len(by) > 2 else 0
        body = Body(
            radius=checks.number("radius", radius, 1),
            height=checks.number("height", height, 0) * Z_PER_UNIT,
            step_height=0 if shot else checks.number("step_height", step_height, 0) * Z_PER_UNIT,
            is_shot=shot,
            own_sprite=self._ignored(ignore),
        )
        done = Move(self, _checked_pose("the pose", pose), body, complex(x, y), fall)
        pose.x = done.place.real
        pose.y = done.place.imag
        pose.z = done.z
        pose.sector = done.sector
        return done.hit

    def set_heights(self, sector: int, *, ceiling_z: float | None = None, floor_z: float | None = None) -> None:
        """Move a sector's ceiling or floor, as for a door or a lift. z grows downward; `z_of` gives it for a height."""
        for side, z in ("ceiling", ceiling_z), ("floor", floor_z):
            if z is not None:
                rounded = round(checks.number(f"{side}_z", z, -FARTHEST, FARTHEST))
                self.sectors[f"{side}z"][self._sector(sector)] = rounded
        self.rebuild([sector])

    def move_point(self, wall: int, position: Point) -> None:
        """Move a wall's start, and with it that corner of every sector that is joined there."""
        wall = self._wall(wall)
        x, y = (
            round(checks.number("position", each, -FARTHEST, FARTHEST)) for each in checks.point("position", position)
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
        return _checked_pose("the start", self.start)

    def _ignored(self, sprite: int | None) -> int:
        """Check the number of a sprite to ignore, and return it, or -1 for none."""
        return -1 if sprite is None else _index("sprite", checks.integer("ignore", sprite), len(self.sprites))

    def _sector(self, number: int) -> int:
        """Check a sector's number, and return it."""
        return _index("sector", number, len(self.sectors))

    def _wall(self, number: int) -> int:
        """Check a wall's number, and return it."""
        if self._geometry.owners[_index("wall", number, len(self.walls))] < 0:
            raise ArgumentError(f"wall {number} belongs to no sector")
        return int(number)


def sprite_array(sprites: Array) -> Array:
    """Check that this is an array of sprites, and return it."""
    return _records("sprites", sprites, SPRITE)


def _checked_pose(noun: str, pose: Pose) -> Pose:
    if not isinstance(pose, Pose):
        raise ArgumentError(f"{noun} must be a Pose, not {brief(pose)}")
    return pose._checked(noun)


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
