"""Reading, drawing and reloading scripts."""

import re
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from script_support import CUBES, ROOM, ink
from support import GREEN, PROJECT, RED, SHADED, at, covered, desktop, load, wait_for

import renderer as rn
from renderer.app.cli.command import main
from renderer.script.grammar import FORMS
from renderer.script.parser import parse

SCENES = PROJECT / "demos/scenes"
FIRST = """/* this is where
we start the engine */
engineMode fps
load 3dcube.raw
bindInput 3dcube.raw
renderMode 3dcube.raw quads
"""


@pytest.mark.parametrize("cube", CUBES, ids=lambda path: path.parent.name)
@pytest.mark.parametrize("mode", ["quads", "triangles", "wireframe", "points"])
def test_the_first_script_through_keys(write, tmp_path, cube, mode):
    shutil.copy(cube, tmp_path / "3dcube.raw")
    script = write("a.scene", FIRST.replace("quads", mode))
    out = tmp_path / "out.png"

    def box(keys):
        assert main(["run", str(script), "--size", "160x120", "--keys", keys, "--time", "0.7", "-o", str(out)]) == 0
        return rn.Rect(*covered(ink(load(out))))

    still = box("")
    assert still.center == pytest.approx((80, 60), abs=6)
    assert 30 < still.height < 100
    if mode in ("quads", "triangles"):
        _, pixels_of_each_shade = np.unique(load(out)[..., 0], return_counts=True)
        assert (pixels_of_each_shade > 60).sum() == 4  # three lit sides and the background
    assert box("a:0-1").x < still.x - 10 < still.x + 10 < box("d:0-1").x
    assert box("w:0-1").width < still.width < box("s:0-1").width


def test_in_a_window_keys_and_the_mouse_move_it_and_saves_reload(display, write, tmp_path):
    shutil.copy(CUBES[-1], tmp_path / "3dcube.raw")
    script = write("a.scene", FIRST + "size 400 300\n")
    with desktop(display, "-m", "renderer", "run", script) as window:

        def cube_box():
            seen = ink(window.screen())
            return seen[..., 3].any() and covered(seen)

        def is_still():
            before = window.screen()
            return np.array_equal(before, window.screen()) and before.any()

        def is_red():
            seen = window.screen()
            return seen[..., 0].max() > 150 > seen[..., 1].max()

        def has_turned():
            window.do("mousemove_relative", 9, 0)
            return covered(ink(window.screen())) != start

        start = wait_for(cube_box, "the cube")
        window.do("keydown", "d")
        wait_for(lambda: covered(ink(window.screen()))[0] > start[0] + 10, "it move")
        window.do("keyup", "d")
        wait_for(is_still, "it stop")
        script.write_text(FIRST + "size 400 300\ntint 3dcube.raw red\n")
        wait_for(is_red, "the new tint")
        wait_for(has_turned, "it turn")
        window.quit()


def test_as_people_type_it(scene, r):
    scene(FIRST)
    clean = r.read()
    scene(
        "\ufeff\r\n\tENGINEMODE  Fps // why\r\nload /* it */ \u201c.\\3dcube.raw\u201d AS 'my cube'\r\n\r\nbindinput \"my cube\"/* a\r\nb */rendermode 'my cube' QUADS"
    )
    assert np.array_equal(r.read(), clean)
    assert len(np.unique(clean[..., 0])) > 3


def test_all_errors_come_together_and_none_follows_from_another(scene):
    with pytest.raises(rn.ScriptError) as caught:
        scene(
            "rendrMode a quads\nload 3dcub.raw as c\nplace c 1 2 3\nload red.png\nrenderMode red.png quads\nplace red.png 1\n\n/* open\n"
        )
    text = str(caught.value)
    assert re.findall(r"a\.scene:(\d+):", text) == ["1", "2", "5", "6", "8"]
    assert "the closest is 'renderMode'\n    rendrMode a quads\n    ^^^^^^^^^\n" in text
    assert "the closest is '3dcube.raw'" in text
    assert "is an image" in text
    assert "never closed" in text


WORDS = [*FORMS, *(keyword for form in FORMS.values() for keyword in form.options), "camera", "red.png", "3dcube.raw", "room.tmx",
         "start", "rail", "0", "1", "-3.5", "1e9", "spin", "bob", "w", "jump", "red", "fps", "points", "/*", "*/", '"', "\n", "\n"]  # fmt: skip


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_parses_or_gives_a_located_error(text):
    statements, problems = parse(text)
    lines = text.split("\n")
    assert sum(statement.broken for statement in statements) <= len(problems)
    assert all(statement.broken or statement.name in FORMS for statement in statements)
    for problem in problems:
        assert problem.token.start <= len(lines[problem.token.line - 1]) + 1
        assert "expected" in str(problem) or problem.token.text in lines[problem.token.line - 1]


