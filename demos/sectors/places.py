"""Arithmetic on poses, and on places of the plan, which are complex numbers."""

import cmath
import math

from renderer.sectors import Pose, z_of

TURN = 2048  # of a pose's `ang`
LEVEL = 100  # its `horiz`
HORIZ_PER_SLOPE = 128


def box(left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag


def place_of(pose: Pose) -> complex:
    return complex(pose.x, pose.y)


def height_of(pose: Pose) -> float:
    return pose.z / z_of(1)


def ang_of(direction: complex) -> float:
    """From -1024 to 1024."""
    return cmath.phase(direction) / math.tau * TURN


def raised(pose: Pose, height: float) -> Pose:
    return Pose(pose.x, pose.y, pose.z + z_of(height), pose.ang, sector=pose.sector)


def approach(value: float, goal: float, step: float) -> float:
    """The value, moved towards the goal by at most `step`."""
    return min(max(goal, value - step), value + step)
