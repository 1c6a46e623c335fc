"""Straight lines through a world's portals: shots, and whether one place can be seen from another."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from renderer.sectors.geometry import Filling, Geometry, Wall
from renderer.sectors.obstacles import obstacles_along, reaches
from renderer.sectors.plan import BLOCKS, SPRITE_STOPS_SHOTS, WALL_STOPS_SHOTS, Z_PER_UNIT
from renderer.sectors.pose import Pose

if TYPE_CHECKING:
    from renderer.sectors.world import World

_ROUNDING = 1e-6  # of a unit
_ON_SURFACE = Z_PER_UNIT  # a point that is no more z than this beyond a floor or a ceiling counts as on it
_ON_WALL = 1  # a sprite wins over a wall that is no more than this in front of it, since sprites hang on walls
_FLATS: tuple[tuple[Literal["ceiling", "floor"], int], ...] = ("ceiling", -1), ("floor", 1)  # and the way out in z


class Hit(NamedTuple):
    """What a shot or a move has met. `wall` and `sprite` are numbers, or None if it is something else."""

    position: tuple[float, float, float]  # x, y, z
    sector: int
    kind: Literal["wall", "floor", "ceiling", "sprite"]
    wall: int | None = None
    sprite: int | None = None


class Ray(NamedTuple):
    """A line from a point. Distances along it are measured on the floor plan."""

    origin: complex
    z: float
    forward: complex  # one unit long
    fall: float  # z for each unit

    def at(self, distance: float) -> tuple[complex, float]:
        """The place and the z that far along."""
        return self.origin + self.forward * distance, self.z + self.fall * distance

    def position(self, distance: float) -> tuple[float, float, float]:
        """The same as x, y and z."""
        place, z = self.at(distance)
        return place.real, place.imag, z


class Stretch(NamedTuple):
    """The part of a ray that is in one sector, and the wall that it leaves by."""

    sector: int
    near: float
    far: float
    wall: Wall


class End(NamedTuple):
    """Where a ray stops. It has no `kind` if it has met nothing, as in the sky."""

    distance: float
    sector: int
    kind: Literal["wall", "floor", "ceiling"] | None
    wall: int | None = None


def stretches(geometry: Geometry, sector: int, origin: complex, forward: complex) -> Iterator[Stretch]:
    """Follow a line on the floor plan from portal to portal, whatever their heights, as far as a solid wall."""
    turn = forward.conjugate()
    exits: dict[int, list[tuple[float, Wall]]] = {}  # by sector, from far to near; each is used once, so this ends
    near = 0.0
    while sector >= 0:
        if sector not in exits:
            exits[sector] = []
            for wall in geometry.outline(sector).walls:
                # `real` is how far ahead, and `imag` how far to the right. A corner on the line counts as left of it.
                start = (wall.start - origin) * turn
                if start.imag <= 0 < (stop := (wall.stop - origin) * turn).imag:
                    exits[sector].append(
                        ((start.real * stop.imag - stop.real * start.imag) / (stop - start).imag, wall)
                    )
            exits[sector].sort(key=lambda each: each[0], reverse=True)
        ahead = exits[sector]
        while ahead and ahead[-1][0] < near - _ROUNDING:
            ahead.pop()
        if not ahead:  # a sector that is folded or inside out may have no way out
            return
        far, wall = ahead.pop()
        far = max(far, near)
        yield Stretch(sector, near, far, wall)
        sector = wall.beyond
        near = far


def hitscan(world: World, pose: Pose, reach: float, ignore: int, solid: bool) -> Hit | None:
    """What `World.hitscan` does."""
    place, sector = locate(world, pose)
    if sector < 0:
        return None
    _, ceiling, floor = world._geometry.outline(sector)
    z = min(pose.z if ceiling.sky else max(pose.z, ceiling.z_at(place)), floor.z_at(place))
    ray = Ray(place, z, pose.forward, fall=(100 - pose.horiz) / 128 * Z_PER_UNIT)  # through the middle of the view
    reach /= math.hypot(1, ray.fall / Z_PER_UNIT)
    passed, end = trace(world._geometry, sector, ray, reach, lambda wall: stops_shots(wall, solid))

    farthest = min(end.distance + _ON_WALL * (end.kind == "wall") + _ROUNDING, reach)
    met = [
        (distance, obstacle.number)
        for obstacle in obstacles_along(
            world, ray.origin, ray.forward, farthest, SPRITE_STOPS_SHOTS | BLOCKS * bool(solid)
        )
        if obstacle.number != ignore and (distance := obstacle.met_by(*ray)) <= farthest
    ]
    for distance, number in sorted(met):
        sector = next((stretch.sector for stretch in passed if distance <= stretch.far), end.sector)
        if reaches(world, number, ray.at(distance)[0], sector):
            return Hit(ray.position(distance), sector, "sprite", sprite=number)
    return Hit(ray.position(end.distance), end.sector, end.kind, end.wall) if end.kind else None


def can_see(world: World, pose: Pose, other: Pose) -> bool:
    """What `World.can_see` does."""
    geometry = world._geometry
    ends = []
    for each in pose, other:
        place, sector = locate(world, each)
        if sector < 0 or not _holds(geometry, sector, place, each.z):
            return False
        _, ceiling, floor = geometry.outline(sector)
        # A little off the floor, so that a line from one pair of feet to another does not graze it.
        z = each.z if ceiling.sky else max(each.z, ceiling.z_at(place) + 1)
        ends.append((place, min(z, floor.z_at(place) - 1), sector))
    (origin, z, sector), (target, target_z, target_sector) = ends
    length = abs(target - origin)
    if length < _ROUNDING:
        return sector == target_sector
    ray = Ray(origin, z, (target - origin) / length, fall=(target_z - z) / length)
    _, end = trace(geometry, sector, ray, length, stops_sight)
    if end.distance < length:
        return False
    if end.sector == target_sector:
        return True
    return other.sector != target_sector and _holds(geometry, end.sector, target, target_z)  # it may be in either


def stops_sight(wall: Wall) -> bool:
    """Whether nothing is seen through a wall's opening."""
    return wall.filling >= Filling.OPAQUE


