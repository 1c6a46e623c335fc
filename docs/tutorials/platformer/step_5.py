import math
from pathlib import Path

import renderer as rn
from renderer.play import Flow, Platformer, Terrain

ART = Path(__file__).parent / "art"

# Depths, from back to front. The level's layers take those below 10.
THINGS = 10
DIVER = 11
WATER = 20


class Game:
    clear = "#1b2440"

    def __init__(self, r):
        sheet = r.load_sheet(ART / "sprites.json", normals=True)
        self.animations = {tag: sheet.animation(tag) for tag in sheet.tags}
        self.level = r.load_level(ART / "pumps.tmx", normals=True)
        self.start = self.level.objects(type="start")[0].position
        self.size = r.size
        self.camera = rn.Camera(snap=True)
        self.camera.follow(self.start, self.size, bounds=self.level.bounds)
        self.ground = Terrain.from_layer(self.level.layer("Ground"))
        self.diver = Platformer(self.start, size=(10, 22))
        self.valves = [valve.position for valve in self.level.objects(type="valve")]
        self.flow = Flow(self.ground)
        self.water = self.flow.add(r.load_liquid("water").update(opacity=0.5), depth=WATER)
        self.wheel = self.level.objects(type="wheel")[0].position
        self.spout = self.level.objects(type="spout")[0].position
        self.pit = self.level.objects(type="pit")[0].rect
        self.pump_is_on = False

    def update(self, dt, input):
        self.diver.update(
            dt,
            self.ground,
            move=input.held("right") - input.held("left"),
            jump=input.held("space"),
            up=input.held("up"),
            down=input.held("down"),
            water=[self.water],
        )
        self.camera.follow(self.diver.position, self.size, dt=dt, bounds=self.level.bounds)
        self.valves = [valve for valve in self.valves if not self.touches(valve)]
        if self.touches(self.wheel):
            self.pump_is_on = True
        if self.pump_is_on and self.water.area < 0.9 * self.pit.width * self.pit.height:
            self.water.pour(self.spout, velocity=(0, 140), area=2000 * dt)
        self.flow.update(dt, bodies=[self.diver])

    def touches(self, point):
        return math.dist(self.diver.rect.center, point) < 16

    def pose(self):
        if self.diver.swimming:
            return "swim"
        if not self.diver.ground:
            return "jump" if self.diver.vy < 0 else "fall"
        return "run" if self.diver.vx else "idle"

    def render(self, f):
        f.level(self.level)
        image = self.animations[self.pose()].at(f.time)
        f.sprite(image, self.diver.position, anchor=(0.5, 1), flip_x=self.diver.facing < 0, depth=DIVER)
        for valve in self.valves:
            f.sprite(self.animations["valve"].at(f.time), valve, anchor=0.5, depth=THINGS)
        message = f"Valves to find: {len(self.valves)}" if self.valves else "You found them all!"
        f.screen.text(message, (8, 245), color="gold", outline=1)
        f.sprite(self.animations["sluice"].at(0), self.wheel, anchor=0.5, angle=self.water.area / 10, depth=THINGS)
        f.render([self.flow])


if __name__ == "__main__":
    rn.run(Game, size=(480, 270), title="The Pump Room")
