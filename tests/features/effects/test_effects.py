"""Effects, clips and canvases, against arithmetic."""

import numpy as np
import pytest
from support import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, at, covered, load, noise, solid

import renderer as rn
from renderer.app.cli.command import main
from renderer.gpu.glsl.source import Source

INVERT = "vec4 liquid(Liquid l) { return vec4(1.0 - scene(l.position).rgb, 1.0) * l.tint; }"
TOY = "void mainImage(out vec4 c, in vec2 p) { c = 1.0 - texture(iChannel0, p / iResolution.xy); }"


def through(r, effect, pixels, time=0, **uniforms):
    r.resize(pixels.shape[1::-1])
    with r.frame(time=time) as f:
        f.sprite(r.load_image(pixels), (0, 0))
        f.effect(r.load_effect(effect).update(uniforms))
    return r.read().astype(int)


def gaussian(values, deviation):
    reach = int(deviation * 4) + 1
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2)
    for axis in 0, 1:
        values = np.apply_along_axis(
            lambda line: np.convolve(np.pad(line, reach, "edge"), kernel / kernel.sum(), "valid"), axis, values
        )
    return values


@pytest.mark.parametrize("source", [INVERT, TOY])
def test_an_effect_applies_below_its_depth_whole_or_masked(r, write, source):
    effect = r.load_effect(write("a.glsl", source))
    picture = noise(64, 48)
    with r.frame(camera=rn.Camera((32, 24))) as f:
        f.sprite(r.load_image(picture), (0, 0), depth=1)
        f.effect(effect, depth=1)
        f.mask(effect, (10, 10), size=5, depth=2)
        f.screen.rect((0, 0), 4, color=RED)
    expected = picture ^ np.uint8((255, 255, 255, 0))
    expected[10:15, 10:15] = picture[10:15, 10:15]
    expected[:4, :4] = RED
    assert np.array_equal(r.read(), expected)
    assert [batch.kind for batch in r.explain()] == ["sprite", "effect", "mask", "sprite"]


def test_one_effect_twice_runs_twice_and_takes_its_tint(r, write):
    effect = r.load_effect(write("a.glsl", INVERT))
    with r.frame(clear="white") as f:
        f.effect(effect)
        f.effect(effect, tint=GREEN)
    assert at(r, 3, 3) == GREEN


@pytest.mark.parametrize("radius", [0.8, 2.5, 5, 14])
@pytest.mark.parametrize("size", [(160, 128), (157, 131)])
def test_blur_is_a_gaussian(r, radius, size):
    picture = solid(BLACK, *size)
    picture[45:83, 57:101] = WHITE
    assert (
        np.abs(through(r, "blur", picture, blur_radius=radius)[..., 0] - gaussian(picture[..., 0] * 1.0, radius)).max()
        < 7
    )


def test_bloom_spreads_only_what_is_bright(r):
    picture = solid((60, 60, 60, 255), 200, 160)
    picture[70:90, 60:80] = RED
    picture[70:90, 130:150] = (0, 140, 0, 255)
    bright = (picture[..., 0] == 255) * 1.0
    glow = np.minimum(1.6 * (gaussian(bright, 4) + gaussian(bright, 16)) / 2, 1)
    result = through(r, "bloom", picture, glow_radius=16)
    assert np.abs(result[..., 0] - (picture[..., 0] + glow * (255 - picture[..., 0]))).max() < 6
    assert np.array_equal(result[..., 1:], picture[..., 1:])


