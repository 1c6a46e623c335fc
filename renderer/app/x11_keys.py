"""Mends how pyglet reads keys on X11. It has no public way to do so."""

import ctypes
from typing import Any

from renderer.app.keyboard import symbol_names

# The letters of a US keyboard, by X's key codes, which follow a key's place whatever the layout.
_US_LETTERS = {
    code: ord(letter)
    for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
    for code, letter in enumerate(row, first)
}
_FUNCTION_SYMBOLS = range(0xFD00, 0x10000)  # of keys that type nothing, and of the keypad
_LAST_LATIN_1 = 0xFF


class X11KeyReader:
    """Takes the place of a pyglet window's function that finds the text and the symbol of an X key event."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._read = window._event_text_symbol
        self._named = symbol_names().keys()
        self._focus_window: int | None = None
        self._symbols: dict[int, int | None] = {}  # of the keys that are down, by key code
        window._event_text_symbol = self
        window.push_handlers(on_deactivate=self._forget_keys)

    def __call__(self, event: Any) -> tuple[str | None, int | None]:
        from pyglet.libs.x11 import xlib

        # An accent joins the next letter only in the X window that the input context is tied to. Keys go to an inner
        # window while the pointer is over it, and full screen replaces both.
        if self._window._x_ic and event.xany.window != self._focus_window:
            self._focus_window = event.xany.window
            xlib.XSetICValues(self._window._x_ic, b"focusWindow", ctypes.c_ulong(event.xany.window), None)
        try:
            text, symbol = self._read(event)
        except UnicodeDecodeError as error:  # pyglet expects ASCII under LC_ALL=C, where X gives Latin-1
            text = error.object.decode("latin-1")
            symbol = None
        # A key keeps the symbol that it went down with. Otherwise 1 stays held if it comes up as "!".
        if event.type == xlib.KeyRelease:
            symbol = self._symbols.pop(event.xkey.keycode, symbol)
        elif event.xkey.keycode:
            symbol = self._symbols.setdefault(event.xkey.keycode, self._named_symbol(event, symbol))
        return text, symbol

    def _named_symbol(self, event: Any, typed: int | None) -> int | None:
        """The key that types "!" with Shift is 1, and so is the French one that types "&". A Russian "ц" is W."""
        from pyglet.libs.x11 import xlib

        plain, shifted = (xlib.XLookupKeysym(event.xkey, level) for level in (0, 1))
        if typed in self._named or plain in _FUNCTION_SYMBOLS:
            return typed
        in_its_place = _US_LETTERS.get(event.xkey.keycode) if plain > _LAST_LATIN_1 else None
        return next((each for each in (plain, shifted, in_its_place) if each in self._named), typed)

    def _forget_keys(self) -> None:
        """Their releases go to another window, and pyglet would take their next presses for repeats."""
        self._symbols.clear()
        self._window.pressed_keys = set()
