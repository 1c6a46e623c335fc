"""Textured models, against pictures worked out here."""

import io

import numpy as np
import pytest
from PIL import Image
from support import BLUE, CLEAR, CORPUS, GREEN, RED, at, needs_corpus, save, solid, wait_for

import renderer as rn
from renderer.app.cli.command import main
from renderer.features.models import planning
from renderer.features.models.face_order import MOST_RUNS, far_to_near
from renderer.features.models.store import ModelStore
from renderer.formats.models.model_data import model_from_arrays
from renderer.gpu.device import Device

WALL = np.array([[(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)]], float)
WALL_UV = [(0, 1), (1, 1), (1, 0), (0, 0)]
FRONT = rn.Camera3D((0, -3, 0), fov=90)  # in 64x48, a unit at the origin is 8 pixels
ON_WALL = np.s_[16:32, 24:40]
UNLIT = {"light": "black", "ambient": "white", "light_from": (0, -1, 0)}
QUARTERS = np.uint8([[RED, GREEN], [BLUE, (255, 255, 0, 255)]])
HOLED = np.uint8([[RED, CLEAR], [(0, 255, 0, 128), RED]])


def show(r, model, *, smooth=False, **options):
    with r.frame() as f:
        f.stage(FRONT, smooth=smooth, **UNLIT).model(model, **options)
    return r.read()


def enlarged(pixels):
    return pixels.repeat(16 // len(pixels), axis=0).repeat(16 // pixels.shape[1], axis=1)


@pytest.fixture
def walls(write, tmp_path):
    """Writes an OBJ file of walls, each a material's lines and where it stands (x, y), and returns its path."""
    save(QUARTERS, tmp_path / "quarters.png")
    save(HOLED, tmp_path / "holed.png")

    def walls(*specs):
        write("a.mtl", "".join(f"newmtl {number}\n{lines}\n" for number, (lines, _) in enumerate(specs)))
        text = "mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
        for number, (_, (x, y)) in enumerate(specs):
            text += "".join(f"v {x + across} {up} {-y}\n" for across, _, up in WALL[0])
            text += f"usemtl {number}\nf -4/1 -3/2 -2/3 -1/4\n"
        return write("a.obj", text)

    return walls


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", QUARTERS),
        ("-s 2 4", np.tile(QUARTERS, (4, 2, 1))),
        ("-s -1 -1", QUARTERS[::-1, ::-1]),
        ("-o 0.5", QUARTERS[:, ::-1]),
        ("-s 2 1 -clamp on", QUARTERS[:, [0, 1, 1, 1]]),
    ],
)
def test_a_picture_lies_as_its_material_says(r, walls, options, expected):
    model = r.load_model(walls((f"map_Kd {options} quarters.png", (0, 0))))
    for mode, smooth in ("quads", False), ("triangles", False), ("quads", True):
        assert np.array_equal(show(r, model, mode=mode, smooth=smooth)[ON_WALL], enlarged(expected))


def test_several_materials_and_a_draw_for_each_picture(r, walls):
    specs = ("Kd 1 0 1\nmap_Kd quarters.png", (-2, 0)), ("Kd 0 1 1", (0, 0)), ("map_Kd quarters.png", (2, 0))
    picture = show(r, r.load_model(walls(*specs)))
    expected = [enlarged(QUARTERS * (1, 0, 1, 1)), np.full((16, 16, 4), (0, 255, 255, 255)), enlarged(QUARTERS)]
    assert np.array_equal(picture[16:32, 8:56], np.hstack(expected)) and r.stats.draws == 2


def test_a_given_texture_may_be_anything_that_an_image_is_loaded_from(r, walls, tmp_path):
    path = walls(("map_Kd gone.png\nmap_d holed.png", (0, 0)))
    file = tmp_path / "quarters.png"
    region = r.load_image(np.pad(QUARTERS, ((1, 2), (3, 1), (0, 0)))).region((3, 1), (2, 2))
    for source in file, str(file), io.BytesIO(file.read_bytes()), Image.fromarray(QUARTERS), QUARTERS, region:
        assert np.array_equal(show(r, r.load_model(path, texture=source))[ON_WALL], enlarged(QUARTERS))


