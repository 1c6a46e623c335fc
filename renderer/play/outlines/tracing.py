"""The edges of a whole block of cells at once, for shadows and for drawing. Points are complex."""

from collections.abc import Callable, Sequence

import numpy as np

from renderer.base.arrays import ranges
from renderer.base.checks import Array
from renderer.play.outlines.outline import Outline, Outlines

_DIGITS = 6  # to which edges must agree to be in line


def placed(cells: Array, outlines: Outlines, part: Callable[[Outline], Sequence[object]], corners: int) -> Array:
    """Some part of each cell's outline, such as its edges, in shape (N, corners) and measured from the first cell."""
    width, height = outlines.cell_size
    values, which = np.unique(cells, return_inverse=True)
    shapes = [
        np.reshape(np.array(part(outline) if outline else (), float), (-1, corners, 2)) @ (1, 1j)
        for outline in (outlines[value] for value in values.tolist())
    ]
    counts = np.array([len(each) for each in shapes], int)
    firsts = counts.cumsum() - counts
    cell, chosen = ranges(firsts[which.ravel()], counts[which.ravel()])
    table = np.concatenate([np.empty((0, corners), complex), *shapes])
    row, column = np.divmod(cell, max(cells.shape[1], 1))
    return np.asarray(table[chosen] + (column * width + 1j * row * height)[:, None])


def outer_edges(cells: Array, outlines: Outlines) -> Array:
    """Those of what is solid, less the stretches along which two cells touch."""
    edges = placed(cells, outlines, lambda outline: outline.edges, 2).round(_DIGITS)
    is_level = edges[:, 0].imag == edges[:, 1].imag
    is_upright = edges[:, 0].real == edges[:, 1].real
    upright = _summed_along_rows(edges[is_upright] * 1j) * -1j
    return np.concatenate([edges[~is_level & ~is_upright], _summed_along_rows(edges[is_level]), upright])


def _summed_along_rows(edges: Array) -> Array:
    """Level edges that run opposite ways cancel, and those that follow each other are joined."""
    ends = edges.ravel()
    # Complex numbers sort by their real parts first, so the two parts are swapped to sort by row.
    swapped, which = np.unique(ends.imag + 1j * ends.real, return_inverse=True)
    changes = np.bincount(which, np.tile((1, -1), len(edges)), len(swapped))
    points = (swapped.imag + 1j * swapped.real)[changes != 0]
    direction = changes[changes != 0].cumsum()[:-1]
    runs = np.column_stack([points[:-1], points[1:]])
    return np.concatenate([runs[direction > 0], runs[direction < 0, ::-1]])
