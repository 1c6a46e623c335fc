"""Clockwork robots, which pace their beats and throw embers at the player when they see them."""

import cmath
import math
from itertools import cycle

from renderer.sectors import Builder, Pose, World, z_of

from .art import ART
from .places import TURN, ang_of, approach, place_of, raised, xy
from .sprites import GLOWING, INVISIBLE, SOLID, STUNNED, Figure, put_sprite

HEIGHT = 640
CHEST = 330
HEALTH = 3
SPEED = 420
TURN_SPEED = 700  # of `ang` in a second
SIGHT = 3400
AIM_SECONDS = 0.7
RELOAD_SECONDS = 2.2
STUN_SECONDS = 0.2
REPAIR_SECONDS = 15
EMBER_SPEED = 1900

# Each robot walks to and fro between two places.
BEATS = [
    (5100 + 1150j, 1900 + 1100j),
    (9800 + 1100j, 7600 + 1000j),
    (9900 + 6700j, 7900 + 6500j),
    (12300 + 2300j, 11600 + 4900j),
    (2000 + 6700j, 5200 + 6600j),
    (19200 + 2500j, 17000 + 2600j),
    (15800 + 10600j, 17500 + 10900j),
    (12900 + 9600j, 12900 + 11800j),
]


class Ember:
    """A robot's shot. It has one sprite, which is invisible between throws."""

    def __init__(self, b: Builder, place: complex) -> None:
        self.sprite = b.sprite(ART / "ember.png", xy(place), texel=7, shade=GLOWING)
        self.pose: Pose | None = None
        self._velocity = 0.0, 0.0, 0.0

    def throw(self, start: Pose, target: Pose) -> None:
        seconds = max(abs(place_of(target) - place_of(start)), 1) / EMBER_SPEED
        self.pose = start
        self._velocity = (target.x - start.x) / seconds, (target.y - start.y) / seconds, (target.z - start.z) / seconds

    def update(self, dt: float, world: World, *, thrower: int) -> int | None:
        """Fly on, and return the number of the sprite that it has just hit, if any."""
        world.sprites["cstat"][self.sprite] = 0 if self.pose else INVISIBLE
        if not self.pose:
            return None
        hit = world.move(self.pose, [each * dt for each in self._velocity], radius=50, shot=True, ignore=thrower)
        put_sprite(world, self.sprite, self.pose)
        if not hit:
            return None
        self.pose = None
        return hit.sprite


class Robot(Figure):
    """`pose` is its feet. Once broken, it is put back together when the player is not looking."""

    def __init__(self, b: Builder, walk: list[int], beat: tuple[complex, complex]) -> None:
        start, end = beat
        super().__init__(b, walk, xy(start), step_length=90)
        self.ember = Ember(b, start)
        self.pose = Pose(start.real, start.imag, z=0, ang=ang_of(end - start))
        self.health = HEALTH
        self.since_hit = math.inf
        self._goals = cycle([end, start])
        self._goal = next(self._goals)
        self._aimed_seconds = 0.0

    @property
    def chest(self) -> Pose:
        return raised(self.pose, CHEST)

    def stand_in(self, world: World) -> None:
        """Take its height and sector from its sprite, which the builder has stood on the floor."""
        self.pose.z, self.pose.sector = world.sprites[["z", "sectnum"]][self.sprite].item()

    def take_hit(self) -> None:
        self.health -= 1
        self.since_hit = 0.0

    def update(self, dt: float, world: World, eye: Pose) -> None:
        self.since_hit += dt
        stunned = self.since_hit < STUN_SECONDS
        if self.health <= 0:
            if self.since_hit > REPAIR_SECONDS and not world.can_see(self.chest, eye):
                self.health = HEALTH
        elif not stunned:
            if self._notices(world, eye):
                self._attack(dt, eye)
            else:
                self._pace(dt, world)
        self.show(world, self.pose, cstat=SOLID if self.health > 0 else INVISIBLE, pal=STUNNED if stunned else 0)

    def _notices(self, world: World, eye: Pose) -> bool:
        """It sees only ahead, so it can be crept up on until it is hurt."""
        to_eye = (place_of(eye) - place_of(self.pose)) / self.pose.forward  # the real part is now how far ahead
        is_alert = to_eye.real > 0 or self.health < HEALTH
        return is_alert and abs(to_eye) < SIGHT and world.can_see(self.chest, eye)

    def _attack(self, dt: float, eye: Pose) -> None:
        self._turn_to(place_of(eye), dt)
        self._aimed_seconds += dt
        if self._aimed_seconds > AIM_SECONDS:
            self._aimed_seconds -= RELOAD_SECONDS
            self.ember.throw(self.chest, raised(eye, -150))

    def _pace(self, dt: float, world: World) -> None:
        if abs(self._goal - place_of(self.pose)) < 300:
            self._goal = next(self._goals)
        self._turn_to(self._goal, dt)
        bearing = cmath.phase((self._goal - place_of(self.pose)) / self.pose.forward)
        step = self.pose.forward * SPEED * dt * max(math.cos(bearing), 0)  # it stops to turn round
        world.move(self.pose, (step.real, step.imag, z_of(-20)), height=HEIGHT, step_height=288, ignore=self.sprite)
        self.walked += SPEED * dt

    def _turn_to(self, place: complex, dt: float) -> None:
        turn = ang_of((place - place_of(self.pose)) / self.pose.forward)
        self.pose.ang = (self.pose.ang + approach(0, turn, TURN_SPEED * dt)) % TURN
