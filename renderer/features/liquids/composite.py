"""Run a liquid's shader over some regions of the screen.

A shader cannot read the texture that it draws to. So it reads the live scene, anywhere, and writes to a temporary
target, which is then copied back. Every draw covers only the regions.
"""

from collections.abc import Mapping

from renderer.base.checks import Array
from renderer.engine.draw_context import REGIONS, TEMPORARY, DrawContext
from renderer.features.effects.blurs import SceneBlurs
from renderer.features.effects.shadertoy import SHADERTOY_OUT, ShadertoyRun
from renderer.gpu.program import Program, Shaders
from renderer.gpu.render_state import OVER, REPLACE
from renderer.gpu.target import Scratch
from renderer.gpu.user_program import PLAIN_VARIANT, ShaderInstance, Variant

# Half floats would put `below` on a coarse grid in a deep pool. It is empty between liquids.
_FIELD = Scratch(dtypes=("f4", "f2"))
_EMPTY = Shaders(REGIONS, "liquids/empty.frag")
_COPY_REGIONS = Shaders(REGIONS, "engine/copy.frag")


class Composite:
    """One run of a liquid. Make it while preparing; in the step, fill `field` and then `finish`."""

    def __init__(self, context: DrawContext, liquid: ShaderInstance, regions: Array, *, zoom: float = 1) -> None:
        self._context = context
        self._liquid = liquid
        self._first_region = context.add_regions(regions)
        self._region_count = len(regions)
        self._blurs = SceneBlurs(context, liquid, zoom)
        self._shadertoy = ShadertoyRun(context, liquid) if liquid.is_shadertoy else None
        self._result = context.scratch(TEMPORARY)
        self.field = context.scratch(_FIELD)

    def draw_regions(self, program: Program) -> None:
        """Draw its regions of the screen with a program that has been begun."""
        program.draw_rows(self._context.stream, self._first_region, self._region_count)

    def finish(self, time: float, uniforms: Mapping[str, object], variant: Variant = PLAIN_VARIANT) -> None:
        """Run the liquid's shader on `field`, put the result on the scene, and empty `field` again.

        `uniforms` and `variant` tell liquid_head.glsl in which space it runs.
        """
        try:
            if self._shadertoy:
                self._run_shadertoy(self._shadertoy, time)
            else:
                self._run_liquid(uniforms, variant)
        finally:
            # The next liquid may read the field anywhere.
            self.draw_regions(self._context.begin(_EMPTY, REPLACE, to=self.field))

    def _run_liquid(self, uniforms: Mapping[str, object], variant: Variant) -> None:
        context = self._context
        result = self._result
        scene = context.picture.texture
        field, field_tint = self.field.textures
        textures = self._blurs.draw() | {"rn_scene": scene, "rn_field": field, "rn_field_tint": field_tint}
        if self._liquid.compiled.discards:  # what it leaves unwritten must come back as it was
            self.draw_regions(context.begin(_COPY_REGIONS, REPLACE, to=result, textures={"source": scene}))
        program = context.begin_user_shader(self._liquid, variant, REPLACE, to=result, textures=textures)
        program.update(**uniforms, **self._blurs.uniforms)
        self.draw_regions(program)
        self.draw_regions(context.begin(_COPY_REGIONS, REPLACE, textures={"source": result.texture}))

    def _run_shadertoy(self, shadertoy: ShadertoyRun, time: float) -> None:
        context = self._context
        result = self._result
        if self._liquid.compiled.discards:
            self.draw_regions(context.begin(_EMPTY.defining("rn_shadertoy_contract"), REPLACE, to=result))
        self.draw_regions(shadertoy.begin(result, time))
        textures = {"result": result.texture, "rn_field": self.field.texture}
        self.draw_regions(context.begin(SHADERTOY_OUT, OVER, textures=textures))
