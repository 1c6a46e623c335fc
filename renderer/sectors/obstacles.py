"""The room that blocking sprites take up."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.plan import (
    BLOCKS,
    CENTERED,
    FLIP_X,
    FLIP_Y,
    FLOOR_SPRITE,
    FORM,
    WALL_SPRITE,
    direction,
    positions,
)
from renderer.sectors.world import World


class Obstacle(NamedTuple):
    """A facing sprite is a post, with one corner. A wall sprite has two, and a floor sprite four."""

    corners: list[complex]
    girth: float  # how far it reaches beyond them
    top: float
    bottom: float

    @property
    def is_platform(self) -> bool:
        return len(self.corners) == 4

    def nearest(self, point: complex) -> complex:
        edges = list(zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True))
        if self.is_platform and all(((point - a) * (b - a).conjugate()).imag > 0 for a, b in edges):
            return point
        return min((nearest_on(a, b, point) for a, b in edges), key=lambda at: abs(at - point))


def obstacles_near(world: World, point: complex, reach: float) -> list[Obstacle]:
    """All that come within `reach` of a point, and some that do not."""
    sprites = world.sprites[world.sprites["cstat"] & BLOCKS > 0]
    sizes, picanms = world.art.sizes[sprites["picnum"]], world.art.picanms[sprites["picnum"]]
    own_offsets = np.column_stack([sprites["xoffset"], sprites["yoffset"]]).astype(int)
    offsets = (picanms[:, None] >> (8, 16)).astype(np.int8) + own_offsets
    texels = np.column_stack([sprites["xrepeat"], sprites["yrepeat"]]) / 4
    extents = ((sizes / 2 + np.abs(offsets) + 1) * texels).sum(axis=1) + 4.0 * sprites["clipdist"]
    near = np.abs(positions(sprites) - point) < extents + reach
    return list(map(_obstacle, sprites[near], sizes[near].tolist(), offsets[near].tolist()))


def nearest_on(start: complex, stop: complex, point: complex) -> complex:
    return start if start == stop else start + (stop - start) * min(max(((point - start) / (stop - start)).real, 0), 1)


def _obstacle(sprite: Array, size: list[int], offset: list[int]) -> Obstacle:
    stat, z, xrepeat, yrepeat = (int(sprite[field]) for field in ("cstat", "z", "xrepeat", "yrepeat"))
    place, front, form = complex(sprite["x"], sprite["y"]), direction(int(sprite["ang"])), stat & FORM
    (width, height), facing = size, form not in (WALL_SPRITE, FLOOR_SPRITE)
    x_offset, y_offset = (
        offset[0] * (-1 if stat & FLIP_X else 1),
        offset[1] * (-1 if stat & FLIP_Y and not facing else 1),
    )
    across = (1j if form == FLOOR_SPRITE else -1j) * front * xrepeat / 4
    left = place - across * (width // 2 + x_offset)
    right = left + across * width
    if form == FLOOR_SPRITE:
        far = front * yrepeat / 4 * (height // 2 + y_offset)
        near = far - front * yrepeat / 4 * height
        return Obstacle([left + far, right + far, right + near, left + near], 0, z, z)
    bottom = z + 4 * yrepeat * (((height + 1) // 2 if stat & CENTERED else 0) - y_offset)
    corners, girth = ([place], 4 * int(sprite["clipdist"])) if facing else ([left, right], 0)
    return Obstacle(corners, girth, bottom - 4 * yrepeat * height, bottom)
