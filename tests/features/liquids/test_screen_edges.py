"""A liquid looks the same wherever the screen's edges and other calls' clips fall."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import at

import renderer as rn
from renderer.base.camera import Projection
from renderer.drawlist.rows import ROW
from renderer.features.liquids.regions import screen_boxes


@pytest.mark.parametrize("zoom", [1, 2])
def test_mask_sees_as_far_as_reach_past_the_edge(r, write, zoom):
    code = """uniform float reach = 12.0;
    vec4 around(Liquid l) { return vec4(mask(l.position + vec2(0, 10)), 0, 0, 1); }
    vec4 liquid(Liquid l) { return vec4(1); }"""
    with r.frame(clear="blue", camera=rn.Camera((0, -24 / zoom), zoom=zoom)) as f:
        f.mask(r.load_liquid(write("a.glsl", code)), (-99, 4), size=200)  # the screen ends at y = 0
    assert at(r, 30, 48 - 6 * zoom) == (255, 0, 0, 255)
    assert at(r, 30, 48 - 6 * zoom - 1) == (0, 0, 0, 255)


def test_lavas_glow_comes_into_view_before_the_lava(r):
    lava = r.load_liquid("lava")

    def row_above_lava(rows_in_view):
        with r.frame(time=1, clear="#304050", camera=rn.Camera((32, 176 + rows_in_view))) as f:
            f.mask(lava, (-100, 200), size=(400, 80))
        return r.read()[40 - rows_in_view, :, 0].astype(int)

    assert row_above_lava(0).mean() > 0x30 + 15
    assert np.abs(row_above_lava(0) - row_above_lava(1)).max() <= 3


@pytest.mark.parametrize("name", ["lava", "acid"])
def test_a_pool_that_ends_with_the_screen_glows_as_one_that_goes_on(r, name):
    liquid = r.load_liquid(name)

    def air_above(beyond):
        with r.frame(time=1, clear="#304050") as f:
            f.mask(liquid, (-beyond, 30), size=(64 + 2 * beyond, 18 + beyond))
        return r.read()[:30].astype(int)

    assert np.abs(air_above(0) - air_above(100)).max() <= 1
    assert np.abs(air_above(-1) - air_above(100)).max() > 20


@pytest.mark.parametrize("name", ["lava", "acid"])
def test_a_droplet_that_leaves_the_screen_does_not_dim_such_a_pool(r, name):
    liquid = r.load_liquid(name)

    def right_half(droplets):
        with r.frame(time=1, clear="#304050") as f:
            f.mask(liquid, (0, 30), size=(64, 18))
            f.masks(liquid, np.reshape(droplets, (-1, 2)), size=4, anchor=0.5, soft=True)
        return r.read()[24:, 32:].astype(int)

    assert np.abs(right_half([(64, -1), (0, 48)]) - right_half([])).max() <= 10  # their own glow


def test_an_art_pixel_that_the_edge_cuts_is_still_under_the_surface(r):
    lava = r.load_liquid("lava")

    def picture(beyond):
        with r.frame(time=1, camera=rn.Camera((16, 12.5), zoom=2)) as f:  # the screen ends at y = 24.5
            f.mask(lava, (-100, 10), size=(300, 14.5 + beyond))
        return r.read().astype(int)

    assert np.abs(picture(0) - picture(100)).max() <= 1


def test_a_clipped_mask_between_two_does_not_part_them(r):
    water = r.load_liquid("water")

    def picture(order):
        with r.frame(clear="#a08060", time=1) as f:
            for x in order:
                if x:
                    f.mask(water, (x, 24), size=(24, 20), depth=5)
                else:
                    with f.clip((0, 0, 5, 5)):
                        f.mask(water, (0, 0), size=4, depth=5)
        return r.read()

    assert (picture([16, 0, 30]) == picture([0, 16, 30])).all()


@given(st.tuples(*[st.integers(-90, 90)] * 4), st.floats(0, 360), st.floats(0, 360), st.integers(0, 20))
def test_a_lone_masks_box_is_that_which_it_has_among_others(box, angle, camera_angle, margin):
    rows = np.zeros(2, ROW)
    rows[0]["position"], rows[0]["size"], rows[0]["angle"] = complex(*box[:2]) + 0.3 + 0.3j, complex(*box[2:]), angle
    projection = Projection.of(rn.Camera((3, 5), zoom=1.5, angle=camera_angle), (64, 48))
    alone, among = (screen_boxes(some, 2j, projection, grow=margin, margin=margin) for some in (rows[:1], rows))
    assert alone.shape == among.shape and np.abs(alone - among).max(initial=0) <= 1
