"""The second room: vats of acid, and then the dark."""

from . import buried, furniture, machines, masonry, plants
from .plan import RoomPlan
from .relief import COPPER, IRON, PATINA, STEEL


def cistern() -> RoomPlan:
    room = RoomPlan("cistern", columns=138, rows=24, title="THE CISTERN", ambient="#98a4c4", motes="#dcf763")
    room.outline(
        ceiling={
            0: 24, 1: 6, 8: 3, 26: 5, 32: 2, 50: 6, 56: 8, 61: 10, 66: 11, 75: 20, 77: 13, 84: 20, 86: 11, 94: 9,
            100: 6, 112: 5, 118: 3, 130: 6, 137: 24,
        },
        floor={
            0: 12, 10: 17, 13: 12, 16: 17, 19: 11, 22: 17, 25: 12, 33: 17, 50: 12, 58: 15, 62: 18, 71: 21, 73: 23,
            90: 21, 92: 18, 102: 16, 105: 18, 108: 14, 111: 12, 118: 17, 129: 12,
        },
    )  # fmt: skip
    room.block(98, 14, width=2, height=1)
    room.block(65, 14, width=2, height=1)
    room.ground = masonry.ground(room.solid, masonry.cobbles(room.ground, 16, 12), ramp="knNdsS", coping="sSlL")
    masonry.overgrow(room.ground, room.solid, ramp="iIjc", share=0.42, seed=21)
    for x, y in (
        (4, 15.4), (29.4, 15.6), (54, 15.4), (66, 21.6), (62, 6.6), (80, 9.6), (97, 21.4), (114.4, 16), (133, 15.4),
    ):  # fmt: skip
        room.bury(buried.crystals("niiIj", int(x)), (x, y))
    room.bury(buried.fish_bones("knNd"), (41, 20), (58, 19.4), (71, 7.6), (109, 21))
    room.bury(buried.ammonite("knNd"), (7, 18), (27, 19), (89, 7.6), (103, 21.4), (3, 3))
    masonry.cistern_wall(room.wall)
    _furnish(room)
    _populate(room)
    return room


def _furnish(room: RoomPlan) -> None:
    """Add what is only there to be seen."""
    for x, y, width, height in (9, 3.3, 8, 9.7), (17.5, 3.3, 8, 9.7), (119, 3.4, 10, 9.6):
        room.window(x, y, width=width, height=height, ramp=PATINA, panes=0)
    room.breach(masonry.courses(room.wall, 20, 10, ragged=True), 41.5, 7.5, across=8, down=5)
    room.stand(machines.door(is_open=False), 3, 12)
    room.stand(machines.door(is_open=True), 134, 12)
    room.pipe(COPPER, 8, (0, 7), (7.4, 7), (7.4, 13))
    room.pipe(STEEL, 10, (17.4, 2), (17.4, 5.4))
    room.hang(machines.outfall(STEEL), 17.4, 4.2)
    room.pipe(COPPER, 8, (27, 4), (27, 6.2), (32, 6.2), (32, 13))
    room.pipe(STEEL, 10, (46, 1), (46, 4))
    room.hang(machines.outfall(STEEL), 46, 2.8)
    room.pipe(COPPER, 10, (51, 5), (51, 9.2), (60, 9.2), (60, 12.3), (74, 12.3), (74, 23))
    room.pipe(STEEL, 6, (62, 16.5), (63.5, 16.5), (63.5, 11), (67, 11))
    room.pipe(
        COPPER, 10, (78, 21.5), (82.5, 21.5), (82.5, 14.4), (93, 14.4), (93, 10.5), (104, 10.5), (104, 7.4),
        (117, 7.4), (117, 4),
    )  # fmt: skip
    room.pipe(STEEL, 6, (100, 19), (100, 5))
    room.pipe(COPPER, 6, (130.5, 5), (130.5, 7.2), (138, 7.2))
    for x, y in (7.4, 9), (32, 9), (60, 10.4), (74, 15), (93, 12), (100, 13.4):
        room.hang(machines.handwheel(), x, y)
    for x, y in (5.5, 6.5), (69, 11.8), (89, 13.9), (108, 6.9):
        room.hang(machines.gauge(), x, y)
    room.shelf(26.5, 9.2, "jar:acid:0 cone:acid vials:blood jar:acid:1")
    room.shelf(112, 9.8, "jar:water:2 vials:blood skull jar:acid:3")
    room.hang(furniture.sign("ACID"), 5.8, 8.2)
    room.hang(furniture.sign("NO POWER"), 55.4, 8.7)
    for x, y in (6, 12), (8.7, 12), (26.4, 12), (30.6, 12), (51.2, 12), (113, 12), (130.4, 12):
        room.stand(furniture.barrel("tgGGh" if int(x) % 2 == 0 else COPPER), x, y)
    for x, y in (59.3, 15), (98.7, 18), (114.6, 12):
        room.stand(furniture.crate(), x, y)
    for x, y in (63, 18), (69.6, 18), (80, 23), (106.5, 18), (107.2, 18), (95, 18):
        room.stand(furniture.skull(), x, y)
    room.stand(machines.console(), 96.6, 18)
    for x, y, ramp, color in (
        (57, 12, "CccF", "#38b0d8"), (61, 15, "XXxW", "#b048c0"), (69.8, 18, "CccF", "#38b0d8"),
        (88.6, 23, "XXxW", "#b048c0"), (92.9, 18, "CccF", "#38b0d8"), (103.5, 16, "XXxW", "#b048c0"),
        (109.4, 14, "CccF", "#38b0d8"),
    ):  # fmt: skip
        room.stand(plants.toadstools(int(x), ramp), x, y)
        room.light(x, y - 1.3, color=color, radius=64)
    for x, y, height in (72, 21, 30), (74, 23, 40), (82, 23, 54), (87, 23, 44), (91, 21, 28):
        room.stand(plants.kelp(height, int(x), "TeEf"), x, y)
    for x, y in (
        (11, 3), (22, 3), (35, 2), (38, 2), (58.5, 8), (63.5, 10), (70, 11), (73, 11), (79, 13), (82, 13), (89, 11),
        (97, 9), (103, 6), (109, 6), (124, 3),
    ):  # fmt: skip
        room.fringe(plants.stalactites(int(x), IRON), x, y)
    for x, y, length in (9.4, 3, 60), (24.6, 3, 70), (33.4, 2, 84), (48.8, 2, 60), (119.4, 3, 66), (128.6, 3, 50):
        room.hang(plants.ivy(length, int(x)), x, y)
    for x, length in (13, 96), (36.5, 84), (68, 226), (87.6, 236):
        room.hang(machines.chain(length), x, 0)
    for x, y in (3, 7.7), (29.4, 6.8), (52.6, 7.6), (115.6, 6.6):
        room.lamp(x, y)
    room.light(134, 10.5, color="#90ffc0", radius=70)
    for x in 12, 23, 36, 49, 120, 127:
        room.place("silhouette", (x, 0), shape=1)


