"""The sort key. Smaller keys are drawn first; equal keys keep the order of their calls.

     63                            32 31      24 23                   1   0
    +--------------------------------+----------+----------------------+-----+
    | depth, as an ordered integer   | kind     | material             | scr |
    +--------------------------------+----------+----------------------+-----+
    |<---------- depth word -------->|<------------- state word ------------>|

`material` counts a renderer's materials and liquids as they are loaded, and 0 is the default. `scr` is set
only on masks drawn through `f.screen`: their liquid runs in screen space, so in a pass of its own.
The two words are stored as two columns, because a bulk call mostly varies just the first.
"""

from enum import IntEnum

import numpy as np

from renderer.checks import Array

SCREEN_SPACE = 1
MATERIAL_SHIFT = 1
MATERIAL_BITS = 23
KIND_SHIFT = MATERIAL_SHIFT + MATERIAL_BITS
MATERIAL_MASK = (1 << MATERIAL_BITS) - 1

# Blend modes that need a shader count as materials, and take the last numbers.
LAYER_MODES = (
    "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
    "exclusion",
)  # fmt: skip
MAX_MATERIAL = MATERIAL_MASK - len(LAYER_MODES)


class Kind(IntEnum):
    """What a call draws. At equal depth, kinds are drawn in this order."""

    TILEMAP = 0
    VIEW = 1  # into a Build world, or of models
    SPRITE = 2
    SPARK = 3
    MASK = 4
    LIGHTING = 5
    EFFECT = 6


def state_word(kind: Kind, material: int = 0) -> int:
    return kind << KIND_SHIFT | material << MATERIAL_SHIFT


def kind_of(state: int) -> Kind:
    return Kind(state >> KIND_SHIFT)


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
