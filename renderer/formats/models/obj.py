"""Wavefront OBJ. It is read here since no library with wheels keeps quads whole, and names with spaces apart."""

import re
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.plain_text import DECIMAL, line_at
from renderer.formats.models.model_data import (
    MAX_COORDINATE,
    MAX_FACES,
    ModelData,
    ModelMaterial,
    check_face_count,
    colors_to_bytes,
)
from renderer.formats.models.mtl import MAX_MATERIALS, Material, MaterialLibrary
from renderer.formats.models.polygons import cut_polygons
from renderer.formats.models.statements import bad_line, read_statements

MAX_SIDES = 1 << 16

_NUMBER = DECIMAL.pattern
_VERTEX_FIELDS = rf"(?:[ \t]+{_NUMBER}){{3,7}}[ \t]*$"
_FACE_FIELDS = r"(?:[ \t]+-?\d{1,9}(?:/(?:-?\d{1,9})?){0,2}){3,}[ \t]*$"
_BROKEN = re.compile(rf"^[ \t]*(?:v(?!{_VERTEX_FIELDS})|f(?!{_FACE_FIELDS}))(?:[ \t].*)?$", re.MULTILINE | re.ASCII)
_FACE = re.compile(r"^[ \t]*f[ \t](.*)", re.MULTILINE)
_STATEMENT = re.compile(r"^[ \t]*(v|vn|vt|f|usemtl)(?:[ \t]+(.*)|$)", re.MULTILINE)
_LIBRARY = re.compile(r"^[ \t]*mtllib[ \t]+(\S.*)", re.MULTILINE)
_NOT_A_NUMBER = re.compile(rf"(?<!\S)(?!{_NUMBER}(?!\S))\S+", re.ASCII)
_PAST_A_TIE = 1e-12  # 0.3 and 0.7 lie halfway between two levels of a colour, and take the higher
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

    def from_zero(self, written: Array, keyword: str, sides: Array) -> Array:
        """The number that each corner gives for a line with this keyword. A negative one counts back from its face."""
        return np.where(written < 0, written + self.before_each_face(keyword).repeat(sides), written - 1)

    def error(self, face: int, message: str) -> AssetError:
        """An error that names the line of a face."""
        start = next(islice(_FACE.finditer(self._text), face, None)).start()
        return AssetError(f"{self._path}:{line_at(self._text, start)}: {message}")


class _Corners(NamedTuple):
    """The corners of all faces, end to end. Vertices and normals are numbered from 0."""

    sides: Array  # for each face
    vertices: Array
    normals: Array  # -1 for none
    written_uvs: Array  # as the file numbers them; 0 for none


