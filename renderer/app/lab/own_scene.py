"""The author's own scene as it is: a level with a layer of liquid, or a picture with a mask."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image as Pillow

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.api.tooling import version_of
from renderer.app.lab.scene import VIEW_SIZE, Backdrop, Touch
from renderer.base.camera import Camera
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.rect import Rect
from renderer.features.liquids.shore import SHORE_RANGE
from renderer.features.tiles.level import Level
from renderer.formats.images import read_pixels
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.play import Lake
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

_OVER_ALL_LAYERS = 1000
_LONGEST_MASK_SIDE = 1600
_BELOW_FROM_ABOVE = 32  # what `l.below` is where no surface is in sight


@dataclass(frozen=True, slots=True, kw_only=True)
class SceneChoice:
    """What the lab's flags say of its scene."""

    backdrop: Path | None = None  # a level or a picture
    layer: str | None = None  # its name, and perhaps after a colon which of its tiles or values
    mask: Path | None = None
    above: bool = False
    flow: bool = False
    viscosity: float | None = None  # of the flow; by default the built-in liquid's, or 0


class OwnScene(Backdrop):
    """From the side the liquid is a `Lake`. From above it is a smooth field, which goes on past the scene's edges."""

    def __init__(self, renderer: Renderer, liquid: Liquid, choice: SceneChoice) -> None:
        self._liquid = liquid
        self._choice = choice
        path = choice.backdrop
        self._level: Level | None = None
        self._picture: Image | None = None
        if path and path.suffix.lower() in LEVEL_SUFFIXES:
            self._level = renderer.load_level(path)
        elif path:
            self._picture = renderer.load_image(path)
        self._read_shape()
        if choice.mask:
            renderer.watch([choice.mask.resolve()], self._read_shape)

        level = self._level
        self.clear = level.background if level and level.background else "#101522"
        view = VIEW_SIZE if level else self.area.size
        self.camera = Camera(self._first_center(view), zoom=min(np.divide(renderer.size, view)), snap=True)

    def seek(self, time: float) -> None:
        self._lake = Lake(self._liquid, self._amount >= 0.5, self._cell, position=self.area.position, depth=self._depth)

    def advance(self, time: float, dt: float) -> None:
        self._lake.update(dt)

    def touch(self, touch: Touch) -> None:
        """From the side, a click in the liquid or above it splashes."""
        x, y = touch.position
        if touch.pressed and not self._choice.above:
            column = np.column_stack([np.full(2048, x), y + np.arange(2048) * min(self._cell[1], 4)])
            wet = column[self._lake.wet(column)]
            if len(wet):
                self._lake.splash((x, self._lake.surface(wet[0]) or 0), speed=300, width=16)

    def save(self) -> Callable[[], None]:
        return partial(self._restore, self._amount, copy.deepcopy(self._lake))

    def follow_files(self) -> None:
        if self._level and version_of(self._level) != self._level_version:
            self._read_shape()

    def render(self, frame: Frame, liquid: Liquid | None) -> None:
        if self._level:
            frame.level(self._level)
        elif self._picture:
            frame.sprite(self._picture, (0, 0))
        if liquid is None:
            return
        if self._choice.above:
            corner = np.subtract(self.area.position, self._padding * self._cell)
            frame.field(liquid, self._padded, corner, cell_size=self._cell, below=_BELOW_FROM_ABOVE, depth=self._depth)
        else:
            self._lake.liquid = liquid
            self._lake.render(frame)

    def basin(self) -> Array | None:
        """Where the liquid is, with a pixel to each world unit from the origin, if the scene is laid out so."""
        return self._amount if self.area.position == (0, 0) and (self._cell == 1).all() else None

    def _restore(self, amount: Array, lake: Lake) -> None:
        if amount is self._amount:  # or the shape has been saved since
            self._lake = copy.deepcopy(lake)

    def _read_shape(self) -> None:
        level = self._level
        self._level_version = version_of(level) if level else 0
        if self._choice.mask:
            self._read_mask(self._choice.mask)
        elif level and self._choice.layer:
            self._read_layer(level, self._choice.layer)
        else:
            raise ArgumentError("--layer needs a level for its --scene, and --above needs a --layer or a --mask")
        self._cell = np.divide(self.area.size, self._amount.shape[::-1])
        self._padding = int(SHORE_RANGE / min(self._cell)) + 2
        self._padded = np.pad(self._amount, self._padding, "edge") if self._choice.above else self._amount
        self.seek(0)

    def _read_mask(self, path: Path) -> None:
        """Its alpha; or if it is opaque all over, its brightness. It is stretched over the scene."""
        pixels = read_pixels(path)
        is_opaque = pixels[..., 3].min() == 255
        self._amount = (pixels[..., :3].max(axis=2) if is_opaque else pixels[..., 3]).astype(np.float32) / 255
        self._depth: float = _OVER_ALL_LAYERS
        size = self._picture.size if self._picture else pixels.shape[1::-1]
        self.area = self._level.bounds if self._level else Rect(0, 0, *size)
        # It needs no more than a pixel to a unit.
        needed = np.minimum(pixels.shape[1::-1], np.ceil(self.area.size)).clip(1, _LONGEST_MASK_SIDE).astype(int)
        self._amount = np.asarray(Pillow.fromarray(self._amount).resize(needed.tolist(), Pillow.Resampling.BOX))

    def _read_layer(self, level: Level, written: str) -> None:
        is_a_name = any(layer.name == written for layer in level.layers)
        name, _, only = (written, "", "") if is_a_name else written.partition(":")
        layer = level.layer(name)
        chosen = [int(each) if each.strip().isdecimal() else each.strip() for each in only.split(",") if each]
        self._amount = Lake.from_layer(self._liquid, layer, only=chosen).cells.astype(np.float32)
        if not self._amount.size:
            raise ArgumentError(f"the layer {name!r} has no cells")
        layer.visible = layer.visible and bool(chosen)  # its tiles only stand for the liquid
        self._depth = layer.index + 0.5
        assert layer.tilemap
        cell = np.array(layer.tilemap.grid.cell_size)
        x, y = (cell * layer.tilemap.origin + layer.offset).tolist()
        width, height = (cell * self._amount.shape[::-1]).tolist()
        self.area = Rect(x, y, width, height)

    def _first_center(self, view: tuple[float, float]) -> tuple[float, float]:
        """On the wet cell that is nearest the middle of all of them, as far as the view stays in the scene."""
        area = self.area
        wet = (np.argwhere(self._amount >= 0.5)[:, ::-1] + 0.5) * self._cell + area.position
        if not len(wet):
            return area.center
        slack = np.maximum(np.subtract(area.size, view), 0) / 2
        nearest = wet[np.argmin(np.hypot(*(wet - wet.mean(axis=0)).T))]
        x, y = np.clip(nearest, area.center - slack, area.center + slack).tolist()
        return x, y
