"""Views into Build worlds.

Solid surfaces come from static data in one draw, each clipped to the rows that the portals gave it. They leave in
the depth buffer the depth of the wall that closed each pixel, since in the engine only walls and the edges of portals
hide sprites. Models add their own depth to that. All this goes to a target of its own, and is then put on the scene.
For palette art that target holds indices, unless fog or models need it to hold colours.

Liquid floors run on the scene. Fog and translucent models must come over them, so a view that has both is drawn in two
halves: before the pools only what is opaque, with no fog; and after them all of it, with walls and floors copied from
the scene.
"""

import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, cast

from renderer.drawlist.batches import Batch
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import TEMPORARY, WHOLE_TARGET, DrawContext, PaintShaders
from renderer.engine.frame_data import FrameData
from renderer.features.models.render import VIEW_3D, ModelPass
from renderer.features.worlds.art_store import ArtStore
from renderer.features.worlds.eye_draws import EyeDraws, EyePainter, model_uniforms, surface_uniforms
from renderer.features.worlds.floor_pools import FloorPools
from renderer.features.worlds.model_plan import ModelPlan
from renderer.features.worlds.model_view import WorldView
from renderer.features.worlds.pieces import CopyRun, PieceRun, add_pieces
from renderer.features.worlds.standing_models import StandingModels, corridors
from renderer.features.worlds.stores import EyeStore, GeometryStore
from renderer.gpu.render_state import OVER
from renderer.gpu.shader_file import ShaderInstance
from renderer.gpu.target import Scratch
from renderer.sectors.eye_view import EyeView
from renderer.sectors.spans import Spans

Store = TypeVar("Store", ArtStore, GeometryStore)

_RESOLVE = PaintShaders(WHOLE_TARGET, "worlds/view.frag")
_VIEW_TARGET = Scratch(depth=True)
_WITH_POOLS = Scratch()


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
        standing = None
        if view._standing:
            store = context.shared(ModelPass).store
            standing = StandingModels(store, view._standing, world._geometry, [each.eye for each in view._eye_views])

        views_before = sum(isinstance(each, WorldCommand) for each in frame.calls[: len(frame.steps)])
        eyes = [
            self._prepare_eye(frame, call, eye_view, self._eye_stores[views_before, number], art, pools, standing)
            for number, eye_view in enumerate(reversed(view._eye_views))  # reflections first
        ]
        device.other_uploads += geometry.catch_up(world._geometry)
        if standing:
            frame.count(**standing.figures())
        target = context.scratch(_VIEW_TARGET)
        behind = context.scratch(TEMPORARY)
        has_fog_or_models = bool(call.fog or standing)
        defines = []
        if indexed:
            defines += ["indexed", "as_colors"] if has_fog_or_models else ["indexed"]
        elif call.smooth:
            defines.append("filtered")
        if world.art.skies:
            defines.append("whole_skies")
        fog = ["fogged"] if call.fog else []
        resolving = ["indexed"] if indexed and not has_fog_or_models else []
        indices_of_colors = art.indices_of_colors if indexed and standing else device.blank
        with_pools = context.scratch(_WITH_POOLS) if has_fog_or_models and pools.any_in_view else None

        def draw_view(*more_defines: str) -> None:
            # A later view of this frame may have made the stores grow, so their textures are looked up only now.
            stored = {
                "surfaces": geometry.surfaces.texture,
                "triangles": geometry.triangles.texture,
                "art": art.texels.texture,
                "tables": art.tables,
                "indices_of_colors": indices_of_colors,
                "with_pools": with_pools.texture if with_pools else device.blank,
            }
            context.clear(target, depth=0)
            painter = EyePainter(context, [*defines, *more_defines], stored, target=target, behind=behind)
            for eye in eyes:
                painter.draw(eye)
            resolve = context.begin_painting(
                _RESOLVE, OVER, *resolving, textures={"view": target.texture, "tables": art.tables}
            )
            resolve.set("box", (*call.position, *view._eye.size))
            resolve.draw()

        def draw() -> None:
            if context.probe:
                draw_view(*fog)
            elif with_pools:
                draw_view(*fog, "before_pools")
                pools.draw(target, frame.time)
                context.copy(context.picture, with_pools)
                draw_view(*fog, "after_pools")
            else:
                draw_view(*fog)
                pools.draw(target, frame.time)

        return draw

    def _prepare_eye(
        self,
        frame: FrameData,
        call: "WorldCommand",
        eye_view: EyeView,
        eye_store: EyeStore,
        art: ArtStore,
        pools: FloorPools,
        standing: StandingModels | None,
    ) -> EyeDraws:
        context = self.context
        device = context.device
        world = call.view.world
        width = eye_view.eye.size[0]
        spans = Spans(world._geometry, eye_view.walk.slices, width)
        sprites = call.view._sprites_in(eye_view)
        seen = standing.seen_by(eye_view) if standing else None
        pieces = add_pieces(
            context.stream,
            world,
            eye_view,
            spans,
            sprites,
            art=art,
            pools=pools,
            time=frame.time,
            models=seen,
            blends_by_table=art.indexed and not call.fog,
        )
        device.other_uploads += eye_store.spans.replace(spans.table)
        device.other_uploads += eye_store.sprites.replace(sprites)
        textures = {"spans": eye_store.spans.texture, "sprites": eye_store.sprites.texture}
        uniforms = surface_uniforms(eye_view, world.sky_bits)
        uniforms.update(fog=call.fog, corner=call.position)
        if not (standing and seen):
            rows = [run for run in pieces.with_holes if isinstance(run, PieceRun)]
            return EyeDraws(pieces.solid, [], [*rows], eye_view.box, textures, uniforms)

        plan = ModelPlan(standing, seen)
        solid_models = plan.solid()
        far_to_near = [plan.blended(run.copies) if isinstance(run, CopyRun) else run for run in pieces.with_holes]
        steps = corridors(spans, eye_view.walk.slices, width)
        for name, texels in {**plan.lists(), "corridors": steps}.items():
            device.other_uploads += eye_store.for_models[name].replace(texels)
            textures[name] = eye_store.for_models[name].texture
        faces = context.shared(ModelPass).upload_models(plan.draws)
        uniforms |= model_uniforms(eye_view, steps=len(steps), target_size=context.picture.size)
        return EyeDraws(pieces.solid, solid_models, far_to_near, eye_view.box, {**textures, **faces}, uniforms)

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

    view: WorldView
    position: tuple[int, int]
    smooth: bool
    fog: tuple[float, ...] | None  # with straight alpha
    liquids: dict[int, ShaderInstance]  # by sector

    @property
    def name(self) -> str:
        """What `pick` calls it."""
        return "world"
