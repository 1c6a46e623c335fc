import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import renderer as rn
from renderer.base.color import to_rgba

SIZE = 640, 360


def test_zoom_and_a_clockwise_turn():
    camera = rn.Camera((100, 50), zoom=2, angle=90)
    assert camera.to_screen((110, 50), SIZE).tolist() == [320, 160]
    assert camera.view(SIZE) == (10, -110, 180, 320)


@given(st.floats(-1e9, 1e9), st.floats(0.01, 100), st.floats(-720, 720), st.booleans())
def test_screen_to_world_and_back(x, zoom, angle, snap):
    camera = rn.Camera((x, -x), zoom, angle, snap)
    pixels = np.array([(0, 0), (17.5, 300)])
    assert camera.to_screen(camera.to_world(pixels, SIZE), SIZE) == pytest.approx(pixels, abs=1e-3)


def test_snapping_puts_whole_world_pixels_on_whole_screen_pixels():
    assert rn.Camera((10.3, 7.77), zoom=3, snap=True).to_screen((0, 0), (641, 360)).tolist() == [290, 157]


def test_following_eases_alike_at_any_rate():
    fast = rn.Camera()
    slow = rn.Camera()
    for _ in range(8):
        fast.follow((100, 5), SIZE, dt=0.025, lag=0.2, slack=(0, 10))
    slow.follow((100, 5), SIZE, dt=0.2, lag=0.2, slack=(0, 10))
    assert [*fast.center, *slow.center] == pytest.approx([63.212, 0] * 2, abs=1e-3)


def test_following_with_a_dt_of_none_jumps_as_with_none_given():
    camera = rn.Camera()
    camera.follow((100, 5), SIZE, dt=None)
    assert camera.center == (100, 5)


def test_bounds_hold_the_view_or_centre_it():
    camera = rn.Camera(zoom=2)
    camera.follow((5000, -70), SIZE, bounds=(0, 0, 1000, 100))
    assert camera.center == (840, 50)


@pytest.mark.parametrize(
    ("color", "expected"),
    [
        ("#102030", (16, 32, 48, 255)),
        (" #F008 ", (255, 0, 0, 136)),
        ("RebeccaPurple", (102, 51, 153, 255)),
        ("rgba(1, 2, 3, 0.5)", (1, 2, 3, 128)),
        ("rgba(1,2,3,1)", (1, 2, 3, 255)),
        ("rgb(1 2 3 / 50%)", (1, 2, 3, 128)),
        ("hsla(120, 100%, 50%, 20%)", (0, 255, 0, 51)),
        ("transparent", (0, 0, 0, 0)),
        (np.uint8([1, 2, 3]), (1, 2, 3, 255)),
    ],
)
def test_colours(color, expected):
    assert to_rgba(color) == expected


def test_a_followed_target_does_not_jitter_under_a_snapping_camera():
    camera = rn.Camera(snap=True)
    seen = []
    for x in np.arange(300) * 125 / 60:
        camera.follow((x, 0), SIZE, dt=1 / 60)
        assert camera.to_screen((0, 0), SIZE)[0] % 1 == 0
        seen.append(np.floor(camera.to_screen((x, 0), SIZE)[0] + 0.5))
    assert len(set(seen[100:])) == 1
