"""Open a Tiled file. XML is reshaped into what the JSON form holds, so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from renderer.base.errors import AssetError, brief
from renderer.formats.documents import parse_json, parse_xml, read_document
from renderer.formats.level import MAX_NESTING
from renderer.formats.level_documents import naming_other_formats
from renderer.formats.record import LINE, Record

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tile": "tiles", "object": "objects", "tileset": "tilesets", "chunk": "chunks"}
_JSON_SUFFIXES = ".json", ".tmj", ".tsj", ".tj", ".world", ".tiled-project", ".tiled-session", ".ldtk", ".ldtkl"
_XML_SUFFIXES = ".xml", ".tmx", ".tsx", ".tx"
_KNOWN = "the levels that are read are Tiled's .tmx, .tmj and .world, and LDtk's .ldtk"
_TAG = "#tag"  # the key under which an XML document has the name of its outermost element
_ADVICE = {
    ("map", "tileset"): "load a map that uses it, or give its picture to load_tileset",
    ("map", "template"): "load a map that uses it",
    ("map", "world"): "a world cannot hold another, so list its maps instead",
}


def open_document(path: Path, expected: str) -> Record:
    """Read an XML or JSON file, and check that it is the `expected` kind: "map", "tileset" or "template"."""
    document = parse_document(path)
    check_kind(document, expected)
    return document


def parse_document(path: Path) -> Record:
    """Read an XML or JSON file of any kind."""
    data = read_document(path)
    first = data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]  # past any byte order mark and white space
    with naming_other_formats(data, path):
        if first == b"{" or (first != b"<" and path.suffix.lower() in _JSON_SUFFIXES):
            return parse_json(data, path)
        if first != b"<" and path.suffix.lower() not in _XML_SUFFIXES:
            raise AssetError(f"{path}: this is neither XML nor JSON, so it is no file of Tiled's or LDtk's; {_KNOWN}")
        root = parse_xml(data, path, MAX_NESTING + 9)  # groups, and below them an object's nested properties
    return Record(_reshape(root) | {_TAG: root.tag}, path)


def kind_of(document: Record) -> str:
    """Such as "map" or "tileset". JSON that is old or written by hand may not say, and then this may be empty."""
    if "layers" not in document and "tilewidth" not in document and ("maps" in document or "patterns" in document):
        return "world"  # whatever its type says, as for Tiled
    if stated := document.text(_TAG, "") or document.text("type", ""):
        return stated
    if "layers" in document:
        return ""
    if document.path.suffix.lower() == ".world":
        return "world"
    return "tileset" if "tilewidth" in document and ("image" in document or "tiles" in document) else ""


def check_kind(document: Record, expected: str) -> None:
    """Raise if the document says that it is not the `expected` kind."""
    found = kind_of(document) or expected
    if found != expected:
        advice = _ADVICE.get((expected, found), _KNOWN if expected == "map" else f"name a {expected}'s file here")
        raise AssetError(f"{document.path}: expected a Tiled {expected}, but this is a {brief(found)}; {advice}")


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
                "imageheight": inner.get("height"),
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
