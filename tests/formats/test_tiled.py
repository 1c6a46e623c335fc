import base64
import gzip
import json
import zlib

import numpy as np
import pytest
from support import BLUE, CLEAR, GREEN, RED, WHITE, at, covered, desktop, load, noise, save, solid, wait_for

import renderer as rn
from renderer.app.cli.command import main
from renderer.formats.tiled.cells import zstd

SHEET = np.hstack([solid(RED), solid(GREEN), solid(BLUE), noise(4)])
TILESET = '<tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="art/sheet.png"/>{}</tileset>'
PLAIN_TILESET = TILESET.format("")
CELLS = np.uint32([1, 2, 0, 4 | rn.FLIP_X])
EXPECTED = np.vstack([SHEET[:, :8], np.hstack([solid(CLEAR), SHEET[:, :11:-1]])])
LAYER = '<layer name="ground" {}><data encoding="csv">1,2,0,2147483652</data></layer>'


@pytest.fixture
def level(r, write, tmp_path):
    """A function that writes a map of 2x2 cells around some XML, and loads it."""
    (tmp_path / "art").mkdir()
    save(SHEET, tmp_path / "art/sheet.png")

    def load_map(body, attributes="", tileset=PLAIN_TILESET, change=lambda text: text):
        text = f'<map width="2" height="2" tilewidth="4" tileheight="4" {attributes}>\n{tileset}\n{body}\n</map>'
        return r.load_level(write("map.tmx", change(text)))

    return load_map


def drawn(r, level, time=0, camera=None, **options):
    with r.frame(time=time, camera=camera) as f:
        f.level(level, **options)
    return r.read()


