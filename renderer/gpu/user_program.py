"""A user's GLSL file, wrapped in one of our contracts and compiled."""

import copy
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.gpu.default_samplers import default_samplers, sampler_names
from renderer.gpu.device import Device
from renderer.gpu.glsl.contracts import SHADERTOY, AuthoredShader
from renderer.gpu.glsl.source import Line
from renderer.gpu.glsl.uniforms import find_declarations
from renderer.gpu.program import PLAIN_VARIANT, Program, Variant, pipeline_source
from renderer.gpu.sampler import TextureSource

_VARIABLE = re.compile(r"\s*(?!(?:const|uniform|precision|struct|layout)\b)\w[^(=]*(?:=|$)")


class _LinkedVariant(NamedTuple):
    program: Program
    held: dict[str, Array]  # the values that have been written to it, by name


class UserProgram:
    """One version of a user's file, compiled. Its other variants are compiled when a draw first needs them.

    `files` gains all that it was made from, even if it fails to compile, so that a fix to any of them is noticed.
    """

    def __init__(self, device: Device, authored: AuthoredShader, files: list[Path]) -> None:
        code = authored.code
        self.device = device
        self.contract = authored.contract
        self.is_shadertoy = self.contract is SHADERTOY
        self.functions = authored.functions
        self.channels = authored.channels
        self.feedback_name = authored.feedback_name
        self.discards = re.search(r"\bdiscard\b", code) is not None
        self.has_global_variables = _has_global_variables(code)
        self.reads_shore = re.search(r"\.\s*shore\b", code) is not None
        self.reads_velocity = re.search(r"\.\s*velocity\b", code) is not None
        self.reads_states = "rn_state_at" in code

        self.declarations = find_declarations(authored.lines)
        if "around" in self.functions and "reach" not in self.declarations:
            _refuse_constant_reach(authored.lines)
        self.sampler_names = sampler_names(self.declarations.values())
        self.optional_states = [name for name in self.sampler_names if _is_asked_about(name, code)]
        self._samplers = default_samplers(device, self.declarations, self.channels, files)
        for sampler in self._samplers.values():
            sampler.refresh(upright=self.is_shadertoy)
        self._source = authored.source
        self._variants: dict[Variant, _LinkedVariant] = {}
        self.program = self._linked(PLAIN_VARIANT).program
        self.defaults = {name: self._default(name) for name in self.declarations if name not in self.sampler_names}

        # A uniform of any of a Shadertoy's passes is set on the whole.
        self.buffers = {name: UserProgram(device, buffer, files) for name, buffer in authored.buffers.items()}
        for buffer in self.buffers.values():
            self.declarations |= {
                name: each for name, each in buffer.declarations.items() if name not in self.declarations
            }
            self.defaults = buffer.defaults | self.defaults
        if self.feedback_name:
            self.buffers[self.feedback_name] = self

    def variant_for(self, vertex: str, defines: tuple[str, ...]) -> Variant:
        """The variant for a draw that would otherwise have the pipeline's own fragment shader, under these macros."""
        # It is always compiled to filter, so that needs no variant.
        own_defines = tuple(each for each in defines if each not in self._source.defines)
        return Variant(own_defines, None if vertex == self.contract.vertex else vertex)

    def with_values(self, values: Mapping[object, Array], variant: Variant) -> Program:
        """A program that holds these values, and its defaults for the rest."""
        program, held = self._linked(variant)
        for name, default in self.defaults.items():
            value = values.get(self.declarations[name].key, default) if values else default
            if value is held.get(name, default):
                continue
            uniform = program.uniforms.get(name)
            if uniform:
                # The compiler shortens an array to the part that is used, and GL wants exactly that.
                size = uniform.array_length * uniform.element_size
                uniform.write(value.tobytes()[:size].ljust(size, b"\0"))
                held[name] = value
        return program

    def has_source(self, sampler: str, given: Mapping[str, TextureSource]) -> bool:
        return sampler in given or sampler in self._samplers

    def textures(self, given: Mapping[str, TextureSource]) -> dict[str, moderngl.Texture]:
        """For each sampler that has one: the texture that was given, or else its default."""
        return {
            name: source.texture_for(upright=self.is_shadertoy) for name, source in {**self._samplers, **given}.items()
        }

    def release(self) -> None:
        """Free its programs and its default textures."""
        for linked in self._variants.values():
            linked.program.release()
        for sampler in self._samplers.values():
            sampler.release()
        for buffer in self.buffers.values():
            if buffer is not self:
                buffer.release()

    def _linked(self, variant: Variant) -> _LinkedVariant:
        if variant not in self._variants:
            fragment = copy.copy(self._source)
            fragment.defines = [*fragment.defines, *variant.defines]
            vertex = pipeline_source(variant.vertex or self.contract.vertex, fragment.defines)
            self._variants[variant] = _LinkedVariant(Program(self.device, vertex, fragment), held={})
        return self._variants[variant]

    def _default(self, name: str) -> Array:
        declaration = self.declarations[name]
        uniform = self.program.uniforms.get(name)
        if uniform is None:  # the compiler dropped it
            return declaration.written_default()
        return np.frombuffer(uniform.read(), declaration.dtype)


def _is_asked_about(sampler: str, code: str) -> bool:
    return re.search(rf"\bhas_state\s*\(\s*{sampler}\b", code) is not None


def _refuse_constant_reach(authored: list[Line]) -> None:
    for line in authored:
        if re.match(r"(const\s+float|#\s*define)\s+reach\b", line.code):
            raise line.error("`reach` must be a uniform, or the renderer cannot know how far around() goes")


def _has_global_variables(code: str) -> bool:
    """Whether one call of its functions could leave something behind for the next."""
    code = re.sub(r"^[^\S\n]*#(?:.*\\\n)*.*", "", code, flags=re.MULTILINE)
    outside_braces = []
    depth = 0
    for piece in re.split(r"([{}])", code):
        depth += (piece == "{") - (piece == "}")
        if depth == 0:
            outside_braces.append(";" if piece == "}" else piece)
    return any(map(_VARIABLE.match, "".join(outside_braces).split(";")))
