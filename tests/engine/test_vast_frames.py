"""A vast bulk call is drawn from columns, by another vertex shader. Here a small one counts as vast."""

import gc
import weakref

import numpy as np
import pytest
from support import noise

import renderer as rn
from renderer.drawlist import draw_list
from renderer.gpu.default_samplers import MAX_SAMPLERS

COUNT = 300
RANDOM = np.random.default_rng(0)
POSITIONS = RANDOM.random((COUNT, 2)) * (60, 44)
DEPTHS = RANDOM.integers(0, 6, COUNT) / 2


def plain(f, images, shaders):
    f.sprites(images[0], POSITIONS)


def styled(f, images, shaders):
    tints = noise(COUNT, 1, opaque=False)[0]
    index = np.arange(COUNT) % len(images)
    f.sprites(
        images, POSITIONS, index=index, depth=DEPTHS, angle=DEPTHS * 50, tint=tints, flip_x=DEPTHS > 1, anchor=0.5
    )


def two_bulk_calls_among_single_ones(f, images, shaders):
    f.sprite(images[1], (3, 3), depth=9, scale=2)
    f.sprites(images[0], POSITIONS, depth=DEPTHS, tint="red")
    f.circle((30, 20), 9, depth=2.2)
    f.sprites(images[2], POSITIONS[::-1] + 1, depth=DEPTHS, blend="multiply")
    f.text("ab", (20, 20), depth=9)


def among_other_kinds(f, images, shaders):
    water = shaders["water"]
    f.sprites(images[0], POSITIONS, depth=DEPTHS)
    f.mask(water, (5, 20), size=(40, 20), depth=2.2)
    with f.clip((0, 0, 20, 48)):
        f.mask(water, (0, 5), size=(40, 9), depth=2.2)
        f.sprites(images[1], POSITIONS[:100], depth=1.2)
    f.mask(water, (50, 5), size=9, depth=2.2)
    f.spark((0, 0), (60, 40), depth=2.4)
    f.ribbon([(0, 40), (30, 5), (60, 40)], width=4, depth=2.1)


def lit(f, images, shaders):
    styled(f, images, shaders)
    f.light((30, 20), 40)
    f.lighting(ambient="#202020", depth=9)


def with_a_material_that_has_every_sampler(f, images, shaders):
    styled(f, images, shaders)
    f.sprite(images[0], (20, 20), scale=3, material=shaders["sampling"], depth=9)


@pytest.mark.parametrize(
    "scene",
    [plain, styled, two_bulk_calls_among_single_ones, among_other_kinds, lit, with_a_material_that_has_every_sampler],
)
def test_columns_give_the_same_picture_batches_and_picks_as_rows(r, monkeypatch, write, scene):
    images = [r.load_image(noise(4 + seed, 5, seed, opaque=False)) for seed in range(3)]
    names = [f"layer{number}" for number in range(MAX_SAMPLERS)]
    source = "".join(f"uniform sampler2D {name};\n" for name in names)
    total = " + ".join(f"texture({name}, vec2(0.5))" for name in names)
    source += f"vec4 material(Sprite s) {{ return ({total}) / {len(names)}.0; }}"
    sampling = r.load_material(write("sampling.glsl", source))
    sampling.update({name: r.load_texture(noise(1, seed=seed)) for seed, name in enumerate(names)})
    shaders = {"water": r.load_liquid("water"), "sampling": sampling}
    results = []
    for vast in 10**9, 100:
        monkeypatch.setattr(draw_list, "VAST", vast)
        with r.frame(camera=rn.Camera((30, 25)), clear="#204060") as f:
            scene(f, images, shaders)
        assert (r._device.last_frame.columns is not None) == (vast == 100)
        results.append((r.read(), r.explain(), r.pick((22, 22))))
    (rows, *answers), (columns, *same_answers) = results
    assert np.array_equal(rows, columns)
    assert answers == same_answers
    assert answers[1]


def test_a_frames_columns_are_freed_when_the_next_opens(r, monkeypatch, request):
    monkeypatch.setattr(draw_list, "VAST", 100)
    gc.disable()
    request.addfinalizer(gc.enable)
    with r.frame() as f:
        f.tilemap(rn.Tilemap(r.load_tileset(noise(4), 4), [[1]]))
        f.sprites(r.load_image(noise(4)), POSITIONS)
    positions = weakref.ref(r._device.last_frame.sorted.columns.columns["position"])
    with r.frame():
        assert positions() is None
