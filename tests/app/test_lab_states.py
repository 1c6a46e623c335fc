"""The lab with states, the author's own scene, its history, its probe and the panel over a game."""

import time

import numpy as np
import pytest
from support import BLUE, GREEN, RED, WHITE, at, desktop, load, save, solid, wait_for

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.app.cli.command import main
from renderer.app.lab.own_scene import SceneChoice
from renderer.app.lab.state import LabState
from renderer.app.session import Session

FLAT = "uniform float green = 0.0;  // range(0, 1)\nvec4 liquid(Liquid l) {{ return vec4({}, green, 0, 1); }}"
TMX = """<map orientation="orthogonal" width="2" height="2" tilewidth="240" tileheight="135">
<tileset firstgid="1" tilewidth="240" tileheight="135"><image source="art.png"/></tileset>
<layer name="Wall" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
<layer name="Water" width="2" height="2"><data encoding="csv">0,0,{},1</data></layer></map>"""


def play(session, steps=1, keys=(), mouse=None):
    """Returns the picture after it. Keys are let go again, without a step passing if it is paused."""
    session.input.mouse = mouse or session.input.mouse
    for step in range(steps):
        session.update(events=[] if step else [rn.InputEvent("press", key) for key in keys])
    session.update(events=[rn.InputEvent("release", key) for key in keys])
    session.draw()
    return session.renderer.read()


@pytest.mark.parametrize(("shader", "flow"), [("water", False), ("sea", False), ("dye", False), ("oil", True)])
def test_a_step_back_and_forward_returns_to_the_same_pictures(make_renderer, shader, flow):
    r = make_renderer((240, 135))
    lab = LabState(r, shader, scene=SceneChoice(flow=flow))
    session = Session(lab, r)
    play(session, 35)
    play(session, 8, ["mouse_left"], mouse=(200, 110))
    earlier = play(session, keys=["space"])
    later = play(session, keys=["period"])
    assert (earlier != later).any()
    assert (play(session, keys=["comma"]) == earlier).all()
    assert (play(session, keys=["period"]) == later).all()
    lab.seek(0.1)
    lab.seek(0.3)
    lab.seek(45 / 60)
    assert (play(session, 0) == earlier).all()
    assert all(state.read().any() for state in lab.states.all())
    play(session, keys=["r"])
    assert lab.time == 0 and not any(state.read().any() for state in lab.states.all())


def test_a_states_cells_are_shown_and_its_nans_reported(write, tmp_path, capsys):
    rule = write(
        "a.glsl",
        "uniform float zero;\nvec4 next(Cell c) { return c.position.x < 240.0 ? vec4(0, 1, 0, 0) : vec4(zero / zero); }",
    )
    assert (
        main(["lab", str(rule), "--cell", "10", "--time", "0.1", "--size", "96x54", "-o", str(tmp_path / "a.png")]) == 0
    )
    assert (at(load(tmp_path / "a.png"), 10, 10), at(load(tmp_path / "a.png"), 90, 10)) == (GREEN, (255, 0, 255, 255))
    assert (
        "a.glsl: 648 cells hold NaN or infinity after 6 steps, the first at column 24, row 0" in capsys.readouterr().err
    )


@pytest.mark.parametrize("above", [[], ["--above"]])
def test_a_mask_is_shown_with_no_props(write, tmp_path, monkeypatch, above):
    monkeypatch.chdir(tmp_path)
    write("a.glsl", FLAT.format(1))
    save(solid(BLUE, 96, 54), "scene.png")
    save(np.vstack([solid((0, 0, 0, 255), 96, 30), solid(WHITE, 96, 24)]), "mask.png")
    assert (
        main(["lab", "a.glsl", "--scene", "scene.png", "--mask", "mask.png", *above, "--size", "96x54", "-o", "a.png"])
        == 0
    )
    assert (load("a.png")[:29] == BLUE).all() and (load("a.png")[31:] == RED).all()


