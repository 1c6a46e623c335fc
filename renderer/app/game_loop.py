"""The loop of a game in a window: take in events, make the steps that are due, and show a frame."""

from __future__ import annotations

import importlib.util
import time
from typing import TYPE_CHECKING

from renderer.app.input_filter import InputFilter
from renderer.app.overlay import DEBUG_KEYS, Overlay
from renderer.app.session import Session
from renderer.app.window import PANEL_WIDTH, SidePanel, Window, fit
from renderer.app.window_options import WindowOptions, options_of
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError
from renderer.base.input import MOUSE_KEYS, InputEvent
from renderer.base.rect import Rect

if TYPE_CHECKING:
    from renderer.app.imgui_layer import ImguiLayer

MAX_LAG = 0.25  # seconds; past this the game slows down rather than race to catch up
_SHORTEST_FRAME = 1 / 500  # seconds; between steps, where nothing waits for the display
_FULLSCREEN_KEY = "f11"


class StepClock:
    """Turns real time into a whole number of steps, and carries the remainder over."""

    def __init__(self, step: float) -> None:
        self._step = step
        self._unplayed = step  # seconds; it starts with one step due

    def steps(self, elapsed: float) -> int:
        """How many updates to make, now that `elapsed` more seconds have passed."""
        # A display's period wobbles around the step. Taken exactly, it would give 0, 2, 1, 1, 0, 2 steps.
        nearest = round(elapsed / self._step) * self._step
        if nearest and abs(elapsed - nearest) < self._step * 0.02:
            elapsed = nearest
        self._unplayed += min(elapsed, max(MAX_LAG, self._step))
        count = int(self._unplayed / self._step + 1e-6)
        self._unplayed -= count * self._step
        return count

    @property
    def wait(self) -> float:
        """Seconds until the next step is due."""
        return max(self._step - self._unplayed, 0.0)

    @property
    def fraction(self) -> float:
        """How much of the wait between the last step and the next has passed, from 0 to 1."""
        return max(self._unplayed / self._step, 0.0)


