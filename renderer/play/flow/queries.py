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
_PROBES = np.hstack([np.zeros((2, 1)), (QUARTERS - 0.5) * 1.2])  # for walls: at a point, and at four places around it
_TO_NEIGHBOURS = np.array([0, 1, -1, ROW_STEP, -ROW_STEP])  # what is added to a key; the first is the cell itself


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
    beside = np.array([ends[:, covered].ravel(), points[1, np.concatenate([covered, covered])]])
    places = np.hstack([points, beside])
    chunks = range(0, max(places.shape[1], 1), _POINTS_AT_ONCE)
    sums = np.hstack([_sums(simulation, places[:, first : first + _POINTS_AT_ONCE]) for first in chunks])

    sums, sides = sums[:, : len(is_covered)], sums[:, len(is_covered) :].reshape(len(sums), 2, len(covered))
    sums[:, covered] = 0
    if sides.any():
        asked = np.hstack([beside, points[:, covered]])
        is_open = ~in_walls(walls_near(simulation.walls, asked), asked).reshape(3, -1)
        nearness = (np.abs(ends[::-1, covered] - points[0, covered]) + 1e-9) * is_open[:2]
        sums[:, covered] = (sides * nearness).sum(axis=1) / np.maximum(nearness.sum(axis=0), 1e-9) * is_open[2]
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
    for index in simulation.near(points.min(axis=1) - 1, points.max(axis=1) + 1):
        if not len(index.particles):
            continue
        middles = (cell_keys(points)[:, None] + _ROWS_AROUND).ravel()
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
    probes = (points[:, None, damp] + _PROBES[:, :, None]).reshape(2, -1)
    is_open = ~in_walls(walls_near(simulation.walls, probes), probes).reshape(5, -1)
    sums[:, damp] *= is_open[0] / np.maximum(is_open[1:].sum(axis=0) / 4, 0.25)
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
    keys = cell_keys(particles.position)
    cells, other_cells = (distinct(keys[each]) for each in members)
    neighbours = cells + _TO_NEIGHBOURS[:, None]
    touches = _is_among(neighbours, other_cells)
    touches[1:] &= ~touches[0] & ~_is_among(neighbours[1:], cells)  # a cell that holds both has been counted
    direction, cell = np.nonzero(touches)
    half = cell_corners(_TO_NEIGHBOURS)[:, direction] / 2
    places = cell_corners(cells[cell]) + 0.5 + half
    either_side = np.hstack([places - half / 2, places + half / 2])
    is_walled = in_walls(walls_near(walls, either_side), either_side).reshape(2, -1).any(axis=0)
    return np.asarray(places[:, ~is_walled | (direction == 0)])


def _is_among(keys: Array, ordered: Array) -> Array:
    return np.asarray(ordered.take(np.searchsorted(ordered, keys), mode="clip") == keys)
