"""The renderer's methods for sound."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from renderer.base import checks
from renderer.base.files import PathLike, as_path, resolved
from renderer.resources.resource import BorrowsContext

if TYPE_CHECKING:
    from renderer.gpu.device import Device
    from renderer.resources.reloader import Reloader
    from renderer.sound.sound import Sound
    from renderer.sound.soundboard import PlayedSound, Soundboard
    from renderer.sound.voice import Voice


class SoundMethods(BorrowsContext):
    """The part of `Renderer` that loads and plays sound."""

    _device: Device
    _reloader: Reloader
    _is_audible = False
    _sound_clock = 0.0
    _sound_volume = 1.0
    _soundboard: Soundboard | None = None  # until a sound is loaded
    _close_speaker: Callable[[], None] | None = None

    def load_sound(self, path: PathLike) -> Sound:
        """An effect or a piece of music, from a WAV or an Ogg file. It is heard only in a window that `run` opened."""
        from renderer.sound.samples import read_samples
        from renderer.sound.sound import Sound

        self._device.activate()
        file = as_path("the sound", path)
        samples = read_samples(file)
        sound = Sound(self._device, self._soundboard or self._open_soundboard(), samples, str(path))
        if self._reloader.enabled:
            file = file.absolute()  # a reload must survive a change of folder
            watched = [resolved(file)]
            self._reloader.watch(watched, lambda: sound._set_samples(read_samples(file)))
            sound._on_release(lambda: self._reloader.forget(watched))
        return sound

    @property
    def sound_volume(self) -> float:
        """The volume of all sound together, from 0 to 1. It can be set."""
        return self._sound_volume

    @sound_volume.setter
    def sound_volume(self, value: float) -> None:
        self._sound_volume = checks.number("sound_volume", value, 0, 1)
        if self._soundboard and self._soundboard.mixer:
            self._soundboard.mixer.volume = self._sound_volume

    @property
    def voices(self) -> list[Voice]:
        """The voices that are playing or paused, oldest first."""
        return self._soundboard.voices if self._soundboard else []

    @property
    def sounds_played(self) -> list[PlayedSound]:
        """What has been played and when, oldest first, whether or not it was heard. The last 10,000 are kept."""
        return list(self._soundboard.played) if self._soundboard else []

    def _open_soundboard(self) -> Soundboard:
        from renderer.sound.mixer import Mixer
        from renderer.sound.soundboard import Soundboard
        from renderer.sound.speaker import open_speaker

        self._soundboard = Soundboard(self._sound_clock)
        if self._is_audible:
            mixer = Mixer(self._sound_volume)
            self._close_speaker = open_speaker(mixer)
            self._soundboard.mixer = mixer if self._close_speaker else None
        return self._soundboard

    def _make_audible(self) -> None:
        """A window has opened, and its game has yet to be made."""
        self._is_audible = True

    def _set_sound_clock(self, seconds: float) -> None:
        """The game is about to make the update at this time."""
        self._sound_clock = seconds
        if self._soundboard:
            self._soundboard.set_time(seconds)

    def _close_sound(self) -> None:
        """The renderer is closing."""
        if self._close_speaker:
            self._close_speaker()
            self._close_speaker = None
        if self._soundboard:
            self._soundboard.close()
