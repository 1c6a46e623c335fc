"""Boxes, points and rays among the outlines of a grid's cells. Positions are pixels from the first cell's top left.

These run several times for each body in each step, on a handful of cells, where plain Python is quicker than numpy.
"""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.play.outlines.outline import LADDER_TOP, Corner, Outline, Outlines

X = 0  # the axes of a sweep
Y = 1
TOUCH = 1e-4  # edges this close are touching, not overlapping
SLACK = 1e-3  # a box that touches a slope may be this far past it, measured along one axis
_TIE = 1e-6
_RAY_LIFT = 1e-7  # so that a ray along a floor is above it, and none goes exactly between two corners


class Gait(NamedTuple):
    """What a walking box makes of one-way floors, which it may be a little way under when it comes to them."""

    steepest: float = math.inf  # the slope of those that it can stand on. Steeper ones are not in its way
    lip: float = 0.0  # how far above its feet one may start
    stride: float = 0.0  # how far it has just gone to the right


FREE = Gait()  # of a box that does not walk


def sweep(
    cells: Array,
    outlines: Outlines,
    box: tuple[float, float, float, float],
    axis: int,
    distance: float,
    through_one_way: bool,
    gait: Gait = FREE,
) -> tuple[float, float | None]:
    """How far a box can move along an axis, and the slope of what stops it, or None.

    That slope is the change along the axis for each pixel across it. It is 0 where the box meets a surface squarely,
    or meets a corner. A box that moves down after a stride also finds the one-way floors that it has just walked
    under the start of, unless they fall away ahead of it. The distance is then negative.
    """
    steepest, lip, stride = gait
    size, size_across = outlines.cell_size[axis], outlines.cell_size[1 - axis]
    margin, margin_across = outlines.margin[axis], outlines.margin[1 - axis]
    low = box[1 - axis] + TOUCH
    high = box[1 - axis] + box[3 - axis] - TOUCH
    first = max(int(low // size_across) - margin_across, 0)
    stop = max(int(high // size_across) + margin_across + 1, 0)
    lines = cells if axis else cells.T
    is_forwards = bool(distance > 0)
    if is_forwards:
        sign, front = 1, box[axis] + box[axis + 2]
        most_above = lip + abs(stride) * steepest if stride else 0
        nearest = max(int((front - SLACK - most_above) // size) - margin, 0)
        entered = range(nearest, min(int((front + distance) // size) + margin + 1, len(lines)))
    else:
        sign, front = -1, box[axis]
        nearest = min(int((front + SLACK) // size) + margin, len(lines) - 1)
        entered = range(nearest, max(int((front + distance) // size) - margin, 0) - 1, -1)

    room = sign * distance
    found = None
    for line in entered:
        to_line = sign * (line * size - front)
        if to_line - (margin + 1) * size > room:
            break
        for place, cell in enumerate(lines[line, first:stop].tolist(), first):
            outline = outlines[cell] if cell else None
            if outline is None:
                continue
            box_start = low - place * size_across
            box_end = high - place * size_across
            for start, end, ahead, slope, kind in outline.faces[axis][is_forwards]:
                if start >= box_end or end <= box_start:
                    continue
                at_start = ahead + to_line + (slope * (box_start - start) if box_start > start else 0)
                at_end = ahead + to_line + slope * ((box_end if box_end < end else end) - start)
                gap, far = (at_start, at_end) if slope > 0 else (at_end, at_start)
                if gap > room + _TIE:
                    continue
                meets_a_corner_of_the_box = box_start > start if slope > 0 else box_end < end
                slope_met = sign * slope if meets_a_corner_of_the_box else 0.0
                if kind:
                    is_walked_onto = stride and slope * stride <= 0 and abs(slope) <= steepest
                    reach = lip - slope * stride if is_walked_onto else 0
                    if through_one_way or gap < -SLACK - reach:
                        continue
                    if not axis and not (slope_met and abs(slope_met) * steepest >= 1):
                        continue
                    if kind == LADDER_TOP and line and is_ladder(outlines, cells.item(line - 1, place)):
                        continue
                    gap = gap if gap < -SLACK else max(gap, 0.0)
                elif far < -SLACK:
                    continue
                elif gap < 0:
                    gap = 0.0
                if gap < room - _TIE or (found is not None and abs(slope_met) < abs(found)):
                    room, found = gap, slope_met
    return sign * room, found


def overlaps(cells: Array, outlines: Outlines, box: tuple[float, float, float, float]) -> bool:
    """Whether any of the box is in something solid. Touching does not count."""
    left, top, width, height = box
    x, y = left + width / 2, top + height / 2
    half_width, half_height = max(width / 2 - SLACK, 0), max(height / 2 - SLACK, 0)
    around = x - half_width, y - half_height, x + half_width, y + half_height
    for outline, cell_x, cell_y in _outlines_near(cells, outlines, *around):
        if _meets(outline, x - cell_x, y - cell_y, half_width, half_height):
            return True
    return False


def contains(cells: Array, outlines: Outlines, x: float, y: float) -> bool:
    """Whether a point is in something solid, and not just on its edge."""
    return all(
        any(
            outline.contains(x + dx - left, y + dy - top)
            for outline, left, top in _outlines_near(cells, outlines, x + dx, y + dy, x + dx, y + dy)
        )
        for dx in (-SLACK, SLACK)
        for dy in (-SLACK, SLACK)
    )


def cast_ray(
    cells: Array, outlines: Outlines, start: Corner, end: Corner, through_one_way: bool
) -> tuple[float, Corner, tuple[int, int]] | None:
    """Where a line first enters something: the share of its length, the normal there, and the column and row."""
    x, y = start[0] - _RAY_LIFT / math.pi, start[1] - _RAY_LIFT
    dx, dy = end[0] - start[0], end[1] - start[1]
    behind = -SLACK / math.hypot(dx, dy)
    width, height = outlines.cell_size
    best = None
    for enters, leaves in _stretches(cells, outlines, (x, y), (dx, dy)):
        if best and best[0] < enters:
            break
        left, right = sorted((x + dx * enters, x + dx * leaves))
        top, bottom = sorted((y + dy * enters, y + dy * leaves))
        around = left - SLACK, top - SLACK, right + SLACK, bottom + SLACK
        for outline, cell_x, cell_y in _outlines_near(cells, outlines, *around):
            column, row = round(cell_x / width), round(cell_y / height)
            is_mid_ladder = outline.is_ladder and row and is_ladder(outlines, cells.item(row - 1, column))
            tops = () if through_one_way or is_mid_ladder else outline.tops
            for (x0, y0), (x1, y1) in (*outline.edges, *tops):
                # Which side of the ray each end is on. In the other order, the ray would be leaving.
                side0 = dx * (cell_y + y0 - y) - dy * (cell_x + x0 - x)
                side1 = dx * (cell_y + y1 - y) - dy * (cell_x + x1 - x)
                if side0 > 0 >= side1:
                    share = ((cell_x + x0 - x) * (y1 - y0) - (cell_y + y0 - y) * (x1 - x0)) / (side1 - side0)
                    if behind <= share <= 1 and (best is None or share < best[0]):
                        length = math.hypot(x1 - x0, y1 - y0)
                        best = share, ((y1 - y0) / length, (x0 - x1) / length), (column, row)
    return best


def ladder_at(cells: Array, outlines: Outlines, x: float, top: float, bottom: float, reach: float) -> Rect | None:
    """The run of ladder cells that an upright line is on, followed no further than `reach` beyond the line."""
    width, height = outlines.cell_size
    column = int(x // width)
    if not 0 <= column < cells.shape[1]:
        return None
    first = max(int((top - reach) // height), 0)
    values = cells[first : max(int((bottom + reach) // height) + 1, 0), column].tolist()
    row = first
    for are_ladders, run in groupby(is_ladder(outlines, value) for value in values):
        stop = row + len(list(run))
        if are_ladders and row * height < bottom and top < stop * height:
            return Rect(column * width, row * height, width, (stop - row) * height)
        row = stop
    return None


def cells_near(cells: Array, outlines: Outlines, left: float, top: float, right: float, bottom: float) -> Array:
    """Those from which any outline, also one not yet made, could reach a box."""
    width, height = outlines.cell_size
    more = outlines.most_margin + 1
    rows = slice(max(int(top // height) - more, 0), max(int(bottom // height) + more + 1, 0))
    return cells[rows, max(int(left // width) - more, 0) : max(int(right // width) + more + 1, 0)]


def is_ladder(outlines: Outlines, cell: int) -> bool:
    outline = outlines[cell]
    return outline is not None and outline.is_ladder


def _stretches(cells: Array, outlines: Outlines, start: Corner, travel: Corner) -> Iterator[tuple[float, float]]:
    """The part of a line that is near the grid, as shares of its length, in pieces no longer than two cells."""
    enters, leaves = 0.0, 1.0
    step = 1.0
    for axis, count in enumerate(cells.shape[::-1]):
        size = outlines.cell_size[axis]
        beyond = outlines.margin[axis] * size + SLACK
        if travel[axis]:
            near, far = sorted((side - start[axis]) / travel[axis] for side in (-beyond, count * size + beyond))
            enters, leaves = max(enters, near), min(leaves, far)
            step = min(step, 2 * size / abs(travel[axis]))
    for number in range(max(math.ceil((leaves - enters) / step), 0)):
        yield enters + number * step, min(enters + (number + 1) * step, leaves)


def _outlines_near(
    cells: Array, outlines: Outlines, left: float, top: float, right: float, bottom: float
) -> list[tuple[Outline, float, float]]:
    """Those that may reach into a box, each with the top left of its cell."""
    width, height = outlines.cell_size
    more_columns, more_rows = outlines.margin
    first_column = max(int(left // width) - more_columns, 0)
    first_row = max(int(top // height) - more_rows, 0)
    stop_column = max(int(right // width) + more_columns + 1, 0)
    stop_row = max(int(bottom // height) + more_rows + 1, 0)
    return [
        (outline, column * width, row * height)
        for row, line in enumerate(cells[first_row:stop_row, first_column:stop_column].tolist(), first_row)
        for column, cell in enumerate(line, first_column)
        if cell and (outline := outlines[cell])
    ]


def _meets(outline: Outline, x: float, y: float, half_width: float, half_height: float) -> bool:
    """Either an edge crosses the box whose middle is (x, y), or all of the box is inside, or none."""
    for (x0, y0), (x1, y1) in outline.edges:
        across, down = abs(x1 - x0), abs(y1 - y0)
        if (
            abs(x0 + x1 - 2 * x) < across + 2 * half_width
            and abs(y0 + y1 - 2 * y) < down + 2 * half_height
            and abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) < half_width * down + half_height * across
        ):
            return True
    return outline.contains(x, y)
