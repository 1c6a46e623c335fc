"""Views into Build worlds.

Solid surfaces come from static data in one draw, each clipped to the rows that the portals gave it. They leave in
the depth buffer the depth of the wall that closed each pixel, since in the engine only walls and the edges of portals
hide sprites. All this goes to a target of its own, which for palette art holds indices, and is then put on the scene.
"""

import cmath
import itertools
import math
import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import ID_MASK
from renderer.gpu.device import Blend
from renderer.gpu.program import Program, Unit
from renderer.gpu.user_program import Look
from renderer.passes.floor_pools import FloorPools
from renderer.passes.job import Job, Step, Tools
from renderer.passes.world_store import ArtStore, GeometryStore, SightStore
from renderer.sectors.eye import Eye
from renderer.sectors.glimpse import Glimpse
from renderer.sectors.plan import TURN, Z_PER_UNIT
from renderer.sectors.spans import Pieces, Spans
from renderer.sectors.surfaces import TRANSLUCENT
from renderer.sectors.view import View

Store = TypeVar("Store", ArtStore, GeometryStore)

# A piece as a row of the stream. A sprite's `surface` is its number, and its `place` is its tile's picanm.
_PIECE = np.dtype([("box", "<f4", 4), ("surface", "<u4"), ("place", "<u4"), ("art", "<u4"), ("size", "<u2", 2)])
_STEP_SHIFT, _LIQUID_SHIFT, _IS_SPRITE = 22, 24, 1 << 31
_TRANSLUCENT_SPRITE = 2  # in its cstat
_CLIP_DISTANCES = range(0x3000, 0x3004)  # GL_CLIP_DISTANCE0 to 3, which moderngl does not name
_UNITS = dict(zip(("surfaces", "triangles", "spans", "sprites", "art", "tables"), itertools.count(Unit.FIRST_USER)))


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
    store: SightStore
    solids: tuple[int, int]
    loose: list[tuple[int, int, bool]]  # and whether it needs a copy of what is behind it


class WorldPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._stores: dict[tuple[int, bool], tuple[weakref.ref[Any], Any]] = {}
        # By which view of the frame it is, and which of its eyes.
        self._sights: dict[tuple[int, int], SightStore] = defaultdict(lambda: SightStore(tools.device))
        self._wired: set[Program] = set()

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        subject = int(rows["word"][0]) & ID_MASK
        tools, call = self._tools, job.subjects[subject]
        view: View = call.view
        view._catch_up()
        if not view._glimpses:
            return None
        world, device = view.world, tools.device
        indexed = world.art.indexed and not call.smooth
        art = self._store(world.art, indexed, lambda: ArtStore(device, world.art, indexed))
        static = self._store(world._geometry, False, lambda: GeometryStore(device))
        pools = FloorPools(tools, view, call.position, call.liquids)
        views_before = sum(isinstance(each, ViewCall) for each in job.subjects[:subject])
        layers = [
            self._layer(job, view, glimpse, art, pools, self._sights[views_before, number])
            for number, glimpse in enumerate(reversed(view._glimpses))
        ]
        device.other_uploads += static.catch_up(world._geometry)
        target, behind = tools.spare("view", depth=True), tools.spare("scratch")
        defines = ("indexed",) if indexed else ("filtered",) if call.smooth else ()

        def draw_layer(layer: _Layer) -> None:
            ctx: Any = device.ctx
            uniforms = _uniforms(layer.eye, world.sky_bits)
            layer.store.spans.texture.use(_UNITS["spans"])
            layer.store.sprites.texture.use(_UNITS["sprites"])
            device.blend(Blend.OVER)
            ctx.depth_func, target.framebuffer.depth_mask = "1", True
            self._program(uniforms, "surface.frag", *defines).draw_rows(tools.stream, *layer.solids)
            if not layer.loose:
                return
            ctx.depth_func, target.framebuffer.depth_mask = "<", False
            loose, copy = self._program(uniforms, "surface.frag", "holes", *defines), None
            for start, count, reads_behind in layer.loose:
                if reads_behind:
                    copy = copy or self._program(uniforms, "copy.frag", "holes")
                    behind.framebuffer.use()
                    target.textures[0].use(Unit.SCENE)
                    device.blend(Blend.REPLACE)
                    copy.draw_rows(tools.stream, start, 1)
                    target.framebuffer.use()
                    behind.textures[0].use(Unit.SCENE)
                    device.blend(Blend.OVER)
                loose.draw_rows(tools.stream, start, count)
            target.framebuffer.depth_mask = True

        def draw() -> None:
            ctx: Any = device.ctx
            home = tools.bound
            for name, texture in (
                ("surfaces", static.surfaces.texture),
                ("triangles", static.triangles.texture),
                ("art", art.texels.texture),
                ("tables", art.tables),
            ):
                texture.use(_UNITS[name])
            target.framebuffer.use()
            target.framebuffer.clear(depth=0)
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
            for name, value in ("tables", _UNITS["tables"]), ("box", (*call.position, *view._eye.size)):
                resolve.set(name, value)
            resolve.draw()
            pools.draw(target, job.time)

        return draw

    def _layer(
        self, job: Job, view: View, glimpse: Glimpse, art: ArtStore, pools: FloorPools, store: SightStore
    ) -> _Layer:
        world, geometry = view.world, view.world._geometry
        spans, sprites = Spans(geometry, glimpse.walk.slices, glimpse.eye.size[0]), view._sprites_in(glimpse)
        solids, masked = spans.solids, spans.masked
        pieces = Pieces(*map(np.concatenate, zip(solids, masked, strict=True))) if len(masked.surface) else solids
        tiles = world.art.shown(np.concatenate([geometry.tiles[pieces.surface], sprites["picnum"]]), job.time)
        solid_count, wall_count = len(solids.surface), len(masked.surface)

        first, raw = self._tools.stream.claim(len(tiles))
        rows = raw.view(_PIECE)
        rows["size"], rows["art"] = art.find(world.art, tiles)
        fixed, loose = rows[: len(pieces.surface)], rows[len(pieces.surface) :]
        fixed["box"], fixed["place"] = pieces.box, pieces.triangle | pieces.step << _STEP_SHIFT
        fixed["surface"] = pieces.surface | pools.slots(pieces, glimpse.eye) << _LIQUID_SHIFT
        draws = []
        if count := wall_count + len(sprites):
            loose["box"], loose["place"] = glimpse.box, world.art.picanms[tiles[len(fixed) :]]
            loose["surface"] = np.arange(_IS_SPRITE, _IS_SPRITE + len(sprites))
            order = glimpse.far_to_near(sprites, masked)
            raw[solid_count:] = raw[solid_count:].take(order)
            reading = []
            if art.indexed:  # the blend table reads what is behind, so each translucent piece starts a new draw
                flags = geometry.surfaces["flags"][masked.surface].astype(int)
                translucent = np.concatenate([flags & TRANSLUCENT, sprites["cstat"] & _TRANSLUCENT_SPRITE])
                reading = translucent[order].nonzero()[0].tolist()
            stretches = itertools.pairwise(sorted({0, *reading, count}))
            draws = [(first + solid_count + start, stop - start, start in reading) for start, stop in stretches]
        self._tools.device.other_uploads += store.send(spans.table, sprites)
        return _Layer(glimpse.eye, store, (first, solid_count), draws)

    def _program(self, uniforms: dict[str, object], fragment: str, *defines: str) -> Program:
        program = self._tools.programs.get("surface.vert", fragment, *defines)
        for name, value in (uniforms if program in self._wired else uniforms | _UNITS).items():
            program.set(name, value)
        self._wired.add(program)
        return program

    def _store(self, owner: object, variant: bool, make: Callable[[], Store]) -> Store:
        """Kept for as long as its owner lives."""
        for key in [key for key, (alive, _) in self._stores.items() if alive() is None]:
            self._stores.pop(key)[1].release()
        if (id(owner), variant) not in self._stores:
            self._stores[id(owner), variant] = weakref.ref(owner), make()
        store: Store = self._stores[id(owner), variant][1]
        return store


def _uniforms(eye: Eye, sky_bits: int) -> dict[str, object]:
    place = eye.position.real, eye.position.imag, eye.z / Z_PER_UNIT
    return {
        "eye": tuple(each // 1 for each in place),
        "eye_fraction": tuple(each % 1 for each in place),
        "axes": eye.axes,
        "lens": (eye.size[0] / 2, eye.horizon, eye.focal),
        "width": eye.size[0],
        "sky_bits": sky_bits,
        "handedness": -1 if eye.mirrored else 1,
        "bearing": round(cmath.phase(eye.forward) * TURN / math.tau, 4) % TURN,
    }
