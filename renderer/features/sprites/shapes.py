"""Shapes as sprite rows. `shaders/pipeline/sprites/shape_corner.glsl` reads them.

A box is a quad whose `extra` holds its corners' radius and its outline's width. A triangle's row has its three corners
in its first six floats, and in place of an image's number, a bit for each edge that lies on the outside.
"""

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.drawlist.columns import NumberColumn, Points, WordColumn, rounded
from renderer.drawlist.rows import FIRST_FREE_FLAG, SMOOTH
from renderer.engine.draw_context import DrawContext
from renderer.engine.recorder import Recorder
from renderer.features.sprites.triangles import triangulate
from renderer.resources.image import Image

BOX = FIRST_FREE_FLAG
TRIANGLE = FIRST_FREE_FLAG << 1

_STEPS_PER_UNIT = 16  # of a box's radius and outline
ROUND = 0xFFFF / _STEPS_PER_UNIT  # the greatest radius, which means fully round; also the widest outline
_FORMS_KEPT = 1024
MAX_POLYGON_POINTS = 20_000


class _BoxImages:
    """The white image, under the flags that make a row a box."""

    def __init__(self, context: DrawContext) -> None:
        self.forms: dict[tuple[float, float, bool], tuple[Image, WordColumn]] = {}
        self.hard = context.white._with_flags(BOX)
        self.smooth = context.white._with_flags(BOX | SMOOTH)


def one_box_form(recorder: Recorder, radius: float, outline: float, smooth: bool) -> tuple[Image, WordColumn]:
    """`box_form` for unchecked numbers. A game uses few different ones, so their forms are kept."""
    forms = recorder.context.shared(_BoxImages).forms
    try:
        return forms[radius, outline, smooth]
    except (KeyError, TypeError):
        checked = checks.number("radius", radius, 0), checks.number("outline", outline, 0, ROUND), bool(smooth)
    if len(forms) >= _FORMS_KEPT:
        forms.clear()
    forms[checked] = box_form(recorder, *checked)
    return forms[checked]


def box_form(recorder: Recorder, radius: NumberColumn, outline: NumberColumn, smooth: bool) -> tuple[Image, WordColumn]:
    """The image and the `extra` that make quads into these boxes."""
    radius = np.minimum(radius, ROUND) if isinstance(radius, np.ndarray) else min(radius, ROUND)
    # An outline too thin to store must not turn into a fill.
    thinnest = 1 / _STEPS_PER_UNIT
    is_too_thin = (outline > 0) * (outline < thinnest)
    outline = outline + is_too_thin * (thinnest - outline)
    extra = rounded(radius * _STEPS_PER_UNIT) | rounded(outline * _STEPS_PER_UNIT) << 16
    is_round_or_hollow = extra.any() if isinstance(extra, np.ndarray) else extra
    if not smooth and not is_round_or_hollow:
        return recorder.context.white, extra  # an ordinary sprite, which leaves its batch on the cheap shader
    images = recorder.context.shared(_BoxImages)
    return images.smooth if smooth else images.hard, extra


def polygon_triangles(points: Points, outline: float, closed: bool) -> tuple[Array, Array]:
    """Check the arguments of `Frame.polygon`, and return what `triangulate` makes of them."""
    corners = checks.point_array("points", points)
    fewest = 2 if outline else 3
    if corners.ndim != 2 or not fewest <= len(corners) <= MAX_POLYGON_POINTS:
        raise ArgumentError(f"this polygon needs from {fewest} to {MAX_POLYGON_POINTS:,} points, not {brief(points)}")
    checks.number("points", np.abs(corners).max(), 0, 1e15)
    if not closed and not outline:
        raise ArgumentError("a polygon that is not closed needs an outline")
    # Cut relative to its first point, so that a shape that only moves is found in the cache.
    triangles, outer_edges = triangulate((corners - corners[0]).round(6).tobytes(), outline, closed)
    return triangles + complex(*corners[0]), outer_edges


def triangle_fields(corners: Array, outer_edges: Array, tint: int, flags: int) -> dict[str, complex | Array]:
    """The rows of triangles, whose complex corners are in shape (N, 3)."""
    first, second, third = corners.T
    return {
        "position": first,
        "size": second,
        "angle": third.real,
        "extra": third.imag.astype(np.float32).view(np.uint32),
        "tint": tint,
        "word": outer_edges | TRIANGLE | flags,
    }
