"""Check each line of words against the grammar, and make a statement of it."""

from dataclasses import dataclass, field
from typing import Any

from renderer.base.errors import ArgumentError, brief, suggest
from renderer.script.grammar import FORMS, Form
from renderer.script.lexer import lex
from renderer.script.parameters import Parameter
from renderer.script.problems import MAX_PROBLEMS, Problem, Token

_COMMAND_NAMES = {name.lower(): name for name in FORMS}


@dataclass(frozen=True, slots=True)
class Argument:
    """What was written for one parameter or option."""

    value: Any  # as the parameter read it; a list if the parameter has `counts`
    words: list[Token]
    span: Token  # covers all the words, or where they would stand, for an error to point at


@dataclass(slots=True)
class Statement:
    """One line of a script: a command, with its arguments and options."""

    name: str  # of the command, as in `FORMS`; empty if there is no such command
    words: list[Token]
    arguments: list[Argument] = field(default_factory=list)
    options: dict[str, Argument] = field(default_factory=dict)
    broken: bool = False  # it is kept only so that the names that it would have made cause no further errors

    def option(self, keyword: str, default: Any = None) -> Any:
        """The value of an option, or `default` if it was not given. That of a flag is True."""
        return self.options[keyword].value if keyword in self.options else default


def parse(text: str) -> tuple[list[Statement], list[Problem]]:
    """Return a script's statements and its problems. A line with a problem gives a statement that is `broken`."""
    lines, problems = lex(text)
    statements = []
    for words in lines:
        if len(problems) > MAX_PROBLEMS:
            break
        statement = Statement(_COMMAND_NAMES.get(words[0].keyword, ""), words)
        statements.append(statement)
        try:
            _read_arguments_and_options(statement)
        except Problem as problem:
            problems.append(problem)
            statement.broken = True
    return statements, problems


def _read_arguments_and_options(statement: Statement) -> None:
    if not statement.name:
        first = statement.words[0]
        hint = "comments start with //" if first.text.startswith(("#", ";", "--")) else suggest(first.text, FORMS)
        raise Problem(first, f"expected a command, not {brief(first.text)}; {hint}")
    form = FORMS[statement.name]
    reader = _LineReader(statement.words, form)
    statement.arguments = [reader.take_argument(parameter) for parameter in form.parameters]
    while not reader.at_end:
        keyword, word = reader.take_keyword()
        if keyword in statement.options:
            raise Problem(word, f"{keyword} is given twice")
        parameter = form.options[keyword]
        if parameter is None:
            statement.options[keyword] = Argument(True, words=[word], span=word)
        else:
            statement.options[keyword] = reader.take_argument(parameter)


class _LineReader:
    """Takes the words that follow a command's name, from left to right."""

    def __init__(self, words: list[Token], form: Form) -> None:
        self._words = words
        self._index = 1
        self._form = form
        self._keywords = {keyword.lower(): keyword for keyword in form.options}

    @property
    def at_end(self) -> bool:
        return self._index == len(self._words)

    def take_keyword(self) -> tuple[str, Token]:
        """Take the word that starts an option. Return it as the form spells it, and as it was written."""
        word = self._peek()
        form = self._form
        if word.keyword not in self._keywords:
            hint = suggest(word.text, form.options) if form.options else "quote a name that has spaces"
            expected = "an option or the end of the line" if form.options else "the end of the line"
            raise Problem(word, f"expected {expected}, not {brief(word.text)}; {hint}. It is written: {form.usage}")
        self._index += 1
        return self._keywords[word.keyword], word

    def take_argument(self, parameter: Parameter) -> Argument:
        """Take one word; or for a list, as many as it may have, up to the next keyword."""
        is_list = parameter.counts is not None
        counts = parameter.counts or (1,)
        first = self._peek()
        taken: list[Token] = []
        values = []
        while not self.at_end and len(taken) < counts[-1]:
            word = self._peek()
            if is_list and word.keyword in self._keywords:
                break
            try:
                values.append(parameter.read(word.text))
            except ArgumentError as error:
                if len(taken) in counts and self._keywords and word.text.isalpha():
                    break  # it is more likely a misspelt option
                raise Problem(word, str(error)) from None
            taken.append(word)
            self._index += 1
        if len(taken) not in counts:
            raise Problem(self._peek(), f"expected {parameter.expected}. It is written: {self._form.usage}")
        span = first.through(taken[-1]) if taken else first
        return Argument(values if is_list else values[0], words=taken, span=span)

    def _peek(self) -> Token:
        """The next word, or at the end of the line where it would stand."""
        return self._words[-1].after() if self.at_end else self._words[self._index]
