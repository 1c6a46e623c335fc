import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    WHITE,
    at,
    covered,
    load,
    noise,
    paint,
    premultiplied,
    save,
    share_off,
    solid,
)

import renderer as rn
from renderer.app.cli.command import main
from renderer.play import Platformer, Terrain

SHEET = np.hstack([solid(RED, 8), solid(GREEN, 8), noise(8, opaque=False)])
VALUES = [
    {"value": 1, "identifier": "wall", "color": "#0000ff"},
    {"value": 2, "identifier": "Passable", "color": "#ffffff"},
]


def layer(kind="Tiles", **more):
    return {"__identifier": kind, "__type": kind, "__gridSize": 8, "__cWid": 4, "__cHei": 3, "layerDefUid": 5} | more


def tiles(*placed, **more):
    """A layer that holds these placed tiles."""
    return layer(__tilesetDefUid=1, gridTiles=list(placed), **more)


def level(*layers, name="One", **more):
    return {"identifier": name, "pxWid": 32, "pxHei": 24, "layerInstances": list(layers)} | more


@pytest.fixture
def project(write, tmp_path):
    """A function that writes a project with these levels, and returns its path."""
    save(SHEET, tmp_path / "sheet.png")

    def make(*levels, layer_def=(), entity_def=(), tileset=(), **more):
        definitions = {
            "tilesets": [{"uid": 1, "identifier": "T", "relPath": "sheet.png", "tileGridSize": 8, **dict(tileset)}],
            "layers": [{"uid": 5, "intGridValues": VALUES, **dict(layer_def)}],
            "entities": [{"uid": 7, **dict(entity_def)}],
        }
        return write("world.ldtk", json.dumps({"defs": definitions, "levels": levels} | more))

    return make


def drawn(r, path, camera=None, **options):
    with r.frame(camera=camera) as f:
        f.level(r.load_level(path, **options))
    return r.read()


def test_piles_of_shifted_flipped_and_faded_tiles_keep_their_order_inside_the_level(r, project):
    place = st.sampled_from([0, 8, 16]) | st.integers(-10, 34)
    tile = st.fixed_dictionaries(
        {
            "px": st.tuples(place, place),
            "src": st.sampled_from([(0, 0), (8, 0), (16, 0)]),
            "f": st.integers(0, 3),
            "a": st.sampled_from([1, 0.5]),
        }
    )

    @settings(max_examples=60)
    @given(st.lists(tile, max_size=14))
    def check(placed):
        canvas = np.zeros((48, 64, 4))
        for each in placed:
            pixels = SHEET[:, each["src"][0] :][:, :8]
            paint(
                canvas,
                pixels,
                each["px"],
                flip_x=each["f"] & 1,
                flip_y=each["f"] & 2,
                tint=(255, 255, 255, each["a"] * 255),
            )
        canvas[24:] = canvas[:, 32:] = 0
        assert np.abs(premultiplied(drawn(r, project(level(tiles(*placed))))) - canvas * 255).max() <= 4

    check()


def test_layers_are_front_to_back_over_the_background(r, project):
    red, green = ({"px": [0, 0], "src": [u, 0]} for u in (0, 8))
    place = {"topLeftPx": [16, 4], "scale": [2, 0.5], "cropRect": [8, 0, 4, 8]}
    layers = tiles(red, visible=False), tiles(green, __opacity=0.5, __pxTotalOffsetX=4), tiles(red)
    pixels = drawn(r, project(level(*layers, __bgColor="#0000FF", bgRelPath="sheet.png", __bgPos=place)))
    assert [at(pixels, *point) for point in [(0, 0), (16, 4), (23, 7), (24, 7), (32, 0)]] == [
        RED,
        GREEN,
        GREEN,
        BLUE,
        CLEAR,
    ]
    assert at(pixels, 5, 0) == pytest.approx((127, 128, 0, 255), abs=1)
    assert at(drawn(r, project(level(bgRelPath="sheet.png", bgPos="Repeat"))), 25, 20) == RED


@pytest.mark.parametrize(("scaling", "box"), [(False, (20, 24, 8, 8)), (True, (28, 24, 4, 4))])
def test_parallax(r, project, scaling, box):
    path = project(
        level(tiles({"px": [0, 0], "src": [0, 0]})), layer_def={"parallaxFactorX": 0.5, "parallaxScaling": scaling}
    )
    assert covered(drawn(r, path, rn.Camera((8, 0)))) == box


