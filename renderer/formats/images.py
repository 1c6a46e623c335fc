"""Pictures from files, Pillow or numpy, as (H, W, 4) uint8 arrays with straight alpha."""

import os
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, brief
from renderer.base.files import PathLike, as_path, is_file, open_file, reason, replacing

ImageSource: TypeAlias = PathLike | Image.Image | Array

MAX_SIDE = 16384
MAX_PIXELS = 8192 * 8192
MAX_USED_PIXELS = 1 << 28  # in all the pictures that one level, sheet or font names
_LIMITS = f"the limits are {MAX_SIDE} a side and {MAX_PIXELS:,} pixels"


def source_name(source: ImageSource) -> str:
    if isinstance(source, np.ndarray | Image.Image):
        return str(getattr(source, "filename", "") or "the image")
    return str(source)


def read_pixels(source: ImageSource) -> Array:
    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.ndim != 3 or source.shape[2] not in (3, 4):
            raise ArgumentError(f"an image array must be uint8 in shape (H, W, 4), not {source.dtype} {source.shape}")
        check_size("the image array", source.shape[1], source.shape[0])
        return source if source.shape[2] == 4 else _decode(Image.fromarray(source), "the image array")
    if not isinstance(source, Image.Image | str | os.PathLike):
        raise ArgumentError(f"expected a picture's path, a Pillow image or a numpy array, not {brief(source)}")
    if isinstance(source, Image.Image):
        with _naming(source_name(source)):
            return _decode(source, source_name(source))
    with _opened(path := as_path("an image", source)) as image:
        return _decode(image, str(path))


def read_animation(path: Path) -> Iterator[tuple[Array, float]]:
    """Each whole frame of a GIF, WebP or APNG, with its milliseconds."""
    with _opened(path) as image:
        for frame in ImageSequence.Iterator(image):
            yield _decode(frame, str(path)), frame.info.get("duration", 0)


class Picture:
    """One whose size is known, and whose file is decoded only if its pixels are wanted."""

    def __init__(self, name: str, size: tuple[int, int], read: Callable[[], Array]) -> None:
        self.name, self.size, self._read = name, size, read

    @classmethod
    def of(cls, pixels: Array, name: str) -> "Picture":
        return cls(name, (pixels.shape[1], pixels.shape[0]), lambda: pixels)

    @classmethod
    def open(cls, path: Path, color_key: tuple[int, int, int] | None = None, *, wanted: bool = False) -> "Picture":
        """If its pixels are sure to be `wanted`, they are read now, which saves opening the file twice."""

        def decode(image: Image.Image) -> Array:
            pixels = _decode(image, str(path), upright=False)  # editors ignore a camera's note of its angle
            return clear_color_key(pixels, color_key) if color_key else pixels

        def read() -> Array:
            with _opened(path) as image:
                if image.size != size:
                    raise AssetError(f"{path} has changed size since its level was loaded")
                return decode(image)

        with _opened(path) as header:
            check_size(str(path), *(size := header.size))
            return cls.of(decode(header), str(path)) if wanted else cls(str(path), size, read)

    @cached_property
    def pixels(self) -> Array:
        return self._read()


NormalFinder: TypeAlias = Callable[[Picture], Array | None]


def normals_beside(path: Path) -> Path:
    """Where a picture's normal map is looked for: hero_n.png for hero.png."""
    return path.parent / f"{path.stem}_n{path.suffix}"


def normal_source(source: ImageSource, normals: ImageSource | bool) -> ImageSource | None:
    if not isinstance(normals, bool):
        return normals
    return normals_beside(as_path("an image whose normal map is beside it", source)) if normals else None


def normals_if_beside(picture: Picture) -> Array | None:
    path = normals_beside(Path(picture.name))
    return read_pixels(path) if is_file(path) else None


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    with _naming(str(path)), open_file(path) as file:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(file)
        with image:
            yield image


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise AssetError(f"{name}: this is not an image, or not of a kind that Pillow reads") from None
    except Image.DecompressionBombError:
        raise AssetError(f"{name}: the image is too large; {_LIMITS}") from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        raise AssetError(f"{name}: cannot read the image: {reason(error)}") from None


def premultiply(pixels: Array) -> Array:
    """Also drops the colours hidden under clear pixels, which would tint their neighbours when filtered."""
    return np.asarray(Image.fromarray(pixels).convert("RGBa"))


def clear_color_key(pixels: Array, key: tuple[int, int, int]) -> Array:
    words = pixels.view("<u4")
    keyed = words & 0xFFFFFF == int.from_bytes(key, "little")
    return np.where(keyed, np.uint32(0), words).view(np.uint8)


def write_image(pixels: Array, path: Path) -> None:
    """The format follows the suffix. An existing file is replaced only by a whole new one."""
    kind = Image.registered_extensions().get(path.suffix.lower())
    if kind not in Image.SAVE:
        raise AssetError(f"{path}: cannot save a picture as {brief(path.suffix)}; use .png")
    image = Image.fromarray(pixels)
    with replacing(path) as scratch:
        (image.convert("RGB") if kind == "JPEG" else image).save(scratch, kind)


def _decode(image: Image.Image, name: str, *, upright: bool = True) -> Array:
    check_size(name, *image.size)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to 255 rather than scale it.
        deep = np.asarray(image)
        grey = (deep.clip(0, 0xFFFF) >> 8).astype(np.uint8)
        alpha = np.where(deep == image.info.get("transparency", -1), np.uint8(0), np.uint8(255))
        return np.dstack([grey, grey, grey, alpha])
    image = ImageOps.exif_transpose(image) if upright else image
    return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))


def check_size(name: str, width: int, height: int) -> None:
    if not width or not height:
        raise AssetError(f"{name} is empty: {width}x{height}")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise AssetError(f"{name} is too large at {width}x{height}; {_LIMITS}")
