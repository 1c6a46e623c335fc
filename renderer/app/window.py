"""A window from moderngl-window: its events, and where the picture goes in it."""

import math
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

import moderngl

from renderer.base.errors import ContextError
from renderer.base.input import KEYS, PAD_KEYS
from renderer.base.rect import Rect

SCALINGS = "integer", "fit", "resize"

_MOUSE_BUTTONS = {1: "mouse_left", 2: "mouse_right", 3: "mouse_middle"}
_SOFTWARE_PIXELS = 1_000_000  # with no GPU, filling a larger window takes most of a frame
_STICK_PRESS, _STICK_RELEASE = 0.45, 0.3  # apart, so that a stick held between them does not chatter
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


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def fit(picture: tuple[int, int], window: tuple[int, int], *, whole: bool) -> Rect:
    """The largest centred rectangle of the picture's shape. `whole` scales by whole numbers where it fits."""
    scale = min(window[0] / picture[0], window[1] / picture[1])
    scale = int(scale) if whole and scale >= 1 else scale
    width, height = max(round(picture[0] * scale), 1), max(round(picture[1] * scale), 1)
    return Rect((window[0] - width) // 2, (window[1] - height) // 2, width, height)


@cache  # pyglet's event loop keeps every manager for good
def controller_manager() -> Any:
    """pyglet's, or None where the system offers no input devices."""
    # On Linux, a manager that fails half made prints a traceback when it is collected.
    if sys.platform == "linux" and not all(
        os.access(path, os.R_OK) for path in ("/dev/input", "/proc/bus/input/devices")
    ):
        return None
    try:
        import pyglet.input

        return pyglet.input.ControllerManager()
    except Exception:  # a missing library or an odd device must not cost the player the keyboard
        return None


class Gamepads:
    """Turns the events of every pad, plugged in now or later, into keys. The `on_` names are pyglet's."""

    def __init__(self, manager: Any, set_key: Callable[[str, str, bool], None]) -> None:
        self._manager, self._set_key = manager, set_key
        self._held: dict[Any, set[tuple[str, str]]] = {}  # for each pad: (the part of it, the key)
        if manager is not None:
            manager.push_handlers(self)
            for pad in manager.get_controllers():
                self.on_connect(pad)

    def poll(self) -> None:
        if self._manager is not None:
            import pyglet.app

            pyglet.app.platform_event_loop.step(0)  # pads report to pyglet's own loop, which we do not run

    def close(self) -> None:
        for pad in list(self._held):
            self.on_disconnect(pad)
        if self._manager is not None:
            self._manager.remove_handlers(self)

    def on_connect(self, pad: Any) -> None:
        from pyglet.input import DeviceException

        if pad not in self._held:
            with suppress(DeviceException, OSError):  # we may not be allowed to open it
                pad.open()
                pad.push_handlers(self)
                self._held[pad] = set()

    def on_disconnect(self, pad: Any) -> None:
        if pad in self._held:
            for part, key in list(self._held[pad]):
                self._set(pad, part, key, False)
            del self._held[pad]
            pad.remove_handlers(self)
            pad.close()

    def on_button_press(self, pad: Any, button: str) -> None:
        self._set(pad, "button", _pad_key(button), True)

    def on_button_release(self, pad: Any, button: str) -> None:
        self._set(pad, "button", _pad_key(button), False)

    def on_trigger_motion(self, pad: Any, trigger: str, pull: float) -> None:
        self._lean(pad, "trigger", _pad_key(trigger), pull)

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._point(pad, "dpad", vector)

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._point(pad, stick, vector)

    def _point(self, pad: Any, part: str, vector: Any) -> None:
        for way, amount in ("left", -vector.x), ("right", vector.x), ("up", vector.y), ("down", -vector.y):
            self._lean(pad, part, f"pad_{way}", amount)

    def _lean(self, pad: Any, part: str, key: str, amount: float) -> None:
        self._set(pad, part, key, amount > (_STICK_RELEASE if (part, key) in self._held[pad] else _STICK_PRESS))

    def _set(self, pad: Any, part: str, key: str, down: bool) -> None:
        held = self._held[pad]
        if key in PAD_KEYS and down != ((part, key) in held):
            held ^= {(part, key)}
            self._set_key(f"{id(pad)} {part} {key}", key, down)


def _pad_key(control: str) -> str:
    return "pad_" + control.replace("shoulder", "_shoulder").replace("trigger", "_trigger")


class Window:
    """Double-buffered and resizable. F11 toggles full screen. Sizes and positions are in real pixels."""

    def __init__(self, size: tuple[int, int], scale: int | None, title: str, *, vsync: bool, side: int = 0) -> None:
        """Without a `scale`, the largest that leaves room around the window. `side` is room for a panel."""
        try:
            import moderngl_window  # half a second, which offscreen users need not pay
            import pyglet

            backend: Any = moderngl_window.get_local_window_cls("pyglet")
            desktop = pyglet.display.get_display().get_default_screen()
            chosen = scale
            scale = scale or max(int(min((desktop.width - side) / size[0], desktop.height / size[1]) * 0.8), 1)
            self.native = backend(
                size=(size[0] * scale + side, size[1] * scale), title=title, gl_version=(3, 3), vsync=vsync
            )
        except Exception as error:  # pyglet and glcontext raise many kinds
            hint = (
                "close any offscreen renderer first, and run `renderer doctor`"
                if has_display()
                else "there is no display"
            )
            raise ContextError(f"cannot open a window ({error}): {hint}. rn.simulate and -o FILE need none") from None
        self.ctx: moderngl.Context = self.native.ctx
        affordable = max(math.isqrt(_SOFTWARE_PIXELS // (size[0] * size[1])), 1)
        if not chosen and scale > affordable and "llvmpipe" in self.ctx.info["GL_RENDERER"]:
            self.native.size = size[0] * affordable + side, size[1] * affordable
        self.mouse = (0.0, 0.0)
        # Each is told of "down", "up", "motion", "wheel" and "text" as they happen.
        self.listeners: list[Callable[[str, Any], None]] = []
        self._motion = 0j
        self._wheel = 0.0
        self._down: dict[int | str, str] = {}  # by the physical key, since two can share a name
        self._tapped: set[str] = set()
        self._names = {
            getattr(pyglet.window.key, symbol): name
            for name in KEYS - PAD_KEYS - set(_MOUSE_BUTTONS.values())
            for symbol in _PYGLET_NAMES.get(name, (name.upper(),))
        }
        self.native.exit_key = None  # it would destroy the context while we still hold things in it
        self.native.key_event_func = self._on_key
        self.native.mouse_position_event_func = self.native.mouse_drag_event_func = self._on_motion
        self.native.mouse_press_event_func = lambda x, y, button: self._set(f"{button}", _MOUSE_BUTTONS[button], True)
        self.native.mouse_release_event_func = lambda x, y, button: self._set(
            f"{button}", _MOUSE_BUTTONS[button], False
        )
        self.native.unicode_char_entered_func = lambda text: self._tell("text", text)
        self.native.mouse_scroll_event_func = self._on_wheel
        self.closing = False
        self.native.close_func = self._on_close
        # Releases that happen in another window never arrive. moderngl-window has no event for this.
        self.native._window.push_handlers(on_deactivate=self._down.clear)
        self._gamepads = Gamepads(controller_manager(), self._set)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.native.buffer_size
        return max(width, 1), max(height, 1)

    @property
    def density(self) -> float:
        """Real pixels to one of the window's units."""
        return float(self.size[0] / max(self.native.size[0], 1))

    def capture_mouse(self, captured: bool) -> None:
        if captured != self.native.mouse_exclusivity:
            self.native.mouse_exclusivity = captured

    def take_keys(self) -> set[str]:
        """The keys that are down, or went down since the last call."""
        keys, self._tapped = self._tapped | set(self._down.values()), set()
        return keys

    def take_motion(self) -> tuple[complex, float]:
        """How far the mouse and its wheel have moved since the last call."""
        moved, self._motion, self._wheel = (self._motion, self._wheel), 0j, 0.0
        return moved

    def clear(self) -> moderngl.Framebuffer:
        screen = self.ctx.screen
        screen.use()
        screen.viewport = screen.scissor = (0, 0, *self.size)  # moderngl keeps the size that it first saw
        screen.depth_mask = False  # nothing uses it, and without a GPU it doubles the cost of clearing
        screen.clear(0, 0, 0, 1)
        return screen

    def swap(self) -> None:
        """Show what was drawn, and take in events."""
        self.native.swap_buffers()
        self._gamepads.poll()

    def close(self) -> None:
        self._gamepads.close()
        self.ctx.release()
        self.native.close()

    def _tell(self, kind: str, value: object) -> None:
        for listener in self.listeners:
            listener(kind, value)

    def _set(self, source: int | str, name: str, down: bool) -> None:
        self._tell("down" if down else "up", name)
        if down:
            self._down[source] = name
            self._tapped.add(name)
        else:
            self._down.pop(source, None)

    def _on_key(self, symbol: int, action: object, modifiers: object) -> None:
        if symbol in self._names:
            self._set(symbol, self._names[symbol], action == self.native.keys.ACTION_PRESS)

    def _on_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        density = self.density
        self.mouse = x * density, y * density
        self._tell("motion", self.mouse)
        self._motion += complex(dx, dy) * density

    def _on_wheel(self, across: float, down: float) -> None:
        self._wheel += down
        self._tell("wheel", down)

    def _on_close(self) -> None:
        self.closing = True


class SidePanel(ABC):
    """Controls for a game, at the right of its window."""

    width: ClassVar[int]  # in the window's units

    @abstractmethod
    def __init__(self, game: Any, window: Window) -> None: ...
    @property
    @abstractmethod
    def has_mouse(self) -> bool: ...
    @property
    @abstractmethod
    def has_keyboard(self) -> bool: ...
    @abstractmethod
    def draw(self, screen: moderngl.Framebuffer) -> None: ...
    @abstractmethod
    def close(self) -> None: ...
