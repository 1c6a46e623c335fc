"""Lights against their arithmetic, and shadows against rays cast here."""

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLUE, WHITE, at, save, solid

import renderer as rn
from renderer.features.lights import occluders

SIZE = 128, 96
Y, X = np.indices(SIZE[::-1]) + 0.5
PIXELS = X + 1j * Y


@pytest.fixture
def r(make_renderer):
    return make_renderer(SIZE)


def falloff(center, radius):
    return np.clip(1 - (np.abs(PIXELS - complex(*center)) / radius) ** 2, 0, 1) ** 2


def level(r):
    return r.read()[..., 0] / 255


def test_lights_add_to_the_ambient_and_multiply_the_scene(r):
    with r.frame(clear=(200, 100, 50)) as f:
        f.lighting((51, 51, 51))
        f.light((40, 40), 50, color=(255, 0, 255), intensity=2)
        f.lights([(80, 50), (140, 90), (900, 0)], np.array([30, 60, 10]), color=(0, 255, 128))
    others = falloff((80, 50), 30) + falloff((140, 90), 60)
    light = 0.2 + falloff((40, 40), 50)[..., None] * (2, 0, 2) + others[..., None] * (0, 1, 128 / 255)
    assert np.abs(r.read()[..., :3] - np.minimum(light * (200, 100, 50), 255)).max() <= 1


@pytest.mark.parametrize("angle", [0, 100, 225])
@pytest.mark.parametrize("bulk", [False, True])
def test_a_cone_under_a_turned_and_zoomed_camera(r, angle, bulk):
    with r.frame(camera=rn.Camera((1e6, 5), zoom=2, angle=30), clear="white") as f:
        (f.lights if bulk else f.light)((1e6, 5), 30, cone=80, angle=angle)
        f.lighting()
    off = np.abs(np.angle((PIXELS - (64 + 48j)) * np.exp(-1j * np.radians(angle - 30)), deg=True))
    assert np.abs(level(r) - falloff((64, 48), 60))[off < 23].max() < 0.01 and not level(r)[off > 41].any()


def test_only_the_depths_between_are_lit(r):
    with r.frame() as f:
        f.rect((0, 0), (128, 50), color=BLUE, depth=-5)
        f.rect((0, 0), (10, 96), depth=-4)
        f.rect((10, 0), (10, 96), color=(255, 0, 0, 102))
        f.rect((20, 0), (10, 96), depth=3)
        f.lighting((102, 102, 102), depth=2, above=-5)
    assert [at(r, x, 5) for x in (5, 25, 60)] == [(102, 102, 102, 255), WHITE, BLUE]
    assert at(r, 15, 5) == pytest.approx((41, 0, 153, 255), abs=1)
    assert at(r, 15, 70) == pytest.approx((102, 0, 0, 102), abs=2) and at(r, 60, 70)[3] == 0


def test_several_lighting_calls_may_touch_but_not_overlap(r):
    with r.frame(clear="white") as f:
        f.rect((0, 0), 10, depth=2)
        f.lighting("lime", depth=2, above=1)
        f.lighting("red", depth=1)
        with pytest.raises(rn.ArgumentError, match="would light the same things"):
            f.lighting(depth=5)
    assert (at(r, 5, 5), at(r, 50, 5)) == ((0, 255, 0, 255), (255, 0, 0, 255))


def visible_share(shape, light, softness):
    """Rays to points across the source, weighted as a disc nearly is."""
    across = np.linspace(-1, 1, 41)
    away = (PIXELS - light)[..., None]
    ends = light + 1j * away / np.abs(away) * across * softness
    points = np.stack([np.broadcast_to(PIXELS[..., None], ends.shape), ends], axis=-1)[1::3, 1::3]
    clear = ~shapely.intersects(shape, shapely.linestrings(np.stack([points.real, points.imag], axis=-1)))
    return (clear * (1 - across**2)).sum(axis=-1) / (1 - across**2).sum()


