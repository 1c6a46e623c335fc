"""One playing of a sound, as the game sees it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from renderer.base import checks
from renderer.base.keywords import CheckedKeywords

if TYPE_CHECKING:
    from renderer.sound.sound import Sound

MAX_VOLUME = 16
MIN_PITCH = 0.01
MAX_PITCH = 16
_ROUNDING = 1e-9  # seconds; thirty steps of 1/60 must finish a sound of half a second


class Voice(CheckedKeywords):
    """One playing of a sound. Made by `Sound.play`. It plays on whether or not the game keeps it.

    `playing` and `position` follow the game's clock, so they are the same in a window and in `simulate`.
    """

    __slots__ = ("_finished", "_loop", "_pan", "_paused", "_pitch", "_position", "_sound", "_stopped", "_volume")

    def __init__(self, sound: Sound, *, volume: float, pitch: float, pan: float, loop: bool) -> None:
        self._sound = sound
        self._loop = bool(loop)
        self._position = 0.0
        self._paused = False
        self._stopped = False
        self._finished = False  # by the game's clock; the device may be a little behind, and plays to the end
        self.volume = volume
        self.pitch = pitch
        self.pan = pan

    def __repr__(self) -> str:
        state = "ended" if self._ended else "paused" if self._paused else "playing"
        return f"<Voice of {self._sound.name}, {state}>"

    def __deepcopy__(self, memo: object) -> Voice:
        """A deep copy of a game's objects shares their voices, as it does their sounds."""
        return self

    @property
    def sound(self) -> Sound:
        """What it plays."""
        return self._sound

    @property
    def volume(self) -> float:
        """What its samples are multiplied by: 0 is silent, and 1 is as in the file. It can be set."""
        return self._volume

    @volume.setter
    def volume(self, value: float) -> None:
        self._volume = checks.number("volume", value, 0, MAX_VOLUME)

    @property
    def pitch(self) -> float:
        """Its speed: 2 is an octave higher, and takes half as long. It can be set."""
        return self._pitch

    @pitch.setter
    def pitch(self, value: float) -> None:
        self._pitch = checks.number("pitch", value, MIN_PITCH, MAX_PITCH)

    @property
    def pan(self) -> float:
        """From -1, for the left speaker only, to 1, for the right only. It can be set, and is clamped to that range."""
        return self._pan

    @pan.setter
    def pan(self, value: float) -> None:
        self._pan = min(max(checks.number("pan", value), -1.0), 1.0)

    @property
    def playing(self) -> bool:
        """False while it is paused, and once it has been stopped or has reached its end."""
        return not (self._paused or self._ended)

    @property
    def paused(self) -> bool:
        """Whether it is waiting for `resume`."""
        return self._paused and not self._ended

    @property
    def position(self) -> float:
        """How far into its sound it is, in seconds. In a loop this goes back to 0."""
        return self._position

    def pause(self) -> None:
        """Hold it where it is."""
        self._paused = True

    def resume(self) -> None:
        """Go on from where it was paused."""
        self._paused = False

    def stop(self) -> None:
        """End it for good. It does no harm if it has already ended."""
        self._stopped = True

    @property
    def _ended(self) -> bool:
        return self._stopped or self._finished

    def _seconds_left(self) -> float:
        return math.inf if self._loop else (self._sound.duration - self._position) / self._pitch

    def _advance(self, seconds: float) -> None:
        if not self.playing:
            return
        duration = self._sound.duration
        self._position += seconds * self._pitch
        if self._position < duration - _ROUNDING:
            return
        if self._loop:
            self._position = max((self._position + _ROUNDING) % duration - _ROUNDING, 0.0)
        else:
            self._position = duration
            self._finished = True
