"""A platformer character's movement: running, jumping, climbing, swimming and riding."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.keywords import checked_constructor
from renderer.base.rect import Rect
from renderer.play.flow.flow import Flow, Fluid
from renderer.play.flow.swimming import Immersion, immersion
from renderer.play.lake import Lake
from renderer.play.outlines.grid import SLACK, X, Y
from renderer.play.pool import Body
from renderer.play.slopes import Mover
from renderer.play.terrain import Terrain, checked_terrains

Water = Rect | Body | Lake | Fluid | Flow

_ENTRY_BRAKING = 7  # a rate, for a body that falls on flowing liquid
_CARRIED_SHARE = 0.9  # of a current. At 1, a body and the liquid that it pushes along would never slow down
_LEAST_SIDESTEP = 0.5  # of `move`, while climbing. A stick that is pushed up is never pushed exactly up
_STEP_OFF = 0.2  # of its height. A climber this near a ladder's top who moves sideways steps up onto it
_ROUGHNESS = 0.1  # of its height. On shaped terrain it steps over this much, since real outlines never quite meet


@checked_constructor
@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """How a `Platformer` moves, in pixels and seconds. The defaults suit 16-pixel tiles."""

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
    climb_speed: float = 70
    max_slope: float = 55  # degrees; it slides off anything steeper
    step_height: float = 0  # it walks up and down ledges as high as this

    def __post_init__(self) -> None:
        for field in fields(self):
            checks.number(field.name, getattr(self, field.name), 0)
        for name in "run_up_time", "jump_time", "swim_time":
            checks.positive(name, getattr(self, name))
        checks.number("max_slope", self.max_slope, 0, 85)


class Platformer:
    """A character that runs, jumps, climbs, swims and rides platforms. Call `update` in every step with the keys held.

    It is a box of `size` pixels whose position (`x`, `y`) is the middle of its feet, so draw your sprite there with
    `anchor=(0.5, 1)`. To choose an animation, read `vx` and `vy` (pixels a second), `facing` (1 for right and -1 for
    left), `ground` (the terrain that it stands on, or None), `swimming` and `climbing`. `jumped` and `landed` are true
    after the one update in which that happened. `crushed` is true while it is inside terrain with no way out nearby.
    """

    def __init__(self, position: Point, size: Point, *, tuning: Tuning | None = None) -> None:
        if not isinstance(tuning, Tuning | None):
            raise ArgumentError(f"tuning must be a Tuning, not {brief(tuning)}")
        self.size = tuple(checks.positive("size", side) for side in checks.point("size", size))
        self.tuning = tuning or Tuning()
        self.facing = 1  # or -1, for left
        self._jump_held = False
        self.place(position)

    def place(self, position: Point) -> None:
        """Put the middle of its feet at `position`, and stop it moving."""
        self.x, self.y = checks.point("position", position)
        self.vx = self.vy = 0.0
        self.ground: Terrain | None = None  # what it stands on
        self.swimming = False
        self.jumped = self.landed = False  # in the last update
        self.crushed = False  # it is inside terrain, with no way out nearby
        self._ladder: Terrain | None = None  # that it is climbing
        self._has_leapt_off = False  # a ladder, and is still rising
        self._has_climbed_down = False  # and the key is still held, which must not drop it through the floor
        self._time_since_ground = self._time_since_press = math.inf
        self._terrain_positions: dict[Terrain, Point] = {}  # at the last update

    @property
    def position(self) -> tuple[float, float]:
        """The middle of its feet."""
        return self.x, self.y

    @property
    def climbing(self) -> bool:
        """Whether it is holding on to a ladder."""
        return self._ladder is not None

    @property
    def rect(self) -> Rect:
        """The box that it takes up in the world."""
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
        water: Water | Iterable[Water] = (),
    ) -> None:
        """Move for `dt` seconds, colliding with one terrain or several. Move any platforms before calling it.

        `move` runs from -1 (left) to 1 (right). `jump`, `up` and `down` say which keys are held: `up` and `down`
        climb ladders and swim, and `down` drops through one-way platforms. `water` is the pools, lakes, fluids or
        rectangles to swim in.
        """
        terrains = checked_terrains(terrain)
        pools = _checked_water(water)
        dt = checks.number("dt", dt, 0)
        move = min(max(checks.number("move", move), -1), 1)
        if not dt:
            return
        self._follow_platforms(terrains)
        self.crushed = not self._step_out_of(terrains)
        if self.crushed:
            self.vx = self.vy = 0
            self.jumped = self.landed = False
            return
        jump_pressed = jump and not self._jump_held
        self._time_since_ground = 0 if self.ground else self._time_since_ground + dt
        self._time_since_press = 0 if jump_pressed else self._time_since_press + dt
        self._jump_held = jump
        self.jumped = False
        if move:
            self.facing = 1 if move > 0 else -1

        self._has_leapt_off = self._has_leapt_off and self.vy < 0
        self._has_climbed_down = self._has_climbed_down and down
        drops = down and not self._has_climbed_down
        if (up or down or self._ladder) and self._climb(dt, terrains, move, descent=bool(down) - bool(up)):
            return

        middle = self.x, self.y - self.size[1] / 2
        around = _water_around(middle, self.rect, pools)
        self.swimming = around is not None and not around.is_entering
        if around is not None and self.swimming:
            dive = bool(down) - bool(up or jump)
            self._swim(dt, move, dive=dive, depth=middle[1] - around.surface, current=around.current)
            fall = self.vy * dt
        else:
            if around is not None and self.vy > self.tuning.swim_speed:
                # Or it would fall to the bottom of the hole that it makes, with no liquid at its sides.
                self.vy = _approach(self.vy, self.tuning.swim_speed, self.vy * _ENTRY_BRAKING * dt)
            fall = self._walk(dt, move)

        if self.tuning.step_height or any(each._outlines.has_shapes for each in terrains):
            self._move_over_slopes(terrains, self.vx * dt, fall, through_one_way=drops)
            return
        if not self._slide(terrains, X, self.vx * dt):
            self.vx = 0
        self._move_vertically(terrains, fall, through_one_way=drops)

    def _climb(self, dt: float, terrains: Sequence[Terrain], move: float, *, descent: int) -> bool:
        """Take hold of a ladder, or keep hold, and move on it. False if it is on none, and has yet to move."""
        speed = self.tuning.climb_speed
        distance = speed * dt
        was_climbing = self.climbing
        self._ladder = None
        if not was_climbing and (not descent or self._has_leapt_off):
            return False
        width, height = self.size
        feet = self.y - SLACK
        if descent > 0:  # the ladder that it stands on counts too, also if its top is not quite level with the floor
            feet = self.y + (height * _ROUGHNESS if self.ground else SLACK)
        found = ((each, each._ladder_at(self.x, self.y - height, feet, 2 * distance, width)) for each in terrains)
        terrain, ladder = next((each for each in found if each[1]), (None, None))
        if ladder is None:
            return False
        if was_climbing and self._time_since_press == 0:
            self._has_leapt_off = True
            self._jump()
            return False

        # One-way floors are passed only where the ladder goes on below them.
        goes_on = ladder.bottom > self.y + SLACK
        if descent > 0 and not was_climbing:
            room, _ = _sweep(terrains, self._box_on(ladder, terrains), Y, 1, through_one_way=goes_on)
            if room < SLACK or not goes_on:
                return False

        self._ladder = terrain
        self._time_since_press = self._time_since_ground = math.inf
        self.swimming = False
        to_middle = _approach(0, ladder.center[0] - self.x, 2 * distance) if descent else 0
        if descent and abs(move) < _LEAST_SIDESTEP:
            move = 0
        self.vx = move * speed
        self._slide(terrains, X, move * distance if move else to_middle)
        self.vy = descent * speed
        lowest = ladder.bottom if goes_on else math.inf
        wanted_y = min(max(self.y + descent * distance, ladder.y), lowest)
        self._move_vertically(terrains, wanted_y - self.y, through_one_way=goes_on)
        if move and descent <= 0 and self.y - ladder.y < height * _STEP_OFF:
            # Or it would step off just under the floor at the ladder's top, and fall through a one-way one.
            self._move_vertically(terrains, ladder.y - self.y, through_one_way=True)
            descent = -1
        if descent < 0 and self.y < ladder.y + SLACK:
            self.ground = terrain
        if self.ground:
            self._ladder = None
            self._has_climbed_down = descent > 0
            self.vy = 0
        self.landed = False
        return True

    def _box_on(self, ladder: Rect, terrains: Sequence[Terrain]) -> Rect:
        """Its box, moved as near to the ladder's middle as there is room."""
        box = self.rect
        shift, _ = _sweep(terrains, box, X, ladder.center[0] - self.x)
        return box._replace(x=box.x + shift)

    def _move_over_slopes(
        self, terrains: Sequence[Terrain], across: float, fall: float, *, through_one_way: bool
    ) -> None:
        """Move by that much, keeping to the ground if it is on it, and find what it then stands on."""
        tuning = self.tuning
        width, height = self.size
        if fall < 0:
            self._nudge_past_corner(terrains, fall)
        steepest = math.tan(math.radians(tuning.max_slope)) + 1e-6
        lip = max(tuning.step_height, height * _ROUGHNESS)
        left, top = self.x - width / 2, self.y - height
        mover = Mover(terrains, (left, top, width, height), steepest, lip, through_one_way)
        was_in_air = self.ground is None
        if self.ground and fall >= 0 and not self.swimming:
            self.ground, is_stopped = mover.walk(across, self.ground)
        else:
            self.ground, is_stopped = None, mover.glide(across, steps_up=self.swimming)
        is_held = self.ground is not None
        if not is_held:
            self.ground, is_held = mover.fall(fall)
        self.x += mover.x - left
        self.y += mover.y - top
        self.vx = 0 if is_stopped else self.vx
        self.vy = 0 if is_held else self.vy
        self.landed = was_in_air and self.ground is not None

    def _step_out_of(self, terrains: Sequence[Terrain]) -> bool:
        """Step out of any terrain that it starts a little inside, by the shortest way. True if it is then free."""
        box = self.rect
        if not any(terrain.overlaps(box) for terrain in terrains):
            return True
        for distance in range(1, math.ceil(max(self.size) / 2) + 1):
            for axis, step in (Y, -distance), (X, -distance), (X, distance), (Y, distance):
                moved = box._replace(x=box.x + step) if axis == X else box._replace(y=box.y + step)
                if not any(terrain.overlaps(moved) for terrain in terrains):
                    self.x = moved.center[0]
                    self.y = moved.bottom
                    self._slide(terrains, axis, -step)  # back until it touches
                    return True
        return False

    def _walk(self, dt: float, move: float) -> float:
        """Set its velocity out of water, and return how far it falls in this step."""
        tuning = self.tuning
        control = 1 if self.ground else tuning.air_control
        acceleration = tuning.run_speed / tuning.run_up_time * control
        self.vx = _approach(self.vx, move * tuning.run_speed, acceleration * dt)
        if self._time_since_press <= tuning.jump_buffer and self._time_since_ground <= tuning.coyote_time:
            self._jump()

        if self.vy >= 0:
            gravity_factor = tuning.fall_gravity
        elif self._jump_held:
            gravity_factor = 1
        else:
            gravity_factor = tuning.cut_gravity
        gravity = gravity_factor * 2 * tuning.jump_height / tuning.jump_time**2
        old_vy = self.vy
        self.vy = min(self.vy + gravity * dt, tuning.max_fall_speed)
        return (old_vy + self.vy) / 2 * dt  # the mean speed gives the same arc at any step

    def _swim(self, dt: float, move: float, *, dive: int, depth: float, current: Point) -> None:
        """Set its velocity in water. `dive` is 1 for down and -1 for up, and its middle is `depth` pixels under."""
        tuning = self.tuning
        height = self.size[1]
        speed_change = tuning.swim_speed / tuning.swim_time * dt
        self.vx = _approach(self.vx, _with_current(move * tuning.swim_speed, current[0]), speed_change)

        floating_depth = height / 8
        wanted_vy = _with_current(dive * tuning.swim_speed if dive else -tuning.float_speed, current[1])
        wanted_vy = max(wanted_vy, (floating_depth - depth) / tuning.swim_time)
        # Water brakes a plunge hard, and leaves a leap alone.
        is_leaping = self.vy < -tuning.swim_speed and depth <= height
        if not is_leaping:
            braking = 4 if abs(self.vy) > tuning.swim_speed else 1
            self.vy = _approach(self.vy, wanted_vy, speed_change * braking)
        if depth < height / 2 and self._time_since_press <= tuning.jump_buffer:
            self._jump()

    def _jump(self) -> None:
        self.vy = -2 * self.tuning.jump_height / self.tuning.jump_time
        self._time_since_ground = self._time_since_press = math.inf
        self.jumped = True

    def _move_vertically(self, terrains: Sequence[Terrain], distance: float, *, through_one_way: bool) -> None:
        """Move down, or up if `distance` is negative, and find what it then stands on."""
        was_in_air = self.ground is None
        self.ground = None
        if distance < 0:
            self._nudge_past_corner(terrains, distance)
        allowed, obstacle = _sweep(terrains, self.rect, Y, distance, through_one_way=through_one_way)
        self.y += allowed
        if obstacle is not None:
            self.vy = 0
            self.ground = obstacle if distance > 0 else None
        self.landed = was_in_air and self.ground is not None

    def _nudge_past_corner(self, terrains: Sequence[Terrain], rise: float) -> None:
        """If its head would barely clip a corner, move it aside, though never against the way that it is going."""
        box = self.rect
        if _is_clear(terrains, box, Y, rise):
            return
        for distance in range(1, int(self.tuning.corner_nudge) + 1):
            for nudge in distance, -distance:
                can_nudge = nudge * self.vx >= 0 and _is_clear(terrains, box, X, nudge)
                if can_nudge and _is_clear(terrains, box._replace(x=box.x + nudge), Y, rise):
                    self.x += nudge
                    return

    def _slide(self, terrains: Sequence[Terrain], axis: int, distance: float) -> bool:
        """Move as far as there is room. True if that was all the way."""
        allowed, obstacle = _sweep(terrains, self.rect, axis, distance)
        if axis == X:
            self.x += allowed
        else:
            self.y += allowed
        return obstacle is None

    def _follow_platforms(self, terrains: Sequence[Terrain]) -> None:
        """Let each terrain that has moved since the last update carry or push it."""
        for terrain in terrains:
            x, y = terrain.position
            old_x, old_y = self._terrain_positions.get(terrain, terrain.position)
            if (x, y) == (old_x, old_y):
                continue
            others = [other for other in terrains if other is not terrain]
            for axis, moved in (X, x - old_x), (Y, y - old_y):
                push = moved
                if terrain is not self.ground and terrain is not self._ladder:
                    # Seen from the terrain, it is the body that moved, the other way. What stops it is a push.
                    # The terrain has already moved, so the box starts shifted by all that is left of that move.
                    box = self.rect
                    shift_x = moved if axis == X else 0
                    box = box._replace(x=box.x + shift_x, y=box.y + y - old_y)
                    push = moved + terrain.sweep(box, axis, -moved)
                self._slide(others, axis, push)
        self._terrain_positions = {terrain: tuple(terrain.position) for terrain in terrains}


