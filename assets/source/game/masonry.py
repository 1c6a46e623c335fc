"""Ground and walls, painted a whole room at a time so that stones run across the cells."""

import numpy as np
from paint import Array

from .relief import Relief, grown, noise, shifted

_FAR = 44  # pixels into the ground at which all is dark


def courses(art: Relief, width: int, height: int, *, ragged: bool = False) -> Array:
    """A number for each brick. `ragged` ones are of many lengths."""
    row = art.y // height
    if not ragged:
        return np.asarray(row * 1024 + (art.x + row % 2 * width // 2) // width)
    lengths = np.random.default_rng(width).integers(width // 2, width * 3 // 2, (row.max() + 1, art.width // 4))
    columns = np.array([np.searchsorted(ends, np.arange(art.width)) for ends in lengths.cumsum(axis=1)])
    return np.asarray(row * 1024 + columns[row, art.x])


def cobbles(art: Relief, width: int, height: int) -> Array:
    """A number for each irregular stone."""
    jitter = np.random.default_rng(width).integers(0, (width, height), (64, 64, 2)).astype(np.int32)
    nearest = np.full(art.x.shape, 1 << 30, np.int32)
    numbers = np.zeros(art.x.shape, int)
    for down, across in np.ndindex(3, 3):
        row = (art.y[:, :1] // height + down).astype(np.int32)
        column = (art.x[:1] // width + across).astype(np.int32)
        x, y = (jitter[..., axis][row[:, 0] % 64].take(column[0] % 64, axis=1) for axis in (0, 1))
        to_x = x + ((column - 1) * width - art.x[:1]).astype(np.int32)
        to_y = y + ((row - 1) * height - art.y[:, :1]).astype(np.int32)
        distance = to_x**2 * height + to_y**2 * width * 2
        np.copyto(numbers, row * 1024 + column, where=distance < nearest)
        np.minimum(distance, nearest, out=nearest)
    return numbers


def random_per_stone(stones: Array, seed: int = 0) -> Array:
    """From 0 to 1, the same all over each stone."""
    return np.asarray(np.random.default_rng(seed).random(stones.max() + 1)[stones])


def lay_stones(art: Relief, stones: Array, mask: Array, ramp: str, level: Array, shine: float = 0.5) -> None:
    """Paint bevelled stones. `level` is the place of each one's face in the ramp."""
    below = stones != shifted(stones, 0, -1)
    right = stones != shifted(stones, -1, 0)
    above = stones != shifted(stones, 0, 1)
    left = stones != shifted(stones, 1, 0)
    joint = below | right | (above & left)
    lit = (above | (left & shifted(above, 0, 1))) & (random_per_stone(stones, seed=1) < shine)
    shaded = shifted(below, 0, -1) & shifted(right, -2, 0)
    joint_step = -1 - (level > 2.5)
    face_step = lit * (level > 0.5) * 1 - shaded * (level > 2.5)
    steps = np.rint(level) + np.where(joint, joint_step, face_step)
    art.tones(steps / len(ramp), ramp, mask)
    slope_x = shifted(right, -1, 0) * 1 - left
    slope_y = shifted(below, 0, -1) * 1 - above
    slope = (slope_x + 1j * slope_y) * 0.55 * ~joint
    art.slope[mask] = slope[mask]


def depth_in(mask: Array, limit: int = _FAR) -> Array:
    """Pixels from its edge."""
    depth = np.zeros(mask.shape, np.uint8)
    reached = ~mask
    for _ in range(limit):
        depth += ~reached
        reached = grown(reached)
    return depth.astype(int)


def ground(solid: Array, stones: Array, ramp: str, coping: str) -> Relief:
    """Stones that sink into the dark away from the air, under a bright coping that shows where one can stand."""
    art = Relief(*solid.shape[::-1])
    depth = depth_in(solid)
    nearest = np.full(stones.max() + 1, _FAR)
    np.minimum.at(nearest, stones[solid], depth[solid])
    level = np.maximum(3.35 - nearest[stones] / 11, 0.3) + (random_per_stone(stones) - 0.5) * 1.25
    lay_stones(art, stones, solid, ramp=ramp, level=level, shine=0.7)
    art.darken(solid & (level > 1.5) & (noise(art, 2, 1.5, seed=4) * noise(art, 9, 7, seed=5) > 0.56))
    sides = solid & ~(shifted(solid, 2, 0) & shifted(solid, -2, 0) & shifted(solid, 0, -2))
    art.where(sides & (random_per_stone(stones, seed=2) < 0.8) & (stones == shifted(stones, 0, -1)), ramp[4])
    art.where(solid & (depth == 1), "k")

    top = solid & ~shifted(solid, 0, 6)
    top |= (shifted(top, 1, 0) | shifted(top, -1, 0)) & ~solid  # it overhangs
    art.where(grown(top) & (shifted(top, 0, 1) | solid), "k")
    art.darken(shifted(top, 0, 3) & ~top & solid)
    slabs = courses(art, 22, 16, ragged=True)
    art.form(top, coping, tone=(random_per_stone(slabs) > 0.6) * 0.12 - (art.y % 16 > 2) * 0.2 + 0.1)
    art.darken(top & (slabs != shifted(slabs, -1, 0)) & shifted(top, 0, 1))
    return art.darken(top & shifted(top, 0, 2) & (noise(art, 2, 1, seed=6) > 0.86))


def smoulder(art: Relief, solid: Array, stones: Array) -> None:
    """Let fire show in some of the joints deep in the ground."""
    joints = solid & ((stones != shifted(stones, 0, -1)) | (stones != shifted(stones, -1, 0)))
    heat = noise(art, 44, 30, seed=9) * np.minimum(depth_in(solid) / 34, 1)
    art.where(grown(joints) & (heat > 0.66), "r")
    art.tones((heat - 0.5) * 2.3, "UrbDOo", joints & (heat > 0.5))


def overgrow(art: Relief, solid: Array, ramp: str, share: float, seed: int) -> None:
    """Moss in patches: it caps the floors, runs down from them, and hangs from the ceilings."""
    patches, clumps, strands = (noise(Relief(art.width, 1), size, 1, seed=seed + size) for size in (26, 3, 1))
    lush = np.clip((patches - 1 + share) * 5, 0, 1)
    surface = solid & ~shifted(solid, 0, 1)
    ceiling = solid & ~shifted(solid, 0, -1)
    moss = np.zeros_like(solid)
    hanging = np.zeros_like(solid)
    for step in range(14):
        moss |= shifted(surface, 0, step) & (lush * (3 + clumps * 8) > step + 0.5)
        moss |= shifted(surface, 0, -step) & (lush * (1 + strands**3 * 6) > step + 0.3)
        hanging |= shifted(ceiling, 0, step - 2) & (lush * (2 + clumps * 4 + strands**4 * 9) > step + 0.5)
    art.where(shifted(moss, 0, 1) & solid, "u")
    art.where(moss, ramp[0])
    art.where(hanging, ramp[0])
    art.where(moss & shifted(moss, 0, -2), ramp[1])
    art.where(hanging & shifted(hanging, 0, -4) & (clumps > 0.5), ramp[1])
    art.where(moss & ~shifted(solid, 0, 2) & (clumps > 0.25), ramp[2])
    art.where(moss & surface & (clumps > 0.6), ramp[3])


def gallery_wall(art: Relief) -> None:
    """Plaster that is coming away from the bricks, above glazed tiles."""
    bricks = courses(art, 16, 8)
    everywhere = art.y >= 0
    lay_stones(art, bricks, everywhere, ramp="nNds", level=1.35 + random_per_stone(bricks) * 0.75, shine=0.25)
    plaster = (
        noise(art, 46, 30, seed=1) + noise(art, 7, 5, seed=2) * 0.16 + random_per_stone(bricks, seed=3) * 0.12 > 0.62
    )
    art.darken(shifted(plaster, 1, 1) & ~plaster)
    art.where(plaster, "d")
    art.where(plaster & ~shifted(plaster, 0, 1), "s")
    art.slope[plaster] = 0
    art.darken(plaster & (noise(art, 2, 40, seed=3) * noise(art, 24, 60, seed=4) > 0.52))
    squares = art.y // 8 * 1024 + art.x // 8
    glaze = random_per_stone(squares)
    level = 1.9 + (glaze > 0.8) - (glaze < 0.06) + (art.y > 247)
    lay_stones(art, squares, art.y >= 200, ramp="qtTeE", level=level, shine=0.3)
    art.form((art.y >= 196) & (art.y < 200), "qTeE").where(art.y == 200, "q")


def cistern_wall(art: Relief) -> None:
    bricks = courses(art, 20, 10, ragged=True)
    lay_stones(
        art,
        bricks,
        art.y >= 0,
        ramp="qtTeE",
        level=1.1 + random_per_stone(bricks) * 0.9 + noise(art, 70, 50, seed=1) * 0.6,
        shine=0.45,
    )
    slime = noise(art, 2, 34, seed=2) * noise(art, 20, 50, seed=3)
    art.darken(slime > 0.42).where(slime > 0.6, "g")


def furnace_wall(art: Relief) -> None:
    """Firebrick, patched with riveted plates."""
    bricks = courses(art, 12, 6)
    plates = courses(art, 48, 32)
    lay_stones(
        art,
        bricks,
        art.y >= 0,
        ramp="uUvV",
        level=1.05 + random_per_stone(bricks) * 0.7 + noise(art, 60, 40, seed=1) * 0.4,
        shine=0.25,
    )
    clad = random_per_stone(plates) < 0.3
    lay_stones(art, plates, clad, ramp="uUvV", level=np.full(art.x.shape, 2.0), shine=1)
    rivets = clad & (art.x % 8 == 3) & ((art.y % 32 == 3) | (art.y % 32 == 27))
    art.where(shifted(rivets, 0, 1), "u").where(rivets, "V")
    art.darken(noise(art, 3, 40, seed=2) * noise(art, 30, 60, seed=3) > 0.5)


def pump_house_wall(art: Relief) -> None:
    """Red brick, above glazed tiles that the tides have stained."""
    bricks = courses(art, 14, 7)
    level = 1.5 + random_per_stone(bricks) * 0.9 + noise(art, 60, 40, seed=5) * 0.5
    lay_stones(art, bricks, art.y >= 0, ramp="uUrzRm", level=level, shine=0.3)
    squares = art.y // 8 * 1024 + art.x // 8
    glaze = random_per_stone(squares)
    level = 1.9 + (glaze > 0.85) - (glaze < 0.08) + (art.y // 8 == 21)
    lay_stones(art, squares, art.y >= 160, ramp="nNdsS", level=level, shine=0.3)
    art.form((art.y >= 156) & (art.y < 160), "dsSl").where(art.y == 160, "u")
    art.darken(noise(art, 2, 36, seed=6) * noise(art, 22, 50, seed=7) > 0.5)
