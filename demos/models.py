"""A river valley of textured, instanced models. Everything past the view distance is culled.

The river's reflection is a second stage, with every model upside down, under a rippling effect and a translucent sheet.

WASD and the mouse fly, + and - change the view distance, F lifts the fog, and 1 to 4 pick the render mode. With no
input it flies by itself.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import renderer as rn
from renderer.play import Route

TITLE = "Models"
SIZE = 640, 360

ART = rn.ASSETS / "valley"
SIDE = 320  # of the land, in quads
HAZE = "#c06aa4"  # the colour at the foot of the sky's picture
ZENITH = "#2a2d6e"  # and at its top
SUN_HEADING = -38
TO_SUN = np.array([math.sin(math.radians(SUN_HEADING)), math.cos(math.radians(SUN_HEADING)), 0.55])
LAND_COLORS = {0: (120, 100, 110), 0.2: (250, 210, 160), 0.5: (240, 200, 140), 0.8: (150, 200, 90), 9: (190, 190, 90)}
SHADOW = 0.5, 0.58, 0.8
BANK_HEIGHT = 1.8
VILLAGES = 9
MODES = "quads", "triangles", "wireframe", "points"
Array = NDArray[Any]


class Copies(NamedTuple):
    """The arguments of one `stage.models` call."""

    model: rn.Model
    positions: Array
    angles: Array  # in shape (N, 3)
    sizes: Array
    tints: Array | None = None

    def below(self, height: float) -> "Copies":
        """Those that stand no higher than that."""
        low = self.positions[:, 2] <= height
        tints = None if self.tints is None else self.tints[low]
        return Copies(self.model, self.positions[low], self.angles[low], self.sizes[low], tints)


def beside_river(turn: Array, outward: Array | float = 0) -> Array:
    """Places as complex numbers. The river is a winding ring, and `turn` is the angle round it, in radians."""
    return np.asarray((90 + 5 * np.sin(turn * 4) + outward) * np.exp(1j * turn))


def land_height(places: Array) -> Array:
    """The water is at 0. Low meadows line the river, and hills rise behind them."""
    x, y, turn = places.real, places.imag, np.angle(places)
    half_width = 8 + 2 * np.sin(turn * 7 + 1) + 1.1 * np.sin(x * 0.3 + 2) * np.sin(y * 0.27)
    inland = np.abs(np.abs(places) - np.abs(beside_river(turn))) - half_width
    hills = 7 + 3.5 * np.sin(x * 0.11 + 1) * np.cos(y * 0.09) + 1.5 * np.sin(x * 0.23 + y * 0.19)
    return np.asarray(1.1 * np.tanh(inland / 2.2) + hills * np.tanh(np.maximum(inland - 4, 0) / 17) ** 1.5)


def in_space(places: Array, heights: Array | float) -> Array:
    return np.stack(np.broadcast_arrays(places.real, places.imag, heights), axis=-1)


def about_z(degrees: Array) -> Array:
    return np.outer(degrees, (0, 0, 1))


def quads_of(grid: Array) -> Array:
    """From values at a grid's points to those at the four corners of each cell."""
    corners = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
    return np.stack(corners, axis=2).reshape(-1, 4, *grid.shape[2:])


def load(r: rn.Renderer, name: str) -> rn.Model:
    model = r.load_model(ART / f"{name}.obj")
    model.culling = "gentle"
    return model


def standing(model: rn.Model, places: Array, degrees: Array, sizes: Array | float = 1) -> Copies:
    """Copies on the ground."""
    return Copies(model, in_space(places, land_height(places)), about_z(degrees), np.broadcast_to(sizes, len(places)))


def make_villages(r: rn.Renderer, rng: np.random.Generator) -> tuple[Copies, Copies]:
    """Each has a mill on the outer bank, and houses on both."""
    turns = np.arange(VILLAGES) * math.tau / VILLAGES + 0.4
    mills = standing(load(r, "mill"), beside_river(turns, 12.5), 35 - np.degrees(turns), 1.15)
    along, outward = np.transpose([(-0.09, 15), (0.09, 13), (0.15, 17), (0.0, -13), (0.07, -14), (0.17, -12.5)])
    house_turns = turns[:, None] + along
    degrees = rng.normal(0, 25, house_turns.shape) - np.degrees(house_turns)
    return mills, standing(load(r, "house"), beside_river(house_turns, outward).ravel(), degrees.ravel())


