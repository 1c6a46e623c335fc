"""The level of the platformer tutorial, in a folder that holds all that the tutorial needs."""

import shutil
from pathlib import Path

from game import buried, furniture, machines, masonry, plants, vistas
from game.gallery import STONE
from game.plan import RoomPlan
from game.relief import COPPER, PATINA

SHEET_FILES = "sprites.json", "sprites.png", "sprites_n.png"


def pump_room() -> RoomPlan:
    """Its pit is too wide to jump across and too deep to jump out of, so it has to be flooded."""
    room = RoomPlan("pumps", columns=48, rows=20, title="THE PUMP ROOM")
    room.outline(ceiling={0: 20, 1: 6, 4: 5, 15: 3, 37: 5, 47: 20}, floor={0: 15, 13: 13, 21: 18, 30: 13})
    room.ground = masonry.ground(
        room.solid, masonry.courses(room.ground, 16, 8, ragged=True), ramp="uUvVmM", coping="VmMW"
    )
    masonry.overgrow(room.ground, room.solid, ramp="gGhH", share=0.5, seed=11)
    room.bury(buried.ammonite("uUvV"), (3.4, 18), (17, 16.6), (42, 17))
    room.bury(buried.fish_bones("uUvV"), (10, 18.2), (35, 16.8))
    masonry.gallery_wall(room.wall)
    _furnish(room)

    room.place("start", (6, 15))
    room.place("wheel", (27.5, 17))
    room.place("spout", (23.5, 7))
    room.place("pit", (21, 13), size=(9, 5))
    room.valves((10.5, 14), (14.5, 11.8), (18.5, 10), (25, 17.2), (34, 11.8), (40, 10))
    for x, y in (6.5, 9.4), (12.5, 8.4), (41, 7.6):
        room.lamp(x, y)
    return room


def _furnish(room: RoomPlan) -> None:
    room.window(17, 3.4, width=17, height=8.6, ramp=STONE, panes=5)
    for x in 15.9, 35.1:
        room.stand(machines.pilaster(10 * 16, STONE[:5]), x, 13)
    room.pipe(COPPER, 6, (0, 7.4), (2.5, 7.4), (2.5, 6.2), (14.2, 6.2), (14.2, 14))
    room.pipe(PATINA, 10, (23.5, 1), (23.5, 6.2))
    room.pipe(COPPER, 6, (27.5, 19), (27.5, 14.5), (31, 14.5))
    room.pipe(COPPER, 6, (37, 6.4), (46, 6.4), (46, 14))
    room.hang(machines.outfall(PATINA), 23.5, 5.2)
    room.hang(machines.gauge(), 14.2, 9.4)
    room.hang(furniture.chart(), 9.5, 8.4)
    room.hang(furniture.sign("FLOOD", "tTe", "F"), 25.4, 14.2)
    room.cable((4, 5), (11, 5), depth=1.8)
    room.stand(machines.door(is_open=False), 2.9, 15)
    room.stand(furniture.desk(), 8.6, 15)
    room.stand(furniture.crate(), 22, 18)
    room.stand(furniture.bookcase(1), 38, 13)
    room.stand(machines.console(), 43, 13)
    for x, y, length in (4.8, 5, 34), (17, 3, 80), (19, 3, 44), (31, 3, 50), (33.4, 3, 76), (44, 5, 40):
        room.hang(plants.ivy(length, int(x)), x, y)
    for x, y in (12, 15), (16.8, 13), (32, 13), (40.6, 13):
        room.stand(plants.fern(int(x)), x, y)
    for x, height in (23.2, 30), (29.2, 44):
        room.stand(plants.kelp(height, int(x)), x, 18)


def save_all(folder: Path) -> None:
    pump_room().save(folder)
    for part, picture in zip(vistas.PARTS, vistas.sea(), strict=True):
        picture.save(folder / f"pumps_{part}.png")
    for name in SHEET_FILES:
        shutil.copyfile(folder.parent / "platformer/game" / name, folder / name)
