"""What is derived from a world's arrays and kept: its surfaces, planes and triangles."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import grown, ranges
from renderer.base.checks import Array
from renderer.sectors.plan import SKY, crossings, ends, nearest_on, planes
from renderer.sectors.surfaces import MASKED_WALL, ONE_WAY, SURFACE, flat_surfaces, wall_surfaces
from renderer.sectors.triangulation import triangle_around, triangulate

BLOCK = 128  # records to a row of their texture, which is the unit in which changes are uploaded
_MANY_WALLS = 64  # in a sector with more, arrays are quicker than a loop


class Filling(IntEnum):
    """What a wall has between its lintel and its sill."""

    NOTHING = 0
    MASKED = 1
    OPAQUE = 2
    MIRROR = 3


class Wall(NamedTuple):
    """One wall of an `Outline`."""

    number: int
    start: complex
    stop: complex
    following: int  # the wall that starts where it stops
    beyond: int  # the sector behind it, which is negative unless it is a portal
    stat: int
    filling: Filling


class Flat(NamedTuple):
    """A ceiling or a floor."""

    base: float
    gradient: complex
    sky: bool

    def z_at(self, point: complex) -> float:
        """Its z at a point of the floor plan."""
        return self.base + (self.gradient.conjugate() * point).real


class Outline(NamedTuple):
    """A sector in plain Python values, which are quicker than arrays to read one at a time."""

    walls: list[Wall]
    ceiling: Flat
    floor: Flat


class Geometry:
    """A world's surfaces, planes and triangles, kept up to date as it changes.

    There are two surfaces for each sector, and then three for each wall. It keeps copies of the world's arrays, so
    that what a game writes has no effect until it has been checked.
    """

    def __init__(self, sectors: Array, walls: Array) -> None:
        self.first_wall_surface = 2 * len(sectors)
        self.surfaces = np.zeros(self.first_wall_surface + 3 * len(walls), SURFACE)
        self.tiles = np.zeros(len(self.surfaces), np.int16)
        self.mirrors = np.zeros(len(walls), bool)
        self.wall_ends = np.zeros((2, len(walls)), np.complex128)
        self._outlines: dict[int, Outline] = {}
        # z is `base` plus the dot product of `gradient` and the position. Each has a ceiling row and a floor row.
        self.base = np.zeros((2, len(sectors)))
        self.gradient = np.zeros((2, len(sectors)), np.complex128)
        self.triangles: Array = np.zeros((BLOCK, 4), np.complex128)  # three corners, padded to two texels
        self.triangle_count = 0
        self._triangle_ranges = np.zeros((3, len(sectors)), np.intp)  # first triangle, number of them, capacity
        self._triangulated = np.zeros(len(sectors), bool)
        self.edits = 0  # how often the world has changed
        self.version = 0  # the same, but triangulating a sector counts too
        self.surface_versions = np.zeros(-(-len(self.surfaces) // BLOCK), np.int64)  # by block
        self.triangle_versions: dict[int, int] = {}  # by block
        self.relink(sectors, walls)

    def relink(self, sectors: Array, walls: Array) -> None:
        """Work out everything afresh, including which walls belong where."""
        self.sectors = sectors.copy()
        self.walls = walls.copy()
        everything = np.arange(len(sectors))
        self.owners = np.full(len(walls), -1)  # the sector of each wall
        numbers, owners = self.walls_of(everything)
        self.owners[numbers] = owners
        self._triangulated[:] = False
        self.rebuild(sectors, walls, everything)

    def outline(self, sector: int) -> Outline:
        """A sector's walls, ceiling and floor. It is kept until the sector changes."""
        if sector not in self._outlines:
            self._outlines[sector] = self._make_outline(sector)
        return self._outlines[sector]

    def holds(self, sector: int, point: complex) -> bool:
        """Whether a point of the floor plan is in a sector."""
        walls = self.outline(sector).walls
        if len(walls) > _MANY_WALLS:
            return bool(crossings(*self.wall_ends[:, walls[0].number : walls[-1].number + 1] - point).sum() % 2)
        inside = False
        for wall in walls:  # the same rule as `crossings`
            if (wall.start.imag < point.imag) != (wall.stop.imag < point.imag):
                start = wall.start - point
                stop = wall.stop - point
                if (start.real < 0) == (stop.real < 0):
                    inside ^= start.real < 0
                else:
                    inside ^= (start.real * stop.imag - stop.real * start.imag < 0) != (stop.imag < 0)
        return inside

    def walls_near(self, sector: int, point: complex, reach: float) -> list[tuple[Wall, complex]]:
        """Those of a sector's walls that come within `reach` of a point, each with its nearest point."""
        walls = self.outline(sector).walls
        if len(walls) > _MANY_WALLS:
            starts, stops = self.wall_ends[:, walls[0].number : walls[-1].number + 1]
            may_reach = np.abs(starts + stops - 2 * point) <= np.abs(stops - starts) + 2 * reach + 1
            walls = [walls[place] for place in may_reach.nonzero()[0].tolist()]
        near = []
        for wall in walls:
            nearest = nearest_on(wall.start, wall.stop, point)
            if abs(nearest - point) <= reach:
                near.append((wall, nearest))
        return near

    def _make_outline(self, sector: int) -> Outline:
        record = self.sectors[sector]
        first = int(record["wallptr"])
        own = slice(first, first + int(record["wallnum"]))
        links = (self.walls[name][own].tolist() for name in ("point2", "nextsector", "cstat"))
        rows = zip(*self.wall_ends[:, own].tolist(), *links, strict=True)
        walls = [
            Wall(number, start, stop, following, beyond, stat, _filling(beyond, stat, self.mirrors[number]))
            for number, (start, stop, following, beyond, stat) in enumerate(rows, first)
        ]
        bases = self.base[:, sector].tolist()
        gradients = self.gradient[:, sector].tolist()
        ceiling = Flat(bases[0], gradients[0], sky=bool(record["ceilingstat"] & SKY))
        floor = Flat(bases[1], gradients[1], sky=bool(record["floorstat"] & SKY))
        return Outline(walls, ceiling, floor)

    def walls_of(self, sectors: Array) -> tuple[Array, Array]:
        """The numbers of these sectors' walls, and which of `sectors` each is in."""
        firsts = self.sectors["wallptr"][sectors].astype(np.intp)
        counts = self.sectors["wallnum"][sectors].astype(np.intp)
        owners, numbers = ranges(firsts, counts)
        return numbers, owners

    def rebuild(self, sectors: Array, walls: Array, changed: Array) -> None:
        """Update the `changed` sectors, and the walls that look into them. Triangles stay unless a wall has moved."""
        own, _ = self.walls_of(changed)
        self.sectors[changed] = sectors[changed]
        self.walls[own] = walls[own]
        sectors = self.sectors
        walls = self.walls
        for sector in changed.tolist():
            self._outlines.pop(sector, None)
        new_ends = np.array(ends(walls, own))
        moved = own[(new_ends != self.wall_ends[:, own]).any(axis=0)]
        self._triangulated[self.owners[moved]] = False
        self.wall_ends[:, own] = new_ends
        for row, side in enumerate(("ceiling", "floor")):
            start, z, gradient = planes(sectors[changed], walls, side)
            self.base[row, changed] = z - (start * gradient.conj()).real
            self.gradient[row, changed] = gradient

        looking_in = np.flatnonzero(np.isin(walls["nextsector"], changed) & (self.owners >= 0))
        numbers = np.union1d(own, looking_in)
        flats = changed[:, None] * 2 + np.arange(2)
        wall_parts = self.first_wall_surface + numbers[:, None] * 3 + np.arange(3)
        self.surfaces[flats] = flat_surfaces(sectors[changed], walls)
        self.tiles[flats] = np.column_stack([sectors["ceilingpicnum"][changed], sectors["floorpicnum"][changed]])
        self.surfaces[wall_parts], self.tiles[wall_parts] = wall_surfaces(
            sectors, walls, numbers, owners=self.owners[numbers], mirrors=self.mirrors[numbers]
        )
        self.version += 1
        self.edits += 1
        self.surface_versions[flats // BLOCK] = self.version
        self.surface_versions[wall_parts // BLOCK] = self.version

    def triangles_of(self, sectors: Array) -> tuple[Array, Array]:
        """The numbers of these sectors' triangles, and which of `sectors` each is in."""
        owners, numbers = ranges(*self.triangle_ranges(sectors))
        return numbers, owners

    def triangle_ranges(self, sectors: Array) -> tuple[Array, Array]:
        """The first triangle of each of these sectors, and how many it has. They are made on first use.

        After a sector's own triangles comes one more, which lies around them all.
        """
        for sector in sorted(set(sectors[~self._triangulated[sectors]].tolist())):
            own, _ = self.walls_of(np.array([sector]))
            starts, stops = self.wall_ends[:, own]
            self._store_triangles(sector, np.vstack([triangulate(starts, stops), triangle_around(starts)]))
        return self._triangle_ranges[0, sectors], self._triangle_ranges[1, sectors]

    def _store_triangles(self, sector: int, corners: Array) -> None:
        """Write a sector's triangles over its old ones, or at the end if they do not fit there."""
        first, _, capacity = self._triangle_ranges[:, sector].tolist()
        if len(corners) > capacity:
            first = self.triangle_count
            capacity = max(len(corners), capacity * 2)
            self.triangle_count += capacity
            if self.triangle_count > len(self.triangles):
                self.triangles = grown(self.triangles, first, self.triangle_count)
                self.triangles[first:] = 0  # padding is uploaded too
        self.triangles[first : first + len(corners), :3] = corners
        self._triangle_ranges[:, sector] = (first, len(corners) - 1, capacity)
        self._triangulated[sector] = True
        self.version += 1
        for block in range(first // BLOCK, (first + len(corners)) // BLOCK + 1):
            self.triangle_versions[block] = self.version


def _filling(beyond: int, stat: int, mirror: bool) -> Filling:
    if mirror:
        return Filling.MIRROR
    if beyond < 0 or stat & ONE_WAY:
        return Filling.OPAQUE
    return Filling.MASKED if stat & MASKED_WALL else Filling.NOTHING
