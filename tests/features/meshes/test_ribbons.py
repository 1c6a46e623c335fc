"""Ribbons against shapely's outlines of the same paths."""

from collections import deque

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLUE, RED, at, covered, noise

import renderer as rn

SIZE = 160, 160
Y, X = np.indices(SIZE) + 0.5
HALF_WHITE = 255, 255, 255, 128
TURN = np.linspace(0, 1, 60)


def points_of(path):
    return np.column_stack([path.real, path.imag])


PATHS = {
    "right angles": [(20, 20), (80, 20), (80, 120), (140, 120)],
    "sharp bends": [(20, 20), (130, 40), (30, 90), (140, 135)],
    "a short segment in a corner": [(20, 30), (100, 30), (103, 33), (103, 140)],
    "a corner between close points": [*((x, 30) for x in range(20, 100, 2)), *((100, y) for y in range(30, 140, 2))],
    "a wave tighter than it is wide": points_of(15 + 130 * TURN + 1j * (80 + 45 * np.sin(9 * TURN))),
    "repeated points": [(20, 20), (20, 20), (90, 30), (90, 30), (90, 30), (120, 120)],
    "a ring": [(80, 20), (140, 70), (110, 135), (40, 130), (20, 60), (80, 20)],
}


@pytest.fixture
def r(make_renderer):
    return make_renderer(SIZE)


def check_against_outline(r, path, width):
    with r.frame() as f:
        f.ribbon(path, width=width, tint=HALF_WHITE)
    alpha = r.read()[..., 3]
    line = shapely.LineString(path)
    least = line.buffer(width / 2 * 0.85, cap_style="flat", join_style="bevel").buffer(-0.6)
    most = line.buffer(width / 2 * 1.42 + 0.1)
    assert set(np.unique(alpha)) == {0, 128}, "a pixel was blended twice"
    assert alpha[shapely.contains_xy(least, X, Y)].all(), "there is a crack"
    assert not alpha[~shapely.contains_xy(most, X, Y)].any(), "a corner sticks out"


@pytest.mark.parametrize("name", PATHS)
def test_it_has_no_cracks_and_blends_once(r, name):
    check_against_outline(r, PATHS[name], 22)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.floats(4, 14), st.floats(-50, 50)), min_size=2, max_size=9), st.floats(2, 10))
def test_any_path_that_keeps_going_forward(r, steps, width):
    lengths, headings = np.transpose([(12, 0), *steps, (12, 0)])
    path = 4 + 80j + np.cumsum([0, *(lengths * np.exp(1j * np.radians(headings)))])
    check_against_outline(r, points_of(path), width)


def test_the_image_runs_along_it_once_or_repeats(r):
    pixels = noise(10, 6)
    image = r.load_image(pixels)
    with r.frame() as f:
        f.ribbon([(0, 3), (7, 3), (20, 3)], image=image)
        f.ribbon([(0, 13), (35, 13)], image=image, repeat=True)
        f.ribbon([(53, 0), (53, 10)], image=image)
    assert np.array_equal(r.read()[:6, :20], pixels.repeat(2, axis=1))
    assert np.array_equal(r.read()[10:16, :35], np.tile(pixels, (1, 4, 1))[:, :35])
    assert np.array_equal(r.read()[:10, 50:56], np.rot90(pixels, -1))


def test_a_bend_slants_the_image_only_near_it(r):
    pixels = noise(10, 6)
    with r.frame() as f:
        f.ribbon([(0, 3), (100, 3), (100, 100)], image=r.load_image(pixels), repeat=True)
    assert np.array_equal(r.read()[:6, :90], np.tile(pixels, (1, 9, 1)))


def test_width_and_tint_change_from_point_to_point(r):
    with r.frame() as f:
        f.ribbon([(0, 40), (100, 40), (100, 150)], width=[0, 20, 20], tint=[(0, 255, 0, 0), RED, BLUE])
    alpha = r.read()[..., 3]
    assert [(alpha[:, x] > 0).sum() for x in (20, 50, 70)] == [4, 10, 14]
    assert at(r, 50, 40) == pytest.approx((255, 0, 0, 129), abs=2)  # what is clear adds no colour
    assert at(r, 100, 95) == pytest.approx((126, 0, 129, 255), abs=2)


@pytest.mark.parametrize("path", [[], [(5, 5)], [(5, 5), (5, 5)]])
def test_a_trail_that_has_not_begun_draws_nothing(r, path):
    with r.frame() as f:
        f.ribbon(path, width=4)
    assert not r.read().any()


def test_a_path_may_double_straight_back(r):
    with r.frame() as f:
        f.ribbon([(10, 20), (100, 20), (10, 20)], width=8)
    assert covered(r.read()) == (10, 16, 94, 8)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"width": -1}, "width"),
        ({"width": [1, float("nan"), 1]}, r"width\[1\]"),
        ({"width": (1, 2)}, "width has 2 rows, but points has 3"),
        ({"points": [(0, 0), (float("inf"), 0)]}, r"points\[1\]"),
        ({"points": np.zeros((2**20 + 1, 2))}, "the limit for a ribbon"),
    ],
)
def test_bad_input_is_refused_by_name(r, change, message):
    with r.frame() as f, pytest.raises(rn.ArgumentError, match=message):
        f.ribbon(**{"points": [(0, 0), (9, 9), (20, 9)]} | change)
    assert r.stats.calls == 0


def test_a_ring_whose_ends_differ_by_rounding_is_closed(r):
    angles = np.linspace(0, 2 * np.pi, 12)
    points = np.column_stack([32 + 14 * np.cos(angles), 24 + 14 * np.sin(angles)])
    pictures = []
    for path in points, deque([*points[:-1], points[0]]):
        with r.frame() as f:
            f.ribbon(path, width=14, tint="#ffffff80")
        pictures.append(r.read())
    assert (points[0] != points[-1]).any() and (pictures[0] == pictures[1]).all()
