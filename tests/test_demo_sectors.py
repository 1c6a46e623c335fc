"""The sectors demo: its tour, and what a player can do in it."""

import numpy as np
import pytest
from renderer.demos.sectors import Game
from renderer.demos.sectors.robots import HEALTH, REPAIR_SECONDS
from support import desktop, wait_for

import renderer as rn
from renderer.play import Walker
from renderer.sectors import Pose, z_of
from renderer.testing import Tolerance, moments

EAST, SOUTH = 0, 512
IDLE = "x:0"  # any key ends the tour


@pytest.fixture
def r(make_renderer):
    return make_renderer((320, 180))


def playing(r, x, y, ang):
    """A game with the player there, and only the first robot, which starts at (5100, 1150) and walks west."""
    game = Game(r)
    game.walker = Walker(game.world, Pose(x, y, z_of(512), ang))
    del game.robots[1:]
    return game


def test_the_tour_goes_round_and_breaks_robots(r, golden):
    visited = set()

    class Followed(Game):
        def update(self, dt, input):
            super().update(dt, input)
            visited.add(self.walker.pose.sector)

    game = Followed(r)
    with golden.together():
        for time in moments(game, r, [28, 38, 60], step=1 / 15):
            if time < 60:  # in the hall, and in the foundry
                golden(r, time, tolerance=Tolerance(levels=8, share=0.01, cluster=12))
    assert game.tour.laps == 1 and game.score >= 700
    assert {game.town.street.canal, game.town.hall, game.town.foundry, game.town.lift} <= visited


def test_three_shots_break_a_robot_and_the_rest_pass_through(r):
    game = playing(r, 3000, 1150, EAST)
    robot = game.robots[0]
    seen = [(robot.health, game.score) for _ in moments(game, r, [0.1, 0.3, 0.6, 1.5], keys="f:0.2-1.5")]
    assert seen == [(3, 0), (2, 0), (1, 0), (0, 100)] and len(game.wrecks) == 1


def test_a_tree_stops_a_shot(r):
    def health(robot_x):
        game = playing(r, 3300, 1700, EAST)  # facing the tree at (4700, 1700)
        robot = game.robots[0]
        robot.pose.x, robot.pose.y = robot_x, 1700
        rn.simulate(game, r, seconds=0.2, keys="f:0.1")
        return robot.health

    assert health(4200) == HEALTH - 1 and health(5200) == HEALTH


def test_a_robot_throws_embers_only_at_a_player_in_front_of_it(r):
    def pain(x):
        game = playing(r, x, 1150, EAST)
        rn.simulate(game, r, seconds=1.6, keys=IDLE, step=1 / 30)
        return game.pain

    assert pain(3600) > 0 and pain(6600) == 0


def test_a_robot_is_repaired_only_out_of_sight(r):
    def health(x, y):
        game = playing(r, x, y, EAST)
        game.robots[0].health = 0
        game.robots[0].since_hit = REPAIR_SECONDS
        rn.simulate(game, r, seconds=0.1, keys=IDLE)
        return game.robots[0].health

    assert health(3000, 1150) == 0 and health(17000, 3000) == HEALTH


def test_the_bridge_bears_the_player_and_its_rails_hold(r):
    game = playing(r, 6656, 1500, SOUTH)
    rn.simulate(game, r, seconds=2, keys="w:0-1,a:1.2-2", step=1 / 30)
    eye = game.walker.pose
    assert eye.z == pytest.approx(z_of(512 + 512), rel=0.03) and 6900 < eye.x < 7168


def test_the_screen_on_the_wall_is_live(r):
    game = playing(r, 17400, 5000, SOUTH)
    first, second = (r.read()[:60, 100:220].copy() for _ in moments(game, r, [0.5, 1], keys=IDLE))
    assert not np.array_equal(first, second)


WATCHED = """
import pathlib, renderer as rn
from renderer.demos.sectors import Game
from renderer.sectors import Pose, z_of
from renderer.play import Walker

class Watched(Game):
    def __init__(self, r):
        super().__init__(r)
        self.walker = Walker(self.world, Pose(2600, 1150, z_of(512)))
        self.tour.steer = lambda dt, robots: False

    def update(self, dt, input):
        super().update(dt, input)
        pathlib.Path(f"score-{self.score}").touch()

rn.run(Watched, size=(160, 90), scale=2)
"""


def test_shooting_in_a_real_window(display, tmp_path):
    with desktop(display, "-c", WATCHED, cwd=tmp_path) as window:
        wait_for((tmp_path / "score-0").exists, "the game")
        window.do("mousedown", 1)
        wait_for((tmp_path / "score-100").exists, "a broken robot")
        window.do("mouseup", 1)
        window.quit()
