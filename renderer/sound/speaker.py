"""The system's sound device, through miniaudio."""

import warnings
from collections.abc import Callable, Generator

from renderer.sound.mixer import RATE, Mixer

_PERIOD_MILLISECONDS = 20  # the device asks for this much at a time
_PERIODS = 3  # that it holds, to cover the mixer's wait for the GIL


def open_speaker(mixer: Mixer) -> Callable[[], None] | None:
    """Play what the mixer makes, until the result is called. With no device, warn and return None."""
    import miniaudio

    stream = _stream(mixer)
    next(stream)
    try:
        device = miniaudio.PlaybackDevice(
            output_format=miniaudio.SampleFormat.FLOAT32,
            nchannels=2,
            sample_rate=RATE,
            buffersize_msec=_PERIOD_MILLISECONDS,
            callback_periods=_PERIODS,
            # Left to itself, miniaudio would fall back on a device that plays nothing, without a word.
            backends=[each for each in miniaudio.Backend if each is not miniaudio.Backend.NULL],
        )
        device.start(stream)
    except miniaudio.MiniaudioError as error:
        warnings.warn(f"no sound device could be opened, so the game is silent ({error.args[0]})", stacklevel=1)
        return None
    close: Callable[[], None] = device.close
    return close


def _stream(mixer: Mixer) -> Generator[bytes, int, None]:
    """miniaudio sends it the number of frames that it wants."""
    frames = yield b""
    while True:
        frames = yield mixer.mix(frames).tobytes()
