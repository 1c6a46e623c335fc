"""What is heard, from the samples that the device is given."""

import sys
import threading
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sound_support import RATE, Idle, encoded, frequency, level, roughness, stereo, tone
from support import wait_for

import renderer as rn


def test_a_sound_comes_out_as_it_is_and_then_there_is_silence(hear, load):
    samples = np.random.default_rng(0).integers(-32768, 32768, (3000, 2), dtype=np.int16)
    load(samples).play()
    heard = hear(0.2).T
    assert np.array_equal(heard[:3000] * 32768, samples) and not heard[3000:].any()


@pytest.mark.parametrize(
    ("pan", "left", "right"), [(0, 1, 1), (-1, 1, 0), (1, 0, 1), (0.5, 0.5, 1), (-0.25, 1, 0.75), (7, 0, 1)]
)
@pytest.mark.parametrize("channels", [1, 2])
def test_volume_and_pan(r, hear, load, channels, pan, left, right):
    r.sound_volume = 0.5
    load(tone(440) if channels == 1 else stereo(tone(440), tone(440))).play(volume=0.6, pan=pan)
    assert [level(side, 440) for side in hear(0.2)] == approx([0.15 * left, 0.15 * right], abs=1e-4)


@pytest.mark.parametrize("rate", [8000, 11025, 44100, 48000, 96000])
@pytest.mark.parametrize("pitch", [0.5, 1, 1.5])
def test_pitch_and_rate_set_the_frequency_and_the_length(hear, load, rate, pitch):
    load(tone(400, 0.2, rate=rate), rate).play(pitch=pitch)
    left, _ = hear(0.5)
    length = np.flatnonzero(left)[-1] + 1
    assert length == approx(0.2 / pitch * RATE, abs=2)
    assert frequency(left[:length]) == 400 * pitch and level(left[:length], 400 * pitch) == approx(0.5, rel=0.01)


def test_effects_overlap_even_of_one_sound(hear, load):
    low = load(tone(300, 0.2, 0.25))
    low.play()
    hear(0.1)
    low.play()
    load(tone(1000, 0.2, 0.3)).play(pan=1)
    left, right = hear(0.1)
    assert [level(right, 300), level(right, 1000), level(left, 1000)] == approx([0.5, 0.3, 0], abs=1e-3)
    assert level(hear(0.1)[0], 300) == approx(0.25, abs=1e-3)


def test_too_loud_a_sum_is_clipped_and_does_not_wrap(hear, load):
    load(tone(100)).play(volume=4)
    assert hear(0.1)[0] == approx(np.clip(tone(100, 0.1, 2), -1, 1), abs=1e-3)


@settings(max_examples=60)
@given(
    frames=st.integers(1, 1500),
    rate=st.sampled_from([8000, 22050, 44100, 48000]),
    pitch=st.just(1) | st.floats(0.01, 16),
    period=st.integers(30, 2000),
    loop=st.booleans(),
)
def test_any_sound_is_resampled_as_a_whole_however_the_device_asks(r, hear, load, frames, rate, pitch, period, loop):
    samples = np.random.default_rng(frames).integers(-32768, 32768, frames, dtype=np.int16)
    sound = load(samples, rate)
    sound.play(pitch=pitch, loop=loop)
    heard, _ = hear(0.1, period)
    sound.release()
    hear(0.02)
    places = np.arange(len(heard)) * pitch * rate / RATE
    expected = np.interp(places, np.arange(frames), samples / 32768, period=frames if loop else None)
    if not loop:
        expected[places >= frames] = 0
    clear_of_the_end = np.abs(places - frames) > 1e-3
    assert np.abs(heard - expected)[clear_of_the_end].max() < 1e-3


@pytest.mark.parametrize(("format", "error"), [("WAV", 0.001), ("OGG", 0.05)])
@pytest.mark.parametrize(("rate", "pitch"), [(44100, 1), (48000, 1), (44100, 1.3)])
def test_a_loop_has_no_gap_at_its_joint(r, hear, write, format, error, rate, pitch):
    r.load_sound(write("loop", encoded(tone(200, 0.13, rate=rate), rate, format))).play(loop=True, pitch=pitch)
    assert np.abs(hear(1)[0] - tone(200 * pitch)).max() < error


