"""A game on a fixed step. Windows, recordings and tests all advance it through here."""

from abc import ABC, abstractmethod
from collections.abc import Set
from typing import Protocol

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.key_script import KeyScript
from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.base.input import Input

STEP = 1 / 60


class Game(Protocol):
    """It may also have `camera`, `clear` and `capture_mouse`, read for each frame, and `done`, to close its window."""

    def update(self, dt: float, input: Input, /) -> object: ...
    def render(self, frame: Frame, /) -> object: ...


class SelfDrawingGame(ABC):
    """A game of our own that opens its frames itself, so that it can keep its own clock."""

    @abstractmethod
    def draw(self) -> None: ...


class Session:
    def __init__(self, game: Game, renderer: Renderer, step: float = STEP, keys: str = "", start: float = 0.0) -> None:
        if isinstance(game, type) or not all(callable(getattr(game, name, None)) for name in ("update", "render")):
            raise ArgumentError(f"a game is an object with update(dt, input) and render(frame), not {brief(game)}")
        if not isinstance(renderer, Renderer):
            raise ArgumentError(f"expected a Renderer, not {brief(renderer)}")
        self.game = game
        self.renderer = renderer
        self.step = checks.number("step", step, 1e-6)
        self.updates = round(checks.number("start", start, 0) / self.step)
        self.input = Input()
        self._script = KeyScript(keys, self.step)
        self.input.untouched = not self._script
        self.input._hold(self._script.held(self.updates - 1))  # a key held across `start` is not pressed again
        self.input._end_update()

    @property
    def time(self) -> float:
        return self.updates * self.step

    def update(self, real_keys: Set[str] = frozenset()) -> None:
        self.input._hold(self._script.held(self.updates) | set(real_keys))
        self.game.update(self.step, self.input)
        self.input._end_update()
        self.updates += 1

    def run_for(self, seconds: float) -> None:
        for _ in range(round(checks.number("seconds", seconds, 0) / self.step)):
            self.update()

    def draw(self) -> None:
        if isinstance(self.game, SelfDrawingGame):
            self.game.draw()
            return
        camera, clear = getattr(self.game, "camera", None), getattr(self.game, "clear", None)
        self.renderer.render([self.game], camera=camera, time=self.time, clear=None if callable(clear) else clear)


def simulate(
    game: Game, renderer: Renderer, *, seconds: float, keys: str = "", step: float = STEP, start: float = 0.0
) -> None:
    """Make `round(seconds / step)` updates with no window, and leave the last frame in `renderer`.

    `keys` scripts the input, as in "right:0-1.5,space:1". `start` carries a run on from that time.
    """
    session = Session(game, renderer, step, keys, start)
    session.run_for(seconds)
    session.draw()
