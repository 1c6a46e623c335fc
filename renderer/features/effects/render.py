"""Effects over the whole view: a liquid's shader, with no masks to gather."""

from dataclasses import dataclass

import numpy as np

from renderer.base.color import Floats
from renderer.drawlist.batches import WHOLE_VIEW, Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import SCREEN
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import TEMPORARY, Probe
from renderer.engine.frame_data import FrameData
from renderer.features.effects.blurs import SceneBlurs
from renderer.features.effects.relief import begin_hiding_relief
from renderer.features.effects.shadertoy import SHADERTOY_OUT, ShadertoyRun
from renderer.gpu.program import Variant
from renderer.gpu.render_state import OVER, REPLACE
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Target

_OVER_WHOLE_VIEW = Variant(("rn_whole_view",))


class EffectPass(Pass["EffectCommand"]):
    """Runs an effect's shader over the whole view."""

    def prepare(self, frame: FrameData, batch: Batch, call: "EffectCommand") -> Step:
        """Return what copies the scene, and draws it back through the effect."""
        context = self.context
        shader = frame.shaders[batch.material]
        region = context.add_regions(np.array([frame.whole_area]))
        temporary = context.scratch(TEMPORARY)
        uniforms = {"rn_on_screen": bool(batch.flags & SCREEN), "rn_whole_tint": call.tint}
        blurs = SceneBlurs(context, shader, frame.space_of(batch.flags).projection.zoom)
        draw_shadertoy = self._prepare_shadertoy(shader, region, temporary, frame.time) if shader.is_shadertoy else None

        def draw() -> None:
            if context.probe is Probe.NORMALS:
                program = begin_hiding_relief(context, shader, {}, *_OVER_WHOLE_VIEW.defines)
            elif draw_shadertoy:
                draw_shadertoy()
                return
            else:
                textures = blurs.draw() | {"rn_scene": context.copy(context.picture, temporary)}
                program = context.begin_user_shader(shader, _OVER_WHOLE_VIEW, REPLACE, textures=textures)
            if program:
                program.update(**uniforms, **blurs.uniforms)
                program.draw_rows(context.stream, region, 1)

        return draw

    def _prepare_shadertoy(self, shader: ShaderInstance, region: int, result: Target, time: float) -> Step:
        context = self.context
        shadertoy = ShadertoyRun(context, shader)

        def draw() -> None:
            context.clear(result)  # where it discards, the scene stays
            shadertoy.begin(result, time).draw_rows(context.stream, region, 1)
            put_back = context.begin(SHADERTOY_OUT.defining("rn_whole_view"), OVER, textures={"result": result.texture})
            put_back.draw_rows(context.stream, region, 1)

        return draw


@dataclass(slots=True)
class EffectCommand(Command):
    """One `Frame.effect` call. Its shader is its batch's material."""

    kind = Kind("effect", Rank.POST_PROCESSING, alone=WHOLE_VIEW)
    drawn_by = EffectPass
    paints = False
    reads_scene = True
    has_surface = True

    tint: Floats
