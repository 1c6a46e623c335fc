"""A 2D and 2.5D renderer. Everything on screen is a draw call in one sorted array.

import renderer as rn

with rn.Renderer((640, 360)) as r:
    with r.frame(clear="#102030") as f:
        f.sprite(r.load_image("hero.png"), (40, 200))
    r.save("frame.png")
"""

from renderer import bundled
from renderer.app.input import Input
from renderer.app.player import run
from renderer.app.session import Game, simulate
from renderer.bundled import ASSETS
from renderer.camera import Camera
from renderer.drawing.frame import TOP, Frame
from renderer.drawing.image import Image, Texture
from renderer.drawing.level import Layer, Level
from renderer.drawing.renderer import Entity, Renderer
from renderer.drawing.shaders import Liquid, Material
from renderer.drawing.tilemap import Tilemap, Tileset
from renderer.drawlist.rows import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from renderer.drawlist.stats import Stats
from renderer.errors import ArgumentError, AssetError, ContextError, RendererError, ShaderError
from renderer.formats.level import LevelObject, TileInfo
from renderer.grid import Grid
from renderer.rect import Rect

if bundled.ROOT != bundled.PACKAGE:
    __path__.append(str(bundled.ROOT))  # a checkout keeps `renderer.demos` beside the package

__all__ = [
    "ASSETS",
    "FLIP_DIAGONAL",
    "FLIP_X",
    "FLIP_Y",
    "TOP",
    "ArgumentError",
    "AssetError",
    "Camera",
    "ContextError",
    "Entity",
    "Frame",
    "Game",
    "Grid",
    "Image",
    "Input",
    "Layer",
    "Level",
    "LevelObject",
    "Liquid",
    "Material",
    "Rect",
    "Renderer",
    "RendererError",
    "ShaderError",
    "Stats",
    "Texture",
    "TileInfo",
    "Tilemap",
    "Tileset",
    "run",
    "simulate",
]
