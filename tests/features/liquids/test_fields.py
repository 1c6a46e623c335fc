"""Fields, velocity and the distance to the shore, against numpy and shapely."""

import numpy as np
import pytest
import shapely
from support import RED, at, covered

import renderer as rn

Y, X = np.indices((48, 64)) + 0.5


@pytest.fixture
def shader(r, write):
    def load(expression, more="float coverage(float sum) { return float(sum > 0.0); }"):
        return r.load_liquid(
            write("a.glsl", f"{more}\nvec4 liquid(Liquid l) {{ return vec4(vec3({expression}), 1); }}")
        )

    return load


def test_amounts_are_mixed_between_the_cells_middles(r, shader):
    amount = np.random.default_rng(0).random((6, 8))
    with r.frame() as f:
        f.field(shader("mask(l.position)"), amount, (0, 0), cell_size=8)
    across = [np.interp(X[0], np.arange(8) * 8 + 4, row) for row in amount]
    expected = np.column_stack([np.interp(Y[:, 0], np.arange(6) * 8 + 4, column) for column in np.transpose(across)])
    assert np.abs(r.read()[..., 0] - expected * 255).max() <= 1


def test_below_counts_from_the_air_and_a_wall_is_no_surface(r, shader):
    amount = np.zeros((12, 16))
    solid = np.zeros((12, 16), bool)
    amount[2:] = 1
    solid[4:6, 8:] = True
    with r.frame() as f:
        f.field(shader("l.below / 255.0, mask(l.position), 0"), amount, cell_size=4, solid=solid)
    pixels = r.read()
    assert pixels[8:, 10, 0] == pytest.approx(Y[8:, 10] - 8, abs=0.6)
    assert pixels[24:, 50, 0] == pytest.approx(Y[24:, 50] - 8, abs=0.6)
    assert not pixels[16:24, 32:].any() and (pixels[24, 32:, 1] == 255).all() and (pixels[16:24, 31, 1] == 255).all()


def test_the_surface_is_found_far_above_the_view(r, shader):
    amount = np.ones((3000, 40), np.float32)
    amount[:100] = 0
    with r.frame(camera=rn.Camera((32, 2024))) as f:
        f.field(shader("(l.below - 1900.0) / 255.0"), amount)
    assert at(r, 20, 10)[0] == pytest.approx(10.5, abs=0.6)
    assert r.stats.bytes_uploaded < 60 * 40 * 16


def test_given_arrays_reach_the_shader(r, shader):
    ones = np.ones((6, 8))
    liquid = shader("l.below / 255.0, l.foam, (l.velocity.x - l.velocity.y) / 255.0")
    with r.frame() as f:
        f.field(liquid, ones, cell_size=8, below=ones * 70, foam=0.2, velocity=np.dstack([ones * 30, ones * -9]))
    assert at(r, 30, 20) == (70, 51, 39, 255)
    with r.frame() as f:
        f.field(liquid, ones, cell_size=8, below=0)
    assert at(r, 30, 20) == (0, 0, 0, 255)


def test_a_field_merges_with_masks_under_any_camera_and_on_the_screen(r, shader):
    liquid = shader("mask(l.position) / 4.0")
    with r.frame(camera=rn.Camera((5000, 5000), zoom=2, angle=90)) as f:
        f.mask(liquid, (5000, 5000), size=4)
        f.field(liquid, [[1]], (4998, 4998), cell_size=4)
        f.field(liquid, [[1, 1]], (5001, 5001), cell_size=(0.5, 1))
        f.screen.field(liquid, [[1]], cell_size=3)
    values, counts = np.unique(r.read()[..., 0], return_counts=True)
    assert values.tolist()[1:] == pytest.approx([64, 128, 191], abs=1) and counts.tolist()[1:] == [96 + 9, 12, 4]
    assert len(r.explain()) == 2


