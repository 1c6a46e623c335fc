"""Gamepads: their numbers, their axes, and the keys such as "pad_a" and "pad_left" that they press.

pyglet's objects are `Any` here, because pyglet is slow to import and is loaded only when a window opens.
"""

import itertools
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from renderer.base.input import PAD_KEYS, InputEvent, PadAxes

# How far a stick or trigger must move, from 0 to 1. They differ so that one held between them does not flicker.
PRESS_AMOUNT = 0.45
_RELEASE_AMOUNT = 0.3
_LINUX_INPUT_PATHS = "/dev/input", "/proc/bus/input/devices"


class _PadKey(NamedTuple):
    """A key as one part of a pad presses it. The stick and the D-pad share their keys."""

    part: str
    name: str


@dataclass(slots=True)
class _OpenPad:
    number: int
    held: set[_PadKey] = field(default_factory=set)
    axes: dict[str, float] = field(default_factory=dict)


def amounts_of_keys(axis: str, value: float) -> dict[str, float]:
    """The keys that an axis presses, and how far towards each of them it is at this value."""
    if axis == "left_x":
        return {"pad_left": -value, "pad_right": value}
    if axis == "left_y":
        return {"pad_up": -value, "pad_down": value}
    return {f"pad_{axis}": value} if axis.endswith("trigger") else {}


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
    """Follows every pad, plugged in now or later. pyglet calls the `on_` methods by name.

    `report` is called with each press and release. A stick and a D-pad that hold the same key report it once each.
    """

    def __init__(self, manager: Any, report: Callable[[InputEvent], None]) -> None:
        self._manager = manager
        self._report = report
        self._open: dict[Any, _OpenPad] = {}  # by pyglet's controller
        self._models: dict[int, str] = {}  # for each number, the GUID of the last pad that had it
        if manager is not None:
            manager.push_handlers(self)
            for pad in manager.get_controllers():
                self.on_connect(pad)

    @property
    def axes(self) -> PadAxes:
        """Those of each open pad, as they are now."""
        return {pad.number: dict(pad.axes) for pad in self._open.values()}

    def poll(self) -> None:
        """Take in the pads' events. Call it once a frame."""
        if self._manager is not None:
            import pyglet.app

            pyglet.app.platform_event_loop.step(0)  # pads report to pyglet's own loop, which we do not run

    def release_all(self) -> None:
        """Let go of every pad's keys."""
        for pad in self._open:
            self._release(pad)

    def close(self) -> None:
        """Close every pad, and stop listening for new ones."""
        for pad in list(self._open):
            self.on_disconnect(pad)
        if self._manager is not None:
            self._manager.remove_handlers(self)

    def on_connect(self, pad: Any) -> None:
        """Open the pad and listen to it."""
        from pyglet.input import DeviceException

        if pad not in self._open:
            with suppress(DeviceException, OSError):  # we may not be allowed to open it
                pad.open()
                pad.push_handlers(self)
                number = self._number_for(pad.guid)
                self._open[pad] = _OpenPad(number)
                self._models[number] = pad.guid

    def on_disconnect(self, pad: Any) -> None:
        """Let go of the pad's keys, and close it."""
        if pad in self._open:
            self._release(pad)
            del self._open[pad]
            pad.remove_handlers(self)
            pad.close()

    def on_button_press(self, pad: Any, button: str) -> None:
        """Press the button's key."""
        self._set(pad, _PadKey("button", _key_name(button)), down=True)

    def on_button_release(self, pad: Any, button: str) -> None:
        """Let go of the button's key."""
        self._set(pad, _PadKey("button", _key_name(button)), down=False)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        """Move the trigger's axis."""
        self._move(pad, _key_name(trigger).removeprefix("pad_"), pull)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        """Move the stick's axes. pyglet's y points up."""
        side = stick.removesuffix("stick")
        self._move(pad, f"{side}_x", vector.x)
        self._move(pad, f"{side}_y", -vector.y)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        """Hold the keys that the left stick would, if it pointed that way."""
        self._press(pad, "dpad", amounts_of_keys("left_x", vector.x) | amounts_of_keys("left_y", -vector.y))

    def _number_for(self, model: str) -> int:
        """A pad that comes back gets the number that it had, if that is still free. Others get the lowest free one."""
        taken = {pad.number for pad in self._open.values()}
        earlier = sorted(number for number, guid in self._models.items() if guid == model)
        return next(number for number in itertools.chain(earlier, itertools.count()) if number not in taken)

    def _move(self, pad: Any, axis: str, value: float) -> None:
        self._open[pad].axes[axis] = float(value)
        self._press(pad, "axis", amounts_of_keys(axis, value))

    def _press(self, pad: Any, part: str, amounts: dict[str, float]) -> None:
        """Hold each key whose amount is large enough."""
        for name, amount in amounts.items():
            key = _PadKey(part, name)
            self._set(pad, key, down=amount > (_RELEASE_AMOUNT if key in self._open[pad].held else PRESS_AMOUNT))

    def _release(self, pad: Any) -> None:
        for key in sorted(self._open[pad].held):
            self._set(pad, key, down=False)

    def _set(self, pad: Any, key: _PadKey, *, down: bool) -> None:
        held = self._open[pad].held
        was_down = key in held
        if key.name not in PAD_KEYS or down == was_down:
            return
        if down:
            held.add(key)
        else:
            held.remove(key)
        self._report(InputEvent("press" if down else "release", key.name, pad=self._open[pad].number))


def _key_name(control: str) -> str:
    """Our name for one of pyglet's: "leftshoulder" is "pad_left_shoulder"."""
    return "pad_" + control.replace("shoulder", "_shoulder").replace("trigger", "_trigger")
