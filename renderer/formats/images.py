"""Pictures from files, Pillow, pygame or numpy, as (H, W, 4) uint8 arrays with straight alpha."""

import io
import os
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from PIL import Image, ImageChops, ImageOps, ImageSequence, UnidentifiedImageError

from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, AssetError, RendererError, brief
from renderer.base.files import PathLike, Readable, Writable, as_path, is_file, read_bytes, reason, replacing
from renderer.formats.file_kinds import HEAD_BYTES, is_aseprite, read_head, why_no_picture


class Surface(Protocol):
    """Enough of a pygame `Surface` for a type checker to tell it from other things."""

    def get_colorkey(self) -> object: ...


ImageSource: TypeAlias = PathLike | Readable | Image.Image | Surface | Array

MAX_SIDE = 16384
MAX_PIXELS = 8192 * 8192
MAX_USED_PIXELS = 1 << 28  # in all the pictures that one level, sheet or font names
_MAX_STREAM_BYTES = 1 << 29  # twice the largest picture, uncompressed
_PNG_COMPRESSION = 3  # twice as quick as the usual 6, and a game's picture is about a tenth larger
_FORMATS_WITHOUT_ALPHA = "JPEG", "MPO", "PCX", "EPS"
# Pillow scales these kinds of PNG to 8 bits, but not the colour that they declare to be clear.
_COLOR_KEY_SCALES = {"L;2": 85, "L;4": 17}
_PSD_VERSIONS = 1057  # the number of one of a Photoshop document's resources
_LIMITS = f"the limits are {MAX_SIDE} a side and {MAX_PIXELS:,} pixels"


def source_name(source: ImageSource) -> str:
    if isinstance(source, np.ndarray | Image.Image):
        return str(getattr(source, "filename", "") or "the image")
    if isinstance(source, str | os.PathLike):
        return str(source)
    from renderer.base.streams import is_readable, stream_name

    return stream_name(source) if is_readable(source) else "the surface"


def read_pixels(source: ImageSource) -> Array:
    if isinstance(source, np.ndarray):
        return _array_pixels(source)
    if isinstance(source, Image.Image):
        with _naming(source_name(source)):
            return _decode(source, source_name(source))
    if isinstance(source, str | os.PathLike):
        with _opened(path := Path(source)) as image:
            return _decode(image, str(path))
    return _stream_or_surface_pixels(source)


def _stream_or_surface_pixels(source: Any) -> Array:
    from renderer.base.streams import is_readable, read_stream, stream_name
    from renderer.formats.surfaces import is_surface, surface_pixels

    if is_surface(source):
        try:
            check_size("the surface", *source.get_size())
            return surface_pixels(source)
        except RuntimeError as error:  # which pygame's own error is
            raise AssetError(f"cannot read the surface: {error}") from None
    if is_readable(source):
        with _naming(name := stream_name(source)), _open(read_stream(source, _MAX_STREAM_BYTES), name) as image:
            return _decode(image, name)
    raise ArgumentError(
        "expected a picture's path, a binary file object, a Pillow image, a pygame Surface or a numpy array, "
        f"not {brief(source)}"
    )


def _array_pixels(array: Array) -> Array:
    """Its last axis may be RGBA, RGB, grey and alpha, or grey; or it is grey, and has only two axes."""
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (1,), (2,), (3,), (4,)):
        raise ArgumentError(
            "an image array must be uint8 in shape (H, W, 4), or (H, W, 3) for RGB, or (H, W) for grey, "
            f"not {array.dtype} {array.shape}"
        )
    check_size("the image array", array.shape[1], array.shape[0])
    if array.shape[2:] == (4,):
        return np.ascontiguousarray(array)
    return np.asarray(Image.fromarray(array[..., 0] if array.shape[2:] == (1,) else array).convert("RGBA"))


def read_animation(path: Path) -> Iterator[tuple[Array, float]]:
    """Each whole frame of a GIF, WebP or APNG, with its milliseconds."""
    with _opened(path) as image:
        for frame in ImageSequence.Iterator(image):
            yield _decode(frame, str(path)), frame.info.get("duration", 0)


