# The public names. Each is imported at its first use.
from . import play, sectors, testing
from .app.player import run
from .app.session import Game, simulate
from .base.tile_flags import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from .bundled import ASSETS
from .camera import Camera
from .camera3d import Camera3D
from .drawing.canvas import Canvas
from .drawing.font import Font
from .drawing.frame import Entity, Frame
from .drawing.image import Image, Texture
from .drawing.inspector import BatchInfo, Explanation, Hit
from .drawing.level import Layer, Level
from .drawing.model import Model
from .drawing.renderer import Renderer
from .drawing.shaders import Effect, Liquid, Material
from .drawing.sheet import Animation, Sheet
from .drawing.stage import Stage
from .drawing.tilemap import Tilemap, Tileset
from .drawlist.stats import Stats
from .engine.frame_calls import TOP
from .errors import ArgumentError, AssetError, ContextError, RendererError, ScriptError, ShaderError
from .formats.level import LevelObject, TileInfo
from .grid import Grid
from .input import Input
from .rect import Rect
from .script.scene import Scene
from .script.scene_object import SceneObject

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
    "SceneObject",
    "ScriptError",
    "ShaderError",
    "Sheet",
    "Stage",
    "Stats",
    "Texture",
    "TileInfo",
    "Tilemap",
    "Tileset",
    "play",
    "run",
    "sectors",
    "simulate",
    "testing",
]
