"""What is heard: effects, the music, and the rush of pouring water."""

from pathlib import Path

import renderer as rn

EFFECTS = "jump", "splash", "hurt", "pickup", "chime", "wheel", "steam", "blip"
MUSIC_VOLUME = 0.3
RUSH_VOLUME = 0.5


class Sounds:
    """The two loops play all the time. The rush is silent until something turns it up."""

    def __init__(self, r: rn.Renderer, folder: Path) -> None:
        self._effects = {name: r.load_sound(folder / f"{name}.wav") for name in EFFECTS}
        self._music = r.load_sound(folder / "music.wav").play(volume=MUSIC_VOLUME, loop=True)
        self._rush = r.load_sound(folder / "rush.wav").play(volume=0, loop=True)

    def play(self, name: str, *, volume: float = 0.5, pitch: float = 1) -> None:
        self._effects[name].play(volume=volume, pitch=pitch)

    def set_rush(self, loudness: float) -> None:
        """From 0 to 1."""
        self._rush.volume = RUSH_VOLUME * loudness
