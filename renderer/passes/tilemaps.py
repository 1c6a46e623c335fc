"""Tilemaps: a prebuilt VBO that fills the view, whose UVs are written afresh each frame."""

from typing import NamedTuple

import moderngl
import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch, runs
from renderer.drawlist.rows import ID_MASK, OWN_TEXTURE, TILE
from renderer.drawlist.tile_call import TileCall
from renderer.drawlist.tile_mesh import Slots, Window, build_slots
from renderer.grid import Grid
from renderer.passes.job import Job, Step, Tools, blend_of, sampling_of
from renderer.passes.layer_modes import LayerMode

_SPARE_MESHES = 16


class _Mesh(NamedTuple):
    slots: Slots
    buffer: moderngl.Buffer


class _Gathered(NamedTuple):
    mesh: _Mesh
    used: Array  # the slots that are not empty
    textures: Array | None  # of those, if they differ
    first_row: int  # where slot 0's UVs would be in the stream


class TilemapPass:
    """Tilemaps that need the same mesh share it, so a level's layers all use one VBO."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._meshes: dict[tuple[Grid, int, int], tuple[_Mesh, Job]] = {}  # least recently used first

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        tools = self._tools
        (_, start, _, _, tint, word), last = rows[0].item(), complex(rows["size"][-1])
        call: TileCall = job.subjects[word & ID_MASK]
        if call.window is None:
            return None
        call.gathered = gathered = call.gathered or self._gather(job, call, call.window)
        low, high = np.searchsorted(gathered.used, (start.real, last.real + last.imag)).tolist()
        if low == high:
            return None
        textures = None if gathered.textures is None else gathered.textures[low:high]
        draws = _draws(call, gathered.used[low:high], textures)
        scroll, mode = job.space_of(word).to_screen(call.corner), LayerMode(tools, batch.material)

        def draw() -> None:
            defines = mode.begin() + sampling_of(call.table.flags)
            defines += ("hexagonal",) if call.grid.orientation == "hexagonal" else ()
            program = tools.begin(blend_of(word), "tile.vert", "sprite.frag", *defines)
            program.set("scroll", (scroll.real, scroll.imag))
            program.set("scale", call.scale)
            program.set("style", (tint, word))
            program.use_mesh(gathered.mesh.buffer, gathered.first_row)
            for slot, last_slot, texture in draws:
                tools.atlas.use(texture)
                program.set("texture_in_use", texture)
                program.draw_rows(tools.stream, gathered.first_row + slot, last_slot + 1 - slot)

        return draw

    def _gather(self, job: Job, call: TileCall, window: Window) -> _Gathered:
        """Look up the cells in view, and write their UVs to the stream."""
        mesh, extent = self._mesh(job, call.grid, window.columns, window.bands), call.tiles.extent
        column, row = (
            (steps + int((cell - low) % length)) % int(length) + int(low) if wraps else steps + np.int64(cell)
            for steps, cell, low, length, wraps in zip(
                mesh.slots[:2], window.cell, extent.position, extent.size, call.repeat, strict=True
            )
        )
        cells = call.tiles.tiles_at(column, row)
        used = np.flatnonzero(cells)
        if not len(used):
            return _Gathered(mesh, used, None, 0)
        start, stop = int(used[0]), int(used[-1]) + 1  # the sky above and the void below cost nothing
        first, uvs = self._tools.stream.claim(stop - start)
        call.table.look_up(cells[start:stop], job.time, uvs)
        textures = uvs.view(TILE)["place"]["texture"][used - start] if call.table.flags & OWN_TEXTURE else None
        return _Gathered(mesh, used, textures, first - start)

    def _mesh(self, job: Job, grid: Grid, columns: int, bands: int) -> _Mesh:
        key, device = (grid, columns, bands), self._tools.device
        if key in self._meshes:
            mesh, _ = self._meshes.pop(key)
        else:
            idle = [old for old, (_, user) in self._meshes.items() if user is not job]
            for old in idle[:-_SPARE_MESHES]:
                device.release(self._meshes.pop(old)[0].buffer)
            slots = build_slots(grid, columns, bands)
            mesh = _Mesh(slots, device.own(device.ctx.buffer(slots.corners)))
        self._meshes[key] = mesh, job
        return mesh


def _draws(call: TileCall, slots: Array, textures: Array | None) -> list[tuple[int, int, int]]:
    """First slot, last slot and texture of each draw: one, unless a sheet is too large for the atlas."""
    if textures is None:
        return [(int(slots[0]), int(slots[-1]), 0)]
    if call.table.drawn_area(call.grid) == (0, 0, *call.grid.pitch):  # no tiles overlap, so their order is free
        return [(int(slots[0]), int(slots[-1]), texture) for texture in np.unique(textures).tolist()]
    return [(int(slots[at]), int(slots[at + count - 1]), texture) for at, count, texture in runs(textures)]
