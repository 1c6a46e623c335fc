"""A moving platform."""

import renderer as rn
from renderer.play import Terrain

from ..art import ACTORS
from .base import MapEntity


class Lift(MapEntity):
    """Three one-way tiles of terrain that patrol a line, and carry whoever stands on them."""

    def setup(self) -> None:
        self.terrain = Terrain([[1, 1, 1]], 16, one_way=[1])
        self.context.terrain.append(self.terrain)
        self.update(0)

    def update(self, dt: float) -> None:
        self.patrol()
        self.terrain.position = self.position

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.animations["lift"].at(self.context.clock.seconds)
        f.sprite(image, self.position, depth=ACTORS)
