"""Views into Build worlds.

Solid surfaces come from static data in one draw, each clipped to the rows that the portals gave it. They leave in
the depth buffer the depth of the wall that closed each pixel, since in the engine only walls and the edges of portals
hide sprites. All this goes to a target of its own, which for palette art holds indices, and is then put on the scene.
"""

import itertools
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import ID_MASK
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.user_program import Look
from renderer.passes.floor_pools import FloorPools
from renderer.passes.job import Job, Step, Tools
from renderer.passes.world_store import SURFACE_TEXELS, ArtStore, GeometryStore
from renderer.sectors.geometry import BLOCK
from renderer.sectors.surfaces import TRANSLUCENT
from renderer.sectors.view import Glimpse, Pieces, View
from renderer.sectors.visibility import Eye

Store = TypeVar("Store", ArtStore, GeometryStore)

# A piece as a row of the stream.
_PIECE = np.dtype([("box", "<f4", 4), ("surface", "<u4"), ("place", "<u4"), ("art", "<u4"), ("size", "<u2", 2)])
_STEP_SHIFT, _LIQUID_SHIFT = 22, 24
_CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 to 3, which moderngl does not name
_SURFACES, _TRIANGLES, _SPANS, _ART, _TABLES = range(Unit.FIRST_USER, Unit.FIRST_USER + 5)


@dataclass(frozen=True, slots=True)
class ViewCall:
    view: View
    position: tuple[int, int]
    smooth: bool
    liquids: dict[int, Look]  # by sector
    name: str = "world"


class _Layer(NamedTuple):
    """What one eye draws. The pairs are a first row of the stream and a count."""

    eye: Eye
    spans: Array
    solids: tuple[int, int]
    loose_surfaces: Array
    loose: list[tuple[int, int, bool]]  # and whether it needs a copy of what is behind it


class WorldPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._stores: dict[tuple[int, bool], tuple[weakref.ref[Any], Any]] = {}
        self._spans: DataTexture | None = None
        self._loose: DataTexture | None = None

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        tools, call = self._tools, job.subjects[int(rows["word"][0]) & ID_MASK]
        view: View = call.view
        view._catch_up()
        if not view._glimpses:
            return None
        world, device = view.world, tools.device
        indexed = world.art.indexed and not call.smooth
        art = self._store(world.art, indexed, lambda: ArtStore(device, world.art, indexed))
        static = self._store(world._geometry, False, lambda: GeometryStore(device))
        pools = FloorPools(tools, view, call.position, call.liquids)
        layers = [self._layer(job, view, glimpse, art, pools, indexed) for glimpse in reversed(view._glimpses)]
        device.other_uploads += static.catch_up(world._geometry)
        target, behind = tools.spare("view", depth=True), tools.spare("scratch")
        defines = ("indexed",) if indexed else ("filtered",) if call.smooth else ()
        self._spans = spans = self._spans or DataTexture(device, 1024, "u4")
        self._loose = loose = self._loose or DataTexture(device, BLOCK * SURFACE_TEXELS, "f4")

        def draw_layer(layer: _Layer) -> None:
            ctx: Any = device.ctx
            for texture, array in (spans, layer.spans), (loose, layer.loose_surfaces):
                texture.fit(array)
                device.other_uploads += texture.write(array)
            spans.texture.use(_SPANS)
            static.surfaces.texture.use(_SURFACES)
            ctx.depth_func, target.framebuffer.depth_mask = "1", True
            self._program(layer.eye, world.sky_bits, "surface.frag", *defines).draw_rows(tools.stream, *layer.solids)
            loose.texture.use(_SURFACES)
            ctx.depth_func, target.framebuffer.depth_mask = "<", False
            for start, count, reads_behind in layer.loose:
                if reads_behind:
                    behind.framebuffer.use()
                    target.textures[0].use(Unit.SCENE)
                    self._program(layer.eye, 0, "copy.frag").draw_rows(tools.stream, start, 1)
                    target.framebuffer.use()
                    behind.textures[0].use(Unit.SCENE)
                self._program(layer.eye, 0, "surface.frag", "holes", *defines).draw_rows(tools.stream, start, count)
            target.framebuffer.depth_mask = True

        def draw() -> None:
            ctx: Any = device.ctx
            home = tools.bound
            target.framebuffer.use()
            target.framebuffer.clear(depth=0)
            for texture, unit in (
                (static.triangles.texture, _TRIANGLES),
                (art.texels.texture, _ART),
                (art.tables, _TABLES),
            ):
                texture.use(unit)
            behind.textures[0].use(Unit.SCENE)
            ctx.enable(moderngl.DEPTH_TEST)
            for distance in _CLIP_DISTANCES:
                ctx.enable_direct(distance)
            try:
                for layer in layers:
                    draw_layer(layer)
            finally:
                ctx.disable(moderngl.DEPTH_TEST)
                for distance in _CLIP_DISTANCES:
                    ctx.disable_direct(distance)

            home.use()
            target.textures[0].use(Unit.SCENE)
            resolve = tools.begin(Blend.OVER, "present.vert", "view.frag", *defines)
            for name, value in ("tables", _TABLES), ("box", (*call.position, *view._eye.size)):
                resolve.set(name, value)
            resolve.draw()
            pools.draw(target, job.time)

        return draw

    def _layer(self, job: Job, view: View, glimpse: Glimpse, art: ArtStore, pools: FloorPools, indexed: bool) -> _Layer:
        world = view.world
        solids = glimpse.solids()
        slots = pools.slots(solids, glimpse.eye)
        tiles = world.art.shown(world._geometry.tiles[solids.surface], job.time)
        solid_rows = self._rows(view, solids, tiles, art, slots), len(tiles)

        surfaces, tiles, pieces = glimpse.masked(view.sprites, job.time)
        first = self._rows(view, pieces, tiles, art, 0)
        # The palette's blend table needs to read what is behind, so each translucent piece starts a new draw.
        reading = np.flatnonzero(surfaces["flags"].astype(int) & TRANSLUCENT).tolist() if indexed else []
        starts = sorted({0, *reading, len(tiles)})
        loose = [(first + start, stop - start, start in reading) for start, stop in itertools.pairwise(starts)]
        return _Layer(glimpse.eye, glimpse.spans(), solid_rows, surfaces, loose)

    def _rows(self, view: View, pieces: Pieces, tiles: Array, art: ArtStore, liquids: Array | int) -> int:
        sizes = view.world.art.sizes[tiles]
        drawn = sizes[:, 0] > 0
        first, raw = self._tools.stream.claim(len(tiles))
        rows = raw.view(_PIECE)
        rows["box"], rows["size"], rows["art"] = pieces.box, sizes, 0
        rows["surface"], rows["place"] = (
            pieces.surface | liquids << _LIQUID_SHIFT,
            pieces.triangle | pieces.step << _STEP_SHIFT,
        )
        rows["art"][drawn] = art.starts(view.world.art, tiles[drawn])
        return first

    def _program(self, eye: Eye, sky_bits: int, fragment: str, *defines: str) -> Program:
        self._tools.device.blend(Blend.REPLACE if fragment == "copy.frag" else Blend.OVER)
        program = self._tools.programs.get("surface.vert", fragment, *defines)
        whole, fraction = zip(
            *(divmod(each, 1) for each in (eye.position.real, eye.position.imag, eye.z / 16)), strict=True
        )
        uniforms = {
            "surfaces": _SURFACES, "triangles": _TRIANGLES, "spans": _SPANS, "art": _ART, "tables": _TABLES,
            "eye": whole, "eye_fraction": fraction,
            "axes": (eye.right.real, eye.right.imag, eye.forward.real, eye.forward.imag),
            "lens": (eye.size[0] / 2, eye.horizon, eye.focal), "width": eye.size[0], "sky_bits": sky_bits,
            "handedness": -1 if eye.mirrored else 1, "bearing": round(np.angle(eye.forward) * 1024 / np.pi, 4) % 2048,
        }  # fmt: skip
        for name, value in uniforms.items():
            program.set(name, value)
        return program

    def _store(self, owner: object, variant: bool, make: Callable[[], Store]) -> Store:
        """Kept for as long as its owner lives."""
        for key in [key for key, (alive, _) in self._stores.items() if alive() is None]:
            self._stores.pop(key)[1].release()
        if (id(owner), variant) not in self._stores:
            self._stores[id(owner), variant] = weakref.ref(owner), make()
        store: Store = self._stores[id(owner), variant][1]
        return store
