"""Say what a file is, and what to do about it, when it is given as a level or a part of one but is something else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.documents import parse_json, read_document
from renderer.formats.file_kinds import HEAD_BYTES, UTF8_MARK, known_kind, read_head
from renderer.formats.images import Picture
from renderer.formats.record import Record

_REMAKE = "make it again in Tiled or LDtk, or read its cells yourself and give them to rn.Tilemap"
_USE_SOURCE = "load the .tmx or .tmj file that it was exported from"
_IMPORT = "LDtk can import its project; load the .ldtk file that it saves"
_SHEET = "a sprite sheet", "load it with load_sheet"
# How a file of Tiled's or LDtk's may start. If such a one does not parse, the parser has the best words for it.
_MAY_BE_LEVEL = re.compile(rb"\s*+(\{|(<[?!][^>]*+>\s*+)*+<(map|tileset|template)\b)")

# Levels from other editors, by how they start. `file_kinds` knows the files that are no levels at all.
_BY_START = {
    rb"[\x07-\x09]\0\0\0": ("a map of the Build engine", "load it with World.load"),
    rb"tBIN10": ("a map from tIDE", "open it in Tiled with the tBIN plugin, and save it as .tmx"),
    rb"FORM....FMAP": ("a map from Mappy", _REMAKE),
    rb"\[gd_(scene|resource)|RSRC": ("a scene or a resource from Godot", _REMAKE),
    rb"%YAML.{0,40}unity3d": ("a scene or an asset from Unity", _REMAKE),
    rb"tile_set: ": ("a tilemap from Defold", _REMAKE),
    rb'\{.*"(\$?GMRoom|isDnd)"': ("a room from GameMaker", _REMAKE),
    rb"pico-8 cartridge": ("a PICO-8 cartridge", _REMAKE),
    rb"return \{\s*version = ": ("Tiled's export for Lua", _USE_SOURCE),
    rb"\(function\(name,data\)": ("Tiled's export for JavaScript", _USE_SOURCE),
    rb"(-?\d+ *[,;\t] *)+-?\d+[,;]?\s*(\n|\Z)": (
        "a table of numbers, such as a layer that was exported as CSV",
        "load the map that it came from, or read it with numpy.loadtxt and give it to rn.Tilemap",
    ),
}
# By keys that its outermost JSON object has.
_BY_KEYS = {
    ("layerInstances",): ("one level's file from LDtk", "open its project, the .ldtk file, instead"),
    ("uniqueIdentifer",): ("LDtk's simplified export", "open its project, the .ldtk file, instead"),  # spelled so
    ("folders",): ("a Tiled project", "load one of its maps or worlds, which takes the project's classes from it"),
    ("openFiles",): ("Tiled's note of which files were open", "load one of the maps"),
    ("ogmoVersion",): ("a file from Ogmo Editor", _IMPORT),
    ("tileSize", "mapWidth"): ("a map from Sprite Fusion", _REMAKE),
    ("tileswide", "tileshigh"): ("a map from Pyxel Edit", _REMAKE),
    ("tilesetId", "events"): ("a map from RPG Maker", _REMAKE),
    ("instanceCreationOrder",): ("a room from GameMaker", _REMAKE),
    ("frames",): _SHEET,
    ("textures", "meta"): _SHEET,
}
# By its outermost XML element.
_BY_TAG = {
    "level": ("a level from another editor, such as Ogmo 2", _REMAKE),
    "Map": ("a map from tIDE", "save it as .tbin, open that in Tiled with the tBIN plugin, and save it as .tmx"),
    "tilemap": ("a map from Pyxel Edit", _REMAKE),
    "room": ("a room from GameMaker", _REMAKE),
    "objecttypes": ("Tiled's list of object types", "name it in a Tiled project, and load one of the maps"),
}


def open_level_document(path: Path) -> Record:
    """Read and parse a JSON file that a level needs."""
    data = read_document(path)
    with naming_other_formats(data, path):
        return parse_json(data, path)


@contextmanager
def naming_other_formats(data: bytes, path: Path) -> Iterator[None]:
    """If the block cannot parse these bytes and they are of a known kind, say that in place of the parser's words."""
    try:
        yield
    except AssetError:
        if kind := _other_kind(data[:HEAD_BYTES].removeprefix(UTF8_MARK), path):
            raise AssetError(f"{path}: this is {kind}") from None
        if conflict := re.search(rb"^<{7} ", data, re.MULTILINE):
            line = data.count(b"\n", 0, conflict.start()) + 1
            raise AssetError(f"{path}:{line}: a merge has left a conflict here; resolve it") from None
        raise


def _other_kind(head: bytes, path: Path) -> str | None:
    """What the file is and what to do, as from `known_kind`."""
    for pattern, kind_and_advice in _BY_START.items():
        if re.match(pattern, head, re.DOTALL):
            return "; ".join(kind_and_advice)
    if _MAY_BE_LEVEL.match(head):
        return None
    with suppress(AssetError):
        Picture.open(path)
        return "a picture; load it with load_image, load_sheet or load_tileset"
    return known_kind(head, name="")


def refuse_other_documents(document: Record, tag: str) -> None:
    """Raise if JSON, or XML whose outermost element is `tag`, is of a known kind that is no level."""
    by_keys = (found for keys, found in _BY_KEYS.items() if all(key in document.values for key in keys))
    if found := _BY_TAG.get(tag) or next(by_keys, None):
        kind, advice = found
        raise AssetError(f"{document.path}: this is {kind}, not a Tiled map or an LDtk project; {advice}")
    head = read_head(document.path).removeprefix(UTF8_MARK)
    if not _MAY_BE_LEVEL.match(head) and (other := known_kind(head, name="")):
        raise AssetError(f"{document.path}: this is {other}")
