"""How a flow is drawn. The probe liquid shows coverage as red, `below` as green, and foam or speed as blue."""

import numpy as np
import pytest
import scipy.ndimage
from flow_support import STEP, Box, run, settle, tank
from support import SHADED

import renderer as rn
from renderer.play import Flow, Terrain

PROBE = """
uniform float speed_shown = 0.0;
float coverage(float field) { return step(0.5, field); }
vec4 liquid(Liquid l) {
    return vec4(1.0, l.below > 0.0 ? max(l.below, 1.0) / 255.0 : 0.0, mix(l.foam, l.velocity.y / 510.0, speed_shown), 1.0);
}
"""


@pytest.fixture
def r(make_renderer):
    return make_renderer((192, 160))


@pytest.fixture
def probe(r, write):
    return r.load_liquid(write("probe.glsl", PROBE))


def look(r, flow, **options):
    r.render([flow], clear="black", **options)
    pixels = r.read().astype(int)
    return pixels[..., 0] > 0, pixels[..., 1], pixels[..., 2]


def test_poured_liquid_settles_to_its_area_as_a_still_level_body(r, probe):
    flow = Flow(tank(192, 160))
    water = flow.add(probe)
    for _ in range(180):
        water.pour((60, 20), (30, 100), 80)
        flow.update(STEP)
    wet, _, foam = look(r, flow)
    assert foam[wet].max() > 80
    holes = np.bincount(scipy.ndimage.label(scipy.ndimage.binary_fill_holes(wet) & ~wet)[0].ravel())[1:]
    assert holes[holes < 400].sum() < 20, "a larger one is the tube of a breaking wave"
    settle(flow, 25)
    wet, below, foam = look(r, flow)
    top = wet.argmax(axis=0)
    assert wet.sum() == pytest.approx(water.area, rel=0.02) and np.ptp(top) == 0
    assert wet[top[0] :].all() and not foam.any()
    assert np.abs(below[top[0] :] - np.arange(160 - top[0])[:, None] - 0.5).max() <= 1.5
    run(flow, 1)
    assert np.array_equal(look(r, flow)[1], below)


@pytest.mark.parametrize(("tile", "offset"), [(16, 0), (18, 1), (7, 3)])
def test_it_meets_walls_with_no_gap_and_has_true_depth_under_an_overhang(r, probe, tile, offset):
    cells = np.pad(np.zeros((126 // tile, 144 // tile), int), ((0, 1), (1, 1)), constant_values=1)
    cells[: 84 // tile, 90 // tile :] = 1
    flow = Flow(Terrain(cells, tile, position=(offset, offset)))
    flow.add(probe).fill((offset + tile, 40, 144 // tile * tile, 126 // tile * tile + offset - 40))
    settle(flow, 12)
    wet, below, _ = look(r, flow)
    is_open = np.zeros_like(wet)
    is_open[offset:, offset:][: len(cells) * tile, : cells.shape[1] * tile] = np.kron(cells == 0, np.ones((tile, tile)))
    is_open[:44] = False
    assert wet[is_open].all() and not (wet & ~scipy.ndimage.binary_dilation(is_open, np.ones((5, 5))))[44:].any()
    top = wet[:, 40].argmax()
    assert np.abs(below - (np.arange(160)[:, None] + 0.5 - top))[is_open].max() <= 2.5


def test_a_thin_stream_is_unbroken_has_no_surface_and_carries_its_speed(r, probe):
    probe["speed_shown"] = 1
    flow = Flow(tank(192, 400))
    water = flow.add(probe)
    for _ in range(50):
        water.pour((96, 0), (0, 100), 8)
        flow.update(STEP)
    wet, below, speed = look(r, flow)
    assert wet[4:150].any(axis=1).mean() > 0.97 and wet.sum(axis=1).max() < 10 and not below.any()
    assert 2 * speed[95:105][wet[95:105]].mean() == pytest.approx((100**2 + 2 * 600 * 100) ** 0.5, rel=0.1)


def test_one_particle_shows_wherever_it_is(r, probe):
    flow = Flow(tank(192, 160))
    water = flow.add(probe)
    water.pour((20, 20), (110, -40), 4)
    for _ in range(40):
        flow.update(STEP)
        assert 2 <= look(r, flow)[0].sum() <= 40


def test_a_swimmer_leaves_no_hole_and_two_liquids_no_seam(r, probe):
    flow = Flow(tank(192, 160))
    box = Box(60, 100, 20, 30)
    flow.update(STEP, [box])
    flow.add(probe).fill((0, 112, 192, 48))
    flow.add(probe.copy(), density=0.7).fill((0, 88, 192, 24))
    run(flow, 1, [box])
    wet, below, _ = look(r, flow)
    assert wet[90:].all() and not wet[:86].any() and below[94:].min() >= 4


def test_the_picture_does_not_depend_on_the_view(r, probe):
    flow = Flow(tank(640, 480))
    flow.add(probe).fill((0, 200, 200, 280))
    run(flow, 0.6)
    one = look(r, flow, camera=rn.Camera((200, 380)))
    other = look(r, flow, camera=rn.Camera((233, 401)))
    assert one[0].any() and not one[0].all()
    assert np.array_equal(one[0][21:, 33:], other[0][:-21, :-33])
    assert np.abs(one[1][21:, 33:] - other[1][:-21, :-33]).max() <= 1
    turned = look(r, flow, camera=rn.Camera((200, 380), angle=180))
    assert (turned[0][::-1, ::-1] != one[0]).mean() < 0.002


def test_far_apart_pools_show_from_far_away(r, probe):
    flow = Flow(tank(32_000, 16_000, tile=1600))
    water = flow.add(probe)
    water.fill((0, 15_800, 600, 200))
    water.fill((31_000, 100, 600, 300))
    wet, _, _ = look(r, flow, camera=rn.Camera((16_000, 8000), zoom=192 / 32_000))
    assert wet[:, :8].any() and wet[:, -8:].any() and not wet[:, 8:-8].any()


def test_lava_lights_its_surroundings_and_is_picked(r):
    flow = Flow(tank(192, 160))
    flow.add(r.load_liquid("lava"), viscosity=1).fill((0, 140, 40, 20))
    with r.frame(clear="white") as f:
        f.render([flow])
        f.lighting("black", depth=50)
    assert r.read()[110, 60, 0] > 10 and r.read()[5, 185, 0] == 0
    assert r.pick((20, 150))[0].entity is flow


@pytest.mark.parametrize(("name", "viscosity"), [("water", 0), ("blood", 0.03), ("lava", 0.8)])
def test_a_splash(r, golden, name, viscosity):
    flow = Flow(tank(192, 160))
    fluid = flow.add(r.load_liquid(name), viscosity=viscosity)
    fluid.fill((0, 136, 192, 24))
    fluid.pour((96, 40), (0, 200), 700)
    run(flow, 0.6)
    r.render([flow], clear="#203040", time=1)
    golden(r, tolerance=SHADED)
