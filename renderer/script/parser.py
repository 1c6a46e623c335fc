"""Lines of words to commands."""

from dataclasses import dataclass, field
from typing import Any

from renderer.base.errors import ArgumentError, brief, suggest
from renderer.script.grammar import FORMS, Form, Slot
from renderer.script.lexer import lex
from renderer.script.problems import MAX_PROBLEMS, Problem, Token

_COMMANDS = {name.lower(): name for name in FORMS}


@dataclass(frozen=True, slots=True)
class Argument:
    value: Any
    tokens: list[Token]
    place: Token  # all of them, or where they would stand


@dataclass(slots=True)
class Command:
    name: str
    words: list[Token]
    arguments: list[Argument] = field(default_factory=list)
    options: dict[str, Argument] = field(default_factory=dict)
    broken: bool = False  # it is kept only so that the names that it would have made cause no further errors

    def option(self, keyword: str, default: Any = None) -> Any:
        return self.options[keyword].value if keyword in self.options else default


def parse(text: str) -> tuple[list[Command], list[Problem]]:
    lines, problems = lex(text)
    commands = []
    for words in lines:
        if len(problems) > MAX_PROBLEMS:
            break
        commands.append(command := Command(_COMMANDS.get(words[0].keyword, ""), words))
        try:
            _read(command)
        except Problem as problem:
            problems.append(problem)
            command.broken = True
    return commands, problems


def _read(command: Command) -> None:
    first, *rest = command.words
    if not command.name:
        hint = "comments start with //" if first.text.startswith(("#", ";", "--")) else suggest(first.text, FORMS)
        raise Problem(first, f"expected a command, not {brief(first.text)}; {hint}")
    form = FORMS[command.name]
    words = _Words(rest, form, command.words[-1].after())
    command.arguments = [words.take(slot) for slot in form.slots]
    while word := words.next():
        if (keyword := words.keywords.get(word.keyword)) is None:
            hint = suggest(word.text, form.options) if form.options else "quote a name that has spaces"
            expected = "an option or the end of the line" if form.options else "the end of the line"
            raise Problem(word, f"expected {expected}, not {brief(word.text)}; {hint}. It is written: {form.usage}")
        if keyword in command.options:
            raise Problem(word, f"{keyword} is given twice")
        slot = form.options[keyword]
        command.options[keyword] = Argument(True, [word], word) if slot is None else words.take(slot)


class _Words:
    def __init__(self, words: list[Token], form: Form, end: Token) -> None:
        self._waiting, self._form, self._end = words[::-1], form, end
        self.keywords = {keyword.lower(): keyword for keyword in form.options}

    def next(self) -> Token | None:
        return self._waiting.pop() if self._waiting else None

    def take(self, slot: Slot) -> Argument:
        """One word; or for a list, as many as it may have, up to the next keyword."""
        waiting, counts = self._waiting, slot.counts or (1,)
        place, taken, values = waiting[-1] if waiting else self._end, list[Token](), []
        while waiting and len(taken) < counts[-1] and not (slot.counts and waiting[-1].keyword in self.keywords):
            try:
                values.append(slot.read(waiting[-1].text))
            except ArgumentError as error:
                if len(taken) in counts and self.keywords and waiting[-1].text.isalpha():
                    break  # it is more likely a misspelt option
                raise Problem(waiting[-1], str(error)) from None
            taken.append(waiting.pop())
        if len(taken) not in counts:
            raise Problem(
                waiting[-1] if waiting else self._end, f"expected {slot.expected}. It is written: {self._form.usage}"
            )
        return Argument(
            values if slot.counts else values[0], taken, place._replace(stop=taken[-1].stop) if taken else place
        )
