"""Maps with bad links are mended, or drawn without the sectors that cannot be."""

import struct
import warnings

import numpy as np
import pytest
from support import CORPUS, needs_corpus
from world_support import box, draw

from renderer.formats.build.maps import MapData, write_map
from renderer.play import Walker
from renderer.sectors import Builder, World


def three_rooms():
    """The first has a pillar. Its walls are 0 to 7, and wall 1 leads to the second."""
    b = Builder()
    b.room(box(0, 0, 2000, 2000), holes=[box(900, 200, 1100, 400)])
    b.room(box(2000, 0, 4000, 2000), floor=100)
    b.room(box(4000, 0, 6000, 2000))
    b.sprite(0, (3000, 500))
    return b.build((500, 1000))


def written(world, path):
    write_map(MapData(world.sectors, world.walls, world.sprites, (*world.start._rounded(), world.start.sector)), path)
    return path


def saved_again(world, path):
    world.save(path)
    again = World.load(path)  # a warning would be an error
    assert (again.sectors == world.sectors).all() and (again.walls == world.walls).all()


@pytest.mark.parametrize(
    ("array", "number", "field", "value", "note"),
    [
        *(("walls", wall, "point2", 999, "outline of sector 0") for wall in (0, 1, 3, 4, 7)),
        ("walls", 1, "point2", 0, "outline of sector 0"),
        ("walls", 11, "point2", 12, "outline of sector 1"),
        ("walls", 1, "nextsector", 77, "links of wall 1"),
        ("walls", 1, "nextwall", 999, "links of wall 1"),
        ("walls", 0, "nextwall", 999, "links of wall 0"),
        ("walls", 0, "nextsector", 77, "closed the portal of wall 0"),
        *(("sectors", 1, "wallnum", count, "outline of sector 1") for count in (0, 3, 5, 8, 900, -4)),
        *(("sectors", 1, "wallptr", first, "outline of sector 1") for first in (-1, 0, 9, 12, 900)),
    ],
)
def test_one_bad_link_is_put_right(tmp_path, array, number, field, value, note):
    damaged = three_rooms()
    getattr(damaged, array)[field][number] = value
    with pytest.warns(UserWarning, match=f"a.map: the map is damaged .*{note}$") as warned:
        world = World.load(written(damaged, tmp_path / "a.map"))
    sound = three_rooms()
    assert (world.sectors == sound.sectors).all() and (world.walls == sound.walls).all()
    assert [warning.filename for warning in warned] == [__file__]


def test_a_sector_past_mending_is_left_out_and_the_rest_keep_their_numbers(r, tmp_path):
    damaged = three_rooms()
    damaged.sectors["wallnum"][1] = 1
    with pytest.warns(UserWarning, match="left out sector 1; left out sprite 0; closed the portal of walls 1, 15$"):
        world = World.load(written(damaged, tmp_path / "a.map"))
    assert [world.update_sector(x, 1000) for x in (1000, 3000, 5000)] == [0, -1, 2]
    assert draw(r, world).sectors == [0] and r.read()[..., 3].all()
    walker = Walker(world)
    walker.update(2, forward=1)
    assert walker.pose.x == pytest.approx(2000 - 164) and world.hitscan(walker.pose).wall == 1
    saved_again(world, tmp_path / "b.map")


def test_a_start_in_a_sector_that_is_left_out_moves_next_door(tmp_path):
    damaged = three_rooms()
    damaged.sectors["wallnum"][0] = 2
    with pytest.warns(UserWarning, match="moved the start to sector 1"):
        world = World.load(written(damaged, tmp_path / "a.map"))
    assert Walker(world).pose.sector == 1


def test_a_sector_with_no_walls_at_all_is_given_one(tmp_path):
    sound = three_rooms()
    sectors = np.concatenate([sound.sectors, np.zeros(1, sound.sectors.dtype)])
    write_map(MapData(sectors, sound.walls, sound.sprites, (500, 1000, -8192, 0, 0)), tmp_path / "a.map")
    with pytest.warns(UserWarning, match="left out sector 3$"):
        world = World.load(tmp_path / "a.map")
    assert (world.walls[:-1] == sound.walls).all()
    saved_again(world, tmp_path / "b.map")


def test_a_map_of_version_7_may_be_larger_than_its_engine_took(tmp_path):
    world = three_rooms()
    world.sprites = world.sprites.repeat(5000)
    world.save(path := tmp_path / "a.map")
    path.write_bytes(struct.pack("<i", 7) + path.read_bytes()[4:])
    assert len(World.load(path).sprites) == 5000


@needs_corpus
def test_a_real_map_with_many_bad_links_is_drawn_walked_and_saved(r, tmp_path):
    rng = np.random.default_rng(0)
    for _ in range(8):
        damaged = World.load(CORPUS.parent / "build/data/kenbuild/boards.map")
        for array, fields in (
            (damaged.sectors, ["wallptr", "wallnum"]),
            (damaged.walls, ["point2", "nextsector", "nextwall"]),
        ):
            for field in fields:
                array[field][rng.integers(len(array))] = rng.choice([-7, 0, 1, 100, 30000])
        with warnings.catch_warnings(action="ignore"):
            world = World.load(written(damaged, tmp_path / "a.map"))
        assert (world.sectors["wallnum"] > 1).sum() >= len(world.sectors) - 2
        assert draw(r, world).sectors
        Walker(world).update(1, forward=1)
        saved_again(world, tmp_path / "b.map")