def test_a_broken_save_keeps_the_last_good_scene(make_renderer, write):
    with rn.Renderer((8, 8), reload=True) as r:
        path = write("a.scene", "background red")
        scene = rn.Scene(r, path)

        def shown():
            rn.simulate(scene, r, seconds=0)
            return at(r, 0, 0)

        path.write_text("backgrund lime")
        wait_for(lambda: shown() and r.reload_errors, "the error")
        assert shown() == RED
        assert "a.scene:1" in r.reload_errors[0]
        path.write_text("background lime")
        wait_for(lambda: shown() == GREEN and not r.reload_errors, "the mended scene")


@pytest.mark.parametrize("mode", ["fps", "orbit", "topdown", "platformer"])
def test_with_no_camera_everything_is_in_view(scene, r, mode):
    text = f"""
        engineMode {mode}
        load 3dcube.raw as a
        copy a as b
        place b 30 -20 9
        scale b 4
        load red.png
        place red.png 500 -90
        load room.tmx
    """
    made = scene(text)
    corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    pixels = [
        *made.camera3d.to_screen([*corners, *corners * 4 + (30, -20, 9)], r.size),
        *made.camera.to_screen([(504, -94), (0, 32)], r.size),
    ]
    assert (np.array(pixels) >= -0.5).all()
    assert (np.array(pixels) <= np.add(r.size, 0.5)).all()


def test_properties_equal_the_python_calls(scene, r, tmp_path):
    text = """
        background navy
        load red.png
        place red.png 20 20
        scale red.png 2 3
        turn red.png 30
        tint red.png #ffffff80
        load green.png
        place green.png 20 12
        depth green.png 1
        pool oil 4 30 50 12
        spark 4 4 60 9
        text Hi 40 10
        light 30 20 40
        ambient gray
        effect fade
        set fade amount 0.25
        set fade color lime
    """
    scene(text)
    scripted = r.read()
    with r.frame(clear="navy") as f:
        f.sprite(r.load_image(tmp_path / "green.png"), (16, 8))
        f.sprite(r.load_image(tmp_path / "red.png"), (20, 20), anchor=0.5, scale=(2, 3), angle=30, tint="#ffffff80")
        rn.play.Pool(r.load_liquid("oil"), (4, 30, 50, 12)).render(f)
        f.light((30, 20), 40)
        f.lighting("gray")
        f.spark((4, 4), (60, 9), depth=1, seed=3)
        f.effect(r.load_effect("fade").update(amount=0.25, color="lime"), depth=2)
        f.screen.text("Hi", (40, 10))
    assert np.array_equal(scripted, r.read())


@pytest.mark.parametrize(("rule", "faces"), [("", 5), ("bindAnim c spin", 0), ("culling c gentle", 6)])
def test_view_distance(scene, r, rule, faces):
    firsts = np.loadtxt(CUBES[0])[:, :3]
    text = f"""
        load 3dcube.raw as c
        camera 0 -5 0
        viewDistance 5
        {rule}
    """
    scene(text)
    assert r.stats.faces_drawn == ((np.linalg.norm(firsts - (0, -5, 0), axis=1) <= 5).sum() if faces == 5 else faces)


@pytest.mark.parametrize("name", ["platformer", "cloister", "sunken", "flood"])
def test_the_bundled_scenes(make_renderer, golden, name):
    keys = {"platformer": "right:0-1.6", "cloister": "w:0-0.3", "sunken": "left:0-0.2", "flood": "right:0-1.2"}[name]
    r = make_renderer((480, 270))
    assert len((SCENES / f"{name}.scene").read_text().splitlines()) < 25
    rn.simulate(rn.Scene(r, SCENES / f"{name}.scene"), r, seconds=1.5, keys=keys)
    golden(r, tolerance=SHADED)


def test_every_object_of_a_class_is_a_pool_and_the_first_is_a_place(scene, write, r):
    boxes = (
        '<object type="tub" x="0" y="12" width="8" height="8"/><object type="tub" x="32" y="4" width="8" height="8"/>'
    )
    write("room.tmx", ROOM.replace("<objectgroup>", "<objectgroup>" + boxes))
    write("red.glsl", "vec4 liquid(Liquid l) { return vec4(1, 0, 0, 1); }")
    text = """
        load room.tmx
        camera 32 24
        pool red.glsl at tub
        spark 0 0 1 1
        place spark at tub
        hide spark
    """
    made = scene(text)
    assert at(r, 4, 17) == at(r, 36, 9) == RED != at(r, 20, 12)
    assert made["spark"].position == (4, 16)


