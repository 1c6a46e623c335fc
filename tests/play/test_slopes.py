"""Bodies on shaped terrain. shapely is the independent judge of what is inside."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from terrain_support import DT, OUTLINES, play, standing, steps, terrain

import renderer as rn
from renderer.play import Platformer, Terrain, Tuning

HILLS = "", "", "         /\\", "    ab#####BA", "####################"


@pytest.mark.parametrize("dt", [1 / 10, 1 / 60, 1 / 240])
@pytest.mark.parametrize(("start", "move"), [(20, 1), (300, -1)])
def test_it_runs_over_hills_at_full_speed_without_leaving_the_ground(dt, start, move):
    world = terrain(*HILLS)
    body = standing(world, (start, 64))
    profile = [0, 64, 96, 144, 160, 176, 208, 320], [64, 64, 48, 48, 32, 48, 64, 64]
    for _ in steps(body, world, 2.1, dt, move=move):
        assert body.ground and not body.landed
        assert body.y == pytest.approx(np.interp(body.x + np.linspace(-5, 5, 2001), *profile).min(), abs=0.01)
    assert abs(body.x - start) > 125 * 2.1 - 7


def test_it_stands_perfectly_still_on_a_slope_and_jumps_from_it():
    world = terrain(*HILLS)
    body = standing(world, (148, 20))
    assert body.position == pytest.approx((148, 39), abs=1e-3)
    place = body.position
    assert play(body, world, 5).position == pytest.approx(place, abs=1e-9)
    assert min(each.y for each in steps(body, world, 1, jump=True)) == pytest.approx(39 - 56, abs=0.5)
    assert body.position == pytest.approx(place, abs=1e-9)


CLIFF = "     q#", "     p#", "    q##", "    p##", "#######"


def test_it_slides_off_what_is_too_steep_and_cannot_walk_up_it():
    world = terrain(*CLIFF)
    body = Platformer((86, 0), (10, 20))
    for _ in steps(body, world, 1):
        assert body.ground is None or body.y == 64
    assert body.ground and body.x <= 59.01
    assert all(each.ground and each.y == 64 for each in steps(body, world, 1, move=1))
    assert body.x == pytest.approx(59, abs=0.01)
    for _ in range(4):
        play(play(body, world, 0.2, move=1, jump=True), world, 0.8, move=1)
    assert body.y == 64


def test_max_slope_says_what_is_too_steep():
    world = terrain(*CLIFF)
    assert play(standing(world, (20, 64), max_slope=65), world, 0.7, move=1).y == pytest.approx(0, abs=1e-3)
    world = terrain(*HILLS)
    assert play(standing(world, (20, 64), max_slope=30), world, 2, move=1).position == pytest.approx(
        (139, 48), abs=0.01
    )


def test_wedged_between_two_steep_sides_it_can_jump_out():
    world = terrain("Qq", "Pp", "##")
    body = standing(world, (14, -10))
    assert not any(each.landed or not each.ground for each in steps(body, world, 0.5))
    assert body.position == pytest.approx((16, 22), abs=0.1)
    assert min(each.y for each in steps(body, world, 0.5, jump=True)) < -20


def test_a_sloped_ceiling_turns_it_aside_and_stops_it_where_there_is_no_room():
    world = terrain("  7#####", "   7####", "    7###", "     7##", "########")
    body = play(standing(world, (20, 64)), world, 1, move=1)
    assert body.ground and body.position == pytest.approx((71, 64), abs=0.01)  # its head is at 44, where x is 76
    assert min(each.y for each in steps(body, world, 0.3, jump=True)) < 45 and body.x < 55

    body = Platformer((30, 28), (10, 20))
    body.vx = 400
    body.update(DT, world, move=1)
    body.update(DT, world, move=1)
    assert body.vx > 300 and body.y > 34


def test_it_walks_through_a_tight_sloping_tunnel():
    world = terrain("######F", "#####F", "####F /###", "     /####", "    /#####", "##########")
    body = Platformer((20, 80), (10, 20))
    assert play(body, world, 1, move=1).y == pytest.approx(32) and body.x > 120


@pytest.mark.parametrize(
    ("step_height", "ledge", "climbs"), [(0, "_", False), (4, "_", True), (4, "=", False), (8, "=", True)]
)
def test_it_steps_up_a_ledge_only_if_tuned_to(step_height, ledge, climbs):
    world = terrain("", "", "   " + ledge * 2, "############")
    body = standing(world, (20, 48), step_height=step_height)
    assert all(each.ground for each in steps(body, world, 1, move=1))
    assert (body.x > 100) == climbs


def test_step_height_works_on_plain_squares_too():
    world = Terrain(np.tri(8, 24, -4, dtype=int)[:, ::-1] | (np.arange(8) == 7)[:, None], 4)
    assert play(standing(world, (20, 28), step_height=4), world, 0.6, move=1).y == 16


def test_a_one_way_ramp_is_walked_up_jumped_through_and_dropped_through():
    world = terrain("", "    r--", "   r", "  r", "##########")
    body = standing(world, (10, 64))
    assert all(each.ground for each in steps(body, world, 0.75, move=1)) and body.y == pytest.approx(16)
    assert play(body, world, 0.6, down=True).y == 64
    assert play(body, world, 0.75, move=-1).position < (30, 0) and body.y == 64
    body.place((56, 64))
    assert play(play(body, world, 0.1), world, 1, jump=True).y == pytest.approx(35, abs=1e-3)


@pytest.mark.parametrize("ramp", "rt")
@pytest.mark.parametrize("velocity", [(0, 360), (3000, 0), (50000, 100)])
def test_nothing_is_too_fast_for_a_line(ramp, velocity):
    world = terrain(*(" " * (7 - row) + ramp + " " * row + "#" for row in range(8)))
    body = Platformer((30, 60), (10, 20))
    body.vx, body.vy = velocity
    for _ in steps(body, world, 0.3, move=1):
        assert body.y <= max(128 - body.x - 5, 0) + 1e-3 or body.x > 123


def test_a_moving_slope_carries_it():
    world = terrain(*HILLS)
    body = standing(world, (148, 20))
    for step in range(60):
        world.position = step * 0.7, math.sin(step / 5) * 20
        body.update(DT, world)
        assert body.ground and np.subtract(body.position, world.position) == pytest.approx((148, 39), abs=1e-3)


def random_hills(rng, sloppiness):
    """Each column's top is a tile of its own, and is within `sloppiness` of meeting its neighbours."""
    heights = 160 + np.concatenate([[0], rng.choice([-16, -8, -4, 0, 4, 8, 16], 24).cumsum()]).clip(-120, 120)
    cells = np.zeros((22, 24), int)
    shapes = {}
    for column in range(24):
        left, right = heights[column : column + 2] + rng.uniform(-sloppiness, sloppiness, 2)
        row = int(max(left, right) // 16)
        cells[row:, column] = 1
        cells[row, column] = column + 2
        shapes[column + 2] = [(0, left - row * 16), (16, right - row * 16), (16, 16), (0, 16)]
    return Terrain(cells, 16, shapes=shapes, position=rng.uniform(-1e4, 1e4, 2))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.9]), st.sampled_from([1, -1]), st.sampled_from([20, 60, 144]))
