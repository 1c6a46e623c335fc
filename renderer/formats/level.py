"""A level as plain data, whichever editor it came from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import Rgba
from renderer.base.errors import brief, suggest
from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.formats.images import Picture
from renderer.formats.record import Record

Properties: TypeAlias = dict[str, Any]
# Which levels of a file to read: one by its name or number, some maps of a Tiled world by their ids, or None for all.
Selection: TypeAlias = str | int | frozenset[str] | None

MAX_CELLS = 1 << 26  # in all layers of a level together
MAX_TILE_NUMBER = (1 << 20) - 1
MAX_NESTING = 64


@dataclass(frozen=True, slots=True, kw_only=True)
class LevelObject:
    """Something placed in the editor. Positions are in the world, with the layer's offset added."""

    id: int | str = 0  # Tiled's number for it, or LDtk's iid
    name: str = ""  # in LDtk, this and `type` are both the entity's identifier
    type: str = ""  # which Tiled also calls its class
    shape: str = "rectangle"  # or ellipse, capsule, point, polygon, polyline, text, tile
    position: tuple[float, float] = (0.0, 0.0)  # its anchor, about which it turns
    rect: Rect = Rect(0, 0, 0, 0)  # what it covers before turning
    angle: float = 0.0  # in degrees, clockwise
    visible: bool = True  # as the file has it
    opacity: float = 1.0  # of its tile, from 0 to 1
    tile: int = 0  # as a cell would hold it, flags included
    tile_rect: Rect | None = None  # where the tile is drawn, if not over `rect`
    points: tuple[tuple[float, float], ...] = ()  # of a polygon or polyline, after turning
    text: str = ""  # what a text object says
    text_style: Properties = field(default_factory=dict)  # such as color, pixelsize, halign and wrap
    properties: Properties = field(default_factory=dict)  # Tiled's custom ones, inherited too, or LDtk's fields


@dataclass(frozen=True, slots=True)
class TileInfo:
    """What the editor says about one tile. `shapes` are measured from the tile's top-left corner."""

    type: str = ""  # its class in Tiled, or its first enum tag in LDtk
    properties: Properties = field(default_factory=dict)  # Tiled's custom ones, or LDtk's "tags" and "data"
    shapes: tuple[LevelObject, ...] = ()  # from Tiled's collision editor


class CutOffTile(Picture):
    """A tile that reaches past the right or the bottom of its picture. It is clear there."""

    def __init__(self, whole: Picture, rect: tuple[int, int, int, int]) -> None:
        super().__init__(whole.name, rect[2:], lambda: self.cut_from(whole.pixels))
        self.whole = whole
        self._rect = rect

    def cut_from(self, pixels: Array) -> Array:
        """This tile's part of the whole picture, or of its normal map."""
        x, y, width, height = self._rect
        part = pixels[y : y + height, x : x + width]
        return np.pad(part, ((0, height - part.shape[0]), (0, width - part.shape[1]), (0, 0)))


@dataclass(frozen=True, slots=True)
class TileSheet:
    """Tiles cut from one picture. Offsets, sizes and alphas have a row for each tile, or one for all."""

    picture: Picture
    numbers: Array
    rects: Array  # x, y, width, height in the picture
    offsets: Array  # from the cell's bottom-left corner to the tile's
    sizes: Array  # as drawn in a cell
    alphas: Array | float = 1.0


@dataclass(slots=True)
class TilesetData:
    """All of a level's tiles, under one numbering in which 0 is no tile."""

    sheets: list[TileSheet] = field(default_factory=list)
    animations: dict[int, list[tuple[int, int]]] = field(default_factory=dict)  # (tile, milliseconds)
    info: dict[int, TileInfo] = field(default_factory=dict)
    properties: dict[str, Properties] = field(default_factory=dict)  # by the name of the editor's tileset
    # The name of each of the editor's tilesets, and by id the number of each of its tiles, or 0 where it has none.
    numbers: list[tuple[str, Array]] = field(default_factory=list)
    # Tiles with an image file of their own that nothing uses yet, each with the function that reads it.
    unread: dict[int, Callable[[], TileSheet]] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True, eq=False)
