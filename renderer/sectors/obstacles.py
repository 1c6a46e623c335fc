"""The space that blocking sprites take up."""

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
    """A blocking sprite's shape. A facing sprite has one corner, a wall sprite two, and a floor sprite four."""

    corners: list[complex]
    girth: float  # how far it reaches beyond them
    top: float  # as z, which grows downward
    bottom: float

    @property
    def is_platform(self) -> bool:
        """Whether it is a floor sprite."""
        return len(self.corners) == 4

    def nearest(self, point: complex) -> complex:
        """The point of its floor plan that is nearest to `point`, without its girth."""
        edges = list(zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True))
        if self.is_platform and all(((point - a) * (b - a).conjugate()).imag > 0 for a, b in edges):
            return point
        return min((nearest_on(a, b, point) for a, b in edges), key=lambda at: abs(at - point))


def obstacles_near(world: World, point: complex, reach: float) -> list[Obstacle]:
    """All the obstacles that come within `reach` of a point, and some that do not."""
    sprites = world.sprites[world.sprites["cstat"] & BLOCKS > 0]
    sizes = world.art.sizes[sprites["picnum"]]
    picanms = world.art.picanms[sprites["picnum"]]
    own_offsets = np.column_stack([sprites["xoffset"], sprites["yoffset"]]).astype(int)
    # A tile's own x and y offsets are the second and third bytes of its picanm.
    offsets = (picanms[:, None] >> (8, 16)).astype(np.int8) + own_offsets
    texel_sizes = np.column_stack([sprites["xrepeat"], sprites["yrepeat"]]) / 4
    extents = ((sizes / 2 + np.abs(offsets) + 1) * texel_sizes).sum(axis=1) + 4.0 * sprites["clipdist"]
    near = np.abs(positions(sprites) - point) < extents + reach
    return list(map(_obstacle, sprites[near], sizes[near].tolist(), offsets[near].tolist()))


def nearest_on(start: complex, stop: complex, point: complex) -> complex:
    """The point between `start` and `stop` that is nearest to `point`."""
    if start == stop:
        return start
    share = ((point - start) / (stop - start)).real
    return start + (stop - start) * min(max(share, 0), 1)


def _obstacle(sprite: Array, size: list[int], offset: list[int]) -> Obstacle:
    """The obstacle that one sprite makes. `size` and `offset` are its picture's, in texels."""
    stat = int(sprite["cstat"])
    z = int(sprite["z"])
    xrepeat = int(sprite["xrepeat"])
    yrepeat = int(sprite["yrepeat"])
    place = complex(sprite["x"], sprite["y"])
    front = direction(int(sprite["ang"]))
    form = stat & FORM
    facing = form not in (WALL_SPRITE, FLOOR_SPRITE)
    width, height = size
    x_offset, y_offset = offset
    if stat & FLIP_X:
        x_offset = -x_offset
    if stat & FLIP_Y and not facing:
        y_offset = -y_offset

    across = (1j if form == FLOOR_SPRITE else -1j) * front * xrepeat / 4  # one texel to the right
    left = place - across * (width // 2 + x_offset)
    right = left + across * width
    if form == FLOOR_SPRITE:
        far = front * yrepeat / 4 * (height // 2 + y_offset)
        near = far - front * yrepeat / 4 * height
        return Obstacle([left + far, right + far, right + near, left + near], girth=0, top=z, bottom=z)

    texels_below = (height + 1) // 2 if stat & CENTERED else 0
    bottom = z + 4 * yrepeat * (texels_below - y_offset)
    top = bottom - 4 * yrepeat * height
    if facing:
        return Obstacle([place], girth=4 * int(sprite["clipdist"]), top=top, bottom=bottom)
    return Obstacle([left, right], girth=0, top=top, bottom=bottom)
