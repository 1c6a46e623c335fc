"""A side panel that is drawn with Dear ImGui. This module needs the extra `lab`."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from renderer.app.window import PANEL_WIDTH, SidePanel, Window

VALUES_HELP = "Right-click a value to reset it, or Ctrl-click to type it."
WRITE_BACK = "Write values back as defaults"

_FIXED_WINDOW = imgui.WindowFlags_.no_decoration.value | imgui.WindowFlags_.no_move.value
_WARNING_COLOR = imgui.ImVec4(1, 0.45, 0.45, 1)
_LABEL_WIDTH = 125


class ImguiPanel(SidePanel):
    """It fills the right of the window."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._scale = 1.0

    def draw(self) -> None:
        """Draw the panel, and apply what the user changed."""
        self._scale = self._window.density
        window_width, window_height = self._window.size
        panel_width = PANEL_WIDTH * self._scale
        imgui.set_next_window_pos(imgui.ImVec2(window_width - panel_width, 0))
        imgui.set_next_window_size(imgui.ImVec2(panel_width, window_height))
        imgui.begin("lab", flags=_FIXED_WINDOW)
        self._draw_contents()
        imgui.end()

    @abstractmethod
    def _draw_contents(self) -> None: ...

    @contextmanager
    def _scrolling(self, *, lines_left_under: int = 0) -> Iterator[None]:
        imgui.begin_child("controls", imgui.ImVec2(0, -lines_left_under * imgui.get_text_line_height_with_spacing()))
        imgui.push_item_width(-_LABEL_WIDTH * self._scale)
        yield
        imgui.pop_item_width()
        imgui.end_child()

    @staticmethod
    def _draw_notes(message: str, warning: str) -> None:
        if message:
            imgui.text_wrapped(message)
        if warning:
            imgui.push_style_color(imgui.Col_.text.value, _WARNING_COLOR)
            imgui.text_wrapped(warning)
            imgui.pop_style_color()
