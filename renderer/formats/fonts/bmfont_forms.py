"""The four forms of a BMFont file, read into the same records: text, XML, JSON and binary.

angelcode.com/products/bmfont/doc/file_format.html describes all but JSON, which has the same names.
"""

import html
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from renderer.base.errors import AssetError
from renderer.base.files import read_bytes, read_text
from renderer.formats.documents import parse_json
from renderer.formats.fonts.typeface import MAX_FONT_BYTES
from renderer.formats.record import LINE, Record

MAX_FONT_ENTRIES = 1 << 19  # pages, characters and kerning pairs
BINARY_MARK = b"BMF"

Tags: TypeAlias = dict[str, list[Record]]  # by name
_NAMES = "common", "page", "char", "kerning", "distanceField"

# Exporters write XML that no parser takes, such as letter="<", so both forms are read by pattern.
_TEXT_TAG = re.compile(rf"^[^\S\n]*({'|'.join(_NAMES)})[^\S\n](.*)", re.MULTILINE)
_XML_TAG = re.compile(rf"<!--.*?(?:-->|\Z)|<({'|'.join(_NAMES)})\s([^<]*)", re.DOTALL)
_PAIR = re.compile(r"""\b(\w++)\s*+=(?:\s*+"([^"]*)"|\s*+'([^']*)'|(?!\s++\w++=)\s*+((?:[^\s/>]|/(?!>))*))""")

_BINARY_VERSION = 3
_BLOCK_HEADER = struct.Struct("<BI")  # its type and its size
_COMMON_BLOCK, _PAGES_BLOCK, _CHARS_BLOCK, _KERNING_BLOCK = 2, 3, 4, 5
_COMMON = struct.Struct("<2H6x2B")
_CHAR = struct.Struct("<i4H3h2B")
_CHAR_KEYS = "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"
_KERNING = struct.Struct("<2Ih")
_PACKED_BITS = 0x81  # "bit 7", which writers count from either end


def read_tags(path: Path) -> Tags:
    """The records that matter. The file's first characters tell which form it has."""
    data = read_bytes(path, MAX_FONT_BYTES)
    if data.startswith(BINARY_MARK):
        records = _binary_records(data, path)
    elif (text := read_text(path, MAX_FONT_BYTES)).lstrip().startswith("{") or path.suffix.lower() == ".json":
        records = _json_records(parse_json(data, path))
    else:
        records = _text_records(text, path)
    tags: Tags = {name: [] for name in _NAMES}
    for count, (name, record) in enumerate(records):
        if count == MAX_FONT_ENTRIES:
            raise record.labelled("").error(f"it has more entries than the limit of {MAX_FONT_ENTRIES:,}")
        tags[name].append(record)
    return tags


def _text_records(text: str, path: Path) -> Iterator[tuple[str, Record]]:
    """Both the text form and XML are tags with key=value pairs."""
    is_xml = text.lstrip().startswith("<")
    line = 1
    counted_to = 0
    for tag in (_XML_TAG if is_xml else _TEXT_TAG).finditer(text):
        name, attributes = tag.groups()
        if not name:  # a comment
            continue
        line += text.count("\n", counted_to, tag.start())
        counted_to = tag.start()
        values = {key: double or single or bare for key, double, single, bare in _PAIR.findall(attributes)}
        if is_xml and "file" in values:
            values["file"] = html.unescape(values["file"])
        yield name, Record(values | {LINE: line}, path, label=name)


def _json_records(font: Record) -> Iterator[tuple[str, Record]]:
    if "glyphs" in font and "atlas" in font:
        raise font.error("this is msdf-atlas-gen's own JSON; make a BMFont instead, as msdf-bmfont-xml does")
    if "common" not in font:
        raise font.error("this JSON is not a BMFont: it has no 'common'")
    for name in "common", "distanceField":
        if name in font:
            yield name, font.record(name).labelled(name)
    for number, file in enumerate(font.texts("pages")):
        yield "page", Record({"id": number, "file": file}, font.path, f"page {number}")
    for name in "char", "kerning":
        for number, record in enumerate(font.records(f"{name}s")):
            yield name, record.labelled(f"{name}s[{number}]")


def _binary_records(data: bytes, path: Path) -> Iterator[tuple[str, Record]]:
    for kind, block in _blocks(data, path):
        if kind == _COMMON_BLOCK:
            (line_height, base, bits, alpha), *_ = _entries(_COMMON, block[: _COMMON.size] or b"?", path, "common")
            values = {"lineHeight": line_height, "base": base, "packed": int(bits & _PACKED_BITS > 0)}
            yield "common", Record(values | {"alphaChnl": alpha}, path, "common")
        elif kind == _PAGES_BLOCK:
            for number, name in enumerate(re.finditer(b"[^\0]+", block)):
                yield "page", Record({"id": number, "file": name[0].decode(errors="replace")}, path, f"page {number}")
        elif kind == _CHARS_BLOCK:
            for char in _entries(_CHAR, block, path, "chars"):
                yield "char", Record(dict(zip(_CHAR_KEYS, char, strict=True)), path, f"char {char[0]}")
        elif kind == _KERNING_BLOCK:
            for first, second, amount in _entries(_KERNING, block, path, "kerning"):
                yield "kerning", Record({"first": first, "second": second, "amount": amount}, path, "kerning")


def _blocks(data: bytes, path: Path) -> Iterator[tuple[int, bytes]]:
    """The type and the contents of each block."""
    cut_short = AssetError(f"{path}: this binary BMFont is cut short")
    at = len(BINARY_MARK) + 1
    if len(data) <= at:
        raise cut_short
    if data[at - 1] != _BINARY_VERSION:
        raise AssetError(f"{path}: this is version {data[at - 1]} of binary BMFont; export it as version 3, or as text")
    for _ in range(_KERNING_BLOCK):  # there is at most one of each type
        if len(data) - at < _BLOCK_HEADER.size:
            return
        kind, size = _BLOCK_HEADER.unpack_from(data, at)
        at += _BLOCK_HEADER.size + size
        if at > len(data):
            raise cut_short
        yield kind, data[at - size : at]


def _entries(layout: struct.Struct, block: bytes, path: Path, name: str) -> Iterator[tuple[int, ...]]:
    if len(block) % layout.size:
        raise AssetError(f"{path}: the {name} block of this binary BMFont ends in the middle of an entry")
    return layout.iter_unpack(block)
