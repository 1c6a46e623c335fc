"""Thick liquids: neighbours drag each other along, and walls hold them back."""

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.equations import Equations
from renderer.play.flow.grid import Grid, Stencil
from renderer.play.flow.room import Room


def thickened(grid: Grid, room: Room, cells: Stencil, *, count: Array, velocity: Array, spread: Array) -> Array:
    """The particles' velocities after a step. It is implicit, and so stable however thick they are.

    `count` is how many particles each cell has, and `spread` each particle's viscosity times the step, in square cells.
    """
    weight = np.maximum(count, 1e-6)
    mean_velocity = np.array([cells.spread(component) for component in velocity]) / weight
    grip = cells.spread(spread) * grid.is_inner
    is_thick = grip > 1e-4

    links = np.minimum(grip, grip[grid.before]) * room.faces * (is_thick & is_thick[grid.before])
    own = weight.copy()
    given = mean_velocity * weight
    for axis in 0, 1:
        for face in np.arange(len(grid)), grid.after[axis]:
            hold = 2 * grip * (1 - room.faces[axis, face])  # a wall is half a cell away
            own += hold
            given += hold * room.solid_vectors[:, axis, face]
    equations = Equations(grid, is_thick)
    equations.factorise(own, links)
    change = (equations.solve(given) - mean_velocity) * is_thick

    # The grid cannot see differences within a cell, so those are damped here.
    evenness = 4 * spread / (1 + 4 * spread)
    return np.array(
        [
            velocity[axis] * (1 - evenness) + cells.gather(mean_velocity[axis]) * evenness + cells.gather(change[axis])
            for axis in (0, 1)
        ]
    )
