"""A moving platform."""

import renderer as rn
from renderer.play import Terrain

from .art import ACTORS
from .thing import Thing


class Lift(Thing):
    def start(self) -> None:
        self.terrain = Terrain([[1, 1, 1]], 16, one_way=[1])
        self.room.terrain.append(self.terrain)
        self.update(0)

    def update(self, dt: float) -> None:
        self.shuttle()
        self.terrain.position = self.x, self.y

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.art.animations["lift"].at(self.room.clock), (self.x, self.y), depth=ACTORS)
