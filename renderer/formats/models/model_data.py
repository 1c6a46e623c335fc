"""What every model file becomes, and the limits that all readers of models share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import read_text
from renderer.formats.models.pictures import PictureFiles

MAX_FILE_BYTES = 256 << 20
MAX_FACES = 1 << 21
MAX_LINES = 1 << 23
MAX_COORDINATE = 1e12  # its square must fit a float32


class ModelMaterial(NamedTuple):
    """How some faces look, besides their colours."""

    picture: PictureFiles | None = None
    opacity: float = 1.0
    has_uvs: bool = False
    repeats: bool = True  # or else the picture's edge is stretched outward


@dataclass(slots=True)
class ModelData:
    """A model as faces of four corners, Z up. A triangle repeats its last corner."""

    corners: Array  # in shape (faces, 4, 3)
    colors: Array | None = None  # uint8, in a shape that broadcasts to that
    normals: Array | None = None  # in that shape; zero where a corner has none
    # Only where larger polygons were cut up:
    edges: Array | None = None  # whether the edge from each corner to the next is one of the polygon's own
    anchors: Array | None = None  # the polygon's first vertex
    uvs: Array | None = None  # in shape (faces, 4, 2): fractions of the picture, from its top left
    materials: tuple[ModelMaterial, ...] = (ModelMaterial(),)  # each is used by some face
    face_materials: Array | None = None  # a number for each face; with None, all have the first
    files: tuple[Path, ...] = ()  # all that it was read from
    warnings: list[str] = field(default_factory=list)  # about what it names, but is drawn without


def model_from_arrays(faces: Any, colors: Any = None, uv: Any = None) -> ModelData:
    """Check a user's triangles or quads, their colours by face or by corner, and their texture coordinates."""
    try:
        corners = np.asarray(faces, np.float64)
    except (TypeError, ValueError):
        corners = np.empty(0)
    if corners.shape[1:] not in ((3, 3), (4, 3)) or not 1 <= len(corners) <= MAX_FACES:
        raise ArgumentError(
            f"a model is a path, or from 1 to {MAX_FACES:,} faces in shape (N, 3, 3) or (N, 4, 3), not {brief(faces)}"
        )
    if not (np.abs(corners) <= MAX_COORDINATE).all():
        raise ArgumentError(f"a model's coordinates must be finite, and at most {MAX_COORDINATE:g}")
    four_corners = np.minimum(np.arange(4), corners.shape[1] - 1)  # a triangle repeats its last
    if colors is not None:
        colors = np.asarray(colors)
        if colors.dtype != np.uint8 or colors.shape not in ((len(corners), 3), corners.shape):
            raise ArgumentError(
                f"colors must be uint8 in shape {(len(corners), 3)} or {corners.shape}, "
                f"not {colors.dtype} in shape {colors.shape}"
            )
        colors = colors[:, None] if colors.ndim == 2 else colors[:, four_corners]
    data = ModelData(corners[:, four_corners], colors)
    if uv is not None:
        data.uvs = _checked_uvs(uv, (*corners.shape[:2], 2))[:, four_corners]
        data.materials = (ModelMaterial(has_uvs=True),)
    return data


def _checked_uvs(uv: Any, shape: tuple[int, ...]) -> Array:
    """A pair for each corner of each face, or one face's pairs for them all."""
    try:
        uvs = np.asarray(uv, np.float64)
    except (TypeError, ValueError):
        uvs = np.empty(0)
    if uvs.shape not in (shape, shape[1:]):
        raise ArgumentError(f"uv must be numbers in shape {shape} or {shape[1:]}, not {brief(uv)}")
    if not (np.abs(uvs) <= MAX_COORDINATE).all():
        raise ArgumentError(f"uv must be finite, and at most {MAX_COORDINATE:g}")
    return np.broadcast_to(uvs, shape)


def read_model_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a model or a material file. Binary data is refused."""
    text = read_text(path, limit, errors="surrogateescape")  # so that names in another encoding stay apart
    if "\0" in text:
        raise AssetError(f"{path}: this is binary data or UTF-16, and a model is plain text (UTF-8)")
    if text.count("\n") > MAX_LINES:
        raise AssetError(f"{path}: it has more lines than the limit of {MAX_LINES:,}")
    return text


def check_face_count(path: Path, count: int) -> None:
    """Refuse a file with no faces, or with too many."""
    if not count:
        raise AssetError(f"{path}: there are no faces in it")
    if count > MAX_FACES:
        raise AssetError(f"{path}: it has {count:,} faces; the limit is {MAX_FACES:,}")


def colors_to_bytes(colors: Array) -> Array:
    """Channels from 0 to 1 as uint8. Those out of range are clamped, and NaN is 0."""
    return np.asarray(np.rint(np.nan_to_num(colors).clip(0, 1) * 255).astype(np.uint8))
