"""The specimens that got out."""

import renderer as rn

from ..art import ACTORS, GLOW
from .base import MapEntity


class Crawler(MapEntity):
    """It paces a floor. Jumping on it bursts it."""

    def update(self, dt: float) -> None:
        self.patrol(eased=False)
        if not self.touches_hero(width=18, height=18, rise=9):
            return
        hero = self.context.hero
        stomped = hero.body.vy > 0 and hero.body.y < self.y - 8
        if stomped:
            hero.bounce()
            self._burst()
        else:
            hero.hurt(from_x=self.x)

    def _burst(self) -> None:
        self.removed = True
        self.context.particles.gore.burst(26, (self.x, self.y - 12))
        self.context.particles.dust.burst(6, (self.x, self.y - 6))
        self.context.impacts.blast((self.x, self.y - 10), shake=3)

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.animations["crawler"].at(self.cycle_time)
        returning = self.cycle_time > self.properties["period"] / 2
        f.sprite(image, self.position, depth=ACTORS, anchor=(0.5, 1), flip_x=returning)

    def render_lights(self, f: rn.Frame) -> None:
        f.light((self.x, self.y - 12), 30, color="#ff9080", intensity=0.35, shadows=False)


class Jelly(MapEntity):
    """It drifts through air and water alike, and stings from every side."""

    def update(self, dt: float) -> None:
        self.patrol()
        if self.touches_hero(width=13, height=18):
            self.context.hero.hurt(from_x=self.x)

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.animations["jelly"].at(self.cycle_time)
        f.sprite(image, self.position, depth=GLOW, anchor=(0.5, 0.375))

    def render_lights(self, f: rn.Frame) -> None:
        f.light(self.position, 60, color="#e070d8", intensity=0.9, shadows=False)
