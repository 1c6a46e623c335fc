"""What a mask's row holds besides its quad. `shaders/pipeline/liquids/mask.vert` reads it.

Its `extra` has, from the low end: 14 bits for the share that is left empty, 7 for foam, and 11 for the signed tilt.
"""

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.columns import NumberColumn, WordColumn, rounded
from renderer.drawlist.rows import FIRST_FREE_FLAG

SOFT = FIRST_FREE_FLAG << 2  # it has no surface
MAX_TILT = 80

_EMPTY_STEPS = (1 << 14) - 1
_FOAM_STEPS = (1 << 7) - 1
_FOAM_SHIFT = 14
_TILT_STEPS_PER_DEGREE = 12
_TILT_SHIFT = 21


def pack_surface(*, fill: NumberColumn, tilt: NumberColumn, foam: NumberColumn) -> WordColumn:
    """Pack a mask's fill, tilt and foam into a row's `extra`."""
    empty_bits = rounded((1 - fill) * _EMPTY_STEPS)
    foam_bits = rounded(foam * _FOAM_STEPS)
    tilt_bits = rounded(tilt * _TILT_STEPS_PER_DEGREE) & 0x7FF
    return empty_bits | foam_bits << _FOAM_SHIFT | tilt_bits << _TILT_SHIFT


def empty_shares(rows: Array) -> Array:
    """The share of each mask that is left empty: one less its `fill`."""
    return np.asarray((rows["extra"] & _EMPTY_STEPS) / _EMPTY_STEPS)
