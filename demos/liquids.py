"""The five built-in liquids, side by side. Click to splash."""

import math
from typing import NamedTuple

import renderer as rn
from renderer.play import Pool, Vial, Waterfall

TITLE = "Liquids"
SIZE = 640, 360

BEHIND, LIQUID, FRONT = range(1, 4)  # depths


class Motion(NamedTuple):
    """How a liquid moves. The rest of its character is in its shader."""

    wave_speed: float
    fade: float  # seconds
    spray: float


LIQUIDS = {
    "water": Motion(wave_speed=80, fade=3, spray=1),
    "lava": Motion(wave_speed=30, fade=1.2, spray=0.45),
    "acid": Motion(wave_speed=90, fade=2.5, spray=1.2),
    "blood": Motion(wave_speed=45, fade=1.5, spray=0.6),
    "oil": Motion(wave_speed=40, fade=1.5, spray=0.4),
}


class Dipper:
    """A diver on a chain, let down into a tank and hauled out again."""

    def __init__(self, image: rn.Image, x: float, phase: float) -> None:
        self.image = image
        self.x = x
        self.clock = phase
        self.update(0)

    def update(self, dt: float) -> None:
        self.clock += dt
        swing = math.tanh(2.2 * math.sin(self.clock * 1.1))  # it lingers at each end
        self.rect = rn.Rect(self.x - 5, 212 + 62 * swing, 10, 20)

    def render(self, f: rn.Frame) -> None:
        f.line((self.x, 0), (self.x, self.rect.y), color="#54758f", depth=BEHIND)
        f.sprite(self.image, (self.x, round(self.rect.bottom)), anchor=(0.5, 1), depth=BEHIND)


class Tank:
    """One liquid as a pool, as a waterfall, and in a swinging flask."""

    def __init__(self, r: rn.Renderer, name: str, *, number: int, diver: rn.Image, flask: list[rn.Image]) -> None:
        liquid = r.load_liquid(name)
        left = 8 + 128 * number
        wave_speed, fade, spray = LIQUIDS[name]
        self.name = name
        self.pool = Pool(
            liquid, (left, 238, 112, 98), depth=LIQUID, wave_speed=wave_speed, fade=fade, spray=spray, seed=number
        )
        self.waterfall = Waterfall(self.pool, (left + 20.5, 80), width=9, seed=number)
        self.dipper = Dipper(diver, x=left + 74, phase=-0.3 - 1.3 * number)
        glass, inside = flask
        self.vial = Vial(liquid, inside, (left + 50, 62), glass=glass, scale=2, depth=FRONT)

    def update(self, dt: float) -> None:
        self.dipper.update(dt)
        self.vial.angle = 32 * math.sin(self.dipper.clock * 2.2)
        self.vial.update(dt)
        self.waterfall.update(dt)
        self.pool.update(dt, [self.dipper])

    def render(self, f: rn.Frame) -> None:
        f.render([self.dipper, self.pool, self.waterfall, self.vial])
        f.text(self.name, (self.pool.rect.center[0], 349), anchor=0.5, color="#c3dde0", depth=FRONT + 1)


class Game:
    """A row of tanks, between a picture of the hall and one of its masonry."""

    clear = "#0b0e1a"

    def __init__(self, r: rn.Renderer) -> None:
        self.size = r.size
        self.back = r.load_image(rn.ASSETS / "liquids/tanks_back.png")
        self.front = r.load_image(rn.ASSETS / "liquids/tanks_front.png")
        diver = r.load_image(rn.ASSETS / "platformer/diver.png").split((16, 24))[9]
        flask = r.load_image(rn.ASSETS / "platformer/flask.png").split((14, 20))
        self.tanks = [Tank(r, name, number=number, diver=diver, flask=flask) for number, name in enumerate(LIQUIDS)]
        self.camera = rn.Camera((320, 180), zoom=min(r.size[0] / SIZE[0], r.size[1] / SIZE[1]))

    def update(self, dt: float, input: rn.Input) -> None:
        x = self.camera.to_world(input.mouse, self.size)[0]
        for tank in self.tanks:
            if input.pressed("mouse_left") and tank.pool.rect.x < x < tank.pool.rect.right:
                tank.pool.splash(x, 300)
            tank.update(dt)

    def render(self, f: rn.Frame) -> None:
        f.sprite(self.back, (0, 0))
        f.sprite(self.front, (0, 0), depth=FRONT)
        f.render(self.tanks)
