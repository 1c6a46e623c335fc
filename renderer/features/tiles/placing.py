"""Put one tilemap, or one layer of a level, into a frame."""

import dataclasses
from typing import NamedTuple

import numpy as np

from renderer.base import checks
from renderer.base.camera import ZOOM_RANGE
from renderer.base.checks import Array
from renderer.base.color import WHITE_WORD, Color, to_rgba, to_word
from renderer.base.errors import ArgumentError, brief
from renderer.base.rect import Rect
from renderer.drawlist.columns import Columns
from renderer.drawlist.key import Rank, state_word
from renderer.engine.quads import Quads, add_quads
from renderer.engine.recorder import Recorder
from renderer.features.sprites.layer_modes import layer_blend
from renderer.features.tiles.level import Layer, TileObjects
from renderer.features.tiles.render import TilemapCommand
from renderer.features.tiles.tile_mesh import find_visible_cells, slot_rows
from renderer.features.tiles.tilemap import Tilemap
from renderer.features.tiles.tileset import Tileset

_FAR = 1e30  # past any tile, and within float32


class Placing(NamedTuple):
    """Where a tilemap or a layer goes in the world, and in the drawing order."""

    corner: complex
    depth: float
    scale: float
    by_row: bool


def add_tilemap(
    recorder: Recorder,
    tilemap: Tilemap,
    placing: Placing,
    *,
    tint: Color | None,
    blend: str,
    repeat: bool | tuple[bool, bool],
    crop: Rect | None = None,
) -> None:
    """Record a tilemap's command. With `by_row` it has a part for each row in view, at that row's depth."""
    if not isinstance(tilemap, Tilemap):
        raise ArgumentError(f"expected a Tilemap, not {brief(tilemap)}")
    Tileset._check(tilemap.tileset, recorder.open_device())
    flags, material = layer_blend(recorder, blend)
    depth = checks.number("depth", placing.depth)
    scale = checks.number("scale", placing.scale, *ZOOM_RANGE)
    repeat_x, repeat_y = map(bool, checks.pair("repeat", repeat))
    grid = tilemap.grid
    if placing.by_row and grid.render_order.endswith("up"):
        # Rows are drawn from the top down, so their slots must be in that order.
        grid = dataclasses.replace(grid, render_order=grid.render_order.replace("up", "down"))

    x, y, width, height = recorder.space.projection.view
    own_view = Rect((x - placing.corner.real) / scale, (y - placing.corner.imag) / scale, width / scale, height / scale)
    drawn_area = tilemap.tileset._table.drawn_area(grid)
    visible = find_visible_cells(grid, tilemap.extent, drawn_area, own_view, (repeat_x, repeat_y))
    first_cell = complex(*grid.corner(*visible.cell)) if visible else 0j
    command = TilemapCommand(
        tilemap=tilemap,
        tileset=tilemap.tileset,
        grid=grid,
        visible=visible,
        corner=placing.corner + first_cell * scale,
        scale=scale,
        repeat=(repeat_x, repeat_y),
        crop=_crop_sides(crop, first_cell, (repeat_x, repeat_y)),
        tint=WHITE_WORD if tint is None else to_word(tint, "tint"),
    )
    if placing.by_row and visible:
        command.rows = slot_rows(grid, visible.columns, visible.bands)
        depths = depth + command.corner.imag + command.rows.stands_on * scale
        recorder.add_command_in_parts(command, depths, material=material, flags=flags)
    else:
        recorder.add_command(command, depth, material=material, flags=flags)


def _crop_sides(crop: Rect | None, origin: complex, repeat: tuple[bool, bool]) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a crop, from `origin`. A tilemap that repeats has no end that way."""
    if crop is None:
        return -_FAR, -_FAR, _FAR, _FAR
    x, y, width, height = checks.rect("crop", crop)
    x -= origin.real
    y -= origin.imag
    left, right = (-_FAR, _FAR) if repeat[0] else (x, x + max(width, 0))
    top, bottom = (-_FAR, _FAR) if repeat[1] else (y, y + max(height, 0))
    return left, top, right, bottom


def add_layer(recorder: Recorder, layer: Layer, placing: Placing) -> None:
    """Record a layer's tilemaps or its tile objects, with its own offset, tint and opacity."""
    offset = complex(*checks.point("offset", layer.offset))
    placing = placing._replace(corner=placing.corner + offset * placing.scale)
    *rgb, alpha = to_rgba(layer.tint, "tint")
    opacity = alpha * checks.number("opacity", layer.opacity, 0, 1)
    if layer.tilemap:
        tint = (*rgb, round(opacity))
        for tilemap in layer.tilemap, *layer.stacked:
            add_tilemap(recorder, tilemap, placing, tint=tint, blend=layer.blend, repeat=layer.repeat, crop=layer.crop)
    if objects := layer._tile_objects:
        tints = np.full((len(objects.index), 4), (*rgb, 0), np.uint8)
        tints[:, 3] = np.rint(objects.opacity * opacity)
        _add_objects(recorder, objects, placing, tints, layer.blend)


def _add_objects(recorder: Recorder, objects: TileObjects, placing: Placing, tints: Array, blend: str) -> None:
    corner = placing.corner
    depth = placing.depth + corner.imag + objects.stands_on * placing.scale if placing.by_row else placing.depth
    quads = Quads(
        images=objects.images(recorder.frame.time),
        index=objects.index,
        positions=objects.center * placing.scale + (corner.real, corner.imag),
        depth=depth,
        size=objects.size * placing.scale,
        angle=objects.angle,
        anchor=0.5,
        flip_x=objects.flip_x,
        flip_y=objects.flip_y,
        tint=tints,
    )
    flags, material = layer_blend(recorder, blend)
    add_quads(recorder, quads, Columns(), flags=flags, state=state_word(Rank.IMAGES, material))