def test_a_dented_quad_keeps_its_picture(r):
    corners = np.array([[(-1, 0, -1), (0, 0, -0.5), (1, 0, -1), (0, 0, 1)]])
    picture = show(r, r.load_model(corners, uv=corners[..., ::2] * (0.5, -0.5) + 0.5, texture=QUARTERS))[ON_WALL]
    drawn = picture[..., 3] > 0
    assert drawn.sum() > 80 and np.array_equal(picture[drawn], enlarged(QUARTERS)[drawn])


def test_it_follows_a_canvas_and_outlives_it(r):
    canvas = r.make_canvas((2, 2))
    model = r.load_model(WALL, uv=WALL_UV, texture=canvas)
    assert not show(r, model).any()
    with r.frame() as f:
        f.stage(FRONT, **UNLIT).model(model)
        canvas.write(QUARTERS)
    assert np.array_equal(r.read()[ON_WALL], enlarged(QUARTERS))
    canvas.resize((4, 4))
    canvas.render([], clear=GREEN)
    assert (show(r, model)[ON_WALL] == GREEN).all()
    canvas.release()
    assert (show(r, model)[ON_WALL] == GREEN).all()


def test_a_saved_picture_shows_in_all_that_use_it(walls, tmp_path):
    with rn.Renderer((64, 48), reload=True) as r:
        path = walls(("map_Kd quarters.png", (0, 0)))
        file = tmp_path / "quarters.png"
        models = [r.load_model(path, texture=each) for each in (None, file, r.load_image(file))]
        r.load_model(path).release()
        save(HOLED, file)
        wait_for(lambda: not show(r, models[0])[18, 36].any(), "the new picture")
        for model in models:
            assert np.array_equal(show(r, model)[ON_WALL], enlarged(HOLED))


def test_models_share_a_picture_until_the_last_is_released(r, walls):
    path = walls(("map_Kd quarters.png", (0, 0)))
    first = r.load_model(path)
    show(r, first)
    first.release()
    owned = len(r._device._owned)
    models = [r.load_model(path) for _ in range(5)]
    assert len(r._device._owned) == owned + 1
    for model in models:
        assert np.array_equal(show(r, model)[ON_WALL], enlarged(QUARTERS))
        model.release()
    assert len(r._device._owned) == owned


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize(("alpha", "through_it"), [(255, (0, 0, 255, 255)), (128, (0, 0, 128, 128))])
def test_what_is_behind_shows_through_alpha(r, walls, smooth, alpha, through_it):
    holed = r.load_model(walls(("map_Kd holed.png", (0, 0))))
    with r.frame() as f:
        stage = f.stage(FRONT, smooth=smooth, **UNLIT)
        stage.model(holed)
        stage.model(r.load_model(WALL), (0, 3, 0), scale=3, tint=(0, 0, 255, alpha))
    seen = np.frombuffer(r.texture.read(), np.uint8).reshape(48, 64, 4)  # premultiplied
    assert tuple(seen[18, 26]) == RED and tuple(seen[18, 36]) == through_it
    assert seen[28, 26] == pytest.approx(np.multiply(through_it, 0.5) + (0, 128, 0, 128), abs=1.5)


@pytest.mark.parametrize(("angle", "expected"), [(0, (128, 64, 32)), (180, (32, 64, 128))])
def test_panes_of_one_model_blend_from_far_to_near(r, walls, angle, expected):
    panes = r.load_model(
        walls(("Kd 0 1 0\nd 0.501", (0, 0)), ("Kd 1 0 0\nd 0.5", (0, -1)), ("Kd 0 0 1\nTr .5", (0, 1)))
    )
    with r.frame(clear="black") as f:
        f.stage(FRONT, **UNLIT).model(panes, angle=angle)
    assert at(r, 33, 25)[:3] == pytest.approx(expected, abs=2)


def test_a_tinted_copy_is_sorted_among_panes(r, walls):
    panes = r.load_model(walls(("Kd 1 0 0\nd 0.5", (0, -2)), ("Kd 0 0 1\nd 0.5", (0, 3))))
    with r.frame(clear="black") as f:
        stage = f.stage(FRONT, **UNLIT)
        stage.model(r.load_model(WALL), tint=(0, 255, 0, 128))
        stage.model(panes)
    assert at(r, 33, 25)[:3] == pytest.approx((128, 64, 32), abs=2)


