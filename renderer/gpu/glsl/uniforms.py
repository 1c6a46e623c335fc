"""The uniforms that a user's shader declares, read from its source, and the values they accept.

The source is read as well as the linked program, because the compiler drops unused uniforms and comments.
"""

import bisect
import itertools
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from renderer.base.checks import FLOAT32_MAX, Array
from renderer.base.color import premultiplied, to_rgba
from renderer.base.errors import ArgumentError, brief
from renderer.gpu.glsl.source import Line

SAMPLER = "sampler2D"
MAX_ARRAY_LENGTH = 1 << 14  # more than any driver has room for

# GLSL type: how GL stores one component, and how many there are.
_TYPES: dict[str, tuple[str, int]] = {
    **{name: (dtype, 1) for name, dtype in [("float", "f4"), ("int", "i4"), ("uint", "u4"), ("bool", "i4")]},
    **{f"{p}vec{n}": (dtype, n) for p, dtype in [("", "f4"), ("i", "i4"), ("u", "u4"), ("b", "i4")] for n in (2, 3, 4)},
    **{f"mat{n}": ("f4", n * n) for n in (2, 3, 4)},
    SAMPLER: ("i4", 1),
}
# Nothing is given back once matched, and a statement matches even without its end, so long lines take linear time.
_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_STATEMENT = re.compile(r"\buniform\s++(?:(?:lowp|mediump|highp)\s++)?(\w++)\s*+(\[[^\];{]*+\])?([^;{]*+)(;?)")
_DECLARATOR = re.compile(r"\s*+(\w++)\s*+(\[[^\]]*+\])?\s*+(?:=\s*+((?>.*\S)))?\s*+", re.DOTALL)
_ANNOTATION = re.compile(
    rf"\s*+(?:range\(\s*(?P<low>{_NUMBER})f?\s*,\s*(?P<high>{_NUMBER})f?\s*\)|(?P<color>colou?r)\b:?"
    r"|(?P<cube>cube)\(\)"
    r"""|texture\(\s*+["']?(?P<texture>[^"')\0]++)["']?\s*+\))""",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Declaration:
    name: str
    type: str
    length: int | None  # of an array; 0 where a macro or constant gives it
    initializer: str
    line: Line  # where the name stands
    span: tuple[int, int]  # of the " = initializer", or where one would go, in the lines joined by newlines
    range: tuple[float, float] | None
    is_color: bool
    texture: str  # a sampler's default file
    is_cube: bool  # a sampler that takes only colour lookup tables
    help: str

    @property
    def key(self) -> tuple[str, str, int | None]:
        """A value that was set outlives a reload as long as this stays the same."""
        return self.name, self.type, self.length

    @property
    def dtype(self) -> str:
        return _TYPES[self.type][0]

    @property
    def components(self) -> int:
        return _TYPES[self.type][1]

    def written_default(self) -> Array:
        """The initializer's value where it is made of literals, and otherwise zeros."""
        size = self.components * (self.length or 1)
        literals = re.sub(
            r"\b[iub]?(?:vec\d|float|int)\b(?:\s*\[\d*\])?|[()]|(?<=[\d.])[fFuU]\b", " ", self.initializer
        )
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
        if left_over or not 1 <= items <= (1 if self.length is None else self.length or items):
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
        items = numbers if step == 1 else [tuple(numbers[at : at + step]) for at in range(0, len(numbers), step)]
        return items[0] if self.length is None else items

    def _color(self, what: str, value: Any) -> Any:
        if isinstance(value, list | tuple | np.ndarray) and any(isinstance(v, float | np.floating) for v in value):
            if not all(isinstance(v, int | float | np.number) and 0 <= v <= 1 for v in value):
                raise ArgumentError(f"{what} takes a colour, or floats from 0 to 1, not {brief(value)}")
            return (*value, 1.0) if len(value) == 3 and self.components == 4 else value
        return premultiplied(value, what) if self.components == 4 else np.divide(to_rgba(value, what)[:3], 255)


def find_declarations(lines: list[Line]) -> dict[str, Declaration]:
    code = "\n".join(line.code for line in lines)
    starts = [0, *itertools.accumulate(len(line.code) + 1 for line in lines)]
    found = {}

    @cache  # a line may declare many
    def notes_on(number: int) -> tuple[dict[str, str], str]:
        return _annotations(lines[number].text[len(lines[number].code.rstrip()) :].strip().strip("/*"))

    for statement in _STATEMENT.finditer(code):
        glsl_type, type_brackets = statement[1], statement[2]
        if glsl_type not in _TYPES or not statement[4]:
            continue
        for start, end in _declarators(code, *statement.span(3)):
            declarator = _DECLARATOR.fullmatch(code, start, end)
            if declarator is None or declarator[1].startswith("rn_"):
                continue
            brackets = declarator[2] or type_brackets
            size = brackets[1:-1].strip() if brackets else None
            first, last = (bisect.bisect_right(starts, at) - 1 for at in (declarator.start(1), end))
            if size and size.isdecimal() and (len(size) > 9 or int(size) > MAX_ARRAY_LENGTH):
                raise lines[first].error(f"a uniform array may have up to {MAX_ARRAY_LENGTH:,} items")
            notes, help_text = notes_on(last)
            found[declarator[1]] = Declaration(
                declarator[1],
                glsl_type,
                None if size is None else int(size) if size.isdecimal() else 0,
                declarator[3] or "",
                lines[first],
                (declarator.end(2 if declarator[2] else 1), max(declarator.end(group) for group in (1, 2, 3))),
                (float(notes["low"]), float(notes["high"])) if "low" in notes else None,
                "color" in notes and glsl_type in ("vec3", "vec4"),
                notes.get("texture", "").strip(),
                "cube" in notes,
                help_text,
            )
    return found


def _declarators(code: str, start: int, end: int) -> list[tuple[int, int]]:
    """The spans between commas that are outside all brackets."""
    spans, depth = [], 0
    for mark in re.compile(r"[(),]").finditer(code, start, end):
        depth += {"(": 1, ")": -1, ",": 0}[mark[0]]
        if mark[0] == "," and depth == 0:
            spans.append((start, mark.start()))
            start = mark.end()
    return [*spans, (start, end)]


def _annotations(comment: str) -> tuple[dict[str, str], str]:
    """Those at the start of a comment, and the rest of it."""
    notes: dict[str, str] = {}
    at = 0
    while match := _ANNOTATION.match(comment, at):
        notes |= {name: value for name, value in match.groupdict().items() if value}
        at = match.end()
    return notes, comment[at:].strip()
