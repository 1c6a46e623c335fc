"""The keyboard, mouse and gamepads as one update sees them.

All of it follows from plain data: a list of events, and the position of each pad's axes.
"""

import math
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from renderer.base import checks
from renderer.base.errors import ArgumentError, brief, suggest

PAD_KEYS = frozenset(
    f"pad_{name}"
    for name in (
        *("left", "right", "up", "down", "a", "b", "x", "y", "start", "back"),
        *("left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    )
)
MOUSE_KEYS = frozenset(["mouse_left", "mouse_right", "mouse_middle"])
KEYS = frozenset(
    [
        *string.ascii_lowercase,
        *string.digits,
        *(f"f{number}" for number in range(1, 13)),
        *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "shift", "ctrl", "alt"),
        *("insert", "delete", "home", "end", "page_up", "page_down"),
        *("comma", "period", "minus", "equal", "slash", "backslash", "semicolon", "left_bracket", "right_bracket"),
        *MOUSE_KEYS,
        *PAD_KEYS,
    ]
)
# These give "repeat" events while they are held. A key that types repeats its text instead.
REPEATING_KEYS = frozenset(
    ["backspace", "delete", "enter", "left", "right", "up", "down", "home", "end", "page_up", "page_down"]
)
AXES = "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"
DEAD_ZONE = 0.15

# For the number of each pad that is plugged in, its axes before any dead zone. One that is left out is at 0.
PadAxes: TypeAlias = Mapping[int, Mapping[str, float]]

_OTHER_AXIS_OF_STICK = {"left_x": "left_y", "left_y": "left_x", "right_x": "right_y", "right_y": "right_x"}
_PAD_BUTTONS = sorted(key.removeprefix("pad_") for key in PAD_KEYS)


def key_name(name: str) -> str:
    """Check the name of a key or a button, and return it in lower case."""
    known = name.lower() if isinstance(name, str) else ""
    if known not in KEYS:
        raise ArgumentError(f"unknown key {brief(name)}; {suggest(name, sorted(sorted(KEYS), key=len, reverse=True))}")
    return known


class InputEvent(NamedTuple):
    """One thing that the player did, as `Input.events` lists it.

    A "press", "release" or "repeat" has a `key`, and for a gamepad's button also the number of the `pad`.
    A "text" event has the `text` that was typed.
    """

    kind: Literal["press", "release", "repeat", "text"]
    key: str = ""
    text: str = ""
    pad: int | None = None


class _KeyStates:
    """Which keys are held, pressed and released. Several things may hold one key, such as both Shifts."""

    def __init__(self) -> None:
        self.held: set[str] = set()  # a tap is held for one update, and released in the next
        self.pressed: set[str] = set()
        self.released: set[str] = set()
        self._holders = Counter[str]()

    def change(self, key: str, *, down: bool) -> bool:
        """Count one press or release. Returns whether it was the key's first press or its last release."""
        self._holders[key] += 1 if down else -1
        if down and self._holders[key] == 1:
            self.pressed.add(key)
            if key in self.held:
                self.released.add(key)  # it has been up since the last update
            return True
        return not down and self._holders[key] == 0

    def begin_update(self) -> None:
        held = {key for key, count in self._holders.items() if count > 0} | self.pressed
        self.released |= self.held - held
        self.held = held

    def end_update(self) -> None:
        self.pressed.clear()
        self.released.clear()


class Pad:
    """One gamepad, from `Input.pads`. While it is not `connected`, it is at rest.

    Its buttons have the names of the pad keys, with or without "pad_": "a", "start", "left", "right_trigger".
    """

    def __init__(self) -> None:
        self._keys = _KeyStates()
        self._axes: Mapping[str, float] | None = None

    @property
    def connected(self) -> bool:
        """Whether a pad of this number is plugged in, or scripted."""
        return self._axes is not None

    def held(self, *buttons: str) -> bool:
        """Whether any of these buttons is down on this pad, or was tapped since the last update."""
        return _any_of(map(_pad_key, buttons), self._keys.held)

    def pressed(self, *buttons: str) -> bool:
        """Whether any of these buttons went down on this pad since the last update."""
        return _any_of(map(_pad_key, buttons), self._keys.pressed)

    def released(self, *buttons: str) -> bool:
        """Whether any of these buttons came up on this pad since the last update."""
        return _any_of(map(_pad_key, buttons), self._keys.released)

    def axis(self, name: str, *, dead_zone: float = DEAD_ZONE) -> float:
        """How far a stick is pushed right or down, from -1 to 1; or a trigger is pulled, from 0 to 1.

        The names are "left_x", "left_y", "right_x", "right_y", "left_trigger" and "right_trigger". Within `dead_zone`
        of its rest it gives 0, and from there it rises evenly. A stick's zone is round, which keeps its direction.
        """
        checks.choice("axis", name, AXES)
        dead_zone = checks.number("dead_zone", dead_zone, 0, 0.99)
        axes = self._axes or {}
        value = axes.get(name, 0.0)
        across = axes.get(_OTHER_AXIS_OF_STICK[name], 0.0) if name in _OTHER_AXIS_OF_STICK else 0.0
        distance = math.hypot(value, across)
        if distance <= dead_zone:
            return 0.0
        return value / distance * min((distance - dead_zone) / (1 - dead_zone), 1.0)


class Pads:
    """The gamepads by number, from 0. Any number may be asked for; a loop goes up to the highest seen so far."""

    def __init__(self) -> None:
        self._by_number: dict[int, Pad] = {}
        self._count = 0

    def __getitem__(self, number: int) -> Pad:
        number = checks.integer("a pad's number", number, 0)
        if number not in self._by_number:
            self._by_number[number] = Pad()
        return self._by_number[number]

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Pad]:
        return (self[number] for number in range(self._count))

    def _begin_update(self, axes: PadAxes) -> None:
        self._count = max(self._count, max(axes, default=-1) + 1)
        for number in {*self._by_number, *axes}:
            pad = self[number]
            pad._axes = axes.get(number)
            pad._keys.begin_update()

    def _end_update(self) -> None:
        for pad in self._by_number.values():
            pad._keys.end_update()


