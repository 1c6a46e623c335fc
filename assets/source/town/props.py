"""The town's models, as OBJ files that share one material library. A unit is 32 texels, or 512 of the world's."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from paint import Picture
from textures import blocks
from valley_models import WHOLE_PICTURE, Piece, box, obj_text, panel, turned


def lamp() -> list[Piece]:
    return [
        turned("iron", [(0.2, 0), (0.17, 0.3), (0.06, 0.5), (0.04, 1.85), (0.13, 2)], sides=6),
        turned("lamp_glass", [(0.13, 2), (0.22, 2.42)], sides=6, repeats=6),
        turned("iron", [(0.3, 2.4), (0.06, 2.6), (0, 2.8)], sides=6),
    ]


def barrel() -> list[Piece]:
    return [
        turned("staves", [(0.3, 0), (0.38, 0.25), (0.38, 0.55), (0.3, 0.8)], sides=10, repeats=2),
        turned("planks", [(0.31, 0.76), (0, 0.76)], sides=10),
    ]


def trunk() -> list[Piece]:
    """In its planter. The crown is a sprite."""
    return [
        turned("stone", [(0.5, 0), (0.58, 0.35), (0.48, 0.35), (0, 0.3)], sides=8),
        turned("bark", [(0.16, 0.3), (0.1, 0.9), (0.07, 1.9)], sides=5),
    ]


def boat() -> list[Piece]:
    """A gondola with a canopy. Its bow points along X."""
    hull = turned("hull", [(0.7, 0), (1, 0.32), (0.88, 0.32), (0, 0.1)], sides=14, repeats=4)
    quads = hull.quads * (1.9, 0.48, 1)
    quads[..., 2] *= 1 + 0.13 * quads[..., 0] ** 4
    hoop = np.exp(1j * np.linspace(0, np.pi, 7)) * 0.44
    canopy = [
        panel("canopy", [(x, end.real, 0.3 + end.imag * 1.3) for x, end in ((-0.7, a), (0.4, a), (0.4, b), (-0.7, b))])
        for a, b in pairwise(hoop)
    ]
    lantern = turned("lamp_glass", [(0, 0), (0.1, 0.04), (0.12, 0.24), (0, 0.3)], sides=4, repeats=4).moved(
        1.75, 0, 0.8
    )
    return [hull._replace(quads=quads), *canopy, lantern]


def bridge() -> list[Piece]:
    """Its deck, which spans Y from quay to quay. The origin is on the water, and the sides are sprites."""
    deck = [(y, 1.5 - (y / 3.5) ** 2) for y in np.linspace(-3.5, 3.5, 15)]
    return [
        panel("stone", [(-1, *start), (1, *start), (1, *end), (-1, *end)], WHOLE_PICTURE * (1, 0.25))
        for start, end in pairwise(deck)
    ]


def airship() -> list[Piece]:
    """Its nose points along X."""
    arc = np.linspace(0, np.pi, 9)
    bag = turned("canopy", np.column_stack([np.sin(arc) * 0.9, np.cos(arc) * -2.6]), sides=10, repeats=3)
    fin = np.array([(-2.9, -1.1, 0), (-1.7, -0.6, 0), (-1.7, 0.6, 0), (-2.9, 1.1, 0)])
    cabin = turned("lamp_glass", [(0.6, -1.3), (0.75, -0.85)], sides=6, repeats=12)
    return [
        bag._replace(quads=bag.quads[..., [2, 0, 1]]),
        cabin._replace(quads=cabin.quads * (1, 0.4, 1)),
        panel("hull", fin),
        panel("hull", fin[:, [0, 2, 1]]),
    ]


def cog() -> list[Piece]:
    """It turns about Y."""
    rim = turned("brass", [(0.6, -0.1), (0.84, -0.1), (0.84, 0.1), (0.6, 0.1), (0.6, -0.1)], sides=12, repeats=4)
    pieces = [rim, turned("brass", [(0, -0.16), (0.2, -0.14), (0.2, 0.14), (0, 0.16)], sides=6)]
    for piece, count in (
        (box("brass", (0.24, 0.22, 0.18)).moved(0.9, 0, -0.09), 10),
        (box("brass", (0.5, 0.14, 0.1)).moved(0.4, 0, -0.05), 5),
    ):
        for turn in np.exp(2j * np.pi * np.arange(count) / count):
            plan = (piece.quads[..., 0] + 1j * piece.quads[..., 1]) * turn
            pieces.append(piece._replace(quads=np.dstack([plan.real, plan.imag, piece.quads[..., 2]])))
    return [piece._replace(quads=piece.quads[..., [0, 2, 1]]) for piece in pieces]


def column() -> list[Piece]:
    return [
        turned("brass", [(0.42, 0), (0.42, 0.2), (0.28, 0.35)], sides=8, repeats=2),
        turned("fluting", [(0.28, 0.35), (0.24, 3.6)], sides=8, repeats=3),
        turned("brass", [(0.24, 3.6), (0.45, 3.85), (0.45, 4)], sides=8, repeats=2),
    ]


def globe() -> list[Piece]:
    arc = np.linspace(0, np.pi, 9)
    return [turned("globe", np.column_stack([np.sin(arc), -np.cos(arc)]), sides=14)]


def hoop() -> list[Piece]:
    return [turned("brass", [(0.94, -0.05), (1, -0.05), (1, 0.05), (0.94, 0.05), (0.94, -0.05)], sides=20, repeats=6)]


def crucible() -> list[Piece]:
    """It hangs from a pipe, with its spout at the origin."""
    profile = [(0.14, 0), (0.2, 0.2), (0.7, 0.5), (0.8, 1.2), (0.88, 1.25), (0.2, 1.5), (0.2, 2.2)]
    return [turned("hot_iron", profile, sides=10, repeats=3)]


def textures() -> dict[str, Picture]:
    y, x = np.indices((32, 32))
    lands = np.sin(x * np.pi / 8 + np.sin(y / 2.5) * 1.5) + np.sin(y / 3 + x * np.pi / 16) > 0.6
    hoops = np.isin(y, (3, 4, 11, 20, 27, 28))
    return {
        "iron": Picture(8, 8, "N").box(0, 0, 2, 8, "d"),
        "lamp_glass": Picture(8, 12, "a").box(2, 2, 5, 9, "y").box(3, 4, 3, 5, "w").box(0, 0, 1, 12, "r"),
        "staves": Picture(32, 32).shade(0.45 + x // 4 % 3 * 0.12 - 0.4 * (x % 4 == 0), "rzRAM").where(hoops, "s"),
        "bark": Picture(32, 32).shade(0.55 + 0.3 * np.sin(x * np.pi / 4 + np.sin(y / 2 + x // 8)), "urz"),
        "planks": blocks(32, 4, "urzRm", offset=13),
        "stone": blocks(16, 8, "UvVmM", offset=8),
        "hull": Picture(32, 32, "z").where(y % 4 == 0, "r").box(0, 18, 32, 14, "b").box(0, 18, 32, 4, "a"),
        "canopy": Picture(32, 32, "W").where(x % 16 < 8, "B").where(y % 16 == 0, "m"),
        "brass": Picture(32, 32)
        .shade(0.62 + 0.2 * np.sin(y * np.pi / 8), "zAay")
        .where((x % 8 == 4) & (y % 8 == 4), "z"),
        "fluting": Picture(32, 32).shade(0.6 + 0.3 * np.sin(x * np.pi / 4), "TeEf"),
        "globe": Picture(32, 32, "C")
        .where(np.roll(lands, 1, axis=0), "c")
        .where(lands, "h")
        .where(abs(y - 15.5) > 12, "w"),
        "hot_iron": Picture(32, 32)
        .shade((y - 10) / 22 - 0.2 * (x % 16 == 0), "UvRDOa")
        .where((y == 16) & (x % 4 == 2), "M"),
    }


def save_all(folder: Path) -> None:
    for name, picture in textures().items():
        picture.save(folder / f"{name}.png")
    materials: set[str] = set()
    for make in lamp, barrel, trunk, boat, bridge, airship, cog, column, globe, hoop, crucible:
        pieces = make()
        materials.update(piece.material for piece in pieces)
        (folder / f"{make.__name__}.obj").write_text(obj_text(pieces, "town.mtl"))
    (folder / "town.mtl").write_text("\n".join(f"newmtl {name}\nmap_Kd {name}.png\n" for name in sorted(materials)))
