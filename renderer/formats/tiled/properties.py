"""Custom properties as Python values."""

from typing import Any

from renderer.formats.level import MAX_NESTING, Properties
from renderer.formats.record import Record


def read_class(record: Record, default: str = "") -> str:
    """The class of an object or a tile. Tiled 1.9 alone wrote `class` where the others write `type`."""
    return record.text("type", "") or record.text("class", "") or default


def read_properties(record: Record, depth: int = 0) -> Properties:
    """A record's custom properties, by name. `depth` counts the classes and lists that it is inside."""
    if isinstance(record.values.get("properties"), dict):  # JSON before Tiled 1.2
        return dict(record.values["properties"])
    properties = {}
    for item in record.records("properties"):
        name = item.text("name")
        properties[name] = _value(item.labelled(f"property {name!r}"), depth)
    return properties


def _value(item: Record, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise item.error(f"properties are nested more than {MAX_NESTING} deep")
    match item.text("type", "string"):
        case "int" | "object":
            return item.integer("value", 0, -(10**15), 10**15)
        case "float":
            return item.number("value", 0.0, -float("inf"), float("inf"))
        case "bool":
            return item.flag("value")
        case "color":
            return item.color("value")
        case "file":
            return item.file("value") if item.text("value", "") else None
        case "class":
            return read_properties(item, depth + 1) if "properties" in item else _members(item)
        case "list":
            key = "value" if isinstance(item.values.get("value"), list) else "items"
            return [_value(each, depth + 1) for each in item.records(key)]
        case _:
            return item.text("value", "")


def _members(item: Record) -> Properties:
    """JSON gives a class's members without their types."""
    return dict(item.record("value").values) if item.values.get("value") else {}
