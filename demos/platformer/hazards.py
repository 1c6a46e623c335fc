"""What hurts, and cannot be fought."""

import renderer as rn

from .art import GLOW, LIQUID, PROPS
from .thing import Thing

WARNING = 0.35  # seconds for which a coil spits before it strikes


class Arc(Thing):
    """Lightning between a coil that stands and one that hangs."""

    def start(self) -> None:
        self.ends = (x, y), (to_x, to_y) = self.placed.points
        self.path = [(x + (to_x - x) * step / 16, y + (to_y - y) * step / 16) for step in range(17)]

    def update(self, dt: float) -> None:
        hero = self.room.hero
        if self.live and any(map(hero.body.rect.contains, self.path)):
            hero.hurt(self.x)
        if self.live and self.beat % 0.25 < dt:
            self.room.particles.sparks.burst(3, self.ends[int(self.beat * 4) % 2])

    def render(self, f: rn.Frame) -> None:
        for (x, y), angle in zip(self.ends, (0, 180), strict=True):
            f.sprite(self.art.frames["coil"][0], (x, y), depth=PROPS, anchor=(0.5, 6 / 32), angle=angle)
            if not self.live and self.settings["period"] - self.beat < WARNING:
                f.spark((x - 6, y), (x + 6, y), depth=GLOW, width=1, glow=5, jag=6, seed=angle)
        if self.live:
            f.spark(*self.ends, depth=GLOW, glow=8, jag=8, seed=int(self.placed.id))

    def shine(self, f: rn.Frame) -> None:
        if self.live:  # a spark lights only what is close
            flicker = (0.5, 0.3, 0.6, 0.4, 0.35)[int(f.time * 15) % 5]
            f.light(self.path[len(self.path) // 2], 110, color="#78c4ff", intensity=flicker, height=24)


class Shards(Thing):
    """Broken glass. The ground's tiles show it."""

    def update(self, dt: float) -> None:
        if self.room.hero.overlaps(self.placed.rect):
            self.room.hero.hurt(self.placed.rect.center[0])

    def shine(self, f: rn.Frame) -> None:
        f.light(self.placed.rect.center, 34, color="#c9f2cf", intensity=0.4, shadows=False)  # fair warning, in the dark


class Gout(Thing):
    """A lump of lava that leaps along its line, and falls back."""

    FLIGHT = 1.2

    def start(self) -> None:
        self.pool = self.room.basin_under(self.x).pool

    def height_at(self, beat: float) -> float:
        (_, bottom), (_, top) = self.placed.points
        share = min(max(beat / self.FLIGHT, 0), 1)
        return bottom + (top - bottom) * 4 * share * (1 - share)

    def update(self, dt: float) -> None:
        was_under, self.y = self.y > self.pool.rect.y, self.height_at(self.beat)
        if was_under != (self.y > self.pool.rect.y):
            self.pool.splash(self.x, -240 if was_under else 240)
        if self.meets_hero(9, 9):
            self.room.hero.hurt(self.x)

    def render(self, f: rn.Frame) -> None:
        if self.y < self.pool.rect.y:
            for lag, size in (0, 22), (0.04, 15), (0.08, 12), (0.13, 8):
                place = self.x, self.height_at(self.beat - lag)
                if self.room.quality.shaders:
                    f.mask(self.pool.liquid, place, size=size, anchor=0.5, soft=True, depth=LIQUID)
                else:
                    f.sprite(
                        self.art.frames["puff"][1],
                        place,
                        size=size * 0.7,
                        anchor=0.5,
                        tint="#ffc060",
                        blend="add",
                        depth=LIQUID,
                    )

    def shine(self, f: rn.Frame) -> None:
        if self.y < self.pool.rect.y:
            f.light((self.x, self.y), 64, color="#ff9030", shadows=False)
