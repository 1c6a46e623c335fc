import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from support import covered, noise

import renderer as rn

Y, X = np.indices((48, 64)) + 0.5


def alpha(r, draw, camera=None):
    with r.frame(camera=camera) as f:
        draw(f)
    return r.read()[..., 3]


def test_rectangles_filled_and_outlined(r):
    expected = np.zeros((48, 64))
    expected[5:25, 10:40] = 255
    assert np.array_equal(alpha(r, lambda f: f.rect((10, 5), (30, 20))), expected)
    expected[7:23, 12:38] = 0
    assert np.array_equal(alpha(r, lambda f: f.rect((10, 5), (30, 20), outline=2)), expected)
    assert np.array_equal(
        alpha(r, lambda f: f.rects([(25, 15)], (20, 30), outline=np.array([2]), anchor=0.5, angle=90)), expected
    )
    assert alpha(r, lambda f: f.rect((0, 0), 30, radius=10, smooth=True)).sum() / 255 == pytest.approx(
        900 - (4 - np.pi) * 100, rel=0.005
    )


def test_circles(r):
    away = np.hypot(X - 32, Y - 24)
    assert np.array_equal(alpha(r, lambda f: f.circle((32, 24), 20)) > 0, away < 20)
    ring = alpha(r, lambda f: f.circles([(0, 0)], 10, outline=1.5), rn.Camera(zoom=2))
    assert np.array_equal(ring > 0, (away < 20) & (away > 17))
    soft = alpha(r, lambda f: f.circle((32, 24), 20, smooth=True))
    assert np.abs(soft - np.clip(20.5 - away, 0, 1) * 255).max() <= 3


def test_lines(r):
    alpha(r, lambda f: f.line((4, 10), (24, 10)))
    assert covered(r.read()) == (4, 10, 20, 1)
    one = alpha(r, lambda f: f.line((4, 4), (44, 34), width=3, smooth=True))
    assert one.sum() / 255 == pytest.approx(150, rel=0.02)
    assert np.array_equal(one, alpha(r, lambda f: f.lines((4, 4), np.array([(44, 34)]), width=3, smooth=True)))


def test_any_polygon_covers_its_inside_exactly_once(r):
    @settings(max_examples=60)
    @given(
        st.lists(st.tuples(st.integers(0, 128), st.integers(0, 96)), min_size=3, max_size=9),
        st.booleans(),
        st.sampled_from([0, 0, 3]),
    )
    def check(doubled, smooth, outline):
        points = np.array(doubled) / 2  # so that edges run through pixel centres
        pixels = alpha(
            r, lambda f: f.polygon(points, color="#fff8", smooth=smooth, outline=outline, closed=not outline)
        )
        assert smooth or pixels.max() <= 0x88  # soft edges can meet at a sharp corner
        if not outline:
            area = shapely.make_valid(shapely.Polygon(points))
            inside = shapely.contains_xy(area.buffer(-0.05 - 1.5 * smooth), X, Y)
            assert (pixels[inside] == 0x88).all() and not pixels[
                ~shapely.contains_xy(area.buffer(0.05 + 2 * smooth), X, Y)
            ].any()

    check()


def test_an_outline_is_centred_on_the_edge_with_mitred_corners(r):
    pixels = alpha(r, lambda f: f.polygon([(10, 10), (30, 10), (30, 30), (10, 30)], outline=4))
    assert covered(r.read()) == (8, 8, 24, 24) and (pixels > 0).sum() == 24**2 - 16**2


def test_a_nine_slice_keeps_its_corners(r):
    picture = noise(6)
    with r.frame() as f:
        f.panel(r.load_image(picture), (0, 0), (40, 30), border=(2, 1, 3, 4), scale=2)
    columns = np.repeat(range(6), [2, 2, 30, 2, 2, 2])
    rows = np.repeat(range(6), [2, 20, 2, 2, 2, 2])
    assert np.array_equal(r.read()[:30, :40], picture[rows][:, columns])


@pytest.mark.parametrize(
    ("border", "size", "columns", "rows"),
    [
        (3, (6, 6), [1] * 6, [1] * 6),
        ((2, 3, 3, 3), (20, 6), [1, 1, 15, 1, 1, 1], [1] * 6),
        (3, (16, 10), [1, 1, 6, 6, 1, 1], [1, 1, 3, 3, 1, 1]),
        ((6, 0, 0, 6), (10, 8), [1, 1, 1, 1, 1, 5], [3, 1, 1, 1, 1, 1]),
    ],
)
def test_a_nine_slice_with_no_middle_stretches_where_its_borders_meet(r, border, size, columns, rows):
    picture = noise(6)
    with r.frame() as f:
        f.panel(r.load_image(picture), (0, 0), size, border=border)
    expected = np.zeros_like(r.read())
    expected[: size[1], : size[0]] = picture.repeat(rows, axis=0).repeat(columns, axis=1)
    assert np.array_equal(r.read(), expected)


def test_a_nine_slices_borders_may_not_overlap(r):
    with pytest.raises(rn.ArgumentError, match=r"fit in \(6, 6\)"), r.frame() as f:
        f.panel(r.load_image(noise(6)), (0, 0), 20, border=(3, 0, 4, 0))


def test_a_polygon_may_repeat_a_point(r):
    pictures = []
    for times in 1, 9:
        with r.frame() as f:
            f.polygon([(7, 7), (14, 21)] + [(21, 0)] * times)
        pictures.append(r.read())
    assert pictures[0].any() and np.array_equal(*pictures)


@pytest.mark.parametrize("call", ["rect", "rects"])
def test_a_wrong_colour_is_named_as_the_call_names_it(r, call):
    with pytest.raises(rn.ArgumentError, match=r"^color"), r.frame() as f:
        getattr(f, call)((0, 0), 4, color="nope")


def test_a_much_crossed_polygon_is_filled_even_odd_or_refused(r):
    points = np.random.default_rng(0).random((1500, 2)) * (64, 48)
    few = points[:70]
    with r.frame() as f:
        f.polygon(few)
    y, x = np.indices((48, 64))[..., None] + 0.5
    (x0, y0), (x1, y1) = few.T, np.roll(few, -1, axis=0).T
    edges_to_the_right = ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    inside = edges_to_the_right.sum(axis=2) % 2 == 1
    assert ((r.read()[..., 3] > 127) == inside).mean() > 0.9
    with pytest.raises(rn.ArgumentError, match="crosses itself more than"), r.frame() as f:
        f.polygon(points)
