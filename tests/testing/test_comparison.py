import numpy as np
import pytest
from support import noise, save, solid

import renderer as rn
from renderer.testing import Tolerance, compare

RNG = np.random.default_rng


def smooth_picture(brightest):
    y, x = np.indices((360, 640))
    picture = np.dstack([x / 640, y / 360, (x // 80 + y // 60) % 2, np.ones_like(x)]) * (*[brightest] * 3, 255)
    return picture.astype(np.uint8)


@pytest.fixture(params=[255, 50], ids=["bright", "dark"])
def picture(request):
    return smooth_picture(request.param)


def changed(picture, amount):
    return np.clip(picture + np.asarray(amount), 0, 255).round().astype(np.uint8)


def test_noise_of_two_levels_passes(picture):
    for amount in (
        RNG(0).integers(-2, 3, picture.shape),
        RNG(0).choice([-2, 2], picture.shape),
        (2, 2, 2, 0),
        (-2, -2, -2, 0),
    ):
        assert compare(changed(picture, amount), picture)
        assert not compare(changed(picture, amount), picture, exact=True)


def test_twenty_scattered_pixels_pass_and_two_hundred_do_not(picture):
    for count in 20, 200:
        actual = picture.copy()
        actual[RNG(count).integers(360, size=count), RNG(1).integers(640, size=count), :3] ^= 128
        assert compare(actual, picture).passed == (count == 20)


@pytest.mark.parametrize(("x", "y"), [(0, 0), (301, 203), (636, 356)])
def test_one_block_fails_and_is_located(picture, x, y):
    actual = picture.copy()
    actual[y : y + 4, x : x + 4, 1] ^= 32
    result = compare(actual, picture)
    assert not result
    assert (result.wrong, result.greatest, result.bounds) == (16, 32, (x, y, 4, 4))
    assert f"square at ({x}, {y})" in str(result)
    assert "16 of 230,400 pixels" in str(result)
    assert (result.difference()[..., 0] == 255).sum() == 16
    assert compare(actual, picture, ignore=[(x, y, 4, 4)])
    assert compare(actual, picture, ignore=result.levels > 0)
    assert compare(actual, picture, tolerance=Tolerance(levels=32))
    assert compare(actual, picture, tolerance=Tolerance(cluster=16))


def test_five_percent_darker_fails(picture):
    assert not compare(changed(picture * (0.95, 0.95, 0.95, 1), 0), picture)


def test_a_shift_of_one_pixel_fails_even_for_one_small_sprite(picture):
    lone = solid((9, 9, 9, 255), 640, 360)
    lone[100:106, 100:106] = 200
    for scene in picture, lone:
        assert not compare(np.roll(scene, 1, axis=0), scene)
        assert not compare(np.roll(scene, 1, axis=1), scene)


def test_alpha_matters_and_colour_under_clear_pixels_does_not(picture):
    assert not compare(changed(picture, (0, 0, 0, -8)), picture)
    assert not compare(solid((0, 0, 0, 0)), solid((0, 0, 0, 255)))
    assert compare(noise(8) * np.uint8([1, 1, 1, 0]), solid((0, 0, 0, 0), 8), exact=True)


def test_another_size_fails_even_if_the_rest_is_clear():
    result = compare(solid((0, 0, 0, 0), 4, 5), solid((0, 0, 0, 0)))
    assert not result
    assert "the size is 4x5, but 4x4" in str(result)


def test_renderers_and_paths(r, tmp_path):
    r.render([], clear="red")
    assert compare(r, save(solid((255, 0, 0, 255), 64, 48), tmp_path / "a.png"), exact=True)


@pytest.mark.parametrize("options", [{"ignore": (0, 0, 4, 4)}, {"ignore": np.ones((2, 2), bool)}, {"tolerance": 5}])
def test_bad_options(options):
    with pytest.raises(rn.ArgumentError):
        compare(noise(4), noise(4), **options)


def test_dimming_is_found_in_flat_dark_pictures_and_blamed_only_when_it_is_everywhere():
    flat = solid((60, 60, 60, 255), 64)
    assert "5.0% darker" in str(compare(changed(flat * (0.95, 0.95, 0.95, 1), 0), flat))
    patched = flat.copy()
    patched[:40, :, :3] = 30
    assert "darker" not in str(compare(patched, flat))
    assert compare(patched, flat, tolerance=Tolerance(levels=30))


def test_a_renderer_with_no_frame_is_refused(r):
    r.render([])
    assert compare(r, r)
    r.resize((8, 8))
    with pytest.raises(rn.ArgumentError, match="no frame has been finished"):
        compare(r, r)
