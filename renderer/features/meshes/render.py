"""Meshes: each batch's points and triangles go into the stream end to end, and are one indexed draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from renderer.base.checks import Array
from renderer.drawlist.batches import Batch, Kind
from renderer.drawlist.key import Rank
from renderer.drawlist.rows import FIRST_FREE_FLAG
from renderer.engine.call import Command, Pass, Step
from renderer.engine.draw_context import PaintShaders, blending_of, sampling_of
from renderer.engine.frame_data import FrameData
from renderer.gpu.program import Attribute

REPEAT_X = FIRST_FREE_FLAG
REPEAT_Y = FIRST_FREE_FLAG << 1

_SHADERS = PaintShaders("meshes/mesh.vert", "meshes/mesh.frag", normals="meshes/normals.frag")


class _Placement(NamedTuple):
    """Where a mesh lies in the stream. Its batch shares the attributes, and the array of indices."""

    attributes: list[Attribute]
    index_row: int
    first_index: int


class MeshPass(Pass["MeshCommand"]):
    def prepare(self, frame: FrameData, batch: Batch, call: "MeshCommand") -> Step:
        context = self.context
        meshes: list[MeshCommand] = frame.commands_of(batch)
        words = frame.rows_of(batch)["word"]
        placement = call.placement or self._add_to_stream(meshes, words)  # picking finds them already there
        index_count = sum(len(mesh.indices) for mesh in meshes)
        material = frame.shaders.get(batch.material)
        texture = context.atlas.texture_of(words.item(0))
        defines = ("rn_varying_tint", *sampling_of(batch.flags))
        if batch.flags & (REPEAT_X | REPEAT_Y):
            defines += ("rn_repeats",)

        def draw() -> None:
            program = context.begin_painting(
                _SHADERS,
                blending_of(batch.flags),
                *defines,
                material=material,
                textures=context.atlas.samplers(texture),
            )
            program.draw_triangles(
                context.stream, placement.attributes, placement.index_row, placement.first_index, index_count
            )

        return draw

    def _add_to_stream(self, meshes: Sequence["MeshCommand"], words: Array) -> _Placement:
        """Returns the placement of the first."""
        stream = self.context.stream
        point_counts = np.array([len(mesh.points) for mesh in meshes])
        index_counts = np.array([len(mesh.indices) for mesh in meshes])
        attributes = [
            Attribute("2f", stream.append(*(mesh.points for mesh in meshes))),
            Attribute("2f", stream.append(*(mesh.uv for mesh in meshes))),
            Attribute("1u", stream.append(*(mesh.tints for mesh in meshes))),
            Attribute("1u", stream.append(words.repeat(point_counts))),
        ]
        indices = meshes[0].indices
        if len(meshes) > 1:
            first_points = (point_counts.cumsum() - point_counts).astype(np.uint32)
            indices = np.concatenate([mesh.indices for mesh in meshes]) + first_points.repeat(index_counts)
        index_row = stream.append(indices)

        first_indices = index_counts.cumsum() - index_counts
        for mesh, first_index in zip(meshes, first_indices.tolist(), strict=True):
            mesh.placement = _Placement(attributes, index_row, first_index)
        return _Placement(attributes, index_row, 0)


@dataclass(slots=True, kw_only=True)
class MeshCommand(Command):
    """The arrays are its own, so the caller may change theirs. Its image and blend are in its row's word."""

    kind = Kind("mesh", Rank.IMAGES, by_texture=True)
    drawn_by = MeshPass
    has_surface = True

    points: Array  # complex64, from the frame's origin
    uv: Array  # complex64
    tints: Array  # uint32
    indices: Array  # uint32, three for each triangle
    image_name: str
    placement: _Placement | None = None

    @property
    def name(self) -> str:
        return self.image_name
