"""A world of sectors: slopes, a door, a lift, a mirror, a grate, pools, and a bridge that crosses over a corridor.

WASD and the mouse walk, space jumps, C crouches, and Tab shows the map. With no input it takes a tour.
"""

import cmath
import math

import numpy as np
from PIL import Image

import renderer as rn
from renderer.play import Walker, draw_overhead, first_person
from renderer.sectors import Builder, z_of

TITLE = "Sectors"
SIZE = 640, 360

ART, PROPS = rn.ASSETS / "sectors", rn.ASSETS / "platformer"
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


class Laboratory:
    def __init__(self, r: rn.Renderer) -> None:
        b = Builder()
        bricks, slabs, tiles, rust, plates, door = (
            b.tile(ART / f"{name}.png") for name in ("bricks", "slabs", "tiles", "rust", "plates", "door")
        )
        sky = b.tile(ART / "sky.png")

        def indoors(
            points: list[tuple[int, int]],
            floor: int,
            ceiling: int,
            walls: int = bricks,
            slope: float = 0,
            shade: int = 4,
        ) -> int:
            return b.room(
                points,
                floor=floor,
                ceiling=ceiling,
                wall_image=walls,
                floor_image=plates,
                ceiling_image=slabs,
                floor_slope=slope,
                ceiling_slope=slope,
                shade=shade,
            )

        basin = [
            (3072 + round(1200 * math.cos(turn)), 3072 + round(1200 * math.sin(turn)))
            for turn in np.arange(0.5, 8) * math.tau / 8
        ]
        pillars = [box(x, 640, x + 384, 1024) for x in (1856, 3904)]
        yard = b.room(
            box(0, 0, 6144, 6144),
            holes=[basin, *pillars],
            ceiling=1280,
            wall_image=bricks,
            floor_image=slabs,
            ceiling_image=sky,
            sky=True,
        )
        pool = b.room(basin, floor=-96, ceiling=1280, wall_image=tiles, floor_image=tiles, ceiling_image=sky, sky=True)
        b.wall(yard, (0, 2048), (0, 4096), mirror=True)
        b.wall(yard, (6144, 2560), (6144, 3584), image=door)
        self.door = indoors(box(6144, 2560, 6400, 3584), 0, 0, rust)
        corridor = indoors(box(6400, 2560, 9216, 3584), 0, 1024, shade=8)
        b.wall(corridor, (6400, 2560), (6400, 3584), image=door)
        lab = indoors(box(9216, 1024, 12288, 5120), 0, 1536, tiles, shade=0)
        furnace = indoors(box(12288, 2048, 14336, 4096), -128, 1024, rust, shade=0)
        b.wall(lab, (12288, 2048), (12288, 4096), masked=ART / "grate.png")
        indoors([(11264, 1024), (10240, 1024), (10240, -3072), (11264, -3072)], 0, 1024, slope=UPSTAIRS / 4096)
        indoors(box(7168, -4096, 11264, -3072), UPSTAIRS, UPSTAIRS + 1024)
        bridge = indoors(box(7168, -3072, 8192, 6144), UPSTAIRS, UPSTAIRS + 1024, rust, shade=6)
        self.lift = indoors(box(6144, 5120, 7168, 6144), 0, UPSTAIRS + 1024, plates)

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
    capture_mouse = True
    clear = "black"

    def __init__(self, r: rn.Renderer) -> None:
        self.lab = Laboratory(r)
        self.walker = Walker(self.lab.world)
        self.door = self.lift = 0.0  # how high each is
        self.goal = self.laps = 0
        self.overhead = False

    def update(self, dt: float, input: rn.Input) -> None:
        lab, pose = self.lab, self.walker.pose
        self.overhead ^= input.pressed("tab")
        if input.untouched:
            self.tour(dt)
        else:
            self.walker.update(dt, **first_person(dt, input))

        downstairs = pose.z > z_of(UPSTAIRS)
        door = min(
            max(
                self.door + (1 if downstairs and math.hypot(pose.x - 6272, pose.y - 3072) < 1500 else -1) * 1800 * dt, 0
            ),
            1024,
        )
        # The lift comes to whoever is not on it, and takes down whoever is.
        lift = min(
            max(self.lift + (-1 if downstairs or (pose.sector == lab.lift and pose.x < 6950) else 1) * 900 * dt, 0),
            UPSTAIRS,
        )
        if door != self.door:
            lab.world.set_heights(lab.door, ceiling_z=z_of(door))
        if lift != self.lift:
            lab.world.set_heights(lab.lift, floor_z=z_of(lift))
        self.door, self.lift = door, lift

    def tour(self, dt: float) -> None:
        pose = self.walker.pose
        way = (complex(*TOUR[self.goal]) - complex(pose.x, pose.y)) / pose.forward
        if abs(way) < 260 and (pose.sector != self.lab.lift or not self.lift):
            self.goal = (self.goal + 1) % len(TOUR)
            self.laps += not self.goal
        bearing = cmath.phase(way) if abs(way) > 200 else 0
        forward = max(math.cos(bearing), 0) ** 3 * min(abs(way) / 500, 0.75)
        self.walker.update(dt, forward=forward, turn=min(max(bearing * 1200, -520), 520) * dt)

    def render(self, f: rn.Frame) -> None:
        lab, pose = self.lab, self.walker.pose
        # The player's own sprite is at the eye, so only a mirror shows it.
        hero = lab.world.sprites[lab.hero]
        hero["x"], hero["y"], hero["z"], hero["sectnum"] = pose.x, pose.y, pose.z - z_of(512), pose.sector
        view = f.world(lab.world, pose)
        view.sprites["picnum"][view.sprite_numbers == lab.hero] = lab.diver[int(f.time * 2) % 2]
        if self.overhead:
            draw_overhead(f, view)
