"""`World.move`, for actors and shots."""

import math

import numpy as np
import pytest
import shapely
from shot_support import random_poses, two_storeys
from support import CORPUS, needs_corpus
from world_support import box, hall_and_alcove

import renderer as rn
from renderer.sectors import Builder, Pose, World, z_of

ACTOR = {"radius": 100, "height": 500, "step_height": 250}


def place(pose):
    return pytest.approx((pose.x, pose.y, -pose.z / 16), abs=0.01)


def test_it_slides_along_a_wall_and_stops_in_a_corner():
    world = hall_and_alcove().build((0, 0))
    pose = Pose(0, 1000, 0)
    assert world.move(pose, (300, 0), **ACTOR) is None
    hit = world.move(pose, (1400, 700), **ACTOR)
    assert place(pose) == (1000, 1700, 0) and hit.position == pytest.approx((1100, 1350, 0))
    assert world.walls[["x", "y"]][hit.wall].tolist() == (1100, 500)
    world.move(pose, (60_000, 60_000), **ACTOR)
    assert place(pose) == (1000, 2900, 0)


@pytest.mark.parametrize(
    ("body", "end"), [({}, (2000, 0, 200)), ({"step_height": 198}, (1000, 0, 0)), ({"height": 601}, (1000, 0, 0))]
)
def test_it_takes_a_step_if_it_fits(body, end):
    pose = Pose(0, 0, 0)
    hall_and_alcove().build((0, 0)).move(pose, (2000, 0), **ACTOR | body)
    assert end == place(pose) and pose.sector == (end[2] > 0)


def test_it_climbs_stairs_narrower_than_itself_and_falls_back_down():
    b = Builder()
    for step, (left, right) in enumerate([(0, 1000), (1000, 1060), (1060, 1120), (1120, 3000)]):
        b.room(box(left, 0, right, 1000), floor=step * 200, ceiling=3000)
    world = b.build((500, 500))
    pose = Pose(500, 500, 0)
    for _ in range(30):
        world.move(pose, (40, 0), **ACTOR)
    assert pose.x > 1500 and pose.z == z_of(600)
    assert world.move(pose, (-1000, 0), **ACTOR) is None and pose.z == z_of(600)
    assert world.move(pose, (0, 0, z_of(-900)), **ACTOR).kind == "floor" and pose.z == 0
    assert world.move(pose, (0, 0, z_of(9000)), **ACTOR).kind == "ceiling" and pose.z == z_of(2500)


def test_it_goes_up_a_ramp_to_the_upper_storey_and_stops_where_headroom_ends():
    world = two_storeys()
    pose = Pose(3000, 700, 0)
    for by in (5000, 0), (0, 2300), (-2000, 0):
        assert world.move(pose, by, **ACTOR) is None
    assert place(pose) == (6000, 3000, 1500) and pose.sector == 3
    pose = Pose(6000, 2500, z_of(-200))
    assert world.move(pose, (500, 1200), **ACTOR | {"height": 1200}).kind == "ceiling"
    assert place(pose) == (6500, 3000.24, -200) and pose.sector == 4


def test_sprites_block_it_but_for_its_own():
    b = Builder()
    b.room(box(-500, -3000, 9000, 3000), ceiling=3000)
    own = b.sprite(0, (0, 0), solid=True)
    post = b.sprite(0, (1000, 0), solid=True)
    platform = b.sprite(0, (3000, 0), form="floor", height=200, solid=True)
    fence = b.sprite(0, (6000, 0), form="wall", solid=True)
    world = b.build((0, 0))
    pose = Pose(-300, 0, 0)
    assert world.move(pose, (2000, 0), ignore=own, **ACTOR).sprite == post and place(pose) == (1000 - 228, 0, 0)
    pose = Pose(2000, 0, 0)
    assert world.move(pose, (1000, 0, 800), **ACTOR) and place(pose) == (3000, 0, 200)
    assert world.move(pose, (0, 0, 800), **ACTOR).sprite == platform
    assert world.move(pose, (5000, 100), **ACTOR).sprite == fence and place(pose) == (5900, 100, 200)
    assert world.move(Pose(5000, 0, z_of(1100)), (2000, 0), **ACTOR) is None
    assert world.move(Pose(3000, 0, z_of(900)), (10, 0, z_of(-5000)), shot=True).sprite == platform
    assert world.move(Pose(300, 50, z_of(300)), (5000, 0), shot=True, radius=8).sprite == post


def test_a_thin_shot_ends_where_hitscan_says():
    world = two_storeys()
    kinds = set()
    for pose in random_poses(world, np.random.default_rng(1), 100):
        expected = world.hitscan(pose)
        by = np.array([pose.forward.real, pose.forward.imag, (100 - pose.horiz) / 8]) * 20_000
        hit = world.move(pose, by, radius=1, shot=True)
        assert hit[1:] == expected[1:] and math.dist(hit.position[:2], expected.position[:2]) < 20
        kinds.add(hit.kind)
    assert kinds == {"wall", "floor", "ceiling"}


def wander(world, starts, moves):
    """Each actor must stay in its sector, and come no nearer to that sector's solid walls than its radius."""
    rng = np.random.default_rng(0)
    corners = np.column_stack([world.walls["x"], world.walls["y"]])
    lines = shapely.linestrings(np.stack([corners, corners[world.walls["point2"]]], axis=1))
    solid = world.walls["nextsector"] < 0

    def clearance(pose):
        own = world.walls_of(pose.sector)
        return shapely.distance(lines[own][solid[own]], shapely.Point(pose.x, pose.y)).min(initial=100)

    crossed = 0
    for pose in random_poses(world, rng, starts):
        if shapely.distance(lines[solid], shapely.Point(pose.x, pose.y)).min() > 100:
            for _ in range(moves):
                sector = pose.sector
                world.move(pose, (*rng.normal(0, 700, 2), 2000), **ACTOR)
                assert world.inside(pose.x, pose.y, pose.sector) and clearance(pose) > 99.99, pose
                crossed += pose.sector != sector
    assert crossed > starts // 2


def test_wandering_actors_keep_clear_of_walls():
    wander(two_storeys(), 20, 25)


@needs_corpus
def test_the_same_in_a_real_map():
    wander(World.load(CORPUS.parent / "build/data/kenbuild/nukeland.map"), 40, 15)


def test_a_bad_move_leaves_the_pose_as_it_was():
    world = two_storeys()
    pose = Pose(500, 500, 0)
    for by, options in [
        (5, {}),
        ((1,), {}),
        ("ab", {}),
        ((1e9, 0), {}),
        ((0, 0, math.nan), {}),
        ((1, 1), {"radius": 0}),
    ]:
        with pytest.raises(rn.ArgumentError, match="by|radius"):
            world.move(pose, by, **options)
    assert pose == Pose(500, 500, 0)
    with pytest.raises(rn.ArgumentError, match="outside every sector"):
        world.move(Pose(-9, -9, 0), (1, 1))
