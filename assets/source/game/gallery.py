"""The first room: specimens, under windows onto the sea."""

from . import buried, furniture, machines, masonry, plants
from .plan import RoomPlan
from .relief import COPPER, IRON, PATINA, STEEL

STONE = "nNdsSl"


def gallery() -> RoomPlan:
    room = RoomPlan("gallery", columns=160, rows=20, title="THE SPECIMEN GALLERY", ambient="#b0b4d8", motes="#c9f2cf")
    room.outline(
        ceiling={
            0: 20, 1: 5, 4: 4, 14: 3, 33: 5, 41: 3, 48: 6, 53: 2, 73: 4, 80: 3, 104: 17, 107: 3, 118: 5, 123: 7,
            134: 17, 136: 1, 150: 2, 159: 20,
        },
        floor={
            0: 15, 17: 18, 19: 19, 29: 17, 31: 15, 41: 13, 45: 11, 54: 15, 56: 19, 70: 17, 72: 11, 78: 13, 80: 15,
            98: 19, 114: 17, 116: 15, 122: 13, 130: 15, 131: 19, 149: 7,
        },
    )  # fmt: skip
    room.ground = masonry.ground(
        room.solid, masonry.courses(room.ground, 16, 8, ragged=True), ramp="uUvVmM", coping="VmMW"
    )
    masonry.overgrow(room.ground, room.solid, ramp="gGhH", share=0.5, seed=11)
    room.bury(buried.ammonite("uUvV"), (3.4, 18), (37, 18.2), (50.6, 14.4), (76, 17.6), (126.4, 16.8), (153, 11))
    room.bury(buried.fish_bones("uUvV"), (10, 18.4), (47, 17), (88, 18.2), (121.6, 18.2), (155, 15))
    room.bury(buried.conduit("uUvV"), (42.6, 16.4), (75.4, 14), (83, 17.8), (129, 3.4))
    masonry.gallery_wall(room.wall)
    _build(room)
    _furnish(room)
    _populate(room)
    return room


def _build(room: RoomPlan) -> None:
    """Add the windows, pillars and pipes."""
    for x, y, width, height, panes in (
        (16, 3.2, 15.5, 10.8, 5), (54.5, 2.3, 17, 11.7, 5), (41.5, 4, 4.5, 6, 2), (108, 4, 9, 10, 3),
        (98.2, 5, 5, 9, 2), (139.6, 1.6, 6, 12.4, 2),
    ):  # fmt: skip
        room.window(x, y, width=width, height=height, ramp=STONE, panes=panes)
    for x, top, bottom in (
        (14.9, 3, 15), (32.4, 3, 15), (53.4, 2, 11), (72.7, 2, 11), (80.9, 3, 15), (97.1, 3, 15), (118, 5, 15),
    ):  # fmt: skip
        room.stand(machines.pilaster((bottom - top) * 16, STONE[:5]), x, bottom)
    room.pipe(COPPER, 6, (0, 6), (2, 6), (2, 4.8), (13, 4.8), (13, 2))
    room.pipe(PATINA, 10, (27.5, 1), (27.5, 6.2))
    room.hang(machines.outfall(PATINA), 27.5, 5.2)
    room.pipe(COPPER, 6, (34, 4), (34, 6.5), (40, 6.5), (40, 16))
    room.pipe(PATINA, 8, (46.8, 2), (46.8, 7), (53, 7))
    room.pipe(COPPER, 6, (74.5, 3), (74.5, 5.2), (79.4, 5.2), (79.4, 14))
    room.pipe(PATINA, 8, (81, 4.2), (97, 4.2))
    for x in 84.5, 89.5, 94.5:
        room.pipe(IRON, 6, (x, 4.4), (x, 9.5))
    room.pipe(COPPER, 8, (120.5, 4), (120.5, 8.5), (132.5, 8.5), (132.5, 18), (147.4, 18), (147.4, 3))
    room.pipe(COPPER, 8, (137.8, 18), (137.8, 3))
    for x in 137.8, 147.4:
        room.hang(machines.outfall(COPPER), x, 1.6)
    room.pipe(STEEL, 8, (55, 17), (62, 17), (62, 20))
    room.hang(machines.outfall(PATINA), 110.5, 4.6)
    for x, y in (40, 10.5), (79.4, 9), (120.5, 6.5):
        room.hang(machines.handwheel(), x, y)
    for x, y in (38, 6), (40, 8.6), (77.6, 4.7), (123.5, 8):
        room.hang(machines.gauge(), x, y)
    for start, end, depth in (
        ((4, 4), (11, 4), 1.6), ((15, 3), (23, 3), 2), ((54, 2), (63, 2), 2.5), ((58, 2), (72, 2), 1.8),
        ((81, 4), (89, 4), 2.4), ((89, 4), (97, 4), 1.8),
    ):  # fmt: skip
        room.cable(start, end, depth=depth)


