"""Plays a room by the points in its hidden "Route" layer."""

import renderer as rn
from renderer.play import Platformer

from .clock import Clock
from .controls import Controls


class Autopilot:
    """Each point is a place to run, jump, swim or ride to. It is blind, so the room is timed to let it by.

    Flowing liquid is not quite the same on every processor. There, "hold" points press their `keys` until a second of
    the room's clock, with time to spare, so that the keys are the same everywhere.
    """

    def __init__(self, level: rn.Level, body: Platformer, clock: Clock) -> None:
        self._body = body
        self._clock = clock
        self._steps = sorted(level.layer("Route").objects, key=lambda step: int(step.id))
        self._has_jumped = False  # in this step

    def controls(self) -> Controls:
        """What to press in this update."""
        if self._steps and self._reached(self._steps[0]):
            del self._steps[0]
            self._has_jumped = False
        if not self._steps:
            return Controls()
        step = self._steps[0]
        if step.type == "hold":
            keys = step.properties["keys"].split("+")
            move = ("right" in keys) - ("left" in keys)
            return Controls(move=move, jump="jump" in keys, up="up" in keys, down="down" in keys)
        move = self._direction_to(step)
        if step.type == "run":
            return Controls(move=move)
        if step.type == "swim":
            below = step.position[1] - self._body.y
            return Controls(move=move, up=below < -3, down=below > 0)
        if step.type == "jump":
            self._has_jumped |= self._body.jumped
            rising = self._body.vy < 0
            return Controls(move=move, jump=not self._has_jumped or rising)
        return Controls()  # a lift does the moving

    def _direction_to(self, step: rn.LevelObject) -> int:
        across = step.position[0] - self._body.x
        overshot = step.type == "jump" and across * self._body.facing <= 0
        slack = 10 if overshot else 3  # a small overshoot is not worth a turn
        if abs(across) <= slack:
            return 0
        return 1 if across > 0 else -1

    def _reached(self, step: rn.LevelObject) -> bool:
        body = self._body
        x, y = step.position
        if step.type == "hold":
            return bool(self._clock.seconds >= step.properties["until"])
        if step.type == "jump":
            supported = body.swimming or body.ground is not None
            return self._has_jumped and body.vy >= 0 and supported
        if step.type == "ride":
            return body.x >= x - 8 and body.y <= y
        return abs(x - body.x) <= 4 and (abs(y - body.y) <= 6 or step.type == "run")