def make_plants(r: rn.Renderer, rng: np.random.Generator, buildings: Array) -> tuple[Copies, Copies, Copies]:
    """Firs on the hills, maples lower down, and reeds at the water's edge."""
    places = rng.uniform(-SIDE / 2, SIDE / 2, (60000, 2)) @ (1, 1j)
    heights = land_height(places)
    wooded = np.sin(places.real * 0.19) + np.cos(places.imag * 0.16) > -0.8
    is_clear = np.abs(places[:, None] - buildings[:, :2] @ (1, 1j)).min(axis=1) > 4.5
    chance = rng.random(len(places))
    kinds = {
        "fir": is_clear & wooded & (heights > 1.1) & (chance < 0.3 / np.maximum(heights, 3)),
        "maple": is_clear & (heights > 0.8) & (heights < 3) & (chance > 0.965),
        "reeds": (heights > -0.05) & (heights < 0.45) & wooded,
    }
    plants = []
    for name, chosen in kinds.items():
        count = chosen.sum()
        copies = standing(load(r, name), places[chosen], rng.uniform(0, 360, count), rng.uniform(0.7, 1.3, count))
        plants.append(copies._replace(tints=rng.integers((225, 195, 205), 256, (count, 3), np.uint8)))
    firs, maples, reeds = plants
    return firs, maples, reeds


def land_faces(shading: list[Copies]) -> tuple[Array, Array]:
    """Quads with a hole for the river, and their corners' colours, which hold the shadows of what stands on them."""
    y, x = np.indices((SIDE + 1, SIDE + 1)) - SIDE / 2
    places = x + 1j * y
    heights = land_height(places)
    # Points under water slide up the slope to the shore, so that the hole has a smooth edge.
    wet = (heights < 0) & (heights > -0.8)
    for _ in range(2):
        shore = places[wet]
        here = land_height(shore)
        slope = (land_height(shore + 0.01) - here + 1j * (land_height(shore + 0.01j) - here)) / 0.01
        places[wet] -= here / slope.conjugate()

    shadows = np.zeros(heights.shape)
    for copies in shading:
        for length in np.linspace(0, copies.model.bounds[1, 2], 12):
            columns, rows = (copies.positions[:, :2] - TO_SUN[:2] * length + SIDE / 2).round().astype(int).T % SIDE
            shadows[rows, columns] = 1
    channels = np.transpose(list(LAND_COLORS.values()))
    colors = np.dstack([np.interp(heights, list(LAND_COLORS), channel) for channel in channels])
    colors[shadows > 0] *= SHADOW

    is_dry = quads_of(heights).max(axis=1) > 0
    quads = quads_of(in_space(places, np.maximum(heights, 0)))[is_dry]
    return quads, quads_of(colors.astype(np.uint8))[is_dry]


def make_land(r: rn.Renderer, quads: Array, colors: Array) -> Copies:
    model = r.load_model(quads, colors=colors, texture=ART / "grass.png", uv=quads[..., :2] / 6)
    return Copies(model, np.zeros((1, 3)), np.zeros((1, 3)), np.ones(1))


def make_water(r: rn.Renderer) -> rn.Model:
    """A sheet just under the banks, in quads that are small enough to be sorted among the reeds."""
    turns, outward = np.meshgrid(np.linspace(0, math.tau, 121), np.linspace(-13, 13, 5))
    grid = beside_river(turns, outward)
    quads = quads_of(in_space(grid, -0.02))
    uv = quads_of(np.dstack([outward / 14, turns / math.tau * 50]))  # its ripples lie across the stream
    return r.load_model(quads, texture=ART / "water.png", uv=uv, smooth=True)


