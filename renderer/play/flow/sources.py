"""Where new particles go."""

import math
from collections.abc import Iterator

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.bodies import in_box
from renderer.play.flow.particles import PER_CELL, SPACING
from renderer.play.flow.queries import sample
from renderer.play.flow.simulation import Simulation
from renderer.play.flow.walls import in_walls, slide, walls_near

_PLACES_AT_ONCE = 1 << 16
_JITTER = 0.01  # cells. A perfect lattice would splash in perfect rows
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2  # the fractions of its multiples lie evenly, however many are taken


def lattice_size(low: Array, high: Array) -> tuple[int, int]:
    """How many particles fit across a box, and down it."""
    across, down = (round(side / SPACING) for side in (high - low).tolist())
    return across, down


def free_places(simulation: Simulation, low: Array, high: Array, rng: np.random.Generator) -> Iterator[Array]:
    """A lattice over a box, some at a time, less the places that have a wall, a body or liquid in them."""
    across, down = lattice_size(low, high)
    for first in range(0, across * down, _PLACES_AT_ONCE):
        row, column = np.divmod(np.arange(first, min(first + _PLACES_AT_ONCE, across * down)), across)
        places = low[:, None] + (np.array([column, row]) + 0.5) * ((high - low) / (across, down))[:, None]
        places += (rng.random(places.shape) - 0.5) * (2 * _JITTER)
        is_taken = in_walls(walls_near(simulation.walls, places), places)
        for each in simulation.bodies.boxes:
            is_taken |= in_box(each.box, places)
        places = places[:, ~is_taken]
        yield places[:, sample(simulation, places).fullness.sum(axis=0) < 0.5]


def poured_places(simulation: Simulation, spout: Array, velocity: Array, count: int, rng: np.random.Generator) -> Array:
    """An even patch around the spout, as long as one update's travel, so that pouring in each makes a stream."""
    area = count / PER_CELL
    speed = math.sqrt((velocity * velocity).sum())
    length = max(speed * simulation.last_dt, math.sqrt(area))
    along = velocity / speed if speed else np.array([0.0, 1.0])
    shares = np.array([(np.arange(count) + 0.5) / count, (rng.random() + _GOLDEN_RATIO * np.arange(count)) % 1]) - 0.5
    offsets = along[:, None] * (shares[0] * length) + (along[::-1] * (-1, 1))[:, None] * (shares[1] * area / length)
    places = np.repeat(spout[:, None], count, axis=1)
    slide(walls_near(simulation.walls, spout[:, None], length), places, offsets)  # none starts beyond a wall
    return places
