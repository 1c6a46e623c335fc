"""Say what a file is, and what to do about it, when it is given as a level or a part of one but is something else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.documents import parse_json, read_document
from renderer.formats.record import Record

_REMAKE = "make it again in Tiled or LDtk, or read its cells yourself and give them to rn.Tilemap"
_USE_SOURCE = "load the .tmx or .tmj file that it was exported from"
_IMPORT = "LDtk can import its project; load the .ldtk file that it saves"
_SHEET = "a sprite sheet", "load it with load_sheet"
_SNIFFED_BYTES = 4096

# By how it starts: a file that is neither JSON nor XML.
_BY_START = {
    rb"version https://git-lfs": ("a Git LFS pointer", "run `git lfs pull` to get the file itself"),
    rb"(?i)\s*<(!doctype )?html": ("a web page", "download the raw file instead"),
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|BM....\0\0\0\0": ("a picture", "load it with load_image or load_tileset"),
    rb"....\xe0\xa5": ("an Aseprite document", "load it with load_image, load_sheet or load_tileset"),
    rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!": ("an archive", "unpack it, and load the level that is in it"),
    rb"\0\x05\x16\x07": ("a note that macOS keeps beside a file", "load the one whose name does not start with ._"),
    rb"[\x07-\x09]\0\0\0|KenSilverman": ("a map or an archive of the Build engine", "load it with World.load"),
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
    "html": ("a web page", "download the raw file instead"),
    "level": ("a level from another editor, such as Ogmo 2", _REMAKE),
    "Map": ("a map from tIDE", "save it as .tbin, open that in Tiled with the tBIN plugin, and save it as .tmx"),
    "tilemap": ("a map from Pyxel Edit", _REMAKE),
    "room": ("a room from GameMaker", _REMAKE),
    "objecttypes": ("Tiled's list of object types", "name it in a Tiled project, and load one of the maps"),
    "TextureAtlas": _SHEET,
    "font": ("a font", "load it with load_font"),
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
        start = data[:_SNIFFED_BYTES].removeprefix(b"\xef\xbb\xbf")
        for pattern, (kind, advice) in _BY_START.items():
            if re.match(pattern, start, re.DOTALL):
                raise AssetError(f"{path}: this is {kind}; {advice}") from None
        if conflict := re.search(rb"^<{7} ", data, re.MULTILINE):
            line = data.count(b"\n", 0, conflict.start()) + 1
            raise AssetError(f"{path}:{line}: a merge has left a conflict here; resolve it") from None
        raise


def refuse_other_documents(document: Record, tag: str) -> None:
    """Raise if JSON, or XML whose outermost element is `tag`, is of a known kind that is no level."""
    by_keys = (found for keys, found in _BY_KEYS.items() if all(key in document.values for key in keys))
    if found := _BY_TAG.get(tag) or next(by_keys, None):
        kind, advice = found
        raise AssetError(f"{document.path}: this is {kind}, not a Tiled map or an LDtk project; {advice}")
