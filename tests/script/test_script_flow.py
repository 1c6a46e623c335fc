import numpy as np
import pytest
from support import BLUE, GREEN, RED, at, save, solid

import renderer as rn

TANK = """<map orientation="orthogonal" width="8" height="6" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="blue.png"/></tileset>
<layer name="Ground" width="8" height="6"><data encoding="csv">{}</data></layer>
<objectgroup><object id="1" name="pond" x="8" y="24" width="48" height="16"/></objectgroup></map>"""
PAINT = "uniform vec3 paint = vec3(1, 0, 0);\nvec4 liquid(Liquid l) { return vec4(paint, 1); }"


@pytest.fixture
def scene(r, write, tmp_path):
    cells = np.pad(np.zeros((5, 6), int), ((0, 1), (1, 1)), constant_values=1)
    save(solid(BLUE, 8), tmp_path / "blue.png")
    write("tank.tmx", TANK.format(",".join(map(str, cells.ravel()))))
    write("paint.glsl", PAINT)
    return lambda text, start="load tank.tmx\ncamera 32 24 zoom 1\n": rn.Scene(r, write("a.scene", start + text))


def area(r, color):
    return (r.read() == color).all(axis=-1).sum()


def test_a_spout_fills_the_level_until_it_is_turned_off_and_a_drain_empties_it(r, scene):
    made = scene("pour paint.glsl 30 4 rate 400 as tap\nbindKey tap t toggle\ndrain at pond\nhide drain")
    rn.simulate(made, r, seconds=8, keys="t:2")
    assert area(r, RED) == pytest.approx(800, rel=0.1) and at(r, 9, 39) == RED
    made["drain"].visible = True
    rn.simulate(made, r, seconds=1)
    assert area(r, RED) == 0


def test_a_named_kind_has_its_own_values_and_floats_by_its_density(r, scene):
    made = scene(
        "fill paint.glsl 8 32 48 8 density 0.5 as slick\nset slick paint 0 1 0\nfill paint.glsl 8 16 40 16\n"
        "pour slick 50 4 rate 0"
    )
    rn.simulate(made, r, seconds=8)
    assert (at(r, 30, 36), at(r, 30, 22)) == (RED, GREEN)
    made["slick"].visible = False
    rn.simulate(made, r, seconds=0.1)
    assert area(r, GREEN) == 0 < area(r, RED)


def test_a_platformer_swims_in_it(r, scene):
    made = scene("engineMode platformer\nfill water at pond\nload blue.png as hero\nplace hero 30 8\nbindInput hero")
    rn.simulate(made, r, seconds=3)
    assert made["hero"].state == "swimming"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fill water 0 0 8 8", "a.scene:1.*needs a level"),
        ("load tank.tmx\nfill water 0 0 8 8\nfill water 0 -2000 2000 2000", "a.scene:3.*limit of 200,000"),
        ("load tank.tmx\nfill water 0 0 -8 8", "a.scene:2.*width"),
        ("load tank.tmx\ndrain 0 0 -8 8", "a.scene:2.*not negative"),
        ("load tank.tmx\npour water", "a.scene:2.*expected either 2 numbers"),
        ("load tank.tmx\npour watr 1 1", "a.scene:2.*water"),
    ],
)
def test_mistakes_are_reported_at_their_lines(scene, text, message):
    with pytest.raises(rn.ScriptError, match=message):
        scene(text, start="")
