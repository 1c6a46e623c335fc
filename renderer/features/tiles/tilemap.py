"""Tilesets, and tilemaps: grids of their tiles."""

from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.cell_store import DenseCells, ScatteredCells
from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.base.tile_flags import TILE_MASK
from renderer.drawlist.rows import OWN_TEXTURE, SMOOTH
from renderer.features.tiles.tile_table import TileTable
from renderer.formats.images import NormalFinder, Picture, premultiply
from renderer.formats.level import MAX_CELLS, CellBlock, TileInfo, TilesetData, TileSheet
from renderer.gpu.atlas import PLACE, Allocation, Atlas, Place
from renderer.resources.image import Image
from renderer.resources.resource import Resource


class Tileset(Resource):
    """Tiles numbered from 1, as in Tiled. Made by `Renderer.load_tileset`, or part of a level."""

    __slots__ = (
        "_allocations",
        "_atlas",
        "_info",
        "_normals",
        "_sheet_of",
        "_sheets",
        "_smooth",
        "_table",
        "_unread",
        "properties",
    )

    def __init__(self, atlas: Atlas, data: TilesetData, name: str, smooth: bool, normals: NormalFinder) -> None:
        """Pictures go to the GPU as they are needed, since a level may use few of a large collection."""
        super().__init__(atlas.device, name)
        last = max([0, *data.unread, *(int(sheet.numbers.max()) for sheet in data.sheets)])
        self._atlas, self._smooth, self._info, self._unread = atlas, smooth, data.info, data.unread
        self._normals = normals
        self._allocations: dict[Picture, Allocation] = {}  # many sheets may be cut from one
        self._on_release(self._free_allocations)
        self.properties = data.properties
        self._table = TileTable(last + 1, data.animations, self._fetch)
        self._table.promise(list(data.unread))
        self._sheets: list[TileSheet] = []
        self._sheet_of = np.zeros(last + 1, np.int32)
        for sheet in data.sheets:
            self._add(sheet)

    def __len__(self) -> int:
        """The number of its last tile."""
        return len(self._table.tiles) - 1

    def image(self, tile: int, *, time: float | None = None) -> Image:
        """One tile, to draw as a sprite. With `time`, the frame that its animation shows then."""
        self._check(self, self._device)
        numbers = np.array([self._number(tile)])
        if time is not None:
            numbers = self._table.shown(numbers, checks.number("time", time))
        *place, word = self._table.tiles["place"][self._table.fetched(numbers)[0]].item()
        allocation = self._allocations[self._sheets[self._sheet_of[numbers[0]]].picture]
        return Image(self._atlas, allocation, Place(*place), f"tile {numbers[0]} of {self.name}", word & SMOOTH)

    def info(self, tile: int) -> TileInfo:
        """The tile's class, properties and collision shapes from the editor."""
        return self._info.get(self._number(tile), TileInfo())

    def find(self, type: str) -> list[int]:
        """The tiles that have this class in the editor, in any letter case."""
        return [number for number, info in self._info.items() if info.type.lower() == str(type).lower()]

    def _add(self, sheet: TileSheet) -> None:
        self._table.define(sheet.numbers, sheet.offsets, sheet.sizes)
        self._sheet_of[sheet.numbers] = len(self._sheets)
        self._sheets.append(sheet)

    def _fetch(self, number: int) -> None:
        self._activate()
        if number in self._unread:
            self._add(self._unread[number]())
            del self._unread[number]
        table, index = self._table, self._sheet_of[number]
        sheet = self._sheets[index]
        picture = sheet.picture
        if picture not in self._allocations:
            pixels = premultiply(picture.pixels)
            self._allocations[picture] = self._atlas.store_once(pixels, picture.name, self._normals(picture))
            self._allocations[picture].users.add(self)
        allocation = self._allocations[picture]
        x, y, _, _, page, texture = allocation.place
        flags = (SMOOTH if self._smooth else 0) | (OWN_TEXTURE if texture else 0)
        places = np.zeros(len(sheet.numbers), PLACE)
        places["x"], places["y"], places["width"], places["height"] = (sheet.rects + (x, y, 0, 0)).T
        places["page"], places["texture"] = page, texture
        places["word"] = flags + allocation.normal_bits + np.rint((1 - sheet.alphas) * 255)
        own = self._sheet_of[sheet.numbers] == index  # a later sheet may have taken some of its numbers
        table.tiles["place"][sheet.numbers[own]] = places[own]
        table.unfetched[sheet.numbers[own]] = False
        table.flags |= flags

    def _follow(self, old: Place, new: Place) -> None:
        """One of its pictures has moved in the atlas."""
        self._table.forget_places()

    def _free_allocations(self) -> None:
        for allocation in self._allocations.values():
            self._atlas.free(allocation)

    def _number(self, tile: int) -> int:
        number = checks.integer("tile", tile, 1) & TILE_MASK
        self._table.check(np.array([number]))
        return number