class LayerSettings:
    """What every layer has, with the settings of the groups around it folded in."""

    name: str = ""
    type: str = ""  # its class in Tiled; in LDtk, "Tiles", "AutoLayer", "IntGrid" or "Entities"
    groups: tuple[str, ...] = ()
    visible: bool = True
    opacity: float = 1.0
    tint: Rgba = (255, 255, 255, 255)
    blend: str = "alpha"
    offset: tuple[float, float] = (0.0, 0.0)
    parallax: tuple[float, float] = (1.0, 1.0)
    parallax_origin: tuple[float, float] = (0.0, 0.0)  # with the camera centred here, parallax does not move it
    parallax_scale: float = 1.0  # LDtk can shrink a distant layer
    backdrop: bool = False  # one picture, which has no rows
    exported: bool = True  # it is in the picture that the editor exports
    repeat: tuple[bool, bool] = (False, False)  # whether its picture repeats without end, across and down
    crop: Rect | None = None  # its tiles are cut off at this, which is measured from the layer's own corner
    properties: Properties = field(default_factory=dict)


class CellBlock(NamedTuple):
    """A rectangle of a layer's cells."""

    cells: Array  # uint32, in shape (rows, columns)
    origin: tuple[int, int] = (0, 0)  # the column and row of its first cell


@dataclass(slots=True)
class LayerData:
    """One layer. It holds cells, objects or a picture, and the fields for the other kinds are left empty."""

    settings: LayerSettings
    cells: list[CellBlock] = field(default_factory=list)  # one, unless chunks lie far apart
    objects: list[LevelObject] = field(default_factory=list)
    drawn: list[LevelObject] | None = None  # the same in drawing order, if that is not the file's
    picture: Picture | None = None
    stacked: list[Array] = field(default_factory=list)  # further cells, drawn over the first in turn
    grid: Grid | None = None  # if not the level's
    values: Array | None = None  # of an IntGrid
    value_names: dict[int, str] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class LevelData:
    """One level: its grid, its tiles and its layers."""

    path: Path
    name: str
    id: str = ""
    files: list[Path] = field(default_factory=list)  # all that it was read from
    world_position: tuple[float, float] = (0.0, 0.0)
    grid: Grid
    bounds: Rect  # of the grid
    picture_bounds: Rect  # of the picture that the editor exports
    tileset: TilesetData
    layers: list[LayerData]  # back to front
    background: Rgba | None = None
    properties: Properties = field(default_factory=dict)


@dataclass(slots=True)
class NamedFiles:
    """The files that a level names. A reader notes each before it opens it, so one that is broken is here too."""

    documents: list[Path] = field(default_factory=list)
    pictures: list[Path] = field(default_factory=list)
    found_projects: list[Path] = field(default_factory=list)  # of Tiled's, which no file names: they lie near a map


def level_index(document: Record, wanted: str | int, names: list[str]) -> int:
    """Which of a document's levels has that name or number."""
    if wanted not in names and wanted not in range(len(names)):
        raise document.error(f"there is no level {brief(wanted)}; {suggest(wanted, names)}")
    return names.index(wanted) if isinstance(wanted, str) else wanted


def cut_grid(size: tuple[int, int], tile_size: tuple[int, int], margin: int, spacing: int) -> Array:
    """The rectangles of a sheet's whole tiles, row by row."""
    columns, rows = grid_shape(size, tile_size, margin, spacing)
    row, column = np.divmod(np.arange(columns * rows), max(columns, 1))
    rects = np.empty((columns * rows, 4), np.int64)
    rects[:, 0] = margin + column * (tile_size[0] + spacing)
    rects[:, 1] = margin + row * (tile_size[1] + spacing)
    rects[:, 2:] = tile_size
    return rects


def grid_shape(size: tuple[int, int], tile_size: tuple[int, int], margin: int, spacing: int) -> tuple[int, int]:
    """How many columns and rows of whole tiles a sheet of `size` pixels has."""
    columns = max(size[0] - margin + spacing, 0) // (tile_size[0] + spacing)
    rows = max(size[1] - margin + spacing, 0) // (tile_size[1] + spacing)
    return columns, rows
