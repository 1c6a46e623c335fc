from pathlib import Path

import font_source_sans_pro
import numpy as np
import pytest
from font_support import drawn
from PIL import Image, ImageDraw, ImageFont
from support import CLEAR, RED, WHITE, at, covered, save, solid

import renderer as rn

FILE = Path(font_source_sans_pro.__file__).parent / "files/SourceSansPro-Regular.ttf"


@pytest.mark.parametrize("letter", ["g", "Å", "ř", "ő", "ç"])
def test_a_glyph_is_exactly_pillows(r, letter):
    expected = Image.new("L", r.size)
    ImageDraw.Draw(expected).text(
        (5, 3), letter, font=ImageFont.truetype(FILE, 30, layout_engine=ImageFont.Layout.BASIC), fill=255
    )
    font = r.load_font(size=30)
    assert np.array_equal(drawn(r, letter, (5, 3), font=font)[..., 3], expected)
    assert not np.array_equal(drawn(r, "\u65e5", (5, 3), font=font)[..., 3], expected)  # which the font lacks


def test_kerning_and_text_as_people_type_it(r):
    font = r.load_font(size=40)
    assert font.measure("To")[0] < font.measure("T")[0] + font.measure("o")[0] - 1
    assert np.array_equal(drawn(r, "\ufeffe\u0301\r\nb"), drawn(r, "é\nb"))
    assert not drawn(r, "").any() and font.measure("") == (0, font.line_height)


def test_wrapping_and_measuring(blocks):
    assert blocks.lines("ab c  abc-ab abcabcabc\n\na", wrap=20) == ["ab c", "abc-", "ab", "abcab", "cabc", "", "a"]
    assert blocks.lines("ab -cc", wrap=16) == ["ab", "-cc"]
    assert blocks.measure("ab\nabc", line_spacing=1.5) == (12, 15)


def test_alignment_anchor_scale_and_angle(r, blocks):
    assert [covered(drawn(r, "ab", font=blocks, wrap=20, align=align))[0] for align in ("left", "center", "right")] == [
        0,
        6,
        12,
    ]
    pixels = drawn(r, "a\nabc", (30, 30), font=blocks, anchor=(0.5, 1), align="right", scale=2, color="red")
    assert (covered(pixels), at(pixels, 34, 6), at(pixels, 33, 6)) == ((18, 6, 24, 24), RED, CLEAR)
    assert covered(drawn(r, "abc", (30, 10), font=blocks, angle=90)) == (24, 10, 6, 12)


def test_glyphs_sort_and_batch_with_sprites_and_shapes(r, blocks):
    with r.frame() as f:
        f.text("abc", (0, 0), font=blocks, depth=1)
        f.sprite(r.load_image(solid(RED)), (0, 0), depth=2)
        f.circle((30, 30), 5)
        f.screen.text("x", (40, 0))
    assert (at(r, 0, 0), at(r, 4, 0), r.stats.draws) == (RED, WHITE, 1)


@pytest.mark.parametrize("xml", [False, True])
def test_bmfonts(r, write, tmp_path, xml):
    save(solid(WHITE, 8), tmp_path / "my page.png")
    lines = [
        "common lineHeight=10", 'page id=0 file="my page.png"', "kerning first=65 second=65 amount=-1",
        "char id=65 x=0 y=0 width=3 height=5 xoffset=1 yoffset=2 xadvance=6 page=0",
    ]  # fmt: skip
    text = "<font>" + "".join(f"<{line}/>" for line in lines) + "</font>" if xml else "\r\n".join(lines)
    pixels = drawn(r, "AA", font=r.load_font(write("a.fnt", text)))
    assert np.flatnonzero(pixels[2, :, 3]).tolist() == [1, 2, 3, 6, 7, 8] and covered(pixels)[1::2] == (2, 5)


def test_bad_fonts_and_text(r, write):
    for path, message in (write("a.ttf", "nonsense"), "a.ttf: cannot read it as"), (write("a.fnt", "BMF\3"), "binary"):
        with pytest.raises(rn.AssetError, match=message):
            r.load_font(path)
    with pytest.raises(rn.ArgumentError, match="must be a string"):
        drawn(r, 5)
