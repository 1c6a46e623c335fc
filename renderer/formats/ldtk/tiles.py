"""LDtk's list of placed tiles, as a pile of tilemaps."""

import itertools

import numpy as np

from renderer.base.checks import Array
from renderer.base.rect import Rect
from renderer.base.tile_flags import FLIP_X, FLIP_Y
from renderer.formats.ldtk.tilesets import TileCatalog
from renderer.formats.record import Budget, Record

_FLIPS = 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y  # by a tile's "f"
MAX_TILE_CELLS = 64  # how many cells wide a tile may be, and how far from its own cell
MAX_PILE = 1024  # each step of it is a tilemap to draw
_NO_TILE = 0, -1, -1  # the height, row and column of something that is drawn before every tile


def stack_tiles(layer: Record, definition: Record, crop: Rect, catalog: TileCatalog, budget: Budget) -> list[Array]:
    """A layer's tiles as arrays of cells, from the bottom up.

    LDtk's tiles may overlap, but a tilemap holds one in each cell and is drawn row by row. So each tile goes on the
    lowest tilemap where it is drawn after all the tiles that it covers.

    A rule may place tiles outside the layer's cells. One that shows inside `crop` is held by the nearest cell, and the
    rest are left out, so that they make nothing solid.
    """
    tiles = layer.records("autoLayerTiles") + layer.records("gridTiles")
    cell_side = layer.integer("__gridSize", low=1)
    columns = layer.integer("__cWid", low=1)
    rows = layer.integer("__cHei", low=1)
    budget.spend(layer, columns, rows)
    stack = [np.zeros((rows, columns), np.uint32)]
    if not tiles:
        return stack

    uid = layer.integer("__tilesetDefUid", -1)
    info = catalog.tile_info(uid)
    side = catalog.definition(uid).integer("tileGridSize", cell_side, low=1, high=cell_side * MAX_TILE_CELLS)
    shift_x, shift_y = (round(pivot * (cell_side - side)) for pivot in definition.point("tilePivotX", "tilePivotY"))

    numbers: dict[object, int] = {}
    topmost: dict[tuple[int, ...], tuple[int, int, int]] = {}  # by cell: the height, row and column of its top tile
    for tile in tiles:
        x, y = map(int, tile.numbers("px", 2))
        source_x, source_y = map(int, tile.numbers("src", 2))
        column = min(max(x // cell_side, 0), columns - 1)
        row = min(max(y // cell_side, 0), rows - 1)
        is_in_a_cell = (column, row) == (x // cell_side, y // cell_side)
        x += shift_x
        y += shift_y
        if not is_in_a_cell and not crop.overlaps(Rect(x, y, side, side)):
            continue
        offset = x - column * cell_side, y + side - (row + 1) * cell_side
        if max(map(abs, offset)) > cell_side * MAX_TILE_CELLS:
            raise layer.error(f"the tile at ({x}, {y}) is far from any cell of its layer")
        alpha = tile.number("a", 1.0, 0, 1)
        look = source_x, source_y, offset, alpha
        if look not in numbers:
            stamp = catalog.stamp(layer, uid, (source_x, source_y, side, side))._replace(offset=offset, alpha=alpha)
            numbers[look] = catalog.number(layer, stamp, info.get(tile.integer("t", -1)) if info else None)

        spans = (range(start // cell_side, (start + side - 1) // cell_side + 1) for start in (x, y))
        touched = list(itertools.product(*spans))
        height, covered_row, covered_column = max(topmost.get(cell, _NO_TILE) for cell in touched)
        if (covered_row, covered_column) >= (row, column):  # on the same tilemap, this tile would be drawn first
            height += 1
        while height < len(stack) and stack[height][row, column]:
            height += 1
        if height == MAX_PILE:
            raise layer.error(f"the tiles at ({x}, {y}) are piled more than {MAX_PILE:,} deep")
        if height == len(stack):
            budget.spend(layer, columns, rows)
            stack.append(np.zeros_like(stack[0]))
        stack[height][row, column] = numbers[look] | _FLIPS[tile.integer("f", 0, low=0, high=3)]
        topmost.update(dict.fromkeys(touched, (height, row, column)))
    return stack
