"""Walls and floors in one form: a plane, and two linear maps from it to texels.

`shaders/pipeline/worlds/surface.vert` reads these records, and makes the like for sprites.
Heights in them are in the units of x and y.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.plan import SKY, SLOPED, Z_PER_UNIT, ends, planes

SURFACE = np.dtype(
    [
        ("origin", "f4", 3), ("flags", "f4"), ("normal", "f4", 3), ("shade", "f4"),
        ("u", "f4", 3), ("u0", "f4"), ("v", "f4", 3), ("v0", "f4"),
        ("pan", "f4", 2), ("fade", "f4"), ("pal", "f4"),
    ]
)  # fmt: skip
SHADES = 32  # from full brightness to black


class Part(IntEnum):
    """The low bits of a surface's flags: which rows of a column it owns."""

    CEILING = 0
    UPPER = 1  # or all of a solid wall
    LOWER = 2
    FLOOR = 3
    MASKED = 4


# The other bits of a surface's flags.
IS_SKY = 8
IS_MIRROR = 16
TRANSLUCENT = 32
REVERSED = 64
IS_SLOPED = 128

# Bits of a wall's cstat.
_BORROWS_LOWER = 2  # its lower part looks like the wall on the other side of the portal
_OTHER_ANCHOR = 4
_WALL_FLIP_X = 8
MASKED_WALL = 16
ONE_WAY = 32
TRANSLUCENT_WALL = 128
_WALL_FLIP_Y = 256
_REVERSED_WALL = 512

# Bits of a floor's or a ceiling's stat.
_SWAP_AXES = 4
_SMALL_TEXELS = 8
_FLAT_FLIP_X = 16
_FLAT_FLIP_Y = 32
_RELATIVE = 64  # its texture is lined up with the sector's first wall


class _WallPart(NamedTuple):
    """The upper, lower or masked part of some walls. Its top and bottom are left to the portal walk."""

    part: Part
    source: Array  # the walls that it takes its shade, pal, panning and flags from
    anchor: Array  # the z at which its texture starts
    other_anchor: Array  # the same, for a wall with the _OTHER_ANCHOR bit


def flat_surfaces(sectors: Array, walls: Array) -> Array:
    """The surfaces of these sectors, in shape (N, 2): ceiling, floor."""
    result = np.zeros((len(sectors), 2), SURFACE)
    start, stop = ends(walls, sectors["wallptr"])
    along = (stop - start) / np.maximum(np.abs(stop - start), 1e-9)
    for surfaces, side, part in zip(result.T, ("ceiling", "floor"), (Part.CEILING, Part.FLOOR), strict=True):
        stat = sectors[f"{side}stat"]
        _, z, gradient = planes(sectors, walls, side)
        slope = gradient / Z_PER_UNIT

        # The texture's axes on the floor plan. A relative one is measured along the slope, not from above.
        relative = stat & _RELATIVE > 0
        first_axis = np.where(relative, along, 1)
        second_axis = np.where(relative, 1j * along * np.sqrt(1 + np.abs(slope) ** 2), -1j)
        u = np.where(stat & _SWAP_AXES, second_axis, first_axis)
        v = np.where(stat & _SWAP_AXES, first_axis, second_axis)
        texel = np.where(stat & _SMALL_TEXELS, 8, 16)
        for name, axis, flip in ("u", u, _FLAT_FLIP_X), ("v", v, _FLAT_FLIP_Y):
            axis = axis * np.where(stat & flip, -1, 1) / texel
            surfaces[name] = _vector(axis, 0)
            surfaces[f"{name}0"] = np.where(relative, 0, (start * axis.conj()).real)

        surfaces["origin"] = _vector(start, z / Z_PER_UNIT)
        surfaces["normal"] = _vector(slope, -1)
        surfaces["flags"] = part + IS_SKY * (stat & SKY) + IS_SLOPED * (stat & SLOPED > 0)
        surfaces["pan"] = np.column_stack([sectors[f"{side}xpanning"], sectors[f"{side}ypanning"]])
        surfaces["shade"] = sectors[f"{side}shade"]
        surfaces["pal"] = sectors[f"{side}pal"]
        surfaces["fade"] = fade_of(sectors)
    return result


