"""What a liquid or an effect does to the normals under it: where it is opaque, it levels them."""

from renderer.engine.draw_context import DrawContext
from renderer.features.effects.shadertoy import SHADERTOY_OUT, reads_scene
from renderer.gpu.program import Program, Textures, Variant
from renderer.gpu.render_state import OVER
from renderer.gpu.shader_file import ShaderInstance


def begin_hiding_relief(
    context: DrawContext, shader: ShaderInstance, textures: Textures, *defines: str
) -> Program | None:
    """Begin the draw that does so, if there is one. A Shadertoy is taken to be clear if it reads the scene."""
    defines = (*defines, "rn_only_relief")
    if not shader.is_shadertoy:
        return context.begin_user_shader(shader, Variant(defines), OVER, textures=textures)
    if reads_scene(shader):
        return None
    return context.begin(SHADERTOY_OUT.defining(*defines), OVER, textures=textures)
