"""From a frame's calls to its picture: sort, batch, prepare, upload once, draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from renderer.base.color import Floats
from renderer.drawlist.batches import Batch, Kind, RowKinds, plan_batches
from renderer.drawlist.draw_list import DrawList
from renderer.drawlist.key import RANK_SHIFT, Rank
from renderer.drawlist.rows import RAW_ROW
from renderer.drawlist.sorted_calls import SortedCalls, SortedColumns
from renderer.drawlist.stats import StageTimes, Stats
from renderer.engine.call import Call, RowCall, Step
from renderer.engine.clipping import clip_numbers, clipped, gather_by_clip
from renderer.engine.column_textures import ColumnTextures
from renderer.engine.draw_context import DrawContext
from renderer.engine.frame_data import CONSTANT_ROWS, ColumnSource, FrameData
from renderer.gpu.program import VIEW_BINDING
from renderer.gpu.target import Target

_FIRST_COMMAND_KIND = len(Rank)  # a kind of plain row is numbered by its rank, and kinds of command follow


@dataclass(frozen=True, slots=True)
class DrawnFrame:
    """The record of a frame. Its arrays are the pipeline's own, and hold until the next frame starts."""

    frame: FrameData
    calls: SortedCalls
    draws: list[int]  # by batch
    stats: Stats


class Pipeline:
    """`row_calls` answer for the rows that belong to no command. Each must have a rank to itself."""

    def __init__(self, context: DrawContext, row_calls: Iterable[RowCall]) -> None:
        self.context = context
        self._row_calls = {call.kind.rank.value: call for call in row_calls}
        self._row_kinds = {rank: call.kind for rank, call in self._row_calls.items()}

    def run(self, frame: FrameData, draw_list: DrawList, picture: Target, began: float) -> DrawnFrame:
        """`began` is when the frame was opened, on `perf_counter`'s clock."""
        emitted = perf_counter()
        context = self.context
        device = context.device
        stream = context.stream
        device.activate()
        for shader in frame.shaders.values():
            shader.refresh()
        device.start_frame()
        context.linear_path.release_old_copies()
        context.picture = context.output = picture

        stream.clear()
        _, constants = stream.claim(CONSTANT_ROWS)
        constants[:] = np.frombuffer(frame.packed(), RAW_ROW)
        calls = draw_list.sort(lambda count: stream.claim(count)[1])
        was_sorted = perf_counter()

        if len(calls):
            self._plan(frame, calls)
        if isinstance(calls, SortedColumns):
            numbers_row = stream.append(calls.numbers.astype(np.uint32))
            frame.columns = ColumnSource(numbers_row, device.shared(ColumnTextures).upload(calls.columns))
        for batch, call in zip(frame.batches, frame.calls, strict=True):
            frame.steps.append(self.prepare(frame, batch, call))
        batched = perf_counter()

        stream_bytes = stream.upload()
        device.draws = 0  # any so far have made a copy that later frames share
        uploaded = perf_counter()

        draws = self.draw(frame.steps, frame.clear)
        seconds = StageTimes(
            emit=emitted - began,
            sort=was_sorted - emitted,
            batch=batched - was_sorted,
            upload=uploaded - batched,
            state=perf_counter() - uploaded - device.draw_seconds,
            draw=device.draw_seconds,
        )
        stats = Stats(
            calls=len(calls) + draw_list.unseen,
            batches=len(frame.batches),
            draws=device.draws,
            bytes_uploaded=stream_bytes + device.other_uploads,
            seconds=seconds,
            calls_out_of_view=draw_list.unseen,
            **frame.counts,
        )
        device.last_frame = frame
        return DrawnFrame(frame, calls, draws, stats)

    def prepare(self, frame: FrameData, batch: Batch, call: Call) -> Step | None:
        step = self.context.shared(call.drawn_by).prepare(frame, batch, call)
        return clipped(self.context, step, frame.area_of(batch)) if step and batch.clip else step

    def draw(self, steps: Sequence[Step | None], clear: Floats | None) -> list[int]:
        """Run steps on the context's output. Returns how many GL draws each took."""
        context = self.context
        device = context.device
        draws = []
        with device.drawing_to(context.output.framebuffer):
            if clear is not None:
                context.clear(context.output, clear)
            context.stream.buffer.bind_to_uniform_block(VIEW_BINDING, size=CONSTANT_ROWS * RAW_ROW.itemsize)
            for step in steps:
                before = device.draws
                if step is not None:
                    step()
                draws.append(device.draws - before)
        return draws

    def call_at(self, frame: FrameData, calls: SortedCalls, place: int) -> Call:
        """What answers for one of the sorted rows."""
        command = -1 if frame.row_commands is None else frame.row_commands.item(place)
        return frame.commands[command] if command >= 0 else self._row_calls[calls.states.item(place) >> RANK_SHIFT]

    def _plan(self, frame: FrameData, calls: SortedCalls) -> None:
        kinds = self._kinds(frame, calls)
        frame.sorted = calls
        frame.row_commands = kinds.commands
        clips = clip_numbers(frame, calls)
        if clips is not None:
            for rank, kind in self._row_kinds.items():
                if kind.by_depth:  # such rows are summed, so a clipped call between two must not part them
                    gather_by_clip(calls, clips, np.flatnonzero(kinds.numbers == rank))
        frame.batches = plan_batches(calls, kinds, self.context.atlas.textures_of, clips)
        frame.calls = [self.call_at(frame, calls, batch.start) for batch in frame.batches]

    def _kinds(self, frame: FrameData, calls: SortedCalls) -> RowKinds:
        if calls.all_in_one_state and not frame.commands:
            rank = calls.states.item(0) >> RANK_SHIFT
            return RowKinds(np.full(len(calls), rank, np.uint8), {rank: self._row_kinds[rank]}, None)
        numbers = (calls.states >> RANK_SHIFT).astype(np.uint8)
        if not frame.commands:
            return RowKinds(numbers, self._row_kinds, None)

        commands = np.full(len(calls), -1, np.int32)
        kind_numbers: dict[Kind, int] = {}
        by_command = []
        for number, (command, rows) in enumerate(zip(frame.commands, frame.command_rows, strict=True)):
            commands[rows.start : rows.stop] = number
            by_command.append(kind_numbers.setdefault(command.kind, _FIRST_COMMAND_KIND + len(kind_numbers)))
        commands = calls.in_order(commands)
        places = (commands >= 0).nonzero()[0]
        numbers[places] = np.array(by_command)[commands[places]]
        return RowKinds(numbers, self._row_kinds | {number: kind for kind, number in kind_numbers.items()}, commands)
