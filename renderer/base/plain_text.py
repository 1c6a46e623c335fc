"""What the readers of text formats share."""

import re

DECIMAL = re.compile(r"[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?", re.ASCII)
_CONTINUED = re.compile(r"^(?:.*+(?<=\\)\n)++.*", re.MULTILINE)


def line_at(text: str, place: int) -> int:
    """The number, from 1, of the line that holds the character at index `place`."""
    return text.count("\n", 0, place) + 1


def join_continued(text: str, glue: str) -> str:
    """Join each line that ends in a backslash to the next. Empty lines follow, so that the rest keep their numbers."""
    if "\\\n" not in text:
        return text

    def join(match: re.Match[str]) -> str:
        lines = match[0]
        return lines.replace("\\\n", glue) + "\n" * lines.count("\n")

    return _CONTINUED.sub(join, text)


def describe_nul(text: str) -> str:
    """The end of a message, from the colon after the file's name, about text that holds a NUL."""
    line = line_at(text, text.index("\0"))
    return f"{line}: it holds a NUL, so it is not plain text; if it was saved as UTF-16, save it as UTF-8"
