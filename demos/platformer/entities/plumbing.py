"""What moves flowing liquid, and what it moves.

No puzzle can be spoilt: a wheel stays open, an inlet never runs dry, a crate cannot drift, and stone never melts.
"""

import numpy as np

import renderer as rn
from renderer.play import Platformer, Terrain, Tuning

from ..art import GROUND, LIQUID, PROPS, TILE
from .base import MapEntity


class Gate(MapEntity):
    """A wall, one tile wide, that rises by `lift` once its `wheel` is turned."""

    SPEED = 45

    def setup(self) -> None:
        self.terrain = Terrain([[1]], self.placed.rect.size, position=self.position)
        self.context.terrain.append(self.terrain)
        self.context.waterworks.add_wall(self.terrain)

    def update(self, dt: float) -> None:
        if self.properties["wheel"] in self.context.waterworks.turned_wheels:
            self.y = max(self.y - self.SPEED * dt, self.placed.rect.y - self.properties["lift"])
            self.terrain.position = self.position

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.context.art.frames["gate"][0], (self.x, round(self.y)), depth=GROUND - 1)


class Tank(MapEntity):
    """A rectangle that is full of water at the start."""

    def setup(self) -> None:
        self.context.waterworks.water.fill(self.placed.rect)


class Inlet(MapEntity):
    """Once its `wheel` is turned, it pours from the start of its line until the end is wet."""

    EASING = 8  # so that a wave at the end of the line does not chop the stream up
    CHECK_SECONDS = 0.1  # between looks at the water's level

    def setup(self) -> None:
        self.mouth, self.mark = self.placed.points
        self.wanted = False
        self.opening = 0.0  # from 0 to 1

    def update(self, dt: float) -> None:
        works = self.context.waterworks
        if self.cycle_time % self.CHECK_SECONDS < dt:
            self.wanted = self.properties["wheel"] in works.turned_wheels and not works.water.wet(self.mark)
        change = self.EASING * dt if self.wanted else -self.EASING * dt
        self.opening = min(max(self.opening + change, 0), 1)
        if self.opening:
            rate = self.properties["rate"] * self.opening  # square pixels a second
            works.pour(self.mouth, rate * dt)


class Crate(MapEntity):
    """A `Platformer` that nobody steers floats. Its lid is a one-way floor, so it can never trap the diver."""

    SIDE = 2 * TILE
    BOBBING = Tuning(float_speed=80, swim_speed=110, swim_time=0.12, fall_gravity=0.7)

    def setup(self) -> None:
        self.body = Platformer(self.position, (self.SIDE, self.SIDE), tuning=self.BOBBING)
        self.lid = Terrain([[1]], self.SIDE, position=self.body.rect.position, one_way=[1])
        self.context.terrain.append(self.lid)

    def update(self, dt: float) -> None:
        works = self.context.waterworks
        self.body.update(dt, works.flow.terrain, water=works.water)
        self.body.x = self.x  # it runs between guides
        self.lid.position = self.body.rect.position

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.frames["crate"][0]
        corner = round(self.body.rect.x), round(self.body.rect.y)
        f.sprite(image, corner, depth=PROPS)
        f.sprite(image, corner, depth=LIQUID + 1, tint="#ffffff90")  # the water alone would hide it


class LavaPit(MapEntity):
    """A rectangle of lava. Where water touches it, its top sets into stone that holds the water and the diver."""

    STONE = 8  # the side of one
    TOUCHES_TO_SET = 8  # so that a stray drop sets no stone
    COOLING_SECONDS = 2.5

    def setup(self) -> None:
        area = self.placed.rect
        count = int(area.width // self.STONE)
        self.crust = Terrain(np.zeros((1, count), int), self.STONE, position=area.position)
        self.touches = np.zeros(count, int)
        self.heat = np.ones(count)  # of each stone, from 1 to 0
        self.context.terrain.append(self.crust)
        self.context.waterworks.add_wall(self.crust)
        self.context.waterworks.lava.fill(area)

    def update(self, dt: float) -> None:
        works = self.context.waterworks
        hero = self.context.hero
        for x, y in works.flow.contacts(works.water, works.lava):
            self._quench(x, y)
        self.heat = np.maximum(self.heat - self.crust.cells[0] * dt / self.COOLING_SECONDS, 0)
        knees = hero.body.x, hero.body.y - 6
        if self.placed.rect.contains(knees):
            hero.die()

    def _quench(self, x: float, y: float) -> None:
        """Boil the water away at that point, and count it towards the stone of its column."""
        works = self.context.waterworks
        around = rn.Rect(x - 4, y - 4, 8, 8)
        works.water.drain(around)
        self.context.particles.steam.burst(1, (x, min(y, self.y)))
        if y < self.y:  # a splash of lava
            works.lava.drain(around)
        column = min(max(int((x - self.x) // self.STONE), 0), len(self.touches) - 1)
        self.touches[column] += 1
        if self.touches[column] == self.TOUCHES_TO_SET:
            self.crust.cells[0, column] = 1
            works.lava.drain((self.x + column * self.STONE, self.y - TILE, self.STONE, TILE + self.STONE))
            self.context.art.sounds.play("steam", volume=0.15, pitch=0.8 + column % 5 / 10)

    def render(self, f: rn.Frame) -> None:
        columns = np.flatnonzero(self.crust.cells[0])
        corners = np.column_stack([self.x + columns * self.STONE, np.full(len(columns), self.y)])
        stones = self.context.art.frames["crust"]  # from cold to hot
        glow = np.ceil(self.heat[columns] * (len(stones) // 2 - 1)).astype(int)
        f.sprites(stones, corners, index=2 * glow + columns % 2, depth=GROUND - 1)