def test_it_crosses_random_hills_without_catching_on_a_joint(seed, sloppiness, move, rate):
    world = random_hills(np.random.default_rng(seed), sloppiness)
    start = np.add(world.position, (192 - 180 * move, 0))
    body = play(Platformer(start, (10, 20)), world, 1.2)
    for _ in steps(body, world, 2.8, 1 / rate, move=move):
        assert body.ground and body.vx * move > 0
    assert abs(body.x - start[0]) > 340


def solid_area(world, outlines):
    parts = []
    for (row, column), tile in np.ndenumerate(world.cells):
        if tile:
            corners = np.add(outlines.get(tile, [(0, 0), (16, 0), (16, 16), (0, 16)]), (column * 16, row * 16))
            parts.append(shapely.make_valid(shapely.Polygon(corners)))
    return shapely.union_all(parts)


def random_cave(rng):
    outlines = {tile: rng.uniform(-3, 19, (rng.integers(3, 6), 2)) for tile in range(2, 8)}
    cells = np.pad(rng.integers(1, 8, (12, 12)) * (rng.random((12, 12)) < 0.2), 1, constant_values=1)
    cells[5:9, 5:9] = 0
    world = Terrain(cells, 16, shapes=outlines)
    return world, solid_area(world, outlines)


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_no_keys_or_speed_ever_get_it_inside_random_shapes(seed):
    rng = np.random.default_rng(seed)
    world, solid = random_cave(rng)
    body = Platformer((112, 120), (10, 14), tuning=Tuning(step_height=rng.choice([0, 5])))
    boxes = []
    for _ in range(30):
        if rng.random() < 0.3:
            body.vx, body.vy = rng.normal(0, 1500, 2)
        keys = {"move": rng.integers(-1, 2), "jump": rng.random() < 0.4}
        for _ in steps(body, world, 0.2, rng.choice([DT, 0.2]), **keys):
            assert not body.crushed and not world.overlaps(body.rect)
            boxes.append(shapely.box(body.x - 4.99, body.y - 13.99, body.x + 4.99, body.y - 0.01))
    assert not shapely.intersects(solid, boxes).any()
    assert shapely.box(0, 0, 224, 224).covers(shapely.union_all(boxes))


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_overlaps_sweeps_and_rays_agree_with_shapely(seed):
    rng = np.random.default_rng(seed)
    world, solid = random_cave(rng)
    for x, y, end_x, end_y, width, height in rng.uniform((-30,) * 4 + (1, 1), (250,) * 4 + (20, 20), (40, 6)):
        box = shapely.box(x, y, x + width, y + height)
        assert world.overlaps((x, y, width, height)) == solid.intersects(box) or solid.intersection(box).area < 0.02
        if not solid.intersects(box):
            for axis, distance in enumerate([end_x - x, end_y - y]):
                corners = np.array([(x, y), (x + width, y + height)])
                swept = shapely.MultiPoint([*corners, *corners + np.eye(2)[axis] * distance]).envelope
                met = shapely.get_coordinates(solid.intersection(swept))[:, axis]
                room = met - corners[int(distance > 0), axis]
                expected = room[np.abs(room).argmin()] if len(room) else distance
                assert world.sweep(rn.Rect(x, y, width, height), axis, distance) == pytest.approx(expected, abs=0.03)

        crossing = shapely.LineString([(x, y), (end_x, end_y)]).intersection(solid)
        hit = world.ray((x, y), (end_x, end_y))
        assert (hit is None) == crossing.is_empty
        if hit:
            assert hit.distance == pytest.approx(crossing.distance(shapely.Point(x, y)), abs=1e-3)
            assert np.dot(hit.normal, (end_x - x, end_y - y)) < 0


