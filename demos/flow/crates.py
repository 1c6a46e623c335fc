"""Crates. Each is a `Platformer` that nobody steers, so it falls, floats and drifts."""

from collections.abc import Sequence

import renderer as rn
from renderer.play import Fluid, Platformer, Terrain, Tuning

SIDE = 16
MOST = 12

_BOBBING = Tuning(float_speed=80, swim_speed=110, swim_time=0.22, air_control=0.05, run_up_time=0.3, fall_gravity=0.7)


class Crates:
    """They stack, since each is also a terrain of one tile to the others."""

    def __init__(self, r: rn.Renderer, depth: float) -> None:
        self.bodies: list[Platformer] = []
        self._tiles: list[Terrain] = []
        self._image = r.load_image(rn.ASSETS / "liquids/crate.png")
        self._depth = depth

    def drop(self, position: complex, ground: Terrain) -> None:
        """Add one if there is room. With too many, the oldest goes."""
        body = Platformer((position.real, position.imag + SIDE / 2), (SIDE, SIDE), tuning=_BOBBING)
        if not any(terrain.overlaps(body.rect) for terrain in (ground, *self._tiles)):
            self.bodies = [*self.bodies, body][-MOST:]
            self._tiles = [*self._tiles, Terrain([[1]], SIDE, position=body.rect.position)][-MOST:]

    def clear(self) -> None:
        self.bodies = []
        self._tiles = []

    def update(self, dt: float, ground: Terrain, liquids: Sequence[Fluid]) -> None:
        for body, own in zip(self.bodies, self._tiles, strict=True):
            body.update(dt, [ground, *(tile for tile in self._tiles if tile is not own)], water=liquids)
            own.position = body.rect.position

    def render(self, f: rn.Frame) -> None:
        for body in self.bodies:
            f.sprite(self._image, (round(body.rect.x), round(body.rect.y)), depth=self._depth)
