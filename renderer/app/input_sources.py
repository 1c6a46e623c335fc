"""Where a session's input comes from: a key script along with the player, or a recording in the player's place."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from renderer.app.key_files import Keys, read_keys
from renderer.app.key_script import KeyScript
from renderer.app.replay import RecordedStep, Replay
from renderer.base.errors import ArgumentError
from renderer.base.input import Input, InputEvent, PadAxes


class InputSource(Protocol):
    """Says what a game is given in each update. Updates are numbered from 0."""

    step: float  # seconds from one update to the next

    def steps_before(self, update: int) -> Iterator[RecordedStep]:
        """What brings a new `Input` to the state that it would have before that update. The game sees none of it."""

    def step_at(self, update: int, input: Input, events: Sequence[InputEvent], axes: PadAxes) -> RecordedStep:
        """`events` and `axes` are the player's. A window has already put its mouse and its frame's time in `input`."""

    def seconds_left(self, update: int) -> float | None:
        """How much of a recording is left to play, or None if it is no recording."""


def open_input_source(keys: Keys, *, step: float, first_update: int, size: tuple[int, int]) -> InputSource:
    """A recording is checked against the game's `step`, and against the `size` of its renderer at `first_update`."""
    played = read_keys(keys, step)
    if isinstance(played, KeyScript):
        return ScriptedInput(played, step)
    if not math.isclose(played.step, step, rel_tol=1e-4):
        raise ArgumentError(f"keys was recorded with step={played.step!r}, so it cannot play with step={step!r}")
    recorded_size = played.at(first_update - 1).size or played.size
    if recorded_size != size:
        was, now = ("x".join(map(str, sides)) for sides in (recorded_size, size))
        warnings.warn(f"keys was recorded at {was}, so at {now} the game may not play the same", stacklevel=4)
    return ReplayedInput(played)


class ScriptedInput:
    """A key script, which may be empty, and whatever the player adds to it."""

    def __init__(self, script: KeyScript, step: float) -> None:
        self._script = script
        self.step = step

    def steps_before(self, update: int) -> Iterator[RecordedStep]:
        """A key that is held across the start is not pressed again."""
        script = self._script
        mouse = script.mouse.position(update - 1) or (0.0, 0.0)
        yield RecordedStep(events=script.presses_held(update - 1), mouse=mouse, untouched=not script)

    def step_at(self, update: int, input: Input, events: Sequence[InputEvent], axes: PadAxes) -> RecordedStep:
        script = self._script
        all_axes = dict(axes)
        for pad, scripted in script.axes(update).items():
            all_axes[pad] = {**all_axes.get(pad, {}), **scripted}
        scripted_mouse = script.mouse.position(update) if update <= script.length else None
        return RecordedStep(
            events=[*script.events(update), *events],
            axes=all_axes,
            mouse=scripted_mouse or input.mouse,
            mouse_motion=script.mouse.motion(update) if scripted_mouse else input.mouse_motion,
            wheel=input.wheel + script.wheel(update),
            frame_seconds=input._frame_seconds,
            untouched=input.untouched,
        )

    def seconds_left(self, update: int) -> None:
        return None


class ReplayedInput:
    """A recording. At its end all keys come up, and the player takes over."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._player = ScriptedInput(KeyScript("", replay.step), replay.step)
        self.step = replay.step

    def steps_before(self, update: int) -> Iterator[RecordedStep]:
        replay = self._replay
        last = min(update, replay.length) - 1
        for earlier in *replay.changed_before(last), last:
            yield replace(replay.at(earlier), size=None)
        if update > replay.length:
            yield replace(replay.at(replay.length), size=None, events=replay.last_releases, axes={})

    def step_at(self, update: int, input: Input, events: Sequence[InputEvent], axes: PadAxes) -> RecordedStep:
        if update < self._replay.length:
            return self._replay.at(update)
        releases = self._replay.last_releases if update == self._replay.length else []
        return self._player.step_at(update, input, [*releases, *events], axes)

    def seconds_left(self, update: int) -> float:
        return max(self._replay.length - update, 0) * self.step
