"""Questions about the last frame. Nothing here costs anything until one is asked."""

import bisect
import math
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.rect import Rect
from renderer.drawlist.batches import Batch
from renderer.drawlist.draw_list import DrawList
from renderer.drawlist.key import layer_mode_of
from renderer.drawlist.rows import SCREEN
from renderer.engine.call import Call, Step
from renderer.engine.draw_context import Probe
from renderer.engine.pipeline import DrawnFrame, Pipeline
from renderer.engine.probes import open_prober
from renderer.gpu.target import Scratch

_INPUTS = Scratch(dtypes=("f4", "f4", "f4"))


@dataclass(frozen=True, slots=True)
class BatchInfo:
    """One batch of a frame, as `Renderer.explain` lists it."""

    depths: tuple[float, float]  # of its first call and its last
    kind: str  # such as "sprite" or "tilemap"
    material: str | None  # the name of its material or liquid
    count: int
    draws: int  # GL draws; 0 if it was out of sight
    reason: str  # why it was flushed


class Explanation(list[BatchInfo]):
    """A list of batches that prints as a table."""

    def __init__(self, batches: Iterable[BatchInfo] = (), meanings: Mapping[str, str] | None = None) -> None:
        super().__init__(batches)
        self._meanings = meanings or {}

    def __str__(self) -> str:
        rows = [("#", "depths", "kind", "material", "calls", "draws", "flushed by")]
        for number, batch in enumerate(self):
            depths = " .. ".join(dict.fromkeys(f"{depth:.8g}" for depth in batch.depths))
            why = f"{batch.reason}: {self._meanings[batch.reason]}" if batch.reason in self._meanings else batch.reason
            material = batch.material or "-"
            rows.append((str(number), depths, batch.kind, material, str(batch.count), str(batch.draws), why))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


@dataclass(frozen=True, slots=True)
class Hit:
    """A call that painted a pixel, as `Renderer.pick` lists it."""

    call: int  # counted from 0 in the order that they were made; a bulk call counts each of its rows
    batch: int
    kind: str
    depth: float
    name: str | None  # of its image, or of a tilemap's tileset
    material: str | None
    entity: Any  # None for a call made by hand


