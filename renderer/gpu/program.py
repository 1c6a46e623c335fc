"""A linked GL program that draws rows of the stream as instanced quads."""

from collections.abc import Iterable
from enum import IntEnum
from time import perf_counter
from typing import Any

import moderngl

from renderer.bundled import SHADERS
from renderer.drawlist.rows import ROW
from renderer.gpu.device import Device
from renderer.gpu.shader_log import explain_failure
from renderer.gpu.shader_source import Source
from renderer.gpu.stream import Stream

PIPELINE = SHADERS / "pipeline"
VIEW_BINDING = 0
_PIECE = 1 << 15


class Unit(IntEnum):
    """Texture units. A sampler called `rn_atlas` reads unit ATLAS, and so on."""

    ATLAS = 0
    IMAGES = 1
    SCENE = 2
    FIELD = 3
    FIELD_TINT = 4
    FIRST_USER = 5
    # Passes over regions of the screen read no images, and so can borrow their units.
    BLURRED = ATLAS
    GLOW = IMAGES


class Program:
    def __init__(self, device: Device, vertex: Source, fragment: Source) -> None:
        self._device = device
        try:
            self._program = device.link(vertex.text(), fragment.text())
        except moderngl.Error as error:
            raise explain_failure(str(error), vertex if "\nvertex_shader\n" in str(error) else fragment) from None
        self._quads = device.own(device.ctx.vertex_array(self._program, []))
        self._mesh: tuple[moderngl.Buffer, int] | None = None
        members = {name: self._program[name] for name in self._program}
        self.uniforms: dict[str, Any] = {n: m for n, m in members.items() if isinstance(m, moderngl.Uniform)}
        for member in members.values():
            if isinstance(member, moderngl.UniformBlock):
                member.binding = VIEW_BINDING
        for name, unit in Unit.__members__.items():
            self.set(f"rn_{name.lower()}", unit)

    def set(self, name: str, value: object) -> None:
        """Set a uniform, unless the compiler dropped it."""
        if name in self.uniforms:
            self.uniforms[name].value = value

    def update(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            self.set(name, value)

    def use_mesh(self, mesh: moderngl.Buffer, first_row: int) -> None:
        """Give each quad one more attribute, a pair of floats. The mesh's first pair goes with `first_row`."""
        self._mesh = mesh, first_row

    def draw_rows(self, stream: Stream, first: int, count: int) -> None:
        """One quad per row."""
        if count <= self._device.most_quads:
            self._point_at(stream, first)
            self.draw(count)
            return
        for start in range(0, count, _PIECE):
            self._point_at(stream, first + start)
            self.draw(min(_PIECE, count - start), wait=True)

    def draw_row_pairs(self, stream: Stream, first: int, count: int) -> None:
        """One quad for every two rows, which it reads as four vec4."""
        for part in range(4):
            offset = first * ROW.itemsize + part * 16
            self._quads.bind(part, "f", stream.buffer, "4f", offset=offset, stride=2 * ROW.itemsize, divisor=1)
        self.draw(count)

    def draw(
        self, instances: int = 1, *, vertices: int = 4, mode: int = moderngl.TRIANGLE_STRIP, wait: bool = False
    ) -> None:
        began = perf_counter()
        self._quads.render(mode, vertices=vertices, instances=instances)
        if wait:
            self._device.ctx.finish()
        self._device.draw_seconds += perf_counter() - began
        self._device.draws += 1

    def _point_at(self, stream: Stream, first: int) -> None:
        # GL 3.3 has no base instance, so the attributes are moved instead.
        offset, stride = first * ROW.itemsize, ROW.itemsize
        self._quads.bind(0, "f", stream.buffer, "4f", offset=offset, stride=stride, divisor=1)
        self._quads.bind(1, "i", stream.buffer, "4u", offset=offset + stride // 2, stride=stride, divisor=1)
        if self._mesh is not None:
            self._quads.bind(2, "f", self._mesh[0], "2f", offset=(first - self._mesh[1]) * 8, stride=8, divisor=1)

    def release(self) -> None:
        self._device.release(self._quads, self._program)


def pipeline_source(name: str, defines: Iterable[str] = ()) -> Source:
    return Source(defines).add(PIPELINE / name)


class Programs:
    """The pipeline's own programs, each compiled when it is first needed."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._compiled: dict[tuple[str, ...], Program] = {}

    def get(self, vertex: str, fragment: str, *defines: str) -> Program:
        key = vertex, fragment, *defines
        if key not in self._compiled:
            self._compiled[key] = Program(
                self._device, pipeline_source(vertex, defines), pipeline_source(fragment, defines)
            )
        return self._compiled[key]
