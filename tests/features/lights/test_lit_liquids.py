"""Liquids, effects and layer modes among the lit depths."""

import numpy as np
import pytest
from support import WHITE, at, noise, solid

import renderer as rn

SIZE = 64, 48
TILTED = solid((230, 128, 200, 255))
SHIFT = "vec4 liquid(Liquid l) { return mix(SCENE(l.position + vec2(8, 0)), vec4(1, 0, 0, 1), 0.25); }"
MODES = "multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion"


@pytest.mark.parametrize("way", ["mask", "smooth", "clipped lighting", "discard", "effect"])
def test_a_bent_sky_stays_unlit_and_has_no_double(r, write, way):
    code = SHIFT.replace("SCENE", "scene_smooth" if way == "smooth" else "scene")
    if way == "discard":
        code = code.replace("return", "if (l.time > 9.0) discard; return")
    liquid = r.load_liquid(write("shift.glsl", code))
    sky = noise(*SIZE)
    with r.frame() as f:
        f.sprite(r.load_image(sky), (0, 0), depth=0)
        f.rect((24, 0), (8, 48), color=(0, 200, 0), depth=1)
        if way == "effect":
            f.effect(liquid, depth=2)
        else:
            f.mask(liquid, (0, 0), size=SIZE, depth=2)
        with f.clip((0, 0, 60 if way == "clipped lighting" else 64, 48)):
            f.lighting((51, 51, 51), depth=3, above=0)
    behind = sky[..., :3].astype(float)
    behind[:, 24:32] = np.array([0, 200, 0]) * 0.2
    expected = behind[:, 8:] * 0.75 + np.array([255, 0, 0]) * 0.25 * 0.2
    assert np.abs(r.read()[:, :56, :3] - expected).max() <= 2


def test_one_run_of_each_liquid_equals_drawing_them_again(r):
    """A clip, however slight, makes lighting draw its calls again."""
    sky = r.load_image(noise(*SIZE))
    wall = r.load_image(noise(30, seed=1), normals=noise(30, seed=2))
    liquids = [r.load_liquid(name) for name in ("water", "lava", "oil")]

    def picture(height):
        with r.frame(time=2) as f:
            f.sprite(sky, (0, 0), depth=0)
            for number, liquid in enumerate(liquids):
                f.sprite(wall, (number * 20 - 9, 10), depth=1 + 2 * number, tint="#ffffffc0")
                f.masks(liquid, [(number * 18, 20), (number * 18 + 6, 26)], size=(22, 14), depth=2 + 2 * number)
            with f.clip((0, 0, 64, height)):
                f.light((20, 10), 70, intensity=0.7)
                f.lighting("#303040", depth=9, above=0)
        return r.read()[:40].astype(int), r.stats.draws

    once, few_draws = picture(48)
    again, many_draws = picture(47)
    assert np.abs(once - again).max() <= 4
    assert few_draws < many_draws * 0.7


@pytest.mark.parametrize("blend", MODES.split())
def test_white_light_leaves_a_layers_mode_alone(r, blend):
    layer = rn.Tilemap(r.load_tileset(solid((60, 60, 60, 255), 16), 16), [[1]])
    seen = []
    for lit in False, True:
        with r.frame() as f:
            f.rect((0, 0), 16, color=(120, 170, 40), depth=0)
            f.tilemap(layer, depth=1, blend=blend)
            if lit:
                f.lighting("white", depth=5, above=0)
        seen.append(at(r, 8, 8))
    assert seen[1] == pytest.approx(seen[0], abs=1)


@pytest.mark.parametrize("above", [None, -1])
@pytest.mark.parametrize("as_effect", [False, True])
@pytest.mark.parametrize(("colour", "hides"), [("vec4(0.5, 0.5, 0.5, 1)", True), ("scene(l.position)", False)])
def test_relief_shows_through_clear_liquid_only(r, write, colour, hides, as_effect, above):
    liquid = r.load_liquid(write("a.glsl", f"vec4 liquid(Liquid l) {{ return {colour}; }}"))

    def lit(normals):
        with r.frame() as f:
            f.sprite(r.load_image(solid(WHITE), normals=normals), (0, 0), size=SIZE, depth=0)
            if as_effect:
                f.effect(liquid, depth=1)
            else:
                f.mask(liquid, (0, 0), size=SIZE, depth=1)
            f.light((0, 24), 90)
            f.lighting(depth=2, above=above)
        return at(r, 30, 24)[0]

    assert (abs(lit(TILTED) - lit(False)) <= 1) == hides


def test_a_liquid_that_changes_a_global_is_run_once(r, write):
    code = "float red = 0.; vec4 liquid(Liquid l) { red += .3; return mix(scene(l.position), vec4(1, 0, 0, 1), red); }"
    with r.frame(clear=(100, 200, 0)) as f:
        f.mask(r.load_liquid(write("a.glsl", code)), (0, 0), size=SIZE)
        f.lighting((51, 51, 51), depth=5, above=-1)
    assert at(r, 9, 9) == pytest.approx((70 + 255 * 0.3 * 0.2, 140, 0, 255), abs=2)


def test_every_frame_with_a_second_picture_is_the_same(r):
    """llvmpipe 22 could copy that picture before it was drawn."""
    for _ in range(100):
        with r.frame(clear="#445566") as f:
            f.rect((10, 10), 10, blend="erase")
            f.lighting("#333", depth=5, above=-1)
        assert at(r, 40, 40) == (0x44, 0x55, 0x66, 255)
