# The public names. Each is imported at its first use.
from . import play, sectors, testing
from .api.canvas import Canvas
from .api.frame import Entity, Frame
from .api.renderer import Renderer
from .app.player import run
from .app.session import Game, simulate
from .app.window_options import WindowOptions
from .base.bundled import ASSETS
from .base.camera import Camera
from .base.camera3d import Camera3D
from .base.errors import ArgumentError, AssetError, ContextError, RendererError, ScriptError, ShaderError
from .base.grid import Grid
from .base.input import Input, InputEvent, Pad
from .base.rect import Rect
from .base.tile_flags import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from .drawlist.stats import Stats
from .engine.frame_calls import TOP
from .engine.inspector import BatchInfo, Explanation, Hit
from .features.models.model import Model
from .features.models.stage import Stage
from .features.sprites.animation import Animation
from .features.sprites.sheet import Sheet
from .features.text.font import Font
from .features.text.span import Span
from .features.text.text_layout import TextLayout
from .features.tiles.level import Layer, Level
from .features.tiles.tilemap import Tilemap
from .features.tiles.tileset import Tileset
from .features.worlds.model_view import WorldView
from .formats.level import LevelObject, TileInfo
from .resources.image import Image
from .resources.shaders import Effect, Liquid, Material
from .resources.states import State
from .resources.texture import Texture
from .script.scene import Scene
from .script.scene_object import SceneObject
from .sound.sound import Sound
from .sound.soundboard import PlayedSound
from .sound.voice import Voice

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
    "InputEvent",
    "Layer",
    "Level",
    "LevelObject",
    "Liquid",
    "Material",
    "Model",
    "Pad",
    "PlayedSound",
    "Rect",
    "Renderer",
    "RendererError",
    "Scene",
    "SceneObject",
    "ScriptError",
    "ShaderError",
    "Sheet",
    "Sound",
    "Span",
    "Stage",
    "State",
    "Stats",
    "TextLayout",
    "Texture",
    "TileInfo",
    "Tilemap",
    "Tileset",
    "Voice",
    "WindowOptions",
    "WorldView",
    "play",
    "run",
    "sectors",
    "simulate",
    "testing",
]
