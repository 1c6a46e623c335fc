"""A first-person body in a Build world: it slides along walls, takes steps, falls, jumps and crouches."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import partial

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.sectors import Pose, World
from renderer.sectors.obstacles import Obstacle, nearest_on, obstacles_near
from renderer.sectors.plan import BLOCKS, TURN, Z_PER_UNIT

_HEAD = 64 * Z_PER_UNIT  # room above the eye
_SLACK = Z_PER_UNIT  # by which it may be short of that room, since sliding is not exact
_FOOTPRINT = 0.9  # of its radius; less than all, so that it does not stand on what it leans against
_LOOK_LIMITS = -100, 300
_FAST_ENOUGH = 12.0  # how quickly it reaches its speed and its eye height, per second


class Walker:
    """Sizes and speeds are in the units of x and y. `pose` is its eye, and tracks its sector."""

    def __init__(
        self,
        world: World,
        pose: Pose | None = None,
        *,
        radius: float = 164,
        eye_height: float = 512,
        step_height: float = 288,
        speed: float = 2400,
        jump_height: float = 420,
        gravity: float = 9000,
    ) -> None:
        if not isinstance(world, World) or not isinstance(pose, Pose | None):
            raise ArgumentError(f"expected a World and a Pose, not {brief(world)} and {brief(pose)}")
        self.world, self.pose = world, pose._checked() if pose else world._checked_start()
        self.radius, self.eye_height = checks.number("radius", radius, 4), checks.positive("eye_height", eye_height)
        self.step_height, self.speed = (
            checks.number("step_height", step_height, 0),
            checks.number("speed", speed, 0, 1e6),
        )
        self.jump_height, self.gravity = (
            checks.number("jump_height", jump_height, 0),
            checks.positive("gravity", gravity),
        )
        pose = self.pose
        if not world.inside(pose.x, pose.y, pose.sector) and not self._find_sector():
            raise ArgumentError(f"({pose.x:g}, {pose.y:g}) is outside every sector")
        self.on_ground = False
        self._feet = min(pose.z + eye_height * Z_PER_UNIT, world.heights(pose.x, pose.y, pose.sector)[1])
        self._velocity, self._fall = 0j, 0.0

    def update(
        self,
        dt: float,
        *,
        forward: float = 0,
        strafe: float = 0,
        turn: float = 0,
        look: float = 0,
        jump: bool = False,
        crouch: bool = False,
    ) -> None:
        """`forward` and `strafe` (to the right) run from -1 to 1. `turn` and `look` are added to `ang` and `horiz`."""
        pose, dt = self.pose, checks.number("dt", dt, 0, 10)
        pose._checked()  # a game may have written to it
        self._relocate()
        pose.ang = (pose.ang + checks.number("turn", turn)) % TURN
        pose.horiz = min(max(pose.horiz + checks.number("look", look), _LOOK_LIMITS[0]), _LOOK_LIMITS[1])
        wish = complex(checks.number("forward", forward), checks.number("strafe", strafe))
        wish *= pose.forward * self.speed * (0.5 if crouch else 1) / max(abs(wish), 1)
        eased = 1 - math.exp(-_FAST_ENOUGH * dt)
        self._velocity += (wish - self._velocity) * eased
        height = self.eye_height * Z_PER_UNIT * (0.5 if crouch else 1)
        pieces = max(math.ceil(abs(self._velocity) * dt / (self.radius / 2)), 1)  # so that no wall is skipped
        obstacles = obstacles_near(self.world, self._place, abs(self._velocity) * dt + self.radius * 2)
        for _ in range(pieces):
            self._slide(self._velocity * dt / pieces, height, obstacles)

        ceiling, floor = self._room(height, obstacles)
        if jump and self.on_ground:
            self._fall, self.on_ground = -math.sqrt(2 * self.gravity * self.jump_height) * Z_PER_UNIT, False
        before, self._fall = self._fall, self._fall + self.gravity * Z_PER_UNIT * dt
        drop = (before + self._fall) / 2 * dt
        self._feet, pose.z = self._feet + drop, pose.z + (0 if self.on_ground else drop)
        # It keeps to the ground down slopes and steps, and on a lift.
        self.on_ground = self._fall >= 0 and self._feet >= floor - (
            self.step_height * Z_PER_UNIT if self.on_ground else 0
        )
        if self.on_ground:
            self._feet, self._fall = floor, 0.0
        elif self._feet - height - _HEAD < ceiling:
            self._feet, self._fall = min(ceiling + height + _HEAD, floor), max(self._fall, 0)
        pose.z += (self._feet - height - pose.z) * eased
        pose.z = min(max(pose.z, ceiling + _HEAD), floor - min(_HEAD, (floor - ceiling) / 2))

    @property
    def _place(self) -> complex:
        return complex(self.pose.x, self.pose.y)

    @property
    def _highest_step(self) -> float:
        return self._feet - self.step_height * Z_PER_UNIT

    def _slide(self, move: complex, height: float, obstacles: list[Obstacle]) -> None:
        pose, here, near = self.pose, self._place, list(self._walls(height, self.radius * 2))
        barriers: list[tuple[Callable[[complex], complex], float]] = []
        for obstacle in obstacles:
            if self._bars(obstacle, height):
                # Having landed on a sprite, it slips off rather than being flung.
                slipping = abs(here - obstacle.nearest(here)) + self.radius / 32
                barriers.append((obstacle.nearest, min(self.radius + obstacle.girth, slipping)))
        barriers += [(partial(nearest_on, start, stop), self.radius) for start, stop, beyond in near if beyond < 0]
        # Only a sector that it can walk into will do, and not one that merely overlaps this.
        sectors = [pose.sector, *(beyond for _, _, beyond in near if beyond >= 0)]
        # Where it is too low already, as after crouching, it may go anywhere that is no lower.
        present, _ = self._headroom(here, pose.sector)
        least = min(height + _HEAD - _SLACK, present - 1e-6)
        wanted = height + _HEAD if present >= height + _HEAD - _SLACK else present

        place = here + move
        for _ in range(4):  # in a corner, each side pushes it into the other
            headroom, rising = self._headroom(place, self._holding(place, sectors, pose.sector))
            if 0 < wanted - headroom < abs(rising) * self.radius:
                place += (wanted - headroom) / rising.conjugate()
            for nearest, clearance in barriers:
                away = place - nearest(place)
                if 0 < abs(away) < clearance:
                    place += away * (clearance / abs(away) - 1)
        if (sector := self._holding(place, sectors, -1)) >= 0 and self._headroom(place, sector)[0] >= least:
            pose.x, pose.y, pose.sector = place.real, place.imag, sector

    def _holding(self, place: complex, sectors: list[int], otherwise: int) -> int:
        return next((each for each in sectors if self.world.inside(place.real, place.imag, each)), otherwise)

    def _headroom(self, place: complex, sector: int) -> tuple[float, complex]:
        """And its gradient."""
        _, ceiling, floor = self.world._geometry.outline(sector)
        return floor.z_at(place) - ceiling.z_at(place), floor.gradient - ceiling.gradient

    def _bars(self, obstacle: Obstacle, height: float) -> bool:
        if obstacle.bottom <= self._feet - height - _HEAD + _SLACK:
            return False
        if obstacle.top < self._highest_step:
            return True
        ceiling, _ = self.world.heights(self.pose.x, self.pose.y, self.pose.sector)
        return obstacle.is_platform and obstacle.top < min(ceiling + height + _HEAD, self._feet - _SLACK)

    def _room(self, height: float, obstacles: list[Obstacle]) -> tuple[float, float]:
        """The lowest ceiling over its circle and the highest floor under it. A floor sprite can be either."""
        here, reach = self._place, self.radius * _FOOTPRINT
        touched = [(beyond, nearest_on(a, b, here)) for a, b, beyond in self._walls(height, reach) if beyond >= 0]
        spans = [self.world.heights(at.real, at.imag, sector) for sector, at in [(self.pose.sector, here), *touched]]
        ceiling, floor = max(span[0] for span in spans), min(span[1] for span in spans)
        for obstacle in obstacles:
            if obstacle.is_platform and abs(obstacle.nearest(here) - here) < reach:
                if obstacle.top < self._highest_step:
                    ceiling = max(ceiling, obstacle.top)
                else:
                    floor = min(floor, obstacle.top)
        return ceiling, floor

    def _find_sector(self) -> bool:
        pose = self.pose
        place, sector = self.world._locate(pose)
        if sector >= 0:
            pose.sector = sector
            if not self.world.inside(pose.x, pose.y, sector):  # it is on the very edge
                pose.x, pose.y = place.real, place.imag
        return sector >= 0

    def _relocate(self) -> None:
        """After `pose` was moved by hand, or a wall moved past it."""
        world, pose, here = self.world, self.pose, self._place
        if world.inside(pose.x, pose.y, pose.sector):
            return
        if self._find_sector():
            self._feet, self.on_ground = pose.z + self.eye_height * Z_PER_UNIT, False
            return
        walls = world._geometry.outline(world._sector(pose.sector)).walls
        _, start, stop, *_ = min(walls, key=lambda wall: abs(nearest_on(wall.start, wall.stop, here) - here))
        inward = cmath.rect(self.radius, cmath.phase(stop - start) + math.pi / 2)
        place = nearest_on(start, stop, here) * 0.999 + (start + stop) * 0.0005 + inward  # and off the corner
        pose.x, pose.y = place.real, place.imag

    def _walls(self, height: float, reach: float) -> Iterator[tuple[complex, complex, int]]:
        """Those within reach, each with the sector that it lets into, or -1 if it bars the way."""
        world, here, sectors = self.world, self._place, [self.pose.sector]
        for sector in sectors:  # which grows
            for _, start, stop, _, beyond, stat, _ in world._geometry.outline(sector).walls:
                if abs((at := nearest_on(start, stop, here)) - here) > reach:
                    continue
                if beyond == self.pose.sector and not stat & BLOCKS:
                    continue
                if beyond >= 0 and not stat & BLOCKS:
                    ceiling, floor = world.heights(at.real, at.imag, beyond)
                    if floor >= self._highest_step and min(floor, self._feet) - height - _HEAD + _SLACK >= ceiling:
                        sectors += [beyond] * (beyond not in sectors)
                        yield start, stop, beyond
                        continue
                yield start, stop, -1
