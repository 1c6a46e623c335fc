"""Drop the quads of a bulk call that are far out of view, so that a crowd's cost follows what is seen."""

import numpy as np

from renderer.base.camera import Projection
from renderer.base.checks import Array
from renderer.drawlist.columns import PairColumn

_SAMPLES = 128  # of a bulk call, to judge whether culling it would pay


def mostly_unseen(corners: PairColumn, sizes: PairColumn, origin: complex, projection: Projection) -> Array | None:
    """If a good part of many quads is out of view, the numbers of the others, however each is turned."""
    if not isinstance(corners, np.ndarray) or len(corners) < 8 * _SAMPLES:
        return None
    view = projection.view
    middle = complex(*view.center) - origin

    def near(step: int) -> Array:
        # Two screen pixels allow for smooth edges, and the rest for rounding to float32.
        reach = np.abs(sizes[::step] if isinstance(sizes, np.ndarray) else sizes) * 1.001 + 2 / projection.zoom + 1e-3
        some = corners[::step]
        return np.asarray(
            (np.abs(some.real - middle.real) <= view.width / 2 + reach)
            & (np.abs(some.imag - middle.imag) <= view.height / 2 + reach)
        )

    with np.errstate(over="ignore"):
        return None if near(len(corners) // _SAMPLES | 1).mean() > 0.9 else np.flatnonzero(near(1))
