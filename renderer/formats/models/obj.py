"""Wavefront OBJ. It is read here since no library with wheels keeps quads whole, and names with spaces apart."""

import re
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError, brief
from renderer.base.files import is_file, resolved
from renderer.base.plain_text import DECIMAL, join_continued, line_at
from renderer.formats.models.model_data import (
    MAX_COORDINATE,
    MAX_FACES,
    ModelData,
    check_face_count,
    colors_to_bytes,
    read_model_text,
)
from renderer.formats.models.polygons import cut_polygons

MAX_MATERIAL_BYTES = 16 << 20
MAX_MATERIALS = 1 << 16
MAX_SIDES = 1 << 16

_NUMBER = DECIMAL.pattern
_VERTEX_FIELDS = rf"(?:[ \t]+{_NUMBER}){{3,7}}[ \t]*$"
_FACE_FIELDS = r"(?:[ \t]+-?\d{1,9}(?:/(?:-?\d{1,9})?){0,2}){3,}[ \t]*$"
_BROKEN = re.compile(rf"^[ \t]*(?:v(?!{_VERTEX_FIELDS})|f(?!{_FACE_FIELDS}))(?:[ \t].*)?$", re.MULTILINE | re.ASCII)
_BROKEN_COLOR = re.compile(
    rf"^[ \t]*Kd[ \t](?![ \t]*+(?:spectral|xyz|{_NUMBER}(?:[ \t]+{_NUMBER}){{0,3}}[ \t]*$)).*", re.MULTILINE | re.ASCII
)
_FACE = re.compile(r"^[ \t]*f[ \t](.*)", re.MULTILINE)
_STATEMENT = re.compile(r"^[ \t]*(v|vn|f|usemtl)(?:[ \t]+(.*)|$)", re.MULTILINE)
_MATERIAL_STATEMENT = re.compile(r"^[ \t]*(newmtl|Kd)(?:[ \t]+(.*)|$)", re.MULTILINE)
_NOT_A_NUMBER = re.compile(rf"(?<!\S)(?!{_NUMBER}(?!\S))\S+", re.ASCII)
# In a material's name, such as "Material #25" from 3ds Max, a # before a digit begins no comment.
_COMMENT = re.compile(r"((?:newmtl|usemtl)(?:[^#\n]|#\d|(?<=\S)#)*+)|#(?<!\S#).*")
_WHITE = 1.0, 1.0, 1.0
_TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


class _Statements:
    """The lines of a model that matter, in order."""

    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._text = text
        found = _STATEMENT.findall(text)
        self._keywords = np.array([keyword for keyword, _ in found], "U6")
        self._arguments = [arguments for _, arguments in found]

    def arguments(self, keyword: str) -> list[str]:
        """What follows the keyword, on each line that has it."""
        return list(compress(self._arguments, (self._keywords == keyword).tolist()))

    def before_each_face(self, keyword: str) -> Array:
        """How many lines with this keyword there have been."""
        return np.asarray((self._keywords == keyword).cumsum()[self._keywords == "f"])

    def error(self, face: int, message: str) -> AssetError:
        """An error that names the line of a face."""
        start = next(islice(_FACE.finditer(self._text), face, None)).start()
        return AssetError(f"{self._path}:{line_at(self._text, start)}: {message}")


class _Corners(NamedTuple):
    """The corners of all faces, end to end. Vertices and normals are numbered from 0."""

    sides: Array  # for each face
    vertices: Array
    normals: Array  # -1 for none


def read_obj(path: Path) -> ModelData:
    """An OBJ file and the colours of its materials, turned from Y up to Z up."""
    text = _simplified(read_model_text(path))
    _check_face_limits(path, text)
    if broken := _BROKEN.search(text):
        is_vertex = broken[0].split()[0] == "v"
        raise _bad_line(path, broken, "three numbers" if is_vertex else "three or more vertex numbers")
    material_files = _material_files(path, text)
    materials = _material_colors(path, material_files)
    statements = _Statements(path, text)
    check_face_count(path, len(statements.arguments("f")))

    vertices = _number_table(statements.arguments("v"), columns=6)
    positions = vertices[:, :3]
    if not (np.abs(positions) <= MAX_COORDINATE).all():
        raise AssetError(f"{path}: a vertex lies further out than the limit of {MAX_COORDINATE:g}")
    # Exporters write "nan" or "-1.#IND" for the normal of a face with no area. The last row stands for none.
    normal_lines = _NOT_A_NUMBER.sub("0", "\n".join([*statements.arguments("vn"), "0 0 0"])).split("\n")
    normals = np.nan_to_num(_number_table(normal_lines, columns=3)).clip(-MAX_COORDINATE, MAX_COORDINATE)

    corners = _read_corners(statements, vertex_count=len(positions), normal_count=len(normals) - 1)
    points = (positions @ _TO_Z_UP)[corners.vertices]
    faces = cut_polygons(points, corners.sides)

    used = [_WHITE, *(materials.get(_plain_name(name), _WHITE) for name in statements.arguments("usemtl"))]
    polygon_colors = np.array(used)[statements.before_each_face("usemtl")]
    vertex_colors = _vertex_colors(vertices[:, 3:])[corners.vertices]
    first_points = points[corners.sides.cumsum() - corners.sides]
    return ModelData(
        corners=points[faces.corners],
        colors=colors_to_bytes(polygon_colors[faces.polygons, None] * vertex_colors[faces.corners]),
        normals=(normals @ _TO_Z_UP)[corners.normals[faces.corners]],
        edges=faces.edges,
        anchors=first_points[faces.polygons],
        files=material_files,
    )


