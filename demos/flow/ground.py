"""Ground that can be dug and built: a terrain, and a picture that follows its cells."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

import renderer as rn
from renderer.play import Terrain

TILE = 4
AIR, SOIL, STONE = range(3)

_ART = rn.ASSETS / "liquids"
_LIGHT_BY_SHADE = np.linspace(1.7, 0.42, 16, dtype=np.float32).clip(max=1.35)


class Ground:
    """Liquid feels a change to `terrain.cells` by itself. The picture is made again when they differ."""

    def __init__(self, r: rn.Renderer, depth: float) -> None:
        self._first_cells = np.where(_pixels("cave_shape.png")[..., 3] > 0, SOIL, AIR).astype(np.uint8)
        self.terrain = Terrain(self._first_cells.copy(), TILE)
        self._soil = _pixels("cave_soil.png")
        self._stone = _pixels("cave_stone.png")
        self._depth = depth
        self._image = r.load_image(self._picture())
        self._pictured = self._first_cells

    def reset(self) -> None:
        self.terrain.cells[:] = self._first_cells

    def paint(self, position: complex, radius: float, tile: int) -> None:
        """Set the cells in a circle, apart from the cave's outer wall."""
        cells = self.terrain.cells[:-2, 1:-1]
        row, column = np.indices(cells.shape)
        cells[np.abs((column + 1.5 + 1j * (row + 0.5)) * TILE - position) < radius] = tile

    def update(self) -> None:
        if not np.array_equal(self._pictured, self.terrain.cells):
            self._pictured = self.terrain.cells.copy()
            self._image.write(self._picture())

    def render(self, f: rn.Frame) -> None:
        f.sprite(self._image, (0, 0), depth=self._depth)

    def _picture(self) -> NDArray[np.uint8]:
        """It is rounded, and bulges enough to cover its tiles' corners. It is lit from above, and darker inside."""
        cells = self.terrain.cells
        solid = self._smoothed(cells != AIR)
        is_ground = solid > 56
        is_stone = self._smoothed(cells == STONE) > solid // 2
        is_rim = ~np.vstack([is_ground[:2], is_ground[:-2]])
        shade = np.where(is_rim, 0, self._smoothed(cells != AIR, blur=2.2) // 16)
        colors = np.where(is_stone[..., None], self._stone, self._soil)
        pixels: NDArray[np.uint8] = np.minimum(colors * _LIGHT_BY_SHADE[shade][..., None], 255).astype(np.uint8)
        pixels[..., 3] = is_ground * 255
        return pixels

    def _smoothed(self, chosen: NDArray[np.bool], blur: float = 0) -> NDArray[np.uint8]:
        """From 0 to 255 for each pixel."""
        tiles = Image.fromarray(chosen.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(blur))
        pixels = tiles.resize((tiles.width * TILE, tiles.height * TILE), Image.Resampling.BILINEAR)
        return np.asarray(pixels)[: len(self._soil)]


def _pixels(name: str) -> NDArray[np.uint8]:
    with Image.open(_ART / name) as image:
        return np.asarray(image.convert("RGBA"))
