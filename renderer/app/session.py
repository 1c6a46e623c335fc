"""A game on a fixed step. Windows, recordings and tests all advance it through here."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from typing import Protocol

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.key_script import KeyScript
from renderer.app.window_options import options_of
from renderer.base import checks
from renderer.base.errors import ArgumentError, brief
from renderer.base.input import Input, InputEvent, PadAxes

STEP = 1 / 60


class Game(Protocol):
    """What `run` and `simulate` play: any object with these two methods.

    It may also have `camera`, `clear` (the background colour), `capture_mouse` and `window` (a `WindowOptions`), which
    are read for each frame. Setting `done` to true closes its window.
    """

    def update(self, dt: float, input: Input, /) -> object:
        """Move the game on by one step of `dt` seconds, which is the same every time."""

    def render(self, frame: Frame, /) -> object:
        """Draw the game as it is now. It should change nothing, since several updates may share one frame."""


class SelfDrawingGame(ABC):
    """A game of our own that opens its frames itself, so that it can keep its own clock. The lab is one."""

    @abstractmethod
    def draw(self) -> None:
        """Leave a finished frame in the renderer."""


class Session:
    """A game with its renderer, its input and its clock. The arguments are as in `simulate`."""

    def __init__(
        self, game: Game, renderer: Renderer, *, step: float = STEP, keys: str = "", start: float = 0.0
    ) -> None:
        has_methods = all(callable(getattr(game, name, None)) for name in ("update", "render"))
        if isinstance(game, type) or not has_methods:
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
        self._extra_keys: Set[str] = frozenset()
        # A key held across `start` is not pressed again.
        self.input._begin_update(self._script.presses_held(self.updates - 1), {})
        self.input._end_update()

    @property
    def time(self) -> float:
        """The game's time in seconds, counted in whole steps."""
        return self.updates * self.step

    def update(
        self, extra_keys: Set[str] = frozenset(), *, events: Sequence[InputEvent] = (), axes: PadAxes | None = None
    ) -> None:
        """Make one step. To the script's input it adds `extra_keys` held down, and a window's `events` and `axes`."""
        all_events = [
            *self._script.events(self.updates),
            *(InputEvent("release", key) for key in sorted(self._extra_keys - extra_keys)),
            *(InputEvent("press", key) for key in sorted(extra_keys - self._extra_keys)),
            *events,
        ]
        self._extra_keys = frozenset(extra_keys)
        all_axes = dict(axes or {})
        for pad, scripted in self._script.axes(self.updates).items():
            all_axes[pad] = {**all_axes.get(pad, {}), **scripted}
        self.input._begin_update(all_events, all_axes)
        self.renderer._set_sound_clock(self.time)
        self.game.update(self.step, self.input)
        self.input._end_update()
        self.updates += 1

    def run_for(self, seconds: float) -> None:
        """Make the whole number of steps that comes nearest to that many seconds."""
        steps = round(checks.number("seconds", seconds, 0) / self.step)
        for _ in range(steps):
            self.update()

    def draw(self, step_fraction: float = 1.0) -> None:
        """Leave the game's frame in the renderer: the present one, or one that far through the last step."""
        options_of(self.game).step_fraction = step_fraction
        if isinstance(self.game, SelfDrawingGame):
            self.game.draw()
            return
        camera = getattr(self.game, "camera", None)
        clear = getattr(self.game, "clear", None)
        if callable(clear):
            clear = None  # a method that happens to have the name
        time = self.time - (1 - step_fraction) * self.step
        self.renderer.render([self.game], camera=camera, time=time, clear=clear)


def simulate(
    game: Game, renderer: Renderer, *, seconds: float, keys: str = "", step: float = STEP, start: float = 0.0
) -> None:
    """Play a game with no window, as fast as it will go, and leave its last frame in `renderer`.

    It makes `round(seconds / step)` updates. `keys` scripts the input, as in "right:0-1.5,space:1,'Ada':2", with
    times in seconds. To carry on from an earlier call, give the time that it reached as `start`.
    """
    session = Session(game, renderer, step=step, keys=keys, start=start)
    session.run_for(seconds)
    session.draw()
