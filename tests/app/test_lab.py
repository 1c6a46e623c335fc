import os
import time

import numpy as np
import pytest
from support import BLUE, GREEN, RED, WHITE, at, desktop, load, noise, save, solid, wait_for

import renderer as rn
from renderer.api.shader_editor import ShaderEditor
from renderer.api.tooling import reload_now
from renderer.app.cli.command import main
from renderer.app.lab.defaults import write_defaults
from renderer.app.lab.state import LabState
from renderer.app.overlay import ERROR_COLOR
from renderer.base.color import to_rgba

# In the panel.
BUTTON_Y = 80
SLIDER_Y = 108

FLAT = "uniform float green = 0.0;  // range(0, 1)\nvec4 liquid(Liquid l) {{ return vec4({}, green, {}, 1.0); }}\nuniform uint seed = 2654435769u;\n"


def save_by_renaming(path, text):
    path.with_suffix(".tmp").write_text(text)
    os.replace(path.with_suffix(".tmp"), path)  # noqa: PTH105


@pytest.fixture
def live(r):
    with rn.Renderer((8, 8), ctx=r.ctx, reload=True) as renderer:
        yield renderer


def shows(r, liquid):
    with r.frame() as f:
        f.mask(liquid, (0, 0), size=8)
    return at(r, 0, 0)


def test_reloading_keeps_values_and_the_last_good_shader(live, write, capsys):
    path = write("a.glsl", FLAT.format(1, 0))
    plain = live.load_liquid(path)
    tuned = plain.copy().update(green=1)
    for blue in 1, 0, 1:
        save_by_renaming(path, FLAT.format(0, blue))
        wait_for(lambda blue=blue: shows(live, tuned) == (0, 255, 255 * blue, 255), "the saved shader")
    path.write_text(FLAT.format("oops", 0))
    wait_for(lambda: shows(live, plain) == BLUE and "a.glsl:2" in "".join(live.reload_errors), "the error")
    assert "oops" in capsys.readouterr().err
    path.write_text(FLAT.format(1, 0).replace("float green = 0.0", "int green = 0"))
    wait_for(lambda: shows(live, tuned) == RED and not live.reload_errors, "the mended shader")


def test_includes_textures_and_images_reload(live, write, tmp_path):
    picture = save(solid(RED), tmp_path / "p.png")
    body = '\nuniform sampler2D a; // texture("p.png")\nuniform sampler2D b;\nvec4 liquid(Liquid l) { return texture(WHICH, vec2(0.5)); }'
    path = write("a.glsl", "#define WHICH a" + body)
    liquid = live.load_liquid(path)
    image = live.load_image(picture)
    liquid["b"] = live.load_texture(save(solid(WHITE), tmp_path / "q.png"))
    save(solid(GREEN), picture)
    wait_for(lambda: shows(live, liquid) == GREEN == at(image.read(), 0, 0), "the saved picture")
    path.write_text('#include "lib/which.glsl"' + body)
    wait_for(lambda: shows(live, liquid) and live.reload_errors, "the missing include")
    write("lib/which.glsl", "#define WHICH b")
    wait_for(lambda: shows(live, liquid) == WHITE, "the new include")
    save(solid(BLUE, 9), tmp_path / "q.png")
    wait_for(lambda: shows(live, liquid) == BLUE, "the saved texture")
    write("lib/which.glsl", "#define WHICH a")
    wait_for(lambda: shows(live, liquid) == GREEN, "the saved include")


def test_writing_back_changes_nothing_else(r, write):
    before = (
        b'\xef\xbb\xbf// gr\xf6\xdfe: uniform float a = 9.0;\r\n#include "b.glsl"\r\nuniform float a  =  1.0 /* x */, b;\t// range(0, 8)\r\n'
        b"uniform vec3 c = vec3(0.0,\r\n  1.0, 0.0); // color\r\nuniform float kept = 1.50;\r\nvec4 liquid(Liquid l) { return vec4(a); }"
    )
    path = write("a.glsl", before)
    included = write("b.glsl", "uniform bool on=false; uniform uint n[2];")
    liquid = r.load_liquid(path).update(a=2.25, b=1e-7, c="#ff8000", on=True, n=[4])
    assert len(write_defaults(ShaderEditor(liquid).tuned_values())) == 2
    assert included.read_text() == "uniform bool on=true; uniform uint n[2] = uint[](4u, 0u);"
    assert path.read_bytes() == before.replace(b"1.0 /* x */, b", b"2.25 /* x */, b = 1e-07").replace(
        b"0.0,\r\n  1.0, 0.0", b"1.0, 0.502, 0.0"
    )
    assert r.load_liquid(path)["a"] == 2.25
    with pytest.raises(rn.AssetError, match="built in"):
        write_defaults({ShaderEditor(r.load_liquid("water")).declaration("ripple"): 3})


TOY = """uniform float iTime;
float liquid(vec2 p) { return 1.0; }
float scene(vec2 p) { return 1.0; }
float noise2(vec2 p) { return 0.0; }
void mainImage(out vec4 color, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    color = uv.x < 0.5 ? texture(iChannel0, uv).bgra : vec4(gl_FragCoord.y / 48.0, iTime * dFdy(fragCoord.y), iMouse.x + iChannelResolution[0].y / 255.0, 0.0);
}"""


