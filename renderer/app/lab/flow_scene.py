"""The lab's flowing scene: the liquid is poured over two shelves into a basin, where a diver stirs it."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.lab.scene import SPRITES, VIEW_SIZE, Backdrop, Diver, Touch
from renderer.app.session import STEP
from renderer.base.bundled import ASSETS
from renderer.base.camera import Camera
from renderer.base.rect import Rect
from renderer.formats.images import read_pixels
from renderer.play import Flow, Terrain
from renderer.resources.shaders import Liquid

# In world units.
_TILE = 2
_SHELVES = Rect(356, 76, 72, 8), Rect(292, 136, 72, 8)
_SHELF_ART = Rect(12, 160, 72, 8)  # in the picture of the basin
_POOL = Rect(128, 208, 272, 48)
_SPOUT = 400, 40
_DRAIN = Rect(128, 255, 272, 1)  # the whole floor, since a small one would dig a crater in a thick liquid
_POUR_RATE = 700  # square units a second
_MOUSE_POUR = 24  # square units a step
_MOST_AREA = 40_000

_LIQUID_DEPTH = 1010
_FRONT_DEPTH = 1020
_WARM_UP_STEPS = 90


class FlowScene(Backdrop):
    """A drain takes as much as is poured, so it can run for ever."""

    clear = "#101522"
    bytes_saved = 1 << 20

    def __init__(self, renderer: Renderer, liquid: Liquid, viscosity: float) -> None:
        self._liquid = liquid
        self._viscosity = viscosity
        pixels = read_pixels(ASSETS / "liquids/lab_front.png").copy()
        for shelf in _SHELVES:
            pixels[_slices(shelf)] = pixels[_slices(_SHELF_ART)]
        self._cells = pixels[1::_TILE, 1::_TILE, 3] > 0
        self._front = renderer.load_image(pixels)
        self._back = renderer.load_image(ASSETS / "liquids/lab_back.png")
        self._diver_frames = renderer.load_sheet(SPRITES).animation("swim").frames
        self.area = Rect(0, 0, *VIEW_SIZE)
        zoom = max(renderer.size[0] / self.area.width, renderer.size[1] / self.area.height)
        self.camera = Camera(self.area.center, zoom=zoom, snap=True)
        self.seek(0)

    def seek(self, time: float) -> None:
        """It starts a little earlier and plays up to `time`, so that the stream is under way."""
        self._flow = Flow(Terrain(self._cells, _TILE))
        self._fluid = self._flow.add(self._liquid, viscosity=self._viscosity, depth=_LIQUID_DEPTH)
        self._diver = Diver(self._diver_frames, _POOL)
        self._usual_area = self._fluid.fill(_POOL) + _POUR_RATE * 2
        for step in range(-_WARM_UP_STEPS, 1):
            self.advance(time + step * STEP, STEP)

    def advance(self, time: float, dt: float) -> None:
        self._diver.move_to(time)
        self._fluid.pour(_SPOUT, (0, 80), _POUR_RATE * dt)
        if self._fluid.area > self._usual_area:
            self._fluid.drain(_DRAIN)
        self._flow.update(dt, [self._diver])

    def touch(self, touch: Touch) -> None:
        """It pours."""
        if self._fluid.area < _MOST_AREA:
            self._fluid.pour(touch.position, touch.velocity, _MOUSE_POUR)

    def save(self) -> Callable[[], None]:
        return partial(self._restore, copy.deepcopy((self._flow, self._fluid, self._diver)))

    def follow_files(self) -> None:
        """It has none."""

    def render(self, frame: Frame, liquid: Liquid | None) -> None:
        frame.sprite(self._back, (0, 0))
        frame.sprite(self._front, (0, 0), depth=_FRONT_DEPTH)
        self._diver.render(frame)
        self._fluid.liquid = liquid
        self._flow.render(frame)

    def _restore(self, saved: Any) -> None:
        self._flow, self._fluid, self._diver = copy.deepcopy(saved)


def _slices(rect: Rect) -> tuple[slice, slice]:
    return slice(int(rect.y), int(rect.bottom)), slice(int(rect.x), int(rect.right))
