"""The sample level that the docs and tests load, written as a Tiled map with its tileset."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import backdrops
import numpy as np
import tiles
from paint import Array, Picture, sheet
from tiled import add_cells, add_object, element, new_map, save, save_map
from tiles import SIZE

COLUMNS = 104
ROWS = 24
SHEET_COLUMNS = 16

# In cells: left, top, width, height.
SOLID = [
    (0, 0, 104, 6), (0, 0, 1, 24), (103, 0, 1, 24), (0, 22, 104, 2), (0, 6, 11, 2), (0, 8, 3, 1), (25, 6, 7, 2),
    (0, 17, 10, 5), (10, 20, 2, 2), (17, 21, 3, 1), (23, 20, 2, 2), (25, 17, 14, 5), (31, 15, 8, 2), (39, 12, 9, 10),
    (48, 21, 4, 1), (63, 12, 7, 10), (70, 19, 2, 3), (78, 6, 3, 11), (85, 20, 4, 2), (89, 15, 14, 7), (93, 6, 10, 3),
]  # fmt: skip
POOLS = [(10, 17, 15, 5), (48, 17, 15, 5), (70, 15, 19, 7)]
CATWALKS = [(12, 14, 4), (35, 12, 3), (48, 15, 2), (61, 15, 2)]
WINDOWS = [(11, 8, 14, 8), (32, 7, 6, 7), (49, 7, 13, 9), (70, 7, 6, 7), (83, 7, 8, 7)]
SHELVES = [(2, 14, 6), (4, 11, 4), (26, 13, 4), (64, 9, 4), (91, 12, 5)]
PIPES = [(9, 8, 9, True), (30, 8, 9, True), (38, 6, 10, False), (68, 6, 6, True), (97, 9, 6, True)]
LAMPS = [(5, 8), (27, 8), (41, 6), (66, 6), (93, 9)]
VINES = [(11, 6), (12, 6), (20, 6), (25, 8), (33, 6), (50, 6), (57, 6), (72, 6), (77, 6), (81, 6), (92, 6)]
WEEDS = [(11, 19), (14, 21), (18, 20), (21, 21), (23, 19), (53, 21), (58, 21), (74, 21), (79, 21), (83, 21), (86, 19)]

# Class, then left, top, width and height in cells, then properties.
Placement = tuple[str, float, float, float, float, Mapping[str, object]]
OBJECTS: list[Placement] = [
    ("start", 4.5, 17, 0, 0, {}),
    ("checkpoint", 39, 6, 2, 6, {}),
    ("exit", 99.5, 12, 1, 3, {}),
    *(("pool", x, y + 0.375, width, height - 0.375, {}) for x, y, width, height in POOLS),
    *(("lamp", x + 0.5, y + 1.7, 0, 0, {}) for x, y in LAMPS),
    *(
        ("jar", x, y, 0, 0, {"specimen": specimen, "liquid": liquid})
        for x, y, specimen, liquid in [
            (3, 14, 0, "water"), (4.7, 14, 1, "acid"), (6.9, 11, 2, "water"), (27, 13, 2, "acid"),
            (65, 9, 1, "water"), (92, 12, 0, "acid"), (93.6, 12, 2, "water"),
        ]
    ),
    *(
        ("flask", x, y, 0, 0, {"liquid": liquid})
        for x, y, liquid in [
            (6.2, 14, "blood"), (7.3, 14, "acid"), (4.8, 11, "blood"), (28.6, 13, "blood"), (66.8, 9, "blood"),
            (95.1, 12, "blood"), (20.5, 22, "blood"),
        ]
    ),
]  # fmt: skip
# Class, the points of a line in cells, then properties.
LINES: list[tuple[str, list[tuple[float, float]], Mapping[str, object]]] = [
    ("arc", [(15.2, 12.55), (22.5, 7.45)], {"on": 1.0, "off": 0.0}),
    ("arc", [(44.5, 10.55), (44.5, 7.45)], {"on": 1.3, "off": 1.1}),
    ("lift", [(48, 12), (60, 12)], {"seconds": 3.2}),
]
# Hints for something that would play it by itself: a sample of a hidden layer.
ROUTE = [
    ("jump", 8.6, 13, 1.2, 4), ("down", 13, 16, 5, 4), ("up", 20, 17.6, 5, 5), ("jump", 23.5, 14, 1.6, 4.2),
    ("jump", 29, 12, 2, 5), ("jump", 34.2, 10, 1.6, 5), ("jump", 37.3, 8, 1.4, 4), ("wait_for_arc", 42, 8, 1, 4),
    ("wait_for_lift", 46.6, 8, 1, 4), ("jump", 69, 8, 1.6, 4), ("down", 74, 13, 7, 6), ("up", 82, 15.6, 7, 7),
    ("jump", 87.5, 12, 1.6, 4.2),
]  # fmt: skip


class TileCatalog:
    """Gives each different tile a number."""

    def __init__(self) -> None:
        self.tiles: list[Picture] = []
        self._numbers: dict[bytes, int] = {}

    def number(self, tile: Picture) -> int:
        """From 1, or 0 for a tile that is all clear."""
        key = tile.pixels.tobytes()
        if tile.opaque.any() and key not in self._numbers:
            self.tiles.append(tile)
            self._numbers[key] = len(self.tiles)
        return self._numbers.get(key, 0)

    def cut(self, art: Picture) -> Array:
        """The number of the tile in each cell of a picture."""
        rows, columns = (side // SIZE for side in art.pixels.shape)
        cells = [self.number(_cell(art, x, y)) for y in range(rows) for x in range(columns)]
        return np.reshape(cells, (rows, columns))


def _cell(art: Picture, x: int, y: int) -> Picture:
    tile = Picture(SIZE, SIZE)
    tile.pixels = art.pixels[y * SIZE : (y + 1) * SIZE, x * SIZE : (x + 1) * SIZE]
    return tile


def _filled(boxes: list[tuple[int, int, int, int]]) -> Array:
    """Which cells the boxes cover."""
    cells = np.zeros((ROWS, COLUMNS), bool)
    for x, y, width, height in boxes:
        cells[y : y + height, x : x + width] = True
    return cells


def paint_layers(tileset: TileCatalog) -> dict[str, Array]:
    solid = _filled(SOLID)
    wet = _filled(POOLS)
    variants = np.random.default_rng(1).integers(0, 6, solid.shape)
    padded = np.pad(solid, 1, constant_values=True)
    ground, wall, props = (Picture(COLUMNS * SIZE, ROWS * SIZE) for _ in range(3))
    for y, x in np.ndindex(solid.shape):
        variant = int(variants[y, x])
        if solid[y, x]:
            ground.paste(tiles.ground(padded[y : y + 3, x : x + 3], variant % 4), x * SIZE, y * SIZE)
        else:
            wall.paste(tiles.wall(variant, bool(wet[y, x])), x * SIZE, y * SIZE)

    pieces = [
        *((tiles.pipe(length, upright), x, y) for x, y, length, upright in PIPES),
        *((tiles.shelf(length), x, y) for x, y, length in SHELVES),
        *((tiles.lamp(), x, y) for x, y in LAMPS),
        *((tiles.vines(x % 3), x, y) for x, y in VINES),
        *((tiles.weed(0), x, y) for x, y in WEEDS),
        *((tiles.console(), x, y) for x, y in [(1, 15), (26, 15), (40, 10), (92, 13)]),
        (tiles.door(), 99, 12),
    ]
    for piece, x, y in pieces:
        props.paste(piece, x * SIZE, y * SIZE)
    frames = Picture(COLUMNS * SIZE, ROWS * SIZE)
    for x, y, width, height in WINDOWS:
        frame, opening = tiles.window(width, height)
        wall.pixels[y * SIZE : (y + height) * SIZE, x * SIZE : (x + width) * SIZE][opening] = 0
        frames.paste(frame, x * SIZE, y * SIZE)
    for x, y, length in CATWALKS:
        for step in range(length):
            ground.paste(tiles.catwalk(step == 0, step == length - 1), (x + step) * SIZE, y * SIZE)
    return {"Wall": tileset.cut(wall.paste(frames)), "Props": tileset.cut(props), "Ground": tileset.cut(ground)}


def _write_tileset(tileset: TileCatalog, folder: Path) -> None:
    root = Element("tileset", version="1.10", name="laboratory", tilewidth=str(SIZE), tileheight=str(SIZE))
    one_way = [tileset.number(tiles.catwalk(*ends)) for ends in ((True, False), (False, False), (False, True))]
    weed = [tileset.number(tiles.weed(step / 6)) for step in range(6)]
    art = sheet(tileset.tiles, SHEET_COLUMNS)
    art.save(folder / "tiles.png")
    root.attrib |= {"tilecount": str(art.pixels.size // SIZE**2), "columns": str(SHEET_COLUMNS)}
    element(root, "image", source="tiles.png", width=art.pixels.shape[1], height=art.pixels.shape[0])
    animation = SubElement(element(root, "tile", id=weed[0] - 1), "animation")
    for number in weed:
        element(animation, "frame", tileid=number - 1, duration=220)
    for number in one_way:
        element(root, "tile", id=number - 1, type="one_way")
    save(root, folder / "tiles.tsx")


def _write_objects(root: Element) -> None:
    things = element(root, "objectgroup", name="Things")
    route = element(root, "objectgroup", name="Route", visible=0)
    for kind, x, y, width, height, properties in OBJECTS:
        add_object(root, things, kind, points=[(x, y)], size=(width, height), properties=properties)
    for kind, points, properties in LINES:
        add_object(root, things, kind, points=points, size=(0, 0), properties=properties)
    for kind, x, y, width, height in ROUTE:
        add_object(root, route, kind, points=[(x, y)], size=(width, height), properties={})


def save_all(folder: Path) -> None:
    tileset = TileCatalog()
    layers = paint_layers(tileset)
    _write_tileset(tileset, folder)
    root = new_map(COLUMNS, ROWS, "tiles.tsx", parallaxoriginy=230)
    for name, speed in ("cavern", 0.15), ("towers", 0.35), ("girders", 0.6):
        layer = element(root, "imagelayer", name=name.title(), parallaxx=speed, parallaxy=0.5 + speed / 2, repeatx=1)
        element(layer, "image", source=f"{name}.png", width=backdrops.WIDTH, height=backdrops.HEIGHT)
    for name, cells in layers.items():
        add_cells(root, name, cells)
    _write_objects(root)
    save_map(root, folder / "laboratory.tmx")
