"""Stirred ink. One state is a fluid's velocity, the built-in dye is carried by it, and the water shows the dye."""

import math
from pathlib import Path

import numpy as np

import renderer as rn

ART = rn.ASSETS / "liquids"
TANK = rn.Rect(0, 70, 480, 200)
SPOUTS = np.array([(110, 80), (240, 80), (370, 80)])
INKS = np.array([(0.95, 0.15, 0.45, 1), (1, 0.75, 0.15, 1), (0.45, 0.2, 0.9, 1)])


class Example:
    """The paddle stirs by itself. Hold the mouse button to lead it."""

    def __init__(self, r: rn.Renderer) -> None:
        self.back = r.load_image(ART / "basin_back.png")
        self.currents = r.load_state(Path(__file__).with_name("currents.glsl"), TANK, cell=2)
        self.dye = r.load_state("dye", TANK).update(currents=self.currents, swirl=22, fade=0.05)
        self.water = r.load_liquid("water").update(dye=self.dye, reflection=0.2, caustics=0.15, murk=150)
        self.paddle = np.array(TANK.center)
        self.time = 0.0

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        wandering = np.add(TANK.center, (170 * math.sin(self.time * 0.9), 55 * math.sin(self.time * 2.3)))
        motion = ((input.mouse if input.held("mouse_left") else wandering) - self.paddle) * 8 * dt
        self.paddle += motion
        self.currents.disturb(self.paddle, radius=16, amount=tuple(motion * 6))
        squirting = (self.time + np.arange(3) * 0.25) % 1.6 < 0.8
        self.currents.disturb(SPOUTS[squirting], radius=11, amount=(0, 24))
        self.dye.disturb(SPOUTS[squirting], radius=12, amount=INKS[squirting])
        self.currents.step()
        self.dye.step()

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.back, (0, 0))
        f.mask(self.water, TANK.position, size=TANK.size, depth=1)
        x, y = self.paddle.round()
        f.rect((x - 1, 0), (3, y), color="#84a7b5", depth=0.5)
        f.circle((x, y), 7, color="#c3dde0", outline=3, depth=2)
        f.rects(SPOUTS - (3, 90), (6, 86), color=(INKS * 255).astype(int), depth=2)
        f.rects(SPOUTS - (5, 90), (10, 88), color="#c3dde0", outline=1, radius=3, depth=2)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
