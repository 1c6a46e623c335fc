"""Small Tiled and LDtk files that between them use all that is read."""

import base64
import gzip
import json
import zlib

import numpy as np
from fuzzing.sample import Sample, alone

import renderer as rn
from renderer.formats.tiled.cells import zstd

_CELLS = np.uint32([1, 2, 0, 4 | 1 << 31, 20, 21])
_PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": lambda data: gzip.compress(data, mtime=0)}
_PACKERS["zstd"] = zstd.compress
_PACKED = {name: base64.b64encode(pack(_CELLS.tobytes())).decode() for name, pack in _PACKERS.items()}
_CSV = ",".join(map(str, _CELLS))

_TSX = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="8" tileheight="8" margin="1" spacing="1" objectalignment="center">
 <grid orientation="isometric" width="8" height="4"/>
 <tileoffset x="1" y="-1"/>
 <image source="sheet.png" trans="ff00ff"/>
 <tile id="0" type="wall"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
 <tile id="1"><objectgroup><object x="1" y="1" width="4" height="4"/></objectgroup></tile>
</tileset>
"""
_TX = """<template>
 <tileset firstgid="1" source="ground.tsx"/>
 <object name="chest" gid="2" width="8" height="8"><properties><property name="gold" type="int" value="5"/></properties></object>
</template>
"""
_TMX_REST = """
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="20" name="props" tilerendersize="grid" fillmode="preserve-aspect-fit">
  <tile id="0" x="2" y="2" width="9" height="12"><image source="sheet.png"/></tile>
  <tile id="1"><image source="sheet.png"/></tile>
 </tileset>
 <properties>
  <property name="glow" type="color" value="#80ff0000"/><property name="next" type="file" value="b.tmx"/>
  <property name="hp" type="class" propertytype="Health"><properties><property name="most" type="float" value="9.5"/></properties></property>
  <property name="all" type="list"><item type="bool" value="true"/></property>
 </properties>
 <imagelayer name="sky" repeatx="1" repeaty="1" parallaxx="0.5" offsety="3"><image source="sheet.png"/></imagelayer>
 <group name="group" offsetx="2" opacity="0.8" tintcolor="#80ffff" parallaxy="2" mode="screen">{}</group>
 <objectgroup name="things" draworder="topdown" offsetx="1" parallaxx="1">
  <object id="1" gid="1" x="10" y="20" width="12" height="6" rotation="30"/>
  <object id="2" template="chest.tx" x="4" y="8"/>
  <object id="3" x="1" y="2"><polygon points="0,0 5,0 5,5"/></object>
  <object id="4" width="9" height="9"><text wrap="1" pixelsize="9" color="#ff0000">Hello</text></object>
 </objectgroup>
