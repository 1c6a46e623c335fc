"""From a document's layers to whole pictures, as its editor shows them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError
from renderer.formats.aseprite.blending import blend, times
from renderer.formats.aseprite.document import GREY, INDEXED, RGBA, Cel, Document, Frame, Layer, TileBits, Tileset

MAX_LAYER_PIXELS = 1 << 29  # in all the visible cels of the frames that are flattened
_LEAST_COST = 1 << 11  # in pixels: a tiny cel takes about as long as this many


class _Group(NamedTuple):
    """A group that is flattened by itself, and then laid on what is under it."""

    layer: Layer
    members: "list[_Step]"


_Step: TypeAlias = Cel | _Group


def flatten(document: Document, frames: Sequence[Frame]) -> Iterator[Array]:
    """The picture of each of these frames, as (H, W, 4) uint8 with straight alpha."""
    try:
        plans = _plans_within_limit(document, frames)
        background = document.layers[0] if document.layers else None
        # Under a background layer, the transparent index is a colour like any other.
        is_filled = document.mode == INDEXED and background and background.is_background and background.is_shown
        for frame, plan in zip(frames, plans, strict=True):
            palette = frame.palette.copy()
            canvas = np.full(document.size[::-1], palette[document.clear_value] if is_filled else 0, RGBA)
            palette[document.clear_value] = 0
            _paint(document, canvas, plan, palette)
            yield canvas[..., None].view(np.uint8)
    except AssetError as error:
        raise AssetError(f"{document.name}: {error}") from None


def _plans_within_limit(document: Document, frames: Sequence[Frame]) -> list[list[_Step]]:
    plans = []
    cost = 0
    for frame in frames:
        plans.append(_plan(document, frame))
        cost += sum(_cost(document, step) for step in plans[-1])
        if cost > MAX_LAYER_PIXELS:
            raise AssetError(
                f"its visible layers have more than the limit of {MAX_LAYER_PIXELS:,} pixels in all frames; "
                "merge some, or export a sprite sheet"
            )
    return plans


def _plan(document: Document, frame: Frame) -> list[_Step]:
    """What to paint, from the bottom up."""
    members: defaultdict[Layer | None, list[_Step]] = defaultdict(list)
    for cel in frame.cels.values():
        step: _Step = cel
        while document.flattens_groups and (group := step.layer.group):
            is_planned = group in members
            members[group].append(step)
            if is_planned:
                break
            step = _Group(group, members[group])
        else:
            members[None].append(step)
    for steps in members.values():
        steps.sort(key=_order)
    return members[None]


def _order(step: _Step) -> tuple[bool, int, int]:
    z_index = step.z_index if isinstance(step, Cel) else 0
    return not step.layer.is_background, step.layer.place + z_index, z_index


def _cost(document: Document, step: _Step) -> int:
    width, height = document.size
    if isinstance(step, _Group):
        return max(width * height, _LEAST_COST) + sum(_cost(document, member) for member in step.members)
    cost = max(step.stored.cost, _LEAST_COST)
    if step.tile_bits:
        _, tile_height, tile_width = _tileset(document, step).stored.shape
        rows, columns = step.stored.shape
        cost += min(columns, width // tile_width + 2) * tile_width * min(rows, height // tile_height + 2) * tile_height
    return cost


def _paint(document: Document, canvas: Array, steps: list[_Step], palette: Array) -> None:
    for step in steps:
        layer = step.layer
        if isinstance(step, _Group):
            picture = np.zeros_like(canvas)
            _paint(document, picture, step.members, palette)
            blend(canvas, picture, layer.blend_mode, layer.opacity)
            continue
        try:
            x, y, stored = _stored_pixels(document, step)
        except AssetError as error:
            raise AssetError(f"the layer {layer.name!r}: {error}") from None
        height, width = canvas.shape
        visible = stored[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        if visible.size:
            under = canvas[max(y, 0) :, max(x, 0) :][: len(visible), : visible.shape[1]]
            blend(under, _as_rgba(visible, palette), layer.blend_mode, int(times(step.opacity, layer.opacity)))


def _as_rgba(stored: Array, palette: Array) -> Array:
    if stored.dtype == INDEXED:
        return np.asarray(palette[stored])
    if stored.dtype == GREY:
        words = stored.astype(RGBA)
        return np.asarray((words & 0xFF) * 0x010101 | words >> 8 << 24)
    return stored


def _tileset(document: Document, cel: Cel) -> Tileset:
    if cel.layer.tileset not in document.tilesets:
        raise AssetError(f"the tileset of the layer {cel.layer.name!r} is not in this file; save it with its tiles")
    return document.tilesets[cel.layer.tileset]


def _stored_pixels(document: Document, cel: Cel) -> tuple[int, int, Array]:
    """The corner and the pixels of a cel, or of as many of a tilemap's tiles as reach the canvas."""
    if not cel.tile_bits:
        return cel.x, cel.y, cel.stored.unpack()
    tileset = _tileset(document, cel)
    _, tile_height, tile_width = tileset.stored.shape
    columns = _tiles_on_canvas(cel.x, tile_width, document.size[0])
    rows = _tiles_on_canvas(cel.y, tile_height, document.size[1])
    cells = cel.stored.unpack()[rows, columns].astype(np.uint32)
    tiles = _flipped_tiles(tileset, cells, cel.tile_bits, document.clear_value)
    pixels = tiles.transpose(0, 2, 1, 3).reshape(len(cells) * tile_height, cells.shape[1] * tile_width)
    return cel.x + columns.start * tile_width, cel.y + rows.start * tile_height, pixels


def _tiles_on_canvas(start: int, tile: int, canvas: int) -> slice:
    """Along one axis."""
    return slice(max(-start // tile, 0), max((canvas - 1 - start) // tile + 1, 0))


def _flipped_tiles(tileset: Tileset, cells: Array, bits: TileBits, clear: int) -> Array:
    """The pixels of each cell, as (rows, columns, height, width)."""
    count, height, width = tileset.stored.shape
    lowest_bit = bits.number & -bits.number
    numbers = (cells & bits.number) // max(lowest_bit, 1)
    is_shown = (numbers >= tileset.first_shown) & (numbers < count)
    tiles = np.full((*cells.shape, height, width), clear, tileset.stored.dtype)
    tiles[is_shown] = tileset.tiles[numbers[is_shown]]

    # Of a tile that is not square, only the square in its corner can be flipped diagonally.
    side = min(width, height)
    flipped = cells & bits.flip_diagonal != 0
    squares = tiles[flipped, :side, :side]
    tiles[flipped] = clear
    tiles[flipped, :side, :side] = squares.transpose(0, 2, 1)
    for bit, axis in (bits.flip_x, 2), (bits.flip_y, 1):
        flipped = cells & bit != 0
        tiles[flipped] = np.flip(tiles[flipped], axis)
    return tiles
