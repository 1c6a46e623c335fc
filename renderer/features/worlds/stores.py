"""A world's data on the GPU. Of its surfaces, triangles and art, only what has changed is sent again."""

import numpy as np
from PIL import Image

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.formats.build.art import MAX_TILES
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import Device
from renderer.sectors.art import Art
from renderer.sectors.geometry import BLOCK, Geometry

SURFACE_TEXELS, TRIANGLE_TEXELS = 5, 2
_ART_WIDTH = 4096


class GeometryStore:
    def __init__(self, device: Device) -> None:
        self.surfaces = DataTexture(device, BLOCK * SURFACE_TEXELS, "f4")
        self.triangles = DataTexture(device, BLOCK * TRIANGLE_TEXELS, "f4")
        self._version = 0

    def catch_up(self, geometry: Geometry) -> int:
        """Returns the bytes sent."""
        if geometry.version == self._version:
            return 0
        sent = 0
        for texture, array, versions in (
            (self.surfaces, geometry.surfaces, dict(enumerate(geometry.surface_versions.tolist()))),
            (
                self.triangles,
                geometry.triangles[: geometry.triangle_count].astype(np.complex64),
                geometry.triangle_versions,
            ),
        ):
            if texture.fit(array):
                sent += texture.write(array)
            else:
                sent += sum(
                    texture.write(array, row, row + 1) for row, version in versions.items() if version > self._version
                )
        self._version = geometry.version
        return sent

    def release(self) -> None:
        self.surfaces.release()
        self.triangles.release()


class SightStore:
    """What one eye sees in a frame. Each has its own, since a write among the draws would wait for them."""

    def __init__(self, device: Device) -> None:
        self.spans, self.sprites = DataTexture(device, 1024, "u4"), DataTexture(device, 256, "i4")


class ArtStore:
    """Tiles end to end, column after column as the engine has them, each added when it is first seen.

    Indexed art is one run of palette indices for each tile. True colour is a chain of ever smaller copies.
    """

    def __init__(self, device: Device, art: Art, indexed: bool) -> None:
        self._device, self.indexed = device, indexed
        self.texels = DataTexture(device, _ART_WIDTH, "f1")
        self._data: Array = np.zeros(_ART_WIDTH, "<u4")
        self._used = 0
        self._starts, self._sizes = np.zeros(MAX_TILES, np.int64), np.zeros((MAX_TILES, 2), np.int64)
        # One row of colours, then the blend table, then the shade table.
        tables = np.zeros((1, 256, 4), np.uint8)
        if art.palette is not None:
            lookups = np.vstack([art.palette.blends, art.palette.shades])[..., None].repeat(4, axis=2)
            tables = np.vstack([np.pad(art.palette.colors, ((0, 0), (0, 1)))[None], lookups])
        self.tables = device.texture((256, len(tables)), tables)

    def find(self, art: Art, tiles: Array) -> tuple[Array, Array]:
        """The sizes of these tiles, and where they start."""
        sizes = art.sizes.take(tiles, axis=0)
        if (stale := self._sizes.take(tiles, axis=0) != sizes).any():  # an empty tile never is
            self._add(art, tiles[stale.any(axis=1)])
        return sizes, self._starts[tiles]

    def _add(self, art: Art, tiles: Array) -> None:
        first_row = self._used // _ART_WIDTH
        for tile in np.unique(tiles).tolist():
            texels = art.indices(tile) if self.indexed else _chain(art.colors(tile))
            self._starts[tile], self._sizes[tile], self._used = self._used, art.sizes[tile], self._used + len(texels)
            if self._used > len(self._data):
                self._data = grown(self._data, self._starts[tile], self._used)
            self._data[self._starts[tile] : self._used] = texels
        used = self._data[: self._used]
        self.texels.write(used, 0 if self.texels.fit(used) else first_row)

    def release(self) -> None:
        self.texels.release()
        self._device.release(self.tables)


def _chain(pixels: Array) -> Array:
    columns = np.ascontiguousarray(pixels.transpose(1, 0, 2))
    levels = [Image.frombuffer("RGBa", columns.shape[1::-1], columns.tobytes(), "raw", "RGBa", 0, 1)]
    while levels[-1].size != (1, 1):
        levels.append(
            levels[-1].resize((max(levels[-1].width // 2, 1), max(levels[-1].height // 2, 1)), Image.Resampling.BOX)
        )
    return np.frombuffer(b"".join(level.tobytes() for level in levels), "<u4")
