"""The shader lab's scene, as two pictures: what is behind the liquid, and what is in front."""

from pathlib import Path

from paint import Picture

from . import buried, furniture, machines, masonry, plants, vistas
from .plan import RoomPlan
from .relief import COPPER, PATINA

STONE = "nNdsSl"
SIZE = 480, 270


def basin() -> RoomPlan:
    room = RoomPlan("basin", columns=30, rows=17)
    room.outline(ceiling={0: 1, 29: 17}, floor={0: 10, 6: 14, 8: 16, 25: 15})
    stones = masonry.courses(room.ground, 16, 8, ragged=True)
    room.ground = masonry.ground(room.solid, stones, ramp="uUvVmM", coping="VmMW")
    masonry.overgrow(room.ground, room.solid, ramp="gGhH", share=0.5, seed=11)
    room.bury(buried.ammonite("uUvV"), (2.4, 13.6))
    masonry.gallery_wall(room.wall)
    room.window(7.4, 1.6, width=12, height=8.8, ramp=STONE, panes=4)
    for x, bottom in (6.6, 14), (20.4, 16):
        room.stand(machines.pilaster((bottom - 1) * 16, STONE[:5]), x, bottom)
    room.pipe(PATINA, 10, (25, 0), (25, 2))
    room.hang(machines.outfall(PATINA), 25, 0.9)
    room.pipe(COPPER, 8, (27.8, 0), (27.8, 13), (22.4, 13), (22.4, 17))
    room.hang(machines.gauge(), 27.8, 5)
    room.hang(machines.handwheel(), 27.8, 8)
    room.wall.hang(furniture.shelf(64), 12, 108)
    furniture.books(room.wall, left=46, right=72, floor=108, seed=3)
    room.stand(furniture.barrel(COPPER), 1.4, 10)
    room.stand(machines.console(), 17.4, 16)
    room.stand(machines.girder(82), 14.3, 16)  # under the lab's coil
    room.stand(furniture.skull(), 11, 16)
    for x, height in (9, 50), (10, 34), (15, 44), (24, 56):
        room.stand(plants.kelp(height, x), x, 16)
    for x, length in (8, 54), (18.6, 70), (22.4, 40):
        room.hang(plants.ivy(length, int(x)), x, 1)
    room.stand(plants.fern(5), 5.2, 10)
    return room


def save_all(folder: Path) -> None:
    room = basin()
    room.shade_wall()
    back = Picture(*SIZE)
    for part in vistas.sea():
        back.paste(part, 0, -56)
    back.paste(room.wall).paste(room.ground).save(folder / "lab_back.png")
    # The front holds flowing liquid wherever it is opaque, so tufts of moss are left to the back.
    room.ground.where(~room.solid, ".").crop(0, 0, *SIZE).save(folder / "lab_front.png")
