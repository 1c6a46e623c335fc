"""Wavefront OBJ, through tinyobjloader, which unlike most readers keeps quads whole.

Its numpy accessors give wrong strides under numpy 2, so its lists are used.
"""

import re
from pathlib import Path
from typing import Any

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
# The library would read each of these as zeros or skip it, without a word.
_BROKEN = re.compile(
    rf"^[ \t]*(?:v(?!(?:[ \t]+{_NUMBER}){{3,7}}[ \t]*$)|f(?!(?:[ \t]+-?\d{{1,9}}(?:/-?\d{{0,9}}){{0,2}}){{3,}}[ \t]*$))"
    r"(?:[ \t].*)?$",
    re.MULTILINE | re.ASCII,
)
_BROKEN_COLOR = re.compile(
    rf"^[ \t]*Kd[ \t](?![ \t]*+(?:spectral|xyz|{_NUMBER}(?:[ \t]+{_NUMBER}){{0,3}}[ \t]*$)).*", re.MULTILINE | re.ASCII
)
_FACE = re.compile(r"^[ \t]*f[ \t](.*)", re.MULTILINE)
_GREY = re.compile(rf"^[ \t]*Kd[ \t]+({_NUMBER})[ \t]*$", re.MULTILINE)
_NEW_MATERIAL = re.compile(r"^[ \t]*newmtl[ \t].*", re.MULTILINE)
_TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


def read_obj(path: Path) -> ModelData:
    """An OBJ file and the colours of its materials, turned from Y up to Z up."""
    text = _simplified(read_model_text(path))
    _check_face_limits(path, text)
    if broken := _BROKEN.search(text):
        is_vertex = broken[0].split()[0] == "v"
        raise _bad_line(path, broken, "three numbers" if is_vertex else "three or more vertex numbers")
    material_files = _material_files(path, text)
    reader = _parse(path, text, _materials(path, material_files))

    meshes = [shape.mesh for shape in reader.GetShapes()]
    sides = _joined([mesh.num_face_vertices for mesh in meshes])
    check_face_count(path, len(sides))
    vertex_numbers = _joined([mesh.vertex_indices() for mesh in meshes])
    attributes = reader.GetAttrib()
    positions = np.reshape(attributes.vertices, (-1, 3))
    if vertex_numbers.max() >= len(positions):
        raise AssetError(f"{path}: a face uses vertex {vertex_numbers.max() + 1}, and there are only {len(positions)}")
    if not (np.abs(positions) <= MAX_COORDINATE).all():
        raise AssetError(f"{path}: a vertex lies further out than the limit of {MAX_COORDINATE:g}")
    points = (positions @ _TO_Z_UP)[vertex_numbers]
    faces = cut_polygons(points, sides)

    # The last entry of each table stands for "none", which the library numbers -1.
    normals = np.reshape([*attributes.normals, 0, 0, 0], (-1, 3)).clip(-MAX_COORDINATE, MAX_COORDINATE) @ _TO_Z_UP
    normal_numbers = np.minimum(_joined([mesh.normal_indices() for mesh in meshes]), len(normals) - 1)
    material_colors = np.array([*(material.diffuse for material in reader.GetMaterials()), (1, 1, 1)])
    material_numbers = _joined([mesh.material_ids for mesh in meshes])
    colors = material_colors[material_numbers[faces.polygons], None]
    vertex_colors = np.reshape(attributes.colors, (-1, 3))
    if len(vertex_colors) == len(positions):
        brightest = 255 if vertex_colors.max() > 1 else 1
        colors = colors * vertex_colors[vertex_numbers[faces.corners]] / brightest
    first_points = points[sides.cumsum() - sides]
    return ModelData(
        corners=points[faces.corners],
        colors=colors_to_bytes(colors),
        normals=normals[normal_numbers[faces.corners]],
        edges=faces.edges,
        anchors=first_points[faces.polygons],
        files=material_files,
    )


def _parse(path: Path, text: str, materials: str) -> Any:
    """The library's reader, once it has parsed the model. The library has no types."""
    import tinyobjloader

    reader = tinyobjloader.ObjReader()
    config = tinyobjloader.ObjReaderConfig()
    config.triangulate = False
    if not reader.ParseFromString(text, materials, config):
        error = reader.Error().strip()
        line = re.search(r"[Ll]ine (\d+)", error)
        place = f"{path}:{line[1]}" if line else str(path)
        raise AssetError(f"{place}: {error}")
    return reader


def _simplified(text: str) -> str:
    """Without comments and continued lines, which the library misreads in faces. Lines keep their numbers."""
    text = re.sub(r"#(?<!\S#).*", "", text.replace("\N{NO-BREAK SPACE}", " "))
    return join_continued(text, " ")


def _check_face_limits(path: Path, text: str) -> None:
    """Refuse too many faces or sides, before the library or a pattern spends memory on each corner."""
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


def _materials(path: Path, files: tuple[Path, ...]) -> str:
    joined = "\n".join(map(_material_text, files))
    if joined.count("newmtl") > MAX_MATERIALS:
        raise AssetError(f"{path}: it has more materials than the limit of {MAX_MATERIALS:,}")
    return joined


def _material_text(path: Path) -> str:
    text = _simplified(read_model_text(path, MAX_MATERIAL_BYTES))
    if broken := _BROKEN_COLOR.search(text):
        raise _bad_line(path, broken, "three numbers")
    # The library would make a grey red, and a material with no colour black.
    text = _GREY.sub(r"Kd \1 \1 \1", text)
    return _NEW_MATERIAL.sub(r"\g<0>\nKd 1 1 1", text)


def _bad_line(path: Path, broken: re.Match[str], wanted: str) -> AssetError:
    line = line_at(broken.string, broken.start())
    hint = "; numbers have a decimal point, and only spaces between them" if "," in broken[0] else ""
    return AssetError(f"{path}:{line}: expected {wanted}, not {brief(broken[0].strip())}{hint}")


def _joined(lists: list[list[int]]) -> Array:
    return np.concatenate([np.zeros(0, np.intp), *(np.array(each, np.intp) for each in lists)])