class Input:
    """The state of the keyboard, mouse and gamepads, which a game gets in each update.

    `held`, `pressed` and `released` take one or more key names, and are true if any of those keys is so.
    A tap shorter than a step is not lost: it is pressed and held in one update, and released in the next.
    """

    def __init__(self) -> None:
        self.mouse = (0.0, 0.0)  # in the renderer's pixels
        self.mouse_motion = (0.0, 0.0)  # since the last update
        self.wheel = 0.0  # notches away from the user since the last update
        self.text = ""  # what was typed since the last update; Backspace and Enter are in `events`
        self.events: tuple[InputEvent, ...] = ()  # keys, buttons and text since the last update, in order
        self.pads = Pads()  # each gamepad by its number, from 0, to tell players apart
        self.untouched = True  # no key has been pressed, and none is scripted: a demo may play itself
        self._frame_seconds = 0.0
        self._frame_seconds_matter = False  # the game has read them, so a recording must have them
        self._keys = _KeyStates()

    @property
    def frame_seconds(self) -> float:
        """How long the window's last frame really took; 0 with no window."""
        self._frame_seconds_matter = True
        return self._frame_seconds

    @frame_seconds.setter
    def frame_seconds(self, seconds: float) -> None:
        self._frame_seconds = seconds

    def held(self, *keys: str) -> bool:
        """Whether any of these keys is down, or was tapped since the last update."""
        return _any_of(keys, self._keys.held)

    def pressed(self, *keys: str) -> bool:
        """Whether any of these keys went down since the last update."""
        return _any_of(keys, self._keys.pressed)

    def released(self, *keys: str) -> bool:
        """Whether any of these keys came up since the last update."""
        return _any_of(keys, self._keys.released)

    def _begin_update(self, events: Iterable[InputEvent], axes: PadAxes) -> None:
        """Take in what happened since the last update. Each release must follow a press of its own."""
        self.events = tuple(event for event in events if self._take(event))
        self.text = "".join(event.text for event in self.events)
        self._keys.begin_update()
        self.pads._begin_update(axes)

    def _take(self, event: InputEvent) -> bool:
        """Apply an event. Returns false if it changed nothing, as the second Shift does."""
        if event.kind not in ("press", "release"):
            return True
        down = event.kind == "press"
        changed = self._keys.change(event.key, down=down)
        return changed if event.pad is None else self.pads[event.pad]._keys.change(event.key, down=down)

    def _end_update(self) -> None:
        self._keys.end_update()
        self.pads._end_update()
        self.text = ""
        self.events = ()
        self.mouse_motion = (0.0, 0.0)
        self.wheel = 0.0


def _pad_key(button: str) -> str:
    name = button.lower().removeprefix("pad_") if isinstance(button, str) else button
    return "pad_" + checks.choice("button", name, _PAD_BUTTONS)


def _any_of(keys: Iterable[str], state: set[str]) -> bool:
    return not state.isdisjoint([key_name(key) for key in keys])
