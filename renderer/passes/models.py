"""Stages of 3D models.

The vertex shader fetches its face from the shared store and its copy from a list, so all the whole copies of a model
are one instanced draw, and whatever culling leaves of the rest is one more.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import moderngl
import numpy as np

from renderer.camera3d import Lens
from renderer.checks import Array
from renderer.gpu.data_texture import DataTexture
from renderer.gpu.device import GL_DEPTH_TEST, GL_PROGRAM_POINT_SIZE, Blend
from renderer.gpu.program import Unit
from renderer.models.copies import PLACEMENT, Copies
from renderer.models.culling import cull
from renderer.models.store import FACE_TEXELS, Properties
from renderer.passes.clipping import overlap
from renderer.passes.job import Area, Job, Step, Tools

_FACES, _COPIES, _PARTS = range(Unit.FIRST_USER, Unit.FIRST_USER + 3)
_ROW = 1024  # items in a row of each texture, as in model.vert
_SAMPLES = 4
_OPAQUE = 0xFF000000
# GL's primitive, and the vertices for a triangle and for a quad.
_PRIMITIVES = {
    "quads": (moderngl.TRIANGLES, 3, 6),
    "triangles": (moderngl.TRIANGLES, 3, 6),
    "wireframe": (moderngl.LINES, 8, 8),
    "points": (moderngl.POINTS, 3, 4),
}


@dataclass(slots=True)
class Cast:
    """The copies of one model that are drawn in one way."""

    singles: list[tuple[Any, ...]] = field(default_factory=list)
    bulks: list[Array] = field(default_factory=list)

    def placements(self) -> Array:
        return (
            np.concatenate([np.array(self.singles, PLACEMENT), *self.bulks])
            if self.singles or len(self.bulks) > 1
            else self.bulks[0]
        )


@dataclass(slots=True)
class StageCall:
    lens: Lens
    viewport: Area
    smooth: bool
    uniforms: dict[str, Any]  # its light and fog
    casts: dict[tuple[int, str, str], Cast] = field(default_factory=dict)  # by model number, mode and culling
    name: str = "models"


class _Draw(NamedTuple):
    mode: str
    model: Properties
    first_copy: int
    copies: int  # whole ones
    first_part: int
    parts: int  # or else single faces
    translucent: bool
    distance: float


class ModelPass:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._faces: DataTexture | None = None
        self._lists: list[tuple[DataTexture, DataTexture]] = []  # for each stage of a frame, its copies and parts
        self._job: Job | None = None
        self._stages = 0

    def prepare(self, job: Job, call: StageCall) -> Step | None:
        draws, copies, parts, (nearest, farthest) = self._plan(job, call)
        if not draws:
            return None
        tools, device = self._tools, self._tools.device
        textures = self._stored_faces(), *self._listed(job, copies, parts)
        uniforms = call.uniforms | {"faces": _FACES, "copies": _COPIES, "parts": _PARTS}
        uniforms["to_clip"] = tuple(call.lens.matrix(nearest, farthest).flat)
        uniforms["point_size"] = max(round(call.viewport[3] / 180), 2)
        samples = min(_SAMPLES, device.ctx.max_samples) if call.smooth else 0
        sampled = tools.target.spare("multisampled", depth=True, samples=samples) if samples > 1 else None
        resolved = tools.spare("scratch") if sampled else None
        direct: Any = None if sampled else tools.target.with_depth()

        def draw_models() -> None:
            for unit, texture in enumerate(textures, _FACES):
                texture.texture.use(unit)
            device.ctx.depth_func = "<="
            with device.enabled(GL_DEPTH_TEST, GL_PROGRAM_POINT_SIZE):
                for each in draws:
                    # Only the nearest surface of what is translucent shows, whatever the order of its faces.
                    for blend in (Blend.KEEP, Blend.OVER) if each.translucent else (Blend.REPLACE,):
                        self._draw(each, blend, uniforms)

        def draw() -> None:
            home = tools.bound
            if tools.probe:
                with _confined(home, call.viewport, home.scissor):
                    draw_models()
            elif sampled and resolved:
                with _confined(sampled.framebuffer, call.viewport, home.scissor):
                    device.clear(sampled.framebuffer)
                    draw_models()
                with _confined(resolved.framebuffer, call.viewport, home.scissor):
                    sampled.copy_to(resolved)
                resolved.textures[0].use(Unit.SCENE)
                with _confined(home, call.viewport, home.scissor):
                    tools.begin(Blend.OVER, "present.vert", "copy.frag").draw()
            else:
                with _confined(direct, call.viewport, home.scissor):
                    direct.color_mask = (False,) * 4
                    device.clear(direct)
                    direct.color_mask = (True,) * 4
                    direct.use()  # only this gives the mask to GL
                    draw_models()
                home.use()

        return draw

    def _draw(self, draw: _Draw, blend: Blend, uniforms: dict[str, Any]) -> None:
        primitive, *counts = _PRIMITIVES[draw.mode]
        vertices = counts[draw.model.has_quads]
        defines = f"{draw.mode}_mode", f"VERTICES {vertices}", *(("in_parts",) if draw.parts else ())
        program = self._tools.begin(blend, "model.vert", "model.frag", *defines, normals="level.frag")
        program.update(first_face=draw.model.first, first_copy=draw.first_copy, first_part=draw.first_part, **uniforms)
        program.draw(draw.copies or 1, vertices=vertices * (draw.parts or draw.model.count), mode=primitive)

    def _plan(self, job: Job, call: StageCall) -> tuple[list[_Draw], list[Array], list[Array], tuple[float, float]]:
        """The draws in order, the lists that they count into, and the nearest and farthest depths."""
        store, draws, copy_lists, part_lists = self._tools.models, [], [], []
        nearest, farthest, listed_copies, listed_parts = np.inf, 0.0, 0, 0
        for (number, mode, culling), cast in call.casts.items():
            model = store.table[number]
            for copies, translucent in _by_opacity(Copies.of(cast.placements(), call.lens.position)):
                whole, parts, too_far, depths = cull(store, model, culling, copies, call.lens)
                is_cut = np.zeros(len(copies.tints), bool)
                is_cut[parts[:, 1]] = True
                cut, faces = np.flatnonzero(is_cut), len(whole) * model.count + len(parts)
                job.counts.update(
                    faces_drawn=faces,
                    faces_too_far=too_far,
                    faces_out_of_view=len(is_cut) * model.count - faces - too_far,
                    copies_culled=len(is_cut) - len(whole) - len(cut),
                )
                if not faces:
                    continue
                nearest, farthest = min(nearest, depths[0]), max(farthest, depths[1])
                draw = _Draw(mode, model, listed_copies, len(whole), listed_parts, 0, translucent, depths[1])
                if len(whole):
                    draws.append(draw)
                if len(parts):
                    parts[:, 1] = (is_cut.cumsum() - 1 + len(whole))[parts[:, 1]]
                    draws.append(draw._replace(copies=0, parts=len(parts)))
                copy_lists.append(_texels(copies.only(np.concatenate([whole, cut]))))
                part_lists.append(parts)
                listed_copies, listed_parts = listed_copies + len(whole) + len(cut), listed_parts + len(parts)
        draws.sort(key=lambda draw: (draw.translucent, -draw.distance * draw.translucent))
        return draws, copy_lists, part_lists, (nearest, farthest)

    def _stored_faces(self) -> DataTexture:
        store, device = self._tools.models, self._tools.device
        self._faces = self._faces or DataTexture(device, _ROW * FACE_TEXELS, "u4")
        if self._faces.fit(store.faces):
            store.uploaded = 0
        if store.uploaded < len(store.faces):
            device.other_uploads += self._faces.write(store.faces, store.uploaded // _ROW)
            store.uploaded = len(store.faces)
        return self._faces

    def _listed(self, job: Job, copies: list[Array], parts: list[Array]) -> tuple[DataTexture, DataTexture]:
        device = self._tools.device
        self._job, self._stages = job, self._stages + 1 if job is self._job else 1
        if self._stages > len(self._lists):
            self._lists.append((DataTexture(device, _ROW * 4, "f4"), DataTexture(device, _ROW // 2, "u4")))
        textures = self._lists[self._stages - 1]
        for texture, array in zip(textures, map(np.concatenate, (copies, parts)), strict=True):
            texture.fit(array)
            device.other_uploads += texture.write(array)
        return textures


@contextmanager
def _confined(framebuffer: Any, viewport: Area, scissor: Area) -> Iterator[None]:
    """Bind it with that viewport, outside which not even a clear or a copy changes anything."""
    before = framebuffer.viewport, framebuffer.scissor
    framebuffer.use()
    framebuffer.viewport, framebuffer.scissor = viewport, overlap(viewport, scissor)
    try:
        yield
    finally:
        framebuffer.viewport, framebuffer.scissor = before


def _by_opacity(copies: Copies) -> Iterator[tuple[Copies, bool]]:
    opaque = copies.tints >= _OPAQUE
    if opaque.any():
        yield copies if opaque.all() else copies.only(opaque), False
    if not opaque.all():
        yield copies.only(~opaque), True


def _texels(copies: Copies) -> Array:
    """Four for each: the rows of its matrix and its offset, each followed by one channel of its tint."""
    texels = np.empty((len(copies.tints), 4, 4), np.float32)
    with np.errstate(over="ignore"):
        texels[:, :3, :3], texels[:, 3, :3] = copies.matrices, copies.offsets
    texels[..., 3] = np.ascontiguousarray(copies.tints).view(np.uint8).reshape(-1, 4) / np.float32(255)
    return texels
