"""What is at a point, and where two liquids touch."""

from dataclasses import dataclass

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.bodies import in_box
from renderer.play.flow.grid import distinct
from renderer.play.flow.particles import FARTHEST, PER_CELL, ROW_STEP, Particles, cell_corners, cell_keys
from renderer.play.flow.simulation import Simulation
from renderer.play.flow.walls import QUARTERS, Wall, in_walls, walls_near

_POINTS_AT_ONCE = 1 << 14  # each meets some thirty particles
_ROWS_AROUND = np.array([-ROW_STEP, 0, ROW_STEP])
_BESIDE_A_BODY = 0.75  # cells


@dataclass(frozen=True)
class Samples:
    """The liquid around some points. The last axis of each array has a value for each point."""

    fullness: Array  # for each kind. They add up to 1 inside the liquid, and to a half at its edge
    velocity: Array
    surface: Array
    pooled: Array

    def is_wet_with(self, kind: int) -> Array:
        return np.asarray((self.fullness.sum(axis=0) >= 0.5) & (self.fullness.argmax(axis=0) == kind))


def sample(simulation: Simulation, points: Array) -> Samples:
    """A point inside a body takes what lies to its left and right, so that a swimmer is wet."""
    points = points.clip(-FARTHEST, FARTHEST)
    ends = np.array([points[0], points[0]])
    boxes = [each.box for each in simulation.bodies.boxes]
    is_covered = np.zeros(points.shape[1], bool)
    for end, sign in (0, -1), (1, 1):
        for box in sorted(boxes, key=lambda box: sign * box[end, 0]):
            inside = in_box(box + [[-0.25], [0.25]], np.array([ends[end], points[1]]))
            ends[end, inside] = box[end, 0] + sign * _BESIDE_A_BODY
            is_covered |= inside
    covered = np.flatnonzero(is_covered)
    beside = np.array([ends[:, covered].ravel(), np.tile(points[1, covered], 2)])
    places = np.hstack([points, beside])
    chunks = range(0, max(places.shape[1], 1), _POINTS_AT_ONCE)
    sums = np.hstack([_sums(simulation, places[:, first : first + _POINTS_AT_ONCE]) for first in chunks])

    sums, sides = sums[:, : len(is_covered)], sums[:, len(is_covered) :].reshape(len(sums), 2, len(covered))
    if len(covered):
        nearness = np.abs(ends[::-1, covered] - points[0, covered]) + 1e-9
        nearness *= ~in_walls(simulation.walls, beside).reshape(2, -1)
        is_open = ~in_walls(simulation.walls, points[:, covered])
        sums[:, covered] = (sides * nearness).sum(axis=1) / np.maximum(nearness.sum(axis=0), 1e-9) * is_open
    fullness = sums[4:]
    means = sums[:4] / np.maximum(fullness.sum(axis=0), 1e-9)
    return Samples(fullness, velocity=means[:2], surface=means[2], pooled=means[3])


def _sums(simulation: Simulation, points: Array) -> Array:
    """Weighted sums of the particles around each point: velocity, surface, pooled, and then 1 for each kind."""
    count = points.shape[1]
    kinds = len(simulation.lost)
    sums = np.zeros((4 + kinds, count))
    if not count:
        return sums
    middles = (cell_keys(points)[:, None] + _ROWS_AROUND).ravel()
    for index in simulation.near(points.min(axis=1) - 1, points.max(axis=1) + 1):
        run, members = index.between(middles - 1, middles + 1)
        point = run // len(_ROWS_AROUND)
        near = index.particles.take(members)
        across, down = (1 - np.abs(near.position - points[:, point])).clip(0)
        weight = across * down / PER_CELL
        for row, values in enumerate([*near.velocity, near.surface, near.pooled]):
            sums[row] += np.bincount(point, weight * values, count)
        sums[4:] += np.bincount(near.kind * count + point, weight, kinds * count).reshape(kinds, count)

    # Walls are left out of the weighing, so that liquid is as full beside one as anywhere.
    damp = np.flatnonzero(sums[4:].any(axis=0))
    if not len(damp):
        return sums
    walls = walls_near(simulation.walls, points[:, damp], 1)
    around = points[:, None, damp] + (QUARTERS[:, :, None] - 0.5) * 1.2
    room = 1 - in_walls(walls, around.reshape(2, -1)).reshape(4, -1).mean(axis=0)
    sums[:, damp] *= ~in_walls(walls, points[:, damp]) / np.maximum(room, 0.25)
    return sums


def all_contacts(simulation: Simulation, kind: int, other_kind: int) -> Array:
    """Liquids that touch are awake or asleep together, so what is found in a sleeper holds until it wakes."""
    found = [_contacts(simulation.awake.particles, kind, other_kind, simulation.walls)]
    for sleeper in simulation.asleep.all:
        if {kind, other_kind} <= sleeper.kinds:
            if (kind, other_kind) not in sleeper.contacts:
                sleeper.contacts[kind, other_kind] = _contacts(sleeper.particles, kind, other_kind, simulation.walls)
            found.append(sleeper.contacts[kind, other_kind])
    return np.hstack(found)


def _contacts(particles: Particles, kind: int, other_kind: int, walls: list[Wall]) -> Array:
    """The middles of the cells that hold both kinds, and of the open sides between a cell of each."""
    members = [particles.kind == each for each in (kind, other_kind)]
    if not all(each.any() for each in members):
        return np.zeros((2, 0))
    cells = [distinct(cell_keys(particles.position[:, each])) for each in members]
    shared = np.intersect1d(cells[0], cells[1], assume_unique=True)
    only, other_only = (np.setdiff1d(each, shared, assume_unique=True) for each in cells)
    found = [cell_corners(shared) + 0.5]
    for step in 1, -1, ROW_STEP, -ROW_STEP:
        half = cell_corners(np.array([step])) / 2
        sides = cell_corners(only[np.isin(only + step, other_only, assume_unique=True)]) + 0.5 + half
        found.append(sides[:, ~in_walls(walls, sides - half / 2) & ~in_walls(walls, sides + half / 2)])
    return np.hstack(found)
