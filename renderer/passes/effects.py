"""Effects over the whole view: a liquid's shader, with no masks to gather."""

import numpy as np

from renderer.checks import Array
from renderer.color import premultiplied
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import SCREEN
from renderer.gpu.device import Blend
from renderer.gpu.program import Unit
from renderer.gpu.user_program import SHADERTOY
from renderer.passes.blurs import SceneBlurs
from renderer.passes.job import Job, Step, Tools, claim_regions
from renderer.passes.shadertoy import feed_shadertoy


class EffectPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step:
        tools, look = self._tools, job.looks[batch.material]
        region, scratch = claim_regions(tools, np.array([(0, 0, *tools.target.size)])), tools.spare("scratch")
        upright = tools.spare("upright") if look.compiled.contract is SHADERTOY else None
        blurs = SceneBlurs(tools, look, job.space_of(batch.flags).projection.zoom)
        tint = premultiplied(int(rows["tint"][0]).to_bytes(4, "little"))

        def draw() -> None:
            if tools.probe:
                return
            blurs.draw()
            tools.device.blend(Blend.REPLACE)
            if upright:
                tools.target.textures[0].use(Unit.SCENE)
                toy = look.use()
                feed_shadertoy(tools, toy, upright, job.time)
                tools.device.clear(scratch.framebuffer)  # where it discards, the scene stays
                toy.draw_rows(tools.stream, region, 1)
                tools.target.framebuffer.use()
                scratch.textures[0].use(Unit.SCENE)
                last = tools.begin(Blend.OVER, "region.vert", "shadertoy_out.frag", "rn_whole_view")
            else:
                tools.copy_scene(scratch)
                last = look.use("rn_whole_view")
                blurs.tell(last)
                last.update(rn_on_screen=bool(batch.flags & SCREEN), rn_whole_tint=tint)
            last.draw_rows(tools.stream, region, 1)
            tools.atlas.use_table()

        return draw
