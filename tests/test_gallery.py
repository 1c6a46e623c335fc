"""The examples, the demos and the effects. Their baselines are the pictures of docs/gallery.md."""

import importlib
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from support import SHADED, load

import renderer as rn
from renderer.app.cli.command import DEMOS, main
from renderer.app.session import Session

ROOT = Path(__file__).parents[1]
EXAMPLES = [module.name for module in pkgutil.iter_modules([ROOT / "demos/examples"])]
EFFECTS = {
    "bloom": ["strength=2", "glow_threshold=0.5"],
    "blur": [],
    "crt": [],
    "fade": [],
    "grade": ["saturation=0.25", "contrast=1.3", "exposure=0.7"],
    "haze": [],
    "shockwave": [],
    "vignette": ["strength=0.95", "inner=0.3"],
    "wipe": ["shape=2"],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(make_renderer, golden, name):
    r = make_renderer((480, 270))
    rn.simulate(importlib.import_module(f"renderer.demos.examples.{name}").Example(r), r, seconds=1.5)
    golden(r, tolerance=SHADED)


@pytest.mark.parametrize("name", EFFECTS)
def test_effect(golden, tmp_path, name):
    settings = [f"--set={each}" for each in EFFECTS[name]]
    assert main(["lab", name, *settings, "--time", "0.4", "--size", "480x270", "-o", str(tmp_path / "a.png")]) == 0
    golden(load(tmp_path / "a.png"), tolerance=SHADED)


@pytest.mark.parametrize("name", DEMOS)
def test_demo(golden, tmp_path, name):
    def still(time):
        assert main(["demo", name, "--time", str(time), "-o", str(tmp_path / "a.png")]) == 0
        return load(tmp_path / "a.png")

    picture = still(2)
    assert np.array_equal(picture, still(2)) and not np.array_equal(picture, still(1))
    golden(picture, tolerance=SHADED)


def test_the_list_and_the_gallery_leave_nothing_out(capsys):
    assert main(["demo", "--list"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [
        "platformer",
        "liquids",
        "flow",
        "crowd",
        "sectors",
        "models",
    ]
    assert set(EFFECTS) == {path.stem for path in (ROOT / "shaders/effects").glob("*.glsl")}
    gallery = (ROOT / "docs/gallery.md").read_text()
    assert [path.name for path in (ROOT / "tests/goldens/test_gallery").glob("*.png") if path.name not in gallery] == []


def test_the_flow_demos_mouse_pours_digs_builds_and_drops_crates(make_renderer):
    r = make_renderer((480, 270))
    game = importlib.import_module("renderer.demos.flow").Game(r)
    session = Session(game, r)
    session.input.untouched = False
    cells = game.ground.terrain.cells

    def use(key, x, y, steps=1):
        session.input.mouse = x, y
        session.update({key})
        for _ in range(steps):
            session.update({"mouse_left"})
        session.update()

    use("7", 240, 60)
    use("6", 60, 160)
    assert cells[15, 60] and not cells[40, 15]
    use("8", 350, 200, steps=5)
    assert len(game.crates.bodies) == 1
    use("4", 230, 215, steps=90)
    assert game.liquids["lava"].poured == pytest.approx(900) and game.liquids["lava"].drained > 0 and (cells == 2).any()
