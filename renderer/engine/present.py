"""Show the finished picture in another framebuffer, such as a window's."""

import moderngl

from renderer.base.area import Area
from renderer.engine.draw_context import WHOLE_TARGET, DrawContext
from renderer.gpu.program import Shaders
from renderer.gpu.render_state import OVER
from renderer.gpu.target import Target

# This also turns the picture over, since GL's own framebuffers have their bottom row first.
PRESENT = Shaders(WHOLE_TARGET, "engine/present.frag")


def present(context: DrawContext, picture: Target, framebuffer: moderngl.Framebuffer, viewport: Area) -> None:
    """`viewport` is as in GL: whole pixels from the bottom-left corner."""
    width, height = picture.size
    scale = viewport[2] / width, viewport[3] / height
    is_whole = all(factor.is_integer() for factor in scale)
    with context.device.drawing_to(framebuffer):
        program = context.programs.get(PRESENT.defining("whole_scale") if is_whole else PRESENT)
        program.set("scale", scale)
        program.use_textures({"rn_scene": picture.texture})
        context.device.apply(OVER, framebuffer)
        their_viewport = framebuffer.viewport
        framebuffer.viewport = viewport
        program.draw()
        framebuffer.viewport = their_viewport
