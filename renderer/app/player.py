"""Play a game in a window."""

import importlib.util
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from renderer.api.renderer import Renderer
from renderer.app.overlay import Overlay
from renderer.app.session import STEP, Game, Session
from renderer.app.window import PANEL_WIDTH, SCALINGS, SidePanel, Window, fit
from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.input import key_name
from renderer.base.rect import Rect
from renderer.drawlist.stats import Stats

MAX_LAG = 0.25  # seconds; past this the game slows down rather than race to catch up
_WINDOW_KEYS = {"f3", "f4", "f5", "f6", "f11", "f12"}  # pressing these is not playing

PanelMaker = Callable[[Any, Window, Renderer], SidePanel]  # it is given the game first


@dataclass(frozen=True, slots=True)
class GameSetup:
    """How to make a game, and the window that it should get. The fields are as in `run`."""

    make_game: Callable[[Renderer], Game]
    _: KW_ONLY
    title: str
    size: tuple[int, int]
    scaling: str = "integer"
    reload: bool = False  # only in a window
    panel: PanelMaker | None = None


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
    tune: Sequence[object] | None = None,
) -> Stats:
    """Open a window and play a game until the window is closed. Returns the last frame's figures.

    `make_game` is called with the renderer, so a game's class will do. The game is updated every `step` seconds.

    The game draws a picture of `size` pixels, and `scaling` says how that fills the window: "integer" enlarges it
    by whole numbers, for pixel art, and "fit" by any factor. With "resize" it is not scaled, since the renderer
    follows the window's real pixels instead. The window opens at `scale` times `size`, by default as large as
    suits the desktop.

    `keys` adds scripted input, as in `simulate`. `quit_key` closes the window, unless it is None. With `reload`,
    saved shaders, textures and images show at once, and their errors show in the window.

    `tune` puts the lab's controls beside the game, and turns `reload` on. It lists liquids, effects, materials and
    states, each by the game's attribute that holds it ("water", "art.lava"), or by its built-in name or its file's.
    """
    if not callable(make_game):
        raise ArgumentError(f"run() takes a game's class, or a function that makes a game, not {brief(make_game)}")
    setup = GameSetup(
        make_game,
        title=str(title),
        size=checks.pixel_size("size", size),
        scaling=checks.choice("scaling", scaling, SCALINGS),
        reload=reload or tune is not None,
        panel=None if tune is None else _tuning_panel(tune),
    )
    if scale is not None:
        scale = checks.integer("scale", scale, 1)
    if quit_key is not None:
        quit_key = key_name(quit_key)
    return play(setup, step=step, scale=scale, fullscreen=fullscreen, vsync=vsync, keys=keys, quit_key=quit_key)


def _tuning_panel(tune: Sequence[object]) -> PanelMaker:
    if not isinstance(tune, list | tuple):
        raise ArgumentError(f'tune takes a list, such as ["water"], not {brief(tune)}')
    if importlib.util.find_spec("imgui_bundle") is None:
        raise ArgumentError("tune needs the extra 'lab': pip install imgui-bundle")
    from renderer.app.lab.tune_panel import TunePanel

    return partial(TunePanel, tune=tune)


def play(
    setup: GameSetup,
    *,
    step: float = STEP,
    scale: int | None = None,
    fullscreen: bool,
    vsync: bool = True,
    keys: str,
    quit_key: str | None = "escape",
) -> Stats:
    """The work of `run`, for arguments that have been checked. The command calls it too."""
    if scale is None and setup.scaling == "resize":
        scale = 1
    panel_width = PANEL_WIDTH if setup.panel else 0
    with ExitStack() as cleanup:
        window = Window(setup.size, scale=scale, title=setup.title, vsync=vsync, panel_width=panel_width)
        cleanup.callback(window.close)
        renderer = cleanup.enter_context(Renderer(setup.size, ctx=window.ctx, reload=setup.reload))
        if fullscreen:
            window.native.fullscreen = True  # moderngl-window fails if asked at creation
        renderer._make_audible()
        session = Session(setup.make_game(renderer), renderer, step=step, keys=keys)
        panel = None
        if setup.panel:
            panel = setup.panel(session.game, window, renderer)
            cleanup.callback(panel.close)
        overlay = Overlay(renderer)
        cleanup.callback(overlay.close)
        GameLoop(window, session, overlay, panel=panel, scaling=setup.scaling, quit_key=quit_key).run()
        return renderer.stats


class GameLoop:
    """Passes a window's input to a game at a fixed step, and shows the game's picture in that window."""

    def __init__(
        self,
        window: Window,
        session: Session,
        overlay: Overlay,
        *,
        panel: SidePanel | None,
        scaling: str,
        quit_key: str | None,
    ) -> None:
        self._window = window
        self._session = session
        self._overlay = overlay
        self._panel = panel
        self._scaling = scaling
        self._quit_key = quit_key
        self._last_keys: set[str] = set()

    def run(self) -> None:
        """Play until the window is closed, or the game sets `done`."""
        session = self._session
        clock = StepClock(session.step)
        last = time.perf_counter()
        while not self._window.closing and not getattr(session.game, "done", False):
            now = time.perf_counter()
            steps = clock.steps(now - last)
            last = now
            if steps:
                self._play_frame(steps)
                session.input.frame_seconds = time.perf_counter() - now
            else:
                time.sleep(clock.wait)  # a frame with no update would show the same picture

    def _play_frame(self, steps: int) -> None:
        window = self._window
        session = self._session
        room = self._room_for_game()
        if self._scaling == "resize":
            session.renderer.resize(room)
        area = fit(session.renderer.size, room, whole=self._scaling == "integer")
        wants_mouse = bool(getattr(session.game, "capture_mouse", False))
        window.capture_mouse(wants_mouse and not self._overlay.pauses_game)
        for _ in range(steps):
            self._update(area)

        session.draw()
        self._overlay.alter_picture()
        screen = window.clear()
        # `area` is measured from the top, and GL's viewport from the bottom.
        session.renderer.present(screen, viewport=area._replace(y=window.size[1] - area.bottom))
        self._overlay.draw(screen, room, session.input.mouse)
        if self._panel:
            self._panel.draw(screen)
        window.swap()

    def _room_for_game(self) -> tuple[int, int]:
        """The size of the window without its panel, in real pixels."""
        width, height = self._window.size
        if self._panel:
            width -= round(PANEL_WIDTH * self._window.density)
        return max(width, 1), height

    def _update(self, area: Rect) -> None:
        """Make one step. `area` is where the picture lies in the window."""
        window = self._window
        input = self._session.input
        to_picture = self._session.renderer.size[0] / area.width
        motion = window.take_motion()
        input.mouse = ((window.mouse[0] - area.x) * to_picture, (window.mouse[1] - area.y) * to_picture)
        input.mouse_motion = (motion.dx * to_picture, motion.dy * to_picture)
        input.wheel = motion.wheel

        keys = window.take_keys()
        if self._panel and self._panel.has_keyboard:
            keys = set()
        if self._panel and self._panel.has_mouse:
            keys = {key for key in keys if not key.startswith("mouse")}
            input.wheel = 0.0
        if keys - _WINDOW_KEYS:
            input.untouched = False
        if self._quit_key in keys:
            window.closing = True
        for key in keys - self._last_keys:
            self._overlay.press(key)
        self._last_keys = keys
        if not self._overlay.pauses_game:
            self._session.update(keys)
