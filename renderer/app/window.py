"""A window from moderngl-window: its events, and where the picture goes in it."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import moderngl

from renderer.app.input import KEYS
from renderer.errors import ContextError
from renderer.rect import Rect

SCALINGS = "integer", "fit", "resize"

_MOUSE_BUTTONS = {1: "mouse_left", 2: "mouse_right", 3: "mouse_middle"}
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


class Window:
    """Double-buffered and resizable. F11 toggles full screen. Sizes and positions are in real pixels."""

    def __init__(self, size: tuple[int, int], scale: int | None, title: str, *, vsync: bool, side: int = 0) -> None:
        """Without a `scale`, the largest that leaves room around the window. `side` is room for a panel."""
        try:
            import moderngl_window  # half a second, which offscreen users need not pay
            import pyglet

            backend: Any = moderngl_window.get_local_window_cls("pyglet")
            desktop = pyglet.display.get_display().get_default_screen()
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
        self.mouse = (0.0, 0.0)
        # Each is told of "down", "up", "motion", "wheel" and "text" as they happen.
        self.listeners: list[Callable[[str, Any], None]] = []
        self._motion = 0j
        self._wheel = 0.0
        self._down: dict[int | str, str] = {}  # by the physical key, since two can share a name
        self._tapped: set[str] = set()
        self._names = {
            getattr(pyglet.window.key, symbol): name
            for name in KEYS - set(_MOUSE_BUTTONS.values())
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
        screen.clear(0, 0, 0, 1)
        return screen

    def swap(self) -> None:
        """Show what was drawn, and take in events."""
        self.native.swap_buffers()

    def close(self) -> None:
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
