"""A world of sectors: slopes, a door, a lift, a mirror, a grate, pools, and a bridge that crosses over a corridor.

WASD and the mouse walk, space jumps, C crouches, and Tab shows the map. With no input it takes a tour.
"""

import cmath
import math
from functools import partial

import numpy as np
from PIL import Image

import renderer as rn
from renderer.play import Walker, draw_overhead, first_person
from renderer.sectors import Builder, Pose, z_of

TITLE = "Sectors"
SIZE = 640, 360

ART = rn.ASSETS / "sectors"
PROPS = rn.ASSETS / "platformer"
UPSTAIRS = 1536
TOUR = [
    (1300, 4700),
    (1300, 3100),
    (900, 3070),
    (1500, 1400),
    (4900, 1400),
    (5200, 3070),
    (11300, 3070),
    (10750, 1500),
    (10750, -3580),
    (7680, -3580),
    (7680, 5630),
    (6650, 5630),
    (4800, 5400),
]


def box(left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def is_downstairs(pose: Pose) -> bool:
    return pose.z > z_of(UPSTAIRS)  # z grows downwards


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


class Laboratory:
    """The world, and the numbers of the sectors and sprites in it that move."""

    def __init__(self, r: rn.Renderer) -> None:
        b = Builder()
        bricks = b.tile(ART / "bricks.png")
        slabs = b.tile(ART / "slabs.png")
        tiles = b.tile(ART / "tiles.png")
        rust = b.tile(ART / "rust.png")
        plates = b.tile(ART / "plates.png")
        door = b.tile(ART / "door.png")
        sky = b.tile(ART / "sky.png")
        outdoors = partial(b.room, ceiling=1280, ceiling_image=sky, sky=True)
        indoors = partial(b.room, wall_image=bricks, floor_image=plates, ceiling_image=slabs, shade=4)

        turns = np.arange(0.5, 8) * math.tau / 8
        basin = [(3072 + round(1200 * math.cos(turn)), 3072 + round(1200 * math.sin(turn))) for turn in turns]
        pillars = [box(x, 640, x + 384, 1024) for x in (1856, 3904)]
        yard = outdoors(box(0, 0, 6144, 6144), holes=[basin, *pillars], wall_image=bricks, floor_image=slabs)
        pool = outdoors(basin, floor=-96, wall_image=tiles, floor_image=tiles)
        b.wall(yard, (0, 2048), (0, 4096), mirror=True)
        b.wall(yard, (6144, 2560), (6144, 3584), image=door)

        self.door = indoors(box(6144, 2560, 6400, 3584), ceiling=0, wall_image=rust)
        corridor = indoors(box(6400, 2560, 9216, 3584), ceiling=1024, shade=8)
        b.wall(corridor, (6400, 2560), (6400, 3584), image=door)
        lab = indoors(box(9216, 1024, 12288, 5120), ceiling=1536, wall_image=tiles, shade=0)
        furnace = indoors(box(12288, 2048, 14336, 4096), floor=-128, ceiling=1024, wall_image=rust, shade=0)
        b.wall(lab, (12288, 2048), (12288, 4096), masked=ART / "grate.png")

        ramp = [(11264, 1024), (10240, 1024), (10240, -3072), (11264, -3072)]
        slope = UPSTAIRS / 4096
        indoors(ramp, ceiling=1024, floor_slope=slope, ceiling_slope=slope)
        upstairs = partial(indoors, floor=UPSTAIRS, ceiling=UPSTAIRS + 1024)
        upstairs(box(7168, -4096, 11264, -3072))
        bridge = upstairs(box(7168, -3072, 8192, 6144), wall_image=rust, shade=6)
        self.lift = indoors(box(6144, 5120, 7168, 6144), ceiling=UPSTAIRS + 1024, wall_image=plates)

        with Image.open(PROPS / "diver.png") as sheet, Image.open(PROPS / "specimens.png") as specimens:
            self.diver = [b.tile(sheet.crop((x, 0, x + 16, 24))) for x in range(0, 128, 16)]
            for number in range(3):
                specimen = specimens.crop((10 * number, 0, 10 * number + 10, 10))
                b.sprite(specimen, (10000 + 700 * number, 5120), room=lab, height=500, form="wall", angle=-90, texel=40)
                b.sprite(specimen, (7680, 2048 * number), room=bridge, height=380, texel=20, translucent=True)
        for x, y in (1700, 1700), (4450, 1700), (1700, 4450), (4450, 4450), (11900, 1700), (11900, 4450):
            b.sprite(PROPS / "coil.png", (x, y), texel=24, solid=True)
        b.sprite(door, (10750, 3070), height=2, form="floor", angle=45, texel=10)
        self.hero = b.sprite(self.diver[0], (900, 5500), texel=26)
        self.world = b.build((2700, 5300), angle=-62)
        self.world.sky_bits = 1
        self.world.liquids = {
            pool: r.load_liquid("water").update(bubbles=0, shafts=0, reflection=0.7),
            furnace: r.load_liquid("lava"),
        }


class Game:
    """A `Walker` in the laboratory, whose door and lift answer to where it is."""

    capture_mouse = True
    clear = "black"

    def __init__(self, r: rn.Renderer) -> None:
        self.lab = Laboratory(r)
        self.walker = Walker(self.lab.world)
        self.door_height = 0.0
        self.lift_height = 0.0
        self.goal = 0  # in TOUR
        self.laps = 0
        self.overhead = False

    def update(self, dt: float, input: rn.Input) -> None:
        pose = self.walker.pose
        if input.pressed("tab"):
            self.overhead = not self.overhead
        if input.untouched:
            self.follow_tour(dt)
        else:
            self.walker.update(dt, **first_person(dt, input))
        self.move_door(dt, pose)
        self.move_lift(dt, pose)

    def move_door(self, dt: float, pose: Pose) -> None:
        near = is_downstairs(pose) and math.hypot(pose.x - 6272, pose.y - 3072) < 1500
        speed = 1800 if near else -1800
        height = clamp(self.door_height + speed * dt, 0, 1024)
        if height != self.door_height:
            self.door_height = height
            self.lab.world.set_heights(self.lab.door, ceiling_z=z_of(height))

    def move_lift(self, dt: float, pose: Pose) -> None:
        """It comes to whoever is not on it, and takes down whoever is."""
        aboard = pose.sector == self.lab.lift and pose.x < 6950
        speed = -900 if aboard or is_downstairs(pose) else 900
        height = clamp(self.lift_height + speed * dt, 0, UPSTAIRS)
        if height != self.lift_height:
            self.lift_height = height
            self.lab.world.set_heights(self.lab.lift, floor_z=z_of(height))

    def follow_tour(self, dt: float) -> None:
        pose = self.walker.pose
        # Dividing by `forward` turns it so that its phase is the angle from straight ahead.
        to_goal = (complex(*TOUR[self.goal]) - complex(pose.x, pose.y)) / pose.forward
        distance = abs(to_goal)
        riding = pose.sector == self.lab.lift and self.lift_height > 0
        if distance < 260 and not riding:
            self.goal = (self.goal + 1) % len(TOUR)
            if self.goal == 0:
                self.laps += 1
        bearing = cmath.phase(to_goal) if distance > 200 else 0
        alignment = max(math.cos(bearing), 0) ** 3  # it slows down to turn
        forward = alignment * min(distance / 500, 0.75)
        self.walker.update(dt, forward=forward, turn=clamp(bearing * 1200, -520, 520) * dt)

    def render(self, f: rn.Frame) -> None:
        lab = self.lab
        pose = self.walker.pose
        # The player's own sprite is at the eye, so only a mirror shows it.
        hero = lab.world.sprites[lab.hero]
        hero["x"] = pose.x
        hero["y"] = pose.y
        hero["z"] = pose.z - z_of(512)
        hero["sectnum"] = pose.sector
        view = f.world(lab.world, pose)
        view.sprites["picnum"][view.sprite_numbers == lab.hero] = lab.diver[int(f.time * 2) % 2]
        if self.overhead:
            draw_overhead(f, view)
