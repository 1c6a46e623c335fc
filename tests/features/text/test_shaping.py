"""Text in any language: joined, marked, right to left, coloured, and from several fonts."""

import subprocess
import sys

import numpy as np
import pytest
from font_support import SQUARE, drawn, system_font
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont, features
from support import BLUE, GREEN, RED, WHITE, at, covered, noise, solid

import renderer as rn
from renderer.features.text.unicode_rules import bidi_levels

ARABIC = "السَّلَامُ عَلَيْكُمْ ورحمة الله (123) لا بأس!"
HEBREW_IN_ENGLISH = "He said שָׁלוֹם (עולם 12) abc 42, and went."
DEVANAGARI = "नमस्ते दुनिया, क्षत्रिय हिन्दी र्कि शृंखला"
ALEF, BET, GIMEL = "\u05d0\u05d1\u05d2"


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow's raqm layout needs Debian's libfribidi0")
@pytest.mark.parametrize(
    ("name", "size", "text"), [("DejaVu", 32, ARABIC), ("DejaVu", 32, HEBREW_IN_ENGLISH), ("Lohit", 16, DEVANAGARI)]
)
def test_it_agrees_with_raqm(make_renderer, name, size, text):
    """Raqm rounds each advance to a 64th of a pixel, which at other sizes moves a glyph now and then by one pixel."""
    r = make_renderer((700, 60))
    theirs = ImageFont.truetype(system_font(name), size, layout_engine=ImageFont.Layout.RAQM)
    expected = Image.new("L", r.size)
    ImageDraw.Draw(expected).text((10, 8), text, font=theirs, fill=255)
    font = r.load_font(system_font(name), size=size)
    assert np.abs(drawn(r, text, (10, 8), font=font)[..., 3] - np.array(expected, int)).max() <= 2
    assert font.measure(text)[0] == round(theirs.getlength(text))


def test_letters_join_across_colours_and_as_they_are_revealed(r):
    font = r.load_font(system_font("DejaVu"), size=20)
    whole = drawn(r, "مرحبا", font=font)[..., 3]
    assert np.array_equal(drawn(r, ["مر", rn.Span("ح", color="red"), "با"], font=font)[..., 3], whole)
    first_three = drawn(r, "مرحبا", font=font, reveal=3)[..., 3]
    left = round(font.layout("مرحبا").boxes[2, 0])
    assert np.array_equal(first_three[:, left + 2 :], whole[:, left + 2 :]) and not first_three[:, : left - 2].any()


def test_a_mark_sits_on_its_letter(r):
    font = r.load_font(size=36)
    letter = drawn(r, "\u043e", (8, 0), font=font)
    left, top, width, _ = covered(letter)
    x, y, mark_width, mark_height = covered(np.where(letter > 0, 0, drawn(r, "\u043e\u0301", (8, 0), font=font)))
    assert abs(x + mark_width / 2 - (left + width / 2)) < width / 4 and y + mark_height <= top


@pytest.mark.parametrize("invisible", ["\ufe0f", "\u200b", "\u200d", "\xad", "\ufeff", "\0", "\x1b", "\u2066", "\U000e0101", "\ud800", "\u3164"])  # fmt: skip
def test_invisible_characters_have_neither_ink_nor_width(r, blocks, invisible):
    for font in r.load_font(), blocks:
        assert np.array_equal(drawn(r, f"{invisible}ab{invisible} c", font=font), drawn(r, "ab c", font=font))


def test_latin_has_no_ligatures_even_when_it_is_shaped(r, boxes):
    for text in "fi", "fi\u200b":
        assert covered(drawn(r, text, font=boxes())) == (0, 1, 10, 7)


