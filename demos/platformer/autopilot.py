"""Plays a room by the points in its hidden "Route" layer."""

import renderer as rn

from .controls import Controls
from .room import Room


class Autopilot:
    """Each point is a place to run, jump, swim or ride to. It is blind, so the room is timed to let it by."""

    def __init__(self, room: Room) -> None:
        self._body = room.hero.body
        self.steps = sorted(room.level.layer("Route").objects, key=lambda step: int(step.id))
        self._leapt = False

    def controls(self) -> Controls:
        if self.steps and self._reached(self.steps[0]):
            del self.steps[0]
            self._leapt = False
        if not self.steps:
            return Controls()
        step, body = self.steps[0], self._body
        across, down = step.position[0] - body.x, step.position[1] - body.y
        slack = 3 if across * body.facing > 0 or step.type != "jump" else 10  # a small overshoot is not worth a turn
        move = (across > slack) - (across < -slack)
        if step.type == "swim":
            return Controls(move, up=down < -3, down=down > 0)
        if step.type != "jump":
            return Controls(move if step.type == "run" else 0)
        self._leapt |= body.jumped
        return Controls(move, jump=not self._leapt or body.vy < 0)

    def _reached(self, step: rn.LevelObject) -> bool:
        body, (x, y) = self._body, step.position
        if step.type == "jump":
            return self._leapt and body.vy >= 0 and (body.swimming or body.ground is not None)
        if step.type == "ride":
            return body.x >= x - 8 and body.y <= y
        return abs(x - body.x) <= 4 and (abs(y - body.y) <= 6 or step.type == "run")
