"""A small Tiled map with slopes, a half tile, a ladder and a lake. Its tiles have their collision shapes."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from paint import Array, Picture, sheet
from tiled import add_cells, add_object, element, new_map, save, save_map
from tiles import SIZE

# Slopes rise to the right in small letters, and to the left in capitals. The lake is wherever it is open from row 12.
GROUND = """
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    .......................-H#####
    ........................H#####
    ........ab#S............H#####
    .......s####S...........H#####
    ....ab#######BA......=..H#####
    ###############S...ab#########
    ################S.s###########
    ##############################
    ##############################
    ##############################
"""
LAKE = np.s_[12:14, 15:21]
# How high each kind of tile is at its left and at its right.
HEIGHTS = {"#": (16, 16), "=": (8, 8), "s": (0, 16), "S": (16, 0), "a": (0, 8), "b": (8, 16), "A": (8, 0), "B": (16, 8)}
CLASSES = {"H": "ladder", "-": "one_way"}
SHEET_COLUMNS = 12


def _painted_ground(symbols: Array) -> Picture:
    """The whole map at once, so that grass follows the surface from tile to tile."""
    whole = Picture(symbols.shape[1] * SIZE, len(symbols) * SIZE)
    x, y = whole.x % SIZE, whole.y % SIZE
    of_pixel = symbols[whole.y // SIZE, whole.x // SIZE]
    solid = np.zeros(x.shape, bool)
    for symbol, (left, right) in HEIGHTS.items():
        solid |= (of_pixel == symbol) & (SIZE - y - 0.5 <= left + (right - left) * (x + 0.5) / SIZE)
    under = solid.cumsum(axis=0)
    grass = 4 + np.array([0, 1, 2, 1, 0, 0, 1, 3, 2, 0, 1, 1, 0, 2, 1, 0])[x]
    whole.where(solid, "z").where(solid & (under > 26 + grass), "r")
    for left, top, color in (2, 3, "R"), (10, 7, "r"), (5, 12, "R"), (12, 13, "v"):
        whole.where(solid & (abs(x - left) < 2) & (abs(y - top - 0.5) < 1) & (x + y != left + top - 1), color)
    whole.where(solid & (under <= grass + 2), "r").where(solid & (under <= grass), "g")
    whole.where(solid & (under <= grass - 1), "G").where(solid & (under == 1), "h")

    whole.where((of_pixel == "H") & (y % 4 == 1) & (abs(x - 7.5) < 5), "a")
    whole.where((of_pixel == "H") & (y % 4 == 2) & (abs(x - 7.5) < 5), "z")
    whole.where((of_pixel == "H") & np.isin(x, (2, 12)), "A").where((of_pixel == "H") & np.isin(x, (3, 13)), "z")
    for row, color in enumerate("aAAz"):
        whole.where((of_pixel == "-") & (y == row), color)
    return whole


def _painted_distance(width: int, height: int) -> Picture:
    picture = Picture(width, height)
    x, y = picture.x, picture.y
    picture.shade(y / 190, "iIPQY").disc(300, 112, 17, "y")
    for top, color, pace, phase in (128, "P", 61, 1), (152, "I", 43, 4), (178, "J", 33, 0):
        picture.where(y > top + 13 * np.sin(x / pace + phase) + 5 * np.sin(x / pace * 2.7), color)
    return picture


def _describe(tileset: Element, number: int, symbol: str) -> None:
    if symbol in CLASSES:
        element(tileset, "tile", id=number, type=CLASSES[symbol])
    elif symbol != "#":
        left, right = HEIGHTS[symbol]
        corners = dict.fromkeys([(0, SIZE - left), (SIZE, SIZE - right), (SIZE, SIZE), (0, SIZE)])
        shape = element(element(element(tileset, "tile", id=number), "objectgroup"), "object", id=1, x=0, y=0)
        element(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in corners))


def save_all(folder: Path) -> None:
    symbols = np.array([list(row) for row in GROUND.split()])
    whole = _painted_ground(symbols)
    numbers: dict[tuple[str, bytes], int] = {}
    pictures = []
    cells = np.zeros(symbols.shape, int)
    for row, column in np.argwhere(symbols != "."):
        picture = whole.crop(column * SIZE, row * SIZE, SIZE, SIZE)
        key = str(symbols[row, column]), picture.pixels.tobytes()
        if key not in numbers:
            pictures.append(picture)
            numbers[key] = len(pictures)
        cells[row, column] = numbers[key]
    pictures.append(Picture(SIZE, SIZE, "K"))
    lake = np.zeros_like(cells)
    lake[LAKE] = np.where(symbols[LAKE] == "#", 0, len(pictures))

    tiles = sheet(pictures, SHEET_COLUMNS)
    tiles.save(folder / "tiles.png")
    height, width = tiles.pixels.shape
    tileset = element(
        Element("file"), "tileset", version="1.10", name="hills", tilewidth=SIZE, tileheight=SIZE,
        tilecount=width * height // SIZE**2, columns=SHEET_COLUMNS,
    )  # fmt: skip
    element(tileset, "image", source="tiles.png", width=width, height=height)
    for (symbol, _), number in numbers.items():
        _describe(tileset, number - 1, symbol)
    save(tileset, folder / "tiles.tsx")

    height, width = whole.pixels.shape
    _painted_distance(width, height).save(folder / "distance.png")
    root = new_map(symbols.shape[1], len(symbols), "tiles.tsx")
    element(element(root, "imagelayer", name="Distance"), "image", source="distance.png", width=width, height=height)
    add_cells(root, "Lake", lake)
    add_cells(root, "Ground", cells)
    objects = element(root, "objectgroup", name="Things")
    add_object(root, objects, "start", points=[(1.5, 12)], size=(0, 0), properties={})
    save_map(root, folder / "hills.tmx")
