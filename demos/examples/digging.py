"""Ground that is dug away is a canvas that keeps what it holds. The fog over it is an image that is written to."""

import math

import numpy as np

import renderer as rn

FOG_CELL = 6
ROWS, COLUMNS = np.indices((270 // FOG_CELL, 480 // FOG_CELL))
FOG_CENTERS = (COLUMNS + 0.5 + 1j * (ROWS + 0.5)) * FOG_CELL


class Example:
    """A drill that tunnels by itself. Hold the mouse button to lead it."""

    def __init__(self, r: rn.Renderer) -> None:
        self.ground = r.make_canvas((480, 270))
        rng = np.random.default_rng(1)
        with self.ground.frame() as soil:
            for top, color in (30, "#5a9a44"), (38, "#9a6a40"), (120, "#7c5238"), (200, "#5c4444"):
                soil.rect((0, top), (480, 270), color=color)
            soil.circles(rng.uniform((0, 46), (480, 270), (700, 2)), rng.uniform(1, 4, 700), color="#00000030")
            soil.circles(rng.uniform((0, 90), (480, 270), (60, 2)), 3, color="gold")
        self.darkness = np.full((*ROWS.shape, 4), (8, 8, 20, 240), np.uint8)
        self.darkness[:6, :, 3] = 0
        self.fog = r.load_image(self.darkness, smooth=True)
        self.drill = 30 + 30j
        self.time = 0.0

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        wandering = complex(240 - 210 * math.cos(1.6 * self.time), 135 - 105 * math.cos(5.2 * self.time))
        before = self.drill
        self.drill += ((complex(*input.mouse) if input.held("mouse_left") else wandering) - before) * 12 * dt
        with self.ground.frame(keep=True) as soil:
            soil.line((before.real, before.imag), (self.drill.real, self.drill.imag), width=26, blend="erase")
            soil.circle((self.drill.real, self.drill.imag), 13, blend="erase")

        sight = np.interp(np.abs(FOG_CENTERS - self.drill), (34, 64), (0, 255))
        self.darkness[..., 3] = np.minimum(self.darkness[..., 3], sight)
        self.fog.write(self.darkness)

    def render(self, f: rn.Frame) -> None:
        f.rect((0, 0), (480, 38), color="#88c0e8")
        f.rect((0, 38), (480, 232), color="#2c1e1a")
        f.sprite(self.ground, (0, 0), depth=1)
        f.circle((self.drill.real, self.drill.imag), 9, color="#e8e8f0", outline=4, smooth=True, depth=2)
        f.sprite(self.fog, (0, 0), scale=FOG_CELL, depth=3)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
