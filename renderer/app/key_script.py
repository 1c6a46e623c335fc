"""Scripted input, written like "right:0-1.5,space:1,'Ada':2,mouse_left(40,30):2.5,pad1_left_x=0.5:0-3"."""

import bisect
import itertools
import math
import re
import string
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from renderer.app.gamepads import PRESS_AMOUNT, amounts_of_keys
from renderer.app.key_names import PAD_NAME, Control, control_named
from renderer.app.mouse_script import MouseMove, MouseScript
from renderer.app.replay import LineError
from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.base.input import AXES, MOUSE_KEYS, REPEATING_KEYS, InputEvent, PadAxes

REPEAT_DELAY = 0.5  # seconds until a held key repeats
REPEAT_RATE = 30  # times a second

_SECONDS = r"(?:\d{1,9}(?:\.\d*)?|\.\d+)"
_QUOTED = r"""(?:"[^"\n]*"|'[^'\n]*')"""
_NUMBER = rf"[-+]?{_SECONDS}"
# A comma inside quotes or a position does not end an entry. A comment is matched too, as an empty one.
_UP_TO_SEPARATOR = re.compile(rf"#.*|(\s*(?:{_QUOTED}|\w+\s*\([^():#]*\))?[^,#]*)")
_ENTRY = re.compile(
    rf"(?:(?P<quoted>{_QUOTED})|(?P<name>\w+)"
    rf"(?:\s*=\s*(?P<value>{_NUMBER})|\s*\(\s*(?P<x>{_NUMBER})\s*,\s*(?P<y>{_NUMBER})\s*\))?)"
    rf"\s*:\s*(?P<start>{_SECONDS})(?:\s*[-\N{{EN DASH}}]\s*(?P<end>{_SECONDS}))?",
    re.ASCII,
)
_MODIFIERS = frozenset(["shift", "ctrl", "alt"])
# What each key types on a US keyboard, without Shift and with it.
_TYPED = {
    **{letter: letter + letter.upper() for letter in string.ascii_lowercase},
    **{digit: digit + symbol for digit, symbol in zip("1234567890", "!@#$%^&*()", strict=True)},
    "space": "  ",
    "comma": ",<",
    "period": ".>",
    "minus": "-_",
    "equal": "=+",
    "slash": "/?",
    "backslash": "\\|",
    "semicolon": ";:",
    "left_bracket": "[{",
    "right_bracket": "]}",
}


class _Span(NamedTuple):
    """The updates that one entry covers."""

    first: int
    stop: int
    place: int  # of its entry in the script
    value: float = 1.0  # of an axis, or the wheel


