"""Walls and floors in one form: a plane, and two linear maps from it to texels.

`shaders/pipeline/worlds/surface.vert` reads these records, and makes the like for sprites.
Heights in them are in the units of x and y.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.plan import SKY, SLOPED, Z_PER_UNIT, ends, planes

SURFACE = np.dtype(
    [
        ("origin", "f4", 3), ("flags", "f4"), ("normal", "f4", 3), ("shade", "f4"),
        ("u", "f4", 3), ("u0", "f4"), ("v", "f4", 3), ("v0", "f4"),
        ("pan", "f4", 2), ("fade", "f4"), ("unused", "f4"),
    ]
)  # fmt: skip


class Part(IntEnum):
    """The low bits of a surface's flags: which rows of a column it owns."""

    CEILING = 0
    UPPER = 1  # or all of a solid wall
    LOWER = 2
    FLOOR = 3
    MASKED = 4


IS_SKY, IS_MIRROR, TRANSLUCENT, REVERSED, IS_SLOPED = 8, 16, 32, 64, 128
MASKED_WALL, ONE_WAY = 16, 32  # bits of a wall's cstat


def flat_surfaces(sectors: Array, walls: Array) -> Array:
    """In shape (N, 2): ceiling, floor."""
    result = np.zeros((len(sectors), 2), SURFACE)
    start, stop = ends(walls, sectors["wallptr"])
    along = (stop - start) / np.maximum(np.abs(stop - start), 1e-9)
    for made, side, part in zip(result.T, ("ceiling", "floor"), (Part.CEILING, Part.FLOOR), strict=True):
        stat, (_, z, gradient) = sectors[f"{side}stat"], planes(sectors, walls, side)
        slope, relative = gradient / Z_PER_UNIT, stat & 64 > 0
        u, v = np.where(relative, along, 1), np.where(relative, 1j * along * np.sqrt(1 + np.abs(slope) ** 2), -1j)
        u, v = np.where(stat & 4, v, u), np.where(stat & 4, u, v)
        texel = np.where(stat & 8, 8, 16)
        for name, axis, negated in ("u", u, 16), ("v", v, 32):
            axis = axis * np.where(stat & negated, -1, 1) / texel
            made[name], made[f"{name}0"] = _vector(axis, 0), np.where(relative, 0, (start * axis.conj()).real)
        made["origin"], made["normal"] = _vector(start, z / Z_PER_UNIT), _vector(slope, -1)
        made["flags"] = part + IS_SKY * (stat & SKY) + IS_SLOPED * (stat & SLOPED > 0)
        made["pan"] = np.column_stack([sectors[f"{side}xpanning"], sectors[f"{side}ypanning"]])
        made["shade"], made["fade"] = sectors[f"{side}shade"], _fade(sectors)
    return result


def wall_surfaces(sectors: Array, walls: Array, numbers: Array, owners: Array, mirrors: Array) -> tuple[Array, Array]:
    """In shape (N, 3): upper or solid, lower, masked. Then the tile of each."""
    wall, own, (start, stop) = walls[numbers], sectors[owners], ends(walls, numbers)
    portal, stat = wall["nextsector"] >= 0, wall["cstat"]
    beyond = sectors[np.where(portal, wall["nextsector"], owners)]
    opened = portal & (stat & ONE_WAY == 0) & ~mirrors
    twin = walls[np.where((stat & 2 > 0) & (wall["nextwall"] >= 0), wall["nextwall"], numbers)]
    parts = [
        # Its look and its two anchors. Its top and bottom are left to the portal walk.
        (wall, np.where(portal, beyond["ceilingz"], own["ceilingz"]), np.where(portal, own["ceilingz"], own["floorz"])),
        (twin, beyond["floorz"], own["ceilingz"]),
        (wall, np.where(opened, np.maximum(own["ceilingz"], beyond["ceilingz"]), beyond["ceilingz"]),
         np.where(opened, np.minimum(own["floorz"], beyond["floorz"]), own["ceilingz"])),
    ]  # fmt: skip
    result, step, repeats = np.zeros((len(numbers), 3), SURFACE), stop - start, 8.0 * wall["xrepeat"]
    mirrored = stat & 8 > 0
    for made, part, (look, anchor, other_anchor) in zip(
        result.T, (Part.UPPER, Part.LOWER, Part.MASKED), parts, strict=True
    ):
        upside = np.where(look["cstat"] & 256, -1, 1)
        made["origin"] = _vector(start, np.where(look["cstat"] & 4, other_anchor, anchor) / Z_PER_UNIT)
        made["normal"] = _vector(1j * step, 0)
        made["u"] = _vector(step / np.maximum(np.abs(step) ** 2, 1e-9) * np.where(mirrored, -repeats, repeats), 0)
        made["u0"], made["v"] = mirrored * repeats, _vector(0j, upside * (wall["yrepeat"] / 2048 * Z_PER_UNIT))
        made["pan"] = np.column_stack([look["xpanning"], upside * look["ypanning"]])
        made["flags"], made["shade"], made["fade"] = part, look["shade"], _fade(own)
    result["flags"][:, 2] += np.where(mirrors, IS_MIRROR, opened * _translucency(stat & 128, stat & 512))
    return result, np.column_stack([wall["picnum"], twin["picnum"], wall["overpicnum"]])


def _fade(sectors: Array) -> Array:
    """Shade rows for each unit of depth, at the engine's usual global visibility."""
    return np.asarray((sectors["visibility"].astype(int) + 16) % 256 * 512 / 2**23)


def _translucency(translucent: Array, reverse: Array) -> Array:
    return np.asarray((translucent > 0) * (TRANSLUCENT + REVERSED * (reverse > 0)))


def _vector(plan: Any, z: Any) -> Array:
    return np.stack(np.broadcast_arrays(np.real(plan), np.imag(plan), z), axis=-1)
