"""A long array that shaders can index. GL 3.3 has no storage buffers, so it is a texture read row by row."""

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.gpu.device import Device


class DataTexture:
    def __init__(self, device: Device, width: int, dtype: str) -> None:
        self._device = device
        self._width = width
        self._dtype = dtype
        self._row_bytes = width * 4 * int(dtype[1])
        self.texture: moderngl.Texture = device.texture((width, 1), dtype=dtype)

    def fit(self, array: Array) -> bool:
        """Make room for the array. True if that lost what it held."""
        rows = -(-array.nbytes // self._row_bytes)
        if rows <= self.texture.height:
            return False
        if rows > self._device.max_size:
            raise ArgumentError(f"{array.nbytes >> 20} MiB of geometry is too much for one texture")
        larger = self._device.texture((self._width, min(rows + rows // 2, self._device.max_size)), dtype=self._dtype)
        self.release()
        self.texture = larger
        return True

    def write(self, array: Array, first_row: int = 0, stop_row: int | None = None) -> int:
        """Upload those rows of the array, and return their size in bytes."""
        data = array.reshape(-1).view(np.uint8)[first_row * self._row_bytes : stop_row and stop_row * self._row_bytes]
        if short := -len(data) % self._row_bytes:
            data = np.concatenate([data, np.zeros(short, np.uint8)])
        if len(data):
            self.texture.write(data, viewport=(0, first_row, self._width, len(data) // self._row_bytes))
        return len(data)

    def replace(self, array: Array) -> int:
        """Upload all of a new array, and return its size in bytes."""
        self.fit(array)
        return self.write(array)

    def release(self) -> None:
        self._device.release(self.texture)
