"""Which way the lit surfaces face. The calls that have a surface are drawn again for that."""

from renderer.drawlist.key import layer_mode_of
from renderer.drawlist.rows import MULTIPLY
from renderer.engine.call import Step
from renderer.engine.draw_context import DrawContext, Probe
from renderer.engine.frame_data import FrameData
from renderer.gpu.target import Scratch

_NORMALS = Scratch()
_FLAT_NORMAL = 128 / 255, 128 / 255, 0, 1


def surface_steps(frame: FrameData, first: int) -> dict[int, Step]:
    """Of the steps so far, from batch `first` on, those that draw a surface. They go by the batch's number."""
    steps = {}
    for number, step in enumerate(frame.steps[first:], first):
        batch = frame.batches[number]
        only_tints = batch.flags & MULTIPLY or layer_mode_of(batch.material)
        if step and frame.calls[number].has_surface and not only_tints:
            steps[number] = step
    return steps


class Normals:
    """Those of one lighting call. They are drawn in parts, since a liquid levels them while it is itself drawn."""

    def __init__(self, context: DrawContext, surfaces: dict[int, Step]) -> None:
        self._context = context
        self._remaining = list(reversed(surfaces.items()))
        self._has_begun = False
        self.target = context.scratch(_NORMALS)

    def part_before(self, batch_number: int) -> Step:
        """What draws the surfaces that lie between the last part and that batch. The batch is left to draw its own."""
        context = self._context
        is_first = not self._has_begun
        self._has_begun = True
        steps = []
        while self._remaining and self._remaining[-1][0] <= batch_number:
            number, step = self._remaining.pop()
            if number < batch_number:
                steps.append(step)

        def draw() -> None:
            if is_first:
                context.clear(self.target, _FLAT_NORMAL)
            with context.probing(Probe.NORMALS, self.target):
                for step in steps:
                    step()

        return draw
