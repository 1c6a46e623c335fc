"""3D models as plain faces."""

from pathlib import Path

from renderer.base.errors import AssetError
from renderer.formats.models.model_data import ModelData
from renderer.formats.models.obj import read_obj
from renderer.formats.models.raw import read_raw

MODEL_SUFFIXES = ".raw", ".obj"


def read_model(path: Path, *, with_texture: bool = False) -> ModelData:
    """Read a .raw or an .obj file, by its suffix. `with_texture` says that the caller has a picture for all of it."""
    suffix = path.suffix.lower()
    if suffix not in MODEL_SUFFIXES:
        raise AssetError(f"{path}: a model's name must end in {' or '.join(MODEL_SUFFIXES)}")
    data = read_raw(path) if suffix == ".raw" else read_obj(path, with_texture=with_texture)
    data.files = path, *data.files
    return data
