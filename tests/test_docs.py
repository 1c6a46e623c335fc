"""Every example in the docs runs.

A page's Python blocks run in order, in one namespace, in a folder that holds the demo's art. A block whose first
line is a comment naming a file is saved as that file instead; scenes are then played, and test files run by pytest.
The programs that docs/hosts.md saves are run by test_hosts.py.
"""

import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import renderer as rn

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(python|glsl|scene)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.stem)
def test_examples(page, tmp_path, monkeypatch):
    def play_briefly(make_game, size=(640, 360), **options):
        with rn.Renderer(size) as r:
            rn.simulate(make_game(r), r, seconds=0.5, keys="right:0-1,space:0.2")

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
    if "r" in namespace:
        namespace["r"].close()
    if list(Path().glob("test_*.py")):
        subprocess.run([sys.executable, "-m", "pytest", "--golden-update"], check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
