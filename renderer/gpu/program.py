"""A linked GL program that draws from the stream: its rows as instanced quads, or indexed triangles."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

import moderngl

from renderer.drawlist.rows import ROW
from renderer.gpu.device import Device
from renderer.gpu.glsl.log import explain_failure
from renderer.gpu.glsl.source import Source
from renderer.gpu.stream import Stream

VIEW_BINDING = 0
SEPARATE_TRIANGLES = "rn_separate_triangles"  # a define. Quads are otherwise strips; see engine/corner.glsl
_QUADS_AT_ONCE = 1 << 15  # where a batch has to go to the driver in pieces
_QUADS_PER_FLUSH = 1 << 13
_INDICES_PER_QUAD = 6
_INDEX_BYTES = 4
# GL's numbers for the types of sampler: float ones, then array, integer and multisample ones.
_SAMPLER_TYPES = {*range(0x8B5D, 0x8B65), *range(0x8DC0, 0x8DC6), *range(0x8DC9, 0x8DD9), *range(0x9108, 0x910E)}

Textures: TypeAlias = Mapping[str, moderngl.Texture | moderngl.TextureArray]  # by the name of the sampler


class Shaders(NamedTuple):
    """The files of a program, from `shaders/pipeline/`, and the macros that choose a variant of it."""

    vertex: str
    fragment: str
    defines: tuple[str, ...] = ()

    def defining(self, *macros: str) -> "Shaders":
        return Shaders(self.vertex, self.fragment, self.defines + macros) if macros else self


class Variant(NamedTuple):
    """One way of compiling a user's file: under further macros, or with another vertex shader than its contract's."""

    defines: tuple[str, ...] = ()
    vertex: str | None = None


PLAIN_VARIANT = Variant()


class Attribute(NamedTuple):
    """An array in the stream that has a value for each vertex."""

    format: str  # in moderngl's spelling, such as "2f" or "1u"
    first_row: int


class _ExtraAttribute(NamedTuple):
    """Floats for each quad, besides its row."""

    buffer: moderngl.Buffer
    components: int
    offset: int  # in bytes, of those that go with `first_row`
    first_row: int


class Program:
    """Raises a `ShaderError` that names the author's own lines, if the sources do not link."""

    def __init__(self, device: Device, vertex: Source, fragment: Source) -> None:
        self._device = device
        try:
            self._program = device.link(vertex.text(), fragment.text())
        except moderngl.Error as error:
            raise explain_failure(str(error), vertex if "\nvertex_shader\n" in str(error) else fragment) from None
        self._vertex_array = device.own(device.ctx.vertex_array(self._program, []))
        self._quad = (moderngl.TRIANGLES, 6) if SEPARATE_TRIANGLES in vertex.defines else (moderngl.TRIANGLE_STRIP, 4)
        self._indexed_array: moderngl.VertexArray | None = None
        self._extra: _ExtraAttribute | None = None
        self.uniforms: dict[str, Any] = {}
        self._values: dict[str, object] = {}
        for name in self._program:
            member = self._program[name]
            if isinstance(member, moderngl.Uniform):
                self.uniforms[name] = member
            elif isinstance(member, moderngl.UniformBlock):
                member.binding = VIEW_BINDING
        # Each sampler reads the texture unit of its place in this list.
        self._samplers = [
            name for name, each in self.uniforms.items() if each.gl_type in _SAMPLER_TYPES and each.array_length == 1
        ]
        for unit, name in enumerate(self._samplers):
            self.uniforms[name].write(struct.pack("i", unit))

    def use_textures(self, textures: Textures) -> None:
        """A sampler that is left out reads as clear, so that no draw sees what an earlier one left bound."""
        for unit, name in enumerate(self._samplers):
            (textures.get(name) or self._device.blank).use(unit)

    def set(self, name: str, value: object) -> None:
        """Set a uniform to a number or a tuple, unless the compiler dropped it or it has that value already."""
        if name in self.uniforms and self._values.get(name) != value:
            self.uniforms[name].value = value
            self._values[name] = value

    def update(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            self.set(name, value)

    def use_pairs(self, pairs: moderngl.Buffer, first_row: int) -> None:
        """Give each quad one more attribute, a pair of floats. The buffer's first pair goes with `first_row`."""
        self._extra = _ExtraAttribute(pairs, components=2, offset=0, first_row=first_row)

    def use_vectors(self, stream: Stream, vectors_row: int, first_row: int) -> None:
        """Likewise four floats, from the array that starts at `vectors_row` of the stream."""
        self._extra = _ExtraAttribute(
            stream.buffer, components=4, offset=vectors_row * ROW.itemsize, first_row=first_row
        )

    def draw_rows(self, stream: Stream, first: int, count: int) -> None:
        """One quad per row."""
        if count <= _QUADS_PER_FLUSH:
            self._point_at(stream, first)
            self._render(self._vertex_array, *self._quad, instances=count, wait=False)
        else:
            self._draw_in_pieces(count, lambda start: self._point_at(stream, first + start))

    def draw_numbered(self, stream: Stream, numbers_row: int, first: int, count: int) -> None:
        """One quad for each of some uint32 numbers, which are part of the array that starts at `numbers_row`."""

        def point_at(start: int) -> None:
            offset = numbers_row * ROW.itemsize + (first + start) * _INDEX_BYTES
            self._vertex_array.bind(0, "i", stream.buffer, "1u", offset=offset, stride=_INDEX_BYTES, divisor=1)

        self._draw_in_pieces(count, point_at)

    def _draw_in_pieces(self, count: int, point_at: Callable[[int], None]) -> None:
        """They count as one draw, as on a GPU. So does the time between them, when the driver has the cores."""
        device = self._device
        draws = device.draws
        seconds = device.draw_seconds - perf_counter()
        is_too_many = count > device.most_quads
        at_once = _QUADS_PER_FLUSH if device.flush else _QUADS_AT_ONCE if is_too_many else count
        for start in range(0, count, at_once):
            point_at(start)
            wait = is_too_many and (start + at_once) % _QUADS_AT_ONCE == 0
            self._render(self._vertex_array, *self._quad, instances=min(at_once, count - start), wait=wait)
            if device.flush:
                device.flush()
        device.draws = draws + 1
        device.draw_seconds = seconds + perf_counter()

    def draw_row_pairs(self, stream: Stream, first: int, count: int) -> None:
        """One quad for every two rows, which it reads as four vec4."""
        for part in range(4):
            offset = first * ROW.itemsize + part * 16
            self._vertex_array.bind(part, "f", stream.buffer, "4f", offset=offset, stride=2 * ROW.itemsize, divisor=1)
        self.draw(count)

    def draw_triangles(
        self, stream: Stream, attributes: Sequence[Attribute], index_row: int, first_index: int, index_count: int
    ) -> None:
        """`attributes` go by location. The uint32 indices are part of the array that starts at `index_row`."""
        device = self._device
        if self._indexed_array is None:
            self._indexed_array = device.own(device.ctx.vertex_array(self._program, [], index_buffer=stream.buffer))
        for location, attribute in enumerate(attributes):
            number_type = "f" if attribute.format.endswith("f") else "i"
            offset = attribute.first_row * ROW.itemsize
            self._indexed_array.bind(location, number_type, stream.buffer, attribute.format, offset=offset)
        first = index_row * ROW.itemsize // _INDEX_BYTES + first_index
        in_pieces = index_count > device.most_quads * _INDICES_PER_QUAD
        at_once = _QUADS_AT_ONCE * _INDICES_PER_QUAD if in_pieces else index_count
        for start in range(0, index_count, at_once):
            count = min(at_once, index_count - start)
            self._render(self._indexed_array, moderngl.TRIANGLES, count, first=first + start, wait=in_pieces)

    def draw_quad(self) -> None:
        """One that needs no row."""
        self._render(self._vertex_array, *self._quad, wait=False)

    def draw(self, instances: int = 1, *, vertices: int = 4, mode: int = moderngl.TRIANGLE_STRIP) -> None:
        self._render(self._vertex_array, mode, vertices, instances=instances, wait=False)

    def _render(
        self, array: moderngl.VertexArray, mode: int, vertices: int, *, first: int = 0, instances: int = 1, wait: bool
    ) -> None:
        began = perf_counter()
        array.render(mode, vertices=vertices, first=first, instances=instances)
        if wait:
            self._device.ctx.finish()
        self._device.draw_seconds += perf_counter() - began
        self._device.draws += 1

    def _point_at(self, stream: Stream, first: int) -> None:
        # GL 3.3 has no base instance, so the attributes are moved instead.
        stride = ROW.itemsize
        offset = first * stride
        bind = self._vertex_array.bind
        bind(0, "f", stream.buffer, "4f", offset=offset, stride=stride, divisor=1)
        bind(1, "i", stream.buffer, "4u", offset=offset + stride // 2, stride=stride, divisor=1)
        if extra := self._extra:
            stride = extra.components * 4
            offset = extra.offset + (first - extra.first_row) * stride
            bind(2, "f", extra.buffer, f"{extra.components}f", offset=offset, stride=stride, divisor=1)

    def release(self) -> None:
        if self._indexed_array is not None:
            self._device.release(self._indexed_array)
        self._device.release(self._vertex_array, self._program)


def pipeline_source(name: str, defines: Iterable[str] = ()) -> Source:
    return Source(defines).add_pipeline_file(name)


class Programs:
    """The pipeline's own programs, each compiled when it is first needed."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._compiled: dict[Shaders, Program] = {}

    def get(self, shaders: Shaders) -> Program:
        if shaders not in self._compiled:
            vertex = pipeline_source(shaders.vertex, shaders.defines)
            fragment = pipeline_source(shaders.fragment, shaders.defines)
            self._compiled[shaders] = Program(self._device, vertex, fragment)
        return self._compiled[shaders]
