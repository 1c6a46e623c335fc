"""The diver, and the laboratory's things."""

from pathlib import Path

import numpy as np
from paint import Picture, save_glow, sheet

HELMET = Picture.from_text("""
    ...ayya...
    .aayyaaaa.
    .ayaarrrra
    aayarTcwcr
    oaaarTccwr
    oaaarTEccr
    ooaarTTEcr
    .ooaarrrro
    ..Roooooo.
""")
SUIT = Picture.from_text("""
    lL.RRRR.
    SlRooaoo
    SlRoooao
    SlRooooo
    sSrrryrr
    ..RRooo.
""")
# Feet and hand, as (x, y) in the frame, and how far the body dips.
POSES = [
    # standing
    ((6, 22), (9, 22), (7, 16), 0), ((6, 22), (9, 22), (7, 17), 1),
    # running
    ((3, 21), (11, 22), (4, 15), 0), ((4, 19), (9, 22), (6, 16), 1), ((7, 20), (6, 22), (9, 16), 0),
    ((11, 22), (3, 21), (11, 14), 0), ((9, 22), (4, 19), (9, 16), 1), ((6, 22), (8, 20), (6, 16), 0),
    # rising, falling
    ((4, 22), (10, 19), (4, 16), 0), ((5, 20), (10, 22), (3, 11), 0),
    # swimming
    ((2, 20), (7, 22), (12, 14), 0), ((4, 22), (5, 21), (10, 16), 0),
    ((7, 22), (2, 20), (5, 16), 0), ((5, 21), (4, 22), (9, 14), 0),
]  # fmt: skip

SPECIMENS = [
    """
    ...b..B...
    ..bB.bBp..
    .bBBbBBB..
    bBppBBBBb.
    bBpBBbBBb.
    bBBBbBBBb.
    .bBBbBBb..
    ..bBBBBb..
    ...bBBb...
    ....bb....
    """,
    """
    ...LwwL...
    ..LwwwwL..
    .LwwEEwwL.
    .LwEkwEwL.
    .lwEkkEwl.
    .pLwEEwLp.
    ..lLLLLl..
    ....Bb....
    ....bB....
    .....b....
    """,
    """
    ..........
    ..pppBpp..
    .ppBpppBp.
    pBppBppppp
    ppBpppBBpp
    BpppBpppBB
    .BBppBpBB.
    ...BBbbB..
    .....Bb...
    ......b...
    """,
]


def diver(far_foot: tuple[int, int], near_foot: tuple[int, int], hand: tuple[int, int], dip: int) -> Picture:
    frame = Picture(16, 24)
    for (x, y), hip, cloth, boot in (far_foot, 6, "R", "s"), (near_foot, 8, "o", "S"):
        frame.line([(hip, 17), (x, y - 1)], cloth, width=2)
        frame.box(x - 1, y - 1, 3, 2, boot)
    frame.paste(SUIT, 3, 11 + dip).paste(HELMET, 3, 2 + dip)
    frame.line([(7, 13 + dip), hand], "R", width=2).box(hand[0], hand[1], 2, 2, "L")
    return frame.outlined()


def jar() -> tuple[Picture, Picture]:
    """The glass, and the shape of its inside."""
    glass = Picture(20, 28)
    inside = Picture(20, 28)
    inside.box(2, 7, 16, 18, "w").box(4, 5, 12, 21, "w").box(3, 6, 14, 20, "w")
    glass.paste(inside).outlined("l").where(inside.opaque, ".")
    glass.where(glass.opaque & (glass.x > 13), "S")
    glass.box(3, 1, 14, 4, "R")
    glass.box(3, 1, 14, 1, "a")
    glass.box(3, 2, 14, 1, "o")
    glass.box(5, 2, 2, 1, "y")
    glass.box(3, 4, 14, 1, "r")
    glass.box(2, 26, 16, 2, "s").box(3, 26, 14, 1, "S")
    glass.box(4, 9, 1, 8, "w").box(4, 19, 1, 2, "L").dot(5, 8, "L")
    return glass, inside


def flask() -> tuple[Picture, Picture]:
    """The glass, and the shape of its inside."""
    glass = Picture(14, 20)
    inside = Picture(14, 20)
    inside.disc(7, 13.5, 5.4, "w").box(5, 3, 4, 7, "w")
    glass.paste(inside).outlined("l").where(inside.opaque, ".")
    glass.where(glass.opaque & (glass.x > 8), "S")
    glass.box(5, 0, 4, 2, "o")
    glass.dot(5, 0, "a")
    glass.box(3, 2, 8, 1, "L")
    glass.box(3, 12, 1, 3, "w")
    glass.dot(4, 11, "L")
    return glass, inside


def coil() -> Picture:
    """Its tip, where an arc starts, is at (8, 5)."""
    art = Picture(16, 28).box(6, 8, 4, 16, "r")
    for y in range(11, 23, 2):
        art.box(4, y, 8, 1, "o")
        art.box(5, y, 2, 1, "y")
        art.box(10, y, 2, 1, "R")
        art.box(5, y + 1, 6, 1, "r")
    art.box(2, 23, 12, 5, "s")
    art.box(2, 23, 12, 1, "l")
    art.box(3, 24, 10, 1, "S")
    art.dot(4, 26, "c")
    art.dot(11, 26, "d")
    art.box(3, 9, 10, 1, "L").box(10, 9, 3, 1, "S")
    art.disc(8, 5, 3.7, "S")
    art.disc(7.5, 4.5, 2.8, "L")
    art.box(6, 3, 2, 1, "w")
    return art.outlined()


def save_all(folder: Path) -> None:
    sheet([diver(*pose) for pose in POSES]).save(folder / "diver.png")
    sheet([Picture.from_text(text) for text in SPECIMENS]).save(folder / "specimens.png")
    sheet(list(jar())).save(folder / "jar.png")
    sheet(list(flask())).save(folder / "flask.png")
    coil().save(folder / "coil.png")
    y, x = np.indices((64, 64)) + 0.5
    save_glow(folder / "glow.png", np.clip(1 - np.hypot(x - 32, y - 32) / 32, 0, 1) ** 2)
