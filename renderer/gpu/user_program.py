"""A user's GLSL file, wrapped in one of our contracts and compiled."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import moderngl
import numpy as np

from renderer.bundled import SHADERS
from renderer.checks import Array
from renderer.errors import ShaderError, suggest
from renderer.files import PathLike, as_path
from renderer.gpu.device import Device
from renderer.gpu.program import PIPELINE, Program, Unit, pipeline_source
from renderer.gpu.shader_source import Source
from renderer.gpu.uniforms import SAMPLER, find_declarations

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

    def built_in(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((SHADERS / f"{self.name}s").glob("*.glsl"))}

    def locate(self, name_or_path: PathLike) -> Path:
        path = as_path(f"the {self.name}", name_or_path)
        if isinstance(name_or_path, str) and name_or_path.isidentifier():
            built_in = self.built_in()
            if name_or_path in built_in:
                return built_in[name_or_path]
            if not path.is_file():
                hint = suggest(name_or_path, built_in)
                raise ShaderError(f"{name_or_path!r} is neither a built-in {self.name} nor a file; {hint}")
        return path


LIQUID = Contract("liquid", "region.vert", "vec4 liquid(Liquid l)", ("coverage", "around"))
MATERIAL = Contract("material", "sprite.vert", "vec4 material(Sprite s)")


class UserProgram:
    def __init__(self, device: Device, contract: Contract, path: Path) -> None:
        self.device = device
        self.contract = contract
        self.path = path
        source = Source([f"rn_{contract.name}_contract", "rn_filtered"])
        source.add(PIPELINE / f"{contract.name}_head.glsl")
        head = len(source.body)
        authored = source.add(path).body[head:]
        code = "\n".join(line.code for line in authored)
        if not _defines(code, contract.name):
            raise ShaderError(f"{path}: there is no {contract.name}(); define `{contract.signature}`")
        self.functions = {name for name in contract.optional if _defines(code, name)}
        source.defines += [f"rn_has_{name}" for name in sorted(self.functions)]
        source.add(PIPELINE / f"{contract.name}_main.glsl")

        self.declarations = find_declarations(authored)
        samplers = [each for each in self.declarations.values() if each.type == SAMPLER]
        for count, sampler in enumerate(samplers, 1):
            if count > MAX_SAMPLERS or sampler.length is not None:
                raise sampler.line.error(f"a shader may have up to {MAX_SAMPLERS} samplers, and no arrays of them")
        self.program = Program(device, pipeline_source(contract.vertex, source.defines), source)
        self._units = {sampler.name: unit for unit, sampler in enumerate(samplers, Unit.FIRST_USER)}
        for name, unit in self._units.items():
            self.program.set(name, unit)
        self._blank = device.texture((1, 1), np.zeros(4, np.uint8))
        self.defaults = {name: self._default(name) for name in self.declarations if name not in self._units}
        self._held = dict(self.defaults)

    def apply(self, values: Mapping[str, Array], textures: Mapping[str, moderngl.Texture]) -> None:
        """Give the program these values, and its defaults for the rest."""
        for name, default in self.defaults.items():
            value = values.get(name, default)
            if value is not self._held[name] and (uniform := self.program.uniforms.get(name)):
                # The compiler shortens an array to the part that is used, and GL wants exactly that.
                size = uniform.array_length * uniform.element_size
                uniform.write(value.tobytes()[:size].ljust(size, b"\0"))
                self._held[name] = value
        for name, unit in self._units.items():
            textures.get(name, self._blank).use(unit)

    def _default(self, name: str) -> Array:
        declaration, uniform = self.declarations[name], self.program.uniforms.get(name)
        if uniform is None:
            return declaration.written_default()
        return np.frombuffer(uniform.read(), declaration.dtype)


@dataclass(slots=True)
class Look:
    """A compiled shader with one set of values. Copies of a liquid or material share the former."""

    compiled: UserProgram
    values: dict[str, Array] = field(default_factory=dict)  # only those that were set; never changed in place
    textures: dict[str, moderngl.Texture] = field(default_factory=dict)

    @property
    def reach(self) -> float:
        value = self.values.get("reach", self.compiled.defaults.get("reach"))
        return 0.0 if value is None else max(float(value.max()), 0.0)

    def use(self) -> Program:
        self.compiled.apply(self.values, self.textures)
        return self.compiled.program


def _defines(code: str, function: str) -> bool:
    return re.search(rf"\b\w+\s+{function}\s*\([^()]*\)\s*\{{", code) is not None
