"""Lights with soft shadows from tiles and a polygon. The three layers of the skyline stay unlit."""

import math

import renderer as rn

CRATE = (300, 190), (326, 178), (338, 204), (312, 216)


class Example:
    """A lamp that drifts and a spotlight that sweeps, with a crate between them."""

    camera = rn.Camera((400, 215))

    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        f.level(self.level)
        f.polygon(CRATE, color="#a06840", depth=10)
        f.occluder(self.level.layer("Ground"))
        f.occluder(CRATE)
        f.light((280 + 60 * math.cos(f.time), 150), 260, color="#ffc880", intensity=3.5, softness=5)
        f.light((440, 158), 260, cone=60, angle=45 + 25 * math.sin(f.time), color="#60ffb0", intensity=4)
        f.lighting("#404860", depth=20, above=2)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
