import json
import pickle

import numpy as np
import pytest
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, save, solid, wait_for

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.play import Terrain

TILESET = '<tileset name="T" tilewidth="8" tileheight="8"><image source="{}"/>{}</tileset>'
COLLECTION = """<tileset name="C" tilewidth="8" tileheight="8">
<tile id="0"><image source="sheet.png"/></tile><tile id="1"><image source="late.png"/></tile></tileset>"""
PICTURE_LAYER = '<imagelayer name="Sky"><image source="sky.png"/></imagelayer>'


def strip(*colors):
    return np.hstack([solid(color, 8) for color in colors])


def tiles(name, cells, more=""):
    return f'<layer name="{name}" {more}><data encoding="csv">{cells}</data></layer>'


def coins(*placed):
    objects = "".join(f'<object id="{id}" name="c{id}" gid="1" x="{x}" y="8"/>' for id, x in placed)
    return f'<objectgroup name="Coins">{objects}</objectgroup>'


@pytest.fixture
def live():
    with rn.Renderer((32, 8), reload=True) as r:
        yield r


@pytest.fixture
def save_map(write, tmp_path):
    """Saves a map of one row, whose tiles are red and green."""
    save(strip(RED, GREEN), tmp_path / "sheet.png")
    write("t.tsx", TILESET.format("sheet.png", ""))

    def save_map(*layers, width=2, tileset="t.tsx", side=8, more=""):
        head = f'<map width="{width}" height="1" tilewidth="{side}" tileheight="{side}" {more}>'
        return write("a.tmx", f'{head}<tileset firstgid="1" source="{tileset}"/>{"".join(layers)}</map>')

    return save_map


@pytest.fixture
def save_project(write, tmp_path):
    save(strip(RED, GREEN), tmp_path / "sheet.png")

    def save_project(*levels, passable=2):
        values = [
            {"value": n, "identifier": "passable" if n == passable else "wall", "color": "#0000ff"} for n in (1, 2)
        ]
        definitions = {
            "tilesets": [{"uid": 1, "relPath": "sheet.png", "tileGridSize": 8, "__cWid": 2, "__cHei": 1}],
            "layers": [{"uid": 5, "intGridValues": values}],
        }
        return write("world.ldtk", json.dumps({"defs": definitions, "levels": levels}))

    return save_project


def ldtk_level(name, *sources, values=None, iid=""):
    """Tiles from these places in the sheet, piled in the first cell; or an IntGrid."""
    layer = {"__identifier": "L", "__gridSize": 8, "__cWid": len(values or "."), "__cHei": 1, "layerDefUid": 5}
    if values:
        layer |= {"__type": "IntGrid", "intGridCsv": values}
    else:
        placed = [{"px": [0, 0], "src": [x, 0]} for x in sources]
        layer |= {"__type": "Tiles", "__tilesetDefUid": 1, "gridTiles": placed}
    return {"identifier": name, "iid": iid, "pxWid": 32, "pxHei": 8, "layerInstances": [layer]}


def shows(r, thing, *, errors=False, **options):
    """The colours of the four cells, once all that was saved is reloaded."""
    reload_now(r)
    assert bool(r.reload_errors) == errors, r.reload_errors
    with r.frame() as f:
        draw = {rn.Level: f.level, rn.Tilemap: f.tilemap, rn.Image: f.sprite}[type(thing)]
        draw(thing, (0, 0), **options)
    return [at(r, x, 2) for x in range(2, 32, 8)]


def row(*colors):
    return [*colors, *[CLEAR] * (4 - len(colors))]


def walls(terrain):
    return [terrain.overlaps((x, 2, 2, 2)) for x in range(2, 32, 8)]


def stored(r):
    """How many pictures of tilesets are in the atlas."""
    return sum(map(len, r._atlas._shared.values()))


def test_a_frame_notices_a_save_by_itself(live, save_map):
    level = live.load_level(save_map(tiles("A", "1,1")))
    save_map(tiles("A", "2,1"))

    def first_cell():
        with live.frame() as f:
            f.level(level)
        return at(live, 2, 2)

    wait_for(lambda: first_cell() == GREEN, "the saved map")


