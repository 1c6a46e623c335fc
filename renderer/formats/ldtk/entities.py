"""LDtk's entities and fields as objects and properties."""

from typing import Any, NamedTuple

import numpy as np

from renderer.base.rect import Rect
from renderer.formats.images import Picture
from renderer.formats.ldtk.tilesets import NO_BORDERS, Borders, Box, TileCatalog, TileStamp
from renderer.formats.level import LevelObject, Properties
from renderer.formats.record import Record

_MODES = "Stretch", "FitInside", "Cover", "Repeat", "FullSizeCropped", "FullSizeUncropped", "NineSlice", "Crop"
_USUAL_BORDERS = Borders(2, 2, 2, 2)  # the editor's, for a nine-slice that has none


class _FittedTile(NamedTuple):
    """What to show of an entity's tile, and how large."""

    picture: Picture
    rect: Box
    size: tuple[float, float]


def read_fields(owner: Record, project: Record) -> Properties:
    """The custom fields of a level or an entity, by name."""
    fields = {}
    for field in owner.records("fieldInstances"):
        name = field.text("__identifier")
        field = field.labelled(f"field {name!r}")
        fields[name] = _value(field, field.text("__type", ""), project)
    return fields


def read_entity(
    entity: Record, *, definition: Record, offset: tuple[float, float], catalog: TileCatalog, project: Record
) -> LevelObject:
    """Read an entity, and move it by its layer's `offset`. Its tile, if it has one, is added to `catalog`."""
    x, y = np.add(entity.numbers("px", 2), offset).tolist()
    pivot = entity.numbers("__pivot", 2)
    size = entity.integer("width", low=0), entity.integer("height", low=0)

    def around_pivot(width: float, height: float) -> Rect:
        return Rect(x - pivot[0] * width, y - pivot[1] * height, width, height)

    tile = 0
    tile_rect = None
    source = _source_tile(entity, catalog)
    if source and min(size):
        fitted = _fit(source, size, pivot, definition, catalog)
        tile = catalog.number(entity, TileStamp(fitted.picture, fitted.rect, size=fitted.rect[2:]))
        tile_rect = around_pivot(*fitted.size)
    name = entity.text("__identifier")
    return LevelObject(
        id=entity.text("iid", ""),
        name=name,
        type=name,
        position=(x, y),
        rect=around_pivot(*size),
        opacity=definition.number("tileOpacity", 1.0, 0, 1),
        tile=tile,
        tile_rect=tile_rect,
        properties=read_fields(entity, project),
    )


def _source_tile(entity: Record, catalog: TileCatalog) -> TileStamp | None:
    """An entity's tile as it is in its tileset, or None if it has none."""
    shown = entity.record("__tile")
    uid = shown.integer("tilesetUid", -1)
    if not catalog.has_picture(uid):
        return None
    rect = shown.integer("x"), shown.integer("y"), shown.integer("w"), shown.integer("h")
    if min(rect[2:]) < 1:
        return None
    stamp = catalog.stamp(entity, uid, rect)
    if stamp.stands_for:
        return None
    catalog.number(entity, stamp)  # the plain tile is numbered before any that is fitted from it
    return stamp


def _fit(
    source: TileStamp, size: tuple[int, int], pivot: list[float], definition: Record, catalog: TileCatalog
) -> _FittedTile:
    """Fit a tile to an entity of `size`, in the way that the entity's definition asks for."""
    picture = source.picture
    x, y, width, height = source.rect
    scales = size[0] / width, size[1] / height
    mode = definition.choice("tileRenderMode", _MODES, "FitInside")
    match mode:
        case "Stretch":
            return _FittedTile(picture, source.rect, size)
        case "FitInside":
            return _FittedTile(picture, source.rect, (width * min(scales), height * min(scales)))
        case "FullSizeUncropped":
            return _FittedTile(picture, source.rect, (width, height))
        case "Cover" | "Crop" | "FullSizeCropped":  # the editor opens the "Crop" of old versions as "Cover"
            scale = 1 if mode == "FullSizeCropped" else max(scales)
            kept_width = max(min(round(size[0] / scale), width), 1)
            kept_height = max(min(round(size[1] / scale), height), 1)
            left = x + round((width - kept_width) * pivot[0])
            top = y + round((height - kept_height) * pivot[1])
            return _FittedTile(picture, (left, top, kept_width, kept_height), (kept_width * scale, kept_height * scale))
        case "NineSlice":
            sides = definition.numbers("nineSliceBorders")
            borders = Borders(*map(int, sides)) if len(sides) == 4 else _USUAL_BORDERS
        case _:  # Repeat
            borders = NO_BORDERS
    return _FittedTile(catalog.repeated(definition, picture, source.rect, size, borders), (0, 0, *size), size)


def _value(field: Record, kind: str, project: Record) -> Any:
    """A field as a Python value. `kind` is LDtk's name for its type, such as "Array<Point>"."""
    value = field.values.get("__value")
    if value is None:
        return None
    if kind.startswith("Array<") and isinstance(value, list):
        kind = kind[len("Array<") : -1].partition("<")[0]  # LDtk has no arrays of arrays
        return [_value(Record({"__value": item}, field.path, field.label), kind, project) for item in value]
    match kind:
        case "Color":
            return field.color("__value")
        case "FilePath":
            return project.path.parent / field.text("__value").replace("\\", "/")
        case "Point":
            return field.record("__value").integer("cx"), field.record("__value").integer("cy")
        case "EntityRef":
            return field.record("__value").text("entityIid")
    return value
