"""Pools, and what pours into them."""

import numpy as np

import renderer as rn
from renderer.play import Pool, Waterfall

from .art import COLUMN, GLOW, LIQUID
from .thing import Thing

DEADLY = {"acid": (90, 2.5, 1.2), "lava": (30, 1.2, 0.45)}  # wave speed, seconds to fade, spray
PLAIN = {  # with no shader: the tint of the pool's picture, and the colour of what is in the air
    "water": ("#ffffffa8", "#a8ecf4b8"),
    "sea": ("#ffffffe0", "#f6dcb4"),
    "acid": ("white", "#c4ea58"),
    "lava": ("white", "#ff9830"),
}


class Basin(Thing):
    """One with a `rise` comes up that far, at `speed`, once the room's flood has begun."""

    def start(self) -> None:
        self.name = self.settings["liquid"]
        self.deadly = self.name in DEADLY
        self.rising = False
        wave_speed, fade, spray = DEADLY.get(self.name, (80, 3, 1))
        liquid, rect = self.art.liquids[self.name], self.placed.rect
        self.pool = Pool(liquid, rect, depth=LIQUID, wave_speed=wave_speed, fade=fade, spray=spray)
        if not self.deadly:
            self.room.water.append(self.pool)

    def update(self, dt: float) -> None:
        hero, (x, y, width, height) = self.room.hero, self.placed.rect
        rise = self.settings.get("rise", 0)
        risen = min(self.room.flooded_for * self.settings.get("speed", 0), rise)
        self.rising = 0 < risen < rise
        self.pool.rect = rn.Rect(x, y - risen, width, height + risen)
        if self.rising and self.deadly and self.beat < dt:
            self.room.view.shake(3)
        self.pool.update(dt, [hero.body])
        if self.deadly and self.pool.rect.contains((hero.body.x, hero.body.y - 6)):
            hero.perish()

    def render(self, f: rn.Frame) -> None:
        if self.room.quality.shaders:
            self.pool.render(f)
            if self.name == "lava" and self.room.quality.finery:
                area = self.pool.rect
                f.mask(self.art.haze, (area.x, area.y - 30), size=(area.width, 26), depth=LIQUID - 1)
            return
        # Strips of a picture ride the same springs, and squares stand in for the droplets.
        strips, (tint, spray) = self.art.columns[self.name], PLAIN[self.name]
        xs = np.arange(self.left, self.right, COLUMN)
        ys = self.pool.surface(xs) + 0.7 * np.sin(xs * 0.11 + f.time * 2.5)
        size = COLUMN, max(strips[0].height, self.pool.rect.height + 16)
        f.sprites(
            strips, np.array([xs, ys]).T, index=np.arange(len(xs)) % len(strips), size=size, depth=LIQUID, tint=tint
        )
        if len(self.pool.droplets):
            f.rects(self.pool.droplets, 2, depth=LIQUID, color=spray)


class Fall(Thing):
    def start(self) -> None:
        self.basin = self.room.basin_under(self.x)
        self.stream = Waterfall(self.basin.pool, (self.x, self.y), width=self.settings["width"], flowing=self.flowing)

    @property
    def flowing(self) -> bool:
        return self.basin.rising if self.settings.get("floods") else self.live

    def update(self, dt: float) -> None:
        self.stream.flowing = self.flowing
        self.stream.update(dt)
        if self.basin.deadly and self.meets_hero(16, 1000) and self.stream.touches(self.room.hero.body.rect):
            self.room.hero.hurt(self.x)

    def render(self, f: rn.Frame) -> None:
        if self.room.quality.shaders:
            self.stream.render(f)
        elif len(boxes := self.stream.boxes):
            image, tint = self.art.frames["stream"][0], PLAIN[self.basin.name][1]
            f.sprites(image, boxes[:, :2], size=boxes[:, 2:], depth=LIQUID, tint=tint)


class Sluice(Thing):
    """A wheel that begins the flood."""

    def update(self, dt: float) -> None:
        if not self.room.flooded_for and self.meets_hero(20, 20):
            self.room.begin_flood()
            self.room.particles.twinkles.burst(14, (self.x, self.y))

    def render(self, f: rn.Frame) -> None:
        angle = 360 * min(self.room.flooded_for, 2)
        f.sprite(self.art.frames["sluice"][0], (self.x + 0.5, self.y + 0.5), depth=GLOW, anchor=0.5, angle=angle)


class Tremor(Thing):
    """Going past it begins the flood."""

    def update(self, dt: float) -> None:
        if not self.room.flooded_for and self.room.hero.body.x > self.x and not self.room.hero.down:
            self.room.begin_flood()