def test_only_a_fields_wet_part_glows(r):
    amount = np.zeros((12, 60))
    amount[8:, :4] = 1
    with r.frame(clear="grey") as f:
        f.field(r.load_liquid("lava").update(reach=0, emission_reach=20), amount, cell_size=4)
        f.lighting(depth=1)
    assert at(r, 20, 40)[0] > 40 and at(r, 60, 40)[0] == 0


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"amount": [1, 2]}, "amount must be an array"),
        ({"amount": [[1, np.nan]]}, "amount must be finite"),
        ({"solid": np.ones((3, 3))}, "solid must have the shape"),
        ({"velocity": np.ones((1, 2))}, r"velocity must have the shape \(1, 2, 2\)"),
        ({"cell_size": 0}, "cell_size"),
    ],
)
def test_bad_fields(r, shader, keywords, message):
    with pytest.raises(rn.ArgumentError, match=message), r.frame() as f:
        f.field(shader("1"), **{"amount": [[1, 1]]} | keywords)


def test_each_mask_keeps_its_velocity_through_the_sort_and_overlaps_average(r, shader):
    liquid = shader("l.velocity / 255.0, l.below / 255.0")
    with r.frame() as f:
        f.masks(liquid, [(0, 0), (10, 0)], size=9, velocity=[(10, 20), (30, 40)], depth=np.array([2, 1]))
        f.rect((40, 40), 2, color=RED, depth=1)
        f.mask(liquid, (20, 0), size=9, depth=2)
        f.mask(liquid, (10, 4), size=9, velocity=(50, 0), below=100, depth=1)
    assert [at(r, x, 1)[:2] for x in (1, 11, 21)] == [(10, 20), (30, 40), (0, 0)]
    assert at(r, 11, 6) == pytest.approx((40, 20, 102.5, 255), abs=0.6)
    assert [hit.call for hit in r.pick((11, 6))] == [4, 1]


@pytest.mark.parametrize("name", ["water", "lava", "acid", "blood", "oil", "sea"])
def test_built_in_patterns_move_with_the_velocity(make_renderer, name):
    r = make_renderer((160, 96))
    liquid = r.load_liquid(name)
    if name == "water":
        liquid.update(shafts=0, reflection=0)  # these belong to the light, and stay

    def picture(time, velocity):
        with r.frame(time=time, clear="grey") as f:
            f.mask(liquid, (-80, -8), size=400, velocity=velocity)
        return r.read()[..., :3].astype(int)

    before, after = picture(5, (360, 0)), picture(5 + 1 / 60, (360, 0))
    differences = [np.abs(np.roll(before, shift, axis=1) - after)[:, 12:-12].mean() for shift in range(-9, 10)]
    assert np.argmin(differences) - 9 == 6


@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (0.5, 30), (3, 200)])
def test_shore_is_the_distance_to_the_edge_even_off_the_screen(r, shader, zoom, angle):
    boxes = [(-50, -60, 62, 140), (0, -10, 90, 26), (-200, -20, 160, 90)]
    camera = rn.Camera((-6, 2), zoom=zoom, angle=angle)
    liquid = shader("l.shore / 64.0")
    with r.frame(camera=camera) as f:
        for x, y, width, height in boxes:
            f.mask(liquid, (x, y), size=(width, height))
    outline = shapely.union_all([shapely.box(x, y, x + width, y + height) for x, y, width, height in boxes]).boundary
    points = camera.to_world(np.column_stack([X.ravel(), Y.ravel()]), r.size)
    expected = np.minimum(shapely.distance(outline, shapely.points(points)), 64).reshape(X.shape)
    pixels = r.read()
    errors = np.abs(pixels[..., 0] / 255 * 64 - expected)[pixels[..., 3] > 0] * zoom
    assert errors.max() < 2 and errors.mean() < 0.4


def test_shore_and_velocity_cost_nothing_unread(r, shader):
    with r.frame() as f:
        f.mask(shader("1"), (3, 3), size=9, velocity=(5, 5))
    assert r.stats.draws == 4 and covered(r.read()) == (3, 3, 9, 9)


@pytest.mark.parametrize("sharpness", [1, 4])
def test_sharpness_narrows_the_edge_about_the_half(r, write, sharpness):
    white = r.load_liquid(write("white.glsl", "vec4 liquid(Liquid l) { return vec4(1.0); }"))
    with r.frame(clear="black") as f:
        f.field(white, [[0, 1]], cell_size=32, sharpness=sharpness)
    expected = np.clip(0.5 + (np.arange(64) + 0.5 - 32) / 32 * sharpness, 0, 1) * 255
    assert np.abs(r.read()[5, :, 0] - expected).max() <= 1.5
