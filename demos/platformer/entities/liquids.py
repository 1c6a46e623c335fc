"""Pools, and what pours into them."""

from typing import NamedTuple

import renderer as rn
from renderer.play import Pool, Waterfall

from ..art import LIQUID
from .base import MapEntity
from .context import PoolState


class LiquidKind(NamedTuple):
    """How a liquid behaves."""

    deadly: bool = False
    wave_speed: float = 80
    fade: float = 3
    spray: float = 1


LIQUID_KINDS = {
    "water": LiquidKind(),
    "sea": LiquidKind(),
    "acid": LiquidKind(deadly=True, wave_speed=90, fade=2.5, spray=1.2),
    "lava": LiquidKind(deadly=True, wave_speed=30, fade=1.2, spray=0.45),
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
        self.state = PoolState(self.pool, deadly=self.kind.deadly)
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
        self.pool.render(f)
        if self.name == "lava" and self.context.quality.effects:
            area = self.pool.rect
            f.mask(self.context.art.haze, (area.x, area.y - 30), size=(area.width, 26), depth=LIQUID - 1)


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
        self.stream.render(f)
