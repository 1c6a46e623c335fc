"""The sea from above. A boat leaves its wake in a state of ripples, which the sea's shader shows."""

import cmath
import math

import numpy as np

import renderer as rn

ART = rn.ASSETS / "liquids"
BOAT_SPEED = 52
# The sea goes on there, or the picture's edges would be shores too.
BEYOND_THE_PICTURE = np.array([(-64, -64, 608, 64), (-64, 270, 608, 64), (-64, 0, 64, 270), (480, 0, 64, 270)])


class Example:
    """The boat sails round by itself. Hold the mouse button to make waves."""

    def __init__(self, r: rn.Renderer) -> None:
        self.land = r.load_image(ART / "island.png")
        self.water = r.load_image(ART / "island_water.png")
        self.boat = r.load_image(ART / "boat.png", smooth=True)
        # Waves that are slower than the boat trail behind it in a V.
        self.waves = r.load_state("ripples", (0, 0, 480, 270), cell=2).update(speed=17, damping=0.993)
        self.waves["basin"] = r.load_texture(ART / "island_water.png")
        self.sea = r.load_liquid("sea").update(waves=self.waves)
        self.angle = 1.9  # how far round the island the boat is
        self.place = self.heading = 0j

    def update(self, dt: float, input: rn.Input) -> None:
        self.heading = complex(190 * math.sin(self.angle), -104 * math.cos(self.angle))
        self.angle -= BOAT_SPEED * dt / abs(self.heading)
        self.place = complex(236 + 190 * math.cos(self.angle), 138 + 104 * math.sin(self.angle))
        bow = self.place + self.heading / abs(self.heading) * 9
        self.waves.disturb((bow.real, bow.imag), radius=4, amount=1.1)
        if input.held("mouse_left"):
            self.waves.disturb(input.mouse, radius=6, amount=0.5)
        self.waves.step()

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.land, (0, 0))
        f.mask(self.sea, (0, 0), image=self.water, depth=1)
        f.masks(self.sea, BEYOND_THE_PICTURE[:, :2], size=BEYOND_THE_PICTURE[:, 2:], depth=1)
        angle = math.degrees(cmath.phase(self.heading))
        x, y = self.place.real, self.place.imag
        f.sprite(self.boat, (x + 2, y + 3), anchor=0.5, angle=angle, tint="#00102050", depth=2)
        f.sprite(self.boat, (x, y), anchor=0.5, angle=angle, depth=2)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