def _checked_water(water: Water | Iterable[Water]) -> list[Rect | Lake | Fluid]:
    pools = water if isinstance(water, Iterable) and not isinstance(water, Rect) else [water]
    pools = [each for pool in pools for each in (pool._fluids if isinstance(pool, Flow) else [pool])]
    return [
        pool if isinstance(pool, Lake | Fluid) else checks.rect("water", getattr(pool, "rect", pool)) for pool in pools
    ]


def _water_around(middle: Point, body: Rect, pools: list[Rect | Lake | Fluid]) -> Immersion | None:
    """How the body lies in the first of them that it is in."""
    for pool in pools:
        if isinstance(pool, Lake) and (column := pool._water_at(middle)):
            return Immersion(column.y)
        if isinstance(pool, Rect) and pool.contains(middle):
            return Immersion(pool.y)
    return immersion(body, [pool for pool in pools if isinstance(pool, Fluid)])


def _with_current(stroke: float, current: float) -> float:
    """The velocity that a swimmer makes for. Part of a current that goes its way is its own wake, and adds nothing."""
    carried = current * _CARRIED_SHARE
    return stroke + carried if stroke * carried <= 0 else math.copysign(max(abs(stroke), abs(carried)), stroke)


def _sweep(
    terrains: Sequence[Terrain], box: Rect, axis: int, distance: float, *, through_one_way: bool = False
) -> tuple[float, Terrain | None]:
    """How far the box can go, and the terrain that stops it, if any does."""
    if not distance:
        return distance, None
    allowed = distance
    obstacle = None
    for terrain in terrains:
        room = terrain.sweep(box, axis, distance, through_one_way=through_one_way)
        if (allowed - room) * distance > 0:  # it is nearer, in the direction of travel
            allowed = room
            obstacle = terrain
    return allowed, obstacle


def _is_clear(terrains: Sequence[Terrain], box: Rect, axis: int, distance: float) -> bool:
    _, obstacle = _sweep(terrains, box, axis, distance)
    return obstacle is None


def _approach(value: float, target: float, max_change: float) -> float:
    return value + min(max(target - value, -max_change), max_change)
