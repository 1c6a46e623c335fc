import numpy as np
import pytest
from support import SHADED, noise

import renderer as rn
from renderer.app.lab.state import LabState

NAMES = "water", "lava", "acid", "blood", "oil"
INGREDIENTS = "surface sway ripple opacity reflection merge gloss shafts caustics foam bubbles reach".split()  # noqa: SIM905


@pytest.mark.parametrize("name", NAMES)
def test_each_in_the_lab(make_renderer, golden, name):
    r = make_renderer((480, 270))
    LabState(r, name).draw()
    golden(r, tolerance=SHADED)


def test_every_ingredient_shows_alone_and_with_all_off_nothing_is_left(make_renderer):
    r = make_renderer((480, 270))
    lab = LabState(r, "water")
    on = {name: lab.liquid[name] or 12 for name in INGREDIENTS}

    def picture(**values):
        lab.liquid.update(dict.fromkeys(INGREDIENTS, 0), **values)
        lab.draw()
        return r.read().astype(int)

    lab.view = "before"
    dry = picture()[:, 96:]  # without the vials' glass
    lab.view = "picture"
    assert (picture()[:228, 96:] == dry[:228]).all()
    tinted = picture(opacity=0.5)
    for name in INGREDIENTS:
        assert (np.abs(picture(**{"opacity": 0.5, name: on[name]}) - tinted).max(axis=2) > 10).sum() > 40, name


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("grain", [0, 1])
def test_nothing_swims_when_the_camera_pans_zooms_or_turns(make_renderer, name, grain):
    r = make_renderer((360, 360))
    liquid = r.load_liquid(name).update(grain=grain)
    backdrop = r.load_image(noise(10), smooth=True)

    def middle(camera):
        with r.frame(camera=camera, time=2.5) as f:
            f.sprite(backdrop, (-200, -200), size=400)
            f.mask(liquid, (-200, 0), size=(400, 200))
        points = np.indices((60, 40)).reshape(2, -1).T + (-29.5, -14.5)
        x, y = camera.to_screen(points, r.size).astype(int).T
        return r.read()[y, x].astype(int)

    still = middle(rn.Camera())
    for camera in rn.Camera((37, -11)), rn.Camera((0, 0), zoom=3), rn.Camera((5, 5), angle=90):
        assert (np.abs(middle(camera) - still).max(axis=1) > 12).mean() < (0.005 if camera.zoom == 1 else 0.04), camera


def test_a_vial_under_water_bends_through_both(r):
    plain = dict.fromkeys(INGREDIENTS, 0) | {"ripple": 3}
    pool, vial = (r.load_liquid("water").update(plain, ripple_size=size) for size in (26, 11))

    def draw(picture, *layers):
        with r.frame() as f:
            f.sprite(r.load_image(picture), (0, 0))
            for liquid, position, size, depth in layers:
                f.mask(liquid, position, size=size, depth=depth)
        return r.read()

    inner = (vial, (20, 10), 24, 1)
    outer = (pool, (0, 0), 64, 2)
    both = draw(noise(64, 48), outer, inner)
    assert np.array_equal(both, draw(draw(noise(64, 48), inner), outer))
    assert (both != draw(noise(64, 48), outer)).any(axis=2).sum() > 300