def test_int_grids_are_values_colours_and_terrain(r, project):
    path = project(level(layer("IntGrid", intGridCsv=[0] * 4 + [2] * 4 + [1] * 4)))
    grid = r.load_level(path).layer("IntGrid")
    assert grid.values[:, 0].tolist() == [0, 2, 1] and grid.solid[:, 0].tolist() == [False, False, True]
    assert [at(drawn(r, path), 0, y) for y in (0, 8, 16)] == [CLEAR, WHITE, BLUE]
    body = Platformer((8, 0), (4, 4))
    for _ in range(30):
        body.update(1 / 60, Terrain.from_layer(grid))
    assert body.y == 16


@pytest.mark.parametrize(
    ("mode", "box", "color"),
    [
        ("Stretch", (10, 10, 20, 20), GREEN), ("FitInside", (10, 20, 20, 10), GREEN), ("Cover", (10, 10, 20, 20), GREEN),
        ("FullSizeUncropped", (12, 22, 16, 8), GREEN), ("Repeat", (10, 10, 20, 20), RED), ("NineSlice", (10, 10, 20, 20), RED),
    ],
)  # fmt: skip
def test_entities(r, project, tmp_path, mode, box, color):
    fields = {
        "hp": ("Int", 3), "tint": ("Color", "#ff0000"), "path": ("Array<Point>", [{"cx": 1, "cy": 2}]),
        "door": ("EntityRef", {"entityIid": "b"}), "song": ("FilePath", "a.ogg"), "item": ("LocalEnum.Item", None),
    }  # fmt: skip
    entity = {
        "__identifier": "Chest",
        "iid": "a",
        "defUid": 7,
        "px": [20, 30],
        "__pivot": [0.5, 1],
        "width": 20,
        "height": 20,
    }
    entity["__tile"] = {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 8}
    entity["fieldInstances"] = [
        {"__identifier": name, "__type": kind, "__value": value} for name, (kind, value) in fields.items()
    ]
    path = project(
        level(layer("Entities", entityInstances=[entity])),
        entity_def={"tileRenderMode": mode, "nineSliceBorders": [1] * 4},
    )
    chest = r.load_level(path).object("Chest")
    assert (chest.id, chest.position, chest.rect) == ("a", (20, 30), (10, 10, 20, 20))
    assert chest.properties == {
        "hp": 3,
        "tint": RED,
        "path": [(1, 2)],
        "door": "b",
        "song": tmp_path / "a.ogg",
        "item": None,
    }
    pixels = drawn(r, path)
    assert (covered(pixels), at(pixels, 27, 25)) == (box, color)


def test_worlds_external_levels_and_the_command(r, project, write, tmp_path):
    tagged = {"enumTags": [{"enumValueId": "One_way", "tileIds": [1]}]}
    write("world/Two.ldtkl", "\ufeff" + json.dumps(level(tiles({"px": [0, 0], "src": [8, 0], "t": 1}), name="Two")))
    levels = [level(__bgColor="#ff0000"), level(name="Two", layerInstances=None, externalRelPath="world\\Two.ldtkl")]
    path = project(worlds=[{"worldLayout": "LinearVertical", "levels": levels}], tileset=tagged)
    assert [(each.name, each.world_position) for each in r.load_levels(path)] == [("One", (0, 0)), ("Two", (0, 24))]
    assert (
        at(drawn(r, path, name="Two"), 0, 0) == GREEN
        and len(r.load_level(path, name="Two").tileset.find("one_way")) == 1
    )
    assert main(["run", str(path), "-o", str(tmp_path / "a.png")]) == 0
    picture = load(tmp_path / "a.png")
    assert (picture.shape, at(picture, 0, 0), at(picture, 0, 24)) == ((48, 32, 4), RED, GREEN)
    with pytest.raises(rn.AssetError, match="no level 'two'; the closest is 'Two'"):
        r.load_level(path, name="two")


@pytest.mark.parametrize(
    ("broken", "tileset", "message"),
    [
        (
            level(tiles({"px": [0, 0], "src": [0, 0]})),
            {"relPath": "gone.png"},
            "world.ldtk: level 'One', layer 'Tiles': .*gone.png",
        ),
        (level(tiles({"px": [0, 0], "src": [24, 0]})), {"pxWid": 32}, r"at \(24, 0\) is not inside .* and save it"),
        (level(layer("IntGrid", intGridCsv=[1])), {}, "intGridCsv has 1 numbers, but needs 12"),
        (level(layer(__cWid=10**6, __cHei=10**6)), {}, "past its limit"),
        (level(layerInstances=None, externalRelPath="gone.ldtkl"), {}, "level 'One': .*gone.ldtkl"),
    ],
    ids=range(5),
)
def test_bad_projects(r, project, broken, tileset, message):
    with pytest.raises(rn.AssetError, match=message):
        r.load_level(project(broken, tileset=tileset))


