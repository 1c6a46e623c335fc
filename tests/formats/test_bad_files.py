"""Files that are no files, that are past a limit, or that are made to be costly; and unusual paths."""

import json
import os
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from fuzzing.samples import FORMATS, write_samples
from PIL import Image
from support import RED, at, load

import renderer as rn
from renderer.app.cli.command import main
from renderer.app.key_script import KeyScript
from renderer.formats import documents
from renderer.formats.build.maps import SECTOR, SPRITE, WALL, MapData, write_map
from renderer.formats.fonts import bmfont, bmfont_forms
from renderer.formats.models import model_data, obj
from renderer.sectors import Builder, World

LONG = 300_000  # a pattern that took quadratic time would not finish a line of this length
MAP = '<map width="1" height="1" tilewidth="8" tileheight="8">{}</map>'
LIQUID = "\nvec4 liquid(Liquid l) { return vec4(1, 0, 0, 1); }"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound") / "samples"
    write_samples(folder)
    Image.new("1", (8192, 8192)).save(folder / "vast.png")
    return folder


@pytest.fixture
def folder(samples, tmp_path, monkeypatch):
    """The samples, in a working folder with an awkward name."""
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "mes jeux [水] é"))
    return Path()


def written(name, content):
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return name


def _vast(path, data):
    with path.open("wb") as file:
        file.truncate(600 << 20)


def _forbidden(path, data):
    path.write_bytes(data)
    path.chmod(0)
    if os.access(path, os.R_OK):
        pytest.skip("this user may read every file")


