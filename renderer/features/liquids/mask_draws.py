"""The draws that put a batch's masks down: into the liquid's field, or for the inspector anywhere."""

from itertools import pairwise

import numpy as np

from renderer.base.arrays import changes
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import OWN_TEXTURE
from renderer.engine.draw_context import DrawContext, PaintShaders, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.features.liquids.extras import BatchExtras
from renderer.features.liquids.field_textures import FieldTextures
from renderer.gpu.program import Program
from renderer.gpu.render_state import SUM
from renderer.gpu.target import Target

_MASK_SHADERS = PaintShaders("liquids/mask.vert", "liquids/mask.frag")
_FIELD_SHADERS = PaintShaders("liquids/mask.vert", "liquids/field.frag")


class MaskDraws:
    """Make it while preparing. All masks of one depth must meet in one field, so here a texture ends only a draw."""

    def __init__(self, context: DrawContext, frame: FrameData, batch: Batch, extras: BatchExtras) -> None:
        self._context = context
        self._first_row = frame.first_row_of(batch)
        self._fields = extras.fields
        self._defines = sampling_of(batch.flags)
        # While it is probed, nothing more is uploaded, and only the masks' shapes count.
        self._values_row = None
        if extras.values is not None and not context.probe:
            self._values_row = context.stream.append(extras.values)
            self._defines += ("with_extras",)
        self._field_textures = {
            place: context.shared(FieldTextures).of(frame, field) for place, field in self._fields.items()
        }

        words = frame.rows_of(batch)["word"]
        cuts = {0, len(words), *self._fields, *(place + 1 for place in self._fields)}
        textures = None
        if batch.flags & OWN_TEXTURE:
            textures = context.atlas.textures_of(words)
            cuts.update(np.add(changes(textures), 1).tolist())
        self._runs = [
            (start, stop, 0 if textures is None else textures.item(start)) for start, stop in pairwise(sorted(cuts))
        ]

    def draw(self, target: Target) -> None:
        context = self._context
        for start, stop, texture in self._runs:
            if start in self._fields:
                program = self._begin_field(start, target)
            else:
                textures = context.atlas.samplers(texture)
                program = context.begin_painting(_MASK_SHADERS, SUM, *self._defines, to=target, textures=textures)
                if self._values_row is not None:
                    program.use_vectors(context.stream, self._values_row, self._first_row)
            program.set("target_size", target.size)
            program.draw_rows(context.stream, self._first_row + start, stop - start)

    def _begin_field(self, place: int, target: Target) -> Program:
        context = self._context
        own = self._field_textures[place]
        defines = (f"has_{name}" for name in own)
        program = context.begin_painting(
            _FIELD_SHADERS, SUM, *defines, to=target, textures={**context.atlas.samplers(), **own}
        )
        field = self._fields[place]
        program.update(cell_size=(field.cell.real, field.cell.imag), cell_count=field.cells.shape[1::-1])
        program.set("sharpness", field.sharpness)
        return program
