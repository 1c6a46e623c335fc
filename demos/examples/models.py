"""A stage of 3D models is one more call with a depth. All the cubes are one draw."""

import numpy as np

import renderer as rn


class Example:
    """A camera that orbits a rippling grid of cubes."""

    clear = "#181c30"

    def __init__(self, r: rn.Renderer) -> None:
        self.cube = r.load_model(rn.ASSETS / "models/cube.raw")
        self.eye = rn.Camera3D(position=(16, -22, 15), target=(0, 0, -3), fov=45)

    def update(self, dt: float, input: rn.Input) -> None:
        self.eye.orbit(10 * dt)

    def render(self, f: rn.Frame) -> None:
        x, y = np.indices((21, 21)).reshape(2, -1) - 10
        wave = np.sin(np.hypot(x, y) * 0.7 - f.time * 3)
        tints = (np.array([150, 170, 220]) + wave[:, None] * (105, 30, -35)).astype(np.uint8)
        stage = f.stage(self.eye, smooth=True)
        stage.models(self.cube, np.column_stack([x, y, wave]), scale=0.42, tint=tints)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
