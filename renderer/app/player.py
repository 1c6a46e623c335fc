"""Play a game in a window."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from renderer.api.renderer import Renderer
from renderer.app.overlay import Overlay
from renderer.app.session import STEP, Game, Session
from renderer.app.window import SCALINGS, SidePanel, Window, fit
from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.input import key_name
from renderer.base.rect import Rect
from renderer.drawlist.stats import Stats

MAX_LAG = 0.25  # seconds; past this the game slows down rather than race to catch up
_WINDOW_KEYS = {"f3", "f4", "f5", "f6", "f11", "f12"}


@dataclass(frozen=True, slots=True)
class Show:
    """Something to show, and how it likes to be shown."""

    make_game: Callable[[Renderer], Game]
    title: str
    size: tuple[int, int]
    scaling: str = "integer"
    reload: bool = False  # in a window
    panel: type[SidePanel] | None = None


class Pacer:
    """Turns real time into a whole number of steps."""

    def __init__(self, step: float) -> None:
        self._step = step
        self._owed = step

    def steps(self, elapsed: float) -> int:
        # A display's period wobbles around the step. Taken at its word, it would give 0, 2, 1, 1, 0, 2 steps.
        nearest = round(elapsed / self._step) * self._step
        if nearest and abs(elapsed - nearest) < self._step * 0.02:
            elapsed = nearest
        self._owed += min(elapsed, max(MAX_LAG, self._step))
        count = int(self._owed / self._step + 1e-6)
        self._owed -= count * self._step
        return count

    @property
    def wait(self) -> float:
        """Seconds until the next step is due."""
        return max(self._step - self._owed, 0.0)


def run(
    make_game: Callable[[Renderer], Game],
    *,
    size: Point = (640, 360),
    step: float = STEP,
    title: str = "renderer",
    scaling: str = "integer",
    scale: int | None = None,
    fullscreen: bool = False,
    vsync: bool = True,
    keys: str = "",
    quit_key: str | None = "escape",
    reload: bool = False,
) -> Stats:
    """Open a window and play until it is closed. Returns the last frame's figures.

    `make_game` is called with the renderer. `scaling` says how its picture of `size` fills the window:
    "integer" by whole numbers, for pixel art; "fit" by any factor; "resize" not at all, since the renderer
    follows the window's real pixels instead. The window opens at `scale` times `size`, by default as large as
    suits the desktop. `keys` adds scripted input, as in `simulate`. With `reload`, saved shaders, textures and
    images show at once, and their errors show in the window.
    """
    if not callable(make_game):
        raise ArgumentError(f"run() takes a game's class, or a function that makes a game, not {brief(make_game)}")
    pixels = checks.pixel_size("size", size)
    show = Show(make_game, str(title), pixels, checks.choice("scaling", scaling, SCALINGS), reload)
    scale = None if scale is None else checks.integer("scale", scale, 1)
    quit_key = None if quit_key is None else key_name(quit_key)
    return play(show, step=step, scale=scale, fullscreen=fullscreen, vsync=vsync, keys=keys, quit_key=quit_key)


def play(
    show: Show, *, step: float = STEP, scale: int | None = None, fullscreen: bool, vsync: bool = True, keys: str,
    quit_key: str | None = "escape",
) -> Stats:  # fmt: skip
    scale, side = scale or (1 if show.scaling == "resize" else None), show.panel.width if show.panel else 0
    with ExitStack() as cleanup:
        window = cleanup.enter_context(closing(Window(show.size, scale, show.title, vsync=vsync, side=side)))
        renderer = cleanup.enter_context(Renderer(show.size, ctx=window.ctx, reload=show.reload))
        if fullscreen:
            window.native.fullscreen = True  # moderngl-window fails if asked at creation
        session = Session(show.make_game(renderer), renderer, step, keys)
        panel = cleanup.enter_context(closing(show.panel(session.game, window))) if show.panel else None
        overlay = cleanup.enter_context(closing(Overlay(renderer)))
        Player(window, session, overlay, panel, show.scaling, quit_key).play()
        return renderer.stats


class Player:
    def __init__(
        self,
        window: Window,
        session: Session,
        overlay: Overlay,
        panel: SidePanel | None,
        scaling: str,
        quit_key: str | None,
    ) -> None:
        self._window, self._session, self._overlay, self._panel = window, session, overlay, panel
        self._scaling = scaling
        self._quit_key = quit_key
        self._keys: set[str] = set()

    def play(self) -> None:
        window, session, panel = self._window, self._session, self._panel
        pacer, last = Pacer(session.step), time.perf_counter()
        while not window.closing and not getattr(session.game, "done", False):
            now = time.perf_counter()
            steps, last = pacer.steps(now - last), now
            if not steps:
                time.sleep(pacer.wait)  # a frame with no update would show the same picture
                continue
            room = max(window.size[0] - (round(panel.width * window.density) if panel else 0), 1), window.size[1]
            if self._scaling == "resize":
                session.renderer.resize(room)
            area = fit(session.renderer.size, room, whole=self._scaling == "integer")
            window.capture_mouse(bool(getattr(session.game, "capture_mouse", False)) and not self._overlay.holds_game)
            for _ in range(steps):
                self._update(area)
            session.draw()
            self._overlay.alter_picture()
            screen = window.clear()
            # `area` is measured from the top, and GL's viewport from the bottom.
            session.renderer.present(screen, viewport=area._replace(y=window.size[1] - area.bottom))
            self._overlay.draw(screen, room, session.input.mouse)
            if panel:
                panel.draw(screen)
            window.swap()
            session.input.frame_seconds = time.perf_counter() - now

    def _update(self, area: Rect) -> None:
        window, session, input = self._window, self._session, self._session.input
        scale = session.renderer.size[0] / area.width
        motion, input.wheel = window.take_motion()
        input.mouse = (window.mouse[0] - area.x) * scale, (window.mouse[1] - area.y) * scale
        input.mouse_motion = motion.real * scale, motion.imag * scale
        keys = window.take_keys()
        if self._panel and self._panel.has_keyboard:
            keys = set()
        if self._panel and self._panel.has_mouse:
            keys, input.wheel = {key for key in keys if not key.startswith("mouse")}, 0.0
        if keys - _WINDOW_KEYS:
            input.untouched = False
        if self._quit_key in keys:
            window.closing = True
        for key in keys - self._keys:
            self._overlay.press(key)
        self._keys = keys
        if not self._overlay.holds_game:
            session.update(keys)
