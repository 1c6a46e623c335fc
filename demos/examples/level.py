"""A Tiled level under a camera, with its parallax. The arrows scroll."""

import renderer as rn


class Example:
    def __init__(self, r: rn.Renderer) -> None:
        self.size, self.level = r.size, r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.camera = rn.Camera((880, 200), snap=True)

    def update(self, dt: float, input: rn.Input) -> None:
        x, y = self.camera.center
        across, down = input.held("right") - input.held("left"), input.held("down") - input.held("up")
        self.camera.follow((x + across * 240 * dt, y + down * 240 * dt), self.size, bounds=self.level.bounds)

    def render(self, f: rn.Frame) -> None:
        f.level(self.level)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
