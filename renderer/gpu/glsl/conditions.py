"""Which lines of a shader the compiler sees, as its `#if`s and macros decide.

Some conditions cannot be decided from the text, so there are three answers, and None stands for "perhaps". Nothing here
raises: a wrong directive is the driver's to report.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from renderer.gpu.glsl.source import PIPELINE, Line

Compiled: TypeAlias = bool | None
_Value: TypeAlias = int | None

# Macros can double at each level. These bound the tokens that come out of them, which keeps the time linear.
_EXPANDED_IN_ONE_CONDITION = 4096
_EXPANDED_FOR_EACH_DIRECTIVE = 32  # on average, beyond a first allowance
_FIRST_ALLOWANCE = 16 * _EXPANDED_IN_ONE_CONDITION

_CONDITIONALS = "if", "ifdef", "ifndef", "elif", "else", "endif"
_DIRECTIVE = re.compile(rf"\s*+#\s*+({'|'.join(_CONDITIONALS)}|define|undef)\b(.*)")
_MACRO = re.compile(r"\s*+(?P<name>[A-Za-z_]\w*+)(?P<parameters>\()?(?P<body>.*)")
_TOKEN = re.compile(r"\w++|<<|>>|[<>=!]=|&&|\|\||\+\+|--|\S")
_INTEGER = re.compile(r"(?:0[xX](?P<hex>[0-9a-fA-F]{1,16})|(?P<octal>0[0-7]{0,16})|(?P<decimal>[1-9][0-9]{0,16}))[uU]?")
# The driver's macros, ours that differ by variant, and those of the contracts' heads, which are not among the lines.
_DEFINED_ELSEWHERE = re.compile(r"(?:GL_|__|rn_)\w*|noise[1-4]|iChannel(?:Resolution|Time)|HW_PERFORMANCE")
_SHADERTOY_HEAD = PIPELINE / "contracts" / "shadertoy_head.glsl"


class _Macro(Enum):
    """What a name is, if it is not an object-like macro with known tokens."""

    UNDEFINED = auto()
    FUNCTION_LIKE = auto()
    EXTERNAL = auto()  # a number or undefined, as the driver or the variant has it
    UNCERTAIN = auto()  # defined or undefined in a branch that may be skipped


class _Undecided(Exception):
    """A condition is malformed or too large, or needs a macro whose tokens are not known."""


class Branches(NamedTuple):
    """Which branches of one file were taken. They can be laid over a later version, in which lines have moved."""

    conditionals: list[str]
    compiled: dict[int, Compiled]  # by section: see `_sections`

    def applied_to(self, lines: list[Line]) -> list[Compiled]:
        """For each line of the file, whether it is compiled. If its conditionals have changed, that is not known."""
        if _conditionals(lines) != self.conditionals:
            return [None] * len(lines)
        return [self.compiled.get(section) for section in _sections(lines)]


def compiled_lines(lines: list[Line]) -> list[Compiled]:
    """For each line, whether the compiler sees it. A conditional itself is False, unless its group is undecided."""
    preprocessor = _Preprocessor()
    if lines and lines[0].path == _SHADERTOY_HEAD:
        preprocessor.macros["HW_PERFORMANCE"] = ["0"]
    return [preprocessor.read(line.code) for line in lines]


def branches_by_file(lines: list[Line], compiled: list[Compiled]) -> dict[Path, Branches]:
    """What `compiled_lines` found, for each of the files that the lines came from."""
    indices = defaultdict[Path, list[int]](list)
    for index, line in enumerate(lines):
        indices[line.path].append(index)
    branches = {}
    for path, own in indices.items():
        own_lines = [lines[index] for index in own]
        by_section = {section: compiled[index] for section, index in zip(_sections(own_lines), own, strict=True)}
        branches[path] = Branches(_conditionals(own_lines), by_section)
    return branches


def is_conditional(line: Line) -> bool:
    """Whether it is an `#if`, an `#endif`, or one of the directives that are like them or lie between."""
    directive = _DIRECTIVE.match(line.code)
    return directive is not None and directive[1] in _CONDITIONALS


def _conditionals(lines: list[Line]) -> list[str]:
    return [" ".join(_TOKEN.findall(line.code)) for line in lines if is_conditional(line)]


def _sections(lines: list[Line]) -> Iterator[int]:
    """A number for each line: odd ones count the conditionals, and even ones the runs of lines between them."""
    section = 0
    for line in lines:
        if is_conditional(line):
            yield section + 1
            section += 2
        else:
            yield section


@dataclass(slots=True)
class _Group:
    """An `#if` whose `#endif` has not come yet."""

    outer: Compiled  # the lines around it
    taken: Compiled = False  # whether one of its branches so far is
    is_decided: bool = True


class _Preprocessor:
    """Follows directives line by line."""

    def __init__(self) -> None:
        self.macros: dict[str, list[str] | _Macro] = {"GL_ES": _Macro.UNDEFINED}  # this is always desktop GL
        self._groups: list[_Group] = []
        self._compiled: Compiled = True
        self._allowance = _FIRST_ALLOWANCE

    def read(self, code: str) -> Compiled:
        """Take in the next line, and say whether it is compiled."""
        directive = _DIRECTIVE.match(code)
        if directive is None:
            return self._compiled
        keyword, argument = directive.groups()
        self._allowance += _EXPANDED_FOR_EACH_DIRECTIVE
        if keyword not in _CONDITIONALS:
            self._define(keyword, argument)
            return self._compiled
        if keyword.startswith("if"):
            self._groups.append(_Group(self._compiled))
        if not self._groups:
            return None
        group = self._groups[-1]
        if keyword == "endif":
            self._compiled = self._groups.pop().outer
        elif group.outer is False or group.taken:
            self._compiled = False
        else:
            holds = self._holds(keyword, argument)
            self._compiled = _both(group.outer, _both(_negated(group.taken), holds))
            group.taken = _either(group.taken, holds)
            group.is_decided &= holds is not None
        return False if group.is_decided else None

    def _define(self, keyword: str, argument: str) -> None:
        macro = _MACRO.match(argument)
        if macro is None or self._compiled is False:
            return
        meaning: list[str] | _Macro
        if keyword == "undef":
            meaning = _Macro.UNDEFINED
        elif macro["parameters"]:
            meaning = _Macro.FUNCTION_LIKE
        else:
            meaning = _TOKEN.findall(macro["body"])
        is_certain = self._compiled or meaning == self._meaning(macro["name"])
        self.macros[macro["name"]] = meaning if is_certain else _Macro.UNCERTAIN

    def _meaning(self, name: str) -> list[str] | _Macro:
        if name in self.macros:
            return self.macros[name]
        return _Macro.EXTERNAL if _DEFINED_ELSEWHERE.fullmatch(name) else _Macro.UNDEFINED

    def _is_defined(self, name: str) -> Compiled:
        if not name.isidentifier():
            raise _Undecided
        meaning = self._meaning(name)
        return None if meaning in (_Macro.EXTERNAL, _Macro.UNCERTAIN) else meaning is not _Macro.UNDEFINED

    def _holds(self, keyword: str, argument: str) -> Compiled:
        if keyword == "else":
            return True
        tokens = _TOKEN.findall(argument)
        try:
            if keyword in ("if", "elif"):
                return _truth(_evaluate(self._expanded(tokens)))
            is_defined = self._is_defined(tokens[0] if tokens else "")
        except _Undecided:
            return None
        return is_defined if keyword == "ifdef" else _negated(is_defined)

    def _expanded(self, tokens: list[str]) -> Iterator[str | _Value]:
        """A condition as values and operators. Macros are replaced by their tokens, which may regroup it."""
        own = iter(tokens)
        open_macros = {"": own}  # a stack, by name, since no macro is replaced within itself
        expanded = 0
        while open_macros:
            source = next(reversed(open_macros.values()))
            token = next(source, None)
            if token is None:
                open_macros.popitem()
            elif token == "defined":
                if source is not own:  # drivers disagree about this
                    raise _Undecided
                yield self._read_defined(own)
            elif not token.isidentifier():
                yield _integer(token) if token[0].isdigit() else token
            elif token in open_macros or (meaning := self._meaning(token)) is _Macro.UNDEFINED:
                yield 0
            elif meaning is _Macro.EXTERNAL:
                yield None
            elif isinstance(meaning, list) and len(meaning) <= min(
                self._allowance, _EXPANDED_IN_ONE_CONDITION - expanded
            ):
                expanded += len(meaning)
                self._allowance -= len(meaning)
                open_macros[token] = iter(meaning)
            else:
                raise _Undecided

    def _read_defined(self, tokens: Iterator[str]) -> _Value:
        name = next(tokens, "")
        if name == "(":
            name = next(tokens, "")
            if next(tokens, "") != ")":
                raise _Undecided
        return self._is_defined(name)


def _truth(value: _Value) -> Compiled:
    return None if value is None else bool(value)


def _negated(value: Compiled) -> Compiled:
    return None if value is None else not value


def _both(first: Compiled, second: Compiled) -> Compiled:
    return False if first is False or second is False else first and second


def _either(first: Compiled, second: Compiled) -> Compiled:
    return _negated(_both(_negated(first), _negated(second)))


def _integer(token: str) -> _Value:
    digits = _INTEGER.fullmatch(token)
    if digits is None or digits.lastgroup is None:
        raise _Undecided
    return _in_range(int(digits[digits.lastgroup], {"hex": 16, "octal": 8, "decimal": 10}[digits.lastgroup]))


def _in_range(value: _Value) -> _Value:
    """Some drivers work in 32 bits and some in 64, so they agree only on what fits in 32."""
    return value if value is not None and -(2**31) <= value < 2**31 else None


def _quotient(left: int, right: int) -> int:
    """Rounded towards zero, as in C."""
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_UNARY: dict[str, Callable[[int], int]] = {"+": operator.pos, "-": operator.neg, "~": operator.inv, "!": operator.not_}
_BINARY: dict[str, Callable[[int, int], _Value]] = {
    "*": operator.mul,
    "/": lambda left, right: _quotient(left, right) if right else None,
    "%": lambda left, right: left - right * _quotient(left, right) if right else None,
    "+": operator.add,
    "-": operator.sub,
    "<<": lambda left, right: left << right if 0 <= right < 32 else None,
    ">>": lambda left, right: left >> right if 0 <= right < 32 else None,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&": operator.and_,
    "^": operator.xor,
    "|": operator.or_,
}
_LOOSEST_FIRST = "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"
_PRECEDENCE = {symbol: rank for rank, symbols in enumerate(_LOOSEST_FIRST, 1) for symbol in symbols.split()}
_UNARY_PRECEDENCE = len(_LOOSEST_FIRST) + 1


def _evaluate(items: Iterator[str | _Value]) -> _Value:
    """By the shunting-yard method, which needs no recursion however deep the parentheses go."""
    values: list[_Value] = []
    waiting: list[tuple[int, str]] = []  # operators with their precedence, and open parentheses with 0

    def apply_down_to(lowest: int) -> None:
        while waiting and waiting[-1][0] >= lowest:
            precedence, symbol = waiting.pop()
            right = values.pop()
            if precedence == _UNARY_PRECEDENCE:
                values.append(None if right is None else _in_range(_UNARY[symbol](int(right))))
            else:
                values.append(_combined(values.pop(), symbol, right))

    wants_value = True
    for item in items:
        if wants_value and not isinstance(item, str):
            values.append(item)
            wants_value = False
        elif wants_value and item == "(":
            waiting.append((0, "("))
        elif wants_value and item in _UNARY:
            waiting.append((_UNARY_PRECEDENCE, item))
        elif not wants_value and item in _PRECEDENCE:
            apply_down_to(_PRECEDENCE[item])
            waiting.append((_PRECEDENCE[item], item))
            wants_value = True
        elif not wants_value and item == ")":
            apply_down_to(1)
            if not waiting:
                raise _Undecided
            waiting.pop()
        else:
            raise _Undecided
    if wants_value:
        raise _Undecided
    apply_down_to(1)
    if waiting:
        raise _Undecided
    return values[0]


def _combined(left: _Value, symbol: str, right: _Value) -> _Value:
    if symbol in ("&&", "||"):  # one side may settle it
        return (_both if symbol == "&&" else _either)(_truth(left), _truth(right))
    return None if left is None or right is None else _in_range(_BINARY[symbol](left, right))
