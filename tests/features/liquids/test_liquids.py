import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, at, covered, noise, solid

import renderer as rn


@pytest.fixture
def shader(r, write):
    def load(expression, more=""):
        return r.load_liquid(write("test.glsl", f"{more}\nvec4 liquid(Liquid l) {{ return {expression}; }}"))

    return load


def test_stacked_liquids_equal_arithmetic(r, shader):
    base = shader("vec4(scene(l.position + shift).gbr * 0.75 + 0.2, 1.0)", "uniform vec2 shift;")
    shifts = (0, 0), (3, -2), (-20, 9)
    liquids = [base.copy().update(shift=shift) for shift in shifts]
    backdrop = noise(64, 48)
    image = r.load_image(backdrop)
    boxes = st.tuples(st.integers(-10, 60), st.integers(-10, 44), st.integers(1, 40), st.integers(1, 40))

    @settings(max_examples=60)
    @given(
        st.lists(st.tuples(st.integers(1, 2), st.integers(0, 2), st.lists(boxes, min_size=1, max_size=12)), max_size=5)
    )
    def check(groups):
        with r.frame() as f:
            for depth, which, rects in groups:
                f.masks(liquids[which], np.array(rects)[:, :2], size=np.array(rects)[:, 2:], depth=depth)
            f.sprite(image, (0, 0))
        expected = backdrop[..., :3].astype(float)
        y, x = np.indices((48, 64))
        for key in sorted({group[:2] for group in groups}):
            wet = np.zeros((48, 64), bool)
            for left, top, width, height in (rect for group in groups if group[:2] == key for rect in group[2]):
                wet |= (x >= left) & (x < left + width) & (y >= top) & (y < top + height)
            dx, dy = shifts[key[1]]
            expected[wet] = (expected[(y + dy).clip(0, 47), (x + dx).clip(0, 63)][..., [1, 2, 0]] * 0.75 + 51)[wet]
        assert np.abs(r.read()[..., :3] - expected).max() <= 2

    check()


@pytest.mark.parametrize("camera", [None, rn.Camera((100, 90), zoom=2), rn.Camera((100, 90), zoom=0.5, angle=40)])
def test_position_below_and_waterline_are_in_the_world(r, shader, camera):
    top = 80 if camera else 10
    for expression, answer in {
        "vec4(l.position, l.below, 255.0) / 255.0": lambda x, y: (x, y, y - top),
        "vec4(l.waterline, l.pixel * 100.0, l.time, 255.0) / 255.0": lambda x, y: (
            top,
            100 / (camera.zoom if camera else 1),
            7,
        ),
        "vec4(to_uv(l.position), 0.0, 1.0)": lambda x, y: (40.5 / 64 * 255, 30.5 / 48 * 255, 0),
    }.items():
        with r.frame(camera=camera, time=7) as f:
            f.mask(shader(expression), (0, top), size=250)
        point = camera.to_world((40.5, 30.5), r.size) if camera else (40.5, 30.5)
        assert at(r, 40, 30)[:3] == pytest.approx(answer(*point), abs=0.6)


def test_overlaps_sum_the_field_average_the_tint_and_take_the_greater_below(r, shader):
    faint = r.load_image(solid((0, 0, 0, 51)))
    for expression, answer in {
        "vec4(l.tint.rgb, 1.0)": (212, 0, 42),
        "vec4(mask(l.position) / 2.0, l.below / 255.0 * 2.0, mask(vec2(-1.0, 20.0)), 1.0)": (153, 41, 0),
    }.items():
        liquid = shader(expression)
        with r.frame() as f:
            f.mask(liquid, (-9, 10), size=40, tint="red")
            f.mask(liquid, (0, 0), size=40, image=faint, tint="blue")
        assert at(r, 5, 20)[:3] == pytest.approx(answer, abs=1)
    assert [(batch.count, batch.draws) for batch in r.explain()] == [(2, 4)]


def test_soft_masks_mix_and_coverage_can_threshold(r, shader):
    faint = r.load_image(solid((0, 0, 0, 102)))
    plain = shader("vec4(1.0)")
    hard = shader("vec4(1.0)", "float coverage(float field) { return step(0.5, field); }")
    with r.frame(clear="black") as f:
        f.mask(plain, (0, 0), image=faint)
        f.masks(hard, [(10, 0), (12, 0)], image=faint)
    assert [at(r, x, 0) for x in (0, 10, 12, 14)] == [(102, 102, 102, 255), BLACK, WHITE, BLACK]


def test_a_liquid_never_sees_the_masks_of_another_pass_or_frame(r, shader):
    liquid = shader("vec4(mask(l.position + vec2(20.0, 0.0)), 0.0, 0.0, 1.0)")
    for _ in range(2):
        with r.frame() as f:
            f.mask(liquid, (20, 0), size=4, depth=0)
            f.mask(liquid, (0, 0), size=4, depth=1)
            f.mask(liquid, (20, 0), size=4, depth=2)
        assert at(r, 0, 0) == BLACK


def test_around_reaches_as_far_as_it_says(r, shader):
    liquid = shader("vec4(1.0)", "uniform float reach = 2.0;\nvec4 around(Liquid l) { return vec4(1, 0, 0, 1); }")
    liquid["reach"] = 3
    with r.frame(camera=rn.Camera((0, 0), zoom=2)) as f:
        f.mask(liquid, (0, 0), size=4)
    assert (covered(r.read()), at(r, 31, 24), at(r, 32, 24)) == ((26, 18, 20, 20), RED, WHITE)


