"""The ending: a jetty at dawn."""

from . import furniture, machines, masonry, plants
from .plan import RoomPlan
from .relief import COPPER, WOOD, Relief


def surface() -> RoomPlan:
    room = RoomPlan("surface", columns=30, rows=17, title="", outdoors=True, ambient="#fff0f0", motes="#ffe9a8")
    room.outline(ceiling={0: 0}, floor={0: 12, 9: 14, 10: 17})
    room.ground = masonry.ground(room.solid, masonry.cobbles(room.ground, 16, 12), ramp="uUvVmM", coping="VmMW")
    masonry.overgrow(room.ground, room.solid, ramp="gGhH", share=0.9, seed=5)
    room.pipe(COPPER, 8, (1, 13), (1, 7.4), (2, 7.4))
    hut = Relief(84, 72)
    bricks = masonry.courses(hut, 12, 6)
    masonry.lay_stones(
        hut,
        bricks,
        hut.rect(2, 2, 80, 160, radius=38),
        ramp="UvVmM",
        level=1.4 + masonry.random_per_stone(bricks) + hut.x / 100,
    )
    room.stand(hut.outlined("u"), 3.6, 12)
    room.stand(machines.door(is_open=True), 3.6, 12)
    room.hang(plants.ivy(44, 3), 2, 8.2)
    room.stand(furniture.barrel(COPPER), 7, 12)
    for x in 1, 6, 8.2:
        room.stand(plants.fern(int(x)), x, 12)
    for x in 10.5, 13.5, 16.5:
        post = Relief(8, 96)
        room.stand(post.form(post.rect(1, 1, 6, 99, radius=2), WOOD, rounding=2, edge="u"), x, 17)
    room.cable((10.5, 11.2), (13.5, 11.2), depth=0.4)
    room.cable((13.5, 11.2), (16.5, 11.2), depth=0.4)
    room.catwalk(9, 12, cells=8, hung=False)
    room.pool("sea", left=9, right=30, top=13, bottom=17)
    room.place("start", (3.6, 12))
    room.route("run 15 12,")
    return room
