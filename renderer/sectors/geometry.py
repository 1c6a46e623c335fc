"""What is derived from a world's arrays and kept: its surfaces, planes and triangles."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.sectors.plan import SKY, ends, planes, ranges, triangulate
from renderer.sectors.surfaces import MASKED_WALL, ONE_WAY, SURFACE, flat_surfaces, wall_surfaces

BLOCK = 128  # records to a row of their texture, which is the unit in which changes are uploaded


class Filling(IntEnum):
    """What a wall has between its lintel and its sill."""

    NOTHING = 0
    MASKED = 1
    OPAQUE = 2
    MIRROR = 3


class Wall(NamedTuple):
    number: int
    start: complex
    stop: complex
    following: int
    beyond: int
    stat: int
    filling: Filling


class Flat(NamedTuple):
    """A ceiling or a floor."""

    base: float
    gradient: complex
    sky: bool

    def z_at(self, point: complex) -> float:
        return self.base + (self.gradient.conjugate() * point).real


class Outline(NamedTuple):
    """A sector in plain Python values, which are quicker than arrays to read one at a time."""

    walls: list[Wall]
    ceiling: Flat
    floor: Flat


class Geometry:
    """Surfaces are two for each sector and then three for each wall.

    It keeps copies of the arrays, so that what a game writes has no effect until it has been checked.
    """

    def __init__(self, sectors: Array, walls: Array) -> None:
        self.first_wall_surface = 2 * len(sectors)
        self.surfaces = np.zeros(self.first_wall_surface + 3 * len(walls), SURFACE)
        self.tiles = np.zeros(len(self.surfaces), np.int16)
        self.mirrors = np.zeros(len(walls), bool)
        self.wall_ends = np.zeros((2, len(walls)), np.complex128)
        self._outlines: dict[int, Outline] = {}
        # z is `base` plus the dot product of `gradient` and the position. Each has a ceiling row and a floor row.
        self.base, self.gradient = np.zeros((2, len(sectors))), np.zeros((2, len(sectors)), np.complex128)
        self.triangles: Array = np.zeros((BLOCK, 4), np.complex128)  # three corners, padded to two texels
        self.triangle_count = 0
        self._spans = np.zeros((3, len(sectors)), np.intp)  # first triangle, number of them, room
        self._cut = np.zeros(len(sectors), bool)
        self.version = self.edits = 0  # cutting a sector counts as a version, but not as an edit
        self.surface_versions = np.zeros(-(-len(self.surfaces) // BLOCK), np.int64)  # by block
        self.triangle_versions: dict[int, int] = {}
        self.relink(sectors, walls)

    def relink(self, sectors: Array, walls: Array) -> None:
        """Take in everything, including which walls belong where."""
        self.sectors, self.walls = sectors.copy(), walls.copy()
        everything = np.arange(len(sectors))
        self.owners = np.full(len(walls), -1)
        numbers, owners = self.walls_of(everything)
        self.owners[numbers] = owners
        self._cut[:] = False
        self.rebuild(sectors, walls, everything)

    def outline(self, sector: int) -> Outline:
        if sector not in self._outlines:
            record = self.sectors[sector]
            own = range(int(record["wallptr"]), int(record["wallptr"]) + int(record["wallnum"]))
            part = slice(own.start, own.stop)
            links = (self.walls[name][part].tolist() for name in ("point2", "nextsector", "cstat"))
            rows = zip(own, *self.wall_ends[:, part].tolist(), *links, strict=True)
            walls = [Wall._make((*row, _filling(row[4], row[5], self.mirrors[row[0]]))) for row in rows]
            skies = (bool(record[stat] & SKY) for stat in ("ceilingstat", "floorstat"))
            flats = map(Flat, self.base[:, sector].tolist(), self.gradient[:, sector].tolist(), skies)
            self._outlines[sector] = Outline(walls, *flats)
        return self._outlines[sector]

    def walls_of(self, sectors: Array) -> tuple[Array, Array]:
        return ranges(
            self.sectors["wallptr"][sectors].astype(np.intp), self.sectors["wallnum"][sectors].astype(np.intp)
        )

    def rebuild(self, sectors: Array, walls: Array, changed: Array) -> None:
        """These sectors, and the walls that look into them. Only those whose walls moved are cut again."""
        own, _ = self.walls_of(changed)
        self.sectors[changed], self.walls[own] = sectors[changed], walls[own]
        sectors, walls = self.sectors, self.walls
        for sector in changed.tolist():
            self._outlines.pop(sector, None)
        now = np.array(ends(walls, own))
        self._cut[self.owners[own[(now != self.wall_ends[:, own]).any(axis=0)]]] = False
        self.wall_ends[:, own] = now
        for row, side in enumerate(("ceiling", "floor")):
            start, z, gradient = planes(sectors[changed], walls, side)
            self.base[row, changed], self.gradient[row, changed] = z - (start * gradient.conj()).real, gradient

        numbers = np.union1d(own, np.flatnonzero(np.isin(walls["nextsector"], changed) & (self.owners >= 0)))
        flats, uprights = (
            changed[:, None] * 2 + np.arange(2),
            self.first_wall_surface + numbers[:, None] * 3 + np.arange(3),
        )
        self.surfaces[flats] = flat_surfaces(sectors[changed], walls)
        self.tiles[flats] = np.column_stack([sectors["ceilingpicnum"][changed], sectors["floorpicnum"][changed]])
        self.surfaces[uprights], self.tiles[uprights] = wall_surfaces(
            sectors, walls, numbers, self.owners[numbers], self.mirrors[numbers]
        )
        self.version, self.edits = self.version + 1, self.edits + 1
        self.surface_versions[flats // BLOCK] = self.surface_versions[uprights // BLOCK] = self.version

    def triangles_of(self, sectors: Array) -> tuple[Array, Array]:
        """Their numbers, and which of `sectors` each is in. A sector is cut when it is first wanted."""
        for sector in sorted(set(sectors[~self._cut[sectors]].tolist())):
            self._store(sector, triangulate(*self.wall_ends[:, self.walls_of(np.array([sector]))[0]]))
        return ranges(self._spans[0, sectors], self._spans[1, sectors])

    def _store(self, sector: int, corners: Array) -> None:
        first, _, room = self._spans[:, sector].tolist()
        if len(corners) > room:
            first, room = self.triangle_count, max(len(corners), room * 2)
            self.triangle_count += room
            if self.triangle_count > len(self.triangles):
                self.triangles = grown(self.triangles, first, self.triangle_count)
                self.triangles[first:] = 0  # padding is uploaded too
        self.triangles[first : first + len(corners), :3] = corners
        self._spans[:, sector], self._cut[sector] = (first, len(corners), room), True
        self.version += 1
        self.triangle_versions |= dict.fromkeys(
            range(first // BLOCK, (first + len(corners)) // BLOCK + 1), self.version
        )


def _filling(beyond: int, stat: int, mirror: bool) -> Filling:
    if mirror:
        return Filling.MIRROR
    if beyond < 0 or stat & ONE_WAY:
        return Filling.OPAQUE
    return Filling.MASKED if stat & MASKED_WALL else Filling.NOTHING
