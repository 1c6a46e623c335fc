"""What lighting must know of the calls under it: where the backdrop shows, and which way surfaces face.

Both come from drawing those calls again. That would treble the cost of a liquid, so a call may offer to update both in
its one run: see `Call.updates_lighting_inputs`.
"""

from renderer.base.area import Area
from renderer.engine.call import Step
from renderer.engine.draw_context import DrawContext, LightingInputs
from renderer.engine.frame_data import FrameData
from renderer.features.lights.backdrop import BackdropCommand, UnlitPart, only_paints_over
from renderer.features.lights.normals import Normals, surface_steps
from renderer.gpu.target import Scratch

_RESULTS = Scratch(dtypes=("f1", "f1", "f1"))


class LitCalls:
    """The calls that one lighting call lights, within `area`. Make it while preparing that call."""

    def __init__(
        self, context: DrawContext, frame: FrameData, backdrop: BackdropCommand | None, area: Area, *, relief: bool
    ) -> None:
        self._context = context
        first = next((number for number, call in enumerate(frame.calls) if call is backdrop), 0)
        surfaces = surface_steps(frame, first) if relief else {}
        self.normals = Normals(context, surfaces) if surfaces else None
        self.unlit = UnlitPart(context, area) if backdrop else None

        # Outside a clip, the inputs may be another lighting call's.
        may_update = (self.normals or self.unlit) and area == (0, 0, *context.picture.size)
        for number, step in enumerate(frame.steps[first:], first):
            call = frame.calls[number]
            batch = frame.batches[number]
            if step is None:
                continue
            if may_update and call.updates_lighting_inputs(frame, batch):
                frame.steps[number] = self._updating(number, step)
            elif self.unlit and not only_paints_over(call, batch):
                self.unlit.repeat_from(frame, number)
                break
        self.finish_normals = self.normals.part_before(len(frame.steps)) if self.normals else None

    def _updating(self, batch_number: int, step: Step) -> Step:
        """The same step, which is also handed the inputs as they are just under it."""
        context = self._context
        picture = context.picture
        inputs = LightingInputs(
            backdrop=self.unlit.backdrop if self.unlit else None,
            normals=self.normals.target if self.normals else None,
            results=context.scratch(_RESULTS),
        )
        draw_normals = self.normals.part_before(batch_number) if self.normals else None

        def draw() -> None:
            if context.output is not picture or context.probe:
                step()
                return
            if draw_normals:
                draw_normals()
            with context.updating(inputs):
                step()

        return draw