def _populate(room: RoomPlan) -> None:
    """Add what affects play."""
    room.place("start", (4, 12))
    room.place("exit", (133.7, 10), size=(0.6, 2))
    room.place("dark", (61, 0), size=(47, 24))
    for left, right in (10, 25), (33, 50), (118, 129):
        room.pool("acid", left=left, right=right, top=13, bottom=17)
    room.pool("water", left=71, right=92, top=18, bottom=23)
    room.place("waterfall", (17.4, 5.9), width=10, live=1.6, period=4.0, phase=1.0)
    room.place("waterfall", (46, 4.5), width=10, live=1.6, period=4.0, phase=3.0)
    room.shards(65, 18, cells=2.5)
    room.shards(105, 18, cells=3)
    room.catwalk(122, 11, cells=3)
    room.catwalk(39, 9, cells=3)
    room.place("lift", (33.2, 12), (46.8, 12), period=8.0, phase=2.8)
    room.place("arc", (39.7, 7.375), (43, 3.625), live=1.0, period=2.0, phase=0.0)
    room.place("crawler", (26.5, 12), (31.5, 12), period=8.0, phase=1.25)
    room.place("crawler", (97, 18), (101, 18), period=4.0, phase=2.25)
    room.place("crawler", (112, 12), (117, 12), period=8.0, phase=0.0)
    room.place("jelly", (80.5, 21.5), (80.5, 15), period=4.0, phase=1.0)
    room.place("jelly", (89, 13.5), (89, 20.5), period=4.0, phase=1.0)
    room.place("jelly", (127, 5), (127, 11), period=4.0, phase=3.25)
    for x, y in (54, 12), (94.4, 18):
        room.place("beacon", (x, y))
    room.place("heart", (99, 13))
    room.valves((14.5, 10.5), (20.5, 9.5), (37, 10.6), (41.4, 8), (44, 10.6))
    room.valves((66, 12.8), (76, 21.6), (80.5, 22), (85, 21.6), (80.5, 17))
    room.valves((103.5, 14), (109.5, 12), (123.5, 9.5), (120, 9))
    room.route("""
        run 9.6 12, jump 14 12, run 15.6 12, jump 20 11, run 21.6 11, jump 25.8 12, jump 30 12, run 32.4 12,
        jump 34.8 12, ride 47.6 12, jump 51 12, run 61.4 15, jump 65.8 14, run 66.6 14, run 70.5 18, swim 74 22.2,
        swim 78 22.4, swim 83 22.4, swim 87 22.2, swim 90.6 19.1, jump 93 18, run 95.4 18, jump 99.6 18, run 100.6 18,
        jump 103 16, run 104.6 16, jump 108.8 14, jump 111.6 12, jump 115.6 12, run 117.7 12, jump 122.6 11,
        run 124.8 11, jump 129.8 12, run 134 12,
    """)
