"""A picture for a user's `sampler2D`."""

import moderngl

from renderer.checks import Array
from renderer.formats.images import premultiply
from renderer.gpu.device import Device


class Sampler:
    def __init__(self, device: Device, pixels: Array, *, repeat: bool, smooth: bool) -> None:
        self.device = device
        self.released = False
        self._repeat, self._smooth = repeat, smooth
        self.texture = self._upload(pixels)

    def replace(self, pixels: Array) -> None:
        old, self.texture = self.texture, self._upload(pixels)
        self.device.release(old)

    def release(self) -> None:
        self.released = True
        self.device.release(self.texture)

    def _upload(self, pixels: Array) -> moderngl.Texture:
        size = pixels.shape[1], pixels.shape[0]
        self.device.check_size("the texture", size)
        return self.device.texture(size, premultiply(pixels), repeat=self._repeat, smooth=self._smooth)
