"""The second room: three puzzles of flowing liquid. Flood a shaft, float a crate, and quench a pit of lava."""

from . import buried, furniture, machines, masonry, plants, plumbing
from .plan import RoomPlan
from .relief import BRASS, COPPER, PATINA, STEEL

STONE = "uUvVm"


def pumps() -> RoomPlan:
    room = RoomPlan(
        "pumps", columns=80, rows=17, vista="gallery", title="THE PUMP HOUSE", ambient="#b8b0d0", motes="#ffe9a8"
    )
    room.outline(
        ceiling={0: 17, 1: 3, 8: 7, 9: 1, 24: 5, 26: 2, 34: 1, 43: 3, 48: 2, 53: 1, 69: 2, 79: 17},
        floor={0: 8, 5: 10, 12: 15, 24: 9, 28: 11, 36: 16, 42: 8, 46: 12, 55: 15, 66: 12, 72: 6},
    )
    room.block(9, 6, width=8, height=1)  # the tank's floor
    room.block(16, 1, width=1, height=2)  # what its gate rises into
    room.block(15, 7, width=2, height=6)
    room.slope((5, 8), (9, 10), (5, 10))
    room.slope((24, 9), (27, 8), (28, 8), (34, 11), (28, 11), (28, 9))
    room.slope((46, 8), (52, 12), (46, 12))
    stones = masonry.courses(room.ground, 22, 11, ragged=True)
    room.ground = masonry.ground(room.solid, stones, ramp="kqtTeE", coping="eEfF")
    masonry.overgrow(room.ground, room.solid, ramp="gGhH", share=0.3, seed=31)
    room.bury(buried.ammonite("kqtT"), (3.5, 13), (44.6, 12), (76, 10))
    room.bury(buried.fish_bones("kqtT"), (29.5, 13.6), (75, 14))
    room.bury(buried.conduit("kqtT"), (8.4, 13.4), (50.5, 14.6))
    masonry.pump_house_wall(room.wall)
    _build(room)
    _furnish(room)
    _populate(room)
    return room


def _build(room: RoomPlan) -> None:
    """Add the windows, the pillars, and the pipes that lead from each wheel to what it opens."""
    for x, y, width, height, panes in (26.6, 2.2, 7, 5.6, 3), (47.8, 2.6, 5, 5.6, 2), (58.2, 1.6, 4.6, 7.4, 2):
        room.window(x, y, width=width, height=height, ramp=STONE, panes=panes)
    for x, top, bottom in (34.6, 1, 11), (54, 1, 12), (67, 1, 12):
        room.stand(machines.pilaster((bottom - top) * 16, STONE), x, bottom)
    room.stand(plumbing.tank_lining(7 * 16, 5 * 16), 12.5, 6)
    room.fringe(plumbing.tank_glass(7 * 16, 5 * 16), 12.5, 1)
    room.pipe(BRASS, 4, (22, 13.8), (18, 13.8), (18, 2), (16, 2))
    room.pipe(PATINA, 10, (21.5, 0), (21.5, 3))
    for x in 39.9, 41.7:  # the crate's guides
        room.hang(machines.chain(16 * 16, "dSl"), x, 0)
    room.pipe(BRASS, 4, (41, 12.6), (41, 4), (37, 4))
    room.pipe(PATINA, 10, (37, 0), (37, 4))
    room.pipe(BRASS, 4, (53, 10.8), (55.4, 10.8), (55.4, 5), (57, 5))
    room.pipe(PATINA, 10, (56.8, 5), (56.8, 0))
    room.pipe(PATINA, 10, (64.2, 5), (64.2, 0))
    for x, y in (21.5, 3), (37, 4), (56.8, 5), (64.2, 5):
        room.hang(machines.outfall(PATINA), x, y - 1.25)
    room.pipe(COPPER, 6, (0, 3.8), (7.4, 3.8), (7.4, 2))
    room.pipe(STEEL, 6, (68.6, 13), (68.6, 3), (80, 3))
    for x, y in (18, 7.5), (41, 6), (55.4, 8), (68.6, 7):
        room.hang(machines.gauge(), x, y)
    for x, top, bottom in (23.3, 10, 15), (38.4, 11, 16):
        room.stand(plumbing.depth_marks((bottom - top) * 16), x, bottom)