def test_a_shared_name_means_the_latest_and_as_gives_values_of_its_own(scene, write, r):
    write("flat.glsl", "uniform vec3 paint = vec3(1, 0, 0); // color\nvec4 liquid(Liquid l) { return vec4(paint, 1); }")
    scene("pool flat.glsl 0 0 9 9\npool flat.glsl 20 0 9 9 as b\nset b paint lime")
    assert (at(r, 4, 6), at(r, 24, 6)) == (RED, GREEN)
    text = """
        background white
        ambient black
        light 8 8 12
        tint light red
        light 50 8 12
        tint light lime
    """
    scene(text)
    assert [np.flatnonzero(at(r, x, 8)[:3]).tolist() for x in (8, 50)] == [[0], [1]]


def test_a_scene_reloads_for_all_that_it_was_made_of(write):
    colors = write("a.mtl", "newmtl paint\nNs 4")
    write("a.obj", "mtllib a.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4")
    script = write("a.scene", "load a.obj")
    shader = write("a.glsl", "broken")
    with rn.Renderer((16, 16), reload=True) as r:
        scene = rn.Scene(r, script)
        model = scene["a.obj"]

        def lit():
            rn.simulate(scene, r, seconds=0)
            return [channel > 60 for channel in at(r, 8, 8)[:3]]

        assert lit() == [True, True, True]  # a material with no colour is white
        colors.write_text("newmtl paint\nKd 1 oops")
        wait_for(lambda: lit() and r.reload_errors, "the material's error")
        colors.write_text("newmtl paint\nKd 1 0 0")
        wait_for(lambda: lit() == [True, False, False], "the new colour")
        script.write_text("load a.obj\nplace a.obj 7 0 0\neffect a.glsl")
        wait_for(lambda: lit() and r.reload_errors, "the shader's error")
        shader.write_text("void mainImage(out vec4 color, in vec2 at) { color = vec4(0, 0, 1, 1); }")
        wait_for(lambda: lit() == [False, False, True], "the mended shader")
        assert model.position[0] == 7


@pytest.mark.parametrize("distance", [4.5, 6, 100])
def test_a_camera_that_is_not_placed_comes_within_range(scene, r, distance):
    text = f"""
        engineMode fps
        load 3dcube.raw as c
        bindInput c
        viewDistance {distance}
    """
    made = scene(text)
    corners = made.camera3d.to_screen(np.loadtxt(CUBES[0]).reshape(-1, 3), r.size)
    assert r.stats.faces_drawn == 6
    assert (corners >= 0).all()
    assert (corners <= r.size).all()


@pytest.mark.parametrize(
    "text",
    [
        "engineMode fps\nload 3dcube.raw as it\nbindInput it",
        "load room.tmx\nload red.png as it\nbindInput it",
        "load 3dcube.raw",
        "load room.tmx\nspeed camera 30",
        "load CLOISTER",
    ],
)
def test_reset_puts_it_back(scene, r, text):
    cloister = next(rn.ASSETS.rglob("*.map"))
    steered = "it" if " it" in text else "camera"
    text = text.replace("CLOISTER", f'"{cloister}"') + f"\nbindKey {steered} r reset"

    def picture(keys):
        scene(text, seconds=0.8, keys=keys)
        return r.read()

    assert not np.array_equal(picture("right:0-0.3,w:0.5-0.6"), picture("w:0.5-0.6"))
    assert np.array_equal(picture("right:0-0.3,r:0.4-0.45,w:0.5-0.6"), picture("w:0.5-0.6"))


def test_in_fps_mode_the_camera_turns_with_what_it_follows(scene):
    text = """
        engineMode fps
        load 3dcube.raw as c
        bindInput c
        camera 0 -9 0 follow c
        speed c 4
    """
    made = scene(text, seconds=1.5, keys="right:0-0.75,w:1-2")
    assert made["c"].position == pytest.approx((2, 0, 0), abs=1e-6)
    assert made.camera3d.position == pytest.approx((-7, 0, 0), abs=1e-6)


def test_zoom_brings_models_closer(scene):
    far, near = (scene(f"load 3dcube.raw\ncamera zoom {zoom}").camera3d.position for zoom in (1, 2))
    assert near == pytest.approx(np.divide(far, 2))


def test_an_attached_light_turns_with_its_parent(scene, r):
    text = """
        background white
        load red.png
        place red.png 32 24
        turn red.png 90
        light 0 0 40 cone 40
        attach light red.png
        ambient black
    """
    scene(text)
    assert at(r, 32, 36)[1] > 60
    assert at(r, 44, 24)[1] == 0


@pytest.mark.parametrize(
    "color", ["red", "rgb(255, 0, 0)", "HSL(0 100% 50%) // why", "255 0 0", "255, 0, 0", "1 0 0", "1.0 0 0"]
)
def test_a_colour_as_people_type_it(scene, r, color):
    scene(f"effect fade\nset fade amount 1\nset fade color {color}")
    assert at(r, 3, 3) == RED