def _furnish(room: RoomPlan) -> None:
    """Add the furniture, plants and lights."""
    y: float
    room.stand(machines.door(is_open=False), 2.9, 15)
    room.stand(machines.door(is_open=True), 156.4, 7)
    room.shelf(1.2, 8.4, "books jar:water:2 flask:blood books")
    room.shelf(4.8, 11.2, "vials:blood jar:acid:1 jar:water:0 cone:blood")
    room.stand(furniture.desk(), 8.6, 15)
    room.vessel("flask:acid", 7.6, 13.75)
    room.vessel("vials:blood", 8.8, 13.75)
    room.hang(furniture.chart(), 9, 6)
    room.vessel("tank:water:0", 12.4, 15)
    room.stand(furniture.bookcase(1), 34.8, 15)
    room.hang(furniture.blackboard(), 37.6, 8)
    room.stand(machines.console(), 38.2, 15)
    room.stand(furniture.crate(), 43.6, 13)
    room.hang(furniture.sign("DANGER"), 48.2, 7.6)
    room.shelf(74, 8.6, "jar:acid:3 vials:blood jar:water:1 skull")
    room.stand(furniture.barrel(PATINA), 76.5, 11)
    for x, tank in (84.5, "acid:2"), (89.5, "water:1"), (94.5, "acid:0"):
        room.vessel(f"tank:{tank}", x, 15)
    room.hang(furniture.sign("DIVE", "tTe", "F"), 101.5, 14.1)
    room.stand(furniture.bookcase(7), 120.4, 15)
    room.shelf(122.2, 11.2, "jar:water:3 flask:blood")
    room.stand(furniture.crate(16), 150.6, 7)
    room.shelf(150, 4.8, "jar:water:2 vials:blood flask:acid")
    room.hang(furniture.sign("FLOOD", "tTe", "F"), 142.6, 15.9)
    room.hang(furniture.sign("SLUICE"), 130.2, 9)
    room.fringe(machines.grating(), 135, 17)
    room.stand(furniture.crate(), 21, 19)
    room.stand(furniture.barrel(COPPER), 66, 19)
    room.stand(machines.console(), 110.5, 19)
    for x, y, length in (
        (5.2, 4, 34), (16, 3, 80), (18, 3, 44), (30.5, 3, 66), (42, 3, 50), (55, 2, 76), (69, 2, 50), (71, 2, 90),
        (82, 3, 60), (96, 3, 70), (103, 3, 90), (108.3, 3, 60), (117, 3, 66), (140, 1, 60), (145.4, 1, 44),
    ):  # fmt: skip
        room.hang(plants.ivy(length, int(x)), x, y)
    for x, y in (15.8, 15), (32, 15), (45.9, 11), (73.2, 11), (81.4, 15), (91.6, 15), (117, 15), (127.6, 13):
        room.stand(plants.fern(int(x)), x, y)
    for x, y, height in (
        (18, 18, 30), (23.4, 19, 44), (25, 19, 26), (29.8, 17, 20), (57.5, 19, 46), (64, 19, 30), (68.6, 19, 48),
        (99.3, 19, 44), (102.4, 19, 28), (108, 19, 36), (113, 19, 50), (139, 19, 44), (146, 19, 36),
    ):  # fmt: skip
        room.stand(plants.kelp(height, int(x)), x, y)
    for x, y in (6.2, 9), (35.2, 7.6), (76, 6.2), (87, 6), (92, 6), (121.6, 7.6):
        room.lamp(x, y)
    for x, y, radius in (23.5, 9, 170), (63, 8, 180), (112.5, 9, 130), (100.5, 10, 90), (142.6, 9, 130):
        room.light(x, y, color="#286c80", radius=radius)
    for x in 24, 63, 102, 111, 142:
        room.light(x, 16.5, color="#34545c", radius=130)
    room.light(156.4, 5.5, color="#90ffc0", radius=70)
    for x in 33, 57, 66, 98, 114:
        room.place("silhouette", (x, 0), shape=0)


