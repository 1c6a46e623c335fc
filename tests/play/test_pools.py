from types import SimpleNamespace

import numpy as np
import pytest
from support import WHITE, covered, solid

import renderer as rn
from renderer.play import Pool, Vial, Waterfall

DT = 1 / 60
XS = np.arange(0, 401, 4)


def run(pool, seconds, dt=DT, bodies=()):
    """Returns how far the surface then is below its rest level, at each of `XS`."""
    for _ in range(round(seconds / dt)):
        pool.update(dt, bodies)
    return pool.surface(XS) - pool.rect.y


@pytest.fixture
def white_liquid(r, write):
    """A plain white liquid with a hard edge."""
    return r.load_liquid(
        write("a.glsl", "float coverage(float f) { return step(0.5, f); }\nvec4 liquid(Liquid l) { return vec4(1.0); }")
    )


@pytest.mark.parametrize("dt", [1 / 10, 1 / 60, 1 / 240])
def test_ripples_travel_keep_the_volume_and_fade(dt):
    pool = Pool(None, (0, 50, 400, 80), spray=0)
    pool.splash(200, 300)
    early = run(pool, 0.1, dt)
    later = run(pool, 0.9, dt)
    assert early[50] > 3
    assert abs(early[30]) < 0.01
    assert abs(early.mean()) < 0.05
    assert 50 < abs(XS[np.abs(later).argmax()] - 200) < 100
    assert np.abs(later).max() > 0.5
    assert np.abs(run(pool, 3, dt)).max() < 0.1


def test_bodies_splash_only_when_they_cross_the_surface_of_this_pool():
    for x, splashes in (200, True), (-50, False):
        pool = Pool(None, (0, 50, 400, 80))
        body = SimpleNamespace()
        for y in range(0, 60, 5):
            body.rect = rn.Rect(x, y, 10, 20)
            dip = run(pool, DT, bodies=[body])
            assert dip.any() == (splashes and y >= 30)


def test_a_seed_repeats(r, white_liquid):
    def picture(seed):
        pool = Pool(white_liquid, (0, 40, 64, 8), seed=seed)
        fall = Waterfall(pool, (12, 0), width=8, seed=seed)
        pool.splash(40, 120)
        for _ in range(12):
            fall.update(DT)
            pool.update(DT)
        r.render([pool, fall])
        return r.read()

    assert np.array_equal(picture(1), picture(1))
    assert not np.array_equal(picture(1), picture(2))
    assert r.stats.batches == 1
    assert picture(1)[2:44, 12, 3].all()


@pytest.mark.parametrize("zoom", [1, 1.37])
def test_the_mask_follows_the_springs_with_no_seams(r, white_liquid, zoom):
    pool = Pool(white_liquid, (-3.3, 20, 71, 60), spray=0)
    camera = rn.Camera((32, 24), zoom)
    pool.push(30, 150)
    run(pool, 0.1)
    r.render([pool], camera=camera)
    x = camera.to_world(np.column_stack([np.arange(64) + 0.5] * 2), r.size)[:, 0]
    assert (r.read()[..., 3] == 0).sum(axis=0) == pytest.approx((pool.surface(x) - 24) * zoom + 24, abs=0.6)


def test_droplets_merge_and_fall_into_the_pool(r, white_liquid):
    with r.frame() as f:
        f.masks(white_liquid, [(10, 10), (19.5, 10), (40, 10), (56, 10)], size=16, anchor=0.5, soft=True)
    assert (r.read()[10, [14, 48], 3] > 0).tolist() == [True, False]
    pool = Pool(white_liquid, (0, 40, 64, 8))
    pool.drip((32, 10))
    r.render([pool])
    assert covered(r.read())[1] < 10
    assert run(pool, 0.5).any()
    r.render([pool])
    assert covered(r.read())[1] > 36


def test_a_waterfall_can_be_stopped(r, white_liquid):
    fall = Waterfall(Pool(white_liquid, (0, 40, 64, 8)), (32, 0))
    fall.flowing = False
    fall.update(1)
    r.render([fall])
    assert not r.read().any()


@pytest.mark.parametrize("angle", [0, 60, 90, 180])
def test_a_vial_holds_as_much_however_it_is_turned(r, white_liquid, angle):
    cone = solid(WHITE, 30)
    cone[np.abs(np.indices((30, 30))[1] - 14.5) * 2 > np.indices((30, 30))[0]] = 0
    r.render([Vial(white_liquid, r.load_image(cone), (32, 24), fill=0.4, angle=angle)])
    assert (r.read()[..., 3] > 0).sum() / (cone[..., 3] > 0).sum() == pytest.approx(0.4, abs=0.05)


def test_a_vial_sloshes_against_a_push_and_settles(r, white_liquid):
    vial = Vial(white_liquid, r.load_image(solid(WHITE, 20)), (0, 0))
    tilts = []
    for step in range(240):
        vial.position = max(step - 2, 0) * 2, 0
        vial.update(DT)
        tilts.append(vial.tilt)
    assert tilts[8] > 5
    assert min(tilts) < -2
    assert abs(tilts[-1]) < 0.2  # it piles up at the back, on the left


def test_a_waterfall_follows_a_pool_that_drains_and_leaves_one_that_it_misses(r, white_liquid):
    pool = Pool(white_liquid, (0, 10, 30, 38), spray=0)
    fall = Waterfall(pool, (10, 0))
    stray = Waterfall(Pool(white_liquid, (0, 40, 20, 8)), (50, 0))
    pool.rect = rn.Rect(0, 42, 30, 6)
    for each in fall, stray, pool, stray.pool:
        each.update(0.5)
    r.render([pool, fall])
    assert r.read()[2:, 10, 3].all()
    assert not run(stray.pool, 0.1).any()


def test_a_pools_rect_may_be_assigned_a_tuple(r):
    pool = Pool(r.load_liquid("water"), (0, 20, 64, 40))
    pool.rect = (0, 10, 64, 40)
    assert pool.rect.bottom == 50 and pool.surface(30) == pytest.approx(10, abs=2)
