"""Shapes and panels as sprite rows, so that they sort and batch with everything else. `Frame` documents them."""

import itertools
from typing import Any

import numpy as np

from renderer import checks
from renderer.color import to_word
from renderer.drawing.call_writer import SPRITE_STATE, CallWriter
from renderer.drawing.image import Image
from renderer.drawlist.columns import Columns, Numbers, Pairs, Words, rounded
from renderer.drawlist.rows import BOX_STEPS_PER_UNIT, SMOOTH, TRIANGLE
from renderer.drawlist.triangles import triangulate
from renderer.errors import ArgumentError, brief

ROUND = 0xFFFF / BOX_STEPS_PER_UNIT  # the greatest radius, and the widest outline
MAX_POLYGON_POINTS = 20_000


def box(
    emit: CallWriter, position: Any, size: Any, depth: Any, color: Any, outline: Any, radius: Any, angle: Any,
    anchor: Any, smooth: bool, blend: str,
) -> None:  # fmt: skip
    extra = _box_word(checks.number("radius", radius, 0), checks.number("outline", outline, 0, ROUND))
    image, size = _box_image(emit, bool(extra), smooth), checks.pair("size", size)
    emit.sprite(
        image,
        position,
        emit.depth(depth),
        size,
        None,
        angle,
        anchor,
        tint=color,
        _tint_name="color",
        blend=blend,
        _as=(SPRITE_STATE, extra),
    )


def boxes(
    emit: CallWriter, columns: Columns, positions: Any, size: Any, depth: Any, color: Any, outline: Any, radius: Any,
    angle: Any, anchor: Any, smooth: bool, blend: str,
) -> None:  # fmt: skip
    extra = _box_word(columns.numbers("radius", radius, 0), columns.numbers("outline", outline, 0, ROUND))
    image, flags = _box_image(emit, bool(np.any(extra)), smooth), emit.blend_flags(blend)
    emit.quads(
        columns,
        image,
        positions,
        None,
        depth,
        size,
        None,
        angle,
        anchor,
        False,
        False,
        color,
        flags,
        SPRITE_STATE,
        extra,
        tint_name="color",
    )


def lines(
    emit: CallWriter, starts: Any, ends: Any, depth: Any, color: Any, width: Any, smooth: bool, blend: str
) -> None:
    columns = Columns()
    length, angle = polar(-columns.points("starts", starts) + columns.points("ends", ends))
    widths = columns.numbers("width", width, 0)
    size = np.column_stack([np.broadcast_to(side, columns.count) for side in (length, widths)])
    boxes(emit, columns, starts, size, depth, color, 0, 0, angle, (0, 0.5), smooth, blend)


def polar(step: Pairs) -> tuple[Any, Any]:
    """Length, and angle in degrees."""
    return abs(step), np.angle(step, deg=True)


def polygon(
    emit: CallWriter, points: Any, depth: Any, color: Any, outline: Any, closed: bool, smooth: bool, blend: str
) -> None:
    emit.open_device()
    corners, width = checks.point_array("points", points), checks.number("outline", outline, 0)
    fewest = 2 if width else 3
    if corners.ndim != 2 or not fewest <= len(corners) <= MAX_POLYGON_POINTS:
        raise ArgumentError(f"this polygon needs from {fewest} to {MAX_POLYGON_POINTS:,} points, not {brief(points)}")
    checks.number("points", np.abs(corners).max(), 0, 1e15)
    if not closed and not width:
        raise ArgumentError("a polygon that is not closed needs an outline")
    # Cut relative to its first point, so that a shape that only moves is found in the cache.
    triangles, outer = triangulate((corners - corners[0]).round(6).tobytes(), width, bool(closed))
    first, second, third = (triangles + (complex(*corners[0]) - emit.space.origin)).T
    fields = {
        "position": first,
        "size": second,
        "angle": third.real,
        "extra": third.imag.astype(np.float32).view(np.uint32),
        "tint": to_word(color),
        "word": outer | TRIANGLE | emit.blend_flags(blend) | (SMOOTH if smooth else 0),
    }
    emit.calls.extend(len(outer), emit.depth(depth), SPRITE_STATE, fields)


def panel(
    emit: CallWriter, image: Image, position: Any, size: Any, border: Any, depth: Any, scale: Any, anchor: Any,
    tint: Any, blend: str,
) -> None:  # fmt: skip
    Image._check(image, emit.open_device())
    sides = [checks.integer("border", side, 0) for side in (border if np.ndim(border) == 1 else [border] * 4)]
    if len(sides) != 4 or sides[0] + sides[2] >= image.width or sides[1] + sides[3] >= image.height:
        raise ArgumentError(f"the border {brief(border)} must be 1 or 4 numbers that leave a middle in {image.size}")
    corner, size, anchor = checks.point("position", position), checks.pair("size", size), checks.pair("anchor", anchor)
    strips = []
    for axis in 0, 1:
        near, far, length = sides[axis], sides[axis + 2], checks.number("size", size[axis], 0)
        shrunk = min(checks.positive("scale", scale), length / max(near + far, 1))  # borders never cross
        start = corner[axis] - anchor[axis] * length
        cuts = itertools.pairwise((0, near, image.size[axis] - far, image.size[axis]))
        edges = itertools.pairwise((start, start + near * shrunk, start + length - far * shrunk, start + length))
        strips.append([(a, b - a, x, end - x) for (a, b), (x, end) in zip(cuts, edges, strict=True) if b > a])
    for (u, across, x, width), (v, down, y, height) in itertools.product(*strips):
        piece = image._cut(u, v, across, down)
        emit.sprite(piece, (x, y), emit.depth(depth), (width, height), tint=tint, blend=blend)


def _box_word(radius: Numbers, outline: Numbers) -> Words:
    radius = np.minimum(radius, ROUND) if isinstance(radius, np.ndarray) else min(radius, ROUND)
    # An outline too thin to store must not turn into a fill.
    outline = outline + (outline > 0) * (outline < 1 / BOX_STEPS_PER_UNIT) * (1 / BOX_STEPS_PER_UNIT - outline)
    return rounded(radius * BOX_STEPS_PER_UNIT) | rounded(outline * BOX_STEPS_PER_UNIT) << 16


def _box_image(emit: CallWriter, shaped: bool, smooth: bool) -> Image:
    """A plain hard rectangle is an ordinary sprite, and leaves its batch on the cheap shader."""
    return emit.stock.smooth_box if smooth else emit.stock.hard_box if shaped else emit.stock.white
