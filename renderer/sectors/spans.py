"""A walk's slices in pixels: the rows that each surface has in each column, and the boxes around them."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array
from renderer.sectors.geometry import Filling, Geometry
from renderer.sectors.plan import SKY
from renderer.sectors.visibility import Slice

# A column of one step. Its six rows bound five bands: ceiling, upper wall, opening, lower wall and floor.
# `depth` is that of the wall where the step ends, negated if that is a portal which the eye sees through.
SPAN = np.dtype([("rows", "<u2", 6), ("depth", "<f4")])
_PART_OF_BAND = np.array([0, 2, 1])  # for the three bands of a wall, which of its surfaces
_WALL_BANDS = slice(1, 4)
_FLAT_BANDS = slice(0, 5, 4)  # the ceiling and the floor
_MOST_PIECES = 8192  # of one floor or ceiling
_NO_ROW = np.uint16(0xFFFF)


class Pieces(NamedTuple):
    """Surfaces to draw, each within a box of the screen (left, top, right, bottom) and the columns of one step."""

    surface: Array
    box: Array
    step: Array
    triangle: Array


class Spans:
    """A walk's slices, made ready to draw.

    `table` has a SPAN for each step and column. `solids` and `masked` are the pieces that have any pixels.
    """

    def __init__(self, geometry: Geometry, slices: list[Slice], width: int) -> None:
        *fields, all_lines = zip(*slices, strict=True) if slices else [()] * len(Slice._fields)
        numbers = np.fromiter(chain(*fields), np.intp, 6 * len(slices)).reshape(6, -1)
        order = (numbers[0] * width + numbers[1]).argsort()  # by step, and then from left to right
        self._step, self._left, right, sector, wall, filling = numbers.take(order, axis=1)
        lines = np.fromiter(chain.from_iterable(all_lines), complex, 7 * len(slices)).reshape(-1, 7).take(order, axis=0)

        # The columns of all slices are laid end to end. `firsts` says where each slice starts among them.
        self._lengths = right - self._left
        firsts = self._lengths.cumsum() - self._lengths
        x = np.arange(self._lengths.sum()) + (self._left - firsts).repeat(self._lengths)
        rows, nearness = _evaluate(lines, self._lengths, x)

        entries = np.empty(len(x), SPAN)
        entries["rows"] = rows.T
        signs = np.where(filling < int(Filling.OPAQUE), -1.0, 1.0).repeat(self._lengths)
        entries["depth"] = signs / np.maximum(nearness, 1e-30)
        whole = np.dtype(np.complex128)  # as large as a SPAN, and far quicker to move
        step_count = self._step[-1] + 1 if slices else 1
        self.table = np.zeros(step_count * width, whole)
        self.table[x + (self._step * width).repeat(self._lengths)] = entries.view(whole)

        # The highest and lowest row of each band of each slice, leaving out columns in which the band is empty.
        empty = (rows[:5] == rows[1:]) * _NO_ROW
        self._tops = np.minimum.reduceat(rows[:5] | empty, firsts, axis=1)
        self._bottoms = np.maximum.reduceat(rows[1:] & ~empty, firsts, axis=1)
        # For each slice after the first, whether it does not carry on from the one before.
        self._starts_anew = (self._step[1:] != self._step[:-1]) | (self._left[1:] != right[:-1])

        solid_walls, self.masked = self._wall_pieces(geometry, wall, filling)
        flats = self._flat_pieces(geometry, sector)
        self.solids = Pieces(*(np.concatenate(pair) for pair in zip(flats, solid_walls, strict=True)))

    def _wall_pieces(self, geometry: Geometry, walls: Array, fillings: Array) -> tuple[Pieces, Pieces]:
        """The solid pieces of walls, and the masked ones. An opening with nothing in it is in neither."""
        band, first, boxes = self._runs(walls, _WALL_BANDS)
        surfaces = geometry.first_wall_surface + walls[first] * 3 + _PART_OF_BAND[band]
        pieces = Pieces(surface=surfaces, box=boxes, step=self._step[first], triangle=np.zeros_like(first))
        filling = np.where(band == 1, fillings[first], int(Filling.OPAQUE))  # only the opening can be seen through
        solid = (filling >= int(Filling.OPAQUE)).nonzero()[0]
        masked = (filling == int(Filling.MASKED)).nonzero()[0]
        return Pieces(*(values[solid] for values in pieces)), Pieces(*(values[masked] for values in pieces))

    def _flat_pieces(self, geometry: Geometry, sectors: Array) -> Pieces:
        """A piece for each triangle of a floor or a ceiling. A sky just fills its box."""
        side, first, boxes = self._runs(sectors, _FLAT_BANDS)
        sectors = sectors[first]
        sky = np.where(side, geometry.sectors["floorstat"][sectors], geometry.sectors["ceilingstat"][sectors]) & SKY
        triangulated = (sky == 0).nonzero()[0]
        skies = sky.nonzero()[0]
        surfaces = sectors * 2 + side
        firsts, counts = geometry.triangle_ranges(sectors[triangulated])
        if counts.sum() > _MOST_PIECES:
            # A square with hundreds of things in it has thousands of triangles, and shows in hundreds of boxes. Not to
            # pay for their product, it is drawn as the one triangle around it, which the spans cut to shape.
            crowded = np.bincount(surfaces[triangulated], counts)[surfaces[triangulated]] > _MOST_PIECES
            firsts = np.where(crowded, firsts + counts, firsts)
            counts = np.where(crowded, 1, counts)
        which, triangles = ranges(firsts, counts)
        which = np.concatenate([triangulated[which], skies])
        triangles = np.concatenate([triangles, skies * 0])
        return Pieces(
            surface=surfaces[which], box=boxes.take(which, axis=0), step=self._step[first][which], triangle=triangles
        )

    def _runs(self, owners: Array, bands: slice) -> tuple[Array, Array, Array]:
        """Join neighbouring slices that have one owner, a wall or a sector, into runs.

        For each of these `bands` of each run that has any rows, it returns the band, the first slice and the box.
        """
        starts = np.ones(len(owners), bool)
        starts[1:] = self._starts_anew | (owners[1:] != owners[:-1])
        firsts = starts.nonzero()[0]
        tops = np.minimum.reduceat(self._tops[bands], firsts, axis=1)
        bottoms = np.maximum.reduceat(self._bottoms[bands], firsts, axis=1)
        band, run = (tops < bottoms).nonzero()
        left = self._left[firsts[run]]
        right = left + np.add.reduceat(self._lengths, firsts)[run]
        return band, firsts[run], np.array([left, tops[band, run], right, bottoms[band, run]], np.float32).T


def _evaluate(lines: Array, lengths: Array, x: Array) -> tuple[Array, Array]:
    """The six rows of each column, in shape (6, N) and each no higher than the last, and its nearness."""
    values = lines.imag.T.repeat(lengths, axis=1)
    values *= x.astype(float)
    values += lines.real.T.repeat(lengths, axis=1)
    edges = values[:6]
    rows = np.ceil(edges.clip(0, float(_NO_ROW), out=edges), out=edges).astype(np.uint16)
    # Each edge is held between two that are settled: the ceiling first, then the floor, the lintel and the sill.
    for row, above, below in (1, 0, 5), (4, 1, 5), (2, 1, 4), (3, 2, 4):
        np.minimum(np.maximum(rows[row], rows[above]), rows[below], out=rows[row])
    return rows, values[6]