def packed(data, compression=""):
    """Bytes as Tiled stores them: compressed, and then in base64."""
    compress = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}[compression]
    return base64.b64encode(compress(bytes(data))).decode()


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd", "tiles", "list"])
def test_every_encoding_in_xml_and_json(r, level, write, compression):
    if compression in ("tiles", "list"):
        tiles = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in CELLS)
        data = (
            f"<data>{tiles}</data>" if compression == "tiles" else '<data encoding="csv">\n1, 2,\n0,2147483652\n</data>'
        )
        fields = {"data": CELLS.tolist()}
    else:
        data = f'<data encoding="base64" compression="{compression}">\n  {packed(CELLS, compression)}\n</data>'
        fields = {"encoding": "base64", "compression": compression, "data": packed(CELLS, compression)}
    write("art/t.tsx", TILESET.format("").replace("art/", ""))
    document = {"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, "layers": [{"type": "tilelayer", **fields}]}
    document["tilesets"] = [{"firstgid": 1, "source": "art\\t.tsx"}]
    for loaded in level(f"<layer>{data}</layer>"), r.load_level(write("m.tmj", "\ufeff" + json.dumps(document))):
        assert np.array_equal(drawn(r, loaded)[:8, :8], EXPECTED)


@pytest.mark.parametrize(
    "change",
    [lambda t: "\ufeff" + t.replace("\n", "\r\n"), lambda t: t.encode("utf-16"), lambda t: t.replace("art/", "art\\")],
)
def test_files_as_people_save_them(r, level, change):
    assert np.array_equal(drawn(r, level(LAYER.format(""), change=change))[:8, :8], EXPECTED)


def test_groups_pass_on_offset_opacity_tint_and_visibility(r, level):
    inner = LAYER.format('offsetx="2" opacity="0.5"')
    loaded = level(
        f'<group name="g" offsetx="8" opacity="0.8" tintcolor="#80ffff">{inner}</group><group visible="0">{inner}</group>'
    )
    pixels = drawn(r, loaded)
    assert covered(pixels) == (10, 0, 8, 8) and at(pixels, 10, 0) == pytest.approx((128, 0, 0, 102), abs=1)
    assert [layer.index for layer in loaded.layers] == [0, 1] and loaded.layer("g/ground").index == 0
    assert loaded.picture_bounds == (0, 0, 18, 8)


def test_layers_count_whether_drawn_or_not(r, level):
    loaded = level('<objectgroup name="marks"/>' + LAYER.format('visible="0"'))
    with r.frame() as f:
        f.level(loaded, (20, 0), depth=10, layers=["ground"])
        f.rect((20, 0), 2, depth=10.5)
        f.rect((22, 0), 2, depth=11)
    assert (at(r, 20, 0), at(r, 22, 0)) == (RED, WHITE) and not drawn(r, loaded).any()
    with pytest.raises(rn.ArgumentError, match="no layer 'Ground'; the closest is 'ground'"):
        drawn(r, loaded, layers=["Ground"])


def test_colour_keys_parallax_and_repeating_image_layers(r, level):
    image = '<imagelayer offsety="20" repeatx="1" parallaxx="0.5"><image source="art/sheet.png" trans="00ff00"/></imagelayer>'
    pixels = drawn(r, level(image, 'parallaxoriginx="24"'), camera=rn.Camera((32, 24)))
    assert [at(pixels, x, 20) for x in (4, 8, 12, 52)] == [RED, CLEAR, BLUE, RED] and covered(pixels)[1::2] == (20, 4)


@pytest.mark.parametrize(("mode", "expected"), [("add", (255, 100, 100, 255)), ("multiply", (100, 0, 0, 255))])
def test_blend_modes(r, level, mode, expected):
    with r.frame(clear=(100, 100, 100)) as f:
        f.level(level(LAYER.format(f'mode="{mode}"')))
    assert at(r, 0, 0) == expected


@pytest.mark.parametrize(("time", "color"), [(0, GREEN), (0.1, GREEN), (0.101, BLUE), (0.3, BLUE), (0.35, GREEN)])
def test_animation_in_cells_and_objects(r, level, time, color):
    film = '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile>'
    loaded = level(
        LAYER.format("") + '<objectgroup><object gid="1" x="20" y="4"/></objectgroup>', tileset=TILESET.format(film)
    )
    pixels = drawn(r, loaded, time)
    assert at(pixels, 0, 0) == at(pixels, 20, 0) == color


def test_tile_objects_stretch_turn_align_and_sort(r, level):
    def place(attributes, alignment="unspecified"):
        tileset = TILESET.format("").replace("name=", f'objectalignment="{alignment}" name=')
        return drawn(r, level(f'<objectgroup><object x="20" y="20" {attributes}/></objectgroup>', tileset=tileset))

    assert covered(place('gid="1" width="12" height="6"')) == (20, 14, 12, 6)
    assert covered(place('gid="1" width="12" height="6" rotation="90"')) == (20, 20, 6, 12)
    assert covered(place('gid="1" width="12" height="6"', "top")) == (14, 20, 12, 6)
    assert np.array_equal(place(f'gid="{4 | rn.FLIP_DIAGONAL | rn.FLIP_X}"')[16:20, 20:24], np.rot90(SHEET[:, 12:], -1))
    pair = '<objectgroup {}><object gid="1" y="5"/><object gid="2" y="4"/></objectgroup>'
    assert [at(drawn(r, level(pair.format(order))), 0, 2) for order in ("", 'draworder="index"')] == [RED, GREEN]


def test_collections_with_big_tiles_parts_offsets_and_a_vast_sheet(r, level, tmp_path):
    save(solid(WHITE, 2100, 12), tmp_path / "wide.png")
    collection = """<tileset firstgid="10" name="c"><tileoffset x="1" y="8"/>
        <tile id="5" x="4" width="6" height="4"><image source="art/sheet.png"/></tile>
        <tile id="9" width="8" height="12"><image source="wide.png"/></tile></tileset>"""
    pixels = drawn(r, level('<layer><data encoding="csv">19,15,0,19</data></layer>', tileset=collection))
    assert covered(pixels) == (1, 0, 12, 16) and [at(pixels, 1, 0), at(pixels, 6, 9)] == [WHITE, WHITE]
    pixels = drawn(r, level('<layer><data encoding="csv">19,15,0,0</data></layer>', tileset=collection))
    assert [at(pixels, 4, 9), at(pixels, 6, 9), at(pixels, 10, 9)] == [WHITE, GREEN, BLUE]


def test_tiles_scaled_to_the_grid(r, level):
    tileset = '<tileset firstgid="1" tilerendersize="grid" {}><tile id="0" width="8"><image source="art/sheet.png"/></tile></tileset>'
    layer = '<layer><data encoding="csv">1,0,0,0</data></layer>'
    assert covered(drawn(r, level(layer, tileset=tileset.format("")))) == (0, 0, 4, 4)
    assert covered(drawn(r, level(layer, tileset=tileset.format('fillmode="preserve-aspect-fit"')))) == (0, 1, 4, 2)


@pytest.mark.parametrize(
    ("attributes", "corners"),
    [
        ('orientation="isometric"', [(2, 0), (4, 2), (0, 2)]),
        ('orientation="staggered" staggeraxis="y" staggerindex="odd"', [(0, 0), (4, 0), (2, 2)]),
        ('orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="2"', [(0, 2), (3, 0), (0, 6)]),
    ],
)
def test_other_orientations(r, level, attributes, corners):
    for cells, corner in zip(["1,0,0,0", "0,1,0,0", "0,0,1,0"], corners, strict=True):
        assert covered(drawn(r, level(f'<layer><data encoding="csv">{cells}</data></layer>', attributes)))[:2] == corner


def test_infinite_maps_with_chunks_far_apart(r, level):
    chunks = "".join(f'<chunk x="{x}" y="{-x}" width="2" height="1">1,2</chunk>' for x in (-16, 3_000_000))
    loaded = level(f'<layer name="a"><data encoding="csv">{chunks}</data></layer>', 'infinite="1"')
    for x in -16, 3_000_000:
        assert covered(drawn(r, loaded, camera=rn.Camera((x * 4, -x * 4)))) == (32, 24, 8, 4)
        assert loaded.layer("a").tilemap.tiles_at(x + 1, -x) == 2
    loaded.layer("a").tilemap.set_tiles(-900, np.array([7, 8]), 3)
    assert covered(drawn(r, loaded, camera=rn.Camera((-3600, 28)))) == (32, 24, 4, 8)


def test_objects_properties_templates_and_shapes_as_data(r, level, write, tmp_path):
    write("art/t.tsx", TILESET.format("").replace("art/", ""))
    write(
        "art/chest.tx",
        """<template><tileset firstgid="7" source="t.tsx"/><object name="chest" type="loot" gid="9" width="8" height="8">
        <properties><property name="gold" type="int" value="5"/><property name="locked" type="bool" value="true"/></properties>
        </object></template>""",
    )
    tile = '<tile id="1" type="one_way"><objectgroup><object x="1" width="2" height="3"/></objectgroup></tile>'
    loaded = level(
        """<properties><property name="width" type="float" value="1.5"/><property name="note">two\nlines</property>
        <property name="glow" type="color" value="#80ff0000"/><property name="next" type="file" value="b.tmx"/>
        <property name="hp" type="class"><properties><property name="max" type="int" value="9"/></properties></property>
        </properties><objectgroup offsetx="10"><object id="3" name="path" class="route" x="1" y="2" rotation="90">
        <polyline points="0,0 5,0"/></object><object template="art/chest.tx" x="0" y="8">
        <properties><property name="gold" type="int" value="50"/></properties></object></objectgroup>""",
        tileset=TILESET.format(tile),
    )
    assert loaded.properties == {
        "width": 1.5, "note": "two\nlines", "glow": (255, 0, 0, 128), "next": tmp_path / "b.tmx", "hp": {"max": 9},
    }  # fmt: skip
    path = loaded.objects(type="route")[0]
    chest = loaded.object("chest")
    assert (path.id, path.shape) == (3, "polyline") and np.allclose(path.points, [(11, 2), (11, 7)])
    assert (chest.type, chest.rect, chest.properties) == ("loot", (10, 0, 8, 8), {"gold": 50, "locked": True})
    assert at(drawn(r, loaded), 17, 0) == BLUE
    assert loaded.tileset.find("one_way") == [2] and loaded.tileset.info(2).shapes[0].rect == (1, 0, 2, 3)


BOMB = packed(bytes(50_000_000), "zstd")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('<layer name="a"><data encoding="csv">1,2,3</data></layer>', "map.tmx:3: layer 'a': the data has 3 cells"),
        ('<layer name="a"><data encoding="csv">1,2,3,9</data></layer>', "column 1, row 1 has gid 9"),
        ('<layer name="a"><data encoding="csv">1,2,x,1</data></layer>', "layer 'a'.*'x'"),
        (
            '<layer name="a"><data encoding="base64" compression="lz4">AA==</data></layer>',
            "unsupported compression 'lz4'",
        ),
        ('<layer name="a"><data encoding="base64" compression="zlib">AAAA</data></layer>', "zlib data is broken"),
        (f'<layer name="a"><data encoding="base64" compression="zstd">{BOMB}</data></layer>', "more than the 2x2"),
        ('<layer name="a" width="99999" height="99999"><data/></layer>', "past its limit"),
        ('<layer name="a" opacity="half"/>', "opacity must be a number, not 'half'"),
        ('<objectgroup name="a"><object id="4" gid="77"/></objectgroup>', "layer 'a', object 4: its gid 77"),
        ('<tileset firstgid="9" source="gone.tsx"/>', "map.tmx:3: .*gone.tsx: cannot read"),
        ('<imagelayer name="sky"><image source="gone.png"/></imagelayer>', "map.tmx:3: layer 'sky': .*gone.png"),
        ("<layer>", "map.tmx:4: bad XML"),
        ("<group>" * 500 + "</group>" * 500, "nested"),
    ],
    ids=range(13),
)
def test_bad_maps_name_the_place(level, body, message):
    with pytest.raises(rn.AssetError, match=message):
        level(body)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{\n"a": }', "m.json:2: bad JSON"),
        ('{"frames": []}', "not a Tiled map"),
        ("<tileset/>", "a 'tileset'"),
    ],
)
def test_files_that_are_no_maps(r, write, text, message):
    with pytest.raises(rn.AssetError, match=message):
        r.load_level(write("m.json", text))


