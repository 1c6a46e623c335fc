import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, at, covered, noise, paint, solid

import renderer as rn

colors = st.tuples(*[st.integers(0, 255)] * 4)
sprites = st.fixed_dictionaries(
    {
        "image": st.integers(0, 2),
        "position": st.tuples(st.floats(-5, 64), st.floats(-5, 48)),
        "depth": st.sampled_from([-2.5, -0.0, 0, 1, 1e7]),
        "size": st.tuples(st.floats(3, 40), st.floats(3, 40)),
        "angle": st.sampled_from([0, 90, -180]) | st.floats(-720, 720),
        "anchor": st.tuples(st.floats(0, 1), st.floats(0, 1)),
        "flip_x": st.booleans(),
        "flip_y": st.booleans(),
        "tint": colors,
        "blend": st.sampled_from(["alpha", "add", "multiply"]),
    }
)


def test_random_scenes_equal_a_numpy_painter(r):
    pictures = [noise(3, 5, 1, opaque=False), noise(7, 2, 2), noise(4, 4, 3, opaque=False)]
    images = [r.load_image(picture) for picture in pictures]

    @settings(max_examples=150)
    @given(
        st.lists(st.tuples(sprites, st.booleans()), max_size=6), st.sampled_from([(1, 0), (1.7, 0), (0.8, 33), (2, 90)])
    )
    def check(scene, lens):
        zoom, turn = lens
        with r.frame(clear=(40, 90, 160), camera=rn.Camera((32, 24), zoom, turn)) as f:
            for sprite, bulk in scene:
                style = {key: value for key, value in sprite.items() if key not in ("image", "position")}
                if bulk:
                    columns = {key: value if key == "blend" else np.array([value]) for key, value in style.items()}
                    f.sprites(images, np.array([sprite["position"]]), index=np.array([sprite["image"]]), **columns)
                else:
                    f.sprite(images[sprite["image"]], sprite["position"], **style)
        canvas = np.full((48, 64, 4), (40, 90, 160, 255)) / 255
        undecided = np.zeros((48, 64), bool)
        for sprite, _ in sorted(scene, key=lambda pair: pair[0]["depth"]):
            place = (complex(*sprite["position"]) - (32 + 24j)) * zoom * np.exp(-1j * np.radians(turn)) + (32 + 24j)
            style = {key: sprite[key] for key in ("anchor", "flip_x", "flip_y", "tint", "blend")}
            size = tuple(np.multiply(sprite["size"], zoom))
            angle = sprite["angle"] - turn
            undecided |= paint(canvas, pictures[sprite["image"]], (place.real, place.imag), size, angle, **style)
        assert np.abs(r.read() - canvas * 255)[~undecided].max(initial=0) <= max(len(scene), 3)  # each rounds

    check()


def test_an_image_comes_back_as_it_went_in(r):
    picture = noise(64, 48)
    with r.frame() as f:
        f.sprite(r.load_image(picture), (0, 0))
    assert np.array_equal(r.read(), picture)


@pytest.mark.parametrize(("x", "first"), [(10.49, 10), (10.5, 11), (-0.5, 0)])
def test_fractional_positions_round_half_up_and_keep_every_texel(r, x, first):
    picture = noise(9)
    with r.frame() as f:
        f.sprite(r.load_image(picture), (x, x))
    assert np.array_equal(r.read()[first : first + 9, first : first + 9], picture)


def test_scale_multiplies_size_and_numbers_stand_for_pairs(r):
    image = r.load_image(solid(RED))
    with r.frame() as f:
        f.sprite(image, (30, 20), size=(5, 3), scale=2, anchor=1)
    assert covered(r.read()) == (20, 14, 10, 6)
    with r.frame() as f:
        f.sprites(image, [(0, 0), (20, 0)], scale=np.array([1, 3]), tint=np.array([(255, 255, 255), (100, 0, 0)]))
    assert (covered(r.read()), at(r, 4, 0), at(r, 21, 1)) == ((0, 0, 32, 12), CLEAR, (100, 0, 0, 255))


def test_added_light_shows_on_a_clear_target(r):
    with r.frame() as f:
        f.sprite(r.load_image(solid((200, 100, 0, 255))), (0, 0), blend="add")
    assert at(r, 0, 0) == pytest.approx((255, 127, 0, 200), abs=1)


def test_ties_go_by_kind_then_material_then_call(r, write):
    first, second = (r.load_material("flash").update(color=color) for color in ("red", "blue"))
    white = r.load_image(solid(WHITE))
    tiles = rn.Tilemap(r.load_tileset(solid(BLACK, 64), 64), [[1]])
    invert = r.load_liquid(
        write("invert.glsl", "vec4 liquid(Liquid l) { return vec4(1.0 - scene(l.position).rgb, 1.0); }")
    )
    with r.frame() as f:
        f.mask(invert, (12, 0), size=4)
        f.sprite(white, (0, 0), material=second)
        f.sprites(white, [(0, 0), (4, 0)], material=first)
        f.sprites(white, [(0, 0), (4, 0), (8, 0), (12, 0)], depth=-0.0)
        f.sprite(white, (8, 0), tint=GREEN)
        f.tilemap(tiles)
    assert [at(r, x, 0) for x in (0, 4, 8, 12, 16)] == [BLUE, RED, GREEN, BLACK, BLACK]


