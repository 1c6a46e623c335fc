"""What the lab shows a liquid in: a pool with things in and above it, a waterfall, droplets and vials."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.base.bundled import ASSETS
from renderer.base.camera import Camera
from renderer.base.color import Color
from renderer.base.rect import Rect
from renderer.features.tiles.level import Level
from renderer.formats.level_files import LEVEL_SUFFIXES
from renderer.play import Pool, Vial, Waterfall
from renderer.resources.image import Image
from renderer.resources.shaders import Liquid

SPRITES = ASSETS / "platformer/game/sprites.json"

# In world units.
_VIEW_WIDTH = 480
_VIEW_HEIGHT = 270
VIEW_SIZE = _VIEW_WIDTH, _VIEW_HEIGHT
_VIEW_CENTER = (_VIEW_WIDTH / 2, _VIEW_HEIGHT / 2)
_SURFACE_BELOW_CENTER = 39
_BASIN = Rect(96, 174, 368, 82)  # where the pool lies in the lab's own backdrop
_SMALLEST_POOL = 16

# Above any level's layers.
_PROP_DEPTH = 1000
_POOL_DEPTH = 1010
_FRONT_DEPTH = 1020

# In seconds.
_WARM_UP = 1.5
_WARM_UP_STEP = 1 / 30
_LAP_SECONDS = 5.0
_DRIP_INTERVAL = 0.4

_AIRBORNE = 0.15  # the fraction of each lap that the diver spends in the air


class Touch(NamedTuple):
    """The left button, held for a step."""

    position: tuple[float, float]  # in the world
    velocity: tuple[float, float]
    pressed: bool  # it has just gone down


class Backdrop(ABC):
    """A scene that the lab can show a liquid in."""

    camera: Camera
    clear: Color
    area: Rect  # where liquid may be
    bytes_saved = 0  # about how much memory `save` takes, if that is much

    @abstractmethod
    def seek(self, time: float) -> None:
        """Start afresh at `time`."""

    @abstractmethod
    def advance(self, time: float, dt: float) -> None:
        """Play one step of `dt` seconds, which ends at `time`."""

    @abstractmethod
    def touch(self, touch: Touch) -> None:
        """Do what the mouse does there."""

    @abstractmethod
    def save(self) -> Callable[[], None]:
        """Copy all that moves. The result puts it back, any number of times."""

    @abstractmethod
    def follow_files(self) -> None:
        """Take in what has been reloaded."""

    @abstractmethod
    def render(self, frame: Frame, liquid: Liquid | None) -> None:
        """Draw the scene filled with this liquid. With None, draw only what a liquid would be drawn over."""


class Diver:
    """Leaps in, swims along and leaps out. Its place depends on the time alone, so the lab can scrub."""

    def __init__(self, frames: Sequence[Image], pool: Rect) -> None:
        self._frames = frames
        self._pool = pool
        self.move_to(0)

    def move_to(self, time: float) -> None:
        """Set `rect` to where the diver is at that time."""
        self.time = time
        pool = self._pool
        laps, phase = divmod((time + 1.0) / _LAP_SECONDS, 1)
        self._returning = laps % 2 == 1
        along = 1 - phase if self._returning else phase
        if phase < _AIRBORNE:
            below_surface = -58 * math.sin(math.pi * phase / _AIRBORNE)
        else:
            deepest = min(pool.height - 14, 44)
            from_middle = abs(2 * (phase - _AIRBORNE) / (1 - _AIRBORNE) - 1)  # 1 at both ends of the swim
            below_surface = deepest * (1 - from_middle**8)
        x = pool.x + pool.width * (0.12 + 0.45 * along)
        self.rect = Rect(x, pool.y + below_surface - 20, width=10, height=20)

    def render(self, frame: Frame) -> None:
        """Draw it with its swimming frames."""
        image = self._frames[int(frame.time * 9) % len(self._frames)]
        feet = (round(self.rect.center[0]), round(self.rect.bottom))
        frame.sprite(image, feet, anchor=(0.5, 1), flip_x=self._returning, depth=_PROP_DEPTH)


class LabScene(Backdrop):
    """A pool and its props, in front of the lab's own basin or of the user's level or picture.

    A level's own object of type "pool" is used if it has one. Otherwise the pool fills the bottom of the view.
    """

    def __init__(self, renderer: Renderer, liquid: Liquid, backdrop: Path | None) -> None:
        self._liquid = liquid
        path = backdrop or ASSETS / "liquids/lab_back.png"
        level = renderer.load_level(path) if path.suffix.lower() in LEVEL_SUFFIXES else None
        self._backdrop: Level | Image = level or renderer.load_image(path)
        self._basin_front = None if backdrop else renderer.load_image(ASSETS / "liquids/lab_front.png")
        sheet = renderer.load_sheet(SPRITES)
        self._jar = sheet.animation("jar").frames[:2]
        self._flask = sheet.animation("flask").frames[:2]
        self._coil = sheet.animation("coil").frames[0]
        self._diver_frames = sheet.animation("swim").frames
        self._glow = renderer.load_image(ASSETS / "platformer/glow.png", smooth=True)

        center = level.bounds.center if level else _VIEW_CENTER
        marked_pool = _leftmost_pool(level) if level else None
        if marked_pool:
            self._basin = marked_pool
            center = (marked_pool.center[0], marked_pool.y - _SURFACE_BELOW_CENTER)
        elif backdrop:
            left = center[0] - _VIEW_WIDTH / 2
            top = center[1] + _SURFACE_BELOW_CENTER
            self._basin = Rect(left, top, _VIEW_WIDTH, _VIEW_HEIGHT / 2 - _SURFACE_BELOW_CENTER)
        else:
            self._basin = _BASIN

        self.clear = level.background if level and level.background else "#101522"
        zoom = max(renderer.size[0] / _VIEW_WIDTH, renderer.size[1] / _VIEW_HEIGHT)
        self.camera = Camera(center, zoom=zoom, snap=True)
        self.area = Rect(center[0] - _VIEW_WIDTH / 2, center[1] - _VIEW_HEIGHT / 2, *VIEW_SIZE)
        self._diver = Diver(self._diver_frames, self._basin)
        self.seek(0)

    def seek(self, time: float) -> None:
        """It starts a little earlier and plays up to `time`, so that the waterfall has reached the pool."""
        area = self._basin
        self.pool = Pool(self._liquid, area, depth=_POOL_DEPTH)
        fall_height = 136 if self._basin_front else 180
        self._waterfall = Waterfall(self.pool, (area.x + area.width * 0.826, area.y - fall_height), width=20)
        self._vials = [
            self._make_vial(self._flask, scale=2),
            self._make_vial(self._jar, scale=1),
            self._make_vial(self._flask, scale=1),
            self._make_vial(self._jar, scale=1),
        ]
        for step in range(-round(_WARM_UP / _WARM_UP_STEP), 1):
            self.advance(time + step * _WARM_UP_STEP, _WARM_UP_STEP)

    def advance(self, time: float, dt: float) -> None:
        area = self._basin
        swinging, resting, small, sunken = self._vials
        left = 44 if self._basin_front else area.x + 44
        swinging.position = (left + 14 * math.sin(time * 2.6), area.y - 122)
        swinging.angle = 40 * math.sin(time * 1.3 + 0.6)
        resting.position = (left + 16, area.y - 28)
        small.position = (left - 12, area.y - 80)
        sunken.position = (area.x + area.width * 0.42, area.bottom - 14)
        if math.floor(time / _DRIP_INTERVAL) != math.floor((time - dt) / _DRIP_INTERVAL):
            self.pool.drip((area.x + area.width * 0.7, area.y - 160), size=11)
        self._diver.move_to(time)
        self._waterfall.update(dt)
        for vial in self._vials:
            vial.update(dt)
        self.pool.update(dt, [self._diver])

    def touch(self, touch: Touch) -> None:
        """It drips from above the pool, and splashes or stirs inside it."""
        pool = self.pool
        x, y = touch.position
        if y < pool.surface(x) - 12:
            pool.drip((x, y), touch.velocity)
        elif touch.pressed:
            pool.splash(x, speed=300, width=16)
        else:
            pool.push(x, speed=12)
            pool.churn((x, y), amount=0.4)

    def save(self) -> Callable[[], None]:
        return partial(self._restore, copy.deepcopy((self.pool, self._waterfall, self._vials)), self._diver.time)

    def follow_files(self) -> None:
        """Its backdrop does so by itself, and its pool stays where it is."""

    def _restore(self, saved: Any, time: float) -> None:
        self.pool, self._waterfall, self._vials = copy.deepcopy(saved)
        self._diver.move_to(time)

    def render(self, frame: Frame, liquid: Liquid | None) -> None:
        backdrop = self._backdrop
        if isinstance(backdrop, Image):
            scale_to_cover = max(_VIEW_WIDTH / backdrop.width, _VIEW_HEIGHT / backdrop.height)
            frame.sprite(backdrop, _VIEW_CENTER, anchor=0.5, scale=scale_to_cover)
        else:
            frame.level(backdrop)
        if self._basin_front:
            frame.sprite(self._basin_front, (0, 0), depth=_FRONT_DEPTH)
        coil_tip = (self._basin.x + self._basin.width * 0.36, self._basin.y - 25)
        frame.sprite(self._coil, coil_tip, anchor=(0.5, 6 / 32), depth=_PROP_DEPTH)
        frame.sprite(self._glow, coil_tip, size=70, anchor=0.5, tint="#78c4ffc0", blend="add", depth=_PROP_DEPTH)
        self._diver.render(frame)
        if liquid is not None:
            self.pool.liquid = liquid
            for vial in self._vials:
                vial.liquid = liquid
            frame.render([self.pool, self._waterfall, *self._vials])

    def _make_vial(self, images: Sequence[Image], *, scale: int) -> Vial:
        glass, inside = images
        return Vial(self._liquid, inside, (0, 0), glass=glass, scale=scale, depth=_PROP_DEPTH + 1)


def _leftmost_pool(level: Level) -> Rect | None:
    """Of the level's objects of type "pool" that are large enough to show a liquid in."""
    rects = [each.rect for each in level.objects(type="pool")]
    return min((rect for rect in rects if min(rect.size) >= _SMALLEST_POOL), default=None)
