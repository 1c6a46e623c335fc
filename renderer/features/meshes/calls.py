"""The frame's methods for meshes and ribbons."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.base.color import WHITE_WORD
from renderer.base.errors import ArgumentError, brief
from renderer.drawlist.columns import Colors, Columns, Numbers, Points, WordColumn, join
from renderer.engine.frame_calls import FrameCalls
from renderer.engine.recorder import Recorder
from renderer.features.meshes.render import REPEAT_X, REPEAT_Y, MeshCommand
from renderer.resources.image import Image
from renderer.resources.shaders import Material

MAX_RIBBON_POINTS = 1 << 20
MAX_RIBBON_WIDTH = 1e9


class MeshCalls(FrameCalls):
    __slots__ = ()

    def mesh(
        self,
        points: Points,
        triangles: Sequence[Sequence[int]] | Array,
        *,
        image: Image | None = None,
        uv: Points | None = None,
        tint: Colors | None = None,
        depth: float | None = None,
        blend: str = "alpha",
        material: Material | None = None,
        repeat: bool = False,
    ) -> None:
        """Draw triangles, for an image that bends: a flag, a skinned figure, a patch of ground.

        `points` has shape (N, 2), and each row of `triangles`, in shape (M, 3), holds the numbers of three of them.
        `uv` says which fraction of the image each point shows, from its top left. By default the image is stretched
        over the box around the points. Outside 0 to 1 its edge is drawn out, or with `repeat` it is tiled.
        `tint` is one colour, or one for each point. With no image the mesh is white.
        """
        style = _checked_style(self._recorder, image, depth, blend, material)
        columns = Columns()
        places = _checked_points(columns, points)
        _check_repeat(repeat)
        fractions = _fractions_of_box(places) if uv is None else columns.points("uv", uv)
        tints = WHITE_WORD if tint is None else columns.colors("tint", tint)
        indices = _checked_indices(triangles, len(places))
        _add_mesh(self._recorder, style, places, indices, uv=fractions, tints=tints, repeat=repeat)

    def ribbon(
        self,
        points: Points,
        *,
        width: Numbers | None = None,
        image: Image | None = None,
        tint: Colors | None = None,
        depth: float | None = None,
        blend: str = "alpha",
        material: Material | None = None,
        repeat: bool = False,
    ) -> None:
        """Draw a strip along a path, such as a rope or a trail. A path that ends on its first point is a ring.

        `width` and `tint` are one value, or one for each point. The width is by default the image's height, or 1.
        The image runs along the path from its left edge to its right: once, or with `repeat` again and again,
        keeping its proportions where the ribbon is widest.
        """
        from renderer.features.meshes.ribbon import ribbon_along

        style = _checked_style(self._recorder, image, depth, blend, material)
        columns = Columns()
        path = _checked_points(columns, points)
        _check_repeat(repeat)
        if len(path) > MAX_RIBBON_POINTS:
            raise ArgumentError(f"points has {len(path):,} rows; the limit for a ribbon is {MAX_RIBBON_POINTS:,}")
        if isinstance(width, tuple):
            width = list(width)
        widths = columns.numbers("width", style.image.height if width is None else width, 0, MAX_RIBBON_WIDTH)
        tints = WHITE_WORD if tint is None else columns.colors("tint", tint)

        widths = np.full(len(path), widths, float)
        ribbon = ribbon_along(path.astype(complex), widths)
        if ribbon is None:
            return
        image_length = widths.max() * style.image.width / style.image.height if repeat else ribbon.along[-1]
        _add_mesh(
            self._recorder,
            style,
            ribbon.points,
            ribbon.indices,
            uv=join(ribbon.along / image_length, ribbon.across),
            tints=_tints_at(ribbon.sources, tints) if isinstance(tints, np.ndarray) else tints,
            repeat=repeat,
        )


class _Style(NamedTuple):
    """The arguments that both calls have, checked."""

    image: Image
    depth: float
    flags: int
    material: int


def _checked_style(
    recorder: Recorder, image: Image | None, depth: float | None, blend: str, material: Material | None
) -> _Style:
    image = recorder.context.white if image is None else image
    Image._check(image, recorder.open_device())
    return _Style(image, recorder.depth(depth), recorder.flags(blend), recorder.use_material(material))


def _check_repeat(repeat: object) -> None:
    if not isinstance(repeat, int | np.bool):
        raise ArgumentError(f"repeat must be true or false, not {brief(repeat)}")


def _checked_points(columns: Columns, points: Any) -> Array:
    is_listed = isinstance(points, deque) or (isinstance(points, tuple) and not points)
    places = columns.points("points", list(points) if is_listed else points)
    if not isinstance(places, np.ndarray):
        raise ArgumentError(f"points must have one (x, y) per row, in shape (N, 2), not {brief(points)}")
    return places


def _checked_indices(triangles: Any, point_count: int) -> Array:
    corners = Columns().array("triangles", triangles, "iu", [(3,)], "three integers per row, in shape (M, 3)")
    if corners.size and not 0 <= corners.min() <= corners.max() < point_count:
        row, column = np.argwhere((corners < 0) | (corners >= point_count))[0]
        raise ArgumentError(
            f"triangles[{row}] has the index {corners[row, column]}, which is out of range for {point_count} point(s)"
        )
    return corners.astype(np.uint32).ravel()


def _fractions_of_box(places: Array) -> Array | complex:
    """Where each point lies in the upright box around them all."""
    if not len(places):
        return places

    def fractions(values: Array) -> Array:
        from_least = values - values.min()
        return np.asarray(from_least / (from_least.max() or 1))

    return join(fractions(places.real.astype(float)), fractions(places.imag.astype(float)))


def _tints_at(sources: Array, tints: Array) -> Array:
    """Between two points the colours mix as they do across a triangle: each counts by its alpha."""
    chosen: Array = tints.astype(np.uint32)[sources.astype(np.intp)]
    between = np.flatnonzero(sources % 1)
    if len(between):
        channels = tints.astype("<u4").view(np.uint8).reshape(-1, 4).astype(float)
        numbers = np.arange(len(tints))
        alphas = np.interp(sources[between], numbers, channels[:, 3])
        sums = [np.interp(sources[between], numbers, channel * channels[:, 3]) for channel in channels.T[:3]]
        mixed = np.column_stack([*(sums / np.maximum(alphas, 1e-9)), alphas])
        chosen[between] = mixed.round().astype(np.uint8).view("<u4").ravel()
    return chosen


def _add_mesh(
    recorder: Recorder,
    style: _Style,
    points: Array,
    indices: Array,
    *,
    uv: Array | complex,
    tints: WordColumn,
    repeat: bool,
) -> None:
    if not len(indices):
        return
    mesh = MeshCommand(
        points=np.array(recorder.space.from_origin(points), np.complex64),
        uv=np.full(len(points), uv, np.complex64),
        tints=np.full(len(points), tints, np.uint32),
        indices=indices,
        image_name=style.image.name,
    )
    word = style.image._word | style.flags
    if repeat:
        # An axis that stays within the image is not wrapped, or a smooth rope's top edge would show its bottom.
        for flag, values in (REPEAT_X, mesh.uv.real), (REPEAT_Y, mesh.uv.imag):
            if values.min() < 0 or values.max() > 1:
                word |= flag
    recorder.add_command(mesh, style.depth, material=style.material, flags=word)
