"""Load a sheet, and when any of its files is saved, put the new version into the objects that the game holds."""

import os
from pathlib import Path

from renderer.base.errors import ArgumentError
from renderer.base.files import resolved
from renderer.features.sprites.sheet import Sheet, store_frames
from renderer.formats.images import ImageSource, read_pixels
from renderer.formats.sheets.data import SheetData
from renderer.formats.sheets.pages import Page, Pages
from renderer.formats.sheets.reading import read_sheet
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image, ImageWatcher
from renderer.resources.reloader import Reloader


class SheetLoader:
    """For one call of `load_sheet`. `images` take the place of the pictures that the file names."""

    def __init__(
        self,
        atlas: Atlas,
        path: Path,
        images: list[ImageSource | Image] | None,
        *,
        smooth: bool,
        normals: bool,
        premultiplied: bool,
    ) -> None:
        self._atlas = atlas
        self._path = path
        self._smooth = smooth
        self._normals = normals
        self._premultiplied = premultiplied
        self._images = images or []
        self._given = None if images is None else [self._page_source(image) for image in images]
        self._watchers: dict[int, ImageWatcher] = {}  # by the number of the page
        self._files: list[Path] = []  # those that are watched

    def load(self, name: str, reloader: Reloader) -> Sheet:
        """The sheet, which is watched until it is released."""
        data = self._read()
        frames = store_frames(self._atlas, data, name, smooth=self._smooth)
        sheet = Sheet(name, frames, data, owned=frames)
        if reloader.enabled:
            self._watch(sheet, reloader)
        return sheet

    def _page_source(self, image: ImageSource | Image) -> Path | Page:
        if isinstance(image, str | os.PathLike):
            return Path(image).absolute()
        if isinstance(image, Image):
            Image._check(image, self._atlas.device)
            normals = image._read_normals() if self._normals else None
            page = Page(image.read(), normals, premultiplied=True)
        else:
            page = Page(read_pixels(image).copy())  # the caller may change their array before a reload
        if self._normals and page.normals is None:
            raise ArgumentError("with normals=True, image= must be a path, or an image that has a normal map")
        return page

    def _read(self) -> SheetData:
        pages = Pages(self._given, normals=self._normals, premultiplied=self._premultiplied)
        try:
            data = read_sheet(self._path, pages)
            self._files.clear()  # but after a broken save, the mend may be in any of the old ones too
        finally:
            self._files[:] = dict.fromkeys([*self._files, *map(resolved, pages.files)])
        return data

    def _watch(self, sheet: Sheet, reloader: Reloader) -> None:
        self._path = self._path.absolute()  # a reload must survive a change of folder
        for number, image in enumerate(self._images):
            if isinstance(image, Image):
                self._watchers[number] = ImageWatcher(image, lambda: reloader.reload(self._files))
                sheet._on_release(self._watchers[number].stop)
        self._images = []
        sheet._watched_files = self._files
        reloader.watch(self._files, lambda: self._reload(sheet))
        sheet._on_release(lambda: reloader.forget(self._files))

    def _reload(self, sheet: Sheet) -> None:
        self._atlas.device.activate()
        for number, image in self._watchers.items():
            if self._given and image._usable_on:  # one that has been released stays as it last was
                self._given[number] = self._page_source(image)
        data = self._read()
        sheet._adopt(store_frames(self._atlas, data, sheet.name, smooth=self._smooth), data)