class Game:
    """The land and the water are made here, from arrays. All else is copies of eight OBJ files."""

    clear = ZENITH

    def __init__(self, r: rn.Renderer) -> None:
        rng = np.random.default_rng(3)
        self.mills, houses = make_villages(r, rng)
        firs, maples, reeds = make_plants(r, rng, np.vstack([self.mills.positions, houses.positions]))
        quads, colors = land_faces(shading=[self.mills, houses, firs, maples])
        self.scenery = [self.mills, houses, firs, maples, reeds, make_land(r, quads, colors)]
        # Only what is near the river can be seen in it.
        is_bank = quads[:, 0, 2] < BANK_HEIGHT
        banks = make_land(r, quads[is_bank], colors[is_bank])
        self.reflected = [self.mills, houses, firs.below(BANK_HEIGHT), maples.below(BANK_HEIGHT), banks]
        self.water = make_water(r)
        self.sails, self.boat, self.balloon = (load(r, name) for name in ("mill_sails", "boat", "balloon"))
        self.sky = r.load_image(ART / "sky.png")
        self.ripples = r.load_effect("haze")
        self.ripples["size"] = 5
        self.ripples["strength"] = 3
        self.ripples["speed"] = 6
        self.tour = Route(in_space(beside_river(np.linspace(0, math.tau, 48, endpoint=False)), 4.5), smooth=True)
        self.eye = rn.Camera3D(fov=55)
        self.distance = 72.0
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
        along = self.time * 4
        self.eye.position = self.tour.at(along)
        self.eye.target = self.tour.at(along + 14) - (0, 0, 0.7)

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
        x, y, z = eye.position
        lowest = max(float(land_height(np.array(x + 1j * y))), 0) + 1
        eye.move((0, 0, max(lowest - z, 0)))

    def render(self, f: rn.Frame) -> None:
        self.eye.view_distance = self.distance
        moving = self.moving_things()
        self.render_sky(f)
        if self.mode in MODES[:2]:
            self.render_stage(f, self.reflected + moving, upward=-1, depth=1)
            below_horizon = max(self.horizon(f) + 4, 0)
            f.mask(self.ripples, (0, below_horizon), size=(f.view.width, f.view.height), depth=2)
        stage = self.render_stage(f, self.scenery + moving, upward=1, depth=3)
        stage.model(self.water, (0, 0.4 * math.sin(self.time * 0.6), 0), mode=self.mode)
        faces = sum(each.model.face_count * len(each.positions) for each in self.scenery + moving)
        f.screen.text(f"{faces:,} faces, view distance {self.distance:.0f}", (8, f.view.height - 22), depth=4)

    def render_stage(self, f: rn.Frame, everything: list[Copies], *, upward: int, depth: float) -> rn.Stage:
        """The valley, or with an `upward` of -1 its reflection."""
        flip = np.array([1, 1, upward])
        fog = HAZE if self.foggy else None
        stage = f.stage(self.eye, light="#d09050", light_from=TO_SUN * flip, ambient="#e0d0f8", fog=fog, depth=depth)
        for model, positions, angles, sizes, tints in everything:
            angle = angles * (upward, upward, 1)
            stage.models(model, positions * flip, angle=angle, scale=np.outer(sizes, flip), tint=tints, mode=self.mode)
        return stage

    def focal_length(self, f: rn.Frame) -> float:
        """In pixels."""
        return f.view.height / 2 / math.tan(math.radians(self.eye.fov / 2))

    def horizon(self, f: rn.Frame) -> int:
        """Its row of the screen."""
        return round(f.view.height / 2 + self.focal_length(f) * math.tan(math.radians(self.eye.pitch)))

    def render_sky(self, f: rn.Frame) -> None:
        """A picture that goes all the way round, and its reflection below the horizon."""
        width = self.focal_length(f) * math.tau
        size = width, width * self.sky.height / self.sky.width
        sun = f.view.width / 2 + ((SUN_HEADING - self.eye.heading + 180) % 360 - 180) / 360 * width
        for x in sun - width, sun, sun + width:
            f.sprite(self.sky, (x, self.horizon(f)), size=size, anchor=(0.5, 1))
            f.sprite(self.sky, (x, self.horizon(f)), size=size, anchor=(0.5, 0), flip_y=True)

    def moving_things(self) -> list[Copies]:
        """The mills' sails, the boats and the balloons, as they are now."""
        mills = self.mills
        facing = -1j * np.exp(-1j * np.radians(mills.angles[:, 2]))
        hubs = mills.positions + in_space(facing * 2.15, 6.2) * mills.sizes[:, None]
        sails = Copies(self.sails, hubs, mills.angles + np.array([0, self.time * 30 - 40, 0]), mills.sizes)

        numbers = np.arange(24)
        turns = numbers * math.tau / len(numbers) + 0.22 + self.time * 0.008
        places = beside_river(turns, np.where(numbers % 2, 4, -4))
        rocking = 4 * np.sin(self.time * 1.5 + numbers)
        angles = np.column_stack([rocking, rocking / 3, 20 * np.cos(numbers * 2) - 160 - np.degrees(turns)])
        boats = Copies(self.boat, in_space(places, 0), angles, np.ones(len(numbers)))

        places = beside_river(turns + 0.3, 11 * np.sin(numbers * 2.4 + 3.5))
        heights = 9.5 + 2 * np.cos(numbers * 1.7) + 0.5 * np.sin(self.time * 0.5 + numbers)
        balloons = Copies(
            self.balloon, in_space(places, heights)[::2], about_z(numbers[::2] * 40 + self.time * 4), np.ones(12)
        )
        return [sails, boats, balloons]
