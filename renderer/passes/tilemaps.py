"""Tilemaps: a prebuilt VBO that fills the view, whose UVs are written afresh each frame."""

from typing import NamedTuple, Protocol

import moderngl
import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch, runs
from renderer.drawlist.rows import ID_MASK, REPEAT_X, REPEAT_Y, TILE
from renderer.drawlist.tile_mesh import Slots, build_slots, find_window
from renderer.drawlist.tile_table import TileTable
from renderer.grid import Grid
from renderer.passes.job import Job, Step, Tools, blend_of, sampling_of
from renderer.rect import Rect

_SPARE_MESHES = 16


class Tiles(Protocol):
    """What the pass needs of a tilemap."""

    @property
    def grid(self) -> Grid: ...
    @property
    def extent(self) -> Rect: ...
    def tiles_at(self, column: Array, row: Array) -> Array: ...


class _Mesh(NamedTuple):
    slots: Slots
    buffer: moderngl.Buffer


class TilemapPass:
    """Tilemaps that need the same mesh share it, so a level's layers all use one VBO."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._meshes: dict[tuple[Grid, int, int], tuple[_Mesh, Job]] = {}  # least recently used first

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        tools = self._tools
        position, remainder, _, _, tint, word = rows[0].item()
        tiles: Tiles
        table: TileTable
        tiles, table = job.subjects[word & ID_MASK]
        space, grid, extent = job.space_of(word), tiles.grid, tiles.extent
        position += remainder + space.origin
        view = space.projection.view
        view = Rect(view.x - position.real, view.y - position.imag, *view.size)
        repeat = bool(word & REPEAT_X), bool(word & REPEAT_Y)
        drawn = table.drawn_area(grid)
        window = find_window(grid, extent, drawn, view, repeat)
        if window is None:
            return None

        mesh = self._mesh(job, grid, window.columns, window.bands)
        column, row = (
            (steps + int((cell - low) % length)) % int(length) + int(low) if wraps else steps + np.int64(cell)
            for steps, cell, low, length, wraps in zip(
                mesh.slots[:2], window.cell, extent.position, extent.size, repeat, strict=True
            )
        )
        cells = tiles.tiles_at(column, row)
        used = np.flatnonzero(cells)
        if not len(used):
            return None
        start, stop = int(used[0]), int(used[-1]) + 1  # the sky above and the void below cost nothing
        first_uv, uvs = tools.stream.claim(stop - start)
        table.look_up(cells[start:stop], job.time, uvs)
        draws = _draws(table, uvs, used - start, overlapping=drawn != (0, 0, *grid.pitch))
        scroll = space.to_screen(position + complex(*grid.corner(*window.cell)))

        def draw() -> None:
            defines = sampling_of(table.flags) + (("hexagonal",) if grid.orientation == "hexagonal" else ())
            program = tools.begin(blend_of(word), "tile.vert", "sprite.frag", *defines)
            program.set("scroll", (scroll.real, scroll.imag))
            program.set("style", (tint, word))
            program.use_mesh(mesh.buffer, first_uv - start)
            for offset, count, texture in draws:
                tools.atlas.use(texture)
                program.set("texture_in_use", texture)
                program.draw_rows(tools.stream, first_uv + offset, count)

        return draw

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


def _draws(table: TileTable, uvs: Array, used: Array, *, overlapping: bool) -> list[tuple[int, int, int]]:
    """Offset, count and texture of each draw: one, unless a sheet is too large for the atlas."""
    if len(table.textures) == 1:
        return [(0, len(uvs), table.textures[0])]
    textures = uvs.view(TILE)["place"]["texture"][used]
    if not overlapping:
        return [(0, len(uvs), texture) for texture in np.unique(textures).tolist()]
    return [(int(used[at]), int(used[at + n - 1] - used[at]) + 1, texture) for at, n, texture in runs(textures)]