def _furnish(room: RoomPlan) -> None:
    """Add the furniture, plants and lights."""
    y: float
    bottom: float
    room.stand(machines.door(is_open=False), 2.8, 8)
    room.stand(machines.door(is_open=True), 76.6, 6)
    room.light(76.6, 4.5, color="#90ffc0", radius=70)
    room.hang(furniture.sign("SLUICE", "tTe", "F"), 20.4, 11.8)
    room.hang(furniture.sign("HOT", "rbD", "y"), 51.2, 9)
    room.stand(machines.console(), 44.8, 8)
    for x, y, ramp in (10.6, 10, COPPER), (66.9, 12, "urbDO"), (73.6, 6, COPPER):
        room.stand(furniture.barrel(ramp), x, y)
    room.stand(furniture.crate(), 69.4, 12)
    room.stand(furniture.skull(), 18.6, 15)
    for x, y in (27.4, 8), (14, 15), (37, 16):
        room.stand(plants.fern(int(x)), x, y)
    for x, y, length in (23, 1, 50), (26.6, 2, 44), (39.4, 1, 36), (48.6, 2, 40), (70.4, 2, 56):
        room.hang(plants.ivy(length, int(x)), x, y)
    for x, y in (12.5, 3.4), (13.5, 8.6):
        room.light(x, y, color="#286070", radius=90)
    for x, top, bottom in (6, 3, 4.8), (19.6, 1, 5.4), (30, 2, 4.6), (38.6, 1, 7), (70, 2, 5):
        room.place("cable", (x, top), (x, bottom))
    for x in 27, 47, 68:
        room.place("silhouette", (x, 0), shape=2)


def _populate(room: RoomPlan) -> None:
    """Add what affects play."""
    room.place("start", (3.4, 8))
    room.place("exit", (76.3, 4), size=(0.6, 2))
    room.place("beacon", (43, 8))

    room.place("intercom", (5.2, 6.6), line="NO WAY ACROSS. *FLOOD THE SHAFT* AND SWIM!")
    room.ladder(12, top=10, bottom=15)
    room.place("gate", (16, 3), size=(1, 3), wheel="shaft", lift=26)
    room.place("tank", (9, 2), size=(7, 4))
    room.place("inlet", (21.5, 3.5), (13.6, 11.2), wheel="shaft", rate=2000)
    room.place("wheel", (22, 13.8), wheel="shaft")

    room.place("intercom", (33.2, 8.8), line="TOO HIGH TO JUMP. BUT *CRATES FLOAT*.")
    room.place("crate", (40.75, 16))
    room.place("inlet", (37, 4.5), (41.5, 11.9), wheel="crate", rate=1600)
    room.place("wheel", (41, 12.6), wheel="crate")

    room.place("intercom", (46.8, 6.6), line="*WATER* TURNS *LAVA* TO STONE. LET IT SET!")
    room.place("lava_pit", (55, 13), size=(11, 2))
    for x in 56.8, 64.2:
        room.place("inlet", (x, 5.5), (60.5, 12.85), wheel="lava", rate=700)
    room.place("wheel", (53, 10.8), wheel="lava")
    room.ladder(71, top=6, bottom=12)

    room.valves((12.5, 12.5), (16, 14), (27.5, 6.8), (31, 8.4), (49, 8.8), (60.5, 11.8), (71.5, 8.5))
    room.route("""
        run 12.5 10, hold down 2.3, run 21.5 15, hold right 8.4, hold right+jump 8.8, hold right 9.1,
        hold right+jump 9.5, hold right 11.8, hold jump 12.2, hold none 16.5, hold jump 16.9, hold none 17.8,
        hold right+jump 18.3, hold right 19.52, hold none 23.2, hold right 25.6, hold right+jump 26.0,
        hold right 26.2, hold right+jump 26.6, hold right 27.6, hold up 29.2, run 76.6 6,
    """)
