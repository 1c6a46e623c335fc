"""From a tile of one of the editor's tilesets to its number in a level."""

import json

import numpy as np
import pytest
from support import BLUE, GREEN, RED, WHITE, at, save, solid

import renderer as rn
from renderer.api.tooling import reload_now

SHEET = '<tileset {} name="{}" tilewidth="8" tileheight="8"><image source="{}.png"/></tileset>'
COLLECTION = """<tileset firstgid="20" name="things" tilewidth="8" tileheight="8">
<tile id="2"><image source="ground.png"/></tile><tile id="5"><image source="props.png"/></tile></tileset>"""


def sheet(name, first, picture=None):
    return SHEET.format(f'firstgid="{first}"', name, picture or name)


def color(level, name, id):
    return at(level.tileset.image(level.tileset.number(name, id)), 0, 0)


@pytest.fixture(autouse=True)
def pictures(tmp_path):
    save(np.hstack([solid(RED, 8), solid(GREEN, 8)]), tmp_path / "ground.png")
    save(np.hstack([solid(BLUE, 8), solid(WHITE, 8)]), tmp_path / "props.png")


@pytest.fixture
def tiled(write):
    return lambda *body: write("a.tmx", f'<map width="1" height="1" tilewidth="8" tileheight="8">{"".join(body)}</map>')


@pytest.fixture
def ldtk(write):
    def save_project(**pictures):
        common = {"tileGridSize": 8, "__cWid": 2, "__cHei": 1}
        tilesets = [
            {"uid": uid, "identifier": name, "relPath": path, **common}
            for uid, (name, path) in enumerate(pictures.items())
        ]
        layer = {"__identifier": "L", "__type": "Tiles", "__gridSize": 8, "__cWid": 1, "__cHei": 1}
        layer |= {"__tilesetDefUid": len(tilesets) - 1, "gridTiles": [{"px": [0, 0], "src": [8, 0]}]}
        level = {"identifier": "One", "pxWid": 8, "pxHei": 8, "layerInstances": [layer]}
        return write("a.ldtk", json.dumps({"defs": {"tilesets": tilesets}, "levels": [level]}))

    return save_project


def test_tiled_sheets_collections_and_a_templates_own_tileset(r, tiled, write):
    write("extra.tsx", SHEET.format("", "extra", "props"))
    write("t.tx", '<template><tileset firstgid="1" source="extra.tsx"/><object gid="2"/></template>')
    placed = '<objectgroup><object id="1" name="it" template="t.tx"/></objectgroup>'
    level = r.load_level(tiled(sheet("props", 10), sheet("ground", 1), COLLECTION, placed))
    number = level.tileset.number
    assert [number("ground", 0), number("props", 0), number("props", 1), number("things", 5)] == [1, 10, 11, 25]
    assert [color(level, "props", 1), color(level, "things", 5)] == [WHITE, BLUE]
    assert number("extra", 1) == level.object("it").tile


def test_ldtk_numbers_are_those_in_the_cells_even_if_tilesets_share_a_picture(r, ldtk):
    level = r.load_level(ldtk(icons=None, ground="ground.png", props="props.png", again="props.png"))
    assert [color(level, name, 1) for name in ("ground", "props", "again")] == [GREEN, WHITE, WHITE]
    assert level.tileset.number("again", 1) == level.layer("L").tilemap.cells[0, 0]
    with pytest.raises(rn.ArgumentError, match="'icons' of a.ldtk has no tile with the id 0"):
        level.tileset.number("icons", 0)


def test_numbers_follow_a_reload(tiled, ldtk):
    with rn.Renderer((8, 8), reload=True) as r:
        levels = r.load_level(tiled(sheet("props", 1))), r.load_level(ldtk(props="props.png"))
        assert [level.tileset.number("props", 1) for level in levels] == [2, 2]
        tiled(sheet("ground", 1), sheet("props", 3))
        ldtk(ground="ground.png", props="props.png")
        reload_now(r)
        assert [(level.tileset.number("props", 1), color(level, "props", 1)) for level in levels] == [(4, WHITE)] * 2


@pytest.mark.parametrize(
    ("name", "id", "message"),
    [
        ("prop", 0, "a.tmx has no tileset 'prop'; the closest is 'props'"),
        ("ground", 1, "has no tile with the id 1"),  # the next tileset has taken its number
        ("props", 2, "has no tile with the id 2"),
        ("things", 3, "has no tile with the id 3"),
        ("props", -1, "id"),
        ("twice", 0, r"2 tilesets called 'twice'.*\[4, 6\]"),
    ],
)
def test_a_tile_that_is_not_there_is_never_another(r, tiled, name, id, message):
    twins = sheet("twice", 4, "ground"), sheet("twice", 6, "props")
    level = r.load_level(tiled(sheet("ground", 1), sheet("props", 2), *twins, COLLECTION))
    with pytest.raises(rn.ArgumentError, match=message):
        level.tileset.number(name, id)
