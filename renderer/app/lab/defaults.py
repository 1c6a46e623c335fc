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
    """Returns the files that were changed."""
    by_file = defaultdict[Path, dict[Declaration, Any]](dict)
    for declaration, value in values.items():
        path = declaration.line.path
        if path.resolve().is_relative_to(SHADERS):
            raise AssetError(f"{path.name} is built in. Make your own copy with: renderer lab --new mine {path.stem}")
        by_file[path][declaration] = value
    edited = {path: _edit(path, own) for path, own in by_file.items()}
    for path, data in edited.items():
        with replacing(path) as scratch:
            scratch.write_bytes(data)
    return list(edited)


def literal(declaration: Declaration, value: Any) -> str:
    """A value, as `Shader[name]` gives it, in GLSL."""
    if isinstance(value, list):
        padding = [np.zeros_like(value[0]).tolist()] * ((declaration.length or 0) - len(value))
        items = (literal(declaration, tuple(item) if isinstance(item, list) else item) for item in value + padding)
        return f"{declaration.type}[]({', '.join(items)})"
    if isinstance(value, tuple):
        return f"{declaration.type}({', '.join(literal(declaration, part) for part in value)})"
    if isinstance(value, bool):
        return str(value).lower()
    if declaration.dtype == "f4":
        return repr(round(float(value), 3) if declaration.is_color else float(f"{value:.6g}"))
    return f"{value}{'u' * (declaration.dtype == 'u4')}"


def _edit(path: Path, values: Mapping[Declaration, Any]) -> bytes:
    # The file is read again as it is now, in a way that keeps every byte, its BOM and its line ends.
    text = read_bytes(path, MAX_BYTES).decode("utf-8", "surrogateescape")
    now = find_declarations(split_lines(path, re.sub(r"\r(?!\n)", "\n", text)))
    for declaration in values:
        if declaration.name not in now or now[declaration.name].key != declaration.key:
            raise AssetError(f"{path} no longer declares `{declaration.type} {declaration.name}`; nothing was written")
    for declaration in sorted(values, key=lambda each: now[each.name].span, reverse=True):
        (start, end), initializer = now[declaration.name].span, now[declaration.name].initializer
        new = literal(declaration, values[declaration])
        text = (
            text[: end - len(initializer)] + new + text[end:] if initializer else f"{text[:start]} = {new}{text[end:]}"
        )
    return text.encode("utf-8", "surrogateescape")
