"""Sheets that are handed their pictures, and sheets whose files are saved while the game runs."""

import io
import itertools
import json
import os

import aseprite_support as ase
import numpy as np
import pytest
from support import BLUE, GREEN, RED, WHITE, at, noise, save, solid

import renderer as rn

STRIP = np.hstack([solid(RED), solid(GREEN)])
_SECONDS = itertools.count(1)


def packed(**places):
    frames = {name: {"frame": {"x": x, "y": 0, "w": 4, "h": 4}} for name, x in places.items()}
    return json.dumps({"frames": frames, "meta": {"image": "art.png"}})


def colors(frames):
    return [at(frame.read(), 0, 0) for frame in frames]


@pytest.fixture
def live(r):
    with rn.Renderer((16, 16), ctx=r.ctx, reload=True) as renderer:
        yield renderer


@pytest.fixture
def resave(live):
    def resave(path, content):
        save(content, path) if isinstance(content, np.ndarray) else path.write_bytes(content)
        os.utime(path, (0, next(_SECONDS)))
        live._reloader.catch_up(at_once=True)

    return resave


def test_a_sheet_is_cut_from_a_region_of_an_atlas_without_loss(r, write):
    atlas = r.load_image(noise(20, opaque=False), normals=noise(20, seed=1))
    sheet = r.load_sheet(write("s.json", packed(a=4)), image=atlas.region((3, 5), (8, 4)), normals=True)
    assert np.array_equal(sheet["a"].read(), atlas.read()[5:9, 7:11])
    assert np.array_equal(sheet["a"]._read_normals(), noise(20, seed=1)[5:9, 7:11])


def test_other_pictures_that_a_sheet_may_be_handed(r, write, tmp_path):
    path = write("s.json", packed(a=4))
    other = save(STRIP, tmp_path / "other.png")
    for image in STRIP, other, str(other), io.BytesIO(other.read_bytes()), [STRIP]:
        assert colors(r.load_sheet(path, image=image)) == [GREEN]
    two = write("s.atlas", "a.png\na\nbounds:0,0,4,4\n\nb.png\nb\nbounds:0,0,4,4\n")
    assert colors(r.load_sheet(two, image=[other, r.load_image(solid(BLUE))])) == [RED, BLUE]

    released = r.load_image(STRIP)
    released.release()
    for arguments, options, message in [
        ((two,), {"image": STRIP}, r"has 2 page\(s\), but image= gives 1"),
        ((other, 4), {"image": STRIP}, "cannot go with a frame_size"),
        ((other,), {"image": STRIP}, "holds its own pictures"),
        ((path,), {"image": STRIP, "normals": True}, "an image that has a normal map"),
        ((path,), {"image": released}, "has been released"),
        ((path,), {"image": 3}, "expected a picture's path"),
    ]:
        with pytest.raises(rn.ArgumentError, match=message):
            r.load_sheet(*arguments, **options)


def test_saving_a_document_changes_what_the_game_holds(live, resave, write):
    path = write("a.aseprite", ase.still(solid(RED), solid(GREEN), more=[ase.tags(("walk", 0, 1, 0, 0))]))
    sheet = live.load_sheet(path)
    image = live.load_image(path)
    first, frames, walk, slow = sheet[0], sheet.frames, sheet.animation("walk"), sheet.animation(fps=1)
    corner = first.region((1, 1), (2, 2))

    pictures = solid(BLUE), solid(WHITE), solid(RED)
    resave(path, ase.still(*pictures, milliseconds=[100, 200, 300], more=[ase.tags(("walk", 1, 2, 0, 0))]))
    assert colors([first, corner, image]) == [BLUE] * 3 and colors(frames) == [BLUE, WHITE, RED]
    assert colors(walk.frames) == [WHITE, RED] and (walk.duration, slow.duration) == (0.5, 3)
    with live.frame() as f:
        f.sprite(walk.at(0.1), (0, 0))
        f.sprites(walk.frames, [(4, 0)], index=walk.index([0.3]))
    assert (at(live, 0, 0), at(live, 4, 0)) == (WHITE, RED)

    image.release()
    resave(path, ase.still(noise(6)))  # larger, with one frame and no tag
    assert np.array_equal(first.read(), noise(6)) and np.array_equal(corner.read(), noise(6)[1:3, 1:3])
    assert (len(sheet), sheet.tags, colors(walk.frames), live.reload_errors) == (1, [], [WHITE, RED], [])


def test_a_broken_save_keeps_the_last_good_sheet(live, resave, write):
    path = write("a.aseprite", ase.still(solid(RED)))
    sheet = live.load_sheet(path)
    resave(path, ase.still(solid(GREEN))[:150])
    assert colors(sheet) == [RED] and "cut short" in live.reload_errors[0]
    resave(path, ase.still(solid(GREEN)))
    assert colors(sheet) == [GREEN] and not live.reload_errors


def test_frames_keep_their_names_through_a_repacking(live, resave, write, tmp_path, monkeypatch):
    picture = save(STRIP, tmp_path / "art.png")
    path = write("s.json", packed(a=0, b=4))
    monkeypatch.chdir(tmp_path)
    sheet = live.load_sheet("s.json")
    monkeypatch.chdir(tmp_path.parent)
    a, b = sheet
    resave(path, packed(c=0, b=0).encode())
    assert sheet["b"] is b and colors([a, b]) == [RED, RED]
    resave(picture, np.hstack([solid(BLUE), solid(WHITE)]))
    resave(path, packed(a=4).encode())
    assert sheet["a"] is a and colors([a, b]) == [WHITE, BLUE]


def test_a_sheet_follows_the_image_that_it_was_handed(live, resave, write, tmp_path):
    picture = save(STRIP, tmp_path / "art.png")
    outer = live.load_sheet(write("outer.json", packed(strip=4)))
    whole = live.load_image(picture)
    path = write("inner.json", packed(a=0))
    sheets = [live.load_sheet(path, image=image) for image in (outer["strip"], whole.region((4, 0), (4, 4)))]
    resave(picture, solid(BLUE, 8, 4))
    assert [colors(sheet) for sheet in sheets] == [[BLUE], [BLUE]]
    whole.release()
    sheets[0].release()
    resave(picture, STRIP)
    resave(path, packed(b=0).encode())
    assert colors([sheets[1]["b"]]) == [BLUE] and not live.reload_errors


def test_saves_use_up_no_memory_and_releasing_ends_them(live, resave, write):
    path = write("a.aseprite", ase.still(solid(RED, 500)))
    sheet = live.load_sheet(path)
    for side in [400, 500] * 12:
        resave(path, ase.still(solid(RED, side)))
    assert live._atlas._textures[0].layers == 1 and len(live._atlas.names) < 10
    frame = sheet[0]
    sheet.release()
    assert not live._reloader._entries and not frame._usable_on
