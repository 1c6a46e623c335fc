"""Add the voices up into the stereo samples that a device asks for.

`Mixer.mix` runs in the device's thread, and the rest in the game's. No lock is needed: only the game's thread replaces
the tuple of tracks, and only the device's moves a track on.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from renderer.base.checks import Array
from renderer.sound.samples import FULL_SCALE, Samples
from renderer.sound.voice import Voice

if TYPE_CHECKING:
    from renderer.sound.sound import Sound

RATE = 44_100  # that of most sounds, which then pass through unchanged
MAX_VOICES = 64
# numpy gives up the GIL for an array of more than 500 items, and a busy game then keeps it for 5 ms each time. So the
# mixer works on short blocks, one channel at a time.
_BLOCK = 441
_FRAME_NUMBERS = np.arange(_BLOCK, dtype=np.float64)
_FADE_FRAMES = 441  # a change of level is spread over these, or it would click
_SILENT = (0.0, 0.0)


class Mixer:
    def __init__(self, volume: float) -> None:
        self.volume = volume
        self._tracks: tuple[_Track, ...] = ()

    @property
    def voices(self) -> list[Voice]:
        """Those that may still be heard, though the game's clock may have finished them."""
        return [track.voice for track in self._tracks]

    def add(self, voice: Voice, samples: Samples) -> None:
        self.drop_finished()
        tracks = self._tracks
        if len(tracks) >= 2 * MAX_VOICES:  # the device has stalled, or is far behind the game
            tracks = tuple(track for track in tracks if not track.voice._ended)
        self._tracks = (*tracks, _Track(voice, samples))

    def drop_finished(self) -> None:
        self._tracks = tuple(track for track in self._tracks if not track.finished)

    def replace_samples(self, sound: Sound, samples: Samples) -> None:
        for track in self._tracks:
            if track.voice.sound is sound:
                track.samples = samples

    def mix(self, frames: int) -> Array:
        """The next samples, as float32 from -1 to 1 in shape (frames, 2)."""
        # np.zeros would give up the GIL.
        output = np.frombuffer(bytearray(frames * 8), np.float32).reshape(frames, 2)
        tracks = self._tracks
        for start in range(0, frames, _BLOCK):
            sides = output[start : start + _BLOCK].T
            for track in tracks:
                track.add_to(sides, self.volume)
            for side in sides:
                side.clip(-1, 1, out=side)
        return output


class _Track:
    """A voice, as far as the device has played it."""

    __slots__ = ("_fade_left", "_gains", "_position", "_reached_end", "_started", "_target", "samples", "voice")

    def __init__(self, voice: Voice, samples: Samples) -> None:
        self.voice = voice
        self.samples = samples
        self._position = 0.0  # seconds, which keep their meaning if the sound is reloaded at another rate
        self._started = False
        self._reached_end = False
        self._gains = _SILENT  # of the left and the right side
        self._target = _SILENT  # that the gains are fading to
        self._fade_left = 0  # frames

    @property
    def finished(self) -> bool:
        return self._reached_end or (self.voice._stopped and self._gains == _SILENT)

    def add_to(self, sides: Array, master_volume: float) -> None:
        """Add its next frames to the left and the right row of `sides`."""
        voice = self.voice
        held = voice._paused or voice._stopped
        if self._reached_end or (held and self._gains == _SILENT):
            return
        volume = 0.0 if held else voice.volume * master_volume / FULL_SCALE
        pan = voice.pan
        gains = self._next_gains((volume * min(1 - pan, 1), volume * min(1 + pan, 1)), sides.shape[1])
        channels = self._next_frames(sides.shape[1])
        self._started = True
        for side, channel, gain in zip(sides, (channels[0], channels[-1]), gains, strict=True):
            count = len(channel)
            side[:count] += channel * (gain if isinstance(gain, float) else gain[:count])

    def _next_gains(self, target: tuple[float, float], count: int) -> tuple[float | Array, ...]:
        """For each side, one gain for all of the next frames, or one for each."""
        if target != self._target:
            self._target = target
            # A sound starts at its full level, or it would lose its attack.
            self._fade_left = _FADE_FRAMES if self._started else 0
        if not self._fade_left:
            self._gains = target
            return target
        progress = np.minimum((_FRAME_NUMBERS[:count] + 1) / self._fade_left, 1)
        left, right = (old + (new - old) * progress for old, new in zip(self._gains, target, strict=True))
        self._fade_left = max(self._fade_left - count, 0)
        self._gains = (float(left[-1]), float(right[-1])) if self._fade_left else target
        return left, right

    def _next_frames(self, count: int) -> list[Array]:
        """Each channel at the mixer's rate and the voice's pitch. They are short of `count` if the sound ends."""
        samples = self.samples
        frames = samples.frames
        step = self.voice.pitch * samples.rate / RATE
        start = round(self._position * samples.rate, 6)
        end = start + step * count
        if self.voice._loop:
            end %= frames
        elif end >= frames:
            count = max(min(count, math.ceil((frames - start) / step)), 0)
            self._reached_end = True
        self._position = end / samples.rate

        if step == 1 and start.is_integer() and start + count <= frames:  # the usual case, kept quick
            return list(samples.channels[:, int(start) : int(start) + count])
        places = start + step * _FRAME_NUMBERS[:count]
        before = places.astype(np.intp)
        share = places - before
        after = before + 1
        if start + step * count + 1 >= frames:
            before %= frames
            after = after % frames if self.voice._loop else np.minimum(after, frames - 1)
        rest = 1 - share
        return [channel[before] * rest + channel[after] * share for channel in samples.channels]