def test_a_crowd_too_large_to_sort_by_face_is_one_draw_sorted_by_copy(r, walls, monkeypatch):
    monkeypatch.setattr(planning, "MOST_SORTED_FACES", 2)
    pane = r.load_model(walls(("d 0.5", (0, 0))))
    with r.frame(clear="black") as f:
        places = np.array([(0, 0, 0), (0, -1, 0), (0, 1, 0)])
        f.stage(FRONT, **UNLIT).models(pane, places, tint=np.uint8([GREEN, RED, BLUE]))
    assert at(r, 33, 25)[:3] == pytest.approx((128, 64, 32), abs=2) and r.stats.draws == 1


def test_groups_that_alternate_often_take_few_draws():
    distances = list(np.random.default_rng(0).random((3, 2000)))
    found = far_to_near(distances, cuts=[])
    in_order = np.concatenate([distances[run.group][run.faces] for run in found])
    assert len(found) <= MOST_RUNS and np.array_equal(np.sort(in_order), np.sort(distances, axis=None))
    assert (in_order - np.minimum.accumulate(in_order)).max() < 0.07


def test_clear_texels_are_not_picked_and_keep_the_normals_behind_them(r, walls):
    holed = r.load_model(walls(("map_Kd holed.png", (0, 0))))
    bumpy = r.load_image(solid((255, 255, 255, 255)), normals=solid((255, 128, 128, 255)))

    def lit(*models):
        with r.frame() as f:
            f.sprite(bumpy, (0, 0), size=(64, 48), depth=-1)
            for model in models:
                f.stage(FRONT, **UNLIT).model(model)
            f.light((0, 18), 90)
            f.lighting(ambient="black", depth=1)
        return at(r, 26, 18), at(r, 36, 18)

    without = lit()
    on_solid, in_hole = lit(holed)
    assert in_hole == without[1] and on_solid[0] > without[0][0] + 10
    kinds = [[hit.kind for hit in r.pick(pixel)] for pixel in [(26, 18), (36, 18), (26, 28)]]
    assert ["view" in each for each in kinds] == [True, False, True]


@pytest.mark.parametrize(("dark", "mean"), [((0, 0, 0, 255), (128, 128, 128, 255)), (CLEAR, (255, 255, 255, 128))])
def test_a_fine_pattern_is_its_mean_from_afar(r, dark, mean):
    checks = np.where(np.indices((128, 128, 1)).sum(axis=0) % 2, np.uint8(dark), np.uint8(255))
    model = r.load_model(WALL, uv=WALL_UV, texture=checks)
    for distance in 0, 0.37, 1.9:
        middle = show(r, model, position=(0.03, distance, 0.02))[21:27, 29:35]
        assert np.abs(middle - np.array(mean)).max() <= 2


def test_smooth_blends_texels_but_not_opposite_edges(r):
    row = show(r, r.load_model(WALL, uv=WALL_UV, texture=np.uint8([[0, 255]]), smooth=True))[24, 24:40, 0]
    assert row == pytest.approx(np.interp(np.arange(16) + 0.5, (4, 12), (0, 255)), abs=2)


@pytest.mark.parametrize("mode", ["wireframe", "points"])
def test_lines_and_points_take_the_pictures_colours_and_stay_whole(r, mode):
    picture = show(r, r.load_model(WALL, uv=WALL_UV, texture=np.uint8([[RED, CLEAR]])), mode=mode, scale=2.03)
    assert np.array_equal(picture[..., 3], show(r, r.load_model(WALL), mode=mode, scale=2.03)[..., 3])
    for half, color in (picture[:, :31], RED), (picture[:, 33:], (255, 255, 255, 255)):
        assert np.unique(half[half[..., 3] > 0], axis=0).tolist() == [list(color)]


