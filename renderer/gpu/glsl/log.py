"""Turn a driver's compile log into messages about the author's own files."""

import re
from typing import NamedTuple

from renderer.base.errors import ShaderError
from renderer.gpu.glsl.source import Source

MAX_REPORTED = 5

_FORMS = [
    # Mesa:       0:40(15): error: ...
    re.compile(r"\d+:(?P<line>\d+)\(\d+\): (?:preprocessor )?(?P<level>error|warning): (?P<text>.*)"),
    # NVIDIA:     0(11) : error C1503: ...
    re.compile(r"\d+\((?P<line>\d+)\) ?: (?:fatal )?(?P<level>error|warning) (?P<text>.*)"),
    # AMD, Apple: ERROR: 0:10: ...
    re.compile(r"(?P<level>ERROR|WARNING): \d+:(?P<line>\d+): (?P<text>.*)"),
]


class Complaint(NamedTuple):
    """One error in a driver's log. Its line counts from 1, in the joined source."""

    line: int
    text: str


def parse_log(log: str) -> list[Complaint]:
    """The errors that name a line. Warnings are left out."""
    complaints = []
    for entry in log.splitlines():
        for form in _FORMS:
            match = form.match(entry.strip())
            if match and match["level"].lower() == "error":
                complaints.append(Complaint(int(match["line"]), match["text"].strip()))
    return list(dict.fromkeys(complaints))  # without repeats


def explain_failure(log: str, source: Source) -> ShaderError:
    """The error to raise for a failed compile. It names the author's own files and lines, where the log allows."""
    lines = source.lines
    authored = [line for line in lines if line.code.strip() and not line.is_from_pipeline]
    last_line = (authored or lines)[-1]

    # A line's other errors follow from its first.
    first_on_each_line = {complaint.line: complaint for complaint in reversed(parse_log(log))}
    messages = []
    for complaint in sorted(first_on_each_line.values())[:MAX_REPORTED]:
        number = min(max(complaint.line, 1), len(lines))
        line = lines[number - 1]
        if not line.is_from_pipeline or not authored:
            messages.append(str(line.error(complaint.text)))
        elif not messages:
            # An unclosed brace or a wrong signature shows only in our code, which follows the author's.
            hint = "after the end of the file; look for a missing } or ;, or a function with the wrong signature"
            messages.append(str(last_line.error(f"{complaint.text} ({hint})")))
    if messages:
        return ShaderError("\n".join(messages))
    without_headings = re.sub(r"GLSL \w+ failed|\b\w+_shader\n=+", "", log)
    detail = " ".join(without_headings.split())
    return ShaderError(f"{last_line.path}: {detail}")
