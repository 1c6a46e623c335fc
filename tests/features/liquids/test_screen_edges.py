"""A liquid looks the same wherever the screen's edges and other calls' clips fall."""

import numpy as np
import pytest
from support import at

import renderer as rn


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
