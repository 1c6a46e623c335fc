"""The outlines of tiles: given by the game, drawn in the editor, or found from their pictures."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.base.tile_flags import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_MASK
from renderer.features.tiles.tileset import Tileset
from renderer.formats.images import Picture
from renderer.formats.level import TileSheet
from renderer.play.outlines.areas import NOTHING, Areas, areas_of, outline_of, polygon_area, snapped_to_sides, tops_of
from renderer.play.outlines.outline import Outline
from renderer.play.outlines.pictures import traced

MOST_CELLS_BEYOND = 64  # that an outline may reach past its own
_SLOPPINESS = 1 / 32  # of a tile. Corners that are placed with a mouse miss its sides by up to this much


def given_area(tile: object, outline: Any) -> BaseGeometry:
    """One polygon, or a list of them. An empty list is nothing solid."""
    try:
        is_several = not len(outline) or np.ndim(outline[0]) == 2
        polygons = [checks.point_array("an outline", each) for each in (outline if is_several else [outline])]
        if all(each.ndim == 2 and len(each) >= 2 for each in polygons):
            return shapely.union_all([NOTHING, *map(polygon_area, polygons)])
    except (ArgumentError, TypeError, ValueError, LookupError):
        pass
    raise ArgumentError(
        f"shapes[{brief(tile)}] must be a list of at least 2 finite (x, y) points, not {brief(outline)}"
    )


class TileShapes:
    """Gives a cell's outline, or None if its tile is a plain square. `source` is "editor", "alpha", or areas by tile.

    With a `tileset`, an outline is in the pixels of the tile's picture, and lies where that is drawn.
    """

    def __init__(
        self, source: str | Mapping[int, BaseGeometry], cell_size: tuple[float, ...], tileset: Tileset | None
    ) -> None:
        self._source = source
        self._cell_size = np.array(cell_size)
        self._tileset = tileset
        self._unflipped: dict[int, Areas | None] = {}
        self._alphas: dict[Picture, Array] = {}  # since a picture is decoded each time that it is read

    def __call__(self, cell: int, is_one_way: bool) -> Outline | None:
        tile = cell & TILE_MASK
        if tile not in self._unflipped:
            self._unflipped[tile] = self._areas(tile)
        areas = self._unflipped[tile]
        if areas is None:
            return None
        solid, one_way = (shapely.transform(area, self._placing(cell)) for area in areas)
        if np.abs(np.nan_to_num([solid.bounds, one_way.bounds])).max() > MOST_CELLS_BEYOND * self._cell_size.min():
            raise ArgumentError(
                f"tile {tile}'s outline reaches past the limit of {MOST_CELLS_BEYOND} cells from its own"
            )
        if is_one_way:
            solid, one_way = NOTHING, solid.union(one_way)
        return outline_of(solid, tops_of(one_way), self._cell_size.tolist())

    @property
    def most_margin(self) -> int:
        """How many cells past its own an outline may reach, as far as the pictures and the given outlines tell."""
        sides = [self._cell_size.min()]
        for sheet in self._tileset._sheets if self._tileset else ():
            sides.append(sheet.sizes.max(initial=0) + np.abs(sheet.offsets).max(initial=0))
        beyond = max(sides) - self._cell_size.min()
        if not isinstance(self._source, str):
            corners = shapely.get_coordinates(list(self._source.values()))
            beyond = max(beyond, -corners.min(initial=0), corners.max(initial=0) - self._cell_size.min())
        return min(math.ceil(beyond / self._cell_size.min()), MOST_CELLS_BEYOND)

    def _areas(self, tile: int) -> Areas | None:
        if not isinstance(self._source, str):
            return Areas(self._source[tile]) if tile in self._source else None
        found = self._sheet_and_rect(tile)
        if found is None or self._tileset is None:
            return None
        sheet, (x, y, width, height) = found
        if self._source == "alpha":
            if sheet.picture not in self._alphas:
                self._alphas[sheet.picture] = sheet.picture.pixels[..., 3].copy()
            return Areas(traced(self._alphas[sheet.picture][y : y + height, x : x + width]))
        areas = areas_of(self._tileset.info(tile).shapes)
        if all(area.is_empty for area in areas):
            return None
        size = np.array([width, height], float)
        return Areas(*(snapped_to_sides(area, size, size.min() * _SLOPPINESS) for area in areas))

    def _placing(self, cell: int) -> Callable[[Array], Array]:
        """From the tile's own pixels to its cell's, as a tilemap draws it."""
        own_size = size = self._cell_size
        offset = np.zeros(2)
        if found := self._sheet_and_rect(cell & TILE_MASK):
            sheet, rect = found
            row = np.flatnonzero(sheet.numbers == cell & TILE_MASK)[0]
            own_size = np.array(rect[2:], float)
            size, offset = (each[min(row, len(each) - 1)] for each in (sheet.sizes, sheet.offsets))

        def place(points: Array) -> Array:
            points, drawn = points * (size / own_size), size
            if cell & FLIP_DIAGONAL:
                points, drawn = points[:, ::-1], size[::-1]
            points = np.where([cell & FLIP_X, cell & FLIP_Y], drawn - points, points)
            return np.asarray(points + offset + (0, self._cell_size[1] - drawn[1]))

        return place

    def _sheet_and_rect(self, tile: int) -> tuple[TileSheet, list[int]] | None:
        """None if there is no tileset, or it has no such tile."""
        tileset = self._tileset
        if tileset is None or tile >= len(tileset._table.known) or not tileset._table.known[tile]:
            return None
        unread = tileset._unread.get(tile)
        sheet = unread() if unread else tileset._sheets[tileset._sheet_of[tile]]
        return sheet, sheet.rects[sheet.numbers == tile][0].tolist()
