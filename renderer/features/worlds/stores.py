"""A world's data on the GPU. Of its surfaces, triangles and art, only what has changed is sent again."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.formats.build.art import MAX_TILES
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import Device
from renderer.sectors.art import Art
from renderer.sectors.geometry import BLOCK, Geometry

SURFACE_TEXELS = 5
TRIANGLE_TEXELS = 2
_ART_WIDTH = 4096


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


class ArtStore:
    """Tiles end to end, column after column as the engine has them, each added when it is first seen.

    Indexed art is one run of palette indices for each tile. True colour is a chain of ever smaller copies.
    """

    def __init__(self, device: Device, art: Art, indexed: bool) -> None:
        self._device = device
        self.indexed = indexed
        self.texels = DataTexture(device, _ART_WIDTH, "f1")
        self._data: Array = np.zeros(_ART_WIDTH, "<u4")
        self._used = 0
        self._starts = np.zeros(MAX_TILES, np.int64)
        self._sizes = np.zeros((MAX_TILES, 2), np.int64)  # 0 for a tile that has not been added
        tables = _palette_tables(art)
        self.tables = device.texture((256, len(tables)), tables)

    def find(self, art: Art, tiles: Array) -> tuple[Array, Array]:
        """The sizes of these tiles, and where they start in `texels`. Any that are missing are uploaded."""
        sizes = art.sizes.take(tiles, axis=0)
        missing = self._sizes.take(tiles, axis=0) != sizes  # an empty tile never is
        if missing.any():
            self._add(art, tiles[missing.any(axis=1)])
        return sizes, self._starts[tiles]

    def release(self) -> None:
        """Free its textures."""
        self.texels.release()
        self._device.release(self.tables)

    def _add(self, art: Art, tiles: Array) -> None:
        first_new_row = self._used // _ART_WIDTH
        for tile in np.unique(tiles).tolist():
            texels = art.indices(tile) if self.indexed else _mipmaps(art.colors(tile))
            start = self._used
            stop = start + len(texels)
            if stop > len(self._data):
                self._data = grown(self._data, start, stop)
            self._data[start:stop] = texels
            self._starts[tile] = start
            self._sizes[tile] = art.sizes[tile]
            self._used = stop
        used = self._data[: self._used]
        was_emptied = self.texels.fit(used)
        self.texels.write(used, 0 if was_emptied else first_new_row)


def _palette_tables(art: Art) -> Array:
    """The pixels of a texture that has one row of colours, then the blend table, then the shade table."""
    if art.palette is None:
        return np.zeros((1, 256, 4), np.uint8)
    colors = np.pad(art.palette.colors, ((0, 0), (0, 1)))
    lookups = np.vstack([art.palette.blends, art.palette.shades])[..., None].repeat(4, axis=2)
    return np.vstack([colors[None], lookups])


def _mipmaps(pixels: Array) -> Array:
    """A tile's texels column by column, followed by those of copies half as large, down to one texel."""
    columns = np.ascontiguousarray(pixels.transpose(1, 0, 2))
    level = Image.frombuffer("RGBa", columns.shape[1::-1], columns.tobytes(), "raw", "RGBa", 0, 1)
    levels = [level.tobytes()]
    while level.size != (1, 1):
        half_size = max(level.width // 2, 1), max(level.height // 2, 1)
        level = level.resize(half_size, Image.Resampling.BOX)
        levels.append(level.tobytes())
    return np.frombuffer(b"".join(levels), "<u4")
