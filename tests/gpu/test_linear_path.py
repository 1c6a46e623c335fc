"""The linear path and its copies of atlas pages must never show in a picture."""

import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import noise, premultiplied, save

import renderer as rn
from renderer.engine.draw_context import DrawContext
from renderer.gpu import linear_path

SIZE = 96, 80
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4"><image source="tiles.png" width="32" height="8"/>
<tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


@pytest.fixture
def make(make_renderer, monkeypatch, write, tmp_path):
    """Gives a scene on a new renderer, which has that setting."""
    write("map.tmx", MAP)
    save(noise(32, 8, opaque=False), tmp_path / "tiles.png")

    def make(setting):
        monkeypatch.setenv(linear_path.SETTING, setting)
        return load_scene(make_renderer(SIZE), tmp_path)

    if not path_of(make("on").r).start():
        pytest.skip("this driver has no linear path")
    return make


def path_of(r):
    return r._state.context.linear_path


def load_scene(r, folder):
    tileset = r.load_level(folder / "map.tmx").layers[0].tilemap.tileset
    cells = np.random.default_rng(1).integers(-6, 5, (10, 12)).clip(0)
    image = r.load_image(noise(13, 9, seed=2, opaque=False))
    canvas = r.make_canvas((24, 16))
    return SimpleNamespace(
        r=r, tilemap=rn.Tilemap(tileset, cells), image=image, canvas=canvas, time=0, camera=None, part=None, sprites=[]
    )


def edit_cell(scene, n):
    scene.tilemap.cells[n % 10, n % 12] = n % 5


def write_to_the_tiles(scene, n):
    scene.tilemap.tileset.image(n % 4 + 1).write(noise(4, seed=n, opaque=False), (n % 5, n % 3))


def write_to_the_image(scene, n):
    scene.image.write(noise(3, seed=n), (n % 3, n % 6))


def replace_the_image(scene, n):
    scene.image.release()
    scene.image = scene.r.load_image(noise(5 + n % 20, 9, seed=n, opaque=False))


def fill_a_page(scene, n):
    scene.part = scene.r.load_image(np.tile(noise(10, seed=n), (110, 110, 1))).region((n, n), (12, 12))


def paint_the_canvas(scene, n):
    with scene.canvas.frame(keep=n % 3 > 0) as f:
        f.sprite(scene.image, (n % 16, n % 7))


def pass_time(scene, n):
    scene.time += n / 70


def move_the_camera(scene, n):
    scene.camera = rn.Camera((40 + n / 8, 36 - n / 16), zoom=(1, 2, 3, 1.5)[n % 4], angle=(0, 0, 0, 0, 90)[n % 5])


def add_a_sprite(scene, n):
    styles = (
        {},
        {"flip_x": True},
        {"scale": 2},
        {"anchor": 0.5},
        {"blend": "add"},
        {"tint": "#80c0ff"},
        {"flip_y": True},
    )
    scene.sprites.append(((n * 1.25 - 8, n % 50 + 0.5), styles[n % len(styles)]))


def resize(scene, n):
    scene.r.resize((40 + n, 130 - n))


CHANGES = (
    edit_cell, write_to_the_tiles, write_to_the_image, replace_the_image, fill_a_page, paint_the_canvas, pass_time,
    move_the_camera, add_a_sprite, resize,
)  # fmt: skip


def draw(scene):
    with scene.r.frame(camera=scene.camera, time=scene.time, clear="#203040") as f:
        f.tilemap(scene.tilemap)
        f.sprite(scene.canvas, (50, 40), depth=1)
        f.sprite(scene.part or scene.image, (30, 30), depth=1)
        with f.clip((0, 0, 70, 60)):
            for position, style in scene.sprites:
                f.sprite(scene.image, position, depth=2, **style)
    return scene.r.read()


def assert_alike(actual, expected):
    """The linear rasteriser blends in 8 bits, so a stack of translucent layers may round another way."""
    assert np.abs(premultiplied(actual) - premultiplied(expected)).max() <= 2


@settings(max_examples=25)
@given(changes=st.lists(st.tuples(st.sampled_from(CHANGES), st.integers(0, 90)), min_size=4, max_size=12))
def test_every_change_shows_in_the_next_frame_as_it_does_without_the_path(make, changes):
    scenes = make("on"), make("off")
    with scenes[0].r as fast, scenes[1].r as plain:
        assert_alike(*map(draw, scenes))
        for change, number in changes:
            for scene in scenes:
                change(scene, number)
            assert_alike(*map(draw, scenes))
        assert path_of(fast).is_on
        assert not path_of(plain).is_on


