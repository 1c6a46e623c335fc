import json

import numpy as np
import pytest
from support import BLUE, CLEAR, GREEN, RED, at, load, save, solid

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.app.cli.command import main
from renderer.formats.tiled import files, worlds

PATTERN = {"regexp": r"m_(-?\d+)_(-?\d+)", "multiplierX": 8, "multiplierY": 16}


@pytest.fixture
def save_map(write, tmp_path):
    """Saves a map of one cell, with tiles that are red, green and blue from `first` on."""
    save(np.hstack([solid(color, 8) for color in (RED, GREEN, BLUE)]), tmp_path / "sheet.png")
    tile = '<tile id="0" type="wall"/>'
    write("t.tsx", f'<tileset name="T" tilewidth="8" tileheight="8"><image source="sheet.png"/>{tile}</tileset>')

    def save_map(name, gid, first=1):
        tileset = f'<tileset firstgid="{first}" source="{"../" * name.count("/")}t.tsx"/>'
        layer = f'<layer name="L"><data encoding="csv">{gid}</data></layer>'
        return write(name, f'<map width="1" height="1" tilewidth="8" tileheight="8">{tileset}{layer}</map>')

    return save_map


@pytest.fixture
def save_world(write):
    def save_world(*maps, **more):
        listed = [{"fileName": name, "x": x, "y": 0} for name, x in maps]
        return write("land.world", json.dumps({"maps": listed} | more))

    return save_world


def shown(r, levels):
    """The colours of the first four cells, once all that was saved is reloaded."""
    reload_now(r)
    with r.frame() as f:
        for level in levels:
            f.level(level, level.world_position)
    return [at(r.read(), x, 0) for x in (0, 8, 16, 24)]


def test_listed_maps_keep_their_own_numbers_and_share_their_picture(r, save_map, save_world):
    save_map("a.tmx", 1)
    save_map("caves/a.tmx", 51, first=50)
    path = save_world(("a.tmx", 0), ("caves\\a.tmx", 16), ("a.tmx", 24))
    levels = r.load_levels(path)
    assert shown(r, levels) == [RED, CLEAR, GREEN, RED]
    assert [(each.name, each.id) for each in levels[:2]] == [("a", "a.tmx"), ("a", "caves/a.tmx")]
    assert [each.tileset.find("wall") for each in levels] == [[1], [50], [1]]
    assert levels[0].tileset.image(1)._place == levels[1].tileset.image(50)._place
    levels[0].release()
    assert shown(r, levels[1:]) == [CLEAR, CLEAR, GREEN, RED]
    assert r.load_level(path, name="caves/a.tmx").world_position == (16, 0)


def test_one_map_is_read_alone(r, save_map, save_world):
    save_map("a.tmx", 1)
    path = save_world(("a.tmx", 8), ("gone.tmx", 0))
    assert r.load_level(path).world_position == r.load_level(path, name="a").world_position == (8, 0)
    with pytest.raises(rn.AssetError, match="no level 'Gone'; the closest is 'gone'"):
        r.load_level(path, name="Gone")
    with pytest.raises(rn.AssetError, match="land.world: .*gone.tmx: cannot read it"):
        r.load_levels(path)


def test_patterns_place_the_maps_beside_the_world(r, save_map, save_world, write):
    for name in "m_02_1.tmx", "old-m_-1_0.tmx", "m_5_5.tmx", "n3x4.tmx", "other.tmx", "sub/m_7_7.tmx":
        save_map(name, 1)
    for name in "m_0_0.png", "m_0_0.tmx.bak", "._m_0_0.tmx":
        write(name, "no map")
    patterns = [PATTERN | {"offsetX": 100, "offsetY": -1}, {"regexp": r"^n(?<x>\d)x(?<y>\d)\.tmx$"}]
    levels = r.load_levels(save_world(("m_5_5.tmx", 3), patterns=patterns))
    places = [(each.name, each.world_position) for each in levels]
    assert places == [("m_5_5", (3, 0)), ("m_02_1", (116, 15)), ("old-m_-1_0", (92, -1)), ("n3x4", (3, 4))]


def test_the_command_draws_the_whole_world(save_map, save_world, tmp_path):
    save_map("m_-1_0.tmx", 2)
    save_map("m_1_1.tmx", 3)
    assert main(["run", str(save_world(patterns=[PATTERN])), "-o", str(tmp_path / "all.png")]) == 0
    picture = load(tmp_path / "all.png")
    assert (picture.shape, at(picture, 0, 0), at(picture, 23, 23)) == ((24, 24, 4), GREEN, BLUE)


