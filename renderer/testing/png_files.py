"""Write baselines: a PNG, or an animated PNG, that notes the driver which drew it.

Pillow reads both. It cannot write the second for us, since it holds all frames in memory and merges those that repeat.

An animation ends with a private chunk: the CRC of all the bytes before it, and then that of each frame's pixels. A
frame that is drawn again with the same CRC need not be decoded. Another program may drop the chunk, or change the bytes
before it, and the frames are then decoded as usual.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO

import numpy as np

from renderer.base.checks import Array
from renderer.base.files import open_file
from renderer.base.rect import Rect
from renderer.testing.differences import bounds_of, pixels_that_differ

DRIVER_KEYWORD = "Driver"
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHECKSUMS = b"frSM"  # these capitals mean: optional, private, and unsafe to copy to an edited picture
_CHUNK_FRAME = 12  # bytes around a chunk's data: its length, its type and its CRC
_RGBA = 6
_NO_FILTER = 0
_UP_FILTER = 2
_KEEP_FOR_NEXT_FRAME = 0
_REPLACE = 0
_BLEND_OVER = 1
_LONGEST_DELAY = 0xFFFF  # of the numerator and of the denominator
_BLOCK = 1 << 20


def write_still(file: IO[bytes], pixels: Array, driver: str = "") -> None:
    """Write one picture. `driver` is left out if it is empty."""
    for part in (*_header(pixels, driver), _chunk(b"IDAT", _compressed(pixels)), _chunk(b"IEND")):
        file.write(part)


def write_animation(file: IO[bytes], frames: Iterable[Array], *, count: int, delay: float, driver: str = "") -> None:
    """Write `count` frames of one size, `delay` seconds apart, holding only two of them at a time."""
    checksums = bytearray()

    def noting_checksums() -> Iterator[Array]:
        for pixels in frames:
            checksums.extend(struct.pack(">I", checksum_of(pixels)))
            yield pixels

    so_far = 0
    for part in _animation_parts(noting_checksums(), count, delay, driver):
        file.write(part)
        so_far = zlib.crc32(part, so_far)
    file.write(_ending(so_far, checksums))


def checksum_of(pixels: Array) -> int:
    """The CRC of a frame's size and pixels."""
    return zlib.crc32(pixels.data, zlib.crc32(struct.pack(">3I", *pixels.shape)))


def read_checksums(path: Path, count: int) -> Array | None:
    """Those of an animation's `count` frames, or None unless the file is just as `write_animation` left it."""
    with open_file(path) as file:
        before_ending = path.stat().st_size - (2 * _CHUNK_FRAME + 4 + 4 * count)
        if before_ending < 0:
            return None
        so_far = 0
        for start in range(0, before_ending, _BLOCK):
            so_far = zlib.crc32(file.read(min(_BLOCK, before_ending - start)), so_far)
        ending = file.read()
    checksums = ending[12 : 12 + 4 * count]  # after the chunk's length, its type and the first CRC
    return np.frombuffer(checksums, ">u4") if ending == _ending(so_far, checksums) else None


def _animation_parts(frames: Iterable[Array], count: int, delay: float, driver: str) -> Iterator[bytes]:
    """Each frame after the first holds only the rectangle in which it differs from the one before."""
    seconds = Fraction(delay).limit_denominator(int(_LONGEST_DELAY / max(delay, 1)))
    previous = None
    for index, pixels in enumerate(frames):
        if previous is None:
            yield from _header(pixels, driver)
            yield _chunk(b"acTL", struct.pack(">II", count, 0))  # it loops for ever
            yield _frame_control(0, Rect(0, 0, pixels.shape[1], pixels.shape[0]), seconds, _REPLACE)
            yield _chunk(b"IDAT", _compressed(pixels))
        else:
            area, blend, data = _change(previous, pixels)
            yield _frame_control(2 * index - 1, area, seconds, blend)
            yield _chunk(b"fdAT", struct.pack(">I", 2 * index) + data)
        previous = pixels


def _change(previous: Array, pixels: Array) -> tuple[Rect, int, bytes]:
    """The area that has changed, the way to blend its pixels, and those pixels compressed."""
    changed = pixels_that_differ(pixels, previous)
    area = bounds_of(changed) or Rect(0, 0, 1, 1)  # no frame may be empty
    inside = np.s_[int(area.y) : int(area.bottom), int(area.x) : int(area.right)]
    patch = pixels[inside]
    choices = [(_REPLACE, _plain_rows(patch)), (_REPLACE, _rows_from_above(patch))]
    if (pixels[..., 3][changed] == 255).all():  # then the rest can be left clear, and blending loses nothing
        choices.append((_BLEND_OVER, _plain_rows(patch * changed[inside][..., None])))
    blend, rows = min(choices, key=lambda choice: _estimated_size(choice[1]))
    return area, blend, zlib.compress(rows.tobytes())


def _header(pixels: Array, driver: str) -> Iterator[bytes]:
    height, width, _ = pixels.shape
    yield _SIGNATURE
    yield _chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, _RGBA))
    if driver:  # not compressed, and in no particular language
        yield _chunk(b"iTXt", DRIVER_KEYWORD.encode() + bytes(5) + driver.encode())


def _frame_control(sequence_number: int, area: Rect, seconds: Fraction, blend: int) -> bytes:
    place = area.width, area.height, area.x, area.y
    delay = seconds.numerator, seconds.denominator
    return _chunk(b"fcTL", struct.pack(">5I2H2B", sequence_number, *place, *delay, _KEEP_FOR_NEXT_FRAME, blend))


def _compressed(pixels: Array) -> bytes:
    """Pixel art packs best as it is, and smooth pictures as differences from the row above."""
    return zlib.compress(min(_plain_rows(pixels), _rows_from_above(pixels), key=_estimated_size).tobytes())


def _plain_rows(pixels: Array) -> Array:
    return np.insert(pixels.reshape(len(pixels), -1), 0, _NO_FILTER, axis=1)


def _rows_from_above(pixels: Array) -> Array:
    differences = np.diff(pixels.reshape(len(pixels), -1), axis=0, prepend=np.uint8(0))
    return np.insert(differences, 0, _UP_FILTER, axis=1)


def _estimated_size(rows: Array) -> int:
    """Of one row in seven, which falls differently on each row of tiles."""
    return len(zlib.compress(rows[::-7].tobytes(), 1))


def _ending(checksum_so_far: int, checksums: bytes | bytearray) -> bytes:
    return _chunk(_CHECKSUMS, struct.pack(">I", checksum_so_far) + checksums) + _chunk(b"IEND")


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
