"""An emitter is an entity: update it, and render it. Click for a burst."""

import renderer as rn
from renderer.play import Emitter


class Example:
    """A fire of soft, added sprites, and embers that are plain squares."""

    clear = "#10101c"

    def __init__(self, r: rn.Renderer) -> None:
        glow = r.load_image(rn.ASSETS / "platformer/glow.png", smooth=True)
        self.fire = Emitter(
            (240, 235), image=glow, rate=500, life=(0.6, 1.5), speed=(50, 130), angle=(255, 285), area=(70, 6),
            sizes=[50, 8], colors=["#ffb04000", "#ff902838", "#ff501830", "#a0202020", "#60103000"], blend="add",
        )  # fmt: skip
        self.embers = Emitter(
            (240, 225), rate=90, life=2, speed=(120, 230), angle=(235, 305), gravity=(0, 120),
            colors=["white", "orange", "#ff000000"],
        )  # fmt: skip

    def update(self, dt: float, input: rn.Input) -> None:
        if input.pressed("mouse_left"):
            self.embers.burst(200, input.mouse)
        self.fire.update(dt)
        self.embers.update(dt)

    def render(self, f: rn.Frame) -> None:
        f.render([self.fire, self.embers])


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
