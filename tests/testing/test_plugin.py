"""The pytest plugin, run as a user's project would run it."""

import re

import pytest
from golden_support import Project, failure
from support import noise, on_linux

from renderer.testing.naming import picture_name, stem_for

SUITE = """
import os, pytest

def draw(make_renderer, color):
    r = make_renderer((32, 16))
    r.render([], clear=color)
    return r

def test_steady(make_renderer, golden):
    golden(draw(make_renderer, (int(os.environ.get("DRIFT", 0)), 0, 0)))
    golden(draw(make_renderer, "blue"), "second")

@pytest.mark.parametrize("label", ["<script>alert(1)</script>"])
def test_changing(make_renderer, golden, label):
    golden(draw(make_renderer, os.environ.get("COLOR", "red")))
"""

MOTION = """
import os

class Game:
    x = 0
    def update(self, dt, input): self.x += 1
    def render(self, f): f.rect((self.x, 0), 1, color=os.environ.get("COLOR", "red") if self.x == 4 else "red")

def test_walk(make_renderer, golden):
    golden.clip(Game(), make_renderer((32, 16)), seconds=0.1)
"""


@pytest.fixture
def run(pytester):
    pytester.makepyfile(test_scene=SUITE)
    return lambda *arguments: pytester.runpytest_subprocess("-p", "no:hypothesispytest", *arguments)


def test_from_first_failure_to_update_to_a_fault_and_its_report(pytester, run, monkeypatch):
    pytester.makepyfile(test_motion=MOTION)
    first = run()
    first.assert_outcomes(failed=3)
    first.stdout.fnmatch_lines(["*no baseline yet*", "*pytest --golden-update*"])
    assert not (pytester.path / "goldens").exists()
    run("--golden-update").assert_outcomes(passed=3)
    stored = {path: path.read_bytes() for path in pytester.path.glob("goldens/test_scene/*")}
    assert len(stored) == 3
    assert not list(pytester.path.glob("golden-failures/**/*.png"))

    monkeypatch.setenv("DRIFT", "1")
    monkeypatch.setenv("COLOR", "lime")
    fault = run("-n", "2", "--golden-report", "report")
    fault.assert_outcomes(passed=1, failed=2)
    fault.stdout.fnmatch_lines(["*1 of 6 frames are bad: 4", "*of Game"])
    fault.stdout.fnmatch_lines(
        ["*512 of 512 pixels differ*x 0..31, y 0..15*", "*greatest difference is 255*", "*rule: strict*"]
    )
    kinds = sorted(path.suffixes[-2] for path in pytester.path.glob("golden-failures/**/*.png"))
    assert kinds == [".actual", ".actual", ".diff", ".diff"]
    page = (pytester.path / "report/index.html").read_text("utf-8")
    assert "2 failed, 2 passed" in page
    assert re.search("OpenGL [34]", page)
    assert page.count('src="data:image/png') == 10
    assert '"frame_count": 6' in page
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page
    assert not re.search("https?:", page)

    pytester.makepyprojecttoml('[tool.pytest.ini_options]\ngolden_tolerance = "levels=8"')
    monkeypatch.setenv("DRIFT", "8")
    run("--golden-update").assert_outcomes(passed=3)
    assert [path.name[:13] for path, data in stored.items() if path.read_bytes() != data] == ["test_changing"]


def test_gl_errors_and_leaks_fail_only_their_own_test(pytester):
    pytester.makepyfile(
        """
        contexts = set()
        def test_error(make_renderer):
            make_renderer((4, 4)).ctx.texture((99999, 1), 4).release()
        def test_leak(make_renderer):
            ctx = make_renderer((4, 4)).ctx
            ctx.buffer(reserve=4)
            contexts.add(ctx)
        def test_clean(make_renderer):
            r = make_renderer((4, 4))
            assert contexts == {r.ctx} and not r.read().any()
        """
    )
    result = pytester.runpytest_subprocess("-p", "no:hypothesispytest")
    result.assert_outcomes(failed=1, errors=1, passed=2)
    result.stdout.fnmatch_lines(["*leaked GL object: a Buffer made at *.py:6", "*GL error GL_INVALID_VALUE*"])


@on_linux
def test_without_gl_it_fails_with_advice(run, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")
    result = run()
    result.assert_outcomes(errors=2)
    result.stdout.fnmatch_lines(["*apt-get install*"])


def test_a_run_that_draws_nothing_imports_nothing(pytester):
    pytester.makepyfile("import sys\ndef test(): assert not {'numpy', 'moderngl', 'PIL'} & set(sys.modules)")
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_names_are_distinct_portable_and_stable():
    ids = ["a", "A", "a/b", "a_b", "a:b", "é", "è", "a@b", "a+2", "", "x" * 300, "x" * 301, "../..", "a.", "a "]
    tests = [([], "test"), (["TestA"], "test"), (["TestA", "TestB"], "test"), *(([], f"test[{each}]") for each in ids)]
    names = [picture_name(stem_for(*test), name, n) for test in tests for name in (None, *ids) for n in (1, 2)]
    assert len({name.lower() for name in names}) == len(names)
    assert all(re.fullmatch(r"[\w.@+~-]{1,150}", name, re.ASCII) for name in names)
    assert (
        picture_name(stem_for(["TestCave"], "test_lit[2-A b]"), "dusk", 2)
        == "TestCave.test_lit-2-A_b~8a673dd8@dusk+2.png"
    )


def test_together_writes_every_picture_before_failing(tmp_path):
    golden = Project(tmp_path).run()

    def check_both():
        with golden.together():
            for name in "ab":
                golden(noise(2), name)

    assert failure(check_both).count("no baseline yet") == 2
    assert len(list(tmp_path.glob("golden-failures/**/*.actual.png"))) == 2
