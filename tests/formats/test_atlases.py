"""The atlases of libGDX, Spine and Sparrow. Each is packed here with Pillow, as its own tools pack it."""

from xml.etree import ElementTree

import aseprite_support as ase
import numpy as np
import pytest
from PIL import Image
from support import BLUE, CORPUS, GREEN, RED, WHITE, at, load, needs_corpus, noise, save, solid

import renderer as rn
from renderer.formats.images import premultiply
from renderer.formats.sheets import libgdx

REAL = CORPUS / "open/atlases"
SPRITE = noise(3, 5)
STRIP = np.hstack([solid(RED), solid(GREEN), solid(BLUE)])
PAGE = "\npack.png\nsize: 12,4\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n"


def old_region(name, x, index=-1):
    return f"{name}\n  rotate: false\n  xy: {x}, 0\n  size: 4, 4\n  orig: 4, 4\n  offset: 0, 0\n  index: {index}\n"


def colors(frames):
    return [at(frame.read(), 0, 0) for frame in frames]


def pack_turned(path, anticlockwise):
    page = Image.new("RGBA", (9, 9), RED)
    page.paste(Image.fromarray(SPRITE).rotate(anticlockwise, expand=True), (2, 1))
    page.save(path)


def untrimmed(left, top):
    whole = Image.new("RGBA", (7, 9))
    whole.paste(Image.fromarray(SPRITE), (left, top))
    return np.asarray(whole)


@pytest.fixture
def atlas(r, write, tmp_path):
    save(STRIP, tmp_path / "pack.png")
    return lambda text, name="pack.atlas", **options: r.load_sheet(write(name, text), **options)


@pytest.mark.parametrize(("rotate", "degrees"), [("false", 0), ("true", 90), ("90", 90), ("180", 180), ("270", 270)])
@pytest.mark.parametrize(
    "fields", ["  xy: 2, 1\n  size: 3, 5\n  orig: 7, 9\n  offset: 1, 3\n", "bounds:2,1,3,5\noffsets:1,3,7,9\n"]
)
def test_libgdx_regions_are_turned_back_and_untrimmed(atlas, tmp_path, rotate, degrees, fields):
    pack_turned(tmp_path / "pack.png", degrees)
    sheet = atlas(f"pack.png\nsize:9,9\nparts/left arm\n{fields}rotate:{rotate}\n")
    assert np.array_equal(sheet["parts/left arm"].read(), untrimmed(1, 1))


def test_libgdx_pages_indices_and_splits(atlas, tmp_path):
    save(STRIP[:, ::-1], tmp_path / "pack2.png")
    text = PAGE + old_region("walk", 0, 10) + old_region("button", 0) + "  split: 1, 2, 0, 1\n  pad: 0, 0, 0, 0\n"
    text += old_region("walk", 4, 2) + "\npack2.png\nscale:0.5\nwalk\nbounds:0,0,4,4\nindex:1\n"
    sheet = atlas(text)
    assert sheet.names == ["walk_1", "walk_2", "walk_10", "button"] and sheet.tags == ["walk"]
    assert colors(sheet.animation("walk").frames) == [BLUE, GREEN, RED] and sheet["walk"] is sheet["walk_1"]
    assert sheet.borders == {"button": (1, 0, 2, 1)}


def test_premultiplied_pages_are_not_darkened_again(atlas, tmp_path):
    glow = solid((100, 60, 0, 80))  # brighter than its alpha, as added light is
    save(glow, tmp_path / "pack.png")
    text = "pack.png\nscale:0.5\n{}glow\nbounds:0,0,4,4\n"
    assert np.array_equal(atlas(text.format("pma:true\n"))[0].read(), glow)
    assert np.array_equal(atlas(text.format(""), premultiplied=True)[0].read(), glow)
    plain = atlas(text.format("pma:false\n"))
    assert colors(plain) == [(31, 19, 0, 80)] and plain.scale == 0.5


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n"),
        lambda text: text.replace("\n\n", "\n").replace(" ", "").strip(),
        lambda text: "version: 2\n" + text.replace("pack.png", "C:\\art\\pack.png"),
    ],
    ids=["windows", "old mac", "blank lines", "no blanks", "a header and a path"],
)
def test_an_atlas_as_editors_leave_it(atlas, change):
    sheet = atlas(change(PAGE + old_region("é", 4) + PAGE + old_region("b", 8)), "pack.atlas.txt")
    assert sheet.names == ["é", "b"] and colors(sheet) == [GREEN, BLUE]


