"""The pictures and shaders that the game's entities share, and the depths at which they draw."""

import renderer as rn

FOLDER = rn.ASSETS / "platformer"

# The level's own layers take the depths from 0 up. Things at one depth share a draw, or a liquid's pass.
SPECIMENS = 10
JAR_LIQUID = 11
GLASS = 12
HERO = 20
WATER = 30
GROUND = 31  # over the water, so that its edges do not ripple
LIGHT = 40


class Art:
    def __init__(self, r: rn.Renderer) -> None:
        self.diver = r.load_image(FOLDER / "diver.png").split((16, 24))
        self.specimens = r.load_image(FOLDER / "specimens.png").split((10, 10))
        self.vessels = {
            "jar": r.load_image(FOLDER / "jar.png").split((20, 28)),
            "flask": r.load_image(FOLDER / "flask.png").split((14, 20)),
        }
        self.coil = r.load_image(FOLDER / "coil.png")
        self.glow = r.load_image(FOLDER / "glow.png", smooth=True)
        self.beam = r.load_image(FOLDER / "beam.png", smooth=True)
        self.flash = r.load_material("flash")
        self.water = r.load_liquid("water")
        clear = {"ripple": 0.6, "sway": 0, "reflection": 0, "shafts": 0, "foam": 0, "opacity": 0.6}
        self.liquids = {
            "water": self.water.copy().update(clear),
            "acid": r.load_liquid("acid").update(reach=9, fumes=0, bubbles=0.3),
            "blood": r.load_liquid("blood"),
        }
