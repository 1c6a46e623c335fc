"""What plays when nobody does: it walks round the town, looks at the sights, and shoots the robots in its way."""

import math
from typing import NamedTuple

from renderer.play import Walker

from .places import HORIZ_PER_SLOPE, LEVEL, ang_of, height_of, place_of
from .robots import Robot

PACE = 0.55  # of the walker's full speed
RANGE = 2900
SHOOTING_CONE = 200  # of `ang`, to either side of where it would look anyway
TURN_RATE = 3.5  # how quickly it comes round to face something, per second


class Leg(NamedTuple):
    """Walk to `goal` while looking at `sight`, and stay there for `pause` seconds."""

    goal: complex
    sight: complex
    horiz: float = LEVEL + 8
    pause: float = 0


START = 1150 + 4500j
LEGS = [
    Leg(1330 + 3300j, 13800 + 3300j, horiz=112, pause=1.8),
    Leg(1250 + 1300j, 8000 + 1800j),
    Leg(5000 + 900j, 11000 + 2600j),
    Leg(6656 + 1200j, 10000 + 1900j),
    Leg(6656 + 3840j, 10000 + 9000j),
    Leg(6656 + 6600j, 10000 + 7000j),
    Leg(10700 + 6450j, 13000 + 3800j),
    Leg(11900 + 3840j, 14400 + 3840j, horiz=130),
    Leg(15900 + 3840j, 20480 + 3300j),
    Leg(19500 + 3840j, 22000 + 3700j, horiz=104, pause=1.2),
    Leg(17900 + 4100j, 17400 + 5888j, horiz=125, pause=1.2),
    Leg(18944 + 5200j, 18944 + 9000j),
    Leg(18944 + 8500j, 18944 + 12000j, horiz=85),
    Leg(18400 + 10750j, 14000 + 10750j, pause=0.6),
    Leg(12700 + 10750j, 10000 + 10750j),
    Leg(11520 + 10750j, 11520 + 7000j, pause=0.7),
    Leg(11520 + 6700j, 10500 + 3000j),
    Leg(6000 + 6650j, 0 + 4800j),
    Leg(1300 + 6600j, 4500 + 2500j),
    Leg(START, 13800 + 3840j),
]


class Tour:
    """Steers a walker along `LEGS`, round and round."""

    def __init__(self, walker: Walker, *, own_sprite: int) -> None:
        self.laps = 0
        self._walker = walker
        self._own_sprite = own_sprite
        self._leg = 0
        self._paused = 0.0

    def steer(self, dt: float, robots: list[Robot]) -> bool:
        """Move the walker on, and return whether to pull the trigger."""
        eye = self._walker.pose
        leg = LEGS[self._leg]
        sight, horiz = leg.sight, leg.horiz
        target = self._choose_target(robots, leg.sight)
        if target:
            sight = place_of(target.pose)
            horiz = LEVEL + HORIZ_PER_SLOPE * (height_of(target.chest) - height_of(eye)) / abs(sight - place_of(eye))

        # Dividing by `forward` makes the real part how far ahead, and the imaginary part how far to the right.
        to_goal = (leg.goal - place_of(eye)) / eye.forward
        turn = ang_of((sight - place_of(eye)) / eye.forward)
        walk = to_goal / max(abs(to_goal), 300) * PACE * (0.3 if target else 1)
        easing = 1 - math.exp(-TURN_RATE * dt * (2 if target else 1))
        look = (horiz - eye.horiz) * easing
        self._walker.update(dt, forward=walk.real, strafe=walk.imag, turn=turn * easing, look=look)

        if abs(to_goal) < 200:
            self._paused += dt
            if self._paused > leg.pause:
                self._start_next_leg()
        return target is not None and self._is_aimed_at(target)

    def _is_aimed_at(self, robot: Robot) -> bool:
        hit = self._walker.world.hitscan(self._walker.pose, ignore=self._own_sprite)
        return hit is not None and hit.sprite == robot.sprite

    def _start_next_leg(self) -> None:
        self._paused = 0.0
        self._leg = (self._leg + 1) % len(LEGS)
        self.laps += self._leg == 0

    def _choose_target(self, robots: list[Robot], sight: complex) -> Robot | None:
        eye = self._walker.pose
        for robot in robots:
            to_robot = place_of(robot.pose) - place_of(eye)
            is_ahead = abs(ang_of(to_robot / (sight - place_of(eye)))) < SHOOTING_CONE
            if robot.health > 0 and is_ahead and abs(to_robot) < RANGE and self._walker.world.can_see(eye, robot.chest):
                return robot
        return None
