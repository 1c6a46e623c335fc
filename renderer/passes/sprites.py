"""Sprites: textured quads, plain or through a user's material. Glyphs and shapes are sprites too."""

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import BOX, OWN_TEXTURE, TRIANGLE
from renderer.passes.job import Job, Step, Tools, blend_of, sampling_of
from renderer.passes.layer_modes import LayerMode


class SpritePass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step:
        tools = self._tools
        texture = int(tools.atlas.textures_of(rows["word"][0])) if batch.flags & OWN_TEXTURE else 0
        mode = LayerMode(tools, batch.material)

        def draw() -> None:
            look = job.looks.get(batch.material)
            defines = (
                mode.begin() + sampling_of(batch.flags) + (("rn_shapes",) if batch.flags & (BOX | TRIANGLE) else ())
            )
            program = tools.begin(blend_of(batch.flags), "sprite.vert", "sprite.frag", *defines, look=look)
            if look:
                program.set("rn_reach", look.reach)
            tools.atlas.use(texture)
            program.draw_rows(tools.stream, first, len(rows))

        return draw
