import json
import os
from pathlib import Path

import pytest
from support import GREEN, RED, at, save, solid, wait_for

import renderer as rn


@pytest.fixture
def r():
    with rn.Renderer((8, 8), reload=True) as r:
        yield r


def after_a_frame(r, condition):
    r.render([])
    return condition()


def test_a_broken_watched_file_is_reported_and_frames_go_on(r, write):
    path = write("tuning.json", '{"speed": 1}')
    tuning = {}
    r.watch([path], lambda: tuning.update(json.loads(path.read_text())))
    path.write_text('{"speed": ')
    [error] = wait_for(lambda: after_a_frame(r, lambda: r.reload_errors), "the error")
    assert "tuning.json" in error and "JSONDecodeError" in error
    path.write_text('{"speed": 22}')
    wait_for(lambda: after_a_frame(r, lambda: tuning == {"speed": 22}), "the new value")
    assert not r.reload_errors


def test_reloading_survives_a_change_of_folder(r, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = r.load_image(save(solid(RED), Path("hero.png")))
    monkeypatch.chdir(tmp_path.parent)
    save(solid(GREEN), tmp_path / "hero.png")
    wait_for(lambda: after_a_frame(r, lambda: at(image, 0, 0) == GREEN), "the new picture")


def test_each_image_is_looked_at_a_few_times_however_many_there_are(r, tmp_path, monkeypatch):
    paths = [save(solid(RED), tmp_path / f"{number}.png") for number in range(200)]
    looked_at = []
    stat = os.stat
    monkeypatch.setattr(os, "stat", lambda path, **options: looked_at.append(str(path)) or stat(path, **options))
    for path in paths:
        r.load_image(path)
        r.render([])
    assert 0 < looked_at.count(str(paths[0])) < 20
