"""Read a user's shader file, and put it between the head and the main() of the contract that it is written for."""

import re
from pathlib import Path

from renderer.base.bundled import SHADERS
from renderer.base.errors import ShaderError
from renderer.base.files import is_file, read_text, resolved
from renderer.gpu.glsl.contracts import LIQUID, AuthoredShader, Contract, has_function
from renderer.gpu.glsl.shadertoy import is_shadertoy, read_toy_files
from renderer.gpu.glsl.shadertoy_export import read_export
from renderer.gpu.glsl.source import COMMENT, INCLUDES, MAX_BYTES, Line, Source
from renderer.gpu.glsl.uniforms import SAMPLER, find_declarations

_STATE_INCLUDE = INCLUDES / "state.glsl"
_STATE_MACRO = re.compile(r"\b(state_at|state_smooth_at|state_covers|has_state)\s*\(\s*(\w+)")
_GODOT_ADVICE = (
    "this is a Godot shader. To port it, move the body of fragment() into `vec4 liquid(Liquid l)` and return COLOR; "
    "use l.time for TIME, to_uv(l.position) for SCREEN_UV, and scene(p) for the screen's texture; "
    "and remove shader_type and the hints after uniforms"
)


def read_shader(contract: Contract, path: Path, files: list[Path]) -> AuthoredShader:
    """`files` gains all that it is made from, even if this raises."""
    if contract is LIQUID and path.suffix.lower() == ".json":
        return read_export(path, files)
    source = Source(files=files)
    lines = contract.begin(source, path)
    code = "\n".join(line.code for line in lines)
    if godot_line := next((line for line in lines if re.match(r"\s*shader_type\s+\w+\s*;", line.code)), None):
        raise godot_line.error(_GODOT_ADVICE)
    if contract is LIQUID and is_shadertoy(code):
        return read_toy_files(path, files)
    if source.toy_directives:
        raise source.toy_directives[0].error("this line belongs in a Shadertoy, which has a mainImage()")
    if not has_function(code, contract.function):
        raise ShaderError(f"{path}: there is no {contract.function}(); define `{contract.signature}`")
    if resolved(_STATE_INCLUDE) in files:
        _declare_placements(source, lines)
    return contract.finish(source, lines)


def _declare_placements(source: Source, lines: list[Line]) -> None:
    """The macros of state.glsl find, by a sampler's name, where its state lies and whether it has one."""
    samplers = [name for name, each in find_declarations(lines).items() if each.type == SAMPLER]
    for line in lines:
        for macro, name in [] if line.code.lstrip().startswith("#") else _STATE_MACRO.findall(line.code):
            if name not in samplers:
                raise line.error(f"{macro}() takes the name of a `uniform sampler2D` itself, and {name!r} is none")
    added = []
    for name in samplers:
        added += [
            f"uniform vec3 rn_place_{name};",
            f"#ifndef rn_given_{name}",
            f"#define rn_given_{name} false",
            "#endif",
        ]
    first = len(source.body) - len(lines)
    source.body[first:first] = [Line(SHADERS, 0, text, text) for text in added]


def is_state_file(path: Path) -> bool:
    """Whether it is meant as a state's rule, even if it is broken."""
    return (
        path.suffix.lower() != ".json"
        and is_file(path)
        and re.search(r"\bnext\s*\(\s*(in\s+)?Cell\b", COMMENT.sub(" ", read_text(path, MAX_BYTES))) is not None
    )
