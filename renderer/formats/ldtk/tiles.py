"""LDtk's list of placed tiles, as a pile of tilemaps."""

import itertools

import numpy as np

from renderer.base.checks import Array
from renderer.base.tile_flags import FLIP_X, FLIP_Y
from renderer.formats.ldtk.tilesets import Tilesets, Variant
from renderer.formats.record import Budget, Record

_FLIPS = 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y
MAX_TILE_CELLS = 64  # a side
MAX_PILE = 1024  # each step of it is a tilemap to draw


def stack_tiles(layer: Record, definition: Record, tilesets: Tilesets, budget: Budget) -> list[Array]:
    """Cells from the bottom up. Each tile goes on the lowest tilemap where it is drawn after all that it covers."""
    tiles = layer.records("autoLayerTiles") + layer.records("gridTiles")
    grid, columns, rows = (layer.integer(key, low=1) for key in ("__gridSize", "__cWid", "__cHei"))
    budget.spend(layer, columns, rows)
    stack = [np.zeros((rows, columns), np.uint32)]
    if not tiles:
        return stack
    uid = layer.integer("__tilesetDefUid")
    tileset = tilesets.definition(layer, uid)
    if "relPath" not in tileset:
        raise layer.error(f"its tileset {tileset.text('identifier', '')!r} has no image; LDtk's own icons are not read")
    picture, notes = tilesets.image(layer, tileset.text("relPath")), tilesets.notes(uid)
    side = tileset.integer("tileGridSize", low=1, high=grid * MAX_TILE_CELLS)
    shift_x, shift_y = (round(pivot * (grid - side)) for pivot in definition.point("tilePivotX", "tilePivotY"))

    latest: dict[tuple[int, ...], tuple[int, int, int]] = {}  # by cell: the layer, row and column of its top tile
    for tile in tiles:
        (x, y), (u, v) = (map(int, tile.numbers(key, 2)) for key in ("px", "src"))
        column, row = min(max(x // grid, 0), columns - 1), min(max(y // grid, 0), rows - 1)
        x, y = x + shift_x, y + shift_y
        offset = x - column * grid, y + side - (row + 1) * grid
        if max(map(abs, offset)) > grid * MAX_TILE_CELLS:
            raise layer.error(f"the tile at ({x}, {y}) is far outside the level")
        variant = Variant(picture, (u, v, side, side), offset, (side, side), tile.number("a", 1.0, 0, 1))
        number = tilesets.number(layer, variant, notes.get(tile.integer("t", -1)) if notes else None)

        spans = (range(start // grid, (start + side - 1) // grid + 1) for start in (x, y))
        touched = list(itertools.product(*spans))
        height, *under = max(latest.get(cell, (0, -1, -1)) for cell in touched)
        height += under >= [row, column]
        while height < len(stack) and stack[height][row, column]:
            height += 1
        if height == MAX_PILE:
            raise layer.error(f"the tiles at ({x}, {y}) are piled more than {MAX_PILE:,} deep")
        if height == len(stack):
            budget.spend(layer, columns, rows)
            stack.append(np.zeros_like(stack[0]))
        stack[height][row, column] = number | _FLIPS[tile.integer("f", 0, 0, 3)]
        latest.update(dict.fromkeys(touched, (height, row, column)))
    return stack
