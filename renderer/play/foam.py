"""Patches of foam that swell, rise and fade."""

import numpy as np

from renderer.base.checks import Array
from renderer.play.particle_arrays import ParticleArrays


def round_randomly(expected: float, rng: np.random.Generator) -> int:
    """A whole number that is `expected` on average."""
    return int(expected + rng.random())


class Foam:
    """The patches of foam on one pool or lake."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._patches = ParticleArrays()

    def __len__(self) -> int:
        return len(self._patches)

    @property
    def xy(self) -> Array:
        return self._patches.xy

    def churn(self, middle: complex, amount: float, *, size: float) -> None:
        """Add about `amount` patches, each up to `size` across."""
        rng = self._rng
        count = round_randomly(amount, rng)
        if not count:
            return
        scatter = rng.normal(0, size / 7, (count, 2)) @ (1, 1j)
        velocity = rng.normal(0, 12, count) - 14j
        progress_rate = rng.uniform(0.9, 1.6, count)
        self._patches.add(count, position=middle + scatter, velocity=velocity, progress_rate=progress_rate, size=size)

    def advance(self, dt: float) -> None:
        self._patches.advance(dt, drag=0.5)

    def sizes(self) -> Array:
        return np.asarray(self._patches.size * np.minimum(0.5 + self._patches.progress * 3, 1))

    def strengths(self) -> Array:
        return np.asarray(1 - self._patches.progress**2)
