import json
from pathlib import Path

import pytest
from support import BLUE, RED, save, solid

import renderer as rn
from renderer.api.tooling import reload_now
from renderer.formats.tiled import files


def member(name, type, value, custom=None):
    return {"name": name, "type": type, "value": value} | ({"propertyType": custom} if custom else {})


def custom_class(name, *members, uses=None):
    return {"type": "class", "name": name, "members": members} | ({"useAs": uses} if uses else {})


def numbers(name, uses=None, **values):
    return custom_class(name, *(member(key, "int", value) for key, value in values.items()), uses=uses)


def set_to(**values):
    items = "".join(f'<property name="{name}" type="int" value="{value}"/>' for name, value in values.items())
    return f"<properties>{items}</properties>"


def objects(*placed):
    return f"<objectgroup>{''.join(placed)}</objectgroup>"


ONE_DOOR = objects('<object name="it" type="Door"/>')


@pytest.fixture
def save_project(write):
    def save_project(*types, name="game.tiled-project", folders=(".",), **more):
        return write(name, json.dumps({"folders": folders, "propertyTypes": types} | more))

    return save_project


@pytest.fixture
def save_map(write):
    def save_map(body, more="", name="maps/a.tmx"):
        return write(name, f'<map width="1" height="1" tilewidth="8" tileheight="8" {more}>{body}</map>')

    return save_map


def test_everything_with_a_class_takes_its_defaults(r, save_project, save_map, tmp_path):
    save(solid(RED, 8), tmp_path / "sheet.png")
    uses = "map", "tileset", "tile", "layer", "object"
    save_project(*(numbers("C", [use], a=n, b=n) for n, use in enumerate(uses)), numbers("Sky", c=7, d=7))
    shape = objects('<object type="C"/>')
    tile = f'<tile id="0" type="C">{set_to(b=9)}{shape}</tile>'
    tileset = f'<tileset name="T" class="C" tilewidth="8" tileheight="8"><image source="../sheet.png"/>{tile}</tileset>'
    layers = f'<group class="Sky">{set_to(b=8)}<imagelayer name="L" class="C">{set_to(d=1)}</imagelayer></group>'
    level = r.load_level(save_map(set_to(b=9) + tileset + layers + objects('<object type="Unknown"/>'), 'class="C"'))
    assert level.properties == {"a": 0, "b": 9}
    assert level.tileset.properties["T"] == {"a": 1, "b": 1}
    assert level.tileset.info(1).properties == {"a": 2, "b": 9}
    assert level.tileset.info(1).shapes[0].properties == {"a": 4, "b": 4}
    assert level.layer("L").properties == {"a": 3, "b": 8, "c": 7, "d": 1}
    assert level.objects()[0].properties == {}
    assert tmp_path / "game.tiled-project" in level.files


def test_an_object_inherits_in_tileds_order(r, save_project, save_map, write, tmp_path):
    save(solid(RED, 8), tmp_path / "sheet.png")
    save_project(numbers("Coin", ["tile"], a=0, b=0, c=0, d=0), numbers("Gem", e=5))
    tile = f'<tile id="0" type="Coin">{set_to(b=1, c=1, d=1)}</tile>'
    write("t.tsx", f'<tileset tilewidth="8" tileheight="8"><image source="sheet.png"/>{tile}</tileset>')
    write("coin.tx", f'<template><tileset source="t.tsx"/><object gid="1">{set_to(c=2, d=2)}</object></template>')
    write("gem.tx", '<template><object type="Gem"/></template>')
    placed = f'<object template="../coin.tx">{set_to(d=3)}</object>', '<object gid="1" type="Gem"/>'
    level = r.load_level(save_map('<tileset source="../t.tsx"/>' + objects(*placed, '<object template="../gem.tx"/>')))
    coin, of_another_class, gem = (each.properties for each in level.objects())
    assert (coin, gem) == ({"a": 0, "b": 1, "c": 2, "d": 3}, {"e": 5})
    assert of_another_class == {"e": 5, "b": 1, "c": 1, "d": 1}


