"""What the engine promises of every kind of call. A new call joins `CALLS`, and a test here fails until it does."""

import inspect
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest
from support import BLUE, GREEN, noise, save, solid
from world_support import hall_and_alcove

import renderer as rn

PIXEL = 20, 18  # every call changes it
BOX = [(4, 4), (60, 4), (60, 44), (4, 44)]
TMX = """<map orientation="orthogonal" width="1" height="1" tilewidth="48" tileheight="48">
<tileset firstgid="1" tilewidth="48" tileheight="48"><image source="art.png"/></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>"""


class Case(NamedTuple):
    """`draw` is given a frame, the things to draw, and keywords for the call."""

    draw: object
    kind: str
    name: str | None = None
    material: str | None = None
    paints: bool = True


CALLS = {
    "sprite": Case(lambda f, a, **k: f.sprite(a.image, (0, 0), **k), "sprite", "art.png"),
    "sprites": Case(
        lambda f, a, **k: f.sprites(a.image, [(0, 0)], material=a.flash, **k), "sprite", "art.png", "flash"
    ),
    "panel": Case(lambda f, a, **k: f.panel(a.image, (0, 0), (60, 40), border=2, **k), "sprite", "art.png"),
    "canvas": Case(lambda f, a, **k: f.canvas(a.canvas, **k), "sprite", "canvas"),
    "text": Case(lambda f, a, **k: f.text("a", (0, 0), font=a.font, **k), "sprite", "glyph 'a' of art.png"),
    "rect": Case(lambda f, a, **k: f.rect((0, 0), 44, **k), "sprite", "shape"),
    "rects": Case(lambda f, a, **k: f.rects([(0, 0)], 44, radius=4, **k), "sprite", "shape"),
    "circle": Case(lambda f, a, **k: f.circle((20, 20), 22, **k), "sprite", "shape"),
    "circles": Case(lambda f, a, **k: f.circles([(20, 20)], 22, smooth=True, **k), "sprite", "shape"),
    "line": Case(lambda f, a, **k: f.line((0, 18), (60, 18), width=5, **k), "sprite", "shape"),
    "lines": Case(lambda f, a, **k: f.lines([(0, 18)], [(60, 18)], width=5, **k), "sprite", "shape"),
    "polygon": Case(lambda f, a, **k: f.polygon([(0, 0), (60, 0), (0, 48)], **k), "sprite", "shape"),
    "mesh": Case(lambda f, a, **k: f.mesh(BOX, [(0, 1, 3)], image=a.image, **k), "mesh", "art.png"),
    "ribbon": Case(lambda f, a, **k: f.ribbon([(0, 18), (40, 18), (50, 40)], width=9, **k), "mesh", "shape"),
    "spark": Case(lambda f, a, **k: f.spark((0, 18), (60, 18), jag=0, **k), "spark"),
    "sparks": Case(lambda f, a, **k: f.sparks([(0, 18)], [(60, 18)], jag=0, **k), "spark"),
    "tilemap": Case(lambda f, a, **k: f.tilemap(a.tilemap, **k), "tilemap", "art.png"),
    "level": Case(lambda f, a, **k: f.level(a.level, **k), "tilemap", "level.tmx"),
    "mask": Case(lambda f, a, **k: f.mask(a.lava, (0, 0), image=a.image, **k), "mask", "art.png", "lava"),
    "masks": Case(lambda f, a, **k: f.masks(a.lava, [(0, 0)], size=44, **k), "mask", "shape", "lava"),
    "field": Case(lambda f, a, **k: f.field(a.lava, [[1, 1], [1, 0]], cell_size=30, **k), "mask", "shape", "lava"),
    "stage": Case(lambda f, a, **k: f.stage(a.eye, **k).model(a.cube), "view", "models"),
    "stage, smooth": Case(lambda f, a, **k: f.stage(a.eye, smooth=True, **k).model(a.cube), "view", "models"),
    "world": Case(lambda f, a, **k: f.world(a.world, a.world.start, **k), "view", "world"),
    "effect": Case(lambda f, a, **k: f.effect(a.fade, **k), "effect", material="fade", paints=False),
    "lighting": Case(
        lambda f, a, **k: [f.light((9, 9), 40), f.occluder([(30, 9), (30, 20)]), f.lighting(**k)],
        "lighting",
        paints=False,
    ),
}
DRAW_NOTHING_THEMSELVES = {"clip", "render", "light", "lights", "occluder"}


def methods_of(cls):
    return [name for name, _ in inspect.getmembers(cls, inspect.isfunction) if not name.startswith("_")]


@pytest.fixture(params=CALLS)
def case(request):
    return CALLS[request.param]


