"""A platformer character's movement: running, jumping, swimming and riding."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.play.pool import Body
from renderer.play.terrain import Terrain


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """How it feels, in pixels and seconds. The defaults suit 16-pixel tiles."""

    run_speed: float = 125
    run_up_time: float = 0.09  # from rest to full speed, and back
    air_control: float = 0.7  # as a share of that on the ground
    jump_height: float = 56
    jump_time: float = 0.36  # to the top
    fall_gravity: float = 1.5  # times that of the way up
    cut_gravity: float = 3.2  # likewise, once the jump key is let go
    max_fall_speed: float = 360
    coyote_time: float = 0.1  # a jump still works this long after leaving a ledge
    jump_buffer: float = 0.12  # and when pressed this long before landing
    corner_nudge: float = 4  # a head that clips a corner by this much slides past
    swim_speed: float = 80
    swim_time: float = 0.25  # to reach it
    float_speed: float = 30  # of drifting up to the surface

    def __post_init__(self) -> None:
        for field in fields(self):
            checks.number(field.name, getattr(self, field.name), 0)
        for name in "run_up_time", "jump_time", "swim_time":
            checks.positive(name, getattr(self, name))


class Platformer:
    """A box whose position (`x`, `y`) is the middle of its feet. Draw it with `anchor=(0.5, 1)`."""

    def __init__(self, position: Point, size: Point, *, tuning: Tuning | None = None) -> None:
        if not isinstance(tuning, Tuning | None):
            raise ArgumentError(f"tuning must be a Tuning, not {brief(tuning)}")
        self.size = tuple(checks.positive("size", side) for side in checks.point("size", size))
        self.tuning = tuning or Tuning()
        self.facing = 1  # or -1, for left
        self._jump_held = False
        self.place(position)

    def place(self, position: Point) -> None:
        """Put it somewhere, at rest."""
        self.x, self.y = checks.point("position", position)
        self.vx = self.vy = 0.0
        self.ground: Terrain | None = None  # what it stands on
        self.swimming = False
        self.jumped = self.landed = False  # in the last update
        self.crushed = False  # it is inside terrain, with no way out nearby
        self._since_ground = self._since_press = math.inf
        self._last_seen: dict[Terrain, Point] = {}

    @property
    def position(self) -> tuple[float, float]:
        return self.x, self.y

    @property
    def rect(self) -> Rect:
        return Rect(self.x - self.size[0] / 2, self.y - self.size[1], *self.size)

    def update(
        self,
        dt: float,
        terrain: Terrain | Iterable[Terrain],
        *,
        move: float = 0,
        jump: bool = False,
        up: bool = False,
        down: bool = False,
        water: Rect | Body | Iterable[Rect | Body] = (),
    ) -> None:
        """Take one step, after any platforms have moved.

        `move` runs from -1 to 1, and the rest say which keys are held. `down` drops through one-way
        platforms, and dives.
        """
        terrains = list(terrain) if isinstance(terrain, Iterable) else [terrain]
        for each in terrains:
            if not isinstance(each, Terrain):
                raise ArgumentError(f"expected a Terrain, as Terrain.from_tilemap makes, not {brief(each)}")
        listed = water if isinstance(water, Iterable) and not isinstance(water, Rect) else [water]
        pools = [checks.rect("water", getattr(pool, "rect", pool)) for pool in listed]
        dt, move = checks.number("dt", dt, 0), min(max(checks.number("move", move), -1), 1)
        if not dt:
            return
        self._follow_platforms(terrains)
        self.crushed = not self._get_free(terrains)
        if self.crushed:
            self.vx = self.vy = 0
            return
        self._since_ground = 0 if self.ground else self._since_ground + dt
        self._since_press = 0 if jump and not self._jump_held else self._since_press + dt
        self._jump_held, self.jumped = jump, False
        if move:
            self.facing = 1 if move > 0 else -1

        middle = self.x, self.y - self.size[1] / 2
        pool = next((pool for pool in pools if pool.contains(middle)), None)
        self.swimming = pool is not None
        if pool is not None:
            self._swim(dt, move, bool(down) - bool(up or jump), middle[1] - pool.y)
            fall = self.vy * dt
        else:
            fall = self._walk(dt, move)

        if not self._slide(terrains, 0, self.vx * dt):
            self.vx = 0
        self._fall(terrains, fall, down)

    def _get_free(self, terrains: Sequence[Terrain]) -> bool:
        """Step out of any terrain that it starts a little inside, by the shortest way. True if it is free."""
        box = self.rect
        if not any(terrain.overlaps(box) for terrain in terrains):
            return True
        for distance in range(1, math.ceil(max(self.size) / 2) + 1):
            for axis, step in (1, -distance), (0, -distance), (0, distance), (1, distance):
                moved = box._replace(y=box.y + step) if axis else box._replace(x=box.x + step)
                if not any(terrain.overlaps(moved) for terrain in terrains):
                    self.x, self.y = moved.center[0], moved.bottom
                    self._slide(terrains, axis, -step)  # back until it touches
                    return True
        return False

    def _walk(self, dt: float, move: float) -> float:
        """Returns how far it falls."""
        tuning = self.tuning
        grip = tuning.run_speed / tuning.run_up_time * (1 if self.ground else tuning.air_control)
        self.vx = _approach(self.vx, move * tuning.run_speed, grip * dt)
        if self._since_press <= tuning.jump_buffer and self._since_ground <= tuning.coyote_time:
            self._jump()
        weight = tuning.fall_gravity if self.vy >= 0 else 1 if self._jump_held else tuning.cut_gravity
        gravity = weight * 2 * tuning.jump_height / tuning.jump_time**2
        before, self.vy = self.vy, min(self.vy + gravity * dt, tuning.max_fall_speed)
        return (before + self.vy) / 2 * dt  # the mean speed gives the same arc at any step

    def _swim(self, dt: float, move: float, dive: int, depth: float) -> None:
        tuning = self.tuning
        push = tuning.swim_speed / tuning.swim_time * dt
        self.vx = _approach(self.vx, move * tuning.swim_speed, push)
        rest = self.size[1] / 8  # how far under the surface its middle floats
        wanted = tuning.swim_speed if dive > 0 else -(tuning.swim_speed if dive else tuning.float_speed)
        wanted = max(wanted, (rest - depth) / tuning.swim_time)
        # Water brakes a plunge hard, and leaves a leap alone.
        if self.vy >= -tuning.swim_speed or depth > self.size[1]:
            self.vy = _approach(self.vy, wanted, push * (4 if abs(self.vy) > tuning.swim_speed else 1))
        if depth < self.size[1] / 2 and self._since_press <= tuning.jump_buffer:
            self._jump()

    def _jump(self) -> None:
        self.vy = -2 * self.tuning.jump_height / self.tuning.jump_time
        self._since_ground = self._since_press = math.inf
        self.jumped = True

    def _fall(self, terrains: Sequence[Terrain], distance: float, dropping: bool) -> None:
        was_on, self.ground = self.ground, None
        if distance < 0:
            self._round_corner(terrains, distance)
        allowed, obstacle = _reach(terrains, self.rect, 1, distance, dropping)
        self.y += allowed
        if obstacle is not None:
            self.vy = 0
            self.ground = obstacle if distance > 0 else None
        self.landed = self.ground is not None and was_on is None

    def _round_corner(self, terrains: Sequence[Terrain], rise: float) -> None:
        box = self.rect
        if _reach(terrains, box, 1, rise)[1] is None:
            return
        for size in range(1, int(self.tuning.corner_nudge) + 1):
            for nudge in size, -size:
                free = _reach(terrains, box, 0, nudge)[1] is None
                if (
                    free
                    and nudge * self.vx >= 0
                    and _reach(terrains, box._replace(x=box.x + nudge), 1, rise)[1] is None
                ):
                    self.x += nudge
                    return

    def _slide(self, terrains: Sequence[Terrain], axis: int, distance: float) -> bool:
        """Move as far as there is room. True if that was all the way."""
        allowed, obstacle = _reach(terrains, self.rect, axis, distance)
        self.x, self.y = (self.x + allowed, self.y) if axis == 0 else (self.x, self.y + allowed)
        return obstacle is None

    def _follow_platforms(self, terrains: Sequence[Terrain]) -> None:
        for terrain in terrains:
            (old_x, old_y), (x, y) = self._last_seen.get(terrain, terrain.position), terrain.position
            if (x, y) == (old_x, old_y):
                continue
            others = [other for other in terrains if other is not terrain]
            for axis, moved in enumerate((x - old_x, y - old_y)):
                # Seen from the terrain, it is the body that moved, the other way. What stops it is a push.
                box = self.rect
                box = box._replace(x=box.x + (0 if axis else x - old_x), y=box.y + y - old_y)
                push = moved if terrain is self.ground else moved + terrain.sweep(box, axis, -moved)
                self._slide(others, axis, push)
        self._last_seen = {terrain: tuple(terrain.position) for terrain in terrains}


def _reach(
    terrains: Sequence[Terrain], box: Rect, axis: int, distance: float, dropping: bool = False
) -> tuple[float, Terrain | None]:
    """How far the box can go, and what stops it."""
    allowed, obstacle = distance, None
    for terrain in terrains if distance else ():
        room = terrain.sweep(box, axis, distance, through_one_way=dropping)
        if (allowed - room) * distance > 0:
            allowed, obstacle = room, terrain
    return allowed, obstacle


def _approach(value: float, target: float, most: float) -> float:
    return value + min(max(target - value, -most), most)