def _populate(room: RoomPlan) -> None:
    """Add what affects play."""
    x: float
    room.place("start", (6, 15))
    room.place("exit", (156.1, 5), size=(0.6, 2))
    for left, right in (17, 31), (54, 72), (98, 116), (131, 135):
        room.pool("water", left=left, right=right, top=15, bottom=19)
    room.pool("water", left=135, right=149, top=15, bottom=19, rise=128, speed=26)
    room.place("sluice", (142.6, 18))
    for x in 137.8, 147.4:
        room.place("waterfall", (x, 3.3), width=14, floods=True)
    room.place("jelly", (137, 12.4), (147.6, 12.4), period=8.0, phase=4.25)
    room.place("jelly", (147.6, 9.2), (137, 9.2), period=6.0, phase=0.5)
    room.place("waterfall", (27.5, 6.9), width=16)
    room.place("waterfall", (110.5, 6.3), width=14)
    room.catwalk(19, 12, cells=3)
    room.catwalk(55, 13, cells=2, hung=False)
    room.catwalk(69, 13, cells=3, hung=False)
    for x, y, cells in (80, 10, 2), (83, 8, 3), (88, 8, 3), (93, 8, 3):
        room.catwalk(x, y, cells=cells)
    room.shards(86, 15, cells=2)
    room.place("arc", (20.5, 10.375), (25.3, 4.625), period=4.0)
    room.place("arc", (50.5, 10), (50.5, 7), live=1.0, period=2.0, phase=0.0)
    room.place("arc", (126, 12), (126, 8.2), live=1.0, period=2.0, phase=0.5)
    room.place("lift", (54.2, 11), (68.8, 11), period=8.0, phase=3.5)
    room.place("crawler", (34, 15), (39.5, 15), period=8.0, phase=1.25)
    room.place("crawler", (91.5, 15), (97, 15), period=8.0, phase=4.25)
    room.place("crawler", (117.5, 15), (121, 15), period=4.0, phase=3.0)
    room.place("jelly", (63, 5), (63, 13), period=8.0, phase=3.0)
    room.place("jelly", (110.5, 17.6), (110.5, 12), period=4.0, phase=3.6)
    for x, y in (46.8, 11), (75, 11), (128.8, 13):
        room.place("beacon", (x, y))
    room.place("heart", (89.5, 7))
    room.valves((22, 17.3), (24, 17.6), (26, 17.3), (19.5, 8), (42.5, 11.5), (58, 9.6), (61, 9.6), (65, 9.6))
    room.valves((60, 18), (67.5, 18), (139.4, 13.6), (145.6, 10.8), (139.4, 8), (142.6, 5))
    room.valves((84.5, 7), (87, 11.4), (92, 12), (94.5, 7), (102.5, 17.8), (105.5, 18), (108.5, 17.8), (122.6, 12))
    room.route("""
        run 16.5 15, swim 21 18, swim 26 18, swim 29.5 16.1, jump 32 15, run 33.4 15, jump 37 15, run 39 15, jump 42 13,
        run 43 13, jump 46 11, run 49 11, run 53.2 11, jump 55.8 11, ride 69.4 11, jump 73 11, run 77.5 11, run 84.6 15,
        jump 89.5 15, run 90.4 15, jump 94.5 15, run 97.6 15, swim 102 18.6, swim 108 18.6, swim 114.4 16.1,
        jump 116.6 15, jump 120 15, jump 123 13, run 124.6 13, run 131.4 15, swim 133 18.8,
        swim 142.6 18.6, swim 139.6 14.4, swim 145.4 11.6, swim 147 8.2, jump 150.6 7, run 156.4 7,
    """)
