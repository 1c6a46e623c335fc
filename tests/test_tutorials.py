"""The tutorials' programs are made from their text, and played. The baselines are the pictures that the pages show."""

import re
import runpy
import shutil
from pathlib import Path

import pytest
from golden_support import Project, failure
from support import SHADED, load

import renderer as rn
from renderer.testing import moments

TUTORIALS = Path(__file__).parents[1] / "docs/tutorials"
WINNING_KEYS = "right:0-3,space:0.6-0.95,space:1.35-1.6,left:3-3.6,right:6.5-11,up:6.5-7.5,space:7.6-8,space:9-9.3"
SECONDS_BY_STEP = {1: 0.3, 2: 0.3, 3: 0.85, 4: 1.5, 5: 4, 6: 0.85, 7: 5}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (TUTORIALS / page).read_text(), re.DOTALL | re.MULTILINE)


def changed(program, diff):
    """The program after a reader has made the changes, each of which must fit in exactly one place."""
    for change in re.split(r"^@@.*\n", diff, flags=re.MULTILINE)[1:]:
        lines = change.splitlines(keepends=True)
        before = "".join(line[1:] for line in lines if line[0] != "+")
        after = "".join(line[1:] for line in lines if line[0] != "-")
        assert program.count(before) == 1, before
        program = program.replace(before, after)
    return program


def program_at(step):
    (program,) = blocks("platformer.md", "python")
    for diff in blocks("platformer.md", "diff")[: step - 1]:
        program = changed(program, diff)
    return program


@pytest.fixture
def load_game(write, tmp_path):
    """Saves a program beside the tutorial's art, and returns its class."""
    shutil.copytree(rn.ASSETS / "tutorial", tmp_path / "art")
    return lambda program: runpy.run_path(write("game.py", program))["Game"]


@pytest.mark.parametrize("step", SECONDS_BY_STEP)
def test_platformer(make_renderer, golden, load_game, step):
    program = program_at(step)
    assert program == (TUTORIALS / f"platformer/step_{step}.py").read_text()
    r = make_renderer((480, 270))
    game = load_game(program)(r)
    play = moments(game, r, [SECONDS_BY_STEP[step], 9.4], keys=WINNING_KEYS)
    next(play)
    golden(r, tolerance=SHADED)
    if step == max(SECONDS_BY_STEP):
        next(play)
        assert game.valves == []
        golden(r, "won", tolerance=SHADED)


def test_picture_test(make_renderer, golden, load_game, tmp_path):
    (test,) = blocks("picture-test.md", "python")
    (mistake,) = blocks("picture-test.md", "diff")
    (quoted,) = blocks("picture-test.md", "text")
    project = Project(tmp_path)

    def run(program, **options):
        names = {"Game": load_game(program)}
        exec(test.replace("from game import Game\n", ""), names)
        names["test_first_jump"](make_renderer, project.run(**options))

    run(program_at(4), updating=True)
    message = failure(run, changed(program_at(4), mistake))
    assert [line for line in quoted.splitlines() if line not in message] == []
    for name, path in ("baseline", project.baseline), ("actual", project.actual), ("diff", project.difference):
        golden(load(path), name, tolerance=SHADED)
