"""What all the objects of a scene have in common. Scripts call them objects; in the code they are nodes."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Self, TypeVar

import numpy as np

from renderer.api.frame import Frame
from renderer.base.checks import Array
from renderer.base.color import Color
from renderer.play import Route
from renderer.resources.shaders import Liquid
from renderer.script.animations import BobAnimation, FrameAnimation, NodeAnimation, SpinAnimation

_Shown = TypeVar("_Shown")


@dataclass(slots=True, eq=False, kw_only=True)
class Node:
    """One object of a scene. Commands set it up, and drivers, routes and animations move it.

    Position, angle and scale always have three numbers. To change one, assign a new array: others may share the old.
    """

    noun: ClassVar[str]  # what errors call it
    commands: ClassVar[frozenset[str]] = frozenset()  # those that apply to it
    axes: ClassVar[int] = 2  # 3 for a model; the rest are flat

    position: Array = field(default_factory=lambda: np.zeros(3))
    angle: Array = field(default_factory=lambda: np.zeros(3))  # degrees about x, y and z. Flat nodes turn about z
    scale: Array = field(default_factory=lambda: np.ones(3))
    tint: Color | None = None
    depth: float = 0
    visible: bool = True
    state: str = "idle"  # one of `STATES`
    speed: float | None = None  # when keys move it; None leaves it to the driver
    parent: "Node | None" = None  # from which its position is measured
    standard_keys: bool = False  # whether it answers the mode's keys and the mouse
    keys: dict[str, str] = field(default_factory=dict)  # further keys, and the action of each
    animations: list[NodeAnimation] = field(default_factory=list)
    route: Route | None = None
    route_speed: float = 0
    route_point: Array = field(default_factory=lambda: np.zeros(3))  # the point of its route that it last went to
    flipped: bool = False  # it faces left
    shader: Liquid | None = None

    def duplicate(self) -> Self:
        """Make a copy that shares this node's assets, but moves and animates by itself."""
        twin = copy.copy(self)
        twin.position = self.position.copy()
        twin.angle = self.angle.copy()
        twin.scale = self.scale.copy()
        twin.keys = dict(self.keys)
        twin.animations = [copy.copy(animation) for animation in self.animations]
        return twin

    @property
    def has_keys(self) -> bool:
        """Whether any key is bound to it."""
        return self.standard_keys or bool(self.keys)

    @property
    def drawn_position(self) -> Array:
        """Where it is drawn: its position, plus its bobs and where its parent is drawn."""
        position = self.position
        for animation in self.animations:
            if isinstance(animation, BobAnimation):
                position = position + animation.offset
        return np.asarray(position + (self.parent.drawn_position if self.parent else 0))

    @property
    def drawn_angle(self) -> Array:
        """Its angle, plus its spins."""
        angle = self.angle
        for animation in self.animations:
            if isinstance(animation, SpinAnimation):
                angle = angle + animation.angle
        return angle

    def current_frame(self, still: _Shown) -> _Shown:
        """The image or model to show, which is `still` unless frames are playing.

        Of several animations the last one bound wins, but one with a trigger beats one without.
        """
        playing = [each for each in self.animations if isinstance(each, FrameAnimation) and each.playing]
        if not playing:
            return still
        triggered = [each for each in playing if each.trigger is not None]
        winner = (triggered or playing)[-1]
        shown: _Shown = winner.frame_at(winner.clock)
        return shown

    def follow_route(self, time: float) -> None:
        """Go to where its route, if it has one, is at `time`. Whatever else has moved it has moved the route too."""
        if not self.route:
            return
        point = to_xyz(self.route.at(time * self.route_speed))
        route_offset = self.position - self.route_point
        self.show_motion(point - self.route_point)
        self.position = point + route_offset
        self.route_point = point

    def show_motion(self, direction: Array) -> None:
        """Set its state, and which way it faces, for a move in this direction."""
        self.state = "running" if direction.any() else "idle"
        if direction[0]:
            self.flipped = direction[0] < 0

    def extent(self) -> Array | None:
        """Two opposite corners, measured from its drawn position, that a camera must take in to show it."""
        return None

    def render(self, frame: Frame) -> None:
        """Draw it, if it is of a kind that draws on the frame."""


def corners_of(nodes: Iterable[Node], *, axes: int) -> Array:
    """Pairs of opposite corners that hold each visible node, where it stands and all along its route."""
    found = [np.empty((0, axes))]
    for node in nodes:
        extent = node.extent() if node.visible else None
        if extent is None:
            continue
        position = node.drawn_position
        found.append(extent + position[:axes])
        if node.route:
            route_offset = (position - node.route_point)[:axes]
            found.append(extent + node.route.points.min(axis=0) + route_offset)
            found.append(extent + node.route.points.max(axis=0) + route_offset)
    return np.concatenate(found)


def to_xyz(point: Iterable[float]) -> Array:
    """A 2D or 3D point as three numbers. The z of a 2D one is 0."""
    return np.array([*point, 0][:3], float)
