"""A frame whose time is set is the frame that would have been opened with that time."""

import numpy as np
import pytest
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, save, solid
from world_support import hall_and_alcove

import renderer as rn

LIQUID = "vec4 liquid(Liquid l) { return vec4(l.time / 4.0, 0, 0, 1); }"
MATERIAL = "vec4 material(Sprite s) { return vec4(s.time / 4.0, 0, 0, 1); }"
TOY = "void mainImage(out vec4 color, in vec2 place) { color = vec4(iTime / 4.0, 0, 0, 1); }"
MAP = """<map width="1" height="1" tilewidth="4" tileheight="4">
<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="sheet.png"/>
<tile id="0"><animation><frame tileid="0" duration="1000"/><frame tileid="1" duration="1000"/></animation></tile></tileset>
{}</map>"""
CELLS = '<layer><data encoding="csv">1</data></layer>'
OBJECTS = '<objectgroup><object gid="1" x="0" y="4"/></objectgroup>'


@pytest.fixture
def drawings(r, write, tmp_path):
    """For each thing that moves with time, a function that draws it on a frame."""
    liquid = r.load_liquid(write("liquid.glsl", LIQUID))
    canvas = r.make_canvas((8, 8))
    white = r.load_image(solid(WHITE))
    save(np.hstack([solid(GREEN), solid(BLUE)]), tmp_path / "sheet.png")
    world = hall_and_alcove().build(start=(0, 0))
    world.liquids[0] = liquid

    def on_canvas(f):
        with canvas.frame() as inner:
            inner.mask(liquid, (0, 0), size=(8, 8))
        f.sprite(canvas, (0, 0))

    effect = r.load_effect(write("effect.glsl", LIQUID))
    toy = r.load_effect(write("toy.glsl", TOY))
    material = r.load_material(write("material.glsl", MATERIAL))
    cells = r.load_level(write("cells.tmx", MAP.format(CELLS)))
    objects = r.load_level(write("objects.tmx", MAP.format(OBJECTS)))
    return {
        "liquid": lambda f: f.mask(liquid, (0, 0), size=(8, 8)),
        "effect": lambda f: f.effect(effect),
        "shadertoy": lambda f: f.effect(toy),
        "material": lambda f: f.sprite(white, (0, 0), material=material),
        "tiles": lambda f: f.level(cells),
        "tile objects": lambda f: f.level(objects),
        "sparks": lambda f: f.spark((4, 24), (60, 24)),
        "screen": lambda f: f.screen.spark((4, 24), (60, 24)),
        "canvas": on_canvas,
        "world": lambda f: f.world(world, world.start),
    }


def test_a_set_time_reaches_all_that_moves(r, drawings):
    def picture(draw, opened, set_to=None):
        with r.frame(time=opened) as f:
            if set_to is not None:
                f.time = set_to
            draw(f)
        return r.read()

    for name, draw in drawings.items():
        expected = picture(draw, 1.5)
        assert not np.array_equal(picture(draw, 0.5), expected), name
        assert np.array_equal(picture(draw, 0.5, set_to=1.5), expected), name


def test_the_screen_shares_the_time_and_a_canvas_keeps_its_own(r):
    canvas = r.make_canvas((4, 4))
    with r.frame(time=1) as f:
        f.screen.time = 2
        with canvas.frame() as inner:
            assert inner.time == 2
            inner.time = 3
        with canvas.frame() as inner:
            assert (f.time, inner.time) == (2, 2)
    with canvas.frame() as alone:
        assert alone.time == 0


def test_picking_sees_the_set_time_even_in_a_crowd(r, write, tmp_path):
    save(np.hstack([solid(CLEAR), solid(RED)]), tmp_path / "sheet.png")
    level = r.load_level(write("map.tmx", MAP.format(CELLS)))

    class Clock:
        def render(self, f):
            f.time /= 3

    class Blinker:
        def render(self, f):
            if 1 < f.time < 2:
                f.level(level)

    class Idle:
        def render(self, f):
            pass

    blinker = Blinker()
    r.render([Clock(), blinker, *[Idle()] * 200], time=4.5)
    assert at(r, 1, 1) == RED
    assert [hit.entity for hit in r.pick((1, 1))] == [blinker]


def test_a_time_that_is_bad_or_late_is_refused(r):
    with r.frame(time=1) as f:
        with pytest.raises(rn.ArgumentError, match="finite"):
            f.time = float("nan")
        f.screen.rect((0, 0), 4)
        f.time = 1
        with pytest.raises(rn.ArgumentError, match="before drawing"):
            f.time = 2
        assert f.time == 1
    with pytest.raises(rn.ArgumentError, match="has ended"):
        f.time = 3
