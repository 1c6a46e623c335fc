"""Open a Tiled file. XML is reshaped into what the JSON form holds, so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from renderer.errors import AssetError
from renderer.files import read_bytes
from renderer.formats.level import MAX_NESTING
from renderer.formats.record import LINE, MAX_FILE_BYTES, Record, parse_json

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tile": "tiles", "object": "objects", "tileset": "tilesets", "chunk": "chunks"}


def open_document(path: Path, expected: str) -> Record:
    """`expected` is "map", "tileset" or "template"."""
    data = read_bytes(path, MAX_FILE_BYTES)
    if not data.strip():
        raise AssetError(f"{path}: the file is empty")
    if data[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        document = parse_json(data, path)
        found = document.text("type", expected)
    else:
        root = _parse_xml(data, path)
        document, found = Record(_reshape(root, path, 0), path), root.tag
    if found == "world":
        raise AssetError(f"{path}: Tiled's world files are not read; load its maps one by one")
    if found != expected:
        raise AssetError(f"{path}: expected a Tiled {expected}, but this is a {found!r}")
    return document


def _parse_xml(data: bytes, path: Path) -> Element:
    # ElementTree's own parser does not keep line numbers.
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, values: builder.start(tag, values | {LINE: str(parser.CurrentLineNumber)})
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        hint = "; is it a Tiled file, saved as UTF-8?" if "invalid token" in str(error) else ""
        raise AssetError(f"{path}:{error.lineno}: bad XML: {expat.ErrorString(error.code)}{hint}") from None
    except (ValueError, LookupError) as error:
        raise AssetError(f"{path}:1: bad XML: {error}; save the file as UTF-8") from None
    return builder.close()


def _reshape(element: Element, path: Path, depth: int) -> dict[str, Any]:
    if depth > MAX_NESTING + 8:  # groups, and below them an object's nested properties
        raise AssetError(f"{path}:{element.get(LINE)}: elements are nested more than {MAX_NESTING} deep")
    values: dict[str, Any] = dict(element.attrib)
    if element.tag == "property" and "value" not in values and not len(element):
        values["value"] = element.text or ""
    for child in element:
        tag = child.tag
        if tag == "data":
            values.update(_cell_data(child))
            continue
        inner = _reshape(child, path, depth + 1)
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
    def cells(holder: Element) -> str:
        if data.get("encoding"):
            return holder.text or ""
        return ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))

    chunks = [chunk.attrib | {"data": cells(chunk)} for chunk in data.iterfind("chunk")]
    content = {"chunks": chunks} if chunks else {"data": cells(data)}
    return {"encoding": data.get("encoding"), "compression": data.get("compression"), **content}
