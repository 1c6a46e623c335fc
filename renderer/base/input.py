"""The keyboard, mouse and gamepads as one update sees them."""

import string
from collections.abc import Iterable

from renderer.base.errors import ArgumentError, brief, suggest

PAD_KEYS = frozenset(
    f"pad_{name}"
    for name in (
        *("left", "right", "up", "down", "a", "b", "x", "y", "start", "back"),
        *("left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    )
)
KEYS = frozenset(
    [
        *string.ascii_lowercase,
        *string.digits,
        *(f"f{number}" for number in range(1, 13)),
        *("left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "shift", "ctrl", "alt"),
        *("insert", "delete", "home", "end", "page_up", "page_down"),
        *("comma", "period", "minus", "equal", "slash", "backslash", "semicolon", "left_bracket", "right_bracket"),
        *("mouse_left", "mouse_right", "mouse_middle"),
        *PAD_KEYS,
    ]
)


def key_name(name: str) -> str:
    """Check the name of a key or a button, and return it in lower case."""
    known = name.lower() if isinstance(name, str) else ""
    if known not in KEYS:
        raise ArgumentError(f"unknown key {brief(name)}; {suggest(name, sorted(sorted(KEYS), key=len, reverse=True))}")
    return known


class Input:
    """The state of the keyboard, mouse and gamepads, which a game gets in each update.

    `held`, `pressed` and `released` take one or more key names, and are true if any of those keys is so.
    A tap shorter than a step is not lost: it is pressed, held and released in one update.
    """

    def __init__(self) -> None:
        self.mouse = (0.0, 0.0)  # in the renderer's pixels
        self.mouse_motion = (0.0, 0.0)  # since the last update
        self.wheel = 0.0  # notches away from the user since the last update
        self.untouched = True  # no key has been pressed, and none is scripted: a demo may play itself
        self.frame_seconds = 0.0  # how long the window's last frame really took; 0 with no window
        self._down: set[str] = set()
        self._pressed: set[str] = set()
        self._released: set[str] = set()

    def held(self, *keys: str) -> bool:
        """Whether any of these keys is down, or was tapped since the last update."""
        return _any_of(keys, self._down | self._pressed)

    def pressed(self, *keys: str) -> bool:
        """Whether any of these keys went down since the last update."""
        return _any_of(keys, self._pressed)

    def released(self, *keys: str) -> bool:
        """Whether any of these keys came up since the last update."""
        return _any_of(keys, self._released)

    def _hold(self, keys: set[str]) -> None:
        """Make exactly these keys be down."""
        self._pressed |= keys - self._down
        self._released |= self._down - keys
        self._down = set(keys)

    def _end_update(self) -> None:
        self._pressed.clear()
        self._released.clear()
        self.mouse_motion = (0.0, 0.0)
        self.wheel = 0.0


def _any_of(keys: Iterable[str], state: set[str]) -> bool:
    return not state.isdisjoint([key_name(key) for key in keys])
