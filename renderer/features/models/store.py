"""The faces of all models in one array, beside a table that says which faces are whose.

Each model's faces are sorted into cells: runs of `FACES_PER_CELL` that lie near each other, so that culling can settle
a whole cell by the sphere around it. Before that they are sorted into sections, by their texture and opacity.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.formats.models.model_data import ModelData

if TYPE_CHECKING:
    from renderer.features.models.textures import ModelTexture

MODES = "quads", "triangles", "wireframe", "points"
CULLINGS = "static", "dynamic", "gentle"
FACES_PER_CELL = 256
MAX_STORED_FACES = 1 << 23

# Five texels, for model_corner.glsl. A colour's fourth byte says whether an edge runs from that corner to the next.
FACE = np.dtype([("corners", [("position", "<f4", 3), ("normal", "<u4")], 4), ("colors", "u1", (4, 4))])
FACE_TEXELS = FACE.itemsize // 16
_WHOLE_FACE = np.dtype((np.void, FACE.itemsize))  # numpy copies this at once, and a record field by field
_NORMAL_STEPS = 511
_UV_ROUNDING = 1e-4


class Spheres(NamedTuple):
    """One bounding sphere, or an array of them."""

    centers: Array
    radii: Array


class Section(NamedTuple):
    """A run of a model's faces that one draw can show. A model with no textures and no alpha has only one."""

    first: int  # counted from the model's first face
    face_count: int
    texture: ModelTexture | None
    opacity: float
    repeats: bool

    @property
    def has_alpha(self) -> bool:
        """Whether anything shows through it. This can change with its texture."""
        return self.opacity < 1 or bool(self.texture and self.texture.has_alpha)


@dataclass(slots=True, eq=False, kw_only=True)
class StoredModel:
    """Where a model's faces are in the store, what bounds them, and how they are drawn by default."""

    first: int
    count: int
    has_quads: bool
    box: Array  # the low corner and the high one
    sphere: Spheres  # one, around it all
    cells: Spheres  # one around each cell
    sections: list[Section]
    uvs: Array | None  # float32 in shape (faces, 4, 2), if any section has a texture
    mode: str = MODES[0]
    culling: str = CULLINGS[0]

    def refresh_textures(self) -> None:
        """Have its textures catch up with their sources. Call it while a frame is prepared."""
        for section in self.sections:
            if section.texture:
                section.texture.refresh()


class ModelStore:
    """The faces of all of a renderer's models, end to end. It makes no GL calls: `ModelPass` uploads it."""

    def __init__(self) -> None:
        self.table: dict[int, StoredModel] = {}  # by model number
        self.uploaded = 0  # the faces before this one are on the GPU
        self._faces: Array = np.empty(0, FACE)
        self._anchors: Array = np.empty((0, 3), np.float32)
        self._used = 0
        self._in_gaps = 0  # how many of those faces are of models that were removed
        self._last_number = 0

    @property
    def faces(self) -> Array:
        """The `FACE` records of all models, with any gaps between them."""
        return self._faces[: self._used]

    def corners(self, model: StoredModel) -> Array:
        """The corners of a model's faces, in shape (faces, 4, 3). A triangle repeats its last corner."""
        return self._faces["corners"]["position"][model.first : model.first + model.count]

    def anchors(self, model: StoredModel) -> Array:
        """The first vertex of each face, as its file gave it. Static culling tests these."""
        return self._anchors[model.first : model.first + model.count]

    def add(self, data: ModelData, textures: Sequence[ModelTexture | None] = (None,)) -> int:
        """Store a model's faces, and return its number. `textures` has an item for each of its materials."""
        count = len(data.corners)
        if self._used - self._in_gaps + count > MAX_STORED_FACES:
            raise ArgumentError(f"too many faces: the limit for all models together is {MAX_STORED_FACES:,}")
        if self._used + count > MAX_STORED_FACES:
            self._close_gaps()
        first = self._used
        stop = first + count
        if stop > len(self._faces):
            self._faces = grown(self._faces, first, stop)
            self._anchors = grown(self._anchors, first, stop)
        faces = self._faces[first:stop]
        anchors = self._anchors[first:stop]

        unsorted_anchors = (data.corners[:, 0] if data.anchors is None else data.anchors).astype(np.float32)
        order, sections = _sort_into_sections(data, textures)
        _sort_into_cells(order, unsorted_anchors, sections)
        records, uvs = _face_records(data, with_uvs=any(textures))
        records.view(_WHOLE_FACE).take(order, out=faces.view(_WHOLE_FACE), mode="wrap")
        unsorted_anchors.take(order, axis=0, out=anchors, mode="wrap")
        self._used = stop

        self._last_number += 1
        self.table[self._last_number] = _measure(first, faces, anchors, sections, None if uvs is None else uvs[order])
        return self._last_number

    def remove(self, number: int) -> None:
        """Forget a model. Gaps are closed once they outgrow the models, so that each removal costs its own size."""
        self._in_gaps += self.table.pop(number).count
        if 2 * self._in_gaps > self._used:
            self._close_gaps()

    def _close_gaps(self) -> None:
        stop = 0
        for model in self.table.values():  # in the order in which they lie
            if model.first != stop:
                for array in self._faces, self._anchors:
                    array[stop : stop + model.count] = array[model.first : model.first + model.count]
                model.first = stop
                self.uploaded = min(self.uploaded, stop)
            stop += model.count
        self.uploaded = min(self.uploaded, stop)
        self._used = stop
        self._in_gaps = 0


