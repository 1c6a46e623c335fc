"""Sprites: textured quads, plain or through a user's material."""

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import OWN_TEXTURE
from renderer.passes.job import Job, Step, Tools, blend_of, sampling_of


class SpritePass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step:
        tools = self._tools
        texture = int(tools.atlas.textures_of(rows["word"][0])) if batch.flags & OWN_TEXTURE else 0

        def draw() -> None:
            if batch.material:
                look = job.looks[batch.material]
                program = look.use()
                program.set("rn_reach", look.reach)
            else:
                program = tools.programs.get("sprite.vert", "sprite.frag", *sampling_of(batch.flags))
            tools.atlas.use(texture)
            tools.device.blend(blend_of(batch.flags))
            program.draw_rows(tools.stream, first, len(rows))

        return draw
