"""How much of a grid's cells and faces the walls and bodies leave open."""

from collections.abc import Sequence

import numpy as np

from renderer.play.flow.bodies import Box, in_box
from renderer.play.flow.grid import Grid
from renderer.play.flow.walls import QUARTERS, Wall

_LEAST_OPENING = 0.1  # liquid would squirt through a narrower gap at any speed


class Room:
    """Shares from 0 to 1 for `cells` and `faces`.

    `solid_vectors` has the velocity of what closes each face, and `solid_velocity` the part of that across the face.
    """

    def __init__(self, grid: Grid, walls: Sequence[Wall], boxes: Sequence[Box], max_speed: float) -> None:
        points = grid.corners[:, None, :] + QUARTERS[:, :, None]
        taken = np.zeros((4, len(grid)))
        blocked = np.zeros((4, len(grid)), bool)  # by a wall, however thin
        momentum = np.zeros((2, len(grid)))
        for wall in walls:
            samples = wall.samples_in(grid.corners)
            is_solid = wall.is_solid(samples.reshape(2, -1)).reshape(samples.shape[1:])
            blocked |= is_solid.any(axis=0)
            more = is_solid.mean(axis=0) * (1 - taken)
            taken += more
            if wall.velocity.any():
                momentum += wall.velocity[:, None] * more.mean(axis=0)
        for each in boxes:
            cells = np.flatnonzero(in_box(each.box + [[-1], [0]], grid.corners))
            low, high = each.box[:, :, None, None]
            near = points[:, :, cells]
            across, down = (np.minimum(near + 0.25, high) - np.maximum(near - 0.25, low)).clip(0) * 2
            more = np.minimum(across * down, 1 - taken[:, cells])
            taken[:, cells] += more
            momentum[:, cells] += each.velocity[:, None] * more.mean(axis=0)

        left, above = grid.before
        top_left, top_right, bottom_left, bottom_right = np.maximum(taken, blocked)
        closed_across = np.maximum(top_left, top_right[left]) + np.maximum(bottom_left, bottom_right[left])
        closed_down = np.maximum(top_left, bottom_left[above]) + np.maximum(top_right, bottom_right[above])
        self.faces = 1 - np.array([closed_across, closed_down]) / 2
        self.faces *= self.faces >= _LEAST_OPENING
        solid = taken.mean(axis=0)
        self.cells = 1 - solid

        # In shape (2, 2, cells): by component, and then by face.
        self.solid_vectors = np.zeros((2, 2, len(grid)))
        if momentum.any():
            both_sides = momentum[:, None] + momentum.take(grid.before, axis=1)
            self.solid_vectors = (both_sides / np.maximum(solid + solid[grid.before], 1e-9)).clip(-max_speed, max_speed)
        self.solid_velocity = self.solid_vectors[[0, 1], [0, 1]]
