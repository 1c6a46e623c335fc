"""The contracts under which users write shaders, and the built-in shaders of each sort."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from renderer.base.bundled import SHADERS
from renderer.base.errors import ShaderError, suggest
from renderer.base.files import PathLike, as_path, is_file
from renderer.gpu.glsl.source import Line, Source


@dataclass(frozen=True, slots=True)
class Contract:
    """What a user's shader must define, and what it is given.

    The author's file goes between `<name>_head.glsl` and `<name>_main.glsl`, in `shaders/pipeline/contracts/`. Each
    optional function that it has is announced to the latter as `rn_has_<function>`.
    """

    name: str
    vertex: str  # the vertex shader that it is first compiled with, to find its errors and uniforms
    signature: str  # of the function that the author must define
    optional: tuple[str, ...] = ()

    def begin(self, source: Source, path: Path) -> list[Line]:
        """Add our head and the author's file to `source`, and return the author's lines."""
        source.defines += [f"rn_{self.name}_contract", "rn_filtered"]
        source.add_pipeline_file(f"contracts/{self.name}_head.glsl")
        head_length = len(source.body)
        source.add(path)
        return source.body[head_length:]

    def finish(self, source: Source, functions: Iterable[str]) -> None:
        """Add our main(), which will call those of the optional functions."""
        source.defines += [f"rn_has_{name}" for name in sorted(functions)]
        source.add_pipeline_file(f"contracts/{self.name}_main.glsl")


@dataclass(frozen=True, slots=True)
class Family:
    """A kind of shader that users load. Its built-in ones are in the folder of its name."""

    name: str
    contract: Contract

    def built_in(self) -> dict[str, Path]:
        """The files of its built-in shaders, by name."""
        return {path.stem: path for path in sorted((SHADERS / f"{self.name}s").glob("*.glsl"))}

    def locate(self, name_or_path: PathLike) -> Path:
        """The file that a user means: the built-in shader of that name if there is one, or else the path itself."""
        path = as_path(f"the {self.name}", name_or_path)
        if isinstance(name_or_path, str) and name_or_path.isidentifier():
            built_in = self.built_in()
            if name_or_path in built_in:
                return built_in[name_or_path]
            if not is_file(path):
                hint = suggest(name_or_path, built_in)
                raise ShaderError(f"{name_or_path!r} is neither a built-in {self.name} nor a file; {hint}")
        return path


LIQUID = Contract("liquid", "engine/region.vert", "vec4 liquid(Liquid l)", optional=("coverage", "around"))
MATERIAL = Contract("material", "sprites/sprite.vert", "vec4 material(Sprite s)")
SHADERTOY = Contract("shadertoy", "engine/region.vert", "void mainImage(out vec4 fragColor, in vec2 fragCoord)")

LIQUIDS = Family("liquid", LIQUID)
EFFECTS = Family("effect", LIQUID)
MATERIALS = Family("material", MATERIAL)