def test_a_ray_says_what_it_met():
    world = terrain("", " /-H", "####", position=(100, 0))
    position, normal, distance, cell = world.ray((100, 24), (1e30, 24))
    assert (*position, *normal, distance) == pytest.approx((124, 24, -(0.5**0.5), -(0.5**0.5), 24)) and cell == (1, 1)
    for x in 140, 156:
        assert world.ray((x, 0), (x, 99)).position == pytest.approx((x, 32))
        assert world.ray((x, 0), (x, 99), through_one_way=False).position == pytest.approx((x, 16))
        assert world.ray((x, 30), (x, 0), through_one_way=False) is None
    assert world.ray((133, 32), (200, 32)) is None  # along the floor
    assert world.ray((105, 32), (105, 0)) is None and world.ray((105, 32), (105, 40)).distance < 1e-6
    assert world.ray((5, 5), (5, 5)) is None
    assert Terrain([[1, 0], [0, 1]], 16).ray((32, 0), (0, 32)).position == pytest.approx((16, 16))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"shapes": "editor"}, "needs tiles from a tileset"),
        ({"shapes": "Alpha"}, "shapes must be.*alpha"),
        ({"shapes": [(0, 0), (1, 1)]}, "shapes must be"),
        ({"shapes": {1: [(0, 0)]}}, r"shapes\[1\] must be a list"),
        ({"shapes": {1: [(0, 0), (1, float("nan")), (2, 2)]}}, r"shapes\[1\]"),
        ({"shapes": {1: 5}}, r"shapes\[1\]"),
        ({"shapes": {0: OUTLINES["/"]}}, "a key of shapes"),
        ({"shapes": {1: [(0, 0), (1e9, 0), (0, 1)]}}, "past the limit of 64 cells"),
        ({"ladders": ["ladder"]}, "give a number in place of 'ladder'"),
        ({"ladders": [1.5]}, "ladders"),
    ],
)
def test_bad_shapes_and_ladders_are_refused_by_name(options, message):
    with pytest.raises(rn.ArgumentError, match=message):
        Terrain([[1]], 16, **options)


