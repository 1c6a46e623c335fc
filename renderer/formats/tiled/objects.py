"""One of Tiled's objects, placed in the world."""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.formats.level import LevelObject, Properties, TileInfo
from renderer.formats.record import Record
from renderer.formats.tiled.properties import PropertyReader, read_class

# By its name, such as "bottomleft", where a tile object's anchor is, as a share of its width and height.
ALIGNMENTS = {
    vertical + horizontal or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}
_SHAPES = "ellipse", "capsule", "point", "polygon", "polyline", "text"


class ObjectTile(NamedTuple):
    """What a tile object takes from its tile and tileset."""

    size: tuple[int, int]
    offset: tuple[float, float]
    anchor: tuple[float, float]
    keeps_aspect: bool
    info: TileInfo  # with only the properties that are set on the tile, since the object may be of another class


def read_object(
    record: Record,
    reader: PropertyReader,
    *,
    grid: Grid | None = None,
    offset: tuple[float, float] = (0.0, 0.0),
    cell: int = 0,
    tile: ObjectTile | None = None,
    inherited: TileInfo | None = None,
) -> LevelObject:
    """Read an object, and move it by its layer's `offset`.

    A tile object has a `cell`, which is its gid with the flip flags, and a `tile`.
    `inherited` is the class and properties that come from a template.
    """
    # Points are complex numbers here, x + yj, so that they can be added and turned.
    isometric = grid if grid and grid.orientation == "isometric" else None
    project = _isometric_projection(isometric) if isometric else complex
    position = project(*record.point("x", "y")) + complex(*offset) + (isometric.top_x if isometric else 0)
    width, height = record.point("width", "height")
    angle = record.number("rotation", 0.0)
    shape = "tile" if tile else next((name for name in _SHAPES if record.values.get(name)), "rectangle")

    corners = []  # measured from the position, before turning
    if shape in ("polygon", "polyline"):
        corners = [project(*corner.point("x", "y")) for corner in record.records(shape)]
    elif isometric and shape in ("rectangle", "ellipse", "capsule"):
        corners = [project(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]

    if tile:
        box = _tile_box(tile, width or tile.size[0], height or tile.size[1])
    elif corners:
        xs = [corner.real for corner in corners]
        ys = [corner.imag for corner in corners]
        box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    else:
        box = Rect(0, 0, width, height)
    points = (position + corner * cmath.rect(1, math.radians(angle)) for corner in corners)

    from_tile = tile.info if tile else TileInfo()
    from_template = inherited or TileInfo()
    own_class = read_class(record, from_template.type)
    uses = ("object",) if own_class else ("object", "tile")
    defaults = reader.defaults(record, own_class or from_tile.type, *uses)
    return LevelObject(
        id=record.integer("id", 0),
        name=record.text("name", ""),
        type=own_class or from_tile.type,
        shape=shape,
        position=(position.real, position.imag),
        rect=Rect(position.real + box.x, position.imag + box.y, *box.size),
        angle=angle,
        visible=record.flag("visible", True),
        opacity=record.number("opacity", 1.0, 0, 1),
        tile=cell,
        points=tuple((point.real, point.imag) for point in points),
        text=record.record("text").text("text", ""),
        text_style=_text_style(record.record("text")) if shape == "text" else {},
        properties=defaults | from_tile.properties | from_template.properties | reader.own(record),
    )


def _isometric_projection(grid: Grid) -> Callable[[float, float], complex]:
    """Objects on an isometric map measure both axes in units of which a cell's height makes one cell."""
    width, height = grid.cell_size
    return lambda x, y: complex((x - y) * width / height / 2, (x + y) / 2)


def _tile_box(tile: ObjectTile, width: float, height: float) -> Rect:
    """The rectangle in which a tile is drawn, measured from the anchor of an object of this size."""
    scale_x = width / tile.size[0]
    scale_y = height / tile.size[1]
    if tile.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    drawn_width = tile.size[0] * scale_x
    drawn_height = tile.size[1] * scale_y
    x = (width - drawn_width) / 2 - tile.anchor[0] * width + tile.offset[0] * scale_x
    y = (height - drawn_height) / 2 - tile.anchor[1] * height + tile.offset[1] * scale_y
    return Rect(x, y, drawn_width, drawn_height)


def _text_style(text: Record) -> Properties:
    return {
        "wrap": text.flag("wrap"),
        "bold": text.flag("bold"),
        "italic": text.flag("italic"),
        "underline": text.flag("underline"),
        "strikeout": text.flag("strikeout"),
        "kerning": text.flag("kerning", True),
        "fontfamily": text.text("fontfamily", "sans-serif"),
        "halign": text.text("halign", "left"),
        "valign": text.text("valign", "top"),
        "pixelsize": text.integer("pixelsize", 16),
        "color": text.color("color") or (0, 0, 0, 255),
    }