def wall_surfaces(
    sectors: Array, walls: Array, numbers: Array, *, owners: Array, mirrors: Array
) -> tuple[Array, Array]:
    """The surfaces of the walls with these `numbers`, and their tiles. Both are in shape (N, 3): upper, lower, masked.

    For each of those walls, `owners` has its sector and `mirrors` whether it is a mirror.
    """
    wall = walls[numbers]
    stat = wall["cstat"]
    is_portal = wall["nextsector"] >= 0
    is_open = is_portal & (stat & ONE_WAY == 0) & ~mirrors
    own = sectors[owners]
    beyond = sectors[np.where(is_portal, wall["nextsector"], owners)]
    borrows = (stat & _BORROWS_LOWER > 0) & (wall["nextwall"] >= 0)

    upper = _WallPart(
        Part.UPPER,
        source=wall,
        anchor=np.where(is_portal, beyond["ceilingz"], own["ceilingz"]),
        other_anchor=np.where(is_portal, own["ceilingz"], own["floorz"]),
    )
    lower = _WallPart(
        Part.LOWER,
        source=walls[np.where(borrows, wall["nextwall"], numbers)],
        anchor=beyond["floorz"],
        other_anchor=own["ceilingz"],
    )
    masked = _WallPart(
        Part.MASKED,
        source=wall,
        anchor=np.where(is_open, np.maximum(own["ceilingz"], beyond["ceilingz"]), beyond["ceilingz"]),
        other_anchor=np.where(is_open, np.minimum(own["floorz"], beyond["floorz"]), own["ceilingz"]),
    )

    start, stop = ends(walls, numbers)
    step = stop - start
    texels = 8.0 * wall["xrepeat"]  # along the whole wall
    flipped = stat & _WALL_FLIP_X > 0
    result = np.zeros((len(numbers), 3), SURFACE)
    for surfaces, (part, source, anchor, other_anchor) in zip(result.T, (upper, lower, masked), strict=True):
        y_sign = np.where(source["cstat"] & _WALL_FLIP_Y, -1, 1)
        z = np.where(source["cstat"] & _OTHER_ANCHOR, other_anchor, anchor)
        surfaces["origin"] = _vector(start, z / Z_PER_UNIT)
        surfaces["normal"] = _vector(1j * step, 0)
        surfaces["u"] = _vector(step / np.maximum(np.abs(step) ** 2, 1e-9) * np.where(flipped, -texels, texels), 0)
        surfaces["u0"] = flipped * texels
        surfaces["v"] = _vector(0j, y_sign * (wall["yrepeat"] / 2048 * Z_PER_UNIT))
        surfaces["pan"] = np.column_stack([source["xpanning"], y_sign * source["ypanning"]])
        surfaces["flags"] = part
        surfaces["shade"] = source["shade"]
        surfaces["pal"] = source["pal"]
        surfaces["fade"] = fade_of(own)
    result["flags"][:, 2] += np.where(mirrors, IS_MIRROR, is_open * _translucency(stat))
    return result, np.column_stack([wall["picnum"], lower.source["picnum"], wall["overpicnum"]])


def fade_of(sectors: Array) -> Array:
    """Shade rows for each unit of depth, at the engine's usual global visibility."""
    return np.asarray((sectors["visibility"].astype(int) + 16) % 256 * 512 / 2**23)


def visibility_for(distance: float) -> int:
    """The `visibility` of a sector in which things have faded away at about this distance."""
    return (round(SHADES * 2**23 / 512 / distance) - 16) % 256


def _translucency(stat: Array) -> Array:
    """The surface flags for the translucency in walls' cstat."""
    return np.asarray((stat & TRANSLUCENT_WALL > 0) * (TRANSLUCENT + REVERSED * (stat & _REVERSED_WALL > 0)))


def _vector(xy: Array | complex, z: Array | float) -> Array:
    """Vectors in shape (N, 3), from complex numbers and heights."""
    return np.stack(np.broadcast_arrays(xy.real, xy.imag, z), axis=-1)
