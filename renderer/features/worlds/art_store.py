"""A world's pictures on the GPU. Each is sent when it is first seen, and again if it has changed."""

from functools import cached_property

import moderngl
import numpy as np
from PIL import Image as Pillow

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.formats.build.art import MAX_TILES
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import Device
from renderer.resources.image import Image
from renderer.sectors.art import HOLE, Art

_ART_WIDTH = 4096
_LEVELS = 64  # of each channel of a palette's colours


class ArtStore:
    """Pictures end to end, column after column as the engine has them.

    Indexed art is one run of palette indices for each. True colour is a chain of ever smaller copies.

    A tile has a picture for each lookup that it is seen with, so shaders know nothing of `pal`; and if it stands for a
    sky of several tiles, one more of each that has them side by side. A picture's key is
    `(lookup * 2 + is_whole_sky) * MAX_TILES + tile`, where lookup 0 is none.
    """

    def __init__(self, device: Device, art: Art, indexed: bool) -> None:
        self._device = device
        self._palette = art.palette
        self.indexed = indexed
        self.texels = DataTexture(device, _ART_WIDTH, "f1")
        self._data: Array = np.zeros(_ART_WIDTH, "<u4")
        tables = _palette_tables(art)
        self.tables = device.texture((256, len(tables)), tables)
        self._start_empty(art)

    def find(
        self, art: Art, tiles: Array, *, pals: Array | None = None, whole_skies: Array | None = None
    ) -> tuple[Array, Array]:
        """The sizes of these tiles' pictures, and where they start in `texels`. Any that are missing are uploaded.

        `whole_skies` are the places in `tiles` of those that stand for a sky of several.
        """
        if self._version != art.version:
            self._start_empty(art)
        sizes = art.sizes.take(tiles, axis=0)
        keys = tiles if pals is None else tiles + self._lookup_of_pal[pals] * 2 * MAX_TILES
        if whole_skies is not None:
            keys = keys.copy()
            keys[whole_skies] += MAX_TILES
            for tile in np.unique(tiles[whole_skies]).tolist():
                sizes[whole_skies[tiles[whole_skies] == tile]] = art.sky_size(art.skies[tile])
        if self._live_states:
            self._refresh(art, keys)
        missing = self._sizes.take(keys, axis=0) != sizes  # an empty tile never is
        if missing.any():
            missing = missing.any(axis=1)
            self._add(art, keys[missing], sizes[missing])
        return sizes, self._starts[keys]

    @cached_property
    def indices_of_colors(self) -> moderngl.Texture:
        """The palette backwards: for each colour of 6 bits a channel, its index if it has one."""
        assert self._palette
        table = np.zeros((_LEVELS, _LEVELS, _LEVELS, 4), np.uint8)
        red, green, blue = self._palette.colors[::-1].T // 4
        table[red, green, blue, 0] = np.arange(HOLE, -1, -1)  # of equal colours, the first is written last
        return self._device.texture((512, 512), table)

    def release(self) -> None:
        """Free its textures."""
        self.texels.release()
        self._device.release(self.tables)
        if "indices_of_colors" in vars(self):
            self._device.release(self.indices_of_colors)

    def _start_empty(self, art: Art) -> None:
        self._version = art.version
        self._used = 0
        self._pals = [None, *art.lookups]  # by lookup
        self._lookup_of_pal = np.zeros(256, np.int64)
        self._lookup_of_pal[list(art.lookups)] = np.arange(1, len(self._pals))
        key_count = len(self._pals) * 2 * MAX_TILES
        self._starts = np.zeros(key_count, np.uint32)
        self._sizes = np.zeros((key_count, 2), np.uint16)  # 0 for a picture that has not been added
        self._live_states: dict[int, list[object]] = {}  # by key, for the pictures that may change

    def _add(self, art: Art, keys: Array, sizes: Array) -> None:
        first_new_row = self._used // _ART_WIDTH
        try:
            for key, size in dict(zip(keys.tolist(), sizes.tolist(), strict=True)).items():
                state = self._live_state(art, key)
                texels = self._texels(art, key)
                start = self._used
                stop = start + len(texels)
                if stop > len(self._data):
                    self._data = grown(self._data, start, stop)
                self._data[start:stop] = texels
                self._starts[key] = start
                self._sizes[key] = size
                self._used = stop
                if state:
                    self._live_states[key] = state
        finally:  # if one image is refused, those before it count as added
            used = self._data[: self._used]
            was_emptied = self.texels.fit(used)
            self._device.other_uploads += self.texels.write(used, 0 if was_emptied else first_new_row)

    def _refresh(self, art: Art, keys: Array) -> None:
        """Copy again those of these pictures whose images have been written to."""
        for key in self._live_states.keys() & keys.tolist():
            state = self._live_state(art, key)
            if state != self._live_states[key]:
                texels = self._texels(art, key)
                start = int(self._starts[key])
                stop = start + len(texels)
                self._data[start:stop] = texels
                rows = start // _ART_WIDTH, (stop - 1) // _ART_WIDTH + 1
                self._device.other_uploads += self.texels.write(self._data[: self._used], *rows)
                self._live_states[key] = state

    def _live_state(self, art: Art, key: int) -> list[object]:
        """Something that differs once an image of this picture has changed. It is empty if none can."""
        state: list[object] = []
        for tile in _tiles_of(art, key):
            image = art.live.get(art.front_of(tile))
            if image is not None:
                Image._check(image, self._device)
                assert isinstance(image, Image)
                state.append(image._version)
        return state

    def _texels(self, art: Art, key: int) -> Array:
        pal = self._pals[key // MAX_TILES // 2]
        tiles = _tiles_of(art, key)
        if not self.indexed:
            return _mipmaps(np.hstack([art.colors(tile, pal) for tile in tiles]))
        *earlier, last = (art.indices(tile, pal) for tile in tiles)
        return np.concatenate([*(indices[: art.sizes[tiles[0]].prod()] for indices in earlier), last])


def _tiles_of(art: Art, key: int) -> tuple[int, ...]:
    """The tiles that lie side by side in a picture."""
    variant, tile = divmod(key, MAX_TILES)
    return art.skies[tile] if variant % 2 else (tile,)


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
    level = Pillow.frombuffer("RGBa", columns.shape[1::-1], columns.tobytes(), "raw", "RGBa", 0, 1)
    levels = [level.tobytes()]
    while level.size != (1, 1):
        half_size = max(level.width // 2, 1), max(level.height // 2, 1)
        level = level.resize(half_size, Pillow.Resampling.BOX)
        levels.append(level.tobytes())
    return np.frombuffer(b"".join(levels), "<u4")
