"""Wavefront OBJ, through tinyobjloader, which unlike most readers keeps quads whole.

Its numpy accessors give wrong strides under numpy 2, so its lists are used.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.errors import AssetError, brief
from renderer.base.files import is_file, resolved
from renderer.base.plain_text import DECIMAL, join_continued, line_at
from renderer.formats.models.mesh import MAX_COORDINATE, MAX_FACES, Mesh, check_face_count, model_text, to_bytes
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
_Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])


def read_obj(path: Path) -> Mesh:
    import tinyobjloader

    text = _plain(model_text(path))
    _count_faces(path, text)
    if broken := _BROKEN.search(text):
        raise _misread(path, broken, "three numbers" if broken[0].split()[0] == "v" else "three or more vertex numbers")
    reader, config = tinyobjloader.ObjReader(), tinyobjloader.ObjReaderConfig()
    config.triangulate = False
    libraries = _material_files(path, text)
    if not reader.ParseFromString(text, _materials(path, libraries), config):
        place = re.search(r"[Ll]ine (\d+)", error := reader.Error().strip())
        raise AssetError(f"{path}{f':{place[1]}' if place else ''}: {error}")

    meshes = [shape.mesh for shape in reader.GetShapes()]
    sides = _joined([mesh.num_face_vertices for mesh in meshes])
    check_face_count(path, len(sides))
    vertex = _joined([mesh.vertex_indices() for mesh in meshes])
    attributes = reader.GetAttrib()
    positions = np.reshape(attributes.vertices, (-1, 3))
    if vertex.max() >= len(positions):
        raise AssetError(f"{path}: a face uses vertex {vertex.max() + 1}, and there are only {len(positions)}")
    if not (np.abs(positions) <= MAX_COORDINATE).all():
        raise AssetError(f"{path}: a vertex lies further out than the limit of {MAX_COORDINATE:g}")
    points = (positions @ _Y_UP)[vertex]
    corner, polygon, edges = cut_polygons(points, sides)

    # The last entry of each table stands for "none", which the library numbers -1.
    normals = np.reshape([*attributes.normals, 0, 0, 0], (-1, 3)).clip(-MAX_COORDINATE, MAX_COORDINATE) @ _Y_UP
    normal = np.minimum(_joined([mesh.normal_indices() for mesh in meshes]), len(normals) - 1)
    diffuse = np.array([*(material.diffuse for material in reader.GetMaterials()), (1, 1, 1)])
    colors = diffuse[_joined([mesh.material_ids for mesh in meshes])[polygon], None]
    if len(painted := np.reshape(attributes.colors, (-1, 3))) == len(positions):
        colors = colors * painted[vertex[corner]] / (255 if painted.max() > 1 else 1)
    anchors = points[sides.cumsum() - sides][polygon]
    return Mesh(points[corner], to_bytes(colors), normals[normal[corner]], edges, anchors, libraries)


def _plain(text: str) -> str:
    """Without comments and continued lines, which the library misreads in faces. Lines keep their numbers."""
    text = re.sub(r"#(?<!\S#).*", "", text.replace("\N{NO-BREAK SPACE}", " "))
    return join_continued(text, " ")


def _count_faces(path: Path, text: str) -> None:
    """Before the library, or a pattern, spends memory on each corner. No faces at all is left for later."""
    count = 0
    for face in _FACE.finditer(text):
        if (sides := len(face[1].split(None, MAX_SIDES))) > MAX_SIDES:
            raise _misread(path, face, f"at most {MAX_SIDES:,} vertex numbers")
        if (count := count + (sides - 2 if sides > 4 else 1)) > MAX_FACES:
            raise AssetError(f"{path}: it has more faces than the limit of {MAX_FACES:,}")


def _material_files(path: Path, text: str) -> tuple[Path, ...]:
    """Models are often passed on without theirs, and are then white."""
    listed = re.findall(r"^[ \t]*mtllib[ \t]+(\S.{0,250})", text.replace("\\", "/"), re.MULTILINE)[:16]
    names = dict.fromkeys(name for line in listed for name in (line.strip(), *line.split()))
    return tuple({resolved(file): file for name in names if is_file(file := path.parent / name)}.values())


def _materials(path: Path, files: tuple[Path, ...]) -> str:
    joined = "\n".join(map(_material_text, files))
    if joined.count("newmtl") > MAX_MATERIALS:
        raise AssetError(f"{path}: it has more materials than the limit of {MAX_MATERIALS:,}")
    return joined


def _material_text(path: Path) -> str:
    text = _plain(model_text(path, MAX_MATERIAL_BYTES))
    if broken := _BROKEN_COLOR.search(text):
        raise _misread(path, broken, "three numbers")
    # The library would make a grey red, and a material with no colour black.
    return _NEW_MATERIAL.sub(r"\g<0>\nKd 1 1 1", _GREY.sub(r"Kd \1 \1 \1", text))


def _misread(path: Path, broken: re.Match[str], wanted: str) -> AssetError:
    line = line_at(broken.string, broken.start())
    hint = "; numbers have a decimal point, and only spaces between them" if "," in broken[0] else ""
    return AssetError(f"{path}:{line}: expected {wanted}, not {brief(broken[0].strip())}{hint}")


def _joined(lists: list[list[int]]) -> Any:
    return np.concatenate([np.zeros(0, np.intp), *(np.array(each, np.intp) for each in lists)])
