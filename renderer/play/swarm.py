"""Many short-lived points that move, kept as columns."""

import math
from typing import Any

import numpy as np

from renderer.base.checks import Array

MAX_POINTS = 1 << 22


class Swarm:
    """Each column has a row for each living point, oldest first. Positions and velocities are complex."""

    def __init__(self) -> None:
        self.position: Array = np.empty(0, np.complex128)
        self.velocity: Array = np.empty(0, np.complex64)
        self.spent: Array = np.empty(0, np.float32)  # the share of its life, from 0 to 1
        self.pace: Array = np.empty(0, np.float32)  # one over its life in seconds
        self.size: Array = np.empty(0, np.float32)
        self.turn: Array = np.empty(0, np.float32)  # degrees over its whole life

    def __len__(self) -> int:
        return len(self.spent)

    @property
    def xy(self) -> Array:
        return self.position.view(np.float64).reshape(-1, 2)

    def add(self, count: int, **columns: Any) -> None:
        for name, old in vars(self).items():
            new = np.empty(len(old) + count, old.dtype)
            new[: len(old)], new[len(old) :] = old, columns.get(name, 0)
            setattr(self, name, new)

    def advance(self, dt: float, gravity: complex, drag: float) -> None:
        """Move all, and drop those whose life is over."""
        if not len(self):
            return
        self.spent += self.pace * np.float32(dt)
        self.keep(self.spent < 1)
        # Exact for constant gravity and drag, so that the path does not depend on the step.
        glide = -math.expm1(-drag * dt) / drag if drag > 1e-6 else dt
        fall = (dt - glide) / drag if drag > 1e-6 else dt * dt / 2
        self.position += self.velocity * np.float32(glide) + np.complex64(gravity * fall)
        if drag:
            self.velocity *= np.float32(math.exp(-drag * dt))
        self.velocity += np.complex64(gravity * glide)

    def keep(self, wanted: Array) -> None:
        if not wanted.all():
            rows = np.flatnonzero(wanted)
            for name, column in vars(self).items():
                setattr(self, name, column.take(rows, mode="wrap"))