class KeyScript:
    """Says what a script does in each update, where updates are `step` seconds apart.

    A range includes its start and not its end. One time alone holds the key for one step. Within a step, keys come up
    first, then Shift, Ctrl and Alt go down, and then the rest happens in the order that it was written.
    """

    def __init__(self, text: str, step: float) -> None:
        self._step = step
        self._keys = defaultdict[Control, list[_Span]](list)
        self._axes = defaultdict[Control, list[_Span]](list)
        self._events = defaultdict[int, list[tuple[int, InputEvent]]](list)  # by update, each after its place in it
        self._wheel: list[_Span] = []
        self._mouse_moves: list[MouseMove] = []
        self.length = 0  # in updates
        entries = [
            (number, entry.strip())
            for number, line in enumerate(text.split("\n"), 1)
            for entry in _UP_TO_SEPARATOR.findall(line)
            if entry.strip()
        ]
        self._is_empty = not entries
        for place, (line_number, entry) in enumerate(entries):
            try:
                self._add(entry, place)
            except ArgumentError as error:
                raise LineError(line_number, error) from None
        self.mouse = MouseScript(self._mouse_moves)
        axes_by_name = {f"{axis.name} of pad {axis.pad}": spans for axis, spans in self._axes.items()}
        for name, spans in {**axes_by_name, "the wheel": self._wheel}.items():
            spans.sort()
            for earlier, later in itertools.pairwise(spans):
                if later.first < earlier.stop:
                    raise LineError(entries[later.place][0], f"keys: {name} is given two values at once")
        for key, spans in self._keys.items():
            spans[:] = _joined(spans)
            for span in spans:
                place = -1 if key.name in _MODIFIERS else span.place
                self._events[span.first].append((place, InputEvent("press", key.name, pad=key.pad)))
                self._events[span.stop].append((-2, InputEvent("release", key.name, pad=key.pad)))
        self._pads = {control.pad for control in (*self._keys, *self._axes) if control.pad is not None}
        self._keystrokes = sorted(
            (span.first, span.place, span.stop, key.name)
            for key, spans in self._keys.items()
            if key.pad is None and key.name not in _MODIFIERS | MOUSE_KEYS
            for span in spans
        )

    def __bool__(self) -> bool:
        return not self._is_empty

    def held(self, update: int) -> set[str]:
        """The keys that are down in the update of that number."""
        return {event.key for event in self.presses_held(update)}

    def presses_held(self, update: int) -> list[InputEvent]:
        """The press of each key that is down in that update."""
        held = (key for key, spans in self._keys.items() if _span_at(spans, update))
        return [InputEvent("press", key.name, pad=key.pad) for key in held]

    def events(self, update: int) -> list[InputEvent]:
        """What happens in that update, with the text that its keys type."""
        events = []
        for _, event in sorted(self._events.get(update, ()), key=lambda placed: placed[0]):
            events.append(event)
            if event.kind == "press":
                events += self._typed_by(event.key, update)
        return events + self._repeats(update)

    def axes(self, update: int) -> PadAxes:
        """The axes of each pad that the script names. A trigger that is held as a key is pulled all the way."""
        pads: dict[int, dict[str, float]] = {pad: {} for pad in self._pads}
        for pad, axes in pads.items():
            for name in AXES:
                spans = self._axes.get(Control(name, pad), [])
                key_spans = self._keys.get(Control(f"pad_{name}", pad), [])
                if span := _span_at(spans, update) or _span_at(key_spans, update):
                    axes[name] = span.value
        return pads

    def wheel(self, update: int) -> float:
        """The notches that the wheel turns in that update."""
        span = _span_at(self._wheel, update)
        return span.value / (span.stop - span.first) if span else 0.0

    def _typed_by(self, key: str, update: int) -> list[InputEvent]:
        if key not in _TYPED:
            return []
        held = self.held(update)
        return [] if held & {"ctrl", "alt"} else [InputEvent("text", text=_TYPED[key]["shift" in held])]

    def _repeats(self, update: int) -> list[InputEvent]:
        """As on a keyboard, only the key that went down last repeats."""
        count = bisect.bisect(self._keystrokes, update, key=lambda keystroke: keystroke[0])
        if not count:
            return []
        first, _, stop, key = self._keystrokes[count - 1]
        if update >= stop:
            return []
        times = self._repeats_after(update - first) - self._repeats_after(update - first - 1)
        return times * ([InputEvent("repeat", key)] if key in REPEATING_KEYS else self._typed_by(key, update))

    def _repeats_after(self, updates: int) -> int:
        return max(math.floor((updates * self._step - REPEAT_DELAY) * REPEAT_RATE + 1e-6) + 1, 0)

    def _add(self, entry: str, place: int) -> None:
        match = _ENTRY.fullmatch(entry)
        if match is None:
            raise ArgumentError(
                f"keys: expected KEY:TIME or KEY:START-END in seconds, not {brief(entry)}. "
                "In place of KEY there may be 'text' in quotes, a click such as mouse_left(40,30), "
                "or an axis such as pad_left_x=0.5"
            )
        start = float(match["start"])
        end = float(match["end"] or start)
        if end < start:
            raise ArgumentError(f"keys: {entry!r} ends before it starts")
        first = self._first_update_from(start)
        span = _Span(first, self._first_update_from(end) if match["end"] else first + 1, place)
        self.length = max(self.length, span.stop)
        if match["quoted"]:
            self._add_text(match["quoted"][1:-1], span)
        elif match["x"]:
            arrival = span.stop if match["end"] else first
            self._add_position(match["name"].lower(), (float(match["x"]), float(match["y"])), span, arrival)
        elif match["value"] and match["name"].lower() == "wheel":
            self._wheel.append(span._replace(stop=max(span.stop, first + 1), value=float(match["value"])))
        elif match["value"]:
            self._add_axis(match["name"], span._replace(value=float(match["value"])))
        else:
            self._keys[control_named(match["name"])].append(span)

    def _add_text(self, text: str, span: _Span) -> None:
        """Its characters are spread evenly over the span."""
        for index, character in enumerate(text):
            if unicodedata.category(character) == "Cc":
                raise ArgumentError(f"keys: {character!r} cannot be typed as text; script its key, such as tab:1")
            update = span.first + (span.stop - span.first) * index // len(text)
            self._events[update].append((span.place, InputEvent("text", text=character)))

    def _add_position(self, name: str, position: tuple[float, float], span: _Span, arrival: int) -> None:
        if name in MOUSE_KEYS:
            self._keys[Control(name)].append(span)
            self._mouse_moves.append(MouseMove(span.first, span.first, span.place, position, is_click=True))
        elif name == "mouse":
            self._mouse_moves.append(MouseMove(span.first, arrival, span.place, position, is_click=False))
        else:
            raise ArgumentError(
                f"keys: only mouse and its buttons take a position, as in mouse_left(40,30):1; not {brief(name)}"
            )

    def _add_axis(self, name: str, span: _Span) -> None:
        match = PAD_NAME.fullmatch(name.lower())
        if match is None:
            raise ArgumentError(
                f"keys: only the wheel or a pad's axis takes a value, as in pad_left_x=0.5:0-1; not {brief(name)}"
            )
        pad = int(match[1] or 0)
        axis = checks.choice("axis", match[2], AXES)
        checks.number(f"keys: {name}", span.value, 0 if axis.endswith("trigger") else -1, 1)
        if span.first < span.stop:
            self._axes[Control(axis, pad)].append(span)
        for key, amount in amounts_of_keys(axis, span.value).items():
            if amount > PRESS_AMOUNT:
                self._keys[Control(key, pad)].append(span)

    def _first_update_from(self, seconds: float) -> int:
        return math.ceil(seconds / self._step - 1e-6)  # 0.1 / (1 / 60) is just over 6


def _joined(spans: list[_Span]) -> list[_Span]:
    """In order, with those that touch or overlap made one, and none that is empty."""
    joined: list[_Span] = []
    for span in sorted(spans):
        if joined and span.first <= joined[-1].stop:
            joined[-1] = joined[-1]._replace(stop=max(joined[-1].stop, span.stop))
        elif span.first < span.stop:
            joined.append(span._replace(value=1.0))
    return joined


def _span_at(spans: list[_Span], update: int) -> _Span | None:
    """The one that covers the update, of spans that are in order and do not overlap."""
    count = bisect.bisect(spans, update, key=lambda span: span.first)
    return spans[count - 1] if count and update < spans[count - 1].stop else None
