"""The 32 bytes that describe one call. `shaders/pipeline/row.glsl` reads the same layout.

| field    | sprite          | mask             | spark       | tilemap                       |
|----------|-----------------|------------------|-------------|-------------------------------|
| position | top-left corner | top-left corner  | start       |                               |
| size     | width, height   | width, height    | end - start | first slot and number of them |
| angle    | degrees         | degrees          | jag         |                               |
| extra    | a shape's form  | fill, foam, tilt | width, glow |                               |
| tint     | RGBA8           | RGBA8            | colour      | RGBA8                         |
| word     | image, flags    | image, flags     | seed, flags | its `TileCall`, flags         |

The row of a 3D view or a lighting call holds only the number of its subject, and that of an effect only a tint.

Positions are measured from the frame's origin, a point near the camera, so float32 is enough anywhere.
A pair is stored as one complex number, because numpy then moves both halves in a single loop.
"""

import numpy as np

ROW = np.dtype(
    [("position", "<c8"), ("size", "<c8"), ("angle", "<f4"), ("extra", "<u4"), ("tint", "<u4"), ("word", "<u4")]
)
RAW_ROW = np.dtype((np.void, ROW.itemsize))  # numpy copies opaque rows far faster than it does fields

ID_BITS = 20
ID_MASK = (1 << ID_BITS) - 1

SCREEN = 1 << 20  # in screen pixels, whatever the camera does
ADD = 1 << 21
MULTIPLY = 1 << 22
SMOOTH = 1 << 23
OWN_TEXTURE = 1 << 24  # the image is too large for the atlas
BOX = 1 << 25  # on sprites: a rounded or outlined box, with its radius and stroke in `extra`
TRIANGLE = 1 << 26  # on sprites: the row's first six floats are its corners, and its id says which edges are outer
SOFT = 1 << 27  # on masks: it has no surface
# These four are where Tiled has them, so a cell's flags pass straight to the GPU.
TURN_120 = 1 << 28
FLIP_DIAGONAL = 1 << 29
FLIP_Y = 1 << 30
FLIP_X = 1 << 31
CELL_FLAGS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120
TILE_MASK = TURN_120 - 1

BLEND_FLAGS = {"alpha": 0, "add": ADD, "multiply": MULTIPLY}

# A mask's `extra`, from the low end: 14 bits for the share left empty, 7 for foam, 11 for the signed tilt.
EMPTY_STEPS, FOAM_STEPS, TILT_STEPS_PER_DEGREE = (1 << 14) - 1, (1 << 7) - 1, 12
FOAM_SHIFT, TILT_SHIFT = 14, 21
# A box's `extra`: radius and stroke, each in these steps. The greatest radius means fully round.
BOX_STEPS_PER_UNIT = 16
# A spark's `extra`: width and glow, each in these steps.
SPARK_STEPS_PER_UNIT = 64

# One image's rectangle. `texture` is 0 for the atlas, and counts from 1 for images larger than a page.
PLACE = np.dtype([*((name, "<u2") for name in ("x", "y", "width", "height", "page", "texture")), ("word", "<u4")])
# Twelve bits of its word say how far below it its normal map lies, if it has one.
NORMAL_SHIFT, MAX_NORMAL_ROWS = 8, (1 << 12) - 1
# A cell's UVs, as long as a row: the tile's offset from the cell's bottom-left corner, its size, its rectangle.
# The low byte of its word is how far it is faded.
TILE = np.dtype([("offset", "<f4", 2), ("size", "<f4", 2), ("place", PLACE)])
