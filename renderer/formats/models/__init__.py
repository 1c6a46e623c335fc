"""3D models as plain faces."""

from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.models.mesh import Mesh
from renderer.formats.models.obj import read_obj
from renderer.formats.models.raw import read_raw

_READERS = {".raw": read_raw, ".obj": read_obj}
MODEL_SUFFIXES = tuple(_READERS)


def read_model(path: Path) -> Mesh:
    if path.suffix.lower() not in _READERS:
        raise AssetError(f"{path}: a model's name must end in {' or '.join(MODEL_SUFFIXES)}")
    mesh = _READERS[path.suffix.lower()](path)
    mesh.files = path, *mesh.files
    return mesh