def _sort_into_sections(data: ModelData, textures: Sequence[ModelTexture | None]) -> tuple[Array, list[Section]]:
    """An order of the faces, and the sections that they then form. Materials that differ only in colour share one."""
    numbers: dict[tuple[ModelTexture | None, float, bool], int] = {}
    by_material = [
        numbers.setdefault((texture, material.opacity, bool(texture) and material.repeats), len(numbers))
        for material, texture in zip(data.materials, textures, strict=True)
    ]
    if data.face_materials is None:
        by_face = np.zeros(len(data.corners), np.uint8)
    else:
        by_face = np.array(by_material)[data.face_materials]
    order = by_face.argsort(kind="stable")
    sections = []
    first = 0
    for (texture, opacity, may_repeat), count in zip(numbers, np.bincount(by_face).tolist(), strict=True):
        # A picture that is used only once is clamped, or filtering would mix each edge with the opposite one.
        repeats = may_repeat and data.uvs is not None and _leave_picture(data.uvs[order[first : first + count]])
        sections.append(Section(first, count, texture, opacity, repeats))
        first += count
    return order, sections


def _leave_picture(uvs: Array) -> bool:
    return bool(uvs.min() < -_UV_ROUNDING or uvs.max() > 1 + _UV_ROUNDING)


def _measure(first: int, faces: Array, anchors: Array, sections: list[Section], uvs: Array | None) -> StoredModel:
    """Find the box and the spheres around a model's faces, which are already sorted into cells."""
    points = np.empty((3, 5, len(faces)), np.float32)  # by axis and corner, so that numpy's loops are long
    points[:, :4] = faces["corners"]["position"].T
    points[:, 4] = anchors.T
    cell_starts = np.arange(0, len(faces), FACES_PER_CELL)
    cell_lows = np.minimum.reduceat(points.min(axis=1), cell_starts, axis=1).T.astype(float)
    cell_highs = np.maximum.reduceat(points.max(axis=1), cell_starts, axis=1).T.astype(float)
    box = np.array([cell_lows.min(axis=0), cell_highs.max(axis=0)])
    center = box.mean(axis=0)
    squared_distances = sum(np.square(axis - middle) for axis, middle in zip(points, center, strict=True))
    return StoredModel(
        first=first,
        count=len(faces),
        has_quads=bool((points[:, 2] != points[:, 3]).any()),
        box=box,
        sphere=Spheres(center, np.sqrt(np.max(squared_distances))),
        cells=Spheres((cell_lows + cell_highs) / 2, np.linalg.norm(cell_highs - cell_lows, axis=1) / 2),
        sections=sections,
        uvs=uvs,
    )


def _face_records(data: ModelData, *, with_uvs: bool) -> tuple[Array, Array | None]:
    """A `FACE` for each of a model's faces, and its uvs. Corners that have no normal of their own get their face's."""
    corners = data.corners
    to_second = corners[:, 1] - corners[:, 0]
    diagonal = corners[:, 2] - corners[:, 0]
    to_last = corners[:, 3] - corners[:, 0]
    first_half_normal = np.cross(to_second, diagonal)
    second_half_normal = np.cross(diagonal, to_last)
    normals = _pack_normals(first_half_normal + second_half_normal)[:, None]
    if data.normals is not None:
        normals = np.where(data.normals.any(axis=2), _pack_normals(data.normals), normals)

    faces = np.empty(len(corners), FACE)
    faces["corners"]["position"] = corners
    faces["corners"]["normal"] = normals
    faces["colors"] = 255
    if data.colors is not None:
        faces["colors"][..., :3] = data.colors
    if data.edges is not None:
        faces["colors"][..., 3] = data.edges

    # Quads are split from their first corner, which for a concave one may lead outside it.
    splits_outside = np.einsum("ij,ij->i", first_half_normal, second_half_normal) < 0
    uvs = data.uvs.astype(np.float32) if with_uvs and data.uvs is not None else None
    for by_corner in faces["corners"], faces["colors"], uvs:
        if by_corner is not None:
            by_corner[splits_outside] = np.roll(by_corner[splits_outside], 1, axis=1)
    return faces, uvs


def _pack_normals(normals: Array) -> Array:
    """Directions as three fields of 10 bits."""
    lengths = np.sqrt(np.einsum("...i,...i->...", normals, normals))[..., None]
    steps = normals * (_NORMAL_STEPS / np.maximum(lengths, 1e-300)) + 512.5
    x, y, z = np.moveaxis(steps.astype(np.uint32), -1, 0)
    return np.asarray(x | y << 10 | z << 20)


def _sort_into_cells(order: Array, points: Array, sections: list[Section]) -> None:
    """Reorder each section, to put near points in one cell: halve them across their longest side, again and again."""
    by_axis = np.ascontiguousarray(points.T)
    to_split = [(section.first, section.first + section.face_count) for section in sections]
    while to_split:
        start, stop = to_split.pop()
        cell_start = start - start % FACES_PER_CELL  # a section may begin in the middle of a cell
        if stop - cell_start <= FACES_PER_CELL:
            continue
        cells_in_first_half = -(-(stop - cell_start) // (2 * FACES_PER_CELL))  # rounded up
        half = cell_start + cells_in_first_half * FACES_PER_CELL - start
        inside = by_axis.take(order[start:stop], axis=1)
        longest_axis = (inside.max(axis=1) - inside.min(axis=1)).argmax()
        order[start:stop] = order[start:stop][inside[longest_axis].argpartition(half)]
        to_split += [(start, start + half), (start + half, stop)]
