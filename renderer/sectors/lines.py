"""What varies evenly across the screen, such as the row of a wall's edge, or its nearness: one over its depth."""

from math import ceil
from typing import TypeAlias

Line: TypeAlias = complex  # at column x it is `real + imag * x`, so lines add and scale as numbers do
SAME_DEPTH = 1e-9  # the share by which rounding may set two depths apart


def value_at(line: Line, column: int) -> float:
    return line.real + line.imag * column


def same_sign(line: Line, left: int, right: int) -> tuple[bool, int]:
    """Whether it is positive at `left`, and the column at which that changes, or `right`."""
    level, tilt = line.real, line.imag
    positive = level + tilt * left > 0
    if positive == (level + tilt * (right - 1) > 0):
        return positive, right
    return positive, min(max(ceil(-level / tilt), left + 1), right - 1)


def where_positive(line: Line, left: int, right: int) -> tuple[int, int]:
    if left >= right:
        return left, left
    positive, change = same_sign(line, left, right)
    return (left, change) if positive else (change, right)
