import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer.drawlist.draw_list import DrawList, pack_call
from renderer.drawlist.key import Rank, depth_words, state_word
from renderer.drawlist.radix import BUCKET_SIZE, drawing_order, radix_order, varying_digits
from renderer.drawlist.rows import RAW_ROW
from renderer.features.liquids.regions import cover

depths = st.floats(width=32, allow_nan=False, allow_infinity=False) | st.sampled_from([0.0, -0.0, 1.0, -1.0, 2.0**-149])
states = st.builds(state_word, st.sampled_from(Rank), st.sampled_from([0, 1, 2, 300, 70_000]))


@given(st.lists(st.tuples(depths, states, st.booleans()), max_size=80))
def test_the_sort_equals_a_stable_reference(calls):
    draw_list = DrawList(capacity=2)
    for number, (depth, state, bulk) in enumerate(calls):
        if bulk:
            draw_list.extend(1, np.float32([depth]), state, {"word": number})
        else:
            draw_list.stage(pack_call(depth, 0, 0, 0, 0, 0, 0, 0, number, state))
    order = draw_list.sort(lambda count: np.empty(count, RAW_ROW)).words
    assert order.tolist() == sorted(range(len(calls)), key=lambda number: calls[number][:2])


def test_a_large_sort_of_any_bit_patterns():
    values = np.random.default_rng(0).integers(2**32, size=200_000, dtype=np.uint32).view(np.float32)
    values = np.tile(values[np.isfinite(values)], 2)
    assert np.array_equal(radix_order(depth_words(values)), values.argsort(kind="stable"))


def test_digits_that_do_not_vary_are_skipped():
    def passes(values):
        return len(list(varying_digits(depth_words(np.float32(values)))))

    assert passes([3.7] * 9) == 0
    assert passes(range(8)) == passes(range(-4, 4)) == 1
    assert passes(np.random.default_rng(0).random(100) * 720) == 2


@given(st.lists(st.tuples(*[st.integers(0, 90)] * 2, *[st.integers(1, 30)] * 2), min_size=9, max_size=40))
def test_many_regions_cover_every_box_once_and_little_else(rects):
    def layers(boxes, grown=0):
        counts = np.zeros((140, 140), int)
        for left, top, right, bottom in boxes:
            counts[max(top - grown, 0) : bottom + grown, max(left - grown, 0) : right + grown] += 1
        return counts

    boxes = np.array([(x, y, x + width, y + height) for x, y, width, height in rects])
    shaded = layers(cover(boxes))
    assert (shaded[layers(boxes) > 0] == 1).all()
    assert not shaded[layers(boxes, grown=7) == 0].any()


@pytest.mark.parametrize("spread", ["even", "ties", "outlier", "tiny", "vast", "none"])
def test_a_frame_that_is_dealt_into_buckets_has_exactly_the_stable_order(spread):
    random = np.random.default_rng(0)
    count = 10 * BUCKET_SIZE
    values = {
        "even": lambda: random.uniform(-300, 720, count),
        "ties": lambda: random.integers(-3, 40, count) * random.choice([-1.0, 1.0], count),
        "outlier": lambda: np.append(random.random(count - 1), 1e20),
        "tiny": lambda: 1 + random.integers(3, size=count) * 2.0**-23,
        "vast": lambda: random.uniform(-3e38, 3e38, count),
        "none": lambda: np.full(count, 4.5),
    }[spread]().astype(np.float32)
    words = random.choice([state_word(rank) for rank in Rank], count).astype(np.uint32)
    assert np.array_equal(drawing_order(values, words), np.lexsort((words, values)))