@pytest.mark.parametrize("softness", [3, 9])
@pytest.mark.parametrize("order", [1, -1])
def test_a_polygons_soft_shadow_equals_cast_rays(r, softness, order):
    corners = [(50, 30), (66, 38), (58, 44), (62, 58), (48, 52)][::order]
    with r.frame(clear="white") as f:
        f.occluder(np.subtract(corners, (5, 5)), (5, 5))
        f.light((21, 40), 400, softness=softness)
        f.lighting(bleed=0)
    shape = shapely.Polygon(corners)
    share = visible_share(shape, 21 + 40j, softness)
    apart = shapely.distance(shape.boundary, shapely.points(X, Y))[1::3, 1::3] > 8
    error = np.abs((level(r) / falloff((21, 40), 400))[1::3, 1::3] - share)[apart]
    assert ((share > 0.1) & (share < 0.9)).sum() > 25 and error.max() < 0.13 and error.mean() < 0.005


def test_tiles_cast_the_shadows_of_their_squares_and_light_sinks_in(r):
    cells = np.zeros((6, 8), int)
    cells[1:3, 4] = 1
    cells[2, 5] = 1
    cells[5] = 1
    tiles = rn.Tilemap(r.load_tileset(solid(WHITE, 16), 16), cells)
    outlines = [(64, 16), (80, 16), (80, 32), (96, 32), (96, 48), (64, 48)], [(0, 80), (128, 80), (128, 96), (0, 96)]

    def picture(*shapes):
        with r.frame(clear="white") as f:
            for shape in shapes:
                f.occluder(shape)
            f.light((30, 40), 300)
            f.lighting(bleed=8)
        return level(r)

    by_tiles = picture(tiles)
    assert np.abs(by_tiles - picture(*outlines)).max() < 0.02
    assert by_tiles[80, 30] > 0.85 > 0.6 > by_tiles[84, 30] > 0.2 and by_tiles[90, 30] == by_tiles[36, 110] == 0


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 11), st.integers(-40, 40)), min_size=2, max_size=6))
def test_kept_outlines_follow_edits_and_the_camera(r, monkeypatch, edits):
    tiles = rn.Tilemap(r.load_tileset(solid(WHITE, 16), 16), np.eye(6, 12, 2, dtype=int))

    def picture(shift):
        with r.frame(clear="white", camera=rn.Camera((64 + shift, 48))) as f:
            f.occluder(tiles)
            f.light((30 + shift, 70), 90)
            f.lighting()
        return r.read()

    for row, column, shift in edits:
        picture(shift)
        tiles.cells[row, column] ^= 1
        kept = picture(shift)
        with monkeypatch.context() as patch:
            patch.setattr(occluders, "_MOST_KEPT", -1)
            assert np.array_equal(kept, picture(shift))


def test_many_shadowed_lights_add_up_as_each_alone(r):
    rng = np.random.default_rng(0)
    places = rng.uniform(0, SIZE, (12, 2))
    boxes = rng.uniform(0, SIZE, (6, 1, 2)) + [(0, 0), (9, 0), (9, 9), (0, 9)]

    def picture(places, intensity, shadows=True):
        with r.frame(clear="white") as f:
            f.occluder(boxes)
            f.lights(places, 90, intensity=intensity, shadows=shadows)
            f.lighting()
        return level(r)

    together = picture(places, 1 / 8)
    assert np.abs(together - sum(picture(place, 1) for place in places) / 8).max() < 0.01
    assert (picture(places, 1 / 8, False) - together).max() > 0.1


@pytest.mark.parametrize(
    ("style", "tilt"),
    [({}, 0.6 - 0.3j), ({"flip_x": True}, -0.6 - 0.3j), ({"angle": 90}, 0.3 + 0.6j), ({"flip_y": True}, 0.6 + 0.3j)],
)
def test_normal_maps_follow_turns_and_flips(r, style, tilt):
    image = r.load_image(solid((80, 80, 80, 255), 8), normals=solid((204, 166, 222, 255), 8)).region((2, 2), (4, 4))
    with r.frame() as f:
        f.sprite(image, (64, 48), anchor=0.5, size=300, **style)
        f.rect((0, 0), (128, 8), color=(80, 80, 80), depth=1)
        f.light((64, 48), 200, height=50)
        f.lighting(depth=1)
    relief = np.sqrt(1 - abs(tilt) ** 2) - ((PIXELS - (64 + 48j)) * np.conj(tilt)).real / 50
    assert np.abs(level(r) - 80 / 255 * falloff((64, 48), 200) * np.where(Y < 8, 1, relief.clip(0))).max() < 0.012


