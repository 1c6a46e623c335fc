"""Whole Shadertoys: exports, editors' lines and GLSL Sandbox."""

import json

import numpy as np
import pytest
from support import BLUE, GREEN, RED, at, load, save, solid

import renderer as rn
from renderer.app.cli.command import main

BUFFER_IDS = {"A": "4dXGR8", "B": "XsXGR8"}
HERE = "texelFetch(iChannel0, ivec2(p), 0)"


def toy(expression):
    return f"void mainImage(out vec4 color, in vec2 p) {{ color = {expression}; }}"


def reading(source, channel=0, **sampler):
    kind = "buffer" if source in BUFFER_IDS else "texture" if "." in source else source
    return {"channel": channel, "type": kind, "id": BUFFER_IDS.get(source, "x"), "filepath": source, "sampler": sampler}


def export(**passes):
    """Each pass is its code, and then its inputs."""
    listed = [
        {
            "name": name,
            "type": "buffer" if name in BUFFER_IDS else name,
            "code": code,
            "inputs": inputs,
            "outputs": [{"id": BUFFER_IDS.get(name, "4dfGRr"), "channel": 0}],
        }
        for name, (code, *inputs) in passes.items()
    ]
    return json.dumps([{"ver": "0.1", "info": {}, "renderpass": listed}])


COUNTERS = {
    "a.json": export(image=(toy(f"{HERE} / SCALE"), reading("A")), A=(toy(f"{HERE} + 1.0"), reading("A")), common=("#define SCALE 255.0",)),
    "a.glsl": '#iChannel0 "file://count.glsl"  // the buffer\n' + toy(f"{HERE} / 255.0"),
    "self.glsl": '#iChannel0 "self"\n' + toy(f"{HERE} + 1.0 / 255.0"),
    "a.frag": "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 mouse, resolution;\nuniform sampler2D backbuffer;\n"
    "void main(void) { gl_FragColor = texture2D(backbuffer, gl_FragCoord.xy / resolution) + 1.0 / 255.0; }",
}  # fmt: skip


def shown(r, shader, time=0):
    with r.frame(time=time, clear=BLUE) as f:
        f.effect(shader)
    return r.read()


@pytest.mark.parametrize("name", COUNTERS)
def test_a_buffer_that_counts_reads_120_at_two_seconds(r, write, tmp_path, name):
    write("count.glsl", '#iChannel0 "self"\n' + toy(f"{HERE} + 1.0"))
    path = write(name, COUNTERS[name])
    shader = r.load_effect(path)
    shader.step(120)
    assert at(shown(r, shader, 2), 5, 5) == at(shown(r, shader, 2), 5, 5) == (120, 120, 120, 255)
    shader.reset()
    shader.step(3)
    assert at(shown(r, shader), 5, 5)[0] == 3
    assert main(["lab", str(path), "--effect", "--time", "2", "--size", "48x27", "-o", str(tmp_path / "a.png")]) == 0
    assert at(load(tmp_path / "a.png"), 5, 5)[0] == 120


def test_buffers_run_in_order_with_their_own_clock_and_y_up(r, write):
    passes = {"image": (toy(HERE), reading("B")), "B": (toy(HERE), reading("A"))}
    shader = r.load_effect(
        write("a.json", export(**passes, A=(toy("vec4(float(iFrame) / 255.0, iTime, p.y / 48.0, 0)"),)))
    )
    shader.step(31)
    assert at(shown(r, shader), 0, 0) == pytest.approx((30, 128, 252, 255), abs=1)
    r.resize((32, 24))
    assert at(shown(r, shader), 0, 0) == (0, 0, 0, 255)


@pytest.mark.parametrize(
    ("sampler", "u", "red"),
    [({"filter": "nearest"}, 0.49, 255), ({"filter": "linear"}, 0.5, 128), ({"wrap": "clamp"}, 1.25, 0), ({"wrap": "repeat"}, 1.25, 255)],
)  # fmt: skip
@pytest.mark.parametrize("source", ["A", "/media/a/half.png"])
def test_filters_and_wraps(r, write, tmp_path, source, sampler, u, red):
    save(np.hstack([solid(RED, 4, 8), solid(GREEN, 4, 8)]), tmp_path / "half.png")
    image = toy(f"texture(iChannel2, vec2({u}, 0.5))"), reading(source, 2, **sampler)
    shader = r.load_effect(write("a.json", export(image=image, A=(toy("vec4(p.x < 32.0)"),))))
    shader.step()
    assert at(shown(r, shader), 5, 5)[0] == pytest.approx(red, abs=1)


