"""A small Build game's files: a MAP, and the textures of assets/sectors as PALETTE.DAT and TILES000.ART."""

import struct
from functools import partial
from pathlib import Path

import numpy as np
from paint import Array
from PIL import Image

from renderer.sectors import Builder

TEXTURES = "bricks", "slabs", "tiles", "rust", "plates", "sky"
BRICKS, SLABS, TILES, RUST, PLATES, SKY = range(len(TEXTURES))
SHADES = 32


def square(left: int, top: int, side: int) -> list[tuple[int, int]]:
    return [(left, top), (left + side, top), (left + side, top + side), (left, top + side)]


def save_map(path: Path) -> None:
    b = Builder()
    yard = square(2560, 2560, 5120)
    along = range(2048, 8192, 1408)
    pillars = {(x, y) for step in along for x, y in ((step, 2048), (step, 7680), (2048, step), (7680, step))}
    holes = [yard, *(square(x + 64, y + 64, 384) for x, y in sorted(pillars))]
    b.room(
        square(0, 0, 10240),
        holes=holes,
        ceiling=1536,
        wall_image=BRICKS,
        floor_image=TILES,
        ceiling_image=SLABS,
        shade=6,
    )
    outdoors = partial(b.room, ceiling=2816, sky=True, ceiling_image=SKY, wall_image=RUST, floor_image=PLATES)
    outdoors(yard, holes=[square(4096, 4096, 2048)], floor=-128, wall_image=BRICKS, floor_image=SLABS)
    outdoors(square(4096, 4096, 2048), holes=[square(4736, 4736, 768)], floor=96)
    outdoors(square(4736, 4736, 768), floor=1100)
    b.build((900, 3000), angle=22).save(path)


def save_art(folder: Path) -> None:
    """Reduce the textures to one palette, and write it and them in Build's formats."""
    pictures = [np.array(Image.open(folder.parent / f"sectors/{name}.png").convert("RGB")) for name in TEXTURES]
    pixels = np.concatenate([picture.reshape(-1, 1, 3) for picture in pictures])
    dimmed = np.concatenate([pixels * share for share in (1, 0.7, 0.4)]).astype(np.uint8)
    colors = np.reshape(Image.fromarray(dimmed).quantize(255).getpalette() or [], (-1, 3))[:255]

    def nearest(wanted: Array) -> bytes:
        """The palette's closest index to each colour."""
        # The squared distance, less a term that is the same for every index.
        distances = (colors**2).sum(axis=1) - 2.0 * wanted @ colors.T
        return bytes(distances.argmin(axis=-1).astype(np.uint8).tobytes())

    palette = np.resize(colors, (256, 3))
    six_bit_palette = (palette // 4).astype(np.uint8).tobytes()
    shades = palette * np.linspace(1, 0, SHADES)[:, None, None]
    blends = (palette[:, None] + palette) / 2
    (folder / "PALETTE.DAT").write_bytes(
        six_bit_palette + struct.pack("<h", SHADES) + nearest(shades) + nearest(blends)
    )

    count = len(pictures)
    sizes = np.array([picture.shape[1::-1] for picture in pictures], "<i2").T
    header = struct.pack("<4i", 1, count, 0, count - 1) + sizes.tobytes() + bytes(4 * count)
    by_columns = b"".join(nearest(picture.swapaxes(0, 1)) for picture in pictures)
    (folder / "TILES000.ART").write_bytes(header + by_columns)


def save_all(folder: Path) -> None:
    save_map(folder / "cloister.map")
    save_art(folder)