def test_a_map_changes_inside_the_objects_that_are_held(live, save_map):
    level = live.load_level(save_map(tiles("A", "1,0")))
    layer, tileset = level.layer("A"), level.tileset
    tilemap, cells, terrain = layer.tilemap, layer.tilemap.cells, Terrain.from_layer(layer)
    assert (shows(live, level), level._version) == (row(RED), 0)
    save_map(tiles("A", "0,2"))
    assert (shows(live, level), level._version) == (row(CLEAR, GREEN), 1)
    assert cells.tolist() == [[0, 2]]
    save_map(tiles("A", "0,2,0,1"), width=4, more='backgroundcolor="#0000ff"')
    assert shows(live, level) == shows(live, tilemap) == [CLEAR, GREEN, CLEAR, RED]
    assert (level.layers, layer.tilemap, level.tileset, tilemap.tileset) == ((layer,), tilemap, tileset, tileset)
    assert (level.bounds.width, level.background, level._version) == (32, BLUE, 2)
    assert walls(terrain) == [False, True, False, True]


def test_terrain_follows_classes_sizes_offsets_and_origins(live, save_map, write):
    level = live.load_level(save_map(tiles("A", "1,2")))
    terrain = Terrain.from_layer(level.layer("A"), passable=iter(["ladder"]))
    write("t.tsx", TILESET.format("sheet.png", '<tile id="0" type="ladder"/>'))
    reload_now(live)
    assert walls(terrain) == [False, True, False, False]
    save_map(tiles("A", "2,0", 'offsetx="8"'), side=16)
    reload_now(live)
    assert walls(terrain) == [False, True, True, False]
    chunk = '<layer name="A"><data encoding="csv"><chunk x="3" y="0" width="1" height="1">2</chunk></data></layer>'
    save_map(chunk, more='infinite="1"')
    reload_now(live)
    assert walls(terrain) == [False, False, False, True]


def test_layers_are_matched_by_name_and_order(live, save_map):
    level = live.load_level(save_map(tiles("A", "1,0"), tiles("A", "0,1"), tiles("B", "1,1")))
    first, second, b = level.layers
    terrain = Terrain.from_layer(b)
    save_map(tiles("New", "0,0"), tiles("A", "2,0"), tiles("A", "0,2"))
    assert shows(live, level) == row(GREEN, GREEN)
    assert level.layers[1:] == (first, second)
    assert [layer.index for layer in level.layers] == [0, 1, 2]
    assert shows(live, level, layers=["New", "B", b]) == row()
    assert not any(walls(terrain))
    with pytest.raises(rn.ArgumentError, match="no layer"):
        shows(live, level, layers=["Never"])
    save_map(f'<group name="G">{tiles("B", "1,1")}</group>')
    assert shows(live, level) == row(RED, RED)
    assert (level.layers, b.groups, walls(terrain)) == ((b,), ("G",), [True, True, False, False])


def test_what_the_game_changed_stays_until_a_save_changes_it(live, save_map):
    level = live.load_level(save_map(tiles("A", "1,1"), tiles("B", "0,0")))
    a, b = level.layers
    a.tilemap.cells[0, 0] = 0
    b.opacity = 0.5
    b.visible = False
    save_map(tiles("A", "1,1"), tiles("B", "2,2", 'opacity="0.25"'))
    assert shows(live, level) == row(CLEAR, RED)
    assert (b.opacity, b.visible) == (0.25, False)
    save_map(tiles("A", "1,2"))
    assert shows(live, level) == row(RED, GREEN)


def test_objects_change_and_old_ones_can_still_be_hidden(live, save_map):
    level = live.load_level(save_map(coins((1, 0), (2, 8), (3, 16))))
    one, two, three = level.objects()
    level.set_visible(one, False)
    save_map(coins((1, 0), (2, 24)))
    assert shows(live, level) == [CLEAR, CLEAR, CLEAR, RED]
    assert level.object("c2").position == (24, 8)
    level.set_visible(one, True)
    level.set_visible(two, False)
    level.set_visible(three, False)
    assert shows(live, level) == row(RED)
    with pytest.raises(rn.ArgumentError, match="not a tile object"):
        level.set_visible(rn.LevelObject(id=9), False)


def test_templates_and_pictures_reload_from_another_folder(live, save_map, write, tmp_path, monkeypatch):
    template = '<template><tileset firstgid="1" source="t.tsx"/><object gid="{}"/></template>'
    write("o.tx", template.format(1))
    save_map('<objectgroup><object id="1" template="o.tx" x="0" y="8"/></objectgroup>')
    monkeypatch.chdir(tmp_path)
    level = live.load_level("a.tmx")
    monkeypatch.chdir(tmp_path.parent)
    write("o.tx", template.format(2))
    assert shows(live, level) == row(GREEN)
    save(strip(RED, BLUE), tmp_path / "sheet.png")
    assert shows(live, level) == row(BLUE)


