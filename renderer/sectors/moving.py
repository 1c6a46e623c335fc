"""Move an upright cylinder through a world, sliding along what it meets. It keeps no state between moves."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from renderer.base.errors import ArgumentError
from renderer.sectors.geometry import Flat, Wall
from renderer.sectors.obstacles import Obstacle, obstacles_near, reaches
from renderer.sectors.plan import BLOCKS, SKY, SPRITE_STOPS_SHOTS, Z_PER_UNIT, nearest_on
from renderer.sectors.pose import Pose
from renderer.sectors.rays import Hit, locate, stops_shots, stretches

if TYPE_CHECKING:
    from renderer.sectors.world import World

_SHORTEST_STEP = 128  # a move is made in steps of this or the radius, in each of which the floor is found again
_MOST_SLIDES = 3  # in one step
_FOOTPRINT = 0.9  # of its radius; less than all, so that it does not stand on what it leans against
_ROUNDING = 1e-6


class Body(NamedTuple):
    """What is moved. Its height and the step that it can take are in z."""

    radius: float
    height: float
    step_height: float
    is_shot: bool
    own_sprite: int


class _Barrier(NamedTuple):
    """A line on the floor plan that the body's middle keeps `clearance` away from."""

    start: complex
    stop: complex
    clearance: float
    wall: int | None = None
    sprite: int | None = None


