"""One look into a world: what is seen, and the lists from which it is drawn."""

import cmath
import itertools
import math
from typing import NamedTuple

import numpy as np

from renderer.checks import Array
from renderer.sectors.plan import SKY
from renderer.sectors.surfaces import MASKED_WALL, ONE_WAY, sprite_surfaces
from renderer.sectors.visibility import SPAN, Columns, Eye, Sight, look, run_lengths, run_starts, whole_view
from renderer.sectors.world import Pose, World, sprite_array

MAX_EYES = 8  # the player's, and mirrors
INVISIBLE, ONE_SIDED = 1 << 15, 64  # bits of a sprite's cstat
_NEAREST_SPRITE = 4


class Pieces(NamedTuple):
    """Surfaces to draw, each within a box of the screen (left, top, right, bottom) and the columns of one step."""

    surface: Array
    box: Array
    step: Array
    triangle: Array


class Glimpse:
    """What one eye sees: the player's own, or one behind a mirror."""

    def __init__(self, world: World, eye: Eye, columns: Columns, mirror: int | None) -> None:
        self.eye, self.mirror = eye, mirror
        self._world = world
        self.sight: Sight = look(world._geometry, eye, columns)
        self.box = columns.x[0], columns.top.min(), columns.x[-1] + 1, columns.bottom.max()
        sight = self.sight
        self._unbroken = sight.x - np.arange(len(sight.x))
        self._wall_runs = run_starts(sight.step, sight.wall, self._unbroken)
        self.walls = sight.wall[self._wall_runs]
        self.visited = np.unique(np.append(sight.sector[self._wall_runs], columns.sector[0]))

    def spans(self) -> Array:
        """In shape (steps, width)."""
        sight = self.sight
        entries = np.empty(len(sight.x), SPAN)
        entries["rows"], entries["depth"] = sight.rows.T, 1 / sight.nearness
        spans = np.zeros((sight.step.max(initial=0) + 1, self.eye.size[0]), np.dtype((np.void, SPAN.itemsize)))
        spans[sight.step, sight.x] = entries.view(spans.dtype)
        return spans

    def solids(self) -> Pieces:
        geometry, sight, pieces = self._world._geometry, self.sight, []
        sector_runs = run_starts(sight.step, sight.sector, self._unbroken)
        for side, band, stat in (0, 0, "ceilingstat"), (1, 4, "floorstat"):
            runs, boxes = self._boxes(sector_runs, band)
            sectors = sight.sector[runs]
            sky = geometry.sectors[stat][sectors] & SKY > 0
            triangles, which = geometry.triangles_of(sectors[~sky])
            which = np.concatenate([np.flatnonzero(~sky)[which], np.flatnonzero(sky)])  # a sky just fills its box
            pieces.append(
                (sectors[which] * 2 + side, boxes[which], sight.step[runs[which]], np.pad(triangles, (0, sky.sum())))
            )
        closed = (geometry.walls["cstat"][self.walls] & ONE_WAY > 0) | geometry.mirrors[self.walls]
        pieces += [self._wall_pieces(1, 0, None), self._wall_pieces(3, 1, None), self._wall_pieces(2, 2, closed)]
        return Pieces(*map(np.concatenate, zip(*pieces, strict=True)))

    def masked(self, sprites: Array, time: float) -> tuple[Array, Array, Pieces]:
        """Sprites and masked walls, far to near: their surfaces, their tiles, and pieces that count into those."""
        world, geometry, eye = self._world, self._world._geometry, self.eye
        grates = (geometry.walls["cstat"][self.walls] & (MASKED_WALL | ONE_WAY) == MASKED_WALL) & ~geometry.mirrors[
            self.walls
        ]
        walls = self._wall_pieces(2, 2, grates)
        sprites = sprites[self.shows(sprites)]
        tiles = world.art.shown(sprites["picnum"], time)
        homes = geometry.sectors[sprites["sectnum"]]
        own = sprite_surfaces(sprites, homes, world.art.sizes[tiles], world.art.picanms[tiles], eye.right)

        places = sprites["x"] + 1j * sprites["y"]
        order = np.lexsort((-np.abs(sprites["z"] - eye.z), -sprites["statnum"], -np.floor(eye.seen(places)[1] * 16)))
        starts, stops = geometry.wall_ends[:, (walls.surface - geometry.first_wall_surface) // 3]
        sequence = []
        for number in np.argsort(-walls.step, kind="stable").tolist():  # each wall comes after the sprites behind it
            behind = ((places[order] - starts[number]) * (stops[number] - starts[number]).conjugate()).imag < -1e-6
            sequence += [order[behind], np.array([len(own) + number])]
            order = order[~behind]
        order = np.concatenate([*sequence, order])

        surfaces = np.concatenate([own, geometry.surfaces[walls.surface]])[order]
        tiles = np.concatenate([tiles, world.art.shown(geometry.tiles[walls.surface], time)])[order]
        boxes = np.concatenate([np.tile(self.box, (len(own), 1)), walls.box])[order]
        steps = np.concatenate([np.zeros(len(own), int), walls.step])[order]
        return surfaces, tiles, Pieces(np.arange(len(order)), boxes, steps, np.zeros(len(order), int))

    def shows(self, sprites: Array) -> Array:
        """Which sprites are in a visited sector, turned this way, and near enough the view to reach into it."""
        world, eye = self._world, self.eye
        shown = np.isin(sprites["sectnum"], self.visited, kind="table")
        near = sprites[shown]
        stat, places = near["cstat"], near["x"] + 1j * near["y"]
        (right, ahead), shape = eye.seen(places), stat & 48
        reach = (world.art.sizes[near["picnum"]].max(axis=1) + 256) * np.maximum(near["xrepeat"], near["yrepeat"]) / 2
        spread = eye.size[0] / 2 / eye.focal
        wanted = (stat & INVISIBLE == 0) & (near["xrepeat"] > 0) & (near["yrepeat"] > 0)
        wanted &= (np.abs(right) - reach < (ahead + reach) * spread) & (
            (ahead > _NEAREST_SPRITE) | (shape == 16) | (shape == 32)
        )
        from_front = ((eye.position - places) * np.exp(-2j * np.pi / 2048 * near["ang"])).real > 0
        right_side = np.where(shape == 16, from_front, (shape != 32) | ((eye.z < near["z"]) != (stat & 8 > 0)))
        wanted &= right_side | (stat & ONE_SIDED == 0)
        if self.mirror is not None:
            start, stop = world._geometry.wall_ends[:, self.mirror]
            wanted &= ((places - start) * (stop - start).conjugate()).imag > 0
        shown[shown] = wanted
        return shown

    def _wall_pieces(self, band: int, part: int, chosen: Array | None) -> Pieces:
        runs, boxes = self._boxes(self._wall_runs, band, chosen)
        surfaces = self._world._geometry.first_wall_surface + self.sight.wall[runs] * 3 + part
        return Pieces(surfaces, boxes, self.sight.step[runs], np.zeros(len(runs), int))

    def _boxes(self, starts: Array, band: int, chosen: Array | None = None) -> tuple[Array, Array]:
        """The runs that have rows in this band, and the box around those rows."""
        sight = self.sight
        if not len(starts):
            return starts, np.empty((0, 4))
        upper, lower = sight.rows[band : band + 2]
        filled = upper < lower
        top, bottom = (
            np.minimum.reduceat(np.where(filled, upper, np.inf), starts),
            np.maximum.reduceat(lower * filled, starts),
        )
        left, kept = sight.x[starts], (top < bottom) & (True if chosen is None else chosen)
        return starts[kept], np.column_stack([left, top, left + run_lengths(starts, len(upper)), bottom])[kept]


class View:
    """What `Frame.world` returns. The portals have been walked, and nothing is drawn until the frame ends.

    `sprites` are copies of the visible ones, to change, or to replace with an array that has more or fewer.
    `sprite_numbers` says which of the world's they were. `sector` is the eye's, or -1 outside the world, in which
    case nothing is drawn.
    """

    def __init__(self, world: World, pose: Pose, size: tuple[int, int], fov: float = 90) -> None:
        self.world = world
        self._pose, self._size, self._fov = pose, size, fov
        self._walk()
        self.sprite_numbers = np.flatnonzero(
            np.any([glimpse.shows(world.sprites) for glimpse in self._glimpses], axis=0)
        )
        self.sprites = world.sprites[self.sprite_numbers]

    @property
    def sprites(self) -> Array:
        return self._sprites

    @sprites.setter
    def sprites(self, sprites: Array) -> None:
        self._sprites = sprite_array(sprites).copy()

    @property
    def sectors(self) -> list[int]:
        """Those that were visited."""
        return sorted({sector for glimpse in self._glimpses for sector in glimpse.visited.tolist()})

    @property
    def bunches(self) -> list[list[int]]:
        """The runs of joined walls that were seen directly, near to far."""
        bunches: list[list[int]] = []
        for wall in dict.fromkeys(self._glimpses[0].walls.tolist()) if self._glimpses else ():
            if bunches and self.world.walls["point2"][bunches[-1][-1]] == wall:
                bunches[-1].append(wall)
            else:
                bunches.append([wall])
        return bunches

    def _walk(self) -> None:
        world, pose, size = self.world, self._pose, self._size
        self._edits = world._geometry.edits
        self._glimpses: list[Glimpse] = []
        position, self.sector = _settle(world, pose)
        z = pose.z if self.sector < 0 else _within_height(world, position, pose.z, self.sector)
        forward = cmath.rect(1, pose.ang * math.tau / 2048)
        focal = round(size[0] / 2 / math.tan(math.radians(self._fov) / 2), 6)
        horizon = size[1] / 2 + math.floor((pose.horiz - 100) * focal / 128)
        self._eye = eye = Eye(position, z, forward, 1j * forward, size, focal, horizon)
        if self.sector >= 0:
            self._glimpses.append(Glimpse(world, eye, whole_view(eye, self.sector), None))
        for glimpse in self._glimpses:  # which grows, as mirrors are found
            self._follow_mirrors(glimpse)

    def _catch_up(self) -> None:
        """If a door or a wall has moved since the portals were walked, walk them again."""
        if self._edits != self.world._geometry.edits:
            self._walk()

    def _follow_mirrors(self, glimpse: Glimpse) -> None:
        geometry, sight = self.world._geometry, glimpse.sight
        for wall in dict.fromkeys(glimpse.walls[geometry.mirrors[glimpse.walls]].tolist()):
            columns = Columns(sight.x, sight.sector, sight.nearness, sight.rows[2], sight.rows[3])
            columns = columns.only((sight.wall == wall) & (sight.rows[2] < sight.rows[3]))
            if len(columns.x) and len(self._glimpses) < MAX_EYES:
                eye = glimpse.eye.reflected(*geometry.wall_ends[:, wall].tolist())
                self._glimpses.append(Glimpse(self.world, eye, columns.only(columns.x.argsort()), wall))


def _settle(world: World, pose: Pose) -> tuple[complex, int]:
    """The eye, moved by a hair so that it is on no wall, and its sector."""
    places = (complex(pose.x, pose.y) + (0.0013 + 0.0007j) * np.exp(0.25j * np.pi * np.arange(8))).tolist()
    # A hint that holds is trusted. Otherwise height tells overlapping and shut sectors apart, if it can.
    for place in places:
        if pose.sector >= 0 and world.inside(place.real, place.imag, pose.sector):
            return place, pose.sector
    for z, place in itertools.product((pose.z, None), places):
        if (sector := world.update_sector(place.real, place.imag, pose.sector, z=z)) >= 0:
            return place, sector
    return complex(pose.x, pose.y), -1


def _within_height(world: World, position: complex, z: float, sector: int) -> float:
    """From on or under a floor nothing could be seen, and so with a ceiling that is not sky."""
    ceiling, floor = world.heights(position.real, position.imag, sector)
    return min(z if world.sectors["ceilingstat"][sector] & SKY else max(z, ceiling + 16), floor - 16)