def test_lighting_can_ignore_normal_maps(r):
    image = r.load_image(solid((80, 80, 80, 255), 8), normals=solid((204, 166, 222, 255), 8))
    with r.frame() as f:
        f.sprite(image, (64, 48), anchor=0.5, size=300)
        f.light((64, 48), 200, height=50)
        f.lighting(normals=False)
    assert np.abs(level(r) - 80 / 255 * falloff((64, 48), 200)).max() < 0.012


def test_tiles_and_sheets_find_the_normal_map_beside_them(r, tmp_path):
    path = save(solid((80, 80, 80, 255), 16), tmp_path / "a.png")
    save(solid((40, 128, 220, 255), 16), tmp_path / "a_n.png")
    tiles = r.load_tileset(path, 8, normals=True)
    sheet = r.load_sheet(path, 8, normals=True)
    with r.frame() as f:
        f.tilemap(rn.Tilemap(tiles, [[4, 4 | rn.FLIP_X]]), (100, 0))
        f.sprite(sheet[3], (100, 8))
        f.sprite(sheet[3], (108, 8), flip_x=True)
        f.light((0, 8), 1000, height=100)
        f.lighting()
    assert np.abs(level(r)[:8] - level(r)[8:16]).max() < 0.01 and at(r, 104, 4)[0] > 100 > 10 > at(r, 112, 4)[0]
    with pytest.raises(rn.ArgumentError, match="its normal map is 4x4"):
        r.load_image(path, normals=solid(WHITE))


def test_glowing_liquids_and_sparks_light_what_is_near(r, write):
    glowing = "uniform vec3 emission = vec3(1, 0, 0);\nuniform float emission_reach = 30.0;\nvec4 liquid(Liquid l) { return vec4(1); }"
    with r.frame(clear="white") as f:
        f.masks(r.load_liquid(write("a.glsl", glowing)), [(x, 80) for x in range(-40, 60, 2)], size=(2, 16), depth=5)
        f.spark((100, 10), (100, 30), color="lime", glow=4, jag=0, depth=5)
        f.lighting()
    distance = np.hypot((X - 60).clip(0), (80 - Y).clip(0))
    assert np.abs(level(r) - np.clip(1 - (distance / 30) ** 2, 0, 1) ** 2)[45:].max() < 0.01
    assert at(r, 110, 20)[1] == pytest.approx(255 * 0.7 * (1 - (10.5 / 20) ** 2) ** 2, abs=2) and at(r, 122, 20)[1] == 0


def test_a_glowing_mask_lights_by_its_own_shape_under_any_camera(r, write):
    source = "uniform vec3 emission = vec3(1);\nuniform float emission_reach = 20.0;\nvec4 liquid(Liquid l) { return scene(l.position); }"
    liquid = r.load_liquid(write("a.glsl", source))
    for camera, mask in (40, 0), (0, -40), (15, -25):
        with r.frame(camera=rn.Camera(angle=camera), clear="white") as f:
            f.mask(liquid, (0, 0), size=(80, 6), anchor=0.5, angle=mask, tint="#ffffff80")
            f.mask(liquid, (-60, -40), size=9, tint="transparent")
            f.lighting()
        local = (PIXELS - (64 + 48j)) * np.exp(1j * np.radians(40))
        distance = np.hypot((abs(local.real) - 40).clip(0), (abs(local.imag) - 3).clip(0))
        assert np.abs(level(r) - np.clip(1 - (distance / 20) ** 2, 0, 1) ** 2 / 2).max() < 0.01