def test_channel_0_is_the_scene_until_it_is_given_something_else(r, write, tmp_path):
    code = toy("texture2D(iChannel0, p / iResolution.xy) * iGlobalTime")
    picture = save(np.vstack([solid(RED), solid(GREEN)]), tmp_path / "my picture.png")
    shader = r.load_effect(write("a.glsl", code))
    assert at(shown(r, shader, 1), 5, 5) == BLUE
    canvas = r.make_canvas((4, 8))
    canvas.write(picture)
    named = r.load_effect(write("b.glsl", f'#iChannel0 "file://my picture.png"\n#iChannel0::WrapMode "Clamp"\n{code}'))
    for each in shader.copy().update(iChannel0=r.load_texture(picture)), shader.update(iChannel0=canvas), named:
        assert (at(shown(r, each, 1), 5, 5), at(r, 5, 42)) == (RED, GREEN)


def test_variables_start_at_zero_and_editors_uniforms_can_be_set(r, write):
    code = """#iUniform float step_size = 0.1 in { 0.0, 1.0 }
    struct Pair { float a, b; };
    void mainImage(out vec4 o, vec2 p) { vec3 sum, one = vec3(1, 1, 1); for (float i; i++ < 2.;) sum += one * step_size; o.rgb += sum; }"""
    assert at(shown(r, r.load_effect(write("a.glsl", code)).update(step_size=0.4)), 5, 5) == (204, 204, 204, 255)


def test_a_picture_of_the_sites_is_noise_until_it_is_saved(r, write):
    with pytest.warns(UserWarning, match="iChannel0 has noise.*abc.jpg"):
        shader = r.load_effect(write("a.json", export(image=(toy(HERE), reading("/media/a/abc.jpg")))))
    assert shown(r, shader)[..., :3].std() > 50


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", export(image=(toy(HERE), reading("music"))), r"\(Image\): iChannel0: a sound channel"),
        ("a.json", export(image=(toy(HERE), reading("cubemap"))), "cube map"),
        ("a.json", export(image=(toy(HERE),), A=(toy(HERE), reading("video"))), r"\(Buffer A\).*video"),
        ("a.json", export(image=(toy(HERE),), A=("\n" + toy("oops"),)), r"a.json \(Buffer A\):2"),
        ("a.json", '{"frames": {}}', "no Shadertoy export"),
        ("a.json", '{"renderpass": [{"type": "image"}]}', "not as Shadertoy exports it"),
        ("a.glsl", '#iChannel1 "file://song.mp3"\n' + toy(HERE), "a.glsl:1: a sound channel"),
        ("a.glsl", '#iChannel1 "file://gone.png"\n' + toy(HERE), "a.glsl:1: cannot find"),
        ("a.gdshader", "shader_type canvas_item;\nvoid fragment() {}", "Godot shader. To port it"),
    ],
    ids=range(9),
)
def test_refused_by_name(r, write, name, text, message):
    with pytest.raises(rn.ShaderError, match=message):
        r.load_liquid(write(name, text))


@pytest.mark.parametrize(
    "code",
    [
        "#version 300 es\nprecision highp float;\nout vec4 o;\nvoid main() { o = vec4(1, 0, 0, 1); }",
        "void main() { float smooth = 1.0; gl_FragData[0] = vec4(smooth, 0, 0, 1); }",
        "uniform float time;\nconst vec4 iMouse = vec4(1, 0, 0, 1);\nfloat iTime;\nvoid main() { iTime = time; gl_FragColor = iMouse; }",
        "uniform float iChannelTime[4];\nuniform vec3 iChannelResolution[4]; uniform float mine = 1.0;\n"
        + toy("vec4(mine, 0, 0, 1)"),
        "struct Liquid { float red; };\nfloat of(Liquid l) { return l.red; }\n" + toy("vec4(of(Liquid(1.0)), 0, 0, 1)"),
    ],
    ids=range(5),
)
def test_as_people_write_them(r, write, code):
    assert at(shown(r, r.load_effect(write("a.frag", code))), 5, 5) == RED
