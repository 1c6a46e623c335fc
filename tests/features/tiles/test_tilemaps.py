import moderngl
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BLUE, CLEAR, GREEN, RED, at, covered, noise, solid

import renderer as rn

GRIDS = [
    rn.Grid((8, 8)),
    rn.Grid((6, 4), render_order="left-up"),
    rn.Grid((12, 6), "isometric", top_x=30),
    *(rn.Grid((12, 6), "staggered", axis, odd) for axis in "xy" for odd in (True, False)),
    *(rn.Grid((12, 10), "hexagonal", axis, side=4) for axis in "xy"),
]


def test_cells_flips_and_changes(r):
    sheet = noise(16, 8)
    one = sheet[:, :8]
    two = sheet[:, 8:]
    cells = np.array([[1, 2 | rn.FLIP_X, 0], [1 | rn.FLIP_Y, 2 | rn.FLIP_DIAGONAL, 1 | rn.FLIP_DIAGONAL | rn.FLIP_X]])
    tilemap = rn.Tilemap(r.load_tileset(sheet, 8), cells)
    tilemap.cells[0, 2] = 2
    with r.frame() as f:
        f.tilemap(tilemap, (5, 3))
    rows = [one, two[:, ::-1], two], [one[::-1], two.transpose(1, 0, 2), np.rot90(one, -1)]
    assert np.array_equal(r.read()[3:19, 5:29], np.vstack([np.hstack(row) for row in rows]))
    assert cells[0, 2] == 0
    assert tilemap.tiles_at(np.array([2, 3, -1]), 0).tolist() == [2, 0, 0]


def test_one_tilemap_at_several_places_and_depths(r):
    platform = rn.Tilemap(r.load_tileset(solid(RED), 4), [[1, 1, 1]])
    with r.frame() as f:
        f.tilemap(platform, (0, 0), depth=2)
        f.tilemap(platform, (0, 8), depth=-2)
        f.rect((8, 0), 20, color=BLUE)
    assert [at(r, 8, 0), at(r, 12, 0), at(r, 7, 8), at(r, 8, 8)] == [RED, BLUE, RED, BLUE]


@pytest.mark.parametrize("smooth", [False, True])
def test_no_seams_at_any_zoom_offset_turn_or_distance(r, smooth):
    sheet = solid((255, 0, 255, 255), 24)
    sheet[8:16, 8:16] = 0, 160, 0, 128  # translucent, so that an overlap shows as well as a gap
    tilemap = rn.Tilemap(r.load_tileset(sheet, 8, smooth=smooth), np.full((200, 200), 5))

    @settings(max_examples=80)
    @given(
        st.floats(0.1, 30), st.floats(700, 900), st.sampled_from([0, 0, 90, 13.7]), st.sampled_from([0, 2.4e7, -1e10])
    )
    def check(zoom, offset, angle, far):
        with r.frame(camera=rn.Camera((far + offset, far + offset * 1.01), zoom, angle), clear="black") as f:
            f.tilemap(tilemap, (far, far))
        assert np.abs(r.read().astype(int) - (0, 80, 0, 255)).max() <= 1

    check()


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: grid.orientation)
def test_any_view_is_a_crop_of_the_whole_map(make_renderer, grid):
    whole = make_renderer((400, 400))
    part = make_renderer((40, 30))
    cells = np.random.default_rng(0).integers(0, 5, (13, 11)) | rn.FLIP_DIAGONAL * (noise(11, 13)[..., 0] > 200)
    maps = {
        r: rn.Tilemap(r.load_tileset(noise(56, 22), (14, 22)), cells, grid=grid, origin=(-3, -5)) for r in (whole, part)
    }
    with whole.frame() as f:
        f.tilemap(maps[whole], (200, 200))
    picture = whole.read()
    for x, y in np.random.default_rng(1).integers(110, 300, (40, 2)).tolist():
        with part.frame(camera=rn.Camera((x + 20, y + 15))) as f:
            f.tilemap(maps[part], (200, 200), by_row=x % 2 and grid.render_order == "right-down")
        assert np.array_equal(part.read(), picture[y : y + 30, x : x + 40]) and part.stats.draws <= 1


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: grid.orientation)
def test_cells_and_positions_convert_both_ways(grid):
    cells = np.indices((9, 9)).reshape(2, -1).T - 4
    for nudge in (0, 0), (0.45, 0), (0, -0.45), (-0.24, 0.24):
        assert np.array_equal(grid.to_cell(grid.to_world(cells) + np.multiply(nudge, grid.cell_size)), cells)
    corner = grid.to_cell(grid.to_world((2, 2)) + np.multiply(0.48, grid.cell_size)).tolist()
    assert (corner == [2, 2]) == (grid.orientation == "orthogonal")


def test_scrolling_makes_no_buffer_and_one_upload_that_follows_the_view(r, monkeypatch):
    tileset = r.load_tileset(noise(8), 8)
    uploads = []
    small, vast = (rn.Tilemap(tileset, np.ones((side, side), np.uint8)) for side in (32, 2000))
    with r.frame() as f:
        f.tilemap(small)
    write = moderngl.Buffer.write
    with monkeypatch.context() as patch:
        patch.setattr(r.ctx, "buffer", None)
        patch.setattr(moderngl.Buffer, "write", lambda self, data: (uploads.append(data.nbytes), write(self, data)))
        for tilemap, x in (small, 90.5), (small, 131), (vast, 9000):
            with r.frame(camera=rn.Camera((x, x))) as f:
                f.tilemap(tilemap)
    assert len(uploads) == 3 and len(set(uploads)) == 1 and uploads[0] < 4000


def test_a_long_zoom_keeps_few_meshes(r):
    tilemap = rn.Tilemap(r.load_tileset(solid(RED), 4), [[1]])
    for zoom in np.linspace(0.3, 3, 80):
        with r.frame(camera=rn.Camera(zoom=zoom)) as f:
            f.tilemap(tilemap, repeat=True)
        assert (r.read() == RED).all()
    assert sum(isinstance(thing, moderngl.Buffer) for thing in r._device._owned.values()) <= 18


def test_parallax_and_repeat(r):
    tilemap = rn.Tilemap(r.load_tileset(np.hstack([solid(RED), solid(GREEN)]), 4), [[1, 2]])
    with r.frame(camera=rn.Camera((40, 8))) as f:
        f.tilemap(tilemap, parallax=(0.25, 1))
    assert covered(r.read()) == (22, 16, 8, 4)
    with r.frame(camera=rn.Camera((8e9 + 4, 24))) as f:
        f.tilemap(tilemap, repeat=(True, False))
    assert [at(r, 0, 0), at(r, 4, 0), at(r, 63, 3), at(r, 0, 4)] == [GREEN, RED, RED, CLEAR]


def test_a_sheet_larger_than_a_page_with_margin_and_spacing(r):
    sheet = noise(2 + 11 * 200, 12)
    with r.frame() as f:
        f.tilemap(rn.Tilemap(r.load_tileset(sheet, 8, margin=2, spacing=3), [[200]]))
    assert np.array_equal(r.read()[:8, :8], sheet[2:10, 2191:2199])
