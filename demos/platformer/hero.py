"""The diver."""

from collections.abc import Sequence
from typing import NamedTuple

import renderer as rn
from renderer.play import Platformer, Terrain

from .art import HERO, LIGHT, Art

STAND, RUN, RISE, FALL, SWIM = (0, 1), (2, 3, 4, 5, 6, 7), (8,), (9,), (10, 11, 12, 13)
SHOCK_SECONDS = 0.5


class Controls(NamedTuple):
    move: int = 0
    jump: bool = False
    up: bool = False
    down: bool = False

    @staticmethod
    def from_keys(input: rn.Input) -> "Controls":
        move = input.held("right", "d") - input.held("left", "a")
        return Controls(move, input.held("space", "z"), input.held("up", "w"), input.held("down", "s"))


class Hero:
    def __init__(self, art: Art, start: tuple[float, float]) -> None:
        self.art = art
        self.body = Platformer(start, (10, 20))
        self.checkpoint = start
        self.shocked = 0.0  # seconds until it is back at the checkpoint
        self.squash = 0.0

    def update(self, dt: float, controls: Controls, terrain: Sequence[Terrain], water: Sequence[rn.Rect]) -> None:
        if self.shocked:
            self.shocked = max(self.shocked - dt, 0)
            if not self.shocked:
                self.body.place(self.checkpoint)
            return
        falling = self.body.vy
        self.body.update(dt, terrain, water=water, **controls._asdict())
        self.squash *= 0.001**dt
        if self.body.jumped:
            self.squash = -0.2
        elif self.body.landed:
            self.squash = falling / 1400

    def shock(self) -> None:
        self.shocked = self.shocked or SHOCK_SECONDS

    def render(self, f: rn.Frame) -> None:
        body = self.body
        frames: tuple[int, ...]
        if body.swimming:
            frames, rate = SWIM, 6
        elif body.ground or not body.vy:
            frames, rate = (RUN, 14) if abs(body.vx) > 10 else (STAND, 2)
        else:
            frames, rate = RISE if body.vy < 0 else FALL, 0
        f.sprite(
            self.art.diver[frames[int(f.time * rate) % len(frames)]],
            (round(body.x), round(body.y) + 1),
            depth=HERO,
            anchor=(0.5, 1),
            scale=(1 + self.squash, 1 - self.squash) if abs(self.squash) > 0.04 else 1,
            flip_x=body.facing < 0,
            material=self.art.flash if int(self.shocked * 20) % 2 else None,
        )
        visor = body.x + 3 * body.facing, body.y - 16
        f.sprite(self.art.glow, visor, depth=LIGHT, size=36, anchor=0.5, tint="#6fe3f038", blend="add")
