"""What is derived from a world's arrays and kept: its surfaces, planes and triangles."""

import numpy as np

from renderer.checks import Array
from renderer.drawlist.calls import grown
from renderer.sectors.plan import ends, planes, ranges, triangulate
from renderer.sectors.surfaces import SURFACE, flat_surfaces, wall_surfaces

BLOCK = 128  # records to a row of their texture, which is the unit in which changes are uploaded


class Geometry:
    """Surfaces are two for each sector and then three for each wall."""

    def __init__(self, sectors: Array, walls: Array) -> None:
        self.sectors, self.walls = sectors, walls
        self.first_wall_surface = 2 * len(sectors)
        self.surfaces = np.zeros(self.first_wall_surface + 3 * len(walls), SURFACE)
        self.tiles = np.zeros(len(self.surfaces), np.int16)
        self.mirrors = np.zeros(len(walls), bool)
        self.wall_ends = np.zeros((2, len(walls)), np.complex128)
        self.owners = np.zeros(len(walls), np.intp)
        numbers, owners = self.walls_of(np.arange(len(sectors)))
        self.owners[numbers] = owners
        # z is `base` plus the dot product of `gradient` and the position. Each has a ceiling row and a floor row.
        self.base, self.gradient = np.zeros((2, len(sectors))), np.zeros((2, len(sectors)), np.complex128)
        self.triangles: Array = np.zeros((BLOCK, 4), np.complex128)  # three corners, padded to two texels
        self.triangle_count = 0
        self._spans = np.zeros((3, len(sectors)), np.intp)  # first triangle, number of them, room
        self._cut = np.zeros(len(sectors), bool)
        self.version = self.edits = 0  # cutting a sector counts as a version, but not as an edit
        self.surface_versions = np.zeros(-(-len(self.surfaces) // BLOCK), np.int64)  # by block
        self.triangle_versions: dict[int, int] = {}
        self.rebuild(np.arange(len(sectors)))

    def walls_of(self, sectors: Array) -> tuple[Array, Array]:
        return ranges(
            self.sectors["wallptr"][sectors].astype(np.intp), self.sectors["wallnum"][sectors].astype(np.intp)
        )

    def rebuild(self, changed: Array) -> None:
        """These sectors, and the walls that look into them. Only those whose walls moved are cut again."""
        sectors, walls = self.sectors, self.walls
        own, _ = self.walls_of(changed)
        now = np.array(ends(walls, own))
        self._cut[self.owners[own[(now != self.wall_ends[:, own]).any(axis=0)]]] = False
        self.wall_ends[:, own] = now
        for row, side in enumerate(("ceiling", "floor")):
            start, z, gradient = planes(sectors[changed], walls, side)
            self.base[row, changed], self.gradient[row, changed] = z - (start * gradient.conj()).real, gradient

        numbers = np.union1d(own, np.flatnonzero(np.isin(walls["nextsector"], changed)))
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
        for sector in np.unique(sectors[~self._cut[sectors]]).tolist():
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
