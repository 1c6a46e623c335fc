"""The inspector in a window: F3 shows it, F4 changes the view, F5 and F6 step through batches, F12 is a screenshot."""

import itertools
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path

import moderngl
import numpy as np

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.api.tooling import inspector_of
from renderer.base.checks import Point
from renderer.base.errors import AssetError
from renderer.base.rect import Rect
from renderer.features.text.font import Font

VIEWS = "picture", "overdraw: blue 1, green 2, yellow 4, red 8, white 16", "liquid masks"
HISTORY = 150  # frames
NOTICE_SECONDS = 2.5
PANEL = Rect(8, 8, 470, 330)  # in pixels; doubled on dense screens
ERROR_COLOR = "#7a1833"
_LISTED = 7
_GRAPH_HEIGHT, _GRAPH_SECONDS = 50, 1 / 20
_DIM, _BRIGHT, _ACCENT, _WARNING = "#9fb2c8", "#f2f6fa", "#6fe3f0", "#f5ae45"


class Overlay:
    """It draws with a renderer of its own, so the game's picture and figures stay the game's alone."""

    def __init__(self, game: Renderer) -> None:
        self._game = game
        self._own: Renderer | None = None
        self._fonts: dict[int, Font] = {}
        self._visible = False
        self._view = 0
        self._shown: int | None = None  # how many batches, while stepping
        self._screenshot_due = False
        self._notice = "", 0.0
        self._periods: deque[tuple[float, float]] = deque(maxlen=HISTORY)  # whole frame, host
        self._last = time.perf_counter()

    @property
    def holds_game(self) -> bool:
        return self._shown is not None

    def close(self) -> None:
        if self._own:
            self._own.close()

    def press(self, key: str) -> None:
        batches = self._game.stats.batches
        if key == "f3":
            self._visible, self._view, self._shown = not self._visible, 0, None
        elif key == "f12":
            self._screenshot_due = True
        elif self._visible and key == "f4":
            self._view = (self._view + 1) % len(VIEWS)
        elif self._visible and key in ("f5", "f6"):
            # Live play lies between the last batch and the first.
            place = ((self._shown or 0) + (1 if key == "f6" else -1)) % (batches + 1)
            self._shown = place or None

    def alter_picture(self) -> None:
        """Turn the game's finished picture into the chosen view."""
        if self._view or self._shown is not None:
            inspector = inspector_of(self._game)
            show_masks = partial(inspector.show_kind, kind="mask")
            show = (inspector.show_batches, inspector.show_overdraw, show_masks)[self._view]
            show(self._shown or self._game.stats.batches)
        if self._screenshot_due:
            self._screenshot_due = False
            self._save_screenshot()

    def draw(self, screen: moderngl.Framebuffer, size: tuple[int, int], mouse: Point) -> None:
        now = time.perf_counter()
        self._periods.append((now - self._last, self._game.stats.seconds.host))
        self._last = now
        notice = self._notice[0] if now < self._notice[1] else ""
        errors = "\n".join(self._game.reload_errors)
        if not (self._visible or notice or errors):
            return
        zoom = max(size[1] // 900, 1)
        width, height = size if errors else (round(PANEL.right * zoom), round((PANEL.bottom + 34) * zoom))
        self._own = own = self._own or Renderer((width, height), ctx=self._game.ctx)
        own.resize((width, height))
        if zoom not in self._fonts:
            self._fonts[zoom] = own.load_font(size=14 * zoom)
        lines = self._lines(mouse) if self._visible else []
        with own.frame() as frame:
            pen = _Pen(frame, self._fonts[zoom], zoom)
            if self._visible:
                self._draw_panel(pen, lines)
            if errors:
                self._draw_errors(frame, self._fonts[zoom], errors)
            if notice:
                top = PANEL.bottom + 6 if self._visible else PANEL.y
                pen.box(Rect(PANEL.x, top, PANEL.width, 26), "#0b0e1ae0")
                pen.write(notice, PANEL.x + 10, top + 4, _BRIGHT)
        own.present(screen, viewport=(0, size[1] - height, width, height))

    def _draw_errors(self, frame: Frame, font: Font, errors: str) -> None:
        width, margin = frame.view.width, font.line_height // 2
        text = "\n".join(font.lines(errors[:4000], wrap=max(width - 2 * margin, 50))[:14])
        frame.rect((0, 0), (width, font.measure(text)[1] + 2 * margin), color=ERROR_COLOR)
        frame.text(text, (margin, margin), font=font, color=_BRIGHT)

    def _draw_panel(self, pen: "_Pen", lines: list[tuple[list[str], str]]) -> None:
        pen.box(PANEL, "#0b0e1ae0")
        left, floor = PANEL.x + 10, PANEL.y + 10 + _GRAPH_HEIGHT
        pen.box(Rect(left, floor - _GRAPH_HEIGHT, HISTORY * 3, _GRAPH_HEIGHT), "#ffffff10")
        heights = np.minimum(np.array(self._periods) / _GRAPH_SECONDS, 1) * _GRAPH_HEIGHT
        feet = np.column_stack([left + np.arange(len(heights)) * 3, np.full(len(heights), floor)]) * pen.zoom
        for column, color in zip(heights.T, ("#54758f", _ACCENT), strict=True):
            sizes = np.column_stack([np.full(len(column), 2), np.maximum(column, 1)]) * pen.zoom
            pen.frame.rects(feet, sizes, anchor=(0, 1), color=color)
        pen.box(Rect(left, floor - _GRAPH_HEIGHT / 60 / _GRAPH_SECONDS, HISTORY * 3, 1), "#f5ae4590")  # 60 a second
        for number, (cells, color) in enumerate(lines):
            for cell, indent in zip(cells, (0, 26, 90, 170, 230, 380), strict=False):
                pen.write(cell, left + indent, floor + 5 + number * 18, color)

    def _lines(self, mouse: Point) -> list[tuple[list[str], str]]:
        stats, batches = self._game.stats, self._game.explain()
        period, host = np.mean(list(self._periods)[-30:], axis=0)
        stages = "   ".join(
            f"{n} {getattr(stats.seconds, n) * 1e3:.1f}" for n in ("emit", "sort", "batch", "upload", "state", "draw")
        )
        counts = f"{stats.calls:,} calls   {stats.batches} batches   {stats.draws} draws   "
        counts += f"{stats.bytes_uploaded / 1024:,.1f} KiB uploaded"
        lines = [
            ([f"{1 / period:.0f} fps   frame {period * 1e3:.1f} ms   host {host * 1e3:.1f} ms"], _BRIGHT),
            ([counts], _BRIGHT),
            ([stages], _DIM),
            (["#", "kind", "material", "calls", "depths", "flushed by"], _DIM),
        ]
        current = -1 if self._shown is None else self._shown - 1
        first = max(min(current - _LISTED // 2, len(batches) - _LISTED), 0)
        for number, batch in enumerate(batches[first : first + _LISTED], first):
            depths = " .. ".join(dict.fromkeys(f"{depth:.8g}" for depth in batch.depths))
            cells = [str(number), batch.kind, (batch.material or "-")[:11], f"{batch.count:,}", depths, batch.reason]
            lines.append((cells, _WARNING if number == current else _BRIGHT))
        lines += [([], _DIM)] * (4 + _LISTED - len(lines))
        under = self._game.pick(mouse)[:3] if self.holds_game else []
        names = (type(hit.entity).__name__ + " " + hit.kind if hit.entity else hit.kind for hit in under)
        return [
            *lines,
            (["paused; under the mouse: " + (", ".join(names) or "nothing") if self.holds_game else ""], _WARNING),
            ([f"F4 view: {VIEWS[self._view]}"], _ACCENT),
            (["F5, F6 step through batches   F12 screenshot   F3 close"], _DIM),
        ]

    def _save_screenshot(self) -> None:
        path = next(p for number in itertools.count(1) if not (p := Path(f"screenshot-{number:03}.png")).exists())
        try:
            self._game.save(path)
            message = f"Saved {path}"
        except AssetError as error:
            message = str(error)
        print(message, file=sys.stderr)
        self._notice = message, time.perf_counter() + NOTICE_SECONDS


class _Pen:
    """Draws in the panel's own units."""

    def __init__(self, frame: Frame, font: Font, zoom: int) -> None:
        self.frame, self._font, self.zoom = frame, font, zoom

    def box(self, rect: Rect, color: str) -> None:
        self.frame.rect(np.multiply(rect.position, self.zoom), np.multiply(rect.size, self.zoom), color=color)

    def write(self, text: str, x: float, y: float, color: str) -> None:
        self.frame.text(text, (x * self.zoom, y * self.zoom), font=self._font, color=color)
