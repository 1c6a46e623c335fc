"""States against numpy, and what samplers take."""

import numpy as np
import pytest
from support import BLUE, GREEN, RED, at, solid, wait_for

import renderer as rn

COUNT = "uniform float by = 1.0;\nvec4 next(Cell c) { return state(c.position) + by; }"
KEEP = "vec4 next(Cell c) { return state(c.position); }"
DIFFUSE = """vec4 next(Cell c) {
    vec2 x = vec2(c.size, 0), y = x.yx, p = c.position;
    return mix(state(p), (state(p - x) + state(p + x) + state(p - y) + state(p + y)) / 4.0, 0.5);
}"""
SHOW = '#include "state.glsl"\nuniform sampler2D cells; {}\nvec4 liquid(Liquid l) {{ return vec4(state_at(cells, l.position).rgb, 1); }}'


def shown(r, liquid, **frame):
    with r.frame(**frame) as f:
        f.effect(liquid)
    return r.read()


def random_cells(state):
    return np.random.default_rng(0).random(state.read().shape, np.float32)


@pytest.mark.parametrize("corner", [(0, 0), (-33.3, 1e5)])
def test_diffusion_equals_numpys(r, write, corner):
    state = r.load_state(write("a.glsl", DIFFUSE), (*corner, 63, 30), cell=3)
    assert state.read().shape == (10, 21, 4) and not state.read().any()
    cells = random_cells(state) * 100 - 50
    state.write(cells)
    state.step(30)
    for _ in range(30):
        padded = np.pad(cells, ((1, 1), (1, 1), (0, 0)), "edge")
        cells = cells / 2 + (padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]) / 8
    assert np.abs(state.read() - cells).max() < 1e-4 and state.steps == 30


def test_a_cell_knows_its_place_and_discarding_keeps_its_value(r, write):
    code = "vec4 next(Cell c) { if (c.steps > 2) discard; return vec4(c.position, c.size, c.steps); }"
    state = r.load_state(write("a.glsl", code), (10, 20, 8, 4), cell=2)
    state.step(4)
    assert state.read()[1, 3].tolist() == [17, 23, 2, 2]
    state.reset()
    assert not state.read().any() and state.steps == 0


def test_ripples_spread_evenly_at_their_speed_and_die_away_to_nothing(r):
    ripples = r.load_state("ripples", (0, 0, 200, 200), cell=2).update(speed=60)
    ripples.disturb((100, 100), radius=8, amount=3)
    ripples.step(60)
    heights = ripples.read()[..., 0]
    for line in heights[50, 50:], heights[50:, 50]:
        assert 2 * line.argmax() == pytest.approx(60, abs=5)
    assert 2 * 2**0.5 * heights.diagonal()[50:].argmax() == pytest.approx(60, abs=5)
    ripples.step(1500)
    assert not ripples.read().any()


def test_ripples_keep_to_their_basin(r):
    basin = np.zeros((40, 40, 4), np.uint8)
    basin[:, :20] = 255
    ripples = r.load_state("ripples", (0, 0, 40, 40)).update(basin=r.load_texture(basin))
    ripples.disturb((12, 20))
    ripples.step(40)
    assert ripples.read()[:, :20].any() and not ripples.read()[:, 20:].any()


def test_dye_is_carried_by_its_current_and_water_shows_it(r):
    dye = r.load_state("dye", (0, 0, 64, 48)).update(current=(30, -12), swirl=0, fade=0)
    dye.disturb((12, 36), radius=8, amount=(1, 0, 0, 1))
    before = dye.read()[..., 3].sum()
    dye.step(60)
    alpha = dye.read()[..., 3]
    assert ((np.indices(alpha.shape) + 0.5) * alpha).sum(axis=(1, 2)) / alpha.sum() == pytest.approx((24, 42), abs=0.5)
    assert alpha.sum() == pytest.approx(before, rel=0.05)
    with r.frame(clear="grey") as f:
        f.mask(r.load_liquid("water").update(dye=dye), (0, 0), size=64)
    assert at(r, 42, 24)[0] > at(r, 10, 24)[0] + 80


@pytest.mark.parametrize("name", ["water", "sea"])
def test_still_ripples_change_nothing_and_others_do(r, name):
    liquid = r.load_liquid(name)
    ripples = r.load_state("ripples", (0, 0, 64, 48))

    def picture():
        with r.frame(clear="grey") as f:
            f.mask(liquid, (-99, -9), size=300)
        return r.read().astype(int)

    plain = picture()
    liquid["waves"] = ripples
    assert np.abs(picture() - plain).max() <= 1
    ripples.disturb((32, 24), amount=4)
    ripples.step(10)
    assert np.abs(picture() - plain).max() > 30


