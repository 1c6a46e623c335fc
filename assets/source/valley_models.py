"""The models of the models demo, as OBJ files that share one material library. Each material is one picture."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from models import cube, lathe
from paint import Array

WHOLE_PICTURE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)  # from the bottom left, as in OBJ


class Piece(NamedTuple):
    """Quads of one material, Z up."""

    material: str
    quads: Array
    uvs: Array

    def moved(self, x: float, y: float, z: float) -> "Piece":
        return self._replace(quads=self.quads + np.array([x, y, z]))


def panel(material: str, corners: Sequence[Sequence[float]] | Array, uvs: Array = WHOLE_PICTURE) -> Piece:
    return Piece(material, np.array([corners], float), uvs[None])


def turned(material: str, profile: list[tuple[float, float]] | Array, sides: int, repeats: float = 1) -> Piece:
    """A line of (radius, height) swept round Z. The picture goes up it once, and round it `repeats` times."""
    along = np.cumsum([0, *np.hypot(*np.diff(profile, axis=0).T)])
    grid = np.dstack(np.meshgrid(np.linspace(0, repeats, sides + 1), along / along[-1]))
    uvs = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2).reshape(-1, 4, 2)
    return Piece(material, lathe(profile, sides), uvs)


def box(material: str, size: tuple[float, float, float]) -> Piece:
    """Standing on the origin. The picture covers four units."""
    quads = (cube() + np.array([0, 0, 1])) * size / 2
    uvs = [np.delete(quad, np.ptp(quad, axis=0).argmin(), axis=1) / 4 for quad in quads]
    return Piece(material, quads, np.array(uvs))


def fir() -> list[Piece]:
    tiers = (1.45, 0.4, 2.0), (1.15, 1.5, 1.8), (0.8, 2.6, 1.9)
    boughs = [turned("boughs", [(radius, hem), (0, hem + height)], sides=6) for radius, hem, height in tiers]
    return [turned("planks", [(0.18, -0.5), (0.12, 1.5)], sides=3), *boughs]


def maple() -> list[Piece]:
    dome = np.array([(1, -0.5), (0.85, 0.35), (0.1, 0.85)])
    crowns = (1.25, (0, 0, 3.0)), (1.0, (0.9, 0.3, 2.1)), (1.0, (-0.7, 0.6, 2.2)), (0.95, (-0.2, -0.9, 2.0))
    leaves = [turned("leaves", dome * radius, sides=6).moved(*middle) for radius, middle in crowns]
    return [turned("planks", [(0.26, -0.5), (0.1, 2.8)], sides=4), *leaves]


def house() -> list[Piece]:
    pieces = [box("planks", (4.1, 3.1, 1.5)).moved(0, 0, -1.5), box("mill_wall", (0.6, 0.6, 1.3)).moved(1, 0.5, 3.2)]
    for side in -1, 1:
        wall = np.array([(-2, 1.5 * side, 0), (2, 1.5 * side, 0), (2, 1.5 * side, 2), (-2, 1.5 * side, 2)])
        pieces.append(panel("house_walls", wall, (wall[:, ::2] + (2, 0)) / (7, 4)))
        for half in -1, 1:
            gable = np.array([(2 * side, y * half, z) for y, z in ((0, 0), (1.5, 0), (1.5, 2), (0, 3.9))])
            pieces.append(panel("house_walls", gable, (gable[:, 1:] + (5.5, 0)) / (7, 4)))
        roof = [(-2.3, 1.8 * side, 1.72), (2.3, 1.8 * side, 1.72), (2.3, 0, 4), (-2.3, 0, 4)]
        pieces.append(panel("shingles", roof, WHOLE_PICTURE * (2, 1.25)))
    return pieces


def mill() -> list[Piece]:
    return [
        turned("mill_wall", [(1.9, -1), (1.6, 2.5), (1.25, 6)], sides=8, repeats=2),
        turned("shingles", [(1.6, 5.8), (1.2, 7), (0, 8.1)], sides=8, repeats=4),
        turned("planks", [(1.6, 1.9), (2.3, 2.3), (2.3, 2.45), (1.5, 2.45)], sides=8),
        box("planks", (0.3, 1.6, 0.3)).moved(0, -1.4, 6.05),
    ]


def mill_sails() -> list[Piece]:
    """They turn about Y."""
    outline = np.array([0, 1.25, 1.25 + 4j, 4j]) - 0.06
    blades = [outline * 1j**quarter for quarter in range(4)]
    return [panel("mill_sail", np.column_stack([each.real, np.zeros(4), each.imag])) for each in blades]


def boat() -> list[Piece]:
    """Its bow points along X."""
    hull = turned("planks", [(0, 0.12), (0.86, 0.12), (1, 0.45), (0.72, 0)], sides=8)
    quads = hull.quads * (1.6, 0.6, 1)
    quads[..., 2] *= 1 + 0.25 * quads[..., 0] ** 2
    mainsail = np.array([(-1.5, 0.35, 0.9), (0.15, 0, 0.8), (0.15, 0, 3.5), (-0.8, 0.4, 2.9)])
    jib = np.array([(0.35, 0.3, 0.8), (1.6, 0, 0.8), (0.3, 0, 3.1), (0.25, 0, 3.1)])
    sails = [panel("cloth", each, (each[:, ::2] + (1.5, -0.4)) / 3.2) for each in (mainsail, jib)]
    return [
        hull._replace(quads=quads, uvs=hull.uvs * (2, 0.5)),
        box("planks", (0.09, 0.09, 3.7)).moved(0.2, 0, 0),
        *sails,
    ]


def balloon() -> list[Piece]:
    arc = np.exp(1j * np.radians([-35, -10, 15, 40, 65, 90])) * 2 + 4.4j
    profile = [(0.35, 0.5), (0.55, 1.9), *zip(arc.real, arc.imag, strict=True)]
    return [turned("balloon", profile, sides=12, repeats=3), box("planks", (0.7, 0.7, 0.55))]


def reeds() -> list[Piece]:
    ends = np.exp(1j * np.radians([0, 60, 120])) * 0.6
    return [
        panel("reeds", [(-x, -y, 0), (x, y, 0), (x, y, 1.2), (-x, -y, 1.2)])
        for x, y in zip(ends.real, ends.imag, strict=True)
    ]


def obj_text(pieces: list[Piece], library: str = "valley.mtl") -> str:
    lines = [f"mtllib {library}"]
    for piece in pieces:
        lines.append(f"usemtl {piece.material}")
        y_up = piece.quads[..., [0, 2, 1]] * (1, 1, -1)
        for quad, uvs in zip(y_up.round(3) + 0.0, piece.uvs.round(4) + 0.0, strict=True):  # adding zero turns -0 into 0
            lines += [f"v {x:g} {y:g} {z:g}" for x, y, z in quad]
            lines += [f"vt {u:g} {v:g}" for u, v in uvs]
            lines.append("f -4/-4 -3/-3 -2/-2 -1/-1")
    return "\n".join(lines) + "\n"


def save_all(folder: Path) -> None:
    materials: set[str] = set()
    for make in fir, maple, house, mill, mill_sails, boat, balloon, reeds:
        pieces = make()
        materials.update(piece.material for piece in pieces)
        (folder / f"{make.__name__}.obj").write_text(obj_text(pieces))
    (folder / "valley.mtl").write_text("\n".join(f"newmtl {name}\nmap_Kd {name}.png\n" for name in sorted(materials)))
