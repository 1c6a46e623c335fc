"""Make code that was written for a browser mean the same in desktop GLSL. Every line keeps its number."""

import re

from renderer.gpu.glsl.source import Line

_OUTPUT = re.compile(r"(\bmainImage\s*\(\s*)out\b")
_DIRECTIVE_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_STRUCT = re.compile(r"\bstruct\b[^{};]*+\{[^{}]*+\}")
_DECLARATION = re.compile(
    r"(?:(?<=[;{}:])|\A|\bfor\s*\()\s*+(?:(?:lowp|mediump|highp)\s++)?"
    r"(?P<type>float|u?int|bool|[iub]?vec[234]|mat[234])\s++(?P<declarators>[^;{}]*+)(?=;)"
)
_OLD_NAMES = {
    "iGlobalTime": "iTime",
    "iGlobalDelta": "iTimeDelta",
    "iGlobalFrame": "iFrame",
    "texture2D": "texture",
    "texture2DLod": "textureLod",
    "texture2DLodEXT": "textureLod",
    "texture2DGradEXT": "textureGrad",
}
_INPUTS = "i(?:(?:Channel)?(?:Resolution|Time)|GlobalTime|TimeDelta|Frame|FrameRate|Mouse|Date|SampleRate|Channel[0-3])"
_PRECISION = r"(?:(?:lowp|mediump|highp)\s++)?"
_UNIFORM = re.compile(r"\buniform\b[^;]*+")
# A file's own copies of Shadertoy's inputs give way to ours, but a Sandbox file's variables of those names are its own.
_COPIED_INPUT = re.compile(rf"\buniform\s++{_PRECISION}\w++\s++{_INPUTS}\s*+(?:\[\s*+\d++\s*+\]\s*+)?;")
_OWN_INPUT = re.compile(rf"\b(?:float|int|vec[234])\s++({_INPUTS})\b")
_OWN_OUTPUT = re.compile(rf"(?:\blayout\s*+\([^()]*+\)\s*+)?\bout\s++{_PRECISION}vec4\s++(\w++)\s*+;")
_NEWER_KEYWORD = re.compile(r"\b(?:float|int|vec[234])\s++(smooth|flat|centroid|layout|sample|filter|active|common)\b")
_SANDBOX_INPUT = re.compile(r"\b(?:uniform|varying)\s++(?:(?:lowp|mediump|highp)\s++)?(float|vec[234])\s++([\w\s,]++);")
# By the names that GLSL Sandbox and glslViewer give them. shadertoy_head.glsl has their values.
_SANDBOX_VALUES = {
    "time": "rn_sandbox_time",
    "resolution": "rn_sandbox_resolution",
    "mouse": "rn_sandbox_mouse / rn_sandbox_resolution",
    "surfaceSize": "rn_sandbox_resolution / rn_sandbox_resolution.y",
    "surfacePosition": "(gl_FragCoord - rn_sandbox_resolution / 2.0) / rn_sandbox_resolution.y",
    "u_time": "rn_sandbox_time",
    "u_resolution": "rn_sandbox_resolution",
    "u_mouse": "rn_sandbox_mouse",
}


def for_desktop(lines: list[Line], *, is_sandbox: bool) -> list[Line]:
    """The same lines, with their code changed."""
    code = "\n".join(line.code for line in lines)
    if is_sandbox:
        code = _SANDBOX_INPUT.sub(_as_sandbox_input, code)
        code = re.sub(r"\bgl_FragColor\b|\bgl_FragData\s*\[\s*0\s*\]", "rn_sandbox_color", code)
        if output := _OWN_OUTPUT.search(code):
            code = re.sub(rf"\b{output[1]}\b", "rn_sandbox_color", _OWN_OUTPUT.sub(_blanked, code, count=1))
        for name in _OWN_INPUT.findall(_UNIFORM.sub(_blanked, code)):
            code = re.sub(rf"\b{name}\b", f"rn_own_{name}", code)
        code = re.sub(r"\bmain(?=\s*\()", "rn_sandbox_main", code)
    code = _COPIED_INPUT.sub(_blanked, code)
    for name in set(_NEWER_KEYWORD.findall(code)):
        code = re.sub(rf"\b{name}\b", f"rn_own_{name}", code)
    for old, new in _OLD_NAMES.items():
        if old in code and not re.search(rf"\b(?:define|float|int|vec4)\s+{old}\b", code):
            code = re.sub(rf"\b{old}\b", new, code)
    code = _OUTPUT.sub(r"\1inout", _with_zeroed_variables(code))  # it starts at zero too, and shaders add to it
    return [line._replace(code=changed) for line, changed in zip(lines, code.split("\n"), strict=True)]


def _blanked(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def _as_sandbox_input(found: re.Match[str]) -> str:
    glsl_type, listed = found.groups()
    names = [name.strip() for name in listed.split(",")]
    if not any(name in _SANDBOX_VALUES for name in names):
        return found[0]
    declarations = [
        f"{glsl_type} {name} = {glsl_type}({_SANDBOX_VALUES[name]});"
        if name in _SANDBOX_VALUES
        else f"uniform {glsl_type} {name};"
        for name in names
    ]
    return " ".join(declarations) + "\n" * found[0].count("\n")


def _with_zeroed_variables(code: str) -> str:
    """WebGL starts every variable at zero, and short shaders count on it. A desktop driver leaves garbage there."""
    statements = _STRUCT.sub(lambda found: _blanked(found)[:-1] + "}", _DIRECTIVE_LINE.sub(_blanked, code))
    pieces = []
    copied = 0
    for declaration in _DECLARATION.finditer(statements):
        for end in _ends_of_bare_names(statements, *declaration.span("declarators")):
            pieces += [code[copied:end], f"={declaration['type']}(0)"]
            copied = end
    return "".join([*pieces, code[copied:]])


def _ends_of_bare_names(code: str, start: int, stop: int) -> list[int]:
    """Of the declarators between two places, those that are only a name."""
    ends = []
    depth = 0
    for mark in re.compile(r"[(),;]").finditer(code, start, stop + 1):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth == 0 and mark[0] in ",;":
            if name := re.compile(r"\s*+(\w++)\s*+").fullmatch(code, start, mark.start()):
                ends.append(name.end(1))
            start = mark.end()
    return ends
