"""Small worlds in plain colours."""

from support import BLUE, GREEN, RED, WHITE, solid

from renderer.sectors import Builder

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


def hall_and_alcove():
    b = Builder()
    room(b, box(-1000, -3000, 1100, 3000))
    room(b, box(1100, -500, 3300, 500), WHITE, YELLOW, floor=200, ceiling=800)
    return b
