"""Text to lines of words."""

import re

from renderer.script.problems import Problem, Token

# Word processors and chat programs curl quotes. An apostrophe inside a word is part of it.
_QUOTES = ('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019")
_OPENERS = "".join(opener for opener, _ in _QUOTES)
_PIECE = re.compile(
    "|".join(
        [
            r"(?P<end>\n)",
            r"(?P<space>[^\S\n]+|//[^\n]*|,(?=\s|$))",
            r"(?P<comment>/\*.*?\*/)",
            r"(?P<open_comment>/\*.*)",
            "(?P<quoted>" + "|".join(f"{opener}[^{closer}\n]*{closer}" for opener, closer in _QUOTES) + ")",
            f"(?P<open_quote>[{_OPENERS}][^\n]*)",
            r"(?P<word>(?i:(?:rgb|hsl)a?\([^()\n]{0,80}\))|(?:(?!/[/*]|,\s|,$)\S)+)",
        ]
    ),
    re.DOTALL,
)


def lex(text: str) -> tuple[list[list[Token]], list[Problem]]:
    """The lines that have words. A comment over several lines ends the line on which it opens."""
    lines: list[list[Token]] = [[]]
    problems, number, line_start = [], 1, 0
    for piece in _PIECE.finditer(text):
        kind, found = piece.lastgroup, piece[0]
        token = Token(found, number, piece.start() - line_start, piece.end() - line_start)
        if kind == "word":
            lines[-1].append(token)
        elif kind == "quoted":
            lines[-1].append(token._replace(text=found[1:-1], quoted=True))
        elif kind == "open_comment":
            problems.append(Problem(token._replace(stop=token.start + 2), "this comment is never closed; expected */"))
        elif kind == "open_quote":
            problems.append(Problem(token, "these quotes are not closed on their line"))
            lines[-1].clear()
        elif "\n" in found:
            number, line_start = number + found.count("\n"), piece.start() + found.rindex("\n") + 1
            lines += [[]] if lines[-1] else []
    return [line for line in lines if line], problems
