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
HAZE = 214, 226, 236
SKY = 92, 148, 214
LAKE_LEVEL = -1.6
LAND_COLORS = {  # by height
    -5: (50, 105, 175),
    LAKE_LEVEL - 0.35: (105, 195, 215),
    LAKE_LEVEL - 0.3: (235, 215, 160),
    LAKE_LEVEL + 0.2: (225, 205, 140),
    LAKE_LEVEL + 0.7: (110, 175, 85),
    3: (160, 190, 95),
    5: (205, 195, 150),
}
RING_COUNT = 40
MODES = "quads", "triangles", "wireframe", "points"
Floats = NDArray[np.float64]


def land_height(x: Floats, y: Floats) -> Floats:
    hills = 3.4 * np.sin(x * 0.085 + 1) * np.cos(y * 0.07) + 1.6 * np.sin(x * 0.19 + y * 0.16)
    bumps = 0.35 * np.sin(x * 0.7) * np.sin(y * 0.6 + x * 0.2)
    return np.asarray(hills + bumps)


def make_land(r: rn.Renderer, rng: np.random.Generator) -> rn.Model:
    """A grid of quads, coloured by height and flat where there are lakes."""
    jitter = rng.uniform(-0.3, 0.3, (2, SIDE + 1, SIDE + 1))
    y, x = np.indices((SIDE + 1, SIDE + 1)) - SIDE / 2 + jitter
    z = land_height(x, y)
    points = np.dstack([x, y, np.maximum(z, LAKE_LEVEL)])
    corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
    quads = np.stack(corners, axis=2).reshape(-1, 4, 3)
    heights = z[:-1, :-1].ravel()
    channels = np.transpose(list(LAND_COLORS.values()))
    colors = np.column_stack([np.interp(heights, list(LAND_COLORS), channel) for channel in channels])
    brightness = rng.uniform(0.96, 1.03, (len(quads), 1))
    return r.load_model(quads, colors=(colors * brightness).astype(np.uint8))


def place_trees(rng: np.random.Generator) -> Floats:
    """Positions on dry land, with clearings between them."""
    x, y = rng.uniform(-SIDE / 2, SIDE / 2, (2, 16000))
    z = land_height(x, y)
    dry = z > LAKE_LEVEL + 0.9
    wooded = np.sin(x * 0.13) + np.cos(y * 0.11) > -0.9
    positions: Floats = np.column_stack([x, y, z - 0.1])[dry & wooded]
    return positions


def make_tour() -> Route:
    turns = np.linspace(0, math.tau, 12, endpoint=False)
    points = np.column_stack([90 * np.cos(turns), 70 * np.sin(turns), 8.5 + np.sin(turns * 3)])
    return Route(points, smooth=True)


class Game:
    """The land is one model. All the pines are instances of a second, and the rings along the tour of a third."""

    clear = HAZE

    def __init__(self, r: rn.Renderer) -> None:
        rng = np.random.default_rng(3)
        self.land = make_land(r, rng)
        self.pine = r.load_model(rn.ASSETS / "models/pine.raw")
        self.ring = r.load_model(rn.ASSETS / "models/ring.raw")
        self.pine.culling = "gentle"
        self.ring.culling = "gentle"
        self.trees = place_trees(rng)
        self.sizes = rng.uniform(0.6, 1.3, len(self.trees))
        paleness = rng.random((len(self.trees), 1))
        self.greens = (np.array([40, 110, 80]) + paleness * (70, 50, 5)).astype(np.uint8)
        self.tour = make_tour()
        gradient = np.linspace(SKY, HAZE, 64).astype(np.uint8)
        self.sky = r.load_image(gradient[:, None], smooth=True)
        self.eye = rn.Camera3D(fov=55)
        self.distance = 64.0
        self.time = 0.0
        self.foggy = True
        self.mode = MODES[0]
        self.capture_mouse = False
        self.follow_tour()

    def update(self, dt: float, input: rn.Input) -> None:
        self.time += dt
        if input.pressed("f"):
            self.foggy = not self.foggy
        for key, mode in enumerate(MODES, 1):
            if input.pressed(str(key)):
                self.mode = mode
                break
        further = input.held("equal") - input.held("minus")
        self.distance = min(max(self.distance * 2 ** (further * dt), 8), 300)
        self.capture_mouse = not input.untouched
        if input.untouched:
            self.follow_tour()
        else:
            self.fly(dt, input)

    def follow_tour(self) -> None:
        along = self.time * 6
        self.eye.position = self.tour.at(along)
        self.eye.target = self.tour.at(along + 14) - (0, 0, 4)

    def fly(self, dt: float, input: rn.Input) -> None:
        """Turn and move the eye as the player asks."""
        eye = self.eye
        across, down = input.mouse_motion
        turning = input.held("right") - input.held("left")
        eye.turn(across * 0.25 + turning * 90 * dt, -down * 0.25)
        ahead = np.subtract(eye.target, eye.position) / math.dist(eye.target, eye.position)
        right = np.cross(ahead, (0, 0, 1))
        forwards = input.held("w", "up") - input.held("s", "down")
        sideways = input.held("d") - input.held("a")
        eye.move((ahead * forwards + right * sideways) * 14 * dt)

    def render(self, f: rn.Frame) -> None:
        self.eye.view_distance = self.distance
        self.render_sky(f)
        stage = f.stage(self.eye, light="#c0a888", ambient="#7880a0", fog=HAZE if self.foggy else None)
        stage.model(self.land, mode=self.mode)
        stage.models(self.pine, self.trees, scale=self.sizes, angle=self.sizes * 700, tint=self.greens, mode=self.mode)
        self.render_rings(stage)
        faces = self.land.face_count + self.pine.face_count * len(self.trees) + self.ring.face_count * RING_COUNT
        f.screen.text(f"{faces:,} faces, view distance {self.distance:.0f}", (8, 4))

    def render_sky(self, f: rn.Frame) -> None:
        """A gradient from the top of the picture to just above the horizon."""
        below_middle = math.tan(math.radians(self.eye.pitch)) / math.tan(math.radians(self.eye.fov / 2))
        horizon = f.view.height / 2 * (1 + below_middle)
        bottom = horizon - 20
        f.sprite(self.sky, (0, bottom), size=(f.view.width, max(bottom, 1)), anchor=(0, 1), depth=-1)

    def render_rings(self, stage: rn.Stage) -> None:
        along = np.arange(RING_COUNT) / RING_COUNT * self.tour.length
        positions = self.tour.at(along) - (0, 0, 2.6)
        spins = along * 9 + self.time * 80
        angles = np.column_stack([np.full(RING_COUNT, 90), np.zeros(RING_COUNT), spins])
        stage.models(self.ring, positions, angle=angles, scale=0.6, tint="#ffd24a", mode=self.mode)
