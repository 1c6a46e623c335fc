"""What the demo does while nobody touches it."""

from typing import NamedTuple

SECONDS = 40


class Stroke(NamedTuple):
    """A tool, used from one time to another while it moves in a line. Points are x + yj."""

    tool: str
    start: float
    end: float
    first: complex
    last: complex


_STROKES = (
    Stroke("dig", 0.6, 1.5, 134 + 100j, 98 + 112j),
    Stroke("water", 2.0, 6.0, 330 + 30j, 270 + 36j),
    Stroke("crate", 6.8, 6.8, 240 + 60j, 240 + 60j),
    Stroke("crate", 7.8, 7.8, 352 + 40j, 352 + 40j),
    Stroke("honey", 9.0, 12.5, 292 + 40j, 310 + 44j),
    Stroke("lava", 14.0, 19.0, 430 + 36j, 416 + 40j),
    Stroke("oil", 21.0, 24.0, 160 + 60j, 190 + 70j),
    Stroke("dig", 26.5, 29.0, 226 + 228j, 112 + 222j),
    Stroke("build", 30.5, 31.5, 200 + 70j, 250 + 96j),
    Stroke("acid", 32.0, 34.5, 204 + 30j, 212 + 34j),
)


def hand_at(time: float) -> tuple[str, complex, bool]:
    """The tool, where it is, and whether it is in use."""
    previous = Stroke("dig", 0, 0, 0, 190 + 70j)
    for stroke in _STROKES:
        if time < stroke.start:
            share = (time - previous.end) / (stroke.start - previous.end)
            return stroke.tool, previous.last + (stroke.first - previous.last) * share**2 * (3 - 2 * share), False
        if time < stroke.end + 0.05:
            share = min((time - stroke.start) / max(stroke.end - stroke.start, 0.05), 1)
            return stroke.tool, stroke.first + (stroke.last - stroke.first) * share, True
        previous = stroke
    return previous.tool, previous.last, False