def test_plain_text_is_the_same_by_either_way(make_renderer):
    r = make_renderer((120, 90))
    fonts = (
        r.load_font(),
        r.load_font(size=11, antialias=False),
        r.load_grid_font(noise(12, 5), (4, 5), "aTV", spacing=1),
    )

    @settings(max_examples=60)
    @given(
        st.text("aTVoé\u0436 \t\n-.!/", max_size=30),
        st.sampled_from(fonts),
        st.sampled_from([None, 9, 47.5]),
        st.sampled_from(["left", "center", "right"]),
        st.sampled_from([{}, {"line_spacing": 1.3, "anchor": 0.1}, {"outline": 1, "shadow": 2, "color": "#f008"}]),
    )
    def check(text, font, wrap, align, options):
        plain, shaped = (
            drawn(r, each, (5, 5), font=font, wrap=wrap, align=align, **options) for each in (text, [text])
        )
        assert np.array_equal(plain, shaped)
        assert font.lines(text, wrap=wrap) == font.lines([text], wrap=wrap)
        assert font.measure(text, wrap=wrap) == font.measure([text], wrap=wrap)

    check()


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("a AB 12 b", "a 12 BA b"),
        ("AB ab 12!", "!ab 12 BA"),
        ("A(B)", "(B)A"),
        ("A b(a)", "b(a) A"),  # a pair of brackets goes with what it holds
        ("a \u2067b A\u2069 1", "a A b 1"),
        ("\u202eab\u202c b", "ba b"),
    ],
)
def test_the_order_of_mixed_directions(r, written, seen):
    """Capitals stand for Hebrew letters, as in Unicode's own examples."""
    cells = noise(36, 4)
    hebrew = r.load_grid_font(cells, 4, f"ab12()!{ALEF}{BET}")
    latin = r.load_grid_font(cells, 4, "ab12()!AB")
    assert np.array_equal(drawn(r, written.translate({65: ALEF, 66: BET}), font=hebrew), drawn(r, seen, font=latin))


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [
        (f"é{ALEF} 1{BET}日😀", 0, [0, 1, 1, 2, 1, 0, 0]),  # characters of every length in UTF-8
        (f"{ALEF} a\u200db\ud800!", 1, [1, 1, 2, 2, 2, 2, 1]),
        (f"levels: [Level(7)] {ALEF}", 0, [0] * 19 + [1]),  # the report quotes the text
    ],
)
def test_levels_can_still_be_read_from_python_bidis_report(text, base, levels):
    assert bidi_levels(text) == (base, levels)


def test_a_report_in_another_form_is_refused_by_name(monkeypatch):
    monkeypatch.setattr("bidi.get_display", lambda text, debug: "BidiInfo { levels: [1, 1] }")
    with pytest.raises(rn.RendererError, match="python-bidi .* reports the directions of text in an unknown form"):
        bidi_levels(ALEF)


def test_a_paragraph_wraps_before_it_is_reordered(blocks):
    text = f"{ALEF}{BET} {GIMEL} abc"
    assert blocks.lines(text, wrap=16) == [f"{ALEF}{BET} {GIMEL}", "abc"]
    assert blocks.layout(text, wrap=16).boxes[[0, 1, 3, 5], :2].tolist() == [[12, 0], [8, 0], [0, 0], [0, 6]]


@pytest.mark.parametrize(
    ("text", "columns", "lines"),
    [
        ("あいうえお。かき", 5, ["あいうえ", "お。かき"]),
        ("あいう「え」", 4, ["あいう", "「え」"]),
        ("あいう\u3000え", 3, ["あいう", "え"]),
        ("สวัสดีครับผม", 8, ["สวัสดี", "ครับผม"]),
        ("dungeon\xadkeeper", 10, ["dungeon-", "keeper"]),
        ("a dun\xadgeon", 5, ["a", "dun-", "geon"]),  # the hyphen must fit too
        ("dun\xadgeon", 9, ["dun\xadgeon"]),
        ("dungeon\u200bkeeper", 10, ["dungeon", "keeper"]),
        ("a 10\xa0km", 5, ["a", "10\xa0km"]),
        ("a b-\u2060cd", 5, ["a", "b-\u2060cd"]),
        ("Eh bien !", 7, ["Eh", "bien !"]),
        ("dit « oui »", 7, ["dit", "« oui »"]),
        ("a What ?", 5, ["a", "What", "?"]),  # the two do not fit on any line
        ("if a != b", 5, ["if a", "!= b"]),
        ("ab !bang", 6, ["ab", "!bang"]),
        ("okay ;-) x", 6, ["okay", ";-) x"]),
        ("a Hi☺☺ b", 5, ["a", "Hi☺☺", "b"]),
        ("오늘은 날씨가 좋네요", 6, ["오늘은", "날씨가", "좋네요"]),
        ("안녕하세요.", 5, ["안녕하세", "요."]),
        ("a and/or 10-20", 7, ["a", "and/or", "10-20"]),
        ("ab 10-20", 6, ["ab 10-", "20"]),
        ("art/hero/run.png", 10, ["art/hero/", "run.png"]),
        ("aq\u0307q\u0307", 2, ["a", "q\u0307", "q\u0307"]),  # this font gives a mark a cell of its own
    ],
)
def test_where_lines_break(blocks, text, columns, lines):
    assert blocks.lines(text, wrap=4 * columns) == lines


