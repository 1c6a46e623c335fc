"""The objects of a scene: their properties, and how each is drawn."""

import cmath
import copy
import math
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from renderer.api.frame import Frame
from renderer.base.checks import Array
from renderer.engine.frame_calls import TOP
from renderer.features.models.model import Model
from renderer.features.models.stage import Stage
from renderer.features.sparks.calls import SPARK_BLUE
from renderer.features.sprites.sheet import Sheet
from renderer.features.text.font import Font
from renderer.features.tiles.level import Level
from renderer.play import Pool, Route
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid
from renderer.sectors import Pose, World


@dataclass(slots=True)
class Anim:
    """A spin of `amount` degrees a second, a bob by `amount`, or frames."""

    kind: str
    trigger: str | None  # a key or a state
    amount: Array = field(default_factory=lambda: np.zeros(3))
    period: float = 2.0
    frames: Any = None  # gives the image or model for a time
    clock: float = 0.0
    playing: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Thing:
    """What every object has. Commands set it up, and drivers move it."""

    noun: ClassVar[str]
    takes: ClassVar[frozenset[str]] = frozenset()  # the commands that apply to it
    axes: ClassVar[int] = 2

    position: Array = field(default_factory=lambda: np.zeros(3))
    angle: Array = field(default_factory=lambda: np.zeros(3))  # about x, y and z. Flat things turn about z
    scale: Array = field(default_factory=lambda: np.ones(3))
    tint: Any = None
    depth: float = 0
    visible: bool = True
    state: str = "idle"
    speed: float | None = None
    parent: "Thing | None" = None  # from which its position is measured
    standard_keys: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    anims: list[Anim] = field(default_factory=list)
    route: Route | None = None
    route_speed: float = 0
    on_route: Array = field(default_factory=lambda: np.zeros(3))  # the point of its route that it last went to
    flipped: bool = False
    shader: Liquid | None = None

    def duplicate(self) -> Self:
        twin = copy.copy(self)
        twin.position, twin.angle, twin.scale = self.position.copy(), self.angle.copy(), self.scale.copy()
        twin.keys, twin.anims = dict(self.keys), [copy.copy(anim) for anim in self.anims]
        return twin

    @property
    def place(self) -> Array:
        """Where it is drawn: with its bobs, and its parent's place."""
        bobs = (a.amount * math.sin(a.clock / a.period * math.tau) for a in self.anims if a.kind == "bob")
        return np.asarray(sum(bobs, self.position) + (self.parent.place if self.parent else 0))

    @property
    def turned(self) -> Array:
        return np.asarray(sum((a.amount * a.clock for a in self.anims if a.kind == "spin"), self.angle))

    def frame(self, still: Any) -> Any:
        """Of the animations that are playing, the last one bound; one with a trigger beats one without."""
        playing = [anim for anim in self.anims if anim.kind == "frames" and anim.playing]
        shown = max(reversed(playing), key=lambda anim: anim.trigger is not None, default=None)
        return shown.frames(shown.clock) if shown else still

    def extent(self) -> Array | None:
        """Corners, measured from its place, that a camera must take in to show it."""
        return None

    def render(self, f: Frame) -> None:
        pass


_SHOWN = frozenset({"depth", "hide", "bindKey"})
_MOVED = _SHOWN | {"copy", "place", "attach", "tint", "bindInput", "speed", "bindAnim", "bindPath"}


@dataclass(slots=True, eq=False, kw_only=True)
class Solid(Thing):
    noun, takes, axes = "a model", _MOVED | {"turn", "scale", "renderMode", "culling"}, 3
    model: Model
    mode: str = "quads"
    culling: str | None = None  # by default, dynamic if anything is bound to it
    depth: float = 100

    def extent(self) -> Array:
        middle = self.model.bounds.mean(axis=0) * self.scale
        reach = self.model.radius * np.abs(self.scale).max()
        if self.turned.any() or self.anims:  # it swings about its origin
            middle, reach = middle * 0, reach + np.linalg.norm(middle)
        return np.array([middle - reach, middle + reach])

    def put_on(self, stage: Stage) -> None:
        moves = self.standard_keys or self.keys or self.anims or self.route or self.parent
        stage.model(
            self.frame(self.model), self.place, angle=self.turned, scale=self.scale, tint=self.tint, mode=self.mode,
            culling=self.culling or ("dynamic" if moves else "static"),
        )  # fmt: skip


@dataclass(slots=True, eq=False, kw_only=True)
class Sprite(Thing):
    """Placed by its middle."""

    noun, takes = "an image", _MOVED | {"turn", "scale"}
    image: Image
    sheet: Sheet | None = None
    depth: float = 200

    @property
    def size(self) -> Array:
        return np.asarray(np.abs(self.scale[:2]) * self.image.size)

    def extent(self) -> Array:
        half = np.full(2, np.linalg.norm(self.size) / 2) if self.turned.any() or self.anims else self.size / 2
        return np.array([-half, half])

    def render(self, f: Frame) -> None:
        f.sprite(
            self.frame(self.image), self.place[:2], depth=self.depth, anchor=0.5, scale=self.scale[:2],
            angle=self.turned[2], tint=self.tint, flip_x=self.flipped,
        )  # fmt: skip


