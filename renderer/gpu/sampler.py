"""A picture for a user's `sampler2D`."""

import moderngl

from renderer.base.checks import Array
from renderer.formats.images import premultiply
from renderer.gpu.device import Device


class Sampler:
    def __init__(self, device: Device, pixels: Array, *, repeat: bool, smooth: bool) -> None:
        self.device = device
        self.released = False
        self._repeat = repeat
        self._smooth = smooth
        self._upright: moderngl.Texture | None = None
        self._keep(pixels)

    @property
    def upright(self) -> moderngl.Texture:
        """As Shadertoy gives a picture: bottom row first, and with straight alpha, since it may be noise or data."""
        self._upright = self._upright or self._upload(self._pixels[::-1].copy())
        return self._upright

    def replace(self, pixels: Array) -> None:
        old = self.texture, self._upright
        self._keep(pixels)
        self.device.release(*filter(None, old))

    def release(self) -> None:
        self.released = True
        self.device.release(*filter(None, (self.texture, self._upright)))

    def _keep(self, pixels: Array) -> None:
        self.texture = self._upload(premultiply(pixels))
        self._pixels = pixels.copy()
        self._upright = None

    def _upload(self, pixels: Array) -> moderngl.Texture:
        size = pixels.shape[1], pixels.shape[0]
        self.device.check_size("the texture", size)
        return self.device.texture(size, pixels, repeat=self._repeat, smooth=self._smooth)
