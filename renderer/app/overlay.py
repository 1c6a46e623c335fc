"""The inspector in a window: F3 shows it, F4 changes the view, F5 and F6 step through batches, F12 is a screenshot."""

import itertools
import sys
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.api.tooling import inspector_of
from renderer.base.checks import Point
from renderer.base.errors import AssetError
from renderer.base.rect import Rect
from renderer.engine.inspector import BatchInfo
from renderer.features.text.font import Font

# Each view, and how the panel describes it.
VIEWS = {
    "picture": "picture",
    "overdraw": "overdraw: blue 1, green 2, yellow 4, red 8, white 16",
    "masks": "liquid masks",
}
DEBUG_KEYS = frozenset(["f3", "f4", "f5", "f6", "f12"])
HISTORY = 150  # frames in the graph
NOTICE_SECONDS = 2.5
_LISTED_BATCHES = 7
_GRAPH_SECONDS = 1 / 20  # a frame that takes this long fills the graph's height

# In pixels; doubled on dense screens.
PANEL = Rect(8, 8, 470, 330)
_MARGIN = 10
_GRAPH_HEIGHT = 50
_BAR_WIDTH = 2
_BAR_PITCH = 3
_LINE_HEIGHT = 18
_COLUMN_INDENTS = 0, 26, 90, 170, 230, 380
_NOTICE_HEIGHT = 26
_ROOM_FOR_NOTICE = 34

ERROR_COLOR = "#7a1833"
_BACKGROUND = "#0b0e1ae0"
_DIM = "#9fb2c8"
_BRIGHT = "#f2f6fa"
_ACCENT = "#6fe3f0"
_WARNING = "#f5ae45"


class _FrameTime(NamedTuple):
    whole: float  # seconds from one frame to the next
    host: float  # the renderer's own share of that, on the CPU


class _PanelLine(NamedTuple):
    cells: list[str]  # one for each column; a single one may run across them all
    color: str


class _PanelPainter:
    """Draws boxes and text in the panel's own units, each of which is `zoom` pixels."""

    def __init__(self, frame: Frame, font: Font, zoom: int) -> None:
        self.frame = frame
        self.zoom = zoom
        self._font = font

    def box(self, rect: Rect, color: str) -> None:
        self.frame.rect(np.multiply(rect.position, self.zoom), np.multiply(rect.size, self.zoom), color=color)

    def write(self, text: str, x: float, y: float, color: str) -> None:
        self.frame.text(text, (x * self.zoom, y * self.zoom), font=self._font, color=color)


