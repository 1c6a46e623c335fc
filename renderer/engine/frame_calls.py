"""The part of `Frame` that belongs to no feature. Each feature's methods are a subclass of it."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any, Self

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.keywords import CheckedKeywords
from renderer.base.rect import Rect
from renderer.engine.clipping import clipping
from renderer.engine.frame_data import EntityGroup
from renderer.engine.recorder import Recorder
from renderer.gpu.device import Device

TOP = 10_000_000.0  # the depth at which `Frame.screen` draws by default, in front of the world
NOT_A_TINT = object()
# Noting where each entity's calls end costs a tenth of a plain sprite, so a crowd is noted in groups.
_FEW_ENTITIES = 128
_CROWD_STRIDE = 64


class FrameCalls(CheckedKeywords):
    """Its subclasses have methods, and no fields."""

    __slots__ = (
        "_depth",
        "_open_on",
        "_recorder",
        "_screen",
        "_space_flag",
        "_stage",
        "_tint",
        "_tint_bytes",
        "_x",
        "_y",
    )

    def __init__(self, recorder: Recorder, screen: Self | None) -> None:
        self._recorder = recorder
        self._screen = screen
        # What the hottest calls need, each one lookup away.
        self._space_flag = recorder.space.flag  # an image's ready-made bytes suit only the world
        self._open_on: Device | None = recorder.device
        self._tint: object = NOT_A_TINT  # the last sprite's
        self._tint_bytes = b""
        self._stage = recorder.draw_list.stage
        self._depth = recorder.default_depth
        self._x = recorder.space.origin.real
        self._y = recorder.space.origin.imag

    @property
    def screen(self) -> Self:
        """The same calls, in screen pixels whatever the camera does."""
        return self._screen or self

    @property
    def time(self) -> float:
        """The seconds that shaders, sparks and animated tiles run on. At first, those that the frame was opened with.

        Set it before drawing anything, to pause them or slow them down. A frame has one time, which `screen` shares.
        """
        return self._recorder.frame.time

    @time.setter
    def time(self, seconds: float) -> None:
        recorder = self._recorder
        recorder.open_device()
        seconds = checks.number("time", seconds)
        if seconds == recorder.frame.time or recorder.frame.is_replay:
            return
        if len(recorder.draw_list) or recorder.draw_list.unseen:
            raise ArgumentError(
                "set the frame's time before drawing anything, since all of a frame has the same time. "
                "To draw a part at another time, draw it on a canvas"
            )
        recorder.frame.time = seconds

    @property
    def view(self) -> Rect:
        """The world rectangle in sight; under a turned camera, the upright one around it."""
        return self._recorder.space.projection.view

    def clip(self, rect: Rect | Point) -> AbstractContextManager[None]:
        """Calls made inside the block change only the pixels of `rect` (x, y, width, height), whatever their depths.

        Clips nest. Under a turned camera, it is the upright box of the screen around the rectangle.
        """
        return clipping(self._recorder, checks.rect("rect", rect))

    def _render(self, entities: Iterable[Any]) -> None:
        if not isinstance(entities, Iterable):
            raise ArgumentError(f"entities must be a list of things with render(frame), not {brief(entities)}")
        listed = list(entities)
        mark = self._recorder.draw_list.mark
        stride = 1 if len(listed) <= _FEW_ENTITIES else _CROWD_STRIDE
        start = mark()
        ends = []
        try:
            for first in range(0, len(listed), stride):
                for entity in listed[first : first + stride]:
                    entity.render(self)
                ends.append(mark())
        except AttributeError as error:
            if error.name == "render" and any(error.obj is entity for entity in listed):
                raise ArgumentError(f"the entity {brief(error.obj)} has no render(frame) method") from None
            raise
        self._recorder.frame.entity_groups.append(EntityGroup(listed, start, ends, stride))

    def _end(self) -> None:
        self._open_on = self.screen._open_on = None
        self._recorder.device = None
        self.screen._recorder.device = None