def _make_pipe(path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("this system has no pipes among its files")
    os.mkfifo(path)


def _link_to_itself(path, data):
    if os.name == "nt":
        pytest.skip("on Windows, only some users may make links")
    path.symlink_to(path.name)


HARMS = {
    "empty": lambda path, data: path.touch(),
    "cut": lambda path, data: path.write_bytes(data[:21]),
    "vast": _vast,
    "folder": lambda path, data: path.mkdir(),
    "pipe": lambda path, data: _make_pipe(path),
    "loop": _link_to_itself,
    "forbidden": _forbidden,
}
COMMANDS = {
    **{name: [name] for name in ("orthogonal.tmx", "orthogonal.tmj", "world.ldtk", "rooms.map", "cube.raw", "house.obj")},
    **{name: ["orthogonal.tmx"] for name in ("ground.tsx", "chest.tx", "sheet.png")},
    **{name: ["rooms.map", "--art", "game"] for name in ("game/TILES000.ART", "game/PALETTE.DAT")},
    **{name: ["flat.scene"] for name in ("flat.scene", "aseprite.json")},
    "cave.ldtkl": ["world.ldtk"],
    "game.grp": ["rooms.map", "--art", "game.grp"],
    "liquid.glsl": ["lit.scene"],
}  # fmt: skip


@pytest.mark.parametrize("harm", HARMS)
def test_the_command_names_the_file_and_leaves_outputs_alone(folder, capsys, harm):
    Path("old.png").write_bytes(b"precious")
    for number, (name, arguments) in enumerate(COMMANDS.items()):
        if harm == "cut" and name in ("flat.scene", "cube.raw"):
            continue  # these may end after any line
        path = Path(name)
        before = set(folder.iterdir())
        sound = path.rename("../sound")
        HARMS[harm](path, sound.read_bytes())
        assert main(["run", *arguments, "-o", "old.png" if number % 2 else "new.png"]) == 1, name
        assert path.name in capsys.readouterr().err
        assert set(folder.iterdir()) == before and Path("old.png").read_bytes() == b"precious"
        path.rmdir() if harm == "folder" else path.unlink()
        sound.rename(path)


@pytest.mark.parametrize("make", [os.mkdir, _make_pipe])
def test_an_output_never_takes_the_place_of_a_folder_or_a_pipe(r, folder, make):
    make("out.png")
    with pytest.raises(rn.AssetError, match="out.png: cannot write it: it is a folder, a pipe or a device"):
        r.save("out.png")
    assert Path("out.png").exists() and not Path("out.png").is_file()


@pytest.mark.parametrize("stem", ["a\0", "\ud800", "a" * 5000], ids=["nul", "surrogate", "long"])
def test_names_that_no_file_can_have(r, folder, stem):
    for sample in (samples[0] for format, samples in FORMATS.items() if format != "keys"):
        with pytest.raises(rn.AssetError):
            sample.use(r, Path(stem) / sample.opened)
    with pytest.raises(rn.AssetError, match="cannot write it"):
        r.save(stem + ".png")
    with pytest.raises(rn.ShaderError):
        r.load_liquid(written("a.glsl", f'#include "{stem.encode(errors="replace").decode()}"'))


def test_spaces_and_letters_in_every_name(r, folder):
    for name in "part.glsl", "sheet.png", "house.mtl", "ground.tsx":
        Path(name).rename(f"é 水 {name}")
        for user in "liquid.glsl", "house.obj", "orthogonal.tmx", "chest.tx", "ground.tsx", "font.xml":
            if Path(user).exists():
                written(user, Path(user).read_text("utf-8").replace(name, f"é 水 {name}"))
    Path("house.obj").rename("ma maisonné.obj")
    lines = "size 64 48", "load orthogonal.tmx", 'load "ma maisonné.obj"', "pool liquid.glsl 0 0 9 9"
    assert main(["run", written("ça va.scene", "\n".join(lines)), "-o", "là bas.png", "--stats", "水 .json"]) == 0
    assert load("là bas.png").shape == (48, 64, 4) and json.loads(Path("水 .json").read_text())["faces_drawn"] == 5
    assert main(["run", "ça va.scene", "-o", "là bas.gif", "--seconds", "0.1"]) == 0
    assert r.load_font("font.xml").measure("AB") == (12, 9)


def _nested(depth):
    return '{"name": "p", "type": "list", "value": [' * depth + "]}" * depth


def _chunks(*chunks):
    return f'<layer><data encoding="csv">{"".join(chunks)}</data></layer>'


KEYED = "".join(f'<imagelayer><image source="vast.png" trans="00000{key}"/></imagelayer>' for key in range(5))
FINE_TILES = '<tileset tilewidth="9" tileheight="9"><image source="vast.png"/></tileset>'
LEVELS = {
    "deep XML": ("a.tmx", "<a>" * LONG, "a.tmx:1: its elements are nested too deeply"),
    "deep JSON": ("a.tmj", '{"a":' * LONG, "a.tmj: bad JSON: it is nested too deeply"),
    "deep property": (
        "a.tmj",
        f'{{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "properties": [{_nested(400)}]}}',
        "properties are nested more than 64 deep",
    ),
    "entities": ("a.tmx", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map/>', "a.tmx:1: declarations in a DOCTYPE"),
    "pictures": ("a.tmx", MAP.format(KEYED), "8,192 x 8,192 pixels take the file past its limit"),
    "tilesets": ("a.tmx", MAP.format(FINE_TILES * 3), "910 x 910 tiles take the file past its limit"),
    "thin chunks": (
        "a.tmx",
        MAP.format(_chunks(*(f'<chunk x="{x}" y="0" width="1" height="3000000"/>' for x in (0, 99)))),
        "96,000,000 cells take the file past its limit",
    ),
    "long csv": ("a.tmx", MAP.format(_chunks("0," * LONG)), "more than the 1x1 cells"),
    "late word": (
        "a.tmx",
        MAP.format(_chunks("0," * LONG, "x")).replace('width="1"', f'width="{LONG + 1}"'),
        "must be whole numbers.*'x'",
    ),
    "comment": ("a.tmj", "// mine\n{}", "a.tmj:1: bad JSON: it cannot hold comments"),
    "no name": (
        "a.tmj",
        '{"tilewidth": 1, "tileheight": 1, "width": 1, "height": 1, "infinite": 0.0, "properties": [{}]}',
        "a.tmj: 'name' is missing under 'properties'",
    ),
    "comma": ("a.ldtk", '{"a": 1,\n}', "bad JSON: remove the comma before this }"),
    "cut": ("a.ldtk", '{"a": [1,', "bad JSON: the file is cut short"),
    "blank line": ("a.tmx", '\n<?xml version="1.0"?><map/>', r"a.tmx:2: bad XML: nothing may stand before <\?xml"),
}


@pytest.mark.parametrize("case", LEVELS)
def test_levels_are_refused_with_the_true_cause(r, folder, case):
    name, text, message = LEVELS[case]
    with pytest.raises(rn.AssetError, match=message):
        r.load_level(written(name, text))


def test_ldtk_piles_and_repeated_pictures_have_limits(r, folder):
    project = json.loads(Path("world.ldtk").read_text())
    entities, tiles, _ = project["levels"][0]["layerInstances"]
    tiles["gridTiles"] = tiles["gridTiles"][:1] * 1025
    with pytest.raises(rn.AssetError, match=r"at \(0, 0\) are piled more than 1,024 deep"):
        r.load_level(written("a.ldtk", project))
    tiles["gridTiles"] = []
    entities["entityInstances"] = [entities["entityInstances"][2] | {"width": 8000, "height": 8000 + n} for n in range(5)]  # fmt: skip
    with pytest.raises(rn.AssetError, match="pixels take the file past its limit"):
        r.load_level(written("a.ldtk", project))


@pytest.mark.parametrize(
    ("module", "limit", "format", "message"),
    [
        (documents, "MAX_ELEMENTS", "tmx", r"orthogonal.tmx:\d+: it has more elements"),
        (documents, "MAX_CONTAINERS", "ldtk", "world.ldtk: it has more objects and lists"),
        (bmfont_forms, "MAX_FONT_ENTRIES", "bmfont", "text.fnt:3: it has more entries"),
        (bmfont, "MAX_USED_PIXELS", "bmfont", "text.fnt:3: page: 32 x 32 pixels take the file past"),
        (model_data, "MAX_LINES", "obj", "house.obj: it has more lines"),
        (obj, "MAX_FACES", "obj", "house.obj: it has more faces"),
        (obj, "MAX_SIDES", "obj", "house.obj:13: expected at most 1 vertex numbers"),
        (obj, "MAX_MATERIALS", "obj", "house.obj: it has more materials"),
    ],
)
def test_counts_have_limits(r, folder, monkeypatch, module, limit, format, message):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(rn.AssetError, match=message):
        FORMATS[format][0].use(r, Path(FORMATS[format][0].opened))


def test_build_files_have_limits(folder):
    Path("a.grp").write_bytes(b"KenSilverman" + struct.pack("<I", 70_000) + bytes(16 * 70_000))
    with pytest.raises(rn.AssetError, match="a.grp: the archive has 70,000 files"):
        World.load("rooms.map", art="a.grp")
    Path("game/TILES000.ART").write_bytes(struct.pack("<4i2hI", 1, 0, 0, 0, 20_000, 1, 0) + bytes(20_000))
    with pytest.raises(rn.AssetError, match="TILES000.ART: tile 0 is too large at 20000x1"):
        World.load("rooms.map", art="game")
    sectors = np.zeros(1, SECTOR)
    walls = np.zeros(8000, WALL)
    walls["x"], walls["y"] = np.random.default_rng(0).integers(60_000, size=(2, len(walls)))
    sectors["wallnum"] = len(walls)
    walls["point2"] = np.roll(range(len(walls)), -1)
    walls["nextsector"] = -1
    write_map(MapData(sectors, walls, np.zeros(0, SPRITE), (0, 0, 0, 0, 0)), Path("a.map"))
    with pytest.raises(rn.AssetError, match="a.map: the walls of sector 0 cross or crowd each other past the limit"):
        World.load("a.map")


def test_a_level_that_fails_leaves_nothing_on_the_gpu(r, folder):
    Path("cut.png").write_bytes(Path("sheet.png").read_bytes()[:200])
    layers = "".join(f'<imagelayer><image source="{name}"/></imagelayer>' for name in ("sheet.png", "cut.png"))
    with pytest.raises(rn.AssetError, match="cut.png: cannot read the image"):
        r.load_level(written("a.tmx", MAP.format(layers)))
    assert not r._atlas._shared


def test_scattered_chunks_that_overlap_and_straddle_blocks(r, folder):
    boxes = (-3, 14, 20, 5), (10, 17, 9, 20), (5_000_000, -7, 1, 1)
    cells = [np.random.default_rng(0).integers(10, size=(height, width)) for _, _, width, height in boxes]
    chunk = '<chunk x="{}" y="{}" width="{}" height="{}">{}</chunk>'
    layer = _chunks(*(chunk.format(*box, ",".join(map(str, own.flat))) for box, own in zip(boxes, cells, strict=True)))
    tilemap = r.load_level(written("a.tmx", MAP.format('<tileset source="ground.tsx"/>' + layer))).layers[0].tilemap
    expected = np.zeros((50, 50), int)
    expected[14:19, 2:22], expected[17:37, 15:24] = cells[:2]
    row, column = np.indices(expected.shape)
    assert np.array_equal(tilemap.tiles_at(column - 5, row), expected) and tilemap.extent == (-3, -7, 5_000_004, 44)


@pytest.mark.parametrize(
    "text",
    [
        "#line 1" + " " * LONG + "1",
        "uniform float a" + " " * LONG + ";",
        "uniform float a; // range(" + "1" * LONG,
        "uniform sampler2D a; // texture(" + " " * LONG + ".",
        "uniform vec3 a; // " + "color " * (LONG // 2),
        "#if 0\n" + "uniform a " * (LONG // 4) + "\n#endif",
        "uniform int a = 4294967295;",
        "\n" * LONG,
    ],
    ids=range(8),
)
def test_shaders_with_long_lines_and_large_numbers(r, folder, text):
    with r.frame() as f:
        f.mask(r.load_liquid(written("a.glsl", text + LIQUID)), (0, 0), size=4)
    assert at(r, 0, 0) == RED


@pytest.mark.parametrize("length", ["2000000000", "9" * 5000], ids=["large", "vast"])
def test_a_uniform_array_has_a_limit(r, folder, length):
    with pytest.raises(rn.ShaderError, match="a.glsl:1: a uniform array may have up to 16,384 items"):
        r.load_liquid(written("a.glsl", f"uniform mat4 a[{length}];" + LIQUID))


def test_an_expression_too_long_for_the_compiler_never_reaches_it(r, folder):
    text = "uniform float a = 0.0005;\nvec4 liquid(Liquid l) {{\n return vec4({}, 0, 0, 1); }}"
    with r.frame() as f:
        f.mask(r.load_liquid(written("a.glsl", text.format("+".join("a" * 2000)))), (0, 0), size=4)
    assert at(r, 0, 0) == RED
    with pytest.raises(rn.ShaderError, match="a.glsl:3: an expression may have up to 2,048 operators"):
        r.load_liquid(written("a.glsl", text.format("+".join("a" * 100_000))))


@pytest.mark.parametrize("value", ["3", ".5f", "true"])
def test_a_value_in_place_of_an_arrays_type_never_reaches_the_compiler(r, folder, value):
    with pytest.raises(rn.ShaderError, match="a.glsl:2: expected a type before the"):
        r.load_liquid(written("a.glsl", f"\nuniform float a[2] = {value}[2](0.1, 0.2);" + LIQUID))


def test_a_nul_is_named_by_its_line(r, folder):
    with pytest.raises(rn.ShaderError, match="a.glsl:3: it holds a NUL"):
        r.load_liquid(written("a.glsl", "\n\n\0" + LIQUID))


def test_a_sector_with_many_pillars_is_cut_around_each(folder):
    builder = Builder()
    corners = [(100 + x * 100, 100 + y * 100 + x) for x in range(25) for y in range(25)]
    pillars = [[(x, y), (x + 20, y), (x + 20, y + 20), (x, y + 20)] for x, y in corners]
    builder.room([(0, 0), (3000, 0), (3000, 3000), (0, 3000)], holes=pillars)
    builder.build(start=(9, 9)).save("a.map")
    sides = np.diff(World.load("a.map").triangles(0), axis=1)
    assert np.abs(np.linalg.det(sides)).sum() / 2 == pytest.approx(3000**2 - 625 * 20**2)


def test_a_materials_colour_is_read_rightly_or_refused(folder):
    written("house.mtl", "newmtl brick\nKd 0.2  # grey\nnewmtl slate\nKd 0 0 0")
    assert obj.read_obj(Path("house.obj")).colors.max(axis=(0, 1)).tolist() == [51, 51, 51]
    written("house.mtl", "newmtl brick\nKd 0,8 0,3 0,2")
    with pytest.raises(rn.AssetError, match="house.mtl:2: expected three numbers.*decimal point"):
        obj.read_obj(Path("house.obj"))


def test_a_font_in_xml_as_a_formatter_leaves_it(r, folder):
    shutil.copy("sheet.png", "a&b.png")
    text = Path("font.xml").read_text().replace('" ', '"\n   ').replace("=", " = ").replace("sheet", "a&amp;b")
    text = text.replace("</font>", '<!-- <kerning first="65" second="66" amount="50"/> --></font>')
    assert r.load_font(written("a.fnt", text)).measure("AB") == (12, 9)


def test_key_spans_may_overlap_and_come_in_any_order():
    script = KeyScript("a:5-7,a:1-6,a:2-3,b:6,a:9-9", 1)
    assert ["".join(sorted(script.held(step))) for step in range(10)] == ["", *"aaaaa", "ab", "", "", ""]
