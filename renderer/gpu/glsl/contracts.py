"""The contracts under which users write shaders, and the built-in shaders of each sort."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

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

    @property
    def function(self) -> str:
        """The name of the function that the author must define."""
        return self.signature.partition("(")[0].split()[-1]

    def add_head(self, source: Source) -> None:
        source.defines += [f"rn_{self.name}_contract", "rn_filtered"]
        source.add_pipeline_file(f"contracts/{self.name}_head.glsl")

    def begin(self, source: Source, path: Path) -> list[Line]:
        """Add our head and the author's file to `source`, and return the author's lines."""
        self.add_head(source)
        head_length = len(source.body)
        source.add(path)
        return source.body[head_length:]

    def finish(self, source: Source, lines: list[Line]) -> "AuthoredShader":
        """Add our main(), which will call those of the optional functions that the author's lines have."""
        code = "\n".join(line.code for line in lines)
        functions = {name for name in self.optional if has_function(code, name)}
        source.defines += [f"rn_has_{name}" for name in sorted(functions)]
        source.add_pipeline_file(f"contracts/{self.name}_main.glsl")
        return AuthoredShader(self, source, lines, code, functions)


class Channel(NamedTuple):
    """What a Shadertoy's sampler reads: a buffer, a picture, or with neither, zeros."""

    buffer: str = ""
    picture: Path | None = None
    optional: bool = False  # the picture is on a web site, and may not have been saved
    flipped: bool = True  # the picture's bottom row is at v = 0
    smooth: bool = True
    mipmaps: bool = False
    repeat: bool = False


@dataclass(frozen=True, slots=True)
class AuthoredShader:
    """A user's shader, ready to compile."""

    contract: Contract
    source: Source
    lines: list[Line]  # the author's, and any others that declare what a user may set
    code: str  # those lines, without comments
    functions: set[str]  # the optional ones that it has

    # Only a Shadertoy has these.
    channels: dict[str, Channel] = field(default_factory=dict)  # by sampler
    buffers: "dict[str, AuthoredShader]" = field(default_factory=dict)  # in the order that they run
    feedback_name: str = ""  # if it is a buffer too, since its own last picture is read


def has_function(code: str, function: str) -> bool:
    return re.search(rf"\b\w+\s+{function}\s*\([^()]*\)\s*\{{", code) is not None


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
STATE = Contract("state", "engine/whole_target.vert", "vec4 next(Cell c)")

LIQUIDS = Family("liquid", LIQUID)
EFFECTS = Family("effect", LIQUID)
MATERIALS = Family("material", MATERIAL)
STATES = Family("state", STATE)
