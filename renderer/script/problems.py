"""What is wrong with a script, and where."""

from pathlib import Path
from typing import NamedTuple

from renderer.base.errors import ScriptError

MAX_PROBLEMS = 50
_SHOWN = 100  # characters of a line, on either side of the fault


class Token(NamedTuple):
    text: str
    line: int  # from 1
    start: int  # its columns, from 0
    stop: int
    quoted: bool = False

    @property
    def keyword(self) -> str:
        """Quoted words are never keywords."""
        return "" if self.quoted else self.text.lower()

    def after(self) -> "Token":
        """Where the next word would stand."""
        return Token("", self.line, self.stop + 1, self.stop + 2)


class Problem(Exception):
    def __init__(self, token: Token, message: str) -> None:
        super().__init__(message)
        self.token = token


def report(path: Path, text: str, problems: list[Problem]) -> ScriptError:
    lines, parts = text.split("\n"), []
    for problem in sorted(problems, key=lambda each: each.token[1:3])[:MAX_PROBLEMS]:
        _, number, start, stop, _ = problem.token
        line, first, stop = lines[number - 1].ljust(stop), max(start - _SHOWN, 0), min(stop, start + _SHOWN)
        before, shown = _printable(line[first:start]), _printable(line[first : stop + _SHOWN]).rstrip()
        marker = " " * len(before) + "^" * max(len(_printable(line[start:stop])), 1)
        parts.append(f"{path}:{number}: {problem}\n    {shown}\n    {marker}")
    more = [f"{path}: only the first {MAX_PROBLEMS} errors are shown"] if len(problems) > MAX_PROBLEMS else []
    return ScriptError("\n".join(parts + more))


def _printable(text: str) -> str:
    """So that a script cannot send a terminal its control codes, and the marker lines up."""
    return "".join(character if character.isprintable() else " " for character in text)
