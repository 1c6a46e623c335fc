"""Bunches: runs of a sector's walls that face the eye and are joined end to end, so that none hides another."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from operator import attrgetter
from typing import TypeAlias

from renderer.sectors.eye import NUDGE, Eye
from renderer.sectors.geometry import Wall
from renderer.sectors.lines import SAME_DEPTH, Line, same_sign, value_at

# A wall on the screen: its first column, the one after its last, one over its depth, and the wall.
Projected: TypeAlias = tuple[int, int, Line, Wall]


class Bunch:
    __slots__ = "left", "right", "rough_nearness", "sector", "stops", "waiting", "walls"

    def __init__(self, sector: int, walls: list[Projected]) -> None:
        self.sector, self.walls = sector, walls  # from left to right
        self.stops = [wall[1] for wall in walls]
        self.left, self.right = walls[0][0], self.stops[-1]
        self.rough_nearness = self.nearness_at((self.left + self.right) // 2)
        self.waiting = False

    def wall_at(self, column: int) -> Projected:
        return self.walls[bisect_right(self.stops, column)]

    def nearness_at(self, column: int) -> float:
        return value_at(self.wall_at(column)[2], column)

    def between(self, left: int, right: int) -> "Bunch":
        walls = [(max(first, left), min(stop, right), nearness, wall) for first, stop, nearness, wall in self.walls]
        return Bunch(self.sector, [wall for wall in walls if wall[0] < wall[1]])

    def covers(self, other: "Bunch") -> bool:
        """Of two that share columns. Unless they cross, which is in front is the same in all of those."""
        column = (max(self.left, other.left) + min(self.right, other.right)) // 2
        return self.nearness_at(column) > other.nearness_at(column)


def gather(sector: int, walls: list[Wall], eye: Eye) -> list[Bunch]:
    facing, mirrored = _project(walls, eye), eye.mirrored
    # In a mirror, a sector's walls run from right to left.
    head, tail = (1, 0) if mirrored else (0, 1)
    successors = {
        number: successor
        for number, wall in facing.items()
        if (successor := facing.get(wall[3].following)) and successor[head] == wall[tail]
    }
    bunches, continuations = [], {wall[3].number for wall in successors.values()}
    for number, wall in facing.items():
        if number not in continuations:
            run = [wall]
            while successor := successors.get(run[-1][3].number):
                run.append(successor)
            if run[0][head] != run[-1][tail]:  # or it lies between two columns
                bunches.append(Bunch(sector, run[::-1] if mirrored else run))
    return _uncrossed(bunches) if len(bunches) > 1 else bunches


def foremost(waiting: list[Bunch], guess: Bunch) -> Bunch:
    """One that no other covers: the guess, or what is in front of it."""
    passed = [guess]
    while True:
        left, right = guess.left, guess.right
        for other in waiting:
            if other.left < right and left < other.right and other is not guess and other.covers(guess):
                break
        else:
            return guess
        if other in passed:
            # Where sectors overlap, bunches can cover each other in a ring. Only those of one sector compete.
            rivals = [bunch for bunch in waiting if bunch.sector == guess.sector]
            return foremost(rivals, guess) if len(rivals) < len(waiting) else guess
        passed.append(guess := other)


def _uncrossed(bunches: list[Bunch]) -> list[Bunch]:
    """In a sector that is folded over itself, bunches pass through each other. They are cut there, to have an order."""
    cuts: dict[Bunch, set[int]] = {}
    reaching: list[Bunch] = []
    for bunch in sorted(bunches, key=attrgetter("left")):
        reaching = [other for other in reaching if other.right > bunch.left]
        for other in reaching:
            for column in _crossings(bunch, other):
                for each in bunch, other:
                    cuts.setdefault(each, {each.left, each.right}).add(column)
        reaching.append(bunch)
    parts = [bunch.between(*ends) for bunch, columns in cuts.items() for ends in pairwise(sorted(columns))]
    return [bunch for bunch in bunches if bunch not in cuts] + parts


def _crossings(one: Bunch, other: Bunch) -> Iterator[int]:
    column, last, was_in_front = max(one.left, other.left), min(one.right, other.right), None
    while column < last:
        (_, stop, nearness, _), (_, other_stop, other_nearness, _) = one.wall_at(column), other.wall_at(column)
        in_front, change = same_sign(nearness * (1 - SAME_DEPTH) - other_nearness, column, min(stop, other_stop))
        if was_in_front is not None and in_front != was_in_front:
            yield column
        column, was_in_front = change, in_front


def _project(walls: list[Wall], eye: Eye) -> dict[int, Projected]:
    """Those that face the eye and reach into its view, by number."""
    position, turn, mirrored, lean = eye.position, eye.forward.conjugate(), eye.mirrored, eye.lean
    width, focal = eye.size[0], eye.focal
    middle, facing = width / 2 - NUDGE, {}
    for wall in walls:
        # `real` is how far ahead, and `imag` how far to the right.
        start, stop = (wall.start - position) * turn, (wall.stop - position) * turn
        cross = start.real * stop.imag - start.imag * stop.real
        if cross <= 0 or (start.real <= 0 and stop.real <= 0):
            continue
        if mirrored:
            start, stop = stop.conjugate(), start.conjugate()
        # An end that is behind the eye lies off that side of the screen.
        left = start.imag / start.real * focal + middle if start.real > 0 else 0
        right = stop.imag / stop.real * focal + middle if stop.real > 0 else width
        if right > 0 and left < width and left <= right:
            step = (stop - start) / cross
            facing[wall.number] = (
                ceil(left) if left > 0 else 0,
                ceil(right) if right < width else width,
                step.imag - step.real * lean,
                wall,
            )
    return facing
