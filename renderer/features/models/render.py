"""Stages of 3D models.

The vertex shader fetches its face from the shared store and its copy from a list, so all the whole copies of a model
are one instanced draw for each of its sections, and whatever culling leaves of the rest is one more.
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
from renderer.features.models.planning import InstanceList, ModelDraw, ModelStyle, Paint, StagePlan
from renderer.features.models.store import FACE_TEXELS, ModelStore, StoredModel
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.program import Program, Textures
from renderer.gpu.render_state import OVER, Blend, DepthTest, RenderState
from renderer.gpu.target import Scratch, Target

# Build worlds are this kind too, so that at equal depth all 3D views keep the order in which they were made.
VIEW_3D = Kind("view", Rank.VIEWS_3D, alone=Flush("view", "each 3D view is drawn on its own"))

_SHADERS = PaintShaders("models/model.vert", "models/model.frag", normals="models/normals.frag")
_ROW = 1024  # items in a row of each texture, as in model_corner.glsl
_UV_TEXELS = 2  # for each face
_MOST_SAMPLES = 4
_SOLID = RenderState(Blend.REPLACE, DepthTest.NOT_FARTHER, point_size=True)
_STATES = {
    Paint.SOLID: _SOLID,
    Paint.DEPTH_OF_TINTED: _SOLID._replace(blend=Blend.KEEP),
    Paint.TINTED: _SOLID._replace(blend=Blend.OVER),
    Paint.TRANSLUCENT: _SOLID._replace(blend=Blend.OVER, depth_write=False),
}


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
        self._uvs: dict[StoredModel, DataTexture] = {}
        self._lists: list[tuple[DataTexture, DataTexture]] = []  # for each stage of a frame, its copies and parts

    def prepare(self, frame: FrameData, batch: Batch, call: "StageCommand") -> Step | None:
        """Cull the stage's copies, upload the lists of what is left, and return what draws them."""
        context = self.context
        plan = StagePlan(self.store, call.instances, call.lens)
        frame.count(**plan.figures)
        if not plan.draws:
            return None
        stages_before = sum(isinstance(each, StageCommand) for each in frame.calls[: len(frame.steps)])
        textures = {**self.upload_models(plan.draws), **self._upload_lists(stages_before, plan)}
        uniforms = call.shading._asdict()
        uniforms["to_clip"] = tuple(call.lens.matrix(plan.nearest, plan.farthest).flat)
        uniforms["point_size"] = max(round(call.viewport[3] / 180), 2)
        smooth = call.smooth and self._multisampled.samples > 1
        multisampled = context.scratch(self._multisampled) if smooth else None
        resolved = context.scratch(TEMPORARY) if smooth else None

        def draw_models(to: Target) -> None:
            for each in plan.draws:
                program = self.begin_draw(each, _SHADERS, textures, to=to, multisampled=to is multisampled)
                program.update(**uniforms)
                finish_draw(each, program)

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

    def remove(self, number: int) -> None:
        """Forget a model, and free what was uploaded for it alone."""
        if uvs := self._uvs.pop(self.store.table[number], None):
            uvs.release()
        self.store.remove(number)

    def upload_models(self, draws: list[ModelDraw]) -> Textures:
        """While preparing, upload what is new of the store and of these draws' models. Gives the sampler `faces`."""
        device = self.context.device
        for draw in draws:
            model = draw.model
            if model.uvs is not None and model not in self._uvs:
                self._uvs[model] = DataTexture(device, _ROW * _UV_TEXELS, "f4")
                device.other_uploads += self._uvs[model].replace(model.uvs)
        return {"faces": self._upload_faces()}

    def begin_draw(
        self, draw: ModelDraw, shaders: PaintShaders, textures: Textures, *more: str, to: Target, multisampled: bool
    ) -> Program:
        """Begin a draw with shaders that include model_corner.glsl and model_color.glsl, and set those files' uniforms.

        `textures` has `faces`, `copies` and `parts`, and `more` are further defines. Set any further uniforms, and
        then call `finish_draw`.
        """
        section = draw.section
        defines = [f"{draw.mode}_mode", f"VERTICES {_vertices_per_face(draw)}", *more]
        if draw.parts:
            defines.append("in_parts")
        if draw.has_alpha:
            defines.append("translucent_texels" if draw.paint is Paint.TRANSLUCENT else "solid_texels")
        if section.texture:
            defines += ["textured", "multisampled"] if multisampled else ["textured"]
            picture = section.texture.texture
            if picture.repeat_x != section.repeats:
                picture.repeat_x = picture.repeat_y = section.repeats
            textures = {**textures, "picture": picture, "uvs": self._uvs[draw.model].texture}
        program = self.context.begin_painting(shaders, _STATES[draw.paint], *defines, to=to, textures=textures)
        program.update(
            first_face=draw.model.first,
            first_in_model=section.first,
            first_copy=draw.first_copy,
            first_part=draw.first_part,
            opacity=section.opacity,
        )
        return program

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


def finish_draw(draw: ModelDraw, program: Program) -> None:
    """Make the draw that `ModelPass.begin_draw` began."""
    faces = draw.parts or draw.section.face_count
    program.draw(draw.copies or 1, vertices=_vertices_per_face(draw) * faces, mode=_PRIMITIVES[draw.mode].mode)


def _vertices_per_face(draw: ModelDraw) -> int:
    primitive = _PRIMITIVES[draw.mode]
    return primitive.vertices_per_quad if draw.model.has_quads else primitive.vertices_per_triangle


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
