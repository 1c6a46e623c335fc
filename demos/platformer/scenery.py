"""What is only there to be seen."""

import math

import renderer as rn

from .art import FOREGROUND, GLOW, JAR_LIQUID, PROPS, SPECIMENS
from .thing import Thing

FILLS = {"tank": 0.77, "jar": 0.7, "vials": 0.34, "flask": 0.36, "cone": 0.3}
FLAT_COLORS = {"water": "#30b0d890", "acid": "#a8f020d0", "blood": "#f02038"}


class Vessel(Thing):
    """A sprite of glass, over a mask in the shape of its inside, over whatever floats in it."""

    def start(self) -> None:
        shape = self.settings["shape"]
        self.glass, self.inside, self.flat = self.art.frames[shape]
        self.fill = FILLS[shape]
        specimens = self.art.frames["monster" if shape == "tank" else "organ"]
        self.specimen = specimens[self.settings["specimen"]] if "specimen" in self.settings else None

    def render(self, f: rn.Frame) -> None:
        corner = round(self.x - self.glass.width / 2), round(self.y - self.glass.height)
        if self.specimen:
            bob = round(math.sin(self.room.clock * 1.5 + self.x) * self.glass.height / 28)
            middle = corner[0] + self.glass.width // 2, corner[1] + self.glass.height // 2 + 3 + bob
            f.sprite(self.specimen, middle, depth=SPECIMENS, anchor=0.5)
            f.sprite(
                self.specimen, middle, depth=PROPS, anchor=0.5, tint="#ffffff70"
            )  # clearer than the liquid leaves it
        liquid = self.settings["liquid"]
        if self.room.quality.finery:
            f.mask(self.art.bottled[liquid], corner, image=self.inside, depth=JAR_LIQUID, fill=self.fill)
        else:
            f.sprite(self.flat, corner, depth=JAR_LIQUID, tint=FLAT_COLORS[liquid])
        f.sprite(self.glass, corner, depth=PROPS)

    def shine(self, f: rn.Frame) -> None:
        if self.settings["shape"] == "tank":
            f.light(
                (self.x, self.y - 44), 72, color=FLAT_COLORS[self.settings["liquid"]][:7], intensity=0.35, shadows=False
            )


class Lamp(Thing):
    reach = 64.0

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.art.frames["lamp"][0], (round(self.x) - 12, round(self.y) - 10), depth=GLOW)
        f.sprite(
            self.art.beam,
            (round(self.x), round(self.y) - 1),
            depth=SPECIMENS - 1,
            anchor=(0.5, 0),
            tint="#ff9a4038",
            blend="add",
        )

    def shine(self, f: rn.Frame) -> None:
        f.light((self.x, self.y - 6), 190, color="#ffa050", intensity=0.6, cone=90, angle=90, height=50)
        f.light((self.x, self.y), 40, color="#ffa050", intensity=0.5, shadows=False)


class Light(Thing):
    """From something that is painted on the wall: a window, a fire, toadstools."""

    def shine(self, f: rn.Frame) -> None:
        breath = 1 + 0.12 * math.sin(self.room.clock * 2.3 + self.x)
        f.light(
            (self.x, self.y), self.settings["radius"], color=self.settings["color"], intensity=breath, shadows=False
        )


class Cog(Thing):
    def render(self, f: rn.Frame) -> None:
        wheel, angle = self.art.frames["cog"][self.settings["wheel"]], self.room.clock * self.settings["speed"]
        f.sprite(wheel, (self.x, self.y), depth=SPECIMENS - 1, anchor=0.5, angle=angle)


class Silhouette(Thing):
    """It hangs from the top of the picture, nearer than the room, and so goes by faster."""

    def render(self, f: rn.Frame) -> None:
        x = self.x + (self.x - f.view.center[0]) * 0.4
        f.sprite(self.art.frames["silhouette"][self.settings["shape"]], (round(x), f.view.y), depth=FOREGROUND)
