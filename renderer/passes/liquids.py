"""Liquids: masks are summed into a field, and the liquid's shader composites it with the scene.

A shader cannot read the texture that it draws to. So it reads the live scene, anywhere, and writes to a
scratch target, which is then copied back. Every step covers only the masks' own regions.
"""

from collections.abc import Callable

from renderer.checks import Array
from renderer.drawlist.batches import Batch, runs
from renderer.drawlist.regions import cover, screen_boxes
from renderer.drawlist.rows import OWN_TEXTURE, SCREEN
from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.target import Target
from renderer.gpu.user_program import SHADERTOY, Look
from renderer.passes.blurs import SceneBlurs
from renderer.passes.job import Job, Step, Tools, claim_regions, sampling_of
from renderer.passes.shadertoy import feed_shadertoy


class LiquidPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        tools, look, space = self._tools, job.looks[batch.material], job.space_of(batch.flags)
        reach = look.reach * space.projection.zoom if "around" in look.compiled.functions else 0.0
        blended = look.compiled.contract is SHADERTOY  # and not copied, so no pixel may be put back twice
        regions = cover(screen_boxes(rows, space.origin, space.projection, reach), disjoint=blended)
        if not len(regions):
            return None
        composite = Composite(tools, look, regions, space.projection.zoom)
        draws = runs(tools.atlas.textures_of(rows["word"])) if batch.flags & OWN_TEXTURE else [(0, len(rows), 0)]

        def draw() -> None:
            masks = tools.begin(Blend.SUM_AND_GREATEST, "mask.vert", "mask.frag", *sampling_of(batch.flags))
            if not tools.probe:
                composite.field.framebuffer.use()
            for offset, count, texture in draws:
                tools.atlas.use(texture)
                masks.draw_rows(tools.stream, first + offset, count)
            if not tools.probe:
                composite.finish(job.time, lambda liquid: liquid.set("rn_on_screen", bool(batch.flags & SCREEN)))

        return draw


class Composite:
    """One run of a liquid over some regions of the screen. Make it while preparing; fill `field`; then `finish`."""

    def __init__(self, tools: Tools, look: Look, regions: Array, zoom: float = 1) -> None:
        self._tools, self._look, self._count = tools, look, len(regions)
        self._first = claim_regions(tools, regions)
        self._blurs = SceneBlurs(tools, look, zoom)
        self.field = tools.spare("field", ("f4", "f2"))  # half floats would put `below` on a coarse grid in a deep pool
        self._scratch = tools.spare("scratch")
        self._upright = tools.spare("upright") if look.compiled.contract is SHADERTOY else None

    def over_regions(self, target: Target, program: Program) -> None:
        target.framebuffer.use()
        program.draw_rows(self._tools.stream, self._first, self._count)

    def finish(self, time: float, configure: Callable[[Program], None], *, on_floor: bool = False) -> None:
        tools, look, scratch, upright = self._tools, self._look, self._scratch, self._upright
        self._blurs.draw()
        tools.device.blend(Blend.REPLACE)
        tools.target.textures[0].use(Unit.SCENE)
        self.field.textures[0].use(Unit.FIELD)
        self.field.textures[1].use(Unit.FIELD_TINT)
        try:
            if look.compiled.discards:  # what it leaves unwritten must come back as it was
                blank = ("wipe.frag", "rn_shadertoy_contract") if upright else ("copy.frag",)
                self.over_regions(scratch, tools.programs.get("region.vert", *blank))
            liquid = look.use("rn_on_floor" if on_floor else "")
            configure(liquid)
            self._blurs.tell(liquid)
            if upright:
                feed_shadertoy(tools, liquid, upright, time)
            self.over_regions(scratch, liquid)

            scratch.textures[0].use(Unit.SCENE)
            tools.device.blend(Blend.OVER if upright else Blend.REPLACE)
            back = tools.programs.get("region.vert", "shadertoy_out.frag" if upright else "copy.frag")
            self.over_regions(tools.target, back)
        finally:
            # The next liquid may read the field anywhere, so it must be left empty.
            tools.device.blend(Blend.REPLACE)
            self.over_regions(self.field, tools.programs.get("region.vert", "wipe.frag"))
            tools.atlas.use_table()
            tools.target.framebuffer.use()
