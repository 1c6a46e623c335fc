"""Tilemaps: a prebuilt VBO that fills the view, whose UVs are written afresh each frame."""

from dataclasses import dataclass
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.base.arrays import runs
from renderer.base.cell_store import DenseCells
from renderer.base.checks import Array
from renderer.base.color import WHITE_WORD
from renderer.base.grid import Grid
from renderer.drawlist.batches import Batch, Flush, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import ERASE, OWN_TEXTURE
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import DrawContext, blending_of, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.features.sprites.layer_modes import LayerMode
from renderer.features.sprites.render import SPRITE_SHADERS
from renderer.features.tiles.tile_mesh import SlotRows, Slots, VisibleCells, build_slots
from renderer.features.tiles.tile_table import TILE
from renderer.features.tiles.tilemap import Tilemap
from renderer.features.tiles.tileset import Tileset
from renderer.gpu.linear_path import is_whole_scale

_SHADERS = SPRITE_SHADERS._replace(vertex="tiles/tile.vert")
_SPARE_MESHES = 16
_SPARSE = 0.9  # a share of the slots in view


class _TileMesh(NamedTuple):
    slots: Slots
    buffer: moderngl.Buffer


class _CellsInView(NamedTuple):
    """What a command's cells hold in this frame."""

    mesh: _TileMesh
    used: Array  # the slots that are not empty
    rows: Array  # where their UVs are, from `first_row`. They equal `used` unless it `is_sparse`
    textures: Array | None  # of those, if they differ
    first_row: int  # in the stream
    is_sparse: bool = False


class _SlotRun(NamedTuple):
    """The slots of one draw, with both ends included."""

    first: int
    last: int
    texture: int


class TilemapPass(Pass["TilemapCommand"]):
    """Draws tilemaps. Those that need the same mesh share it, so a level's layers all use one VBO."""

    def __init__(self, context: DrawContext) -> None:
        super().__init__(context)
        # Least recently used first, each with the frame that last used it.
        self._meshes: dict[tuple[Grid, int, int], tuple[_TileMesh, FrameData]] = {}

    def prepare(self, frame: FrameData, batch: Batch, call: "TilemapCommand") -> Step | None:
        """Look up the tiles in view, and return what draws those of the batch's rows."""
        if call.visible is None:
            return None
        context = self.context
        if call.cells is None:
            call.cells = self._look_up(frame, call, call.visible)
        cells = call.cells
        chosen = slice(None)
        if call.rows:
            parts = frame.rows_of(batch)["extra"]
            slot_range = call.rows.bounds[[parts[0], parts[-1] + 1]]  # of the rows in this batch
            chosen = slice(*np.searchsorted(cells.used, slot_range).tolist())
        slots = cells.rows[chosen]
        if not len(slots):
            return None
        textures = None if cells.textures is None else cells.textures[chosen]
        slot_runs = _slot_runs(call, slots, textures)
        scroll = frame.space_of(batch.flags).to_screen(call.corner)
        mode = LayerMode(context, batch.material)
        defines = sampling_of(call.tileset._table.flags)
        if call.grid.orientation == "hexagonal":
            defines += ("hexagonal",)
        page = self._linear_page(frame, batch, call, len(slots))

        def draw() -> None:
            mode_defines, scene = mode.begin()
            for run in slot_runs:
                if page and not context.probe:
                    program = context.begin_copying(_SHADERS, page)
                else:
                    textures = {**context.atlas.samplers(run.texture), **scene}
                    state = blending_of(batch.flags)
                    program = context.begin_painting(_SHADERS, state, *defines, *mode_defines, textures=textures)
                program.update(
                    scroll=(scroll.real, scroll.imag),
                    scale=call.scale,
                    crop=call.crop,
                    style=(call.tint, batch.flags),
                    texture_in_use=run.texture,
                    rows_follow_slots=not cells.is_sparse,
                )
                program.use_pairs(cells.mesh.buffer, cells.first_row)
                program.draw_rows(context.stream, cells.first_row + run.first, run.last + 1 - run.first)

        return draw

    def _linear_page(
        self, frame: FrameData, batch: Batch, call: "TilemapCommand", tiles: int
    ) -> moderngl.Texture | None:
        context = self.context
        is_plain = call.tint == WHITE_WORD and not batch.flags & ERASE and not batch.material
        if (
            not context.linear_path.count(tiles, context.picture)
            or not is_plain
            or call.grid.orientation == "hexagonal"
        ):
            return None
        page = call.tileset._table.plain_page
        if page is None or not is_whole_scale(frame.space_of(batch.flags).turn * call.scale):
            return None
        return context.linear_path.copy_of(*page)

    def _look_up(self, frame: FrameData, call: "TilemapCommand", visible: VisibleCells) -> _CellsInView:
        """Find the tiles in view, and write their UVs to the stream."""
        mesh = self._mesh(frame, call.grid, visible)
        cells = _cells_under(mesh.slots, call, visible)
        used = cells.nonzero()[0]
        if not len(used):
            return _CellsInView(mesh, used, used, textures=None, first_row=0)
        table = call.tileset._table
        start = int(used[0])
        stop = int(used[-1]) + 1
        is_sparse = len(used) <= _SPARSE * (stop - start)
        if not is_sparse:
            # The empty slots before the first tile and after the last are left out.
            first, uvs = self.context.stream.claim(stop - start)
            table.look_up(cells[start:stop], frame.time, uvs)
            rows = used
        else:
            # An empty slot costs a driver as much as a tile, so all are left out, and rows say where they go.
            first, uvs = self.context.stream.claim(len(used))
            table.look_up(cells.take(used), frame.time, uvs)
            uvs.view(np.complex64)[::4] += mesh.slots.corners.view(np.complex64).take(used)
            rows = np.arange(len(used))
            start = 0
        textures = uvs.view(TILE)["place"]["texture"][rows - start] if table.flags & OWN_TEXTURE else None
        return _CellsInView(mesh, used, rows, textures, first_row=first - start, is_sparse=is_sparse)

    def _mesh(self, frame: FrameData, grid: Grid, visible: VisibleCells) -> _TileMesh:
        """The mesh for this view. Making a new one frees the oldest of those that this frame has not used."""
        device = self.context.device
        key = grid, visible.columns, visible.bands
        if key in self._meshes:
            mesh, _ = self._meshes.pop(key)
        else:
            idle = [old for old, (_, last_user) in self._meshes.items() if last_user is not frame]
            for old in idle[:-_SPARE_MESHES]:
                mesh, _ = self._meshes.pop(old)
                device.release(mesh.buffer)
            slots = build_slots(*key)
            mesh = _TileMesh(slots, device.buffer(slots.corners))
        self._meshes[key] = mesh, frame
        return mesh


