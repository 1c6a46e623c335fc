"""The options of Aseprite's and TexturePacker's JSON that change what its numbers mean."""

import json

import numpy as np
import pytest
import shapely
from support import noise, save

import renderer as rn
from renderer.formats.sheets import json_sheets, tags_and_slices
from renderer.formats.sheets.pages import Pages
from renderer.formats.sheets.reading import read_sheet

PICTURE = noise(24)
ASEPRITE = {"app": "https://www.aseprite.org/"}


def box(*numbers):
    return dict(zip("xywh"[-len(numbers) :], numbers, strict=True))


@pytest.fixture
def read(write, tmp_path):
    """`frames` are pairs of a name and an entry, and are written as a hash."""
    save(PICTURE, tmp_path / "s.png")

    def read(frames, **meta):
        entries = ", ".join(f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in frames)
        path = write("s.json", f'{{"frames": {{{entries}}}, "meta": {json.dumps(meta)}}}')
        return read_sheet(path, Pages(None, normals=False, premultiplied=False))

    return read


def dots(names):
    return [(name, {"frame": box(x, 0, 1, 1)}) for x, name in enumerate(names)]


@pytest.mark.parametrize("padding", [1, 3])
@pytest.mark.parametrize("kept", [(2, 1, 4, 5), (0, 0, 8, 8)], ids=["trimmed", "whole"])
def test_inner_padding_is_taken_off(read, padding, kept):
    left, top, width, height = kept
    entry = {"frame": box(1, 2, width + 2 * padding, height + 2 * padding), "spriteSourceSize": box(*kept)}
    (frame,) = read([("a", entry | {"sourceSize": box(8, 8)})], **ASEPRITE).frames
    expected = np.zeros((8, 8, 4), np.uint8)
    expected[top:, left:][:height, :width] = PICTURE[2 + padding :, 1 + padding :][:height, :width]
    assert np.array_equal(frame.pixels, expected)


@pytest.mark.parametrize(
    ("more", "meta", "pivot"),
    [
        ({"trimmed": False, "pivot": {"x": 0.5, "y": 1}}, {}, (0.5, 1)),
        ({"trimmed": False}, {}, (-5, -0.5)),
        ({"trimmed": True}, ASEPRITE, None),
    ],
    ids=["crop, keep position", "with no pivot", "split grid"],
)
def test_a_cropped_frame_is_whole_in_itself(read, more, meta, pivot):
    entry = {"frame": box(0, 0, 4, 6), "spriteSourceSize": box(20, 3, 4, 6), "sourceSize": box(4, 6)} | more
    (frame,) = read([("a", entry)], **meta).frames
    assert np.array_equal(frame.pixels, PICTURE[:6, :4]) and frame.pivot == pivot


