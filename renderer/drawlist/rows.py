"""The 32 bytes that describe one call. `shaders/pipeline/engine/row.glsl` reads the same layout.

| field    | in a quad that shows an image                 |
|----------|-----------------------------------------------|
| position | its top-left corner                           |
| size     | its width and height                          |
| angle    | degrees clockwise about that corner           |
| extra    | whatever its kind of call needs               |
| tint     | RGBA8, straight                               |
| word     | its image's number, and above that the flags  |

The engine itself reads only the flags. A kind of call may use the other fields as it likes, and says how in its folder.

Positions are measured from the frame's origin, a point near the camera, so float32 is enough anywhere.
A pair is stored as one complex number, because numpy then moves both halves in a single loop.
"""

import numpy as np

ROW = np.dtype(
    [("position", "<c8"), ("size", "<c8"), ("angle", "<f4"), ("extra", "<u4"), ("tint", "<u4"), ("word", "<u4")]
)
FIELDS = ROW.names or ()
RAW_ROW = np.dtype((np.void, ROW.itemsize))  # numpy copies opaque rows far faster than it does fields

ID_BITS = 20
ID_MASK = (1 << ID_BITS) - 1

SCREEN = 1 << 20  # in screen pixels, whatever the camera does
ADD = 1 << 21
MULTIPLY = 1 << 22
ERASE = ADD | MULTIPLY  # the two bits together are a number for the blend
SMOOTH = 1 << 23
OWN_TEXTURE = 1 << 24  # the image is too large for the atlas
FIRST_FREE_FLAG = 1 << 25  # this bit and the next two mean whatever the kind of call says
DISTANCE_FIELD = FIRST_FREE_FLAG << 2  # a sprite's image holds distances, and its `extra` their range as a float
STYLED = 1 << 28  # a quad is tinted or turned, or is no whole multiple of its image's size. It may be set needlessly
# The top three are those of base/tile_flags.py, so a cell's flags pass straight to the GPU.

BLEND_FLAGS = {"alpha": 0, "add": ADD, "multiply": MULTIPLY, "erase": ERASE}
