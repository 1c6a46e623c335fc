"""An object of a script, as Python sees it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from renderer.base import checks
from renderer.base.checks import Point
from renderer.base.color import Color, to_rgba
from renderer.base.errors import ArgumentError
from renderer.script.controls import STATES
from renderer.script.node import Node


class SceneObject:
    """An object of a scene, from `scene[name]`. Read or set its properties to control it from Python.

    It stands for whatever has that name, also after a reload. A model has three numbers in its position, angle and
    scale. The rest have two, and one angle.
    """

    __slots__ = ("_find",)

    def __init__(self, find: Callable[[], Node]) -> None:
        self._find = find

    @property
    def position(self) -> tuple[float, ...]:
        """Where it is. If it is attached to another object, this is measured from that one."""
        node = self._find()
        return tuple(node.position[: node.axes].tolist())

    @position.setter
    def position(self, position: Point) -> None:
        node = self._find_to_set("position", command="place")
        if node.axes == 3:
            node.position = np.array(checks.point3("position", position))
        else:
            node.position = np.array([*checks.point("position", position), 0])

    @property
    def drawn_position(self) -> tuple[float, ...]:
        """Where it is drawn: its position, plus its bob and the place of what it is attached to."""
        node = self._find()
        return tuple(node.drawn_position[: node.axes].tolist())

    @property
    def angle(self) -> Any:
        """How it is turned, in degrees. A model has an angle about each of x, y and z; setting just one is about z."""
        node = self._find()
        return tuple(node.angle.tolist()) if node.axes == 3 else float(node.angle[2])

    @angle.setter
    def angle(self, angle: float | Point) -> None:
        node = self._find_to_set("angle", command="turn")
        degrees = angle if node.axes == 3 else checks.number("angle", angle)
        node.angle = np.array(checks.triple("angle", degrees, about_z=True), float)

    @property
    def drawn_angle(self) -> Any:
        """The angle at which it is drawn: its own, plus its spin."""
        node = self._find()
        return tuple(node.drawn_angle.tolist()) if node.axes == 3 else float(node.drawn_angle[2])

    @property
    def scale(self) -> tuple[float, ...]:
        """How much it is enlarged along each axis. Setting one number sets them all."""
        node = self._find()
        return tuple(node.scale[: node.axes].tolist())

    @scale.setter
    def scale(self, scale: float | Point) -> None:
        node = self._find_to_set("scale", command="scale")
        if node.axes == 3:
            node.scale = np.array(checks.triple("scale", scale))
        else:
            node.scale = np.array([*checks.pair("scale", scale), 1])

    @property
    def tint(self) -> Color:
        """The colour by which it is multiplied; or for a light, a spark or a text, its own colour."""
        return to_rgba(self._find().tint or "white")

    @tint.setter
    def tint(self, tint: Color) -> None:
        rgba = to_rgba(tint, "tint")
        self._find_to_set("tint", command="tint").tint = rgba

    @property
    def depth(self) -> float:
        """Its place in the order of drawing. A greater depth is in front."""
        return self._find().depth

    @depth.setter
    def depth(self, depth: float) -> None:
        depth = checks.number("depth", depth)
        self._find_to_set("depth", command="depth").depth = depth

    @property
    def visible(self) -> bool:
        """Whether it is drawn."""
        return self._find().visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._find().visible = bool(visible)

    @property
    def state(self) -> str:
        """What it is doing, which its animations go by: "idle", "running", "jumping", "falling" and so on.

        The others are "climbing" and "swimming". Keys or a path set it at every update.
        """
        return self._find().state

    @state.setter
    def state(self, state: str) -> None:
        self._find().state = checks.choice("state", state, STATES)

    def _find_to_set(self, what: str, *, command: str) -> Node:
        """The node, if a script could set `what` on it with `command`."""
        node = self._find()
        if command not in node.commands:
            raise ArgumentError(f"{node.noun} has no {what} to set")
        return node
