"""The diver."""

from functools import partial
from typing import TYPE_CHECKING

import renderer as rn
from renderer.play import Platformer

from .art import GLOW, HERO
from .controls import Controls
from .score import HEARTS

if TYPE_CHECKING:
    from .room import Room

MERCY, STUN, DOWN = 1.4, 0.3, 0.9  # seconds: unhurtable after a hit, helpless after it, and out after the last


class Hero:
    def __init__(self, room: "Room", start: tuple[float, float]) -> None:
        self.room = room
        self.body = Platformer(start, (10, 22))
        self.checkpoint = start
        self.down = 0.0  # seconds until it is back at the checkpoint
        self.waving = False
        self._mercy = self._squash = self._stride = 0.0

    @property
    def stunned(self) -> bool:
        return bool(self.down) or self._mercy > MERCY - STUN

    def overlaps(self, rect: rn.Rect) -> bool:
        return not self.down and self.body.rect.overlaps(rect)

    def bounce(self) -> None:
        self.body.vy = -290

    def hurt(self, from_x: float) -> None:
        if self._mercy or self.down:
            return
        self.room.score.hearts -= 1
        self._mercy = MERCY
        self.body.vx, self.body.vy = 190 if self.body.x > from_x else -190, -240
        self.room.particles.sparks.burst(12, self.body.rect.center)
        self.room.blast(self.body.rect.center, 4)
        if not self.room.score.hearts:
            self.perish()

    def perish(self) -> None:
        if not self.down:
            self.down = DOWN
            self.room.score.hearts = 0
            self.room.score.mishaps += 1
            self.room.particles.dust.burst(14, self.body.rect.center)
            self.room.blast(self.body.rect.center, 7)

    def update(self, dt: float, controls: Controls) -> None:
        self._mercy = max(self._mercy - dt, 0)
        self._squash *= 1 - 8 * dt
        if self.down:
            self.down = max(self.down - dt, 0)
            if not self.down:
                self._come_back()
            return
        body, falling = self.body, self.body.vy
        move, jump, up, down = Controls() if self.stunned else controls
        body.update(dt, self.room.terrain, water=self.room.water, move=move, jump=jump, up=up, down=down)
        if not body.swimming:
            self._kick_up_dust(dt, falling)

    def _kick_up_dust(self, dt: float, falling: float) -> None:
        body, dust = self.body, self.room.particles.dust
        self._stride += abs(body.vx) * dt if body.ground else 0
        if body.jumped:
            self._squash = -0.2
            dust.burst(3, body.position)
        elif body.landed and falling > 100:
            self._squash = falling / 1400
            dust.burst(int(falling / 60), body.position)
        elif self._stride > 30:
            self._stride = 0
            dust.burst(1, (body.x - 4 * body.facing, body.y - 1))

    def _come_back(self) -> None:
        self.body.place(self.checkpoint)
        self.room.score.hearts, self._mercy = HEARTS, MERCY - STUN
        self.room.flooded_for = 0
        self.room.view.cut()

    @property
    def pose(self) -> str:
        body = self.body
        if self.stunned:
            return "hurt"
        if body.swimming:
            return "swim"
        if body.vy:
            return "jump" if body.vy < 0 else "fall"
        return "run" if abs(body.vx) > 10 else "wave" if self.waving else "idle"

    def render(self, f: rn.Frame) -> None:
        body, art, blink = self.body, self.room.art, int((self.down or self._mercy) * 16) % 2
        draw = partial(
            f.sprite,
            art.animations[self.pose].at(self.room.clock),
            (round(body.x) - 4 * body.facing * body.swimming, round(body.y) + 1),  # a swimmer's head leads its box
            anchor=(0.5, 1),
            scale=(1 + self._squash, 1 - self._squash) if abs(self._squash) > 0.06 else 1,
            flip_x=body.facing < 0,
            material=art.flash if blink and self.stunned else None,
        )
        draw(depth=HERO, tint="#ffffff70" if blink and not self.stunned else "white")
        if body.swimming and not blink:
            draw(depth=GLOW, tint="#d8ecffd0")  # the water alone would hide it
