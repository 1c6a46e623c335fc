"""The sort key. Smaller keys are drawn first; equal keys keep the order of their calls.

     63                            32 31      24 23                   1   0
    +--------------------------------+----------+----------------------+-----+
    | depth, as an ordered integer   | rank     | material             | scr |
    +--------------------------------+----------+----------------------+-----+
    |<---------- depth word -------->|<------------- state word ------------>|

`material` counts a renderer's shaders as they are loaded, and 0 is the default. `scr` keeps calls made through
`f.screen` apart from the rest, for a pass that can work in only one space at a time.
The two words are stored as two columns, because a bulk call mostly varies just the first.
"""

from enum import IntEnum

import numpy as np

from renderer.base.blend_modes import LAYER_MODES
from renderer.base.checks import Array

SCREEN_SPACE = 1
MATERIAL_SHIFT = 1
MATERIAL_BITS = 23
RANK_SHIFT = MATERIAL_SHIFT + MATERIAL_BITS
MATERIAL_MASK = (1 << MATERIAL_BITS) - 1

# Blend modes that need a shader count as materials, and take the last numbers.
MAX_MATERIAL = MATERIAL_MASK - len(LAYER_MODES)


class Rank(IntEnum):
    """A call's place among those of equal depth. Each kind of call chooses one, and several kinds may share it."""

    SCENERY = 0  # what everything else stands in front of
    VIEWS_3D = 1
    IMAGES = 2
    ADDED_LIGHT = 3
    COMPOSITES = 4  # these read and change what is under them, within a shape
    LIGHTING = 5
    POST_PROCESSING = 6


def state_word(rank: Rank, material: int = 0) -> int:
    return rank << RANK_SHIFT | material << MATERIAL_SHIFT


IMAGE_STATE = state_word(Rank.IMAGES)  # of an image that is drawn with no material


def material_of(state: int) -> int:
    return state >> MATERIAL_SHIFT & MATERIAL_MASK


def layer_mode_material(mode: str) -> int:
    return MAX_MATERIAL + 1 + LAYER_MODES.index(mode)


def layer_mode_of(material: int) -> str | None:
    return LAYER_MODES[material - MAX_MATERIAL - 1] if material > MAX_MATERIAL else None


def depth_words(depths: Array) -> Array:
    """Unsigned integers in the same order as the finite float32 `depths`, with -0 equal to 0."""
    bits = depths.view(np.int32)
    if not len(bits) or bits.min() >= 0:
        return bits.view(np.uint32)  # floats without a sign already order as their bits do
    # Sign and magnitude to two's complement, which keeps the zero low bits of round numbers.
    sign = bits >> 31
    words = bits & 0x7FFFFFFF
    words ^= sign
    words -= sign
    return np.asarray(words.view(np.uint32) ^ np.uint32(1 << 31))
