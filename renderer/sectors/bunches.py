"""Bunches: runs of a sector's walls that face the eye and are joined end to end, so that none hides another."""

from bisect import bisect_right
from math import ceil
from typing import TypeAlias

from renderer.sectors.eye import NUDGE, Eye, Line
from renderer.sectors.geometry import Wall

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

    def nearness_at(self, column: int) -> float:
        line = self.walls[bisect_right(self.stops, column)][2]
        return line.real + line.imag * column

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
    return bunches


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