@pytest.mark.parametrize("in_collection", [False, True])
def test_an_isometric_tiles_shapes_are_in_its_own_pixels(level, tmp_path, in_collection):
    save(solid(RED, 16, 20), tmp_path / "tall.png")
    image = '<image source="tall.png"/>'
    shapes = """<objectgroup><object x="0" y="0" width="8" height="4"/><object x="8" y="8"><point/></object>
        <object x="4" y="4" rotation="90"><polyline points="0,0 4,0"/></object></objectgroup>"""
    body = f'<tile id="0">{image}{shapes}</tile>' if in_collection else f'{image}<tile id="0">{shapes}</tile>'
    head = f'<tileset firstgid="1" tilewidth="16" tileheight="{99 if in_collection else 20}">'
    loaded = level("", tileset=f'{head}<grid orientation="isometric" width="16" height="8"/>{body}</tileset>')
    half_of_floor, near_corner, turned = loaded.tileset.info(1).shapes
    assert half_of_floor.points == ((8, 12), (16, 16), (12, 18), (4, 14)) and half_of_floor.rect == (4, 12, 12, 6)
    assert near_corner.position == (8, 20)
    assert np.allclose(turned.points, [(8, 16), (6, 20)])


@pytest.mark.parametrize("size", ["", 'width="0" height="0"'])
def test_an_isometric_grid_with_no_size_has_that_of_the_tiles(level, tmp_path, size):
    save(solid(RED, 16, 8), tmp_path / "flat.png")
    tile = '<tile id="0"><objectgroup><object x="8" y="0"><point/></object></objectgroup></tile>'
    body = f'<grid orientation="isometric" {size}/><image source="flat.png"/>{tile}'
    loaded = level("", tileset=f'<tileset firstgid="1" tilewidth="16" tileheight="8">{body}</tileset>')
    assert loaded.tileset.info(1).shapes[0].position == (16, 4)


