from pathlib import Path

import renderer as rn

ART = Path(__file__).parent / "art"


class Game:
    clear = "#1b2440"

    def __init__(self, r):
        sheet = r.load_sheet(ART / "sprites.json", normals=True)
        self.animations = {tag: sheet.animation(tag) for tag in sheet.tags}

    def update(self, dt, input):
        pass

    def render(self, f):
        f.sprite(self.animations["wave"].at(f.time), (240, 190), anchor=(0.5, 1), scale=4)
        f.text("Hello, diver!", (240, 205), anchor=(0.5, 0))


if __name__ == "__main__":
    rn.run(Game, size=(480, 270), title="The Pump Room")
