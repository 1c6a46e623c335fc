"""A window from moderngl-window: its events, and where the picture goes in it."""

import ctypes
import math
import os
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import moderngl

from renderer.app.gamepads import Gamepads, controller_manager
from renderer.app.keyboard import Keyboard
from renderer.app.x11_keys import X11KeyReader
from renderer.base.checks import Array
from renderer.base.errors import ContextError
from renderer.base.input import InputEvent
from renderer.base.rect import Rect
from renderer.base.signals import keeping_signal_handlers
from renderer.gpu.context import add_window, leave_current, make_current, release_context

SCALINGS = "integer", "fit", "resize"
PANEL_WIDTH = 320  # of a `SidePanel`, in pixels at a `Window.density` of 1

_MOUSE_BUTTONS = {1: "mouse_left", 2: "mouse_right", 3: "mouse_middle"}
_SOFTWARE_PIXELS = 1_000_000  # with no GPU, filling a larger window takes most of a frame


def has_display() -> bool:
    """Whether a window could be opened."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def fit(picture: tuple[int, int], window: tuple[int, int], *, whole: bool) -> Rect:
    """The largest centred rectangle of the picture's shape. `whole` scales by whole numbers where it fits."""
    scale = min(window[0] / picture[0], window[1] / picture[1])
    if whole and scale >= 1:
        scale = int(scale)
    width = max(round(picture[0] * scale), 1)
    height = max(round(picture[1] * scale), 1)
    return Rect((window[0] - width) // 2, (window[1] - height) // 2, width, height)


@dataclass(slots=True)
class MouseMotion:
    """How far the mouse has moved in real pixels, and its wheel in notches away from the user."""

    dx: float = 0.0
    dy: float = 0.0
    wheel: float = 0.0


class WindowListener(ABC):
    """Is told of a window's events one by one, as they happen."""

    @abstractmethod
    def on_event(self, event: InputEvent) -> None:
        """A key or a button went down or up, or text was typed."""

    @abstractmethod
    def on_motion(self, x: float, y: float) -> None:
        """The mouse moved to this place, in real pixels from the top left."""

    @abstractmethod
    def on_wheel(self, notches: float) -> None:
        """The wheel turned. Away from the user is positive."""


class Window:
    """A double-buffered, resizable window. Sizes and positions are in real pixels."""

    def __init__(
        self, size: tuple[int, int], *, scale: int | None, title: str, vsync: bool, panel_width: int = 0
    ) -> None:
        """Open it at `scale` times `size`, and `panel_width` wider.

        Without a `scale`, it takes the largest that leaves room around the window.
        """
        with keeping_signal_handlers():  # on macOS, pyglet takes them for an event loop that we do not run
            try:
                self.native = _open_native(size, scale=scale, title=title, vsync=vsync, panel_width=panel_width)
            except Exception as error:  # pyglet and glcontext raise many kinds
                cause = f"{type(error).__name__}: {error}" if has_display() else "there is no display"
                raise ContextError(f"cannot open a window: {cause}. rn.simulate and -o FILE need none") from error
            pads = controller_manager()
        self._pyglet_window = self.native._window  # for what moderngl-window does not pass on
        self._vsync = vsync
        self.ctx: moderngl.Context = self.native.ctx
        add_window(self.ctx, _PygletContext(self._pyglet_window))
        self._measure()

        self.mouse = (0.0, 0.0)
        self.closing = False
        self.listeners: list[WindowListener] = []
        self._motion = MouseMotion()
        self._events: list[InputEvent] = []
        self._mouse_buttons: set[int] = set()  # those that are down
        self._icon: Any = None  # pyglet's image
        self._keyboard = Keyboard(self._report)
        self.gamepads = Gamepads(pads, self._report)
        self._connect_events()

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height in real pixels, each at least 1."""
        width, height = self.native.buffer_size
        return max(width, 1), max(height, 1)

    @property
    def density(self) -> float:
        """How much larger than usual the desktop draws things, in real pixels: 2 on many dense screens."""
        return float(self._pyglet_window.scale)

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and keep it in the window, or let it go."""
        if captured != self.native.mouse_exclusivity:
            self.native.mouse_exclusivity = captured

    def show_cursor(self, shown: bool) -> None:
        """Show or hide the pointer while it is over the window."""
        if shown != self.native.cursor:
            self.native.cursor = shown

    def set_title(self, title: str) -> None:
        """Change what its title bar says."""
        if title != self.native.title:
            self.native.title = title

    def set_icon(self, pixels: Array) -> None:
        """`pixels` are RGBA with straight alpha, top row first."""
        from pyglet.image import ImageData

        height, width = pixels.shape[:2]
        self._icon = ImageData(width, height, "RGBA", pixels[::-1].tobytes())
        self._pyglet_window.set_icon(self._icon)

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the screen."""
        return bool(self.native.fullscreen)

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        if wanted == self.fullscreen:
            return
        # pyglet may make a new window for this, which has no icon and misses the releases of keys.
        self._release_keys()
        self.native.fullscreen = wanted
        self._measure()
        if self._icon:
            self._pyglet_window.set_icon(self._icon)

    def take_events(self) -> list[InputEvent]:
        """What has happened since the last call, in order. Each release follows a press of its own."""
        events = self._events
        self._events = []
        return events

    def take_motion(self) -> MouseMotion:
        """How far the mouse and its wheel have moved since the last call."""
        motion = self._motion
        self._motion = MouseMotion()
        return motion

    def clear(self) -> moderngl.Framebuffer:
        """Fill the window with black, and return its framebuffer to draw on."""
        make_current(self.ctx)
        screen = self.ctx.screen
        screen.use()
        screen.viewport = screen.scissor = (0, 0, *self.size)  # moderngl keeps the size that it first saw
        screen.depth_mask = False  # nothing uses it, and without a GPU it doubles the cost of clearing
        screen.clear(0, 0, 0, 1)
        return screen

    def swap(self) -> None:
        """Show what was drawn, and take in events."""
        make_current(self.ctx)
        if sys.platform == "win32" and self._vsync and not self.native.fullscreen:
            ctypes.windll.dwmapi.DwmFlush()  # pyglet turns the swap interval off in a window, and waits for nothing
        self.native.swap_buffers()
        self.gamepads.poll()

    def close(self) -> None:
        """Close the window, and with it the GL context. Close any renderer that uses the context first."""
        self.gamepads.close()
        release_context(self.ctx)
        self.native.close()

    def _connect_events(self) -> None:
        native = self.native
        native.exit_key = None  # it would destroy the context while we still hold things in it
        native.fullscreen_key = None
        native.mouse_position_event_func = self._on_motion
        native.mouse_drag_event_func = self._on_motion
        native.mouse_press_event_func = self._on_mouse_press
        native.mouse_release_event_func = self._on_mouse_release
        native.mouse_scroll_event_func = self._on_wheel
        native.close_func = self._on_close
        # moderngl-window has no events for these, nor for a key's repeats.
        self._pyglet_window.push_handlers(self._keyboard, on_deactivate=self._on_deactivate, on_scale=self._measure)
        if sys.platform == "linux":
            X11KeyReader(self._pyglet_window)  # which the window keeps

    def _measure(self, *_: object) -> None:
        """On a Retina display, moderngl-window starts from the size that was asked for, which is not in pixels."""
        self.native.on_resize(*self._pyglet_window.get_size())

    def _report(self, event: InputEvent) -> None:
        self._events.append(event)
        for listener in self.listeners:
            listener.on_event(event)

    def _release_keys(self) -> None:
        self._keyboard.release_all()
        for button in sorted(self._mouse_buttons):
            self._on_mouse_release(*self.mouse, button)

    def _on_deactivate(self) -> None:
        """Releases that happen in another window never arrive."""
        self._release_keys()
        self.gamepads.release_all()

    def _on_mouse_press(self, x: float, y: float, button: int) -> None:
        if button not in self._mouse_buttons:
            self._mouse_buttons.add(button)
            self._report(InputEvent("press", _MOUSE_BUTTONS[button]))

    def _on_mouse_release(self, x: float, y: float, button: int) -> None:
        if button in self._mouse_buttons:
            self._mouse_buttons.remove(button)
            self._report(InputEvent("release", _MOUSE_BUTTONS[button]))

    def _on_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        to_pixels = self.size[0] / max(self.native.size[0], 1)  # 1, unless the game has set pyglet's dpi_scaling
        self.mouse = (x * to_pixels, y * to_pixels)
        for listener in self.listeners:
            listener.on_motion(*self.mouse)
        if sys.platform == "darwin":
            to_pixels = self.density  # there, places come in pixels but movements in points
        self._motion.dx += dx * to_pixels
        self._motion.dy += dy * to_pixels

    def _on_wheel(self, sideways: float, notches: float) -> None:
        self._motion.wheel += notches
        for listener in self.listeners:
            listener.on_wheel(notches)

    def _on_close(self) -> None:
        self.closing = True


def _open_native(size: tuple[int, int], *, scale: int | None, title: str, vsync: bool, panel_width: int) -> Any:
    """moderngl-window's window. Importing that takes half a second, which offscreen users need not pay."""
    import pyglet
    from moderngl_window.context.pyglet.window import Window as NativeWindow

    width, height = size
    desktop = pyglet.display.get_display().get_default_screen()
    sizes_are_pixels = sys.platform != "darwin" and pyglet.options.dpi_scaling not in ("scaled", "stretch")
    if sizes_are_pixels:
        panel_width = round(panel_width * desktop.get_scale())
    filling_scale = min((desktop.width - panel_width) / width, desktop.height / height)
    first_scale = scale or max(int(filling_scale * 0.8), 1)
    leave_current()
    first_size = (width * first_scale + panel_width, height * first_scale)
    native = NativeWindow(size=first_size, title=title, gl_version=(3, 3), vsync=vsync)

    software_scale = max(math.isqrt(_SOFTWARE_PIXELS // (width * height)), 1)
    if not scale and first_scale > software_scale and "llvmpipe" in native.ctx.info["GL_RENDERER"]:
        native.size = (width * software_scale + panel_width, height * software_scale)
    return native


@dataclass(frozen=True, slots=True)
class _PygletContext:
    """The `WindowContext` of a pyglet window."""

    window: Any

    def enter(self) -> None:
        """Make it current."""
        self.window.switch_to()

    def leave(self) -> None:
        """Make no context current."""
        import pyglet.gl

        pyglet.gl.current_context = None  # or on Windows, `switch_to` would see nothing to do
        if sys.platform == "linux":
            from pyglet.gl import glx

            glx.glXMakeContextCurrent(self.window.context.x_display, 0, 0, None)  # type: ignore[has-type]


class SidePanel(ABC):
    """Controls for a game, at the right of its window."""

    @abstractmethod
    def draw(self) -> None:
        """Make Dear ImGui's calls for the controls, and act on what the user did to them."""