def test_tiles_have_the_editors_ids_in_a_project_saved_as_json(r, project, tmp_path):
    path = project(level(tiles({"px": [0, 0], "src": [8, 0]})), tileset={"__cWid": 3, "__cHei": 1}, jsonVersion="1.5.3")
    loaded = r.load_level(path.rename(tmp_path / "world.json"))
    assert loaded.layer("Tiles").tilemap.cells[0, 0] == 2 and at(loaded.tileset.image(1).read(), 0, 0) == RED


def plain(x, y, u=16, **more):
    return {"px": [x, y], "src": [u, 0]} | more


OVERHANGING = [plain(x, y, f=(x + y) // 8 % 4) for x in range(-8, 40, 8) for y in range(-8, 32, 8)]


@pytest.mark.parametrize("camera", [None, rn.Camera((9, 7), zoom=2), rn.Camera((13, 9), angle=30)], ids=range(3))
@pytest.mark.parametrize("by_row", [False, True])
def test_a_moved_layer_is_cut_at_an_edge_that_is_not_on_the_grid(r, project, camera, by_row):
    moved = tiles(*OVERHANGING, __pxTotalOffsetX=3, __pxTotalOffsetY=-2)
    loaded = r.load_level(project(level(moved, pxWid=27, pxHei=19)))
    with r.frame(camera=camera) as f:
        f.level(loaded, (5, 4), by_row=by_row)
    actual = r.read()

    canvas = np.zeros((19, 27, 4))
    for each in OVERHANGING:
        paint(canvas, SHEET[:, 16:], np.add(each["px"], (3, -2)), flip_x=each["f"] & 1, flip_y=each["f"] & 2)
    expected = r.load_image(np.zeros((19, 27, 4), np.uint8))
    expected.write(np.rint(canvas * 255).astype(np.uint8), premultiplied=True)
    with r.frame(camera=camera) as f:
        f.sprite(expected, (5, 4))
    assert share_off(actual, r.read()) <= (0.005 if camera and camera.angle else 0)


def test_tiles_outside_the_level_are_not_solid_picked_or_refused(r, project):
    placed = plain(32, 0, 0), plain(-8, 8, 0), plain(9000, -9000, 0), plain(28, 16, 0)
    loaded = r.load_level(project(level(tiles(*placed))))
    assert np.argwhere(loaded.layer("Tiles").solid).tolist() == [[2, 3]]
    with r.frame() as f:
        f.level(loaded)
    assert r.pick((31, 20)) and not r.pick((33, 20))


def test_the_crop_cuts_int_grids_but_no_entities_and_can_be_lifted(r, project):
    entity = {"__identifier": "E", "px": [24, 0], "__pivot": [0, 0], "width": 16, "height": 8}
    entity["__tile"] = {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 8}
    layers = layer("Entities", entityInstances=[entity]), layer("IntGrid", intGridCsv=[1] * 12)
    loaded = r.load_level(project(level(*layers, pxWid=30, pxHei=20)))
    grid = loaded.layer("IntGrid")

    def extent(name):
        with r.frame() as f:
            f.level(loaded, layers=name)
        return covered(r.read())

    assert (extent("Entities"), extent("IntGrid")) == ((24, 0, 16, 8), (0, 0, 30, 20))
    grid.offset = 5, 0
    assert extent("IntGrid") == (5, 0, 30, 20)
    grid.repeat = True, False
    assert extent("IntGrid") == (0, 0, 64, 20)
    grid.crop = None
    assert extent("IntGrid") == (0, 0, 64, 24)


@pytest.mark.parametrize(
    "tileset", [{"relPath": None, "embedAtlas": "LdtkIcons"}, {"relPath": None}, {"uid": 99}], ids=range(3)
)
def test_tiles_with_no_picture_are_clear_but_keep_their_cells(r, project, tileset):
    entity = {"__identifier": "E", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8}
    entity["__tile"] = {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}
    layers = layer("Entities", entityInstances=[entity]), tiles(plain(8, 0, 0, t=0), plain(16, 0, 8, t=1))
    more = {"__cWid": 3, "__cHei": 1, "enumTags": [{"enumValueId": "passable", "tileIds": [1]}]}
    path = project(level(*layers, __bgColor="#0000ff"), tileset=tileset | more)
    assert (drawn(r, path)[:24, :32] == BLUE).all()
    loaded = r.load_level(path)
    assert loaded.object("E").tile == 0
    if "uid" not in tileset:  # or else it has been deleted, with its tags
        assert loaded.layer("Tiles").tilemap.cells[0].tolist() == [0, 1, loaded.tileset.number("T", 1), 0]
        assert loaded.layer("Tiles").solid[0].tolist() == [False, True, False, False]


@pytest.mark.parametrize("flips", range(4))
def test_a_tile_that_its_picture_cuts_off_is_flipped_as_a_whole_one(r, project, tmp_path, flips):
    picture = noise(13, 11)
    save(picture, tmp_path / "sheet.png")
    placed = {"px": [8, 8], "src": [8, 8], "f": flips}
    path = project(level(tiles(placed)), tileset={"__cWid": 2, "__cHei": 2})
    tile = np.pad(picture[8:, 8:], ((0, 5), (0, 3), (0, 0)))
    expected = tile[:: -1 if flips & 2 else 1, :: -1 if flips & 1 else 1]
    assert np.array_equal(drawn(r, path)[8:16, 8:16], expected)
    tileset = r.load_level(path).tileset
    assert np.array_equal(tileset.image(tileset.number("T", 3)).read(), tile)


def test_a_cut_off_tile_has_its_part_of_the_normal_map(r, project, tmp_path):
    normals = noise(16, 8)
    lit = []
    for width in 13, 16:
        save(solid(WHITE, width, 8), tmp_path / "sheet.png")
        save(np.ascontiguousarray(normals[:, :width]), tmp_path / "sheet_n.png")
        loaded = r.load_level(project(level(tiles(plain(0, 0, 8)))), normals=True)
        with r.frame() as f:
            f.level(loaded, depth=0)
            f.light((20, 4), 60)
            f.lighting(ambient="black", depth=9)
        lit.append(r.read()[:8, :5])
    assert np.array_equal(*lit) and lit[0][..., 0].std() > 20


def test_what_the_editor_leaves_behind_loads(r, project):
    entity = {"__identifier": "E", "defUid": 7, "px": [8, 0], "__pivot": [0, 0], "width": 8, "height": 8}
    shown = {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8}
    entities = [
        entity | {"__tile": shown},
        entity | {"__tile": shown, "width": 0},
        entity | {"__tile": shown | {"w": 0}},
        entity | {"__tile": shown | {"x": 800}},
    ]
    layers = layer("Entities", entityInstances=entities), tiles(plain(0, 0, 0), plain(16, 0, 800))
    path = project(
        level(*layers, bgRelPath="lost.png", bgPos="Cover", __bgPos=None),
        entity_def={"tileRenderMode": "NineSlice", "nineSliceBorders": []},
        tileset={"pxWid": 24, "pxHei": 8, "__cWid": 2000, "__cHei": 2000},
    )
    assert [at(drawn(r, path), x, 0) for x in (0, 8, 16)] == [RED, GREEN, CLEAR]


def test_projects_from_before_version_1(r, project):
    entity = {"__identifier": "E", "defUid": 7, "px": [20, 24], "__tile": {"tilesetUid": 1, "srcRect": [8, 0, 8, 8]}}
    grid = layer("IntGrid", intGrid=[{"coordId": 1, "v": 0}, {"coordId": 4, "v": 1}])
    layers = layer("Entities", entityInstances=[entity]), layer(gridTiles=[plain(16, 0, 0)], pxOffsetX=2), grid
    values = [{"identifier": "wall", "color": "#0000ff"}, {"identifier": "ice", "color": "#ffffff"}]
    path = project(
        level(*layers),
        layer_def={"intGridValues": values, "tilesetDefUid": 1},
        entity_def={"width": 8, "height": 4, "pivotX": 0.5, "pivotY": 1, "tileRenderMode": "Crop"},
    )
    loaded = r.load_level(path)
    assert loaded.object("E").rect == (16, 20, 8, 4)
    assert loaded.layer("IntGrid").values[:2, :2].tolist() == [[0, 1], [2, 0]]
    assert loaded.layer("IntGrid").value_names == {1: "wall", 2: "ice"}
    pixels = drawn(r, path)
    assert [at(pixels, *point) for point in [(8, 0), (0, 8), (17, 0), (25, 0), (16, 20)]] == [
        BLUE,
        WHITE,
        CLEAR,
        RED,
        GREEN,
    ]
