"""Write tuned values into a shader's source as its defaults, changing nothing else in the file."""

import bisect
import itertools
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError
from renderer.base.files import read_bytes, replacing
from renderer.gpu.glsl.conditions import is_conditional
from renderer.gpu.glsl.source import MAX_BYTES, Line, split_lines
from renderer.gpu.glsl.uniforms import Declaration, find_declarations

_LINE_END = re.compile(r"\r\n?|\n")


def write_defaults(values: Mapping[Declaration, Any]) -> list[Path]:
    """Make each value the default of its uniform, and return the files that were changed.

    Every file is edited in memory first, so a uniform that cannot be found leaves them all as they were.
    """
    by_file = defaultdict[Path, dict[Declaration, Any]](dict)
    for declaration, value in values.items():
        path = declaration.line.path
        if path.resolve().is_relative_to(SHADERS):
            raise AssetError(f"{path.name} is built in. Make your own copy with: renderer lab --new mine {path.stem}")
        by_file[path][declaration] = value
    edited = {path: _edited_bytes(path, file_values) for path, file_values in by_file.items()}
    for path, data in edited.items():
        with replacing(path) as scratch:
            scratch.write_bytes(data)
    return list(edited)


def glsl_literal(declaration: Declaration, value: Any) -> str:
    """Spell a value in GLSL. As `shader[name]` gives it, a list is an array and a tuple is a vector or matrix."""
    if isinstance(value, list):
        # A GLSL initializer must fill the whole array.
        zero = np.zeros_like(value[0]).tolist()
        if isinstance(zero, list):
            zero = tuple(zero)
        missing = (declaration.length or 0) - len(value)
        items = ", ".join(glsl_literal(declaration, item) for item in value + [zero] * missing)
        return f"{declaration.type}[]({items})"
    if isinstance(value, tuple):
        parts = ", ".join(glsl_literal(declaration, part) for part in value)
        return f"{declaration.type}({parts})"
    if isinstance(value, bool):
        return str(value).lower()
    if declaration.dtype == "f4":
        rounded = round(float(value), 3) if declaration.is_color else float(f"{value:.6g}")
        return repr(rounded)
    return f"{value}u" if declaration.dtype == "u4" else f"{value}"


def _edited_bytes(path: Path, values: Mapping[Declaration, Any]) -> bytes:
    # The file is read again as it is now, in a way that keeps every byte, its BOM and its line ends.
    text = read_bytes(path, MAX_BYTES).decode("utf-8", "surrogateescape")
    saved = _SavedFile(path, text)
    edits = []
    for declaration, value in values.items():
        found = saved.find(declaration)
        new = glsl_literal(declaration, value)
        edits.append((*saved.initializer_span(found), new if found.initializer else f" = {new}"))
    # Last first, so that an edit does not move the places of those still to come.
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text.encode("utf-8", "surrogateescape")


class _SavedFile:
    """One file of a shader, which may have been edited since that was loaded."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._lines = split_lines(path, _LINE_END.sub("\n", text).replace("\N{BYTE ORDER MARK}", " "))
        self._text_starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
        self._code_starts = [0, *itertools.accumulate(len(line.code) + 1 for line in self._lines)]
        self._declarations: dict[int, dict[str, Declaration]] = {}  # by the id of the branches that were taken

    def find(self, loaded: Declaration) -> Declaration:
        """The very declaration that was loaded. Macros in other files may have chosen it, so it says which it is."""
        if loaded.is_ambiguous:
            raise AssetError(
                f"{loaded.line.place}: `{loaded.name}` is declared more than once, under a condition that only the "
                "driver can decide. Declare it once, or type the value in; nothing was written"
            )
        if id(loaded.branches) not in self._declarations:
            compiled = loaded.branches.applied_to(self._lines)
            self._declarations[id(loaded.branches)] = find_declarations(self._lines, compiled)
        found = self._declarations[id(loaded.branches)].get(loaded.name)
        if found and found.is_ambiguous:
            raise AssetError(
                f"{self._path} has changed since it was loaded, and declares `{loaded.name}` more than once; "
                "nothing was written"
            )
        if not found or found.key != loaded.key or (found.compiled is False and loaded.compiled is not False):
            raise AssetError(f"{self._path} no longer declares `{loaded.type} {loaded.name}`; nothing was written")
        return found

    def initializer_span(self, found: Declaration) -> tuple[int, int]:
        """Where in the text its initializer is, or would go. The author's own spacing around the = is left out."""
        end = found.span[1]
        start = end - len(found.initializer)
        first, last = (bisect.bisect_right(self._code_starts, at) - 1 for at in (start, end))
        if any(map(_is_for_preprocessor, self._lines[first : last + 1])):
            raise AssetError(
                f"{found.line.place}: the default of `{found.name}` is split by a directive or a backslash. "
                "Type the value in; nothing was written"
            )
        # Columns agree between the code and the text, but the lengths of lines may not.
        return (
            self._text_starts[first] + start - self._code_starts[first],
            self._text_starts[last] + end - self._code_starts[last],
        )


def _is_for_preprocessor(line: Line) -> bool:
    is_continued = line.text.endswith("\\") and line.code[len(line.text) - 1 :] != " "  # and not in a comment
    return is_continued or is_conditional(line)
