"""Lines of text, placed together.

A label is staged as ready-made calls that hold only each glyph's offset and image. A dozen numpy calls cost more
than all the rest of a label, so the whole frame's glyphs get their positions and colours in one go.
"""

import numpy as np

from renderer.checks import Array
from renderer.drawlist.rows import ROW

# A staged call, with its row's fields laid open.
_GLYPH = np.dtype([("depth", "<f4"), *((name, ROW[name]) for name in ROW.names or ()), ("state", "<u4")])
_RUN = np.dtype(
    [
        *((name, np.intp) for name in ("mark", "count")),
        *((name, np.complex128) for name in ("start", "turn")),
        *((name, np.float32) for name in ("depth", "scale", "angle")),
        *((name, np.uint32) for name in ("tint", "flags", "state")),
    ]
)


class GlyphRuns:
    def __init__(self) -> None:
        self.runs: list[tuple[complex, ...]] = []  # each has the fields of _RUN
        self.pens: list[float] = []  # how far along its line each glyph is

    def clear(self) -> None:
        self.runs.clear()
        self.pens.clear()

    def place(self, staged: Array, first_mark: int) -> None:
        """Finish the glyphs among the staged calls that start at `first_mark`."""
        runs = np.array(self.runs, _RUN)
        starts = runs["mark"] - first_mark - (runs["count"].cumsum() - runs["count"])
        places = np.repeat(starts, runs["count"]) + np.arange(len(self.pens))
        run = {name: np.repeat(runs[name], runs["count"]) for name in (_RUN.names or ())[2:]}
        raw = staged.view((np.void, _GLYPH.itemsize))
        glyphs = raw.take(places).view(_GLYPH)
        # Whole pixels keep glyphs crisp.
        glyphs["position"] = run["start"] + (glyphs["position"] + np.rint(self.pens)) * run["turn"]
        glyphs["size"] *= run["scale"]
        glyphs["word"] |= run["flags"]
        for name in "depth", "angle", "tint", "state":
            glyphs[name] = run[name]
        raw[places] = glyphs.view(raw.dtype)
        self.clear()
