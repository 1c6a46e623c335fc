"""LDtk's entities and fields as objects and properties."""

from typing import Any

import numpy as np

from renderer.base.rect import Rect
from renderer.formats.images import Picture
from renderer.formats.ldtk.tilesets import Box, Tilesets, Variant
from renderer.formats.level import LevelObject, Properties
from renderer.formats.record import Record

_MODES = "Stretch", "FitInside", "Cover", "Repeat", "FullSizeCropped", "FullSizeUncropped", "NineSlice"


def read_fields(owner: Record, project: Record) -> Properties:
    fields = (each.labelled(f"field {each.text('__identifier')!r}") for each in owner.records("fieldInstances"))
    return {each.text("__identifier"): _value(each, each.text("__type", ""), project) for each in fields}


def read_entity(
    entity: Record, definition: Record, offset: tuple[float, float], tilesets: Tilesets, project: Record
) -> LevelObject:
    x, y = np.add(entity.numbers("px", 2), offset).tolist()
    pivot, size = entity.numbers("__pivot", 2), (entity.integer("width", low=1), entity.integer("height", low=1))
    rect = Rect(x - pivot[0] * size[0], y - pivot[1] * size[1], *size)
    tile, picture_rect, shown = 0, None, entity.record("__tile")
    # An icon that is built into the editor is no part of the project.
    if "tilesetUid" in shown and "relPath" in (tileset := tilesets.definition(entity, shown.integer("tilesetUid"))):
        source = shown.integer("x"), shown.integer("y"), shown.integer("w"), shown.integer("h")
        whole = Variant(tilesets.image(entity, tileset.text("relPath")), source, (0, 0), source[2:])
        tilesets.number(entity, whole)  # checks the rectangle
        picture, part, drawn = _fit(whole.picture, source, size, pivot, definition, tilesets)
        tile = tilesets.number(entity, Variant(picture, part, (0, 0), part[2:]))
        picture_rect = Rect(x - pivot[0] * drawn[0], y - pivot[1] * drawn[1], *drawn)
    name = entity.text("__identifier")
    return LevelObject(
        id=entity.text("iid", ""),
        name=name,
        type=name,
        position=(x, y),
        rect=rect,
        opacity=definition.number("tileOpacity", 1.0, 0, 1),
        tile=tile,
        tile_rect=picture_rect,
        properties=read_fields(entity, project),
    )


def _fit(
    picture: Picture, source: Box, size: tuple[int, int], pivot: list[float], definition: Record, tilesets: Tilesets
) -> tuple[Picture, Box, tuple[float, float]]:
    """What to show of an entity's tile, and how large."""
    x, y, width, height = source
    scales = size[0] / width, size[1] / height
    match mode := definition.choice("tileRenderMode", _MODES, "FitInside"):
        case "Stretch":
            return picture, source, size
        case "FitInside":
            return picture, source, (width * min(scales), height * min(scales))
        case "FullSizeUncropped":
            return picture, source, (width, height)
        case "Cover" | "FullSizeCropped":
            scale = max(scales) if mode == "Cover" else 1
            across, down = (max(min(round(size[axis] / scale), source[axis + 2]), 1) for axis in (0, 1))
            part = x + round((width - across) * pivot[0]), y + round((height - down) * pivot[1]), across, down
            return picture, part, (across * scale, down * scale)
    top, right, bottom, left = map(int, definition.numbers("nineSliceBorders", 4) if mode == "NineSlice" else [0] * 4)
    return tilesets.repeated(definition, picture, source, size, (top, right, bottom, left)), (0, 0, *size), size


def _value(field: Record, kind: str, project: Record) -> Any:
    value = field.values.get("__value")
    if value is None:
        return None
    if kind.startswith("Array<") and isinstance(value, list):
        kind = kind[6:-1].partition("<")[0]  # LDtk has no arrays of arrays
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