class Picture:
    """One whose size is known, and whose file is decoded only if its pixels are wanted."""

    def __init__(self, name: str, size: tuple[int, int], read: Callable[[], Array]) -> None:
        self.name = name
        self.size = size
        self._read = read
        self.path: Path | None = None  # of its file, if it has one

    @classmethod
    def of(cls, pixels: Array, name: str) -> "Picture":
        return cls(name, (pixels.shape[1], pixels.shape[0]), lambda: pixels)

    @classmethod
    def open(cls, path: Path, color_key: tuple[int, int, int] | None = None, *, wanted: bool = False) -> "Picture":
        """If its pixels are sure to be `wanted`, they are read now, which saves opening the file twice."""

        file = path.absolute()  # the program may have changed folder by the time that it is read

        def decode(image: Image.Image) -> Array:
            pixels = _decode(image, str(path), upright=False)  # editors ignore a camera's note of its angle
            return clear_color_key(pixels, color_key) if color_key else pixels

        def read() -> Array:
            with _opened(file) as image:
                if image.size != size:
                    raise AssetError(f"{path} has changed size since its level was loaded")
                return decode(image)

        with _opened(path) as header:
            check_size(str(path), *(size := header.size))
            is_decoded = header.format is None  # as an Aseprite document is by being opened
            picture = cls.of(decode(header), str(path)) if wanted or is_decoded else cls(str(path), size, read)
        picture.path = file
        return picture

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
    path = picture.path and normals_beside(picture.path)
    return read_pixels(path) if path and is_file(path) else None


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    with _naming(str(path)), _open(path, str(path)) as image:
        yield image


def _open(file: Path | io.BytesIO, name: str) -> Image.Image:
    """Given a path, Pillow need not import the readers of other formats."""
    head = read_head(file) if isinstance(file, Path) else bytes(file.getbuffer()[:HEAD_BYTES])
    if is_aseprite(head):
        return _first_aseprite_frame(file, name)
    try:
        # Pillow warns of a large picture, which `check_size` will refuse.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(file)
    except UnidentifiedImageError:
        raise AssetError(f"{name}: {why_no_picture(head, name)}") from None
    if _is_psd_without_picture(image):
        image.close()
        raise AssetError(
            f"{name}: this is a Photoshop document with only its layers, and no flattened picture; "
            'save it with "Maximize Compatibility", or export it as a PNG'
        )
    return image


def _first_aseprite_frame(file: Path | io.BytesIO, name: str) -> Image.Image:
    from renderer.formats.aseprite import MAX_FILE_BYTES, flatten, parse_document

    document = parse_document(read_bytes(file, MAX_FILE_BYTES) if isinstance(file, Path) else file.getvalue(), name)
    return Image.fromarray(next(flatten(document, document.frames[:1])))


def _is_psd_without_picture(image: Image.Image) -> bool:
    """Photoshop then stores a blank one in its place, and says so in the fifth byte of its note of versions."""
    resources = getattr(image, "resources", ()) if image.format == "PSD" else ()
    return any(number == _PSD_VERSIONS and data[4:5] == b"\0" for number, _, data in resources)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except RendererError:
        raise
    except NotImplementedError as error:  # as for some of the compressions of DDS
        raise AssetError(f"{name}: Pillow does not read this kind of picture: {error}; export it as a PNG") from None
    except Image.DecompressionBombError:
        raise AssetError(f"{name}: the image is too large; {_LIMITS}") from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        raise AssetError(f"{name}: cannot read the image: {reason(error)}") from None


def premultiply(pixels: Array) -> Array:
    """Also drops the colours hidden under clear pixels, which would tint their neighbours when filtered."""
    pixels = np.ascontiguousarray(pixels)
    return pixels if _is_opaque(pixels) else np.asarray(Image.fromarray(pixels).convert("RGBa"))


def unpremultiply(pixels: Array) -> Array:
    """Back to straight alpha. Alpha first rises to the largest channel, or added light would be lost."""
    if _is_opaque(pixels):
        return pixels
    red, green, blue, alpha = Image.fromarray(pixels).split()
    alpha = ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))
    return np.array(Image.merge("RGBa", (red, green, blue, alpha)).convert("RGBA"))


def _is_opaque(pixels: Array) -> bool:
    words = pixels.view("<u4")
    return bool(words[:1].min() >= 0xFF000000 and words.min() >= 0xFF000000)  # the first row often settles it


def clear_color_key(pixels: Array, key: tuple[int, int, int]) -> Array:
    words = pixels.view("<u4")
    keyed = words & 0xFFFFFF == int.from_bytes(key, "little")
    return np.where(keyed, np.uint32(0), words).view(np.uint8)


