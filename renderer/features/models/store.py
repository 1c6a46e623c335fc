"""The faces of all models in one array, beside a table of each model's properties."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import grown
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.formats.models.model_data import ModelData

MODES = "quads", "triangles", "wireframe", "points"
CULLINGS = "static", "dynamic", "gentle"
CELL = 256  # faces
MAX_STORED_FACES = 1 << 23

# Five texels, as model.vert reads them. A colour's fourth byte says whether an edge runs from that corner to the next.
FACE = np.dtype([("corners", [("position", "<f4", 3), ("normal", "<u4")], 4), ("colors", "u1", (4, 4))])
FACE_TEXELS = FACE.itemsize // 16
_WHOLE_FACE = np.dtype((np.void, FACE.itemsize))  # numpy copies this at once, and a record field by field
_NORMAL_STEPS = 511


class Spheres(NamedTuple):
    centers: Array
    radii: Array


@dataclass(slots=True, eq=False)
class Properties:
    first: int  # its faces in the store
    count: int
    has_quads: bool
    box: Array  # the low corner and the high one
    sphere: Spheres  # one, around it all
    cells: Spheres  # one around each run of CELL faces, which lie near each other
    mode: str = MODES[0]
    culling: str = CULLINGS[0]


class ModelStore:
    def __init__(self) -> None:
        self.table: dict[int, Properties] = {}  # by model number
        self.uploaded = 0  # the faces before this one are on the GPU
        self._faces: Array = np.empty(0, FACE)
        self._anchors: Array = np.empty((0, 3), np.float32)
        self._used = self._last_number = 0

    @property
    def faces(self) -> Array:
        return self._faces[: self._used]

    def corners(self, model: Properties) -> Array:
        return self._faces["corners"]["position"][model.first : model.first + model.count]

    def anchors(self, model: Properties) -> Array:
        """The first vertex of each face, as its file gave it."""
        return self._anchors[model.first : model.first + model.count]

    def add(self, data: ModelData) -> int:
        """Returns the model's number."""
        first, stop = self._used, self._used + len(data.corners)
        if stop > MAX_STORED_FACES:
            raise ArgumentError(f"too many faces: the limit for all models together is {MAX_STORED_FACES:,}")
        if stop > len(self._faces):
            self._faces, self._anchors = grown(self._faces, first, stop), grown(self._anchors, first, stop)
        anchors = (data.corners[:, 0] if data.anchors is None else data.anchors).astype(np.float32)
        order = _spatial_order(anchors)
        faces, self._used = self._faces[first:stop], stop
        _faces(data).view(_WHOLE_FACE).take(order, out=faces.view(_WHOLE_FACE), mode="wrap")
        anchors.take(order, axis=0, out=self._anchors[first:stop], mode="wrap")

        corners = faces["corners"]["position"]
        points = np.empty((3, 5, len(faces)), np.float32)  # by axis and corner, so that numpy's loops are long
        points[:, :4], points[:, 4] = corners.T, self._anchors[first:stop].T
        starts = np.arange(0, len(faces), CELL)
        low, high = (end.reduceat(end.reduce(points, 1), starts, 1).T.astype(float) for end in (np.minimum, np.maximum))
        box = np.array([low.min(axis=0), high.max(axis=0)])
        squares = sum(np.square(axis - middle) for axis, middle in zip(points, box.mean(axis=0), strict=True))
        sphere = Spheres(box.mean(axis=0), np.sqrt(np.max(squares)))
        cells = Spheres((low + high) / 2, np.linalg.norm(high - low, axis=1) / 2)
        self._last_number += 1
        has_quads = bool((points[:, 2] != points[:, 3]).any())
        self.table[self._last_number] = Properties(first, len(faces), has_quads, box, sphere, cells)
        return self._last_number

    def remove(self, number: int) -> None:
        gone = self.table.pop(number)
        self._used -= gone.count
        for array in self._faces, self._anchors:
            array[gone.first : self._used] = array[gone.first + gone.count : self._used + gone.count]
        for model in self.table.values():
            model.first -= gone.count * (model.first > gone.first)
        self.uploaded = min(self.uploaded, gone.first)


def _faces(data: ModelData) -> Array:
    faces, corners = np.empty(len(data.corners), FACE), data.corners
    to_first, diagonal, to_last = (corners[:, corner] - corners[:, 0] for corner in (1, 2, 3))
    halves = np.cross(to_first, diagonal), np.cross(diagonal, to_last)
    normals = _packed(halves[0] + halves[1])[:, None]
    if data.normals is not None:
        normals = np.where(data.normals.any(axis=2), _packed(data.normals), normals)
    faces["corners"]["position"], faces["corners"]["normal"] = corners, normals
    faces["colors"] = 255
    if data.colors is not None:
        faces["colors"][..., :3] = data.colors
    if data.edges is not None:
        faces["colors"][..., 3] = data.edges
    # Quads are split from their first corner, which for a dented one may lead outside it.
    dented = np.einsum("ij,ij->i", *halves) < 0
    for field in FACE.names or ():
        faces[field][dented] = np.roll(faces[field][dented], 1, axis=1)
    return faces


def _packed(normals: Array) -> Array:
    """Directions as three fields of 10 bits."""
    lengths = np.sqrt(np.einsum("...i,...i->...", normals, normals))[..., None]
    x, y, z = np.moveaxis((normals * (_NORMAL_STEPS / np.maximum(lengths, 1e-300)) + 512.5).astype(np.uint32), -1, 0)
    return np.asarray(x | y << 10 | z << 20)


def _spatial_order(points: Array) -> Array:
    """Halve the points across their longest side again and again, until each part is a cell."""
    axes, order, parts = np.ascontiguousarray(points.T), np.arange(len(points)), [(0, len(points))]
    for start, stop in parts:  # which grows
        if stop - start > CELL:
            half = -(-(stop - start) // (2 * CELL)) * CELL
            inside = axes.take(order[start:stop], axis=1)
            longest = (inside.max(axis=1) - inside.min(axis=1)).argmax()
            order[start:stop] = order[start:stop][inside[longest].argpartition(half)]
            parts += (start, start + half), (start + half, stop)
    return order
