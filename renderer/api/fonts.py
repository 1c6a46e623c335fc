"""The renderer's methods for loading fonts."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from renderer.base.checks import Point
from renderer.base.files import PathLike, as_path, is_file, resolved
from renderer.features.text.font import Font
from renderer.formats.images import ImageSource, read_pixels, source_name
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.resources.image import Image
from renderer.resources.reloader import Reloader
from renderer.resources.resource import BorrowsContext

if TYPE_CHECKING:
    from renderer.formats.fonts.typeface import Typeface


class FontMethods(BorrowsContext):
    """The part of `Renderer` that loads fonts."""

    _device: Device
    _atlas: Atlas
    _reloader: Reloader

    def load_font(
        self,
        path: PathLike | None = None,
        *,
        size: float = 16,
        antialias: bool = True,
        smooth: bool = False,
        fallback: Font | Sequence[Font] = (),
        image: Image | ImageSource | Sequence[Image | ImageSource] | None = None,
    ) -> Font:
        """A TrueType or OpenType font at `size` pixels, by default Source Sans Pro; or a BMFont at its own size.

        A character that it lacks comes from the first font in `fallback` that has it. `image` is a BMFont's picture,
        in place of the file that it names: an image or a region of one, or anything that `load_image` takes. For a font
        of several pages, give a list.
        """
        from renderer.features.text.loading import default_font_file, read_face

        self._device.activate()
        fallbacks = self._checked_fallbacks(fallback)
        file = default_font_file() if path is None else as_path("the font", path)
        pictures = None if image is None else _as_list(image)
        if pictures and self._reloader.enabled:
            pictures = [each if isinstance(each, Image) else _readable_again(each) for each in pictures]
        face, pages = read_face(file, size=size, antialias=antialias, pictures=pictures)
        font = Font(self._atlas, face, file.name, smooth, fallbacks)
        if path is not None:
            absolute = file.absolute()
            given = [file, *(each for picture in pictures or () if (each := _file_of(picture)))]
            self._watch_font(
                font, given, pages, lambda: read_face(absolute, size=size, antialias=antialias, pictures=pictures)
            )
        return font

    def load_grid_font(
        self,
        source: ImageSource,
        cell_size: int | Point,
        characters: str,
        *,
        spacing: int | None = None,
        fallback: Font | Sequence[Font] = (),
    ) -> Font:
        """A bitmap font whose cells hold `characters`, row by row.

        Each glyph takes up its whole cell; or with `spacing`, just its ink and that many pixels more. `fallback` is as
        for `load_font`.
        """
        from renderer.features.text.loading import read_grid_face

        self._device.activate()
        fallbacks = self._checked_fallbacks(fallback)
        face = read_grid_face(source, cell_size, characters, spacing)
        font = Font(self._atlas, face, source_name(source), smooth=False, fallbacks=fallbacks)
        if isinstance(source, str | os.PathLike):
            file = Path(source).absolute()
            self._watch_font(font, [file], [], lambda: (read_grid_face(file, cell_size, characters, spacing), []))
        return font

    def _checked_fallbacks(self, fallback: Font | Sequence[Font]) -> list[Font]:
        fonts = _as_list(fallback)
        for font in fonts:
            Font._check(font, self._device)
        return fonts

    def _watch_font(
        self, font: Font, given: list[Path], pages: list[Path], read: Callable[[], tuple[Typeface, list[Path]]]
    ) -> None:
        """Reload it when one of these files is saved. `read` gives its typeface and the pages that it names by then."""
        if not self._reloader.enabled:
            return
        files = list(map(resolved, given + pages))

        def reload() -> None:
            face, new_pages = read()
            font._reload(face)
            files[len(given) :] = map(resolved, new_pages)

        self._reloader.watch(files, reload)
        font._on_release(lambda: self._reloader.forget(files))


def _as_list(one_or_more: object) -> list[Any]:
    return list(one_or_more) if isinstance(one_or_more, list | tuple) else [one_or_more]


def _readable_again(source: ImageSource) -> ImageSource:
    """A reload must survive a change of folder, and the closing of a file object."""
    return Path(source).absolute() if isinstance(source, str | os.PathLike) else read_pixels(source)


def _file_of(picture: Image | ImageSource) -> Path | None:
    """A loaded image is named after its file, and is reloaded before a font that was loaded after it."""
    if isinstance(picture, Image):
        return Path(picture.name) if is_file(Path(picture.name)) else None
    return Path(picture) if isinstance(picture, str | os.PathLike) else None
