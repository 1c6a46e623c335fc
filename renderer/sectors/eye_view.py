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
from renderer.sectors.visibility import PortalWindow, Walk
from renderer.sectors.world import World

_NEAREST_SPRITE = 4  # a facing sprite that is no farther ahead than this is not drawn
_SLACK = 1.25  # of a sprite's width, for a picture that is off centre or animated


class EyeView:
    """One eye's portal walk, and the sprites that it sees. `mirror` is the wall that it looks out of, if any."""

    def __init__(self, world: World, eye: Eye, sector: int, windows: list[PortalWindow], mirror: Wall | None) -> None:
        self.eye = eye
        self._world = world
        self.mirror = mirror
        self.walk = Walk(world._geometry, eye, sector, windows)
        corners = [
            (x, value_at(line, x))
            for window in windows
            for x in (window.left, window.right - 1)
            for line in (window.top, window.bottom)
        ]
        columns, rows = zip(*corners, strict=True)
        # Around all the windows: left, top, right, bottom.
        self.box = min(columns), math.ceil(min(rows)), max(columns) + 1, math.ceil(max(rows))

    def visible(self, sprites: Array) -> Array:
        """The numbers of the sprites that are in a visited sector, turned this way, and may reach into the view."""
        eye = self.eye
        visited = np.zeros(1 << 16, bool)  # room for any `sectnum`, even a negative one
        visited[list(self.walk.visited)] = True
        numbers: Array = visited[sprites["sectnum"]].nonzero()[0]
        if not len(numbers):
            return numbers

        candidates = sprites.take(numbers)
        stat = candidates["cstat"]
        repeats = candidates["xrepeat"], candidates["yrepeat"]
        places = positions(candidates)
        right, ahead = eye.seen(places)
        form = stat & FORM
        on_wall = form == WALL_SPRITE
        on_floor = form == FLOOR_SPRITE
        longer_side = np.maximum(*self._world.art.sizes[candidates["picnum"]].T)
        reach = (longer_side + 256) * np.maximum(*repeats) / 2  # 256 texels allow for its offsets

        wanted = (stat < INVISIBLE) & (np.minimum(*repeats) > 0)
        wanted &= np.abs(right) - reach < (ahead + reach) * (eye.size[0] / 2 / eye.focal)
        wanted &= (ahead > _NEAREST_SPRITE) | on_wall | on_floor
        one_sided = stat & ONE_SIDED > 0
        if one_sided.any():
            from_behind = ((eye.position - places) * DIRECTIONS[-candidates["ang"] % TURN]).real <= 0
            from_beneath = (eye.z < candidates["z"]) == (stat & FLIP_Y > 0)
            wanted &= ~(one_sided & (on_wall & from_behind | on_floor & from_beneath))
        if self.mirror:
            wanted &= _side_of(places, self.mirror.start, self.mirror.stop) > 0
        return np.asarray(numbers[wanted])

    def turned(self, sprites: Array) -> Array:
        """The sprites, each of those that have several sides with the tile of the one that this eye sees."""
        return self._world.art._turned(sprites, self.eye.position, mirrored=self.eye.mirrored)

    def far_to_near(self, sprites: Array, walls: Pieces, radii: Array | None = None) -> Array:
        """The order in which to draw masked walls and sprites. The sprites are numbered on from the walls.

        The last of the sprites may stand for round things, which have these `radii`.
        """
        places = positions(sprites)
        _, ahead = self.eye.seen(places)
        depths = np.floor(ahead * 16)
        order = np.lexsort((-np.abs(sprites["z"] - self.eye.z), -sprites["statnum"], -depths))
        if not len(walls.surface):
            return order

        geometry = self._world._geometry
        starts, stops = geometry.wall_ends[:, (walls.surface - geometry.first_wall_surface) // 3]
        nearest = np.minimum(self.eye.seen(starts)[1], self.eye.seen(stops)[1])
        left, right = self._columns(sprites, radii)
        facing = sprites["cstat"] & FORM == 0
        sequence = []
        for number in np.argsort(-walls.step, kind="stable").tolist():  # each wall comes after the sprites behind it
            behind = _side_of(places[order], starts[number], stops[number]) < -1e-6
            behind &= ~facing[order] | (ahead[order] > nearest[number])
            overlaps = (right[order] > walls.box[number, 0]) & (left[order] < walls.box[number, 2])
            # Those that miss the wall keep their places among the ones that must come before it.
            before_a_covered_one = np.logical_or.accumulate((overlaps & behind)[::-1])[::-1]
            early = np.where(overlaps, behind, before_a_covered_one)
            sequence += [order[early] + len(starts), np.array([number])]
            order = order[~early]
        return np.concatenate([*sequence, order + len(starts)])

    def _columns(self, sprites: Array, radii: Array | None) -> tuple[Array, Array]:
        """The leftmost and rightmost columns that each sprite may reach."""
        eye = self.eye
        form = sprites["cstat"] & FORM
        across, ahead = eye.seen(positions(sprites))
        width, height = self._world.art.sizes[sprites["picnum"]].T
        reach = (width * (sprites["xrepeat"] / 8) + height * (sprites["yrepeat"] / 8) * (form == FLOOR_SPRITE)) * _SLACK
        thickness = reach * (form != 0)
        if radii is not None and len(radii):
            reach[-len(radii) :] = thickness[-len(radii) :] = radii
        depths = np.maximum(ahead + np.outer((-1, 1), thickness), 1e-3)  # its nearest and farthest
        left = ((across - reach) / depths).min(axis=0)
        right = ((across + reach) / depths).max(axis=0)
        return left * eye.focal + eye.size[0] / 2, right * eye.focal + eye.size[0] / 2


def _side_of(points: Array, start: complex, stop: complex) -> Array:
    """Positive for points that are in front of a wall, and negative for those behind it."""
    return ((points - start) * (stop - start).conjugate()).imag
