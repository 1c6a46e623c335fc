"""What one eye sees: the player's own, or one behind a mirror."""

import math

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.eye import Eye
from renderer.sectors.geometry import Wall
from renderer.sectors.lines import value_at
from renderer.sectors.plan import (
    DIRECTIONS,
    FLIP_Y,
    FLOOR_SPRITE,
    FORM,
    INVISIBLE,
    ONE_SIDED,
    TURN,
    WALL_SPRITE,
    positions,
)
from renderer.sectors.spans import Pieces
from renderer.sectors.visibility import Walk, Window
from renderer.sectors.world import World

_NEAREST_SPRITE = 4
_SLACK = 1.25  # of a sprite's width, for a picture that is off centre or animated


class EyeView:
    def __init__(self, world: World, eye: Eye, sector: int, windows: list[Window], mirror: Wall | None) -> None:
        self.eye, self._world, self._mirror = eye, world, mirror
        self.walk = Walk(world._geometry, eye, sector, windows)
        corners = [
            (x, value_at(line, x))
            for window in windows
            for x in (window.left, window.right - 1)
            for line in (window.top, window.bottom)
        ]
        columns, rows = zip(*corners, strict=True)
        self.box = min(columns), math.ceil(min(rows)), max(columns) + 1, math.ceil(max(rows))

    def visible(self, sprites: Array) -> Array:
        """The numbers of those in a visited sector, turned this way, and near enough the view to reach into it."""
        eye, visited = self.eye, np.zeros(1 << 16, bool)  # room for any `sectnum`, even a negative one
        visited[list(self.walk.visited)] = True
        numbers: Array = visited[sprites["sectnum"]].nonzero()[0]
        if not len(numbers):
            return numbers
        near = sprites.take(numbers)
        stat, places, repeats = near["cstat"], positions(near), (near["xrepeat"], near["yrepeat"])
        (right, ahead), form = eye.seen(places), stat & FORM
        reach = (np.maximum(*self._world.art.sizes[near["picnum"]].T) + 256) * np.maximum(*repeats) / 2
        wanted = (stat < INVISIBLE) & (np.minimum(*repeats) > 0)
        wanted &= np.abs(right) - reach < (ahead + reach) * (eye.size[0] / 2 / eye.focal)
        on_wall, on_floor = form == WALL_SPRITE, form == FLOOR_SPRITE
        wanted &= (ahead > _NEAREST_SPRITE) | on_wall | on_floor
        if (one_sided := stat & ONE_SIDED > 0).any():
            from_behind = ((eye.position - places) * DIRECTIONS[-near["ang"] % TURN]).real <= 0
            from_beneath = (eye.z < near["z"]) == (stat & FLIP_Y > 0)
            wanted &= ~(one_sided & (on_wall & from_behind | on_floor & from_beneath))
        if mirror := self._mirror:
            wanted &= ((places - mirror.start) * (mirror.stop - mirror.start).conjugate()).imag > 0
        return np.asarray(numbers[wanted])

    def far_to_near(self, sprites: Array, walls: Pieces) -> Array:
        """The order in which to draw masked walls and sprites, which are numbered on from the walls."""
        geometry, places = self._world._geometry, positions(sprites)
        ahead = self.eye.seen(places)[1]
        depths = np.floor(ahead * 16)
        order = np.lexsort((-np.abs(sprites["z"] - self.eye.z), -sprites["statnum"], -depths))
        if not len(walls.surface):
            return order
        starts, stops = geometry.wall_ends[:, (walls.surface - geometry.first_wall_surface) // 3]
        (left, right), facing = self._columns(sprites), sprites["cstat"] & FORM == 0
        nearest = np.minimum(self.eye.seen(starts)[1], self.eye.seen(stops)[1])
        sequence = []
        for number in np.argsort(-walls.step, kind="stable").tolist():  # each wall comes after the sprites behind it
            behind = ((places[order] - starts[number]) * (stops[number] - starts[number]).conjugate()).imag < -1e-6
            behind &= ~facing[order] | (ahead[order] > nearest[number])
            overlaps = (right[order] > walls.box[number, 0]) & (left[order] < walls.box[number, 2])
            # Those that miss the wall keep their places among the ones that must come before it.
            early = np.where(overlaps, behind, np.logical_or.accumulate((overlaps & behind)[::-1])[::-1])
            sequence += [order[early] + len(starts), np.array([number])]
            order = order[~early]
        return np.concatenate([*sequence, order + len(starts)])

    def _columns(self, sprites: Array) -> tuple[Array, Array]:
        """The leftmost and rightmost that each may reach."""
        art, form = self._world.art, sprites["cstat"] & FORM
        (right, ahead), (width, height) = self.eye.seen(positions(sprites)), art.sizes[sprites["picnum"]].T
        reach = (width * (sprites["xrepeat"] / 8) + height * (sprites["yrepeat"] / 8) * (form == FLOOR_SPRITE)) * _SLACK
        depths = np.maximum(ahead + np.outer((-1, 1), reach * (form != 0)), 1e-3)
        left, right = ((right - reach) / depths).min(axis=0), ((right + reach) / depths).max(axis=0)
        return left * self.eye.focal + self.eye.size[0] / 2, right * self.eye.focal + self.eye.size[0] / 2
