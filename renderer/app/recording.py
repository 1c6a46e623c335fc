"""Write a game to a file, as a still or a clip, with no window."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from renderer.app.session import Session
from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import replacing

STILL = ".png"
# GIF delays come in hundredths of a second, so 30 or 60 frames a second would play at the wrong speed.
CLIP_RATES = {".gif": 20, ".webp": 30, ".mp4": 60}  # frames a second
MAX_SECONDS = 3600
MAX_HELD_BYTES = 4 << 30  # Pillow keeps every frame of a GIF or WebP in memory

# FFmpeg's numbers for an MP4's colour tags. Without them, players guess by the picture's size.
_BT_709 = 1
_SRGB_CURVE = 13
_LIMITED_RANGE = 1


def advance(session: Session, seconds: float) -> None:
    """Play that many seconds without drawing, with a progress bar if it takes long."""
    steps = round(seconds / session.step)
    for _ in _progress(range(steps), "playing", unit="step"):
        session.update()


def record_clip(session: Session, path: Path, seconds: float) -> None:
    """Play on for that many seconds, and write them as the kind of clip that the suffix names."""
    suffix = path.suffix.lower()
    rate = CLIP_RATES[suffix]
    count = max(round(seconds * rate), 1)
    width, height = session.renderer.size
    frame_bytes = width * height * 4
    if suffix != ".mp4" and count * frame_bytes > MAX_HELD_BYTES:
        longest = MAX_HELD_BYTES // (frame_bytes * rate)
        raise AssetError(f"{path}: at {width}x{height} a {suffix} can be {longest} s long at most; use .mp4")
    frame_numbers = _progress(range(count), f"recording {path.name}", unit="frame")
    frames = _frames(session, frame_numbers, rate)
    with replacing(path, keep_if_blocked=True) as scratch:
        if suffix == ".mp4":
            _write_video(path, scratch, frames, size=(width, height), rate=rate)
        else:
            _write_animation(scratch, frames, count=count, rate=rate)


def _progress(items: range, doing: str, *, unit: str) -> Iterable[int]:
    return tqdm(items, desc=doing, unit=unit, delay=2, mininterval=0.5, leave=False, disable=None)  # only on a terminal


def _frames(session: Session, numbers: Iterable[int], rate: int) -> Iterator[Array]:
    """Play up to each frame in turn, and give its picture as RGB over black, as a window shows it."""
    first = session.updates
    for number in numbers:
        due = first + math.floor(number / rate / session.step + 0.5)
        while session.updates < due:
            session.update()
        session.draw()
        premultiplied = Image.fromarray(session.renderer.read()).convert("RGBa")
        yield np.asarray(premultiplied)[..., :3]


def _write_animation(path: Path, frames: Iterable[Array], *, count: int, rate: int) -> None:
    images = (Image.fromarray(frame) for frame in frames)
    # Rounding the times, and not the delays, keeps the errors from adding up.
    milliseconds = np.rint(np.arange(count + 1) * 1000 / rate)
    delays = np.diff(milliseconds).astype(int).tolist()
    first = next(images)
    first.save(path, save_all=True, append_images=images, duration=delays, loop=0, quality=90)


def _write_video(path: Path, scratch: Path, frames: Iterable[Array], *, size: tuple[int, int], rate: int) -> None:
    """Write to `scratch`. `path` is the name that the user gave, for errors."""
    try:
        import av
    except ImportError:
        raise AssetError(f"{path}: MP4 needs the extra 'video': pip install av") from None
    with av.open(str(scratch), "w") as container:
        stream = container.add_stream("libx264", rate=rate, options={"crf": "16"})
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        width, height = size
        padding = ((0, height % 2), (0, width % 2), (0, 0))  # H.264 needs even sides
        codec.width = width + width % 2
        codec.height = height + height % 2
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = _BT_709
        codec.color_trc = _SRGB_CURVE
        codec.color_range = _LIMITED_RANGE
        for frame in frames:
            rgb = av.VideoFrame.from_ndarray(np.pad(frame, padding, "edge"), format="rgb24")
            yuv = rgb.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range=_LIMITED_RANGE)
            container.mux(stream.encode(yuv))
        container.mux(stream.encode())