@pytest.mark.parametrize("across", [16, 4])
def test_a_lookup_table_as_a_strip_or_a_grid(r, across):
    blue, green, red = np.indices((16, 16, 16)) * 17
    cube = np.stack([green, 255 - blue, red], axis=-1).astype(np.uint8)
    table = cube.reshape(16 // across, across, 16, 16, 3).swapaxes(1, 2).reshape(-1, across * 16, 3)
    picture = noise(40)
    picture[0, :, :3] = np.arange(40)[:, None] * 6  # greys, where all three fractions tie
    expected = np.dstack([picture[..., 1], 255 - picture[..., 2], picture[..., 0], picture[..., 3]])
    assert np.abs(through(r, "grade", picture, table=r.load_texture(table)) - expected).max() <= 1
    assert np.array_equal(through(r, "grade", picture), picture)


def test_fade_and_vignette(r):
    white = solid(WHITE, 64, 48)
    assert through(r, "fade", white, amount=0.4, color="blue")[5, 5].tolist() == [153, 153, 255, 255]
    y, x = np.indices((48, 64)) + 0.5
    t = ((np.hypot(x / 64 - 0.5, y / 48 - 0.5) * 2**0.5 - 0.45) / 0.55).clip(0, 1)
    assert np.abs(through(r, "vignette", white)[..., 0] - 255 * (1 - 0.7 * t * t * (3 - 2 * t))).max() <= 1


@pytest.mark.parametrize("shape", [0, 1, 2])
def test_a_wipe_goes_from_nothing_to_everything(r, shape):
    shown = [
        through(r, "wipe", solid(WHITE, 64, 48), amount=a, shape=shape, angle=30, center=(0.2, 0.7), cell=8)[..., 0]
        for a in (0, 0.3, 0.6, 1)
    ]
    assert shown[0].min() == 255 and shown[3].max() == 0 and (np.diff(shown, axis=0) <= 0).all()
    assert 255 > shown[1].mean() > shown[2].mean() > 0


def test_haze_and_shockwave_bend_as_far_as_they_say(r):
    ramp = solid(BLACK, 120, 120)
    ramp[..., 1] = np.arange(120) * 2
    moved = np.abs(through(r, "haze", ramp, strength=4) - ramp)[..., 1] / 2
    assert 2 < moved.max() <= 4
    settings = {"center": (60, 60), "start": 1, "speed": 30, "width": 10, "strength": 6, "flash": 0, "radius": 1000}
    moved = np.abs(through(r, "shockwave", ramp, time=2, **settings) - ramp)[..., 1] / 2
    off_ring = np.abs(np.hypot(*np.indices((120, 120)) - 59.5) - 30) > 10
    assert moved.max() == pytest.approx(6, abs=0.6) and not moved[off_ring].any()
    assert np.array_equal(through(r, "shockwave", ramp, time=0.9, **settings), ramp)


def test_a_crt_has_lines_of_its_pitch(r):
    column = through(r, "crt", solid((120, 120, 120, 255), 96), pitch=4, curve=0)[8:88, 40, 1]
    assert np.array_equal(column[:-4], column[4:]) and np.ptp(column) > 25


def test_the_lab_shows_an_effect_over_the_whole_view(write, tmp_path):
    out = tmp_path / "out.png"
    assert main(["lab", "fade", "--set", "amount=1", "--set", "color=red", "--size", "64x36", "-o", str(out)]) == 0
    assert (load(out) == RED).all()
    own = write("a.glsl", "vec4 liquid(Liquid l) { return vec4(0, 1, 0, 1); }")
    assert main(["lab", "--effect", str(own), "--size", "64x36", "-o", str(out)]) == 0
    assert (load(out) == GREEN).all()


def draw_everything(r):
    tiles = rn.Tilemap(r.load_tileset(noise(16), 16), np.ones((3, 4), int))
    cube = r.load_model(rn.ASSETS / "models/cube.raw")
    water = r.load_liquid("water")
    bloom = r.load_effect("fade")
    return {
        "tilemap": lambda f: f.tilemap(tiles),
        "text": lambda f: f.text("MMMM\nMMMM", (0, 0)),
        "spark": lambda f: f.spark((0, 0), (64, 48)),
        "mask": lambda f: f.mask(water, (0, 0), size=64),
        "effect": lambda f: f.effect(bloom),
        "stage": lambda f: f.stage(rn.Camera3D((1, -3, 1))).model(cube),
        "smooth stage": lambda f: f.stage(rn.Camera3D((1, -3, 1)), smooth=True).model(cube),
        "lighting": lambda f: [f.light((9, 9), 40), f.occluder([(20, 9), (20, 20)]), f.lighting()],
    }


def test_a_clip_keeps_the_order_and_follows_the_camera(r):
    with r.frame(camera=rn.Camera((100, 100), zoom=2)) as f:
        f.rect((95, 95), 4, color=GREEN, depth=1)
        with f.clip((90, 95, 10, 5)):
            f.rect((0, 0), 500, color=RED)
        with f.clip((90, 95, 0, 5)):
            f.rect((0, 0), 500, depth=2)
    assert covered(r.read()) == (12, 14, 20, 10) and (at(r, 13, 15), at(r, 23, 15)) == (RED, GREEN)
    assert [hit.call for hit in r.pick((23, 15))] == [0, 1] and r.pick((5, 5)) == []


def test_drawing_through_a_canvas_is_drawing_directly(r):
    glass = r.load_image(noise(40, opaque=False))
    canvas = r.make_canvas(r.size)

    def draw(f):
        f.sprite(glass, (3, 3))
        f.sprite(glass, (20, 5), angle=20)
        f.spark((5, 40), (60, 44), color="#402010")

    with r.frame(clear="#304060", time=3) as f:
        draw(f)
    direct = r.read().astype(int)
    with r.frame(clear="#304060", time=3) as f:
        with canvas.frame() as inner:
            draw(inner)
        f.sprite(canvas, (0, 0))
    assert np.abs(r.read() - direct).max() <= 2 and (r.stats.calls, canvas.stats.calls) == (1, 3)


def test_canvases_of_other_sizes_take_every_call_and_can_show_themselves(r):
    canvas = r.make_canvas((40, 30))
    calls = draw_everything(r)
    r.resize((40, 30))
    for kind, draw in calls.items():
        with r.frame(clear=BLUE) as f:
            draw(f)
        with canvas.frame(clear=BLUE) as f:
            draw(f)
        assert np.array_equal(canvas.read(), r.read()), kind
    with canvas.frame() as f:
        f.rect((0, 0), 2, color=RED)
    with canvas.frame() as f:
        f.sprite(canvas, (5, 5))
        with pytest.raises(rn.ArgumentError, match="inside a frame of the same picture"), canvas.frame():
            pass
    assert covered(canvas.read()) == (5, 5, 2, 2)


@pytest.mark.parametrize("shift", [0, 0.25, 0.5, -0.75, 3.25])
def test_a_gliding_canvas_scrolls_by_screen_pixels(r, shift):
    art = r.load_image(noise(40))
    canvas = r.make_canvas((14, 10), glide=True)
    with r.frame(camera=rn.Camera((20 + shift, 20 - shift), zoom=4)) as f, f.screen.clip((4, 4, 56, 40)):
        f.sprite(art, (0, 0))
    direct = r.read()
    with r.frame() as f:
        with canvas.frame(camera=rn.Camera((20 + shift, 20 - shift))) as inner:
            inner.sprite(art, (0, 0))
        f.canvas(canvas, (4, 4), scale=4)
    assert np.array_equal(r.read(), direct) and at(r, 61, 20) == CLEAR


def test_a_shadertoy_starts_from_zero_and_overlapping_masks_add_up(r, write):
    pictures = []
    for source in (
        "void mainImage(out vec4 o, vec2 p) { o += 0.8; }",
        "vec4 liquid(Liquid l) { return vec4(.8, .8, .8, 1); }",
    ):
        effect = r.load_effect(write("a.glsl", source))
        with r.frame(clear=BLACK) as f:
            f.masks(effect, [(4, 4), (24, 14)], size=32, soft=True)
        pictures.append(r.read().astype(int))
    assert pictures[0][..., 0].max() > 150 and np.abs(pictures[0] - pictures[1]).max() <= 1


def test_a_shadertoys_channels_are_upright_and_straight(r, write):
    pixels = noise(16, opaque=False)
    toy = write("a.glsl", TOY.replace("1.0 - texture(iChannel0", "texture(iChannel1"))
    assert np.array_equal(through(r, toy, solid(RED, 16), iChannel1=r.load_texture(pixels))[..., :3], pixels[..., :3])


def test_a_lookup_table_must_be_a_cube(r):
    with pytest.raises(rn.ArgumentError, match="256x16, and .* is 16x28"):
        r.load_effect("grade")["table"] = r.load_texture(solid(RED, 16, 28))


def test_continued_lines_are_joined_and_errors_keep_their_lines(r, write):
    text = "#define HUE \\\n  vec4(0, \\\n 1, 0, 1)\nvec4 liquid(Liquid l) { return HUE; }"
    assert "\\" not in Source().add(write("a.glsl", text)).text()
    assert at(through(r, write("a.glsl", text), solid(RED)), 1, 1) == GREEN
    with pytest.raises(rn.ShaderError, match=r"a\.glsl:4"):
        r.load_effect(write("a.glsl", text.replace("return HUE", "return nothing")))


def test_a_shader_may_have_the_name_of_a_built_in_include(r, write, tmp_path, monkeypatch, capsys):
    own = write(
        "noise.glsl", '#include "noise.glsl"\nvec4 liquid(Liquid l) { return vec4(0, 1.0 + noise(l.position), 0, 1); }'
    )
    assert at(through(r, own, solid(RED)), 1, 1) == GREEN
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "--new", "glow"]) == 1 and "would hide" in capsys.readouterr().err
    assert main(["lab", "--new", "a" * 300]) == 1 and "cannot write it" in capsys.readouterr().err
