"""Solves for values that spread between neighbouring cells, as pressure and viscosity do."""

import numpy as np

from renderer.base.checks import Array
from renderer.play.flow.grid import Grid
from renderer.play.flow.libraries import scipy

# LAPACK's last digits depend on the processor, and a splash would magnify them. So answers are rounded to this.
_PRECISION = 2.0**-14


class Equations:
    """For each chosen cell: `own * x + sum(link * (x - the neighbour's x)) = given`, with x = 0 in all other cells.

    The cells are ordered so that the matrix is a narrow band, which is factorised once and solved exactly.
    """

    def __init__(self, grid: Grid, chosen: Array) -> None:
        self._grid = grid
        cells = np.flatnonzero(chosen)
        number = np.cumsum(chosen) - 1
        neighbours = np.vstack([grid.before, grid.after]).T.take(cells, axis=0)
        is_link = chosen[neighbours] & (neighbours != cells[:, None])
        starts = np.concatenate([[0], np.cumsum(is_link)[3::4]])
        graph = scipy.sparse.csr_array((is_link[is_link], number[neighbours[is_link]], starts), shape=(len(cells),) * 2)
        order = scipy.sparse.csgraph.reverse_cuthill_mckee(graph, symmetric_mode=True) if len(cells) else cells
        self._cells = cells[order]
        number[self._cells] = np.arange(len(cells))

        self._is_link = chosen & chosen[grid.before] & (grid.before != np.arange(len(grid)))
        axis, cell = np.nonzero(self._is_link)
        some, others = number[cell], number[grid.before[axis, cell]]
        self._band_places = np.abs(some - others), np.minimum(some, others)
        self._factor = np.zeros((0, 0))

    def factorise(self, own: Array, links: Array) -> None:
        """`own` is positive and has a value for each cell, and `links` one for each face."""
        if not len(self._cells):
            return
        grid = self._grid
        diagonal = own + links[0] + links[1] + links[0][grid.after[0]] + links[1][grid.after[1]]
        band = np.zeros((self._band_places[0].max(initial=0) + 1, len(self._cells)), order="F")
        band[0] = diagonal[self._cells]
        band[self._band_places] = -links[self._is_link]
        self._factor, failed_at = scipy.linalg.lapack.dpbtrf(band, lower=True, overwrite_ab=True)
        assert not failed_at, "a diagonal that outweighs its row cannot fail"

    def solve(self, given: Array) -> Array:
        """An answer for each row of `given`, which has a column for each cell of the grid."""
        answers = np.zeros_like(given)
        if len(self._cells):
            solved, _ = scipy.linalg.lapack.dpbtrs(self._factor, given.take(self._cells, axis=1).T, lower=True)
            answers[:, self._cells] = np.rint(solved.T / _PRECISION) * _PRECISION
        return answers