def test_many_disturbances_add_up(r, write):
    state = r.load_state(write("a.glsl", KEEP), (100, 50, 40, 40), cell=2)
    rng = np.random.default_rng(0)
    places, radii, amounts = rng.uniform((90, 40), (150, 100), (50, 2)), rng.uniform(2, 9, 50), rng.normal(size=(50, 4))
    state.disturb(places, radii, amounts)
    state.disturb(np.empty((0, 2)))
    y, x = np.indices((20, 20))[..., None] * 2 + 1
    bumps = (1 - ((x + 100 - places[:, 0]) ** 2 + (y + 50 - places[:, 1]) ** 2) / radii**2).clip(0) ** 2
    assert np.abs(state.read() - bumps @ amounts).max() < 5e-3


def test_cells_stay_in_the_world_when_the_rectangle_slides_or_grows(r, write):
    state = r.load_state(write("a.glsl", KEEP), (0, 0, 32, 24), cell=4)
    cells = random_cells(state)
    state.write(cells)
    liquid = r.load_liquid(write("show.glsl", SHOW.format(""))).update(cells=state)
    camera = rn.Camera((16, 12), angle=90)
    before = shown(r, liquid, camera=camera)
    state.center_on((16 + 8.9, 12 - 4))
    assert state.rect == (8, -4, 32, 24)
    assert (state.read()[1:, :6] == cells[:5, 2:]).all() and not state.read()[0].any()
    assert at(shown(r, liquid, camera=camera), 33, 25) == at(before, 33, 25) != (0, 0, 0, 255)
    state.rect = (0, 0, 64, 64)
    assert state.read().shape == (16, 16, 4) and (state.read()[:5, 2:8] == cells[:5, 2:]).all()


def test_drawing_and_picking_never_step(r, write):
    write("count.glsl", COUNT.replace("1.0", "0.25"))
    liquid = r.load_liquid(write("show.glsl", SHOW.format('// state("count.glsl", cell=2)')))
    liquid.step(2)
    for _ in range(3):
        with r.frame() as f:
            f.mask(liquid.copy(), (0, 0), size=9)
        r.pick((4, 4))
        assert at(r, 4, 4) == (128, 128, 128, 255)
    assert (liquid["cells"].rect, liquid["cells"].cell) == ((0, 0, 64, 48), 2)
    liquid.reset()
    assert not liquid["cells"].read().any()


def test_named_states_are_stepped_once_after_those_they_read_and_released_with_their_owner(r, write):
    reads = '#include "state.glsl"\nuniform sampler2D other; // state("{}")\nvec4 next(Cell c) {{ return state_at(other, c.position) + 1.0; }}'
    write("b.glsl", reads.format("a.glsl"))
    a = r.load_state(write("a.glsl", reads.format("b.glsl")), (5, 5, 8, 8), cell=2)
    a.step(3)
    b = a["other"]
    assert (a.read()[0, 0, 0], b.read()[0, 0, 0], b.rect, b["other"]) == (6, 5, a.rect, a)
    a.release()
    with pytest.raises(rn.ArgumentError, match="released"):
        b.read()


def test_a_save_changes_the_rule_and_keeps_the_cells(write):
    rule = write("count.glsl", COUNT)
    path = write("show.glsl", SHOW.format('// state("count.glsl")'))
    with rn.Renderer((8, 8), reload=True) as r:
        liquid = r.load_liquid(path)
        liquid.step(2)
        state = liquid["cells"]
        rule.write_text("broken")
        wait_for(lambda: r.render([]) or r.reload_errors, "the error")
        rule.write_text(COUNT.replace("1.0", "10.0"))
        path.write_text(path.read_text() + "\nuniform float fresh;")
        wait_for(lambda: r.render([]) or (state["by"] == 10 and "fresh" in liquid), "both saves")
        liquid.step()
        assert liquid["cells"] is state and state.read()[0, 0, 0] == 12


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda r, s: s.write(np.zeros((4, 4, 3))), r"shape \(4, 4, 4\)"),
        (lambda r, s: s.write(np.full((4, 4, 4), np.nan)), "finite"),
        (lambda r, s: s.step(-1), "count"),
        (lambda r, s: s.step(10**9), "count"),
        (lambda r, s: s.disturb([(0, 0), (1, np.nan)]), "positions"),
        (lambda r, s: s.disturb([(0, 0)] * 3, amount=np.ones((2, 4))), "amount"),
        (lambda r, s: setattr(s, "rect", (0, 0, 1e6, 1e6)), "limit"),
        (lambda r, s: r.load_state("ripples", (0, 0, 0, 5)), "width"),
        (lambda r, s: r.load_state("ripple", (0, 0, 5, 5)), "closest is 'ripples'"),
        (lambda r, s: s.update(basin=r.load_image(solid(RED))), "a state or a canvas"),
    ],
)
def test_bad_calls_are_named_and_lose_nothing(r, call, message):
    state = r.load_state("ripples", (0, 0, 4, 4))
    state.write(cells := random_cells(state))
    with pytest.raises(rn.RendererError, match=message):
        call(r, state)
    assert (state.read() == cells).all()


