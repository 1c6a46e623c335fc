"""What versions of LDtk before 1.0 left out, or wrote in another way."""

import dataclasses

import numpy as np

from renderer.base.checks import Array
from renderer.formats.record import Record


def updated_layer(layer: Record, definition: Record) -> Record:
    """A layer with the tileset and the offset that it would have had since 0.6."""
    tileset_key = "tilesetDefUid" if layer.text("__type") == "Tiles" else "autoTilesetDefUid"
    missing = {
        "__tilesetDefUid": definition.values.get(tileset_key),
        "__pxTotalOffsetX": layer.values.get("pxOffsetX"),
        "__pxTotalOffsetY": layer.values.get("pxOffsetY"),
    }
    return dataclasses.replace(layer, values=missing | layer.values)


def updated_entity(entity: Record, definition: Record) -> Record:
    """An entity with its own size and pivot, which came in 0.8 and 0.7, and with its tile as 1.0 writes that."""
    tile = entity.record("__tile")
    if "width" in entity and "__pivot" in entity and "srcRect" not in tile:
        return entity
    missing = {
        "width": definition.values.get("width"),
        "height": definition.values.get("height"),
        "__pivot": list(definition.point("pivotX", "pivotY")),
    }
    values = missing | entity.values
    if "srcRect" in tile:
        values["__tile"] = tile.values | dict(zip("xywh", tile.numbers("srcRect", 4), strict=True))
    return dataclasses.replace(entity, values=values)


def int_grid_values(layer: Record, count: int) -> Array:
    """An IntGrid's `count` values, row by row. Before 0.8 only the cells in use were listed, with values from 0."""
    if "intGridCsv" in layer or "intGrid" not in layer:
        return np.array(layer.numbers("intGridCsv", count)).astype(np.int64)
    values = np.zeros(count, np.int64)
    for cell in layer.records("intGrid"):
        place = cell.integer("coordId", low=0)
        if place < count:
            values[place] = cell.integer("v") + 1
    return values
