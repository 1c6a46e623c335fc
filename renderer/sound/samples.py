"""WAV and Ogg files to 16-bit samples. libsndfile decodes them."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.base.files import read_bytes
from renderer.sound.containers import checked_container

MAX_FILE_BYTES = 256 << 20
MAX_SAMPLES = 1 << 26  # in all channels together
FULL_SCALE = 32768
_FRAMES_PER_READ = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Samples:
    """A whole decoded sound."""

    channels: Array  # int16, in shape (1 or 2, frames)
    rate: int  # frames a second

    @property
    def frames(self) -> int:
        return int(self.channels.shape[1])

    @property
    def duration(self) -> float:
        return self.frames / self.rate


def read_samples(path: Path) -> Samples:
    """The content says which format a file has, whatever its suffix."""
    import soundfile

    content = checked_container(path, read_bytes(path, MAX_FILE_BYTES))
    try:
        with soundfile.SoundFile(io.BytesIO(content)) as file:
            _check_size(path, file)
            return Samples(_decode(path, file), file.samplerate)
    except soundfile.LibsndfileError as error:
        kind = "Ogg" if content.startswith(b"OggS") else "WAV"
        raise AssetError(f"{path}: the {kind} file is damaged, or has an unknown codec: {error.error_string}") from None


def _check_size(path: Path, file: Any) -> None:
    if file.channels > 2:
        raise AssetError(f"{path}: it has {file.channels} channels; save it as mono or stereo")
    if not file.frames:
        raise AssetError(f"{path}: it has no samples")
    if file.frames * file.channels > MAX_SAMPLES:
        longest = MAX_SAMPLES // file.channels // file.samplerate
        raise AssetError(f"{path}: it is longer than the limit of {MAX_SAMPLES:,} samples, which is {longest} s of it")


def _decode(path: Path, file: Any) -> Array:
    channels = np.empty((file.channels, file.frames), np.int16)
    for start in range(0, file.frames, _FRAMES_PER_READ):
        count = min(_FRAMES_PER_READ, file.frames - start)
        # As floats, since libsndfile would not scale a file of floats on its way to integers.
        block = file.read(count, dtype="float32", always_2d=True)
        if len(block) < count:
            raise AssetError(f"{path}: it is damaged: only {start + len(block):,} of {file.frames:,} samples decode")
        if not np.isfinite(block).all():
            raise AssetError(f"{path}: it is damaged: some of its samples are NaN or infinite")
        channels[:, start : start + count] = np.rint(block.T.clip(-1, 1 - 1 / FULL_SCALE) * FULL_SCALE)
    return channels
