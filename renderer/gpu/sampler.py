"""What a user's `sampler2D` can read."""

from abc import ABC, abstractmethod

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.formats.images import premultiply
from renderer.gpu.device import Device
from renderer.gpu.program import Programs, Shaders
from renderer.gpu.render_state import REPLACE
from renderer.gpu.target import Target

_MOVE = Shaders("engine/whole_target.vert", "states/move.frag")


class TextureSource(ABC):
    """A picture, a canvas or a state."""

    released = False
    placement = (0.0, 0.0, 1.0)  # for state.glsl: its top left in the world, and the side of a texel

    @abstractmethod
    def refresh(self, *, upright: bool) -> None:
        """Make ready for `texture_for`. This may draw, so it cannot be called while a frame is being drawn."""

    @abstractmethod
    def texture_for(self, *, upright: bool) -> moderngl.Texture:
        """Its top row is first, unless it is `upright`, as a Shadertoy expects."""


class Sampler(TextureSource):
    """Pixels from an array, of uint8 or float32. They are premultiplied, unless they are `data`."""

    def __init__(
        self, device: Device, pixels: Array, *, repeat: bool, smooth: bool, data: bool = False, mipmaps: bool = False
    ) -> None:
        self.device = device
        self.is_data = data
        self._repeat = repeat
        self._smooth = smooth
        self._mipmaps = mipmaps
        self._upright: moderngl.Texture | None = None
        self._keep(pixels)

    @property
    def is_float(self) -> bool:
        return bool(self._pixels.dtype == np.float32)

    def refresh(self, *, upright: bool) -> None:
        """A Shadertoy gets straight alpha too, since the picture may be noise or data."""
        if upright and self._upright is None:
            self._upright = self._upload(self._pixels[::-1].copy())

    def texture_for(self, *, upright: bool) -> moderngl.Texture:
        return self._upright if upright and self._upright else self.texture

    def replace(self, pixels: Array) -> None:
        old = self.texture, self._upright
        self._keep(pixels)
        self.device.release(*filter(None, old))

    def write(self, pixels: Array, x: int, y: int) -> None:
        height, width = pixels.shape[:2]
        self._pixels[y : y + height, x : x + width] = pixels
        self.texture.write(self._stored(pixels), viewport=(x, y, width, height))
        self._finish(self.texture)
        if self._upright:
            self._upright.write(pixels[::-1].copy(), viewport=(x, len(self._pixels) - y - height, width, height))
            self._finish(self._upright)

    def release(self) -> None:
        self.released = True
        self.device.release(*filter(None, (self.texture, self._upright)))

    def _stored(self, pixels: Array) -> Array:
        return np.ascontiguousarray(pixels) if self.is_data else premultiply(pixels)

    def _keep(self, pixels: Array) -> None:
        self.texture = self._upload(self._stored(pixels))
        self._pixels = pixels.copy()
        self._upright = None

    def _upload(self, pixels: Array) -> moderngl.Texture:
        size = pixels.shape[1], pixels.shape[0]
        self.device.check_size("the texture", size)
        texture = self.device.texture(size, pixels, dtype=f"f{pixels.itemsize}", repeat=self._repeat)
        self._finish(texture)
        return texture

    def _finish(self, texture: moderngl.Texture) -> None:
        set_filter(texture, smooth=self._smooth, mipmaps=self._mipmaps)


class DrawnSource(TextureSource):
    """One whose texels are only on the GPU. Its upright form is a copy, made when they have changed."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self._upright: Target | None = None
        self._is_upright_stale = True

    @property
    @abstractmethod
    def target(self) -> Target:
        """Where its texels are now."""

    def refresh(self, *, upright: bool) -> None:
        if upright and self._is_upright_stale:
            source = self.target
            self._upright = fitted(self._upright, self.device, source.size, source.texture.dtype)
            self._upright.texture.filter = source.texture.filter
            move_texels(self.device, source, self._upright, flip=True)
            self._is_upright_stale = False

    def texture_for(self, *, upright: bool) -> moderngl.Texture:
        return (self._upright if upright and self._upright else self.target).texture

    def release(self) -> None:
        self.released = True
        if self._upright:
            self._upright.release()


def set_filter(texture: moderngl.Texture, *, smooth: bool, mipmaps: bool) -> None:
    """With `mipmaps`, this also makes them from the texels as they are now."""
    near = moderngl.LINEAR if smooth else moderngl.NEAREST
    if mipmaps:
        texture.build_mipmaps()
    texture.filter = (moderngl.LINEAR_MIPMAP_LINEAR if mipmaps else near, near)


def fitted(old: Target | None, device: Device, size: tuple[int, int], dtype: str) -> Target:
    """The old target if it has that size, and otherwise a new one in its place."""
    if old and old.size == size:
        return old
    new = Target(device, size, dtypes=(dtype,))
    if old:
        old.release()
    return new


def move_texels(
    device: Device, source: Target, destination: Target, *, offset: tuple[int, int] = (0, 0), flip: bool = False
) -> None:
    """Fill the destination from `offset` in the source. What lies outside the source is zero."""
    program = device.shared(Programs).get(_MOVE)
    with device.drawing_to(destination.framebuffer):
        device.apply(REPLACE, destination.framebuffer)
        program.use_textures({"source": source.texture})
        program.update(offset=offset, flip=flip)
        program.draw()
