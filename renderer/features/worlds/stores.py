"""A world's geometry on the GPU. Of its surfaces and triangles, only what has changed is sent again."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from renderer.base.checks import Array
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import Device
from renderer.sectors.geometry import BLOCK, Geometry

SURFACE_TEXELS = 5
TRIANGLE_TEXELS = 2


class GeometryStore:
    """A world's surfaces and triangles, in textures that have a row for each block of them."""

    def __init__(self, device: Device) -> None:
        self.surfaces = DataTexture(device, BLOCK * SURFACE_TEXELS, "f4")
        self.triangles = DataTexture(device, BLOCK * TRIANGLE_TEXELS, "f4")
        self._version = 0

    def catch_up(self, geometry: Geometry) -> int:
        """Upload the blocks that have changed since the last call, and return how many bytes that took."""
        if geometry.version == self._version:
            return 0
        triangles = geometry.triangles[: geometry.triangle_count].astype(np.complex64)
        sent = self._upload(self.surfaces, geometry.surfaces, enumerate(geometry.surface_versions.tolist()))
        sent += self._upload(self.triangles, triangles, geometry.triangle_versions.items())
        self._version = geometry.version
        return sent

    def release(self) -> None:
        """Free its textures."""
        self.surfaces.release()
        self.triangles.release()

    def _upload(self, texture: DataTexture, array: Array, row_versions: Iterable[tuple[int, int]]) -> int:
        was_emptied = texture.fit(array)
        if was_emptied:
            return texture.write(array)
        return sum(texture.write(array, row, row + 1) for row, version in row_versions if version > self._version)


class EyeStore:
    """What one eye sees in a frame. Each has its own, since a write among the draws would wait for them."""

    def __init__(self, device: Device) -> None:
        self.spans = DataTexture(device, 1024, "u4")
        self.sprites = DataTexture(device, 256, "i4")
        self._device = device

    @cached_property
    def for_models(self) -> dict[str, DataTexture]:
        """The lists that model.vert and model.frag read, by the names of their samplers."""
        device = self._device
        return {
            "copies": DataTexture(device, 4096, "f4"),
            "parts": DataTexture(device, 512, "u4"),
            "rooms": DataTexture(device, 1024, "f4"),
            "corridors": DataTexture(device, 1024, "f4"),
        }
