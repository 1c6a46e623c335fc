"""The distance to a liquid's edge, for shaders that read `l.shore`.

Each block of 4x4 pixels that the edge crosses notes a short piece of it. Jump flooding (Rong and Tan, 2006) then hands
every block the nearest piece, and a pixel measures to those of the four blocks around it.
"""

import math

import moderngl

from renderer.base.checks import Array
from renderer.engine.draw_context import WHOLE_TARGET, DrawContext
from renderer.gpu.program import Program, Shaders
from renderer.gpu.render_state import REPLACE
from renderer.gpu.sampler import fitted
from renderer.gpu.target import Target

SHORE_RANGE = 64  # world units, as in liquid_head.glsl
_BLOCK = 4  # pixels, as in shore_pieces.glsl

_FIND_PIECES = Shaders(WHOLE_TARGET, "liquids/shore_pieces.frag")
_FLOOD = Shaders(WHOLE_TARGET, "liquids/shore_flood.frag")


class ShoreTargets:
    """The two that a renderer's liquids share. They only grow."""

    def __init__(self, context: DrawContext) -> None:
        self._device = context.device
        self.pair: list[Target | None] = [None, None]
        self._size = 1, 1

    def make_room(self, width: int, height: int) -> None:
        self._size = max(self._size[0], width), max(self._size[1], height)
        for number, target in enumerate(self.pair):
            self.pair[number] = fitted(target, self._device, self._size, "f4")


class Shore:
    """That of one run of a liquid. Make it while preparing; in the step, `draw` it once the field is filled."""

    def __init__(self, context: DrawContext, regions: Array, margin: int) -> None:
        self._context = context
        self._margin = margin
        self._corner = (regions[:, :2].min(axis=0) - _BLOCK).tolist()  # of the first block, on the screen
        width, height = (regions[:, 2:].max(axis=0) - self._corner).tolist()
        self._blocks = width // _BLOCK + 2, height // _BLOCK + 2
        self._targets = context.shared(ShoreTargets)
        self._targets.make_room(*self._blocks)
        self.uniforms = {"rn_shore_corner": tuple(self._corner), "rn_shore_blocks": self._blocks}

    def draw(self, field: moderngl.Texture, field_uniforms: dict[str, object]) -> moderngl.Texture:
        """Returns the nearest piece of the edge for each block."""
        latest, spare = self._targets.pair
        assert latest and spare
        program = self._context.begin(_FIND_PIECES, REPLACE, to=latest, textures={"rn_field": field})
        program.update(**field_uniforms)
        self._draw_blocks(program, latest)
        for power in reversed(range(math.ceil(self._margin / _BLOCK).bit_length())):
            program = self._context.begin(_FLOOD, REPLACE, to=spare, textures={"rn_shore": latest.texture})
            program.set("jump", 1 << power)
            self._draw_blocks(program, spare)
            latest, spare = spare, latest
        return latest.texture

    def _draw_blocks(self, program: Program, target: Target) -> None:
        program.update(**self.uniforms)
        with target.confined((0, 0, *self._blocks)):
            program.draw()
