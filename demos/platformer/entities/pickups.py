"""What the diver is glad to touch."""

import math

import renderer as rn

from ..art import GLOW, PROPS
from ..score import HEARTS
from .base import MapEntity


class Pickup(MapEntity):
    """Something that bobs and glows until it is collected."""

    def collect(self) -> None:
        self.removed = True
        self.context.particles.twinkles.burst(9, self.position)
        self.context.art.sounds.play("pickup", volume=0.3)

    def render_bobbing(self, f: rn.Frame, image: rn.Image) -> None:
        bob = round(2 * math.sin(self.context.clock.seconds * 3 + self.x / 20))
        corner = self.x - image.width // 2, self.y - image.height // 2 + bob
        f.sprite(image, corner, depth=GLOW)

    def render_lights(self, f: rn.Frame) -> None:
        f.light(self.position, 26, color="#ffb050", intensity=0.7, shadows=False)


class Valve(Pickup):
    """A radio valve, which counts towards the score."""

    def update(self, dt: float) -> None:
        if self.touches_hero(width=14, height=18):
            self.collect()
            self.context.score.valves += 1

    def render(self, f: rn.Frame) -> None:
        time = self.context.clock.seconds + self.x / 200  # so that neighbours glint in turn
        self.render_bobbing(f, self.context.art.animations["valve"].at(time))


class Heart(Pickup):
    """It gives back a heart, and stays until one is needed."""

    def update(self, dt: float) -> None:
        score = self.context.score
        if score.hearts < HEARTS and self.touches_hero(width=14, height=14):
            self.collect()
            score.hearts += 1

    def render(self, f: rn.Frame) -> None:
        self.render_bobbing(f, self.context.art.frames["heart"][0])


class Beacon(MapEntity):
    """A checkpoint."""

    @property
    def lit(self) -> bool:
        return self.context.hero.checkpoint == self.position

    def update(self, dt: float) -> None:
        if not self.lit and self.touches_hero(width=16, height=160, rise=80):  # too tall to jump over
            self.context.hero.checkpoint = self.position
            self.context.particles.twinkles.burst(16, (self.x, self.y - 32))
            self.context.art.sounds.play("chime")

    def render(self, f: rn.Frame) -> None:
        animation = self.context.art.animations["beacon_lit" if self.lit else "beacon"]
        f.sprite(animation.at(self.context.clock.seconds), self.position, depth=PROPS, anchor=(0.5, 1))

    def render_lights(self, f: rn.Frame) -> None:
        radius = 70 if self.lit else 36
        color = "#b0ff80" if self.lit else "#ff4040"
        f.light((self.x, self.y - 32), radius, color=color, intensity=0.6, shadows=False)


class Exit(MapEntity):
    """The way to the next room. The wall's tiles show its door."""

    def update(self, dt: float) -> None:
        if self.context.hero.overlaps(self.placed.rect):
            self.context.finish_room()
