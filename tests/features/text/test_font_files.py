"""BMFonts in every form, distance fields, reloading, and the fonts that are not read."""

import numpy as np
import pytest
from font_support import bmfont, box_font, drawn, field_page
from support import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, at, covered, save, solid

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.gpu.device import Device

A = (65, 0, 0, 3, 5, 1, 2, 6, 0, 15)
B_ON_PAGE_1 = (66, 0, 0, 2, 2, -1, 0, 4, 1, 15)
WHOLE_FIELD = (65, 0, 0, 16, 16, 0, 0, 16, 0, 15)


def page_of(color):
    """A page with no clear pixel would be taken for white on black."""
    pixels = solid(color, 8)
    pixels[7, 7] = CLEAR
    return pixels


@pytest.mark.parametrize("form", ["text", "xml", "json", "binary"])
def test_every_form_gives_the_same_font(r, write, tmp_path, form):
    save(page_of(RED), tmp_path / "é 0.png")
    save(page_of(BLUE), tmp_path / "é 1.png")
    data = bmfont(form, [(-1, *A[1:]), A, B_ON_PAGE_1], pages=["é 0.png", "é 1.png"], kernings=[(65, 66, -1)])
    expected = np.zeros((48, 64, 4), np.uint8)
    expected[12:17, 1:4] = RED
    expected[10:12, 4:6] = BLUE
    assert np.array_equal(drawn(r, "\nAB", font=r.load_font(write("a.fnt", data))), expected)


def test_fractions_go_to_the_nearest_pixel(r, write, tmp_path):
    save(page_of(RED), tmp_path / "page.png")
    font = r.load_font(write("a.fnt", bmfont("text", [(65, 0, 0, 3, 5, 1.125, 2.75, 6.5, 0, 15)], lineHeight=9.8)))
    assert (covered(drawn(r, "A", font=font, scale=2)), font.line_height) == ((2, 6, 6, 10), 10)


@pytest.mark.parametrize(("form", "packed"), [("binary", 1), ("text", 1), ("text", 0)])
def test_a_packed_channel_may_hold_a_glyph_over_its_outline(r, write, tmp_path, form, packed):
    page = np.zeros((1, 3, 4), np.uint8)
    page[0, :, 0] = 255, 128, 64
    page[0, :, 1] = 0, 255, 0
    save(page, tmp_path / "page.png")
    chars = [(65, 0, 0, 3, 1, 0, 0, 3, 0, 4), (66, 0, 0, 3, 1, 0, 0, 3, 0, 2)]
    pixels = drawn(r, "AB", font=r.load_font(write("a.fnt", bmfont(form, chars, packed=packed, alphaChnl=2))))
    assert [at(pixels, x, 0) for x in range(6)] == [WHITE, (1, 1, 1, 255), (0, 0, 0, 128), CLEAR, WHITE, CLEAR]


@pytest.mark.parametrize(("alpha", "packed"), [(0, 0), (255, 0), (255, 1)])
def test_a_page_whose_alpha_is_unused_is_white_on_black(r, write, tmp_path, alpha, packed):
    save(solid((51, 51, 51, alpha), 8), tmp_path / "page.png")
    font = r.load_font(write("a.fnt", bmfont("text", [A], packed=packed)))  # its glyph names no channel
    assert at(drawn(r, "A", font=font), 1, 2) == (255, 255, 255, 51)


@pytest.mark.parametrize(
    ("named", "found"),
    [
        (["C:\\art\\old.png"], ["old.png"]),
        (["old_0.png"], ["title.png"]),
        (["old.tga"], ["title.png"]),
        (["old_0.png", "old_1.png"], ["title_0.png", "title_1.png"]),
    ],
)
def test_pictures_that_were_moved_or_renamed_with_the_font(r, write, tmp_path, named, found):
    path = write("title.fnt", bmfont("text", [A, B_ON_PAGE_1][: len(named)], pages=named))
    with pytest.raises(rn.AssetError, match=r"title.fnt:3: page: .*old.*cannot read it"):
        r.load_font(path)
    for name, color in zip(found, (RED, BLUE), strict=False):
        save(page_of(color), tmp_path / name)
    pixels = drawn(r, "AB", font=r.load_font(path))
    assert (at(pixels, 1, 2), at(pixels, 5, 0)) == (RED, BLUE if len(named) == 2 else CLEAR)


