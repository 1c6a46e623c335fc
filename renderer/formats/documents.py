"""Parse JSON and XML, within limits that keep a hostile file from using up time or memory."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from renderer.base.errors import AssetError, brief
from renderer.base.files import read_bytes
from renderer.formats.file_kinds import HEAD_BYTES, LFS_POINTER, known_kind
from renderer.formats.record import LINE, Record

MAX_FILE_BYTES = 256 << 20
MAX_CONTAINERS = 1 << 24  # JSON's objects and lists
MAX_ELEMENTS = 1 << 22


def read_document(path: Path) -> bytes:
    """A file's bytes. One that is empty or too large is refused."""
    data = read_bytes(path, MAX_FILE_BYTES)
    if not data or data.isspace():
        raise AssetError(f"{path}: the file is empty")
    if data.startswith(LFS_POINTER):
        raise AssetError(f"{path}: this is {known_kind(data[:HEAD_BYTES], '')}")
    return data


def open_json(path: Path) -> Record:
    """Read and parse a JSON file that holds one object."""
    return parse_json(read_document(path), path)


def parse_json(
    data: bytes, path: Path, *, make_object: Callable[[list[tuple[str, Any]]], dict[str, Any]] | None = None
) -> Record:
    """Parse JSON that holds one object. `path` is for errors and for relative paths.

    `make_object` is given the keys and values of each object, for a format that may repeat a key.
    """
    if data.count(b"{") + data.count(b"[") > MAX_CONTAINERS:
        raise AssetError(f"{path}: it has more objects and lists than the limit of {MAX_CONTAINERS:,}")
    try:
        values = json.loads(data, object_pairs_hook=make_object)
    except json.JSONDecodeError as error:
        if "trailing comma" in error.msg:  # from Python 3.13 it points at the comma, and not at the bracket after it
            bracket = len(error.doc) - len(error.doc[error.pos + 1 :].lstrip())
            error = json.JSONDecodeError(error.msg, error.doc, bracket)
        raise AssetError(f"{path}:{error.lineno}: bad JSON: {_json_cause(error)} (column {error.colno})") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AssetError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    except (ValueError, RecursionError):
        raise AssetError(f"{path}: bad JSON: it is nested too deeply, or holds a vast number") from None
    if not isinstance(values, dict):
        raise AssetError(f"{path}: expected a JSON object, not {brief(values)}")
    return Record(values, path)


def _json_cause(error: json.JSONDecodeError) -> str:
    """The likely mistake, in words. The parser says only what it expected, which hides the usual slips."""
    before = error.doc[: error.pos].rstrip()
    after = error.doc[error.pos :]
    if not after:
        return "the file is cut short"
    if after.startswith(("//", "/*", "#")):
        return "it cannot hold comments; remove this one"
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"remove the comma before this {after[0]}"
    return f"{error.msg}, at {brief(after[:20])}"


def parse_xml(data: bytes, path: Path, max_depth: int) -> Element:
    """The root element. Each has its line as the attribute `LINE`, which ElementTree's own parser would not keep."""
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    depth = 0
    count = 0

    def refuse(message: str) -> NoReturn:
        raise AssetError(f"{path}:{parser.CurrentLineNumber}: {message}")

    def start(tag: str, values: dict[str, str]) -> None:
        nonlocal depth, count
        depth += 1
        count += 1
        if depth > max_depth:
            refuse("its elements are nested too deeply")
        if count > MAX_ELEMENTS:
            refuse(f"it has more elements than the limit of {MAX_ELEMENTS:,}")
        values[LINE] = str(parser.CurrentLineNumber)
        builder.start(tag, values)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_declaration(*declaration: object) -> None:
        refuse("declarations in a DOCTYPE are not read")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    # Entities and default attributes can expand without limit, and no editor writes them.
    parser.EntityDeclHandler = refuse_declaration
    parser.AttlistDeclHandler = refuse_declaration
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.errors.messages[error.code]
        raise AssetError(f"{path}:{error.lineno}: bad XML: {_XML_CAUSES.get(cause, cause)}") from None
    except (ValueError, LookupError) as error:
        raise AssetError(f"{path}:1: bad XML: {error}; save the file as UTF-8") from None
    return builder.close()


_XML_CAUSES = {
    expat.errors.XML_ERROR_NO_ELEMENTS: "the file is cut short",
    expat.errors.XML_ERROR_UNCLOSED_TOKEN: "the file is cut short",
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "nothing may stand before <?xml, not even a blank line",
    expat.errors.XML_ERROR_INVALID_TOKEN: "look for a bare & or <, a missing quote, or text that is not saved as UTF-8",
}
