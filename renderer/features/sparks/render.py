"""Sparks: one quad each, in which the fragment shader draws the arc.

A row's `position` is its start, `size` the step to its end, `angle` its jag, and `extra` its width and its glow. Its
seed takes the place of an image's number.
"""

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import premultiplied_rgb
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.columns import NumberColumn, WordColumn, rounded
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import SCREEN
from renderer.engine.call import Glow, Pass, RowCall, Step
from renderer.engine.draw_context import PaintShaders
from renderer.engine.frame_data import FrameData
from renderer.gpu.render_state import OVER

_SHADERS = PaintShaders("sparks/spark.vert", "sparks/spark.frag")
_STEPS_PER_UNIT = 64  # of its width and its glow
_LIGHT_REACH = 5  # times its glow
_LIGHT_INTENSITY = 0.7


def pack_widths(width: NumberColumn, glow: NumberColumn) -> WordColumn:
    """Pack a spark's width and its glow into a row's `extra`."""
    return rounded(width * _STEPS_PER_UNIT) | rounded(glow * _STEPS_PER_UNIT) << 16


def _unpack_widths(rows: Array) -> tuple[Array, Array]:
    return (rows["extra"] & 0xFFFF) / _STEPS_PER_UNIT, (rows["extra"] >> 16) / _STEPS_PER_UNIT


class SparkPass(Pass["SparkRows"]):
    """Draws a batch of sparks in one draw."""

    def prepare(self, frame: FrameData, batch: Batch, call: "SparkRows") -> Step:
        """Return what draws the batch. Its rows are in the stream already."""
        context = self.context

        def draw() -> None:
            program = context.begin_painting(_SHADERS, OVER)
            program.draw_rows(context.stream, frame.first_row_of(batch), batch.stop - batch.start)

        return draw


class SparkRows(RowCall):
    """What the engine asks about the rows that are sparks."""

    kind = Kind("spark", Rank.ADDED_LIGHT)
    drawn_by = SparkPass

    def extents(self, frame: FrameData, batch: Batch) -> Array:
        """How far each spark may paint from its start."""
        rows = frame.rows_of(batch)
        width, glow = _unpack_widths(rows)
        return np.asarray(np.abs(rows["size"]) + rows["angle"] + 2 * (width + glow))

    def glow(self, frame: FrameData, batch: Batch) -> Glow:
        """The light of the sparks that are in the world: each shines from the straight line between its ends."""
        rows = frame.rows_of(batch)
        rows = rows[rows["word"] & SCREEN == 0]
        half = rows["size"].astype(complex) / 2
        _, glow = _unpack_widths(rows)
        return Glow(
            middles=rows["position"] + half,
            directions=np.exp(1j * np.angle(half)),
            halves=abs(half) + 0j,
            reach=glow * _LIGHT_REACH,
            colors=premultiplied_rgb(rows["tint"]) * _LIGHT_INTENSITY,
        )
