import numpy as np
import pytest
from world_support import box, hall_and_alcove

from renderer.play import Walker
from renderer.sectors import Builder, Pose, z_of


def walk(walker, seconds, **keys):
    for _ in range(round(seconds * 60)):
        walker.update(1 / 60, **keys)
    return walker.pose


def test_walking():
    world = hall_and_alcove().build((0, -2000), angle=30)
    pose = walk(Walker(world), 0.8, forward=1)
    assert pose.x == pytest.approx(1100 - 164)
    assert pose.y > -1300  # it slid along the wall
    walker = Walker(world, Pose(0, 0, z_of(512)))
    world.set_heights(1, ceiling_z=z_of(600))
    assert walk(walker, 1, forward=1).sector == 0
    assert walk(walker, 1, forward=1, crouch=True).sector == 1
    assert walker.pose.z == pytest.approx(z_of(200 + 256), abs=20)
    world.set_heights(1, floor_z=z_of(500), ceiling_z=z_of(2000))
    world.set_heights(0, ceiling_z=z_of(2000))
    assert walk(walker, 2, forward=-1).z == pytest.approx(z_of(512), abs=20)
    assert walk(walker, 2, forward=1).sector == 0
    assert walk(walker, 1, forward=1, jump=True).sector == 1


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("half", [0, 1024])
@pytest.mark.parametrize("dressing", [{"masked": 1}, {"solid": True}])
def test_a_barred_stretch_of_a_portal_stops_the_walker(side, half, dressing):
    builder = Builder()
    builder.room(box(0, 0, 2048, 2048))
    builder.room(box(2048, 0, 4096, 2048))
    builder.wall(side, (2048, half), (2048, half + 1024), **dressing)
    assert walk(Walker(builder.build((1000, 1300 if half else 748))), 3, forward=1).x == pytest.approx(2048 - 164)


def test_the_walker_stops_where_a_slope_leaves_no_headroom():
    builder = Builder()
    builder.room([(0, 0), (0, 2048), (4096, 2048), (4096, 0)], ceiling_slope=-0.25)
    assert walk(Walker(builder.build((200, 1000))), 3, forward=1).x == pytest.approx((1024 - 512 - 64) * 4, abs=40)


def test_the_walker_is_found_again_when_it_or_a_wall_is_moved():
    world = hall_and_alcove().build((900, 2000))
    walker = Walker(world)
    for wall in np.flatnonzero((world.walls["x"] == 1100) & (world.walls["y"] > 0)):
        world.move_point(wall, (600, world.walls["y"][wall]))
    assert walk(walker, 0.5, forward=1).x == pytest.approx(600 - 164)
    walker.pose.x = 2000
    walker.pose.y = 0
    pose = walk(walker, 3, forward=1)
    assert pose.sector == 1
    assert round(pose.x) == 3300 - 164


@pytest.mark.parametrize("parts", [[(0, 4096)], [(0, 1200), (1200, 4096)]])
def test_the_walker_slides_along_the_line_where_headroom_runs_out(parts):
    builder = Builder()
    for top, bottom in parts:
        builder.room([(0, top), (0, bottom), (4096, bottom), (4096, top)], ceiling_slope=-0.25)
    walker = Walker(builder.build((1600, 300), angle=30))
    pose = walk(walker, 1, forward=1)
    assert (pose.x, pose.y) == pytest.approx((1792, 300 + 1100), abs=15)
    pose = walk(walker, 5, forward=1)
    assert (pose.x, pose.y) == pytest.approx((1792, 4096 - 164), abs=5)


def with_platform(height, *, ceiling=3000, solid=True, angle=0):
    """A walker that faces a floor sprite, which is 1024 units square around (1500, 0)."""
    builder = Builder()
    builder.room(box(-500, -3000, 9000, 3000), ceiling=ceiling)
    builder.sprite(0, (1500, 0), form="floor", height=height, solid=solid, angle=angle)
    return Walker(builder.build((0, 0)))


def test_the_walker_steps_onto_a_floor_sprite_and_off_it():
    for solid, height in (True, 200), (False, 0):
        walker = with_platform(200, solid=solid)
        walk(walker, 0.6, forward=1)
        assert walk(walker, 1).z == pytest.approx(z_of(height + 512), abs=5)
        assert walker.on_ground
        assert walk(walker, 2, forward=1).z == pytest.approx(z_of(512), abs=5)


def test_a_floor_sprite_bars_the_way_at_its_edge():
    assert walk(with_platform(400), 2, forward=1).x == pytest.approx(1500 - 512 - 164)
    assert walk(with_platform(200, ceiling=700), 2, forward=1).x == pytest.approx(1500 - 512 - 164)
    turned = walk(with_platform(400, angle=30), 4, forward=1)
    assert turned.x > 2500
    assert abs(turned.y) > 512  # it slid round


def test_the_walker_ducks_under_a_floor_sprite_and_lands_on_one():
    walker = with_platform(400)
    assert 1100 < walk(walker, 1.2, forward=1, crouch=True).x < 1900
    assert max(-walk(walker, 1 / 60, jump=True).z for _ in range(60)) <= -z_of(400 - 64)
    walker = Walker(walker.world, Pose(1500, 0, z_of(2900)))
    assert walk(walker, 2).z == pytest.approx(z_of(400 + 512), abs=5)


def test_posts_and_wall_sprites_block():
    for options, gap in ({}, 128), ({"form": "wall"}, 0):
        builder = Builder()
        builder.room(box(-500, -3000, 9000, 3000))
        builder.sprite(0, (1500, 0), solid=True, **options)
        assert walk(Walker(builder.build((0, 0))), 2, forward=1).x == pytest.approx(1500 - gap - 164)
