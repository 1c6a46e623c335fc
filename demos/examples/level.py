"""A Tiled level under a camera, with its parallax. The arrows scroll."""

import renderer as rn


class Example:
    """A camera that stays within the level's bounds."""

    def __init__(self, r: rn.Renderer) -> None:
        self.size = r.size
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.camera = rn.Camera((880, 200), snap=True)

    def update(self, dt: float, input: rn.Input) -> None:
        x, y = self.camera.center
        across = input.held("right") - input.held("left")
        down = input.held("down") - input.held("up")
        target = x + across * 240 * dt, y + down * 240 * dt
        self.camera.follow(target, self.size, bounds=self.level.bounds)

    def render(self, f: rn.Frame) -> None:
        f.level(self.level)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