def test_a_font_can_be_handed_its_pictures(r, write):
    atlas = r.load_image(np.hstack([page_of(RED), page_of(GREEN)]))
    path = write("a.fnt", bmfont("text", [A]))
    for image in atlas.region((8, 0), (8, 8)), page_of(GREEN):
        assert at(drawn(r, "A", font=r.load_font(path, image=image)), 1, 2) == GREEN
    two_pages = write("b.fnt", bmfont("text", [A, B_ON_PAGE_1], pages=["x.png", "y.png"]))
    assert at(drawn(r, "AB", font=r.load_font(two_pages, image=atlas.split(8))), 5, 0) == GREEN
    packed = write("c.fnt", bmfont("text", [(*A[:-1], 4)], packed=1))
    for font, message in (two_pages, "has 2 page"), (packed, "file or its array"), (None, "not a BMFont"):
        with pytest.raises(rn.ArgumentError, match=message):
            r.load_font(font, image=atlas)


@pytest.fixture
def field_font(r, write, tmp_path):
    def load(kind, page=None, char=WHOLE_FIELD):
        save(field_page(kind) if page is None else page, tmp_path / "page.png")
        return r.load_font(write("field.fnt", bmfont("xml", [char], field=(kind, 4), lineHeight=16)))

    return load


def coverage_of_disc(middle, radius):
    y, x = np.indices((48, 64)) + 0.5
    return (radius + 0.5 - np.hypot(x - middle[0], y - middle[1])).clip(0, 1)


@pytest.mark.parametrize(("scale", "angle"), [(1, 0), (4, 0), (3, 33), (0.4, 0)])
@pytest.mark.parametrize("channels", ["alpha", "grey"])
def test_a_distance_field_has_an_edge_of_one_pixel_at_any_scale(r, field_font, scale, angle, channels):
    page = field_page("sdf")
    font = field_font("sdf", page if channels == "alpha" else page[..., 3])
    pixels = drawn(r, "A", (32, 24), font=font, anchor=0.5, scale=scale, angle=angle, color="red")
    assert np.abs(pixels[..., 3] / 255 - coverage_of_disc((32, 24), 5 * scale)).max() < 0.2
    assert at(pixels, 32, 24) == RED


def test_three_channels_keep_corners_sharp_and_fractions_are_kept(r, field_font):
    font = field_font("msdf", char=(65, 0, 0, 16, 16, 0.25, -4, 8.5, 0, 15))
    expected = np.zeros((48, 64))
    expected[:32, 1:33] = expected[:32, 35:] = 255
    for text in "AA", ["AA"]:
        assert np.abs(drawn(r, text, (-16, 0), font=font, scale=4)[..., 3] - expected).max() < 12


def test_a_fields_outline_may_be_wider_than_its_range(r, field_font):
    pixels = drawn(r, "A", (32, 24), font=field_font("sdf"), anchor=0.5, scale=2, outline=6)
    assert np.abs(pixels[..., 3] / 255 - coverage_of_disc((32, 24), 22)).max() < 0.35
    assert (at(pixels, 40, 24), at(pixels, 44, 24)) == (WHITE, BLACK)


