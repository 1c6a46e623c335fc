"""An object of a script, as Python sees it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.color import Color, to_rgba
from renderer.base.errors import ArgumentError
from renderer.script.controls import STATES
from renderer.script.things import Thing


class SceneObject:
    """What `scene[name]` gives. It stands for whatever has that name, also after a reload.

    A model has three numbers in its position, angle and scale. The rest have two, and one angle.
    """

    __slots__ = ("_find",)

    def __init__(self, find: Callable[[], Thing]) -> None:
        self._find = find

    @property
    def position(self) -> tuple[float, ...]:
        return tuple((thing := self._find()).position[: thing.axes].tolist())

    @position.setter
    def position(self, position: Point) -> None:
        thing = self._taking("place", "position")
        thing.position = np.array(
            checks.point3("position", position) if thing.axes == 3 else (*checks.point("position", position), 0)
        )

    @property
    def drawn_position(self) -> tuple[float, ...]:
        """With its bob, and the place of what it is attached to."""
        return tuple((thing := self._find()).place[: thing.axes].tolist())

    @property
    def angle(self) -> Any:
        thing = self._find()
        return tuple(thing.angle.tolist()) if thing.axes == 3 else float(thing.angle[2])

    @angle.setter
    def angle(self, angle: float | Point) -> None:
        thing = self._taking("turn", "angle")
        degrees = angle if thing.axes == 3 else checks.number("angle", angle)
        thing.angle = np.array(checks.triple("angle", degrees, about_z=True), float)

    @property
    def drawn_angle(self) -> Any:
        """With its spin."""
        thing = self._find()
        return tuple(thing.turned.tolist()) if thing.axes == 3 else float(thing.turned[2])

    @property
    def scale(self) -> tuple[float, ...]:
        return tuple((thing := self._find()).scale[: thing.axes].tolist())

    @scale.setter
    def scale(self, scale: float | Point) -> None:
        thing = self._taking("scale", "scale")
        thing.scale = np.array(checks.triple("scale", scale) if thing.axes == 3 else (*checks.pair("scale", scale), 1))

    @property
    def tint(self) -> Color:
        return to_rgba(self._find().tint or "white")

    @tint.setter
    def tint(self, tint: Color) -> None:
        self._taking("tint", "tint").tint = to_rgba(tint, "tint")

    @property
    def depth(self) -> float:
        return self._find().depth

    @depth.setter
    def depth(self, depth: float) -> None:
        self._taking("depth", "depth").depth = checks.number("depth", depth)

    @property
    def visible(self) -> bool:
        return self._find().visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._find().visible = bool(visible)

    @property
    def state(self) -> str:
        """What its animations go by. Keys or a path set it at every update."""
        return self._find().state

    @state.setter
    def state(self, state: str) -> None:
        self._find().state = checks.choice("state", state, STATES)

    def _taking(self, command: str, what: str) -> Thing:
        if command not in (thing := self._find()).takes:
            raise ArgumentError(f"{thing.noun} has no {what} to set")
        return thing
