"""Play a game in a window."""

import importlib.util
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from renderer.api.renderer import Renderer
from renderer.app.game_loop import GameLoop
from renderer.app.key_files import Keys, check_new_recording
from renderer.app.session import STEP, Game, Session
from renderer.app.window import PANEL_WIDTH, SCALINGS, SidePanel, Window
from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.errors import ArgumentError, brief
from renderer.base.files import PathLike, as_path
from renderer.base.input import key_name
from renderer.drawlist.stats import Stats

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
    keys: Keys = "",
    record: PathLike | None = None,
    quit_key: str | None = "escape",
    reload: bool = False,
    tune: Sequence[object] | None = None,
) -> Stats:
    """Open a window and play a game until the window is closed. Returns the last frame's figures.

    `make_game` is called with the renderer, so a game's class will do. The game is updated every `step` seconds.

    The game draws a picture of `size` pixels, and `scaling` says how that fills the window: "integer" enlarges it
    by whole numbers, for pixel art, and "fit" by any factor. With "resize" it is not scaled, since the renderer
    follows the window's real pixels instead. The window opens at `scale` times `size`, by default as large as
    suits the desktop. The game may change its window as it runs, through a `WindowOptions`.

    `keys` adds scripted input, or plays a recording, as in `simulate`. `record` is a .keys file in which to write down
    all that the player does, for `keys` to play. `quit_key` closes the window, unless it is None. With `reload`,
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
    record = None if record is None else as_path("record", record)
    return play(
        setup, step=step, scale=scale, fullscreen=fullscreen, vsync=vsync, keys=keys, record=record, quit_key=quit_key
    )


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
    keys: Keys,
    record: Path | None = None,
    quit_key: str | None = "escape",
) -> Stats:
    """The work of `run`, for arguments that have been checked. The command calls it too."""
    if record:
        check_new_recording(record, keys)
    if scale is None and setup.scaling == "resize":
        scale = 1
    panel_width = PANEL_WIDTH if setup.panel else 0
    with ExitStack() as cleanup:
        window = Window(setup.size, scale=scale, title=setup.title, vsync=vsync, panel_width=panel_width)
        cleanup.callback(window.close)
        renderer = cleanup.enter_context(Renderer(setup.size, ctx=window.ctx, reload=setup.reload))
        window.fullscreen = bool(fullscreen)  # moderngl-window fails if asked at creation
        renderer._make_audible()
        session = Session(setup.make_game(renderer), renderer, step=step, keys=keys)
        panel = setup.panel(session.game, window, renderer) if setup.panel else None
        loop = GameLoop(window, session, panel=panel, scaling=setup.scaling, quit_key=quit_key)
        cleanup.callback(loop.close)
        if record:  # last, so that a game that cannot start does not cost the recording that is there
            cleanup.enter_context(session.recording(record))
        loop.run()
        return renderer.stats
