"""What the diver does to set liquid moving."""

import renderer as rn

from ..art import GLOW, PROPS
from .base import MapEntity
from .context import Context


class Wheel(MapEntity):
    """A touch turns it. That opens each gate and inlet whose `wheel` property is the same as its own."""

    SPIN_SECONDS = 1.5

    def setup(self) -> None:
        self.spun_for = 0.0

    @property
    def turned(self) -> bool:
        return self.properties["wheel"] in self.context.waterworks.turned_wheels

    def turn(self) -> None:
        self.context.waterworks.turned_wheels.add(self.properties["wheel"])
        self.context.impacts.shake(4)
        self.context.art.sounds.play("wheel")

    def update(self, dt: float) -> None:
        self.spun_for = min(self.spun_for + dt, self.SPIN_SECONDS) if self.turned else 0.0
        if not self.turned and self.touches_hero(width=20, height=20):
            self.turn()
            self.context.particles.twinkles.burst(14, self.position)

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.frames["sluice"][0]
        depth = PROPS if self.turned else GLOW
        f.sprite(image, (self.x + 0.5, self.y + 0.5), depth=depth, anchor=0.5, angle=360 * self.spun_for)

    def render_lights(self, f: rn.Frame) -> None:
        if not self.turned:
            f.light(self.position, 44, color="#ffb050", intensity=0.7, shadows=False)


class FloodWheel(Wheel):
    """A wheel that begins the room's flood, in which pools rise."""

    @property
    def turned(self) -> bool:
        return self.context.flood.begun

    def turn(self) -> None:
        _begin_flood(self.context)


class FloodTrigger(MapEntity):
    """An unseen line. Going past it begins the flood."""

    def update(self, dt: float) -> None:
        hero = self.context.hero
        if not self.context.flood.begun and hero.body.x > self.x and not hero.dead:
            _begin_flood(self.context)


def _begin_flood(context: Context) -> None:
    context.flood.begin()
    context.impacts.blast(context.hero.body.rect.center, shake=6)
    context.art.sounds.play("wheel", pitch=0.7)
