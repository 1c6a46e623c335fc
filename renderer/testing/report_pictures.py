"""Encode the pictures that the report shows."""

import base64
import itertools
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from renderer.base.checks import Array
from renderer.formats.images import png_bytes
from renderer.testing.comparison import Comparison
from renderer.testing.png_files import checksum_of
from renderer.testing.records import ShownClip, ShownFrame, ShownPicture

# Of one clip. They keep the page, and the memory that it takes to make, from growing with the clip's length.
MOST_FRAMES = 600
MOST_FRAMES_BEFORE_FAULT = 120
MOST_BYTES = 48 << 20


class ClipFrame(NamedTuple):
    """A frame that was drawn, and how it compared. `comparison` is None if there is no baseline."""

    number: int
    seconds: float
    actual: Array
    comparison: Comparison | None


class _EncodedFrame(NamedTuple):
    number: int
    seconds: float
    bad: bool
    urls: dict[str, str]
    new_bytes: int  # of the pictures that neither it nor the frame before had already


def shown_pictures(actual: Array, comparison: Comparison | None) -> dict[str, ShownPicture]:
    """The picture, and with a comparison, the expected one and their difference."""
    focus = [actual.shape[1] // 2, actual.shape[0] // 2]
    if comparison is not None and comparison.greatest:
        y, x = divmod(int(comparison.levels.argmax()), comparison.levels.shape[1])
        focus = [x, y]
    return {
        kind: ShownPicture(url=_data_url(pixels), width=pixels.shape[1], height=pixels.shape[0], focus=focus)
        for kind, pixels in _pictures(actual, comparison).items()
    }


def shown_clip(frames: Iterable[ClipFrame], *, first_bad: int, frame_count: int, delay: float) -> ShownClip:
    """As many of the frames as the limits allow. Frame number `first_bad` is always one of them."""
    kept = deque[_EncodedFrame]()
    size = 0
    known: dict[int, str] = {}  # the pictures of the frame before, by their checksums
    for frame in itertools.islice(frames, MOST_FRAMES):
        encoded, known = _encode(frame, known)
        kept.append(encoded)
        size += encoded.new_bytes
        while frame.number < first_bad and size > MOST_BYTES // 2:
            size -= kept.popleft().new_bytes
        if frame.number >= first_bad and size > MOST_BYTES:
            break

    places: dict[str, int] = {}
    shown = []
    for each in kept:
        pictures = {kind: places.setdefault(url, len(places)) for kind, url in each.urls.items()}
        shown.append(ShownFrame(number=each.number, seconds=each.seconds, bad=each.bad, pictures=pictures))
    return ShownClip(frames=shown, urls=list(places), frame_count=frame_count, delay=delay)


def _encode(frame: ClipFrame, known: dict[int, str]) -> tuple[_EncodedFrame, dict[int, str]]:
    """The frame, and its own pictures by their checksums."""
    own: dict[int, str] = {}
    urls = {}
    for kind, pixels in _pictures(frame.actual, frame.comparison).items():
        checksum = checksum_of(pixels)
        urls[kind] = own[checksum] = own.get(checksum) or known.get(checksum) or _data_url(pixels)
    new_bytes = sum(len(url) for checksum, url in own.items() if checksum not in known)
    bad = frame.comparison is not None and not frame.comparison.passed
    return _EncodedFrame(frame.number, frame.seconds, bad, urls, new_bytes), own


def _pictures(actual: Array, comparison: Comparison | None) -> dict[str, Array]:
    if comparison is None:
        return {"actual": actual}
    return {"expected": comparison.expected, "actual": actual, "difference": comparison.difference()}


def _data_url(pixels: Array) -> str:
    return "data:image/png;base64," + base64.b64encode(png_bytes(pixels)).decode()
