"""Run a liquid's shader over some regions of the screen.

A shader cannot read the texture that it draws to. So it reads the live scene, anywhere, and writes to a temporary
target, which is then copied back. Every draw covers only the regions.
"""

import math
from collections.abc import Callable, Mapping

import moderngl

from renderer.base.checks import Array
from renderer.engine.draw_context import REGIONS, TEMPORARY, DrawContext, LightingInputs
from renderer.features.effects.blurs import SceneBlurs
from renderer.features.effects.relief import begin_hiding_relief
from renderer.features.effects.shadertoy import SHADERTOY_OUT, ShadertoyRun
from renderer.features.liquids.shore import Shore
from renderer.gpu.program import PLAIN_VARIANT, Program, Shaders, Variant
from renderer.gpu.render_state import OVER, REPLACE
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Scratch, Target

# Half floats would put `below` on a coarse grid in a deep pool. It is empty between liquids.
_FIELD = Scratch(dtypes=("f4", "f2"))
_MOVING_FIELD = Scratch(dtypes=("f4", "f2", "f2"))
_FIELD_SAMPLERS = "rn_field", "rn_field_tint", "rn_field_velocity"
_EMPTY = Shaders(REGIONS, "liquids/empty.frag")
_EMPTY_FIELD = _EMPTY.defining("with_margin")
MAX_MARGIN = 512  # pixels
_MARGIN_STEP = 32  # so that a zooming camera seldom needs a larger field


def field_margin(context: DrawContext, reach: float) -> int:
    """How many pixels past the screen's edges the field goes, for a shader that looks `reach` pixels around."""
    room = (context.device.max_size - max(context.picture.size)) // 2 // _MARGIN_STEP * _MARGIN_STEP
    return math.ceil(min(reach, MAX_MARGIN, room))