def test_texturepackers_nine_slices(read):
    whole = {"frame": box(0, 0, 10, 12)}
    for_pixi = whole | {"borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}}
    for_phaser = whole | {"scale9Borders": box(1, 2, 6, 6)}
    assert read([("a", for_pixi), ("b", for_phaser), ("c", whole)]).borders == {"a": (1, 2, 3, 4), "b": (1, 2, 3, 4)}


def test_frames_that_share_a_name_are_all_kept_in_order(read):
    names = ["1", "0", "1", "spin", "spin"]
    frames = read(dots(names)).frames
    assert [frame.name for frame in frames] == names
    assert np.array_equal(np.hstack([frame.pixels for frame in frames]), PICTURE[:1, :5])


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_polygon_keeps_only_what_its_triangles_cover(read, rotated, seed):
    points = np.random.default_rng(seed).uniform(0, 24, (9, 2))
    triangles = [[0, 1, 2], [2, 1, 3], [4, 5, 6], [7, 7, 8]]
    size = (18, 20) if rotated else (20, 18)
    entry = {"frame": box(2, 3, *size), "rotated": rotated, "verticesUV": points.tolist(), "triangles": triangles}
    (frame,) = read([("a", entry)]).frames
    y, x = np.indices((24, 24)) + 0.5
    inside = np.any([shapely.contains_xy(shapely.Polygon(points[each]), x, y) for each in triangles[:3]], axis=0)
    assert np.array_equal(frame.pixels, np.rot90((PICTURE * inside[..., None])[3:21, 2:22], rotated))


def test_triangles_leave_no_gap_along_an_edge_through_pixel_centres(read):
    entry = {"frame": box(0, 0, 8, 8), "verticesUV": [[0, 0], [8, 0], [8, 8], [0, 8]]}
    assert np.array_equal(
        read([("a", entry | {"triangles": [[0, 1, 2], [0, 2, 3]]})]).frames[0].pixels, PICTURE[:8, :8]
    )
    for triangles, message in ([[0, 1, 4]], "refer to its 4 verticesUV"), ([0, 1, 2], "be a list of lists of 3"):
        with pytest.raises(rn.AssetError, match=f"frame 'a': triangles must {message}"):
            read([("a", entry | {"triangles": triangles})])


def usual(start, numbers):
    return [f"{start} {number}.aseprite" for number in numbers]


TAGS = {"sit": (0, 2), "leap": (3, 5)}
EXPORTS = {
    "whole": (usual("cat", range(6)), TAGS, {"sit": [0, 1, 2], "leap": [3, 4, 5]}),
    "cut short": (usual("cat", range(2)), TAGS, {"sit": [0, 1]}),
    "empty frames": (usual("cat", [0, 2, 3, 5]), TAGS, {"sit": [0, 1], "leap": [2, 3]}),
    "empty first frame": (usual("cat", range(1, 6)), TAGS, {"sit": [0, 1], "leap": [2, 3, 4]}),
    "empty tag": (usual("cat", [3, 4, 5]), TAGS, {"leap": [0, 1, 2]}),
    "untagged end": (usual("cat", [0, 2, 3, 4, 5, 6, 7]), TAGS, {"sit": [0, 1], "leap": [2, 3, 4]}),
    "counted from 1": (usual("cat", range(1, 7)), TAGS, {"sit": [0, 1, 2], "leap": [3, 4, 5]}),
    "from 1, with gaps": (["01", "03", "04", "06"], TAGS, {"sit": [0, 1], "leap": [2, 3]}),
    "one tag": (usual("cat #leap", range(3)), TAGS, {"leap": [0, 1, 2]}),
    "one tag, with a gap": (usual("cat #leap", [0, 2]), TAGS | {"land": (5, 5)}, {"leap": [0, 1], "land": [1]}),
    "one frame": (["cat #hit2.aseprite"], TAGS | {"hit2": (6, 6)}, {"hit2": [0]}),
    "split tags": (["sit_0", "sit_2", "leap_0", "leap_1"], TAGS, {"sit": [0, 1], "leap": [2, 3]}),
    "tag and frame": (["sit 0", "leap 3", "leap 5"], TAGS | {"land": (5, 5)}, {"sit": [0], "leap": [1, 2], "land": [2]}),
    "only tags": (["sit", "sit", "leap", "leap", "leap"], TAGS, {"sit": [0, 1], "leap": [2, 3, 4]}),
    "named as a tag": (usual("leap", range(6)), TAGS, {"sit": [0, 1, 2], "leap": [3, 4, 5]}),
    "numbered tags": (["hit2 0", "hit2 1", "hit1 0"], {"hit2": (0, 1), "hit1": (2, 2)}, {"hit2": [0, 1], "hit1": [2]}),
    "a tag and its double": (["hit", "hit2"], {"hit": (0, 0), "hit2": (1, 1)}, {"hit": [0], "hit2": [1]}),
    "layers": (usual("cat (A)", [0, 3]) + usual("cat (B)", range(6)), TAGS, {"sit": [0], "leap": [1]}),
    "two documents": (["a-go 0", "a-go 1", "b-go 0"], {"a-go": (0, 1), "b-go": (0, 0)}, {"a-go": [0, 1], "b-go": [2]}),
    "tags that are numbers": (usual("cat", range(4)), {"2": (0, 1), "1": (2, 3)}, {"2": [0, 1], "1": [2, 3]}),
    "numbers, with a gap": (usual("cat", [0, 1, 3]), {"3": (0, 1), "1": (2, 3)}, {"3": [0, 1], "1": [2]}),
    "one tag that is a number": (["cat #7.aseprite"], {"6": (0, 0), "7": (1, 1)}, {"7": [0]}),
    "tags named as frames": (usual("hit", range(4)), {"hit 1": (0, 2), "hit 2": (3, 3)}, {"hit 1": [0, 1, 2], "hit 2": [3]}),
    "a title with digits": ([f"cat2{n}" for n in range(12)], {"sit": (0, 10), "leap": (11, 11)}, {"sit": [*range(11)], "leap": [11]}),
    "numbered tags, backwards": (["2_0", "2_1", "1_0"], {"2": (0, 1), "1": (2, 2)}, {"2": [0, 1], "1": [2]}),
    "a tag named as a layer": (["a 1 0", "a 1 1", "a 2 0", "a 2 1"], {"2": (0, 1)}, {"2": [0, 1]}),
    "a number, and a gap": (["cat_0", "cat_2", "cat_3"], {"2": (0, 1)}, {"2": [0]}),
    "the tag comes last": (["0_hit1", "1_hit1", "2_hit3"], {"hit1": (0, 1), "hit3": (2, 2)}, {"hit1": [0, 1], "hit3": [2]}),
    "durations": (["cat 100", "cat 250"], {"sit": (0, 1)}, {"sit": [0, 1]}),
}  # fmt: skip


@pytest.mark.parametrize("case", EXPORTS)
def test_tags_count_the_frames_of_the_document(read, case):
    names, tags, expected = EXPORTS[case]
    listed = [{"name": name, "from": first, "to": last} for name, (first, last) in tags.items()]
    sheet = read(dots(names), frameTags=listed, **ASEPRITE)
    assert [frame.name for frame in sheet.frames] == names
    assert {name: list(tag.frames) for name, tag in sheet.tags.items()} == expected


@pytest.mark.parametrize(
    "form", ["{tag}", "cat #{tag}.aseprite", "cat_{tag}", "{frame}_{tag}", "{tag}{step}", "{tag}_{step}", "cat {frame}"]
)
@pytest.mark.parametrize("tags", [["0", "1"], ["1", "3"], ["1", "11"], ["01", "04"], ["0", "45", "90"]], ids=" ".join)
def test_a_whole_export_keeps_its_order_and_its_tags_when_those_are_numbers(read, form, tags):
    length = 3 if "{step}" in form or "{frame}" in form else 1
    steps = [(tag, step) for tag in tags for step in range(length)]
    names = [form.format(tag=tag, step=step, frame=frame) for frame, (tag, step) in enumerate(steps)]
    expected = {tag: [number * length + step for step in range(length)] for number, tag in enumerate(tags)}
    listed = [{"name": tag, "from": frames[0], "to": frames[-1]} for tag, frames in expected.items()]
    sheet = read(dots(names), frameTags=listed, **ASEPRITE)
    assert [frame.name for frame in sheet.frames] == names
    assert {name: list(tag.frames) for name, tag in sheet.tags.items()} == expected


@pytest.mark.parametrize("tags", [[], ["sit"], ["hit1", "hit2"], ["2"], ["1", "2"]])
@pytest.mark.parametrize("form", ["cat (Layer {})", "Layer {}"])
def test_numbered_layers_come_in_the_order_of_their_numbers(read, form, tags):
    first, second = (usual(form.format(number), range(2)) for number in (1, 2))
    sheet = read(dots(second + first), frameTags=[{"name": name, "from": 0, "to": 1} for name in tags], **ASEPRITE)
    assert [frame.name for frame in sheet.frames] == first + second


def test_slices_count_them_too(read):
    keys = [{"frame": n, "bounds": box(n, 0, 5, 6), "center": box(1, 2, 1, 1), "pivot": {"x": 0}} for n in (0, 3)]
    slices = [{"name": "a", "keys": keys}, {"name": "a", "keys": []}]
    sheet = read(dots(usual("cat", [0, 2, 4])), slices=slices)
    assert [frame.pivot for frame in sheet.frames] == [(0, 0), (0, 0), (3, 0)] and sheet.borders == {
        "a 2": (1, 2, 3, 3)
    }
    assert sheet.slices == {"a 2": [(0, (0, 0, 5, 6)), (2, (3, 0, 5, 6))], "a": []}


def test_an_export_with_tags_and_no_frames_is_refused(read):
    with pytest.raises(rn.AssetError, match="there are no frames"):
        read([], frameTags=[{"name": "idle", "from": 0, "to": 0}], **ASEPRITE)


def test_a_picture_that_was_renamed_along_with_its_sheet(read, tmp_path):
    assert np.array_equal(read(dots("a"), image="out/untitled.webp").frames[0].pixels, PICTURE[:1, :1])
    save(PICTURE[1:], tmp_path / "untitled.png")  # the one that is named comes first
    assert np.array_equal(read(dots("a"), image="untitled.png").frames[0].pixels, PICTURE[1:2, :1])


def test_limits(read, monkeypatch):
    monkeypatch.setattr(json_sheets, "MAX_TRIANGLE_ROWS", 7)
    monkeypatch.setattr(tags_and_slices, "MAX_TAGGED_FRAMES", 1)
    with pytest.raises(rn.AssetError, match="8 rows of triangles take the file past its limit"):
        read([("a", {"frame": box(0, 0, 8, 8), "verticesUV": [[0, 0], [8, 0], [8, 8]], "triangles": [[0, 1, 2]]})])
    with pytest.raises(rn.AssetError, match="its tags have more frames than the limit"):
        read(dots("ab"), frameTags=[{"name": "a", "from": 0, "to": 1}])