@dataclass(slots=True, kw_only=True)
class TilemapCommand(Command):
    """One tilemap, drawn at one place."""

    kind = Kind("tilemap", Rank.SCENERY, alone=Flush("tilemap", "each tilemap is a draw of its own"))
    drawn_by = TilemapPass
    has_surface = True

    tilemap: Tilemap
    tileset: Tileset
    grid: Grid
    visible: VisibleCells | None  # None if it is out of sight
    corner: complex  # of the first visible cell, in the world, which float32 could not hold
    scale: float
    repeat: tuple[bool, bool]
    crop: tuple[float, float, float, float]  # left, top, right and bottom, from `corner` and before scaling
    tint: int
    rows: SlotRows | None = None  # if it is drawn in parts, one for each of these
    cells: _CellsInView | None = None  # looked up by the pass, once for all of its parts

    @property
    def name(self) -> str:
        """What `pick` calls it: its tileset's name."""
        return self.tileset.name


def _cells_under(slots: Slots, call: TilemapCommand, visible: VisibleCells) -> Array:
    """The tile under each slot."""
    store = call.tilemap._store
    extent = store.extent
    grid = call.grid
    if isinstance(store, DenseCells) and grid.orientation == "orthogonal" and not any(call.repeat):
        # The usual case is a slice, and can leave out the slots by which the mesh is larger than the view.
        left = visible.cell[0] - int(extent.x)
        top = visible.cell[1] - int(extent.y)
        part = store.cells[top : top + visible.in_view[1], left : left + visible.in_view[0]]
        block = np.zeros((visible.bands, visible.columns), np.uint32)
        block[: len(part), : part.shape[1]] = part
        across = -1 if grid.render_order.startswith("left") else 1
        down = -1 if grid.render_order.endswith("up") else 1
        return block[::down, ::across].ravel()
    column = _along_axis(slots.column, visible.cell[0], extent.x, extent.width, wraps=call.repeat[0])
    row = _along_axis(slots.row, visible.cell[1], extent.y, extent.height, wraps=call.repeat[1])
    return store.get(column.astype(np.int64, copy=False), row.astype(np.int64, copy=False))


def _along_axis(steps: Array, first_cell: int, low: float, length: float, *, wraps: bool) -> Array:
    """The column, or the row, under each slot. A map that wraps has its cells from `low`, and `length` of them."""
    if wraps:
        into_map = int((first_cell - low) % length)
        return np.asarray((steps + into_map) % int(length) + int(low))
    return steps + np.int64(first_cell)


def _slot_runs(call: TilemapCommand, slots: Array, textures: Array | None) -> list[_SlotRun]:
    """Split the slots into draws. There is just one, unless a sheet is too large for the atlas."""
    first = int(slots[0])
    last = int(slots[-1])
    if textures is None:
        return [_SlotRun(first, last, texture=0)]
    tiles_fit_cells = call.tileset._table.drawn_area(call.grid) == (0, 0, *call.grid.pitch)
    if tiles_fit_cells:  # none overlap, so any order will do
        return [_SlotRun(first, last, texture) for texture in np.unique(textures).tolist()]
    return [_SlotRun(int(slots[at]), int(slots[at + count - 1]), texture) for at, count, texture in runs(textures)]
