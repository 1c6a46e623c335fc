"""What moves in a script: bodies, paths and animations."""

import shutil

import numpy as np
import pytest
from script_support import HERO, ROOM
from support import GREEN, RED, at

import renderer as rn
from renderer.play import Route


def test_a_platformer_runs_jumps_and_animates(scene, r):
    text = """
        engineMode platformer
        load room.tmx
        load red.png as hero
        place hero at start
        bindInput hero
        bindKey hero z jump
        bindKey hero space none
        bindAnim hero frames green.png on running
        camera 32 24
    """
    assert scene(text, seconds=0.2, keys="space:0-1")["hero"].position == pytest.approx((12, 20))
    assert at(r, 12, 18) == RED
    assert scene(text, seconds=0.1, keys="z:0-1")["hero"].state == "jumping"
    assert at(r, int(scene(text, seconds=0.2, keys="d:0-1")["hero"].position[0]), 18) == GREEN
    assert scene(text, seconds=2, keys="d:0-2")["hero"].position[0] == pytest.approx(56 - 2.4)


def test_topdown_slides_along_walls(scene):
    text = """
        engineMode topdown
        load room.tmx
        load red.png as hero
        place hero 10 10
        bindInput hero
        speed hero 50
    """
    made = scene(text, seconds=2, keys="s:0-2,d:0-2")
    assert made["hero"].position == pytest.approx((53.6, 20))


@pytest.mark.parametrize(("repeat", "x"), [("once", 34), ("loop", 24), ("pingpong", 24), ("once smooth", 34)])
def test_a_path_along_a_polyline(scene, repeat, x):
    text = f"""
        load room.tmx
        load red.png
        bindPath red.png rail speed 20 {repeat}
        light 1 2 9
        attach light red.png
    """
    made = scene(text, seconds=2)
    assert made["red.png"].position == pytest.approx((x, 4))
    assert made["light"].drawn_position == pytest.approx((x + 1, 6))


def test_the_camera_takes_paths_and_keys(scene):
    on_a_path = scene("load 3dcube.raw\nbindPath camera 0 -9 0  8 -9 0 speed 4", seconds=1)
    assert on_a_path.camera3d.position == pytest.approx((4, -9, 0))
    orbiting = scene("load 3dcube.raw\ncamera 0 -9 0", seconds=0.75, keys="right:0-1")
    assert orbiting.camera3d.position == pytest.approx((9, 0, 0), abs=1e-6)
    text = """
        engineMode fps
        load 3dcube.raw
        camera 0 -9 0
        speed camera 2
    """
    walking = scene(text, seconds=1, keys="w:0-1")
    assert walking.camera3d.position == pytest.approx((0, -7, 0))


def test_spin_bob_and_model_frames(scene, r, write):
    made = scene("load 3dcube.raw as c\nbindAnim c spin 40 on space\nbindAnim c bob 3 4", seconds=1, keys="space:0-0.5")
    assert made["c"].drawn_angle == pytest.approx((0, 0, 20))
    assert made["c"].drawn_position == pytest.approx((0, 0, 3))
    write("one.raw", "0 0 0 1 0 0 0 0 1")
    for seconds, faces in (0.2, 6), (0.7, 1), (1.2, 6):
        scene("load 3dcube.raw as c\nload one.raw\nbindAnim c frames c one.raw fps 2", seconds=seconds)
        assert r.stats.faces_drawn == faces


def test_a_smooth_route_passes_its_points_at_a_steady_speed():
    points = [(0, 0), (100, 0), (110, 30), (0, 80)]
    route = Route(points, smooth=True)
    places = route.at(np.linspace(0, route.length, 2001))
    steps = np.diff(places, axis=0)
    assert np.linalg.norm(steps, axis=1) == pytest.approx(route.length / 2000, rel=0.01)
    assert max(np.linalg.norm(places - point, axis=1).min() for point in points) < 0.1
    assert np.abs(np.diff(np.unwrap(np.arctan2(*steps.T)))).max() < 0.3  # the corners are over 1.2


def test_pools_hold_a_swimmer_where_they_show(scene):
    moved = HERO + "pool water 900 0 56 24\nplace water 0 0\n"
    assert scene(moved, seconds=0.1)["hero"].state == "swimming"
    assert scene(moved + "hide water", seconds=0.1)["hero"].state == "idle"


def test_solid_takes_the_layer_of_every_level(scene):
    made = scene(HERO + "copy room.tmx as two\nplace two 64 0\nsolid Solid", seconds=0.5)
    assert made["hero"].position == pytest.approx((12, 20))


def test_passable_classes_do_not_stop_bodies(scene, write):
    write("weeds.tmx", ROOM.replace("</tileset>", '<tile id="0" type="weed"/></tileset>'))
    text = "load weeds.tmx\nload red.png as hero\nplace hero 10 10\nbindInput hero\nspeed hero 50\npassable "
    assert scene(text + "weed", seconds=2, keys="d:0-2")["hero"].position[0] == pytest.approx(110)
    with pytest.raises(rn.ScriptError, match="a.scene:6: .*'wed'"):
        scene(text + "wed")


def test_walking_goes_on_after_a_path_has_left_the_map(scene, r, tmp_path):
    shutil.copytree(rn.ASSETS / "cloister", tmp_path / "cloister")
    lines = "engineMode fps", "load cloister/cloister.map art cloister", "bindInput camera"
    path = "bindPath camera 0 0 0  90000 0 0 speed 90000 once"
    scene("\n".join([*lines, path]), seconds=2, keys="w:1.5-2")
    assert r.read()[..., :3].std() > 5
