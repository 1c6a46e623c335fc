"""The renderer's methods for loading levels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from renderer.base.files import PathLike, as_path
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.resources.reloader import Reloader
from renderer.resources.resource import BorrowsContext

if TYPE_CHECKING:
    from renderer.features.tiles.level import Level


class LevelMethods(BorrowsContext):
    """The part of `Renderer` that loads levels."""

    _device: Device
    _atlas: Atlas
    _reloader: Reloader

    def load_level(
        self,
        path: PathLike,
        *,
        name: str | None = None,
        smooth: bool = False,
        normals: bool = False,
        project: PathLike | bool = True,
    ) -> Level:
        """A Tiled map; or from an LDtk project or a Tiled world the level of that name, by default the first.

        With `normals`, each of its pictures that has a normal map beside it uses that.

        The defaults of a Tiled map's classes come from its `project`, which is looked for in the map's folder and
        those above it. Give a path to use another, or False to use none. If one that was found cannot be used, the map
        loads without it, with a warning.
        """
        return self._load_levels(path, 0 if name is None else str(name), smooth, normals, project)[0]

    def load_levels(
        self, path: PathLike, *, smooth: bool = False, normals: bool = False, project: PathLike | bool = True
    ) -> list[Level]:
        """Every level of an LDtk project, or every map of a Tiled world. Draw each at its `world_position`.

        The other arguments are those of `load_level`.
        """
        return self._load_levels(path, None, smooth, normals, project)

    def _load_levels(
        self, path: PathLike, only: str | int | None, smooth: bool, normals: bool, project: PathLike | bool
    ) -> list[Level]:
        from renderer.features.tiles.level_loader import LevelLoader

        self._device.activate()
        file = as_path("the level", path)
        checked = project if isinstance(project, bool) else as_path("project", project)
        loader = LevelLoader(self._atlas, file, only, smooth=smooth, normals=normals, project=checked)
        return loader.load(self._reloader)
