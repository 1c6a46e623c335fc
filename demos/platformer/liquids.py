"""Pools, and what pours into them."""

import renderer as rn
from renderer.play import Pool, Waterfall

from .art import LIQUID
from .thing import Thing

DEADLY = {"acid": (90, 2.5, 1.2), "lava": (30, 1.2, 0.45)}  # wave speed, seconds to fade, spray


class Basin(Thing):
    def start(self) -> None:
        self.name = self.settings["liquid"]
        self.deadly = self.name in DEADLY
        wave_speed, fade, spray = DEADLY.get(self.name, (80, 3, 1))
        liquid, rect = self.art.liquids[self.name], self.placed.rect
        self.pool = Pool(liquid, rect, depth=LIQUID, wave_speed=wave_speed, fade=fade, spray=spray)
        if not self.deadly:
            self.room.water.append(rect)

    def update(self, dt: float) -> None:
        hero = self.room.hero
        self.pool.update(dt, [hero.body])
        if self.deadly and self.pool.rect.contains((hero.body.x, hero.body.y - 6)):
            hero.perish()

    def render(self, f: rn.Frame) -> None:
        self.pool.liquid = (self.art.liquids if self.room.quality.pools else self.art.plain_liquids)[self.name]
        self.pool.render(f)


class Fall(Thing):
    def start(self) -> None:
        self.basin = self.room.basin_under(self.x)
        self.stream = Waterfall(self.basin.pool, (self.x, self.y), width=self.settings["width"])

    def update(self, dt: float) -> None:
        self.stream.flowing = self.live
        self.stream.update(dt)
        if self.basin.deadly and self.meets_hero(16, 1000) and self.stream.touches(self.room.hero.body.rect):
            self.room.hero.hurt(self.x)

    def render(self, f: rn.Frame) -> None:
        self.stream.render(f)