class Move:
    """One move. Making it runs it. The results are `place`, `z` of the body's feet, `sector` and `hit`."""

    def __init__(self, world: World, pose: Pose, body: Body, by: complex, fall: float) -> None:
        self._world = world
        self._outline = world._geometry.outline
        self._body = body
        self.place = complex(pose.x, pose.y)
        self.z = pose.z
        nudged, self.sector = locate(world, pose)
        if self.sector < 0:
            raise ArgumentError(f"({pose.x:g}, {pose.y:g}) is outside every sector")
        if not world._geometry.holds(self.sector, self.place):  # it is on the very edge
            self.place = nudged
        ceiling = self._ceiling(self.sector)
        floor = self._outline(self.sector).floor
        self.z = min(max(self.z, ceiling.z_at(self.place) + body.height), floor.z_at(self.place))
        self.hit: Hit | None = None
        self._is_connected: dict[tuple[int, int], bool] = {}  # by a sprite and a sector
        self._has_touched = False

        bits = BLOCKS | SPRITE_STOPS_SHOTS if body.is_shot else BLOCKS
        near = obstacles_near(world, self.place, abs(by) + body.radius, bits)
        self._obstacles = [obstacle for obstacle in near if obstacle.number != body.own_sprite]
        steps = max(math.ceil(abs(by) / max(body.radius, _SHORTEST_STEP)), 1)
        for _ in range(steps):
            before = self.place, self.z
            if body.is_shot:
                self._fly(by / steps, fall / steps)
            else:
                self._slide(by / steps)
                self._settle(fall / steps)
            if (body.is_shot and self.hit) or (self.place, self.z) == before:
                break

    def _ceiling(self, sector: int) -> Flat:
        """A sector's ceiling. For a shot all skies are as high as the highest, since no step is seen between them."""
        ceiling = self._outline(sector).ceiling
        if ceiling.sky and self._body.is_shot and self._highest_sky < ceiling.z_at(self.place):
            return Flat(self._highest_sky, 0, True)
        return ceiling

    @cached_property
    def _highest_sky(self) -> float:
        sectors = self._world._geometry.sectors
        return float(sectors["ceilingz"][sectors["ceilingstat"] & SKY > 0].min())

    def _slide(self, by: complex) -> None:
        """Go as far as the first barrier, and then along it."""
        barriers = self._barriers(by, 0)
        wanted = by
        for _ in range(_MOST_SLIDES):
            share, normal, barrier = _first_contact(barriers, self.place, by)
            if not self._advance(by * share) or barrier is None:
                return
            self._touch(barrier)
            by *= 1 - share
            by -= normal * _dot(by, normal)
            if _dot(by, wanted) <= _ROUNDING:  # in a corner, sliding on would take it back
                return

    def _settle(self, fall: float) -> None:
        """Rise or fall, as far as the lowest ceiling over its circle and the highest floor under it allow."""
        body = self._body
        place = self.place
        _, ceiling, floor = self._outline(self.sector)
        ceilings: list[tuple[float, int | None]] = [(ceiling.z_at(place), None)]
        floors: list[tuple[float, int | None]] = [(floor.z_at(place), None)]
        footprint = body.radius * _FOOTPRINT
        for wall, nearest, is_open in self._walls_within(footprint, 0, 0):
            if is_open:
                _, ceiling, floor = self._outline(wall.beyond)
                ceilings.append((ceiling.z_at(nearest), None))
                floors.append((floor.z_at(nearest), None))
        for obstacle in self._obstacles_within(footprint, fall):
            if obstacle.top >= self.z - body.step_height:
                floors.append((obstacle.top, obstacle.number))
            elif obstacle.bottom <= self.z - body.height + _ROUNDING:
                ceilings.append((obstacle.bottom, obstacle.number))

        self.z += fall
        z, sprite = max(ceilings, key=lambda each: each[0])
        if self.z < z + body.height:
            self.z = z + body.height
            if fall < 0 and not self.hit:
                position = place.real, place.imag, z
                self.hit = Hit(position, self.sector, "ceiling" if sprite is None else "sprite", sprite=sprite)
        z, sprite = min(floors, key=lambda each: each[0])
        if self.z > z:
            self.z = z
            if fall > 0 and not self.hit:
                position = place.real, place.imag, z
                self.hit = Hit(position, self.sector, "floor" if sprite is None else "sprite", sprite=sprite)

    def _fly(self, by: complex, fall: float) -> None:
        """Go straight, as far as the first thing in the way."""
        share, _, barrier = _first_contact(self._barriers(by, fall), self.place, by)
        landings = list(self._landings(by * share, fall * share)) if share else []
        if landings:
            part, hit = min(landings, key=lambda each: each[0])
            share *= part
            self.hit = hit
        if self._advance(by * share):
            self.z += fall * share
        if barrier and not landings:
            self._touch(barrier)

    def _landings(self, by: complex, fall: float) -> Iterator[tuple[float, Hit]]:
        """The floors, ceilings, and tops and undersides of sprites that a flight meets, and the share of it done."""
        body = self._body
        parts = [(self.sector, 0.0, 1.0)]
        if length := abs(by):
            passed = stretches(self._world._geometry, self.sector, self.place, by / length)
            parts = []
            for sector, near, far, _ in passed:
                parts.append((sector, near / length, min(far / length, 1)))
                if far >= length:
                    break

        def meeting(flat: Flat, z: float, outward: int, first: float, last: float) -> float | None:
            before, after = ((z + fall * at - flat.z_at(self.place + by * at)) * outward for at in (first, last))
            if after <= max(before, 0):
                return None
            return first + (last - first) * max(-before, 0) / (after - before)

        def point(share: float, z: float) -> tuple[float, float, float]:
            place = self.place + by * share
            return place.real, place.imag, z + fall * share

        head = self.z - body.height
        for sector, first, last in parts:
            if (share := meeting(self._outline(sector).floor, self.z, 1, first, last)) is not None:
                yield share, Hit(point(share, self.z), sector, "floor")
            if (share := meeting(self._ceiling(sector), head, -1, first, last)) is not None:
                yield share, Hit(point(share, head), sector, "ceiling")
        for obstacle in self._obstacles_within(length + body.radius, fall):
            for level, z, outward in (obstacle.top, self.z, 1), (obstacle.bottom, head, -1):
                if (z - level) * outward <= 0 and (
                    share := meeting(Flat(level, 0, False), z, outward, 0, 1)
                ) is not None:
                    place = self.place + by * share
                    if abs(obstacle.nearest(place) - place) <= body.radius + obstacle.girth:
                        yield share, Hit(point(share, z), self.sector, "sprite", sprite=obstacle.number)

    def _advance(self, by: complex) -> bool:
        """Go straight, following the portals. It stays put and returns False if that would take it through a wall."""
        length = abs(by)
        if not length:
            return True
        for sector, _, far, _ in stretches(self._world._geometry, self.sector, self.place, by / length):
            if far > length:
                self.place += by
                self.sector = sector
                return True
        return False

    def _touch(self, barrier: _Barrier) -> None:
        """Take note of a barrier, if it is the first. It counts for more than a floor or a ceiling."""
        if not self._has_touched:
            self._has_touched = True
            point = nearest_on(barrier.start, barrier.stop, self.place)
            if girth := barrier.clearance - self._body.radius:
                point += (self.place - point) * girth / max(abs(self.place - point), girth)
            position = point.real, point.imag, self.z
            kind: Literal["wall", "sprite", "ceiling"] = "wall" if barrier.sprite is None else "sprite"
            if barrier.wall is None and barrier.sprite is None:
                kind = "ceiling"
            self.hit = Hit(position, self.sector, kind, barrier.wall, barrier.sprite)

    def _barriers(self, by: complex, fall: float) -> list[_Barrier]:
        """The walls and sprites that may be in the way of a step."""
        body = self._body
        reach = abs(by) + body.radius
        barriers = [
            _Barrier(wall.start, wall.stop, body.radius, wall=wall.number)
            for wall, _, is_open in self._walls_within(reach, by, fall)
            if not is_open
        ]
        for obstacle in self._obstacles_within(reach, fall):
            for start, stop in obstacle.edges:
                clearance = body.radius + obstacle.girth
                z = self._z_on_touching(start, stop, clearance, by, fall)
                if obstacle.top < z - body.step_height and z - body.height < obstacle.bottom:
                    barriers.append(_Barrier(start, stop, clearance, sprite=obstacle.number))
        return barriers + list(self._squeezes(by))

    def _squeezes(self, by: complex) -> Iterator[_Barrier]:
        """The line in its sector, if there is one near, past which slopes leave it no headroom."""
        _, ceiling, floor = self._outline(self.sector)
        widening = floor.gradient - ceiling.gradient
        if widening and not self._body.is_shot:
            spare = max(floor.z_at(self.place) - ceiling.z_at(self.place) - self._body.height, 0) / abs(widening)
            if spare <= abs(by):
                narrower = -widening / abs(widening)
                middle = self.place + narrower * (spare + self._body.radius)
                along = 1j * narrower * (abs(by) + 1)
                yield _Barrier(middle - along, middle + along, self._body.radius)

    def _obstacles_within(self, reach: float, fall: float) -> Iterator[Obstacle]:
        """The sprites within `reach` whose height it has, or may come to in a step up or a fall."""
        highest = self.z - self._body.height - self._body.step_height + min(fall, 0)
        lowest = self.z + max(fall, 0)
        for obstacle in self._obstacles:
            if obstacle.bottom < highest or obstacle.top > lowest:
                continue
            if abs(obstacle.nearest(self.place) - self.place) - obstacle.girth < reach:
                key = obstacle.number, self.sector
                if key not in self._is_connected:
                    self._is_connected[key] = reaches(self._world, obstacle.number, self.place, self.sector, reach)
                if self._is_connected[key]:
                    yield obstacle

    def _walls_within(self, reach: float, by: complex, fall: float) -> Iterator[tuple[Wall, complex, bool]]:
        """The walls within `reach` of the sectors that it can enter, their nearest points, and whether it can pass."""
        sectors = [self.sector]
        for sector in sectors:  # which grows
            for wall, nearest in self._world._geometry.walls_near(sector, self.place, reach):
                is_open = self._can_pass(sector, wall, nearest, by, fall)
                if is_open and wall.beyond not in sectors:
                    sectors.append(wall.beyond)
                # From behind, a portal leads to where it has come from, and is not in its way.
                if wall.beyond < 0 or _dot(self.place - wall.start, 1j * (wall.stop - wall.start)) >= 0 or is_open:
                    yield wall, nearest, is_open

    def _can_pass(self, sector: int, wall: Wall, nearest: complex, by: complex, fall: float) -> bool:
        body = self._body
        if wall.beyond < 0 or (stops_shots(wall) if body.is_shot else wall.stat & BLOCKS):
            return False
        z = self._z_on_touching(wall.start, wall.stop, body.radius, by, fall)
        _, ceiling, floor = self._outline(wall.beyond)
        if self._outline(sector).ceiling.sky:
            ceiling = self._ceiling(wall.beyond)
        ceiling_z = ceiling.z_at(nearest)
        floor_z = floor.z_at(nearest)
        if not body.is_shot:  # on a ramp, its feet will have risen by the time that it gets there
            _, _, own = self._outline(self.sector)
            z = min(z, own.z_at(nearest))
        fits = ceiling_z < floor_z and min(z, floor_z) - body.height >= ceiling_z - _ROUNDING
        return fits and floor_z >= z - body.step_height - Z_PER_UNIT

    def _z_on_touching(self, start: complex, stop: complex, clearance: float, by: complex, fall: float) -> float:
        """The z that its feet will have when it touches a line, or at the end of the step."""
        if not fall:
            return self.z
        share, _, _ = _first_contact([_Barrier(start, stop, clearance)], self.place, by)
        return self.z + fall * share


