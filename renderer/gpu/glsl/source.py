"""GLSL files joined into one text, with a note of where every line came from.

Drivers disagree about `#line`, so none is emitted: errors are traced through `Source.lines`.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from renderer.base.bundled import SHADERS
from renderer.base.errors import AssetError, ShaderError, suggest
from renderer.base.files import is_file, read_text, resolved
from renderer.base.plain_text import describe_nul, join_continued, line_at

INCLUDES = SHADERS / "include"
PIPELINE = SHADERS / "pipeline"
_PIPELINE_INCLUDES = PIPELINE / "engine"  # which users' files cannot name, so that it is no promise
MAX_BYTES = 1 << 20
MAX_INCLUDE_DEPTH = 32
MAX_OPERATORS = 2048  # in one expression; compilers recurse on each, until they crash
_QUOTED = 240  # characters of a line

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_DIRECTIVE = re.compile(r"\s*#\s*(include|version|extension|line|iChannel\d|iKeyboard|iUniform)\b(.*)")
_TOY_UNIFORM = re.compile(
    r"\s++(?P<type>\w++)\s++(?P<name>\w++)\s*+(?:=(?P<value>(?:(?!\b(?:in|step)\b)[^;])*+))?(?:in\s*+\{(?P<range>[^{}]*+)\})?"
)
_EXPRESSION = re.compile(r"[^\s;{},#][^;{},#]*")
_OPERATOR = re.compile(r"[-+*/%&|^<>=?!~[]|\.[a-z]")
# As in 3[2](a, b), which crashes Mesa.
_LITERAL_AS_TYPE = re.compile(r"(?<![\w.])(?:\.?\d[\w.]*+|true|false)\s*+\[[^][]*+\]\s*+\(")
_INCLUDED_NAME = re.compile(r'"([^"]+)"|<([^>]+)>')


class Line(NamedTuple):
    """One line of GLSL, and where it came from."""

    path: Path
    number: int
    text: str  # as written
    code: str  # with its comments blanked out, so that columns agree

    @property
    def is_from_pipeline(self) -> bool:
        """Whether the renderer put it there, and not the author or an include that they named."""
        return self.path == SHADERS or self.path.is_relative_to(PIPELINE)

    @property
    def place(self) -> str:
        """Its file and number, as `path:number`."""
        return f"{self.path}:{self.number}"

    def error(self, message: str) -> ShaderError:
        """An error to raise about this line. It says where the line is, and quotes it."""
        return ShaderError(f"{self.place}: {message}\n    {self.text.strip()[:_QUOTED]}")


class Source:
    """The text of one shader stage."""

    def __init__(self, defines: Iterable[str] = (), files: list[Path] | None = None) -> None:
        self.defines = list(defines)
        self.files = [] if files is None else files  # every file read or looked for, resolved
        self.body: list[Line] = []
        self.toy_directives: list[Line] = []  # such as #iChannel0, which are no GLSL
        self._extensions: list[Line] = []
        self._version = 330
        self._included: set[Path] = set()

    def add(self, path: Path) -> "Source":
        """Append a file, and in place of each `#include` the file that it names, once."""
        self._read(path, (), INCLUDES)
        return self

    def add_text(self, place: Path, text: str) -> None:
        """Append code that is no file of its own. `place` is what errors call it."""
        if len(text) > MAX_BYTES:
            raise ShaderError(f"{place}: it is larger than the limit of {MAX_BYTES >> 20} MiB")
        self._add_lines(place, re.sub(r"\r\n?", "\n", text), (place,), INCLUDES)

    def add_pipeline_file(self, name: str) -> "Source":
        """Append one of the renderer's own files as `add` does, but with the engine's includes."""
        self._read(PIPELINE / name, (), _PIPELINE_INCLUDES)
        return self

    @property
    def lines(self) -> list[Line]:
        """The lines as the driver numbers them."""
        head = [f"#version {self._version} core", *(f"#define {name}" for name in self.defines)]
        return [*(Line(SHADERS, 0, text, text) for text in head), *self._extensions, *self.body]

    def text(self) -> str:
        """The whole text to give the driver. It has no comments."""
        return "".join(line.code + "\n" for line in self.lines)

    def _read(self, path: Path, chain: tuple[Path, ...], built_in: Path) -> None:
        """`chain` has the files that led to this one, and `built_in` is where else to look for its includes."""
        real = resolved(path)
        self.files.append(real)
        self._included.add(real)
        try:
            text = read_text(path, MAX_BYTES)
        except AssetError as error:
            raise ShaderError(str(error)) from None
        self._add_lines(path, text, (*chain, real), built_in)

    def _add_lines(self, path: Path, text: str, chain: tuple[Path, ...], built_in: Path) -> None:
        if "\0" in text:
            raise ShaderError(f"{path}:{describe_nul(text)}")
        for line in split_lines(path, text):
            directive = _DIRECTIVE.match(line.code)
            if directive is None:
                self.body.append(line)
                continue
            keyword, argument = directive.groups()
            if keyword == "include":
                self._include(line, argument.strip(), chain, built_in)
            elif keyword == "extension":
                self._extensions.append(line)  # GLSL wants these before any declaration
            elif keyword == "iUniform":
                self.body.append(_as_uniform(line, argument))
            elif keyword.startswith("i"):
                self.toy_directives.append(
                    line._replace(code=re.sub(r"\s+//.*", "", line.text))
                )  # file:// is no comment
            elif keyword == "version":
                later_version = re.match(r"\s*4[0-6]0\b", argument)
                if later_version:
                    self._version = max(self._version, int(later_version[0]))

    def _include(self, line: Line, argument: str, chain: tuple[Path, ...], built_in: Path) -> None:
        quoted = _INCLUDED_NAME.fullmatch(argument)
        if quoted is None:
            raise line.error('expected #include "name.glsl"')
        name = (quoted[1] or quoted[2]).replace("\\", "/")
        beside = line.path.parent / name
        found = [option for option in (beside, built_in / name) if is_file(option)]
        if not found:
            self.files.append(resolved(beside))
            known = [option.name for folder in (line.path.parent, built_in) for option in folder.glob("*.glsl")]
            raise line.error(f"cannot find the include {name!r} at {beside} or built in; {suggest(name, known)}")
        # A liquid called glow.glsl means the built-in include of that name, and not itself.
        path = next((option for option in found if resolved(option) != chain[-1]), found[0])
        real = resolved(path)
        if real in chain:
            raise line.error("include cycle: " + " -> ".join(link.name for link in (*chain, path)))
        if len(chain) >= MAX_INCLUDE_DEPTH:
            raise line.error(f"includes are nested more than {MAX_INCLUDE_DEPTH} deep")
        if real not in self._included:
            self._read(path, chain, built_in)


def split_lines(path: Path, text: str) -> list[Line]:
    """Split a file's text into `Line`s. Raises `ShaderError` for text that would crash a driver."""

    # Drivers choke on non-ASCII comments, and moderngl would expand an #include inside one.
    def blank(comment: re.Match[str]) -> str:
        if comment[0].startswith("/*") and not comment[0][2:].endswith("*/"):
            opened = line_at(text, comment.start())
            raise ShaderError(f"{path}:{opened}: this comment is never closed")
        return re.sub(r"[^\n]", " ", comment[0])

    code = COMMENT.sub(blank, text).replace("\N{NO-BREAK SPACE}", " ")  # as pasted from web pages
    code = join_continued(code, "")  # GLSL 3.30 has no continued lines, though Mesa lets them pass
    _check_expressions(path, code)
    pairs = zip(text.split("\n"), code.split("\n"), strict=True)
    return [Line(path, number, *pair) for number, pair in enumerate(pairs, 1)]


