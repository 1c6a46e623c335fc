"""What a script loads. Each file is read once, and all are released together."""

import glob
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from renderer.api.renderer import Renderer
from renderer.base.errors import AssetError, brief, suggest
from renderer.base.files import is_file
from renderer.features.text.font import Font
from renderer.formats.documents import open_json
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.formats.models import MODEL_SUFFIXES
from renderer.resources.image import Texture
from renderer.resources.shaders import Liquid
from renderer.script.things import LoadedShader, Sectors, Solid, Sprite, Thing, Tiles
from renderer.sectors import World

Loaded = TypeVar("Loaded")
_SHADERS = ".glsl", ".frag", ".fs"
_IMAGES = ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff"
_ANIMATED = ".gif", ".webp", ".apng"
SUFFIXES = *MODEL_SUFFIXES, *_IMAGES, *_ANIMATED, *LEVEL_SUFFIXES, ".map", *_SHADERS


class Assets:
    def __init__(self, renderer: Renderer, folder: Path) -> None:
        self._renderer, self._folder = renderer, folder
        self._loaded: dict[object, Any] = {}
        self._copies: list[Liquid] = []
        self.files: list[Path] = []  # on whose saving the script runs again. Shaders reload by themselves

    def path(self, written: str) -> Path:
        return self._folder / written.replace("\\", "/")

    def load(
        self,
        written: str,
        *,
        frames: list[float] | None = None,
        level: str | None = None,
        art: str | None = None,
        smooth: bool = False,
        normals: bool = False,
    ) -> Thing:
        r, path = self._renderer, self.path(written)
        suffix, style = path.suffix.lower(), {"smooth": smooth, "normals": normals}
        self.files += [] if suffix in _SHADERS and is_file(path) else [path]
        if suffix not in SUFFIXES:
            raise AssetError(f"cannot load a file of the kind {brief(suffix)}; {suggest(suffix, SUFFIXES)}")
        if suffix == ".map":  # it may be in the archive
            world = self._once(World.load, path, art=art and self.path(art))
            return Sectors(world=world, pose=replace(world.start), smooth=smooth)
        if not is_file(path):
            beside = sorted(Path(each).name for each in glob.glob(glob.escape(str(path.parent)) + "/*" + suffix))  # noqa: PTH207
            hint = suggest(path.name, beside) if beside else f"there is no {suffix} file in {path.parent}"
            raise AssetError(f"cannot find {brief(written)}, starting from the script's folder; {hint}")
        if suffix in MODEL_SUFFIXES:
            self.files += (model := self._once(r.load_model, path)).files
            return Solid(model=model)
        if suffix in _SHADERS:
            return LoadedShader(shader=self.shader(r.load_liquid, written))
        if suffix in _IMAGES and not frames:
            return Sprite(image=self._once(r.load_image, path, **style))
        if suffix in _IMAGES + _ANIMATED or (suffix == ".json" and self._once(_is_sheet, path)):
            sheet = self._once(r.load_sheet, path, frames and tuple(frames), **style)
            return Sprite(image=sheet[0], sheet=sheet)
        self.files += (loaded := self._once(r.load_level, path, name=level, **style)).files
        return Tiles(level=loaded)

    def shader(self, load: Callable[[Any], Liquid], written: str) -> Liquid:
        """A built-in one or a file, with values of its own."""
        source = written.lower() if written.isidentifier() else self.path(written)
        try:
            return self.copy(self._once(load, source))
        except AssetError:
            self.files += [source] if isinstance(source, Path) else []  # nothing else is watching it
            raise

    def copy(self, shader: Liquid) -> Liquid:
        self._copies.append(shader.copy())
        return self._copies[-1]

    def texture(self, written: str) -> Texture:
        self.files.append(self.path(written))
        return self._once(self._renderer.load_texture, self.path(written), repeat=True, smooth=True)

    def font(self, size: float) -> Font:
        return self._once(self._renderer.load_font, size=size)

    def release(self) -> None:
        for each in *self._copies, *self._loaded.values():
            if hasattr(each, "release"):
                each.release()

    def _once(self, load: Callable[..., Loaded], *arguments: Any, **keywords: Any) -> Loaded:
        key = load, arguments, *keywords.items()
        if key not in self._loaded:
            self._loaded[key] = load(*arguments, **keywords)
        loaded: Loaded = self._loaded[key]
        return loaded


def _is_sheet(path: Path) -> bool:
    document = open_json(path)
    return "frames" in document or "textures" in document
