"""A file that is given as a level, but is something else, is named for what it is."""

import gzip
import json

import pytest
from support import RED, solid

import renderer as rn
from renderer.formats.images import png_bytes

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
OTHERS = [
    ("a.tmx", POINTER, "Git LFS pointer; run `git lfs pull`"),
    ("a.ldtk", POINTER, "Git LFS pointer"),
    ("a.world", "\n<!DOCTYPE html>\n<html><br>", "a web page; download the file itself"),
    ("a.tmx", '<map>\n<<<<<<< HEAD\n<layer/>\n=======\n', "a.tmx:2: a merge has left a conflict"),
    ("a.png", png_bytes(solid(RED)), "a picture; load it with load_image"),
    ("a.xcf", b"gimp xcf v011\0", "a GIMP document; export it as a PNG"),
    ("a.svg", '<?xml version="1.0"?><svg width="1"/>', "an SVG drawing"),
    ("a.tmx", '<?xml version="1.0"?>\n<map version="1.10">\n<layer', "a.tmx:3: bad XML: the file is cut short"),
    ("a.tmj", '{"compressionlevel": -1,', "bad JSON: the file is cut short"),
    ("a.tmx.gz", gzip.compress(b"<map/>"), "an archive; unpack it"),
    ("a.map", b"\7\0\0\0" + bytes(20), "Build engine; load it with World.load"),
    ("a.tscn", "[gd_scene load_steps=2 format=3]\n", "from Godot"),
    ("a.unity", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "from Unity"),
    ("a.yy", '{\n  "$GMRoom":"v1",\n}', "a room from GameMaker"),
    ("a.lua", 'return {\n  version = "1.10",', "export for Lua; load the .tmx"),
    ("a.csv", "1,2,-1\r\n3,4,5\r\n", "exported as CSV"),
    ("a.txt", "####\n#..#\n", "neither XML nor JSON.*Tiled's .tmx"),
    ("a.tsx", '<tileset name="t"/>', "a 'tileset'; load a map that uses it"),
    ("a.json", '{"tilewidth": 8, "image": "a.png"}', "a 'tileset'; load a map that uses it"),
    ("a.tj", '{"type": "template"}', "a 'template'; load a map that uses it"),
    ("a.tiled-project", '{"folders": ["."]}', "a Tiled project.*load one of its maps"),
    ("a.ldtkl", '{"layerInstances": []}', "one level's file from LDtk.*open its project"),
    ("data.json", '{"uniqueIdentifer": "a", "layers": ["a.png"]}', "LDtk's simplified export"),
    ("a.json", '{"ogmoVersion": "3.4.0", "layers": []}', "from Ogmo Editor.*LDtk can import"),
    ("a.json", '{"tileSize": 16, "mapWidth": 2, "layers": []}', "from Sprite Fusion"),
    ("a.json", '{"tileswide": 2, "tileshigh": 2, "tilewidth": 8, "layers": []}', "from Pyxel Edit"),
    ("a.xml", '<TextureAtlas imagePath="a.png"/>', "a Sparrow atlas.*load_sheet"),
    ("a.oel", '<level width="640"/>', "such as Ogmo 2"),
    ("a.json", '{"layers": [], "name": "mine"}', "not a Tiled map or an LDtk project"),
]  # fmt: skip


def test_other_files_are_named(r, write):
    for name, content, message in OTHERS:
        with pytest.raises(rn.AssetError, match=message) as caught:
            r.load_level(write(name, content))
        assert name in str(caught.value)


def test_a_map_may_have_keys_that_other_formats_have(r, write):
    sizes = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8}
    for more in {"frames": 3, "layers": []}, {"maps": []}:
        assert r.load_level(write("a.json", json.dumps(sizes | more))).bounds == (0, 0, 16, 8)


def test_so_are_the_files_that_a_level_names(r, write):
    write("part", POINTER)
    level = {"identifier": "A", "externalRelPath": "part"}
    for path in (
        write("a.tmx", '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset source="part"/></map>'),
        write("a.world", json.dumps({"maps": [{"fileName": "part"}]})),
        write("a.ldtk", json.dumps({"defs": {}, "levels": [level]})),
    ):
        with pytest.raises(rn.AssetError, match=f"{path.name}.*part: this is a Git LFS pointer"):
            r.load_level(path)
