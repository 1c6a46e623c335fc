"""The rooms in which liquids are shown. Each is two pictures: what is behind the liquid, and what is in front."""

from pathlib import Path

import backdrops
import numpy as np
import tiles
from paint import Array, Picture
from tiles import SIZE


class Hall:
    """Masonry in the `solid` cells, before a wall that is tiled from row `wet_from` down."""

    def __init__(self, solid: Array, wet_from: int) -> None:
        rows, columns = solid.shape
        self.back = Picture(columns * SIZE, rows * SIZE)
        self.wall = Picture(columns * SIZE, rows * SIZE)
        self.front = Picture(columns * SIZE, rows * SIZE)
        padded = np.pad(solid, 1, mode="edge")
        variants = np.random.default_rng(2).integers(0, 6, solid.shape).tolist()
        for y, x in np.ndindex(solid.shape):
            self.wall.paste(tiles.wall(variants[y][x], y >= wet_from), x * SIZE, y * SIZE)
            if solid[y, x]:
                self.front.paste(tiles.ground(padded[y : y + 3, x : x + 3], variants[y][x] % 4), x * SIZE, y * SIZE)

    def outside(self, shift: int) -> None:
        """Paint what the windows show, `shift` pixels down."""
        for left in 0, backdrops.WIDTH:
            self.back.paste(backdrops.cavern(), left, shift)
            self.back.paste(backdrops.towers(), left, shift + 10)

    def window(self, x: int, y: int, columns: int, rows: int) -> None:
        frame, opening = tiles.window(columns, rows)
        self.wall.pixels[y : y + rows * SIZE, x : x + columns * SIZE][opening] = 0
        self.wall.paste(frame, x, y)

    def spout(self, x: int, y: int, width: int) -> None:
        self.front.box(x - width // 2 - 1, y - 2, width + 2, 7, "k")
        self.front.box(x - width // 2, y - 1, width, 5, "S")
        self.front.box(x - width // 2, y - 1, width, 1, "L")

    def save(self, folder: Path, name: str, *, box: tuple[int, int, int, int]) -> None:
        """Write the part in `box` of both pictures."""
        self.back.paste(self.wall).crop(*box).save(folder / f"{name}_back.png")
        self.front.crop(*box).save(folder / f"{name}_front.png")


def tanks() -> Hall:
    """Five of them, for the liquids demo."""
    row, column = np.indices((23, 41))
    hall = Hall((row < 2) | (row >= 21) | ((row >= 14) & (column % 8 == 0)), wet_from=15)
    hall.outside(-60)
    for tank in range(5):
        left = (tank * 8 + 1) * SIZE
        hall.window(left + 40, 7 * SIZE - 4, columns=4, rows=8)
        hall.wall.paste(tiles.vines(tank), left + 88, 2 * SIZE)
        hall.wall.paste(tiles.weed(tank / 5), left + 8 + tank * 17, 20 * SIZE)
        hall.front.paste(tiles.pipe(3, upright=True), left + 13, 2 * SIZE)
        hall.spout(left + 20, 80, width=15)
    return hall


def basin() -> Hall:
    """The lab's."""
    row, column = np.indices((17, 30))
    steps = ((column < 6) & (row >= 10)) | ((column < 8) & (row >= 14)) | ((column > 24) & (row >= 15))
    hall = Hall((row < 1) | (row >= 16) | (column == 29) | steps, wet_from=11)
    hall.outside(-112)
    hall.window(112, 44, columns=10, rows=8)
    hall.window(304, 60, columns=4, rows=7)
    for piece, x, y in [
        (tiles.pipe(15, upright=True), 280, 16), (tiles.pipe(15, upright=True), 436, 16), (tiles.shelf(4), 12, 108),
        (tiles.console(), 8, 128), (tiles.console(), 318, 224), (tiles.vines(0), 104, 16), (tiles.vines(1), 250, 16),
        (tiles.vines(2), 348, 16), *((tiles.weed(x / 9), x, 240) for x in (140, 152, 215, 296, 372)),
    ]:  # fmt: skip
        hall.wall.paste(piece, x, y)
    hall.spout(400, 18, width=27)
    return hall


def save_all(folder: Path) -> None:
    tanks().save(folder, "tanks", box=(8, 0, 640, 360))
    basin().save(folder, "basin", box=(0, 0, 480, 270))
