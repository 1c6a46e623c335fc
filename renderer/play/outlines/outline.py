"""What one cell of a terrain holds, as edges that are ready to collide with."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base.tile_flags import TILE_MASK

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

Corner = tuple[float, float]
Edge = tuple[Corner, Corner]

# The kinds of edge, by what they stop.
SOLID = 0
ONE_WAY = 1  # only what comes from above
LADDER_TOP = 2  # likewise, unless the cell above is a ladder too

_SLIGHT = 1e-6  # pixels. An outline that is past its cell by less is inside it


class Face(NamedTuple):
    """An edge as a box that moves along one axis meets it. `across` is the other axis."""

    start: float  # across
    end: float
    ahead: float  # of its start, measured in the direction of travel
    slope: float  # how much further ahead it is, for each pixel across
    kind: int


class Outline:
    """Edges run clockwise on the screen round what is solid, and are measured from the cell's top left.

    `faces[axis][is_forwards]` has those that a box can run into when it goes that way.
    """

    __slots__ = ("area", "edges", "faces", "is_ladder", "is_square", "tops")

    def __init__(
        self,
        edges: Sequence[Edge] = (),
        tops: Sequence[Edge] = (),
        *,
        area: "BaseGeometry | None" = None,
        is_square: bool = False,
        is_ladder: bool = False,
    ) -> None:
        self.edges = edges
        self.tops = tops  # of its one-way parts, from left to right
        self.area = area  # that `edges` enclose, unless it `is_square`
        self.is_square = is_square
        self.is_ladder = is_ladder
        self.faces: tuple[tuple[list[Face], list[Face]], ...] = ([], []), ([], [])
        for edge in edges:
            self._add_faces(edge, SOLID)
        for edge in tops:
            self._add_faces(edge, LADDER_TOP if is_ladder else ONE_WAY)

    def contains(self, x: float, y: float) -> bool:
        """Whether the point is in its solid part."""
        is_inside = False
        for (x0, y0), (x1, y1) in self.edges:
            if (x0 <= x) != (x1 <= x) and y0 + (x - x0) * (y1 - y0) / (x1 - x0) <= y:
                is_inside = not is_inside
        return is_inside

    def _add_faces(self, edge: Edge, kind: int) -> None:
        for axis in 0, 1:
            (start, at_start), (stop, at_stop) = sorted((corner[1 - axis], corner[axis]) for corner in edge)
            if stop - start > _SLIGHT:
                is_forwards = bool(edge[1][0] > edge[0][0] if axis else edge[1][1] < edge[0][1])
                sign = 1 if is_forwards else -1
                slope = sign * (at_stop - at_start) / (stop - start)
                self.faces[axis][is_forwards].append(Face(start, stop, sign * at_start, slope, kind))


class Outlines(dict[int, Outline | None]):
    """By a cell's value, flips and all. Each is made when it is first asked for, and an open cell has None.

    With `ladders` of None, every tile is one. `shaped` gives the outline of a cell that is no plain square. `margin`
    is how many columns and rows those made so far reach past their own cell, and `most_margin` how many any may.
    """

    def __init__(
        self,
        cell_size: Sequence[float],
        *,
        passable: set[int],
        one_way: set[int],
        ladders: set[int] | None,
        shaped: Callable[[int, bool], Outline | None] | None,
        most_margin: int = 0,
    ) -> None:
        self.cell_size = width, height = cell_size
        self.has_shapes = shaped is not None
        self.margin = 0, 0
        self.most_margin = most_margin
        self.passable = passable
        self.one_way = one_way
        self.ladders = ladders
        self.are_squares = shaped is None and ladders == set()
        self._shaped = shaped
        corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        edges = edges_of(corners)
        self._square = Outline(edges, is_square=True)
        self._platform = Outline(tops=edges[:1])
        self._ladder = Outline(tops=edges[:1], is_ladder=True)

    def __missing__(self, cell: int) -> Outline | None:
        outline = self[cell] = self._make(int(cell) & 0xFFFFFFFF)
        if outline and (corners := [*outline.edges, *outline.tops]):
            points = np.reshape(corners, (-1, 2))
            beyond = np.maximum(-points.min(axis=0), points.max(axis=0) - self.cell_size) - _SLIGHT
            columns, rows = (math.ceil(each) for each in beyond / self.cell_size)
            self.margin = max(self.margin[0], columns), max(self.margin[1], rows)
        return outline

    def _make(self, cell: int) -> Outline | None:
        tile = cell & TILE_MASK
        if tile and (self.ladders is None or tile in self.ladders):
            return self._ladder
        if tile in self.passable:
            return None
        is_one_way = tile in self.one_way
        shaped = self._shaped and self._shaped(cell, is_one_way)
        return shaped or (self._platform if is_one_way else self._square)


def edges_of(ring: Iterable[Corner]) -> list[Edge]:
    """Those of a closed loop of corners."""
    corners = list(ring)
    return [edge for edge in zip(corners, corners[1:] + corners[:1], strict=True) if edge[0] != edge[1]]
