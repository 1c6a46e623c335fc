"""Stages of 3D models.

The vertex shader fetches its face from the shared store and its copy from a list, so all the whole copies of a model
are one instanced draw, and whatever culling leaves of the rest is one more.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.base.area import Area, overlap
from renderer.base.camera3d import Lens
from renderer.drawlist.batches import Batch, Flush, Kind
from renderer.drawlist.key import Rank
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import COPY, TEMPORARY, DrawContext, PaintShaders
from renderer.engine.frame_data import FrameData
from renderer.features.models.planning import InstanceList, ModelDraw, ModelStyle, StagePlan
from renderer.features.models.store import FACE_TEXELS, ModelStore
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.program import Textures
from renderer.gpu.render_state import OVER, Blend, DepthTest, RenderState
from renderer.gpu.target import Scratch, Target

# Build worlds are this kind too, so that at equal depth all 3D views keep the order in which they were made.
VIEW_3D = Kind("view", Rank.VIEWS_3D, alone=Flush("view", "each 3D view is drawn on its own"))

_SHADERS = PaintShaders("models/model.vert", "models/model.frag", normals="models/normals.frag")
_ROW = 1024  # items in a row of each texture, as in model.vert
_MOST_SAMPLES = 4
_SOLID = RenderState(Blend.REPLACE, DepthTest.NOT_FARTHER, point_size=True)
# Only the nearest surface of what is translucent shows, whatever the order of its faces, so its depth is drawn first.
_TRANSLUCENT = _SOLID._replace(blend=Blend.KEEP), _SOLID._replace(blend=Blend.OVER)


class _Primitive(NamedTuple):
    """How a face is drawn in one mode."""

    mode: int
    vertices_per_triangle: int
    vertices_per_quad: int


_PRIMITIVES = {
    "quads": _Primitive(moderngl.TRIANGLES, 3, 6),
    "triangles": _Primitive(moderngl.TRIANGLES, 3, 6),
    "wireframe": _Primitive(moderngl.LINES, 8, 8),
    "points": _Primitive(moderngl.POINTS, 3, 4),
}


class Shading(NamedTuple):
    """A stage's light and fog, as the uniforms of model.frag."""

    to_light: tuple[float, ...]
    light: tuple[float, ...]
    ambient: tuple[float, ...]
    fog: tuple[float, ...]


class ModelPass(Pass["StageCommand"]):
    """Draws stages. It also holds the renderer's `store` of models."""

    def __init__(self, context: DrawContext) -> None:
        super().__init__(context)
        self.store = ModelStore()
        self._multisampled = Scratch(depth=True, samples=min(_MOST_SAMPLES, context.device.ctx.max_samples))
        self._faces: DataTexture | None = None
        self._lists: list[tuple[DataTexture, DataTexture]] = []  # for each stage of a frame, its copies and parts

    def prepare(self, frame: FrameData, batch: Batch, call: "StageCommand") -> Step | None:
        """Cull the stage's copies, upload the lists of what is left, and return what draws them."""
        context = self.context
        plan = StagePlan(self.store, call.instances, call.lens)
        frame.count(**plan.figures)
        if not plan.draws:
            return None
        stages_before = sum(isinstance(each, StageCommand) for each in frame.calls[: len(frame.steps)])
        textures = {"faces": self._upload_faces(), **self._upload_lists(stages_before, plan)}
        uniforms = call.shading._asdict()
        uniforms["to_clip"] = tuple(call.lens.matrix(plan.nearest, plan.farthest).flat)
        uniforms["point_size"] = max(round(call.viewport[3] / 180), 2)
        smooth = call.smooth and self._multisampled.samples > 1
        multisampled = context.scratch(self._multisampled) if smooth else None
        resolved = context.scratch(TEMPORARY) if smooth else None

        def draw_models(to: Target) -> None:
            for each in plan.draws:
                for state in _TRANSLUCENT if each.translucent else [_SOLID]:
                    self._draw(each, state, to, textures, uniforms)

        def draw() -> None:
            output = context.output
            target = multisampled or context.picture.with_depth()
            area = overlap(call.viewport, output.scissor)
            if context.probe:
                with output.confined(area, viewport=call.viewport):
                    draw_models(output)
            elif resolved:
                with target.confined(area, viewport=call.viewport):
                    context.clear(target)
                    draw_models(target)
                with resolved.confined(area):
                    models = context.copy(target, resolved)
                with output.confined(area):
                    context.begin(COPY, OVER, textures={"source": models}).draw()
            else:
                with target.confined(area, viewport=call.viewport):
                    context.clear_depth(target)
                    draw_models(target)

        return draw

    def _draw(
        self, draw: ModelDraw, state: RenderState, to: Target, textures: Textures, uniforms: dict[str, object]
    ) -> None:
        primitive = _PRIMITIVES[draw.mode]
        vertices = primitive.vertices_per_quad if draw.model.has_quads else primitive.vertices_per_triangle
        defines = [f"{draw.mode}_mode", f"VERTICES {vertices}"]
        if draw.parts:
            defines.append("in_parts")
        program = self.context.begin_painting(_SHADERS, state, *defines, to=to, textures=textures)
        program.update(first_face=draw.model.first, first_copy=draw.first_copy, first_part=draw.first_part, **uniforms)
        program.draw(draw.copies or 1, vertices=vertices * (draw.parts or draw.model.count), mode=primitive.mode)

    def _upload_faces(self) -> moderngl.Texture:
        store = self.store
        device = self.context.device
        self._faces = self._faces or DataTexture(device, _ROW * FACE_TEXELS, "u4")
        if self._faces.fit(store.faces):
            store.uploaded = 0
        if store.uploaded < len(store.faces):
            device.other_uploads += self._faces.write(store.faces, store.uploaded // _ROW)
            store.uploaded = len(store.faces)
        return self._faces.texture

    def _upload_lists(self, stage_number: int, plan: StagePlan) -> Textures:
        device = self.context.device
        while len(self._lists) <= stage_number:
            self._lists.append((DataTexture(device, _ROW * 4, "f4"), DataTexture(device, _ROW // 2, "u4")))
        copies, parts = self._lists[stage_number]
        device.other_uploads += copies.replace(np.concatenate(plan.copy_texels))
        device.other_uploads += parts.replace(np.concatenate(plan.parts))
        return {"copies": copies.texture, "parts": parts.texture}


@dataclass(slots=True, kw_only=True)
class StageCommand(Command):
    """One `Frame.stage` call, and the copies that have been put on it."""

    kind = VIEW_3D
    drawn_by = ModelPass
    has_surface = True

    lens: Lens
    viewport: Area
    smooth: bool
    shading: Shading
    instances: dict[ModelStyle, InstanceList] = field(default_factory=lambda: defaultdict(InstanceList))

    @property
    def name(self) -> str:
        """What `pick` calls it."""
        return "models"
