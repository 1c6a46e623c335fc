"""Which rule a picture is held to, and what a failure says of its cause."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from golden_support import Project, Shooter, failure
from PIL import Image, PngImagePlugin
from support import load, noise, save

import renderer as rn
from renderer.testing import EXACT, Tolerance, compare
from renderer.testing.driver_note import driver_note
from renderer.testing.rules import Rules, parse_tolerance


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def r(make_renderer):
    return make_renderer((160, 90))  # the usual tolerance allows it two wrong pixels


def draw(r, *, speck=False, grey=100):
    with r.frame(clear=(grey, grey, grey)) as f:
        if speck:
            f.rect((7, 9), 1, color="white")
    return r


def note_another_driver(path):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Driver", "Voodoo 2")
    Image.fromarray(load(path)).save(path, pnginfo=notes)


def test_the_defaults_catch_five_small_bugs_and_name_what_drew_them(make_renderer, project):
    r = make_renderer((480, 270))
    water = r.load_liquid("water")
    project.run(updating=True).clip(Shooter(water), r, seconds=8 / 60)
    last_frame = r.read()
    project.run().clip(Shooter(water), r, seconds=8 / 60)
    expected = {
        "flicker": ["3 of 8 frames are bad: 4-6", "the first is frame 4, at 0.067 s", "x 44..55, y 170..189"],
        "bullet": ["3 of 129,600 pixels", "at (65, 176): no call"],
        "stars": ["20 of 129,600 pixels"],
        "health": ["3 of 129,600 pixels", "at (58, 160): sprite", "depth 9) of HealthBar"],
        "caustics": ["with 'water'", "of Pond"],
    }
    for bug, parts in expected.items():
        message = failure(project.run().clip, Shooter(water, bug), r, seconds=8 / 60)
        assert [part for part in [*parts, "rule: strict"] if part not in message] == [], message
        assert compare(r, last_frame), f"the tolerance for other drivers was meant to miss the {bug}"


def test_on_the_same_driver_only_rounding_is_forgiven_and_an_update_stores_the_rest(r, project):
    project.run(updating=True)(draw(r))
    stored = project.baseline.read_bytes()
    project.run(updating=True)(draw(r, grey=101))
    assert project.baseline.read_bytes() == stored
    assert "rule: strict" in failure(project.run(), draw(r, grey=102))
    assert "1 of 14,400 pixels" in failure(project.run(), draw(r, speck=True))
    project.run(updating=True)(r)
    assert project.check["status"] == "updated"
    assert np.array_equal(load(project.baseline), r.read())
    assert "rule: strict" in failure(project.run(), draw(r))


@pytest.mark.parametrize(
    ("case", "why"),
    [("array", "not given as a renderer"), ("no note", "notes no driver"), ("other driver", "then: Voodoo 2")],
)
def test_elsewhere_the_tolerance_holds_and_an_update_changes_nothing(r, project, case, why):
    project.run(updating=True)(draw(r))
    if case == "no note":
        save(r.read(), project.baseline)  # as the first release stored it
    elif case == "other driver":
        note_another_driver(project.baseline)
    stored = project.baseline.read_bytes()

    def picture(**options):
        return draw(r, **options).read() if case == "array" else draw(r, **options)

    project.run(updating=True)(picture(speck=True, grey=102))
    assert project.baseline.read_bytes() == stored
    assert project.check["from_other_driver"] == (case == "other driver")
    message = failure(project.run(), picture(grey=110))
    assert "rule: tolerant" in message
    assert why in message


def test_rewriting_makes_an_old_baseline_strict(r, project):
    project.run(updating=True)(draw(r).read())
    project.run(rewriting=True)(r)
    assert "rule: strict" in failure(project.run(), draw(r, speck=True))


def test_a_tests_tolerance_comes_before_the_projects_and_that_before_the_strict_rule(r, project):
    project.run(updating=True)(draw(r))
    draw(r, grey=106)
    loose = Tolerance(levels=8)
    project.run()(r, tolerance=loose)
    project.run(rules=Rules(of_project=loose))(r)
    assert "the test's own" in failure(project.run(rules=Rules(of_project=loose)), r, exact=True)
    assert "rule: golden_tolerance" in failure(project.run(rules=Rules(of_project=Tolerance(levels=5))), r)
    assert "rule: strict" in failure(project.run(rules=Rules(for_other_drivers=loose)), r)
    note_another_driver(project.baseline)
    project.run(rules=Rules(of_project=EXACT, for_other_drivers=loose))(r)


@pytest.mark.parametrize(
    "text", ["levels=8 share=0.005", "levels = 8, share = 5e-3", '"levels=8,share=.005"', "\nlevels=8\nshare=0.005"]
)
def test_a_tolerance_as_people_type_it(text):
    assert parse_tolerance(text) == Tolerance(levels=8, share=0.005)
    assert parse_tolerance(" Exact ") == EXACT


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("8", "levels=8 share"),
        ("share=0,005", "levels=8 share"),
        ("level=8", "closest is 'levels'"),
        ("share=5", "from 0 to 1"),
        ("levels=nan", "finite"),
        ("levels=1 levels=2", "twice"),
    ],
)
def test_a_bad_tolerance(text, why):
    with pytest.raises(rn.ArgumentError, match=why):
        parse_tolerance(text)


def test_the_note_follows_the_linear_path(make_renderer, monkeypatch):
    notes = []
    for setting, started in ("off", False), ("auto", False), ("auto", True), ("on", True):
        monkeypatch.setenv("RENDERER_LINEAR_PATH", setting)
        r = make_renderer((8, 8))
        if started and not r._state.context.linear_path.start():
            pytest.skip("this driver has no linear path")
        notes.append(driver_note(r))
    assert notes[0] == notes[1]
    assert len(set(notes)) == 3


def test_taking_the_note_leaves_a_renderer_with_its_own_context_as_it_was(monkeypatch):
    monkeypatch.setattr("renderer.testing.driver_note._checksums", {})
    with rn.Renderer((16, 16)) as r:
        before = draw(r, speck=True).read()
        driver_note(r)
        r.ctx.simple_framebuffer((2, 2)).clear()
        assert r.ctx.error == "GL_NO_ERROR"
        assert np.array_equal(r.read(), before)
        assert len(r.pick((7, 9))) == 1


def test_the_notes_checksum_tells_a_lesser_processor(r):
    if not re.match(r"llvmpipe .*256 bits.*x86_64", driver_note(r)):
        pytest.skip("it needs llvmpipe on a processor with AVX2")
    program = "import renderer as rn, renderer.testing.driver_note as d; print(d.driver_note(rn.Renderer((4, 4))))"
    lesser = {"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1", "MESA_SHADER_CACHE_DISABLE": "true"}
    note = subprocess.check_output([sys.executable, "-c", program], env=os.environ | lesser, text=True)
    assert note.split("arithmetic")[1].strip() != driver_note(r).split("arithmetic")[1].strip()


def test_a_small_fault_is_named_beside_a_large_one_with_what_lies_under_it(r, project, tmp_path):
    class Wall:
        def render(self, f):
            f.rect((0, 0), (100, 90), color="grey")

    class Coin:
        def render(self, f):
            f.rect((140, 70), 10, color="blue", depth=1)
            f.sprite(coin, (144, 74), depth=3)

        def __repr__(self):
            return "Coin(7)"

    coin = r.load_image(save(noise(1), tmp_path / "coin.png"))
    with r.frame() as f:
        f.rect((140, 70), 10, color="blue")
    project.run(updating=True)(r)
    r.render([Wall(), Coin()])
    before = r.read()
    message = failure(project.run(), r)
    assert "(call 0, depth 0) of Wall\n" in message
    assert "at (144, 74): sprite 'coin.png' (call 2, depth 3) of Coin(7), over sprite" in message
    assert "changed by" not in message
    assert np.array_equal(r.read(), before)


def test_liquids_lights_and_effects_are_named_as_suspects(r, project):
    project.run(updating=True)(draw(r))
    with r.frame(clear="grey") as f:
        f.mask(r.load_liquid("lava"), (0, 80), size=10)
        f.lighting(ambient="red")
        f.effect(r.load_effect("vignette"))
    assert "may then have been changed by: liquid 'lava', lighting, effect 'vignette'" in failure(project.run(), r)


def test_a_frame_that_can_no_longer_be_picked_still_fails_plainly(r, project):
    project.run(updating=True)(draw(r))
    draw(r, speck=True)
    with r.make_canvas((4, 4)).frame():
        pass
    assert "what painted the wrong pixels is not known" in failure(project.run(), r)
