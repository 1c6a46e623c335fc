import json
import os
import subprocess
import sys

import av
import pytest
import soundfile
from PIL import Image
from support import load, on_linux

import renderer as rn
from renderer.app.cli.command import main
from renderer.app.game_loop import StepClock
from renderer.app.window import fit
from renderer.testing import moments


class LoggingGame:
    """Notes the keys at each update, and the time of each frame."""

    def __init__(self):
        self.log = []
        self.times = []

    def update(self, dt, input):
        self.log.append((input.held("right"), input.pressed("right"), input.released("right"), input.held("space")))

    def render(self, frame):
        self.times.append(frame.time)


def test_simulate_counts_steps_and_keys(r):
    game = LoggingGame()
    rn.simulate(game, r, seconds=0.504, keys=" Right:0.1-.3, space:0.25,")
    held, pressed, released, space = ([n for n, row in enumerate(game.log) if row[column]] for column in range(4))
    assert (len(game.log), game.times) == (30, [0.5])
    assert (held, pressed, released, space) == (list(range(6, 18)), [6], [18], [15])


def test_a_run_carried_on_equals_one_run(r):
    whole = LoggingGame()
    parts = LoggingGame()
    seen = LoggingGame()
    keys = "right:0.1-0.7,space:0.5"
    rn.simulate(whole, r, seconds=1, keys=keys)
    for start in 0, 0.5:
        rn.simulate(parts, r, seconds=0.5, keys=keys, start=start)
    assert list(moments(seen, r, [0.5, 1], keys=keys)) == parts.times == seen.times == [0.5, 1]
    assert whole.log == parts.log == seen.log


@pytest.mark.parametrize(
    ("keys", "message"), [("rigth:1", "closest is 'right'"), ("w", "KEY:TIME"), ("w:2-1", "ends before")]
)
def test_bad_keys(r, keys, message):
    with pytest.raises(rn.ArgumentError, match=message):
        rn.simulate(LoggingGame(), r, seconds=1, keys=keys)


def test_the_step_clock_evens_out_a_wobbling_display_and_gives_up_on_long_stalls():
    clock = StepClock(1 / 60)
    clock.steps(0)
    assert {clock.steps(1 / 60 + wobble) for wobble in [-2e-4, 2e-4, 1e-4, -1e-4] * 20} == {1}
    assert sum(clock.steps(1 / 144) for _ in range(144)) == 60
    assert clock.steps(5) == 15


def test_fitting_a_window():
    assert fit((320, 180), (1000, 700), whole=True) == (20, 80, 960, 540)
    assert fit((320, 180), (800, 700), whole=False) == (0, 125, 800, 450)
    assert fit((320, 180), (160, 700), whole=True) == (0, 305, 160, 90)


def test_the_bundled_art_is_what_its_script_makes(project, tmp_path):
    subprocess.run([sys.executable, project / "assets/source/make_assets.py", tmp_path], check=True)
    made = sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.*"))
    assert len(made) > 10
    for name in made:
        if name.suffix == ".png":
            assert (load(tmp_path / name) != load(rn.ASSETS / name)).mean() < 0.001, name
        elif name.suffix == ".wav":  # sines differ in their last digits between processors
            new, old = (soundfile.read(folder / name)[0] for folder in (tmp_path, rn.ASSETS))
            assert new.shape == old.shape and abs(new - old).max() < 0.001, name
        elif name.suffix in (".DAT", ".ART"):  # their colours are Pillow's choice
            assert (tmp_path / name).stat().st_size == (rn.ASSETS / name).stat().st_size, name
        else:
            assert (tmp_path / name).read_bytes().splitlines() == (rn.ASSETS / name).read_bytes().splitlines(), name


@pytest.mark.parametrize(("suffix", "frames"), [("gif", 10), ("webp", 15), ("mp4", 30)])
def test_clips(tmp_path, suffix, frames):
    path = tmp_path / f"a clip.{suffix}"
    assert main(["demo", "-o", str(path), "--seconds", "0.5", "--size", "161x90"]) == 0
    if suffix == "mp4":
        with av.open(path) as video:
            assert len(list(video.decode())) == frames
    else:
        with Image.open(path) as clip:
            assert (clip.n_frames, clip.size) == (frames, (161, 90))


def test_a_still_with_its_figures(tmp_path):
    level = str(rn.ASSETS / "platformer/laboratory.tmx")
    outputs = ["-o", str(tmp_path / "a.png"), "--stats", str(tmp_path / "a.json")]
    assert main(["run", level, "--size", "300x200", *outputs]) == 0
    figures = json.loads((tmp_path / "a.json").read_text())
    assert load(tmp_path / "a.png").shape == (200, 300, 4)
    assert figures["draws"] == 6
    assert figures["seconds"]["host"] > 0


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("run gone.tmx -o a.png", 1, "gone.tmx"),
        ("run notes.txt -o a.png", 1, "notes.txt"),
        ("demo -o missing/a.png", 1, "missing/a.png"),
        ("demo -o a.png --stats missing/a.json", 1, "missing/a.json"),
        ("demo -o a.png --size 99999x9", 1, "limit"),
        pytest.param("demo", 1, "no display", marks=on_linux),  # elsewhere there always is one
        ("demo -o a.bmp", 2, "must end in"),
        ("demo -o a.png --size 640", 2, "640x360"),
        ("demo -o a.png --keys jump:1", 2, "unknown key"),
        ("demo -o a.png --time nan", 2, "seconds"),
    ],
)
def test_bad_commands_leave_no_file(tmp_path, monkeypatch, arguments, status, message):
    monkeypatch.delenv("DISPLAY", raising=False)
    command = [sys.executable, "-m", "renderer", *arguments.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status
    assert message in result.stderr.replace(os.sep, "/")
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())