@pytest.mark.parametrize("endings", [("", "2"), ("", "_2"), ("-0", "-1")])
def test_pages_that_were_renamed_along_with_the_atlas(atlas, tmp_path, endings):
    text = ""
    for ending, color in zip(endings, (GREEN, BLUE), strict=True):
        save(solid(color), tmp_path / f"coins{ending}.png")
        text += PAGE.replace("pack", f"untitled{ending}") + old_region("a", 0)
    assert colors(atlas(text, "coins.atlas")) == [GREEN, BLUE]
    (tmp_path / f"coins{endings[1]}.png").unlink()
    with pytest.raises(rn.AssetError, match=f"untitled{endings[1]}.png: cannot read it"):
        atlas(text, "coins.atlas")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", " the file is empty"),
        (old_region("a", 0), "1: expected the name of a picture"),
        (PAGE + old_region("a", 9), r"7: region 'a': 4x4 at \(9, 0\) is not inside"),
        (PAGE + old_region("a", -1), "7: region 'a': xy must be 2 whole numbers from 0"),
        (PAGE + "a\n  size: 4, 4\n", "7: region 'a': 'bounds' is missing"),
        (PAGE + "a\nbounds:0,0,4\n", "7: region 'a': bounds must be 4 whole"),
        (PAGE + "a\nbounds:0,0,4,4\nrotate:45\n", "7: region 'a': rotate must be"),
        (PAGE + "a\nbounds:0,0,4,4\nbounds:4,0,4,4\n", "9: 'a' has bounds twice"),
        ((PAGE + old_region("é", 0)).encode("latin-1"), "7: this is not UTF-8"),
        (PAGE.encode("utf-16"), "1: this is not UTF-8"),
    ],
    ids=range(10),
)
def test_bad_atlases(atlas, text, message):
    with pytest.raises(rn.AssetError, match=f"pack.atlas:{message}"):
        atlas(text)


def test_an_atlas_has_a_limit_on_lines(atlas, monkeypatch):
    monkeypatch.setattr(libgdx, "MAX_ATLAS_LINES", 5)
    with pytest.raises(rn.AssetError, match="more lines than the limit"):
        atlas(PAGE)


def sparrow(*entries, picture="pack.png"):
    return (
        f'<TextureAtlas imagePath="{picture}">\n'
        + "".join(f"<SubTexture {each}/>\n" for each in entries)
        + "</TextureAtlas>"
    )


@pytest.mark.parametrize(
    ("degrees", "packed"), [(0, 'width="3" height="5.0"'), (-90, 'width="5" height="3" rotated="true"')]
)
@pytest.mark.parametrize("left", [2, -1])
def test_sparrow_frames_are_turned_back_and_untrimmed(atlas, tmp_path, degrees, packed, left):
    pack_turned(tmp_path / "pack.png", degrees)
    entry = f'name="a" x="2" y="1" {packed} frameX="{-left}" frameY="-3" frameWidth="7" frameHeight="9"'
    assert np.array_equal(atlas(sparrow(entry), "a.xml")["a"].read(), untrimmed(left, 3))