def test_an_image_layer_reloads_and_is_freed(live, save_map, tmp_path):
    save(strip(BLUE), tmp_path / "sky.png")
    level = live.load_level(save_map(PICTURE_LAYER))
    tilemap = level.layer("Sky").tilemap
    tileset = tilemap.tileset
    save(strip(WHITE, BLUE), tmp_path / "sky.png")
    assert shows(live, level) == row(WHITE, BLUE)
    assert (level.layer("Sky").tilemap, tilemap.tileset, stored(live)) == (tilemap, tileset, 1)
    save_map()
    assert (shows(live, tilemap), stored(live)) == (row(), 0)
    save_map(PICTURE_LAYER)
    assert shows(live, tilemap) == row(WHITE, BLUE)
    level.release()
    assert stored(live) == 0


def test_a_tile_of_a_collection_that_only_the_game_uses(live, save_map, write, tmp_path):
    write("c.tsx", COLLECTION)
    late = tmp_path / "late.png"
    save(strip(BLUE), late)
    level = live.load_level(save_map(tiles("A", "0,0"), tileset="c.tsx"))
    own = rn.Tilemap(level.tileset, [[2]], grid=level.grid)
    late.write_bytes(b"half")
    assert shows(live, own, errors=True) == row(BLUE)
    save(strip(WHITE), late)
    assert shows(live, own) == row(WHITE)


@pytest.mark.parametrize("name", ["a.tmx", "t.tsx", "sheet.png", "sky.png"])
def test_a_broken_save_keeps_the_last_good_version(live, save_map, tmp_path, name):
    save(strip(BLUE), tmp_path / "sky.png")
    level = live.load_level(save_map(tiles("A", "0,2"), PICTURE_LAYER))
    good = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(good[:50])  # a picture's header is whole, so it fails late
    assert shows(live, level, errors=True) == row(BLUE, GREEN)
    assert name in live.reload_errors[0]
    assert (level._version, stored(live)) == (0, 2)
    (tmp_path / name).write_bytes(good)
    assert shows(live, level) == row(BLUE, GREEN)
    assert (level._version, stored(live)) == (1, 2)


def test_files_that_a_broken_save_names_are_watched(live, save_map, write, tmp_path):
    level = live.load_level(save_map(tiles("A", "1,0")))
    save_map(tiles("A", "1,0"), tileset="new.tsx")
    assert shows(live, level, errors=True) == row(RED)
    write("new.tsx", TILESET.format("new.png", ""))
    assert shows(live, level, errors=True) == row(RED)
    save(strip(BLUE), tmp_path / "new.png")
    assert shows(live, level) == row(BLUE)
    write("t.tsx", "no longer used")
    assert (shows(live, level), level._version) == (row(BLUE), 1)


@pytest.mark.parametrize("as_level", [True, False])
def test_normal_maps_reload(live, save_map, tmp_path, as_level):
    def lit():
        reload_now(live)
        with live.frame() as f:
            f.tilemap(tilemap)
            f.light((24, 4), 80)
            f.lighting("black")
        return at(live, 4, 4)[0]

    facing_right, facing_left = (solid((x, 128, 160, 255), 16, 8) for x in (250, 5))
    if as_level:  # it has none at first
        tilemap = live.load_level(save_map(tiles("A", "1,1")), normals=True).layer("A").tilemap
    else:
        save(facing_right, tmp_path / "sheet_n.png")
        tilemap = rn.Tilemap(live.load_tileset(tmp_path / "sheet.png", 8, normals=True), [[1, 1]])
    save(facing_left, tmp_path / "sheet_n.png")
    away = lit()
    save(facing_right, tmp_path / "sheet_n.png")
    assert lit() > away + 40
    assert live._atlas.normal_maps == 1


