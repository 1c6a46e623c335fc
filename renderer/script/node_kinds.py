"""The kinds of node: which commands each takes, and how it is drawn.

Their default depths put them in this order, from back to front: Build maps, levels, models, images, pools, the ambient
light, sparks, effects and text.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from renderer.api.frame import Frame
from renderer.base.checks import Array
from renderer.base.color import Color, to_rgba
from renderer.base.rect import Rect
from renderer.engine.frame_calls import TOP
from renderer.features.models.model import Model
from renderer.features.models.stage import Stage
from renderer.features.sparks.calls import SPARK_BLUE
from renderer.features.sprites.sheet import Sheet
from renderer.features.text.font import Font
from renderer.features.tiles.level import Level
from renderer.features.worlds.model_view import WorldView
from renderer.play import Pool
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid
from renderer.script.node import Node
from renderer.sectors import Pose, World

# The commands for whatever is drawn, and for whatever also has a position.
_DRAWN = frozenset({"depth", "hide", "bindKey"})
_MOVABLE = _DRAWN | {"copy", "place", "attach", "tint", "bindInput", "speed", "bindAnim", "bindPath"}
_BODY_SHARE = 0.6, 0.85  # of a sprite's width and height


@dataclass(slots=True, eq=False, kw_only=True)
class ModelNode(Node):
    """A 3D model."""

    noun = "a model"
    commands = _MOVABLE | {"turn", "scale", "renderMode", "culling"}
    axes = 3

    model: Model
    mode: str = "quads"
    culling: str | None = None  # by default, dynamic if anything is bound to it
    depth: float = 100

    def extent(self) -> Array:
        """The box around a sphere that holds the model."""
        middle = self.model.bounds.mean(axis=0) * self.scale
        radius = self.model.radius * np.abs(self.scale).max()
        if self.drawn_angle.any() or self.animations:  # it swings about its origin
            radius = radius + np.linalg.norm(middle)
            middle = middle * 0
        return np.array([middle - radius, middle + radius])

    def render_on(self, stage: Stage) -> None:
        """Draw the model. It goes on a stage, not on the frame, so as to share a depth buffer with others."""
        moves = self.has_keys or self.animations or self.route or self.parent
        usual_culling = "dynamic" if moves else "static"
        stage.model(
            self.current_frame(self.model),
            self.drawn_position,
            angle=self.drawn_angle,
            scale=self.scale,
            tint=self.tint,
            mode=self.mode,
            culling=self.culling or usual_culling,
        )

    def render_in(self, view: WorldView) -> None:
        """Stand the model in a Build map. Its position is in the map's units, and its z is its height off the floor."""
        x, y, height = self.drawn_position
        view.model(
            self.current_frame(self.model),
            (x, y),
            height=height,
            angle=self.drawn_angle,
            scale=self.scale,
            tint=self.tint,
            mode=self.mode,
        )


@dataclass(slots=True, eq=False, kw_only=True)
class SpriteNode(Node):
    """An image or a sprite sheet. Its position is its middle."""

    noun = "an image"
    commands = _MOVABLE | {"turn", "scale"}

    image: Image
    sheet: Sheet | None = None
    depth: float = 200

    @property
    def size(self) -> Array:
        """Its width and height in the world."""
        return np.asarray(np.abs(self.scale[:2]) * self.image.size)

    @property
    def rect(self) -> Rect:
        """The box with which it collides and splashes. It is smaller than the image, and stands on its bottom edge."""
        size = self.size
        width, height = np.maximum(size * _BODY_SHARE, 1e-3).tolist()
        bottom = self.position[1] + size[1] / 2
        return Rect(self.position[0] - width / 2, bottom - height, width, height)

    def extent(self) -> Array:
        """The image's corners; or if it may turn, those of a square that holds it at any angle."""
        may_turn = self.drawn_angle.any() or self.animations
        half = np.full(2, np.linalg.norm(self.size) / 2) if may_turn else self.size / 2
        return np.array([-half, half])

    def render(self, frame: Frame) -> None:
        """Draw its current frame as a sprite."""
        frame.sprite(
            self.current_frame(self.image),
            self.drawn_position[:2],
            depth=self.depth,
            anchor=0.5,
            scale=self.scale[:2],
            angle=self.drawn_angle[2],
            tint=self.tint,
            flip_x=self.flipped,
        )