def soft_light(b, s):
    return np.where(
        s <= 0.5,
        b - (1 - 2 * s) * b * (1 - b),
        b + (2 * s - 1) * (np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, b**0.5) - b),
    )


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


MODES = {
    "screen": lambda b, s: 1 - (1 - b) * (1 - s), "overlay": lambda b, s: hard_light(s, b), "darken": np.minimum,
    "lighten": np.maximum, "color-dodge": lambda b, s: np.minimum(b / (1 - s + 1e-9), 1),
    "color-burn": lambda b, s: 1 - np.minimum((1 - b) / (s + 1e-9), 1), "hard-light": hard_light,
    "soft-light": soft_light, "difference": lambda b, s: abs(b - s), "exclusion": lambda b, s: b + s - 2 * b * s,
}  # fmt: skip


@pytest.mark.parametrize("mode", MODES)
def test_the_modes_that_need_a_shader(r, level, mode):
    body = f'<group mode="{mode}"><layer><data encoding="csv">4,0,0,0</data></layer><objectgroup><object gid="4" x="8" y="4"/></objectgroup></group>'
    with r.frame(clear=(40, 128, 220)) as f:
        f.level(level(body))
    expected = MODES[mode](np.array([40, 128, 220]) / 255, SHEET[:, 12:, :3] / 255) * 255
    assert np.abs(r.read()[:4, :4, :3] - expected).max() <= 1 and np.abs(r.read()[:4, 8:12, :3] - expected).max() <= 1