def test_forty_images_alpha_additive_and_smooth_are_one_draw(r):
    with r.frame() as f:
        for n in range(40):
            image = r.load_image(noise(5 + n, seed=n), smooth=n % 5 == 0)
            f.sprite(image, (n, 0), depth=n % 7, blend="add" if n % 2 else "alpha")
        f.screen.sprite(image, (0, 0))
    assert (r.stats.calls, r.stats.batches, r.stats.draws) == (41, 1, 1)


def test_the_atlas_grows_over_pages_and_keeps_what_it_held(r):
    pictures = [noise(side, seed=n) for n, side in enumerate([8, 100, 1500, 1500, 1100, 8])]
    with r.frame() as f:
        for n, picture in enumerate(pictures):
            f.sprite(r.load_image(picture), (8 * n + 8, 8), anchor=1, depth=-n)
    assert r.stats.draws == 1
    assert np.array_equal(r.read()[:8, :48], np.hstack([picture[-8:, -8:] for picture in pictures]))


def test_images_larger_than_a_page_keep_their_order(r):
    wide = noise(3000, 8)
    small = r.load_image(solid(RED))
    with r.frame() as f:
        f.sprite(small, (0, 0))
        f.sprite(r.load_image(wide), (-2936, 0))
        f.sprite(small, (60, 0))
    assert np.array_equal(r.read()[:8, :60], wide[:, 2936:2996])
    assert at(r, 60, 0) == RED
    assert [batch.reason for batch in r.explain()] == ["texture", "texture", "end"]


def test_thousands_of_images(r):
    picture = noise(64, 48)
    dots = r.load_image(picture).split((1, 1))
    with r.frame() as f:
        f.sprites(dots, np.indices((48, 64))[::-1].reshape(2, -1).T, index=np.arange(len(dots)))
    assert np.array_equal(r.read(), picture)


def test_a_batch_too_vast_for_one_software_draw_keeps_its_order(r):
    count = 140_000
    xy = np.column_stack(np.divmod(np.arange(count) % (64 * 48), 48))
    tints = noise(count, 1)[0]
    with r.frame() as f:
        f.sprites(r.load_image(solid(WHITE, 1)), xy, tint=tints)
    last = slice(-64 * 48, None)
    assert np.array_equal(r.read()[xy[last, 1], xy[last, 0]], tints[last])


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("scale", [0.13, 0.5, 1, 2.7, 11])
def test_neighbours_never_bleed_and_clear_texels_leave_no_fringe(r, smooth, scale):
    sheet = solid((255, 0, 255, 255), 48)
    sheet[16:32, 16:32] = 255, 0, 255, 0
    sheet[16:32, 16:24] = WHITE
    with r.frame(clear="white") as f:
        middle = r.load_image(sheet, smooth=smooth).region((16, 16), (16, 16))
        f.sprites(middle, [(20.3, 20.7), (40.5, 9.5)], scale=scale, angle=np.array([17, 0]), anchor=0.5)
    assert r.read().min() >= 254


def test_smooth_images_interpolate_when_enlarged_and_average_when_shrunk(r):
    stripes = solid(BLACK, 48)
    stripes[:, ::6] = WHITE
    with r.frame() as f:
        f.sprite(r.load_image(np.uint8([[BLACK, WHITE]]), smooth=True), (0, 0), size=(8, 1))
        f.sprite(r.load_image(stripes, smooth=True), (0, 8), size=8)
    assert r.read()[0, :8, 0] == pytest.approx([0, 0, 32, 96, 159, 223, 255, 255], abs=2)
    assert r.read()[8:16, :8, 0] == pytest.approx(np.full((8, 8), 255 / 6), abs=3)


def test_arrays_may_change_as_soon_as_the_call_returns(r):
    xy = np.float32([(0, 0)])
    with r.frame() as f:
        f.sprites(r.load_image(solid(RED)), xy)
        xy += 20
        f.sprites(r.load_image(solid(RED)), np.empty((0, 2)))
    assert covered(r.read()) == (0, 0, 4, 4)


def test_sprites_far_from_the_origin(r):
    image = r.load_image(solid(RED))
    far = 240_000_001
    with r.frame(camera=rn.Camera((far, -far), zoom=4)) as f:
        f.sprite(image, (far + 0.25, -far))
        f.sprites(image, np.array([(far - 5.25, -far - 5)]))
    assert covered(r.read()) == (11, 4, 38, 36)


def test_the_screen_ignores_the_camera_and_joins_the_sort(r):
    image = r.load_image(solid(WHITE))
    with r.frame(camera=rn.Camera((5000, 5000), zoom=3, angle=20)) as f:
        f.screen.sprite(image, (4, 4), tint=RED)
        f.screen.sprite(image, (8, 4), tint=RED, depth=-1)
        f.sprite(image, (5000, 5000), scale=50, anchor=0.5, depth=rn.TOP - 1)
    assert (at(r, 4, 4), at(r, 8, 4), f.screen.view) == (RED, WHITE, (0, 0, 64, 48))