@dataclass(slots=True, eq=False, kw_only=True)
class LevelNode(Node):
    """A Tiled or LDtk level."""

    noun = "a level"
    commands = _MOVABLE - {"bindInput", "speed"}

    level: Level

    def extent(self) -> Array:
        """The corners of the level's picture."""
        bounds = self.level.picture_bounds
        return np.array([bounds.position, (bounds.right, bounds.bottom)])

    def render(self, frame: Frame) -> None:
        """Draw the level, with the node's tint on top of each layer's own."""
        layers = self.level.layers
        own_tints = [layer.tint for layer in layers]
        if self.tint:
            node_tint = to_rgba(self.tint)
            for layer in layers:
                red, green, blue, alpha = (a * b // 255 for a, b in zip(layer.tint, node_tint, strict=True))
                layer.tint = red, green, blue, alpha
        frame.level(self.level, self.drawn_position[:2], depth=self.depth)
        for layer, tint in zip(layers, own_tints, strict=True):  # its copies share the layers
            layer.tint = tint


@dataclass(slots=True, eq=False, kw_only=True)
class WorldNode(Node):
    """A Build map, and the pose from which it is seen."""

    noun = "a Build map"
    commands = _DRAWN | {"bindInput", "speed"}

    world: World
    pose: Pose
    smooth: bool
    fog: Color | None = None
    fov: float = 90
    depth: float = -100

    def render_with(self, frame: Frame, models: list[ModelNode]) -> None:
        """Draw the view from its pose, with these models standing in it."""
        view = frame.world(self.world, self.pose, depth=self.depth, fov=self.fov, smooth=self.smooth, fog=self.fog)
        for model in models:
            model.render_in(view)


@dataclass(slots=True, eq=False, kw_only=True)
class ShaderNode(Node):
    """A shader that has been loaded for pools or effects to use. It draws nothing by itself."""

    noun = "a shader"
    commands = frozenset({"set"})

    shader: Liquid


@dataclass(slots=True, eq=False, kw_only=True)
class PoolNode(Node):
    """The pools that one `pool` command made. They share a liquid, and move together."""

    noun = "a pool"
    commands = (_MOVABLE - {"copy", "tint"}) | {"set"}

    pools: list[Pool]
    offsets: Array  # of each pool from the node's position
    depth: float = 300

    def extent(self) -> Array:
        """The corners of a box around all its pools."""
        far_corners = self.offsets + [pool.rect.size for pool in self.pools]
        return np.array([self.offsets.min(axis=0), far_corners.max(axis=0)])

    def place_pools(self) -> list[Pool]:
        """Move its pools to where the node is, and return them; or none while it is hidden."""
        positions = self.offsets + self.drawn_position[:2]
        for pool, (x, y) in zip(self.pools, positions.tolist(), strict=True):
            pool.rect = pool.rect._replace(x=x, y=y)
            pool.depth = self.depth
        return self.pools if self.visible else []

    def render(self, frame: Frame) -> None:
        """Draw its pools."""
        for pool in self.place_pools():
            pool.render(frame)


@dataclass(slots=True, eq=False, kw_only=True)
class AmbientNode(Node):
    """The lighting of the scene. Its tint is the ambient colour."""

    noun = "the ambient light"
    commands = _DRAWN | {"tint"}

    tint: Color = "#303030"
    above: float | None = None  # the depth from which it lights; None for all that is behind it
    depth: float = 400

    def render(self, frame: Frame) -> None:
        """Light what is behind it."""
        frame.lighting(self.tint, depth=self.depth, above=self.above)


@dataclass(slots=True, eq=False, kw_only=True)
class LightNode(Node):
    """A 2D light. Its tint is its colour."""

    noun = "a light"
    commands = (_MOVABLE - {"depth"}) | {"turn"}

    radius: float
    cone: float
    intensity: float

    def render(self, frame: Frame) -> None:
        """Add the light. If it is attached, it turns and flips with its parent."""
        angle = self.drawn_angle[2]
        if (self.parent or self).flipped:
            angle = 180 - angle
        if self.parent:
            angle += self.parent.drawn_angle[2]
        frame.light(
            self.drawn_position[:2],
            self.radius,
            color=self.tint or "white",
            intensity=self.intensity,
            cone=self.cone,
            angle=angle,
        )


@dataclass(slots=True, eq=False, kw_only=True)
class SparkNode(Node):
    """An electric arc, which starts at the node's position."""

    noun = "a spark"
    commands = _MOVABLE | {"turn", "scale"}

    to_end: complex  # from its start, as x + yj, before it is scaled and turned
    seed: int
    tint: Color = SPARK_BLUE
    depth: float = 500

    def extent(self) -> Array:
        """Its two ends."""
        return np.array([(0, 0), self._end_offset()])

    def render(self, frame: Frame) -> None:
        """Draw the spark."""
        start = self.drawn_position[:2]
        frame.spark(start, start + self._end_offset(), depth=self.depth, color=self.tint, seed=self.seed)

    def _end_offset(self) -> tuple[float, float]:
        scaled = complex(self.to_end.real * self.scale[0], self.to_end.imag * self.scale[1])
        turned = scaled * cmath.rect(1, math.radians(self.drawn_angle[2]))
        return turned.real, turned.imag


@dataclass(slots=True, eq=False, kw_only=True)
class EffectNode(Node):
    """A shader over the whole screen."""

    noun = "an effect"
    commands = _DRAWN | {"set", "tint"}

    shader: Liquid
    depth: float = 600

    def render(self, frame: Frame) -> None:
        """Apply the effect to what is behind it."""
        frame.effect(self.shader, depth=self.depth, tint=self.tint)


@dataclass(slots=True, eq=False, kw_only=True)
class TextNode(Node):
    """Text, which is fixed to the screen unless it is `in_world`."""

    noun = "a text"
    commands = _MOVABLE | {"turn", "scale"}

    text: str
    font: Font
    in_world: bool
    depth: float = TOP

    def extent(self) -> Array | None:
        """The text's corners; or None if it is fixed to the screen, where no camera affects it."""
        if not self.in_world:
            return None
        return np.asarray(np.array([(0, 0), self.font.measure(self.text)]) * self.scale[0])

    def render(self, frame: Frame) -> None:
        """Draw the text."""
        target = frame if self.in_world else frame.screen
        target.text(
            self.text,
            self.drawn_position[:2],
            font=self.font,
            depth=self.depth,
            color=self.tint or "white",
            scale=float(np.clip(self.scale[0], -1e6, 1e6)),
            angle=self.drawn_angle[2],
        )


@dataclass(slots=True, eq=False, kw_only=True)
class CameraNode(Node):
    """What a script says about the cameras, or None where it is silent. With models, bindings go to the 3D one."""

    noun = "the camera"
    commands = frozenset({"bindInput", "bindKey", "speed", "bindPath", "place", "turn"})

    center: tuple[float, ...] | None = None  # from `camera X Y`
    eye: tuple[float, ...] | None = None  # from `camera X Y Z`
    target: tuple[float, ...] | None = None
    follows: Node | None = None
    zoom: float | None = None
    fov: float | None = None
