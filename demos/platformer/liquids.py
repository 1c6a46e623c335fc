"""Pools, and what pours into them."""

import numpy as np

import renderer as rn
from renderer.play import Pool, Waterfall

from .art import COLUMN, LIQUID
from .thing import Thing

DEADLY = {"acid": (90, 2.5, 1.2), "lava": (30, 1.2, 0.45)}  # wave speed, seconds to fade, spray
PLAIN = {  # with no shader: the tint of the pool's picture, and the colour of what is in the air
    "water": ("#ffffffa8", "#a8ecf4b8"),
    "sea": ("#ffffffe0", "#f6dcb4"),
    "acid": ("white", "#c4ea58"),
    "lava": ("white", "#f5ae45"),
}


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
        if self.room.quality.shaders:
            self.pool.render(f)
            return
        # Strips of a picture ride the same springs, and squares stand in for the droplets.
        strips, (tint, spray) = self.art.columns[self.name], PLAIN[self.name]
        xs = np.arange(self.left, self.right, COLUMN)
        ys = self.pool.surface(xs) + 0.7 * np.sin(xs * 0.11 + f.time * 2.5)
        f.sprites(strips, np.array([xs, ys]).T, index=np.arange(len(xs)) % len(strips), depth=LIQUID, tint=tint)
        if len(self.pool.droplets):
            f.rects(self.pool.droplets, 2, depth=LIQUID, color=spray)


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
        if self.room.quality.shaders:
            self.stream.render(f)
        elif len(boxes := self.stream.boxes):
            image, tint = self.art.frames["stream"][0], PLAIN[self.basin.name][1]
            f.sprites(image, boxes[:, :2], size=boxes[:, 2:], depth=LIQUID, tint=tint)