def test_a_shadertoy_runs_the_right_way_up_inside_its_mask(r, write):
    picture = noise(64, 48)
    with r.frame(time=0.2) as f:
        f.sprite(r.load_image(picture), (0, 0))
        f.mask(r.load_liquid(write("toy.glsl", TOY)).update(iMouse=(0.4, 0, 0, 0)), (0, 0), size=(64, 20))
    pixels = r.read()
    assert np.array_equal(pixels[:20, :32], picture[:20, :32, [2, 1, 0, 3]])
    assert np.array_equal(pixels[20:], picture[20:])
    assert at(pixels, 40, 0) == pytest.approx((252, 51, 150, 255), abs=1)


def test_the_clock_and_the_views(make_renderer):
    r = make_renderer((480, 270))
    lab = LabState(r, "water")
    rn.simulate(lab, r, seconds=1, keys="space:0.5,period:0.6,period:0.7,comma:0.8,right_bracket:0.9,2:0.9")
    assert lab.paused
    assert lab.time == pytest.approx(1.5 + 1 / 60)
    assert at(r, 250, 215) == WHITE
    pictures = {}
    lab.liquid.update(deep="red")
    for lab.view in "picture", "split", "before", "below":
        lab.draw()
        pictures[lab.view] = r.read()
    assert at(pictures["split"], 300, 240) == at(pictures["picture"], 300, 240) != at(pictures["before"], 300, 240)
    assert at(pictures["split"], 200, 240)[0] < at(pictures["picture"], 200, 240)[0] - 40
    assert lab.pass_seconds > 0


def test_an_editor_knows_the_tuned_values_and_the_previous_version(live, write):
    path = write("a.glsl", FLAT.format(1, 0))
    liquid = live.load_liquid(path).update(green=1)
    editor = ShaderEditor(liquid)
    green = editor.declaration("green")
    assert editor.tuned_values() == {green: 1}
    assert not editor.has_previous_version
    assert shows(live, editor.previous_version()) == RED  # the defaults

    save_by_renaming(path, FLAT.format(0, "1.0"))
    reload_now(live)
    assert editor.has_previous_version
    assert shows(live, editor.previous_version()) == (255, 255, 0, 255)
    assert shows(live, liquid) == (0, 255, 255, 255)

    editor.reset(green)
    assert editor.tuned_values() == {}
    assert shows(live, liquid) == BLUE


def test_new_set_and_scene(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "--new", "mine"]) == main(["lab", "--new", "hot", "lava"]) == 0
    assert (tmp_path / "hot.glsl").read_text().startswith("// Lava")
    starter = (tmp_path / "mine.glsl").read_text()
    assert main(["lab", "--new", "mine", "oil"]) == 1
    assert (tmp_path / "mine.glsl").read_text() == starter
    save(solid(BLUE), tmp_path / "sky.png")
    settings = ["--set", "shallow=#f00", "--set", "deep=vec3(1,0,0)", "--set", "murk=1"]
    assert main(["lab", "mine.glsl", "--scene", "sky.png", *settings, "-o", "a.png", "--size", "480x270"]) == 0
    assert at(load("a.png"), 470, 5) == BLUE
    assert at(load("a.png"), 470, 260) == pytest.approx((230, 0, 25, 255), abs=2)
    level = str(rn.ASSETS / "platformer/laboratory.tmx")
    assert main(["lab", "--scene", level, "-o", "a.gif", "--seconds", "0.1", "--size", "96x54"]) == 0
    assert main(["lab", "--set", "riple=3", "-o", "b.png"]) == main(["lab", "lawa", "-o", "b.png"]) == 1
    errors = capsys.readouterr().err
    assert "the closest is 'ripple'" in errors
    assert "the closest is 'lava'" in errors
    assert not (tmp_path / "b.png").exists()


def test_edit_break_mend_drag_and_write_back_in_a_window(display, write):
    def pool_is(color):
        return lambda: at(app.screen(), 700, 440) == color

    def error_shown():
        return at(app.screen(), 2, 2) == to_rgba(ERROR_COLOR)

    def click(x, y):
        app.do("mousemove", x, y, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mouseup", 1)

    path = write("mine.glsl", "broken from the start")
    with desktop(display, "-m", "renderer", "lab", path) as app:
        wait_for(error_shown, "the first error")
        save_by_renaming(path, FLAT.format(1, 0))
        wait_for(pool_is(RED), "the first good shader")
        path.write_text(FLAT.format("oops", 0))
        wait_for(error_shown, "the error")
        assert pool_is(RED)()
        save_by_renaming(path, FLAT.format(0, 0))
        wait_for(lambda: not error_shown(), "the error go")

        app.do("mousemove", 1000, SLIDER_Y, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mousemove", 1270, SLIDER_Y)
        wait_for(pool_is(GREEN), "the slider's value")
        app.do("mouseup", 1)
        time.sleep(0.3)
        click(1050, BUTTON_Y)
        wait_for(lambda: path.read_text() == FLAT.format(0, 0).replace("= 0.0", "= 1.0"), "the written default")
        assert "mine.glsl:2" in app.quit()


def test_without_the_extra_the_lab_says_how_to_get_the_panel(display):
    program = (
        "import sys; sys.modules['imgui_bundle'] = None; from renderer.app.cli import main; sys.exit(main(['lab']))"
    )
    with desktop(display, "-c", program) as app:
        wait_for(lambda: app.screen()[440, 700, 2] > 60, "the water")
        assert "pip install imgui-bundle" in app.quit()
