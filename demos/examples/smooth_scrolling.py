"""Chunky pixels that scroll by fine ones: a gliding canvas, scaled up. Hold space to see it without."""

import math

import renderer as rn


class Example:
    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.art, self.jumpy = r.make_canvas((160, 90), glide=True), False

    def update(self, dt: float, input: rn.Input) -> None:
        self.jumpy = input.held("space")

    def render(self, f: rn.Frame) -> None:
        with self.art.frame(camera=rn.Camera((130 + 20 * math.sin(f.time / 3), 240), snap=self.jumpy)) as small:
            small.level(self.level)
        f.canvas(self.art, scale=3)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
