"""The light that a liquid with an `emission` gives off."""

import numpy as np

from renderer.base.checks import Array
from renderer.engine.call import Glow
from renderer.features.liquids.mask_rows import empty_shares

_NEARLY_EMPTY = 0.1  # the fill below which its light fades out


def glow_of_masks(rows: Array, origin: complex, emission: Array, reach: float) -> Glow:
    """The glowing rectangles for these masks, whose liquid gives off the colour `emission` as far as `reach`.

    A pool is hundreds of thin columns, so upright masks whose middles share a cell of a grid become one body.
    """
    sizes = rows["size"].astype(complex)
    directions = np.exp(1j * np.radians(rows["angle"], dtype=float))
    middles = rows["position"] + sizes * directions / 2
    halves = (abs(sizes.real) + 1j * abs(sizes.imag)) / 2

    # Only the filled part glows: the top is taken off whichever sides stand upright.
    empty = empty_shares(rows)
    cosines = abs(directions.real)
    sines = abs(directions.imag)
    middles += 1j * empty * (halves.real * sines + halves.imag * cosines)
    halves -= empty * (halves.real * sines**2 + 1j * halves.imag * cosines**2)
    alphas = (rows["tint"] >> 24) / 255 * np.minimum((1 - empty) / _NEARLY_EMPTY, 1)

    turned = np.flatnonzero((alphas > 0) & (rows["angle"] != 0))
    upright = np.flatnonzero((alphas > 0) & (rows["angle"] == 0))
    places = (middles[upright] + origin) / max(reach, 1)
    cells = np.floor(places.real) + 1j * np.floor(places.imag)
    by_cell = np.argsort(cells)
    upright = upright[by_cell]
    starts = np.flatnonzero(np.diff(cells[by_cell], prepend=np.inf))
    low = _reduce_pairs(np.minimum, (middles - halves)[upright], starts)
    high = _reduce_pairs(np.maximum, (middles + halves)[upright], starts)
    return Glow(
        middles=np.concatenate([(high + low) / 2, middles[turned]]),
        directions=np.concatenate([np.ones(len(starts)), directions[turned]]),
        halves=np.concatenate([(high - low) / 2, halves[turned]]),
        reach=reach,
        colors=np.concatenate([np.maximum.reduceat(alphas[upright], starts), alphas[turned]])[:, None] * emission,
    )


def _reduce_pairs(extreme: np.ufunc, points: Array, starts: Array) -> Array:
    """The least or the greatest x and y of each run of complex points."""
    return np.asarray(extreme.reduceat(points.view(float).reshape(-1, 2), starts) @ (1, 1j))
