"""A game in a window, heard through a private PulseAudio, and with no device at all."""

import ctypes.util
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import miniaudio
import numpy as np
import pytest
from pytest import approx
from sound_support import RATE, encoded, level, tone, without_sound_devices
from support import desktop, on_linux, wait_for

from renderer.sound.mixer import Mixer
from renderer.sound.speaker import open_speaker

pytestmark = on_linux

GAME = """
import renderer as rn

class Game:
    def __init__(self, r):
        self.r = r
        self.shot = r.load_sound("shot.wav")
        self.music = r.load_sound("music.ogg").play(loop=True, volume=0.5, pan=-1)
    def update(self, dt, input):
        if input.pressed("space"):
            self.shot.play(pitch=1.5, pan=1, loop=True)
        if input.pressed("p"):
            self.music.pause()
        self.done = input.pressed("q")
    def render(self, f):
        f.text("Listen", (4, 0))

rn.run(Game, size=(64, 48), keys=KEYS)
print("finished")
"""


@pytest.fixture
def folder(monkeypatch):
    """With the sounds. Its path is short, as a socket's must be."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "music.ogg").write_bytes(encoded(tone(300, 0.13), format="OGG"))
        (folder / "shot.wav").write_bytes(encoded(tone(600, 0.1, rate=22050), 22050))
        for variable, value in without_sound_devices(folder).items():
            monkeypatch.setenv(variable, value)
        yield folder


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def recorded_server(folder):
    """Yields the server, and a function that returns the two sides of the last fifth of a second that it played."""
    modules = [
        f"--load=module-native-protocol-unix socket={folder}/pulse.socket auth-anonymous=1",
        f"--load=module-null-sink sink_name=out rate={RATE} norewinds=1",
    ]
    private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(folder))
    private |= dict.fromkeys(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"], f"unix:path={folder}/none")
    environment = os.environ | private
    recording = folder / "heard.raw"

    def last_heard():
        samples = np.fromfile(recording, "<f4")
        return np.pad(samples[: len(samples) // 2 * 2], (2 * RATE, 0)).reshape(-1, 2)[-RATE // 5 :].T

    with running("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", *modules, env=environment) as server:
        wait_for((folder / "pulse.socket").exists, "the server")
        record = "parec", "--device=out.monitor", "--format=float32le", f"--rate={RATE}", "--latency-msec=20"
        with recording.open("wb") as file, running(*record, stdout=file, env=environment):
            yield server, last_heard


@pytest.mark.skipif(not (shutil.which("pulseaudio") and shutil.which("parec")), reason="it needs PulseAudio")
def test_a_window_is_heard_and_outlives_the_server(display, folder):
    (folder / "game.py").write_text(GAME.replace("KEYS", '""'))
    with recorded_server(folder) as (server, last_heard), desktop(display, "game.py", cwd=folder) as window:

        def hears(*levels):
            """Of the music on the left and on the right, and then of the shot."""
            sides = last_heard()
            return [level(side, hertz) for hertz in (300, 900) for side in sides] == approx(levels, abs=0.01)

        wait_for(lambda: hears(0.25, 0, 0, 0), "the music")
        window.do("key", "space")
        wait_for(lambda: hears(0.25, 0, 0, 0.5), "the shot over the music")
        window.do("key", "p")
        wait_for(lambda: hears(0, 0, 0, 0.5), "the shot alone")
        server.kill()
        server.wait()
        window.do("key", "space")
        assert window.quit() == "finished\n"


def test_with_no_device_a_window_warns_once_and_goes_on(display, folder):
    (folder / "game.py").write_text(GAME.replace("KEYS", '"space:0.05,space:0.15,q:0.3"'))
    command = [sys.executable, "-W", "always::UserWarning", "game.py"]
    result = subprocess.run(command, cwd=folder, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True)
    assert result.stdout == "finished\n" and result.returncode == 0
    (line,) = result.stderr.splitlines()
    assert "UserWarning: no sound device" in line


@pytest.mark.skipif(not ctypes.util.find_library("asound"), reason="it needs ALSA")
def test_alsa_is_quiet_only_in_the_thread_that_opens_the_device_and_only_until_then(folder, capfd, monkeypatch):
    def ask_alsa_for(name):
        ctypes.CDLL("libasound.so.2").snd_pcm_open(ctypes.byref(ctypes.c_void_p()), name.encode(), 0, 0)

    def open_device(**options):
        ask_alsa_for("ours")
        with ThreadPoolExecutor() as other_thread:
            other_thread.submit(ask_alsa_for, "theirs")
        raise miniaudio.MiniaudioError("there is none")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", open_device)
    with pytest.warns(UserWarning, match="no sound device"):
        open_speaker(Mixer(1))
    ask_alsa_for("later")
    assert [line.split()[-1] for line in capfd.readouterr().err.splitlines()] == ["theirs", "later"]