@pytest.mark.parametrize(("attributes", "stands_on"), [('renderorder="right-up"', 8), ('orientation="isometric"', 4)])
def test_characters_walk_behind_and_in_front_of_rows_and_objects(r, level, tmp_path, attributes, stands_on):
    save(solid(GREEN, 4, 20), tmp_path / "tree.png")
    trees = '<tileset firstgid="1"><tile id="0"><image source="tree.png"/></tile></tileset>'
    post = '<objectgroup offsetx="20"><object gid="1" x="0" y="8"/></objectgroup>'
    loaded = level('<layer><data encoding="csv">0,0,1,0</data></layer>' + post, attributes, tileset=trees)
    for feet, color in (stands_on - 0.5, GREEN), (stands_on + 0.5, RED):
        with r.frame() as f:
            f.level(loaded, (0, 30), depth=100, by_row=True)
            f.rect((0, 20), (64, 8), color=RED, depth=130 + feet)
        assert {tuple(pixel) for pixel in r.read()[24].tolist()} == {RED, color}
        assert (r.read()[24] == color).all(axis=1).sum() == (8 if color == GREEN else 64)
    assert [hit.kind for hit in r.pick((1, 24))] == ["sprite", "tilemap"]


def test_solid_cells_and_positions(level):
    loaded = level(LAYER.format('offsetx="100"'), tileset=TILESET.format('<tile id="1" class="passable"/>'))
    ground = loaded.layer("ground")
    assert ground.solid.tolist() == [[True, False], [False, True]]
    assert ground.solid_at([(101, 1), (1, 1), (107, 7)]).tolist() == [True, False, True] and ground.solid_at((100, 0))
    assert ground.to_cell((105, 1)).tolist() == [1, 0] and ground.to_world((1, 0)).tolist() == [106, 2]


def test_unused_tiles_of_a_collection_load_when_a_cell_is_changed_to_them(r, level, tmp_path):
    save(solid(WHITE), tmp_path / "spare.png")
    loaded = level(
        LAYER.format(""),
        tileset=PLAIN_TILESET + '<tileset firstgid="9"><tile id="0"><image source="spare.png"/></tile></tileset>',
    )
    loaded.layer("ground").tilemap.cells[0, 0] = 9
    assert at(drawn(r, loaded), 0, 0) == WHITE


def test_the_export_may_be_larger_than_any_texture(level, tmp_path):
    level(LAYER.format('offsetx="40000"'))
    assert main(["run", str(tmp_path / "map.tmx"), "-o", str(tmp_path / "out.png")]) == 0
    assert np.array_equal(load(tmp_path / "out.png")[:, 40000:], EXPECTED)


def test_the_viewer_pans_and_reloads(level, tmp_path, display):
    level(LAYER.format(""))
    with desktop(display, "-m", "renderer", "run", tmp_path / "map.tmx") as app:
        wait_for(lambda: at(app.screen(), 600, 300) == RED, "the level")
        (tmp_path / "map.tmx").write_text((tmp_path / "map.tmx").read_text().replace("1,2,0", "3,2,0"))
        wait_for(lambda: at(app.screen(), 600, 300) == BLUE, "the saved level")
        app.do("mousemove", 700, 300, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mousemove", 600, 300)
        wait_for(lambda: at(app.screen(), 600, 300) == GREEN, "the pan")
        app.quit()


def test_by_row_keeps_backdrops_behind_and_storeys_on_top(r, level):
    cells = '<layer {}><data encoding="csv">{}</data></layer>'
    sky = '<imagelayer repeaty="1"><image source="art/sheet.png"/></imagelayer>'
    post = '<objectgroup><object gid="1" x="4" y="4"/></objectgroup>'
    loaded = level(sky + post + cells.format("", "2,3,0,0") + cells.format('offsety="-2"', "3,0,0,0"))
    assert [at(drawn(r, loaded, by_row=True), *point) for point in [(0, 0), (0, 3), (4, 0), (0, 20)]] == [
        BLUE,
        GREEN,
        BLUE,
        RED,
    ]


def test_hiding_one_object_and_the_data_that_is_not_drawn(r, level):
    objects = '<objectgroup><object name="coin" gid="1" y="4"/><object name="sign"><text wrap="1" color="#ff0000">Hi</text></object></objectgroup>'
    loaded = level(
        objects, tileset=TILESET.format('<properties><property name="a" type="int" value="2"/></properties>')
    )
    loaded.set_visible(loaded.object("coin"), False)
    style = loaded.object("sign").text_style
    assert not drawn(r, loaded).any() and (style["wrap"], style["color"], loaded.tileset.properties) == (
        True,
        RED,
        {"t": {"a": 2}},
    )


@pytest.mark.parametrize(("center", "corner"), [((10, 6), (22, 18)), ((18, 2), (18, 20))])
def test_a_parallax_layer_lies_where_it_was_put_while_the_camera_is_on_the_origin(r, level, center, corner):
    slow = level(LAYER.format('parallaxx="0.5" parallaxy="0.5"'))
    slow.layers[0].parallax_origin = 10, 6
    assert covered(drawn(r, slow, camera=rn.Camera(center)))[:2] == corner
