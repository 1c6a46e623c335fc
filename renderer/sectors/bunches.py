"""Bunches: runs of a sector's walls that face the eye and are joined end to end, so that none hides another."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, inf
from operator import attrgetter
from typing import TypeAlias

from renderer.sectors.eye import NUDGE, Eye
from renderer.sectors.geometry import Wall
from renderer.sectors.lines import SAME_DEPTH, Line, same_sign

# A wall on the screen: its first column, the one after its last, one over its depth, and the wall.
# It is a plain tuple because one is made for every wall in every frame.
Projected: TypeAlias = tuple[int, int, Line, Wall]

_MARGIN = 1e-6  # the share by which a bunch's range of depths is widened, which is far more than rounding
_STRIP = 16  # columns
_CROWD = 16  # a sector with more bunches than this has them listed by strip


class Bunch:
    """A run of one sector's walls, which covers the columns from `left` up to `right`.

    `nearest`, `farthest` and `rough_nearness` are all one over a depth.
    """

    __slots__ = "farthest", "left", "nearest", "rank", "right", "rough_nearness", "sector", "stops", "waiting", "walls"

    def __init__(self, sector: int, walls: list[Projected]) -> None:
        self.sector = sector
        self.walls = walls  # from left to right
        stops: list[int] = []
        self.stops = stops
        nearest = 0.0
        farthest = inf
        for left, stop, line, _ in walls:  # with no calls, since this runs for every wall in sight
            stops.append(stop)
            if left < stop:
                low = line.real + line.imag * left
                high = line.real + line.imag * (stop - 1)
                if low > high:
                    low, high = high, low
                if high > nearest:
                    nearest = high
                if low < farthest:
                    farthest = low
        self.nearest = nearest * (1 + _MARGIN)
        self.farthest = farthest * (1 - _MARGIN)
        self.left = walls[0][0]
        self.right = stop
        self.rough_nearness = self.nearness_at((self.left + stop) // 2)
        self.waiting = False  # whether it is in the walk's queue
        self.rank = 0.0, 0  # its place there: its rough nearness, and among equals how late it came

    def wall_at(self, column: int) -> Projected:
        """The wall that covers a column."""
        return self.walls[bisect_right(self.stops, column)]

    def nearness_at(self, column: int) -> float:
        """One over the depth in a column."""
        line = self.walls[bisect_right(self.stops, column)][2]
        return line.real + line.imag * column

    def between(self, left: int, right: int) -> "Bunch":
        """A new bunch: the part of this one from column `left` up to `right`."""
        walls = [(max(first, left), min(stop, right), nearness, wall) for first, stop, nearness, wall in self.walls]
        return Bunch(self.sector, [wall for wall in walls if wall[0] < wall[1]])

    def covers(self, other: "Bunch") -> bool:
        """Whether this is in front of a bunch that shares its columns. Bunches do not cross, so one column tells."""
        if self.farthest > other.nearest:
            return True
        left = self.left if self.left > other.left else other.left
        right = self.right if self.right < other.right else other.right
        column = (left + right) // 2
        return self.nearness_at(column) > other.nearness_at(column)


class Strips:
    """A sector's bunches, listed by the strips of the screen that they reach into."""

    def __init__(self, bunches: list[Bunch], width: int) -> None:
        self._bunches = bunches
        self._strips: list[list[int]] = []
        self._answers: dict[tuple[int, int], list[Bunch]] = {}
        if len(bunches) > _CROWD:
            self._strips = [[] for _ in range(0, width, _STRIP)]
            for number, bunch in enumerate(bunches):
                for strip in self._strips[bunch.left // _STRIP : (bunch.right - 1) // _STRIP + 1]:
                    strip.append(number)

    def near(self, left: int, right: int) -> list[Bunch]:
        """In their own order, all the bunches that have any of these columns, and some that do not."""
        if not self._strips:
            return self._bunches
        first, last = key = left // _STRIP, (right - 1) // _STRIP
        if key not in self._answers:
            numbers = sorted(set().union(*self._strips[first : last + 1]))
            self._answers[key] = [self._bunches[number] for number in numbers]
        return self._answers[key]


def gather(sector: int, walls: list[Wall], eye: Eye) -> list[Bunch]:
    """Project a sector's walls, and join those that face the eye into bunches."""
    facing = _project(walls, eye)
    mirrored = eye.mirrored
    # Which of a projected wall's two columns it starts at and ends at. In a mirror, walls run from right to left.
    head, tail = (1, 0) if mirrored else (0, 1)
    successors = {}  # by wall number, the wall that carries on from it on the screen
    continuations = set()
    for number, projected in facing.items():
        following = projected[3].following
        successor = facing.get(following)
        if successor and successor[head] == projected[tail]:
            successors[number] = successor
            continuations.add(following)

    bunches = []
    for number, projected in facing.items():
        if number in continuations:
            continue
        run = [projected]
        while number in successors:
            run.append(successors[number])
            number = run[-1][3].number
        if run[0][head] != run[-1][tail]:  # or it lies between two columns
            bunches.append(Bunch(sector, run[::-1] if mirrored else run))
    return _uncrossed(bunches) if len(bunches) > 1 else bunches


def _uncrossed(bunches: list[Bunch]) -> list[Bunch]:
    """In a sector that is folded over itself, bunches pass through each other. They are cut there, to have an order."""
    cuts: dict[Bunch, set[int]] = {}
    reaching: list[Bunch] = []  # earlier bunches that reach as far right as this one starts
    for bunch in sorted(bunches, key=attrgetter("left")):
        reaching = [other for other in reaching if other.right > bunch.left]
        for other in reaching:
            if other.farthest > bunch.nearest or bunch.farthest > other.nearest:
                continue
            for column in _crossings(bunch, other):
                for each in bunch, other:
                    cuts.setdefault(each, {each.left, each.right}).add(column)
        reaching.append(bunch)
    parts = [bunch.between(*ends) for bunch, columns in cuts.items() for ends in pairwise(sorted(columns))]
    return [bunch for bunch in bunches if bunch not in cuts] + parts


def _crossings(one: Bunch, other: Bunch) -> Iterator[int]:
    """The columns at which two bunches change places in depth."""
    column = max(one.left, other.left)
    last = min(one.right, other.right)
    was_in_front = None
    while column < last:
        _, stop, nearness, _ = one.wall_at(column)
        _, other_stop, other_nearness, _ = other.wall_at(column)
        in_front, change = same_sign(nearness * (1 - SAME_DEPTH) - other_nearness, column, min(stop, other_stop))
        if was_in_front is not None and in_front != was_in_front:
            yield column
        column = change
        was_in_front = in_front


def _project(walls: list[Wall], eye: Eye) -> dict[int, Projected]:
    """Project the walls that face the eye and reach into its view. The result is by wall number."""
    position = eye.position
    turn = eye.forward.conjugate()
    mirrored = eye.mirrored
    lean = eye.lean
    width = eye.size[0]
    focal = eye.focal
    middle = width / 2 - NUDGE
    facing = {}
    for wall in walls:
        # `real` is how far ahead, and `imag` how far to the right.
        start = (wall.start - position) * turn
        stop = (wall.stop - position) * turn
        cross = start.real * stop.imag - start.imag * stop.real
        if cross <= 0 or (start.real <= 0 and stop.real <= 0):  # it faces away, or is behind the eye
            continue
        if mirrored:
            start, stop = stop.conjugate(), start.conjugate()  # the ends swap sides
        # An end that is behind the eye lies off that side of the screen.
        left = start.imag / start.real * focal + middle if start.real > 0 else 0
        right = stop.imag / stop.real * focal + middle if stop.real > 0 else width
        if right > 0 and left < width and left <= right:
            step = (stop - start) / cross
            first_column = ceil(left) if left > 0 else 0
            stop_column = ceil(right) if right < width else width
            nearness = step.imag - step.real * lean
            facing[wall.number] = first_column, stop_column, nearness, wall
    return facing
