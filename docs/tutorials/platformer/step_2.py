from pathlib import Path

import renderer as rn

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

    def update(self, dt, input):
        pass

    def render(self, f):
        f.level(self.level)
        f.sprite(self.animations["wave"].at(f.time), self.start, anchor=(0.5, 1), depth=DIVER)


if __name__ == "__main__":
    rn.run(Game, size=(480, 270), title="The Pump Room")
