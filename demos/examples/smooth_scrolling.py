"""Chunky pixels that scroll by fine ones: a gliding canvas, scaled up. Hold space to see it without."""

import math

import renderer as rn


class Example:
    """A level drawn at 160x90, and shown at three times that size."""

    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.canvas = r.make_canvas((160, 90), glide=True)
        self.jumpy = False

    def update(self, dt: float, input: rn.Input) -> None:
        self.jumpy = input.held("space")

    def render(self, f: rn.Frame) -> None:
        camera = rn.Camera((130 + 20 * math.sin(f.time / 3), 240), snap=self.jumpy)
        with self.canvas.frame(camera=camera) as small:
            small.level(self.level)
        f.canvas(self.canvas, scale=3)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
