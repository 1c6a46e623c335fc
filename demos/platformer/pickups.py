"""What the diver is glad to touch."""

import math

import renderer as rn

from .art import GLOW, PROPS
from .score import HEARTS
from .thing import Thing


class Pickup(Thing):
    def take(self) -> None:
        self.gone = True
        self.room.particles.twinkles.burst(9, (self.x, self.y))

    def shine(self, f: rn.Frame) -> None:
        f.light((self.x, self.y), 26, color="#ffb050", intensity=0.7, shadows=False)

    def show(self, f: rn.Frame, image: rn.Image) -> None:
        bob = round(2 * math.sin(self.room.clock * 3 + self.x / 20))
        f.sprite(image, (self.x - image.width // 2, self.y - image.height // 2 + bob), depth=GLOW)


class Valve(Pickup):
    def update(self, dt: float) -> None:
        if self.meets_hero(14, 18):
            self.take()
            self.room.score.valves += 1

    def render(self, f: rn.Frame) -> None:
        self.show(f, self.art.animations["valve"].at(self.room.clock + self.x / 200))


class Heart(Pickup):
    """It stays until it is needed."""

    def update(self, dt: float) -> None:
        if self.room.score.hearts < HEARTS and self.meets_hero(14, 14):
            self.take()
            self.room.score.hearts += 1

    def render(self, f: rn.Frame) -> None:
        self.show(f, self.art.frames["heart"][0])


class Beacon(Thing):
    """A checkpoint."""

    @property
    def lit(self) -> bool:
        return self.room.hero.checkpoint == self.placed.position

    def update(self, dt: float) -> None:
        if not self.lit and self.meets_hero(16, 160, rise=80):  # too tall to jump over
            self.room.hero.checkpoint = self.placed.position
            self.room.particles.twinkles.burst(16, (self.x, self.y - 32))

    def render(self, f: rn.Frame) -> None:
        frame = self.art.animations["beacon_lit" if self.lit else "beacon"].at(self.room.clock)
        f.sprite(frame, (self.x, self.y), depth=PROPS, anchor=(0.5, 1))

    def shine(self, f: rn.Frame) -> None:
        f.light(
            (self.x, self.y - 32),
            70 if self.lit else 36,
            color="#b0ff80" if self.lit else "#ff4040",
            intensity=0.6,
            shadows=False,
        )


class Exit(Thing):
    def update(self, dt: float) -> None:
        self.room.finished |= self.room.hero.overlaps(self.placed.rect)
