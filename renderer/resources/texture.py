"""Pictures and tables of numbers for shaders to sample."""

import numpy as np

from renderer.base import checks
from renderer.base.checks import FLOAT32_MAX, Array, Point
from renderer.base.errors import ArgumentError
from renderer.formats.images import ImageSource, check_size, read_pixels
from renderer.gpu.sampler import Sampler
from renderer.resources.resource import Resource


class Texture(Resource):
    """A picture for a shader's `sampler2D`. Made by `Renderer.load_texture`."""

    __slots__ = ("_sampler",)

    def __init__(self, sampler: Sampler, name: str) -> None:
        super().__init__(sampler.device, name)
        self._sampler = sampler
        self._on_release(sampler.release)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in pixels."""
        return self._sampler.texture.size

    def write(self, pixels: ImageSource, position: Point = (0, 0)) -> None:
        """Replace some or all of it, from `position` right and down, with values of the kind that it holds."""
        self._activate()
        sampler = self._sampler
        texels = read_texels(pixels, data=sampler.is_data)
        if (texels.dtype == np.float32) != sampler.is_float:
            raise ArgumentError(f"{self.name} holds {'floats' if sampler.is_float else 'uint8'}, so write those to it")
        x, y = checks.point("position", position)
        height, width = texels.shape[:2]
        if x % 1 or y % 1 or not (0 <= x <= self.size[0] - width and 0 <= y <= self.size[1] - height):
            raise ArgumentError(
                f"{width}x{height} at the position ({x:g}, {y:g}) is not whole pixels inside {self.name}, "
                f"which is {self.size[0]}x{self.size[1]}"
            )
        sampler.write(texels, int(x), int(y))

    def _texture_source(self) -> Sampler:
        return self._sampler


def read_texels(source: ImageSource, *, data: bool) -> Array:
    """Four channels of uint8 or float32. Data of one channel is grey, and of two is red and green; alpha is then 1."""
    if not isinstance(source, np.ndarray):
        return read_pixels(source)
    is_float = source.dtype.kind == "f"
    if is_float and not data:
        raise ArgumentError(f"a picture's array must be uint8, not {source.dtype}; for floats, give data=True")
    if not data:
        return read_pixels(source)
    channels = source[..., None] if source.ndim == 2 else source
    if not (is_float or source.dtype == np.uint8) or channels.ndim != 3 or not 1 <= channels.shape[2] <= 4:
        raise ArgumentError(
            f"data must be uint8 or floats, in shape (H, W) or (H, W, 1 to 4), not {source.dtype} {source.shape}"
        )
    height, width, count = channels.shape
    check_size("the array", width, height)
    if is_float and not (np.abs(channels) <= np.float64(FLOAT32_MAX)).all():
        raise ArgumentError("data must be finite, and this has NaN or too large a number")
    texels = np.zeros((height, width, 4), np.float32 if is_float else np.uint8)
    texels[..., 3] = 1 if is_float else 255
    texels[..., : 3 if count == 1 else count] = channels
    return texels
