"""Sprites: textured quads, plain or through a user's material. Glyphs and shapes are sprites too."""

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import DISTANCE_FIELD, ERASE, SMOOTH, STYLED
from renderer.engine.call import Pass, Step
from renderer.engine.draw_context import PaintShaders, blending_of, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.engine.quads import QuadRows
from renderer.features.sprites.layer_modes import LayerMode
from renderer.features.sprites.shapes import BOX, TRIANGLE
from renderer.gpu.atlas import Atlas
from renderer.gpu.linear_path import is_whole_scale

SPRITE_SHADERS = PaintShaders(
    "sprites/sprite.vert", "sprites/sprite.frag", normals="sprites/normals.frag", may_be_rectangles=True
)
_NOT_PLAIN = STYLED | ERASE | SMOOTH | BOX | TRIANGLE


class SpritePass(Pass["SpriteRows"]):
    """Draws a batch of sprites in one draw."""

    def prepare(self, frame: FrameData, batch: Batch, call: "SpriteRows") -> Step:
        """Choose the batch's shader and textures, and return what draws it. Its rows have been uploaded already."""
        context = self.context
        count = batch.stop - batch.start
        words = frame.words_of(batch)
        material = frame.shaders.get(batch.material)
        texture = context.atlas.texture_of(words.item(0))
        mode = LayerMode(context, batch.material)
        columns = frame.columns
        source_defines = ("rn_from_columns",) if columns else ()
        source_textures = columns.textures if columns else {}
        defines = sampling_of(batch.flags) + source_defines
        if batch.flags & (BOX | TRIANGLE):
            defines += ("rn_shapes",)
        if batch.flags & DISTANCE_FIELD:
            defines += ("rn_distance_fields",)
        page = None
        is_plain = not batch.flags & _NOT_PLAIN and not batch.material and is_whole_scale(frame.world.turn)
        if context.linear_path.count(count, context.picture) and is_plain:
            number = context.atlas.only_page_of(words, texture)
            page = None if number is None else context.linear_path.copy_of(texture, number)

        def draw() -> None:
            if page and not context.probe:
                program = context.begin_copying(SPRITE_SHADERS, page, *source_defines, textures=source_textures)
            else:
                mode_defines, scene = mode.begin()
                program = context.begin_painting(
                    SPRITE_SHADERS,
                    blending_of(batch.flags),
                    *defines,
                    *mode_defines,
                    material=material,
                    textures={**context.atlas.samplers(texture), **scene, **source_textures},
                )
            if columns:
                program.draw_numbered(context.stream, columns.numbers_row, batch.start, count)
            else:
                program.draw_rows(context.stream, frame.first_row_of(batch), count)

        return draw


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
