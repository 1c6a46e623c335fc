"""The specimens that got out."""

import renderer as rn

from .art import ACTORS, GLOW
from .thing import Thing


class Crawler(Thing):
    """It paces a floor. Jumping on it bursts it."""

    def update(self, dt: float) -> None:
        self.shuttle(eased=False)
        if not self.meets_hero(18, 18, rise=9):
            return
        hero = self.room.hero
        if hero.body.vy > 0 and hero.body.y < self.y - 8:
            self.gone = True
            hero.bounce()
            self.room.particles.gore.burst(26, (self.x, self.y - 12))
            self.room.particles.dust.burst(6, (self.x, self.y - 6))
            self.room.blast((self.x, self.y - 10), 3)
        else:
            hero.hurt(self.x)

    def render(self, f: rn.Frame) -> None:
        frame, returning = self.art.animations["crawler"].at(self.beat), self.beat > self.settings["period"] / 2
        f.sprite(frame, (self.x, self.y), depth=ACTORS, anchor=(0.5, 1), flip_x=returning)

    def shine(self, f: rn.Frame) -> None:
        f.light((self.x, self.y - 12), 30, color="#ff9080", intensity=0.35, shadows=False)


class Jelly(Thing):
    """It drifts through air and water alike, and stings from every side."""

    def update(self, dt: float) -> None:
        self.shuttle()
        if self.meets_hero(13, 18):
            self.room.hero.hurt(self.x)

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.art.animations["jelly"].at(self.beat), (self.x, self.y), depth=GLOW, anchor=(0.5, 0.375))

    def shine(self, f: rn.Frame) -> None:
        f.light((self.x, self.y), 60, color="#e070d8", intensity=0.9, shadows=False)
