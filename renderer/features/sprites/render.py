"""Sprites: textured quads, plain or through a user's material. Glyphs and shapes are sprites too."""

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import ERASE, SMOOTH, STYLED
from renderer.engine.call import Pass, Step
from renderer.engine.draw_context import PaintShaders, blending_of, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.engine.quads import QuadRows
from renderer.features.sprites.layer_modes import LayerMode
from renderer.features.sprites.shapes import BOX, TRIANGLE
from renderer.gpu.atlas import Atlas
from renderer.gpu.linear_path import is_whole_scale
from renderer.gpu.program import Program

SPRITE_SHADERS = PaintShaders("sprites/sprite.vert", "sprites/sprite.frag", normals="sprites/normals.frag")
_NOT_PLAIN = STYLED | ERASE | SMOOTH | BOX | TRIANGLE


class SpritePass(Pass["SpriteRows"]):
    """Draws a batch of sprites in one draw."""

    def prepare(self, frame: FrameData, batch: Batch, call: "SpriteRows") -> Step:
        """Choose the batch's shader and textures, and return what draws it. Its rows are in the stream already."""
        context = self.context
        material = frame.shaders.get(batch.material)
        texture = context.atlas.texture_of(frame.rows["word"].item(batch.start))
        mode = LayerMode(context, batch.material)
        defines = sampling_of(batch.flags)
        if batch.flags & (BOX | TRIANGLE):
            defines += ("rn_shapes",)
        page = None
        if not batch.flags & _NOT_PLAIN and not batch.material:
            page = self._linear_page(frame, batch, texture)

        def draw() -> None:
            program = context.begin_copying(SPRITE_SHADERS, page) if page and not context.probe else begin_painting()
            program.draw_rows(context.stream, frame.first_row_of(batch), batch.stop - batch.start)

        def begin_painting() -> Program:
            mode_defines, scene = mode.begin()
            return context.begin_painting(
                SPRITE_SHADERS,
                blending_of(batch.flags),
                *defines,
                *mode_defines,
                material=material,
                textures={**context.atlas.samplers(texture), **scene},
            )

        return draw

    def _linear_page(self, frame: FrameData, batch: Batch, texture: int) -> moderngl.Texture | None:
        context = self.context
        if context.linear_path.why_off or not is_whole_scale(frame.world.turn):
            return None
        page = context.atlas.only_page_of(frame.rows_of(batch)["word"], texture)
        quads = batch.stop - batch.start
        return (
            None if page is None else context.linear_path.page_for(texture, page, quads=quads, target=context.picture)
        )


class SpriteRows(QuadRows):
    """What the engine asks about the rows that are sprites."""

    kind = Kind("sprite", Rank.IMAGES, by_texture=True)
    drawn_by = SpritePass
    has_surface = True

    def name_of(self, word: int, atlas: Atlas) -> str | None:
        """What `pick` calls a row: its image's name, or "shape" for a triangle, which has no image."""
        return "shape" if word & TRIANGLE else super().name_of(word, atlas)

    def extents(self, frame: FrameData, batch: Batch) -> Array:
        """How far each row may paint from its position, allowing for its material's `reach`."""
        rows = frame.rows_of(batch)
        # A triangle's first edge is its longest.
        diagonals = np.abs(np.where(rows["word"] & TRIANGLE, rows["size"] - rows["position"], rows["size"]))
        material = frame.shaders.get(batch.material)
        return np.asarray(diagonals * (1 + 2 * material.reach) if material else diagonals)
