"""From a frame's calls to its picture: sort, batch, upload once, draw."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from renderer.drawlist.batches import Batch, plan_batches
from renderer.drawlist.calls import DrawList, SortedCalls
from renderer.drawlist.key import Kind
from renderer.drawlist.rows import RAW_ROW
from renderer.drawlist.stats import StageTimes, Stats
from renderer.gpu.program import VIEW_BINDING
from renderer.passes.job import VIEW_ROWS, Job, Pass, Step, Tools
from renderer.passes.liquids import LiquidPass
from renderer.passes.sparks import SparkPass
from renderer.passes.sprites import SpritePass
from renderer.passes.tilemaps import TilemapPass

PASSES: dict[Kind, Callable[[Tools], Pass]] = {
    Kind.TILEMAP: TilemapPass,
    Kind.SPRITE: SpritePass,
    Kind.SPARK: SparkPass,
    Kind.MASK: LiquidPass,
}


@dataclass(frozen=True, slots=True)
class Drawn:
    """The record of a frame. Its arrays are the pipeline's own, and hold until the next frame starts."""

    job: Job
    calls: SortedCalls
    batches: list[Batch]
    steps: list[Step | None]
    stats: Stats


class Pipeline:
    def __init__(self, tools: Tools) -> None:
        self.tools = tools
        self._passes = {kind: make(tools) for kind, make in PASSES.items()}

    def run(self, job: Job, calls: DrawList, began: float) -> Drawn:
        """`began` is when the frame was opened, on `perf_counter`'s clock."""
        tools, emitted = self.tools, perf_counter()
        device, stream = tools.device, tools.stream
        device.activate()
        device.draws, device.draw_seconds = 0, 0.0

        stream.clear()
        stream.claim(VIEW_ROWS)[1][:] = np.frombuffer(job.packed(), RAW_ROW)
        first, rows = stream.claim(len(calls))
        ordered = calls.sort_into(rows)
        was_sorted = perf_counter()

        batches = plan_batches(ordered, tools.atlas.textures_of)
        steps = [
            self._passes[batch.kind].prepare(job, batch, ordered.rows[batch.start : batch.stop], first + batch.start)
            for batch in batches
        ]
        batched = perf_counter()

        uploaded_bytes = stream.upload()
        uploaded = perf_counter()

        self.draw(job, steps)
        seconds = StageTimes(
            emit=emitted - began,
            sort=was_sorted - emitted,
            batch=batched - was_sorted,
            upload=uploaded - batched,
            state=perf_counter() - uploaded - device.draw_seconds,
            draw=device.draw_seconds,
        )
        return Drawn(
            job, ordered, batches, steps, Stats(len(rows), len(batches), device.draws, uploaded_bytes, seconds)
        )

    def draw(self, job: Job, steps: list[Step | None]) -> None:
        tools = self.tools
        with tools.device.drawing_to(tools.target.framebuffer):
            began = perf_counter()
            tools.target.framebuffer.clear(*job.clear)
            tools.device.draw_seconds += perf_counter() - began
            tools.stream.buffer.bind_to_uniform_block(VIEW_BINDING, size=VIEW_ROWS * RAW_ROW.itemsize)
            tools.atlas.use_table()
            for step in steps:
                if step is not None:
                    step()
