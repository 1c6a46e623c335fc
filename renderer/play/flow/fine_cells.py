"""Shaped tiles as liquid feels them: each is cut into small squares, which are solid or open."""

import numpy as np
import shapely

from renderer.base.checks import Array
from renderer.play.outlines.outline import Outline, Outlines

# What is known of one part. `tangent` is the direction of a slope that passes through it, or 0.
PART = np.dtype([("is_wall", "?"), ("is_filled", "?"), ("tangent", "c8")])
_MOST_PARTS = 64  # along a tile's side
_INSET = 1e-4  # of a part. An outline that only touches one leaves it open


class FineCells:
    """Each cell is cut into `parts` columns and rows, of at least `least_size` if the cell is that large.

    A part is a wall if an outline covers any of it, so the thinnest line holds liquid.
    """

    def __init__(self, outlines: Outlines, least_size: float) -> None:
        self.outlines = outlines
        self.parts = np.floor(np.divide(outlines.cell_size, least_size)).clip(1, _MOST_PARTS).astype(int)
        # By how many columns and rows a cell is from the one whose outline it is: the values that have been met,
        # in order, and their parts, in shape (values, rows, columns).
        self._tables: dict[tuple[int, int], tuple[Array, Array]] = {}

    def look_up(self, field: str, cells: Array, column: Array, row: Array) -> Array:
        """One field of `PART`, for each of these parts. Those outside the cells are open."""
        column, within_column = np.divmod(column, self.parts[0])
        row, within_row = np.divmod(row, self.parts[1])
        found = np.zeros(column.shape, PART[field])
        if not cells.size:
            return found
        more_columns, more_rows = self.outlines.margin
        for across in range(-more_columns, more_columns + 1):
            for down in range(-more_rows, more_rows + 1):
                owner_column, owner_row = column - across, row - down
                inside = (owner_column >= 0) & (owner_column < cells.shape[1]) & (owner_row >= 0)
                inside &= owner_row < len(cells)
                values = cells[owner_row * inside, owner_column * inside] * inside
                table, which = self._table_for(values, across, down)
                found = np.where(found, found, table[field][which, within_row, within_column])
        return found

    def _table_for(self, values: Array, across: int, down: int) -> tuple[Array, Array]:
        """The parts of all the values that have been met, and where each of these is among them."""
        if (across, down) not in self._tables:
            self._tables[across, down] = np.zeros(1, np.int64), np.zeros((1, *self.parts[::-1]), PART)
        known, table = self._tables[across, down]
        which = np.searchsorted(known, values).clip(max=len(known) - 1)
        is_new = known[which] != values
        if is_new.any():
            new = np.unique(values[is_new])
            known = np.concatenate([known, new])
            table = np.concatenate([table, [self._cut(self.outlines[each], across, down) for each in new.tolist()]])
            order = known.argsort()
            known, table = self._tables[across, down] = known[order], table[order]
            which = np.searchsorted(known, values)
        return table, which

    def _cut(self, outline: Outline | None, across: int, down: int) -> Array:
        parts = np.zeros(self.parts[::-1], PART)
        if outline is None or outline.is_square or outline.area is None:
            parts["is_wall"] = parts["is_filled"] = bool(outline and outline.is_square and not across and not down)
            return parts
        width, height = np.divide(self.outlines.cell_size, self.parts)
        row, column = np.indices(parts.shape)
        left = (column + across * self.parts[0] + _INSET) * width
        top = (row + down * self.parts[1] + _INSET) * height
        boxes = shapely.box(left, top, left + (1 - 2 * _INSET) * width, top + (1 - 2 * _INSET) * height)
        shapely.prepare(outline.area)
        parts["is_wall"] = shapely.intersects(outline.area, boxes)
        parts["is_filled"] = shapely.covers(outline.area, boxes)
        on_edge = np.nonzero(parts["is_wall"] & ~parts["is_filled"])
        for start, end in outline.edges:
            along = complex(*end) - complex(*start)
            if along.real and along.imag:
                crossed = shapely.intersects(shapely.LineString([start, end]), boxes[on_edge])
                parts["tangent"][on_edge[0][crossed], on_edge[1][crossed]] = along / abs(along)
        return parts
