"""Small worlds in plain colours."""

import numpy as np
from support import BLUE, GREEN, RED, WHITE, solid

import renderer as rn
from renderer.sectors import Builder, World

CLOISTER = rn.ASSETS / "cloister"
YELLOW = 255, 255, 0, 255
IMAGES = {color: solid(color, 16) for color in (RED, GREEN, BLUE, WHITE, YELLOW)}


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def room(builder, points, walls=RED, floor_color=GREEN, **options):
    """Too bright to fade, so that colours come out as they are."""
    images = {"wall_image": IMAGES[walls], "floor_image": IMAGES[floor_color], "ceiling_image": IMAGES[BLUE]}
    return builder.room(points, shade=-100, **images | options)


def draw(r, world, pose=None, time=0, **options):
    with r.frame(time=time) as f:
        view = f.world(world, pose or world.start, **options)
    return view


def cloister(art=CLOISTER):
    """A world in palette art, with two sprites ahead of its start. The nearer one is translucent."""
    world = World.load(CLOISTER / "cloister.map", art=art)
    start = world.start
    sprites = np.zeros(2, world.sprites.dtype)
    places = complex(start.x, start.y) + start.forward * np.array([1500 + 100j, 1200 - 100j])
    sprites["x"], sprites["y"] = places.real, places.imag
    sprites["picnum"], sprites["cstat"] = (1, 3), (0, 2)
    sprites["xrepeat"] = sprites["yrepeat"] = 48
    world.sprites = sprites
    return world


def hall_and_alcove():
    b = Builder()
    room(b, box(-1000, -3000, 1100, 3000))
    room(b, box(1100, -500, 3300, 500), WHITE, YELLOW, floor=200, ceiling=800)
    return b


def way_out(world, corners, sector, origin, ray, near):
    """The depth, beyond `near`, at which a ray leaves a sector, and through which wall. Points are complex numbers."""
    hits = []
    for wall in world.walls_of(sector):
        start = corners[wall] - origin
        step = corners[world.walls["point2"][wall]] - corners[wall]
        if (facing := (ray.conjugate() * step).imag) > 0 and 0 <= (start.conjugate() * ray).imag / facing <= 1:
            hits += [(depth, wall)] if (depth := (start.conjugate() * step).imag / facing) > near else []
    return min(hits)
