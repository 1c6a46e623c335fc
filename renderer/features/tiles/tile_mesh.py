"""The part of a tilemap that a view needs: a mesh that stays the same, and where it sits this frame.

A mesh has `columns` slots in each of `bands` lines across the screen, in drawing order. Moving it by an even
number of slots leaves its shape alone in every kind of grid, so only the tiles in it change as the view scrolls.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from renderer.base.arrays import changes
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.grid import Grid
from renderer.base.rect import Rect

MAX_SLOTS = 1 << 24
_ROUNDING = 8  # a smooth zoom then needs a new mesh only now and then


class VisibleCells(NamedTuple):
    """The size of the mesh that a view needs, and where it sits."""

    columns: int
    bands: int
    cell: tuple[int, int]  # the one under slot (0, 0)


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
    """None if nothing is in sight. `drawn` is all that a tile may cover, from the top-left corner of its box."""
    if not cells.width or not cells.height:
        return None
    if grid.orientation == "isometric":
        lows = (cells.x - cells.bottom + 1) // 2, cells.x + cells.y
        highs = (cells.right - 1 - cells.y) // 2 + 1, cells.right + cells.bottom - 1
    else:
        lows, highs = cells.position, (cells.right, cells.bottom)
    # Shifted boxes lie up to half a cell further on, and the mesh must start on an even slot.
    square = grid.orientation == "orthogonal"
    base = (grid.top_x - grid.cell_size[0] / 2 if grid.orientation == "isometric" else 0), 0
    firsts, counts = [], []
    for axis in 0, 1:
        pitch = grid.pitch[axis]
        reach = drawn[axis + 2] + (0 if square else grid.cell_size[axis] / 2)
        first = math.floor((view[axis] - base[axis] - drawn[axis] - reach) / pitch) + 1
        count = math.ceil((view[axis + 2] + reach) / pitch) + (not square)
        count += -count % _ROUNDING if count > 4 * _ROUNDING else 0
        if not repeat[axis]:
            if first >= highs[axis] or first + count <= lows[axis]:
                return None
            first, count = (max(first, int(lows[axis])), min(count, int(highs[axis] - lows[axis]) + (not square)))
        firsts.append(first if square else first & ~1)
        counts.append(count)
    if counts[0] * counts[1] > MAX_SLOTS:
        raise ArgumentError(
            f"{counts[0]:,} x {counts[1]:,} cells of one tilemap are in view; the limit is {MAX_SLOTS:,}. Zoom in"
        )
    return VisibleCells(counts[0], counts[1], _cell_at(grid, *firsts))


def build_slots(grid: Grid, columns: int, bands: int) -> Slots:
    across, down = np.arange(columns, dtype=np.int32), np.arange(bands, dtype=np.int32)
    if grid.orientation == "orthogonal":
        across = across[::-1] if grid.render_order.startswith("left") else across
        down = down[::-1] if grid.render_order.endswith("up") else down
    elif grid.staggered and grid.stagger_axis == "x":
        shifted = across % 2 == grid.stagger_odd
        across = np.concatenate([across[~shifted], across[shifted]])
    column, row = _cell_at(grid, np.tile(across, bands), np.repeat(down, columns))
    corners = np.column_stack(grid.corner(column.astype(np.int64), row.astype(np.int64))) - grid.corner(0, 0)
    return Slots(column, row, (corners + (0, grid.cell_size[1])).astype(np.float32))


@lru_cache(maxsize=32)
def slot_rows(grid: Grid, columns: int, bands: int) -> SlotRows:
    bottoms = build_slots(grid, columns, bands).corners[:, 1]
    starts = np.concatenate([[0], changes(bottoms) + 1])
    # A square cell stands on its bottom edge. Diamonds and hexagons stand on their middles.
    lift = 0 if grid.orientation == "orthogonal" else grid.cell_size[1] / 2
    return SlotRows(bounds=np.append(starts, len(bottoms)), stands_on=bottoms[starts].astype(np.float64) - lift)


def _cell_at(grid: Grid, across: Any, down: Any) -> tuple[Any, Any]:
    if grid.orientation == "isometric":
        return (down + 1) // 2 + across, down // 2 - across
    return across, down