@pytest.fixture
def draw(r, case, tmp_path, monkeypatch, write):
    """Makes the call, with these keywords."""
    monkeypatch.chdir(tmp_path)
    art = save(noise(48), "art.png")
    write("level.tmx", TMX)
    canvas = r.make_canvas((48, 48))
    canvas.write(art)
    things = SimpleNamespace(
        image=r.load_image(art),
        canvas=canvas,
        font=r.load_grid_font(art, 48, "a"),
        tilemap=rn.Tilemap(r.load_tileset(art, 48), [[1]]),
        level=r.load_level("level.tmx"),
        flash=r.load_material("flash"),
        lava=r.load_liquid("lava"),
        fade=r.load_effect("fade"),
        cube=r.load_model(rn.ASSETS / "models/cube.raw"),
        eye=rn.Camera3D((0.4, -1.3, 0.3)),
        world=hall_and_alcove().build((0, 0)),
    )
    return lambda f, **keywords: case.draw(f, things, **keywords)


def test_every_call_is_listed():
    assert {name.split(",")[0] for name in CALLS} | DRAW_NOTHING_THEMSELVES == set(methods_of(rn.Frame))


def test_it_is_ordered_by_depth_and_not_by_when_it_was_made(r, draw):
    with r.frame(clear=BLUE) as f:
        draw(f, depth=2)
    expected = r.read()
    assert tuple(expected[PIXEL[::-1]]) != BLUE
    expected[:, 30:] = GREEN
    with r.frame() as f:
        f.rect((30, 0), 64, color=GREEN, depth=3)
        draw(f, depth=2)
        f.rect((0, 0), 64, color=BLUE, depth=1)
    assert np.array_equal(r.read(), expected)


def test_it_is_clipped(r, draw):
    with r.frame(clear=BLUE) as f:
        draw(f)
    expected = solid(BLUE, 64, 48)
    expected[8:28, 10:40] = r.read()[8:28, 10:40]
    with r.frame(clear=BLUE) as f, f.clip((10, -5, 90, 33)), f.screen.clip((0, 8, 40, 99)):
        draw(f)
    assert (expected != BLUE).any() and np.abs(r.read().astype(int) - expected).max() <= 1
    assert r.pick((5, 18)) == []


def test_it_is_picked_by_name_with_its_entity(r, draw, case):
    entity = SimpleNamespace(render=lambda f: draw(f, depth=2))
    r.render([SimpleNamespace(render=lambda f: f.rect((60, 44), 4)), entity])
    hits = {(hit.kind, hit.name, hit.material, hit.depth, hit.entity is entity) for hit in r.pick(PIXEL)}
    assert hits == ({(case.kind, case.name, case.material, 2, True)} if case.paints else set())


def test_it_is_explained(r, draw, case):
    with r.frame() as f:
        draw(f, depth=2)
    (batch,) = r.explain()
    assert (batch.kind, batch.material, batch.depths, batch.reason) == (case.kind, case.material, (2, 2), "end")
    assert batch.draws == r.stats.draws > 0 and case.kind in str(r.explain())


def test_replaying_it_leaves_the_picture_alone(r, draw):
    with r.frame(clear=BLUE, time=1.5) as f:
        draw(f)
    picture = r.read()
    r.pick(PIXEL)
    assert np.array_equal(r.read(), picture)
    inspector = r._inspector()
    inspector.show_overdraw(1)
    for _ in range(2):
        inspector.show_batches(1)
        assert np.array_equal(r.read(), picture)


def test_a_mistyped_keyword_gets_a_hint(r, draw):
    with r.frame() as f, pytest.raises(rn.ArgumentError, match=r"unknown keyword of \w+\(\) 'dpeth'.*'depth'"):
        draw(f, dpeth=1)


def test_no_method_takes_an_unknown_or_a_private_keyword(r):
    canvas = r.make_canvas((4, 4))
    with r.frame() as f:
        owners = [f, f.stage(rn.Camera3D()), r, canvas, r.load_font(), r.load_liquid("water")]
        for owner in owners:
            for name in methods_of(type(owner)):
                parameters = inspect.signature(getattr(owner, name)).parameters.values()
                assert not [each for each in parameters if each.name.startswith("_")]
                needed = [None for each in parameters if each.default is each.empty and each.kind < each.VAR_KEYWORD]
                if name == "sprite":
                    needed = [canvas, (0, 0)]
                with pytest.raises(rn.ArgumentError, match=rf"(unknown keyword of {name}\(\)|has no uniform) '_word'"):
                    getattr(owner, name)(*needed, _word=1)
