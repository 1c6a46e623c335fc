"""Stages, against projection and culling worked out here."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLUE, CLEAR, GREEN, RED, at, covered

import renderer as rn
from renderer.base.camera3d import Lens
from renderer.features.models.copies import PLACEMENT, Copies
from renderer.features.models.culling import cull
from renderer.features.models.store import ModelStore
from renderer.formats.models.model_data import model_from_arrays

CUBE = rn.ASSETS / "models/cube.raw"
WALL = np.array([[(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)]], float)
FRONT = rn.Camera3D((0, -4, 0), fov=90)  # in 64x48, a unit at the origin is 6 pixels
UNLIT = {"light": "black", "ambient": "white", "light_from": (0, -1, 0)}


def turned(points, degrees):
    points = np.array(points, float)
    for axis, angle in enumerate(degrees):
        a = (axis + 1) % 3
        b = (axis + 2) % 3
        plane = (points[..., a] + 1j * points[..., b]) * np.exp(-1j * np.radians(angle))
        points[..., a] = plane.real
        points[..., b] = plane.imag
    return points


@pytest.mark.parametrize("smooth", [False, True])
def test_projection_and_box(r, smooth):
    wall = r.load_model(WALL)
    with r.frame() as f:
        f.stage(FRONT, smooth=smooth, **UNLIT).model(wall, (2, 0, 1), scale=(1, 1, 2), tint=RED)
    assert covered(r.read()) == (38, 6, 12, 24) and at(r, 40, 10) == RED
    assert FRONT.to_screen((1, 0, 3), r.size) == pytest.approx((38, 6))
    with r.frame() as f:
        f.stage(FRONT, position=(40, 4), size=(16, 16), smooth=smooth).model(wall, scale=100)
    assert covered(r.read()) == (40, 4, 16, 16)


@pytest.mark.parametrize("smooth", [False, True])
def test_depth_buffer_inside_and_order_outside(r, smooth):
    wall = r.load_model(WALL)
    with r.frame() as f:
        stage = f.stage(FRONT, depth=1, smooth=smooth, **UNLIT)
        stage.model(wall, (0, -1, 0), tint=RED)
        stage.model(wall, (0, 1, 0), scale=3, tint=GREEN)
        f.stage(FRONT, depth=2, smooth=smooth, **UNLIT).model(wall, (0, 20, 0), scale=2, tint="white")
        f.rect((0, 0), (64, 48), color=BLUE)
        f.rect((25, 17), 2, color="black", depth=3)
    seen = [at(r, *pixel)[:3] for pixel in [(32, 24), (27, 24), (20, 24), (2, 2), (25, 17)]]
    assert seen == [(255, 255, 255), RED[:3], GREEN[:3], BLUE[:3], (0, 0, 0)]
    assert [hit.kind for hit in r.pick((20, 24))] == ["view", "sprite"]


@pytest.mark.parametrize("mode", ["quads", "triangles"])
@pytest.mark.parametrize(("angle", "scale"), [(0, 1), (40, 1), (220, 1), (40, (-1, 1, 1))])
def test_lamberts_law_on_either_side(r, mode, angle, scale):
    with r.frame() as f:
        stage = f.stage(FRONT, light="white", light_from=(0, -3, 0), ambient="black")
        stage.model(r.load_model(WALL), angle=angle, scale=scale, mode=mode)
    assert at(r, 32, 24)[0] == pytest.approx(255 * abs(np.cos(np.radians(angle))), abs=1.5)


def test_wireframe_has_no_diagonals_and_points_only_corners(r):
    quad = r.load_model(WALL * 3.1)
    halves = r.load_model(WALL[0, [[0, 1, 2], [2, 3, 0]]] * 3.1)

    def ink(model, mode):
        model.mode = mode
        with r.frame() as f:
            f.stage(FRONT).model(model)
        return r.read()[..., 3] > 0

    outline = ink(quad, "wireframe")
    assert not outline[8:40, 16:48].any() and 4 * 36 <= outline.sum() <= 4 * 39
    assert ink(halves, "wireframe")[8:40, 16:48].sum() >= 30
    assert ink(quad, "points").sum() == 4 * 4


def test_a_dented_quad_keeps_its_dent(r):
    with r.frame() as f:
        f.stage(FRONT).model(r.load_model([[(-3, 0, -3), (0, 0, 1), (3, 0, -3), (0, 0, 3)]]))
    assert at(r, 32, 30) == CLEAR and at(r, 32, 14)[3] == 255


def test_translucent_models_show_one_surface_over_the_opaque(r):
    with r.frame() as f:
        stage = f.stage(FRONT, **UNLIT)
        stage.model(r.load_model(CUBE), tint=(255, 0, 0, 128))
        stage.model(r.load_model(WALL), (0, 3, 0), scale=9, tint=BLUE)
    assert at(r, 33, 25) == pytest.approx((128, 0, 127, 255), abs=1)


def test_copies_are_one_draw_and_equal_single_calls(r):
    rng = np.random.default_rng(0)
    cube = r.load_model(CUBE)
    places = rng.uniform(-3, 3, (300, 3)) + (0, 4, 0)
    angles = rng.uniform(0, 360, (300, 3))
    sizes = rng.uniform(0.1, 0.4, 300)
    tints = rng.integers(256, size=(300, 3))
    with r.frame() as f:
        f.stage(FRONT).models(cube, places, angle=angles, scale=sizes, tint=tints)
    bulk = r.read()
    assert r.stats.draws == 1 and (bulk[..., 3] > 0).mean() > 0.1
    with r.frame() as f:
        stage = f.stage(FRONT)
        for place, angle, size, tint in zip(places, angles, sizes, tints, strict=True):
            stage.model(cube, place, angle=angle, scale=size, tint=tint)
    assert r.stats.draws == 1 and np.array_equal(r.read(), bulk)


def test_far_from_the_origin_and_after_a_release(r):
    other = r.load_model(WALL.repeat(2000, axis=0))
    cube = r.load_model(CUBE)

    def picture(shift):
        with r.frame() as f:
            f.stage(rn.Camera3D((shift + 2, -4, 2), (shift, 0, 0))).model(cube, (shift, 0, 0))
        return r.read()

    near = picture(0)
    other.release()
    assert near.any() and np.array_equal(picture(1e9), near)
    with pytest.raises(rn.ArgumentError, match="has been released"), r.frame() as f:
        f.stage(FRONT).model(other)


def test_what_is_culled_is_not_drawn_and_is_counted(make_renderer):
    r = make_renderer((160, 160))
    y, x = np.indices((80, 80)).reshape(2, -1) - 40
    tiles = np.column_stack([x, y, x * 0])[:, None] + [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    field = r.load_model(tiles)
    kept = x * x + y * y + 40**2 <= 50**2  # some lie exactly on the edge
    with r.frame() as f:
        f.stage(rn.Camera3D((0, 0, 40), fov=90, view_distance=50)).model(field)
    assert np.array_equal(r.read()[::-2, ::2, 3] > 0, kept.reshape(80, 80))
    assert (r.stats.faces_drawn, r.stats.faces_too_far, r.stats.faces_out_of_view) == (kept.sum(), (~kept).sum(), 0)
    with r.frame() as f:
        stage = f.stage(rn.Camera3D((0, 0, 4), fov=90))
        stage.model(field)
        stage.model(field, (0, 0, 500))
    assert r.read()[..., 3].all() and r.stats.copies_culled == 1
    assert r.stats.faces_drawn + r.stats.faces_out_of_view == 12800 and r.stats.faces_drawn < 2600


def test_gentle_keeps_a_floor_whose_corners_are_all_out_of_range(r):
    wall = r.load_model(WALL * 100)
    for culling, distance, shown in ("gentle", 4.1, True), ("gentle", 3.9, False), ("dynamic", 100, False):
        with r.frame() as f:
            f.stage(rn.Camera3D((9, -4, 3), (9, 0, 3), view_distance=distance)).model(wall, culling=culling)
        assert r.read().any() == shown


@settings(max_examples=60)
@given(
    st.integers(0, 999),
    st.sampled_from([1, 7, 256, 700]),
    st.sampled_from([1, 5, 40]),
    st.floats(0, 40),
    st.sampled_from([30, 170]),
)
def test_culling_equals_the_plain_rules(seed, count, copies, distance, fov):
    rng = np.random.default_rng(seed)
    store = ModelStore()
    model = store.table[
        store.add(model_from_arrays(rng.uniform(-6, 6, (count, 1, 3)) + rng.normal(0, 0.01, (count, 4, 3))))
    ]
    placements = np.zeros(copies, PLACEMENT)
    placements["position"] = rng.uniform(-15, 15, (copies, 3))
    placements["angle"] = rng.uniform(0, 360, (copies, 3))
    placements["scale"] = rng.uniform(-1.5, 1.5, (copies, 3))
    camera = rn.Camera3D(rng.uniform(-9, 9, 3), fov=fov, view_distance=distance)
    lens = Lens.of(camera, (100, 100))

    def placed(points):
        return np.array([turned(points * p["scale"], p["angle"]) + p["position"] for p in placements])

    corners = placed(store.corners(model))
    far = np.linalg.norm(corners - camera.position, axis=-1) > distance
    first_far = np.linalg.norm(placed(store.anchors(model)) - camera.position, axis=-1) > distance
    on_screen = (np.abs(camera.to_screen(corners, (100, 100)) - 50) < 50).all(axis=-1).any(axis=-1)
    rules = {"static": ~first_far, "dynamic": ~far.any(axis=(1, 2))[:, None], "gentle": ~far.all(axis=(1, 2))[:, None]}
    for rule, allowed in rules.items():
        visible = cull(store, model, rule, Copies.of(placements, lens.position), lens)
        drawn = np.zeros((copies, count), int)
        drawn[visible.whole] = 1
        np.add.at(drawn, tuple(visible.parts.T[::-1]), 1)
        assert np.array_equal(drawn * on_screen, allowed & on_screen) and (drawn <= allowed).all()


def test_a_camera_orbits_turns_and_fits():
    camera = rn.Camera3D((0, -5, 0))
    camera.orbit(90)
    assert camera.position == pytest.approx((5, 0, 0))
    camera.turn(90)
    assert camera.target == pytest.approx((5, 5, 0))
    camera.fit((1, 1, 1), 2, (200, 100))
    assert camera.position == pytest.approx((1, -3, 1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s, m: s.model(m, (1, 2)), r"position must be \(x, y, z\)"),
        (lambda s, m: s.model(m, mode="wire"), "'wireframe'"),
        (lambda s, m: s.models(m, np.zeros((4, 2))), r"shape \(N, 3\)"),
        (lambda s, m: s.models(m, np.zeros((4, 3)), scale=np.ones(5)), "unequal length"),
        (lambda s, m: s.models(m, np.full((4, 3), np.nan)), r"positions\[0\]"),
        (lambda s, m: rn.Camera3D((0, 0, 0)), "its own position"),
    ],
)
def test_bad_arguments(r, call, message):
    with pytest.raises(rn.ArgumentError, match=message), r.frame() as f:
        call(f.stage(FRONT), r.load_model(WALL))


def test_no_copies_are_no_fault(r):
    with r.frame() as f:
        f.stage(FRONT).models(r.load_model(WALL), np.empty((0, 3)))
    assert not r.read().any()


def test_a_vast_floor_does_not_push_the_near_plane_past_what_is_looked_at(r):
    wall = r.load_model(WALL)
    with r.frame() as f:
        stage = f.stage(FRONT, **UNLIT)
        stage.model(wall, (0, 0, -1), angle=(90, 0, 0), scale=1e5, tint=GREEN)
        stage.model(wall, tint=RED)
    assert at(r, 32, 22) == RED and at(r, 32, 46)[1] > 150