def test_a_field_works_with_all_else(r, field_font, monkeypatch):
    font = field_font("msdf")
    flash = r.load_material("flash")
    flash["color"] = "red"
    flash["amount"] = 1
    sprite = r.load_image(solid(GREEN), smooth=True, normals=solid((255, 128, 128, 255)))
    with r.frame() as f:
        f.text("A", (0, 0), font=font, scale=2)
        f.sprite(sprite, (40, 0))
        f.circle((50, 20), 3, color="blue")
    assert [at(r, *point) for point in ((9, 9), (6, 9), (41, 1), (50, 20))] == [WHITE, CLEAR, GREEN, BLUE]
    assert r.stats.draws == 1 and [len(r.pick((x, 9))) for x in (9, 6)] == [1, 0]

    r.warm_up(lighting="all")
    monkeypatch.setattr(Device, "link", lambda *_: pytest.fail("a shader was linked"))
    with r.frame() as f:
        f.text("A", (0, 0), font=font, scale=2)
        f.text("A", (32, 0), font=font, scale=2, material=flash)
        f.lighting("yellow")
    assert [at(r, x, 9) for x in (9, 6, 41, 38)] == [(255, 255, 0, 255), CLEAR, RED, CLEAR]


@pytest.fixture
def reloading(r):
    with rn.Renderer(r.size, ctx=r.ctx, reload=True) as renderer:
        yield renderer


def test_saved_fonts_are_reloaded_wherever_they_are_used(reloading, write, tmp_path):
    r = reloading
    page = save(page_of(RED), tmp_path / "page.png")
    path = write("a.fnt", bmfont("text", [A]))
    font = r.load_font(path)
    handed = r.load_font(path, image=r.load_image(page).region((0, 0), (8, 8)))
    grid = r.load_grid_font(page, 8, "A")
    other = r.load_grid_font(solid(WHITE, 8), 8, "x", fallback=font)
    uses = [("A", font), ("A", handed), ("A", grid), ("A", other), ([rn.Span("A", font=font)], other)]
    assert [at(drawn(r, text, font=each), 1, 2) for text, each in uses] == [RED] * 5
    save(page_of(BLUE), page)
    reload_now(r)
    assert [at(drawn(r, text, font=each), 1, 2) for text, each in uses] == [BLUE] * 5
    path.write_bytes(b"BMF")
    reload_now(r)
    assert "cut short" in r.reload_errors[0] and at(drawn(r, "A", font=font), 1, 2) == BLUE

    outline = r.load_font(write("a.ttf", box_font()), size=10)
    write("a.ttf", box_font(line_gap=4, color="layers"))
    reload_now(r)
    assert outline.line_height == 14


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.ttf", b"", "the file is empty"),
        ("a.woff2", b"wOF2\0\1\0\0", "a WOFF2 font.*convert it"),
        ("a.ttf", b"wOFF\0\1\0\0", "a WOFF font"),
        ("a.bdf", b"STARTFONT 2.1\n", "a BDF font.*FontForge"),
        ("a.fnt", b"\0\2\x10\x27\0\0Copyright", "a Windows bitmap font"),
        ("a.png", b"\x89PNG\r\n", "a picture.*load_grid_font"),
        ("a.spritefont", b'<?xml version="1.0"?>\n<XnaContent>', "SpriteFont.*load the .ttf"),
        ("a.xml", b'<TextureAtlas imagePath="a.png">', "load_sheet"),
        ("a.atlas", b"a.png\nsize: 4, 4", "an atlas.*load_sheet"),
        ("a.json", b'{"frames": {}}', "sprite sheet.*load_sheet"),
        ("a.zip", b"PK\3\4", "an archive"),
        ("a.ttf", b"\n<!DOCTYPE html>\n<html>", "a web page"),
        ("a.ttf", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.json", b'{"atlas": {}, "glyphs": []}', "msdf-atlas-gen"),
        ("a.fnt", "info face=a".encode("utf-16"), "save it as UTF-8"),
        ("a.fnt", b"BMF\2\1", "version 2 of binary BMFont"),
        ("a.fnt", bmfont("binary", [A])[:-9], "cut short"),
        ("a.fnt", bmfont("text", [A], field=("raster", 4)), "unsupported fieldType 'raster'"),
    ],
)
def test_a_file_that_is_not_read_is_named_for_what_it_is(r, write, name, data, message):
    with pytest.raises(rn.AssetError, match=f"{name}.*{message}"):
        r.load_font(write(name, data))