def test_a_tileset_reloads_with_its_images_at_any_size(live, tmp_path):
    path = tmp_path / "sheet.png"
    save(strip(RED, GREEN), path)
    tileset = live.load_tileset(path, 8)
    tilemap, image = rn.Tilemap(tileset, [[1, 2]]), tileset.image(2)
    part = image.region((4, 0), (4, 8))
    grown = np.vstack([strip(BLUE), strip(WHITE), strip(RED)])
    grown[8:16, 4:] = GREEN
    save(grown, path)
    assert (shows(live, tilemap), len(tileset)) == (row(BLUE, WHITE), 3)
    assert (shows(live, image), shows(live, part), part.size) == (row(WHITE), row(GREEN), (4, 8))
    save(strip(GREEN), path)
    assert (shows(live, tilemap), shows(live, image), len(tileset)) == (row(GREEN), row(), 1)
    save(solid(RED, 4), path)
    assert shows(live, tilemap, errors=True) == row(GREEN)
    save(strip(RED, BLUE), path)
    assert (shows(live, tilemap), shows(live, image), stored(live)) == (row(RED, BLUE), row(BLUE), 1)
    tileset.release()
    assert (stored(live), live._reloader._entries) == (0, {})
    with pytest.raises(rn.ArgumentError, match="released"):
        shows(live, image)


def test_a_picture_that_two_levels_share_is_reloaded_for_each(live, save_map, tmp_path):
    path = save_map(tiles("A", "1,0"))
    first, second = live.load_level(path), live.load_level(path)
    save(strip(BLUE, GREEN), tmp_path / "sheet.png")
    assert shows(live, first) == row(BLUE)
    first.release()
    assert (shows(live, second), stored(live)) == (row(BLUE), 1)


def test_an_ldtk_project_keeps_its_levels(live, save_project, write):
    external = {"identifier": "Two", "externalRelPath": "two.ldtkl"}
    write("two.ldtkl", json.dumps(ldtk_level("Two", 0)))
    one, two = live.load_levels(save_project(ldtk_level("One", 0, iid="a"), external))
    write("two.ldtkl", json.dumps(ldtk_level("Two", 0, 8)))
    assert (shows(live, two), len(two.layer("L").stacked)) == (row(GREEN), 1)
    save_project(ldtk_level("Added", 0), external, ldtk_level("Renamed", 8, iid="a"))
    assert (shows(live, one), one.name, two.name) == (row(GREEN), "Renamed", "Two")
    save_project(external)
    assert (shows(live, one), one.layers) == (row(), ())
    one.release()
    write("two.ldtkl", json.dumps(ldtk_level("Two", 0)))
    assert (shows(live, two), two.layer("L").stacked) == (row(RED), ())
    two.release()
    assert (stored(live), live._reloader._entries) == (0, {})


def test_terrain_follows_an_int_grid(live, save_project):
    level = live.load_level(save_project(ldtk_level("One", values=[1, 2])), name="One")
    terrain = Terrain.from_layer(level.layer("L"))
    save_project(ldtk_level("One", values=[1, 2, 0, 2]), passable=1)
    reload_now(live)
    assert walls(terrain) == [False, True, False, True]
    save_project(ldtk_level("Other", values=[0]))
    assert shows(live, level, errors=True) == [BLUE, BLUE, CLEAR, BLUE]


def test_releasing_ends_the_watching_and_its_error(live, save_map, write):
    level = live.load_level(save_map(tiles("A", "1,0")))
    write("a.tmx", "<map")
    shows(live, level, errors=True)
    level.release()
    save_map(tiles("A", "2,0"))
    reload_now(live)
    assert (live.reload_errors, level._version, stored(live)) == ([], 0, 0)


def test_with_reload_off_nothing_is_noted(r, save_project):
    level = r.load_level(save_project(ldtk_level("One", values=[1, 2])))
    assert (r._reloader._entries, level._watched_files, level.layer("L")._checksum) == ({}, [], None)
    terrain = pickle.loads(pickle.dumps(Terrain.from_layer(level.layer("L"))))
    assert walls(terrain) == [True, False, False, False]


def test_a_scene_that_fails_to_reload_keeps_its_level(live, save_map, write):
    save_map(tiles("A", "1,1"), coins((1, 0)))
    scene = rn.Scene(live, write("a.scene", "load a.tmx\ncamera 16 4 zoom 1\ntext '' 0 0\nplace text at c1"))
    save_map(tiles("A", "2,2"))
    reload_now(live)
    rn.simulate(scene, live, seconds=0)
    assert (len(live.reload_errors), at(live, 12, 4)) == (1, RED)
    save_map(tiles("A", "2,2"), coins((1, 0)))
    reload_now(live)
    rn.simulate(scene, live, seconds=0)
    assert (live.reload_errors, at(live, 12, 4)) == ([], GREEN)
