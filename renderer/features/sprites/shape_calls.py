"""The frame's methods for shapes, which are drawn as sprites and so sort and batch with them."""

import cmath
import math

import numpy as np

from renderer.base import checks
from renderer.base.checks import Pair, Point
from renderer.base.color import Color, to_word
from renderer.drawlist.columns import Colors, Columns, Numbers, Points
from renderer.drawlist.key import IMAGE_STATE
from renderer.drawlist.rows import SMOOTH
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.quads import Quads, add_quad, add_quads
from renderer.features.sprites.shapes import ROUND, box_form, one_box_form, polygon_triangles, triangle_fields


class ShapeCalls(FrameCalls):
    """The part of `Frame` that draws shapes."""

    __slots__ = ()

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
        """Draw a rectangle of `size`, with its top left at `position`.

        It is filled, unless you give `outline`: the width of a line just inside its edge. `radius` rounds its corners,
        and `smooth` antialiases it. `depth`, `angle`, `anchor` and `blend` are those of `sprite`.
        """
        recorder = self._recorder
        image, form = one_box_form(recorder, radius, outline, smooth)
        if type(size) is not tuple:
            size = checks.pair("size", size)
        add_quad(
            recorder, image, position, self._depth if depth is None else depth, IMAGE_STATE, form, "color",
            size=size, angle=angle, anchor=anchor, tint=color, blend=blend,
        )  # fmt: skip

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
        """Draw many rectangles at once, one for each row of the (N, 2) array `positions`.

        The other arguments are those of `rect`. Each but `smooth` and `blend` is one value for all, or an array with
        one for each.
        """
        recorder = self._recorder
        columns = Columns()
        radii = columns.numbers("radius", radius, 0)
        image, form = box_form(recorder, radii, columns.numbers("outline", outline, 0, ROUND), smooth)
        quads = Quads(
            images=image,
            positions=positions,
            depth=depth,
            size=size,
            angle=angle,
            anchor=anchor,
            tint=color,
            tint_name="color",
        )
        add_quads(recorder, quads, columns, flags=recorder.flags(blend), extra=form)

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
        """Draw a disc, or with `outline` a ring that wide, just inside its edge.

        `smooth` antialiases it. `depth` and `blend` are those of `sprite`.
        """
        recorder = self._recorder
        size = 2 * checks.number("radius", radius, 0)
        image, form = one_box_form(recorder, ROUND, outline, smooth)
        add_quad(
            recorder, image, center, self._depth if depth is None else depth, IMAGE_STATE, form, "color",
            size=(size, size), anchor=(0.5, 0.5), tint=color, blend=blend,
        )  # fmt: skip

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
        """Draw many discs or rings at once, one for each row of the (N, 2) array `centers`.

        The other arguments are those of `circle`. Each but `smooth` and `blend` is one value for all, or an array with
        one for each.
        """
        recorder = self._recorder
        columns = Columns()
        sizes = 2 * columns.numbers("radius", radius, 0)
        image, form = box_form(recorder, ROUND, columns.numbers("outline", outline, 0, ROUND), smooth)
        quads = Quads(
            images=image, positions=centers, depth=depth, size=sizes, anchor=0.5, tint=color, tint_name="color"
        )
        add_quads(recorder, quads, columns, flags=recorder.flags(blend), extra=form)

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
        """Draw a straight line `width` wide from `start` to `end`, cut square at both.

        `smooth` antialiases it. `depth` and `blend` are those of `sprite`.
        """
        recorder = self._recorder
        step = complex(*checks.point("end", end)) - complex(*checks.point("start", start))
        size = abs(step), checks.number("width", width, 0)
        image, form = one_box_form(recorder, 0, 0, smooth)
        add_quad(
            recorder, image, start, self._depth if depth is None else depth, IMAGE_STATE, form, "color",
            size=size, angle=math.degrees(cmath.phase(step)), anchor=(0, 0.5), tint=color, blend=blend,
        )  # fmt: skip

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
        """Draw many separate lines at once, between the rows of the (N, 2) arrays `starts` and `ends`.

        The other arguments are those of `line`. Each but `smooth` and `blend` is one value for all, or an array with
        one for each.
        """
        recorder = self._recorder
        columns = Columns()
        first_points = columns.points("starts", starts)
        steps = columns.points("ends", ends) - first_points
        widths = columns.numbers("width", width, 0)
        sizes = np.empty((columns.count, 2))
        sizes[:, 0] = np.abs(steps)
        sizes[:, 1] = widths
        image, form = box_form(recorder, 0, 0, smooth)
        quads = Quads(
            images=image,
            positions=starts,
            depth=depth,
            size=sizes,
            angle=np.angle(steps, deg=True),
            anchor=(0, 0.5),
            tint=color,
            tint_name="color",
        )
        add_quads(recorder, quads, columns, flags=recorder.flags(blend), extra=form)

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
        """Draw the polygon whose corners are `points`. It may be concave, or cross itself.

        It is filled, unless you give `outline`: the width of a line centred on its edge. With `closed=False` that line
        does not return to the first point, which draws a path. `smooth` antialiases it. `depth` and `blend` are those
        of `sprite`.
        """
        recorder = self._recorder
        recorder.open_device()
        corners, outer_edges = polygon_triangles(points, checks.number("outline", outline, 0), bool(closed))
        flags = recorder.flags(blend) | (SMOOTH if smooth else 0)
        fields = triangle_fields(corners - recorder.space.origin, outer_edges, to_word(color), flags)
        recorder.draw_list.extend(len(corners), recorder.depth(depth), IMAGE_STATE, fields)
