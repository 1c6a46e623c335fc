"""A game on a fixed step. Windows, recordings and tests all advance it through here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from renderer.api.frame import Frame
from renderer.api.renderer import Renderer
from renderer.app.input_sources import open_input_source
from renderer.app.key_files import Keys
from renderer.app.replay import RecordedStep
from renderer.app.replay_writer import ReplayWriter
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
        self, game: Game, renderer: Renderer, *, step: float = STEP, keys: Keys = "", start: float = 0.0
    ) -> None:
        has_methods = all(callable(getattr(game, name, None)) for name in ("update", "render"))
        if isinstance(game, type) or not has_methods:
            raise ArgumentError(f"a game is an object with update(dt, input) and render(frame), not {brief(game)}")
        if not isinstance(renderer, Renderer):
            raise ArgumentError(f"expected a Renderer, not {brief(renderer)}")
        self.game = game
        self.renderer = renderer
        step = checks.number("step", step, 1e-6)
        self.updates = round(checks.number("start", start, 0) / step)
        self._source = open_input_source(keys, step=step, first_update=self.updates, size=renderer.size)
        self.step = self._source.step  # a recording's may differ in its last digits
        self._writer: ReplayWriter | None = None
        self.input = Input()
        for earlier in self._source.steps_before(self.updates):
            self._begin_update(earlier)
            self.input._end_update()

    @property
    def time(self) -> float:
        """The game's time in seconds, counted in whole steps."""
        return self.updates * self.step

    @property
    def seconds_to_replay(self) -> float | None:
        """How much of its recording is left to play, or None if `keys` is no recording."""
        return self._source.seconds_left(self.updates)

    @property
    def is_replaying(self) -> bool:
        """Whether the next update's input comes from a recording, and from nothing else."""
        return bool(self.seconds_to_replay)

    @contextmanager
    def recording(self, path: Path) -> Iterator[None]:
        """Write the input of each update in the block to a file that `keys` can play."""
        self._writer = writer = ReplayWriter(path, step=self.step, size=self.renderer.size)
        try:
            yield
        finally:
            self._record_frame_seconds()
            self._writer = None
            writer.close()

    def update(self, *, events: Sequence[InputEvent] = (), axes: PadAxes | None = None) -> None:
        """Make one step. To the script's input it adds a window's `events` and `axes`."""
        step = self._source.step_at(self.updates, self.input, events, axes or {})
        if self._writer:
            self._record_frame_seconds()
            self._writer.add(replace(step, size=step.size or self.renderer.size))
        self._begin_update(step)
        self.renderer._set_sound_clock(self.time)
        self.game.update(self.step, self.input)
        self.input._end_update()
        self.updates += 1

    def steps_in(self, seconds: float | None) -> int:
        """The whole number of steps that comes nearest to that many seconds. None is the rest of a recording."""
        if seconds is None:
            seconds = self.seconds_to_replay
            if seconds is None:
                raise ArgumentError("say how many seconds to play; only a recording as keys has a length of its own")
        return round(checks.number("seconds", seconds, 0) / self.step)

    def run_for(self, seconds: float | None) -> None:
        """Make the steps in that many seconds."""
        for _ in range(self.steps_in(seconds)):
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

    def _begin_update(self, step: RecordedStep) -> None:
        if step.size:
            self.renderer.resize(step.size)
        input = self.input
        input.mouse, input.mouse_motion, input.wheel = step.mouse, step.mouse_motion, step.wheel
        input.frame_seconds = step.frame_seconds
        input.untouched = step.untouched
        input._begin_update(step.events, step.axes)

    def _record_frame_seconds(self) -> None:
        """Whether the last update needs them is known only once it has been made and drawn."""
        if self._writer and self.input._frame_seconds_matter:
            self._writer.add_frame_seconds()


def simulate(
    game: Game, renderer: Renderer, *, seconds: float | None, keys: Keys = "", step: float = STEP, start: float = 0.0
) -> None:
    """Play a game with no window, as fast as it will go, and leave its last frame in `renderer`.

    It makes `round(seconds / step)` updates. `keys` scripts the input, as in "right:0-1.5,space:1,'Ada':2", with
    times in seconds. It may also be the path of a file with such a script, or of a recording that `run` made, which
    `seconds=None` plays to its end. To carry on from an earlier call, give the time that it reached as `start`.
    """
    session = Session(game, renderer, step=step, keys=keys, start=start)
    session.run_for(seconds)
    session.draw()