def read_obj(path: Path, *, with_texture: bool = False) -> ModelData:
    """An OBJ file and its materials, turned from Y up to Z up. `with_texture` leaves their own pictures out."""
    text = read_statements(path)
    _check_face_limits(path, text)
    if broken := _BROKEN.search(text):
        is_vertex = broken[0].split()[0] == "v"
        raise bad_line(path, broken, "three numbers" if is_vertex else "three or more vertex numbers")
    library = MaterialLibrary(path, _LIBRARY.findall(text))
    statements = _Statements(path, text)
    check_face_count(path, len(statements.arguments("f")))

    vertices = _number_table(statements.arguments("v"), columns=6)
    positions = vertices[:, :3]
    if not (np.abs(positions) <= MAX_COORDINATE).all():
        raise AssetError(f"{path}: a vertex lies further out than the limit of {MAX_COORDINATE:g}")
    normals = _loose_table(statements.arguments("vn"), columns=3)
    corners = _read_corners(statements, vertex_count=len(positions), normal_count=len(normals) - 1)
    points = (positions @ _TO_Z_UP)[corners.vertices]
    faces = cut_polygons(points, corners.sides)

    names, face_materials = _used_materials(path, statements, faces.polygons)
    materials = library.materials(names, with_pictures=not with_texture)

    first_points = points[corners.sides.cumsum() - corners.sides]
    data = ModelData(
        corners=points[faces.corners],
        normals=(normals @ _TO_Z_UP)[corners.normals[faces.corners]],
        edges=faces.edges,
        anchors=first_points[faces.polygons],
        files=tuple(library.files),
        warnings=library.warnings,
    )
    is_textured = np.array([with_texture or bool(each.picture) for each in materials])[face_materials]
    if is_textured.any():
        uvs, has_uvs = _read_uvs(statements, corners, faces.corners)
        if missing := np.count_nonzero(is_textured & ~has_uvs):
            data.warnings.append(f"{path}: {missing:,} of its faces lack readable `vt` lines, so show no picture")
        is_textured &= has_uvs
        data.uvs = _placed_uvs(uvs, materials, face_materials)

    # If only some of a material's faces can show its picture, it becomes two materials.
    kinds, data.face_materials = np.unique(face_materials * 2 + is_textured, return_inverse=True)
    pairs = [(materials[kind // 2], bool(kind % 2)) for kind in kinds.tolist()]
    data.materials = tuple(_model_material(material, is_textured=textured) for material, textured in pairs)
    colors = np.array([material.tint if textured else material.color for material, textured in pairs])
    vertex_colors = _vertex_colors(vertices[:, 3:])[corners.vertices]
    data.colors = colors_to_bytes(colors[data.face_materials, None] * vertex_colors[faces.corners] + _PAST_A_TIE)
    return data


def _used_materials(path: Path, statements: _Statements, polygons: Array) -> tuple[list[str], Array]:
    """The names that these polygons use, and each one's number among them. Before any `usemtl` the name is empty."""
    names, by_line = np.unique(np.array(["", *statements.arguments("usemtl")], object), return_inverse=True)
    by_polygon = by_line[statements.before_each_face("usemtl")]
    used, numbers = np.unique(by_polygon[polygons], return_inverse=True)
    if len(used) > MAX_MATERIALS:
        raise AssetError(f"{path}: it has more materials than the limit of {MAX_MATERIALS:,}")
    return names[used].tolist(), numbers


def _read_uvs(statements: _Statements, corners: _Corners, face_corners: Array) -> tuple[Array, Array]:
    """Each face's texture coordinates as they are written, and whether it has them. Unreadable ones count as none."""
    lines = statements.arguments("vt")
    numbers = _in_table(statements.from_zero(corners.written_uvs, "vt", corners.sides), len(lines))[face_corners]
    is_readable = np.array([*("," not in line for line in lines), False])
    return _loose_table(lines, columns=2)[numbers], np.asarray(is_readable[numbers].all(axis=1))


def _model_material(material: Material, *, is_textured: bool) -> ModelMaterial:
    picture = material.picture if is_textured else None
    return ModelMaterial(picture, material.opacity, has_uvs=is_textured, repeats=not material.placement.clamp)


def _placed_uvs(written: Array, materials: list[Material], face_materials: Array) -> Array:
    """Scaled and moved as each face's material says, and counted from the picture's top, not from its bottom."""
    scales = np.array([material.placement.scale for material in materials])[face_materials, None]
    offsets = np.array([material.placement.offset for material in materials])[face_materials, None]
    return np.asarray((written * scales + offsets) * (1, -1) + (0, 1))


def _loose_table(lines: list[str], columns: int) -> Array:
    """Normals or texture coordinates, and a last row of zeros, which stands for none.

    Exporters write "nan" or "-1.#IND" for those of a face with no area. That is read as 0.
    """
    numeric = _NOT_A_NUMBER.sub("0", "\n".join([*lines, "0"])).split("\n")
    return np.asarray(np.nan_to_num(_number_table(numeric, columns)).clip(-MAX_COORDINATE, MAX_COORDINATE))


def _in_table(numbers: Array, count: int) -> Array:
    """With -1 for those that name no row."""
    return np.where((numbers < 0) | (numbers >= count), -1, numbers)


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

    vertices = statements.from_zero(numbers[firsts], "v", sides)
    wrong = np.flatnonzero((vertices < 0) | (vertices >= vertex_count))
    if len(wrong):
        face = int(np.searchsorted(sides.cumsum(), wrong[0], side="right"))
        message = f"a face uses vertex {numbers[firsts[wrong[0]]]}, and there are only {vertex_count}, counted from 1"
        raise statements.error(face, message)
    normals = statements.from_zero(np.where(parts == 3, numbers.take(firsts + 2, mode="clip"), 0), "vn", sides)
    written_uvs = np.where(parts >= 2, numbers.take(firsts + 1, mode="clip"), 0)
    return _Corners(sides, vertices, _in_table(normals, normal_count), written_uvs)


def _vertex_colors(extras: Array) -> Array:
    """Three numbers after a position are a colour, from 0 to 1 or to 255. Fewer are a weight, which is ignored."""
    has_color = ~np.isnan(extras[:, 2:])
    brightest = 255 if extras.max(where=has_color, initial=0) >= 2 else 1  # rounding can leave a fraction just over 1
    return np.where(has_color, extras.clip(0, 255) / brightest, 1)


def _check_face_limits(path: Path, text: str) -> None:
    """Refuse too many faces or sides, before a pattern spends memory on each corner."""
    count = 0
    for face in _FACE.finditer(text):
        sides = len(face[1].split(None, MAX_SIDES))
        if sides > MAX_SIDES:
            raise bad_line(path, face, f"at most {MAX_SIDES:,} vertex numbers")
        count += sides - 2 if sides > 4 else 1
        if count > MAX_FACES:
            raise AssetError(f"{path}: it has more faces than the limit of {MAX_FACES:,}")
