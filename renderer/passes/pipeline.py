"""From a frame's calls to its picture: sort, batch, upload once, draw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter

import moderngl
import numpy as np

from renderer.drawlist.batches import Batch, plan_batches
from renderer.drawlist.calls import DrawList, SortedCalls
from renderer.drawlist.key import Kind
from renderer.drawlist.rows import RAW_ROW
from renderer.drawlist.stats import StageTimes, Stats
from renderer.gpu.program import VIEW_BINDING
from renderer.gpu.target import Target
from renderer.passes.clipping import clip_numbers, clipped
from renderer.passes.effects import EffectPass
from renderer.passes.job import VIEW_ROWS, Job, Pass, Step, Tools
from renderer.passes.lighting import LightingPass
from renderer.passes.liquids import LiquidPass
from renderer.passes.sparks import SparkPass
from renderer.passes.sprites import SpritePass
from renderer.passes.tilemaps import TilemapPass
from renderer.passes.views import ViewPass

PASSES: dict[Kind, Callable[[Tools], Pass]] = {
    Kind.TILEMAP: TilemapPass,
    Kind.VIEW: ViewPass,
    Kind.SPRITE: SpritePass,
    Kind.SPARK: SparkPass,
    Kind.MASK: LiquidPass,
    Kind.LIGHTING: LightingPass,
    Kind.EFFECT: EffectPass,
}


@dataclass(frozen=True, slots=True)
class Drawn:
    """The record of a frame. Its arrays are the pipeline's own, and hold until the next frame starts."""

    job: Job
    calls: SortedCalls
    draws: list[int]  # by batch
    stats: Stats


class Pipeline:
    def __init__(self, tools: Tools) -> None:
        self.tools = tools
        self._passes = {kind: make(tools) for kind, make in PASSES.items()}

    def run(self, job: Job, calls: DrawList, target: Target, began: float) -> Drawn:
        """`began` is when the frame was opened, on `perf_counter`'s clock."""
        tools, emitted = self.tools, perf_counter()
        device, stream = tools.device, tools.stream
        device.activate()
        tools.target, device.last_frame = target, None
        device.draws, device.draw_seconds, device.other_uploads = 0, 0.0, 0

        stream.clear()
        stream.claim(VIEW_ROWS)[1][:] = np.frombuffer(job.packed(), RAW_ROW)
        _, rows = stream.claim(len(calls))
        ordered = calls.sort_into(rows)
        was_sorted = perf_counter()

        job.rows, steps = ordered.rows, job.steps
        job.batches = batches = plan_batches(ordered, tools.atlas.textures_of, clip_numbers(job, len(rows)))
        for batch in batches:
            steps.append(self.prepare(job, batch))
        batched = perf_counter()

        uploaded_bytes = stream.upload()
        uploaded = perf_counter()

        draws = self.draw(steps, tools.target.framebuffer, job.clear)
        seconds = StageTimes(
            emit=emitted - began,
            sort=was_sorted - emitted,
            batch=batched - was_sorted,
            upload=uploaded - batched,
            state=perf_counter() - uploaded - device.draw_seconds,
            draw=device.draw_seconds,
        )
        sent = uploaded_bytes + device.other_uploads
        device.last_frame = job
        return Drawn(
            job,
            ordered,
            draws,
            Stats(len(rows) + calls.unseen, len(batches), device.draws, sent, seconds, calls.unseen, **job.counts),
        )

    def prepare(self, job: Job, batch: Batch) -> Step | None:
        step = self._passes[batch.kind].prepare(job, batch, job.rows[batch.start : batch.stop], VIEW_ROWS + batch.start)
        return clipped(self.tools, step, job.clips[batch.clip - 1][2]) if step and batch.clip else step

    def draw(
        self, steps: Sequence[Step | None], framebuffer: moderngl.Framebuffer, clear: tuple[float, float, float, float]
    ) -> list[int]:
        """Returns how many GL draws each step took."""
        tools, device, draws = self.tools, self.tools.device, []
        tools.bound = framebuffer
        with device.drawing_to(framebuffer):
            device.clear(framebuffer, clear)
            tools.stream.buffer.bind_to_uniform_block(VIEW_BINDING, size=VIEW_ROWS * RAW_ROW.itemsize)
            tools.atlas.use_table()
            for step in steps:
                before = device.draws
                if step is not None:
                    step()
                draws.append(device.draws - before)
        return draws
