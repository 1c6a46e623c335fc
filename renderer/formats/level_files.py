"""Pick the reader for a level file."""

from pathlib import Path

from renderer.base.errors import AssetError, brief
from renderer.formats.ldtk import read_ldtk
from renderer.formats.level import LevelData, NamedFiles, Selection
from renderer.formats.level_documents import open_level_document, refuse_other_documents
from renderer.formats.tiled import MAP_SUFFIXES, TiledFiles, kind_of, parse_document, read_map, read_world

_LDTK = ".ldtk", ".ldtkl"
LEVEL_SUFFIXES = *MAP_SUFFIXES, ".world", *_LDTK


def read_levels(
    path: Path, only: Selection, named: NamedFiles | None = None, project: Path | bool = True
) -> list[LevelData]:
    """The levels in a Tiled or LDtk file, or `only` some of them.

    `named` gains the other files that it names, even if this raises. `project` is as in `TiledFiles`.
    """
    is_ldtk = path.suffix.lower() in _LDTK
    document = open_level_document(path) if is_ldtk else parse_document(path)
    kind = kind_of(document)
    if kind != "map" and not ("width" in document and "tilewidth" in document):  # old maps do not state their kind
        refuse_other_documents(document, kind)
    if is_ldtk or "jsonVersion" in document or "defs" in document:
        return read_ldtk(document, only, named)
    files = TiledFiles(named, project)
    if kind == "world":
        return read_world(document, only, files)
    level = read_map(document, files)
    if only not in (None, 0, path.stem):
        raise AssetError(f"{path}: a Tiled map is one level, so there is no level {brief(only)} in it")
    return [level]
