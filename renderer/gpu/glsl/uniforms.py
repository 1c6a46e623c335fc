"""The uniforms that a user's shader declares, read from its source, and the values they accept.

The source is read as well as the linked program, because the compiler drops unused uniforms and comments.
"""

import bisect
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from renderer.base.checks import FLOAT32_MAX, Array
from renderer.base.color import premultiplied, to_rgba
from renderer.base.errors import ArgumentError, brief
from renderer.gpu.glsl.conditions import Branches, Compiled, branches_by_file, compiled_lines
from renderer.gpu.glsl.source import Line

SAMPLER = "sampler2D"
MAX_ARRAY_LENGTH = 1 << 14  # more than any driver has room for


class _Storage(NamedTuple):
    """How GL stores a GLSL type."""

    dtype: str  # of one component
    components: int


_TYPES = {
    "float": _Storage("f4", 1),
    "int": _Storage("i4", 1),
    "uint": _Storage("u4", 1),
    "bool": _Storage("i4", 1),
    SAMPLER: _Storage("i4", 1),
    **{f"vec{n}": _Storage("f4", n) for n in (2, 3, 4)},
    **{f"ivec{n}": _Storage("i4", n) for n in (2, 3, 4)},
    **{f"uvec{n}": _Storage("u4", n) for n in (2, 3, 4)},
    **{f"bvec{n}": _Storage("i4", n) for n in (2, 3, 4)},
    **{f"mat{n}": _Storage("f4", n * n) for n in (2, 3, 4)},
}
# Nothing is given back once matched, and a statement matches even without its end, so long lines take linear time.
_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_STATEMENT = re.compile(
    r"\buniform\s++(?:(?:lowp|mediump|highp)\s++)?"
    r"(?P<type>\w++)\s*+(?P<brackets>\[[^\];{]*+\])?(?P<declarators>[^;{]*+)(?P<semicolon>;?)"
)
_DECLARATOR = re.compile(
    r"\s*+(?P<name>\w++)\s*+(?P<brackets>\[[^\]]*+\])?\s*+(?:=\s*+(?P<initializer>(?>.*\S)))?\s*+", re.DOTALL
)
# What surrounds the numbers in an initializer such as vec2(1.0f, 2): constructors, parentheses and suffixes.
_AROUND_LITERALS = re.compile(r"\b[iub]?(?:vec\d|float|int)\b(?:\s*\[\d*\])?|[()]|(?<=[\d.])[fFuU]\b")
_ANNOTATION = re.compile(
    rf"\s*+(?:range\(\s*(?P<low>{_NUMBER})f?\s*,\s*(?P<high>{_NUMBER})f?\s*\)|(?P<color>colou?r)\b:?"
    r"|(?P<cube>cube)\(\)"
    rf"""|state\(\s*+["']?(?P<state>[^"'),\0]++)["']?\s*+(?:,\s*+cell\s*+=\s*+(?P<cell>{_NUMBER})\s*+)?\)"""
    r"""|texture\(\s*+["']?(?P<texture>[^"')\0]++)["']?\s*+\))""",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Declaration:
    """One uniform in a user's shader, with what the annotations in its comment say."""

    name: str
    type: str
    length: int | None  # of an array; 0 where a macro or constant gives it
    initializer: str
    line: Line  # where the name stands
    span: tuple[int, int]  # of the " = initializer", or where one would go, in the lines joined by newlines
    range: tuple[float, float] | None
    is_color: bool
    texture: str  # a sampler's default file
    state: str  # the file of a state that a sampler reads by default
    cell: float  # the side of that state's cells, or 0
    is_cube: bool  # a sampler that takes only colour lookup tables
    help: str  # the rest of its comment
    compiled: Compiled  # whether the `#if`s around it let the compiler see it
    is_ambiguous: bool = False  # its name is declared again, and a condition around one of them cannot be decided
    branches: Branches = field(compare=False, repr=False)  # of its file, by which to find it there again

    @property
    def key(self) -> tuple[str, str, int | None]:
        """A value that was set outlives a reload as long as this stays the same."""
        return self.name, self.type, self.length

    @property
    def dtype(self) -> str:
        """The numpy type of one component."""
        return _TYPES[self.type].dtype

    @property
    def components(self) -> int:
        """How many numbers one item has: 3 for a vec3, and 16 for a mat4."""
        return _TYPES[self.type].components

    def written_default(self) -> Array:
        """The initializer's value where it is made of literals, and otherwise zeros."""
        size = self.components * (self.length or 1)
        literals = _AROUND_LITERALS.sub(" ", self.initializer)
        try:
            values = np.array(literals.replace("true", "1").replace("false", "0").split(","), float)
            with np.errstate(all="ignore"):  # a literal that overflows its type is the driver's to judge
                return np.broadcast_to(values, size).astype(self.dtype)
        except ValueError:
            return np.zeros(size, self.dtype)

    def encode(self, value: Any) -> Array:
        """A Python value as the flat array that GL takes."""
        what = f"the uniform {self.name!r} ({self.type}{'' if self.length is None else '[]'})"
        if self.is_color and self.length is None:
            value = self._color(what, value)
        elif self.is_color and isinstance(value, list | tuple | np.ndarray):
            value = [self._color(what, each) for each in value]
        try:
            array = np.asarray(value)
        except ValueError:
            array = np.asarray(None)
        if array.dtype.kind not in "biuf" or not (np.abs(array.astype(float)) <= FLOAT32_MAX).all():
            raise ArgumentError(f"{what} takes finite numbers, not {brief(value)}")
        items, left_over = divmod(array.size, self.components)
        most_items = 1 if self.length is None else self.length  # 0 if it is not known
        if left_over or not items or 0 < most_items < items:
            most = f"up to {self.length} items of " if self.length else ""
            raise ArgumentError(f"{what} takes {most}{self.components} number(s), not {brief(value)}")
        with np.errstate(invalid="ignore"):
            encoded = array.astype(self.dtype).ravel()
        if self.dtype != "f4" and (encoded != array.ravel()).any():
            raise ArgumentError(f"{what} takes whole numbers that fit its type, not {brief(value)}")
        return encoded

    def decode(self, array: Array) -> Any:
        """The inverse of `encode`: a number, a tuple, or for an array a list of those."""
        if self.dtype == "f4":
            numbers: list[Any] = [float(str(each)) for each in array]  # 0.1, not 0.10000000149
        else:
            numbers = array.astype(bool if self.type.startswith("b") else int).tolist()
        step = self.components
        items = numbers
        if step > 1:
            items = [tuple(numbers[at : at + step]) for at in range(0, len(numbers), step)]
        return items[0] if self.length is None else items

    def _color(self, what: str, value: Any) -> Any:
        if isinstance(value, list | tuple | np.ndarray) and any(isinstance(v, float | np.floating) for v in value):
            if not all(isinstance(v, int | float | np.number) and 0 <= v <= 1 for v in value):
                raise ArgumentError(f"{what} takes a colour, or floats from 0 to 1, not {brief(value)}")
            return (*value, 1.0) if len(value) == 3 and self.components == 4 else value
        if self.components == 4:
            return premultiplied(value, what)
        return np.divide(to_rgba(value, what)[:3], 255)


class _Comment(NamedTuple):
    """The comment after a uniform."""

    annotations: dict[str, str]  # by the names of the groups in _ANNOTATION
    help: str


def find_declarations(lines: list[Line], compiled: list[Compiled] | None = None) -> dict[str, Declaration]:
    """The uniforms that these lines declare, by name. The renderer's own, and those of other types, are left out.

    Of several declarations of a name it gives the one that the compiler sees, or else the last that it may see, or
    else the last. `compiled` says which lines it sees, if their own directives are not enough to tell.
    """
    if compiled is None:
        compiled = compiled_lines(lines)
    written = list(_declarations(lines, compiled, "\n".join(line.code for line in lines)))
    visible = written
    if False in compiled:  # a statement may run across branches, so read it again without the skipped ones
        kept = (
            " " * len(line.code) if seen is False else line.code for line, seen in zip(lines, compiled, strict=True)
        )
        visible = list(_declarations(lines, compiled, "\n".join(kept)))
    certain = [each for each in visible if each.compiled]
    found = {each.name: each for each in (*written, *visible, *certain)}
    counts = Counter(each.name for each in written) | Counter(each.name for each in visible)
    for name in {each.name for each in visible if each.compiled is None and counts[each.name] > 1}:
        found[name] = replace(found[name], is_ambiguous=True)
    return found


def _declarations(lines: list[Line], compiled: list[Compiled], code: str) -> Iterator[Declaration]:
    """Every declaration in `code`, which is the lines joined by newlines, perhaps with some of them blanked."""
    branches = branches_by_file(lines, compiled)
    line_starts = [0, *itertools.accumulate(len(line.code) + 1 for line in lines)]

    def line_index(at: int) -> int:
        return bisect.bisect_right(line_starts, at) - 1

    @cache  # a line may declare many
    def comment_on(index: int) -> _Comment:
        return _read_comment(lines[index])

    for statement in _STATEMENT.finditer(code):
        glsl_type = statement["type"]
        if glsl_type not in _TYPES or not statement["semicolon"]:
            continue
        for start, end in _declarators(code, *statement.span("declarators")):
            declarator = _DECLARATOR.fullmatch(code, start, end)
            if declarator is None or declarator["name"].startswith("rn_"):
                continue
            index = line_index(declarator.start("name"))
            line = lines[index]
            length = _array_length(declarator["brackets"] or statement["brackets"], line)
            notes, help_text = comment_on(line_index(end))
            # The end of a group that is absent is -1.
            name_end = max(declarator.end("name"), declarator.end("brackets"))
            yield Declaration(
                name=declarator["name"],
                type=glsl_type,
                length=length,
                initializer=declarator["initializer"] or "",
                line=line,
                span=(name_end, max(name_end, declarator.end("initializer"))),
                range=(float(notes["low"]), float(notes["high"])) if "low" in notes else None,
                is_color="color" in notes and glsl_type in ("vec3", "vec4"),
                texture=notes.get("texture", "").strip(),
                state=notes.get("state", "").strip() if glsl_type == SAMPLER else "",
                cell=min(abs(float(notes.get("cell", 0))), FLOAT32_MAX),
                is_cube="cube" in notes,
                help=help_text,
                compiled=compiled[index],
                branches=branches[line.path],
            )


def _array_length(brackets: str | None, line: Line) -> int | None:
    """The number between the brackets: 0 if it is not a literal, and None if there are no brackets."""
    if not brackets:
        return None
    size = brackets[1:-1].strip()
    if not size.isdecimal():
        return 0
    if len(size) > 9 or int(size) > MAX_ARRAY_LENGTH:
        raise line.error(f"a uniform array may have up to {MAX_ARRAY_LENGTH:,} items")
    return int(size)


def _declarators(code: str, start: int, end: int) -> list[tuple[int, int]]:
    """The spans between commas that are outside all parentheses."""
    spans = []
    depth = 0
    for mark in re.compile(r"[(),]").finditer(code, start, end):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth -= 1
        elif depth == 0:
            spans.append((start, mark.start()))
            start = mark.end()
    return [*spans, (start, end)]


def _read_comment(line: Line) -> _Comment:
    """Split the comment at the end of a line into the annotations at its start, and the rest."""
    code_end = len(line.code.rstrip())
    comment = line.text[code_end:].strip().strip("/*")
    annotations: dict[str, str] = {}
    at = 0
    while match := _ANNOTATION.match(comment, at):
        annotations |= {name: value for name, value in match.groupdict().items() if value}
        at = match.end()
    return _Comment(annotations, comment[at:].strip())
