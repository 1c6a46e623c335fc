"""Questions about the last frame. Nothing here costs anything until one is asked."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

from renderer import checks
from renderer.checks import Array, Point
from renderer.drawlist.batches import Batch, Flush
from renderer.drawlist.calls import DrawList
from renderer.drawlist.key import Kind, layer_mode_of
from renderer.drawlist.rows import ID_MASK, SCREEN, SPARK_STEPS_PER_UNIT, TRIANGLE
from renderer.gpu.atlas import Atlas
from renderer.passes.job import Probe, Step
from renderer.passes.pipeline import Drawn, Pipeline
from renderer.passes.probes import probing

_WHY = {
    Flush.KIND: "the next call is of another kind",
    Flush.MATERIAL: "the next call has another material or liquid",
    Flush.TILEMAP: "each tilemap is a draw of its own",
    Flush.VIEW: "each 3D view is drawn on its own",
    Flush.EFFECT: "effects and lighting are drawn on their own",
    Flush.CLIP: "the next call is clipped to another rectangle",
    Flush.DEPTH: "the next masks are at another depth",
    Flush.BLEND: "to or from multiply",
    Flush.TEXTURE: "to or from an image too large for the atlas",
    Flush.END: "the frame is over",
}


@dataclass(frozen=True, slots=True)
class BatchInfo:
    depths: tuple[float, float]  # of its first call and its last
    kind: str  # "tilemap", "view", "sprite", "spark", "mask", "lighting" or "effect"
    material: str | None  # the name of its material or liquid
    count: int
    draws: int  # GL draws; 0 if a tilemap or a liquid was out of sight
    reason: str  # why it was flushed


class Explanation(list[BatchInfo]):
    """A list of batches that prints as a table."""

    def __str__(self) -> str:
        rows = [("#", "depths", "kind", "material", "calls", "draws", "flushed by")]
        for number, batch in enumerate(self):
            depths = " .. ".join(dict.fromkeys(f"{depth:.8g}" for depth in batch.depths))
            why = f"{batch.reason}: {_WHY[Flush(batch.reason)]}"
            rows.append(
                (str(number), depths, batch.kind, batch.material or "-", str(batch.count), str(batch.draws), why)
            )
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


@dataclass(frozen=True, slots=True)
class Hit:
    call: int  # counted from 0 in the order that they were made; a bulk call counts each of its rows
    batch: int
    kind: str
    depth: float
    name: str | None  # of its image, or of a tilemap's tileset
    material: str | None
    entity: Any  # None for a call made by hand


class Inspector:
    def __init__(
        self,
        pipeline: Pipeline,
        calls: DrawList,
        drawn: Drawn,
        atlas: Atlas,
        count_again: Callable[[list[Any]], list[int]],
    ) -> None:
        """`count_again` has some entities render into a frame that is not drawn, and gives the mark after each."""
        self._count_again = count_again
        self._pipeline, self._calls, self._drawn, self._atlas = pipeline, calls, drawn, atlas

    def explain(self) -> Explanation:
        drawn, explanation = self._drawn, Explanation()
        for batch, draws in zip(drawn.job.batches, drawn.draws, strict=True):
            first, last = map(_as_written, drawn.calls.depths(np.array([batch.start, batch.stop - 1])))
            kind, count = batch.kind.name.lower(), batch.stop - batch.start
            explanation.append(BatchInfo((first, last), kind, self._material(batch), count, draws, batch.flush.value))
        return explanation

    def pick(self, point: Point) -> list[Hit]:
        """Each call that is near enough is drawn again, alone, so the answer is the GPU's own."""
        drawn, tools = self._drawn, self._pipeline.tools
        x, y = map(math.floor, checks.point("pixel", point))
        if not (0 <= x < tools.target.size[0] and 0 <= y < tools.target.size[1]):
            return []
        hits = []
        with probing(self._pipeline, Probe.INK) as prober:
            for number, (batch, whole) in enumerate(zip(drawn.job.batches, drawn.job.steps, strict=True)):
                for place in self._near(batch, complex(x + 0.5, y + 0.5)).tolist() if whole else ():
                    alone = batch._replace(start=place, stop=place + 1)
                    step = whole if alone == batch else self._pipeline.prepare(drawn.job, alone)
                    if prober.paints(step, (x, y)):
                        hits.append(self._hit(number, place))
        return hits[::-1]

    def show_batches(self, count: int) -> None:
        """Redraw the picture as it stood after that many batches."""
        self._pipeline.draw(
            self._drawn.job.steps[:count], self._pipeline.tools.target.framebuffer, self._drawn.job.clear
        )

    def show_overdraw(self, count: int) -> None:
        with probing(self._pipeline, Probe.COUNT) as prober:
            prober.show(self._drawn.job.steps[:count])

    def show_masks(self, count: int) -> None:
        pairs = zip(self._drawn.job.batches[:count], self._drawn.job.steps, strict=False)
        with probing(self._pipeline, Probe.INK) as prober:
            prober.show([step for batch, step in pairs if batch.kind is Kind.MASK])

    def seconds_in_liquids(self) -> float:
        """Draws the frame again, waiting for GL on both sides of each liquid. Timer queries lie on llvmpipe."""
        ctx, spent = self._pipeline.tools.device.ctx, []

        def timed(step: Step) -> None:
            ctx.finish()
            began = perf_counter()
            step()
            ctx.finish()
            spent.append(perf_counter() - began)

        pairs = zip(self._drawn.job.batches, self._drawn.job.steps, strict=True)
        steps = [
            partial(timed, step) if step and batch.kind in (Kind.MASK, Kind.EFFECT) else step for batch, step in pairs
        ]
        self._pipeline.draw(steps, self._pipeline.tools.target.framebuffer, self._drawn.job.clear)
        return sum(spent)

    def _near(self, batch: Batch, pixel: complex) -> Array:
        """The places of the rows whose circle holds the pixel."""
        if batch.stop - batch.start == 1 or batch.kind is Kind.TILEMAP:
            return np.arange(batch.start, batch.stop)
        job, rows = self._drawn.job, self._drawn.calls.rows[batch.start : batch.stop]
        seen = [complex(*s.projection.to_world((pixel.real, pixel.imag))) - s.origin for s in (job.screen, job.world)]
        away = np.abs(rows["position"] - np.where(rows["word"] & SCREEN, *seen))
        reach = np.abs(np.where(rows["word"] & TRIANGLE, rows["size"] - rows["position"], rows["size"]))
        if batch.kind is Kind.SPARK:
            widths = (rows["extra"] & 0xFFFF) + (rows["extra"] >> 16)
            reach = reach + rows["angle"] + widths * (2 / SPARK_STEPS_PER_UNIT)
        elif batch.kind is Kind.SPRITE and batch.material in job.looks:
            reach = reach * (1 + 2 * job.looks[batch.material].reach)
        return batch.start + np.flatnonzero(away <= reach + 2 / min(job.world.projection.zoom, 1))

    def _hit(self, number: int, place: int) -> Hit:
        drawn, places = self._drawn, np.array([place])
        batch, call, word = (
            drawn.job.batches[number],
            int(drawn.calls.call_numbers(places)[0]),
            int(drawn.calls.rows[place]["word"]),
        )
        if batch.kind in (Kind.TILEMAP, Kind.VIEW):
            name = drawn.job.subjects[word & ID_MASK].name
        elif batch.kind in (Kind.SPRITE, Kind.MASK):
            name = self._atlas.names[0 if word & TRIANGLE else word & ID_MASK]
        else:
            name = None
        depth = _as_written(drawn.calls.depths(places)[0])
        return Hit(
            self._calls.call_of(call),
            number,
            batch.kind.name.lower(),
            depth,
            name,
            self._material(batch),
            self._entity(call),
        )

    def _entity(self, call: int) -> Any:
        mark = self._calls.mark_of(call)
        for entities, start, ends, stride in self._drawn.job.groups:
            if ends and start <= mark < ends[-1]:
                group = bisect.bisect_right(ends, mark)
                suspects, first = entities[group * stride : (group + 1) * stride], ends[group - 1] if group else start
                marks = self._count_again(suspects) if stride > 1 else [ends[group] - first]
                return suspects[bisect.bisect_right(marks, mark - first)] if marks[-1] == ends[group] - first else None
        return None

    def _material(self, batch: Batch) -> str | None:
        look = self._drawn.job.looks.get(batch.material)
        return look.file.path.stem if look else layer_mode_of(batch.material)


def _as_written(depth: np.float32) -> float:
    """4.9, not 4.900000095."""
    return float(str(depth))