def test_nested_classes_are_the_same_in_xml_and_json(r, save_project, save_map, write, tmp_path):
    glow = member("tint", "color", "#ff0000ff"), member("art", "file", "art/glow.png"), member("size", "float", 2)
    lamp = [
        member("near", "class", {"size": 5}, "Glow"),
        member("far", "class", {"size": 6}, "Glow"),
        member("fuel", "string", "oil,gas", "Fuel"),
        member("mode", "int", 2, "Mode"),
        member("unset", "color", ""),
        member("owner", "object", 0),
    ]
    fuel = {"type": "enum", "name": "Fuel", "values": ["oil", "gas"], "valuesAsFlags": True}
    project = save_project(custom_class("Lamp", *lamp), custom_class("Glow", *glow), fuel)
    xml = """<properties><property name="lamp" type="class" propertytype="Lamp"><properties>
        <property name="far" type="class" propertytype="Glow"><properties>
          <property name="tint" type="color" value="#ffff0000"/><property name="art" type="file" value="own.png"/>
        </properties></property><property name="removed" value="kept"/></properties></property></properties>"""
    value = {"far": {"tint": "#ffff0000", "art": "own.png"}, "removed": "kept"}
    document = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
    document["properties"] = [{"name": "lamp", "type": "class", "propertytype": "Lamp", "value": value}]
    for path in save_map(xml), write("maps/a.tmj", json.dumps(document)):
        assert r.load_level(path, project=project).properties["lamp"] == {
            "near": {"tint": BLUE, "art": tmp_path / "art/glow.png", "size": 5},
            "far": {"tint": RED, "art": tmp_path / "maps/own.png", "size": 2},
            **{"fuel": "oil,gas", "mode": 2, "unset": None, "owner": 0, "removed": "kept"},
        }
    assert r.load_level(path, project=False).properties["lamp"] == value
    value["far"]["tint"] = "was text"
    write("maps/a.tmj", json.dumps(document))
    assert r.load_level(path, project=project).properties["lamp"]["far"]["tint"] == "was text"


def test_a_project_that_is_found_changes_no_value_that_the_map_stores(r, save_project, write):
    members = [member("tint", "color", ""), member("art", "file", ""), member("size", "float", 1)]
    members += [member("path", "list", []), member("key", "int", 7)]
    save_project(custom_class("Lamp", member("glow", "class", {}, "Glow")), custom_class("Glow", *members))
    stored = {"tint": "#ffff0000", "art": "own.png", "size": 5, "path": [{"type": "int", "value": 1}]}
    lamp = {"name": "lamp", "type": "class", "propertytype": "Lamp", "value": {"glow": stored}}
    path = write("a.tmj", json.dumps({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [lamp]}))
    glow = r.load_level(path).properties["lamp"]["glow"]
    assert glow == stored | {"key": 7} and type(glow["size"]) is int


def test_objects_do_not_share_their_defaults(r, save_project, save_map):
    save_project(custom_class("Door", member("lock", "class", {}, "Lock")), numbers("Lock", key=1))
    first, second = r.load_level(save_map(ONE_DOOR * 2)).objects()
    first.properties["lock"]["key"] = 2
    assert second.properties == {"lock": {"key": 1}}


