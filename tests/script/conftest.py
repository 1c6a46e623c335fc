"""The fixture that plays a script."""

import shutil

import pytest
from script_support import CUBES, ROOM
from support import GREEN, RED, save, solid

import renderer as rn


@pytest.fixture
def scene(r, write, tmp_path):
    """Loads a script beside a few small assets, plays it for `seconds` with `keys`, and returns the scene."""
    shutil.copy(CUBES[0], tmp_path / "3dcube.raw")
    save(solid(RED, 8), tmp_path / "red.png")
    save(solid(GREEN, 8), tmp_path / "green.png")
    write("room.tmx", ROOM)

    def play(text, seconds=0, keys=""):
        made = rn.Scene(r, write("a.scene", text))
        rn.simulate(made, r, seconds=seconds, keys=keys)
        return made

    return play