@pytest.mark.parametrize(("step_height", "high", "lean"), [(0, 1, 0.6), (8, 6, 3), (8, 8, 0.1)])
def test_it_walks_up_and_down_a_ledge_whose_face_leans(step_height, high, lean):
    ledge = [(0, 16), (lean, 16 - high), (16 - lean, 16 - high), (16, 16)]
    world = Terrain([[0, 0, 2, 0, 0, 0, 0], [1] * 7], 16, shapes={2: ledge})
    for x in np.linspace(10, 12, 7):
        body = standing(world, (x, 16), step_height=step_height)
        assert all(body.ground and body.vx > 0 for _ in steps(body, world, 0.5, move=1))
        assert body.x > 60 and body.y == pytest.approx(16)


@pytest.mark.parametrize("higher", [0, 0.4, 1.9])
def test_it_takes_a_one_way_ramp_that_starts_a_little_above_the_floor(higher):
    shapes = {2: [(0, 16 - higher), (16, -higher)], 3: [(0, 16), (16, 16)]}
    world = Terrain([[0, 0, 0, 2], [3, 3, 2, 0]], 16, shapes=shapes, one_way=[2, 3])
    for x in np.linspace(10, 12, 7):
        body = standing(world, (x, 32))
        assert all(body.ground for _ in steps(body, world, 0.35, move=1))
        assert body.y < 16


def test_the_leaning_side_of_a_one_way_block_is_no_wall():
    world = Terrain([[0, 0, 2, 0, 0], [1] * 5], 16, one_way=[2], shapes={2: [(0.5, 0), (15, 0), (16, 16), (0, 16)]})
    body = play(standing(world, (10, 16)), world, 0.5, move=1)
    assert body.x > 60 and body.y == pytest.approx(16)


@pytest.mark.parametrize("query", ["overlaps", "sweep", "ray"])
def test_a_large_tile_that_is_put_in_later_is_felt_from_afar(query):
    cells = np.zeros((6, 12), int)
    world = Terrain(cells, 16, shapes={2: [(0, -32), (64, -32), (64, 16), (0, 16)]})
    cells[4, 3] = 2
    if query == "overlaps":
        assert world.overlaps((95, 50, 4, 4))
    elif query == "sweep":
        assert world.sweep(rn.Rect(120, 40, 4, 4), 0, -10) == pytest.approx(-8)
    else:
        assert world.ray((120, 40), (110, 40)).position == pytest.approx((112, 40))


@pytest.mark.parametrize(("axis", "distance"), [("x", 1), (2, 1), (0, math.nan)])
def test_a_bad_sweep_is_refused(axis, distance):
    with pytest.raises(rn.ArgumentError, match=r"axis|distance"):
        terrain("#").sweep(rn.Rect(0, 0, 1, 1), axis, distance)


def test_a_body_that_is_crushed_has_not_jumped_again():
    world = terrain("", "", "", "###")
    body = standing(world, (24, 48))
    body.update(DT, world, jump=True)
    assert body.jumped
    world.cells[:] = 1
    body.update(DT, world, jump=True)
    assert body.crushed and not body.jumped
