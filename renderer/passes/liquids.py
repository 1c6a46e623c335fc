"""Liquids: masks are summed into a field, and the liquid's shader composites it with the scene.

A shader cannot read the texture that it draws to. So it reads the live scene, anywhere, and writes to a
scratch target, which is then copied back. Every step covers only the masks' own regions.
"""

import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch, runs
from renderer.drawlist.regions import cover, screen_boxes
from renderer.drawlist.rows import OWN_TEXTURE, SCREEN
from renderer.gpu.device import Blend
from renderer.gpu.program import Unit
from renderer.gpu.target import Target
from renderer.passes.job import Job, Step, Tools, sampling_of


class LiquidPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._targets: tuple[Target, Target] | None = None

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        tools, look, space = self._tools, job.looks[batch.material], job.space_of(batch.flags)
        reach = look.reach * space.projection.zoom if "around" in look.compiled.functions else 0.0
        regions = cover(screen_boxes(rows, space.origin, space.projection, reach))
        if not len(regions):
            return None
        first_region, region_rows = tools.stream.claim(len(regions))
        region_rows.view(np.float32).reshape(len(regions), -1)[:, :4] = regions
        draws = runs(tools.atlas.textures_of(rows["word"])) if batch.flags & OWN_TEXTURE else [(0, len(rows), 0)]
        field, scratch = self._field_and_scratch()

        def draw() -> None:
            device, stream = tools.device, tools.stream
            masks = tools.begin(Blend.SUM_AND_GREATEST, "mask.vert", "mask.frag", *sampling_of(batch.flags))
            if not tools.probe:
                field.framebuffer.use()
            for offset, count, texture in draws:
                tools.atlas.use(texture)
                masks.draw_rows(stream, first + offset, count)
            if tools.probe:
                return

            device.blend(Blend.REPLACE)
            try:
                scratch.framebuffer.use()
                tools.target.textures[0].use(Unit.SCENE)
                field.textures[0].use(Unit.FIELD)
                field.textures[1].use(Unit.FIELD_TINT)
                liquid = look.use()
                liquid.set("rn_on_screen", bool(batch.flags & SCREEN))
                liquid.draw_rows(stream, first_region, len(regions))
            finally:
                field.framebuffer.use()  # the next liquid may read the field anywhere, so it must be left empty
                tools.programs.get("region.vert", "wipe.frag").draw_rows(stream, first_region, len(regions))

            tools.target.framebuffer.use()
            scratch.textures[0].use(Unit.SCENE)
            tools.programs.get("region.vert", "copy.frag").draw_rows(stream, first_region, len(regions))

        return draw

    def _field_and_scratch(self) -> tuple[Target, Target]:
        device, size = self._tools.device, self._tools.target.size
        if self._targets is None or self._targets[0].size != size:
            for target in self._targets or ():
                target.release()
            # Half floats would put `below` on a half-pixel grid in a deep pool.
            self._targets = Target(device, size, components=(4, 2), dtype="f4"), Target(device, size)
        return self._targets
