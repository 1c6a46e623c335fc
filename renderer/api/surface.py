"""A picture and the frames that are drawn into it. A renderer has one, and so has each canvas."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from renderer.api.frame import ROW_CALLS, Entity, Frame
from renderer.base import checks
from renderer.base.camera import Projection
from renderer.base.color import Color, premultiplied
from renderer.base.errors import ArgumentError
from renderer.drawlist.draw_list import DrawList
from renderer.drawlist.rows import SCREEN
from renderer.drawlist.stats import Stats
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_calls import TOP
from renderer.engine.frame_data import FrameData
from renderer.engine.pipeline import DrawnFrame, Pipeline
from renderer.engine.recorder import Recorder
from renderer.engine.space import Space
from renderer.gpu.device import Device
from renderer.gpu.target import Target
from renderer.resources.reloader import Reloader

if TYPE_CHECKING:
    from renderer.engine.inspector import Inspector


class RendererState:
    """What all the drawing surfaces of one renderer share."""

    def __init__(self, device: Device, *, reload: bool) -> None:
        self.device = device
        self.context = DrawContext(device)
        self.pipeline = Pipeline(self.context, ROW_CALLS)
        self.reloader = Reloader(enabled=reload)
        self.open_frame: FrameData | None = None  # the innermost

    @property
    def time(self) -> float:
        """That of the frame that is open."""
        return self.open_frame.time if self.open_frame else 0.0


class DrawingSurface:
    """A target, the calls of its open frame, and the record of its last."""

    _drawn: DrawnFrame | None
    _screen: Space
    _world_without_camera: Space

    def __init__(self, state: RendererState, size: tuple[int, int]) -> None:
        self._state = state
        self._draw_list = DrawList()
        self._is_open = False
        self.stats = Stats()
        self._use_target(Target(state.device, size))

    def resize(self, size: tuple[int, int]) -> None:
        if size != self.target.size:
            old = self.target
            self._use_target(Target(self._state.device, size))
            old.release()

    @contextmanager
    def frame(
        self, projection: Projection | None, time: float, clear: Color | None, *, keep: bool = False
    ) -> Iterator[Frame]:
        began = perf_counter()
        state = self._state
        if self._is_open:
            raise ArgumentError("cannot open a frame inside a frame of the same picture")
        if keep and clear is not None:
            raise ArgumentError("a frame cannot both keep what the canvas holds and clear it; give keep or clear")
        color = (0, 0, 0, 0) if clear is None else premultiplied(clear, "clear")
        world = Space(projection, has_camera=True) if projection else self._world_without_camera
        data = FrameData(world, self._screen, checks.number("time", time), None if keep else color)
        self._draw_list.clear()
        if self._drawn:
            self._drawn.frame.discard()
        self._drawn = None
        frame = self._open(self._draw_list, data)

        outer_frame = state.open_frame
        state.open_frame = data
        self._is_open = True
        state.device.open_frames += 1
        try:
            yield frame
        finally:
            state.device.open_frames -= 1
            self._is_open = False
            state.open_frame = outer_frame
            frame._end()

        self._drawn = state.pipeline.run(data, self._draw_list, self.target, began)
        self.stats = self._drawn.stats
        self.is_blank = False

    def inspector(self) -> Inspector:
        from renderer.engine.inspector import Inspector

        drawn = self._drawn
        if drawn is None or drawn.frame is not self._state.device.last_frame:
            raise ArgumentError(
                "there is no frame to inspect: none has been finished since the last resize, release, canvas or error"
            )
        return Inspector(self._state.pipeline, self._draw_list, drawn, partial(self._mark_again, drawn.frame))

    def _use_target(self, target: Target) -> None:
        self.target = target
        self.is_blank = True
        self._drawn = None
        projection = Projection.of(None, target.size)
        self._screen = Space(projection, flag=SCREEN)
        self._world_without_camera = Space(projection)

    def _open(self, draw_list: DrawList, data: FrameData) -> Frame:
        context = self._state.context
        screen = Frame(Recorder(draw_list, data, data.screen, context, default_depth=TOP), None)
        return Frame(Recorder(draw_list, data, data.world, context, default_depth=0.0), screen)

    def _mark_again(self, drawn: FrameData, entities: list[Entity]) -> list[int]:
        aside = FrameData(drawn.world, drawn.screen, drawn.time, drawn.clear)
        aside.is_replay = True
        self._open(DrawList(), aside).render(entities)
        return aside.entity_groups[-1].ends
