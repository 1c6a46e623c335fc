"""Rows that show an image on a turned rectangle, one at a time or in bulk. Any kind of call may be placed this way."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, fsum, isfinite, radians, sin
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array, Point
from renderer.base.color import WHITE_WORD, Color, to_word
from renderer.base.errors import ArgumentError, brief
from renderer.base.tile_flags import FLIP_X, FLIP_Y
from renderer.drawlist.batches import Batch
from renderer.drawlist.columns import (
    Colors,
    Columns,
    Flags,
    Integers,
    NumberColumn,
    Numbers,
    PairColumn,
    Points,
    WordColumn,
    join,
    times,
)
from renderer.drawlist.culling import mostly_unseen
from renderer.drawlist.draw_list import pack_call
from renderer.drawlist.key import IMAGE_STATE, MATERIAL_SHIFT
from renderer.drawlist.rows import ID_MASK, STYLED
from renderer.engine.call import RowCall
from renderer.engine.frame_data import FrameData
from renderer.engine.recorder import Recorder
from renderer.gpu.atlas import Atlas
from renderer.resources.image import Image
from renderer.resources.shaders import Material

_UNTURNED = 0  # the default angle, which an array is not
_NUMBERS = {int, float, *(np.dtype(code).type for code in np.typecodes["AllInteger"] + np.typecodes["Float"])}


class QuadRows(RowCall):
    """A kind of call whose rows are such quads."""

    __slots__ = ()

    def name_of(self, word: int, atlas: Atlas) -> str | None:
        return atlas.names[word & ID_MASK]

    def extents(self, frame: FrameData, batch: Batch) -> Array:
        return np.asarray(np.abs(frame.rows_of(batch)["size"]))


def as_pair(value: Any) -> Any:
    """One number stands for both axes. Anything else is left for the caller to unpack."""
    return (value, value) if type(value) in _NUMBERS else value


def scaled_size(image: Image, size: Any, scale: Any) -> tuple[float, float]:
    """Unchecked."""
    width, height = image._size if size is None else (size, size) if type(size) in _NUMBERS else size
    if scale is None:
        return width, height
    across, down = (scale, scale) if type(scale) in _NUMBERS else scale
    return width * across, height * down


def add_quad(
    recorder: Recorder,
    image: Image,
    position: Point,
    depth: float,
    state: int = IMAGE_STATE,
    extra: WordColumn = 0,
    tint_name: str = "tint",
    /,
    size: Any = None,
    scale: Any = None,
    angle: float = 0,
    anchor: Any = None,
    flip_x: bool = False,
    flip_y: bool = False,
    tint: Color | None = None,
    blend: str = "alpha",
    material: Material | None = None,
) -> None:
    """Its keywords are those of `Frame.sprite`. `size`, `scale` and `anchor` are each a `Pair` or None.

    This is a hot path: it is written tightly, and trusts its arguments until something goes wrong. Give the keywords
    by name; there is no `*` only because keyword-only defaults are slow.
    """
    if type(image) is not Image or image._usable_on is not recorder.device:
        Image._check(image, recorder.open_device())
    if material is not None:
        state |= recorder.use_material(material) << MATERIAL_SHIFT
    space = recorder.space
    word = image._word | STYLED | (space.flag if blend == "alpha" else recorder.flags(blend))
    color = WHITE_WORD if tint is None else to_word(tint, tint_name)
    try:
        x, y = position
        if origin := space.origin:
            x, y = x - origin.real, y - origin.imag
        width, height = size if scale is None and type(size) is tuple else scaled_size(image, size, scale)
        if anchor is not None:
            across, down = (anchor, anchor) if type(anchor) in _NUMBERS else anchor
            across, down = across * width, down * height
            if angle:
                cosine, sine = cos(turn := radians(angle)), sin(turn)
                across, down = across * cosine - down * sine, across * sine + down * cosine
            x, y = x - across, y - down
        if flip_x:
            word |= FLIP_X
        if flip_y:
            word |= FLIP_Y
        if isfinite(fsum((x, y, width, height, angle, depth))):
            recorder.draw_list.stage(pack_call(depth, x, y, width, height, angle % 360, extra, color, word, state))
            return
    except (TypeError, ValueError, OverflowError, struct.error):
        pass
    checks.point("position", position)
    checks.number("depth", depth)
    checks.number("angle", angle)
    for name, value in ("size", size), ("scale", scale), ("anchor", anchor):
        checks.pair(name, 0 if value is None else value)
    raise ArgumentError(f"the size {brief(size)} times the scale {brief(scale)} is too large, or a flip is no bool")


@dataclass(slots=True, kw_only=True)
class Quads:
    """The arguments of a bulk call, as the user gave them. `Frame.sprites` documents them."""

    images: Image | Sequence[Image]
    positions: Points
    index: Integers | None = None
    depth: Numbers | None = None
    size: Numbers | Points | None = None
    scale: Numbers | Points | None = None
    angle: Numbers = 0
    anchor: Numbers | Points | None = None
    flip_x: Flags = False
    flip_y: Flags = False
    tint: Colors | None = None
    tint_name: str = "tint"  # for messages


def add_quads(
    recorder: Recorder, quads: Quads, columns: Columns, *, flags: int, state: int = IMAGE_STATE, extra: WordColumn = 0
) -> None:
    """The same arithmetic as `add_quad`, on columns. `columns` has read whatever went into `extra`."""
    space = recorder.space
    positions = space.from_origin(columns.points("positions", quads.positions))
    is_plain = quads.size is None and quads.scale is None and quads.tint is None and quads.angle is _UNTURNED
    words, image_sizes = _chosen_images(recorder, quads, columns, flags if is_plain else flags | STYLED)
    sizes = image_sizes if quads.size is None else columns.pairs("size", quads.size)
    angles = columns.numbers("angle", quads.angle)
    angles = np.fmod(angles, 360) if isinstance(angles, np.ndarray) else angles % 360
    corners = positions
    with np.errstate(over="ignore", invalid="ignore"):
        if quads.scale is not None:
            sizes = times(sizes, columns.pairs("scale", quads.scale))
            if not np.isfinite(np.complex64(sizes)).all():
                raise ArgumentError("a size times its scale is too large")
        if quads.anchor is not None:
            corners = positions - _turned(times(sizes, columns.pairs("anchor", quads.anchor)), angles)
    if quads.flip_x is not False:
        words = words | columns.flag("flip_x", quads.flip_x, FLIP_X)
    if quads.flip_y is not False:
        words = words | columns.flag("flip_y", quads.flip_y, FLIP_Y)
    tints = WHITE_WORD if quads.tint is None else columns.colors(quads.tint_name, quads.tint)
    depths = recorder.depths(columns, quads.depth)
    fields = {"position": corners, "size": sizes, "angle": angles, "extra": extra, "tint": tints, "word": words}
    # A user's shader may reach beyond its quad, by an amount that is not yet known.
    kept = mostly_unseen(corners, sizes, space.origin, space.projection) if state == IMAGE_STATE else None
    recorder.draw_list.extend(columns.count, depths, state, fields, kept)


def _turned(steps: PairColumn, degrees: NumberColumn) -> PairColumn:
    if not isinstance(degrees, np.ndarray) and not degrees:
        return steps
    turn = np.radians(degrees)
    return steps * join(np.cos(turn), np.sin(turn))


def _chosen_images(recorder: Recorder, quads: Quads, columns: Columns, flags: int) -> tuple[WordColumn, PairColumn]:
    """Each row's word, and its image's size."""
    device = recorder.open_device()
    choices: Sequence[Any] = quads.images if isinstance(quads.images, list | tuple) else [quads.images]
    for image in choices:
        Image._check(image, device)
    if quads.index is None and len(choices) != 1:
        raise ArgumentError(f"a list of {len(choices)} images needs index=, to say which one each row shows")
    picks = 0 if quads.index is None else columns.integers("index", quads.index)
    least = most = 0 if isinstance(picks, np.ndarray) else picks
    if isinstance(picks, np.ndarray) and len(picks):
        least, most = picks.min(), picks.max()
    if (least < 0 or most >= len(choices)) and np.size(picks):
        raise ArgumentError(f"index {least if least < 0 else most} is out of range for {len(choices)} image(s)")
    if not isinstance(picks, np.ndarray):
        return choices[picks]._word | flags, complex(*choices[picks].size)
    picks = picks.astype(np.intp, copy=False)
    words = np.array([image._word | flags for image in choices], np.uint32).take(picks, mode="wrap")
    sizes = [complex(*image.size) for image in choices]
    if len(set(sizes)) == 1:
        return words, sizes[0]
    return words, np.array(sizes, np.complex64).take(picks, mode="wrap")
