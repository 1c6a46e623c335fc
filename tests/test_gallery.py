"""The examples, the demos and the effects. Their baselines are the pictures of docs/gallery.md."""

import importlib
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from support import SHADED, desktop, load, wait_for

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
        session.update(events=[rn.InputEvent("press", key)])
        session.update(events=[rn.InputEvent("release", key), rn.InputEvent("press", "mouse_left")])
        for _ in range(steps - 1):
            session.update()
        session.update(events=[rn.InputEvent("release", "mouse_left")])

    use("7", 240, 60)
    use("6", 60, 160)
    assert cells[15, 60] and not cells[40, 15]
    use("8", 350, 200, steps=5)
    assert len(game.crates.bodies) == 1
    use("4", 230, 215, steps=90)
    assert game.liquids["lava"].poured == pytest.approx(900) and game.liquids["lava"].drained > 0 and (cells == 2).any()


def test_the_hills_are_crossed_by_scripted_keys(make_renderer):
    r = make_renderer((480, 270))
    game = importlib.import_module("renderer.demos.examples.hills").Example(r)
    keys = "'Zoe':0.1,backspace:0.2,'ë':0.3,enter:0.5,right:0.5-4.75,space:3.9-4.1,up:4.9-6.3,right:6.3-6.6"
    hero = game.hero
    seen = [
        (round(hero.y), bool(hero.ground), hero.swimming, hero.climbing)
        for _ in rn.testing.moments(game, r, [1.75, 2.75, 3.75, 5.5, 7], keys=keys)
    ]
    on_the_hill, in_the_lake, by_the_half_tile, on_the_ladder, on_top = seen
    assert game.name == "Zoë"
    assert on_the_hill[:2] == (144, True) and by_the_half_tile[:2] == (192, True) and on_top[:2] == (112, True)
    assert in_the_lake[2] and on_the_ladder[3]


WATCHED_HILLS = """
import pathlib, renderer as rn
from renderer.demos.examples.hills import Example

class Watched(Example):
    def update(self, dt, input):
        super().update(dt, input)
        pathlib.Path(f"at-{round(self.hero.x)}-{round(self.hero.y)}").touch()

games = []
rn.run(lambda r: games.append(Watched(r)) or games[0], size=(480, 270), scale=1)
print(ascii(games[0].name))
"""


def test_the_hills_are_crossed_in_a_real_window(display, tmp_path):
    def reach(x, y):
        wait_for((tmp_path / f"at-{x}-{y}").exists, f"the diver at {x}, {y}")

    with desktop(display, "-c", WATCHED_HILLS, cwd=tmp_path) as window:
        reach(24, 192)
        window.do("type", "Adx")
        window.do("key", "BackSpace", "a", "Return", "keydown", "Right")
        reach(331, 192)  # past the hills and the lake, against the half tile
        window.do("key", "--delay", 200, "space")
        reach(395, 192)
        window.do("keyup", "Right", "keydown", "Up")
        reach(392, 112)
        assert "'Ada'" in window.quit()
