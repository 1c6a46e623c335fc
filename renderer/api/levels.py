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
        self, path: PathLike, *, name: str | None = None, smooth: bool = False, normals: bool = False
    ) -> Level:
        """A Tiled map; or from an LDtk project the level of that name, by default the first.

        With `normals`, each of its pictures that has a normal map beside it uses that.
        """
        return self._load_levels(path, 0 if name is None else str(name), smooth, normals)[0]

    def load_levels(self, path: PathLike, *, smooth: bool = False, normals: bool = False) -> list[Level]:
        """Every level of an LDtk project. Draw each at its `world_position`."""
        return self._load_levels(path, None, smooth, normals)

    def _load_levels(self, path: PathLike, only: str | int | None, smooth: bool, normals: bool) -> list[Level]:
        from renderer.features.tiles.level_loader import LevelLoader

        self._device.activate()
        loader = LevelLoader(self._atlas, as_path("the level", path), only, smooth=smooth, normals=normals)
        return loader.load(self._reloader)
