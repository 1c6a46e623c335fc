from pathlib import Path

import renderer as rn
from renderer.play import Platformer, Terrain

ART = Path(__file__).parent / "art"

# Depths, from back to front. The level's layers take those below 10.
THINGS = 10
DIVER = 11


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

    def update(self, dt, input):
        self.diver.update(
            dt,
            self.ground,
            move=input.held("right") - input.held("left"),
            jump=input.held("space"),
            up=input.held("up"),
            down=input.held("down"),
        )
        self.camera.follow(self.diver.position, self.size, dt=dt, bounds=self.level.bounds)

    def pose(self):
        if not self.diver.ground:
            return "jump" if self.diver.vy < 0 else "fall"
        return "run" if self.diver.vx else "idle"

    def render(self, f):
        f.level(self.level)
        image = self.animations[self.pose()].at(f.time)
        f.sprite(image, self.diver.position, anchor=(0.5, 1), flip_x=self.diver.facing < 0, depth=DIVER)


if __name__ == "__main__":
    rn.run(Game, size=(480, 270), title="The Pump Room")