</map>
"""
_TMX_LAYERS = [
    f'<layer name="csv" width="3" height="2"><data encoding="csv">\n{_CSV}\n</data></layer>',
    "<layer><data>" + "".join(f'<tile gid="{gid}"/>' for gid in _CELLS) + "</data></layer>",
    *(f'<layer><data encoding="base64" compression="{name}">{text}</data></layer>' for name, text in _PACKED.items()),
    '<layer><data encoding="csv">'
    + "".join(f'<chunk x="{x}" y="0" width="3" height="2">{_CSV}</chunk>' for x in (0, -16))
    + "</data></layer>",
]
_GRIDS = [
    {"orientation": "orthogonal", "renderorder": "left-up", "infinite": 0},
    {"orientation": "isometric", "infinite": 1},
    {"orientation": "staggered", "staggeraxis": "y", "staggerindex": "even"},
    {"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 4, "parallaxoriginx": 5},
]
_SIZE = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "backgroundcolor": "#102030"}
_TSJ = {"type": "tileset", "name": "ground", "tilewidth": 8, "tileheight": 8, "margin": 0, "image": "sheet.png"}
_TSJ["tiles"] = [{"id": 0, "animation": [{"tileid": 1, "duration": 100}]}]
_TJ = {"type": "template", "tileset": {"firstgid": 1, "source": "ground.tsj"}, "object": {"gid": 2, "name": "chest"}}
_PROPERTIES = [
    {"name": "hp", "type": "class", "propertytype": "Health", "value": {"most": 9, "bar": {"tint": "#ff0000"}}},
    {"name": "all", "type": "list", "value": [{"type": "int", "value": 1}]},
]
_TMJ_REST = {
    "type": "map",
    "properties": _PROPERTIES,
    "tilesets": [
        {"firstgid": 1, "source": "ground.tsj"},
        {"firstgid": 20, "tiles": {"0": {"image": "sheet.png"}, "1": {"image": "sheet.png"}}},
    ],
    "layers": [
        {"type": "imagelayer", "image": "sheet.png", "repeatx": True, "x": 1, "properties": {"old": 1}},
        {"type": "tilelayer", "name": "list", "width": 3, "height": 2, "offsetx": 0, "data": _CELLS.tolist()},
        *({"type": "tilelayer", "encoding": "base64", "compression": n, "data": text} for n, text in _PACKED.items()),
        {
            "type": "group",
            "parallaxx": 0.5,
            "layers": [
                {
                    "type": "tilelayer",
                    "chunks": [{"x": x, "y": x, "width": 3, "height": 2, "data": _CELLS.tolist()} for x in (0, 9000)],
                }
            ],
        },
        {
            "type": "objectgroup",
            "objects": [
                {"id": 1, "gid": 1, "x": 9, "y": 9, "width": 8, "height": 4, "rotation": 10, "visible": True},
                {"id": 2, "template": "chest.tj", "x": 4, "y": 8},
                {"id": 3, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": 4}]},
                {"id": 4, "text": {"text": "Hello", "wrap": True}},
            ],
        },
    ],
}


def _dumped(value):
    return json.dumps(value, indent=1)


def _attributes(values):
    return " ".join(f'{key}="{value}"' for key, value in values.items())


TMX = {
    f"{grid['orientation']}.tmx": f"<map {_attributes(_SIZE | grid)}>" + _TMX_REST.format("\n".join(_TMX_LAYERS))
    for grid in _GRIDS
}
TMJ = {f"{grid['orientation']}.tmj": _dumped(_SIZE | grid | _TMJ_REST) for grid in _GRIDS}
TILESETS = {"ground.tsx": _TSX, "ground.tsj": _dumped(_TSJ)}
TEMPLATES = {"chest.tx": _TX, "chest.tj": _dumped(_TJ)}

_PATTERN = {"regexp": r"part_(-?\d+)_(\d{1,3})\.tm[xj]", "multiplierX": 24, "multiplierY": 16, "offsetX": -8}
_MAPS = [{"fileName": "orthogonal.tmx", "x": 0, "y": 0}, {"fileName": "isometric.tmj", "x": -24, "y": 16}]
WORLD = {
    "land.world": _dumped({"type": "world", "maps": _MAPS, "patterns": [_PATTERN]}),
    "part_1_0.tmj": TMJ["orthogonal.tmj"],
}

_BAR = [{"name": "tint", "type": "color", "value": "#ff00ff00"}, {"name": "art", "type": "file", "value": "sheet.png"}]
_HEALTH = [
    {"name": "most", "type": "float", "value": 3},
    {"name": "bar", "type": "class", "propertyType": "Bar", "value": {"art": "a.png"}},
    {"name": "kind", "type": "string", "propertyType": "Kind", "value": "fire"},
]
_WALL = [{"name": "hp", "type": "class", "propertyType": "Health", "value": {}}, _PROPERTIES[1]]
_TYPES = [
    {"name": "Kind", "type": "enum", "storageType": "string", "values": ["fire", "ice"]},
    {"name": "Bar", "type": "class", "members": _BAR},
    {"name": "Health", "type": "class", "useAs": ["property"], "members": _HEALTH},
    {"name": "wall", "type": "class", "useAs": ["tile", "object"], "members": _WALL},
]
PROJECT = {
    "game.tiled-project": _dumped({"folders": ["."], "objectTypesFile": "types.xml", "propertyTypes": _TYPES}),
    "types.xml": '<objecttypes><objecttype name="door"><property name="key" type="int" default="1"/></objecttype></objecttypes>',
}


def _layer(kind, **more):
    size = {"__gridSize": 8, "__cWid": 3, "__cHei": 2, "__opacity": 1, "__pxTotalOffsetX": 0}
    return {"__identifier": kind, "__type": kind, "layerDefUid": 5} | size | more


_MODES = "FitInside", "Cover", "NineSlice"
_FIELDS = [
    {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}]},
    {"__identifier": "tint", "__type": "Color", "__value": "#ff0000"},
    {"__identifier": "song", "__type": "FilePath", "__value": "a.ogg"},
]
_ENTITY = {"__identifier": "Chest", "px": [9, 9], "__pivot": [0.5, 1], "width": 12, "height": 10}
_ENTITY["__tile"] = {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}
_TILES = [{"px": [0, 0], "src": [8, 0], "f": 1, "t": 1, "a": 1}, {"px": [3, 2], "src": [0, 8], "a": 0.5}]
_TILES += [{"px": [20, 12], "src": [28, 28], "f": 2}, {"px": [-8, 0], "src": [0, 0]}]
_OLD_ENTITY = {"__identifier": "Old", "defUid": 9, "px": [4, 4], "__tile": {"tilesetUid": 1, "srcRect": [0, 0, 8, 8]}}
_CAVE = {"identifier": "Cave", "pxWid": 24, "pxHei": 16, "bgRelPath": "sheet.png", "bgPos": "Repeat"}
_CAVE["layerInstances"] = [_layer("AutoLayer", __tilesetDefUid=1, autoLayerTiles=_TILES)]
_CAVE["layerInstances"] += [
    _layer("Tiles", __tilesetDefUid=2, gridTiles=_TILES),
    _layer("IntGrid", intGrid=[{"coordId": 1, "v": 0}]),
    _layer("Entities", entityInstances=[_OLD_ENTITY]),
]
_HALL = {"identifier": "Hall", "pxWid": 24, "pxHei": 16, "worldX": 0, "__bgColor": "#203040", "bgRelPath": "sheet.png"}
_HALL |= {
    "__bgPos": {"topLeftPx": [1, 2], "scale": [2, 0.5], "cropRect": [0, 0, 8, 8]},
    "fieldInstances": _FIELDS,
    "layerInstances": [
        _layer("Entities", entityInstances=[_ENTITY | {"defUid": uid} for uid in range(len(_MODES))]),
        _layer("Tiles", __tilesetDefUid=1, gridTiles=_TILES),
        _layer("IntGrid", intGridCsv=[0, 1, 0, 1, 1, 1]),
    ],
}
_TILESET = {"uid": 1, "relPath": "sheet.png", "tileGridSize": 8, "__cWid": 4, "__cHei": 4, "padding": 0, "spacing": 0}
_TILESET |= {"enumTags": [{"enumValueId": "Wall", "tileIds": [1]}], "customData": [{"tileId": 2, "data": "note"}]}
_DEFINITIONS = {
    "tilesets": [_TILESET, {"uid": 2, "embedAtlas": "LdtkIcons", "tileGridSize": 8, "__cWid": 4, "__cHei": 4}],
    "layers": [
        {"uid": 5, "parallaxFactorX": 0.2, "tilePivotX": 0, "intGridValues": [{"value": 1, "color": "#0000ff"}]}
    ],
    "entities": [{"uid": uid, "tileRenderMode": mode, "nineSliceBorders": [1] * 4} for uid, mode in enumerate(_MODES)],
}
_DEFINITIONS["entities"].append({"uid": 9, "width": 8, "height": 4, "pivotX": 0.5, "tileRenderMode": "Crop"})
_LEVELS = [_HALL, {"identifier": "Cave", "pxWid": 24, "pxHei": 16, "externalRelPath": "cave.ldtkl"}]
LDTK = {
    "world.ldtk": _dumped({"defs": _DEFINITIONS, "defaultGridSize": 8, "worldLayout": "Free", "levels": _LEVELS}),
    "cave.ldtkl": _dumped(_CAVE),
}


def _level(r, path):
    levels = r.load_levels(path)
    for level in levels[:8]:  # a damaged world may list one map a thousand times
        with r.frame(camera=rn.Camera((12, 8)), time=0.12) as f:
            f.level(level)
            f.level(level, level.world_position, by_row=True)
        for layer in level.layers:
            if layer.tilemap:
                layer.solid_at((4, 4))
    for level in levels:
        level.release()


def _level_with_project(r, path):
    r.load_level(path, project=False).release()
    try:
        _level(r, path)
    except rn.RendererError as error:
        raise AssertionError("a project that was only found has stopped its map") from error
    r.load_level(path, project=path.parent / "game.tiled-project").release()


def _used_by_maps(xml, json):
    return [Sample(name, top, _level) for name, maps in ((xml, TMX), (json, TMJ)) for top in maps]


FORMATS = {
    "tmx": alone(_level, *TMX),
    "tmj": alone(_level, *TMJ),
    "tileset": _used_by_maps(*TILESETS),
    "template": _used_by_maps(*TEMPLATES),
    "world": alone(_level, "land.world"),
    "project": [
        Sample(name, top, _level_with_project)
        for name in (*PROJECT, "game.tiled-project")
        for top in ("orthogonal.tmx", "orthogonal.tmj")
    ],
    "ldtk": [*alone(_level, "world.ldtk") * 3, Sample("cave.ldtkl", "world.ldtk", _level)],
}


def write_samples(folder):
    for name, text in (TMX | TMJ | TILESETS | TEMPLATES | WORLD | PROJECT | LDTK).items():
        (folder / name).write_text(text)
