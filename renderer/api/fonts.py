"""The renderer's methods for loading fonts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from renderer.base.checks import Point
from renderer.base.files import PathLike
from renderer.formats.images import ImageSource
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.resources.resource import BorrowsContext

if TYPE_CHECKING:
    from renderer.features.text.font import Font


class FontMethods(BorrowsContext):
    """The part of `Renderer` that loads fonts."""

    _device: Device
    _atlas: Atlas

    def load_font(
        self, path: PathLike | None = None, *, size: float = 16, antialias: bool = True, smooth: bool = False
    ) -> Font:
        """A TrueType or OpenType font at `size` pixels, by default Source Sans Pro; or a BMFont `.fnt` as it is."""
        from renderer.features.text.font import load_font

        self._device.activate()
        return load_font(self._atlas, path, size=size, antialias=antialias, smooth=smooth)

    def load_grid_font(
        self, source: ImageSource, cell_size: int | Point, characters: str, *, spacing: int | None = None
    ) -> Font:
        """A bitmap font whose cells hold `characters`, row by row.

        Each glyph takes up its whole cell; or with `spacing`, just its ink and that many pixels more.
        """
        from renderer.features.text.font import grid_font

        self._device.activate()
        return grid_font(self._atlas, source, cell_size, characters, spacing)
