"""What the command writes, when the machine is against it."""

import os
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from support import on_linux

from renderer.app.cli.command import main


def test_an_mp4_says_how_its_colours_are_stored(write, tmp_path):
    scene = write("a.scene", "background #d02040\n")
    assert main(["run", str(scene), "-o", str(tmp_path / "a.mp4"), "--seconds", "0.1", "--size", "64x64"]) == 0
    with av.open(tmp_path / "a.mp4") as video:
        frame = next(video.decode(video=0))
    assert (int(frame.colorspace), int(frame.color_range)) == (1, 1)  # BT.709, limited
    luma = 16 + 219 * np.dot((0.2126, 0.7152, 0.0722), (0xD0, 0x20, 0x40)) / 255
    assert frame.to_ndarray()[0, 0] == pytest.approx(luma, abs=2)


def test_a_pipe_gets_no_progress_bar_and_any_name(tmp_path):
    command = [sys.executable, "-m", "renderer", "demo", "models", "--seconds", "0.2", "-o", "Łódź.gif"]
    result = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (tmp_path / "Łódź.gif").is_file()


def test_a_recording_is_kept_when_its_target_is_open_elsewhere(write, monkeypatch, capsys):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    target = write("a.gif", "mine")
    monkeypatch.setattr(Path, "replace", refuse)
    assert main(["demo", "models", "--seconds", "0.1", "-o", str(target)]) == 1
    assert "a-2.gif" in capsys.readouterr().err
    assert target.read_text() == "mine" and target.with_name("a-2.gif").read_bytes().startswith(b"GIF")


@on_linux
def test_a_new_shader_on_a_full_disk_leaves_no_stub(tmp_path):
    program = "import resource, sys; from renderer.app.cli.command import main\n"
    program += "resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)); sys.exit(main(['lab', '--new', 'a.glsl']))"
    result = subprocess.run([sys.executable, "-B", "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and "a.glsl" in result.stderr
    assert not list(tmp_path.iterdir())
