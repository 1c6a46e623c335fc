"""Small scripts and assets that the tests of scripts share."""

import numpy as np
from support import CORPUS

import renderer as rn

HERO = """engineMode platformer
load room.tmx
load red.png as hero
place hero at start
bindInput hero
"""
CUBES = [rn.ASSETS / "models/cube.raw", *CORPUS.glob("open/raw/*/cube.raw")]
ROOM = """<map orientation="orthogonal" width="8" height="4" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8" columns="1" tilecount="1"><image source="green.png" width="8" height="8"/></tileset>
<layer name="Solid" width="8" height="4"><data encoding="csv">0,0,0,0,0,0,0,1, 0,0,0,0,0,0,0,1, 0,0,0,0,0,0,0,1, 1,1,1,1,1,1,1,1</data></layer>
<objectgroup><object name="start" x="12" y="24"><point/></object><object name="rail" x="4" y="4"><polyline points="0,0 30,0"/></object></objectgroup></map>"""


def ink(pixels):
    """The picture, made transparent where it shows the dark background."""
    return np.dstack([pixels[..., :3], (pixels[..., :3].max(axis=2) > 50) * 255]).astype(np.uint8)
