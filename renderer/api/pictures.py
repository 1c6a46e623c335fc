"""The renderer's methods for loading pictures."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from renderer.base.checks import Array, Point
from renderer.base.errors import ArgumentError
from renderer.base.files import as_path, resolved
from renderer.formats.images import ImageSource, Picture, normal_source, read_pixels, source_name
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.gpu.sampler import Sampler
from renderer.resources.image import Image, cut_checked, store_image
from renderer.resources.reloader import Reloader
from renderer.resources.resource import BorrowsContext, Resource
from renderer.resources.texture import Texture, read_texels

if TYPE_CHECKING:
    from renderer.features.sprites.sheet import Sheet
    from renderer.features.tiles.tileset import Tileset


class PictureMethods(BorrowsContext):
    """The part of `Renderer` that loads images, textures, tilesets and sheets."""

    _device: Device
    _atlas: Atlas
    _reloader: Reloader

    def load_image(self, source: ImageSource, *, smooth: bool = False, normals: ImageSource | bool = False) -> Image:
        """From a path, a binary file object, a Pillow image, a pygame `Surface` or a uint8 array.

        A file may be of any kind that Pillow reads, or an Aseprite document, which gives its first frame.
        An array is (H, W, 4) with straight alpha, (H, W, 3) or grey (H, W). A file object is left open.
        `normals` is its normal map, or true for the file beside it: hero_n.png for hero.png.
        """
        self._device.activate()
        bumps = normal_source(source, normals)
        pixels = read_pixels(source)
        normal_map = None if bumps is None else read_pixels(bumps)
        image = store_image(self._atlas, pixels, source_name(source), smooth=smooth, normals=normal_map)
        self._watch_pictures(image, [(source, pixels), (bumps, normal_map)], image._reload)
        return image

    def load_texture(
        self,
        source: ImageSource,
        *,
        repeat: bool = False,
        smooth: bool = False,
        data: bool = False,
        mipmaps: bool = False,
    ) -> Texture:
        """A picture for a shader's `sampler2D`, from the same sources as an image. `repeat` tiles it without end.

        With `data` its values are kept as they are, and not premultiplied; an array may then be of floats too.
        """
        self._device.activate()
        texels = read_texels(source, data=data)
        sampler = Sampler(self._device, texels, repeat=repeat, smooth=smooth, data=data, mipmaps=mipmaps)
        texture = Texture(sampler, source_name(source))
        self._watch_pictures(texture, [(source, texels)], sampler.replace)
        return texture

    def load_tileset(
        self,
        source: ImageSource,
        tile_size: int | Point,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
        normals: ImageSource | bool = False,
    ) -> Tileset:
        """Cut a sheet into tiles, numbered from 1 row by row.

        `source` is anything that `load_image` takes, and `tile_size` is one number or (width, height). `margin` is the
        border before the first row and column, and `spacing` the gap between tiles, all in pixels. `smooth` blends
        texels when tiles are scaled or turned. `normals` is the sheet's normal map, or true for the file beside it:
        tiles_n.png for tiles.png.
        """
        from renderer.features.tiles.tileset import Tileset
        from renderer.formats.level import MAX_TILE_NUMBER, TilesetData, TileSheet

        self._device.activate()

        def cut(pixels: Array, normal_map: Array | None = None) -> Tileset:
            picture = Picture.of(pixels, source_name(source))
            rects = cut_checked(picture.name, picture.size, tile_size, margin, spacing, MAX_TILE_NUMBER)
            sheet = TileSheet(picture, np.arange(1, len(rects) + 1), rects, np.zeros((1, 2)), rects[:1, 2:])
            made = Tileset(self._atlas, TilesetData([sheet]), picture.name, smooth, lambda _: normal_map)
            made._fetch(1)  # the caller may change their array afterwards
            normal_map = None  # it is on the GPU now, so the tileset need not keep it
            return made

        bumps = normal_source(source, normals)
        pixels = read_pixels(source)
        normal_map = None if bumps is None else read_pixels(bumps)
        tileset = cut(pixels, normal_map)
        self._watch_pictures(tileset, [(source, pixels), (bumps, normal_map)], lambda *new: tileset._reload(cut(*new)))
        return tileset

    def load_sheet(
        self,
        path: ImageSource,
        frame_size: int | Point | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
        normals: bool = False,
        image: ImageSource | Image | Sequence[ImageSource | Image] | None = None,
        premultiplied: bool = False,
    ) -> Sheet:
        """An Aseprite document; a packed sheet; an animated GIF, WebP or PNG; or with `frame_size` a plain grid.

        A packed sheet is the JSON of Aseprite or TexturePacker, a libGDX or Spine atlas, or Sparrow XML. `image` takes
        the place of the picture that it names: an `Image`, such as a region of an atlas, or anything that `load_image`
        takes, or a list with one for each page. `premultiplied` is for pictures that were exported so, if the file
        does not say it. A grid may come from anything that `load_image` takes, and the others from a path.

        A grid's `margin` is the pixels around its frames, and `spacing` those between them. `smooth` filters the frames
        when they are scaled or turned. With `normals`, the normal map of `hero.png` is read from `hero_n.png`.
        """
        from renderer.features.sprites.sheet import Sheet
        from renderer.features.sprites.sheet_loader import SheetLoader
        from renderer.formats.sheets.data import SheetData

        self._device.activate()
        if frame_size is not None:
            if image is not None or premultiplied:
                raise ArgumentError("image= and premultiplied= are for a packed sheet, and cannot go with a frame_size")
            whole = self.load_image(path, smooth=smooth, normals=normals)
            return Sheet(whole.name, whole.split(frame_size, margin=margin, spacing=spacing), SheetData(), [whole])
        file = as_path("the sheet", path)
        images: Any = image if image is None or isinstance(image, list | tuple) else [image]
        loader = SheetLoader(self._atlas, file, images, smooth=smooth, normals=normals, premultiplied=premultiplied)
        return loader.load(str(path), self._reloader)

    def _watch_pictures(
        self, loaded: Resource, pictures: list[tuple[ImageSource | None, Array | None]], replace: Callable[..., object]
    ) -> None:
        """Each is a source and the pixels that it gave. When one is saved, call `replace` with the pixels of each."""
        if not self._reloader.enabled:
            return
        # A reload must survive a change of folder, and the closing of a file object.
        sources = [
            Path(source).absolute() if isinstance(source, str | os.PathLike) else pixels
            for source, pixels in pictures
            if pixels is not None
        ]
        if files := [resolved(each) for each in sources if isinstance(each, Path)]:
            self._reloader.watch(files, lambda: replace(*map(read_pixels, sources)))
            loaded._on_release(lambda: self._reloader.forget(files))