class Inspector:
    """`mark_again` has some entities render into a frame that is not drawn, and gives the mark after each."""

    def __init__(
        self, pipeline: Pipeline, draw_list: DrawList, drawn: DrawnFrame, mark_again: Callable[[list[Any]], list[int]]
    ) -> None:
        self._pipeline = pipeline
        self._draw_list = draw_list
        self._drawn = drawn
        self._frame = drawn.frame
        self._mark_again = mark_again

    def explain(self) -> Explanation:
        frame = self._frame
        batches = [
            BatchInfo(
                depths=(self._depth(batch.start), self._depth(batch.stop - 1)),
                kind=call.kind.name,
                material=self._material(batch),
                count=batch.stop - batch.start,
                draws=draws,
                reason=batch.flush.name,
            )
            for batch, call, draws in zip(frame.batches, frame.calls, self._drawn.draws, strict=True)
        ]
        return Explanation(batches, dict(batch.flush for batch in frame.batches))

    def pick(self, point: Point) -> list[Hit]:
        """Each call that is near enough is drawn again, alone, so the answer is the GPU's own."""
        frame = self._frame
        x, y = map(math.floor, checks.point("pixel", point))
        if not Rect(*frame.whole_area).contains((x, y)):
            return []
        hits = []
        with open_prober(self._pipeline, Probe.INK) as prober:
            for number, step in enumerate(self._painting_steps()):
                if step is None:
                    continue
                batch = frame.batches[number]
                for place in self._rows_near(number, (x + 0.5, y + 0.5)).tolist():
                    call = self._pipeline.call_at(frame, self._drawn.calls, place)
                    alone = batch._replace(start=place, stop=place + 1)
                    if prober.paints(step if alone == batch else self._pipeline.prepare(frame, alone, call), (x, y)):
                        hits.append(self._hit(number, place, call))
        return hits[::-1]

    def show_batches(self, count: int) -> None:
        """Redraw the picture as it stood after that many batches."""
        self._pipeline.draw(self._frame.steps[:count], self._frame.clear)

    def show_overdraw(self, count: int) -> None:
        """Replace the picture with a map of how often each pixel was shaded by that many batches."""
        with open_prober(self._pipeline, Probe.COUNT) as prober:
            prober.show(self._painting_steps()[:count])

    def show_kind(self, count: int, kind: str) -> None:
        """Replace the picture with the sum of what calls of one kind painted, in that many batches."""
        steps = zip(self._frame.calls[:count], self._painting_steps(), strict=False)
        with open_prober(self._pipeline, Probe.INK) as prober:
            prober.show([step for call, step in steps if call.kind.name == kind])

    def inputs_at(self, pixel: tuple[int, int]) -> Array:
        """What the topmost liquid was given at a pixel, as three vec4; zeros if there is none."""
        context = self._pipeline.context
        frame = self._frame
        steps = [step for call, step in zip(frame.calls, frame.steps, strict=True) if call.shows_inputs]
        target = context.scratch(_INPUTS)
        area = (*pixel, 1, 1)
        with context.probing(Probe.INPUTS, target), target.confined(area):
            self._pipeline.draw(steps, (0, 0, 0, 0))
        return np.array([target.read_floats(attachment, area)[0, 0] for attachment in range(3)])

    def seconds_in(self, kinds: Collection[str]) -> float:
        """Draws the frame again, waiting for GL on both sides of each such batch. Timer queries lie on llvmpipe."""
        ctx = self._pipeline.context.device.ctx
        spent = []

        def timed(step: Step) -> None:
            ctx.finish()
            began = perf_counter()
            step()
            ctx.finish()
            spent.append(perf_counter() - began)

        steps = [
            partial(timed, step) if step and call.kind.name in kinds else step
            for call, step in zip(self._frame.calls, self._frame.steps, strict=True)
        ]
        self._pipeline.draw(steps, self._frame.clear)
        return sum(spent)

    def _painting_steps(self) -> list[Step | None]:
        return [step if call.paints else None for call, step in zip(self._frame.calls, self._frame.steps, strict=True)]

    def _rows_near(self, batch_number: int, pixel: Point) -> Array:
        """The places of the batch's rows that may paint the pixel."""
        frame = self._frame
        batch = frame.batches[batch_number]
        extents = frame.calls[batch_number].extents(frame, batch) if batch.stop - batch.start > 1 else None
        if extents is None:
            return np.arange(batch.start, batch.stop)
        rows = frame.rows_of(batch)
        on_screen, in_world = (
            complex(*space.projection.to_world(pixel)) - space.origin for space in (frame.screen, frame.world)
        )
        distances = np.abs(rows["position"] - np.where(rows["word"] & SCREEN, on_screen, in_world))
        two_pixels = 2 / min(frame.world.projection.zoom, 1)
        return batch.start + np.flatnonzero(distances <= extents + two_pixels)

    def _hit(self, batch_number: int, place: int, call: Call) -> Hit:
        row = int(self._drawn.calls.places_before_sort(np.array([place]))[0])
        return Hit(
            call=self._draw_list.call_of(row),
            batch=batch_number,
            kind=call.kind.name,
            depth=self._depth(place),
            name=call.name_of(int(self._drawn.calls.words[place]), self._pipeline.context.atlas),
            material=self._material(self._frame.batches[batch_number]),
            entity=self._entity(row),
        )

    def _entity(self, row: int) -> Any:
        mark = self._draw_list.mark_of(row)
        groups = (each for each in self._frame.entity_groups if each.ends and each.start <= mark < each.ends[-1])
        group = next(groups, None)
        if group is None:
            return None
        part = bisect.bisect_right(group.ends, mark)
        suspects = group.entities[part * group.stride : (part + 1) * group.stride]
        if group.stride == 1:
            return suspects[0]
        first_mark = group.ends[part - 1] if part else group.start
        marks = self._mark_again(suspects)
        if marks[-1] != group.ends[part] - first_mark:
            return None  # they no longer make the calls that they made then
        return suspects[bisect.bisect_right(marks, mark - first_mark)]

    def _depth(self, place: int) -> float:
        """As it was written: 4.9, not 4.900000095."""
        return float(str(self._drawn.calls.depths(np.array([place]))[0]))

    def _material(self, batch: Batch) -> str | None:
        shader = self._frame.shaders.get(batch.material)
        return shader.file.path.stem if shader else layer_mode_of(batch.material)
