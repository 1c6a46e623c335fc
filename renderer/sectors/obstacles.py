"""The space that sprites take up, for what walks and what is shot."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.plan import (
    BLOCKS,
    CENTERED,
    FLIP_X,
    FLIP_Y,
    FLOOR_SPRITE,
    FORM,
    ONE_SIDED,
    WALL_SPRITE,
    direction,
    nearest_on,
    positions,
)

if TYPE_CHECKING:
    from renderer.sectors.world import World

_OWN_SPRITE = 1  # a facing sprite that is no farther ahead than this is taken to be the one that shoots


class Obstacle(NamedTuple):
    """A sprite's shape. A facing sprite has one corner, a wall sprite two, and a floor sprite four."""

    corners: list[complex]
    girth: float  # how far it reaches beyond them
    top: float  # as z, which grows downward
    bottom: float
    number: int
    stat: int
    sides: tuple[float, float] = 0, 0  # how far right of its corner a facing sprite's picture starts and stops

    @property
    def edges(self) -> list[tuple[complex, complex]]:
        """The lines round its floor plan."""
        if not self.is_platform:
            return [(self.corners[0], self.corners[-1])]
        return list(zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True))

    @property
    def is_platform(self) -> bool:
        """Whether it is a floor sprite."""
        return len(self.corners) == 4

    def nearest(self, point: complex) -> complex:
        """The point of its floor plan that is nearest to `point`, without its girth."""
        if self.is_platform and self._covers(point):
            return point
        return min((nearest_on(a, b, point) for a, b in self.edges), key=lambda at: abs(at - point))

    def met_by(self, origin: complex, z: float, forward: complex, fall: float) -> float:
        """How far along the floor plan a ray meets its picture, holes and all. It is infinite if it misses."""
        one_sided = self.stat & ONE_SIDED
        if self.is_platform:
            distance = (self.top - z) / fall if fall else 0
            from_behind = (fall > 0) == bool(self.stat & FLIP_Y)
            is_met = distance > 0 and not (one_sided and from_behind) and self._covers(origin + forward * distance)
            return distance if is_met else math.inf
        # `real` is how far ahead, and `imag` how far to the right.
        left, right = ((self.corners[end] - origin) * forward.conjugate() for end in (0, -1))
        if len(self.corners) == 1:
            distance = left.real
            is_met = distance > _OWN_SPRITE and self.sides[0] <= -left.imag < self.sides[1]
        elif left.imag <= 0 < right.imag or (right.imag <= 0 < left.imag and not one_sided):
            distance = (left.real * right.imag - right.real * left.imag) / (right - left).imag
            is_met = distance > 0
        else:
            return math.inf
        return distance if is_met and self.top <= z + fall * distance <= self.bottom else math.inf

    def _covers(self, point: complex) -> bool:
        return all(((point - a) * (b - a).conjugate()).imag > 0 for a, b in self.edges)


def obstacles_near(world: World, point: complex, reach: float, bits: int = BLOCKS) -> list[Obstacle]:
    """The sprites with any of these bits of cstat that come within `reach` of a point, and some that do not."""
    numbers, sprites = _with_bits(world, bits)
    near = np.abs(positions(sprites) - point) < _extents(world, sprites) + reach
    return _obstacles(world, numbers[near], sprites[near])


def obstacles_along(world: World, origin: complex, forward: complex, length: float, bits: int) -> list[Obstacle]:
    """The sprites with any of these bits of cstat that lie on a line of the floor plan, and some that are near it.

    One that has several sides has the shape of the side that is seen from `origin`.
    """
    numbers, sprites = _with_bits(world, bits)
    sprites = world.art._turned(sprites, origin)
    extents = _extents(world, sprites)
    seen = (positions(sprites) - origin) * forward.conjugate()
    near = (np.abs(seen.imag) < extents) & (np.abs(seen.real - length / 2) < length / 2 + extents)
    return _obstacles(world, numbers[near], sprites[near])


def reaches(world: World, sprite: int, point: complex, sector: int, beyond: float = 0) -> bool:
    """Whether portals lead from a sprite to a point of a sector, so that it is not in one that only overlaps it.

    They must be no farther from the point than the sprite is, plus `beyond`.
    """
    record = world.sprites[sprite]
    home = int(record["sectnum"])
    reach = abs(complex(record["x"], record["y"]) - point) + beyond + 1
    sectors = [sector]
    for each in sectors:  # which grows
        if each == home:
            return True
        near = world._geometry.walls_near(each, point, reach)
        sectors += {wall.beyond for wall, _ in near if wall.beyond >= 0}.difference(sectors)
    return False


def _with_bits(world: World, bits: int) -> tuple[Array, Array]:
    """The numbers and the records of the sprites with any of these bits of cstat."""
    numbers = (world.sprites["cstat"] & bits).nonzero()[0]
    return numbers, world.sprites.take(numbers)


def _extents(world: World, sprites: Array) -> Array:
    """For each sprite, a distance from its place that all of it is sure to be within."""
    width, height = world.art.sizes.take(sprites["picnum"], axis=0).T
    # A tile's own x and y offsets are the second and third bytes of its picanm.
    picanms = world.art.picanms.take(sprites["picnum"])
    x_offset = np.abs((picanms >> 8).astype(np.int8) + sprites["xoffset"].astype(float))
    y_offset = np.abs((picanms >> 16).astype(np.int8) + sprites["yoffset"].astype(float))
    across = (width / 2 + x_offset + 1) * sprites["xrepeat"]
    along = (height / 2 + y_offset + 1) * sprites["yrepeat"] * (sprites["cstat"] & FORM == FLOOR_SPRITE)
    return np.asarray((across + along) / 4 + 4.0 * sprites["clipdist"])


def _obstacles(world: World, numbers: Array, sprites: Array) -> list[Obstacle]:
    return [_obstacle(world, number, sprite) for number, sprite in zip(numbers.tolist(), sprites, strict=True)]


def _obstacle(world: World, number: int, sprite: np.void) -> Obstacle:
    """The obstacle that one sprite makes."""
    tile = int(sprite["picnum"])
    stat = int(sprite["cstat"])
    z = int(sprite["z"])
    xrepeat = int(sprite["xrepeat"])
    yrepeat = int(sprite["yrepeat"])
    place = complex(sprite["x"], sprite["y"])
    front = direction(int(sprite["ang"]))
    form = stat & FORM
    facing = form not in (WALL_SPRITE, FLOOR_SPRITE)
    width, height = world.art.sizes[tile].tolist()
    picanm = int(world.art.picanms[tile])
    x_offset = (picanm >> 8 & 255 ^ 128) - 128 + int(sprite["xoffset"])
    y_offset = (picanm >> 16 & 255 ^ 128) - 128 + int(sprite["yoffset"])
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
        corners = [left + far, right + far, right + near, left + near]
        return Obstacle(corners, girth=0, top=z, bottom=z, number=number, stat=stat)

    texels_below = (height + 1) // 2 if stat & CENTERED else 0
    bottom = z + 4 * yrepeat * (texels_below - y_offset)
    top = bottom - 4 * yrepeat * height
    if facing:
        first = -(width // 2 + x_offset) * xrepeat / 5  # the engine draws facing sprites narrower
        sides = first, first + width * xrepeat / 5
        girth = 4 * int(sprite["clipdist"])
        return Obstacle([place], girth=girth, top=top, bottom=bottom, number=number, stat=stat, sides=sides)
    return Obstacle([left, right], girth=0, top=top, bottom=bottom, number=number, stat=stat)
