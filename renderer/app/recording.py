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
CLIP_RATES = {".gif": 20, ".webp": 30, ".mp4": 60}
MAX_SECONDS = 3600
MAX_HELD_BYTES = 4 << 30  # Pillow keeps every frame of a GIF or WebP in memory


def advance(session: Session, seconds: float) -> None:
    for _ in _progress(range(round(seconds / session.step)), "playing", "step"):
        session.update()


def record_clip(session: Session, path: Path, seconds: float) -> None:
    suffix = path.suffix.lower()
    rate = CLIP_RATES[suffix]
    count = max(round(seconds * rate), 1)
    width, height = session.renderer.size
    if suffix != ".mp4" and count * width * height * 4 > MAX_HELD_BYTES:
        longest = MAX_HELD_BYTES // (width * height * 4 * rate)
        raise AssetError(f"{path}: at {width}x{height} a {suffix} can be {longest} s long at most; use .mp4")
    frames = _frames(session, _progress(range(count), f"recording {path.name}", "frame"), rate)
    with replacing(path) as scratch:
        if suffix == ".mp4":
            _write_video(path, scratch, frames, session.renderer.size, rate)
        else:
            images = (Image.fromarray(frame) for frame in frames)
            delays = np.diff(np.rint(np.arange(count + 1) * 1000 / rate)).astype(int).tolist()
            next(images).save(scratch, save_all=True, append_images=images, duration=delays, loop=0, quality=90)


def _progress(items: range, doing: str, unit: str) -> Iterable[int]:
    return tqdm(items, desc=doing, unit=unit, delay=2, mininterval=0.5, leave=False)


def _frames(session: Session, numbers: Iterable[int], rate: int) -> Iterator[Array]:
    """RGB over black, as a window shows it."""
    first = session.updates
    for number in numbers:
        while session.updates < first + math.floor(number / rate / session.step + 0.5):
            session.update()
        session.draw()
        yield np.asarray(Image.fromarray(session.renderer.read()).convert("RGBa"))[..., :3]


def _write_video(path: Path, scratch: Path, frames: Iterable[Array], size: tuple[int, int], rate: int) -> None:
    try:
        import av
    except ImportError:
        raise AssetError(f"{path}: MP4 needs the extra 'video': pip install av") from None
    with av.open(str(scratch), "w") as container:
        stream = container.add_stream("libx264", rate=rate, options={"crf": "16"})
        assert isinstance(stream, av.VideoStream)
        padding = ((0, size[1] % 2), (0, size[0] % 2), (0, 0))  # H.264 needs even sides
        stream.width, stream.height, stream.pix_fmt = size[0] + size[0] % 2, size[1] + size[1] % 2, "yuv420p"
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.pad(frame, padding, "edge"), format="rgb24")))
        container.mux(stream.encode())
