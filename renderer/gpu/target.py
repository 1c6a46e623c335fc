"""Textures to draw into. Their first row is the top of the picture, as in numpy and Pillow."""

import numpy as np
from PIL import Image, ImageChops

from renderer.checks import Array
from renderer.gpu.device import Device


class Target:
    def __init__(
        self, device: Device, size: tuple[int, int], dtypes: tuple[str, ...] = ("f1",), depth: bool = False
    ) -> None:
        """It has one RGBA texture for each of `dtypes`."""
        self._device = device
        self.size = size
        self.textures = [device.texture(size, dtype=dtype, smooth=dtype == "f1") for dtype in dtypes]
        self._depth = device.own(device.ctx.depth_renderbuffer(size)) if depth else None
        self.framebuffer = device.own(device.ctx.framebuffer(self.textures, self._depth))
        with device.drawing_to(self.framebuffer):
            self.framebuffer.clear()

    def read(self) -> Array:
        """Straight-alpha pixels. Alpha first rises to the largest channel, or added light would be lost."""
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        with self._device.drawing_to(self.framebuffer):
            self.framebuffer.read_into(pixels, components=4)
        if pixels.view("<u4").min() >= 0xFF000000:
            return pixels
        red, green, blue, alpha = Image.fromarray(pixels).split()
        alpha = ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))
        return np.array(Image.merge("RGBa", (red, green, blue, alpha)).convert("RGBA"))

    def release(self) -> None:
        self._device.release(self.framebuffer, *self.textures, *filter(None, [self._depth]))
