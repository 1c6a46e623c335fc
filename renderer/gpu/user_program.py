"""A user's GLSL file, wrapped in one of our contracts and compiled."""

import copy
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from renderer.bundled import SHADERS
from renderer.checks import Array
from renderer.errors import AssetError, ShaderError, suggest
from renderer.files import PathLike, as_path, is_file, resolved
from renderer.formats.images import read_pixels
from renderer.gpu.device import Device
from renderer.gpu.program import PIPELINE, Program, Unit, pipeline_source
from renderer.gpu.sampler import Sampler
from renderer.gpu.shader_source import Line, Source
from renderer.gpu.uniforms import SAMPLER, Declaration, find_declarations

MAX_SAMPLERS = 16 - Unit.FIRST_USER  # GL 3.3 promises 16 units


@dataclass(frozen=True, slots=True)
class Contract:
    """The author's file goes between `<name>_head.glsl` and `<name>_main.glsl`.

    Each optional function that it has is announced to the latter as `rn_has_<function>`.
    """

    name: str
    vertex: str
    signature: str
    optional: tuple[str, ...] = ()

    def around(self, source: Source, path: Path) -> list[Line]:
        """Add our head and the author's file to `source`, and return the author's lines."""
        source.defines += [f"rn_{self.name}_contract", "rn_filtered"]
        head = len(source.add(PIPELINE / f"{self.name}_head.glsl").body)
        return source.add(path).body[head:]


@dataclass(frozen=True, slots=True)
class Family:
    """A kind of shader that users load. Its built-in ones are in the folder of its name."""

    name: str
    contract: Contract

    def built_in(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((SHADERS / f"{self.name}s").glob("*.glsl"))}

    def locate(self, name_or_path: PathLike) -> Path:
        path = as_path(f"the {self.name}", name_or_path)
        if isinstance(name_or_path, str) and name_or_path.isidentifier():
            built_in = self.built_in()
            if name_or_path in built_in:
                return built_in[name_or_path]
            if not is_file(path):
                hint = suggest(name_or_path, built_in)
                raise ShaderError(f"{name_or_path!r} is neither a built-in {self.name} nor a file; {hint}")
        return path


LIQUID = Contract("liquid", "region.vert", "vec4 liquid(Liquid l)", ("coverage", "around"))
MATERIAL = Contract("material", "sprite.vert", "vec4 material(Sprite s)")
SHADERTOY = Contract("shadertoy", "region.vert", "void mainImage(out vec4 fragColor, in vec2 fragCoord)")
LIQUIDS, EFFECTS, MATERIALS = Family("liquid", LIQUID), Family("effect", LIQUID), Family("material", MATERIAL)
_SHADERTOY_SETTABLE = "iMouse", "iChannel1", "iChannel2", "iChannel3"
_OUTPUT = re.compile(r"(\bmainImage\s*\(\s*)out\b")  # WebGL starts it at zero, and shaders add to it


