"""Turns pyglet's events for a keyboard into ours: the names of keys, their repeats, and text."""

import sys
from collections.abc import Callable

from renderer.base.input import KEYS, MOUSE_KEYS, PAD_KEYS, InputEvent

# Where pyglet's name for a key is not ours in capitals.
_PYGLET_NAMES = {
    **{digit: (f"_{digit}", f"NUM_{digit}") for digit in "0123456789"},
    **{name: (f"L{name.upper()}", f"R{name.upper()}") for name in ("shift", "ctrl", "alt")},
    "enter": ("ENTER", "NUM_ENTER"),
    "minus": ("MINUS", "NUM_SUBTRACT"),
    "equal": ("EQUAL", "PLUS", "NUM_ADD"),
    "page_up": ("PAGEUP",),
    "page_down": ("PAGEDOWN",),
    "left_bracket": ("BRACKETLEFT",),
    "right_bracket": ("BRACKETRIGHT",),
}
# pyglet tells of a repeat only as another motion of a text cursor. These are the motions of each key.
_PYGLET_MOTIONS = {
    **{name: (name.upper(),) for name in ("backspace", "delete", "up", "down")},
    "left": ("LEFT", "PREVIOUS_WORD"),
    "right": ("RIGHT", "NEXT_WORD"),
    "home": ("BEGINNING_OF_LINE", "BEGINNING_OF_FILE"),
    "end": ("END_OF_LINE", "END_OF_FILE"),
    "page_up": ("PREVIOUS_PAGE",),
    "page_down": ("NEXT_PAGE",),
}


def symbol_names() -> dict[int, str]:
    """Our name for each of pyglet's symbols that has one."""
    from pyglet.window import key

    names: dict[int, str] = {
        getattr(key, symbol): name
        for name in KEYS - PAD_KEYS - MOUSE_KEYS
        for symbol in _PYGLET_NAMES.get(name, (name.upper(),))
    }
    if sys.platform == "darwin":
        names[key.LCOMMAND] = names[key.RCOMMAND] = "ctrl"
    return names


class Keyboard:
    """pyglet calls the `on_` methods by name, and `report` is called with each event that comes of them."""

    def __init__(self, report: Callable[[InputEvent], None]) -> None:
        from pyglet.window import key

        self._report = report
        self._names = symbol_names()
        self._keys_by_motion: dict[int, str] = {
            getattr(key, f"MOTION_{motion}"): name for name, motions in _PYGLET_MOTIONS.items() for motion in motions
        }
        self._down: dict[int, str] = {}  # by pyglet's symbol, since two keys can share a name
        self._just_pressed = ""  # the key whose next motion is that of its press, and no repeat
        self._high_surrogate = ""

    def release_all(self) -> None:
        """Let go of every key, since its real release may never arrive."""
        for symbol in list(self._down):
            self.on_key_release(symbol, 0)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Report a key that has a name."""
        if symbol in self._names and symbol not in self._down:
            name = self._down[symbol] = self._names[symbol]
            if sys.platform != "darwin":  # there, the first motion comes before the press
                self._just_pressed = name
            self._report(InputEvent("press", name))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Report the release of a key whose press was reported."""
        if symbol in self._down:
            self._report(InputEvent("release", self._down.pop(symbol)))

    def on_text(self, text: str) -> None:
        """Report what was typed. Enter comes this way too, but is no text."""
        if text == "\r":
            self._report_if_repeat("enter")
        elif "\ud800" <= text <= "\udbff":  # Windows sends an emoji in two halves
            self._high_surrogate = text
        else:
            whole = (self._high_surrogate + text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            self._high_surrogate = ""
            if whole:
                self._report(InputEvent("text", text=whole))

    def on_text_motion(self, motion: int) -> None:
        """Report the repeat of a key such as Backspace."""
        if motion in self._keys_by_motion:
            self._report_if_repeat(self._keys_by_motion[motion])

    def on_text_motion_select(self, motion: int) -> None:
        """The same, while Shift is held."""
        self.on_text_motion(motion)

    def _report_if_repeat(self, name: str) -> None:
        if name == self._just_pressed:
            self._just_pressed = ""
        elif name in self._down.values():
            self._report(InputEvent("repeat", name))