def test_sparrow_animations_pivots_and_blank_frames(atlas):
    square = 'y="0" width="4" height="4"'
    entries = [f'name="walk_{number}.png" x="{x}" {square}' for number, x in [(10, 0), (9, 4)]]
    entries += [f'name="hit 20000" x="8" {square} pivotX="1" pivotY="4"', f'name="hit 20001" x="0" {square}']
    entries += ['name="blank" x="0" y="0" width="0" height="0"']
    sheet = atlas(sparrow(*entries, picture="sprites.png"), "pack.xml")  # Kenney's name a picture that is not there
    assert sheet.tags == ["walk", "hit 2"] and colors(sheet.animation("walk").frames) == [GREEN, RED]
    assert sheet.pivots == {"hit 20000": (0.25, 1), "hit 20001": (0.25, 1)} and not sheet["blank"].read().any()
    with pytest.raises(rn.AssetError, match="a.xml:2: frame 'a': 'width' is missing"):
        atlas(sparrow('name="a" x="0" y="0"'), "a.xml")


def test_a_blank_frame_may_have_any_offset(atlas):
    entry = 'name="a" x="0" y="0" width="0" height="0" frameX="-107374181" frameY="107374181"'
    assert atlas(sparrow(f'{entry} frameWidth="7" frameHeight="9"'), "a.xml")["a"].size == (7, 9)


def test_frames_may_be_numbered_in_brackets(atlas):
    names = "Run (10).png", "Run (2).png", "Hit2(1)"
    entries = [f'name="{name}" x="{4 * n}" y="0" width="4" height="4"' for n, name in enumerate(names)]
    sheet = atlas(sparrow(*entries), "a.xml")
    assert sheet.tags == ["Run", "Hit2"] and colors(sheet.animation("Run").frames) == [GREEN, RED]


def test_a_script_loads_each_kind(r, write, tmp_path):
    save(STRIP, tmp_path / "pack.png")
    write("a.atlas", PAGE + old_region("a", 0))
    write("b.xml", sparrow('name="a" x="4" y="0" width="4" height="4"').encode("utf-16"))
    write("c.aseprite", ase.still(solid(RED), solid(BLUE), more=[ase.tags(("glow", 1, 1, 0, 0))]))
    lines = ("size 64 48", "load a.atlas", "load b.xml", "load c.aseprite")
    lines += "place b.xml 8 0", "place c.aseprite 16 0", "bindAnim c.aseprite glow"
    with rn.Renderer((64, 48), ctx=r.ctx, reload=True) as live:
        scene = rn.Scene(live, write("a.scene", "\n".join(lines)))

        def shown():
            live._reloader.catch_up(at_once=True)
            rn.simulate(scene, live, seconds=0.05)
            return {RED, GREEN, BLUE, WHITE} & set(map(tuple, live.read().reshape(-1, 4).tolist()))

        assert shown() == {RED, GREEN, BLUE}
        save(solid(WHITE, 40), tmp_path / "pack.png")
        assert shown() == {WHITE, BLUE}


@needs_corpus
def test_a_real_sparrow_atlas(r):
    sheet = r.load_sheet(REAL / "atlas.xml")
    picture = Image.fromarray(load(REAL / "atlas.png"))
    for frame, entry in zip(
        sheet.animation("walk").frames, ElementTree.parse(REAL / "atlas.xml").getroot(), strict=True
    ):
        x, y, left, top, width, height = (
            int(entry.get(key)) for key in ("x", "y", "frameX", "frameY", "width", "height")
        )
        whole = Image.new("RGBA", (87, 151))
        whole.paste(picture.crop((x, y, x + width, y + height)), (-left, -top))
        assert np.array_equal(frame.read(), premultiply(np.asarray(whole)))


@needs_corpus
def test_real_libgdx_atlases(r):
    assert [frame.size for frame in r.load_sheet(REAL / "test-me.pack")] == [(300, 300), (256, 256), (256, 256)]
    # Three of its five frames are turned. Upright, the figure stands on the same spot in each.
    feet = [frame.read()[-24:, :, 3] > 127 for frame in r.load_sheet(REAL / "libgdx-packed.atlas")]
    assert all((each & feet[0]).sum() > 0.8 * (each | feet[0]).sum() for each in feet)
