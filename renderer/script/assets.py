"""What a script loads."""

import glob
import json
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from renderer.api.renderer import Renderer
from renderer.base.color import Color
from renderer.base.errors import AssetError, brief, suggest
from renderer.base.files import is_file
from renderer.features.text.font import Font
from renderer.formats.documents import open_json, read_document
from renderer.formats.file_kinds import known_kind, read_head
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.formats.models import MODEL_SUFFIXES
from renderer.formats.sheets.reading import ATLAS_SUFFIXES
from renderer.resources.shaders import Liquid
from renderer.resources.texture import Texture
from renderer.script.node import Node
from renderer.script.node_kinds import LevelNode, ModelNode, ShaderNode, SpriteNode, WorldNode
from renderer.sectors import World

ShaderLoader: TypeAlias = Callable[[str | Path], Liquid]  # a renderer's `load_liquid` or `load_effect`
_Loaded = TypeVar("_Loaded")

_SHADERS = ".glsl", ".frag", ".fs"
_RENDER_PASSES = re.compile(rb'"renderpass"\s*+:\s*+\[')
_IMAGES = ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff"
_SHEETS = ".gif", ".webp", ".apng", ".aseprite", ".ase", *ATLAS_SUFFIXES
SUFFIXES = *MODEL_SUFFIXES, *_IMAGES, *_SHEETS, *LEVEL_SUFFIXES, ".map", *_SHADERS


class SceneAssets:
    """Loads a script's files, each only once, and releases them all together.

    A parameter called `written` is a path as the script has it, which starts from the script's folder.
    """

    def __init__(self, renderer: Renderer, folder: Path) -> None:
        self._renderer = renderer
        self._folder = folder
        self._loaded: dict[object, Any] = {}  # by the function that loaded it, and its arguments
        self._shader_copies: list[Liquid] = []
        self.files: list[Path] = []  # saving one of these runs the script again. Shaders reload by themselves

    def load(
        self,
        written: str,
        *,
        frames: list[float] | None = None,
        level: str | None = None,
        art: str | None = None,
        lookups: bool = False,
        fog: Color | None = None,
        smooth: bool = False,
        normals: bool = False,
    ) -> Node:
        """Load a file, and make the kind of node that its suffix calls for. The keywords are the options of `load`."""
        renderer = self._renderer
        path = self._path(written)
        suffix = path.suffix.lower()
        is_shader = suffix in _SHADERS or (suffix == ".json" and self._once(_is_shadertoy_export, path))
        reloads_by_itself = is_shader and is_file(path)
        if not reloads_by_itself:
            self.files.append(path)
        if suffix not in SUFFIXES:
            if kind := is_file(path) and known_kind(read_head(path), path.name):
                raise AssetError(f"cannot load {brief(written)}, which is {kind}")
            raise AssetError(f"cannot load a file of the kind {brief(suffix)}; {suggest(suffix, SUFFIXES)}")
        if suffix == ".map":  # it need not be a file, since it may be in the archive that `art` names
            world = self._once(World.load, path, art=art and self._path(art))
            if lookups:
                if not art:
                    raise AssetError("lookups come from the LOOKUP.DAT among a game's art, so give art PATH too")
                world.art.load_lookups(self._path(art))
            return WorldNode(world=world, pose=replace(world.start), smooth=smooth, fog=fog)
        if not is_file(path):
            raise AssetError(f"cannot find {brief(written)}, starting from the script's folder; {_hint_for(path)}")

        if suffix in MODEL_SUFFIXES:
            model = self._once(renderer.load_model, path)
            self.files += model.files
            return ModelNode(model=model)
        if is_shader:
            return ShaderNode(shader=self.shader(renderer.load_liquid, written))
        if suffix in _IMAGES and not frames:
            return SpriteNode(image=self._once(renderer.load_image, path, smooth=smooth, normals=normals))
        if suffix in _IMAGES + _SHEETS or (suffix in (".json", ".xml") and self._once(_is_sheet, path)):
            frame_size = tuple(frames) if frames else None
            sheet = self._once(renderer.load_sheet, path, frame_size, smooth=smooth, normals=normals)
            self._take_over_watching(sheet._watched_files)
            return SpriteNode(image=sheet[0], sheet=sheet)
        loaded_level = self._once(renderer.load_level, path, name=level, smooth=smooth, normals=normals)
        self._take_over_watching(loaded_level._watched_files)
        return LevelNode(level=loaded_level)

    def shader(self, load: ShaderLoader, written: str) -> Liquid:
        """Load a built-in shader or a shader file, and return a copy with uniform values of its own."""
        source = written.lower() if written.isidentifier() else self._path(written)
        try:
            return self.copy_shader(self._once(load, source))
        except AssetError:
            if isinstance(source, Path):  # nothing else is watching a shader that failed to load
                self.files.append(source)
            raise

    def copy_shader(self, shader: Liquid) -> Liquid:
        """Make a copy with uniform values of its own, which is released with the rest."""
        copy = shader.copy()
        self._shader_copies.append(copy)
        return copy

    def texture(self, written: str) -> Texture:
        """Load a smooth, repeating texture, for a shader's sampler."""
        path = self._path(written)
        self.files.append(path)
        return self._once(self._renderer.load_texture, path, repeat=True, smooth=True)

    def font(self, size: float) -> Font:
        """Load the built-in font at a size."""
        return self._once(self._renderer.load_font, size=size)

    def release(self) -> None:
        """Free the GPU memory of all that was loaded."""
        for asset in *self._shader_copies, *self._loaded.values():
            if hasattr(asset, "release"):
                asset.release()

    def _take_over_watching(self, files: list[Path]) -> None:
        """A save runs the whole script again. If that fails, the last good scene must keep what it loaded as it was."""
        self._renderer._reloader.forget(files)
        self.files += files

    def _path(self, written: str) -> Path:
        return self._folder / written.replace("\\", "/")

    def _once(self, load: Callable[..., _Loaded], *arguments: Any, **keywords: Any) -> _Loaded:
        """Call `load`, unless it has been called with these arguments before."""
        key = load, arguments, *keywords.items()
        if key not in self._loaded:
            self._loaded[key] = load(*arguments, **keywords)
        loaded: _Loaded = self._loaded[key]
        return loaded


def _hint_for(missing: Path) -> str:
    """Suggest a file of the same kind in the same folder."""
    suffix = missing.suffix.lower()
    pattern = glob.escape(str(missing.parent)) + "/*" + suffix
    beside = sorted(Path(each).name for each in glob.glob(pattern))  # noqa: PTH207
    return suggest(missing.name, beside) if beside else f"there is no {suffix} file in {missing.parent}"


def _is_shadertoy_export(path: Path) -> bool:
    """Whether a JSON file is a shader, rather than a sheet or a level. One that cannot be read is not."""
    try:
        data = read_document(path)
    except AssetError:
        return False
    if not _RENDER_PASSES.search(data):
        return False
    try:
        document = json.loads(data, strict=False)  # exports have raw tabs and newlines in their code
    except (ValueError, RecursionError):
        return True  # the shader's reader will say what is wrong
    return not isinstance(document, dict) or not document.keys().isdisjoint(("renderpass", "Shader", "shaders"))


def _is_sheet(path: Path) -> bool:
    """Whether a JSON or XML file is a sprite sheet, rather than a level."""
    if path.suffix.lower() == ".xml":
        return b"<TextureAtlas" in read_head(path).replace(b"\0", b"")  # Adobe Animate may write UTF-16
    document = open_json(path)
    return "frames" in document or "textures" in document
