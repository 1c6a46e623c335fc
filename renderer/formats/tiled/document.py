"""Open a Tiled file. XML is reshaped into what the JSON form holds, so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from renderer.base.errors import AssetError
from renderer.formats.documents import parse_json, parse_xml, read_document
from renderer.formats.level import MAX_NESTING
from renderer.formats.record import LINE, Record

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tile": "tiles", "object": "objects", "tileset": "tilesets", "chunk": "chunks"}
_JSON_SUFFIXES = ".json", ".tmj", ".tsj", ".tj", ".world"


def open_document(path: Path, expected: str) -> Record:
    """Read an XML or JSON file, and check that it is the `expected` kind: "map", "tileset" or "template"."""
    data = read_document(path)
    first = data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]  # past any byte order mark and white space
    if first == b"{" or (first != b"<" and path.suffix.lower() in _JSON_SUFFIXES):
        document = parse_json(data, path)
        found = document.text("type", expected)
    else:
        root = parse_xml(data, path, MAX_NESTING + 9)  # groups, and below them an object's nested properties
        document = Record(_reshape(root), path)
        found = root.tag
    if found == "world":
        raise AssetError(f"{path}: Tiled's world files are not read; load its maps one by one")
    if found != expected:
        raise AssetError(f"{path}: expected a Tiled {expected}, but this is a {found!r}")
    return document


def _reshape(element: Element) -> dict[str, Any]:
    """An XML element, and all inside it, as Tiled would have written it in JSON."""
    values: dict[str, Any] = dict(element.attrib)
    if element.tag == "property" and "value" not in values and not len(element):
        values["value"] = element.text or ""
    for child in element:
        tag = child.tag
        if tag == "data":
            values.update(_cell_data(child))
            continue
        inner = _reshape(child)
        if tag in _LAYER_TYPES and element.tag != "tile":
            _append(values, "layers", inner | {"type": _LAYER_TYPES[tag]})
        elif tag in _LISTS and element.tag != "template":
            _append(values, _LISTS[tag], inner)
        elif tag in ("properties", "animation"):
            values[tag] = inner.get("items", [])
        elif tag in ("property", "frame", "item"):
            _append(values, "items", inner)
        elif tag == "image":
            values |= {
                "image": inner.get("source"),
                "transparentcolor": inner.get("trans"),
                "embedded": "data" in inner,
            }
        elif tag in ("ellipse", "point", "capsule"):
            values[tag] = True
        elif tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            values[tag] = [{"x": x, "y": y, LINE: inner[LINE]} for x, _, y in pairs]
        elif tag == "text":
            values[tag] = inner | {"text": child.text or ""}
        else:
            values[tag] = inner
    return values


def _append(values: dict[str, Any], key: str, item: dict[str, Any]) -> None:
    if not isinstance(values.get(key), list):
        values[key] = []
    values[key].append(item)


def _cell_data(data: Element) -> dict[str, Any]:
    """A layer's <data> element, as the keys that JSON gives the layer itself."""

    def cells(holder: Element) -> str:
        if data.get("encoding"):
            return holder.text or ""
        return ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))

    chunks = [chunk.attrib | {"data": cells(chunk)} for chunk in data.iterfind("chunk")]
    content = {"chunks": chunks} if chunks else {"data": cells(data)}
    return {"encoding": data.get("encoding"), "compression": data.get("compression"), **content}
