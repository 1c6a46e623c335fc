"""One renderer's sounds and voices, on the game's clock."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from renderer.sound.mixer import MAX_VOICES, Mixer
from renderer.sound.samples import Samples
from renderer.sound.voice import Voice

if TYPE_CHECKING:
    from renderer.sound.sound import Sound

MAX_REMEMBERED = 10_000


class PlayedSound(NamedTuple):
    """One call of `Sound.play`, as `Renderer.sounds_played` lists it. `time` is the game's, in seconds."""

    sound: Sound
    time: float
    volume: float
    pitch: float
    pan: float
    loop: bool


class Soundboard:
    """It does the same with a mixer as without one, so that a game cannot tell whether it is heard."""

    def __init__(self, time: float) -> None:
        self._time = time
        self.mixer: Mixer | None = None
        self.played: deque[PlayedSound] = deque(maxlen=MAX_REMEMBERED)
        self._samples: dict[Sound, Samples] = {}
        self._voices: list[Voice] = []

    @property
    def voices(self) -> list[Voice]:
        """Those that are playing or paused, oldest first."""
        return [voice for voice in self._voices if not voice._ended]

    def store(self, sound: Sound, samples: Samples) -> None:
        """Give a sound its samples, or new ones, which its voices go on with."""
        self._samples[sound] = samples
        if self.mixer:
            self.mixer.replace_samples(sound, samples)

    def forget(self, sound: Sound) -> None:
        """Stop a sound's voices, and drop its samples."""
        del self._samples[sound]
        for voice in self._voices + (self.mixer.voices if self.mixer else []):
            if voice.sound is sound:
                voice.stop()

    def start(self, voice: Voice) -> None:
        self._voices = self.voices
        if len(self._voices) == MAX_VOICES:
            # The voice nearest its end is missed least, so a burst of effects does not stop the music.
            min(self._voices, key=Voice._seconds_left).stop()
        self._voices.append(voice)
        self.played.append(PlayedSound(voice.sound, self._time, voice.volume, voice.pitch, voice.pan, voice._loop))
        if self.mixer:
            self.mixer.add(voice, self._samples[voice.sound])

    def set_time(self, seconds: float) -> None:
        """A clock that goes back, as for a second `simulate`, leaves the voices where they are."""
        for voice in self._voices:
            voice._advance(max(seconds - self._time, 0.0))
        self._time = seconds
        self._voices = self.voices
        if self.mixer:
            self.mixer.drop_finished()

    def close(self) -> None:
        for voice in self._voices:
            voice.stop()
        self._samples.clear()
        self.mixer = None
