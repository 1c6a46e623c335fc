"""The frame's methods for sparks."""

import numpy as np

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.color import Color
from renderer.drawlist.columns import Colors, Columns, Integers, Numbers, Points
from renderer.drawlist.key import state_word
from renderer.drawlist.rows import ID_MASK
from renderer.engine.frame_calls import FrameCalls
from renderer.features.sparks.render import SparkRows, pack_widths

SPARK_BLUE = "#78c4ff"
MAX_SPARK_WIDTH = 1000


class SparkCalls(FrameCalls):
    """The part of `Frame` that draws electric arcs."""

    __slots__ = ()

    def spark(
        self,
        start: Point,
        end: Point,
        *,
        depth: float | None = None,
        color: Color = SPARK_BLUE,
        width: float = 1.5,
        glow: float = 12,
        jag: float = 10,
        seed: int = 0,
    ) -> None:
        """Draw an electric arc from `start` to `end`. It adds to the colours under it, and lights a lit scene.

        `width` is that of its bright core. It strays up to `jag` from the straight line, and glows `glow` further. It
        takes a new shape 15 times a second, decided by `seed` and the frame's time.
        """
        start = checks.point("start", start)
        end = checks.point("end", end)
        self.sparks(start, end, depth=depth, color=color, width=width, glow=glow, jag=jag, seed=seed)

    def sparks(
        self,
        starts: Points,
        ends: Points,
        *,
        depth: Numbers | None = None,
        color: Colors = SPARK_BLUE,
        width: Numbers = 1.5,
        glow: Numbers = 12,
        jag: Numbers = 10,
        seed: Integers = 0,
    ) -> None:
        """Draw many electric arcs at once, between the rows of the (N, 2) arrays `starts` and `ends`.

        The other arguments are those of `spark`. Each is one value for all arcs, or an array with one for each. Give
        each arc its own `seed`, or those of one length will share a shape.
        """
        recorder = self._recorder
        recorder.open_device()
        columns = Columns()
        start = columns.points("start", starts)
        end = columns.points("end", ends)
        widths = columns.numbers("width", width, 0, MAX_SPARK_WIDTH)
        glows = columns.numbers("glow", glow, 0, MAX_SPARK_WIDTH)
        seeds = columns.integers("seed", seed)
        seeds = seeds.astype(np.uint32) if isinstance(seeds, np.ndarray) else seeds
        fields = {
            "position": recorder.space.from_origin(start),
            "size": end - start,
            "angle": columns.numbers("jag", jag, 0),
            "extra": pack_widths(widths, glows),
            "tint": columns.colors("color", color),
            "word": seeds & ID_MASK | recorder.space.flag,
        }
        depths = recorder.depths(columns, depth)
        recorder.draw_list.extend(columns.count, depths, state_word(SparkRows.kind.rank), fields)
