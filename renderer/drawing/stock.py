"""What every renderer has without being asked to load it."""

from functools import cached_property

import numpy as np

from renderer.drawing.font import Font, load_font
from renderer.drawing.image import Image
from renderer.drawlist.rows import BOX, SMOOTH, SOFT
from renderer.gpu.atlas import Atlas


class Stock:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        # The first image of the atlas, which is where shaders look for it.
        self.white = Image._store(atlas, np.full((1, 1, 4), 255, np.uint8), "shape", smooth=False)
        plot = self.white._plot
        self.hard_box, self.smooth_box = (Image(atlas, plot, plot.place, "shape", BOX | flag) for flag in (0, SMOOTH))

    @cached_property
    def font(self) -> Font:
        return load_font(self._atlas, None, 16, antialias=True, smooth=False)

    @cached_property
    def blob(self) -> Image:
        """Falls to a half at half its radius, and smoothly to nothing at its rim."""
        self._atlas.device.activate()
        y, x = (np.indices((64, 64)) - 31.5) / 31.5
        near = np.clip(1 - np.hypot(x, y), 0, 1)
        pixels = np.rint(near * near * (3 - 2 * near) * 255).astype(np.uint8)[..., None].repeat(4, axis=2)
        plot = self._atlas.store(pixels, "blob")
        return Image(self._atlas, plot, plot.place, "soft mask", SMOOTH | SOFT)