def test_plain_tiles_and_sprites_take_the_path_and_styled_ones_do_not(make, monkeypatch):
    copies = []
    begin = DrawContext.begin_copying
    monkeypatch.setattr(DrawContext, "begin_copying", lambda *a, **k: copies.append(a) or begin(*a, **k))
    scene = make("on")
    draw(scene)
    assert len(copies) == 2
    with scene.r.frame() as f:
        f.sprite(scene.image, (9, 9), angle=20)
        f.tilemap(scene.tilemap, tint="red")
    assert len(copies) == 2


def test_it_starts_by_itself_and_keeps_what_a_canvas_holds(make):
    scene = make("auto")
    paint_the_canvas(scene, 4)
    before = draw(scene)
    assert not path_of(scene.r).is_on
    with scene.canvas.frame(keep=True) as f:
        for _ in range(5000):
            f.sprite(scene.image, (-20, 0))
    assert path_of(scene.r).is_on
    assert_alike(draw(scene), before)


def test_the_atlas_may_grow_while_a_frame_is_prepared(make, write, tmp_path):
    """An animation's picture is loaded when it is first shown, after the sprite under it has chosen its page."""
    save(noise(1000), tmp_path / "large.png")
    tiles = """<tile id="0"><image source="tiles.png" width="32" height="8"/><animation><frame tileid="0" duration="100"/>
    <frame tileid="1" duration="100"/></animation></tile><tile id="1"><image source="large.png" width="1000" height="1000"/></tile>"""
    head, tail = MAP[: MAP.index("<tileset")], MAP[MAP.index("</tileset>") :]
    path = write("late.tmx", f'{head}<tileset firstgid="1" tilewidth="8" tileheight="8" columns="0">{tiles}{tail}')
    pictures = []
    for scene in make("on"), make("off"):
        level = scene.r.load_level(path)
        for time in 0, 0.15, 0.15:
            with scene.r.frame(time=time) as f:
                f.sprite(scene.image, (20, 20), depth=-1)
                f.level(level)
            pictures.append(scene.r.read())
    assert_alike(np.vstack(pictures[:3]), np.vstack(pictures[3:]))


def test_a_frames_figures_do_not_depend_on_it(make):
    draws = []
    for scene in make("on"), make("off"):
        with scene.r.frame() as f:
            f.sprite(scene.image, (20, 20))
            f.light((9, 9), 50)
            f.lighting()
        draws.append(scene.r.stats.draws)
    assert draws[0] == draws[1]


def test_a_driver_that_draws_the_self_test_wrongly_is_not_used(make, monkeypatch):
    expected = draw(make("off"))
    store = linear_path._store_as_bgra
    monkeypatch.setattr(linear_path, "_store_as_bgra", lambda texture, pixels: store(texture, pixels[..., ::-1].copy()))
    scene = make("on")
    assert np.array_equal(draw(scene), expected)
    assert path_of(scene.r).why_off == "it failed its self-test"


def test_a_mistyped_setting_is_named(make):
    with pytest.raises(rn.ArgumentError, match="RENDERER_LINEAR_PATH.*'of'"):
        make("of")


@pytest.mark.parametrize(("setting", "line"), [("", "on"), ("OFF", "off: RENDERER_LINEAR_PATH is off")])
def test_the_doctor_names_it(make, setting, line):
    command = [sys.executable, "-m", "renderer", "doctor"]
    report = subprocess.check_output(command, env=os.environ | {linear_path.SETTING: setting}, text=True)
    assert [each for each in report.splitlines() if "linear rasteriser" in each and each.endswith(line)]


def test_a_crowd_that_goes_in_pieces_is_whole_and_counts_as_one_draw(make):
    row, column = np.indices((150, 150)).reshape(2, -1)
    colors = noise(150)
    r = make("on").r
    r.resize((150, 150))
    dot = r.load_image(np.full((1, 1), 255, np.uint8))
    with r.frame() as f:
        f.sprites(dot, np.column_stack([column, row]), tint=colors.reshape(-1, 4))
    assert np.array_equal(r.read(), colors)
    assert r.stats.draws == 1
