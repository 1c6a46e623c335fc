"""Views into Build worlds.

Solid surfaces come from static data in one draw, each clipped to the rows that the portals gave it. They leave in
the depth buffer the depth of the wall that closed each pixel, since in the engine only walls and the edges of portals
hide sprites. All this goes to a target of its own, which for palette art holds indices, and is then put on the scene.
"""

import cmath
import math
import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, cast

from renderer.drawlist.batches import Batch
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import TEMPORARY, WHOLE_TARGET, DrawContext, PaintShaders
from renderer.engine.frame_data import FrameData
from renderer.features.models.render import VIEW_3D
from renderer.features.worlds.floor_pools import FloorPools
from renderer.features.worlds.pieces import PieceRuns, add_pieces
from renderer.features.worlds.stores import ArtStore, EyeStore, GeometryStore
from renderer.gpu.program import Program, Shaders, Textures
from renderer.gpu.render_state import OVER, Blend, DepthTest, RenderState
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Scratch, Target
from renderer.sectors.eye import Eye
from renderer.sectors.plan import TURN, Z_PER_UNIT
from renderer.sectors.spans import Spans
from renderer.sectors.view import View

Store = TypeVar("Store", ArtStore, GeometryStore)

_SURFACES = Shaders("worlds/surface.vert", "worlds/surface.frag")
_COPY_BEHIND = Shaders("worlds/surface.vert", "engine/copy.frag", ("holes",))
_RESOLVE = PaintShaders(WHOLE_TARGET, "worlds/view.frag")
_VIEW_TARGET = Scratch(depth=True)
_SOLID = RenderState(Blend.OVER, DepthTest.ALWAYS, clip_distances=True)
_WITH_HOLES = RenderState(Blend.OVER, DepthTest.NEARER, depth_write=False, clip_distances=True)
_COPYING = _WITH_HOLES._replace(blend=Blend.REPLACE)


class _EyeDraws(NamedTuple):
    """What one eye draws."""

    pieces: PieceRuns
    textures: Textures
    uniforms: dict[str, object]


class _OwnedStore(NamedTuple):
    owner: weakref.ref[object]
    store: ArtStore | GeometryStore


class WorldPass(Pass["WorldCommand"]):
    """Draws views into Build worlds, and keeps each world's geometry and art on the GPU."""

    def __init__(self, context: DrawContext) -> None:
        super().__init__(context)
        # By the id of their owner, and whether they hold palette indices.
        self._stores: dict[tuple[int, bool], _OwnedStore] = {}
        # By which view of the frame it is, and which of its eyes.
        self._eye_stores: dict[tuple[int, int], EyeStore] = defaultdict(lambda: EyeStore(context.device))

    def prepare(self, frame: FrameData, batch: Batch, call: "WorldCommand") -> Step | None:
        """Upload what the view's eyes see, the player's and those in mirrors, and return what draws it."""
        view = call.view
        view._catch_up()
        if not view._eye_views:
            return None
        context = self.context
        device = context.device
        world = view.world
        indexed = world.art.indexed and not call.smooth
        art = self._store(world.art, lambda: ArtStore(device, world.art, indexed), indexed=indexed)
        geometry = self._store(world._geometry, lambda: GeometryStore(device))
        pools = FloorPools(context, view, call.position, call.liquids)

        views_before = sum(isinstance(each, WorldCommand) for each in frame.calls[: len(frame.steps)])
        eyes = []
        for number, eye_view in enumerate(reversed(view._eye_views)):  # reflections first
            spans = Spans(world._geometry, eye_view.walk.slices, eye_view.eye.size[0])
            sprites = view._sprites_in(eye_view)
            pieces = add_pieces(context.stream, world, eye_view, spans, sprites, art=art, pools=pools, time=frame.time)
            eye_store = self._eye_stores[views_before, number]
            device.other_uploads += eye_store.spans.replace(spans.table)
            device.other_uploads += eye_store.sprites.replace(sprites)
            textures = {"spans": eye_store.spans.texture, "sprites": eye_store.sprites.texture}
            eyes.append(_EyeDraws(pieces, textures, _eye_uniforms(eye_view.eye, world.sky_bits)))
        device.other_uploads += geometry.catch_up(world._geometry)
        target = context.scratch(_VIEW_TARGET)
        behind = context.scratch(TEMPORARY)
        defines = []
        if indexed:
            defines.append("indexed")
        elif call.smooth:
            defines.append("filtered")

        def draw() -> None:
            # A later view of this frame may have made the stores grow, so their textures are looked up only now.
            stored = {
                "surfaces": geometry.surfaces.texture,
                "triangles": geometry.triangles.texture,
                "art": art.texels.texture,
                "tables": art.tables,
            }
            context.clear(target, depth=0)
            for eye in eyes:
                self._draw_eye(eye, _SURFACES.defining(*defines), stored, target, behind)
            resolve = context.begin_painting(
                _RESOLVE, OVER, *defines, textures={"view": target.texture, "tables": art.tables}
            )
            resolve.set("box", (*call.position, *view._eye.size))
            resolve.draw()
            if not context.probe:
                pools.draw(target, frame.time)

        return draw

    def _draw_eye(self, eye: _EyeDraws, shaders: Shaders, stored: Textures, target: Target, behind: Target) -> None:
        context = self.context
        textures = {**stored, **eye.textures, "behind": behind.texture, "source": target.texture}
        has_uniforms: set[Program] = set()

        def draw(shaders: Shaders, state: RenderState, to: Target, first_row: int, count: int) -> None:
            program = context.begin(shaders, state, to=to, textures=textures)
            if program not in has_uniforms:
                program.update(**eye.uniforms)
                has_uniforms.add(program)
            program.draw_rows(context.stream, first_row, count)

        draw(shaders, _SOLID, target, eye.pieces.solid.first_row, eye.pieces.solid.rows)
        for run in eye.pieces.with_holes:
            if run.reads_behind:
                draw(_COPY_BEHIND, _COPYING, behind, run.first_row, 1)
            draw(shaders.defining("holes"), _WITH_HOLES, target, run.first_row, run.rows)

    def _store(self, owner: object, make: Callable[[], Store], *, indexed: bool = False) -> Store:
        """The store for a world's art or geometry, made on first use. It is freed once its `owner` has gone."""
        for key, kept in list(self._stores.items()):
            if kept.owner() is None:
                del self._stores[key]
                kept.store.release()
        key = id(owner), indexed
        if key not in self._stores:
            self._stores[key] = _OwnedStore(weakref.ref(owner), make())
        return cast(Store, self._stores[key].store)


@dataclass(slots=True, kw_only=True)
class WorldCommand(Command):
    """One `Frame.world` call."""

    kind = VIEW_3D
    drawn_by = WorldPass

    view: View
    position: tuple[int, int]
    smooth: bool
    liquids: dict[int, ShaderInstance]  # by sector

    @property
    def name(self) -> str:
        """What `pick` calls it."""
        return "world"


def _eye_uniforms(eye: Eye, sky_bits: int) -> dict[str, object]:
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
