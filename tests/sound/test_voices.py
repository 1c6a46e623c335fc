"""What a game can ask, with or without a device."""

import copy
import subprocess
import sys
import weakref

import miniaudio
import pytest
from pytest import approx
from sound_support import Idle, encoded, tone

import renderer as rn


class Chimes(Idle):
    """Space rings, and the chime rings again, an octave higher, when it has ended."""

    def __init__(self, chime):
        self.chime = chime
        self.voice = None

    def update(self, dt, input):
        if input.pressed("space"):
            self.voice = self.chime.play(volume=0.5, pan=-1)
        if self.voice and not self.voice.playing:
            self.voice = self.chime.play(pitch=2)


@pytest.mark.parametrize("where", ["offscreen", "in a window", "with no device"])
def test_what_was_played_and_when_is_the_same_everywhere(r, load, device, monkeypatch, recwarn, where):
    def no_device(**options):
        raise miniaudio.MiniaudioError("failed to init device", -1)

    if where != "offscreen":
        r._make_audible()
    if where == "with no device":
        monkeypatch.setattr(miniaudio, "PlaybackDevice", no_device)
    load(tone(100, 0.1))
    chime = load(tone(440, 0.5))
    rn.simulate(Chimes(chime), r, seconds=1.3, keys="space:0.2")
    assert r.sounds_played[0] == rn.PlayedSound(chime, time=approx(0.2), volume=0.5, pitch=1, pan=-1, loop=False)
    assert [each.time for each in r.sounds_played] == approx([0.2, 0.7, 0.95, 1.2])
    assert device.opened == (where == "in a window")
    assert ["no sound device" in str(each.message) for each in recwarn] == [True] * (where == "with no device")


def test_position_follows_pitch_pauses_and_loops(r, load):
    sound = load(tone(440, 0.5))
    once, looped, held = sound.play(), sound.play(loop=True), sound.play()
    rn.simulate(Idle(), r, seconds=1 / 60, start=0.2)
    held.pause()
    looped.pitch = 2
    rn.simulate(Idle(), r, seconds=1 / 60, start=0.7)
    assert [once.position, looped.position, held.position] == approx([0.5, 0.2, 0.2])
    assert [each.playing for each in (once, looped, held)] == [False, True, False]
    assert r.voices == [looped, held] and held.paused

    rn.simulate(Idle(), r, seconds=1 / 60)  # the clock starts again
    assert looped.position == approx(0.2)
    looped.stop()
    for voice in once, looped, held:
        voice.resume()
    assert r.voices == [held] and held.playing and not held.paused


def test_a_burst_of_effects_spares_the_music_and_the_record_stays_short(r, load):
    loop = load(tone(100, 0.1)).play(loop=True)
    song = load(tone(100, 5)).play()
    shot = load(tone(440, 0.2))
    shots = [shot.play(volume=number / 20000) for number in range(10_100)]
    assert r.voices == [loop, song, *shots[-62:]]
    assert len(r.sounds_played) == 10_000 and r.sounds_played[0].volume == 100 / 20000


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("volume", -1, "volume must be from 0 to 16"),
        ("volume", "loud", "volume must be a number"),
        ("pitch", 0, "pitch must be from 0.01 to 16"),
        ("pan", float("nan"), "pan must be finite"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(r, load, name, value, message):
    sound = load(tone(440))
    voice = sound.play()
    with pytest.raises(rn.ArgumentError, match=message):
        sound.play(**{name: value})
    with pytest.raises(rn.ArgumentError, match=message):
        setattr(voice, name, value)
    assert (voice.volume, voice.pitch, voice.pan) == (1, 1, 0) and r.voices == [voice] and len(r.sounds_played) == 1


def test_slips_get_hints(r, load):
    with pytest.raises(rn.ArgumentError, match="the closest is 'loop'"):
        load(tone(440)).play(loops=-1)
    with pytest.raises(rn.ArgumentError, match="must be a path"):
        r.load_sound(None)
    with pytest.raises(rn.ArgumentError, match="sound_volume must be from 0 to 1"):
        r.sound_volume = 50


def test_releasing_and_closing_stop_voices_and_free_the_samples(r, hear, load):
    first, second = load(tone(440)), load(tone(300))
    voices = [first.play(), second.play(loop=True)]
    memory = [weakref.ref(samples.channels) for samples in r._soundboard._samples.values()]
    assert copy.deepcopy([first, voices]) == [first, voices]
    hear(0.1)
    first.release()
    first.release()
    hear(0.1)
    rn.simulate(Idle(), r, seconds=0.1)
    assert r.voices == voices[1:] and [each() is None for each in memory] == [True, False]
    with pytest.raises(rn.ArgumentError, match="the sound .* has been released"):
        first.play()

    r.close()
    assert not voices[1].playing and memory[1]() is None and len(r.sounds_played) == 2
    second.release()
    for use in second.play, lambda: load(tone(440)):
        with pytest.raises(rn.ContextError, match="closed"):
            use()


def test_the_libraries_are_imported_only_when_they_are_needed(write):
    program = """
import sys, renderer as rn
def show():
    print(*[name for name in ("renderer.sound", "soundfile", "miniaudio") if name in sys.modules])
r = rn.Renderer((8, 8))
r.sound_volume = 0.5
r.render(r.voices + r.sounds_played)
show()
r.load_sound(sys.argv[1]).play()
show()
"""
    output = subprocess.check_output([sys.executable, "-c", program, write("a.wav", encoded(tone(440)))], text=True)
    assert output.splitlines() == ["", "renderer.sound soundfile"]