def write_image(pixels: Array, destination: PathLike | Writable) -> None:
    """The format follows the suffix, or is PNG for a file object with no picture's suffix.

    An existing file is replaced only by a whole new one, and a file object is given nothing but a whole picture.
    """
    if isinstance(destination, str | os.PathLike):
        path = Path(destination)
        if not (kind := _format_of(path)):
            raise AssetError(f"{path}: cannot save a picture as {brief(path.suffix)}; use .png")
        with replacing(path) as scratch:
            _encode(pixels, scratch, kind, str(path))
        return
    from renderer.base.streams import is_writable, stream_name, write_stream

    if not is_writable(destination):
        raise ArgumentError(f"path must be a path or a binary file object, not {brief(destination)}")
    name = stream_name(destination)
    encoded = io.BytesIO()
    _encode(pixels, encoded, _format_of(Path(name)) or "PNG", name)
    write_stream(destination, encoded.getvalue())


def png_bytes(pixels: Array) -> bytes:
    """The contents of a PNG file."""
    encoded = io.BytesIO()
    _encode(pixels, encoded, "PNG", "the picture")
    return encoded.getvalue()


def _format_of(path: Path) -> str | None:
    """Pillow's name for the format of that suffix, if it can write that."""
    suffix = path.suffix.lower()
    if suffix == ".png":
        return "PNG"
    kind = Image.registered_extensions().get(suffix) if suffix else None  # which imports every format
    return kind if kind in Image.SAVE else None


def _encode(pixels: Array, file: Path | io.BytesIO, kind: str, name: str) -> None:
    image = Image.fromarray(pixels)
    try:
        if kind == "PNG":  # left to go by a suffix, Pillow imports only that format
            image.save(file, None if isinstance(file, Path) else kind, compress_level=_PNG_COMPRESSION)
        else:
            (image.convert("RGB") if kind in _FORMATS_WITHOUT_ALPHA else image).save(file, kind)
    except (ValueError, KeyError, struct.error) as error:
        raise AssetError(f"{name}: cannot save this picture as {kind}: {error}; use .png") from None


def _decode(image: Image.Image, name: str, *, upright: bool = True) -> Array:
    check_size(name, *image.size)
    if image.format == "PNG" and "transparency" in image.info and getattr(image, "tile", None):
        _scale_color_key(image)
    is_16_bit = image.mode.startswith("I;16") or image.format == "PPM"
    image = ImageOps.exif_transpose(image) if upright and _may_be_turned(image) else image
    if image.mode[0] in "IF":
        return _deep_grey(np.asarray(image), image.info.get("transparency"), is_16_bit=is_16_bit)
    return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))


def _may_be_turned(image: Image.Image) -> bool:
    """Asking Pillow imports its reader of TIFF, which a PNG with no such notes can do without."""
    if image.format != "PNG":
        return True
    image.load()  # they may follow the pixels
    return any(word in str(key).lower() for key in image.info for word in ("exif", "xmp"))


def _scale_color_key(png: Any) -> None:
    stored_as = png.tile[0].args
    key = png.info["transparency"]
    if stored_as in _COLOR_KEY_SCALES:
        png.info["transparency"] = key * _COLOR_KEY_SCALES[stored_as]
    elif stored_as == "RGB;16B":
        png.info["transparency"] = tuple(channel >> 8 for channel in key)
    png.load()  # this empties `tile`, so that a user's own Pillow image is scaled only once


def _deep_grey(values: Array, clear: int | None, *, is_16_bit: bool) -> Array:
    """Pillow would clip these to 255. Floats and 32-bit integers state no white, so the first that fits is taken."""
    levels = np.nan_to_num(values)
    brightest = levels.max()
    if is_16_bit or brightest > 256:
        levels = levels // 256
    elif values.dtype.kind == "f" and brightest < 2:  # rendered light may pass 1 a little
        levels = np.rint(levels * 255)
    grey = levels.clip(0, 255).astype(np.uint8)
    return np.dstack([grey, grey, grey, np.where(values == clear, np.uint8(0), np.uint8(255))])


def check_size(name: str, width: int, height: int) -> None:
    if not width or not height:
        raise AssetError(f"{name} is empty: {width}x{height}")
    if max(width, height) > MAX_SIDE or width * height > MAX_PIXELS:
        raise AssetError(f"{name} is too large at {width}x{height}; {_LIMITS}")