@pytest.mark.parametrize("angle", [0, 90, 180, 30])
def test_fill_stays_level(r, shader, angle):
    with r.frame() as f:
        f.mask(shader("vec4(l.waterline / 255.0, 0, 0, 1)"), (32, 24), size=20, anchor=0.5, angle=angle, fill=0.6)
    height = 20 * (abs(np.cos(np.radians(angle))) + abs(np.sin(np.radians(angle))))
    pixels = r.read()
    assert covered(pixels)[1] == round(24 - 0.1 * height)
    assert np.abs(pixels[pixels[..., 3] > 0, 0] - (24 - 0.1 * height)).max() <= 0.6


def test_tilt_and_an_empty_mask(r, shader):
    with r.frame() as f:
        f.masks(shader("vec4(1.0)"), [(0, 0), (40, 0)], size=20, fill=np.array([0.5, 0]), tilt=45)
    assert [at(r, 2, 4), at(r, 2, 1), at(r, 17, 19), at(r, 17, 16), at(r, 50, 19)] == [
        WHITE,
        CLEAR,
        WHITE,
        CLEAR,
        CLEAR,
    ]


def test_scene_smooth_filters(r, shader):
    with r.frame(clear="black") as f:
        f.rect((0, 0), 4)
        f.mask(shader("scene_smooth(l.position + vec2(0.25, 0.0))"), (0, 0), size=8)
    assert at(r, 3, 0)[0] == pytest.approx(191, abs=1)


def test_masks_out_of_view_cost_no_pass(r):
    with r.frame() as f:
        f.masks(r.load_liquid("water"), [(64, 0), (0, -10)], size=10)
    assert r.stats.draws == 0


def test_screen_masks_run_in_screen_space(r, shader):
    liquid = shader("vec4(l.position * 2.0, l.pixel * 10.0, 255.0) / 255.0")
    with r.frame(camera=rn.Camera((900, 900), zoom=3)) as f:
        f.screen.mask(liquid, (10, 20), size=4, depth=0)
        f.mask(liquid, (900, 900), size=1)
    assert (at(r, 10, 20), at(r, 33, 25)[:2]) == ((21, 41, 10, 255), (255, 255))


def test_masks_larger_than_a_page_share_the_pass(r, shader):
    liquid = shader("vec4(mask(l.position) / 2.0, 0, 0, 1)")
    with r.frame() as f:
        f.mask(liquid, (0, 0), image=r.load_image(solid(WHITE, 2100, 4)))
        f.mask(liquid, (0, 0), size=2)
    assert (at(r, 0, 0), r.stats.batches) == (RED, 1)


def test_the_scene_is_exact_far_from_the_origin(r, shader):
    picture = noise(64, 48)
    with r.frame(camera=rn.Camera((3e8 + 32, 24))) as f:
        f.sprite(r.load_image(picture), (3e8, 0))
        f.mask(shader("scene(l.position).bgra"), (3e8, 0), size=64)
    assert np.array_equal(r.read(), picture[..., [2, 1, 0, 3]])


def test_values_are_read_when_the_frame_ends_and_copies_keep_their_own(r, shader):
    one = shader("color", "uniform vec4 color = vec4(0, 1, 0, 1); // color")
    two = one.copy()
    untouched = one.copy()
    with r.frame() as f:
        for x, liquid in enumerate([one, two, untouched]):
            f.mask(liquid, (x, 0), size=1)
        one["color"] = "red"
        two["color"] = (0, 0, 255)
    assert [at(r, x, 0) for x in range(3)] == [RED, BLUE, GREEN]


def test_textures(r, shader):
    liquid = shader("texture(pattern, l.position / 2.0)", "uniform sampler2D pattern;")
    liquid["pattern"] = r.load_texture(np.uint8([[RED, GREEN], [BLUE, WHITE]]), repeat=True)
    with r.frame() as f:
        f.mask(liquid, (0, 0), size=8)
    assert [at(r, 4, 4), at(r, 5, 4), at(r, 4, 5)] == [RED, GREEN, BLUE]


def test_a_discarded_pixel_keeps_the_scene(r, write):
    liquid = r.load_liquid(
        write("a.glsl", "vec4 liquid(Liquid l) { if (l.position.x > 4.0) discard; return vec4(1.0); }")
    )
    with r.frame(clear="red") as f:
        f.mask(liquid, (0, 0), size=8)
    assert (at(r, 0, 0), at(r, 6, 0)) == (WHITE, RED)


def test_soft_masks_have_no_surface_and_carry_foam(r, shader):
    liquid = shader(
        "vec4(mask(l.position) / 2.0, l.below / 255.0, l.foam, 1.0)", "float coverage(float field) { return 1.0; }"
    )
    with r.frame() as f:
        f.mask(liquid, (0, 30.5), size=64)
        f.masks(liquid, [(20.5, 10.5), (20.5, 40.5)], size=16, anchor=0.5, soft=True, foam=np.array([0, 0.5]))
    assert [*at(r, 20, 10)[:3], at(r, 24, 10)[0], *at(r, 20, 40)[:3]] == pytest.approx(
        [127, 0, 0, 63, 254, 10, 127], abs=3
    )