def test_mistakes_in_files_name_their_line(r, write):
    with pytest.raises(rn.ShaderError, match=r"show.glsl:2: its state cannot be loaded.*gone.glsl"):
        r.load_liquid(write("show.glsl", SHOW.format('// state("gone.glsl")')))
    with pytest.raises(rn.ShaderError, match="show.glsl:3: state_at.*'cell'"):
        r.load_liquid(write("show.glsl", SHOW.format("").replace("state_at(cells", "state_at(cell")))
    with pytest.raises(rn.ShaderError, match=r"vec4 next\(Cell c\)"):
        r.load_state(write("empty.glsl", ""), (0, 0, 4, 4))


def test_a_canvas_is_sampled_as_it_is_now(r, write):
    canvas = r.make_canvas((8, 8))
    liquid = r.load_liquid(write("show.glsl", SHOW.format(""))).update(cells=canvas)
    canvas.render([], clear=RED)
    assert at(shown(r, liquid), 1, 1) == RED
    canvas.write(solid(GREEN, 2), (0, 0))
    assert (at(shown(r, liquid), 1, 1), at(r, 1, 5)) == (GREEN, RED)
    with canvas.frame() as f:
        f.effect(liquid)
    assert at(canvas, 1, 1) == GREEN
    canvas.resize((4, 4))
    canvas.render([], clear=BLUE)
    assert at(shown(r, liquid), 1, 1) == BLUE


def test_data_is_not_premultiplied_and_floats_keep_their_range(r, write):
    copy = write(
        "a.glsl", "uniform sampler2D data;\nvec4 next(Cell c) { return texelFetch(data, ivec2(c.position), 0); }"
    )
    state = r.load_state(copy, (0, 0, 3, 2))
    state["data"] = r.load_texture(solid((255, 51, 0, 0), 3, 2), data=True)
    state.step()
    assert state.read()[0, 0] == pytest.approx((1, 0.2, 0, 0))
    values = np.arange(12.0).reshape(2, 3, 2) * -1000.5
    state["data"] = texture = r.load_texture(values, data=True)
    texture.write(np.full((1, 1, 2), 7.0), (2, 1))
    values[1, 2] = 7
    state.step()
    assert (state.read()[..., :2] == values).all()
    with pytest.raises(rn.ArgumentError, match="holds floats"):
        texture.write(solid(RED, 1))
    with pytest.raises(rn.ArgumentError, match="data=True"):
        r.load_texture(values)


def test_mipmaps_follow_writes(r, write):
    code = "uniform sampler2D data;\nvec4 liquid(Liquid l) { return textureLod(data, vec2(0.1), 9.0); }"
    texture = r.load_texture(solid(RED, 8), mipmaps=True)
    liquid = r.load_liquid(write("a.glsl", code)).update(data=texture)
    texture.write(solid(BLUE, 8, 4), (0, 4))
    assert at(shown(r, liquid), 0, 0) == pytest.approx((128, 0, 128, 255), abs=1)


READS = '#include "state.glsl"\nuniform sampler2D other; // state({})\nvec4 next(Cell c) {{ return state_at(other, c.position) + 1.0; }}'


def test_named_states_slide_with_their_owner_and_are_copied_with_it(r, write):
    write("b.glsl", READS.format('"a.glsl"'))
    a = r.load_state(write("a.glsl", READS.format('"b.glsl"')), (0, 0, 8, 8))
    a.center_on((500, 500))
    assert a["other"].rect == a.rect == (496, 496, 8, 8)
    a.step(2)
    twin = a.copy()
    twin.step()
    assert (a.read()[0, 0, 0], a["other"].steps, twin.read()[0, 0, 0]) == (4, 2, 6)
    a.release()
    twin.step()
    assert twin.read()[0, 0, 0] == 8


def test_a_save_that_names_a_missing_state_changes_nothing_and_a_new_cell_counts(write):
    write("count.glsl", COUNT)
    path = write("a.glsl", READS.format('"count.glsl", cell=2'))
    with rn.Renderer((8, 8), reload=True) as r:
        state = r.load_state(path, (0, 0, 8, 8))
        path.write_text(READS.format('"gone.glsl"').replace("1.0", "50.0"))
        wait_for(lambda: r.render([]) or r.reload_errors, "the error")
        state.step()
        assert state.read()[0, 0, 0] == 2
        path.write_text(READS.format('"count.glsl", cell=4.0'))
        wait_for(lambda: r.render([]) or state["other"].cell == 4, "the new cells")