def test_a_layer_is_shown_and_follows_a_save(write, tmp_path):
    save(solid(BLUE, 240, 135), tmp_path / "art.png")
    level = write("a.tmx", TMX.format(0))
    with rn.Renderer((96, 54), reload=True) as r:
        lab = LabState(r, str(write("a.glsl", FLAT.format(1))), scene=SceneChoice(backdrop=level, layer="Water"))
        lab.draw()
        assert (at(r, 10, 40), at(r, 80, 40), at(r, 80, 10)) == (BLUE, RED, BLUE)
        level.write_text(TMX.format(1) + "\n")
        reload_now(r)
        lab.draw()
        assert at(r, 10, 40) == RED


def test_the_probe_gives_the_liquids_fields_and_the_result(make_renderer, write, capsys):
    r = make_renderer((480, 270))
    session = Session(LabState(r, str(write("a.glsl", FLAT.format("min(l.shore, 1.0)")))), r)
    play(session, keys=["p"], mouse=(200.2, 245.7))
    probed = session.game.probed
    assert (probed["position"], probed["coverage"], probed["result"]) == ("200.5, 245.5", "1", "1, 0, 0, 1")
    assert float(probed["below"]) == pytest.approx(71.5, abs=3) and float(probed["shore"]) == pytest.approx(
        10.5, abs=0.5
    )
    assert "waterline" in capsys.readouterr().err
    play(session, keys=["p"], mouse=(5, 5))
    assert "below" not in session.game.probed


def test_a_pinned_version_outlasts_saves(write):
    path = write("a.glsl", FLAT.format(1))
    with rn.Renderer((480, 270), reload=True) as r:
        lab = LabState(r, str(path), view="split")
        lab.editor.pin(True)
        lab.liquid["green"] = 1
        for red in "0.5", "0.25", "0":
            path.write_text(FLAT.format(red))
            reload_now(r)
        lab.draw()
        assert (at(r, 200, 245), at(r, 300, 245)) == (RED, GREEN)


def test_the_colour_picker_shows_the_uniforms_own_numbers(monkeypatch):
    from renderer.app.lab import controls

    shown = []
    monkeypatch.setattr(controls.imgui, "color_edit4", lambda name, color, flags: shown.append(color) or (True, color))
    assert controls._color_widget("tint", (1, 0, 0, 0.5)) == (True, [1, 0, 0, 0.5]) and shown == [[1, 0, 0, 0.5]]


TUNED_GAME = """
import sys, renderer as rn

class Game:
    def __init__(self, r):
        self.paint = r.load_liquid(sys.argv[1])
        self.waves = r.load_state("ripples", (0, 0, 9, 9))
        r.load_material("palette")
    def update(self, dt, input):
        pass
    def render(self, f):
        f.mask(self.paint, (0, 0), size=400)

rn.run(Game, size=(100, 100), scale=3, tune=["paint", "waves", "palette"])
"""


def test_a_running_game_is_tuned_and_written_back(display, write):
    more = "\nuniform vec2 points[3];\nuniform mat2 turn;\nuniform bvec2 flags;\nuniform sampler2D picture;"
    path = write("a.glsl", FLAT.format(0) + more)
    with desktop(display, write("game.py", TUNED_GAME), path) as app:
        wait_for(lambda: app.screen()[20, 330:500].any(), "the panel")
        app.do("mousemove", 340, 89, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mouseup", 1)  # opens the array
        app.do("mousemove", 340, 64, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mousemove", 610, 64)
        wait_for(lambda: at(app.screen(), 100, 100) == GREEN, "the slider's value")
        app.do("mouseup", 1)
        time.sleep(0.3)
        app.do("mousemove", 400, 17, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mouseup", 1)
        wait_for(lambda: "green = 1.0" in path.read_text(), "the written default")
        app.quit()


def test_the_flowing_scene_heaps_a_thick_liquid_on_its_shelf(write, tmp_path, capsys):
    shader = str(write("flat.glsl", FLAT.format(1)))

    def heaped(*flags):
        assert main(["lab", shader, *flags, "--size", "480x270", "-o", str(tmp_path / "a.png")]) == 0
        return (load(tmp_path / "a.png")[60:76, 360:424] == RED).all(axis=-1).sum()

    assert 50 < heaped("--flow") < heaped("--viscosity", "2") / 2
    assert main(["lab", "--flow", "--above", "-o", str(tmp_path / "a.png")]) == 1
    assert "--flow has a scene of its own" in capsys.readouterr().err
