"""Where masks land on screen, so that a liquid's cost follows its area."""

import cmath
import math
from itertools import combinations

import numpy as np

from renderer.base.arrays import true_runs
from renderer.base.camera import Projection
from renderer.base.checks import Array
from renderer.drawlist.columns import join
from renderer.features.liquids.mask_rows import SOFT

_CELL_SIZE = 8  # pixels
_FEW_BOXES = 8


def screen_boxes(rows: Array, origin: complex, projection: Projection, *, grow: float, margin: int) -> Array:
    """The box around each quad, grown by `grow`, as (left, top, right, bottom) in whole pixels.

    They are cut to the screen and a `margin` around it, and quads that lie outside that are left out.
    """
    if len(rows) == 1:
        return _box_of_one(rows[0], origin, projection, grow, margin)
    camera = complex(*projection.basis[0])  # a turn and a zoom are one complex factor
    turn = np.exp(1j * np.radians(rows["angle"], dtype=np.float64)) * camera
    across = rows["size"].real * turn
    down = rows["size"].imag * turn * 1j
    corner = rows["position"].astype(np.complex128) + (origin - complex(*projection.center))
    middle = corner * camera + (across + down + complex(*projection.size)) / 2
    with np.errstate(over="ignore"):
        half = join(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)) / 2

    # From complex numbers to (x, y) pairs.
    middles = middle.view(np.float64).reshape(-1, 2)
    halves = np.asarray(half).view(np.float32).reshape(-1, 2)
    low = middles - halves
    high = middles + halves
    far_corner = (projection.size[0] + margin, projection.size[1] + margin)
    near = ((high > -margin) & (low < far_corner) & (halves > 0)).all(axis=1)
    boxes = np.concatenate([np.floor(low - grow), np.ceil(high + grow)], axis=1)[near]
    return np.asarray(np.minimum(np.maximum(boxes, -margin), (*far_corner, *far_corner)).astype(np.int32))


def _box_of_one(row: np.void, origin: complex, projection: Projection, grow: float, margin: int) -> Array:
    """The same for a lone mask, such as a vial's. Plain numbers are five times as quick as arrays of one."""
    camera = complex(*projection.basis[0])
    turn = cmath.rect(1, math.radians(row["angle"])) * camera
    size = complex(row["size"])
    across = size.real * turn
    down = size.imag * turn * 1j
    corner = complex(row["position"]) + (origin - complex(*projection.center))
    middle = corner * camera + (across + down + complex(*projection.size)) / 2
    half = complex(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)) / 2
    low = middle - half
    high = middle + half
    right, bottom = (side + margin for side in projection.size)
    if not (min(high.real, high.imag) > -margin and low.real < right and low.imag < bottom and half.real and half.imag):
        return np.empty((0, 4), np.int32)
    left_top = [math.floor(max(edge - grow, -margin)) for edge in (low.real, low.imag)]
    right_bottom = [math.ceil(min(high.real + grow, right)), math.ceil(min(high.imag + grow, bottom))]
    return np.array([left_top + right_bottom], np.int32)


def any_on_screen(boxes: Array, screen: tuple[float, float]) -> bool:
    """Whether some box does not lie wholly in the margin."""
    return bool(((boxes[:, :2] < screen) & (boxes[:, 2:] > 0)).all(axis=1).any())


def flush_edges(rows: Array, origin: complex, projection: Projection, margin: int) -> tuple[float, ...]:
    """For the screen's left, top, right and bottom edge: 1 if some mask ends there and none goes past, or else 0.

    Soft masks do not count, or a pool would flicker as its droplets left the screen.
    """
    boxes = screen_boxes(rows[rows["word"] & SOFT == 0], origin, projection, grow=-0.5, margin=margin)
    past = np.hstack([-boxes[:, :2], boxes[:, 2:] - projection.size])
    return tuple((past.max(axis=0, initial=-1) == 0).astype(float).tolist())


def cover(boxes: Array) -> Array:
    """Boxes that cover all the given ones, and no pixel twice. If many or overlapping, they are merged on a grid."""
    if len(boxes) <= _FEW_BOXES and not any(_overlap(*pair) for pair in combinations(boxes.tolist(), 2)):
        return boxes
    low = boxes[:, :2] // _CELL_SIZE
    high = -(-boxes[:, 2:] // _CELL_SIZE)  # rounded up
    first_cell = low.min(axis=0)
    left, top = (low - first_cell).T
    right, bottom = (high - first_cell).T
    width = int(right.max()) + 1
    height = int(bottom.max()) + 1

    # Mark each box's four corners; summing along both axes then counts the boxes on every cell.
    opens = np.bincount(np.concatenate([top * width + left, bottom * width + right]), minlength=width * height)
    closes = np.bincount(np.concatenate([top * width + right, bottom * width + left]), minlength=width * height)
    covered = (opens - closes).reshape(height, width).cumsum(axis=0).cumsum(axis=1) > 0

    # Each run of covered cells in a row becomes a box.
    row, start, stop = true_runs(covered)
    spans = np.column_stack([start, row, stop, row + 1])
    return np.asarray((spans + np.tile(first_cell, 2)) * _CELL_SIZE)


def _overlap(first: list[int], second: list[int]) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]
