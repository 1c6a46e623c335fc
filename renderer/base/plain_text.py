"""What the readers of text formats share."""

import re

DECIMAL = re.compile(r"[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?", re.ASCII)
_CONTINUED = re.compile(r"^(?:.*+(?<=\\)\n)++.*", re.MULTILINE)


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def join_continued(text: str, glue: str) -> str:
    """Join each line that ends in a backslash to the next. Empty lines follow, so that the rest keep their numbers."""
    if "\\\n" not in text:
        return text
    return _CONTINUED.sub(lambda lines: lines[0].replace("\\\n", glue) + "\n" * lines[0].count("\n"), text)


def describe_nul(text: str) -> str:
    """The end of a message, from the colon after the file's name, about text that holds a NUL."""
    line = line_at(text, text.index("\0"))
    return f"{line}: it holds a NUL, so it is not plain text; if it was saved as UTF-16, save it as UTF-8"