def _as_uniform(line: Line, argument: str) -> Line:
    """An editor plug-in's `#iUniform float size = 1.0 in { 0.0, 2.0 }`, as we would write it."""
    found = _TOY_UNIFORM.match(argument)
    if found is None:
        raise line.error("expected #iUniform float name = 1.0")
    glsl_type = found["type"].replace("color3", "vec3")
    value = re.sub(r"^color3", "vec3", (found["value"] or (found["range"] or "0").partition(",")[0]).strip())
    code = f"uniform {glsl_type} {found['name']} = {glsl_type}({value});"
    comment = "color" if found["type"] == "color3" else f"range({found['range']})" if found["range"] else ""
    return line._replace(text=f"{code} // {comment}", code=code)


def _check_expressions(path: Path, code: str) -> None:
    """Refuse the expressions that are known to crash a compiler."""
    wrong = _LITERAL_AS_TYPE.search(code)
    if wrong:
        line = line_at(code, wrong.start())
        raise ShaderError(f"{path}:{line}: expected a type before the [, as in float[2](a, b), not a value")
    for expression in _EXPRESSION.finditer(code):
        if len(expression[0]) > MAX_OPERATORS and len(_OPERATOR.findall(expression[0])) > MAX_OPERATORS:
            line = line_at(code, expression.start())
            raise ShaderError(f"{path}:{line}: an expression may have up to {MAX_OPERATORS:,} operators")
