"""What a mask's row holds besides its quad. `shaders/pipeline/liquids/mask.vert` reads it.

Its `extra` has, from the low end: 14 bits for the share that is left empty, 7 for foam, and 11 for the signed tilt.
"""

import numpy as np

from renderer.base import checks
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


def pack_one_surface(fill: float, tilt: float, foam: float) -> int:
    """The same for one mask's unchecked numbers, in a quarter of the time."""
    try:
        is_sound = 0 <= fill <= 1 and -MAX_TILT <= tilt <= MAX_TILT and 0 <= foam <= 1
    except (TypeError, ValueError):
        is_sound = False
    if not is_sound or not {type(fill), type(tilt), type(foam)} <= checks.PLAIN_NUMBERS:
        fill = checks.number("fill", fill, 0, 1)
        tilt = checks.number("tilt", tilt, -MAX_TILT, MAX_TILT)
        foam = checks.number("foam", foam, 0, 1)
    word = 0 if fill == 1 else round((1 - fill) * _EMPTY_STEPS)
    if foam:
        word |= round(foam * _FOAM_STEPS) << _FOAM_SHIFT
    if tilt:
        word |= (round(tilt * _TILT_STEPS_PER_DEGREE) & 0x7FF) << _TILT_SHIFT
    return word


def empty_shares(rows: Array) -> Array:
    """The share of each mask that is left empty: one less its `fill`."""
    return np.asarray((rows["extra"] & _EMPTY_STEPS) / _EMPTY_STEPS)
