"""Ground and walls, painted a whole room at a time so that stones run across the cells."""

import numpy as np
from paint import Grid

from .relief import Relief, grown, mottle, shifted

_FAR = 44  # pixels into the ground at which all is dark


def courses(art: Relief, width: int, height: int, *, ragged: bool = False) -> Grid:
    """A number for each brick. `ragged` ones are of many lengths."""
    row = art.y // height
    if not ragged:
        return np.asarray(row * 1024 + (art.x + row % 2 * width // 2) // width)
    lengths = np.random.default_rng(width).integers(width // 2, width * 3 // 2, (row.max() + 1, art.width // 4))
    columns = np.array([np.searchsorted(ends, np.arange(art.width)) for ends in lengths.cumsum(axis=1)])
    return np.asarray(row * 1024 + columns[row, art.x])


def cobbles(art: Relief, width: int, height: int) -> Grid:
    """A number for each irregular stone."""
    jitter = np.random.default_rng(width).integers(0, (width, height), (64, 64, 2))
    nearest, numbers = np.full(art.x.shape, 1 << 30), np.zeros_like(art.x)
    for down, across in np.ndindex(3, 3):
        row, column = art.y // height + down, art.x // width + across
        x, y = np.moveaxis(jitter[row % 64, column % 64], -1, 0)
        far = ((column - 1) * width + x - art.x) ** 2 * height + ((row - 1) * height + y - art.y) ** 2 * width * 2
        numbers, nearest = np.where(far < nearest, row * 1024 + column, numbers), np.minimum(far, nearest)
    return numbers


def chance(stones: Grid, seed: int = 0) -> Grid:
    """From 0 to 1, the same all over each stone."""
    return np.asarray(np.random.default_rng(seed).random(stones.max() + 1)[stones])


def lay(art: Relief, stones: Grid, mask: Grid, ramp: str, level: Grid, shine: float = 0.5) -> None:
    """Paint bevelled stones. `level` is the place of each one's face in the ramp."""
    below, right = stones != shifted(stones, 0, -1), stones != shifted(stones, -1, 0)
    above, left = stones != shifted(stones, 0, 1), stones != shifted(stones, 1, 0)
    joint = below | right | (above & left)
    lit = (above | (left & shifted(above, 0, 1))) & (chance(stones, 1) < shine)
    shaded = shifted(below, 0, -1) & shifted(right, -2, 0)
    steps = np.rint(level) + np.where(joint, -1 - (level > 2.5), lit * (level > 0.5) * 1 - shaded * (level > 2.5))
    art.tones(steps / len(ramp), ramp, mask)
    slope = (shifted(right, -1, 0) * 1 - left + 1j * (shifted(below, 0, -1) * 1 - above)) * 0.55 * ~joint
    art.slope[mask] = slope[mask]


def depth_in(mask: Grid, limit: int = _FAR) -> Grid:
    """Pixels from its edge."""
    depth, reached = np.zeros(mask.shape, int), ~mask
    for _ in range(limit):
        depth += ~reached
        reached = grown(reached)
    return depth


def ground(solid: Grid, stones: Grid, ramp: str, coping: str) -> Relief:
    """Stones that sink into the dark away from the air, under a bright coping that shows where one can stand."""
    art = Relief(*solid.shape[::-1])
    depth = depth_in(solid)
    nearest = np.full(stones.max() + 1, _FAR)
    np.minimum.at(nearest, stones[solid], depth[solid])
    level = np.maximum(3.35 - nearest[stones] / 11, 0.3) + (chance(stones) - 0.5) * 1.25
    lay(art, stones, solid, ramp, level, 0.7)
    art.darken(solid & (level > 1.5) & (mottle(art, 2, 1.5, 4) * mottle(art, 9, 7, 5) > 0.56))
    sides = solid & ~(shifted(solid, 2, 0) & shifted(solid, -2, 0) & shifted(solid, 0, -2))
    art.where(sides & (chance(stones, 2) < 0.8) & (stones == shifted(stones, 0, -1)), ramp[4])
    art.where(solid & (depth == 1), "k")

    top = solid & ~shifted(solid, 0, 6)
    top |= (shifted(top, 1, 0) | shifted(top, -1, 0)) & ~solid  # it overhangs
    art.where(grown(top) & (shifted(top, 0, 1) | solid), "k").darken(shifted(top, 0, 3) & ~top & solid)
    slabs = courses(art, 22, 16, ragged=True)
    art.form(top, coping, 1, (chance(slabs) > 0.6) * 0.12 - (art.y % 16 > 2) * 0.2 + 0.1)
    art.darken(top & (slabs != shifted(slabs, -1, 0)) & shifted(top, 0, 1))
    return art.darken(top & shifted(top, 0, 2) & (mottle(art, 2, 1, 6) > 0.86))


def smoulder(art: Relief, solid: Grid, stones: Grid) -> None:
    """Let fire show in some of the joints deep in the ground."""
    joints = solid & ((stones != shifted(stones, 0, -1)) | (stones != shifted(stones, -1, 0)))
    heat = mottle(art, 44, 30, 9) * np.minimum(depth_in(solid) / 34, 1)
    art.where(grown(joints) & (heat > 0.66), "r").tones((heat - 0.5) * 2.3, "UrbDOo", joints & (heat > 0.5))


def overgrow(art: Relief, solid: Grid, ramp: str, share: float, seed: int) -> None:
    """Moss in patches: it caps the floors, runs down from them, and hangs from the ceilings."""
    patches, clumps, strands = (mottle(Relief(art.width, 1), size, 1, seed + size) for size in (26, 3, 1))
    lush = np.clip((patches - 1 + share) * 5, 0, 1)
    surface, ceiling = solid & ~shifted(solid, 0, 1), solid & ~shifted(solid, 0, -1)
    moss, hanging = np.zeros_like(solid), np.zeros_like(solid)
    for step in range(14):
        moss |= shifted(surface, 0, step) & (lush * (3 + clumps * 8) > step + 0.5)
        moss |= shifted(surface, 0, -step) & (lush * (1 + strands**3 * 6) > step + 0.3)
        hanging |= shifted(ceiling, 0, step - 2) & (lush * (2 + clumps * 4 + strands**4 * 9) > step + 0.5)
    art.where(shifted(moss, 0, 1) & solid, "u").where(moss, ramp[0]).where(hanging, ramp[0])
    art.where(moss & shifted(moss, 0, -2), ramp[1]).where(hanging & shifted(hanging, 0, -4) & (clumps > 0.5), ramp[1])
    art.where(moss & ~shifted(solid, 0, 2) & (clumps > 0.25), ramp[2]).where(moss & surface & (clumps > 0.6), ramp[3])


def gallery_wall(art: Relief) -> None:
    """Plaster that is coming away from the bricks, above glazed tiles."""
    bricks, everywhere = courses(art, 16, 8), art.y >= 0
    lay(art, bricks, everywhere, "nNds", 1.35 + chance(bricks) * 0.75, 0.25)
    plaster = mottle(art, 46, 30, 1) + mottle(art, 7, 5, 2) * 0.16 + chance(bricks, 3) * 0.12 > 0.62
    art.darken(shifted(plaster, 1, 1) & ~plaster).where(plaster, "d").where(plaster & ~shifted(plaster, 0, 1), "s")
    art.slope[plaster] = 0
    art.darken(plaster & (mottle(art, 2, 40, 3) * mottle(art, 24, 60, 4) > 0.52))
    squares = art.y // 8 * 1024 + art.x // 8
    lay(
        art,
        squares,
        art.y >= 200,
        "qtTeE",
        1.9 + (chance(squares) > 0.8) - (chance(squares) < 0.06) + (art.y > 247),
        0.3,
    )
    art.form((art.y >= 196) & (art.y < 200), "qTeE").where(art.y == 200, "q")


def cistern_wall(art: Relief) -> None:
    bricks = courses(art, 20, 10, ragged=True)
    lay(art, bricks, art.y >= 0, "qtTeE", 1.1 + chance(bricks) * 0.9 + mottle(art, 70, 50, 1) * 0.6, 0.45)
    slime = mottle(art, 2, 34, 2) * mottle(art, 20, 50, 3)
    art.darken(slime > 0.42).where(slime > 0.6, "g")


def furnace_wall(art: Relief) -> None:
    """Firebrick, patched with riveted plates."""
    bricks, plates = courses(art, 12, 6), courses(art, 48, 32)
    lay(art, bricks, art.y >= 0, "uUvV", 1.05 + chance(bricks) * 0.7 + mottle(art, 60, 40, 1) * 0.4, 0.25)
    clad = chance(plates) < 0.3
    lay(art, plates, clad, "uUvV", np.full(art.x.shape, 2.0), 1)
    rivets = clad & (art.x % 8 == 3) & ((art.y % 32 == 3) | (art.y % 32 == 27))
    art.where(shifted(rivets, 0, 1), "u").where(rivets, "V")
    art.darken(mottle(art, 3, 40, 2) * mottle(art, 30, 60, 3) > 0.5)
