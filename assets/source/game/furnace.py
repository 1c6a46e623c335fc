"""The third room: lava, and the way up."""

from . import furniture, machines, masonry, plants
from .plan import RoomPlan
from .relief import COPPER, IRON, STEEL


def furnace() -> RoomPlan:
    room = RoomPlan("furnace", columns=162, rows=26, title="THE FURNACE", ambient="#c09cb4", motes="#f5ae45")
    room.outline(
        ceiling={
            0: 26, 1: 12, 8: 10, 28: 12, 35: 9, 58: 12, 66: 14, 81: 11, 84: 6, 101: 7, 107: 2, 122: 3, 132: 18, 134: 1,
            151: 2, 161: 26,
        },
        floor={
            0: 20, 11: 25, 14: 20, 17: 25, 21: 19, 24: 25, 27: 20, 36: 25, 58: 20, 83: 25, 100: 15, 108: 20, 114: 9,
            127: 25, 150: 7,
        },
    )  # fmt: skip
    stones = masonry.cobbles(room.ground, 14, 14)
    room.ground = masonry.ground(room.solid, stones, ramp="knNdsS", coping="dsSlL")
    masonry.smoulder(room.ground, room.solid, stones)
    masonry.furnace_wall(room.wall)
    _furnish(room)
    _populate(room)
    return room


def _furnish(room: RoomPlan) -> None:
    """Add what is only there to be seen."""
    x: float
    y: float
    bricks = masonry.courses(room.wall, 12, 6)
    for x, y, across, down in (19, 15.4, 8.5, 4.6), (47, 15, 11, 5.4), (92, 13, 8, 6.6), (142, 11, 6.6, 8.4):
        room.breach(bricks, x, y, across=across, down=down)
    room.window(115, 3.3, width=7, height=5.2, ramp="uUvVm", panes=3)
    room.stand(machines.door(is_open=False), 3, 20)
    room.stand(machines.door(is_open=True), 158, 7)
    for x, top, bottom in (
        (10.2, 10, 20), (27.8, 10, 20), (35.3, 9, 20), (58.8, 9, 20), (82.3, 11, 20), (100.8, 6, 15), (108.6, 2, 20),
        (113.4, 2, 20), (134.7, 1, 25), (149.3, 1, 25),
    ):  # fmt: skip
        room.stand(machines.girder((bottom - top) * 16), x, bottom)
    for x, y in (7.2, 20), (31.5, 20), (63.8, 20), (104.6, 15):
        room.pipe(COPPER, 10, (x, y - 6), (x, y - 12))
        room.stand(machines.boiler(COPPER), x, y)
        room.light(x, y - 1.7, color="#ff8030", radius=70)
    room.pipe(STEEL, 6, (0, 13.4), (5, 13.4), (5, 15.2), (6, 15.2))
    room.pipe(COPPER, 8, (65, 15.2), (83, 15.2))
    room.pipe(IRON, 6, (66.5, 21), (66.5, 16.6), (80.5, 16.6), (80.5, 21))
    room.pipe(COPPER, 8, (123.5, 2), (123.5, 4.4), (130.8, 4.4), (130.8, 25))
    for x, y in (47, 9.6), (99, 7):
        room.pipe(IRON, 12, (x, y - 3), (x, y + 1))
        room.hang(machines.outfall(IRON), x, y)
    for x, y in (3, 12.9), (71.5, 14.7), (75.5, 14.7), (125.4, 3.9):
        room.hang(machines.gauge(), x, y)
    for x, y in (71.5, 17.2), (80.5, 17.6), (130.8, 13):
        room.hang(machines.handwheel(), x, y)
    room.hang(furniture.sign("HOT"), 3, 14.6)
    room.hang(furniture.sign("SURFACE", "tTe", "F"), 153.6, 3.8)
    room.hang(furniture.sign("CLIMB!", "rbD", "y"), 133, 18.9)
    room.stand(machines.console(), 75.5, 20)
    room.shelf(59.4, 16, "flask:blood jar:acid:2")
    for x, y in (29, 20), (34, 20), (107.2, 15), (124.4, 9):
        room.stand(furniture.barrel("urbDO"), x, y)
    room.stand(furniture.crate(), 155.2, 7)
    for x, length in (12.6, 226), (25, 204), (39, 200), (40.4, 176), (54, 214), (85.4, 150), (110, 96), (112, 140):
        room.hang(machines.chain(length, "uVm"), x, 0)
    for x, y in (15, 10), (23, 10), (42, 9), (52, 9), (88, 6), (94, 6):
        room.fringe(plants.stalactites(int(x), IRON), x, y)
    for x, y, length in (146, 1, 40), (151.4, 2, 54), (156, 2, 30), (160, 2, 50):
        room.hang(plants.ivy(length, int(x)), x, y)
    for x, y, size, speed in (
        (29, 13.6, 1, 20), (60.6, 12.6, 1, -20), (111, 11, 1, 20), (111, 14.4, 0, -36), (101.6, 8.6, 0, 36),
        (128.4, 12, 0, -36), (128.4, 17, 0, 36),
    ):  # fmt: skip
        room.place("cog", (x, y), wheel=size, speed=speed)
    for x, y in (19, 17), (91, 15), (142, 10), (142, 17):
        room.light(x, y, color="#70503c", radius=150)
    room.lamp(118.5, 4)
    room.light(158, 5.5, color="#90ffc0", radius=70)
    for x in 13, 22, 38, 40, 55, 86, 96, 117:
        room.place("silhouette", (x, 0), shape=2)