class Overlay:
    """Shows a game's figures, batches and reload errors over its window.

    It draws with a renderer of its own, so the game's picture and figures stay the game's alone.
    """

    def __init__(self, game_renderer: Renderer) -> None:
        self._game_renderer = game_renderer
        self._own_renderer: Renderer | None = None  # made when there is first something to show
        self._fonts: dict[int, Font] = {}  # by zoom
        self._visible = False
        self._view = "picture"
        self._batches_shown: int | None = None  # while stepping through them
        self._screenshot_due = False
        self._notice = ""
        self._notice_ends = 0.0
        self._frame_times: deque[_FrameTime] = deque(maxlen=HISTORY)
        self._last_drawn = time.perf_counter()

    @property
    def pauses_game(self) -> bool:
        """Whether the user is stepping through batches, so that the game must stand still."""
        return self._batches_shown is not None

    def close(self) -> None:
        """Release its own renderer."""
        if self._own_renderer:
            self._own_renderer.close()

    def hide(self) -> None:
        """Put the inspector away, and let the game go on."""
        self._visible = False
        self._view = "picture"
        self._batches_shown = None

    def press(self, key: str) -> None:
        """Act on a key that has just gone down, if it is one of the overlay's."""
        if key == "f3" and self._visible:
            self.hide()
        elif key == "f3":
            self._visible = True
        elif key == "f12":
            self._screenshot_due = True
        elif self._visible and key == "f4":
            views = list(VIEWS)
            self._view = views[(views.index(self._view) + 1) % len(views)]
        elif self._visible and key in ("f5", "f6"):
            # Live play is place 0, between the last batch and the first.
            places = self._game_renderer.stats.batches + 1
            direction = 1 if key == "f6" else -1
            place = ((self._batches_shown or 0) + direction) % places
            self._batches_shown = place or None

    def alter_picture(self) -> None:
        """Turn the game's finished picture into the chosen view, and save it if F12 was pressed."""
        renderer = self._game_renderer
        count = self._batches_shown or renderer.stats.batches
        if self._view == "overdraw":
            inspector_of(renderer).show_overdraw(count)
        elif self._view == "masks":
            inspector_of(renderer).show_kind(count, kind="mask")
        elif self.pauses_game:
            inspector_of(renderer).show_batches(count)
        if self._screenshot_due:
            self._screenshot_due = False
            self._save_screenshot()

    def draw(self, screen: moderngl.Framebuffer, size: tuple[int, int], mouse: Point) -> None:
        """Draw over the `size` pixels of the window that the game has. Call it every frame, since it times them.

        `mouse` is in the pixels of the game's picture.
        """
        now = time.perf_counter()
        self._frame_times.append(_FrameTime(whole=now - self._last_drawn, host=self._game_renderer.stats.seconds.host))
        self._last_drawn = now
        notice = self._notice if now < self._notice_ends else ""
        errors = "\n".join(self._game_renderer.reload_errors)
        if not (self._visible or notice or errors):
            return

        zoom = max(size[1] // 900, 1)
        panel_size = (round(PANEL.right * zoom), round((PANEL.bottom + _ROOM_FOR_NOTICE) * zoom))
        width, height = size if errors else panel_size
        if self._own_renderer is None:
            self._own_renderer = Renderer((width, height), ctx=self._game_renderer.ctx)
        renderer = self._own_renderer
        renderer.resize((width, height))
        if zoom not in self._fonts:
            self._fonts[zoom] = renderer.load_font(size=14 * zoom)
        font = self._fonts[zoom]

        lines = self._panel_lines(mouse) if self._visible else []
        with renderer.frame() as frame:
            painter = _PanelPainter(frame, font, zoom)
            if self._visible:
                self._draw_panel(painter, lines)
            if errors:
                _draw_errors(frame, font, errors)
            if notice:
                top = PANEL.bottom + 6 if self._visible else PANEL.y
                painter.box(Rect(PANEL.x, top, PANEL.width, _NOTICE_HEIGHT), _BACKGROUND)
                painter.write(notice, PANEL.x + _MARGIN, top + 4, _BRIGHT)
        renderer.present(screen, viewport=(0, size[1] - height, width, height))

    def _draw_panel(self, painter: _PanelPainter, lines: list[_PanelLine]) -> None:
        painter.box(PANEL, _BACKGROUND)
        graph = Rect(PANEL.x + _MARGIN, PANEL.y + _MARGIN, HISTORY * _BAR_PITCH, _GRAPH_HEIGHT)
        self._draw_graph(painter, graph)
        for number, line in enumerate(lines):
            y = graph.bottom + 5 + number * _LINE_HEIGHT
            for cell, indent in zip(line.cells, _COLUMN_INDENTS, strict=False):
                painter.write(cell, graph.x + indent, y, line.color)

    def _draw_graph(self, painter: _PanelPainter, area: Rect) -> None:
        """A bar for each recent frame, with the renderer's share over it, and a line at 60 frames a second."""
        painter.box(area, "#ffffff10")
        count = len(self._frame_times)
        lefts = area.x + np.arange(count) * _BAR_PITCH
        positions = np.column_stack([lefts, np.full(count, area.bottom)]) * painter.zoom
        whole, host = np.array(self._frame_times).T
        for seconds, color in (whole, "#54758f"), (host, _ACCENT):
            heights = np.minimum(seconds / _GRAPH_SECONDS, 1) * area.height
            sizes = np.column_stack([np.full(count, _BAR_WIDTH), np.maximum(heights, 1)]) * painter.zoom
            painter.frame.rects(positions, sizes, anchor=(0, 1), color=color)
        target_height = area.height / 60 / _GRAPH_SECONDS
        painter.box(Rect(area.x, area.bottom - target_height, area.width, 1), "#f5ae4590")

    def _panel_lines(self, mouse: Point) -> list[_PanelLine]:
        return [
            *self._figure_lines(),
            *self._batch_lines(),
            _PanelLine([self._describe_under(mouse) if self.pauses_game else ""], _WARNING),
            _PanelLine([f"F4 view: {VIEWS[self._view]}"], _ACCENT),
            _PanelLine(["F5, F6 step through batches   F12 screenshot   F3 close"], _DIM),
        ]

    def _figure_lines(self) -> list[_PanelLine]:
        stats = self._game_renderer.stats
        whole, host = np.mean(list(self._frame_times)[-30:], axis=0)
        speed = f"{1 / whole:.0f} fps   frame {whole * 1e3:.1f} ms   host {host * 1e3:.1f} ms"
        counts = f"{stats.calls:,} calls   {stats.batches} batches   {stats.draws} draws   "
        counts += f"{stats.bytes_uploaded / 1024:,.1f} KiB uploaded"
        stage_names = "emit", "sort", "batch", "upload", "state", "draw"
        stages = "   ".join(f"{name} {getattr(stats.seconds, name) * 1e3:.1f}" for name in stage_names)
        return [_PanelLine([speed], _BRIGHT), _PanelLine([counts], _BRIGHT), _PanelLine([stages], _DIM)]

    def _batch_lines(self) -> list[_PanelLine]:
        """A table of a fixed height, scrolled to keep the batch that was stepped to in the middle."""
        batches = self._game_renderer.explain()
        current = -1 if self._batches_shown is None else self._batches_shown - 1
        first = min(current - _LISTED_BATCHES // 2, len(batches) - _LISTED_BATCHES)
        first = max(first, 0)
        rows = [
            _PanelLine(_batch_cells(number, batch), _WARNING if number == current else _BRIGHT)
            for number, batch in enumerate(batches[first : first + _LISTED_BATCHES], first)
        ]
        heading = _PanelLine(["#", "kind", "material", "calls", "depths", "flushed by"], _DIM)
        blanks = [_PanelLine([], _DIM)] * (_LISTED_BATCHES - len(rows))
        return [heading, *rows, *blanks]

    def _describe_under(self, mouse: Point) -> str:
        hits = self._game_renderer.pick(mouse)[:3]
        names = [f"{type(hit.entity).__name__} {hit.kind}" if hit.entity else hit.kind for hit in hits]
        return "paused; under the mouse: " + (", ".join(names) or "nothing")

    def _save_screenshot(self) -> None:
        paths = (Path(f"screenshot-{number:03}.png") for number in itertools.count(1))
        path = next(each for each in paths if not each.exists())
        try:
            self._game_renderer.save(path)
            message = f"Saved {path}"
        except AssetError as error:
            message = str(error)
        print(message, file=sys.stderr)
        self._notice = message
        self._notice_ends = time.perf_counter() + NOTICE_SECONDS


def _batch_cells(number: int, batch: BatchInfo) -> list[str]:
    material = (batch.material or "-")[:11]  # as much as its column holds
    depths = " .. ".join(dict.fromkeys(f"{depth:.8g}" for depth in batch.depths))  # one, if both ends are alike
    return [str(number), batch.kind, material, f"{batch.count:,}", depths, batch.reason]


def _draw_errors(frame: Frame, font: Font, errors: str) -> None:
    """A band across the top of the window, with the first lines of the errors."""
    width = frame.view.width
    margin = font.line_height // 2
    lines = font.lines(errors[:4000], wrap=max(width - 2 * margin, 50))
    text = "\n".join(lines[:14])
    _, text_height = font.measure(text)
    frame.rect((0, 0), (width, text_height + 2 * margin), color=ERROR_COLOR)
    frame.text(text, (margin, margin), font=font, color=_BRIGHT)
