"""What is wrong with a script, and where."""

from pathlib import Path
from typing import NamedTuple

from renderer.base.errors import ScriptError

MAX_PROBLEMS = 50
_SHOWN = 100  # characters of a line, on either side of the fault


class Token(NamedTuple):
    """A word of a script, and where it stands."""

    text: str
    line: int  # from 1
    start: int  # its columns, from 0
    stop: int
    quoted: bool = False

    @property
    def keyword(self) -> str:
        """The word in lower case, to compare with keywords. It is empty for a quoted word, which is never one."""
        return "" if self.quoted else self.text.lower()

    def after(self) -> "Token":
        """An empty token where the next word would stand, to point at one that is missing."""
        return Token("", line=self.line, start=self.stop + 1, stop=self.stop + 2)

    def through(self, last: "Token") -> "Token":
        """This token stretched to the end of `last`, to point at several words."""
        return self._replace(stop=last.stop)


class Problem(Exception):
    """One mistake in a script, at `token`. They are gathered, so that all can be reported at once."""

    def __init__(self, token: Token, message: str) -> None:
        super().__init__(message)
        self.token = token


def report(path: Path, text: str, problems: list[Problem]) -> ScriptError:
    """Make one error that lists the problems in the script's order, each with its line."""
    lines = text.split("\n")
    in_order = sorted(problems, key=lambda problem: (problem.token.line, problem.token.start))
    parts = []
    for problem in in_order[:MAX_PROBLEMS]:
        token = problem.token
        parts.append(f"{path}:{token.line}: {problem}")
        parts.append(_underline(lines[token.line - 1], token))
    if len(problems) > MAX_PROBLEMS:
        parts.append(f"{path}: only the first {MAX_PROBLEMS} errors are shown")
    return ScriptError("\n".join(parts))


def _underline(line: str, token: Token) -> str:
    """The line, or the part of it near the token, and below it a marker under the token."""
    first = max(token.start - _SHOWN, 0)
    stop = min(token.stop, token.start + _SHOWN)
    shown = _printable(line[first : stop + _SHOWN]).rstrip()
    marker = " " * (token.start - first) + "^" * max(stop - token.start, 1)
    return f"    {shown}\n    {marker}"


def _printable(text: str) -> str:
    """Blank out control codes, so that a script cannot send them to a terminal, and the marker lines up."""
    return "".join(character if character.isprintable() else " " for character in text)