def _first_contact(barriers: list[_Barrier], place: complex, by: complex) -> tuple[float, complex, _Barrier | None]:
    """The share of a move that is free, and then the way that the barrier met faces, and the barrier or None."""
    first: tuple[float, complex, _Barrier | None] = 1.0, 0j, None
    if not by:
        return first
    for barrier in barriers:
        start, stop, clearance, _, _ = barrier
        share = _share_before(start, stop, clearance, place, by)
        if share < first[0]:
            there = place + by * share
            away = there - nearest_on(start, stop, there)
            if away and _dot(by, away) < -_ROUNDING * abs(away):  # what is too near already does not hold it back
                first = share, away / abs(away), barrier
    return first


def _share_before(start: complex, stop: complex, clearance: float, place: complex, by: complex) -> float:
    """The share of a move after which a point comes within `clearance` of a line. It is 1 or more if it never does."""
    if abs(place - nearest_on(start, stop, place)) <= clearance + _ROUNDING:
        return 0
    share = math.inf
    if start != stop:  # its sides, seen with the line along the x axis
        turn = abs(stop - start) / (stop - start)
        here = (place - start) * turn
        step = by * turn
        if here.imag * step.imag < 0:
            at_side = (abs(here.imag) - clearance) / abs(step.imag)
            if at_side >= 0 and 0 <= here.real + step.real * at_side <= abs(stop - start):
                return at_side
    for end in start, stop:  # its round ends, seen with the move along the x axis
        ahead = (end - place) * abs(by) / by
        if ahead.real > 0 and abs(ahead.imag) < clearance:
            share = min(share, (ahead.real - math.sqrt(clearance**2 - ahead.imag**2)) / abs(by))
    return share


def _dot(one: complex, other: complex) -> float:
    return one.real * other.real + one.imag * other.imag