def test_changes_are_heard_and_do_not_click(r, hear, load):
    voice = load(tone(110)).play(loop=True)
    heard = [hear(0.1023)]  # to the top of a wave, where a sudden change would click most

    def settled():
        heard.extend([hear(0.01, period=100), hear(0.19)])
        return [level(side, 110 * voice.pitch) for side in heard[-1]]

    voice.volume = 0.5
    assert settled() == approx([0.25, 0.25], abs=1e-3)
    voice.pan = -1
    assert settled() == approx([0.25, 0], abs=1e-3)
    r.sound_volume = 0.2
    assert settled() == approx([0.05, 0], abs=1e-3)
    r.sound_volume = 1
    voice.pitch = 2
    assert settled() == approx([0.25, 0], abs=1e-3)
    voice.stop()
    assert settled() == [0, 0]
    assert max(roughness(side, 110) for side in np.concatenate(heard, axis=1)) < 0.005


def test_a_paused_voice_is_silent_and_goes_on_from_its_place(hear, load):
    rising = np.arange(30000, dtype=np.int16)
    voice = load(rising).play()
    hear(0.1)
    voice.pause()
    assert hear(0.01).any() and not hear(0.3).any()
    voice.resume()
    assert np.array_equal(hear(0.1)[0, 441:] * 32768, rising[4410 + 882 : 8820 + 441])


def test_a_voice_that_is_held_before_it_is_heard_loses_nothing(hear, load):
    sound = load(np.full(2000, 0.5))
    sound.play().stop()
    waiting = sound.play()
    waiting.pause()
    assert not hear(0.1).any()
    waiting.resume()
    assert np.count_nonzero(hear(0.1)[0] == 0.5) == 2000


def test_a_sound_is_heard_to_its_end_when_the_game_is_ahead_of_the_device(r, hear, load):
    sound = load(tone(440, 0.3))
    voice = sound.play()
    rn.simulate(Idle(), r, seconds=0.5)
    assert not voice.playing and level(hear(0.1)[0], 440) == approx(0.5, abs=1e-3)
    sound.release()
    assert not hear(0.1)[:, 441:].any()


def test_a_device_that_has_stalled_does_not_pile_up_voices(r, hear, load):
    sound = load(np.full(100, 0.001))
    for step in range(1000):
        r._set_sound_clock(step)
        sound.play()
    assert hear(0.001).max() < 0.001 * 129


def test_a_saved_sound_is_reloaded_under_its_voices(device, write, monkeypatch, tmp_path):
    path = write("music.wav", encoded(tone(300)))
    with rn.Renderer((8, 8), reload=True) as r:
        r._make_audible()
        monkeypatch.chdir(tmp_path)
        music = r.load_sound("music.wav")
        monkeypatch.chdir(tmp_path.parent)
        music.play(loop=True)
        music.play()
        device.hear(0.7)

        path.write_bytes(b"RIFF")
        [error] = wait_for(lambda: r.render([]) or r.reload_errors, "the error")
        assert "music.wav" in error and frequency(device.hear(0.1)[0]) == 300

        path.write_bytes(encoded(tone(500, 0.5, rate=22050), 22050))  # which ends before the voices' place
        wait_for(lambda: r.render([]) or music.duration == 0.5, "the new sound")
        assert level(device.hear(0.2)[0], 500) == approx(0.5, abs=0.01) and not r.reload_errors

        music.release()
        path.write_bytes(b"RIFF")
        r._reloader.catch_up(at_once=True)
        assert not r.reload_errors
    r.close()
    assert (device.opened, device.closed) == (1, 1)


def test_mixing_never_gives_up_the_gil(hear, load):
    """Each time that it did, a busy game would hold the device up for 5 ms."""
    for rate, pitch in (44100, 1), (48000, 16), (8000, 0.3):
        load(stereo(tone(440, 0.05), tone(300, 0.05)), rate).play(loop=True, pitch=pitch)
    fading = load(tone(440)).play()
    hear(0.01)
    fading.pause()
    mixer = fading.sound._board.mixer
    turns = []
    done = threading.Event()

    def take_turns():
        while not done.is_set():
            turns.append(None)
            time.sleep(0.0001)

    interval = sys.getswitchinterval()
    other = threading.Thread(target=take_turns)
    try:
        sys.setswitchinterval(100)
        other.start()
        before = len(turns)
        for _ in range(50):
            mixer.mix(4096)
        after = len(turns)
    finally:
        sys.setswitchinterval(interval)
        done.set()
        other.join()
    assert after == before