class GameLoop:
    """Passes a window's input to a game at a fixed step, and shows the game's picture in that window."""

    def __init__(
        self, window: Window, session: Session, *, panel: SidePanel | None, scaling: str, quit_key: str | None
    ) -> None:
        self._window = window
        self._session = session
        self._panel = panel
        self._scaling = scaling
        self._quit_key = quit_key
        self._overlay = Overlay(session.renderer)
        self._imgui: ImguiLayer | None = None  # made when it is first needed
        self._input_filter = InputFilter()
        self._shown_icon: Array | None = None

    def run(self) -> None:
        """Play until the window is closed, or the game sets `done`."""
        session = self._session
        clock = StepClock(session.step)
        last = time.perf_counter()
        while not self._window.closing and not getattr(session.game, "done", False):
            now = time.perf_counter()
            steps = clock.steps(now - last)
            last = now
            if options_of(session.game).between_steps:
                self._play_frame(steps, clock.fraction)
                time.sleep(max(now + _SHORTEST_FRAME - time.perf_counter(), 0))
            elif steps:
                self._play_frame(steps, 1.0)
            else:
                time.sleep(clock.wait)  # a frame with no update would show the same picture
                continue
            session.input.frame_seconds = round(time.perf_counter() - now, 7)  # short in a recording

    def close(self) -> None:
        """Release what it draws over the game with, before the window closes."""
        self._overlay.close()
        if self._imgui:
            self._imgui.close()

    def _play_frame(self, steps: int, step_fraction: float) -> None:
        window = self._window
        session = self._session
        options = options_of(session.game)
        self._apply(options)
        if self._imgui:
            self._imgui.begin_frame()  # before the events are shared out, so that a sudden click is known to be its
        for event in window.take_events():
            self._share_out(event, options)
        options.fullscreen = window.fullscreen

        room = self._room_for_game()
        if self._scaling == "resize" and not session.is_replaying:
            session.renderer.resize(room)
        for _ in range(steps):
            self._update(self._picture_area(room))
        area = self._picture_area(room)

        session.draw(1.0 if self._overlay.pauses_game else step_fraction)
        self._overlay.alter_picture()
        if self._imgui:
            if self._panel:
                self._panel.draw()
            if draw_tools := options_of(session.game).imgui:
                draw_tools()
        screen = window.clear()
        # `area` is measured from the top, and GL's viewport from the bottom.
        session.renderer.present(screen, viewport=area._replace(y=window.size[1] - area.bottom))
        self._overlay.draw(screen, room, session.input.mouse)
        if self._imgui:
            self._imgui.end_frame(screen)
        window.swap()

    def _apply(self, options: WindowOptions) -> None:
        """Make the window as the game wants it."""
        window = self._window
        if options.title is not None:
            window.set_title(options.title)
        icon = options._icon_pixels
        if icon is not None and icon is not self._shown_icon:
            window.set_icon(icon)
            self._shown_icon = icon
        if options.fullscreen is not None:
            window.fullscreen = bool(options.fullscreen)
        if not options.debug_keys:
            self._overlay.hide()
        if self._imgui is None and (self._panel or options.imgui):
            self._imgui = _open_imgui(window)
        window.show_cursor(bool(options.cursor) or self._imgui_has_mouse)
        wants_mouse = bool(getattr(self._session.game, "capture_mouse", False))
        window.capture_mouse(wants_mouse and not self._overlay.pauses_game)

    @property
    def _imgui_has_mouse(self) -> bool:
        return bool(self._imgui and self._imgui.io.want_capture_mouse)

    def _imgui_takes(self, event: InputEvent, options: WindowOptions) -> bool:
        if self._imgui is None or event.pad is not None:
            return False
        if event.key in MOUSE_KEYS:
            return self._imgui_has_mouse
        io = self._imgui.io
        # Beside our own panel, a game may be played with one hand while the other drags a slider.
        return bool(io.want_text_input or (options.imgui and io.want_capture_keyboard))

    def _share_out(self, event: InputEvent, options: WindowOptions) -> None:
        """Act on the window's own keys, and keep for the game's next step all that ImGui does not take."""
        is_taken = self._imgui_takes(event, options)
        is_press = event.kind == "press"
        if is_press and event.key == _FULLSCREEN_KEY:
            self._window.fullscreen = not self._window.fullscreen
        elif is_press and not is_taken:
            if options.debug_keys and event.key in DEBUG_KEYS:
                self._overlay.press(event.key)
            elif not self._session.is_replaying:
                self._session.input.untouched = False
        if is_press and not is_taken and event.key == self._quit_key:
            self._window.closing = True
        self._input_filter.offer(event, is_taken=is_taken or self._overlay.pauses_game or self._session.is_replaying)

    def _room_for_game(self) -> tuple[int, int]:
        """The size of the window without its panel, in real pixels."""
        width, height = self._window.size
        if self._panel:
            width -= round(PANEL_WIDTH * self._window.density)
        return max(width, 1), height

    def _picture_area(self, room: tuple[int, int]) -> Rect:
        """Where the picture lies in the window. An update may change its size."""
        return fit(self._session.renderer.size, room, whole=self._scaling == "integer")

    def _update(self, area: Rect) -> None:
        """Make one step. `area` is where the picture lies in the window."""
        window = self._window
        input = self._session.input
        to_picture = self._session.renderer.size[0] / area.width
        motion = window.take_motion()
        input.mouse = ((window.mouse[0] - area.x) * to_picture, (window.mouse[1] - area.y) * to_picture)
        input.mouse_motion = (motion.dx * to_picture, motion.dy * to_picture)
        input.wheel = 0.0 if self._imgui_has_mouse else motion.wheel
        if not self._overlay.pauses_game:
            self._session.update(events=self._input_filter.take(), axes=window.gamepads.axes)


def _open_imgui(window: Window) -> ImguiLayer:
    if importlib.util.find_spec("imgui_bundle") is None:
        raise ArgumentError("a window's imgui needs the extra 'lab': pip install imgui-bundle")
    from renderer.app.imgui_layer import ImguiLayer

    return ImguiLayer(window)
