"""The game's sounds and music, built from sine waves and noise."""

import wave
from pathlib import Path

import numpy as np
from paint import Array

RATE = 22050
BEAT = 0.375  # seconds

# In semitones from the A of 440 Hz. Each bar is a bass note and eight beats of melody, where None is a rest.
BARS = [
    (-24, [0, None, 3, 7, None, 5, 3, None]),
    (-28, [0, None, 3, 8, None, 7, 3, None]),
    (-21, [-2, None, 3, 7, None, 10, 7, None]),
    (-26, [5, None, 2, -2, None, 2, -5, None]),
]


def _times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def _fading(samples: Array, rate: float) -> Array:
    """It dies away by `rate` a second. Both ends are brought to zero, so that they do not click."""
    time = np.arange(len(samples)) / RATE
    return np.asarray(samples * np.exp(-rate * time) * np.minimum(np.minimum(time / 0.003, time[::-1] / 0.02), 1))


def _glide(seconds: float, start: float, end: float, brightness: float = 0) -> Array:
    """A tone that slides between two frequencies. `brightness` adds overtones."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, round(seconds * RATE))) / RATE
    return np.asarray(np.sin(phase + brightness * np.sin(2 * phase)))


def _bell(semitones: float, seconds: float, fade: float) -> Array:
    phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * _times(seconds)
    return _fading(np.sin(phase) + 0.3 * _fading(np.sin(4 * phase), 3 * fade), fade)


def _noise(seconds: float, middle: float, octaves: float) -> Array:
    """A band of noise round a frequency. It is shaped as a spectrum, so its end joins its start."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(count).normal(size=count))
    from_middle = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / middle) / octaves
    samples = np.fft.irfft(spectrum * np.exp(-(from_middle**2)), count)
    return np.asarray(samples / np.abs(samples).max())


def _mix(seconds: float, parts: list[tuple[float, Array]]) -> Array:
    """Each part starts at its second. What runs past the end comes round to the start, as a loop needs."""
    whole = np.zeros(round(seconds * RATE))
    for start, samples in parts:
        whole[(round(start * RATE) + np.arange(len(samples))) % len(whole)] += samples
    return whole


def _bubbles(count: int, within: float) -> list[tuple[float, Array]]:
    """A bubble rings, and rises in pitch as it surfaces."""
    chances = np.random.default_rng(count).uniform((0, 350), (within, 1100), (count, 2))
    return [(start, 0.25 * _fading(_glide(0.07, pitch, pitch * 1.7), 40)) for start, pitch in chances]


def music() -> Array:
    parts = []
    for bar, (bass, melody) in enumerate(BARS):
        start = bar * 8 * BEAT
        parts += [(start, _bell(bass, 4, 0.8)), (start + 4 * BEAT, 0.5 * _bell(bass + 7, 3, 1.2))]
        for beat, note in enumerate(melody):
            if note is not None:
                bell = _bell(note, 1.5, 4)
                parts += [(start + (beat + 1.5 * echo) * BEAT, 0.5 * 0.35**echo * bell) for echo in range(3)]
    return _mix(len(BARS) * 8 * BEAT, parts)


def sounds() -> dict[str, Array]:
    ratchet = [(0.07 * step + 0.004 * step**2, _fading(_noise(0.05, 1800, 0.6), 70)) for step in range(10)]
    return {
        "jump": _fading(_glide(0.16, 220, 560, brightness=0.7), 12),
        "splash": _mix(0.6, [(0, _fading(_noise(0.6, 1300, 1.6), 8)), *_bubbles(7, within=0.4)]),
        "hurt": _fading(_glide(0.35, 420, 90, brightness=2.5) + 0.5 * _noise(0.35, 900, 2), 8),
        "pickup": _mix(0.4, [(0, _bell(12, 0.2, 18)), (0.06, _bell(19, 0.34, 12))]),
        "chime": _mix(1, [(0.09 * step, _bell(note, 0.7, 6)) for step, note in enumerate((0, 3, 7, 12))]),
        "wheel": _mix(1.3, [(0, _fading(_noise(1.3, 110, 1), 2)), *ratchet]),
        "steam": _fading(_noise(0.6, 5000, 0.9), 5),
        "blip": _fading(_glide(0.05, 330, 300, brightness=1.5), 25),
        "rush": _mix(2, [(0, _noise(2, 800, 2)), *_bubbles(40, within=2)]),
        "music": music(),
    }


def save_all(folder: Path) -> None:
    (folder / "sounds").mkdir(exist_ok=True)
    for name, samples in sounds().items():
        with wave.open(str(folder / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.rint(samples / np.abs(samples).max() * 26000).astype("<i2").tobytes())
