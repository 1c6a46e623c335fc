"""Every example in the docs runs.

A page's Python blocks run in order, in one namespace, in a folder that holds the demo's art. A block whose first
line is a comment naming a file is saved as that file instead; scenes are then played, and test files run by pytest.
The programs that docs/hosts.md saves are run by test_hosts.py.

Some pages show the first picture that their examples draw. That picture is this test's baseline, so it cannot go stale.
"""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support import SHADED, load

import renderer as rn
from renderer.app.cli.command import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITHOUT_PICTURES = "architecture", "gallery", "limits", "performance"  # at their tops
SCRIBBLE = "mouse(110,40):0.1-0.2,mouse(150,160):0.2-0.3,mouse(220,50):0.3-0.4,mouse(300,130):0.4-0.5"
# How a page's games are played: the seconds and the keys. The others get a run and a jump.
PLAYS = {
    "hosts": (0.85, ""),
    "input": (0.6, f"mouse_left(36,150):0.1-1,{SCRIBBLE},right:0-1,space:0-1,pad_left_x=0.8:0-1,pad_left_y=-0.6:0-1"),
    "sound": (5, "space:4.3,space:4.55,space:4.8"),
}


def blocks(page):
    return re.findall(r"^```(python|glsl|scene)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.stem)
def test_examples(page, tmp_path, monkeypatch, golden):
    seconds, keys = PLAYS.get(page.stem, (0.5, "right:0-1,space:0.2"))
    shows_its_picture = f"test_examples-{page.stem}.png" in page.read_text()
    pictures = []

    def play_briefly(make_game, size=(640, 360), **options):
        with rn.Renderer(size) as r:
            rn.simulate(make_game(r), r, seconds=seconds, keys=keys)
            pictures.append(r.read())

    monkeypatch.setattr(rn, "run", play_briefly)
    shutil.copytree(rn.ASSETS / "platformer", tmp_path, dirs_exist_ok=True)
    shutil.copytree(rn.ASSETS / "models", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, code in blocks(page):
        if named := re.match(r"(?:#|//) (\w+\.\w+)\n", code):
            Path(named[1]).write_text(code)
            if language == "scene":
                play_briefly(partial(rn.Scene, path=named[1]))
        else:
            assert language == "python", f"this block is not named, so nothing can load it:\n{code}"
            exec(compile(code, page.name, "exec"), namespace)
            if shows_its_picture and "r" in namespace and not pictures:
                pictures.append(namespace["r"].read())
    if "r" in namespace:
        namespace["r"].close()
    if shows_its_picture:
        golden(pictures[0], tolerance=SHADED)
    if list(Path().glob("test_*.py")):
        subprocess.run([sys.executable, "-m", "pytest", "--golden-update"], check=True)


@pytest.mark.parametrize("step", [1, 2, 3])
def test_each_step_of_the_lab(step, write, tmp_path, golden):
    shaders = [code for language, code in blocks(ROOT / "docs/lab.md") if language == "glsl"]
    honey = write("honey.glsl", shaders[step - 1])
    assert main(["lab", str(honey), "--time", "1", "--size", "480x270", "-o", str(tmp_path / "a.png")]) == 0
    golden(load(tmp_path / "a.png"), tolerance=SHADED)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.stem not in WITHOUT_PICTURES], ids=lambda page: page.stem
)
def test_a_page_has_a_picture_before_its_first_section(page):
    assert "![" in page.read_text().partition("\n## ")[0]
