"""Lines of text, placed together.

A label is staged as ready-made calls that hold only each glyph's offset and image. A dozen numpy calls cost more
than all the rest of a label, so the whole frame's glyphs get their positions and colours in one go.
"""

import struct
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import WHITE_WORD
from renderer.drawlist.draw_list import DrawList
from renderer.drawlist.rows import FIELDS, ROW, STYLED

# A staged call, with its row's fields laid open.
_GLYPH = np.dtype([("depth", "<f4"), *((name, ROW[name]) for name in FIELDS), ("state", "<u4")])
# One line of text. Its `mark` is where its first glyph is among the staged calls.
_RUN = np.dtype(
    [
        *((name, np.int64) for name in ("mark", "count")),
        *((name, np.complex128) for name in ("start", "turn")),
        *((name, np.float32) for name in ("depth", "scale", "angle")),
        *((name, np.uint32) for name in ("tint", "flags", "state", "rounds")),
    ]
)
_pack_run = struct.Struct("=2q4d3f4I").pack
_SHARED_BY_GLYPHS = "start", "turn", "depth", "scale", "angle", "tint", "flags", "state"

# These are plain tuples, since each named one would add a twentieth to a label.
# Depth, scale, angle, tint, flags, state, and whether pens are rounded to whole pixels, which keeps glyphs crisp.
GlyphStyle: TypeAlias = tuple[float, float, float, int, int, int, bool]
# Its glyphs' sprite calls, where the pen is for each, and its own corner in its block.
StagedLine: TypeAlias = tuple[list[bytes], Sequence[complex], complex]
# Its lines that have ink, and its size.
TextBlock: TypeAlias = tuple[list[StagedLine], tuple[float, float]]


class GlyphRuns:
    """The lines of a frame whose glyphs are staged, and not yet placed."""

    def __init__(self) -> None:
        self._runs: list[bytes] = []  # each is a _RUN
        self._pens: list[complex] = []  # where on its line each glyph is

    def add(
        self, draw_list: DrawList, lines: list[StagedLine], corner: complex, turn: complex, style: GlyphStyle
    ) -> None:
        """Stage a block's glyphs, to be placed later. `turn` is its scale and its angle as one complex factor."""
        if lines and not self._runs:
            draw_list.finishers.append(self._place)
        for glyphs, pens, offset in lines:
            start = corner + offset * turn
            self._runs.append(
                _pack_run(draw_list.mark(), len(pens), start.real, start.imag, turn.real, turn.imag, *style)
            )
            self._pens += pens
            draw_list.stage_all(glyphs)

    def _place(self, staged: Array) -> None:
        """Finish the glyphs among the staged calls."""
        runs = np.frombuffer(b"".join(self._runs), _RUN)
        counts = runs["count"]
        glyphs_before = counts.cumsum() - counts
        other_calls_before = runs["mark"] - glyphs_before
        places = np.repeat(other_calls_before, counts) + np.arange(len(self._pens))
        run = {name: np.repeat(runs[name], counts) for name in _SHARED_BY_GLYPHS}
        raw = staged.view((np.void, _GLYPH.itemsize))
        glyphs = raw.take(places).view(_GLYPH)
        pens = np.array(self._pens)
        np.rint(pens, out=pens, where=runs["rounds"].all() or np.repeat(runs["rounds"] != 0, counts))
        glyphs["position"] = run["start"] + (glyphs["position"] + pens) * run["turn"]
        glyphs["size"] *= run["scale"]
        is_styled = (run["turn"] != 1) | (run["tint"] != WHITE_WORD)
        glyphs["word"] |= run["flags"] | is_styled * np.uint32(STYLED)
        for name in "depth", "angle", "tint", "state":
            glyphs[name] = run[name]
        raw[places] = glyphs.view(raw.dtype)
        self._runs.clear()
        self._pens.clear()