def test_a_world_reloads(save_map, save_world, write, tmp_path):
    save_map("a.tmx", 1)
    save_map("b.tmx", 2)
    with rn.Renderer((32, 8), reload=True) as r:
        levels = a, b = r.load_levels(save_world(("a.tmx", 0), ("b.tmx", 8)))
        tileset, cells = b.tileset, b.layer("L").tilemap.cells
        save_map("b.tmx", 12, first=10)
        assert shown(r, levels) == [RED, BLUE, CLEAR, CLEAR] and b.tileset is tileset and cells[0, 0] == 12
        save_world(("b.tmx", 24))
        assert shown(r, levels) == [CLEAR, CLEAR, CLEAR, BLUE] and not a.layers
        save_world(("b.tmx", 0), ("a.tmx", 16))
        assert shown(r, levels) == [BLUE, CLEAR, RED, CLEAR]

        write("a.tmx", "<map")
        assert shown(r, levels) == [BLUE, CLEAR, RED, CLEAR] and "a.tmx:1" in r.reload_errors[0]
        save_map("a.tmx", 2)
        assert shown(r, levels) == [BLUE, CLEAR, GREEN, CLEAR] and not r.reload_errors

        a.release()
        save(solid(RED, 24, 8), tmp_path / "sheet.png")
        assert shown(r, [b]) == [RED, CLEAR, CLEAR, CLEAR]
        b.release()
        write("land.world", "{")
        assert shown(r, []) == [CLEAR] * 4 and not r.reload_errors


def test_a_saved_map_is_reloaded_without_the_others(save_map, save_world, write, tmp_path):
    for name in "a.tmx", "b.tmx", "m_3_0.tmx":
        save_map(name, 1)
    with rn.Renderer((32, 8), reload=True) as r:
        levels = a, b, _ = r.load_levels(save_world(("a.tmx", 0), ("b.tmx", 8), patterns=[PATTERN]))
        assert [path.name for path in b.files] == ["land.world", "b.tmx", "t.tsx", "sheet.png"]
        a.properties["lost in a reload"] = True
        write("u.tsx", (tmp_path / "t.tsx").read_text().replace("sheet.png", "other.png"))
        write("b.tmx", (tmp_path / "b.tmx").read_text().replace("t.tsx", "u.tsx"))
        assert shown(r, levels) == [RED, RED, CLEAR, RED] and "other.png" in r.reload_errors[0]
        save_map("m_3_0.tmx", 2)
        assert shown(r, levels) == [RED, RED, CLEAR, RED]
        save(solid(BLUE, 8), tmp_path / "other.png")
        assert shown(r, levels) == [RED, BLUE, CLEAR, GREEN] and a.properties

        save(solid(GREEN, 8), tmp_path / "other.png")
        assert shown(r, levels) == [RED, GREEN, CLEAR, GREEN] and not a.properties
        (tmp_path / "m_3_0.tmx").unlink()
        assert shown(r, levels) == [RED, GREEN, CLEAR, CLEAR]
        b.release()
        save_map("b.tmx", 3)
        assert shown(r, [a]) == [RED, CLEAR, CLEAR, CLEAR] and not r.reload_errors


def test_a_world_that_fails_to_load_keeps_no_picture(r, save_map, save_world, write, tmp_path):
    save_map("a.tmx", 1)
    write("cut.png", (tmp_path / "sheet.png").read_bytes()[:50])
    layer = '<imagelayer><image source="cut.png"/></imagelayer>'
    write("b.tmx", f'<map width="1" height="1" tilewidth="8" tileheight="8">{layer}</map>')
    with pytest.raises(rn.AssetError, match="cut.png"):
        r.load_levels(save_world(("a.tmx", 0), ("b.tmx", 8)))
    assert not r._atlas._shared


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({}, "no maps: it lists none"),
        ({"patterns": [PATTERN]}, "no maps: its patterns match no map"),
        ({"patterns": [{"regexp": r"m_(\d+)"}]}, "needs 2 groups in brackets, for x and y, but has 1"),
        ({"patterns": [{"regexp": "(a)(b"}]}, r"pattern '\(a\)\(b': this is not a regular expression"),
        ({"patterns": [{"regexp": "((a{999}){999})"}]}, "counts multiply to more than the limit"),
        ({"patterns": [{"regexp": "(?R)(a)(a)"}]}, "calls its own groups"),
        ({"patterns": [{"regexp": "a" * 257}]}, "longer than the limit"),
        ({"patterns": [{"regexp": r"^((a|a?)+)\1+c"}]}, "matching takes more than the limit"),
        ({"patterns": [PATTERN] * 65}, "more patterns than the limit"),
        ({"maps": [{"fileName": "a.tmx"}] * 1025}, "limit of 1,024 at once; load them by name"),
        ({"maps": [{}] * 65537}, "more maps than the limit of 65,536"),
        ({"maps": [{"fileName": "a.tmx"}] * 9}, "tiles take the file past its limit of 30"),
        ({"maps": [{"fileName": "land.world"}]}, "a world cannot hold another"),
        ({"maps": [{"x": 0}]}, "'fileName' is missing"),
    ],
    ids=range(14),
)
def test_bad_worlds(r, save_map, write, monkeypatch, world, message):
    monkeypatch.setattr(worlds, "MAX_MATCHING_SECONDS", 0.05)
    monkeypatch.setattr(files, "MAX_WORLD_TILES", 30)
    save_map("a.tmx", 1)
    save_map("a" * 60 + "bc.tmx", 1)
    with pytest.raises(rn.AssetError, match=message):
        r.load_levels(write("land.world", json.dumps(world)))
