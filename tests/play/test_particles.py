import numpy as np
import pytest
from support import BLUE, GREEN, RED, at, covered, solid

import renderer as rn
from renderer.play import Emitter


def run(emitter, seconds, dt=1 / 60):
    for _ in range(round(seconds / dt)):
        emitter.update(dt)
    return emitter


@pytest.mark.parametrize("dt", [1 / 10, 1 / 240])
def test_gravity_and_drag(dt):
    thrown = Emitter((5, 5), speed=40, angle=-90, gravity=(2, 100), life=9)
    slowed = Emitter(speed=100, angle=0, drag=2, life=9)
    for each in thrown, slowed:
        each.burst(1)
    assert run(thrown, 1, dt).positions[0] == pytest.approx((6, 15), abs=1e-3)
    assert run(slowed, 1, dt).positions[0] == pytest.approx((50 * (1 - np.exp(-2)), 0), rel=0.01, abs=1e-3)


def test_a_rate_gives_an_even_stream_and_particles_die():
    stream = run(Emitter(rate=100, life=0.5, speed=100, angle=0), 2, dt=0.1)
    assert len(stream) == pytest.approx(50, abs=1)
    assert np.diff(stream.positions[:, 0]) == pytest.approx(-1, abs=1e-3)
    stream.rate = 0
    assert len(run(stream, 0.6)) == 0
    capped = Emitter(limit=5)
    capped.burst(10**9)
    assert len(capped) == 5


def test_a_seed_repeats():
    one, same, other = (
        run(Emitter(rate=50, speed=(5, 50), area=(9, 9), seed=seed), 0.5).positions for seed in (1, 1, 2)
    )
    assert np.array_equal(one, same)
    assert not np.array_equal(one, other)


def test_size_colour_and_frame_over_life(r):
    squares = Emitter((20, 20), sizes=[4, 12], colors=["red", "transparent"])
    frames = Emitter((50, 20), image=[r.load_image(solid(color)) for color in (RED, GREEN, BLUE)])
    for each in squares, frames:
        each.burst(1)
        run(each, 0.5)
    r.render([squares, frames])
    assert covered(r.read()[:, :40]) == (16, 16, 8, 8)
    assert at(r, 20, 20) == pytest.approx((255, 0, 0, 128), abs=2)
    assert at(r, 50, 20) == GREEN
    assert r.stats.draws == 1


def test_they_can_be_liquid(r):
    spray = Emitter((20, 20), liquid=r.load_liquid("blood"), sizes=16, area=(20, 20))
    spray.burst(30)
    r.render([spray])
    assert [(batch.kind, batch.count) for batch in r.explain()] == [("mask", 30)]
    assert at(r, 20, 20)[3] == 255


@pytest.mark.parametrize("options", [{"life": 0}, {"speed": (1, float("nan"))}, {"colors": []}, {"image": "a.png"}])
def test_bad_settings(options):
    with pytest.raises(rn.ArgumentError):
        Emitter(**options)


def test_a_moving_emitter_leaves_a_trail_and_a_long_step_no_dead():
    comet = run(Emitter(rate=600), 1 / 60)
    comet.position = 50, 0
    assert run(comet, 1 / 60).positions[10:, 0] == pytest.approx(np.arange(0, 50, 5))
    assert len(run(Emitter(rate=100, life=0.1), 5, dt=5)) == pytest.approx(10, abs=1)
