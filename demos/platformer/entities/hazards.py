"""What hurts, and cannot be fought."""

import renderer as rn

from ..art import GLOW, LIQUID, PROPS
from .base import MapEntity


class Arc(MapEntity):
    """Lightning between a coil that stands and one that hangs."""

    WARNING_SECONDS = 0.35  # for which the coils spit before it strikes
    FLICKER = 0.5, 0.3, 0.6, 0.4, 0.35

    def setup(self) -> None:
        self.ends = self.placed.points
        (x, y), (to_x, to_y) = self.ends
        self.path = [(x + (to_x - x) * step / 16, y + (to_y - y) * step / 16) for step in range(17)]

    def update(self, dt: float) -> None:
        if not self.active:
            return
        hero = self.context.hero
        if any(hero.body.rect.contains(point) for point in self.path):
            hero.hurt(from_x=self.x)
        if self.cycle_time % 0.25 < dt:  # four times a second, from each end in turn
            end = self.ends[int(self.cycle_time * 4) % 2]
            self.context.particles.sparks.burst(3, end)

    def render(self, f: rn.Frame) -> None:
        coil = self.context.art.frames["coil"][0]
        about_to_strike = not self.active and self.properties["period"] - self.cycle_time < self.WARNING_SECONDS
        for (x, y), angle in zip(self.ends, (0, 180), strict=True):
            f.sprite(coil, (x, y), depth=PROPS, anchor=(0.5, 6 / 32), angle=angle)
            if about_to_strike:
                f.spark((x - 6, y), (x + 6, y), depth=GLOW, width=1, glow=5, jag=6, seed=angle)
        if self.active:
            start, end = self.ends
            f.spark(start, end, depth=GLOW, glow=8, jag=8, seed=int(self.placed.id))

    def render_lights(self, f: rn.Frame) -> None:
        if self.active:  # a spark lights only what is close
            middle = self.path[len(self.path) // 2]
            intensity = self.FLICKER[int(f.time * 15) % len(self.FLICKER)]
            f.light(middle, 110, color="#78c4ff", intensity=intensity, height=24)


class Shards(MapEntity):
    """Broken glass. The ground's tiles show it."""

    def update(self, dt: float) -> None:
        hero = self.context.hero
        if hero.overlaps(self.placed.rect):
            hero.hurt(from_x=self.placed.rect.center[0])

    def render_lights(self, f: rn.Frame) -> None:
        # It glints, as fair warning in the dark.
        f.light(self.placed.rect.center, 34, color="#c9f2cf", intensity=0.4, shadows=False)


class LavaBall(MapEntity):
    """A lump of lava that leaps along its line, and falls back."""

    FLIGHT_SECONDS = 1.2
    TRAIL = (0, 22), (0.04, 15), (0.08, 12), (0.13, 8)  # seconds behind, and size

    def setup(self) -> None:
        self.pool = self.context.pool_under(self.x).pool

    @property
    def airborne(self) -> bool:
        return self.y < self.pool.rect.y

    def y_at(self, cycle_time: float) -> float:
        """Where it is on a parabola, that far into its period."""
        (_, bottom), (_, top) = self.placed.points
        share = min(max(cycle_time / self.FLIGHT_SECONDS, 0), 1)
        return bottom + (top - bottom) * 4 * share * (1 - share)

    def update(self, dt: float) -> None:
        surface = self.pool.rect.y
        was_under = self.y > surface
        self.y = self.y_at(self.cycle_time)
        is_under = self.y > surface
        if was_under != is_under:
            self.pool.splash(self.x, 240 if is_under else -240)
        if self.touches_hero(width=9, height=9):
            self.context.hero.hurt(from_x=self.x)

    def render(self, f: rn.Frame) -> None:
        if not self.airborne:
            return
        for lag, size in self.TRAIL:
            position = self.x, self.y_at(self.cycle_time - lag)
            f.mask(self.pool.liquid, position, size=size, anchor=0.5, soft=True, depth=LIQUID)

    def render_lights(self, f: rn.Frame) -> None:
        if self.airborne:
            f.light(self.position, 64, color="#ff9030", shadows=False)