def test_a_line_gap_lies_between_lines(r, boxes):
    font = boxes(line_gap=3)
    assert (font.line_height, font.measure("A"), font.measure("A\nA")) == (13, (8, 10), (8, 23))
    assert [covered(drawn(r, text, font=font))[1] for text in ("A", "\nA", ["\nA"])] == [2, 15, 15]


def test_colour_glyphs_keep_their_colours_and_fade_with_the_text(r, boxes):
    pixels = drawn(r, f"{SQUARE}A", font=boxes(color="layers"), color="yellow")
    assert [at(pixels, x, 4) for x in (1, 6, 10)] == [RED, BLUE, (255, 255, 0, 255)]
    pixels = drawn(r, SQUARE, font=boxes(color="picture"), color=(255, 0, 0, 128))
    assert (covered(pixels), at(pixels, 4, 4)) == ((0, 0, 8, 8), (*GREEN[:3], 128))
    assert covered(drawn(r, "A", font=boxes(color="picture"))) == (0, 2, 6, 6)
    pixels = drawn(r, SQUARE, font=boxes(color="gradient"), shadow=(20, 0), shadow_color="lime")
    assert at(pixels, 4, 0)[2] > 220 < at(pixels, 4, 7)[0] and at(pixels, 24, 4) == GREEN


def test_a_sequence_of_emoji_is_one_picture(r):
    font = r.load_font(size=24, fallback=r.load_font(system_font("Emoji"), size=24))
    family, thumb, flag, keycap = "👨\u200d👩\u200d👧", "👍🏽", "🇯🇵", "1\ufe0f\u20e3"
    assert {font.measure(each) for each in (family, thumb, flag, keycap)} == {font.measure("😀")}
    red, green, _, alpha = at(drawn(r, flag, font=font, color="blue"), 15, 18)
    assert red > 150 and green < 60 and alpha == 255
    assert font.measure("1") == r.load_font(size=24).measure("1")


def test_fallbacks_are_tried_in_order_and_share_the_baseline(r, boxes):
    green = r.load_grid_font(solid(GREEN, 6, 3), 3, "xy")
    red = r.load_grid_font(solid(RED, 4, 2), 2, "xA", fallback=green)
    font = boxes(fallback=[red])
    for text in "Axy", "Axy\n":
        pixels = drawn(r, text, font=font)
        assert [at(pixels, x, 7) for x in (5, 8, 10)] == [WHITE, RED, GREEN] and covered(pixels) == (0, 2, 13, 6)
    assert covered(drawn(r, "z", font=font)) == (0, 7, 1, 1)  # which none has: the first font's own sign for that
    green.release()
    with pytest.raises(rn.ArgumentError, match="has been released"):
        drawn(r, "Axy", font=font)
    with pytest.raises(rn.ArgumentError, match="expected the font that r.load_font"):
        r.load_font(fallback=["other.ttf"])


def test_what_a_spans_font_lacks_comes_from_the_texts(r, boxes):
    font = r.load_grid_font(solid(RED, 4, 2), 2, "Ax", fallback=r.load_grid_font(solid(GREEN, 3), 3, "y"))
    pixels = drawn(r, rn.Span("Axy", font=boxes()), font=font)
    assert [at(pixels, x, 7) for x in (5, 8, 10)] == [WHITE, RED, GREEN]


def test_any_text_is_laid_out_and_every_character_has_a_place(r):
    font = r.load_font(fallback=r.load_grid_font(solid(WHITE), 4, ALEF))
    awkward = (
        f"a {ALEF}\u0644\u0915\u094d\u0301\u200d\u202e\u2067\u2069\xad\t\r\n\x85\u2028\0\ud800(-\u212b\u0958\ufffc😀"
    )

    @settings(max_examples=80)
    @given(st.text(st.sampled_from(awkward) | st.characters(), max_size=12), st.sampled_from([None, 1, 30]))
    def check(text, wrap):
        drawn(r, text, font=font, wrap=wrap)
        layout = font.layout(text, wrap=wrap)
        assert layout.boxes.shape == (len(text), 4) and (layout.boxes[:, 3] == font.line_height).all()
        assert (np.diff(layout.boxes[:, 1]) >= 0).all() and 0 <= layout.index_at((9, 9)) <= len(text)

    check()


def test_latin_text_loads_no_library_for_other_scripts():
    program = """
import sys, renderer as rn
with rn.Renderer((64, 64)).frame() as f:
    f.text(["Caf\\xe9 au ", rn.Span("lait", color="red")], (0, 0), wrap=50, outline=1)
sys.exit(any(name in sys.modules for name in ("icu4py", "bidi")))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
