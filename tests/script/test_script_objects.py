"""Reading and changing a scene's objects from Python."""

import numpy as np
import pytest
from script_support import HERO
from support import at

import renderer as rn


def test_python_sets_an_objects_properties(scene, r):
    made = scene("load red.png\nload 3dcube.raw as c\ncamera 32 24")
    red = made["red.png"]
    cube = made["c"]
    red.position = (20, 20)
    red.angle = 90
    red.scale = (3, 1)
    red.tint = "gray"
    red.depth = 5
    red.position = np.add(red.position, (0, 2))
    cube.position = (0, 1, 2)
    cube.angle = 30
    cube.scale = 0.5
    rn.simulate(made, r, seconds=0.1)
    pixels = r.read()
    x, y, z = made.camera3d.position
    text = f"""
        load red.png
        load 3dcube.raw as c
        camera 32 24
        place red.png 20 22
        turn red.png 90
        scale red.png 3 1
        tint red.png gray
        depth red.png 5
        place c 0 1 2
        turn c 30
        scale c 0.5
        camera {x} {y} {z} lookAt 0 0 0
    """
    scene(text)
    assert np.array_equal(pixels, r.read())
    assert at(r, 20, 12) == (128, 0, 0, 255)
    for name, wrong in ("position", (1, 2, 3)), ("angle", (1, 2)), ("scale", "big"), ("tint", "rde"), ("state", "run"):
        with pytest.raises(rn.ArgumentError, match=name):
            setattr(red, name, wrong)


def test_python_lists_objects_and_is_refused_what_they_lack(scene):
    made = scene("load room.tmx as room\npool water 0 0 9 9\nlight 0 0 9")
    assert list(made) == ["room", "water", "light", "ambient"]
    assert "water" in made
    assert "hero" not in made
    for name, what, value in ("room", "angle", 5), ("water", "tint", "red"), ("ambient", "position", (1, 1)):
        with pytest.raises(rn.ArgumentError, match=f"has no {what}"):
            setattr(made[name], what, value)


def test_a_hero_scaled_in_play_grows_from_its_feet(scene, r):
    made = scene(HERO, seconds=0.1)
    made["hero"].scale = 2
    rn.simulate(made, r, seconds=1.5, keys="right:0-2")
    assert made["hero"].position == pytest.approx((56 - 4.8, 16))


def test_a_model_turned_from_python_walks_that_way_with_the_camera_behind(scene, r):
    text = """
        engineMode fps
        load 3dcube.raw as c
        bindInput c
        speed c 2
        camera 0 -8 3 lookAt 0 5 1 follow c
    """
    made = scene(text)
    made["c"].angle = 90
    rn.simulate(made, r, seconds=1, keys="w:0-1")
    assert made["c"].position == pytest.approx((2, 0, 0), abs=1e-6)
    assert (*made.camera3d.position, *made.camera3d.target) == pytest.approx((-6, 0, 3, 7, 0, 1), abs=1e-6)


def test_moving_an_object_moves_its_path(scene):
    text = """
        load red.png as a
        bindPath a 0 0 40 0 speed 10
        copy a as b
        place b 0 30
    """
    made = scene(text, seconds=1)
    assert (*made["a"].position, *made["b"].position) == pytest.approx((10, 0, 10, 30))
