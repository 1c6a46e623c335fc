"""Where masks land on screen, so that a liquid's cost follows its area."""

import numpy as np

from renderer.base.camera import Projection
from renderer.base.checks import Array
from renderer.drawlist.columns import join

CELL = 8  # pixels
FEW = 8  # boxes that are drawn as they are, overlaps and all


def screen_boxes(rows: Array, origin: complex, projection: Projection, margin: float) -> Array:
    """Left, top, right, bottom in whole pixels of each quad in sight, grown by `margin` pixels."""
    camera = complex(*projection.basis[0])  # a turn and a zoom are one complex factor
    turn = np.exp(1j * np.radians(rows["angle"], dtype=np.float64)) * camera
    across, down = rows["size"].real * turn, rows["size"].imag * turn * 1j
    corner = rows["position"].astype(np.complex128) + (origin - complex(*projection.center))
    middle = corner * camera + (across + down + complex(*projection.size)) / 2
    with np.errstate(over="ignore"):
        half = join(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)) / 2
    middles, halves = middle.view(np.float64).reshape(-1, 2), np.asarray(half).view(np.float32).reshape(-1, 2)
    low, high = middles - halves, middles + halves
    in_sight = ((high > 0) & (low < projection.size) & (halves > 0)).all(axis=1)
    boxes = np.hstack([np.floor(low[in_sight] - margin), np.ceil(high[in_sight] + margin)])
    return np.asarray(boxes.clip(0, projection.size * 2).astype(np.int32))


def cover(boxes: Array, *, disjoint: bool = False) -> Array:
    """Boxes that cover all the given ones. Many are merged on a coarse grid, so no pixel is shaded twice."""
    if len(boxes) <= (1 if disjoint else FEW):
        return boxes
    low, high = boxes[:, :2] // CELL, -(-boxes[:, 2:] // CELL)
    first = low.min(axis=0)
    (left, top), (right, bottom) = (low - first).T, (high - first).T
    # Mark each box's four corners; summing along both axes then counts the boxes on every cell.
    width, height = int(right.max()) + 1, int(bottom.max()) + 1
    opens = np.bincount(np.concatenate([top * width + left, bottom * width + right]), minlength=width * height)
    closes = np.bincount(np.concatenate([top * width + right, bottom * width + left]), minlength=width * height)
    covered = (opens - closes).reshape(height, width).cumsum(axis=0).cumsum(axis=1) > 0
    row, edge = np.nonzero(np.diff(covered, axis=1, prepend=False))
    spans = np.column_stack([edge[::2], row[::2], edge[1::2], row[::2] + 1])
    return np.asarray((spans + np.tile(first, 2)) * CELL)
