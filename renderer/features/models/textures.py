"""The pictures on models. Each is a GL texture of its own, since it repeats and has mipmaps, which the atlas cannot."""

import moderngl

from renderer.base.checks import Array
from renderer.base.watching import signature
from renderer.drawlist.rows import SMOOTH
from renderer.formats.images import premultiply
from renderer.formats.models.pictures import PictureFiles, read_picture
from renderer.gpu.device import Device
from renderer.gpu.sampler import set_filter
from renderer.resources.image import Image
from renderer.resources.reloader import Reloader


class ModelTexture:
    """Premultiplied pixels on the GPU. From afar they are always filtered; `smooth` says whether from near too."""

    def __init__(self, device: Device, pixels: Array, *, smooth: bool) -> None:
        self._device = device
        self._smooth = smooth
        self.texture = self._new_texture(pixels)
        self._finish(pixels)

    def refresh(self) -> None:
        """Catch up with its source. This may draw, so call it while a frame is prepared, and not in a step."""

    def release(self) -> None:
        self._device.release(self.texture)

    def replace(self, pixels: Array) -> None:
        """Show other premultiplied pixels, of any size."""
        if pixels.shape[1::-1] == self.texture.size:
            self.texture.write(pixels)
        else:
            old = self.texture
            self.texture = self._new_texture(pixels)
            self._device.release(old)
        self._finish(pixels)

    def _new_texture(self, pixels: Array) -> moderngl.Texture:
        size = pixels.shape[1], pixels.shape[0]
        self._device.check_size("the texture", size)
        return self._device.texture(size, pixels)

    def _finish(self, pixels: Array) -> None:
        set_filter(self.texture, smooth=self._smooth, mipmaps=True)
        self.has_alpha = bool(pixels[..., 3].min() < 255)


class ImageTexture(ModelTexture):
    """A copy of an image or a canvas, which follows its changes. If that is released, the copy stays as it was."""

    def __init__(self, device: Device, image: Image, *, smooth: bool) -> None:
        super().__init__(device, image.read(), smooth=smooth or bool(image._flags & SMOOTH))
        self._image = image
        self._copied = self._image._version

    def refresh(self) -> None:
        if self._image._usable_on and self._copied != self._image._version:
            self.replace(self._image.read())
            self._copied = self._image._version


class FileTexture(ModelTexture):
    """One from files, which is read again when they are saved. Models share it, so each must release it once."""

    def __init__(self, cache: "TextureCache", files: PictureFiles, key: object, *, smooth: bool) -> None:
        super().__init__(cache.device, premultiply(read_picture(files)), smooth=smooth)
        self.users = 0
        self._cache = cache
        self._key = key
        self._watched = files.paths
        cache.reloader.watch(self._watched, lambda: self.replace(premultiply(read_picture(files))))

    def release(self) -> None:
        self.users -= 1
        if not self.users:
            del self._cache.loaded[self._key]
            self._cache.reloader.forget(self._watched)
            super().release()


class TextureCache:
    """Holds each picture once, since the hundreds of models in a kit often share one."""

    def __init__(self, device: Device, reloader: Reloader) -> None:
        self.device = device
        self.reloader = reloader
        self.loaded: dict[object, FileTexture] = {}

    def load(self, files: PictureFiles, *, smooth: bool) -> FileTexture:
        """The texture of these files as they are now. Release it when it is no longer needed."""
        key = files, smooth, *map(signature, files.paths)
        if key not in self.loaded:
            self.loaded[key] = FileTexture(self, files, key, smooth=smooth)
        self.loaded[key].users += 1
        return self.loaded[key]
