"""Bodies on ladders."""

import numpy as np
import pytest
from terrain_support import DT, play, standing, steps, terrain

from renderer.play import Platformer, Terrain

SHAFT = "", "", "##H###", "  H", "  H", "  H", "######"


def test_it_climbs_a_ladder_stands_on_top_and_climbs_down():
    world = terrain(*SHAFT)
    body = standing(world, (34, 96))
    assert not play(body, world, 0.2, down=True).climbing and body.x == 34
    assert play(body, world, 0.4, up=True).climbing and body.position == pytest.approx((40, 96 - 28))
    assert play(body, world, 1).climbing and body.y == pytest.approx(68) and not body.ground
    assert play(body, world, 1, up=True).y == pytest.approx(32) and body.ground and not body.climbing
    assert play(body, world, 1).y == pytest.approx(32)
    body.place((33, 32))  # it is partly on the ledge, and must be drawn into the shaft
    assert play(play(body, world, 0.1), world, 0.5, down=True).climbing and 55 < body.y < 68
    assert play(body, world, 1, down=True).y == 96 and body.ground and not body.climbing


def test_a_ladder_is_no_obstacle_and_its_top_is_a_floor():
    world = terrain(*SHAFT)
    for y in 32, 96:
        body = standing(world, (8, y))
        assert all(each.y == y and each.ground for each in steps(body, world, 0.6, move=1)) and body.x > 70
    assert play(Platformer((40, 60), (10, 20)), world, 1).y == 96


def test_it_jumps_off_a_ladder_steps_off_it_and_catches_it_in_a_fall():
    world = terrain(*["  H"] * 12, "########")
    body = play(standing(world, (40, 192)), world, 0.5, up=True)
    held_at = body.y
    assert play(body, world, DT, up=True, jump=True).jumped
    assert not any(each.climbing for each in steps(body, world, 0.3, up=True, jump=True))
    assert play(body, world, 0.2, up=True).climbing and body.y < held_at - 50
    assert not play(body, world, 0.2, move=1).climbing and play(body, world, 1).y == 192


def test_a_ladder_passes_one_way_floors_of_another_terrain_and_ends_on_one():
    world = [terrain("", "-----", "", "-----", "", "-----"), terrain("", *["  H"] * 4)]
    body = standing(world, (40, 16))
    assert play(body, world, 2, down=True).y == pytest.approx(80) and body.ground
    assert play(play(body, world, DT), world, 0.2, down=True).y > 85


@pytest.mark.parametrize(("short_of_top", "ends_at"), [(1, 96), (3.5, 96), (12, 240)])
def test_it_steps_onto_a_one_way_floor_from_just_under_a_ladders_top(short_of_top, ends_at):
    cells = np.zeros((17, 30), int)
    cells[15:], cells[6:15, 12], cells[6, 13:20] = 1, 3, 4
    ground = Terrain(cells, 16, ladders=[3], one_way=[4])
    hero = Platformer((200, 240), (10, 20))
    while hero.y > 96 + short_of_top:
        hero.update(1 / 60, ground, up=True)
    assert hero.climbing
    for step in range(90):
        hero.update(1 / 60, ground, move=step < 30)
    assert hero.y == pytest.approx(ends_at)


def test_a_moving_ladder_carries_it():
    world = terrain(*SHAFT)
    body = play(standing(world, (40, 96)), world, 0.2, up=True)
    world.position = 30, -7
    assert play(body, world, 0.1).climbing and body.position == pytest.approx((70, 75))


def test_a_stick_that_is_not_pushed_exactly_up_still_climbs_a_shaft():
    world = terrain("", "", "##H##", "  H", "  H", "#####")
    body = standing(world, (35, 80))
    assert min(body.y for _ in steps(body, world, 1, up=True, move=-0.2)) == pytest.approx(32)
