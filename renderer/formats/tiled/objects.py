"""One of Tiled's objects, placed in the world."""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

from renderer.base.grid import Grid
from renderer.base.rect import Rect
from renderer.formats.level import LevelObject, Properties, TileInfo
from renderer.formats.record import Record
from renderer.formats.tiled.properties import read_class, read_properties

ALIGNMENTS = {
    vertical + horizontal or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}
_SHAPES = "ellipse", "capsule", "point", "polygon", "polyline", "text"


class TileLook(NamedTuple):
    """What a tile object takes from its tile and tileset."""

    size: tuple[int, int]
    offset: tuple[float, float]
    anchor: tuple[float, float]
    keeps_aspect: bool
    info: TileInfo


def read_object(
    record: Record,
    grid: Grid | None = None,
    offset: tuple[float, float] = (0.0, 0.0),
    tile: int = 0,
    look: TileLook | None = None,
    inherited: TileInfo | None = None,
) -> LevelObject:
    """`inherited` is the class and properties that come from a template."""
    isometric = grid if grid and grid.orientation == "isometric" else None
    project = _isometric_step(isometric) if isometric else complex
    position = project(*record.point("x", "y")) + complex(*offset) + (isometric.top_x if isometric else 0)
    width, height = record.point("width", "height")
    angle = record.number("rotation", 0.0)
    shape = "tile" if look else next((name for name in _SHAPES if record.values.get(name)), "rectangle")

    steps = []
    if shape in ("polygon", "polyline"):
        steps = [project(*corner.point("x", "y")) for corner in record.records(shape)]
    elif isometric and shape in ("rectangle", "ellipse", "capsule"):
        steps = [project(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height))]
    if look:
        box = _tile_box(look, width or look.size[0], height or look.size[1])
    elif steps:
        xs, ys = [step.real for step in steps], [step.imag for step in steps]
        box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    else:
        box = Rect(0, 0, width, height)
    points = (position + step * cmath.rect(1, math.radians(angle)) for step in steps)

    from_tile, from_template = look.info if look else TileInfo(), inherited or TileInfo()
    return LevelObject(
        id=record.integer("id", 0),
        name=record.text("name", ""),
        type=read_class(record, from_template.type or from_tile.type),
        shape=shape,
        position=(position.real, position.imag),
        rect=Rect(position.real + box.x, position.imag + box.y, *box.size),
        angle=angle,
        visible=record.flag("visible", True),
        opacity=record.number("opacity", 1.0, 0, 1),
        tile=tile,
        points=tuple((point.real, point.imag) for point in points),
        text=record.record("text").text("text", ""),
        text_style=_text_style(record.record("text")) if shape == "text" else {},
        properties=from_tile.properties | from_template.properties | read_properties(record),
    )


def _isometric_step(grid: Grid) -> Callable[[float, float], complex]:
    """Objects on an isometric map measure both axes in units of which a cell's height makes one cell."""
    width, height = grid.cell_size
    return lambda x, y: complex((x - y) * width / height / 2, (x + y) / 2)


def _tile_box(look: TileLook, width: float, height: float) -> Rect:
    """The picture's rectangle, measured from the object's anchor."""
    scale_x, scale_y = width / look.size[0], height / look.size[1]
    if look.keeps_aspect:
        scale_x = scale_y = min(scale_x, scale_y)
    across, down = look.size[0] * scale_x, look.size[1] * scale_y
    return Rect(
        (width - across) / 2 - look.anchor[0] * width + look.offset[0] * scale_x,
        (height - down) / 2 - look.anchor[1] * height + look.offset[1] * scale_y,
        across,
        down,
    )


def _text_style(text: Record) -> Properties:
    flags = {
        name: text.flag(name, name == "kerning")
        for name in ("wrap", "bold", "italic", "underline", "strikeout", "kerning")
    }
    words = {
        name: text.text(name, usual)
        for name, usual in (("fontfamily", "sans-serif"), ("halign", "left"), ("valign", "top"))
    }
    return flags | words | {"pixelsize": text.integer("pixelsize", 16), "color": text.color("color") or (0, 0, 0, 255)}
