"""Pools, what pours into them, and what makes them rise."""

from typing import NamedTuple

import numpy as np

import renderer as rn
from renderer.play import Pool, Waterfall

from ..art import GLOW, LIQUID, STRIP_WIDTH
from .base import MapEntity
from .context import Context, PoolState


class LiquidKind(NamedTuple):
    """How a liquid behaves, and its colours when it is drawn with no shader."""

    plain_tint: str
    plain_spray: str
    deadly: bool = False
    wave_speed: float = 80
    fade: float = 3
    spray: float = 1


LIQUID_KINDS = {
    "water": LiquidKind(plain_tint="#ffffffa8", plain_spray="#a8ecf4b8"),
    "sea": LiquidKind(plain_tint="#ffffffe0", plain_spray="#f6dcb4"),
    "acid": LiquidKind(plain_tint="white", plain_spray="#c4ea58", deadly=True, wave_speed=90, fade=2.5, spray=1.2),
    "lava": LiquidKind(plain_tint="white", plain_spray="#ff9830", deadly=True, wave_speed=30, fade=1.2, spray=0.45),
}


class Basin(MapEntity):
    """A pool of `liquid`. One with a `rise` comes up that far, at `speed`, once the room's flood has begun."""

    def setup(self) -> None:
        self.name = self.properties["liquid"]
        self.kind = LIQUID_KINDS[self.name]
        self.pool = Pool(
            self.context.art.liquids[self.name],
            self.placed.rect,
            depth=LIQUID,
            wave_speed=self.kind.wave_speed,
            fade=self.kind.fade,
            spray=self.kind.spray,
        )
        self.state = PoolState(self.pool, liquid_name=self.name, deadly=self.kind.deadly)
        self.context.pools.append(self.state)

    def update(self, dt: float) -> None:
        hero = self.context.hero
        self._rise_with_flood()
        if self.state.rising and self.kind.deadly and self.cycle_time < dt:  # once a second
            self.context.impacts.shake(3)
        self.pool.update(dt, [hero.body])
        knees = hero.body.x, hero.body.y - 6
        if self.kind.deadly and self.pool.rect.contains(knees):
            hero.die()

    def _rise_with_flood(self) -> None:
        limit = self.properties.get("rise", 0)
        risen = min(self.context.flood.seconds * self.properties.get("speed", 0), limit)
        self.state.rising = 0 < risen < limit
        x, y, width, height = self.placed.rect
        self.pool.rect = rn.Rect(x, y - risen, width, height + risen)

    def render(self, f: rn.Frame) -> None:
        quality = self.context.quality
        if not quality.shaders:
            self._render_plain(f)
            return
        self.pool.render(f)
        if self.name == "lava" and quality.effects:
            area = self.pool.rect
            f.mask(self.context.art.haze, (area.x, area.y - 30), size=(area.width, 26), depth=LIQUID - 1)

    def _render_plain(self, f: rn.Frame) -> None:
        """With no shader: strips of a picture ride the same waves, and squares stand in for the droplets."""
        strips = self.context.art.liquid_strips[self.name]
        xs = np.arange(self.left, self.right, STRIP_WIDTH)
        ys = self.pool.surface(xs) + 0.7 * np.sin(xs * 0.11 + f.time * 2.5)
        height = max(strips[0].height, self.pool.rect.height + 16)
        f.sprites(
            strips,
            np.column_stack([xs, ys]),
            index=np.arange(len(xs)) % len(strips),
            size=(STRIP_WIDTH, height),
            depth=LIQUID,
            tint=self.kind.plain_tint,
        )
        if len(self.pool.droplets):
            f.rects(self.pool.droplets, 2, depth=LIQUID, color=self.kind.plain_spray)


class Spout(MapEntity):
    """It pours into the pool below: while that rises if it has `floods`, and otherwise while it is active."""

    def setup(self) -> None:
        self.below = self.context.pool_under(self.x)
        self.stream = Waterfall(self.below.pool, self.position, width=self.properties["width"], flowing=self.flowing)

    @property
    def flowing(self) -> bool:
        return self.below.rising if self.properties.get("floods") else self.active

    def update(self, dt: float) -> None:
        self.stream.flowing = self.flowing
        self.stream.update(dt)
        hero = self.context.hero
        in_danger = self.below.deadly and self.touches_hero(width=16, height=1000)
        if in_danger and self.stream.touches(hero.body.rect):
            hero.hurt(from_x=self.x)

    def render(self, f: rn.Frame) -> None:
        if self.context.quality.shaders:
            self.stream.render(f)
            return
        boxes = self.stream.boxes
        if len(boxes):
            image = self.context.art.frames["stream"][0]
            tint = LIQUID_KINDS[self.below.liquid_name].plain_spray
            f.sprites(image, boxes[:, :2], size=boxes[:, 2:], depth=LIQUID, tint=tint)


class Sluice(MapEntity):
    """A wheel that begins the flood."""

    def update(self, dt: float) -> None:
        if not self.context.flood.begun and self.touches_hero(width=20, height=20):
            _begin_flood(self.context)
            self.context.particles.twinkles.burst(14, self.position)

    def render(self, f: rn.Frame) -> None:
        wheel = self.context.art.frames["sluice"][0]
        turns = min(self.context.flood.seconds, 2)
        f.sprite(wheel, (self.x + 0.5, self.y + 0.5), depth=GLOW, anchor=0.5, angle=360 * turns)


class FloodTrigger(MapEntity):
    """An unseen line. Going past it begins the flood."""

    def update(self, dt: float) -> None:
        hero = self.context.hero
        if not self.context.flood.begun and hero.body.x > self.x and not hero.dead:
            _begin_flood(self.context)


def _begin_flood(context: Context) -> None:
    context.flood.begin()
    context.impacts.blast(context.hero.body.rect.center, shake=6)
