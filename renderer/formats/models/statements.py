"""The text that OBJ files and their material libraries share: a keyword on each line, and its arguments."""

import re
from pathlib import Path

from renderer.base.errors import AssetError, brief
from renderer.base.plain_text import join_continued, line_at
from renderer.formats.models.model_data import MAX_FILE_BYTES, read_model_text

# In a name, such as "Material #25" from 3ds Max, a # begins no comment if it comes first or before a digit.
_COMMENT = re.compile(r"((?:newmtl|usemtl|mtllib|map_)[ \t]*#?(?:[^#\n]|#\d|(?<=\S)#)*+)|#(?<!\S#).*")


def read_statements(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text without comments and continued lines. Lines keep their numbers."""
    text = read_model_text(path, limit).replace("\N{NO-BREAK SPACE}", " ")
    return join_continued(_COMMENT.sub(lambda found: found[1] or "", text), " ")


def bad_line(path: Path, broken: re.Match[str], wanted: str) -> AssetError:
    """An error about the line that a pattern matched."""
    line = line_at(broken.string, broken.start())
    hint = "; numbers have a decimal point, and only spaces between them" if "," in broken[0] else ""
    return AssetError(f"{path}:{line}: expected {wanted}, not {brief(broken[0].strip())}{hint}")
