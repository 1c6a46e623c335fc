"""The floor plan of a world: the engine's units and flags, what is inside a sector, and how it slopes."""

import cmath
import math

import numpy as np

from renderer.base.checks import Array

Z_PER_UNIT = 16  # z is this much finer than x and y, and grows downward
TURN = 2048  # of `ang`
BLOCKS = 1  # in a wall's or a sprite's cstat
WALL_STOPS_SHOTS = 64

# Bits of a floor's or a ceiling's stat.
SKY = 1
SLOPED = 2

# Bits of a sprite's cstat.
TRANSLUCENT_SPRITE = 2
FLIP_X = 4
FLIP_Y = 8
WALL_SPRITE = 16
FLOOR_SPRITE = 32
FORM = WALL_SPRITE | FLOOR_SPRITE  # with neither, it faces the eye
ONE_SIDED = 64
CENTERED = 128
SPRITE_STOPS_SHOTS = 256
INVISIBLE = 1 << 15


def direction(ang: float) -> complex:
    """One unit along an angle of the engine's."""
    return cmath.rect(1, ang * math.tau / TURN)


DIRECTIONS = np.array([direction(ang) for ang in range(TURN)])


def positions(records: Array) -> Array:
    """The x and y of walls or sprites, as complex numbers."""
    return np.asarray(records["x"] + 1j * records["y"])


def nearest_on(start: complex, stop: complex, point: complex) -> complex:
    """The point between `start` and `stop` that is nearest to `point`."""
    if start == stop:
        return start
    share = ((point - start) / (stop - start)).real
    return start if share <= 0 else stop if share >= 1 else start + (stop - start) * share


def ends(walls: Array, numbers: Array | slice) -> tuple[Array, Array]:
    """The starts and ends of some walls, as complex numbers."""
    x = walls["x"]
    y = walls["y"]
    following = walls["point2"][numbers]
    return x[numbers] + 1j * y[numbers], x[following] + 1j * y[following]


def crossings(starts: Array, stops: Array) -> Array:
    """Which walls cross a ray that runs left from the origin. If an odd number do, the origin is inside them.

    This is the engine's rule, for points on a wall too.
    """
    x1 = starts.real
    y1 = starts.imag
    x2 = stops.real
    y2 = stops.imag
    spans_the_ray = (y1 < 0) != (y2 < 0)
    on_the_left = np.where((x1 < 0) == (x2 < 0), x1 < 0, (x1 * y2 - x2 * y1 < 0) != (y2 < 0))
    return np.asarray(spans_the_ray & on_the_left)


def planes(sectors: Array, walls: Array, side: str) -> tuple[Array, Array, Array]:
    """The planes of these sectors' "floor" or "ceiling": a point, z there, and z's gradient as a complex number."""
    start, stop = ends(walls, sectors["wallptr"])
    along = (stop - start) / np.maximum(np.abs(stop - start), 1e-9)
    steepness = sectors[f"{side}heinum"] * (sectors[f"{side}stat"] & SLOPED > 0) / 256
    return start, sectors[f"{side}z"].astype(np.float64), 1j * along * steepness
