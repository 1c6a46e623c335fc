import itertools

import miniaudio
import pytest
from sound_support import RATE, Recorder, encoded


@pytest.fixture
def device(monkeypatch):
    recorder = Recorder()
    monkeypatch.setattr(miniaudio, "PlaybackDevice", recorder.open)
    return recorder


@pytest.fixture
def hear(r, device):
    """Makes `r` as audible as a window's renderer, and returns a function that records it."""
    r._make_audible()
    return device.hear


@pytest.fixture
def load(r, write):
    """Loads samples as a sound."""
    numbers = itertools.count()
    return lambda samples, rate=RATE: r.load_sound(write(f"{next(numbers)}.wav", encoded(samples, rate)))
