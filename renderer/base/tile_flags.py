"""The bits of a tilemap's cell: a tile's number, under four flags. They are where Tiled has them."""

TURN_120 = 1 << 28  # on hexagonal grids only
FLIP_DIAGONAL = 1 << 29  # a flag to add to a tile's number with `|`: it swaps the tile's x and y, before any flip
FLIP_Y = 1 << 30  # a flag to add to a tile's number with `|`: it mirrors the tile from top to bottom
FLIP_X = 1 << 31  # a flag to add to a tile's number with `|`: it mirrors the tile from left to right
CELL_FLAGS = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_120
TILE_MASK = TURN_120 - 1
