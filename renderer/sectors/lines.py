"""What varies evenly across the screen, such as the row of a wall's edge, or its nearness: one over its depth."""

from math import ceil
from typing import TypeAlias

Line: TypeAlias = complex  # at column x it is `real + imag * x`, so lines add and scale as numbers do
SAME_DEPTH = 1e-9  # the share by which rounding may set two depths apart


def value_at(line: Line, column: int) -> float:
    """A line's value in one column."""
    return line.real + line.imag * column


def same_sign(line: Line, left: int, right: int) -> tuple[bool, int]:
    """Whether a line is positive at `left`, and the column at which that changes, or else `right`."""
    intercept = line.real
    slope = line.imag
    positive = intercept + slope * left > 0
    if positive == (intercept + slope * (right - 1) > 0):
        return positive, right
    return positive, min(max(ceil(-intercept / slope), left + 1), right - 1)


def where_positive(line: Line, left: int, right: int) -> tuple[int, int]:
    """The columns from `left` to `right` in which a line is positive: the first, and the one after the last."""
    if left >= right:
        return left, left
    if line.real + line.imag * left > 0 and line.real + line.imag * (right - 1) > 0:  # the usual case, kept quick
        return left, right
    positive, change = same_sign(line, left, right)
    return (left, change) if positive else (change, right)
