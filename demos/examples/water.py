"""A pool bends whatever lies under its depth. Click to splash."""

import renderer as rn
from renderer.play import Pool, Waterfall


class Example:
    """A pool and a waterfall, between a picture behind them and one in front."""

    def __init__(self, r: rn.Renderer) -> None:
        self.back = r.load_image(rn.ASSETS / "liquids/basin_back.png")
        self.front = r.load_image(rn.ASSETS / "liquids/basin_front.png")
        self.pool = Pool(r.load_liquid("water"), (96, 174, 368, 82), depth=1)
        self.fall = Waterfall(self.pool, (400, 18), width=20)

    def update(self, dt: float, input: rn.Input) -> None:
        if input.pressed("mouse_left"):
            self.pool.splash(input.mouse[0], 300)
        self.fall.update(dt)
        self.pool.update(dt)

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.back, (0, 0))
        f.render([self.pool, self.fall])
        f.sprite(self.front, (0, 0), depth=2)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
