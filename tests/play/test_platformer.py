import numpy as np
import pytest

import renderer as rn
from renderer.play import Platformer, Terrain, Tuning

DT = 1 / 60


def terrain(*rows, position=(0, 0)):
    """Terrain from rows of text, in which # is solid and - is one-way."""
    return Terrain([[" #-".index(cell) for cell in row] for row in rows], 16, one_way=[2], position=position)


FLOOR = terrain("#" * 20, position=(0, 160))


def play(body, world, seconds, dt=DT, **keys):
    """Returns the highest that its feet got."""
    heights = []
    for _ in range(round(seconds / dt)):
        body.update(dt, world, **keys)
        heights.append(body.y)
    return min(heights)


def standing(world=FLOOR, position=(40, 160)):
    body = Platformer(position, (10, 20))
    play(body, world, 0.1)
    assert body.ground
    return body


@pytest.mark.parametrize("dt", [1 / 30, 1 / 60, 1 / 240])
def test_a_held_jump_reaches_its_height_at_any_step(dt):
    assert 160 - play(standing(), FLOOR, 1, dt, jump=True) == pytest.approx(56, abs=0.5)


def test_a_tap_jumps_lower_and_holding_does_not_jump_again():
    body = standing()
    play(body, FLOOR, 0.05, jump=True)
    assert 15 < 160 - play(body, FLOOR, 1) < 32
    play(body, FLOOR, 1, jump=True)
    assert play(body, FLOOR, 1, jump=True) == 160


@pytest.mark.parametrize(("late", "jumps"), [(0.08, True), (0.15, False)])
def test_coyote_time(late, jumps):
    body = standing(position=(315, 160))
    while body.ground:
        body.update(DT, FLOOR, move=1)
    play(body, FLOOR, late, move=1)
    body.update(DT, FLOOR, jump=True)
    assert body.jumped == jumps


@pytest.mark.parametrize(("height", "jumps"), [(4, True), (40, False)])
def test_the_jump_buffer(height, jumps):
    body = Platformer((40, 160 - height), (10, 20))
    assert (play(body, FLOOR, 0.8, jump=True) < 110) == jumps


def test_one_way_platforms_let_it_up_and_down_through():
    world = [FLOOR, terrain("----", position=(0, 128))]
    body = standing(world)
    play(body, world, 1, jump=True)
    assert body.y == 128
    play(body, world, 0.6, down=True)
    assert body.y == 160


def test_walls_stop_it_at_any_speed_and_corners_are_rounded():
    world = [FLOOR, terrain("#", "#", position=(200, 128)), terrain("#", position=(43, 112))]
    body = standing(world)
    assert play(body, world, 1, jump=True) < 110
    assert body.x == 38
    body.tuning = Tuning(run_speed=1e5)
    play(body, world, 0.5, move=1)
    assert (body.x, body.vx) == (195, 0)


@pytest.mark.parametrize("kind", ["---", "###"])
@pytest.mark.parametrize("velocity", [(1.3, 0), (0, -3.1), (-0.7, 9)])
def test_riding(kind, velocity):
    lift = terrain(kind, position=(20, 160))
    body = standing(lift)
    for _ in range(40):
        lift.position = np.add(lift.position, velocity)
        body.update(DT, lift)
        assert body.ground is lift
        assert body.position == pytest.approx(lift.position + (20, 0))


def test_moving_terrain_pushes_and_scoops_up():
    wall = terrain("#", position=(0, 144))
    lift = terrain("----", position=(40, 170))
    body = standing([FLOOR, wall, lift])
    for step in range(1, 31):
        wall.position = step, 144
        body.update(DT, [FLOOR, wall, lift])
    assert body.x == pytest.approx(51)
    for step in range(1, 11):
        lift.position = 40, 170 - 4 * step
        body.update(DT, [FLOOR, wall, lift])
    assert body.y == pytest.approx(130)
    assert body.ground is lift


def test_swimming_floats_dives_and_leaps_out():
    water = [rn.Rect(0, 60, 320, 100)]
    body = Platformer((40, 20), (10, 20))
    play(body, FLOOR, 5, water=water)
    assert body.swimming
    assert body.y == pytest.approx(72.5, abs=0.5)
    play(body, FLOOR, 2, water=water, down=True)
    assert body.y == 160
    play(body, FLOOR, 2, water=water, up=True)
    assert play(body, FLOOR, 1, water=water, jump=True) < 30


@pytest.mark.parametrize("sunk", [0.01, 0.33, 7])
def test_a_start_a_little_inside_the_ground_ends_on_it(sunk):
    assert standing(position=(40, 160 + sunk)).y == pytest.approx(160)


def test_a_lift_under_a_ceiling_crushes():
    roof = terrain("######", position=(0, 100))
    lift = terrain("######", position=(0, 160))
    body = standing([roof, lift])
    for step in range(30):
        lift.position = 0, 160 - step
        body.update(DT, [roof, lift])
    assert body.crushed


def test_terrain_follows_its_tilemap(r):
    tilemap = rn.Tilemap(r.load_tileset(np.full((16, 16, 4), 255, np.uint8), 16), [[1] * 9])
    ground = Terrain.from_tilemap(tilemap, position=(0, 160))
    body = standing(ground)
    tilemap.cells = [[0]]
    body.update(DT, ground)
    assert body.ground is None
    with pytest.raises(rn.ArgumentError, match="Terrain.from_tilemap"):
        body.update(DT, tilemap)


def test_a_mistyped_keyword_of_a_tuning_is_a_type_error_with_a_hint():
    with pytest.raises(TypeError, match=r"Tuning\(\) 'jump_hight'; the closest is 'jump_height'") as caught:
        Tuning(jump_hight=40)
    assert isinstance(caught.value, rn.ArgumentError)
