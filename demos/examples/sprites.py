"""Sprites are sorted by depth, whatever the order of the calls. Here depth is where their feet are."""

import numpy as np

import renderer as rn


class Example:
    """A ring of divers who run in front of a coil and behind it."""

    clear = "#1c2438"

    def __init__(self, r: rn.Renderer) -> None:
        frames = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))
        self.run = rn.Animation(frames[2:8], 0.08)
        self.coil = r.load_image(rn.ASSETS / "platformer/coil.png")

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.coil, (240, 170), anchor=(0.5, 1), scale=5, depth=170)
        turns = np.linspace(0, 2 * np.pi, 28, endpoint=False) + f.time * 0.4
        feet = np.column_stack([240 + 190 * np.cos(turns), 165 + 70 * np.sin(turns)])
        steps = self.run.index(f.time + turns)
        leftwards = np.sin(turns) > 0
        f.sprites(self.run.frames, feet, index=steps, depth=feet[:, 1], anchor=(0.5, 1), scale=3, flip_x=leftwards)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
