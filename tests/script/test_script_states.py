import json

import pytest
from support import GREEN, RED, at, load, save, solid

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.app.cli.command import main

ADD = """uniform float gain = 1.0;
void mainImage(out vec4 c, in vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + gain; }"""
SHOW = "void mainImage(out vec4 c, in vec2 p) { c = vec4(texelFetch(iChannel0, ivec2(0), 0).r / 255.0, 0, 0, 1); }"
READS_BUFFER = [{"channel": 0, "type": "buffer", "id": "4dXGR8"}]
EXPORT = {
    "renderpass": [
        {"type": "image", "code": SHOW, "inputs": READS_BUFFER},
        {"type": "buffer", "code": ADD, "inputs": READS_BUFFER, "outputs": [{"id": "4dXGR8"}]},
    ]
}
INK = """uniform sampler2D ink; // state("count.glsl")
vec4 liquid(Liquid l) { return vec4(texelFetch(ink, ivec2(0), 0).r / 255.0, 0, 0, 1); }"""


@pytest.fixture(autouse=True)
def shaders(write):
    """Each shows in red how often it has been stepped."""
    write("toy.json", json.dumps(EXPORT))
    write("add.glsl", f'#iChannel0 "self"\n{ADD}')
    write("toy.frag", f'#iChannel0 "file://add.glsl"\n{SHOW}')
    write("count.glsl", "vec4 next(Cell c) { return state(c.position) + 1.0; }")
    write("ink.glsl", INK)


def red_after(r, scene, seconds, **options):
    rn.simulate(scene, r, seconds=seconds, **options)
    return at(r, 32, 24)[0]


@pytest.mark.parametrize("file", ["toy.json", "toy.frag", "ink.glsl"])
@pytest.mark.parametrize(
    "script",
    [
        "effect {}",
        "load {} as toy\neffect toy",
        "load {0}\ncamera 0 0 zoom 1\npool {0} -20 -20 40 40",
        "effect {0} as a\neffect {0} as b\neffect a as c\nhide a",
    ],
)
def test_each_file_is_stepped_once(r, write, file, script):
    scene = rn.Scene(r, write("a.scene", script.format(file)))
    assert red_after(r, scene, 0) == 0
    assert red_after(r, scene, 2) == 120


@pytest.mark.parametrize("step", [1 / 144, 1 / 50, 0.1, 2])
def test_the_rate_does_not_depend_on_the_update_step(r, write, step):
    assert red_after(r, rn.Scene(r, write("a.scene", "effect toy.json")), 2, step=step) == 120


def test_a_still_has_made_its_steps(write, tmp_path):
    script = write("a.scene", "size 16 16\neffect toy.json")
    assert not main(["run", str(script), "--time", "2", "-o", str(tmp_path / "a.png")])
    assert at(load(tmp_path / "a.png"), 8, 8) == (120, 0, 0, 255)


def test_buffers_get_the_values_of_the_object_that_is_drawn(r, write):
    script = write("a.scene", "load toy.json\neffect toy.json as shown\nset shown gain 3")
    assert red_after(r, rn.Scene(r, script), 1) == 180


def test_a_picture_can_be_set_in_place_of_a_state(r, write, tmp_path):
    save(solid(RED), tmp_path / "red.png")
    assert red_after(r, rn.Scene(r, write("a.scene", "effect ink.glsl as a\nset a ink red.png")), 1) == 1


@pytest.mark.parametrize("file", ["toy.json", "ink.glsl"])
def test_only_a_good_save_of_the_script_starts_again(write, tmp_path, file):
    with rn.Renderer((64, 48), reload=True) as r:
        text = f"load {file}\neffect {file}"
        scene = rn.Scene(r, write("a.scene", text))
        assert red_after(r, scene, 1) == 60
        for name, saved, count in (
            (file, (tmp_path / file).read_text() + "\n", 90),
            ("a.scene", "nonsense", 120),
            ("a.scene", text + "\n", 30),
        ):
            write(name, saved)
            reload_now(r)
            assert red_after(r, scene, 0.5) == count


@pytest.mark.parametrize("document", [[EXPORT], {"Shader": EXPORT}, {"shaders": [EXPORT]}])
def test_every_shape_of_export_loads(r, write, document):
    write("other.JSON", json.dumps(document).replace("\\n", "\n"))
    assert red_after(r, rn.Scene(r, write("a.scene", "load other.JSON as toy\neffect toy")), 1) == 60


def test_a_broken_export_is_reported(r, write):
    write("toy.json", json.dumps(EXPORT)[:-9])
    with pytest.raises(rn.ScriptError, match=r"toy\.json: bad JSON"):
        rn.Scene(r, write("a.scene", "load toy.json"))


def test_sheets_and_maps_are_still_told_from_exports(r, write, tmp_path):
    save(solid(GREEN, 8), tmp_path / "green.png")
    decoy = {"editor": {"renderpass": []}}
    frames = [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]
    write("sheet.json", json.dumps({"frames": frames, "meta": {"image": "green.png"}} | decoy))
    sizes = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
    write("map.json", json.dumps({"layers": [{"type": "imagelayer", "image": "green.png"}]} | sizes | decoy))
    for name in "sheet.json", "map.json":
        rn.simulate(rn.Scene(r, write("a.scene", f"load {name}")), r, seconds=0)
        assert at(r, 32, 24) == GREEN
