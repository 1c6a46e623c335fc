"""Spans, the typewriter, outlines and shadows, and where characters lie."""

import numpy as np
import pytest
from font_support import drawn
from support import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, at, covered, solid

import renderer as rn

ALEF, BET = "\u05d0\u05d1"


def test_spans_have_their_own_colours_and_fade_with_the_text(r, blocks):
    text = ["a", rn.Span("b", color="red"), rn.Span(image=r.load_image(solid(BLUE, 4, 6)))]
    assert [at(drawn(r, text, font=blocks, color="lime"), x, 2) for x in (0, 4, 8)] == [GREEN, RED, BLUE]
    faded = drawn(r, text, font=blocks, color=(0, 255, 0, 51))
    assert [at(faded, x, 2) for x in (0, 4, 8)] == [(*color[:3], 51) for color in (GREEN, RED, BLUE)]
    assert at(drawn(r, rn.Span(image=r.load_image(solid(WHITE, 6)), color="red"), font=blocks), 2, 2) == RED


def test_a_colour_does_not_move_a_letter(r):
    whole = drawn(r, "To AVA")[..., 3]
    assert np.array_equal(drawn(r, ["T", rn.Span("o A", color="red"), "VA"])[..., 3], whole)


def test_a_larger_font_or_image_makes_only_its_own_line_taller(r, blocks, boxes):
    text = ["a", rn.Span("A", font=boxes()), "\nb\nc", rn.Span(image=r.load_image(solid(RED, 2)), size=(6, 12))]
    assert blocks.measure(text) == (12, 10 + 6 + 12)
    pixels = drawn(r, text, font=blocks)
    assert covered(pixels[:10]) == (0, 2, 10, 6)  # both stand on one baseline
    assert (covered(pixels[16:, :4]), covered(pixels[16:, 4:])) == ((0, 3, 4, 6), (0, 0, 6, 12))


def test_an_image_wraps_like_a_word_and_may_repeat(r, blocks):
    heart = rn.Span(image=r.load_image(solid(RED, 6)))
    assert blocks.lines(["ab ", heart, heart, "."], wrap=20) == ["ab \ufffc", "\ufffc."]
    assert covered(drawn(r, [heart] * 3, font=blocks)) == (0, 0, 18, 6)


def test_what_a_span_uses_is_checked_each_time(r, blocks, boxes):
    for used, span in [
        (image := r.load_image(solid(RED)), rn.Span(image=image)),
        (font := boxes(), rn.Span("A", font=font)),
    ]:
        assert drawn(r, [span], font=blocks).any()
        used.release()
        with pytest.raises(rn.ArgumentError, match="has been released"):
            drawn(r, [span], font=blocks)


@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_reveal_only_ever_adds_ink_where_the_whole_text_has_it(r, blocks, align):
    text = "ab abc c\nb"
    options = {"font": blocks, "wrap": 20, "align": align, "anchor": 0.5}
    whole = drawn(r, text, (30, 20), **options)[..., 3] > 0
    for count in range(-1, len(text) + 2):
        shown = drawn(r, text, (30, 20), reveal=count + 0.5 * (count > 0), **options)[..., 3] > 0
        letters = sum(map(str.isalpha, text[: max(count, 0)]))
        assert shown.sum() == letters * 24 and not (shown & ~whole).any()


def test_reveal_counts_the_characters_that_were_written(r, blocks):
    text = ["\te\u0301\r\n", rn.Span(image=r.load_image(solid(RED, 4, 6))), "b"]
    inks = [int((drawn(r, text, font=blocks, reveal=count, shadow=(30, 0))[..., 3] > 0).sum()) for count in range(8)]
    assert inks == [0, 0, 48, 48, 48, 48, 72, 120] and sum(map(len, text)) == 7


def test_an_outline_lies_under_every_letter_and_a_shadow_under_that(r, blocks):
    for text in "ab", ["a", rn.Span("b", color="white")]:
        pixels = drawn(r, text, (10, 10), font=blocks, outline=1, outline_color="red", shadow=(2, 3))
        expected = np.zeros_like(pixels)
        expected[12:20, 11:21] = BLACK
        expected[9:17, 9:19] = RED
        expected[10:16, 10:18] = WHITE
        assert np.array_equal(pixels, expected) and r.stats.draws == 1
    assert covered(drawn(r, "a", (30, 10), font=blocks, shadow=(4, 0), scale=2, angle=90)) == (18, 10, 12, 16)
    assert at(drawn(r, "a", font=blocks, shadow=(9, 0), color=(255, 255, 255, 51)), 10, 2) == (0, 0, 0, 51)


@pytest.mark.parametrize("width", [1.5, 3, 9])
def test_an_outline_is_as_wide_in_every_direction(r, width):
    y, x = np.indices((48, 64)) + 0.5
    from_middle = np.hypot(x - 24, y - 24)
    disc = solid(WHITE, 64, 48)
    disc[..., 3] = (6.5 - from_middle).clip(0, 1) * 255
    pixels = drawn(r, "o", font=r.load_grid_font(disc, (64, 48), "o"), outline=width)
    assert np.abs(pixels[..., 3] / 255 - (6.5 + width - from_middle).clip(0, 1)).max() < 0.3


