"""The pressure that keeps liquid from being squeezed, and two more answers that the same equations give."""

from dataclasses import dataclass

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.equations import Equations
from renderer.play.flow.grid import Grid
from renderer.play.flow.room import Room

WET = 0.5  # how full a cell is at the surface
_GIVE = 1e-7  # a trace of compressibility, without which a sealed vessel has no one answer
_NEAREST_SURFACE = 0.1  # cells from a wet cell's middle
_ROUNDS = 4  # of deciding where liquid comes away from ceilings


@dataclass(frozen=True, kw_only=True)
class Projection:
    """What pressure does in one step."""

    is_wet: Array  # for each cell
    is_solved: Array  # for each face: whether it is a side of a wet cell
    velocity: Array  # across each of those, such that no wet cell gains or loses
    shift: Array  # across each face: a move that evens out the particles (Kugelstadt and others' density projection)
    surface: Array  # for each wet cell, the y of the free surface, carried smoothly inwards and under overhangs


def project(grid: Grid, room: Room, *, fullness: Array, density: Array, velocity: Array, fall: Array) -> Projection:
    """Cells have `fullness` (1 at rest) and `density`. Faces have `velocity`, to which gravity has added `fall`."""
    is_wet = (fullness >= WET) & grid.is_inner
    wet_before = is_wet[grid.before]
    is_solved = is_wet | wet_before
    is_edge = is_wet != wet_before

    # Pressure is zero at the surface itself, part of the way to the dry cell. Otherwise levels would differ by a cell.
    wet_side = np.where(is_wet, np.arange(len(grid)), grid.before)
    dry_side = np.where(is_wet, grid.before, np.arange(len(grid)))
    drop = np.maximum(fullness[wet_side] - fullness[dry_side], 1e-9)
    span = np.where(is_edge, ((fullness[wet_side] - WET) / drop).clip(_NEAREST_SURFACE, 1), 1)
    face_density = np.where(is_edge, density[wet_side], (density + density[grid.before]) / 2)
    ease = is_solved / (face_density * span)

    # Air is not simulated, so suction would hang liquid from ceilings. Where there is any, the ceiling counts as air.
    is_ceiling = is_edge & (room.faces == 0) & (np.where(is_wet, 1, -1) * fall[:, None] > 0)
    suction = -0.25 * np.abs(fall).max() * face_density
    equations = Equations(grid, is_wet)
    released = np.zeros_like(is_ceiling)
    for attempt in range(_ROUNDS):
        opening = room.faces + released
        equations.factorise(np.full(len(grid), _GIVE), opening * ease)
        flux = opening * velocity + (1 - opening) * room.solid_velocity
        pressure = equations.solve(-grid.net_outflow(flux)[None])[0]
        new_velocity = velocity - (pressure - pressure[grid.before]) * ease
        if attempt:
            should_release = released & ((new_velocity - room.solid_velocity) * np.sign(fall)[:, None] > -0.01)
        else:
            should_release = is_ceiling & (pressure[wet_side] < suction)
        if (should_release == released).all():
            break
        released = should_release

    to_air = opening * ease * is_edge
    middle = grid.corners[1] + 0.5
    origin = middle[0]  # small numbers keep more digits
    edge_y = middle[wet_side] + (middle[dry_side] - middle[wet_side]) * span - origin
    pull_to_air = np.bincount(wet_side.ravel(), (to_air * edge_y).ravel(), len(grid)) + _GIVE * (middle - origin)
    # A cell by the air is rightly part empty.
    is_by_air = np.bincount(wet_side.ravel(), to_air.ravel(), len(grid)) > 0
    excess = (fullness - 1).clip(np.where(is_by_air, 0, -0.5), 2) * room.cells
    crowding, surface = equations.solve(np.array([excess, pull_to_air]))
    return Projection(
        is_wet=is_wet,
        is_solved=is_solved,
        velocity=np.where(opening > 0, new_velocity, room.solid_velocity),
        shift=(crowding[grid.before] - crowding) * ease * (opening > 0),
        surface=surface + origin,
    )
