"""A user's GLSL file, wrapped in one of our contracts and compiled."""

import copy
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.base.checks import Array
from renderer.base.errors import AssetError, ShaderError
from renderer.base.files import resolved
from renderer.formats.images import read_pixels
from renderer.gpu.device import Device
from renderer.gpu.glsl.contracts import LIQUID, SHADERTOY, Contract
from renderer.gpu.glsl.source import Line, Source
from renderer.gpu.glsl.uniforms import SAMPLER, Declaration, find_declarations
from renderer.gpu.program import Program, pipeline_source
from renderer.gpu.sampler import Sampler

MAX_SAMPLERS = 11  # GL 3.3 promises 16 texture units, and a contract takes up to 5
_SHADERTOY_SETTABLE = "iMouse", "iChannel1", "iChannel2", "iChannel3"
_VARIABLE = re.compile(r"\s*(?!(?:const|uniform|precision|struct|layout)\b)\w[^(=]*(?:=|$)")
_OUTPUT = re.compile(r"(\bmainImage\s*\(\s*)out\b")  # WebGL starts it at zero, and shaders add to it


class Variant(NamedTuple):
    """One way of compiling a user's file: under further macros, or with another vertex shader than its contract's."""

    defines: tuple[str, ...] = ()
    vertex: str | None = None


PLAIN_VARIANT = Variant()


class _LinkedVariant(NamedTuple):
    program: Program
    held: dict[str, Array]  # the values that have been written to it, by name


class UserProgram:
    """One version of a user's file, compiled. Its other variants are compiled when a draw first needs them.

    `files` gains all that it was made from, even if it fails to compile, so that a fix to any of them is noticed.
    """

    def __init__(self, device: Device, contract: Contract, path: Path, files: list[Path]) -> None:
        self.device = device
        source = Source(files=files)
        authored = contract.begin(source, path)
        code = "\n".join(line.code for line in authored)
        if contract is LIQUID and _is_shadertoy(code):
            contract = SHADERTOY
            source = Source(files=files)
            authored = _with_shadertoy_inputs(source, contract.begin(source, path))
            source.body = [line._replace(code=_OUTPUT.sub(r"\1inout", line.code)) for line in source.body]
        elif not _has_function(code, contract.name):
            raise ShaderError(f"{path}: there is no {contract.name}(); define `{contract.signature}`")
        self.contract = contract
        self.discards = re.search(r"\bdiscard\b", code) is not None
        self.has_global_variables = _has_global_variables(code)
        self.functions = {name for name in contract.optional if _has_function(code, name)}
        contract.finish(source, self.functions)

        self.declarations = find_declarations(authored)
        if "around" in self.functions and "reach" not in self.declarations:
            _refuse_constant_reach(authored)
        pictures = _default_pictures(self.declarations.values(), files)
        self._source = source
        self._variants: dict[Variant, _LinkedVariant] = {}
        self.program = self._linked(PLAIN_VARIANT).program
        self._samplers = {name: Sampler(device, pixels, repeat=True, smooth=True) for name, pixels in pictures.items()}
        self.defaults = {name: self._default(name) for name in self.declarations if name not in self._samplers}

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

    def textures(self, samplers: Mapping[str, Sampler]) -> dict[str, moderngl.Texture]:
        """For each sampler that the author declared: the one given, or else its default."""
        textures = {}
        for name, default in self._samplers.items():
            sampler = samplers.get(name, default)
            if sampler.released:
                sampler = default
            textures[name] = sampler.upright if self.contract is SHADERTOY else sampler.texture
        return textures

    def release(self) -> None:
        """Free its programs and its default textures."""
        for linked in self._variants.values():
            linked.program.release()
        for sampler in self._samplers.values():
            sampler.release()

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


class ShaderFile:
    """A file's latest good program, and the one before it."""

    def __init__(self, device: Device, contract: Contract, path: Path) -> None:
        self._contract = contract
        self.path = path.absolute()  # a reload must survive a change of folder
        self.files: list[Path] = []
        self.current = UserProgram(device, contract, path, self.files)
        self.previous: UserProgram | None = None
        self.owners = 0  # copies of a shader share its file

    def reload(self) -> None:
        """Compile the file again. If this raises, the last good program carries on."""
        self.files.clear()
        fresh = UserProgram(self.current.device, self._contract, self.path, self.files)
        if self.previous:
            self.previous.release()
        self.previous = self.current
        self.current = fresh

    def release(self) -> None:
        """Free both versions."""
        for program in filter(None, (self.previous, self.current)):
            program.release()


