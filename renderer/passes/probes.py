"""Draw the last frame's steps again, aside, to see where they land."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from renderer.gpu.device import Blend
from renderer.gpu.program import Unit
from renderer.gpu.target import Target
from renderer.passes.job import Probe, Step
from renderer.passes.pipeline import Pipeline


class Prober:
    def __init__(self, pipeline: Pipeline, target: Target) -> None:
        self._pipeline = pipeline
        self._target = target

    def paints(self, step: Step | None, pixel: tuple[int, int]) -> bool:
        framebuffer: Any = self._target.framebuffer
        framebuffer.scissor = (*pixel, 1, 1)
        self._pipeline.draw([step], framebuffer, (0, 0, 0, 0))
        return any(framebuffer.read((*pixel, 1, 1), components=4))

    def show(self, steps: Sequence[Step | None]) -> None:
        """Replace the picture with a view of what these steps leave."""
        tools = self._pipeline.tools
        self._pipeline.draw(steps, self._target.framebuffer, (0, 0, 0, 0))
        with tools.device.drawing_to(tools.target.framebuffer):
            self._target.textures[0].use(Unit.SCENE)
            tools.device.blend(Blend.REPLACE)
            tools.programs.get("present.vert", "probe.frag", *(("heat",) if tools.probe is Probe.COUNT else ())).draw()


@contextmanager
def probing(pipeline: Pipeline, probe: Probe) -> Iterator[Prober]:
    tools = pipeline.tools
    target = Target(tools.device, tools.target.size)
    tools.probe = probe
    try:
        yield Prober(pipeline, target)
    finally:
        tools.probe = None
        with tools.device.drawing_to(tools.target.framebuffer):  # moderngl must not be left on a released one
            target.release()
