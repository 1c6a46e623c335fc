"""Split a script's text into lines of words."""

import re

from renderer.script.problems import Problem, Token

# Word processors and chat programs curl quotes. An apostrophe inside a word is part of it.
_QUOTES = ('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019")
_OPENERS = "".join(opener for opener, _ in _QUOTES)
_QUOTED = "|".join(f"{opener}[^{closer}\n]*{closer}" for opener, closer in _QUOTES)
_COLOR_FUNCTION = r"(?i:(?:rgb|hsl)a?\([^()\n]{0,80}\))"  # one word, though it may have spaces
_PLAIN_WORD = r"(?:(?!/[/*]|,\s|,$)\S)+"  # it ends at a space, a comment or a trailing comma
_PIECE = re.compile(
    "|".join(
        [
            r"(?P<end>\n)",
            r"(?P<space>[^\S\n]+|//[^\n]*|,(?=\s|$))",
            r"(?P<comment>/\*.*?\*/)",
            r"(?P<open_comment>/\*.*)",
            f"(?P<quoted>{_QUOTED})",
            f"(?P<open_quote>[{_OPENERS}][^\n]*)",
            f"(?P<word>{_COLOR_FUNCTION}|{_PLAIN_WORD})",
        ]
    ),
    re.DOTALL,
)


def lex(text: str) -> tuple[list[list[Token]], list[Problem]]:
    """Return the lines that have words, and any problems with quotes and comments.

    A comment over several lines ends the line on which it opens.
    """
    lines: list[list[Token]] = [[]]
    problems = []
    line_number = 1
    line_start = 0
    for piece in _PIECE.finditer(text):
        kind = piece.lastgroup
        found = piece[0]
        token = Token(found, line=line_number, start=piece.start() - line_start, stop=piece.end() - line_start)
        if kind == "word":
            lines[-1].append(token)
        elif kind == "quoted":
            lines[-1].append(token._replace(text=found[1:-1], quoted=True))
        elif kind == "open_comment":
            opener = token._replace(stop=token.start + 2)
            problems.append(Problem(opener, "this comment is never closed; expected */"))
        elif kind == "open_quote":
            problems.append(Problem(token, "these quotes are not closed on their line"))
            lines[-1].clear()
        elif "\n" in found:
            line_number += found.count("\n")
            line_start = piece.start() + found.rindex("\n") + 1
            if lines[-1]:
                lines.append([])
    return [line for line in lines if line], problems
