"""The entities that the level's objects become."""

import math

import numpy as np

import renderer as rn
from renderer.play import Terrain

from .art import GLASS, GROUND, JAR_LIQUID, LIGHT, SPECIMENS, Art


class Vessel:
    """A jar or a flask: a sprite, and a mask in the shape of its inside at a slightly lower depth."""

    def __init__(self, art: Art, placed: rn.LevelObject) -> None:
        self.position = placed.position
        self.glass, self.inside = art.vessels[placed.type]
        self.liquid = art.liquids[placed.properties["liquid"]]
        self.specimen = art.specimens[placed.properties["specimen"]] if placed.type == "jar" else None

    def render(self, f: rn.Frame) -> None:
        x, y = self.position
        if self.specimen:
            f.sprite(self.specimen, (x, y - 11 + math.sin(f.time * 1.5 + x) * 1.4), depth=SPECIMENS, anchor=0.5)
        fill = 0.72 if self.specimen else 0.5
        f.mask(self.liquid, (x, y), image=self.inside, depth=JAR_LIQUID, anchor=(0.5, 1), fill=fill)
        f.sprite(self.glass, (x, y), depth=GLASS, anchor=(0.5, 1))


class Lamp:
    def __init__(self, art: Art, placed: rn.LevelObject) -> None:
        self.art, self.position = art, placed.position

    def render(self, f: rn.Frame) -> None:
        f.sprite(
            self.art.beam, self.position, depth=LIGHT, size=(130, 150), anchor=(0.5, 0), tint="#f5ae4548", blend="add"
        )
        f.sprite(self.art.glow, self.position, depth=LIGHT, size=44, anchor=0.5, tint="#ffe9a890", blend="add")


class Arc:
    """Lightning between a coil that stands and one that hangs. It is live for `on` seconds, then rests for `off`."""

    def __init__(self, art: Art, placed: rn.LevelObject) -> None:
        self.art, self.seed = art, int(placed.id)
        self.ends = np.array(placed.points)
        self.on, self.off = placed.properties["on"], placed.properties["off"]
        self.clock = 0.0

    @property
    def live(self) -> bool:
        return bool(self.clock < self.on)

    def update(self, dt: float) -> None:
        self.clock = (self.clock + dt) % (self.on + self.off)

    def touches(self, rect: rn.Rect) -> bool:
        return self.live and any(rect.contains(point) for point in np.linspace(self.ends[0], self.ends[1], 32))

    def render(self, f: rn.Frame) -> None:
        f.sprites(self.art.coil, self.ends, depth=GLASS, anchor=(0.5, 5 / 28), angle=np.array([0, 180]))
        if self.live:
            f.spark(self.ends[0], self.ends[1], depth=LIGHT, seed=self.seed)
        if self.live or self.on + self.off - self.clock < 0.3:  # the tips warn before it strikes
            size = 46 + 8 * math.sin(f.time * 50)
            f.sprites(self.art.glow, self.ends, depth=LIGHT, size=size, anchor=0.5, tint="#78c4ffa0", blend="add")


class Lift:
    """A tilemap of three tiles that goes back and forth."""

    def __init__(self, tileset: rn.Tileset, placed: rn.LevelObject) -> None:
        self.tilemap = rn.Tilemap(tileset, [tileset.find("one_way")])
        self.start, self.end = np.array(placed.points)
        self.terrain = Terrain.from_tilemap(self.tilemap, position=self.start)
        self.seconds = placed.properties["seconds"]
        self.clock, self.progress = -1.2, 0.0

    def update(self, dt: float) -> None:
        self.clock += dt
        self.progress = 0.5 - 0.5 * math.cos(self.clock / self.seconds * math.pi)
        self.terrain.position = np.rint(self.start + (self.end - self.start) * self.progress)

    def render(self, f: rn.Frame) -> None:
        f.tilemap(self.tilemap, self.terrain.position, depth=GROUND)
