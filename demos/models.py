"""A forest of instanced models on a field of quads. Everything past the view distance is culled.

WASD and the mouse fly, + and - change the view distance, F lifts the fog, and 1 to 4 pick the render mode. With no
input it flies by itself.
"""

import math

import numpy as np
from numpy.typing import NDArray

import renderer as rn
from renderer.play import Route

TITLE = "Models"
SIZE = 640, 360

SIDE = 400  # quads
HAZE, SKY, LAKE = (214, 226, 236), (92, 148, 214), -1.6
MODES = "quads", "triangles", "wireframe", "points"
Floats = NDArray[np.float64]


def height(x: Floats, y: Floats) -> Floats:
    hills = 3.4 * np.sin(x * 0.085 + 1) * np.cos(y * 0.07) + 1.6 * np.sin(x * 0.19 + y * 0.16)
    return np.asarray(hills + 0.35 * np.sin(x * 0.7) * np.sin(y * 0.6 + x * 0.2))


def make_land(r: rn.Renderer, rng: np.random.Generator) -> rn.Model:
    y, x = np.indices((SIDE + 1, SIDE + 1)) - SIDE / 2 + rng.uniform(-0.3, 0.3, (2, SIDE + 1, SIDE + 1))
    z = height(x, y)
    points = np.dstack([x, y, np.maximum(z, LAKE)])
    quads = np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]], axis=2).reshape(-1, 4, 3)
    stops = [-5, LAKE - 0.35, LAKE - 0.3, LAKE + 0.2, LAKE + 0.7, 3, 5]
    ramp = np.array(
        [
            (50, 105, 175),
            (105, 195, 215),
            (235, 215, 160),
            (225, 205, 140),
            (110, 175, 85),
            (160, 190, 95),
            (205, 195, 150),
        ]
    )
    levels = z[:-1, :-1].ravel()
    colors = np.column_stack([np.interp(levels, stops, channel) for channel in ramp.T])
    return r.load_model(quads, colors=(colors * rng.uniform(0.96, 1.03, (len(quads), 1))).astype(np.uint8))


class Game:
    clear = HAZE

    def __init__(self, r: rn.Renderer) -> None:
        rng, self.r = np.random.default_rng(3), r
        self.land = make_land(r, rng)
        self.pine, self.ring = (r.load_model(rn.ASSETS / f"models/{name}.raw") for name in ("pine", "ring"))
        self.pine.culling = self.ring.culling = "gentle"
        x, y = rng.uniform(-SIDE / 2, SIDE / 2, (2, 16000))
        wooded = (height(x, y) > LAKE + 0.9) & (np.sin(x * 0.13) + np.cos(y * 0.11) > -0.9)
        self.trees = np.column_stack([x, y, height(x, y) - 0.1])[wooded]
        self.sizes = rng.uniform(0.6, 1.3, len(self.trees))
        self.greens = (np.array([40, 110, 80]) + rng.random((len(self.trees), 1)) * (70, 50, 5)).astype(np.uint8)
        turns = np.linspace(0, math.tau, 12, endpoint=False)
        self.tour = Route(
            np.column_stack([90 * np.cos(turns), 70 * np.sin(turns), 8.5 + np.sin(turns * 3)]), smooth=True
        )
        self.sky = r.load_image(np.linspace(SKY, HAZE, 64).astype(np.uint8)[:, None], smooth=True)
        self.eye, self.distance = rn.Camera3D(fov=55), 64.0
        self.time, self.foggy, self.mode, self.capture_mouse = 0.0, True, MODES[0], False
        self.follow_tour()

    def follow_tour(self) -> None:
        self.eye.position, self.eye.target = self.tour.at(self.time * 6), self.tour.at(self.time * 6 + 14) - (0, 0, 4)

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        self.foggy ^= input.pressed("f")
        self.mode = next((mode for key, mode in enumerate(MODES, 1) if input.pressed(str(key))), self.mode)
        self.distance = min(max(self.distance * 2 ** ((input.held("equal") - input.held("minus")) * dt), 8), 300)
        self.capture_mouse = not input.untouched
        if input.untouched:
            self.follow_tour()
            return
        across, down = input.mouse_motion
        self.eye.turn(across * 0.25 + (input.held("right") - input.held("left")) * 90 * dt, -down * 0.25)
        ahead = np.subtract(self.eye.target, self.eye.position) / math.dist(self.eye.target, self.eye.position)
        wish = ahead * (input.held("w", "up") - input.held("s", "down")) + np.cross(ahead, (0, 0, 1)) * (
            input.held("d") - input.held("a")
        )
        self.eye.move(wish * 14 * dt)

    def render(self, f: rn.Frame) -> None:
        self.eye.view_distance = self.distance
        horizon = (
            f.view.height / 2 * (1 + math.tan(math.radians(self.eye.pitch)) / math.tan(math.radians(self.eye.fov / 2)))
        )
        f.sprite(self.sky, (0, horizon - 20), size=(f.view.width, max(horizon - 20, 1)), anchor=(0, 1), depth=-1)
        stage = f.stage(self.eye, light="#c0a888", ambient="#7880a0", fog=HAZE if self.foggy else None)
        stage.model(self.land, mode=self.mode)
        stage.models(self.pine, self.trees, scale=self.sizes, angle=self.sizes * 700, tint=self.greens, mode=self.mode)
        along = np.arange(40) / 40 * self.tour.length
        spins = np.column_stack([np.full(40, 90), np.zeros(40), along * 9 + self.time * 80])
        stage.models(
            self.ring, self.tour.at(along) - (0, 0, 2.6), angle=spins, scale=0.6, tint="#ffd24a", mode=self.mode
        )
        faces = self.land.face_count + self.pine.face_count * len(self.trees) + self.ring.face_count * 40
        f.screen.text(f"{faces:,} faces, view distance {self.distance:.0f}", (8, 4))
