"""A walk's slices in pixels: the rows that each surface has in each column, and the boxes around them."""

from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.sectors.geometry import Filling, Geometry
from renderer.sectors.plan import SKY
from renderer.sectors.visibility import Slice

# A column of one step. Its six rows bound five bands: ceiling, upper wall, opening, lower wall and floor.
SPAN = np.dtype([("rows", "<u2", 6), ("depth", "<f4")])
_PART_OF_BAND = np.array([0, 2, 1])  # for the three bands of a wall, which of its surfaces
_NO_ROW = np.uint16(0xFFFF)


class Pieces(NamedTuple):
    """Surfaces to draw, each within a box of the screen (left, top, right, bottom) and the columns of one step."""

    surface: Array
    box: Array
    step: Array
    triangle: Array


class Spans:
    """`table` has a SPAN for each step and column. `solids` and `masked` are the pieces that have any pixels."""

    def __init__(self, geometry: Geometry, slices: list[Slice], width: int) -> None:
        slices = sorted(slices)
        numbers = np.array([each[:6] for each in slices], np.intp).reshape(-1, 6)
        self._step, self._left, right, sector, wall, filling = numbers.T
        self._lengths = right - self._left
        firsts = self._lengths.cumsum() - self._lengths
        x = np.arange(self._lengths.sum()) + (self._left - firsts).repeat(self._lengths)
        rows, nearness = _evaluate(np.array([each.lines for each in slices], complex).reshape(-1, 7), self._lengths, x)

        entries = np.empty(len(x), SPAN)
        entries["rows"], entries["depth"] = rows.T, 1 / np.maximum(nearness, 1e-30)
        whole = np.dtype(np.complex128)  # as large as a SPAN, and far quicker to move
        self.table = np.zeros((slices[-1].step + 1 if slices else 1) * width, whole)
        self.table[x + (self._step * width).repeat(self._lengths)] = entries.view(whole)

        empty = (rows[:5] == rows[1:]) * _NO_ROW
        self._tops = np.minimum.reduceat(rows[:5] | empty, firsts, axis=1)
        self._bottoms = np.maximum.reduceat(rows[1:] & ~empty, firsts, axis=1)
        self._apart = (self._step[1:] != self._step[:-1]) | (self._left[1:] != right[:-1])

        band, first, boxes = self._runs(wall, slice(1, 4))
        surfaces = geometry.first_wall_surface + wall[first] * 3 + _PART_OF_BAND[band]
        walls = Pieces(surfaces, boxes, self._step[first], np.zeros_like(first))
        fillings = np.where(band == 1, filling[first], int(Filling.OPAQUE))
        solid, masked = (fillings >= int(Filling.OPAQUE)).nonzero()[0], (fillings == int(Filling.MASKED)).nonzero()[0]
        self.masked = Pieces(*(values[masked] for values in walls))
        flats = self._flats(geometry, sector)
        self.solids = Pieces(*(np.concatenate([flat, own[solid]]) for flat, own in zip(flats, walls, strict=True)))

    def _flats(self, geometry: Geometry, sectors: Array) -> Pieces:
        """A piece for each triangle of a floor or a ceiling. A sky just fills its box."""
        side, first, boxes = self._runs(sectors, slice(0, 5, 4))
        sectors = sectors[first]
        sky = np.where(side, geometry.sectors["floorstat"][sectors], geometry.sectors["ceilingstat"][sectors]) & SKY
        cut, skies = (sky == 0).nonzero()[0], sky.nonzero()[0]
        triangles, which = geometry.triangles_of(sectors[cut])
        which, triangles = np.concatenate([cut[which], skies]), np.concatenate([triangles, skies * 0])
        return Pieces((sectors * 2 + side)[which], boxes.take(which, axis=0), self._step[first][which], triangles)

    def _runs(self, owners: Array, bands: slice) -> tuple[Array, Array, Array]:
        """Of each run of one owner's slices, in each of these bands where it has rows: band, first slice and box."""
        starts = np.ones(len(owners), bool)
        starts[1:] = self._apart | (owners[1:] != owners[:-1])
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
    for row, above, below in (1, 0, 5), (4, 1, 5), (2, 1, 4), (3, 2, 4):
        np.minimum(np.maximum(rows[row], rows[above]), rows[below], out=rows[row])
    return rows, values[6]
