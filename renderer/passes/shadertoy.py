"""Give a Shadertoy file the inputs that it expects, with y up."""

from renderer.gpu.program import Program, Unit
from renderer.gpu.target import Target
from renderer.passes.job import Tools

_RATE = 60


def feed_shadertoy(tools: Tools, toy: Program, upright: Target, time: float) -> None:
    """The scene is bound on entry. It may be read anywhere, so all of it is turned over into `upright`."""
    upright.framebuffer.use()
    tools.programs.get("present.vert", "present.frag", "whole_scale").draw()
    upright.textures[0].use(Unit.SCENE)
    size = (*upright.size, 1)
    inputs = {
        "iChannel0": Unit.SCENE,
        "iResolution": size,
        "iTime": time,
        "iFrame": round(time * _RATE) % 2**31,
        "iDate": (2000, 0, 1, time),  # not the real date, or pictures would not repeat
    }
    for name, value in inputs.items():
        toy.set(name, value)
