"""The system's sound device, through miniaudio."""

import ctypes
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from renderer.sound.mixer import RATE, Mixer

_PERIOD_MILLISECONDS = 20  # the device asks for this much at a time
_PERIODS = 3  # that it holds, to cover the mixer's wait for the GIL
_ALSA = "libasound.so.2"  # were it written in the call that loads it, PyInstaller would pack this system's copy


def open_speaker(mixer: Mixer) -> Callable[[], None] | None:
    """Play what the mixer makes, until the result is called. With no device, warn and return None."""
    import miniaudio

    stream = _stream(mixer)
    next(stream)
    try:
        with _quiet_alsa():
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
        message = f"no sound device could be opened, so the game is silent ({error.args[0]})"
        warnings.warn_explicit(message, UserWarning, __name__, lineno=0)  # so that no line of code is quoted
        return None
    close: Callable[[], None] = device.close
    return close


@contextmanager
def _quiet_alsa() -> Iterator[None]:
    """ALSA prints several errors for each device that miniaudio tries in vain. Drop those, in this thread alone."""
    try:
        set_handler = ctypes.CDLL(_ALSA).snd_lib_error_set_local
    except (OSError, AttributeError):  # this system has no ALSA, or a substitute for it
        set_handler = None
    if set_handler is None:
        yield
        return
    set_handler.argtypes = [ctypes.c_void_p]
    set_handler.restype = ctypes.c_void_p
    ignore = ctypes.CFUNCTYPE(None)(lambda: None)
    previous = set_handler(ignore)
    try:
        yield
    finally:
        set_handler(previous)


def _stream(mixer: Mixer) -> Generator[bytes, int, None]:
    """miniaudio sends it the number of frames that it wants."""
    frames = yield b""
    while True:
        frames = yield mixer.mix(frames).tobytes()