def _populate(room: RoomPlan) -> None:
    """Add what affects play."""
    x: float
    room.place("start", (4, 20))
    room.place("exit", (157.7, 5), size=(0.6, 2))
    for left, right in (11, 27), (36, 58), (83, 100):
        room.pool("lava", left=left, right=right, top=21, bottom=25)
    room.pool("lava", left=108, right=114, top=17, bottom=20)
    room.place("waterfall", (47, 11.3), width=12, live=1.6, period=4.0, phase=0.25)
    room.place("waterfall", (99, 8.7), width=12, live=1.6, period=4.0, phase=3.25)
    for x, y in (85, 18), (90, 16), (95, 15):
        room.catwalk(x, y, cells=3)
    room.pool("lava", left=127, right=150, top=23, bottom=25, rise=200, speed=20)
    room.place("tremor", (139.5, 20))
    for x, y, cells in (127, 22, 11), (140, 20, 3), (145, 18, 5), (140, 15, 3), (134, 13, 4), (140, 10, 3), (145, 8, 3):
        room.catwalk(x, y, cells=cells, hung=y in (20, 8))
    room.place("lift", (36.2, 20), (43, 20), period=4.0, phase=2.4)
    room.place("lift", (48.5, 20), (54.8, 20), period=4.0, phase=0.1)
    room.place("lift", (109.5, 15), (109.5, 9), period=4.0, phase=3.2)
    for x, top, phase in (19, 15.5, 0.0), (25.5, 16, 1.0), (89, 13.5, 0.0), (94, 12, 1.0):
        room.place("gout", (x, 22), (x, top), period=2.0, phase=phase)
    for number, x in enumerate((69.5, 73.5, 77.5)):
        room.place("arc", (x, 19), (x, 15.2), live=1.0, period=2.0, phase=2 - 0.5 * number)
    room.place("crawler", (28.5, 20), (34.5, 20), period=8.0, phase=1.75)
    room.place("crawler", (116, 9), (123, 9), period=8.0, phase=2.5)
    room.place("jelly", (113, 3.6), (121, 5), period=8.0, phase=6.0)
    for x, y in (60.4, 20), (101.8, 15), (129, 22):
        room.place("beacon", (x, y))
    room.place("heart", (81.5, 18.6))
    room.valves(
        (15.5, 18.5), (22.5, 17.5), (41, 18.6), (47, 16.6), (53, 18.6), (71.5, 18.8), (75.5, 18.8), (86.5, 16.5)
    )
    room.valves((91.5, 14.5), (96.5, 13.5), (111, 11), (111, 7), (119.5, 6))
    room.valves((129, 12), (129, 15), (148.6, 16.6), (135.8, 11.6), (146.5, 6.6))
    room.route("""
        run 10.6 20, jump 15 20, run 16.8 20, jump 21.6 19, run 23.6 19, jump 27.8 20, jump 32 20, run 35.4 20,
        jump 38.2 20, ride 44 20, run 45.6 20, jump 49.6 20, ride 55.4 20, jump 59 20, run 68 20, run 82.4 20,
        jump 86 18, run 87.6 18, jump 91 16, run 92.6 16, jump 96 15, run 97.2 15, jump 101.4 15, run 107.4 15,
        jump 111 15, ride 111 9.4, jump 114.8 9, jump 119 9, run 126.6 9, run 129 9, run 137.4 22,
        jump 141 20, run 142.6 20, jump 146 18, jump 142 15, run 140.4 15, jump 136.4 13, run 137.2 13, jump 141 10,
        run 142.6 10, jump 146.4 8, run 147.6 8, jump 151.4 7, run 158 7,
    """)
