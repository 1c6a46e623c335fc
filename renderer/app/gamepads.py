"""Gamepads, whose buttons and directions become keys such as "pad_a" and "pad_left".

pyglet's objects are `Any` here, because pyglet is slow to import and is loaded only when a window opens.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from renderer.base.input import PAD_KEYS

# How far a stick or trigger must move, from 0 to 1. They differ so that one held between them does not flicker.
_PRESS_AMOUNT = 0.45
_RELEASE_AMOUNT = 0.3
_LINUX_INPUT_PATHS = "/dev/input", "/proc/bus/input/devices"


class _PadKey(NamedTuple):
    """A key as one part of a pad presses it. The stick and the D-pad share their keys."""

    part: str
    name: str


@cache  # pyglet's event loop keeps every manager for good
def controller_manager() -> Any:
    """pyglet's ControllerManager, or None where the system offers no input devices."""
    # On Linux, a manager that fails half made prints a traceback when it is collected.
    if sys.platform == "linux" and not all(os.access(path, os.R_OK) for path in _LINUX_INPUT_PATHS):
        return None
    try:
        import pyglet.input

        return pyglet.input.ControllerManager()
    except Exception:  # a missing library or an odd device must not cost the player the keyboard
        return None


class Gamepads:
    """Turns the events of every pad, plugged in now or later, into keys. pyglet calls the `on_` methods by name.

    `set_key` is called with a label for the physical control, the key's name, and whether it is now down.
    """

    def __init__(self, manager: Any, set_key: Callable[[str, str, bool], None]) -> None:
        self._manager = manager
        self._set_key = set_key
        self._held: dict[Any, set[_PadKey]] = {}  # for each open pad
        if manager is not None:
            manager.push_handlers(self)
            for pad in manager.get_controllers():
                self.on_connect(pad)

    def poll(self) -> None:
        """Take in the pads' events. Call it once a frame."""
        if self._manager is not None:
            import pyglet.app

            pyglet.app.platform_event_loop.step(0)  # pads report to pyglet's own loop, which we do not run

    def close(self) -> None:
        """Close every pad, and stop listening for new ones."""
        for pad in list(self._held):
            self.on_disconnect(pad)
        if self._manager is not None:
            self._manager.remove_handlers(self)

    def on_connect(self, pad: Any) -> None:
        """Open the pad and listen to it."""
        from pyglet.input import DeviceException

        if pad not in self._held:
            with suppress(DeviceException, OSError):  # we may not be allowed to open it
                pad.open()
                pad.push_handlers(self)
                self._held[pad] = set()

    def on_disconnect(self, pad: Any) -> None:
        """Let go of the pad's keys, and close it."""
        if pad in self._held:
            for key in list(self._held[pad]):
                self._set(pad, key, down=False)
            del self._held[pad]
            pad.remove_handlers(self)
            pad.close()

    def on_button_press(self, pad: Any, button: str) -> None:
        """Press the button's key."""
        self._set(pad, _PadKey("button", _key_name(button)), down=True)

    def on_button_release(self, pad: Any, button: str) -> None:
        """Let go of the button's key."""
        self._set(pad, _PadKey("button", _key_name(button)), down=False)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        """Hold the trigger's key while it is pulled far enough."""
        self._set_from_amount(pad, _PadKey("trigger", _key_name(trigger)), pull)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        """Hold the keys of the directions that the D-pad points in."""
        self._set_from_vector(pad, "dpad", vector)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        """The left stick holds the same keys as the D-pad. The right one does nothing."""
        if stick == "leftstick":
            self._set_from_vector(pad, stick, vector)

    def _set_from_vector(self, pad: Any, part: str, vector: Any) -> None:
        amounts = {"pad_left": -vector.x, "pad_right": vector.x, "pad_up": vector.y, "pad_down": -vector.y}
        for name, amount in amounts.items():
            self._set_from_amount(pad, _PadKey(part, name), amount)

    def _set_from_amount(self, pad: Any, key: _PadKey, amount: float) -> None:
        threshold = _RELEASE_AMOUNT if key in self._held[pad] else _PRESS_AMOUNT
        self._set(pad, key, down=amount > threshold)

    def _set(self, pad: Any, key: _PadKey, *, down: bool) -> None:
        held = self._held[pad]
        was_down = key in held
        if key.name not in PAD_KEYS or down == was_down:
            return
        if down:
            held.add(key)
        else:
            held.remove(key)
        self._set_key(f"{id(pad)} {key.part} {key.name}", key.name, down)


def _key_name(control: str) -> str:
    """Our name for one of pyglet's: "leftshoulder" is "pad_left_shoulder"."""
    return "pad_" + control.replace("shoulder", "_shoulder").replace("trigger", "_trigger")
