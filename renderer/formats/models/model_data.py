"""What every model file becomes, and the limits that all readers of models share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import read_text

MAX_FILE_BYTES = 256 << 20
MAX_FACES = 1 << 21
MAX_LINES = 1 << 23
MAX_COORDINATE = 1e12  # its square must fit a float32


@dataclass(slots=True)
class ModelData:
    """A model as faces of four corners, Z up. A triangle repeats its last corner."""

    corners: Array  # in shape (faces, 4, 3)
    colors: Array | None = None  # uint8, in a shape that broadcasts to that
    normals: Array | None = None  # in that shape; zero where a corner has none
    # Only where larger polygons were cut up:
    edges: Array | None = None  # whether the edge from each corner to the next is one of the polygon's own
    anchors: Array | None = None  # the polygon's first vertex
    files: tuple[Path, ...] = ()  # all that it was read from


def model_from_arrays(faces: Any, colors: Any = None) -> ModelData:
    """Check a user's triangles or quads, and their colours, which are one for each face or for each corner."""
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
    return ModelData(corners[:, four_corners], colors)


def read_model_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a model or a material file. Binary data is refused."""
    text = read_text(path, limit)
    if "\0" in text or text.count("\N{REPLACEMENT CHARACTER}") > len(text) / 8:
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
