"""3D models as plain faces."""

from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.models.model_data import ModelData
from renderer.formats.models.obj import read_obj
from renderer.formats.models.raw import read_raw

_READERS = {".raw": read_raw, ".obj": read_obj}
MODEL_SUFFIXES = tuple(_READERS)


def read_model(path: Path) -> ModelData:
    """Read a .raw or an .obj file, by its suffix."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        raise AssetError(f"{path}: a model's name must end in {' or '.join(MODEL_SUFFIXES)}")
    data = reader(path)
    data.files = path, *data.files
    return data