@pytest.mark.parametrize("mode", ["P", "L", "LA", "I;16", "RGB", "1"])
def test_every_kind_of_png(r, tmp_path, mode):
    grey = np.uint8([[0, 255, 255]] if mode == "1" else [[0, 102, 255]])
    image = Image.fromarray(grey.astype(np.uint16) * 257) if mode == "I;16" else Image.fromarray(grey).convert(mode)
    image.save(tmp_path / "ö k.png", **({"transparency": 0} if mode in ("P", "L", "I;16") else {}))
    with r.frame(clear="red") as f:
        f.sprite(r.load_image(tmp_path / "ö k.png"), (0, 0))
    first = RED if mode in ("P", "L", "I;16") else BLACK
    assert [at(r, x, 0) for x in range(3)] == [first, (*[grey[0, 1]] * 3, 255), WHITE]


def test_materials(r, write):
    picture = solid(RED)
    picture[:, 2:] = GREEN
    image = r.load_image(picture)
    own = write(
        "own.glsl", "vec4 material(Sprite s) { return vec4(s.uv.x, s.position.y / 255.0, s.time, 1.0) * s.tint; }"
    )
    with r.frame(time=0.2) as f:
        f.sprite(image, (2, 2), material=r.load_material("outline").update(color="blue"))
        f.sprite(image, (10, 2), material=r.load_material("palette").update(before=["red"], after=["white"]))
        f.sprite(image, (20, 2), material=r.load_material("flash").update(amount=0.5))
        f.sprite(image, (30, 40), material=r.load_material(own))
    assert [at(r, x, 3) for x in (0, 1, 2, 5, 6, 7)] == [CLEAR, BLUE, RED, GREEN, BLUE, CLEAR]
    assert [at(r, x, 3) for x in (10, 12)] == [WHITE, GREEN]
    assert at(r, 20, 2) == pytest.approx((255, 128, 128, 255), abs=1)
    assert at(r, 31, 40) == pytest.approx((96, 40, 51, 255), abs=1)


def test_sparks_join_their_ends_add_light_and_repeat(make_renderer, golden):
    r = make_renderer((200, 80))

    def draw(time=0.0, seed=0, bulk=False):
        with r.frame(clear=(30, 20, 10), time=time) as f:
            if bulk:
                f.sparks(np.array([(20.5, 40.5)]), (180.5, 40.5), seed=np.array([seed]))
            else:
                f.spark((20.5, 40.5), (180.5, 40.5), seed=seed)
        return r.read()

    picture = draw()
    core = picture[:, 20:181, 0].argmax(axis=0)
    assert picture[:, 20:181, 0].max(axis=0).min() > 130
    assert abs(core[0] - 40) <= 1 >= abs(core[-1] - 40) and 3 < np.abs(core - 40).max() <= 11
    assert (picture >= (30, 20, 10, 255)).all() and at(picture, 100, 2) == (30, 20, 10, 255)
    assert np.array_equal(picture, draw(bulk=True))
    assert not np.array_equal(picture, draw(time=0.1)) and not np.array_equal(picture, draw(seed=1))
    golden(picture)


@pytest.mark.parametrize("camera", [None, rn.Camera((5000, -30), zoom=0.7, angle=25)])
def test_culling_a_crowd_changes_no_pixel_and_no_call_number(r, camera):
    rng = np.random.default_rng(0)
    image = r.load_image(noise(4))
    xy = rng.uniform(-300, 300, (3000, 2)) + (camera.center if camera else 0)
    columns = {
        "size": rng.uniform(-30, 30, (3000, 2)),
        "angle": rng.uniform(0, 360, 3000),
        "depth": rng.integers(4, size=3000),
    }

    def draw(step):
        with r.frame(camera=camera) as f:
            f.sprites(image, np.full((2000, 2), 1e6))
            for start in range(0, 3000, step):
                f.sprites(image, xy[start : start + step], **{n: c[start : start + step] for n, c in columns.items()})
            f.screen.rect((0, 0), (64, 48), color="#00000010")
        return r.read(), r.stats, [[hit.call for hit in r.pick((x, 24))] for x in range(0, 64, 9)]

    whole, plain, hits = draw(500)
    culled, stats, culled_hits = draw(3000)
    assert np.array_equal(whole, culled) and hits == culled_hits and hits[0][0] == 5000 and max(map(len, hits)) > 1
    assert (plain.calls, stats.calls, plain.calls_out_of_view) == (5001, 5001, 2000) and stats.calls_out_of_view > 4500


@pytest.mark.parametrize("scales", [[3], [1, 3], [1, 3, 2]])
def test_a_list_has_one_value_for_each_row_however_many(r, scales):
    with r.frame() as f:
        f.sprites(r.load_image(solid(RED, 4)), [(16 * row, 0) for row in range(len(scales))], scale=scales)
    assert (r.read()[..., 3] > 0).sum() == sum((4 * scale) ** 2 for scale in scales)
