"""What is only there to be seen or heard."""

import math

import numpy as np

import renderer as rn

from ..art import FOREGROUND, GLOW, JAR_LIQUID, PROPS, SPECIMENS
from .base import MapEntity

FILLS = {"tank": 0.77, "jar": 0.7, "vials": 0.34, "flask": 0.36, "cone": 0.3}  # how full each shape of vessel is
GLOW_COLORS = {"water": "#30b0d8", "acid": "#a8f020", "blood": "#f02038"}


class Vessel(MapEntity):
    """A sprite of glass, over a mask in the shape of its inside, over whatever floats in it."""

    def setup(self) -> None:
        frames = self.context.art.frames
        self.shape = self.properties["shape"]
        self.liquid_name = self.properties["liquid"]
        self.glass, self.inside = frames[self.shape][:2]
        self.corner = round(self.x - self.glass.width / 2), round(self.y - self.glass.height)
        specimens = frames["monster" if self.shape == "tank" else "organ"]
        self.specimen = specimens[self.properties["specimen"]] if "specimen" in self.properties else None

    def render(self, f: rn.Frame) -> None:
        if self.specimen:
            self._render_specimen(f, self.specimen)
        liquid = self.context.art.bottled_liquids[self.liquid_name]
        f.mask(liquid, self.corner, image=self.inside, depth=JAR_LIQUID, fill=FILLS[self.shape])
        f.sprite(self.glass, self.corner, depth=PROPS)

    def _render_specimen(self, f: rn.Frame, specimen: rn.Image) -> None:
        left, top = self.corner
        bob = round(math.sin(self.context.clock.seconds * 1.5 + self.x) * self.glass.height / 28)
        middle = left + self.glass.width // 2, top + self.glass.height // 2 + 3 + bob
        f.sprite(specimen, middle, depth=SPECIMENS, anchor=0.5)
        # Again, faintly, over the liquid, which would leave it too murky.
        f.sprite(specimen, middle, depth=PROPS, anchor=0.5, tint="#ffffff70")

    def render_lights(self, f: rn.Frame) -> None:
        if self.shape == "tank":
            f.light((self.x, self.y - 44), 72, color=GLOW_COLORS[self.liquid_name], intensity=0.35, shadows=False)


class Lamp(MapEntity):
    """It hangs from the ceiling, and shines a cone downwards."""

    draw_margin = 64.0

    def render(self, f: rn.Frame) -> None:
        art = self.context.art
        x = round(self.x)
        y = round(self.y)
        f.sprite(art.frames["lamp"][0], (x - 12, y - 10), depth=GLOW)
        f.sprite(art.beam, (x, y - 1), depth=SPECIMENS - 1, anchor=(0.5, 0), tint="#ff9a4038", blend="add")

    def render_lights(self, f: rn.Frame) -> None:
        f.light((self.x, self.y - 6), 190, color="#ffa050", intensity=0.6, cone=90, angle=90, height=50)
        f.light(self.position, 40, color="#ffa050", intensity=0.5, shadows=False)


class Cable(MapEntity):
    """It hangs from the start of its line to the end, and sways, with a lamp whose light swings too."""

    draw_margin = 64.0
    ALONG = np.linspace(0, 1, 12)

    def setup(self) -> None:
        self.update(0)

    def update(self, dt: float) -> None:
        (x, top), (_, bottom) = self.placed.points
        # The swing reaches the lower end late, which bends the cable.
        swing = np.sin(self.context.clock.seconds * 1.9 + x - 1.3 * self.ALONG)
        self.path = np.column_stack([x + 14 * self.ALONG * swing, top + (bottom - top) * self.ALONG])
        across, down = self.path[-1] - self.path[-3]
        self.angle = math.degrees(math.atan2(down, across))

    def render(self, f: rn.Frame) -> None:
        art = self.context.art
        end = self.path[-1]
        tilt = self.angle - 90
        f.ribbon(self.path, image=art.frames["cable"][0], repeat=True, depth=PROPS)
        f.sprite(art.frames["lamp"][0], end, depth=GLOW, anchor=(0.5, 0.7), angle=tilt)
        f.sprite(art.beam, end, depth=SPECIMENS - 1, anchor=(0.5, 0), angle=tilt, tint="#ff9a4038", blend="add")

    def render_lights(self, f: rn.Frame) -> None:
        f.light(self.path[-1], 200, color="#ffb870", intensity=0.8, cone=100, angle=self.angle, height=50)


class Intercom(MapEntity):
    """It says its `line` each time that the diver comes by."""

    def setup(self) -> None:
        self.was_near = False

    def update(self, dt: float) -> None:
        is_near = self.touches_hero(width=48, height=120)
        if is_near and not self.was_near:
            self.context.dialogue.say(self.properties["line"])
        self.was_near = is_near

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.context.art.frames["intercom"][0], self.position, depth=PROPS, anchor=0.5)


class WallLight(MapEntity):
    """The light of something that is painted on the wall: a window, a fire, toadstools."""

    def render_lights(self, f: rn.Frame) -> None:
        pulse = 1 + 0.12 * math.sin(self.context.clock.seconds * 2.3 + self.x)
        f.light(
            self.position, self.properties["radius"], color=self.properties["color"], intensity=pulse, shadows=False
        )


class Cog(MapEntity):
    """A wheel on the wall, which turns at `speed` degrees a second."""

    def render(self, f: rn.Frame) -> None:
        wheel = self.context.art.frames["cog"][self.properties["wheel"]]
        angle = self.context.clock.seconds * self.properties["speed"]
        f.sprite(wheel, self.position, depth=SPECIMENS - 1, anchor=0.5, angle=angle)


class Silhouette(MapEntity):
    """It hangs from the top of the picture, nearer than the room, and so goes by faster."""

    def render(self, f: rn.Frame) -> None:
        image = self.context.art.frames["silhouette"][self.properties["shape"]]
        x = self.x + (self.x - f.view.center[0]) * 0.4
        f.sprite(image, (round(x), f.view.y), depth=FOREGROUND)
