"""Show the finished picture in another framebuffer, such as a window's."""

import moderngl

from renderer.gpu.device import Blend
from renderer.gpu.program import Unit
from renderer.gpu.target import Target
from renderer.passes.job import Tools
from renderer.rect import Rect


def present(tools: Tools, picture: Target, framebuffer: moderngl.Framebuffer, area: Rect) -> None:
    """`area` is a GL viewport: whole pixels from the bottom-left corner."""
    width, height = picture.size
    scale = area.width / width, area.height / height
    whole = all(factor.is_integer() for factor in scale)
    with tools.device.drawing_to(framebuffer):
        program = tools.programs.get("present.vert", "present.frag", *(("whole_scale",) if whole else ()))
        program.set("scale", scale)
        picture.textures[0].use(Unit.SCENE)
        tools.device.blend(Blend.OVER)
        theirs = framebuffer.viewport
        framebuffer.viewport = int(area.x), int(area.y), int(area.width), int(area.height)
        program.draw()
        framebuffer.viewport = theirs
