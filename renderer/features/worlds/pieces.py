"""What one eye sees, as rows of the stream: a row for each piece of a surface, and for each sprite."""

import itertools
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.features.worlds.floor_pools import FloorPools
from renderer.features.worlds.stores import ArtStore
from renderer.gpu.stream import Stream
from renderer.sectors.eye_view import EyeView
from renderer.sectors.spans import Pieces, Spans
from renderer.sectors.surfaces import TRANSLUCENT
from renderer.sectors.world import World

# A sprite's `surface` is its number, and its `place` is its tile's picanm.
_PIECE = np.dtype([("box", "<f4", 4), ("surface", "<u4"), ("place", "<u4"), ("art", "<u4"), ("size", "<u2", 2)])
_STEP_SHIFT = 22
_POOL_SHIFT = 24
_IS_SPRITE = 1 << 31
_TRANSLUCENT_SPRITE = 2  # in its cstat


class PieceRun(NamedTuple):
    """The rows of one draw."""

    first_row: int
    rows: int
    reads_behind: bool = False  # its first piece needs a copy of what is behind it


class PieceRuns(NamedTuple):
    """The draws of one eye."""

    solid: PieceRun
    with_holes: list[PieceRun]  # masked walls and sprites, from far to near


def add_pieces(
    stream: Stream,
    world: World,
    eye_view: EyeView,
    spans: Spans,
    sprites: Array,
    *,
    art: ArtStore,
    pools: FloorPools,
    time: float,
) -> PieceRuns:
    """Write a row to the stream for each piece and each sprite that an eye sees, and return their draws."""
    geometry = world._geometry
    solids = spans.solids
    masked = spans.masked
    pieces = Pieces(*map(np.concatenate, zip(solids, masked, strict=True))) if len(masked.surface) else solids
    tiles = world.art.shown(np.concatenate([geometry.tiles[pieces.surface], sprites["picnum"]]), time)

    first, raw = stream.claim(len(tiles))
    rows = raw.view(_PIECE)
    rows["size"], rows["art"] = art.find(world.art, tiles)
    surface_rows = rows[: len(pieces.surface)]
    surface_rows["box"] = pieces.box
    surface_rows["place"] = pieces.triangle | pieces.step << _STEP_SHIFT
    surface_rows["surface"] = pieces.surface | pools.slots(pieces, eye_view.eye) << _POOL_SHIFT
    solid = PieceRun(first, len(solids.surface))
    if len(tiles) == solid.rows:
        return PieceRuns(solid, [])

    sprite_rows = rows[len(pieces.surface) :]
    sprite_rows["box"] = eye_view.box
    sprite_rows["place"] = world.art.picanms[tiles[len(pieces.surface) :]]
    sprite_rows["surface"] = np.arange(_IS_SPRITE, _IS_SPRITE + len(sprites))
    order = eye_view.far_to_near(sprites, masked)
    raw[solid.rows :] = raw[solid.rows :].take(order)
    reading = set()
    if art.indexed:  # the blend table reads what is behind, so each translucent piece starts a new draw
        wall_flags = geometry.surfaces["flags"][masked.surface].astype(int)
        translucent = np.concatenate([wall_flags & TRANSLUCENT, sprites["cstat"] & _TRANSLUCENT_SPRITE])
        reading = set(translucent[order].nonzero()[0].tolist())
    bounds = sorted({0, *reading, len(order)})
    with_holes = [
        PieceRun(first + solid.rows + start, stop - start, reads_behind=start in reading)
        for start, stop in itertools.pairwise(bounds)
    ]
    return PieceRuns(solid, with_holes)
