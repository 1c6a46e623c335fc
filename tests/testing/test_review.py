"""Accepting failed pictures, rewriting baselines, and what becomes of unused ones."""

import re
import shutil

import pytest
from golden_support import Dot, Project, failure
from support import noise, on_linux, save, solid

import renderer as rn
from renderer.app.cli import main


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def make_empty_files(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@pytest.fixture
def download(tmp_path, monkeypatch):
    """A failure folder under another name, beside the project, which is the current folder."""
    make_empty_files(tmp_path / "project", ["test_top.py", "tests/test_top.py", "tests/deep/test_cave.py"])
    folder = tmp_path / "artifact (1)"
    for seed, name in enumerate(["test_top/test_a", "tests/test_top/test_a", "tests/deep/test_cave/test_b@dusk"]):
        (folder / name).parent.mkdir(parents=True)
        save(noise(4, seed=seed), folder / f"{name}.actual.png")
        save(noise(4, seed=9), folder / f"{name}.diff.png")
    (folder / "test_top/._test_a.actual.png").write_bytes(b"notes of macOS")
    monkeypatch.chdir(tmp_path / "project")
    return folder


def accept(*arguments):
    return main(["golden", "accept", *map(str, arguments)])


def baselines(download):
    return {name: data for name, data in contents(download.parent / "project").items() if not name.endswith(".py")}


def test_accepting_all_puts_each_beside_its_test(download, capsys):
    failures = contents(download)
    assert accept("--dry-run", download) == 0
    assert not baselines(download)
    assert accept(download) == 0
    assert baselines(download) == {
        "goldens/test_top/test_a.png": failures["test_top/test_a.actual.png"],
        "tests/goldens/test_top/test_a.png": failures["tests/test_top/test_a.actual.png"],
        "tests/deep/goldens/test_cave/test_b@dusk.png": failures["tests/deep/test_cave/test_b@dusk.actual.png"],
    }
    assert contents(download) == failures
    assert accept(download) == 0
    said = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert said == ["would accept"] * 3 + ["accepted"] * 3 + ["unchanged"] * 3


@pytest.mark.parametrize("how", ["only", "folder", "file", "root"])
def test_accepting_some(download, monkeypatch, how):
    if how == "root":
        monkeypatch.chdir(download / "tests/deep/test_cave")
    arguments = {
        "only": [download, "--only", "test_cave/test_b@dusk.png"],
        "folder": [download / "tests/deep"],
        "file": [download / "tests/deep/test_cave/test_b@dusk.actual.png"],
        "root": [".", "--root", download.parent / "project"],
    }
    assert accept(*arguments[how]) == 0
    assert list(baselines(download)) == ["tests/deep/goldens/test_cave/test_b@dusk.png"]


def test_an_accepted_clip_passes_and_is_strict(tmp_path, monkeypatch, r):
    project = Project(tmp_path)
    (tmp_path / "test_game.py").touch()
    monkeypatch.chdir(tmp_path)
    assert "no baseline yet" in failure(project.run().clip, Dot(), r, seconds=0.1)
    assert accept() == 0
    project.run().clip(Dot(), r, seconds=0.1)
    assert "rule: strict" in failure(project.run().clip, Dot(odd=[2]), r, seconds=0.1)


@pytest.mark.parametrize("fault", ["cut short", "no test file", "two versions", "no match", "zip", "empty", "missing"])
def test_one_fault_stops_all_from_being_accepted(download, capsys, fault):
    picture = download / "tests/test_top/test_a.actual.png"
    arguments = [download]
    if fault == "cut short":
        picture.write_bytes(picture.read_bytes()[:-20])
        why = "not a whole PNG"
    elif fault == "no test file":
        shutil.copytree(picture.parent, download / "golden-failures/gone/test_top")
        why = "found no test file"
    elif fault == "two versions":
        shutil.copytree(download / "test_top", download / "windows/golden-failures/tests/test_top")
        why = "name one of them"
    elif fault == "no match":
        arguments += ["--only", "test_a", "--only", "test_c@"]
        why = "'test_c@' matches none"
    elif fault == "zip":
        arguments.append(shutil.make_archive(download, "zip", download))
        why = "unpacked"
    elif fault == "empty":
        arguments.append("tests")
        why = "nothing to accept"
    else:
        arguments = []
        why = "golden-failures: there is no such folder"
    assert accept(*arguments) == 1
    assert why in capsys.readouterr().err
    assert not baselines(download)


@on_linux
@pytest.mark.parametrize("link", ["file", "folder"])
def test_accepting_and_rewriting_follow_no_link_out_of_the_baselines(download, tmp_path, capsys, link):
    outside = tmp_path / "art"
    outside.mkdir()
    before = save(noise(4, seed=5), outside / "test_a.png").read_bytes()
    project = Project(tmp_path / "project")
    (project.root / "test_game.py").touch()
    shutil.copytree(download / "test_top", download / "test_game")
    if link == "file":
        project.baseline.parent.mkdir(parents=True)
        project.baseline.symlink_to(outside / "test_a.png")
    else:
        project.baseline.parents[1].mkdir()
        project.baseline.parent.symlink_to(outside)
    assert accept(download) == 1
    assert "a link leads out of goldens/" in capsys.readouterr().err
    with pytest.raises(rn.AssetError, match="a link leads out"):
        project.run(rewriting=True)(noise(4))
    assert contents(outside) == {"test_a.png": before}


def test_a_full_disk_leaves_the_old_baseline_whole(download, monkeypatch, capsys):
    def fill_disk(source, destination):
        destination.write(source.read(10))
        raise OSError(28, "No space left on device")

    accept(download)
    before = baselines(download)
    save(noise(4, seed=7), download / "test_top/test_a.actual.png")
    monkeypatch.setattr(shutil, "copyfileobj", fill_disk)
    assert accept(download) == 1
    assert "No space left" in capsys.readouterr().err
    assert baselines(download) == before


SUITE = """
import os, pytest

def test_kept(): assert not os.environ.get("BREAK")
def test_slow(): pass
@pytest.mark.skip
def test_skipped(): pass
"""
WITHOUT_SLOW_PLUGINS = "-p", "no:hypothesispytest", "-p", "no:unraisableexception"  # the second collects garbage
KEPT = ["reference/by_hand.png", "test_game/notes.txt", "test_game/test_skipped@a.png", "test_optional/test_a.png"]
UNUSED = ["test_deleted/test_a.png", "test_game/test_gone.png"]


@pytest.fixture
def run(pytester):
    """pytest, in this process, on a project that has unused baselines."""
    pytester.makepyfile(test_game=SUITE, test_optional="import pytest\npytest.importorskip('no_such_module')")
    make_empty_files(pytester.path / "goldens", KEPT + UNUSED)
    return lambda *arguments: pytester.runpytest_inprocess(*WITHOUT_SLOW_PLUGINS, *arguments)


def test_unused_baselines_are_listed_only_if_no_test_of_a_file_was_left_out(run):
    def listed(*arguments):
        return re.findall(r"unused baseline: goldens/(\S+)", run(*arguments).stdout.str().replace("\\", "/"))

    assert listed() == listed("test_game.py") == UNUSED
    assert listed("-k", "kept") == listed("test_game.py::test_kept") == []


def test_rewriting_and_deleting_under_xdist_keep_what_a_test_has_used(pytester, run):
    pytester.makepyfile(
        test_drawn="from PIL import Image\ndef test_a(golden): golden(Image.new('RGBA', (2, 2)), 'new')"
    )
    folder = pytester.mkdir("goldens/test_drawn")
    before = save(solid((9, 9, 9, 0), 2, 2), folder / "test_a@new.png").read_bytes()  # it matches, being clear
    (folder / "test_a@old.png").touch()
    assert run("-n", "1", "--golden-rewrite", "--golden-delete-unused").ret == 0
    assert sorted(contents(folder.parent)) == sorted([*KEPT, "test_drawn/test_a@new.png"])
    assert (folder / "test_a@new.png").read_bytes() != before


def test_unused_baselines_fail_a_run_until_they_are_deleted(pytester, run):
    assert run().ret == 0
    assert run("--golden-fail-unused").ret == 1
    assert run("--golden-fail-unused", "-k", "kept").ret == 0
    result = run("--golden-fail-unused", "--golden-delete-unused")
    assert result.ret == 0
    result.stdout.fnmatch_lines(
        ["deleted: goldens?test_deleted?test_a.png", "deleted: goldens?test_game?test_gone.png"]
    )
    assert sorted(contents(pytester.path / "goldens")) == KEPT
    assert not (pytester.path / "goldens/test_deleted").exists()


@pytest.mark.parametrize(
    "how",
    ["failing", "dropped", "-k kept", "test_game.py", "--ignore=test_optional.py", "--collect-only", "--setup-plan"],
)
def test_nothing_is_deleted_unless_the_run_was_full_and_passed(pytester, run, monkeypatch, how):
    if how == "failing":
        monkeypatch.setenv("BREAK", "1")
    elif how == "dropped":
        pytester.makeconftest("def pytest_collection_modifyitems(items): del items[1]")
    result = run("--golden-delete-unused", *([] if how.isalpha() else how.split()))
    result.stdout.re_match_lines([".*(nothing was deleted|not looked for), since"])
    assert sorted(contents(pytester.path / "goldens")) == sorted(KEPT + UNUSED)


def test_tests_that_are_skipped_before_they_have_names_keep_their_baselines(pytester, run):
    pytester.makepyfile(
        test_levels="import pytest\n@pytest.mark.parametrize('level', [])\ndef test_a(level): pass",
        test_class="""
        import pytest
        def test_other(): pass
        class TestA:
            def pytest_generate_tests(self): pytest.skip("no levels")
            def test_a(self): pass
        """,
    )
    theirs = ["test_levels/test_a-cave.png", "test_class/TestA.test_a-cave.png"]
    make_empty_files(pytester.path / "goldens", theirs)
    assert run("--golden-delete-unused").ret == 0
    assert sorted(contents(pytester.path / "goldens")) == sorted(KEPT + theirs)


@on_linux
def test_what_a_skipped_test_reaches_by_a_link_is_kept(pytester, run):
    (pytester.path / "goldens/test_game/test_skipped.png").symlink_to("test_gone.png")
    (pytester.path / "goldens/test_optional/test_b.png").symlink_to("../test_deleted/test_a.png")
    assert run("--golden-delete-unused").ret == 0
    assert set(UNUSED) < set(contents(pytester.path / "goldens"))


@on_linux
def test_folders_of_tests_that_share_their_baselines_do_not_delete_each_others(pytester, run):
    pytester.makeini("[pytest]")
    pytester.makepyfile(**{"near/test_near": "def test_a(): pass", "far/test_far": "def test_a(): pass"})
    shared = ["test_far/test_a.png", "test_of_another_project/test_a.png"]
    make_empty_files(pytester.path / "near/goldens", shared)
    (pytester.path / "far/goldens").symlink_to("../near/goldens")
    run("near", "--golden-delete-unused")
    assert list(contents(pytester.path / "near/goldens")) == shared[:1]
    make_empty_files(pytester.path / "near/goldens", shared)
    run("far", "--golden-delete-unused")
    assert list(contents(pytester.path / "near/goldens")) == shared[1:]


@on_linux
def test_deleting_follows_no_link_out_of_the_baselines(pytester, run):
    outside = pytester.mkdir("art")
    (outside / "hero.png").touch()
    (pytester.path / "goldens/test_linked").symlink_to(outside)
    run("--golden-delete-unused").stdout.fnmatch_lines(["could not delete *hero.png: a link leads out of goldens/"])
    assert (outside / "hero.png").exists()


def test_a_bad_setting_stops_the_run_before_any_test(pytester, run):
    pytester.makeini("[pytest]\ngolden_tolerance = levls=8")
    result = run()
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*golden_tolerance: *closest is 'levels'"])