class Tilemap:
    """A grid of tiles that can be drawn anywhere, any number of times: a whole level, or one platform.

    `cells` is a uint32 array in shape (rows, columns), to read and change at will. 0 is empty; a tile's
    number may be or-ed with `FLIP_X`, `FLIP_Y` and `FLIP_DIAGONAL`. The array given here is copied.
    `grid` defaults to squares the size of the first tile. `origin` is the column and row of `cells[0, 0]`.
    """

    __slots__ = ("_store", "grid", "tileset")

    def __init__(self, tileset: Tileset, cells: Any, *, grid: Grid | None = None, origin: Point = (0, 0)) -> None:
        if not isinstance(tileset, Tileset):
            raise ArgumentError(f"expected the tileset that r.load_tileset() returns, not {brief(tileset)}")
        if grid is None:
            grid = Grid(tileset.image(int(tileset._table.known[1:].argmax()) + 1).size)
        elif not isinstance(grid, Grid):
            raise ArgumentError(f"grid must be a Grid, not {brief(grid)}")
        self.tileset = tileset
        self.grid = grid
        column, row = checks.point("origin", origin)
        self._store: DenseCells | ScatteredCells = DenseCells(self._grid_of(cells), (int(column), int(row)))

    @classmethod
    def _of_blocks(cls, tileset: Tileset, blocks: list[CellBlock], grid: Grid) -> "Tilemap":
        tilemap = cls(tileset, np.zeros((0, 0), np.uint32), grid=grid)
        tilemap._store = DenseCells(blocks[0].cells, blocks[0].origin) if len(blocks) == 1 else ScatteredCells(blocks)
        for block in blocks:
            tileset._table.fetched(block.cells.ravel() & TILE_MASK)  # a broken picture shows now, not in mid-game
        return tilemap

    @property
    def cells(self) -> Array:
        if not isinstance(self._store, DenseCells):
            raise ArgumentError("this layer's chunks are too far apart for one array; use tiles_at and set_tiles")
        return self._store.cells

    @cells.setter
    def cells(self, cells: Any) -> None:
        self._store = DenseCells(self._grid_of(cells), self.origin)

    @property
    def origin(self) -> tuple[int, int]:
        return int(self.extent.x), int(self.extent.y)

    @property
    def extent(self) -> Rect:
        """The block of cells that it holds: first column and row, and how many of each."""
        return self._store.extent

    @property
    def bounds(self) -> Rect:
        """The rectangle around its cells when it is drawn at (0, 0)."""
        return self.grid.bounds(self.extent)

    def tiles_at(self, column: Any, row: Any) -> Array:
        """The cells at these columns and rows, numbers or arrays; 0 outside the map."""
        return self._store.get(*_integers(column, row))

    def set_tiles(self, column: Any, row: Any, tiles: Any) -> None:
        """Change cells. Unlike a write to `cells`, this checks the tiles at once and allows for `origin`."""
        self._store.set(*_integers(column, row, self._checked(tiles)))

    def _solid(self, column: Any, row: Any, unless: tuple[str, ...]) -> Array:
        """Where there is a tile that has none of those classes."""
        passable = [number for type in unless for number in self.tileset.find(type)]
        return ~np.isin(self.tiles_at(column, row) & TILE_MASK, [0, *passable])

    def _grid_of(self, cells: Any) -> Array:
        array = self._checked(cells)
        if array.ndim != 2:
            raise ArgumentError(f"cells must have the shape (rows, columns), not {array.shape}")
        return array

    def _checked(self, tiles: Any) -> Array:
        """A copy, as uint32."""
        try:
            array = np.asarray(tiles)
        except ValueError:
            raise ArgumentError("a tilemap's rows must all be of one length") from None
        if array.dtype.kind not in "iub":
            raise ArgumentError(f"tiles must be integers, not {array.dtype}")
        if array.size > MAX_CELLS:
            raise ArgumentError(f"a tilemap of {array.size:,} cells is past the limit of {MAX_CELLS:,}")
        if array.size and array.dtype != np.uint32 and not 0 <= array.min() <= array.max() <= 0xFFFFFFFF:
            wrong = array.min() if array.min() < 0 else array.max()
            raise ArgumentError(f"there is no tile {wrong}: tiles count from 1, and 0 is an empty cell")
        copied = np.array(array, np.uint32, order="C")
        self.tileset._table.check(numbers := copied.ravel() & TILE_MASK)
        self.tileset._table.fetched(numbers)
        return copied


def _integers(*values: Any) -> tuple[Array, ...]:
    try:
        return np.broadcast_arrays(
            *(np.asarray(value).astype(np.int64, casting="same_kind", copy=False) for value in values)
        )
    except TypeError:
        raise ArgumentError("columns and rows must be integers; grid.to_cell() gives them for a position") from None
    except ValueError:
        raise ArgumentError(f"arrays of unequal length: their shapes are {[np.shape(v) for v in values]}") from None