def test_offsets_move_single_letters(r, blocks):
    pixels = drawn(r, "a b", font=blocks, offsets=[(0, 0), (50, 50), (1, 7)], scale=2, shadow=(0, 6))
    assert (covered(pixels[:, :10]), covered(pixels[:, 10:])) == ((0, 0, 8, 24), (8, 14, 8, 24))


def test_boxes_hold_the_ink_of_their_characters(make_renderer):
    r = make_renderer((120, 90))
    font = r.load_font(size=20)
    text = "Ho ne\u0301e\tin Bonn"
    layout = font.layout(text, wrap=110, align="center", line_spacing=1.5)
    assert layout.size == (110, font.measure(text, wrap=110, line_spacing=1.5)[1])
    for index in (index for index, character in enumerate(text) if character.isalpha()):
        others_away = np.where(np.arange(len(text))[:, None] == index, 0, (999, 999))
        ink = rn.Rect(
            *covered(drawn(r, text, font=font, wrap=110, align="center", line_spacing=1.5, offsets=others_away))
        )
        box = rn.Rect(*layout.boxes[index])
        assert box.x - 1 <= ink.x < ink.right <= box.right + 1 and box.y <= ink.y < ink.bottom <= box.bottom
    assert np.array_equal(layout.boxes[4], layout.boxes[5])


def test_carets_and_clicks(blocks):
    layout = blocks.layout("ab  cab \n", wrap=12)
    carets = [layout.caret(index) for index in range(10)]
    assert [caret.position for caret in carets] == [
        *((4 * n, 0) for n in range(4)),
        *((4 * n, 6) for n in range(5)),
        (0, 12),
    ]
    assert [layout.index_at((caret.x + 1, caret.y + 1)) for caret in carets] == list(range(10))
    assert [layout.index_at(point) for point in ((-9, -9), (99, 7), (99, 99))] == [0, 8, 9]
    assert blocks.layout("").caret(0) == (0, 0, 0, 6)
    backwards = blocks.layout(f"{ALEF}{BET}")
    assert [backwards.caret(index).x for index in range(3)] == [8, 4, 0]
    assert {blocks.layout("e\u0301").index_at((x, 0)) for x in range(9)} == {0, 2}


def test_rich_text_works_with_all_else(r, blocks):
    canvas = r.make_canvas((20, 6))
    text = ["a", rn.Span("b", color="red"), rn.Span(image=r.load_image(solid(BLUE, 4, 6)))]
    with canvas.frame() as c:
        c.text(text, (0, 0), font=blocks)
    with r.frame(camera=rn.Camera((0, 0), angle=180)) as f:
        f.rect((0, 0), (2, 6), color="lime", depth=2)
        with f.clip((0, -9, 10, 99)):
            f.text(text, (0, 0), font=blocks, outline=1, depth=1)
        f.screen.text([rn.Span(image=canvas)], (0, 0), font=blocks, depth=5)
        f.lighting("yellow", depth=3)
    assert [at(r, x, 20) for x in (31, 29, 26, 23, 21)] == [GREEN, (255, 255, 0, 255), RED, BLACK, CLEAR]
    assert [at(r, x, 2) for x in (0, 4, 8)] == [WHITE, RED, BLUE]
    assert [hit.name for hit in r.pick((26, 20)) if hit.kind == "sprite"] == ["glyph 'b' of the image"] * 2


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (["a", 5], {}, "a list of strings and spans, not 5"),
        ([rn.Span("a", font="big")], {}, "expected the font"),
        ([rn.Span(image="a.png")], {}, "expected the image"),
        ("a", {"reveal": "all"}, "reveal must be a number"),
        ("ab", {"offsets": [(0, 0)]}, "each of the text's 2 characters"),
        ("a", {"offsets": [(0, np.nan)]}, "offsets must be a finite"),
        ("a", {"outline": 33}, "outline must be from 0 to 32"),
        ("a", {"outline": 1, "outline_color": "blak"}, "outline_color: unknown colour"),
        ("a", {"shadow": "yes"}, "shadow"),
        (["a" * (1 << 20), "a"], {}, "the limit is 1,048,576"),
    ],
)
def test_bad_arguments_draw_nothing(r, text, options, message):
    with r.frame() as f, pytest.raises(rn.ArgumentError, match=message):
        f.text(text, (0, 0), **options)
    assert not r.read().any()


def test_bad_spans_and_indexes(r, blocks):
    image = r.load_image(solid(RED))
    for make, message in [
        (lambda: rn.Span(image), r"Span\(image=...\)"),
        (lambda: rn.Span("a", image=image), "either text or an image"),
        (lambda: rn.Span("a", size=20), "a larger font"),
        (lambda: blocks.layout("ab").caret(3), "from 0 to 2"),
    ]:
        with pytest.raises(rn.ArgumentError, match=message):
            make()
