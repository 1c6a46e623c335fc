"""One room: its map, and the entities that the map's objects become."""

import renderer as rn
from renderer.play import Pool, Terrain

from .art import EFFECTS, GROUND, SIZE, VISTA, WALL, Art
from .controls import Controls
from .enemies import Crawler, Jelly
from .hazards import Arc, Gout, Shards
from .hero import Hero
from .lift import Lift
from .lighting import Lighting
from .liquids import Basin, Fall, Sluice, Tremor
from .particles import Particles
from .pickups import Beacon, Exit, Heart, Valve
from .quality import Quality
from .scenery import Cog, Lamp, Light, Silhouette, Vessel
from .score import Score
from .thing import Thing
from .view import View

# By their class in the map. Pools come first, since falls and gouts look for theirs.
THINGS: dict[str, type[Thing]] = {
    "pool": Basin, "waterfall": Fall, "gout": Gout, "lift": Lift, "arc": Arc, "shards": Shards, "crawler": Crawler,
    "jelly": Jelly, "valve": Valve, "heart": Heart, "beacon": Beacon, "exit": Exit, "vessel": Vessel, "lamp": Lamp,
    "light": Light, "cog": Cog, "silhouette": Silhouette, "sluice": Sluice, "tremor": Tremor,
}  # fmt: skip
NEAR = 340  # how far to either side things are awake
BLAST_SECONDS = 0.35


class Room:
    def __init__(self, art: Art, name: str, size: tuple[int, int], score: Score, quality: Quality) -> None:
        self.art, self.name, self.score, self.quality = art, name, score, quality
        self.level = level = art.levels[name]
        self.clock = 0.0
        self.flooded_for = 0.0  # seconds; 0 until the flood begins
        self.finished = False
        self._blast = (0.0, 0.0), -BLAST_SECONDS  # where and when the last one was
        self.terrain = [Terrain.from_layer(level.layer("Ground"))]
        self.water: list[Pool] = []
        self.hero = Hero(self, level.objects(type="start")[0].position)
        self.view = View(size, level.bounds, self.hero.body)
        self.particles = Particles(art, level.properties["motes"])
        self.lighting = Lighting(self)
        self.things: list[Thing] = []
        for kind, make in THINGS.items():
            self.things += [make(self, placed) for placed in level.objects(type=kind)]

    def basin_under(self, x: float) -> Basin:
        return next(each for each in self.things if isinstance(each, Basin) and each.x < x < each.pool.rect.right)

    def blast(self, center: tuple[float, float], shake: float) -> None:
        self._blast = center, self.clock
        self.view.shake(shake)

    def begin_flood(self) -> None:
        self.flooded_for = 1e-6
        self.blast(self.hero.body.rect.center, 6)

    def awake(self) -> list[Thing]:
        """By where the diver is, not the camera, so that play is the same at any size of picture."""
        middle = min(max(self.hero.body.x, SIZE[0] / 2), self.level.bounds.right - SIZE[0] / 2)
        left, right = middle - NEAR, middle + NEAR
        return [each for each in self.things if each.left < right and each.right > left and not each.gone]

    def update(self, dt: float, controls: Controls) -> None:
        self.clock += dt
        self.flooded_for += dt if self.flooded_for else 0
        for thing in self.awake():
            thing.update(dt)
        self.hero.update(dt, controls)
        self.particles.update(dt)
        self.lighting.update(dt)
        self.view.update(dt)

    def render(self, f: rn.Frame) -> None:
        self._render_vista(f)
        for name, depth in ("Wall", WALL), ("Ground", GROUND):
            if self.quality.shaders:
                f.level(self.level, layers=name, depth=depth)
            else:
                f.sprite(self.art.baked(self.level, self.level.layer(name)), (0, 0), depth=depth)
        view = f.view
        seen = [
            each for each in self.awake() if each.left - each.reach < view.right and each.right + each.reach > view.x
        ]
        f.render([*seen, self.hero, self.particles, self.lighting])
        if self.quality.shaders:
            self.particles.render_motes(f)
        if self.quality.finery:
            self._render_effects(f)

    def _render_effects(self, f: rn.Frame) -> None:
        center, when = self._blast
        if (age := self.clock - when) < BLAST_SECONDS:
            f.effect(self.art.shockwave.update(center=center, start=f.time - age), depth=EFFECTS)
        f.effect(self.art.bloom, depth=EFFECTS)
        if not self.level.properties.get("outdoors"):
            f.effect(self.art.vignette, depth=EFFECTS)

    def _render_vista(self, f: rn.Frame) -> None:
        if not self.quality.shaders:
            picture, view = self.art.vistas[self.name], f.view
            left, top = view.x - round(view.x / 4) % picture.width, view.y - (picture.height - SIZE[1]) // 2
            for x in left, left + picture.width:
                f.sprite(picture, (x, top), depth=VISTA)
            return
        layers = [layer for layer in self.level.layers if layer.parallax != (1, 1)]
        for layer in layers:
            layer.offset = round(self.clock * layer.properties.get("drift", 0)), layer.offset[1]
        f.level(self.level, layers=layers, depth=VISTA)