def test_culled_copies_keep_each_faces_material(make_renderer, write, tmp_path):
    r = make_renderer((80, 80))
    colors = np.uint8([RED, GREEN, (0, 0, 255, 128)])
    for number, color in enumerate(colors):
        save(color[None, None], tmp_path / f"{number}.png")
    write("a.mtl", "".join(f"newmtl {number}\nmap_Kd {number}.png\n" for number in range(3)))
    chosen = np.random.default_rng(0).integers(3, size=(40, 20))
    text = "mtllib a.mtl\nvt 0 0\n"
    for (row, x), number in np.ndenumerate(chosen):
        text += "".join(f"v {x + a} 0 {20 - row - b}\n" for a, b in [(0, 0), (1, 0), (1, 1), (0, 1)])
        text += f"usemtl {number}\nf -4/1 -3/1 -2/1 -1/1\n"
    half = r.load_model(write("a.obj", text))
    with r.frame() as f:
        camera = rn.Camera3D((0, 0, 20), fov=90, view_distance=26.1)
        f.stage(camera, **UNLIT | {"light_from": (0, 0, 1)}).models(half, np.array([(-20, 0, 0), (0, 0, 0)]))
    y, x = np.indices((40, 40)) - 20
    in_range = x * x + y * y + 20**2 <= 26.1**2
    assert np.array_equal(r.read()[::-2, ::2], colors[np.hstack([chosen, chosen])] * in_range[..., None])


def test_a_picture_that_cannot_be_read_is_left_out_with_a_warning(r, walls, write):
    write("broken.png", "not a picture")
    with pytest.warns(UserWarning, match=r"a\.obj: .*broken\.png: this is not an image") as caught:
        model = r.load_model(walls(("Kd 1 0 0\nmap_Kd broken.png", (0, 0))))
    assert caught[0].filename == __file__ and (show(r, model)[ON_WALL] == RED).all()


def test_the_viewer_prints_what_is_missing(walls, tmp_path, capsys):
    assert main(["run", str(walls(("map_Kd gone.png", (0, 0)))), "--size", "32x32", "-o", str(tmp_path / "a.png")]) == 0
    [line] = [line for line in capsys.readouterr().err.splitlines() if line.startswith("renderer: warning: ")]
    assert "cannot find the picture 'gone.png'" in line


def test_warming_up_covers_textures(r, walls, monkeypatch):
    models = [r.load_model(WALL), r.load_model(walls(("map_Kd holed.png", (0, 0))))]
    r.warm_up(lighting="none")
    monkeypatch.setattr(Device, "link", lambda *_: pytest.fail("a shader was linked"))
    assert all(show(r, model).any() for model in models)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (WALL, {"texture": QUARTERS}, "no texture coordinates"),
        (rn.ASSETS / "models/cube.raw", {"texture": QUARTERS}, "cube.raw has no texture coordinates"),
        (rn.ASSETS / "models/cube.raw", {"uv": WALL_UV}, "array of faces"),
        (WALL, {"uv": WALL_UV}, "give texture="),
        (WALL, {"uv": WALL_UV[:3], "texture": QUARTERS}, r"shape \(1, 4, 2\) or \(4, 2\)"),
        (WALL, {"uv": np.full((4, 2), np.nan), "texture": QUARTERS}, "finite"),
        (WALL, {"uv": WALL_UV, "texture": "gone.png"}, "gone.png"),
        (WALL, {"uv": WALL_UV, "texture": 3}, "expected a picture"),
    ],
)
def test_bad_arguments(r, source, options, message):
    with pytest.raises(rn.RendererError, match=message):
        r.load_model(source, **options)


def test_removing_models_in_the_order_of_loading_moves_few_faces():
    store = ModelStore()
    faces = np.random.default_rng(0).random((64, 5, 4, 3)).astype(np.float32)
    numbers = [store.add(model_from_arrays(each)) for each in faces]
    moves = 0
    for index, number in enumerate(numbers):
        firsts = {model: model.first for model in store.table.values()}
        store.remove(number)
        moves += sum(model.first != firsts[model] for model in store.table.values())
        left = [store.anchors(model) for model in store.table.values()]
        assert np.array_equal(np.reshape(left, (-1, 5, 3)), faces[index + 1 :, :, 0])
    assert moves <= len(numbers) and not len(store.faces)


@needs_corpus
def test_a_real_barrel_is_brown_wood_and_grey_iron(r):
    barrel = r.load_model(CORPUS / "open/kaykit/barrel_large.obj")
    red, _, blue, alpha = show(r, barrel, position=(0, 0, -1)).reshape(-1, 4).T.astype(int)
    assert 0.5 < (red > 1.5 * blue)[alpha > 0].mean() < 0.9 and (blue > red).any()
