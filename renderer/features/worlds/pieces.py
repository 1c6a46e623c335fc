"""What one eye sees, as rows of the stream: a row for each piece of a surface, and for each sprite."""

import itertools
from typing import NamedTuple

import numpy as np

from renderer.base.arrays import runs
from renderer.base.checks import Array
from renderer.features.worlds.art_store import ArtStore
from renderer.features.worlds.floor_pools import FloorPools
from renderer.features.worlds.standing_models import SeenCopies
from renderer.gpu.stream import Stream
from renderer.sectors.eye_view import EyeView
from renderer.sectors.plan import TRANSLUCENT_SPRITE
from renderer.sectors.spans import Pieces, Spans
from renderer.sectors.surfaces import IS_SKY, TRANSLUCENT
from renderer.sectors.world import World

# A sprite's `surface` is its number, and its `place` is its tile's picanm.
_PIECE = np.dtype([("box", "<f4", 4), ("surface", "<u4"), ("place", "<u4"), ("art", "<u4"), ("size", "<u2", 2)])
_STEP_SHIFT = 22
_POOL_SHIFT = 24
_IS_SPRITE = 1 << 31


class PieceRun(NamedTuple):
    """The rows of one draw."""

    first_row: int
    rows: int
    reads_behind: bool = False  # its first piece needs a copy of what is behind it


class CopyRun(NamedTuple):
    """Copies of models in which something is translucent, with no sprite or masked wall among them."""

    copies: Array


class PieceRuns(NamedTuple):
    """The draws of one eye."""

    solid: PieceRun
    with_holes: list[PieceRun | CopyRun]  # masked walls, sprites and translucent models, from far to near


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
    models: SeenCopies | None,
    blends_by_table: bool,
) -> PieceRuns:
    """Write a row to the stream for each piece and each sprite that an eye sees, and return their draws."""
    geometry = world._geometry
    solids = spans.solids
    masked = spans.masked
    pieces = Pieces(*map(np.concatenate, zip(solids, masked, strict=True))) if len(masked.surface) else solids
    tiles = world.art.shown(np.concatenate([geometry.tiles[pieces.surface], sprites["picnum"]]), time)

    first, raw = stream.claim(len(tiles))
    rows = raw.view(_PIECE)
    pals = None
    if world.art.lookups:
        pals = np.concatenate([geometry.surfaces["pal"][pieces.surface].astype(np.uint8), sprites["pal"]])
    whole_skies = _whole_skies(world, pieces, tiles) if world.art.skies else None
    rows["size"], rows["art"] = art.find(world.art, tiles, pals=pals, whole_skies=whole_skies)
    surface_rows = rows[: len(pieces.surface)]
    surface_rows["box"] = pieces.box
    surface_rows["place"] = pieces.triangle | pieces.step << _STEP_SHIFT
    surface_rows["surface"] = pieces.surface | pools.slots(pieces, eye_view.eye) << _POOL_SHIFT
    if whole_skies is not None:  # a sky has no triangle, so that field says how many tiles it has
        tile_widths = world.art.sizes[[world.art.skies[tile][0] for tile in tiles[whole_skies].tolist()], 0]
        rows["place"][whole_skies] |= (rows["size"][whole_skies, 0] // tile_widths).astype(np.uint32)
    solid = PieceRun(first, len(solids.surface))
    if models and not len(models.stand_ins):
        models = None
    if len(tiles) == solid.rows and not models:
        return PieceRuns(solid, [])

    sprite_rows = rows[len(pieces.surface) :]
    sprite_rows["box"] = eye_view.box
    sprite_rows["place"] = world.art.picanms[tiles[len(pieces.surface) :]]
    sprite_rows["surface"] = np.arange(_IS_SPRITE, _IS_SPRITE + len(sprites))
    if models:
        order = eye_view.far_to_near(np.concatenate([sprites, models.stand_ins]), masked, models.stand_in_radii)
    else:
        order = eye_view.far_to_near(sprites, masked)
    row_count = len(tiles) - solid.rows
    row_order = order[order < row_count] if models else order
    raw[solid.rows :] = raw[solid.rows :].take(row_order)
    reading = set()
    if blends_by_table:  # the table reads what is behind, so each translucent piece starts a new draw
        wall_flags = geometry.surfaces["flags"][masked.surface].astype(int)
        translucent = np.concatenate([wall_flags & TRANSLUCENT, sprites["cstat"] & TRANSLUCENT_SPRITE])
        reading = set(translucent[row_order].nonzero()[0].tolist())
    copy_runs = _copy_runs(order - row_count, models.blended) if models else {}
    with_holes: list[PieceRun | CopyRun] = []
    for start, stop in itertools.pairwise(sorted({0, *reading, *copy_runs, row_count})):
        if start in copy_runs:
            with_holes.append(copy_runs[start])
        with_holes.append(PieceRun(first + solid.rows + start, stop - start, reads_behind=start in reading))
    if row_count in copy_runs:
        with_holes.append(copy_runs[row_count])
    return PieceRuns(solid, with_holes)


def _whole_skies(world: World, pieces: Pieces, tiles: Array) -> Array:
    """Which of the pieces are skies of several tiles."""
    skies = np.flatnonzero(world._geometry.surfaces["flags"][pieces.surface].astype(int) & IS_SKY)
    return np.asarray(skies[np.isin(tiles[skies], list(world.art.skies))])


def _copy_runs(order: Array, copies: Array) -> dict[int, CopyRun]:
    """The runs of copies, by how many rows are drawn before them. In `order`, rows are negative and copies are not."""
    places = np.flatnonzero(order >= 0)
    in_order = copies[order[places]]
    rows_before = places - np.arange(len(places))
    return {rows: CopyRun(in_order[start : start + count]) for start, count, rows in runs(rows_before)}
