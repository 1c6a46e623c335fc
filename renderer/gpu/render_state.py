"""All the fixed-function state of a draw, as one value. Each draw names its own, so none can disturb the next."""

from enum import Enum
from typing import Any, NamedTuple

import moderngl
from moderngl import DST_COLOR, FUNC_ADD, MAX, ONE, ONE_MINUS_DST_ALPHA, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ZERO

# moderngl has only flags of its own for these, or no name.
_GL_DEPTH_TEST = 0x0B71
_GL_PROGRAM_POINT_SIZE = 0x8642
_GL_CLIP_DISTANCES = range(0x3000, 0x3004)


class Blend(Enum):
    """Factors for colour and alpha, then their two equations. All colours are premultiplied."""

    REPLACE = None
    OVER = (ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA), (FUNC_ADD, FUNC_ADD)
    MULTIPLY = (DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE), (FUNC_ADD, FUNC_ADD)
    ERASE = (ZERO, ONE_MINUS_SRC_ALPHA, ZERO, ONE_MINUS_SRC_ALPHA), (FUNC_ADD, FUNC_ADD)
    ADD = (ONE, ONE, ONE, ONE), (FUNC_ADD, FUNC_ADD)
    SUM_AND_GREATEST = (ONE, ONE, ONE, ONE), (FUNC_ADD, MAX)
    GREATEST = (ONE, ONE, ONE, ONE), (MAX, MAX)
    ERASE_ALPHA = (ZERO, ONE, ZERO, ZERO), (FUNC_ADD, FUNC_ADD)
    ALPHA_UNDER = (ZERO, ONE, ONE_MINUS_DST_ALPHA, ONE), (FUNC_ADD, FUNC_ADD)
    KEEP = (ZERO, ONE, ZERO, ONE), (FUNC_ADD, FUNC_ADD)
    MODERNGL_DEFAULT = (SRC_ALPHA, ONE_MINUS_SRC_ALPHA, SRC_ALPHA, ONE_MINUS_SRC_ALPHA), (FUNC_ADD, FUNC_ADD)


class DepthTest(Enum):
    """Which fragments pass, in moderngl's spelling."""

    NEARER = "<"
    NOT_FARTHER = "<="
    ALWAYS = "1"


class RenderState(NamedTuple):
    blend: Blend
    depth_test: DepthTest | None = None
    depth_write: bool = True  # counts only with a test
    clip_distances: bool = False  # the vertex shader writes four of gl_ClipDistance
    point_size: bool = False  # the vertex shader writes gl_PointSize

    def replace(self, old: "RenderState | None", ctx: Any) -> None:
        """Tell GL what differs from the `old` state. With None, the blending is unknown and the rest is off."""
        if old is None or self.blend is not old.blend:
            if self.blend is Blend.REPLACE:
                ctx.disable(moderngl.BLEND)
            else:
                ctx.enable(moderngl.BLEND)
                ctx.blend_func, ctx.blend_equation = self.blend.value
        old = old or REPLACE
        if self.depth_test is not old.depth_test:
            _switch(ctx, _GL_DEPTH_TEST, on=self.depth_test is not None)
            ctx.depth_func = (self.depth_test or DepthTest.NEARER).value
        if self.clip_distances != old.clip_distances:
            for distance in _GL_CLIP_DISTANCES:
                _switch(ctx, distance, on=self.clip_distances)
        if self.point_size != old.point_size:
            _switch(ctx, _GL_PROGRAM_POINT_SIZE, on=self.point_size)


REPLACE = RenderState(Blend.REPLACE)
OVER = RenderState(Blend.OVER)
SUM = RenderState(Blend.SUM_AND_GREATEST)


def _switch(ctx: moderngl.Context, capability: int, *, on: bool) -> None:
    if on:
        ctx.enable_direct(capability)
    else:
        ctx.disable_direct(capability)
