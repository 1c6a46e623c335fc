"""A first-person body in a Build world: it slides along walls, takes steps, falls, jumps and crouches."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.sectors import Pose, World
from renderer.sectors.obstacles import Obstacle, obstacles_near
from renderer.sectors.plan import BLOCKS, TURN, Z_PER_UNIT, nearest_on

# As in a Build map, z grows downwards, in units of its own. Points on the ground are complex numbers, x + yj.
_HEAD = 64 * Z_PER_UNIT  # room above the eye
_SLACK = Z_PER_UNIT  # by which it may be short of that room, since sliding is not exact
_FOOTPRINT = 0.9  # of its radius; less than all, so that it does not stand on what it leans against
_MIN_HORIZ = -100
_MAX_HORIZ = 300
_EASING_RATE = 12.0  # how quickly it reaches its speed and its eye height, per second


class _NearWall(NamedTuple):
    start: complex
    stop: complex
    beyond: int  # the sector that the walker can enter through it, or -1 if it blocks the way


class _Barrier(NamedTuple):
    """A wall or a sprite to keep away from."""

    nearest: Callable[[complex], complex]  # gives its nearest point to a position
    clearance: float


class Walker:
    """A first-person body in a Build world. Call `update` in every step, and draw the world from its `pose`.

    It slides along walls and blocking sprites, climbs steps up to `step_height`, rides lifts, falls, jumps and
    crouches. It starts at `pose`, or else at the world's start, and keeps the pose's sector up to date.

    `radius` is how far it keeps from walls, and `eye_height` how far its eye is above its feet when it stands. `speed`
    is how fast it walks, `jump_height` how high a jump lifts it, and `gravity` how much faster it falls each second.
    Sizes, heights and speeds are all in the units of x and y, and times are in seconds.
    """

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
        self.world = world
        self.pose = pose._checked() if pose else world._checked_start()
        self.radius = checks.number("radius", radius, 4)
        self.eye_height = checks.positive("eye_height", eye_height)
        self.step_height = checks.number("step_height", step_height, 0)
        self.speed = checks.number("speed", speed, 0, 1e6)
        self.jump_height = checks.number("jump_height", jump_height, 0)
        self.gravity = checks.positive("gravity", gravity)
        pose = self.pose
        if not world.inside(pose.x, pose.y, pose.sector) and not self._find_sector():
            raise ArgumentError(f"({pose.x:g}, {pose.y:g}) is outside every sector")
        self.on_ground = False
        _, floor = world.heights(pose.x, pose.y, pose.sector)
        self._feet_z = min(pose.z + eye_height * Z_PER_UNIT, floor)
        self._velocity = 0j
        self._fall_speed = 0.0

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
        """Move for `dt` seconds. `first_person` gives these keywords for the usual keys.

        `forward` and `strafe` (to the right) run from -1 to 1. `turn` and `look` are added to the pose's `ang` and
        `horiz` as they are. Crouching halves its speed and its eye height.
        """
        dt = checks.number("dt", dt, 0, 10)
        pose = self.pose
        pose._checked()  # a game may have written to it
        self._return_to_a_sector()
        pose.ang = (pose.ang + checks.number("turn", turn)) % TURN
        pose.horiz = min(max(pose.horiz + checks.number("look", look), _MIN_HORIZ), _MAX_HORIZ)

        crouch_factor = 0.5 if crouch else 1
        easing = 1 - math.exp(-_EASING_RATE * dt)
        steering = complex(checks.number("forward", forward), checks.number("strafe", strafe))
        wanted_velocity = steering * (pose.forward * self.speed * crouch_factor / max(abs(steering), 1))
        self._velocity += (wanted_velocity - self._velocity) * easing

        height = self.eye_height * Z_PER_UNIT * crouch_factor  # from its feet to its eye
        distance = abs(self._velocity) * dt
        steps = max(math.ceil(distance / (self.radius / 2)), 1)  # so that no wall is skipped
        obstacles = obstacles_near(self.world, self._position, distance + self.radius * 2)
        for _ in range(steps):
            self._slide(self._velocity * dt / steps, height, obstacles)

        ceiling, floor = self._ceiling_and_floor(height, obstacles)
        if jump and self.on_ground:
            self._fall_speed = -math.sqrt(2 * self.gravity * self.jump_height) * Z_PER_UNIT
            self.on_ground = False
        self._fall(dt, height, ceiling=ceiling, floor=floor)
        pose.z += (self._feet_z - height - pose.z) * easing
        lowest_eye = floor - min(_HEAD, (floor - ceiling) / 2)
        pose.z = min(max(pose.z, ceiling + _HEAD), lowest_eye)

    @property
    def _position(self) -> complex:
        return complex(self.pose.x, self.pose.y)

    @property
    def _highest_step(self) -> float:
        """The z of the highest floor that it can step up to."""
        return self._feet_z - self.step_height * Z_PER_UNIT

    def _fall(self, dt: float, height: float, *, ceiling: float, floor: float) -> None:
        """Move its feet under gravity, as far as the floor and the ceiling allow."""
        old_speed = self._fall_speed
        self._fall_speed += self.gravity * Z_PER_UNIT * dt
        drop = (old_speed + self._fall_speed) / 2 * dt
        self._feet_z += drop
        if not self.on_ground:
            self.pose.z += drop
        # It keeps to the ground down slopes and steps, and on a lift.
        step_down = self.step_height * Z_PER_UNIT if self.on_ground else 0
        self.on_ground = self._fall_speed >= 0 and self._feet_z >= floor - step_down
        if self.on_ground:
            self._feet_z = floor
            self._fall_speed = 0.0
        elif self._feet_z - height - _HEAD < ceiling:
            self._feet_z = min(ceiling + height + _HEAD, floor)
            self._fall_speed = max(self._fall_speed, 0)

    def _slide(self, move: complex, height: float, obstacles: list[Obstacle]) -> None:
        """Take a short step, pushed aside by whatever is in the way. It stays put if there is no room."""
        pose = self.pose
        here = self._position
        walls = list(self._walls_within(self.radius * 2, height))
        barriers = self._barriers(walls, obstacles, height)
        # Only a sector that it can walk into will do, and not one that merely overlaps this.
        sectors = [pose.sector, *(wall.beyond for wall in walls if wall.beyond >= 0)]
        # Where it is too low already, as after crouching, it may go anywhere that is no lower.
        full_height = height + _HEAD
        headroom_here, _ = self._headroom(here, pose.sector)
        least_headroom = min(full_height - _SLACK, headroom_here - 1e-6)
        wanted_headroom = full_height if headroom_here >= full_height - _SLACK else headroom_here

        position = here + move
        for _ in range(4):  # in a corner, each side pushes it into the other
            headroom, gradient = self._headroom(position, self._sector_at(position, sectors, default=pose.sector))
            shortfall = wanted_headroom - headroom
            if 0 < shortfall < abs(gradient) * self.radius:
                position += shortfall / gradient.conjugate()
            for nearest, clearance in barriers:
                away = position - nearest(position)
                if 0 < abs(away) < clearance:
                    position += away * (clearance / abs(away) - 1)

        sector = self._sector_at(position, sectors, default=-1)
        if sector < 0:
            return
        headroom, _ = self._headroom(position, sector)
        if headroom >= least_headroom:
            pose.x = position.real
            pose.y = position.imag
            pose.sector = sector

    def _barriers(self, walls: list[_NearWall], obstacles: list[Obstacle], height: float) -> list[_Barrier]:
        """Those of the sprites and walls that block it."""
        here = self._position
        barriers = []
        for obstacle in obstacles:
            if self._is_blocked_by(obstacle, height):
                # Having landed on a sprite, it slips off rather than being flung.
                slipping = abs(here - obstacle.nearest(here)) + self.radius / 32
                barriers.append(_Barrier(obstacle.nearest, min(self.radius + obstacle.girth, slipping)))
        for wall in walls:
            if wall.beyond < 0:
                barriers.append(_Barrier(partial(nearest_on, wall.start, wall.stop), self.radius))
        return barriers

    def _sector_at(self, position: complex, sectors: list[int], *, default: int) -> int:
        """The first of these sectors that holds the position."""
        for sector in sectors:
            if self.world.inside(position.real, position.imag, sector):
                return sector
        return default

    def _headroom(self, position: complex, sector: int) -> tuple[float, complex]:
        """The height from the floor to the ceiling, and its gradient."""
        _, ceiling, floor = self.world._geometry.outline(sector)
        return floor.z_at(position) - ceiling.z_at(position), floor.gradient - ceiling.gradient

    def _is_blocked_by(self, obstacle: Obstacle, height: float) -> bool:
        """Whether it can neither pass under a sprite nor step on to it."""
        if obstacle.bottom <= self._feet_z - height - _HEAD + _SLACK:
            return False
        if obstacle.top < self._highest_step:
            return True
        # A platform that it could step on to still blocks it if there is no room to stand there.
        ceiling, _ = self.world.heights(self.pose.x, self.pose.y, self.pose.sector)
        return obstacle.is_platform and obstacle.top < min(ceiling + height + _HEAD, self._feet_z - _SLACK)

    def _ceiling_and_floor(self, height: float, obstacles: list[Obstacle]) -> tuple[float, float]:
        """The lowest ceiling over its circle and the highest floor under it. A floor sprite can be either."""
        here = self._position
        reach = self.radius * _FOOTPRINT
        ceiling, floor = self.world.heights(here.real, here.imag, self.pose.sector)
        for wall in self._walls_within(reach, height):
            if wall.beyond >= 0:
                nearest = nearest_on(wall.start, wall.stop, here)
                ceiling_beyond, floor_beyond = self.world.heights(nearest.real, nearest.imag, wall.beyond)
                ceiling = max(ceiling, ceiling_beyond)
                floor = min(floor, floor_beyond)
        for obstacle in obstacles:
            if obstacle.is_platform and abs(obstacle.nearest(here) - here) < reach:
                if obstacle.top < self._highest_step:
                    ceiling = max(ceiling, obstacle.top)
                else:
                    floor = min(floor, obstacle.top)
        return ceiling, floor

    def _find_sector(self) -> bool:
        """Set the pose's sector from its position. False if it is in none."""
        pose = self.pose
        position, sector = self.world._locate(pose)
        if sector < 0:
            return False
        pose.sector = sector
        if not self.world.inside(pose.x, pose.y, sector):  # it is on the very edge
            pose.x = position.real
            pose.y = position.imag
        return True

    def _return_to_a_sector(self) -> None:
        """Recover if it is not in its sector, because a game has moved `pose` or a wall has moved past it."""
        world = self.world
        pose = self.pose
        here = self._position
        if world.inside(pose.x, pose.y, pose.sector):
            return
        if self._find_sector():
            self._feet_z = pose.z + self.eye_height * Z_PER_UNIT
            self.on_ground = False
            return
        walls = world._geometry.outline(world._sector(pose.sector)).walls
        wall = min(walls, key=lambda wall: abs(nearest_on(wall.start, wall.stop, here) - here))
        # A little towards the wall's middle, to keep off the corner.
        on_wall = nearest_on(wall.start, wall.stop, here) * 0.999 + (wall.start + wall.stop) * 0.0005
        inward = cmath.rect(self.radius, cmath.phase(wall.stop - wall.start) + math.pi / 2)
        position = on_wall + inward
        pose.x = position.real
        pose.y = position.imag

    def _walls_within(self, reach: float, height: float) -> Iterator[_NearWall]:
        """The walls within `reach`, of its own sector and of those that it can walk into from there."""
        here = self._position
        sectors = [self.pose.sector]
        for sector in sectors:  # which grows
            for wall, nearest in self.world._geometry.walls_near(sector, here, reach):
                is_open = wall.beyond >= 0 and not wall.stat & BLOCKS
                if is_open and wall.beyond == self.pose.sector:
                    continue
                if is_open and self._can_enter(wall.beyond, nearest, height):
                    if wall.beyond not in sectors:
                        sectors.append(wall.beyond)
                    yield _NearWall(wall.start, wall.stop, wall.beyond)
                else:
                    yield _NearWall(wall.start, wall.stop, beyond=-1)

    def _can_enter(self, sector: int, position: complex, height: float) -> bool:
        """Whether at this position the sector's floor is low enough to step on to, and its ceiling high enough."""
        ceiling, floor = self.world.heights(position.real, position.imag, sector)
        top_of_head = min(floor, self._feet_z) - height - _HEAD
        return floor >= self._highest_step and top_of_head + _SLACK >= ceiling