@dataclass(slots=True)
class ShaderInstance:
    """A shader file with one set of uniform values. Copies of a liquid or a material share the file."""

    file: ShaderFile
    values: dict[object, Array] = field(default_factory=dict)  # those that were set, by key; never changed in place
    samplers: dict[str, Sampler] = field(default_factory=dict)
    outdated: bool = False  # draw with the version before the last reload

    @property
    def compiled(self) -> UserProgram:
        """The version of the file that it is drawn with."""
        if self.outdated and self.file.previous:
            return self.file.previous
        return self.file.current

    def value(self, name: str) -> Array:
        """A uniform's value as GL takes it: the one that was set, or else its default."""
        return self.values.get(self.compiled.declarations[name].key, self.compiled.defaults[name])

    def length(self, name: str) -> float:
        """The value of a uniform that the renderer reads too, such as `reach`. It is 0 if negative or undeclared."""
        if name not in self.compiled.defaults:
            return 0.0
        return float(max(0, *self.value(name).ravel().tolist()))

    @property
    def reach(self) -> float:
        """How far beyond its shape it may draw, as its uniform `reach` says."""
        return self.length("reach")

    @property
    def is_shadertoy(self) -> bool:
        """Whether the file is a Shadertoy's, with a mainImage() in place of a liquid()."""
        return self.compiled.contract is SHADERTOY

    def program(self, variant: Variant) -> Program:
        """Its program, holding its values."""
        return self.compiled.with_values(self.values, variant)

    def textures(self) -> dict[str, moderngl.Texture]:
        """The textures for its samplers, by name."""
        return self.compiled.textures(self.samplers)


def _is_shadertoy(code: str) -> bool:
    """A liquid may well keep a mainImage() of its own to call, so one that takes a `Liquid` anywhere is not."""
    return bool(re.search(r"\bmainImage\b", code)) and not re.search(r"\(\s*(in\s+)?Liquid\b", code)


def _refuse_constant_reach(authored: list[Line]) -> None:
    for line in authored:
        if re.match(r"(const\s+float|#\s*define)\s+reach\b", line.code):
            raise line.error("`reach` must be a uniform, or the renderer cannot know how far around() goes")


def _default_pictures(declarations: Iterable[Declaration], files: list[Path]) -> dict[str, Array]:
    samplers = [each for each in declarations if each.type == SAMPLER]
    for count, sampler in enumerate(samplers, 1):
        if count > MAX_SAMPLERS or sampler.length is not None:
            raise sampler.line.error(f"a shader may have up to {MAX_SAMPLERS} samplers, and no arrays of them")
    return {sampler.name: _default_picture(sampler, files) for sampler in samplers}


def _default_picture(sampler: Declaration, files: list[Path]) -> Array:
    if not sampler.texture:
        return np.zeros((1, 1, 4), np.uint8)
    path = sampler.line.path.parent / sampler.texture.replace("\\", "/")
    files.append(resolved(path))
    try:
        return read_pixels(path)
    except AssetError as error:
        raise sampler.line.error(str(error)) from None


def _with_shadertoy_inputs(source: Source, authored: list[Line]) -> list[Line]:
    """The lines that declare what a user may set. A file's own copies of Shadertoy's inputs give way to ours."""
    inputs = find_declarations(source.body[: -len(authored)])
    repeated = {each.line for name, each in find_declarations(authored).items() if name in inputs}
    source.body = [line for line in source.body if line not in repeated]
    return [*(inputs[name].line for name in _SHADERTOY_SETTABLE), *(line for line in authored if line not in repeated)]


def _has_function(code: str, function: str) -> bool:
    return re.search(rf"\b\w+\s+{function}\s*\([^()]*\)\s*\{{", code) is not None


def _has_global_variables(code: str) -> bool:
    """Whether one call of its functions could leave something behind for the next."""
    code = re.sub(r"^\s*#(?:.*\\\n)*.*", "", code, flags=re.MULTILINE)
    outside_braces = []
    depth = 0
    for piece in re.split(r"([{}])", code):
        depth += (piece == "{") - (piece == "}")
        if depth == 0:
            outside_braces.append(";" if piece == "}" else piece)
    return any(map(_VARIABLE.match, "".join(outside_braces).split(";")))
