"""Draw the last frame's steps again, aside, to see where they land."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from renderer.engine.call import Step
from renderer.engine.draw_context import WHOLE_TARGET, Probe
from renderer.engine.pipeline import Pipeline
from renderer.gpu.program import Shaders
from renderer.gpu.render_state import REPLACE
from renderer.gpu.target import Target

_SHOW = Shaders(WHOLE_TARGET, "engine/probe.frag")
_CLEAR = 0, 0, 0, 0


class Prober:
    """Made by `open_prober`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._context = pipeline.context

    def paints(self, step: Step | None, pixel: tuple[int, int]) -> bool:
        aside = self._context.output
        area = (*pixel, 1, 1)
        with aside.confined(area):
            self._pipeline.draw([step], _CLEAR)
        return any(aside.framebuffer.read(area, components=4))

    def show(self, steps: Sequence[Step | None]) -> None:
        """Replace the picture with a view of what these steps leave."""
        context = self._context
        self._pipeline.draw(steps, _CLEAR)
        shaders = _SHOW.defining("heat") if context.probe is Probe.COUNT else _SHOW
        with context.device.drawing_to(context.picture.framebuffer):
            context.begin(shaders, REPLACE, to=context.picture, textures={"rn_scene": context.output.texture}).draw()


@contextmanager
def open_prober(pipeline: Pipeline, probe: Probe) -> Iterator[Prober]:
    context = pipeline.context
    aside = Target(context.device, context.picture.size)
    try:
        with context.probing(probe, aside):
            yield Prober(pipeline)
    finally:
        with context.device.drawing_to(context.picture.framebuffer):  # moderngl must not be left on a released one
            aside.release()
