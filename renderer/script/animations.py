"""The animations that bindAnim can give a node."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from renderer.base.checks import Array
from renderer.base.input import Input
from renderer.script.controls import STATES


@dataclass(slots=True, kw_only=True)
class NodeAnimation:
    """An animation with a clock of its own, which runs while it plays."""

    trigger: str | None  # it plays while this key is held, or its node is in this state; with None, always
    clock: float = 0.0
    playing: bool = False

    def advance(self, dt: float, state: str, input: Input | None) -> None:
        """Start or stop as the trigger says, and run the clock. `state` is that of its node."""
        was_playing = self.playing
        self.playing = self._is_triggered(state, input)
        if not self.playing:
            return
        # Frames start afresh each time, while a spin or a bob goes on from where it stopped.
        if isinstance(self, FrameAnimation) and not was_playing:
            self.clock = 0
        else:
            self.clock += dt

    def _is_triggered(self, state: str, input: Input | None) -> bool:
        if self.trigger is None:
            return True
        if self.trigger in STATES:
            return state == self.trigger
        return input is not None and input.held(self.trigger)


@dataclass(slots=True, kw_only=True)
class SpinAnimation(NodeAnimation):
    """Turns a node at a steady rate."""

    rates: Array  # degrees a second, about x, y and z

    @property
    def angle(self) -> Array:
        """How far it has turned."""
        return self.rates * self.clock


@dataclass(slots=True, kw_only=True)
class BobAnimation(NodeAnimation):
    """Moves a node up and down, in a sine wave."""

    amplitude: Array  # along x, y and z
    period: float  # seconds

    @property
    def offset(self) -> Array:
        """How far it has moved the node from its position."""
        return self.amplitude * math.sin(self.clock / self.period * math.tau)


@dataclass(slots=True, kw_only=True)
class FrameAnimation(NodeAnimation):
    """Shows images or models in turn."""

    frame_at: Callable[[float], Any]  # gives the image or model for a time