def _words_in_each(lines: list[str]) -> Array:
    return np.fromiter(map(len, map(str.split, lines)), np.intp, len(lines))


def _number_table(lines: list[str], columns: int) -> Array:
    """The first numbers of each line, and NaN where it has too few."""
    counts = _words_in_each(lines)
    numbers = np.fromstring(" ".join([*lines, "nan"]), sep=" ")
    places = (counts.cumsum() - counts)[:, None] + np.arange(columns)
    return np.asarray(numbers[np.where(np.arange(columns) < counts[:, None], places, -1)])


def _read_corners(statements: _Statements, *, vertex_count: int, normal_count: int) -> _Corners:
    lines = statements.arguments("f")
    sides = _words_in_each(lines)
    # A corner is "vertex/texture/normal". What it leaves out becomes 0, which is the number of nothing.
    text = " ".join(["", *lines, ""]).replace("\t", " ").replace("//", "/0/").replace("/ ", "/0 ")
    characters = np.frombuffer(text.encode(), np.uint8)
    is_space = characters == ord(" ")
    corner_starts = np.flatnonzero(is_space[:-1] & ~is_space[1:])
    parts = 1 + np.add.reduceat(characters == ord("/"), corner_starts, dtype=np.uint8).astype(np.intp)
    firsts = parts.cumsum() - parts
    numbers = np.fromstring(text.replace("/", " "), np.int64, sep=" ")

    def from_zero(written: Array, keyword: str) -> Array:
        """A negative number counts back from the face's own line."""
        return np.where(written < 0, written + statements.before_each_face(keyword).repeat(sides), written - 1)

    vertices = from_zero(numbers[firsts], "v")
    wrong = np.flatnonzero((vertices < 0) | (vertices >= vertex_count))
    if len(wrong):
        face = int(np.searchsorted(sides.cumsum(), wrong[0], side="right"))
        message = f"a face uses vertex {numbers[firsts[wrong[0]]]}, and there are only {vertex_count}, counted from 1"
        raise statements.error(face, message)
    normals = from_zero(np.where(parts == 3, numbers.take(firsts + 2, mode="clip"), 0), "vn")
    return _Corners(sides, vertices, np.where((normals < 0) | (normals >= normal_count), -1, normals))


def _vertex_colors(extras: Array) -> Array:
    """Three numbers after a position are a colour, from 0 to 1 or to 255. Fewer are a weight, which is ignored."""
    has_color = ~np.isnan(extras[:, 2:])
    brightest = 255 if extras.max(where=has_color, initial=0) >= 2 else 1  # rounding can leave a fraction just over 1
    return np.where(has_color, extras.clip(0, 255) / brightest, 1)


def _simplified(text: str) -> str:
    """Without comments and continued lines. Lines keep their numbers."""
    text = _COMMENT.sub(lambda found: found[1] or "", text.replace("\N{NO-BREAK SPACE}", " "))
    return join_continued(text, " ")


def _check_face_limits(path: Path, text: str) -> None:
    """Refuse too many faces or sides, before a pattern spends memory on each corner."""
    count = 0
    for face in _FACE.finditer(text):
        sides = len(face[1].split(None, MAX_SIDES))
        if sides > MAX_SIDES:
            raise _bad_line(path, face, f"at most {MAX_SIDES:,} vertex numbers")
        count += sides - 2 if sides > 4 else 1
        if count > MAX_FACES:
            raise AssetError(f"{path}: it has more faces than the limit of {MAX_FACES:,}")


def _material_files(path: Path, text: str) -> tuple[Path, ...]:
    """Those of the material files that it names which exist. Models often come without them, and are then white."""
    listed = re.findall(r"^[ \t]*mtllib[ \t]+(\S.{0,250})", text.replace("\\", "/"), re.MULTILINE)[:16]
    # A line may be one name with spaces in it, or several names.
    names = dict.fromkeys(name for line in listed for name in (line.strip(), *line.split()))
    files = [path.parent / name for name in names]
    distinct = {resolved(file): file for file in files if is_file(file)}
    return tuple(distinct.values())


def _material_colors(path: Path, files: tuple[Path, ...]) -> dict[str, tuple[float, ...]]:
    """By name. Of two materials with one name, the first counts."""
    colors: dict[str, tuple[float, ...]] = {}
    for file in files:
        text = _simplified(read_model_text(file, MAX_MATERIAL_BYTES))
        if broken := _BROKEN_COLOR.search(text):
            raise _bad_line(file, broken, "three numbers")
        name = None
        for keyword, arguments in _MATERIAL_STATEMENT.findall(text):
            if keyword == "newmtl":
                name = None if _plain_name(arguments) in colors else _plain_name(arguments)
                colors.setdefault(_plain_name(arguments), _WHITE)
                if len(colors) > MAX_MATERIALS:
                    raise AssetError(f"{path}: it has more materials than the limit of {MAX_MATERIALS:,}")
            elif name is not None and DECIMAL.match(arguments):  # and not a spectral or XYZ colour
                channels = [float(word) for word in arguments.split()]
                colors[name] = tuple(channels * 3 if len(channels) == 1 else [*channels, 0][:3])
    return colors


def _plain_name(written: str) -> str:
    return " ".join(written.split())


def _bad_line(path: Path, broken: re.Match[str], wanted: str) -> AssetError:
    line = line_at(broken.string, broken.start())
    hint = "; numbers have a decimal point, and only spaces between them" if "," in broken[0] else ""
    return AssetError(f"{path}:{line}: expected {wanted}, not {brief(broken[0].strip())}{hint}")
