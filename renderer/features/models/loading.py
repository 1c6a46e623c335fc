"""What `Renderer.load_model` does: read the faces, load the pictures that they name, and store both."""

import math
import os
import warnings
from contextlib import ExitStack
from pathlib import Path

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError
from renderer.base.files import PathLike, resolved
from renderer.features.models.model import Model
from renderer.features.models.render import ModelPass
from renderer.features.models.textures import ImageTexture, ModelTexture, TextureCache
from renderer.formats.images import MAX_USED_PIXELS, ImageSource, premultiply, read_pixels
from renderer.formats.models import read_model
from renderer.formats.models.model_data import ModelData, model_from_arrays
from renderer.formats.models.pictures import PictureFiles
from renderer.gpu.device import Device
from renderer.resources.image import Image
from renderer.resources.reloader import Reloader

_USERS_STACK_LEVEL = 5  # above `ModelLoader.load`, `Renderer.load_model` and its two wrappers


class ModelLoader:
    """One renderer's."""

    def __init__(self, device: Device, model_pass: ModelPass, reloader: Reloader) -> None:
        self._device = device
        self._pass = model_pass
        self._cache = TextureCache(device, reloader)

    def load(
        self,
        source: PathLike | Array,
        *,
        colors: Array | None,
        uv: Array | None,
        texture: ImageSource | Image | None,
        smooth: bool,
    ) -> Model:
        """The arguments are those of `Renderer.load_model`."""
        if isinstance(source, str | os.PathLike):
            if colors is not None:
                raise ArgumentError("colors go with an array of faces; tint a model that comes from a file")
            if uv is not None:
                raise ArgumentError("uv goes with an array of faces; a model that comes from a file has its own")
            name = str(source)
            data = read_model(Path(source), with_texture=texture is not None)
        else:
            if uv is not None and texture is None:
                raise ArgumentError("uv says where a texture lies, so give texture= too")
            name = "the model"
            data = model_from_arrays(source, colors, uv)

        with ExitStack() as cleanup:
            if texture is None:
                textures = self._load_named(name, data, cleanup, smooth=smooth)
            else:
                textures = self._load_given(name, data, texture, cleanup, smooth=smooth)
            for message in data.warnings:
                warnings.warn(message, stacklevel=_USERS_STACK_LEVEL)
            number = self._pass.store.add(data, textures)
            cleanup.callback(self._pass.remove, number)
            model = Model(self._device, self._pass.store, number, name, data.files)
            model._on_release(cleanup.pop_all().close)
        return model

    def _load_named(self, name: str, data: ModelData, cleanup: ExitStack, *, smooth: bool) -> list[ModelTexture | None]:
        """The texture of each material. A picture that cannot be read is left out, with a warning."""
        loaded: dict[PictureFiles | None, ModelTexture] = {}
        pixels = 0
        for files in dict.fromkeys(material.picture for material in data.materials if material.picture):
            try:
                loaded[files] = self._cache.load(files, smooth=smooth)
            except (AssetError, ArgumentError) as error:
                data.warnings.append(f"{name}: a picture is left out: {error}")
                continue
            cleanup.callback(loaded[files].release)
            pixels += math.prod(loaded[files].texture.size)
            if pixels > MAX_USED_PIXELS:
                raise AssetError(f"{name}: its pictures have more pixels than the limit of {MAX_USED_PIXELS:,}")
        return [loaded.get(material.picture) for material in data.materials]

    def _load_given(
        self, name: str, data: ModelData, source: ImageSource | Image, cleanup: ExitStack, *, smooth: bool
    ) -> list[ModelTexture | None]:
        """One texture, for every material whose faces say where it lies."""
        if not any(material.has_uvs for material in data.materials):
            raise ArgumentError(
                f"{name} has no texture coordinates, so it cannot take a texture; "
                "they come from the `vt` lines of an OBJ file, or from uv= beside an array of faces"
            )
        texture: ModelTexture
        if isinstance(source, Image):
            Image._check(source, self._device)
            texture = ImageTexture(self._device, source, smooth=smooth)
        elif isinstance(source, str | os.PathLike):
            texture = self._cache.load(PictureFiles(resolved(Path(source))), smooth=smooth)
            data.files += (Path(source),)
        else:
            texture = ModelTexture(self._device, premultiply(read_pixels(source)), smooth=smooth)
        cleanup.callback(texture.release)
        return [texture if material.has_uvs else None for material in data.materials]
