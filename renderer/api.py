"""The public names of `renderer`."""

from renderer.app.input import Input
from renderer.app.player import run
from renderer.app.session import Game, simulate
from renderer.bundled import ASSETS
from renderer.camera import Camera
from renderer.camera3d import Camera3D
from renderer.drawing.canvas import Canvas
from renderer.drawing.font import Font
from renderer.drawing.frame import TOP, Entity, Frame
from renderer.drawing.image import Image, Texture
from renderer.drawing.inspector import BatchInfo, Explanation, Hit
from renderer.drawing.level import Layer, Level
from renderer.drawing.model import Model
from renderer.drawing.renderer import Renderer
from renderer.drawing.shaders import Effect, Liquid, Material
from renderer.drawing.sheet import Animation, Sheet
from renderer.drawing.stage import Stage
from renderer.drawing.tilemap import Tilemap, Tileset
from renderer.drawlist.rows import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from renderer.drawlist.stats import Stats
from renderer.errors import ArgumentError, AssetError, ContextError, RendererError, ScriptError, ShaderError
from renderer.formats.level import LevelObject, TileInfo
from renderer.grid import Grid
from renderer.rect import Rect
from renderer.script.scene import Scene

__all__ = [
    "ASSETS",
    "FLIP_DIAGONAL",
    "FLIP_X",
    "FLIP_Y",
    "TOP",
    "Animation",
    "ArgumentError",
    "AssetError",
    "BatchInfo",
    "Camera",
    "Camera3D",
    "Canvas",
    "ContextError",
    "Effect",
    "Entity",
    "Explanation",
    "Font",
    "Frame",
    "Game",
    "Grid",
    "Hit",
    "Image",
    "Input",
    "Layer",
    "Level",
    "LevelObject",
    "Liquid",
    "Material",
    "Model",
    "Rect",
    "Renderer",
    "RendererError",
    "Scene",
    "ScriptError",
    "ShaderError",
    "Sheet",
    "Stage",
    "Stats",
    "Texture",
    "TileInfo",
    "Tilemap",
    "Tileset",
    "run",
    "simulate",
]
