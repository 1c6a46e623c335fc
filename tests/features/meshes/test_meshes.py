"""Meshes against sprites, and against triangles worked out here."""

import numpy as np
import pytest
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, covered, noise, solid

import renderer as rn

QUAD = [(0, 1, 2), (0, 2, 3)]
Y, X = np.indices((48, 64)) + 0.5


def corners(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def picture(r, draw, **options):
    with r.frame(**options) as f:
        draw(f)
    return r.read().astype(int)


def test_colours_mix_across_a_triangle_by_area(r):
    points = np.array([(3, 4), (60, 10), (20, 45)])
    drawn = picture(r, lambda f: f.mesh(points, [(0, 1, 2)], tint=["red", GREEN, (0, 0, 255)]))
    weights = np.stack([X, Y, np.ones_like(X)], axis=2) @ np.linalg.inv(np.column_stack([points, np.ones(3)]))
    assert np.abs(drawn[..., :3] - 255 * weights)[(weights > 0.01).all(axis=2)].max() <= 1
    assert not drawn[(weights < -0.01).any(axis=2)].any()


@pytest.mark.parametrize("blend", ["alpha", "add", "multiply", "erase"])
@pytest.mark.parametrize("source", ["image", "region", "smooth", "large", "canvas"])
def test_a_quad_is_a_sprite(r, source, blend):
    pixels = noise(2100 if source == "large" else 12, 8, opaque=False)
    image = r.load_image(pixels, smooth=source == "smooth")
    if source in ("region", "large"):
        image = image.region((2, 1), (6, 4))
    elif source == "canvas":
        canvas = r.make_canvas(image.size)
        canvas.write(pixels)
        image = canvas
    style = {"tint": (255, 200, 90, 200), "blend": blend}
    sprite = picture(r, lambda f: f.sprite(image, (5, 7), size=(48, 32), **style), clear="teal")
    mesh = picture(r, lambda f: f.mesh(corners(5, 7, 48, 32), QUAD, image=image, **style), clear="teal")
    assert len(np.unique(mesh)) > 9 and np.abs(mesh - sprite).max() <= 2


def test_a_material_sees_what_it_would_on_a_sprite(r, write):
    source = "vec4 material(Sprite s) { return vec4(fract(s.position / 40.0), image(s.texel + vec2(1, 0)).b, 1); }"
    material = r.load_material(write("m.glsl", source))
    image = r.load_image(noise(8))
    camera = rn.Camera((121, 115))
    sprite = picture(r, lambda f: f.sprite(image, (100, 100), size=32, material=material), camera=camera)
    mesh = picture(r, lambda f: f.mesh(corners(100, 100, 32, 32), QUAD, image=image, material=material), camera=camera)
    assert mesh.any() and np.abs(mesh - sprite).max() <= 1


def test_a_turned_camera_far_from_the_origin(r):
    image = r.load_image(noise(4))
    camera = rn.Camera((1e9 + 8, 8), zoom=1.5, angle=30)
    sprite = picture(r, lambda f: f.sprite(image, (1e9, 0), size=16), camera=camera)
    mesh = picture(r, lambda f: f.mesh(corners(1e9, 0, 16, 16), QUAD, image=image), camera=camera)
    assert (mesh[..., 3] > 0).sum() == pytest.approx(24**2, abs=10) and (mesh != sprite).any(axis=2).sum() <= 3
    assert covered(picture(r, lambda f: f.screen.mesh(corners(1, 2, 3, 4), QUAD), camera=camera).astype("u1")) == (
        1, 2, 3, 4,
    )  # fmt: skip


@pytest.mark.parametrize(("repeat", "mode"), [(False, "edge"), (True, "wrap")])
def test_past_its_edge_an_image_is_drawn_out_or_tiled(r, repeat, mode):
    pixels = noise(16)
    region = r.load_image(pixels).region((4, 4), (8, 8))
    uv = corners(-1, -2, 4, 5)
    drawn = picture(r, lambda f: f.mesh(corners(0, 0, 32, 40), QUAD, image=region, uv=uv, repeat=repeat))
    assert np.array_equal(drawn[:40, :32], np.pad(pixels[4:12, 4:12], ((16, 16), (8, 16), (0, 0)), mode))


@pytest.mark.parametrize(
    ("style", "first", "step"), [({}, 0, 1), ({"angle": 90}, 1, 1), ({"flip_x": True}, 1, -1), ({"angle": 180}, 2, 1)]
)
def test_a_normal_map_turns_and_flips_with_the_mesh(r, style, first, step):
    image = r.load_image(solid((90, 90, 90, 255), 8), normals=solid((204, 166, 222, 255), 8))
    points = np.array(corners(12, 4, 40, 40))[(first + step * np.arange(4)) % 4]

    def lit(draw):
        return picture(r, lambda f: [draw(f), f.light((32, 24), 100, height=12), f.lighting(depth=1)])

    sprite = lit(lambda f: f.sprite(image, (32, 24), size=40, anchor=0.5, **style))
    mesh = lit(lambda f: f.mesh(points, QUAD, image=image, uv=corners(0, 0, 1, 1)))
    assert np.ptp(mesh[8:40, 16:48, 0]) > 60 and np.abs(mesh - sprite).max() <= 2


def test_meshes_tie_with_sprites_in_the_order_of_the_calls(r):
    with r.frame() as f:
        f.mesh(corners(0, 0, 20, 9), QUAD, tint=RED)
        f.rect((10, 0), (20, 9), color=GREEN)
        f.mesh(corners(20, 0, 20, 9), QUAD, tint=BLUE)
        f.mesh(corners(0, 0, 50, 9), QUAD, depth=-1)
    assert [at(r, x, 4) for x in (5, 15, 25, 45, 55)] == [RED, GREEN, BLUE, WHITE, CLEAR]


def test_300_meshes_at_300_depths_are_one_draw_and_each_is_picked(r):
    colors = noise(300, 1)[0]
    images = [r.load_image(solid(color)) for color in colors]
    with r.frame() as f:
        for number, image in enumerate(images):
            f.mesh(corners(*divmod(number, 48), 1, 1), QUAD, image=image, depth=number * 7 % 300)
    assert r.stats.draws == 1 and np.array_equal(r.read().transpose(1, 0, 2).reshape(-1, 4)[:300], colors)
    assert [hit.call for hit in r.pick(divmod(123, 48))] == [123]


def test_arrays_may_change_once_the_call_returns(r):
    points, triangles = np.float32(corners(0, 0, 9, 9)), np.uint32(QUAD)
    tints, uv = np.uint8([RED] * 4), np.float32([(0, 0)] * 4)
    image = r.load_image(np.uint8([[WHITE, CLEAR]]))
    with r.frame() as f:
        f.mesh(points, triangles, tint=tints, uv=uv, image=image)
        points[:] = triangles[:] = tints[:] = uv[:] = 1
    assert covered(r.read()) == (0, 0, 9, 9) and at(r, 4, 4) == RED


def test_nothing_is_a_mesh_too(r):
    assert not picture(r, lambda f: [f.mesh([], []), f.mesh(corners(0, 0, 9, 9), np.empty((0, 3), int))]).any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"triangles": [(0, 1, 2), (0, 2, 4)]}, r"triangles\[1\] has the index 4, .* for 4 point"),
        ({"triangles": [(0, 1, -1)]}, r"triangles\[0\] has the index -1"),
        ({"triangles": np.array([(0, 1, 2**32)])}, "index 4294967296"),
        ({"triangles": [0, 1, 2]}, r"triangles must have three integers per row"),
        ({"triangles": [(0.0, 1.0, 2.0)]}, r"triangles must have three integers per row"),
        ({"triangles": [(0, 1, 2), (0, 1)]}, r"triangles must have three integers per row"),
        ({"points": [(0, 0), (1, 1), (2, float("nan")), (3, 3)]}, r"points\[2\]"),
        ({"points": np.zeros((4, 3))}, r"points must have one \(x, y\) per row"),
        ({"points": (1, 2)}, r"points must have one \(x, y\) per row"),
        ({"uv": [(0, 0)] * 3}, "uv has 3 rows, but points has 4"),
        ({"uv": [(0, float("inf"))] * 4}, r"uv\[0\]"),
        ({"tint": ["red"] * 5}, "tint has 5 rows"),
        ({"tint": ["red", "red", "rde", "red"]}, r"tint\[2\]"),
        ({"depth": float("nan")}, "depth"),
        ({"image": "hero.png"}, "load_image"),
        ({"blend": "screen"}, "blend"),
    ],
)
def test_bad_input_is_refused_by_name_and_adds_nothing(r, change, message):
    with r.frame(clear=BLUE) as f, pytest.raises(rn.ArgumentError, match=message):
        f.mesh(**{"points": corners(0, 0, 9, 9), "triangles": QUAD} | change)
    assert (r.read() == BLUE).all() and r.stats.calls == 0
