"""The waves on a pool: a row of springs, each of which pulls on its neighbours."""

import math

import numpy as np

from renderer.base.checks import Array

_STIFFNESS = 14.0  # pulls each spring back to the rest level, per second squared
_VISCOSITY = 0.006  # seconds; takes out ripples as short as a column


class PoolSurface:
    """There is a spring at each edge of each column. Offsets and speeds are in pixels, and positive downwards."""

    def __init__(self, columns: int) -> None:
        self.columns = columns
        self.fractions: Array = np.linspace(0, 1, columns + 1)  # how far across the pool each spring is
        self.offsets: Array = np.zeros(columns + 1)  # from the rest level
        self.speeds: Array = np.zeros(columns + 1)

    @property
    def is_calm(self) -> bool:
        """Whether the waves are too small to see, so that they need not be simulated or drawn."""
        return bool(np.abs(self.speeds).max() + np.abs(self.offsets).max() <= 0.01)

    def advance(self, dt: float, *, columns_per_second: float, fade: float, pool_height: float) -> None:
        """Move the waves on by `dt` seconds. They die away in about `fade` seconds."""
        tension = columns_per_second**2
        # A wave may cross half a column in a step, or the springs would fly apart.
        steps_per_second = max(math.sqrt(tension) * 2, tension * _VISCOSITY * 3, 30)
        steps = max(math.ceil(dt * steps_per_second), 1)
        step = dt / steps
        damping = math.exp(-5 * step / fade)
        offsets = self.offsets
        speeds = self.speeds
        for _ in range(steps):
            level = offsets + speeds * _VISCOSITY
            pull = (level[1:] - level[:-1]) * (tension * step)
            speeds -= offsets * (_STIFFNESS * step)
            speeds[:-1] += pull
            speeds[1:] -= pull
            speeds *= damping
            offsets += speeds * step
        np.clip(offsets, -pool_height, pool_height * 0.9, out=offsets)
