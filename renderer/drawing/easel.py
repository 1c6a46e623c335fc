"""A picture and the frames that are drawn into it. A renderer has one, and so has each canvas."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter

from renderer import checks
from renderer.camera import Projection
from renderer.color import Color, premultiplied
from renderer.drawing.call_writer import CallWriter
from renderer.drawing.frame import TOP, Entity, Frame
from renderer.drawing.inspector import Inspector
from renderer.drawing.reloader import Reloader
from renderer.drawing.stock import Stock
from renderer.drawlist.calls import DrawList
from renderer.drawlist.rows import SCREEN
from renderer.drawlist.stats import Stats
from renderer.errors import ArgumentError
from renderer.gpu.atlas import Atlas
from renderer.gpu.device import Device
from renderer.gpu.program import Programs
from renderer.gpu.stream import Stream
from renderer.gpu.target import Target
from renderer.models.store import ModelStore
from renderer.passes.job import Job, Space, Tools
from renderer.passes.pipeline import Drawn, Pipeline


class Studio:
    """What all the easels of one renderer share."""

    def __init__(self, device: Device, *, reload: bool) -> None:
        self.device = device
        self.tools = Tools(device, Atlas(device), Programs(device), Stream(device), ModelStore())
        self.pipeline = Pipeline(self.tools)
        self.stock = Stock(self.tools.atlas)
        self.reloader = Reloader(enabled=reload)
        self.time = 0.0  # of the frame that is open


class Easel:
    def __init__(self, studio: Studio, size: tuple[int, int]) -> None:
        self._studio = studio
        self.target = Target(studio.device, size)
        self.stats = Stats()
        self._measure(size)
        self._calls = DrawList()
        self._drawn: Drawn | None = None
        self._is_open = False
        self.is_blank = True

    def resize(self, size: tuple[int, int]) -> None:
        if size != self.target.size:
            old, self.target = self.target, Target(self._studio.device, size)
            old.release()
            self._measure(size)
            self._drawn, self.is_blank = None, True

    @contextmanager
    def frame(self, projection: Projection | None, time: float, clear: Color | None) -> Iterator[Frame]:
        began, studio = perf_counter(), self._studio
        if self._is_open:
            raise ArgumentError("cannot open a frame inside a frame of the same picture")
        color = (0, 0, 0, 0) if clear is None else premultiplied(clear, "clear")
        job = Job(
            Space(projection, 0) if projection else self._unmoved, self._screen, checks.number("time", time), color
        )
        self._calls.clear()
        frame, outer_time = self._open(self._calls, job), studio.time
        self._drawn, self._is_open, studio.time = None, True, job.time
        studio.device.open_frames += 1
        try:
            yield frame
        finally:
            self._is_open, studio.time = False, outer_time
            studio.device.open_frames -= 1
            frame._end()
        self._drawn = studio.pipeline.run(job, self._calls, self.target, began)
        self.stats, self.is_blank = self._drawn.stats, False

    def inspector(self) -> Inspector:
        studio, drawn = self._studio, self._drawn
        if drawn is None or drawn.job is not studio.device.last_frame:
            raise ArgumentError(
                "there is no frame to inspect: none has been finished since the last resize, release, canvas or error"
            )
        return Inspector(studio.pipeline, self._calls, drawn, studio.tools.atlas, partial(self._count_again, drawn.job))

    def _measure(self, size: tuple[int, int]) -> None:
        projection = Projection.of(None, size)
        self._screen, self._unmoved = Space(projection, SCREEN), Space(projection, 0)

    def _open(self, calls: DrawList, job: Job) -> Frame:
        stock, parallax = self._studio.stock, job.world is not self._unmoved
        screen = Frame(CallWriter(calls, job, job.screen, stock, TOP), None, parallax=False)
        return Frame(CallWriter(calls, job, job.world, stock, 0.0), screen, parallax=parallax)

    def _count_again(self, job: Job, entities: list[Entity]) -> list[int]:
        aside = Job(job.world, job.screen, job.time, job.clear)
        self._open(DrawList(), aside).render(entities)
        return aside.groups[-1][2]
