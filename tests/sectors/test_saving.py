"""A world that is saved with its art comes back looking the same."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from support import CORPUS, needs_corpus
from world_support import box, draw

import renderer as rn
from renderer.sectors import Builder, World, saved_art


def gallery(seed=0):
    rng = np.random.default_rng(seed)
    b = Builder()
    noise = [rng.integers(256, size=(32, 16, channels), dtype=np.uint8) for channels in (3, 3, 3, 4)]
    b.room(box(0, 0, 3000, 3000), wall_image=noise[0], ceiling_image=noise[2], sky=True)
    b.tile(noise[1])
    b.wall(0, (3000, 500), (3000, 2500), mirror=True)
    b.sprite(noise[3], (1500, 1700))
    world = b.build((500.4, 1000), angle=20)
    world.start.horiz = 110
    world.sky_bits = 2
    world.art.picanms[b.tile(noise[0])] = 1 | 2 << 6 | 5 << 24  # it takes turns with the next tile
    return world


def pictures(r, world):
    shots = []
    for options in {}, {"time": 0.3}, {"smooth": True}:
        draw(r, world, **options)
        shots.append(r.read())
    return np.array(shots)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_looks_the_same_and_its_map_is_an_ordinary_one(r):
    world = gallery()
    world.save("level.map", art="new/art/")
    world.save("plain.map")
    assert Path("level.map").read_bytes() == Path("plain.map").read_bytes()
    again = World.load("level.map", art="new/art/")
    assert (pictures(r, again) == pictures(r, world)).all()
    assert (again.art.colors(16387) == world.art.colors(16387)).all()
    before = contents(Path())
    again.save("level.map", art="new/art")
    assert contents(Path()) == before


def test_maps_share_a_folder_and_nothing_else_in_it_is_touched(r, write):
    for name in "PALETTE.DAT", "TILES000.ART", "one.json", "tile-1.png":
        write(f"art/{name}", b"mine")
    theirs = contents(Path())
    worlds = {"one.map": gallery(1), "two.map": gallery(2)}
    for name, world in worlds.items():
        world.save(name, art="art")
    assert theirs.items() <= contents(Path()).items()
    for name, world in worlds.items():
        assert (pictures(r, World.load(name, art="art")) == pictures(r, world)).all()


def test_a_save_that_fails_leaves_the_last_one_whole(monkeypatch):
    gallery(1).save("level.map", art="art")
    before = contents(Path())
    changed = gallery(2)
    changed.set_heights(0, floor_z=100)

    def full_disk(path, data):
        if path.suffix == ".png":
            path.write_text("half")
            raise OSError(28, "No space left on device")
        return write_bytes(path, data)

    write_bytes = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    for path, art in ("level.map", "art"), ("level.map", "new"), ("missing/level.map", "new"), ("b.map", "level.map"):
        with pytest.raises(rn.AssetError, match="No space|cannot write|cannot make a folder"):
            changed.save(path, art=art)
    assert contents(Path()) == before and not Path("new").exists()


def test_mirrors_and_the_start_follow_an_editors_changes():
    gallery().save("level.map", art="art")
    edited = World.load("level.map")
    edited.walls[["x", "y"]] = np.roll(edited.walls[["x", "y"]], 1)
    edited.start.x = 900
    edited.save("level.map")
    world = World.load("level.map", art="art")
    assert world.walls[["x", "y"]][world._geometry.mirrors].tolist() == [(3000, 500)] and world.start.x == 900
    edited.walls["x"] += 1
    edited.save("level.map")
    with pytest.warns(UserWarning, match="no longer has the walls that were mirrors"):
        World.load("level.map", art="art")


def test_faults_in_the_folder_are_named():
    gallery().save("level.map", art="art")
    index = saved_art.index_path(Path("level.map"), Path("art"))
    good = json.loads(index.read_text())
    for change, message in [
        ({"version": 2}, "version 2"),
        ({"sky_bits": 99}, "sky_bits"),
        ({"images": [{"tile": 5, "file": "gone.png"}]}, "gone.png"),
        ({"images": [{"tile": -1}]}, "tile"),
        ({"mirrors": [{"wall": 1, "ends": [0]}]}, "ends"),
    ]:
        index.write_text(json.dumps(good | change))
        with pytest.raises(rn.AssetError, match=f"level.art.json.*{message}"):
            World.load("level.map", art="art")
    with pytest.raises(rn.AssetError, match="no other.art.json.* rename level.art.json"):
        World.load(Path("level.map").rename("other.map"), art="art")


@needs_corpus
def test_a_games_art_is_saved_too(r):
    folder = CORPUS.parent / "build/data/kenbuild"
    world = World.load(folder / "nukeland.map", art=folder)
    world.save("level.map", art="art")
    assert (pictures(r, World.load("level.map", art="art")) == pictures(r, world)).all()


@pytest.mark.filterwarnings("ignore:.*stacked rooms")
@pytest.mark.parametrize("version", [7, 9])
def test_stacked_rooms_stay_version_9_and_a_games_own_bit_does_not_become_one(version):
    world = gallery()
    world.sectors["floorstat"] |= 1 << 10
    world.save("a.map")
    data = struct.pack("<i", version) + Path("a.map").read_bytes()[4:]
    Path("a.map").write_bytes(data)
    World.load("a.map").save("b.map")
    assert Path("b.map").read_bytes() == data


@pytest.mark.parametrize("game", [False, pytest.param(True, marks=needs_corpus)])
def test_lookups_skies_sides_and_loaded_images_are_saved(r, game):
    world = gallery()
    noise = list(np.random.default_rng(5).integers(256, size=(11, 16, 16, 3), dtype=np.uint8))
    if game:
        world.art = type(world.art).load(CORPUS.parent / "build/data/kenbuild")
        world.walls["picnum"] = 5
    world.art.set_lookup(3, range(255, -1, -1) if game else None, tint="orange")
    world.walls["pal"] = 3
    world.sectors["ceilingpicnum"] = 7
    world.art.set_sky(7, noise[:2])
    world.sprites["picnum"] = world.art.tile(noise[2:10])
    world.sectors["floorpicnum"] = world.art.tile(r.load_image(noise[10]))
    world.rebuild()
    world.save("level.map", art="art")
    assert (pictures(r, World.load("level.map", art="art")) == pictures(r, world)).all()


def test_a_released_image_stops_a_save_only_while_it_is_shown(r):
    world = gallery()
    canvas = r.make_canvas((8, 8))
    still = int(world.sprites["picnum"][0])
    world.sprites["picnum"] = world.art.tile([still] * 7 + [canvas])
    canvas.release()
    with pytest.raises(rn.ArgumentError, match="has been released"):
        world.save("a.map", art="art")
    world.sprites["picnum"] = still
    world.save("a.map", art="art")
    again = World.load("a.map", art="art")
    assert (pictures(r, again) == pictures(r, world)).all()
    added = [again.art.tile(np.zeros((4, 4, 3), np.uint8)) for _ in range(2)]
    assert len({*added, still, *again.art.directions}) == 4 and (pictures(r, again) == pictures(r, world)).all()
