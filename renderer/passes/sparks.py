"""Sparks: one quad each, in which the fragment shader draws the arc."""

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.gpu.device import Blend
from renderer.passes.job import Job, Step, Tools


class SparkPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step:
        tools = self._tools

        def draw() -> None:
            tools.begin(Blend.OVER, "spark.vert", "spark.frag").draw_rows(tools.stream, first, len(rows))

        return draw
