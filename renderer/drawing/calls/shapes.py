"""Text, shapes and panels, which are all drawn as sprites."""

from renderer import checks
from renderer.checks import Point
from renderer.color import Color
from renderer.drawing import shapes
from renderer.drawing.calls.base import Calls, Colors, Numbers, Pair, Points
from renderer.drawing.font import Font
from renderer.drawing.image import Image
from renderer.drawing.shaders import Material
from renderer.drawing.text import draw_text
from renderer.drawlist.columns import Columns


class ShapeCalls(Calls):
    __slots__ = ()

    def text(
        self,
        text: str,
        position: Point,
        *,
        font: Font | None = None,
        depth: float | None = None,
        color: Color = "white",
        anchor: Pair = 0,
        align: str = "left",
        wrap: float | None = None,
        line_spacing: float = 1,
        scale: float = 1,
        angle: float = 0,
        blend: str = "alpha",
        material: Material | None = None,
    ) -> None:
        """Draw text as sprites, one for each glyph. `anchor` is a fraction of the whole block.

        `wrap` is the block's width before `scale`. Lines are aligned within it: "left", "center" or "right".
        """
        emit = self._emit
        block = emit.font(font)._block(text, wrap, align, line_spacing)
        draw_text(emit, block, position, depth, color, anchor, scale, angle, blend, material)

    def rect(
        self,
        position: Point,
        size: Pair,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        radius: float = 0,
        angle: float = 0,
        anchor: Pair | None = None,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """A rectangle with corners of `radius`: filled, or a line `outline` wide just inside its edge.

        As with all shapes, its edges are hard unless it is `smooth`.
        """
        shapes.box(self._emit, position, size, depth, color, outline, radius, angle, anchor, smooth, blend)

    def rects(
        self,
        positions: Points,
        size: Numbers | Points,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        outline: Numbers = 0,
        radius: Numbers = 0,
        angle: Numbers = 0,
        anchor: Numbers | Points | None = None,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`rect` in bulk."""
        shapes.boxes(
            self._emit, Columns(), positions, size, depth, color, outline, radius, angle, anchor, smooth, blend
        )

    def circle(
        self,
        center: Point,
        radius: float,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        size = 2 * checks.number("radius", radius, 0)
        shapes.box(self._emit, center, size, depth, color, outline, shapes.ROUND, 0, 0.5, smooth, blend)

    def circles(
        self,
        centers: Points,
        radius: Numbers,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        outline: Numbers = 0,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`circle` in bulk."""
        columns = Columns()
        size = 2 * columns.numbers("radius", radius, 0)
        shapes.boxes(self._emit, columns, centers, size, depth, color, outline, shapes.ROUND, 0, 0.5, smooth, blend)

    def line(
        self,
        start: Point,
        end: Point,
        *,
        depth: float | None = None,
        color: Color = "white",
        width: float = 1,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """A straight line, cut square at its ends."""
        length, angle = shapes.polar(complex(*checks.point("end", end)) - complex(*checks.point("start", start)))
        size = length, checks.number("width", width, 0)
        shapes.box(self._emit, start, size, depth, color, 0, 0, angle, (0, 0.5), smooth, blend)

    def lines(
        self,
        starts: Points,
        ends: Points,
        *,
        depth: Numbers | None = None,
        color: Colors = "white",
        width: Numbers = 1,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """`line` in bulk."""
        shapes.lines(self._emit, starts, ends, depth, color, width, smooth, blend)

    def polygon(
        self,
        points: Points,
        *,
        depth: float | None = None,
        color: Color = "white",
        outline: float = 0,
        closed: bool = True,
        smooth: bool = False,
        blend: str = "alpha",
    ) -> None:
        """Any polygon: filled, or a line `outline` wide centred on its edge, which need not be `closed`."""
        shapes.polygon(self._emit, points, depth, color, outline, closed, smooth, blend)

    def panel(
        self,
        image: Image,
        position: Point,
        size: Pair,
        *,
        border: int | tuple[int, int, int, int],
        depth: float | None = None,
        scale: float = 1,
        anchor: Pair = 0,
        tint: Color | None = None,
        blend: str = "alpha",
    ) -> None:
        """A nine-slice: the image stretched to `size` but for its `border` (left, top, right, bottom).

        The border is in the image's pixels, and is drawn `scale` times as large.
        """
        shapes.panel(self._emit, image, position, size, border, depth, scale, anchor, tint, blend)