def stops_shots(wall: Wall, solid: bool = True) -> bool:
    """Whether a shot is stopped in a wall's opening. If `solid`, so it is by a masked wall that blocks the way."""
    if stops_sight(wall) or wall.stat & WALL_STOPS_SHOTS:
        return True
    return solid and wall.filling is Filling.MASKED and bool(wall.stat & BLOCKS)


def locate(world: World, pose: Pose) -> tuple[complex, int]:
    """A pose's place, which is on no wall, and its sector or -1. A hint gives way if it names the wrong storey."""
    place, sector = world._locate(pose)
    if sector >= 0 and not _holds(world._geometry, sector, place, pose.z):
        storey = world.update_sector(place.real, place.imag, z=pose.z)
        if storey >= 0:
            return place, storey
    return place, sector


def _holds(geometry: Geometry, sector: int, place: complex, z: float) -> bool:
    """Whether z is over a sector's floor, and under its ceiling unless that is sky."""
    _, ceiling, floor = geometry.outline(sector)
    return (ceiling.sky or ceiling.z_at(place) - _ON_SURFACE <= z) and z <= floor.z_at(place) + _ON_SURFACE


def trace(
    geometry: Geometry, sector: int, ray: Ray, reach: float, is_barred: Callable[[Wall], bool]
) -> tuple[list[Stretch], End]:
    """The stretches that a ray passes within `reach`, and where it ends."""
    passed = []
    end = End(0, sector, None)
    for stretch in stretches(geometry, sector, ray.origin, ray.forward):
        passed.append(stretch)
        stop = _stop_in(geometry, stretch, ray, is_barred(stretch.wall))
        end = stop or End(stretch.far, stretch.sector, None)
        if end.distance >= reach:
            return passed, End(reach, stretch.sector, None)
        if stop:
            break
    return passed, end


def _stop_in(geometry: Geometry, stretch: Stretch, ray: Ray, is_barred: bool) -> End | None:
    """Where a ray stops in one stretch, or None if it goes on. `is_barred` says that the wall's opening stops it."""
    sector, near, far, wall = stretch
    _, ceiling, floor = geometry.outline(sector)
    _, far_ceiling, far_floor = geometry.outline(wall.beyond if wall.beyond >= 0 else sector)
    place, z = ray.at(far)
    stops = []
    meets_step = far_floor.z_at(place) <= far_ceiling.z_at(place) and not far_ceiling.sky  # a door that is shut
    for (kind, outward), flat, far_flat in zip(_FLATS, (ceiling, floor), (far_ceiling, far_floor), strict=True):
        past = (z - flat.z_at(place)) * outward
        far_past = (z - far_flat.z_at(place)) * outward
        if flat.sky and far_flat.sky and max(past, far_past) > 0 and wall.filling < Filling.OPAQUE:
            is_barred = False  # as in the picture, nothing stands between two skies
        elif flat.sky and (past > 0 or (far_flat.sky and far_past > 0)):
            stops.append(End(far, sector, None))
        elif past > _ROUNDING:
            entry, entry_z = ray.at(near)
            short = max((flat.z_at(entry) - entry_z) * outward, 0)
            stops.append(End(near + (far - near) * short / (short + past), sector, kind))
        elif far_past > _ROUNDING:
            meets_step = True
    if stops:
        return min(stops, key=lambda stop: stop.distance)
    return End(far, sector, "wall", wall.number) if is_barred or meets_step else None