def test_which_project_a_map_belongs_to(r, save_project, save_map, tmp_path, monkeypatch):
    path = save_map(ONE_DOOR, name="game/maps/a.tmx")

    def key(**options):
        return r.load_level(path, **options).object("it").properties.get("key")

    elsewhere = save_project(numbers("Door", key=1), name="game/other.tiled-project", folders=["other"])
    assert (key(), key(project=elsewhere)) == (None, 1)
    save_project(numbers("Door", key=2), folders=["game\\maps"])
    assert (key(), key(project=False)) == (2, None)
    monkeypatch.chdir(path.parent)
    path = Path("a.tmx")
    assert key() == 2
    for name in "one", "two":
        save_project(numbers("Door", key=3), numbers(name), name=f"game/maps/{name}.tiled-project")
    assert key() == 3
    save_project(numbers("Door", key=4), name="game/maps/two.tiled-project")
    with pytest.warns(match="one.tiled-project and two.tiled-project differ on the class 'Door'"):
        assert key() is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("types.xml", '<objecttypes><objecttype name="Door"><property name="key" type="int" default="4"/></objecttype></objecttypes>'),
        ("types.json", '\ufeff[{"name": "Door", "properties": [{"name": "key", "type": "int", "value": 4}]}]'),
    ],
    ids=["xml", "json"],
)  # fmt: skip
def test_the_object_types_of_older_projects(r, save_project, save_map, write, name, text):
    save_project(objectTypesFile=name)
    assert r.load_level(save_map(ONE_DOOR)).object("it").properties == {}
    write(name, text)
    assert r.load_level(save_map(ONE_DOOR)).object("it").properties == {"key": 4}


def test_a_saved_project_reloads_its_maps(save_project, save_map):
    save_project(numbers("Door", key=1))
    with rn.Renderer((8, 8), reload=True) as r:
        level = r.load_level(save_map(ONE_DOOR))
        save_project(numbers("Door", key=22))
        reload_now(r)
        assert level.object("it").properties == {"key": 22}


def test_a_broken_project_is_an_error_only_if_it_is_given(r, save_map, write):
    project = write("game.tiled-project", '{"folders": [')
    assert r.load_level(save_map(objects("<object/>"))).objects()
    path = save_map(objects(f'<object name="it" type="Door">{set_to(own=1)}</object>'))
    message = "game.tiled-project:1: bad JSON: the file is cut short"
    for level in path, write("land.world", '{"maps": [{"fileName": "maps/a.tmx"}]}'):
        with pytest.warns(match=f"{level.name} is loaded without the defaults.*{message}.*project=False"):
            assert r.load_level(level).object("it").properties == {"own": 1}
        with pytest.raises(rn.AssetError, match=message):
            r.load_level(level, project=project)
    with pytest.raises(rn.AssetError, match="a.tmx.*opacity"):
        r.load_level(save_map(ONE_DOOR + '<objectgroup opacity="half"/>'))


def test_a_broken_save_of_a_project_takes_no_defaults_away(save_project, save_map, write):
    write("game.tiled-project", "{")
    with rn.Renderer((8, 8), reload=True) as r:
        with pytest.warns(match="without the defaults"):
            level = r.load_level(save_map(ONE_DOOR))
        save_map(ONE_DOOR * 2)
        with pytest.warns(match="without the defaults"):
            reload_now(r)
        assert len(level.objects()) == 2
        save_project(numbers("Door", key=1))
        reload_now(r)
        write("game.tiled-project", "{")
        reload_now(r)
        assert level.object("it").properties == {"key": 1} and "game.tiled-project:1" in r.reload_errors[0]


DOUBLING = [custom_class(f"C{n}", *(member(key, "class", {}, f"C{n + 1}") for key in "ab")) for n in range(50)]


@pytest.mark.parametrize(
    ("types", "message"),
    [
        ([custom_class("Door", member("again", "class", {}, "Door"))], "member 'again': .* a class contains itself"),
        ([custom_class("Door", member("key", "int", "gold"))], "class 'Door', member 'key': value must be a number"),
        ([numbers("Door") | {"type": "Class"}], "unsupported type 'Class'; the closest is 'class'"),
        ([custom_class("Door", member("all", "class", {}, "C0")), *DOUBLING], "default values take the file past"),
    ],
    ids=range(4),
)
def test_bad_classes(r, save_project, save_map, monkeypatch, types, message):
    monkeypatch.setattr(files, "MAX_DEFAULT_VALUES", 10_000)
    project = save_project(*types)
    with pytest.raises(rn.AssetError, match=message):
        r.load_level(save_map(ONE_DOOR), project=project)
    with pytest.warns(match=message):
        assert r.load_level(save_map(ONE_DOOR)).object("it").properties == {}