class Composite:
    """One run of a liquid. Make it while preparing; in the step, call `fill_field` and then `finish`."""

    def __init__(
        self,
        context: DrawContext,
        liquid: ShaderInstance,
        regions: Array,
        *,
        zoom: float = 1,
        margin: int = 0,
        is_moving: bool = False,
    ) -> None:
        self._context = context
        self._picture = context.picture
        self._margin = margin
        self._liquid = liquid
        self._first_region = context.add_regions(regions)
        self._region_count = len(regions)
        self._blurs = SceneBlurs(context, liquid, zoom)
        self._shadertoy = ShadertoyRun(context, liquid) if liquid.is_shadertoy else None
        self._result = context.scratch(TEMPORARY)
        self._field_uniforms: dict[str, object] = {}
        self._defines: tuple[str, ...] = ()
        self._field_scratch = _FIELD
        if is_moving and liquid.compiled.reads_velocity:
            self._field_scratch = _MOVING_FIELD
            self._defines += ("rn_with_velocity",)
        self._shore = None
        if margin and liquid.compiled.reads_shore and not liquid.is_shadertoy:
            self._shore = Shore(context, regions, margin)
            self._defines += ("rn_with_shore",)
        self._field_textures: dict[str, moderngl.Texture] = {}
        self._field = context.picture.scratch_with_margin(
            self._field_scratch, math.ceil(margin / _MARGIN_STEP) * _MARGIN_STEP
        )

    def fill_field(self, draw_masks: Callable[[Target], None]) -> None:
        """Have the masks drawn on the field. The screen lies in its middle."""
        # It is looked up again, since a later liquid of the frame may have needed a larger one.
        field = self._field = self._picture.scratch_with_margin(self._field_scratch)
        width, height = self._picture.size
        margin = self._margin
        offset = (field.size[0] - width) // 2
        self._field_uniforms = {"rn_field_offset": offset, "rn_field_margin": margin}
        with field.confined((offset - margin, offset - margin, width + 2 * margin, height + 2 * margin)):
            draw_masks(field)
        self._field_textures = dict(zip(_FIELD_SAMPLERS, field.textures, strict=False))
        if self._shore:
            self._field_textures["rn_shore"] = self._shore.draw(field.texture, self._field_uniforms)
            self._field_uniforms |= self._shore.uniforms

    def draw_regions(self, program: Program) -> None:
        """Draw its regions of the screen with a program that has been begun."""
        program.draw_rows(self._context.stream, self._first_region, self._region_count)

    def finish(self, time: float, uniforms: Mapping[str, object], variant: Variant = PLAIN_VARIANT) -> None:
        """Run the liquid's shader on the field, put the result on the scene, and empty the field again.

        `uniforms` and `variant` tell liquid_head.glsl in which space it runs.
        """
        try:
            if self._shadertoy:
                self._run_shadertoy(self._shadertoy, time)
            elif self._context.lighting_inputs:
                self._run_under_lighting(uniforms, self._context.lighting_inputs)
            else:
                self._run_liquid(uniforms, Variant(self._defines) if self._defines else variant)
        finally:
            self._empty_field()

    def hide_relief(self, uniforms: Mapping[str, object]) -> None:
        """Instead of `finish`, when normals are being drawn: level those that the liquid hides."""
        try:
            program = begin_hiding_relief(self._context, self._liquid, self._field_textures, *self._defines)
            if program:
                program.update(**uniforms, **self._field_uniforms)
                self.draw_regions(program)
        finally:
            self._empty_field()

    def show_inputs(self, uniforms: Mapping[str, object]) -> None:
        """Instead of `finish`: draw the fields of `Liquid` as numbers. A Shadertoy has none."""
        try:
            if not self._shadertoy:
                variant = Variant((*self._defines, "rn_only_inputs"))
                program = self._context.begin_user_shader(self._liquid, variant, REPLACE, textures=self._field_textures)
                program.update(**uniforms, **self._field_uniforms)
                self.draw_regions(program)
        finally:
            self._empty_field()

    def _empty_field(self) -> None:
        """The next liquid may read it anywhere."""
        program = self._context.begin(_EMPTY_FIELD, REPLACE, to=self._field)
        program.set("target_size", self._field.size)
        self.draw_regions(program)

    def _run_liquid(self, uniforms: Mapping[str, object], variant: Variant) -> None:
        context = self._context
        result = self._result
        scene = context.picture.texture
        textures = {**self._blurs.draw(), **self._field_textures, "rn_scene": scene}
        if self._liquid.compiled.discards:  # what it leaves unwritten must come back as it was
            self.draw_regions(context.begin_copying_regions(scene, REPLACE, result))
        program = context.begin_user_shader(self._liquid, variant, REPLACE, to=result, textures=textures)
        program.update(**uniforms, **self._blurs.uniforms, **self._field_uniforms)
        self.draw_regions(program)
        self.draw_regions(context.begin_copying_regions(result.texture, REPLACE))

    def _run_under_lighting(self, uniforms: Mapping[str, object], inputs: LightingInputs) -> None:
        context = self._context
        picture = context.picture
        results = inputs.results
        textures = {**self._field_textures, "rn_scene": picture.texture}
        defines = []
        if inputs.backdrop:
            defines.append("rn_updates_backdrop")
            textures["rn_backdrop"] = inputs.backdrop.texture
        if inputs.normals:
            defines.append("rn_updates_normals")
        variant = Variant((*self._defines, *defines))
        program = context.begin_user_shader(self._liquid, variant, REPLACE, to=results, textures=textures)
        program.update(**uniforms, **self._field_uniforms)
        self.draw_regions(program)

        destinations = (picture, REPLACE), (inputs.backdrop, REPLACE), (inputs.normals, OVER)
        for result, (target, state) in zip(results.textures, destinations, strict=True):
            if target:
                with target.confined(picture.scissor):
                    self.draw_regions(context.begin_copying_regions(result, state, target))

    def _run_shadertoy(self, shadertoy: ShadertoyRun, time: float) -> None:
        context = self._context
        result = self._result
        if self._liquid.compiled.discards:
            self.draw_regions(context.begin(_EMPTY.defining("rn_shadertoy_contract"), REPLACE, to=result))
        self.draw_regions(shadertoy.begin(result, time))
        put_back = context.begin(SHADERTOY_OUT, OVER, textures={"result": result.texture, **self._field_textures})
        put_back.update(**self._field_uniforms)
        self.draw_regions(put_back)
