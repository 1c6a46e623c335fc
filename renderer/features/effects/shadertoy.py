"""Give a Shadertoy file the inputs that it expects, with y up."""

from renderer.engine.draw_context import REGIONS, DrawContext
from renderer.engine.present import PRESENT
from renderer.gpu.program import PLAIN_VARIANT, Program, Shaders
from renderer.gpu.render_state import REPLACE
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Scratch, Target

SHADERTOY_OUT = Shaders(REGIONS, "effects/shadertoy_out.frag")  # turns its result back over
_UPRIGHT_SCENE = Scratch()


class ShadertoyRun:
    """One run of a Shadertoy file. Make it while preparing, and call `begin` in the step."""

    def __init__(self, context: DrawContext, shader: ShaderInstance) -> None:
        self._context = context
        self._shader = shader
        self._upright = context.scratch(_UPRIGHT_SCENE)

    def begin(self, result: Target, time: float) -> Program:
        """Begin its draw to `result`. It may read the scene anywhere, so all of that is first turned upside down."""
        from renderer.gpu.toy_buffers import FRAME_RATE, toy_inputs

        context = self._context
        upright = self._upright
        shader = self._shader
        textures = {}
        if reads_scene(shader):
            scene = {"rn_scene": context.picture.texture}
            context.begin(PRESENT.defining("whole_scale"), REPLACE, to=upright, textures=scene).draw()
            textures["iChannel0"] = upright.texture
        program = context.begin_user_shader(shader, PLAIN_VARIANT, REPLACE, to=result, textures=textures)
        frame = round(time * FRAME_RATE)
        if shader.compiled.feedback_name:  # it is a buffer too, so this draws its last step again
            frame = max(shader.file.buffers.steps - 1, 0)
            time = frame / FRAME_RATE if shader.file.buffers.steps else time
        program.update(**toy_inputs(upright.size, time, frame))
        return program


def reads_scene(shader: ShaderInstance) -> bool:
    """Whether a Shadertoy reads iChannel0, and has been given nothing else for it."""
    image = shader.compiled
    has_its_own = "iChannel0" in image.channels or image.has_source("iChannel0", shader.sources_for(image))
    return "iChannel0" in image.program.uniforms and not has_its_own