@dataclass(slots=True, eq=False, kw_only=True)
class Tiles(Thing):
    noun, takes = "a level", _MOVED - {"bindInput", "speed"}
    level: Level

    def extent(self) -> Array:
        return np.array(
            [self.level.picture_bounds.position, (self.level.picture_bounds.right, self.level.picture_bounds.bottom)]
        )

    def render(self, f: Frame) -> None:
        tints = [layer.tint for layer in self.level.layers]
        for layer in self.level.layers if self.tint else ():
            red, green, blue, alpha = (a * b // 255 for a, b in zip(layer.tint, self.tint, strict=True))
            layer.tint = red, green, blue, alpha
        f.level(self.level, self.place[:2], depth=self.depth)
        for layer, tint in zip(self.level.layers, tints, strict=True):  # its copies share the layers
            layer.tint = tint


@dataclass(slots=True, eq=False, kw_only=True)
class Sectors(Thing):
    noun, takes = "a Build map", _SHOWN | {"bindInput", "speed"}
    world: World
    pose: Pose
    smooth: bool
    fov: float = 90
    depth: float = -100

    def render(self, f: Frame) -> None:
        f.world(self.world, self.pose, depth=self.depth, fov=self.fov, smooth=self.smooth)


@dataclass(slots=True, eq=False, kw_only=True)
class LoadedShader(Thing):
    noun, takes = "a shader", frozenset({"set"})


@dataclass(slots=True, eq=False, kw_only=True)
class Basin(Thing):
    noun, takes = "a pool", _MOVED - {"copy", "tint"} | {"set"}
    pools: list[Pool]
    offsets: Array  # of each, from its place
    depth: float = 300

    def extent(self) -> Array:
        ends = self.offsets + [pool.rect.size for pool in self.pools]
        return np.array([self.offsets.min(axis=0), ends.max(axis=0)])

    def placed(self) -> list[Pool]:
        """Its pools, moved to where it is now; none while it is hidden."""
        for pool, (x, y) in zip(self.pools, (self.offsets + self.place[:2]).tolist(), strict=True):
            pool.rect, pool.depth = pool.rect._replace(x=x, y=y), self.depth
        return self.pools if self.visible else []

    def render(self, f: Frame) -> None:
        for pool in self.placed():
            pool.render(f)


@dataclass(slots=True, eq=False, kw_only=True)
class Lighting(Thing):
    noun, takes = "the ambient light", _SHOWN | {"tint"}
    above: float | None
    depth: float = 400

    def render(self, f: Frame) -> None:
        f.lighting(self.tint, depth=self.depth, above=self.above)


@dataclass(slots=True, eq=False, kw_only=True)
class Lamp(Thing):
    noun, takes = "a light", _MOVED - {"depth"} | {"turn"}
    radius: float
    cone: float
    intensity: float

    def render(self, f: Frame) -> None:
        angle = 180 - self.turned[2] if (self.parent or self).flipped else self.turned[2]
        angle += self.parent.turned[2] if self.parent else 0
        f.light(
            self.place[:2],
            self.radius,
            color=self.tint or "white",
            intensity=self.intensity,
            cone=self.cone,
            angle=angle,
        )


@dataclass(slots=True, eq=False, kw_only=True)
class Spark(Thing):
    noun, takes = "a spark", _MOVED | {"turn", "scale"}
    span: complex
    seed: int
    tint: Any = SPARK_BLUE
    depth: float = 500

    def extent(self) -> Array:
        return np.array([(0, 0), (self._reach.real, self._reach.imag)])

    def render(self, f: Frame) -> None:
        end = self.place[:2] + (self._reach.real, self._reach.imag)
        f.spark(self.place[:2], end, depth=self.depth, color=self.tint, seed=self.seed)

    @property
    def _reach(self) -> complex:
        scaled = complex(self.span.real * self.scale[0], self.span.imag * self.scale[1])
        return scaled * cmath.rect(1, math.radians(self.turned[2]))


@dataclass(slots=True, eq=False, kw_only=True)
class ScreenEffect(Thing):
    noun, takes = "an effect", _SHOWN | {"set", "tint"}
    depth: float = 600

    def render(self, f: Frame) -> None:
        if self.shader is not None:
            f.effect(self.shader, depth=self.depth, tint=self.tint)


@dataclass(slots=True, eq=False, kw_only=True)
class Label(Thing):
    noun, takes = "a text", _MOVED | {"turn", "scale"}
    text: str
    font: Font
    in_world: bool
    depth: float = TOP

    def extent(self) -> Array | None:
        return np.array([(0, 0), self.font.measure(self.text)]) * self.scale[0] if self.in_world else None

    def render(self, f: Frame) -> None:
        (f if self.in_world else f.screen).text(
            self.text, self.place[:2], font=self.font, depth=self.depth, color=self.tint or "white",
            scale=float(np.clip(self.scale[0], -1e6, 1e6)), angle=self.turned[2],
        )  # fmt: skip


@dataclass(slots=True, eq=False, kw_only=True)
class Viewpoint(Thing):
    """What a script says about the cameras. Bindings apply to the 3D one if there are models."""

    noun, takes = "the camera", frozenset({"bindInput", "bindKey", "speed", "bindPath", "place", "turn"})
    center: tuple[float, ...] | None = None
    eye: tuple[float, ...] | None = None
    target: tuple[float, ...] | None = None
    follows: Thing | None = None
    zoom: float | None = None
    fov: float | None = None