class UserProgram:
    def __init__(self, device: Device, contract: Contract, path: Path, files: list[Path]) -> None:
        """`files` gains all that it was made from, even if it fails to compile."""
        self.device = device
        source = Source(files=files)
        authored = contract.around(source, path)
        code = "\n".join(line.code for line in authored)
        toy = contract is LIQUID and re.search(r"\bmainImage\b", code) and not re.search(r"\(\s*(in\s+)?Liquid\b", code)
        if toy or not _defines(code, contract.name):
            if not toy:
                raise ShaderError(f"{path}: there is no {contract.name}(); define `{contract.signature}`")
            contract, source = SHADERTOY, Source(files=files)
            authored = _with_shadertoy_inputs(source, contract.around(source, path))
            source.body = [line._replace(code=_OUTPUT.sub(r"\1inout", line.code)) for line in source.body]
        self.contract = contract
        self.discards = re.search(r"\bdiscard\b", code) is not None
        self.functions = {name for name in contract.optional if _defines(code, name)}
        source.defines += [f"rn_has_{name}" for name in sorted(self.functions)]
        source.add(PIPELINE / f"{contract.name}_main.glsl")

        self.declarations = find_declarations(authored)
        for line in authored if "around" in self.functions and "reach" not in self.declarations else ():
            if re.match(r"(const\s+float|#\s*define)\s+reach\b", line.code):
                raise line.error("`reach` must be a uniform, or the renderer cannot know how far around() goes")
        samplers = [each for each in self.declarations.values() if each.type == SAMPLER]
        for count, sampler in enumerate(samplers, 1):
            if count > MAX_SAMPLERS or sampler.length is not None:
                raise sampler.line.error(f"a shader may have up to {MAX_SAMPLERS} samplers, and no arrays of them")
        pictures = {sampler.name: _default_picture(sampler, files) for sampler in samplers}
        self._source = source
        self._variants: dict[str, tuple[Program, dict[str, Array]]] = {}  # each with the values that it holds
        self.program = self._variant("")[0]
        self._samplers = {name: Sampler(device, pixels, repeat=True, smooth=True) for name, pixels in pictures.items()}
        self.defaults = {name: self._default(name) for name in self.declarations if name not in self._samplers}

    def apply(self, values: Mapping[object, Array], samplers: Mapping[str, Sampler], variant: str) -> Program:
        """Give a program these values, and its defaults for the rest. `variant` is a macro to define, or empty."""
        program, held = self._variant(variant)
        for name, default in self.defaults.items():
            value = values.get(self.declarations[name].key, default) if values else default
            if value is not held.get(name, default) and (uniform := program.uniforms.get(name)):
                # The compiler shortens an array to the part that is used, and GL wants exactly that.
                size = uniform.array_length * uniform.element_size
                uniform.write(value.tobytes()[:size].ljust(size, b"\0"))
                held[name] = value
        for unit, (name, default_sampler) in enumerate(self._samplers.items(), Unit.FIRST_USER):
            sampler = samplers.get(name, default_sampler)
            sampler = default_sampler if sampler.released else sampler
            (sampler.upright if self.contract is SHADERTOY else sampler.texture).use(unit)
        return program

    def release(self) -> None:
        for program, _ in self._variants.values():
            program.release()
        for sampler in self._samplers.values():
            sampler.release()

    def _variant(self, macro: str) -> tuple[Program, dict[str, Array]]:
        if macro not in self._variants:
            source = copy.copy(self._source)
            source.defines = [*source.defines, *macro.split()]
            program = Program(self.device, pipeline_source(self.contract.vertex, source.defines), source)
            samplers = (name for name, each in self.declarations.items() if each.type == SAMPLER)
            for unit, name in enumerate(samplers, Unit.FIRST_USER):
                program.set(name, unit)
            self._variants[macro] = program, {}
        return self._variants[macro]

    def _default(self, name: str) -> Array:
        declaration, uniform = self.declarations[name], self.program.uniforms.get(name)
        if uniform is None:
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
        """If this raises, the last good program carries on."""
        self.files.clear()
        fresh = UserProgram(self.current.device, self._contract, self.path, self.files)
        if self.previous:
            self.previous.release()
        self.previous, self.current = self.current, fresh

    def release(self) -> None:
        for program in filter(None, (self.previous, self.current)):
            program.release()


@dataclass(slots=True)
class Look:
    """A shader with one set of values. Copies of a liquid or material share the former."""

    file: ShaderFile
    values: dict[object, Array] = field(default_factory=dict)  # those that were set, by key; never changed in place
    samplers: dict[str, Sampler] = field(default_factory=dict)
    outdated: bool = False  # draw with the version before the last reload

    @property
    def compiled(self) -> UserProgram:
        return (self.file.previous if self.outdated else None) or self.file.current

    def value(self, name: str) -> Array:
        return self.values.get(self.compiled.declarations[name].key, self.compiled.defaults[name])

    def length(self, name: str) -> float:
        """A uniform that the renderer reads too, such as `reach`; 0 if there is none."""
        return max(float(self.value(name).max()), 0.0) if name in self.compiled.defaults else 0.0

    @property
    def reach(self) -> float:
        return self.length("reach")

    def use(self, variant: str = "") -> Program:
        return self.compiled.apply(self.values, self.samplers, variant)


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


def _defines(code: str, function: str) -> bool:
    return re.search(rf"\b\w+\s+{function}\s*\([^()]*\)\s*\{{", code) is not None
