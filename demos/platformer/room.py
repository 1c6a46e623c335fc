"""One room: its map, the diver, and the entities that the map's objects become."""

import renderer as rn
from renderer.play import Fluid, Pool, Terrain

from .art import BACKDROP, EFFECTS, GROUND, SIZE, WALL, Art
from .camera import ChaseCamera
from .clock import Clock
from .controls import Controls
from .dialogue import Dialogue
from .entities import Context, Flood, Hero, MapEntity, spawn_all
from .impacts import Impacts
from .lighting import RoomLighting
from .particles import Particles
from .quality import Quality
from .score import Score
from .waterworks import Waterworks

AWAKE_DISTANCE = 340  # pixels to either side, within which entities and flowing liquid are updated
SOLID_LAYERS = "Ground", "Shapes"  # of tiles, and of slopes and ladders


class Room:
    """It makes the parts of a room, and updates and draws them in order. None of them refers back to it."""

    def __init__(self, name: str, *, art: Art, size: tuple[int, int], score: Score, quality: Quality) -> None:
        self.name = name
        self.art = art
        self.quality = quality
        self.level = art.levels[name]
        self.finished = False
        self.clock = Clock()
        self.flood = Flood()
        self.impacts = Impacts(art, self.clock)
        self.particles = Particles(art, mote_color=self.level.properties["motes"])
        start = self.level.objects(type="start")[0].position
        self.hero = Hero(start, art=art, clock=self.clock, score=score, particles=self.particles, impacts=self.impacts)
        self.camera = ChaseCamera(self.hero.body, size=size, bounds=self.level.bounds)
        solid_layers = [layer for layer in self.level.layers if layer.name in SOLID_LAYERS]
        ground = [Terrain.from_layer(layer, ladders=["ladder"]) for layer in solid_layers]
        self.lighting = RoomLighting(self.level, self.hero.body, ground=ground, quality=quality)
        # Only tiles hold the liquid, which is twice as quick. What splashes on a slope sinks out of sight behind it.
        self.waterworks = Waterworks(art, ground[0], self.hero.body)
        self.dialogue = Dialogue(art.sounds)
        self.context = Context(
            art=art,
            quality=quality,
            clock=self.clock,
            hero=self.hero,
            score=score,
            particles=self.particles,
            impacts=self.impacts,
            flood=self.flood,
            waterworks=self.waterworks,
            dialogue=self.dialogue,
            finish_room=self.finish,
            terrain=list(ground),
        )
        self.entities = spawn_all(self.level, self.context)
        self._water: list[Pool | Fluid] = [state.pool for state in self.context.pools if not state.deadly]
        if self.waterworks.in_use:
            self._water.append(self.waterworks.water)

    def finish(self) -> None:
        self.finished = True

    @property
    def awake_area(self) -> rn.Rect:
        """What is near the diver. The camera has no say, so that play is the same at any size of picture."""
        half_width = SIZE[0] / 2
        middle = min(max(self.hero.body.x, half_width), self.level.bounds.right - half_width)
        return rn.Rect(middle - AWAKE_DISTANCE, 0, 2 * AWAKE_DISTANCE, self.level.bounds.height)

    def awake_entities(self) -> list[MapEntity]:
        area = self.awake_area
        left, right = area.x, area.right
        return [
            entity for entity in self.entities if entity.left < right and entity.right > left and not entity.removed
        ]

    def update(self, dt: float, controls: Controls) -> None:
        self.clock.seconds += dt
        self.flood.update(dt)
        for entity in self.awake_entities():
            entity.update(dt)
        self.hero.update(dt, controls, terrain=self.context.terrain, water=self._water)
        if self.hero.respawned:
            self.flood.drain()
            self.camera.cut()
        self.waterworks.update(dt, self.awake_area)
        self.dialogue.update(dt)
        self.particles.update(dt)
        self.impacts.update(dt)
        self.lighting.update(dt)
        self.camera.update(dt)

    def render(self, f: rn.Frame) -> None:
        self._render_map(f)
        awake = self.awake_entities()
        view = f.view
        f.render([entity for entity in awake if entity.may_draw_in(view)])
        f.render([self.hero, self.waterworks, self.particles])
        for entity in awake:
            entity.render_lights(f)
        self.lighting.render(f)
        self.particles.render_motes(f)
        if self.quality.effects:
            self._render_effects(f)

    def _render_map(self, f: rn.Frame) -> None:
        backdrop = [layer for layer in self.level.layers if layer.parallax != (1, 1)]
        for layer in backdrop:
            drift = round(self.clock.seconds * layer.properties.get("drift", 0))
            layer.offset = drift, layer.offset[1]
        # A layer that you add to the maps needs a line here, unless it has parallax.
        f.level(self.level, layers=backdrop, depth=BACKDROP)
        f.level(self.level, layers="Wall", depth=WALL)
        f.level(self.level, layers="Ground", depth=GROUND)

    def _render_effects(self, f: rn.Frame) -> None:
        self.impacts.render(f)
        f.effect(self.art.bloom, depth=EFFECTS)
        if not self.level.properties.get("outdoors"):
            f.effect(self.art.vignette, depth=EFFECTS)
