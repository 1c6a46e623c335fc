"""Builds the entities from the level, and runs them."""

import math

import renderer as rn
from renderer.play import Pool, Terrain

from .art import FOLDER, GROUND, WATER, Art
from .autopilot import Autopilot
from .hero import Controls, Hero
from .things import Arc, Lamp, Lift, Vessel


class Game:
    def __init__(self, r: rn.Renderer) -> None:
        art = Art(r)
        self.size = r.size
        self.level = level = r.load_level(FOLDER / "laboratory.tmx")
        self.clear = level.background
        self.start = level.objects(type="start")[0].position
        self.hero = Hero(art, self.start)
        self.pools = [Pool(art.water, placed.rect, depth=WATER) for placed in level.objects(type="pool")]
        self.arcs = [Arc(art, placed) for placed in level.objects(type="arc")]
        self.lift = Lift(level.tileset, level.objects(type="lift")[0])
        self.entities: list[rn.Entity] = [
            *(Vessel(art, placed) for placed in level.objects(type="jar") + level.objects(type="flask")),
            *(Lamp(art, placed) for placed in level.objects(type="lamp")),
            *self.pools,
            *self.arcs,
            self.lift,
            self.hero,
        ]
        self.terrain = [Terrain.from_layer(level.layer("Ground")), self.lift.terrain]
        self.autopilot = Autopilot(level, self.arcs, self.lift)
        self.escapes = 0
        self.camera = rn.Camera(zoom=math.ceil(r.size[1] / level.bounds.height), snap=True)
        self.camera.follow(self.focus, self.size, bounds=level.bounds)

    @property
    def focus(self) -> tuple[float, float]:
        body = self.hero.body
        return body.x + 24 * body.facing, body.y - 20

    def update(self, dt: float, input: rn.Input) -> None:
        hero, body = self.hero, self.hero.body
        self.lift.update(dt)
        controls = self.autopilot.controls(body) if input.untouched else Controls.from_keys(input)
        hero.update(dt, controls, self.terrain, [pool.rect for pool in self.pools])
        for pool in self.pools:
            pool.update(dt, [body])
        for arc in self.arcs:
            arc.update(dt)
            if arc.touches(body.rect):
                hero.shock()
        for placed in self.level.objects(type="checkpoint"):
            if placed.rect.overlaps(body.rect):
                hero.checkpoint = placed.rect.center[0], placed.rect.bottom
        if any(placed.rect.overlaps(body.rect) for placed in self.level.objects(type="exit")):
            self.escapes += 1
            hero.checkpoint = self.start
            body.place(self.start)
        self.camera.follow(self.focus, self.size, dt=dt, lag=0.2, slack=(0, 14), bounds=self.level.bounds)

    def render(self, f: rn.Frame) -> None:
        f.level(self.level, layers=["Cavern", "Towers", "Girders", "Wall", "Props"])
        f.level(self.level, layers=["Ground"], depth=GROUND)
        f.render(self.entities)
