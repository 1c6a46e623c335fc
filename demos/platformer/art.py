"""All that the game loads, and the depths at which it draws."""

import renderer as rn

from .sounds import Sounds

FOLDER = rn.ASSETS / "platformer/game"  # to change the maps or the art, copy this folder and name your copy here
SIZE = 480, 270
TILE = 16
ROOMS = "gallery", "pumps", "cistern", "furnace", "surface"
FONT_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:!/-> "

# Calls at one depth share a draw, or a liquid's pass. A level's layers take up to ten from the depth they are given.
BACKDROP = 0
WALL = 10
SPECIMENS = 20
JAR_LIQUID = 21
PROPS = 22
ACTORS = 23
HERO = 24
LIQUID = 30
GROUND = 40  # over the water, so that its edges do not ripple
LIGHTING = 50
GLOW = 60
FOREGROUND = 70
EFFECTS = 80


class Art:
    """The sprites, levels, font, effects, liquids and sounds, loaded once for all the rooms."""

    def __init__(self, r: rn.Renderer) -> None:
        sheets = [r.load_sheet(FOLDER / f"{name}.json", normals=True) for name in ("sprites", "plumbing")]
        self.animations = {tag: sheet.animation(tag) for sheet in sheets for tag in sheet.tags}
        self.sounds = Sounds(r, FOLDER / "sounds")
        self.frames = {tag: animation.frames for tag, animation in self.animations.items()}
        self.levels = {name: r.load_level(FOLDER / f"{name}.tmx", normals=True) for name in ROOMS}
        self.valve_count = sum(len(level.objects(type="valve")) for level in self.levels.values())
        self.font = r.load_grid_font(FOLDER / "font.png", (7, 10), FONT_CHARACTERS, spacing=-1)
        self.haze = r.load_effect("haze").update(crisp=True)
        self.shockwave = r.load_effect("shockwave").update(speed=260, radius=90, width=16, strength=5)
        self.bloom = r.load_effect("bloom").update(strength=0.3, glow_radius=8, glow_threshold=0.82)
        self.vignette = r.load_effect("vignette").update(strength=0.35, color="#0b0e1a")
        self.blur = r.load_effect("blur").update(blur_radius=2)
        self.wipe = r.load_effect("wipe").update(color="#0b0e1a", shape=1)
        self.beam = r.load_image(FOLDER / "beam.png")
        self.flash = r.load_material("flash")
        self.liquids = {
            "water": r.load_liquid("water").update(opacity=0.7),
            "sea": r.load_liquid("water").update(
                shallow="#474fa6", light="#f6dcb4", caustics=0, shafts=0.1, reflection=0.6
            ),
            "acid": r.load_liquid("acid").update(reach=0, fumes=0, emission="#5c8c14", emission_reach=80),
            "lava": r.load_liquid("lava").update(reach=0, emission="#ff4404", emission_reach=90),
        }
        self.flowing_liquids = {
            "water": self.liquids["water"].copy().update(opacity=1, shallow="#10b4e8", murk=70, reflection=0.15),
            "lava": self.liquids["lava"].copy().update(crust=1, plate_size=14, hot="#ffc040", emission_reach=70),
        }
        still = {"ripple": 0.6, "sway": 0, "reflection": 0, "shafts": 0, "foam": 0, "opacity": 0.5, "bubbles": 0.2}
        self.bottled_liquids = {
            "water": self.liquids["water"].copy().update(still),
            "acid": self.liquids["acid"].copy().update(bubbles=0.3, emission="#38500c", emission_reach=30),
            "blood": r.load_liquid("blood"),
        }
