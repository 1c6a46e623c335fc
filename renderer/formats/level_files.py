"""Pick the reader for a level file."""

from pathlib import Path

from renderer.base.errors import AssetError, brief
from renderer.formats.documents import read_document
from renderer.formats.ldtk import read_ldtk
from renderer.formats.level import LevelData, NamedFiles
from renderer.formats.tiled import read_tiled

_LDTK = ".ldtk", ".ldtkl"
LEVEL_SUFFIXES = ".tmx", ".tmj", ".json", ".xml", *_LDTK


def read_levels(path: Path, only: str | int | None, named: NamedFiles | None = None) -> list[LevelData]:
    """Every level in a Tiled or LDtk file, or `only` the one of that name or number.

    `named` gains the other files that it names, even if this raises.
    """
    suffix = path.suffix.lower()
    is_ldtk_json = suffix == ".json" and b'"jsonVersion"' in read_document(path)
    if suffix in _LDTK or is_ldtk_json:
        return read_ldtk(path, only, named)
    if only not in (None, 0, path.stem):
        raise AssetError(f"{path}: a Tiled map is one level, so there is no level {brief(only)} in it")
    return [read_tiled(path, named)]
