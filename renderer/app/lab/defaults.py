"""Write tuned values into a shader's source as its defaults, changing nothing else in the file."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError
from renderer.base.files import read_bytes, replacing
from renderer.gpu.glsl.source import MAX_BYTES, split_lines
from renderer.gpu.glsl.uniforms import Declaration, find_declarations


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
    with_newlines = re.sub(r"\r(?!\n)", "\n", text)  # of the same length, so places in it hold for `text`
    on_disk = find_declarations(split_lines(path, with_newlines))
    for declaration in values:
        if declaration.name not in on_disk or on_disk[declaration.name].key != declaration.key:
            raise AssetError(f"{path} no longer declares `{declaration.type} {declaration.name}`; nothing was written")
    # Last first, so that an edit does not move the places of those still to come.
    for declaration in sorted(values, key=lambda each: on_disk[each.name].span, reverse=True):
        start, end = on_disk[declaration.name].span
        old = on_disk[declaration.name].initializer
        new = glsl_literal(declaration, values[declaration])
        if old:
            start = end - len(old)  # keep the author's own spacing around the =
        else:
            new = f" = {new}"
        text = text[:start] + new + text[end:]
    return text.encode("utf-8", "surrogateescape")
