"""The kinds of argument that commands take, and how a word is read as each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.input import KEYS, key_name
from renderer.base.plain_text import DECIMAL
from renderer.script.controls import STATES
from renderer.script.problems import Problem, Token

LARGEST = 1e9

Counts: TypeAlias = range | tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Parameter:
    """What one argument of a command must be."""

    expected: str  # what an error calls it
    read: Callable[[str], Any] = str  # converts one word, or raises `ArgumentError`
    counts: Counts | None = None  # if it is a list, the lengths that it may have


def number(
    low: float = -LARGEST, high: float = LARGEST, *, counts: Counts | None = None, expected: str = "a number"
) -> Parameter:
    """A parameter that takes a number from `low` to `high`, or with `counts` a list of them."""

    def read(text: str) -> float:
        value = as_number(text)
        if value is None:
            hint = "; use a decimal point, and spaces between numbers" if "," in text else ""
            raise ArgumentError(f"expected a number, not {brief(text)}{hint}")
        if not low <= value <= high:
            raise ArgumentError(f"expected a number from {low:g} to {high:g}, not {brief(text)}")
        return value

    return Parameter(expected, read, counts)


def choice(expected: str, known: Iterable[str]) -> Parameter:
    """A parameter that takes one of the `known` words, in upper or lower case."""
    by_lowercase = {name.lower(): name for name in known}

    def read(text: str) -> str:
        if text.lower() not in by_lowercase:
            raise ArgumentError(f"expected {expected}, not {brief(text)}; {suggest(text, by_lowercase.values())}")
        return by_lowercase[text.lower()]

    return Parameter(f"{expected} ({', '.join(by_lowercase.values())})", read)


def read_trigger(text: str) -> str:
    """Read what makes an animation play: a state or a key."""
    if text.lower() in STATES:
        return text.lower()
    try:
        return key_name(text)
    except ArgumentError:
        hint = suggest(text, [*STATES, *sorted(KEYS)])
        raise ArgumentError(f"expected a key or a state, not {brief(text)}; {hint}") from None


def as_number(text: str) -> float | None:
    """The number that a word spells, or None if it is not one."""
    text = text.replace("\N{MINUS SIGN}", "-")
    return float(text) if DECIMAL.fullmatch(text) else None


def read_number(word: Token) -> float:
    """Read a number from a list that the parser left as words, because its meaning depends on the object."""
    try:
        return float(number().read(word.text))
    except ArgumentError as error:
        raise Problem(word, str(error)) from None
