"""The diver."""

from functools import partial

import renderer as rn
from renderer.play import Fluid, Platformer, Pool, Terrain

from ..art import GLOW, HERO, Art
from ..clock import Clock
from ..controls import Controls
from ..impacts import Impacts
from ..particles import Particles
from ..score import HEARTS, Score

INVULNERABLE_SECONDS = 1.4  # after a hit
STUN_SECONDS = 0.3  # the first part of that, with no control
RESPAWN_SECONDS = 0.9
SPLASH_SPEED = 60  # a fall into water that is slower makes no sound


class Hero:
    """A `Platformer` body with hearts and animations. The `Context` holds it, so it cannot be given one."""

    def __init__(
        self,
        start: tuple[float, float],
        *,
        art: Art,
        clock: Clock,
        score: Score,
        particles: Particles,
        impacts: Impacts,
    ) -> None:
        self._art = art
        self._clock = clock
        self._score = score
        self._particles = particles
        self._impacts = impacts
        self.body = Platformer(start, (10, 22))
        self.checkpoint = start
        self.respawn_in = 0.0  # seconds; 0 while alive
        self.respawned = False  # in the last update
        self.waving = False
        self._invulnerable_for = 0.0
        self._squash = 0.0  # above 0 it is wide and short, and below 0 thin and tall
        self._stride = 0.0  # pixels run since the last puff of dust

    @property
    def dead(self) -> bool:
        return self.respawn_in > 0

    @property
    def stunned(self) -> bool:
        return self.dead or self._invulnerable_for > INVULNERABLE_SECONDS - STUN_SECONDS

    def overlaps(self, rect: rn.Rect) -> bool:
        """A dead diver touches nothing."""
        return not self.dead and self.body.rect.overlaps(rect)

    def bounce(self) -> None:
        self.body.vy = -290
        self._art.sounds.play("jump", pitch=0.7)

    def hurt(self, from_x: float) -> None:
        """Lose a heart, and be thrown away from `from_x`."""
        if self._invulnerable_for or self.dead:
            return
        self._score.hearts -= 1
        self._invulnerable_for = INVULNERABLE_SECONDS
        self.body.vx = 190 if self.body.x > from_x else -190
        self.body.vy = -240
        self._particles.sparks.burst(12, self.body.rect.center)
        self._impacts.blast(self.body.rect.center, shake=4)
        self._art.sounds.play("hurt")
        if not self._score.hearts:
            self.die()

    def die(self) -> None:
        if self.dead:
            return
        self.respawn_in = RESPAWN_SECONDS
        self._score.hearts = 0
        self._score.mishaps += 1
        self._particles.dust.burst(14, self.body.rect.center)
        self._impacts.blast(self.body.rect.center, shake=7)
        self._art.sounds.play("hurt", pitch=0.6)

    def update(self, dt: float, controls: Controls, *, terrain: list[Terrain], water: list[Pool | Fluid]) -> None:
        self.respawned = False
        self._invulnerable_for = max(self._invulnerable_for - dt, 0)
        self._squash *= 1 - 8 * dt
        if self.dead:
            self.respawn_in = max(self.respawn_in - dt, 0)
            if not self.dead:
                self._respawn()
            return
        fall_speed = self.body.vy  # a landing is about to zero it
        was_swimming = self.body.swimming
        move, jump, up, down = Controls() if self.stunned else controls
        self.body.update(dt, terrain, water=water, move=move, jump=jump, up=up, down=down)
        if self.body.jumped:
            self._art.sounds.play("jump", volume=0.3)
        if not self.body.swimming:
            self._kick_up_dust(dt, fall_speed)
        elif not was_swimming and fall_speed > SPLASH_SPEED:
            self._art.sounds.play("splash")

    def _kick_up_dust(self, dt: float, fall_speed: float) -> None:
        body = self.body
        dust = self._particles.dust
        if body.ground:
            self._stride += abs(body.vx) * dt
        if body.jumped:
            self._squash = -0.2
            dust.burst(3, body.position)
        elif body.landed and fall_speed > 100:
            self._squash = fall_speed / 1400
            dust.burst(int(fall_speed / 60), body.position)
        elif self._stride > 30:
            self._stride = 0
            dust.burst(1, (body.x - 4 * body.facing, body.y - 1))

    def _respawn(self) -> None:
        self.body.place(self.checkpoint)
        self._score.hearts = HEARTS
        self._invulnerable_for = INVULNERABLE_SECONDS - STUN_SECONDS
        self.respawned = True

    @property
    def pose(self) -> str:
        """The name of the animation to show."""
        body = self.body
        if self.stunned:
            return "hurt"
        if body.climbing:
            return "climb"
        if body.swimming:
            return "swim"
        if body.vy:
            return "jump" if body.vy < 0 else "fall"
        if abs(body.vx) > 10:
            return "run"
        return "wave" if self.waving else "idle"

    def _feet_y(self) -> float:
        """On a slope the box rests on one corner, and the ground under its middle is a little lower."""
        body = self.body
        hit = body.ground.ray((body.x, body.y - 1), (body.x, body.y + 4)) if body.ground else None
        return hit.position[1] if hit else body.y

    def render(self, f: rn.Frame) -> None:
        body = self.body
        # A climber's limbs move with its height, so they rest when it does.
        seconds = body.y / body.tuning.climb_speed if body.climbing else self._clock.seconds
        image = self._art.animations[self.pose].at(seconds)
        blink = int((self.respawn_in or self._invulnerable_for) * 16) % 2
        x = round(body.x)
        if body.swimming:
            x -= 4 * body.facing  # a swimmer's head leads its box
        draw = partial(
            f.sprite,
            image,
            (x, round(self._feet_y()) + 1),
            anchor=(0.5, 1),
            scale=(1 + self._squash, 1 - self._squash) if abs(self._squash) > 0.06 else 1,
            flip_x=body.facing < 0,
            material=self._art.flash if blink and self.stunned else None,
        )
        draw(depth=HERO, tint="#ffffff70" if blink and not self.stunned else "white")
        if body.swimming and not blink:
            draw(depth=GLOW, tint="#d8ecffd0")  # the water alone would hide it
