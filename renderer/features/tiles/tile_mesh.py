"""The part of a tilemap that a view needs: a mesh that stays the same, and where it sits this frame.

A mesh has `columns` slots in each of `bands` lines across the screen, in drawing order. Moving it by an even
number of slots leaves its shape alone in every kind of grid, so only the tiles in it change as the view scrolls.
"""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from renderer.base.arrays import changes
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.grid import Grid
from renderer.base.rect import Rect

MAX_SLOTS = 1 << 24
_ROUNDING = 8  # a smooth zoom then needs a new mesh only now and then

Index = TypeVar("Index", int, Array)


class VisibleCells(NamedTuple):
    """The size of the mesh that a view needs, and where it sits."""

    columns: int
    bands: int
    cell: tuple[int, int]  # the one under slot (0, 0)
    in_view: tuple[int, int]  # how many of the columns and bands it needs now


class Slots(NamedTuple):
    """Each slot's cell, and the bottom-left corner of its box. Both are measured from the cell under slot (0, 0)."""

    column: Array
    row: Array
    corners: Array


class SlotRows(NamedTuple):
    """The rows of a mesh, for drawing each at a depth of its own."""

    bounds: Array  # row N has the slots from bounds[N] up to bounds[N + 1]
    stands_on: Array  # the y of each, from the mesh's corner


def find_visible_cells(
    grid: Grid, cells: Rect, drawn: Rect, view: Rect, repeat: tuple[bool, bool]
) -> VisibleCells | None:
    """The mesh that covers `view`, or None if nothing is in sight.

    `cells` is the tilemap's extent. `drawn` is all that a tile may cover, from the top-left corner of its box.
    """
    if not cells.width or not cells.height:
        return None
    # The slots that the map covers, across and down, and where slot (0, 0) lies.
    if grid.orientation == "isometric":
        lows = (cells.x - cells.bottom + 1) // 2, cells.x + cells.y
        highs = (cells.right - 1 - cells.y) // 2 + 1, cells.right + cells.bottom - 1
        base = grid.top_x - grid.cell_size[0] / 2, 0
    else:
        lows = cells.position
        highs = cells.right, cells.bottom
        base = 0, 0
    # In any but a square grid, shifted boxes lie up to half a cell further on, and the mesh must start on an even slot.
    square = grid.orientation == "orthogonal"
    spare_slots = 0 if square else 1
    firsts = []
    counts = []
    in_view = []
    for axis in 0, 1:
        pitch = grid.pitch[axis]
        view_length = view[axis + 2]
        drawn_length = drawn[axis + 2]
        reach = drawn_length if square else drawn_length + grid.cell_size[axis] / 2
        first = math.floor((view[axis] - base[axis] - drawn[axis] - reach) / pitch) + 1
        count = math.ceil((view_length + reach) / pitch) + spare_slots
        in_view.append(count)
        if count > 4 * _ROUNDING:
            count += -count % _ROUNDING
        if not repeat[axis]:
            if first >= highs[axis] or first + count <= lows[axis]:
                return None
            first = max(first, int(lows[axis]))
            count = min(count, int(highs[axis] - lows[axis]) + spare_slots)
        firsts.append(first if square else first & ~1)
        counts.append(count)
    columns, bands = counts
    if columns * bands > MAX_SLOTS:
        raise ArgumentError(
            f"{columns:,} x {bands:,} cells of one tilemap are in view; the limit is {MAX_SLOTS:,}. Zoom in"
        )
    return VisibleCells(columns, bands, _cell_at(grid, *firsts), (in_view[0], in_view[1]))


def build_slots(grid: Grid, columns: int, bands: int) -> Slots:
    """The slots of a mesh, in the order in which the grid's cells are drawn."""
    across = np.arange(columns, dtype=np.int32)
    down = np.arange(bands, dtype=np.int32)
    if grid.orientation == "orthogonal":
        if grid.render_order.startswith("left"):
            across = across[::-1]
        if grid.render_order.endswith("up"):
            down = down[::-1]
    elif grid.staggered and grid.stagger_axis == "x":
        shifted = across % 2 == grid.stagger_odd
        across = np.concatenate([across[~shifted], across[shifted]])
    column, row = _cell_at(grid, np.tile(across, bands), np.repeat(down, columns))
    top_lefts = np.column_stack(grid.corner(column.astype(np.int64), row.astype(np.int64))) - grid.corner(0, 0)
    bottom_lefts = top_lefts + (0, grid.cell_size[1])
    return Slots(column, row, bottom_lefts.astype(np.float32))


@lru_cache(maxsize=32)
def slot_rows(grid: Grid, columns: int, bands: int) -> SlotRows:
    """Split a mesh's slots into rows, wherever the y of their boxes changes."""
    bottoms = build_slots(grid, columns, bands).corners[:, 1]
    starts = np.concatenate([[0], changes(bottoms) + 1])
    # A square cell stands on its bottom edge. Diamonds and hexagons stand on their middles.
    lift = 0 if grid.orientation == "orthogonal" else grid.cell_size[1] / 2
    return SlotRows(bounds=np.append(starts, len(bottoms)), stands_on=bottoms[starts].astype(np.float64) - lift)


def _cell_at(grid: Grid, across: Index, down: Index) -> tuple[Index, Index]:
    """The column and the row under a slot."""
    if grid.orientation == "isometric":
        return (down + 1) // 2 + across, down // 2 - across
    return across, down
