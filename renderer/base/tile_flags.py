"""The bits of a tilemap's cell: a tile's number, under four flags. They are where Tiled has them."""

TURN_120 = 1 << 28  # on hexagonal grids only
FLIP_DIAGONAL = 1 << 29
FLIP_Y = 1 << 30
FLIP_X = 1 << 31
CELL_FLAGS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120
TILE_MASK = TURN_120 - 1
