"""Small sprite sheets that between them use all that is read."""

import json

import aseprite_support as ase
import numpy as np
from fuzzing.sample import alone
from support import noise

_FRAME = {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "duration": 100}
_TRIMMED = {"rotated": True, "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 12, "h": 12}}
_SLICE = {"name": "body", "keys": [{"frame": 0, "bounds": _FRAME["frame"], "pivot": {"x": 1, "y": 2}}]}
_TAG = {"name": "run", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}
_PADDED = {"spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4}, "sourceSize": {"w": 12, "h": 12}}
_CROPPED = {"trimmed": False, "spriteSourceSize": {"x": 9, "y": 2}, "sourceSize": {"w": 8, "h": 6}}
_POLYGON = {"verticesUV": [[0, 0], [8, 0], [7, 6], [1, 5]], "triangles": [[0, 1, 2], [0, 2, 3]]}
_SHEETS = {
    "aseprite.json": {
        "frames": {"run 0": _FRAME, "run 1": _FRAME | _TRIMMED},
        "meta": {"image": "sheet.png", "scale": "1", "frameTags": [_TAG], "slices": [_SLICE]},
    },
    "packed.json": {
        "textures": [{"image": "sheet.png", "frames": [_FRAME | {"filename": "a", "pivot": {"x": 0.5, "y": 1}}]}],
        "animations": {"spin": ["a", "run 1"]},
        "meta": {"related_multi_packs": ["aseprite.json"]},
    },
    "padded.json": {
        "frames": {f"cat #run {number}.aseprite": _FRAME | _PADDED for number in (0, 2)},
        "meta": {"image": "sheet.png", "frameTags": [_TAG | {"from": 3, "to": 5}], "slices": [_SLICE]},
    },
    "polygons.json": {"frames": {"a": _FRAME | _POLYGON, "b": _FRAME | _CROPPED}, "meta": {"image": "sheet.png"}},
}
_ATLASES = {
    "old.atlas": """
sheet.png
size: 32,32
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: true
  xy: 2, 2
  size: 6, 8
  orig: 10, 12
  offset: 1, 2
  index: 1
button
  rotate: false
  xy: 12, 2
  size: 8, 8
  split: 2, 2, 3, 3
  orig: 8, 8
  offset: 0, 0
  index: -1
""",
    "new.atlas": """sheet.png
pma:true
scale:0.5
arm
bounds:2,2,6,8
offsets:1,2,10,12
rotate:270

sheet.png
walk
bounds:0,0,8,8
index:0
""",
}
_SPARROW = """<TextureAtlas imagePath="sheet.png">
 <SubTexture name="run0000" x="2" y="2" width="8" height="6" pivotX="4" pivotY="6"/>
 <SubTexture name="run0001" x="12" y="2" width="8" height="6" rotated="true" frameX="-1" frameY="-2" frameWidth="9" frameHeight="12"/>
</TextureAtlas>"""
_DOCUMENTS = {"rgba.aseprite": 32, "grey.aseprite": 16, "indexed.aseprite": 8}


def _document(depth):
    pixels = noise(4, opaque=False)[..., : depth // 8]
    if depth == 8:
        pixels = pixels % 4
    layers = [ase.layer(flags=9), ase.layer(group=True, opacity=200), ase.layer(level=1, mode="hue")]
    first = [
        ase.old_palette([(9, 9, 9)] * 4),
        ase.palette(noise(4)[0].tolist()),
        ase.tileset(0, np.stack([pixels] * 3)),
        *layers,
        ase.layer(level=1, mode="dodge", tileset=0),
        ase.tags(("run", 0, 1, 2, 3)),
        ase.slice_chunk("body", [(0, 1, 1, 6, 6, 1, 1, 2, 2, 3, 3)], center=True, pivot=True),
        ase.cel(0, pixels, raw=True),
        ase.cel(2, pixels, position=(-1, 2), opacity=99),
        ase.tilemap(3, [[1, 0], [2 | ase.FLIP_DIAGONAL, 1 | ase.FLIP_X]], position=(1, -1)),
    ]
    return ase.document((8, 8), first, [ase.link(0, 0), ase.link(2, 0, z=1), ase.link(3, 0)], depth=depth, flags=3)


def _sheet(r, path):
    sheet = r.load_sheet(path)
    with r.frame() as f:
        for tag in None, *sheet.tags:
            f.sprite(sheet.animation(tag).at(0.15), (9, 9), anchor=sheet.pivots.get(sheet.names[0], (0, 0)))
    sheet.release()


def _image(r, path):
    image = r.load_image(path)
    with r.frame() as f:
        f.sprite(image, (9, 9))
    image.release()


FORMATS = {
    "sheet": alone(_sheet, *_SHEETS),
    "aseprite": [*alone(_sheet, *_DOCUMENTS), *alone(_image, "rgba.aseprite")],
    "atlas": alone(_sheet, *_ATLASES),
    "sparrow": alone(_sheet, "sparrow.xml"),
}


def write_samples(folder):
    for name, sheet in _SHEETS.items():
        (folder / name).write_text(json.dumps(sheet, indent=1))
    for name, text in (_ATLASES | {"sparrow.xml": _SPARROW}).items():
        (folder / name).write_text(text)
    for name, depth in _DOCUMENTS.items():
        (folder / name).write_bytes(_document(depth))
