"""What every renderer has without being asked to load it."""

from functools import cached_property

import numpy as np

from renderer.drawing.font import Font, load_font
from renderer.drawing.image import Image
from renderer.drawlist.rows import BOX, SMOOTH
from renderer.gpu.atlas import Atlas


class Stock:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        # The first image of the atlas, which is where shaders look for it.
        self.white = Image._store(atlas, np.full((1, 1, 4), 255, np.uint8), "shape", smooth=False)
        self.hard_box, self.smooth_box = (Image(atlas, self.white._place, "shape", BOX | flag) for flag in (0, SMOOTH))

    @cached_property
    def font(self) -> Font:
        return load_font(self._atlas, None, 16, antialias=True, smooth=False)
