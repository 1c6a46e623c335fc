import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from support import at, save, solid

import renderer as rn
from renderer.play import Lake, Platformer, Pool

U_BEND = [[0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1], [1, 0, 1, 0, 0, 1], [1, 1, 1, 0, 0, 0]]


@pytest.fixture
def gauge(r, write):
    """Red is `below`."""
    return r.load_liquid(write("a.glsl", "vec4 liquid(Liquid l) { return vec4(l.below / 255.0, 0, 0, 1); }"))


def top_rows_by_flooding(cells):
    tops = {}
    for start in map(tuple, np.argwhere(cells)):
        waiting = [start]
        while waiting:
            row, column = cell = waiting.pop()
            if cell not in tops and 0 <= row < len(cells) and 0 <= column < cells.shape[1] and cells[cell]:
                tops[cell] = start[0]
                waiting += [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return tops


@given(
    arrays(bool, (7, 9), fill=st.nothing()),
    st.lists(st.tuples(st.integers(0, 8), st.integers(0, 6), st.booleans()), max_size=5),
)
def test_each_body_has_its_surface_at_its_highest_row_after_any_edits(cells, edits):
    lake = Lake(None, cells, 10)
    lake.surface((5, 5))
    cells = cells.copy()
    for column, row, value in edits:
        lake.set_cells(column, row, value)
        cells[row, column] = value
    tops = top_rows_by_flooding(cells)
    for row, column in np.ndindex(cells.shape):
        assert lake.surface((column * 10 + 5, row * 10 + 5)) == (tops[row, column] * 10 if cells[row, column] else None)


def test_below_runs_on_without_stripes_and_under_an_overhang(r, gauge):
    r.render([Lake(gauge, U_BEND, 10, position=(2, 3))])
    pixels = r.read()
    wet = np.kron(U_BEND, np.ones((10, 10))) > 0
    assert ((pixels[3:43, 2:62, 3] > 0) == wet).all()
    assert np.abs(pixels[3:43, 2:62, 0] - (np.arange(40)[:, None] - 9.5))[wet].max() <= 0.6


def test_calm_it_looks_just_as_a_pool(r):
    water = r.load_liquid("water")
    pictures = []
    for body in Lake(water, np.ones((4, 6)), 8, position=(8, 12)), Pool(water, (8, 12, 48, 32)):
        r.render([body], time=1, clear="tan")
        pictures.append(r.read())
    assert (pictures[0] == pictures[1]).all()


def test_a_frame_of_a_vast_lake_makes_few_calls(r, gauge):
    cells = np.random.default_rng(0).random((2000, 2000)) < 0.99
    r.render([Lake(gauge, cells, 16)], camera=rn.Camera((9000, 9000)))
    assert r.stats.calls < 20 and at(r, 30, 30)[0] == 255


def test_a_body_splashes_swims_and_leaves_it_calm_again(r, gauge):
    cells = np.zeros((12, 8))
    cells[3:] = 1
    lake = Lake(gauge, cells, 8)
    hero = Platformer((32, -30), (6, 10))
    highest = 24
    for _ in range(50):
        hero.update(1 / 60, [], water=[lake])
        lake.update(1 / 60, [hero])
        r.render([lake])
        highest = min(highest, np.flatnonzero(r.read()[..., 3].any(axis=1))[0])
        assert (r.read()[36:, :, 3] == 255).all()
    assert hero.swimming and hero.y < 96 and highest < 16 and lake.surface((20, 60)) != 24
    for _ in range(600):
        lake.update(1 / 60)
    r.render([lake])
    assert r.stats.calls == 1


def test_from_a_tiled_layer(r, gauge, write, tmp_path):
    save(solid((9, 9, 9, 255), 16, 8), tmp_path / "art.png")
    tmx = """<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/><tile id="1" type="brine"/></tileset>
    <layer name="Water" width="3" height="1" offsetx="4" offsety="20"><data encoding="csv">1,2147483650,0</data></layer></map>"""
    layer = r.load_level(write("a.tmx", tmx)).layer("Water")
    points = [(5, 21), (13, 21), (21, 21), (13, 19)]
    assert Lake.from_layer(gauge, layer).wet(points).tolist() == [True, True, False, False]
    assert Lake.from_layer(gauge, layer, only=["brine"], depth=3).wet(points).tolist() == [False, True, False, False]
    with pytest.raises(rn.ArgumentError, match="nothing called 'lava'"):
        Lake.from_layer(gauge, layer, only=["lava"])


def test_a_bad_edit_changes_nothing():
    lake = Lake(None, U_BEND, 10)
    with pytest.raises(rn.ArgumentError, match=r"\(6, 0\) is outside"):
        lake.set_cells([0, 6], 0, 1)
    assert (lake.cells == U_BEND).all()


def test_a_pools_level_moves_and_its_floor_stays(r, gauge):
    pool = Pool(gauge, (0, 20, 64, 20))
    pool.splash(30)
    for level, wet_rows in (10, 30), (38, 2), (99, 0):
        pool.level = level
        for _ in range(400):
            pool.update(1 / 60)
        r.render([pool])
        assert (r.read()[:, 5, 3] > 0).sum() == wet_rows and pool.rect.bottom == 40
