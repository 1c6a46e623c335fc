import json

import numpy as np
import pytest
from PIL import Image
from support import BLUE, GREEN, RED, at, noise, save, solid

import renderer as rn

SPRITE = noise(3, 5)


def entry(x, width=4, height=4, **more):
    return {"frame": {"x": x, "y": 0, "w": width, "h": height}} | more


@pytest.fixture
def sheet(r, write, tmp_path):
    picture = np.hstack([solid(RED), solid(GREEN), solid(BLUE), solid(RED, 5, 4)])
    picture[:3, 12:] = np.rot90(SPRITE, -1)
    save(picture, tmp_path / "art.png")
    return lambda frames, meta=(), **more: r.load_sheet(
        write("s.json", json.dumps({"frames": frames, "meta": {"image": "art.png", **dict(meta)}} | more))
    )


def test_a_rotated_trimmed_frame_is_anchored_and_mirrored_on_its_whole_canvas(r, sheet):
    packed = entry(
        12,
        3,
        5,
        rotated=True,
        spriteSourceSize={"x": 1, "y": 2},
        sourceSize={"w": 10, "h": 8},
        pivot={"x": 0.5, "y": 1},
    )
    loaded = sheet({"hero": packed}, {"image": "C:\\Users\\me\\art.png", "scale": "0.5"})
    with r.frame() as f:
        f.sprite(loaded["hero"], (20, 20), anchor=loaded.pivots["hero"], flip_x=True)
    assert np.array_equal(r.read()[14:19, 21:24], SPRITE[:, ::-1]) and (loaded[0].size, loaded.scale) == ((10, 8), 0.5)


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ({}, "0112011201"), ({"direction": "reverse"}, "2110211021"), ({"direction": "pingpong"}, "0112110112"),
        ({"direction": "pingpong_reverse", "repeat": "2"}, "2110112222"), ({"repeat": "1"}, "0112222222"),
    ],
)  # fmt: skip
def test_tags_durations_and_directions(sheet, tag, expected):
    frames = [entry(x, filename=str(x), duration=length) for x, length in [(0, 100), (4, 200), (8, 100)]]
    walk = sheet(frames, {"frameTags": [{"name": "walk", "from": 0, "to": 2} | tag]}).animation("walk")
    assert "".join(map(str, walk.index(np.arange(10) * 0.1))) == expected
    assert walk.at(0.35) is walk.frames[int(expected[3])]


def test_texturepacker_animations_across_packs_and_in_bulk(r, sheet, write):
    write("more.json", json.dumps({"frames": {"c": entry(8)}, "meta": {"image": "art.png"}}))
    spin = sheet(
        {"a": entry(0), "b": entry(4)}, {"related_multi_packs": ["more.json"]}, animations={"spin": ["c", "a"]}
    ).animation("spin", fps=2)
    with r.frame() as f:
        f.sprites(spin.frames, [(0, 0), (4, 0), (8, 0)], index=spin.index(np.array([0, 0.5, -1])))
    assert [at(r, x, 0) for x in (0, 4, 8)] == [BLUE, RED, BLUE] and spin.duration == 1


def test_grids_and_gifs(r, sheet, tmp_path):
    grid = r.load_sheet(tmp_path / "art.png", 4)
    assert len(grid) == 4 and at(grid.animation(range(1, 3)).at(0.1).read(), 0, 0) == BLUE
    first = solid(RED)
    second = solid(RED)
    second[0, 0] = GREEN
    Image.fromarray(first).save(
        tmp_path / "a.gif", save_all=True, append_images=[Image.fromarray(second)], duration=[250, 0]
    )
    film = r.load_sheet(tmp_path / "a.gif").animation()
    assert np.array_equal(film.at(0.3).read(), second) and film.duration == pytest.approx(0.35)


@pytest.mark.parametrize(
    ("frames", "meta", "message"),
    [
        ({"a": entry(15)}, {}, "frame 'a': 4x4 at .15, 0. is not inside"),
        ({"a": entry(0)}, {"image": "gone.png"}, "s.json: .*gone.png"),
        ({"a": entry(0, sourceSize={"w": 10**6, "h": 9})}, {}, "too large"),
        ({"a": entry(0)}, {"frameTags": [{"name": "t", "from": 1, "to": 0}]}, "tag 't': to must be"),
        ([], {}, "no frames"),
    ],
)
def test_bad_sheets(sheet, frames, meta, message):
    with pytest.raises(rn.AssetError, match=message):
        sheet(frames, meta)


def test_slices_give_pivots_and_tags_may_share_a_name(sheet):
    key = {"frame": 1, "bounds": {"x": 1, "y": 0, "w": 2, "h": 4}, "pivot": {"x": 1, "y": 4}}
    meta = {
        "slices": [{"name": "body", "keys": [key]}],
        "frameTags": [{"name": "a", "from": n, "to": n} for n in (0, 1)],
    }
    loaded = sheet([entry(0), entry(4)], meta)
    assert (loaded.pivots, loaded.slices, loaded.tags) == ({"1": (0.5, 1)}, {"body": [(1, (1, 0, 2, 4))]}, ["a", "a 2"])


def test_a_hash_whose_keys_were_sorted_keeps_its_frames_in_order(sheet):
    names = [f"hero2 {number}.aseprite" for number in range(12)]
    assert list(sheet({name: entry(0) for name in sorted(names)}).names) == names
    assert list(sheet({"walk 1": entry(0), "idle 0": entry(4)}).names) == ["walk 1", "idle 0"]
