"""Blender's raw faces: a line of 9 numbers is a triangle, and one of 12 a quad.

Assimp's dialect has the same suffix. There 12 numbers are a colour and a triangle, so the two are told apart by what
only Assimp's has: a group's name on a line of its own, or a texture's at the end of one.
"""

import io
import re
from pathlib import Path

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError, brief
from renderer.base.files import read_bytes
from renderer.base.plain_text import DECIMAL
from renderer.formats.models.model_data import (
    MAX_COORDINATE,
    MAX_FACES,
    MAX_FILE_BYTES,
    ModelData,
    check_face_count,
    colors_to_bytes,
    read_model_text,
)

_COMMENT = re.compile(r"#.*")
_DIGIT = re.compile(rb"\d")
_TRIANGLE = 9  # numbers on its line
_QUAD = 12
_LONG_LINE = 1024


def read_raw(path: Path) -> ModelData:
    """A .raw file in Blender's dialect or in Assimp's."""
    uniform = _uniform_faces(read_bytes(path, MAX_FILE_BYTES))
    return _line_by_line(path) if uniform is None else ModelData(uniform)


def _uniform_faces(data: bytes) -> Array | None:
    """The corners of a file that holds only quads or only triangles, or None for any other file.

    This is the quick way: looking at each line would take as long again.
    """
    ends = np.frombuffer(data, np.uint8) == ord("\n")
    if np.count_nonzero(ends) >= MAX_FACES or not _DIGIT.search(data):
        return None
    line_lengths = np.diff(np.flatnonzero(ends), prepend=0, append=len(data))
    if line_lengths.max() > _LONG_LINE:
        return None
    try:
        numbers = np.loadtxt(io.BytesIO(data), comments=None, ndmin=2, encoding="ascii")
    except ValueError:
        return None
    if numbers.shape[1] not in (_TRIANGLE, _QUAD):
        return None
    if not -MAX_COORDINATE <= numbers.min() <= numbers.max() <= MAX_COORDINATE:
        return None
    corners = numbers.reshape(len(numbers), -1, 3)
    return corners if numbers.shape[1] == _QUAD else corners[:, [0, 1, 2, 2]]


def _line_by_line(path: Path) -> ModelData:
    text = read_model_text(path)
    if "#" in text:
        text = _COMMENT.sub("", text)
    lines = text.split("\n")
    counts = np.array([len(line.split(None, 2 * _QUAD)) for line in lines])
    name_line = _discount_names(path, lines, counts)
    faces = np.flatnonzero(counts)
    check_face_count(path, len(faces))
    has_twelve = counts[faces] == _QUAD
    numbers = np.empty((len(faces), 4, 3))
    numbers[has_twelve] = _parse_lines(path, lines, faces[has_twelve], _QUAD)
    numbers[~has_twelve] = _parse_lines(path, lines, faces[~has_twelve], _TRIANGLE)[:, [0, 1, 2, 2]]
    if name_line is None or not has_twelve.any():
        return ModelData(numbers)

    colors = np.where(has_twelve[:, None], numbers[:, 0], 1)
    wrong = ((colors < 0) | (colors > 1)).any(axis=1)
    if wrong.any():
        raise AssetError(
            f"{path}:{faces[wrong.argmax()] + 1}: the name on line {name_line + 1} marks this file as Assimp's "
            "dialect, where 12 numbers start with a colour, and these do not. "
            "If they are Blender's quads, remove the name"
        )
    numbers[has_twelve] = numbers[has_twelve][:, [1, 2, 3, 3]]
    return ModelData(numbers, colors_to_bytes(colors)[:, None])


def _discount_names(path: Path, lines: list[str], counts: Array) -> int | None:
    """Take the names of groups and textures out of `counts`, and return the index of the first line with one."""
    unusual = np.flatnonzero((counts != 0) & (counts != _TRIANGLE) & (counts != _QUAD))
    for index in map(int, unusual):
        words = lines[index].split(None, 2 * _QUAD)
        if len(words) < _TRIANGLE and words[0][0] not in "+-.0123456789":  # a group's name
            counts[index] = 0
        elif len(words) - 1 in (_TRIANGLE, _QUAD) and not DECIMAL.fullmatch(words[-1]):  # a texture's name
            counts[index] -= 1
        else:
            _check_numbers(path, index, words[:_QUAD])
            found = len(words) if len(words) <= 2 * _QUAD else "many more"
            raise AssetError(f"{path}:{index + 1}: expected 9 numbers for a triangle or 12 for a quad, not {found}")
    return int(unusual[0]) if len(unusual) else None


def _parse_lines(path: Path, lines: list[str], chosen: Array, count: int) -> Array:
    """The first `count` numbers of each chosen line, in shape (lines, corners, 3)."""
    if not len(chosen):
        return np.empty((0, count // 3, 3))
    try:
        numbers = np.loadtxt([lines[index] for index in chosen.tolist()], usecols=range(count), comments=None, ndmin=2)
        suspects = chosen[~(np.abs(numbers) <= MAX_COORDINATE).all(axis=1)]
    except ValueError:
        suspects = chosen
    for index in suspects.tolist():
        _check_numbers(path, index, lines[index].split()[:count])
    if len(suspects):
        raise AssetError(f"{path}: something other than spaces and tabs stands between its numbers")
    return numbers.reshape(-1, count // 3, 3)


def _check_numbers(path: Path, index: int, words: list[str]) -> None:
    for word in words:
        if not DECIMAL.fullmatch(word) or not abs(float(word)) <= MAX_COORDINATE:
            hint = "; numbers have a decimal point, and only spaces between them" if "," in word else ""
            raise AssetError(f"{path}:{index + 1}: expected a number up to {MAX_COORDINATE:g}, not {brief(word)}{hint}")
