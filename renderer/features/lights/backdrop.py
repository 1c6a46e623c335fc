"""Keep track of how much of each pixel is the backdrop, which `lighting(above=)` leaves unlit.

Where the lit depths begin, the scene is copied and its alpha erased. While calls only paint over it, alpha then says
how much of the copy is hidden, which costs nothing.

A liquid may move and recolour the backdrop, so it writes a new copy as it is drawn, and erases alpha again.

Other calls that read the scene cannot do so, nor can those that erase. Before the first of them, alpha is put back, and
a second picture is begun: the scene as it would be over a black backdrop. The remaining calls are drawn on both. The
second is the part to light, and what the first has more is the backdrop.
"""

from renderer.base.area import Area
from renderer.drawlist.batches import WHOLE_VIEW, Batch, Kind
from renderer.drawlist.key import Rank, layer_mode_of
from renderer.engine.call import Call, Command, Pass, Step
from renderer.engine.draw_context import COPY, FILL, WHOLE_TARGET, DrawContext
from renderer.engine.frame_data import FrameData
from renderer.gpu.program import Shaders, Textures
from renderer.gpu.render_state import REPLACE, Blend, RenderState
from renderer.gpu.target import Scratch, Target

LIGHTING = Kind("lighting", Rank.LIGHTING, alone=WHOLE_VIEW)

_BACKDROP = Scratch()
_LIT_PART = Scratch()
_WITHOUT_BACKDROP = Shaders(WHOLE_TARGET, "lights/lit_part.frag")
_ERASE_ALPHA = RenderState(Blend.ERASE_ALPHA)
_RESTORE_ALPHA = RenderState(Blend.ALPHA_UNDER)


class BackdropPass(Pass["BackdropCommand"]):
    """Copies the scene, and erases its alpha."""

    def prepare(self, frame: FrameData, batch: Batch, call: "BackdropCommand") -> Step:
        context = self.context
        backdrop = context.scratch(_BACKDROP)

        def draw() -> None:
            with backdrop.confined(context.output.scissor):  # another lighting call may be clipped to the rest
                context.copy(context.picture, backdrop)
            context.begin(FILL, _ERASE_ALPHA).draw()

        return draw


class BackdropCommand(Command):
    """Stands at the depth where the lit part of a frame begins."""

    kind = LIGHTING
    drawn_by = BackdropPass
    paints = False


class UnlitPart:
    """That of one lighting call, which is clipped to `area`. Make it while preparing that call."""

    def __init__(self, context: DrawContext, area: Area) -> None:
        self._context = context
        self._area = area
        self.backdrop = context.scratch(_BACKDROP)
        self._lit_part: Target | None = None
        self._steps_to_repeat: list[Step] = []

    def repeat_from(self, frame: FrameData, first: int) -> None:
        """Have the batches from this one on drawn on a second picture too."""
        self._lit_part = self._context.scratch(_LIT_PART)
        for number, step in enumerate(frame.steps[first:], first):
            if step is None or frame.calls[number].kind is LIGHTING:  # any other lighting is clipped to another area
                continue
            self._steps_to_repeat.append(step)
            if number == first:
                frame.steps[number] = self._after_beginning(self._lit_part, step)

    def finish(self) -> tuple[tuple[str, ...], Textures]:
        """Returns the defines and the textures with which lit.frag tells the two parts apart."""
        if self._lit_part is None:
            return ("over_backdrop",), {"backdrop_copy": self.backdrop.texture}
        with self._context.redirected(self._lit_part), self._lit_part.confined(self._area):
            for step in self._steps_to_repeat:
                step()
        return ("lit_apart",), {"lit_part": self._lit_part.texture}

    def _after_beginning(self, lit_part: Target, step: Step) -> Step:
        """The same step, preceded by the start of the second picture."""
        context = self._context
        picture = context.picture
        backdrop = self.backdrop.texture

        def draw() -> None:
            if context.output is picture:  # and not when it is probed or repeated
                with lit_part.confined(self._area), picture.confined(self._area):
                    textures = {"scene": picture.texture, "backdrop_copy": backdrop}
                    context.begin(_WITHOUT_BACKDROP, REPLACE, to=lit_part, textures=textures).draw()
                    context.begin(COPY, _RESTORE_ALPHA, textures={"source": backdrop}).draw()
            step()

        return draw


def only_paints_over(call: Call, batch: Batch) -> bool:
    """Whether alpha can follow what the batch hides of the backdrop."""
    return not (call.reads_scene or batch.erases or layer_mode_of(batch.material))
