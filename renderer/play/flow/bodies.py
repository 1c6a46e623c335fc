"""The boxes that push liquid aside, such as swimmers and crates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from renderer.base import checks
from renderer.base.checks import Array
from renderer.base.errors import ArgumentError, brief
from renderer.play.flow.walls import Wall, in_walls, walls_near
from renderer.play.pool import Body

_STIR_DISTANCE = 0.1  # cells. Less than this wakes nothing, so that a floating body lets its pool sleep
_WAY_PAST = 2.5  # cells. Without this, a swimmer in a well would be a piston
_PUSH_PER_STEP = 2  # cells, at most


@dataclass(eq=False)
class Box:
    """One body, in cells. A box is its top left and bottom right corners."""

    owner: Body
    outline: Array
    goal: Array  # where it is at the end of this update
    stirred_at: Array  # where it was when it last woke the liquid around it
    velocity: Array
    inset: Array

    @property
    def box(self) -> Array:
        """What liquid cannot enter. In a tight place it is less than the outline, as if liquid passed in front."""
        return np.asarray(self.outline + (self.inset, -self.inset))


class Bodies:
    """The bodies that the last update was given, each as a `Box`."""

    def __init__(self, cell: float, max_speed: float) -> None:
        self._cell = cell
        self._max_speed = max_speed
        self.boxes: list[Box] = []

    def measure(self, bodies: Iterable[Body]) -> list[tuple[Body, Array]]:
        """Check the bodies, and give each with its box."""
        if not isinstance(bodies, Iterable):
            raise ArgumentError(f"bodies must be a list of things with a `rect`, not {brief(bodies)}")
        measured = []
        for body in {id(body): body for body in bodies}.values():
            if not hasattr(body, "rect"):
                raise ArgumentError(f"each of the bodies needs a `rect`, and {brief(body)} has none")
            rect = checks.rect("a body's rect", body.rect)
            measured.append((body, np.sort([rect.position, (rect.right, rect.bottom)], axis=0) / self._cell))
        return measured

    def start_moves(self, measured: list[tuple[Body, Array]], walls: Sequence[Wall], dt: float) -> list[Array]:
        """Set out to reach these outlines in `dt`. Returns the boxes in which that may disturb liquid."""
        known = {id(each.owner): each for each in self.boxes}
        self.boxes = []
        stirred = []
        for body, goal in measured:
            each = known.pop(id(body), None)
            if each is None:
                each = Box(body, goal, goal, stirred_at=goal, velocity=np.zeros(2), inset=_inset(goal, walls))
                stirred.append(goal)
            travel = (goal - each.goal).mean(axis=0)
            if np.abs(travel).max() > self._max_speed * max(dt, 1 / 60):  # it was put there
                travel = np.zeros(2)
            each.outline = goal - travel
            each.goal = goal
            each.velocity = travel / dt
            if np.abs(goal - each.stirred_at).max() > _STIR_DISTANCE:
                swept = np.array([np.minimum(each.outline, goal)[0], np.maximum(each.outline, goal)[1]])
                stirred += [each.stirred_at, swept]
                each.stirred_at = goal
                each.inset = _inset(goal, walls)
            self.boxes.append(each)
        return stirred + [gone.goal for gone in known.values()]


def _inset(outline: Array, walls: Sequence[Wall]) -> Array:
    """How much narrower a body must be on each side, and how much less tall, to leave liquid a way past it."""
    inset = np.zeros(2)
    near = walls_near(walls, outline.T, _WAY_PAST)
    distances = np.arange(0.125, _WAY_PAST, 0.25)
    for axis in 0, 1:
        # On both sides, at three places along the body, and ever further out.
        first, last = outline[:, 1 - axis] + (0.1, -0.1)
        probes = np.empty((2, 2, 3, len(distances)))
        probes[axis] = (outline[:, axis, None] + np.outer((-1, 1), distances))[:, None]
        probes[1 - axis] = np.array([first, first + (last - first) / 2, last])[:, None]
        is_solid = in_walls(near, probes.reshape(2, -1)).reshape(probes.shape[1:])
        gap = (is_solid.cumsum(axis=2) == 0).sum(axis=(0, 2)).min() * 0.25
        inset[axis] = min(max(_WAY_PAST - gap, 0), 0.7 * (outline[1, axis] - outline[0, axis])) / 2
    return inset


def boxes_near(boxes: Sequence[Box], points: Array, margin: float) -> list[Box]:
    """Those that come within `margin` of the box around the points."""
    if not boxes or not points.size:
        return []
    low = points.min(axis=1) - margin
    high = points.max(axis=1) + margin
    return [each for each in boxes if (each.box[0] <= high).all() and (each.box[1] >= low).all()]


def in_box(box: Array, points: Array) -> Array:
    """Whether each point is strictly inside a box."""
    (left, top), (right, bottom) = box
    x, y = points
    return np.asarray((x > left) & (x < right) & (y > top) & (y < bottom))


def pushes_out(boxes: Sequence[Box], walls: Sequence[Wall], points: Array) -> Array:
    """For each point that is in a body, the move towards its nearest side that has room beyond it."""
    pushes = np.zeros_like(points)
    for each in boxes:
        inside = np.flatnonzero(in_box(each.box, points))
        if not len(inside):
            continue
        moves = np.zeros((2, 4, len(inside)))
        for side, (axis, end) in enumerate([(0, 0), (0, 1), (1, 0), (1, 1)]):
            moves[axis, side] = each.box[end, axis] + (end - 0.5) * 0.2 - points[axis, inside]
        places = (points[:, None, inside] + moves).reshape(2, -1)
        is_taken = in_walls(walls, places)
        for other in boxes_near(boxes, each.box.T, 1):
            is_taken |= in_box(other.box, places)
        distance = np.abs(moves).sum(axis=0) + is_taken.reshape(4, -1) * 1e9
        nearest = moves[:, distance.argmin(axis=0), np.arange(len(inside))]
        pushes[:, inside] = nearest.clip(-_PUSH_PER_STEP, _PUSH_PER_STEP)
    return pushes
