"""Pick the reader for a sheet."""

import re
from collections.abc import Callable
from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.file_kinds import LFS_POINTER, UTF8_MARK, known_kind, read_head
from renderer.formats.sheets.animated import read_animated_sheet
from renderer.formats.sheets.data import SheetData
from renderer.formats.sheets.json_sheets import read_json_sheet
from renderer.formats.sheets.libgdx import read_libgdx_atlas
from renderer.formats.sheets.pages import Pages
from renderer.formats.sheets.sparrow import read_sparrow_atlas

ATLAS_SUFFIXES = ".atlas", ".pack"
_ATLAS_FIELD = rb"[\r\n][ \t]*+(xy|bounds)[ \t]*+:"


def read_sheet(path: Path, pages: Pages) -> SheetData:
    """A sheet of any kind, with at least one frame."""
    pages.files.append(path)
    head = read_head(path)
    sheet = _reader(path, head)(path, pages)
    if not sheet.frames:
        kind = known_kind(head, "")
        is_other_kind = kind and not kind.endswith("load it with load_sheet")
        raise AssetError(f"{path}: " + (f"this is {kind}" if is_other_kind else "there are no frames; is it a sheet?"))
    return sheet


def _reader(path: Path, head: bytes) -> Callable[[Path, Pages], SheetData]:
    """Content counts for more than a suffix, since engines ask for such names as hero.atlas.txt."""
    suffix = path.suffix.lower()
    start = head.removeprefix(UTF8_MARK).lstrip()[:1]
    is_text = b"\0" not in head[:32]
    if head.startswith(LFS_POINTER):
        raise AssetError(f"{path}: this is {known_kind(head, '')}")
    if suffix == ".json" or (is_text and start == b"{"):
        return read_json_sheet
    if suffix == ".xml" or (is_text and start == b"<" and b"<SubTexture" in head):
        return read_sparrow_atlas
    if suffix in ATLAS_SUFFIXES or (is_text and re.search(_ATLAS_FIELD, head)):
        return read_libgdx_atlas
    return read_animated_sheet
