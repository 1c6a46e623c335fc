"""Give a Shadertoy file the inputs that it expects, with y up."""

from renderer.engine.draw_context import REGIONS, DrawContext
from renderer.engine.present import PRESENT
from renderer.gpu.program import Program, Shaders
from renderer.gpu.render_state import REPLACE
from renderer.gpu.target import Scratch, Target
from renderer.gpu.user_program import PLAIN_VARIANT, ShaderInstance

SHADERTOY_OUT = Shaders(REGIONS, "effects/shadertoy_out.frag")  # turns its result back over
_UPRIGHT_SCENE = Scratch()
_FRAME_RATE = 60


class ShadertoyRun:
    """One run of a Shadertoy file. Make it while preparing, and call `begin` in the step."""

    def __init__(self, context: DrawContext, shader: ShaderInstance) -> None:
        self._context = context
        self._shader = shader
        self._upright = context.scratch(_UPRIGHT_SCENE)

    def begin(self, result: Target, time: float) -> Program:
        """Begin its draw to `result`. It may read the scene anywhere, so all of that is first turned upside down."""
        context = self._context
        upright = self._upright
        scene = {"rn_scene": context.picture.texture}
        context.begin(PRESENT.defining("whole_scale"), REPLACE, to=upright, textures=scene).draw()
        program = context.begin_user_shader(
            self._shader, PLAIN_VARIANT, REPLACE, to=result, textures={"iChannel0": upright.texture}
        )
        program.update(
            iResolution=(*upright.size, 1),
            iTime=time,
            iFrame=round(time * _FRAME_RATE) % 2**31,
            iDate=(2000, 0, 1, time),  # not the real date, or pictures would not repeat
        )
        return program