def test_a_light_on_a_floor_shines_up_and_seams_do_not_show(r):
    def picture(polygons):
        with r.frame(clear="white") as f:
            f.occluder(polygons)
            f.light((50, 60), 300)
            f.lighting()
        return level(r)

    whole = picture([(0, 60), (128, 60), (128, 96), (0, 96)])
    assert whole[40, 50] > 0.95 and whole[80, 50] == 0
    boxes = [[(x, 60), (x + 16, 60), (x + 16, 96), (x, 96)] for x in range(0, 128, 16)]
    assert np.abs(picture(boxes) - whole).max() < 0.02


def test_each_clip_has_its_own_lighting_and_lights(r):
    with r.frame(clear=BLUE) as f:
        for left, ambient in (0, "#400000"), (63, "#004000"):
            with f.clip((left, 0, 63, 96)):
                f.rect((0, 0), (128, 48), depth=1)
                f.light((63, 20), 500, color=ambient)
                f.lighting(ambient, depth=2, above=0)
    assert [at(r, 62, 20), at(r, 63, 20), at(r, 5, 70), at(r, 99, 70)] == [
        (128, 0, 0, 255),
        (0, 128, 0, 255),
        BLUE,
        BLUE,
    ]


def test_a_model_hides_the_relief_behind_it(r):
    def picture(normal):
        with r.frame() as f:
            f.sprite(r.load_image(solid(WHITE), normals=solid(normal)), (0, 0), size=200)
            f.stage(rn.Camera3D(), depth=1).model(r.load_model(rn.ASSETS / "models/cube.raw"))
            f.light((0, 48), 300)
            f.lighting(depth=2)
        return at(r, 64, 48), at(r, 120, 48)

    flat = picture((128, 128, 255, 255))
    tilted = picture((230, 128, 200, 255))
    assert flat[0] == tilted[0] and flat[1] != tilted[1]


@pytest.mark.parametrize("gap", [0, 0.5, 2, 3.9])
def test_a_light_by_a_floor_shines_evenly_and_not_into_it(r, gap):
    with r.frame(clear=WHITE) as f:
        f.occluder(rn.Rect(0, 60, 128, 30))
        f.light((64, 60 - gap), 120)
        f.lighting()
    assert np.abs(level(r) - falloff((64, 60 - gap), 120))[:54].max() < 0.03 and level(r)[70:].max() < 0.01


def test_polygons_may_differ_in_their_corners(r):
    shapes = [[(20, 20), (30, 20), (25, 30)], [(80, 60), (90, 60), (90, 70), (80, 70)]]
    pictures = []
    for calls in [shapes], shapes, shapes[:1]:
        with r.frame(clear=WHITE) as f:
            for shape in calls:
                f.occluder(shape)
            f.light((60, 44), 100)
            f.lighting()
        pictures.append(r.read())
    assert np.array_equal(*pictures[:2]) and not np.array_equal(*pictures[1:])
    with pytest.raises(rn.ArgumentError, match="a layer, a tilemap, a Terrain, a Rect"), r.frame() as f:
        f.occluder((0, 0, 5, 5))


def test_only_the_filled_part_of_a_liquid_glows(r):
    acid = r.load_liquid("acid").update(emission_reach=20)

    def glow(**mask):
        with r.frame(clear=WHITE) as f:
            f.lighting()
            f.mask(acid, depth=1, **mask)
        return r.read()[:, :54, 1].astype(int)

    assert not glow(position=(70, 8), size=(20, 80), fill=0).any()
    quarter = glow(position=(70, 8), size=(20, 80), fill=0.25)
    assert quarter.any() and np.abs(quarter - glow(position=(70, 68), size=20)).max() <= 1


def test_a_material_that_hides_a_sprite_hides_its_relief(r, write):
    sloped = r.load_image(solid(WHITE, 16), normals=solid((255, 128, 128, 255), 16))
    levels = []
    for body in "return vec4(0);", "discard; return s.color;", "return s.color;":
        material = r.load_material(write("m.glsl", f"vec4 material(Sprite s) {{ {body} }}"))
        with r.frame(clear=WHITE) as f:
            f.sprite(sloped, (70, 40), material=material)
            f.light((40, 48), 100)
            f.lighting(depth=1)
        levels.append(level(r)[48, 78])
    assert levels == pytest.approx([flat := falloff((40, 48), 100)[48, 78], flat, 0], abs=0.01)
