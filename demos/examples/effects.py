"""An effect applies to all that is below its depth, so the words above it stay sharp."""

import renderer as rn


class Example:
    """A vignette over a level, and a label on frosted glass."""

    camera = rn.Camera((280, 230))

    def __init__(self, r: rn.Renderer) -> None:
        self.level = r.load_level(rn.ASSETS / "platformer/laboratory.tmx")
        self.font = r.load_font(size=36)
        self.blur = r.load_effect("blur").update(blur_radius=5)
        self.vignette = r.load_effect("vignette")

    def update(self, dt: float, input: rn.Input) -> None:
        pass

    def render(self, f: rn.Frame) -> None:
        f.level(self.level)
        f.effect(self.vignette, depth=50)
        f.screen.mask(self.blur, (130, 85), size=(220, 100), tint="#c0d0ff", depth=60)
        f.screen.rect((130, 85), (220, 100), outline=1, color="#ffffff80")
        f.screen.text("Paused", (240, 135), font=self.font, anchor=0.5)


if __name__ == "__main__":
    rn.run(Example, size=(480, 270))
