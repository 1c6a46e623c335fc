"""A recording of a player's input, and the reader of its file. docs/input.md describes the format."""

import bisect
import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from renderer.app.key_names import MAX_PADS, control_named
from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest
from renderer.base.input import AXES, InputEvent, PadAxes

HEADER = "renderer recording"
VERSION = 1
MAX_KEYS_BYTES = 64 << 20

_MAX_SIDE = 1 << 15
_KEY_EVENTS: dict[str, Literal["press", "release", "repeat"]] = {
    "press": "press",
    "release": "release",
    "repeat": "repeat",
}
_KINDS = *_KEY_EVENTS, "text", "mouse", "motion", "wheel", "pad", "unplug", "size", "frame_seconds", "touched", "end"
_LINE = re.compile(r"(\d{1,9})\s+(\S+)\s*(.*)", re.ASCII)
_BEFORE_COMMENT = re.compile(r"""((?:[^"#]|"(?:[^"\\]|\\.)*+")*+)#""")  # a # inside a JSON string starts none


class LineError(Exception):
    """A mistake in a key script or a recording. Whoever knows the file's name reports it."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(slots=True)
class RecordedStep:
    """All that a game can learn from outside in one update."""

    size: tuple[int, int] | None = None  # of the renderer, once its window has changed it
    axes: PadAxes = field(default_factory=dict)
    mouse: tuple[float, float] = (0.0, 0.0)
    frame_seconds: float = 0.0
    untouched: bool = True
    events: list[InputEvent] = field(default_factory=list)
    mouse_motion: tuple[float, float] = (0.0, 0.0)
    wheel: float = 0.0

    def following(self) -> "RecordedStep":
        """The next update, if the player does nothing in it."""
        return RecordedStep(self.size, self.axes, self.mouse, self.frame_seconds, self.untouched)


def is_recording(text: str) -> bool:
    """Whether the text is a recording, and not a key script."""
    first_line = re.search(r"^[^\S\n]*([^#\s].*)", text, re.MULTILINE)
    return first_line is not None and first_line[1].startswith(HEADER)


class Replay:
    """A recording that has been read. It lasts `length` updates of `step` seconds, in a renderer of `size`."""

    step: float
    size: tuple[int, int]

    def __init__(self, text: str) -> None:
        self._changed_updates = [-1]  # in order
        self._changed_steps = [RecordedStep()]
        self._presses = Counter[InputEvent]()  # those not yet released
        self.length = -1
        header_readers = [self._read_version, self._read_step, self._read_size]
        number = 0
        for number, line in enumerate(text.rstrip().split("\n"), 1):
            line = _without_comment(line).strip()
            if not line:
                continue
            try:
                (header_readers.pop(0) if header_readers else self._read_line)(line)
            except ArgumentError as error:
                raise LineError(number, error) from None
        if self.length < 0:
            raise LineError(number, "the recording is cut short: its last line should be an update's number and 'end'")

    @property
    def last_releases(self) -> list[InputEvent]:
        """The release of each key that is still down when it ends."""
        return [press._replace(kind="release") for press in self._presses.elements()]

    def at(self, update: int) -> RecordedStep:
        """What the game is given in the update of that number."""
        index = bisect.bisect(self._changed_updates, update) - 1
        step = self._changed_steps[index]
        return step if self._changed_updates[index] == update else step.following()

    def changed_before(self, update: int) -> list[int]:
        """The earlier updates in which anything happens."""
        return self._changed_updates[1 : bisect.bisect_left(self._changed_updates, update)]

    def _read_version(self, line: str) -> None:
        version = line.removeprefix(HEADER).strip()
        if version != str(VERSION):
            raise ArgumentError(f"this release reads recordings of version {VERSION}, not {brief(version)}")

    def _read_step(self, line: str) -> None:
        (seconds,) = _numbers(_after("step", line), 1)
        self.step = checks.number("step", seconds, 1e-6)

    def _read_size(self, line: str) -> None:
        self.size = _size(_after("size", line))

    def _read_line(self, line: str) -> None:
        if self.length >= 0:
            raise ArgumentError(f"nothing may follow the recording's end, but here is {brief(line)}")
        match = _LINE.fullmatch(line)
        if match is None:
            raise ArgumentError(f"expected an update's number and what happened, like '12 press a', not {brief(line)}")
        update, kind, rest = int(match[1]), match[2], match[3]
        if kind not in _KINDS:
            raise ArgumentError(f"unknown word {brief(kind)}; {suggest(kind, _KINDS)}")
        if update < self._changed_updates[-1]:
            raise ArgumentError(f"update {update} follows update {self._changed_updates[-1]}; they must be in order")
        if kind == "end":
            _numbers(rest, 0)
            self._end_at(update)
            return
        if update > self._changed_updates[-1]:
            self._changed_updates.append(update)
            self._changed_steps.append(self._changed_steps[-1].following())
        self._change(self._changed_steps[-1], kind, rest)

    def _end_at(self, update: int) -> None:
        if update == self._changed_updates[-1]:
            raise ArgumentError(f"the end must come after update {update}, as in '{update + 1} end'")
        self.length = update

    def _change(self, step: RecordedStep, kind: str, rest: str) -> None:
        match kind:
            case "press" | "release" | "repeat":
                step.events.append(self._key_event(_KEY_EVENTS[kind], rest))
            case "text":
                step.events.append(InputEvent("text", text=_quoted_text(rest)))
            case "mouse":
                step.mouse = _pair(rest)
            case "motion":
                step.mouse_motion = _pair(rest)
            case "wheel":
                (step.wheel,) = _numbers(rest, 1)
            case "pad":
                pad, *amounts = _numbers(rest, 1 + len(AXES))
                step.axes = {**step.axes, _pad_number(pad): dict(zip(AXES, amounts, strict=True))}
            case "unplug":
                unplugged = _pad_number(*_numbers(rest, 1))
                step.axes = {pad: axes for pad, axes in step.axes.items() if pad != unplugged}
            case "size":
                step.size = _size(rest)
            case "frame_seconds":
                step.frame_seconds = checks.number(kind, _numbers(rest, 1)[0], 0)
            case "touched":
                _numbers(rest, 0)
                step.untouched = False

    def _key_event(self, kind: Literal["press", "release", "repeat"], name: str) -> InputEvent:
        key, pad = control_named(name)
        press = InputEvent("press", key, pad=pad)
        if kind == "release" and not self._presses[press]:
            raise ArgumentError(f"{name} is released, but it is not down")
        self._presses[press] += {"press": 1, "release": -1, "repeat": 0}[kind]
        return press._replace(kind=kind)


def _without_comment(line: str) -> str:
    match = _BEFORE_COMMENT.match(line)
    return match[1] if match else line


def _after(word: str, line: str) -> str:
    if not line.startswith(word):
        raise ArgumentError(f"expected the recording's {word}, not {brief(line)}")
    return line.removeprefix(word)


def _numbers(text: str, count: int) -> list[float]:
    try:
        numbers = [float(word) for word in text.split()]
        if len(numbers) == count and all(math.isfinite(number) for number in numbers):
            return numbers
    except ValueError:
        pass
    wanted = {0: "nothing more", 1: "a number"}.get(count, f"{count} numbers")
    raise ArgumentError(f"expected {wanted}, not {brief(text.strip())}")


def _pair(text: str) -> tuple[float, float]:
    x, y = _numbers(text, 2)
    return x, y


def _size(text: str) -> tuple[int, int]:
    width, height = _pair(text)
    if not all(side.is_integer() and 1 <= side <= _MAX_SIDE for side in (width, height)):
        raise ArgumentError(f"a size is two whole numbers from 1 to {_MAX_SIDE}, not {brief(text.strip())}")
    return int(width), int(height)


def _pad_number(number: float) -> int:
    if not (number.is_integer() and 0 <= number < MAX_PADS):
        raise ArgumentError(f"a pad's number is from 0 to {MAX_PADS - 1}, not {number:g}")
    return int(number)


def _quoted_text(quoted: str) -> str:
    try:
        if quoted.startswith('"'):
            return str(json.loads(quoted))
    except ValueError:
        pass
    raise ArgumentError(f'expected text in double quotes, like "a", not {brief(quoted)}')
